"""Contours, surfaces and images."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics.axis_settings import EQUAL, TIGHT
from pyoctlike.library.graphics.colormaps import checked_colormap, gray_table
from pyoctlike.library.graphics.curves import GRID_3D
from pyoctlike.library.graphics.lights import shine
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_axes,
    is_held,
    new_plot,
)
from pyoctlike.library.graphics.properties import BLACK, WHITE, Floats, Properties
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    Outputs,
    data_count,
    grid_data,
    is_data,
    named_values,
    node_of,
    nodes_of,
    read_properties,
    read_style,
    split_axes,
    split_data,
    without_word,
    word_of,
)
from pyoctlike.library.graphics.shapes import image_edges
from pyoctlike.library.graphics.tracing import contour_matrix, outline_matrix, retrace
from pyoctlike.runtime import functions
from pyoctlike.values import (
    OctaveError,
    Scalar,
    Struct,
    Text,
    Value,
    from_array,
    invalid_call,
    unsupported,
    wrap,
)

_CONTOUR_DATA = ("xdata", "ydata", "zdata", "levellist")
_FLAT_TIGHT = {"box": "on"} | TIGHT


def _contours(data: list[Floats], caller: str, from_lowest: bool = False) -> Properties:
    wanted = data.pop().ravel() if len(data) % 2 == 0 else np.array([10.0])
    x, y, z = grid_data(data, caller)
    if min(z.shape) < 2:
        raise OctaveError(f"{caller}: Z must have at least 2 rows and 2 columns")
    levels = np.unique(wanted[np.isfinite(wanted)])
    if wanted.size == 1 and levels.size:
        finite = z[np.isfinite(z)]
        low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
        levels = np.linspace(low, high, max(int(levels[0]), 0) + 2)[1 - from_lowest : -1]
    matrix = contour_matrix(x, y, z, levels)
    return {"xdata": x, "ydata": y, "zdata": z, "levellist": levels[None], "contourmatrix": matrix}


@builtin
def contourc(*arguments: Value) -> tuple[Floats, Floats]:
    """[c, levels] = contourc(z), contourc(x, y, z, levels): level curves, without drawing."""
    _, data, rest = split_data(arguments, "contourc", (1, 2, 3, 4))
    if rest:
        raise invalid_call("contourc")
    found = _contours(data, "contourc")
    return found["contourmatrix"], found["levellist"]


def _contour(
    arguments: Arguments, caller: str, look: Properties, settings: Properties
) -> tuple[Floats, float]:
    axes, data, rest = split_data(arguments, caller, (1, 2, 3, 4))
    rest = [Text("linecolor") if word_of(each) in ("color", "edgecolor") else each for each in rest]
    style = read_style("contour", rest, caller, "linecolor")
    properties = _contours(data, caller, from_lowest=True) | look | style
    node = create("contour", new_plot(axes, **settings), properties)
    if "levellist" in style:
        retrace(node)
    if node["fill"] == "on":
        return outline_matrix(*(node[each] for each in _CONTOUR_DATA)), node.handle
    return node["contourmatrix"].copy(), node.handle


@command(numpy="contour")
def contour(*arguments: Value) -> tuple[Floats, float]:
    """contour(z), contour(x, y, z, levels, spec), [c, h] = contour(...): level curves."""
    return _contour(arguments, "contour", {}, _FLAT_TIGHT)


@command(numpy="contour")
def contourf(*arguments: Value) -> tuple[Floats, float]:
    """contourf(z), contourf(x, y, z, levels, ...): level curves with colour between them."""
    return _contour(arguments, "contourf", {"fill": "on", "linecolor": BLACK}, _FLAT_TIGHT)


@command
def contour3(*arguments: Value) -> tuple[Floats, float]:
    """contour3(z), contour3(x, y, z, levels, ...): level curves, each at its height."""
    return _contour(arguments, "contour3", {"zlevelmode": "auto"}, GRID_3D)


@command
def clabel(c: Value, *options: Value) -> None:
    """clabel(c), clabel(c, h): writes the levels on the curves of a contour plot."""
    chosen = node_of(options[0], "contour") if options else None
    rest, levels = options[chosen is not None :], None
    if rest and is_data(rest[0]):
        levels, rest = real_array(rest[0], "clabel").ravel(), rest[1:]
    if without_word(rest, "manual")[0]:
        raise unsupported("placing contour labels by hand")
    pairs = [pair for pair in named_values(rest, "clabel") if pair[0].lower() != "labelspacing"]
    look = read_properties("text", [Struct(dict(pairs))], "clabel")
    for node in [chosen] if chosen else current_axes().children:
        if node.kind == "contour":
            node.layout.update(labelled_levels=levels, label_look=look)
            node.update(showtext="on")


def _surface_data(arguments: Arguments, caller: str) -> tuple[Node | None, Properties]:
    axes, data, rest = split_data(arguments, caller, (1, 2, 3, 4))
    colors = data.pop() if len(data) % 2 == 0 else data[-1]
    x, y, z = grid_data(data, "surface")
    if colors.shape not in (z.shape, (*z.shape, 3)):
        raise OctaveError("surface: Z and C must have the same size")
    shape = {"xdata": x, "ydata": y, "zdata": z, "cdata": colors}
    return axes, shape | read_properties("surface", rest, caller)


def _surface(arguments: Arguments, caller: str) -> Handles:
    axes, properties = _surface_data(arguments, caller)
    look = {"facecolor": WHITE, "edgecolor": "flat"} if caller.startswith("mesh") else {}
    axes = new_plot(axes, **GRID_3D)
    node = create("surface", axes, look | properties)
    if not caller.endswith("c"):
        return node.handle
    curves = _contours([node["xdata"], node["ydata"], node["zdata"]], caller)
    return np.array([[node.handle], [create("contour", axes, curves).handle]])


@command(numpy='surface plot_surface({0}, cmap="viridis")')
def surf(*arguments: Value) -> Handles:
    """surf(z), surf(x, y, z), surf(x, y, z, c, name, value, ...): a coloured surface."""
    return _surface(arguments, "surf")


@command
def surfc(*arguments: Value) -> Handles:
    """surfc(z), surfc(x, y, z, ...): like surf, with level curves beneath."""
    return _surface(arguments, "surfc")


@command(numpy="surface plot_wireframe({0})")
def mesh(*arguments: Value) -> Handles:
    """mesh(z), mesh(x, y, z), mesh(x, y, z, c, name, value, ...): a coloured wire surface."""
    return _surface(arguments, "mesh")


@command
def meshc(*arguments: Value) -> Handles:
    """meshc(z), meshc(x, y, z, ...): like mesh, with level curves beneath."""
    return _surface(arguments, "meshc")


@command
def surface(*arguments: Value) -> float:
    """surface(z), surface(x, y, z, c, ...): adds a surface, whatever hold is."""
    axes, properties = _surface_data(arguments, "surface")
    return create("surface", axes or current_axes(), properties).handle


@command
def pcolor(*arguments: Value) -> float:
    """pcolor(c), pcolor(x, y, c): a grid of coloured cells."""
    axes, properties = _surface_data(arguments, "pcolor")
    flat = {"zdata": np.zeros(properties["zdata"].shape)}
    return create("surface", new_plot(axes, **_FLAT_TIGHT), properties | flat).handle


def _with_curtain(arguments: tuple[Value, ...], caller: str, rows: int) -> list[Value]:
    """A surface's grids, with an edge that drops to its lowest level, and then its properties."""
    axes, data, rest = split_data(arguments, caller, (1, 3))
    x, y, z = np.broadcast_arrays(*grid_data(data, caller))
    if not z.size:
        raise OctaveError(f"{caller}: Z must not be empty")
    border = ((rows, rows), (1, 1))
    floor = z[np.isfinite(z)].min(initial=np.inf)
    grids = np.pad(x, border, "edge"), np.pad(y, border, "edge")
    surface = map(from_array, (*grids, np.pad(z, border, constant_values=floor)))
    return [Scalar((axes or current_axes()).handle), *surface, *rest]


@command
def meshz(*arguments: Value) -> Handles:
    """meshz(z), meshz(x, y, z): like mesh, with a curtain around it."""
    return mesh(*_with_curtain(arguments, "meshz", 1))


@command
def waterfall(*arguments: Value) -> Handles:
    """waterfall(z), waterfall(x, y, z): like mesh, with a curtain at the ends of each row."""
    return mesh(*_with_curtain(arguments, "waterfall", 0), "meshstyle", "row")


@command
def surfl(*arguments: Value) -> Handles:
    """surfl(z), surfl(x, y, z), surfl(..., [az el]): like surf, under a light."""
    axes, data, rest = split_data(arguments, "surfl", (1, 2, 3, 4))
    angles = data.pop().ravel() if len(data) % 2 == 0 else None
    if without_word(rest, "light", "cdata")[1] or (angles is not None and angles.size != 2):
        raise unsupported("surfl with options other than the light's two angles")
    axes = axes or current_axes()
    drawn = surf(axes.handle, *map(from_array, data))
    azimuth, elevation = axes["view"] + [45, 0] if angles is None else angles
    shine(axes, azimuth, elevation)
    for node in nodes_of(wrap(drawn), "surfl"):
        node.layout["stand-in"] = "surfl", "cdata", node["cdata"]
    return drawn


@builtin
def peaks(*arguments: Value, nargout: int) -> Outputs:
    """z = peaks(n), [x, y, z] = peaks(n), peaks(x, y): a sample surface, drawn if not asked for."""
    if len(arguments) > 2:
        raise invalid_call("peaks")
    given = [real_array(each, "peaks") for each in arguments] or [np.array([[49.0]])]
    if len(given) == 1:
        if given[0].size == 1 and not 1 < given[0].item() < np.inf:
            raise OctaveError("peaks: N must be greater than 1")
        given = [np.linspace(-3, 3, int(given[0].item()))[None] if given[0].size == 1 else given[0]]
    x, y = given[0], given[-1]
    if 1 in x.shape and 1 in y.shape:
        x, y = np.meshgrid(x, y, sparse=True)
    elif x.shape != y.shape:
        raise OctaveError("peaks: X and Y must be vectors, or matrices of one size")
    z = (
        3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2)
        - 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
        - np.exp(-((x + 1) ** 2) - y**2) / 3
    )
    x, y = (np.broadcast_to(each, z.shape).copy() for each in (x, y))
    if nargout == 0:
        shape = {"xdata": x, "ydata": y, "zdata": z, "cdata": z}
        create("surface", new_plot(None, **GRID_3D, **TIGHT), shape)
        return None
    return (x, y, z) if nargout > 1 else z


def _add_image(axes: Node | None, properties: Properties, caller: str) -> Node:
    pixels = properties.get("cdata")
    if pixels is None:
        raise invalid_call(caller)
    if pixels.shape[2:] not in ((), (3,)):
        raise OctaveError(f"{caller}: the image must be a matrix, or have 3 planes of colour")
    axes = new_plot(axes, box="on", ydir="reverse")
    node = create("image", axes, properties)
    if pixels.size and (not is_held(axes) or len(axes.children) == 1):
        axes.update({name + "lim": np.sort(image_edges(node, name)) for name in "xy"})
    return node


def _image(arguments: Arguments, caller: str) -> float:
    axes, rest = split_axes(arguments)
    count = data_count(rest)
    data, span = list(rest[:count]), None
    if caller == "imagesc" and count in (2, 4):
        span = real_array(data.pop(), caller).ravel()
        if span.size != 2 or not span[0] < span[1]:
            raise OctaveError("imagesc: CLIMITS must be in form [lo, hi]")
    if len(data) not in (0, 1, 3):
        raise invalid_call(caller)
    names = ("xdata", "ydata", "cdata")[3 - len(data) :]
    pairs = [each for name, value in zip(names, data, strict=True) for each in (Text(name), value)]
    properties = {"cdatamapping": "scaled" if caller == "imagesc" else "direct"}
    node = _add_image(
        axes, properties | read_properties("image", [*pairs, *rest[count:]], caller), caller
    )
    if span is not None and node.parent:
        node.parent.update(clim=span)
    return node.handle


@command
def image(*arguments: Value) -> float:
    """image(c), image(x, y, c): an image of colours, or of rows of the colormap."""
    return _image(arguments, "image")


@command(numpy="image")
def imagesc(*arguments: Value) -> float:
    """imagesc(c), imagesc(x, y, c), imagesc(..., [low high]): a matrix, scaled to the colormap."""
    return _image(arguments, "imagesc")


@command(numpy="image")
def imshow(im: Value, *options: Value) -> float:
    """imshow(im), imshow(im, [low high]), imshow(im, map), imshow(file): shows a picture."""
    axes, rest = split_axes(options)
    table = span = None
    if isinstance(im, Text):
        im, colors = functions.require("imread")(im, nargout=2)
        table = colors.array if colors.array.size else None
    if not is_data(im):
        raise OctaveError("imshow: IM must be an image or the filename of an image")
    if rest and is_data(rest[0]):
        if rest[0].array.shape[1:] == (3,):
            table = checked_colormap(rest[0])
        else:
            span = rest[0]
        rest = rest[1:]
    properties = read_properties("image", [Text("cdata"), im], "imshow")
    for name, value in named_values(rest, "imshow"):
        if name.lower() == "displayrange":
            span = value
        elif name.lower() == "colormap":
            table = checked_colormap(value)
        elif name.lower() not in ("initialmagnification", "border"):
            properties |= read_properties("image", [Text(name), value], "imshow")
    ends = _display_range(im.array.dtype, span)
    properties["cdatamapping"] = "scaled" if table is None else "direct"
    node = _add_image(axes, properties, "imshow")
    assert node.parent is not None
    table = gray_table(256) if table is None else table
    node.parent.update(EQUAL, visible="off", ydir="reverse", clim=ends, colormap=table)
    return node.handle


def _display_range(dtype: np.dtype, given: Value | None) -> Floats | None:
    if given is None:
        ends = (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else (0, 1)
        return np.array(ends, float)
    span = real_array(given, "imshow").ravel()
    if span.size not in (0, 2):
        raise OctaveError("imshow: argument number 2 is invalid")
    return span if span.size else None
