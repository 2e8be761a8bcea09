"""Line plots."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.library.define import command
from pyoctlike.library.graphics.axis_settings import VIEW_3D
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_axes,
    new_plot,
    next_color,
    select,
)
from pyoctlike.library.graphics.properties import COLOR_ORDER, Floats, Properties
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    Outputs,
    as_columns,
    counting,
    handles_of,
    is_data,
    is_vector,
    line_spec,
    read_properties,
    read_style,
    split_axes,
    split_data,
    without_word,
    word_of,
    x_and_columns,
)
from pyoctlike.library.graphics.shapes import steps
from pyoctlike.runtime import functions
from pyoctlike.values import (
    Handle,
    OctaveError,
    Text,
    Value,
    from_array,
    invalid_call,
    numbers,
    rows_of,
    unsupported,
)

GRID_3D: Properties = {"view": VIEW_3D, "xgrid": "on", "ygrid": "on", "zgrid": "on"}
_COORDINATES = ("xdata", "ydata", "zdata")


def add_series(kind: str, axes: Node, series: list[Properties]) -> list[Node]:
    """Adds the objects, in the next colours of the axes unless they have their own."""
    nodes = []
    for properties in series:
        if "color" not in properties:
            if kind == "line" and "linestyle" not in properties:
                properties = _next_line_style(axes) | properties
            properties["color"] = next_color(axes)
        if kind == "line" and properties["xdata"].size == 1:
            properties.setdefault("marker", ".")
        nodes.append(create(kind, axes, properties))
    return nodes


def _next_line_style(axes: Node) -> Properties:
    """The style changes each time that the colours have all been used."""
    order = axes["linestyleorder"]
    specs = [order] if isinstance(order, str) else order
    spec = specs[(int(axes["linestyleorderindex"]) - 1) % len(specs)]
    return {} if order == "-" else line_spec(spec) or {}


def _groups(
    arguments: Arguments, most: int, caller: str
) -> list[tuple[list[Floats], list[Properties]]]:
    """Each run of data, with its styles: one, or one for each row of a char matrix of specs."""
    groups = []
    at = 0
    while at < len(arguments):
        data: list[Floats] = []
        while at < len(arguments) and len(data) < most and is_data(arguments[at]):
            data.append(numbers(arguments[at]))
            at += 1
        if not data:
            problem = (
                "no data to plot" if isinstance(arguments[at], Text) else "data must be numeric"
            )
            raise OctaveError(f"{caller}: {problem}")
        specs: list[Properties] = [{}]
        pairs: Properties = {}
        while at < len(arguments) and isinstance(arguments[at], Text):
            found = [line_spec(row) for row in rows_of(arguments[at]) or [""]]
            if None in found:
                pairs |= read_properties("line", arguments[at : at + 2], caller)
                at += 1
            else:
                specs = [spec or {} for spec in found]
            at += 1
        groups.append((data, [spec | pairs for spec in specs]))
    return groups


def _paired(data: list[Floats]) -> list[tuple[Floats, ...]]:
    """The x and y of each line that `plot(y)` or `plot(x, y)` draws."""
    if any(each.ndim > 2 for each in data):
        data = [np.atleast_2d(each.squeeze()) for each in data]
        if any(each.ndim > 2 for each in data):
            raise OctaveError("plot: plot arrays must have less than 2 dimensions")
    if not all(each.size for each in data):
        return []
    if len(data) == 1:
        y = as_columns(data[0])
        if y.dtype.kind == "c":
            return list(zip(y.real.T, y.imag.T, strict=True))
        return [(counting(len(y)), column) for column in y.T]
    x, y = data[0].real, data[1].real
    if is_vector(x) and is_vector(y):
        if x.size == y.size:
            return [(x, y)]
        if x.size > 1 and y.size > 1:
            raise OctaveError("__plt2vv__: vector lengths must match")
        return list(zip(*np.broadcast_arrays(x.reshape(-1, 1), y.reshape(-1, 1)), strict=True))
    if is_vector(x):
        return [(x, each) for each in _matching(y, x.size, "vm")]
    if is_vector(y):
        return [(each, y) for each in _matching(x, y.size, "mv")]
    if x.shape != y.shape:
        raise OctaveError("__plt2mm__: matrix dimensions must match")
    return list(zip(x.T, y.T, strict=True))


def _matching(matrix: Floats, length: int, form: str) -> Floats:
    if length not in matrix.shape:
        raise OctaveError(f"__plt2{form}__: matrix dimensions must match")
    return matrix.T if len(matrix) == length else matrix


def _tripled(data: list[Floats]) -> list[tuple[Floats, ...]]:
    if len(data) == 1:
        data = [counting(len(as_columns(data[0])))[:, None], data[0]]
    if len(data) == 2:
        data = [data[0], data[1].real, data[1].imag]
    columns = [as_columns(each.real) for each in data]
    length = next((len(c) for c in columns if c.shape[1] == 1), len(columns[0]))
    columns = [each if len(each) == length else each.T for each in columns]
    if any(len(each) != length for each in columns) or len({c.shape[1] for c in columns} - {1}) > 1:
        raise OctaveError("plot3: X, Y, and Z must have the same shape")
    return list(zip(*(each.T for each in np.broadcast_arrays(*columns)), strict=True))


def with_data(style: Properties, *coordinates: ArrayLike) -> Properties:
    rows = (np.array(each, float).reshape(1, -1) for each in coordinates)
    return dict(zip(_COORDINATES, rows, strict=False)) | style


def read_lines(arguments: Arguments, caller: str, dimensions: int = 2) -> list[Properties]:
    if not arguments:
        raise invalid_call(caller)
    split = _paired if dimensions == 2 else _tripled
    return [
        with_data(styles[min(at, len(styles) - 1)], *coordinates)
        for data, styles in _groups(arguments, dimensions, caller)
        for at, coordinates in enumerate(split(data))
    ]


def _has_key(argument: Value) -> bool:
    return isinstance(argument, Text) and "displayname" in (line_spec(word_of(argument)) or ())


def draw_lines(arguments: Arguments, caller: str, **scales: str) -> Handles:
    axes, rest = split_axes(arguments)
    series = read_lines(rest, caller)
    axes = new_plot(axes, box="on")
    axes.update(scales)
    nodes = add_series("line", axes, series)
    is_named = any("displayname" in each for each in series)
    if is_named and "legend" not in axes.attached and any(map(_has_key, rest)):
        create("legend", axes, {}, "legend")
    return handles_of(nodes)


@command(numpy="lines")
def plot(*arguments: Value) -> Handles:
    """plot(y), plot(x, y), plot(x, y, "r--o;key;", name, value, ...): lines and markers."""
    return draw_lines(arguments, "plot")


@command(numpy="lines")
def semilogx(*arguments: Value) -> Handles:
    """semilogx(x, y, ...): like plot, with a logarithmic x axis."""
    return draw_lines(arguments, "semilogx", xscale="log")


@command(numpy="lines")
def semilogy(*arguments: Value) -> Handles:
    """semilogy(x, y, ...): like plot, with a logarithmic y axis."""
    return draw_lines(arguments, "semilogy", yscale="log")


@command(numpy="lines")
def loglog(*arguments: Value) -> Handles:
    """loglog(x, y, ...): like plot, with two logarithmic axes."""
    return draw_lines(arguments, "loglog", xscale="log", yscale="log")


@command(numpy="curve_in_space")
def plot3(*arguments: Value) -> Handles:
    """plot3(x, y, z), plot3(x, y, z, spec, name, value, ...): lines in three dimensions."""
    axes, rest = split_axes(arguments)
    series = read_lines(rest, "plot3", 3)
    return handles_of(add_series("line", new_plot(axes, view=VIEW_3D), series))


@command(numpy="line")
def line(*arguments: Value) -> Handles:
    """line(x, y), line(x, y, z), line(..., name, value): adds lines, whatever hold is."""
    axes, data, rest = split_data(arguments, "line", (0, 2, 3))
    style = read_properties("line", rest, "line")
    if not data:
        data = [np.array([[0.0, 1.0]])] * 2
    series = [with_data(style, *each) for each in (_tripled if len(data) == 3 else _paired)(data)]
    return handles_of(add_series("line", axes or current_axes(), series))


@command
def plotyy(*arguments: Value) -> tuple[Floats, ...]:
    """[ax, h1, h2] = plotyy(x1, y1, x2, y2, f1, f2): two plots, with a y axis on each side."""
    left, rest = split_axes(arguments)
    if not 4 <= len(rest) <= 6:
        raise invalid_call("plotyy")
    plotters = [f if isinstance(f, Handle) else functions.require(str(f)) for f in rest[4:]]
    plotters = (plotters or [plot]) * 2
    left = new_plot(left)
    assert left.parent is not None
    right = create("axes", left.parent, {"position": left["position"]})
    left.layout["pair"] = left.handle
    right.layout.update(left.layout)
    drawn = []
    for at, axes in enumerate((left, right)):
        select(axes).update(nextplot="add", colororderindex=at + 1.0, ycolor=COLOR_ORDER[at])
        drawn.append(plotters[at](*rest[2 * at : 2 * at + 2]))
        axes.update(nextplot="replace")
    right.update(color="none", yaxislocation="right")
    select(left)
    return np.array([[left.handle, right.handle]]), *drawn


def _stems(arguments: Arguments, caller: str, counts: tuple[int, ...]) -> Handles:
    axes, data, rest = split_data(arguments, caller, counts)
    is_filled, rest = without_word(rest, "fill", "filled")
    style = read_style("stem", rest, caller)
    spec = line_spec(str(rest[0])) if rest and isinstance(rest[0], Text) else None
    # A spec's marker leaves the stalks, and its line style leaves the heads.
    for name in ("marker", "linestyle"):
        if spec and spec.get(name) == "none" == style[name]:
            del style[name]
    if is_filled:
        style.setdefault("markerfacecolor", "auto")
    if caller == "stem":
        x, y = x_and_columns(data, caller)
        series = [with_data(style, *each) for each in zip(x.T, y.T, strict=True)]
        return handles_of(add_series("stem", new_plot(axes, box="on"), series))
    if len(data) == 1:
        data = [*np.meshgrid(*map(counting, data[0].shape[1::-1])), data[0]]
    if len({each.size for each in data}) > 1:
        raise OctaveError("stem3: inconsistent sizes for X, Y, and Z")
    return handles_of(add_series("stem", new_plot(axes, **GRID_3D), [with_data(style, *data)]))


@command(numpy="marks plt.stem({0})")
def stem(*arguments: Value) -> Handles:
    """stem(y), stem(x, y), stem(..., spec), stem(..., "filled"): a stalk for each value."""
    return _stems(arguments, "stem", (1, 2))


@command
def stem3(*arguments: Value) -> Handles:
    """stem3(z), stem3(x, y, z, ...): stalks that rise from the x-y plane."""
    return _stems(arguments, "stem3", (1, 3))


def _stairs(*arguments: Value, nargout: int) -> Outputs:
    axes, data, rest = split_data(arguments, "stairs", (1, 2))
    x, y = x_and_columns(data, "stairs")
    if nargout > 1:
        return steps(x, y)
    style = read_style("stair", rest, "stairs")
    series = [with_data(style, *each) for each in zip(x.T, y.T, strict=True)]
    return handles_of(add_series("stair", new_plot(axes, box="on"), series))


stairs = command(
    "stairs",
    _stairs,
    "stairs(y), stairs(x, y, ...), [xs, ys] = stairs(...): a staircase.",
    numpy='marks plt.step({0}, where="post")',
)


@command(numpy="arrays_drawn 3 plt.errorbar")
def errorbar(*arguments: Value) -> Handles:
    """errorbar(y, e), errorbar(x, y, e), errorbar(x, y, below, above, spec): bars of error.

    A spec that begins with ">" puts the bars along x; with "~>", along x and then y.
    """
    axes, data, rest = split_data(arguments, "errorbar", (2, 3, 4, 6))
    spec = str(rest[0]) if rest and isinstance(rest[0], Text) else ""
    form = next((each for each in ("#~>", "~>", "#~", "~", ">", "#") if spec.startswith(each)), "")
    if form.startswith("#"):
        raise unsupported("errorbar with boxes")
    style = read_style(
        "errorbar", [Text(spec[len(form) :]), *rest[1:]] if form else rest, "errorbar"
    )
    x, y = x_and_columns(data[: 1 if len(data) == 2 else 2], "errorbar")
    errors = [as_columns(each) for each in data[1 if len(data) == 2 else 2 :]]
    if any(each.size != 1 and each.shape != y.shape for each in errors):
        raise OctaveError("errorbar: size of argument 2 does not match others")
    names = ["xldata", "xudata"] if form == ">" else ["ldata", "udata"]
    if form == "~>" or len(errors) == 4:
        names = ["xldata", "xudata", *names]
    repeats = len(names) // len(errors)
    lengths = [np.broadcast_to(each, y.shape) for each in errors for _ in range(repeats)]
    series = [
        with_data(style, x[:, at], y[:, at])
        | {name: each[None, :, at] for name, each in zip(names, lengths, strict=False)}
        for at in range(y.shape[1])
    ]
    return handles_of(add_series("errorbar", new_plot(axes, box="on"), series))


@command
def spy(x: Value, *style: Value) -> None:
    """spy(x), spy(x, markersize), spy(x, spec): where a matrix is not zero."""
    matrix = numbers(x, "spy")
    rows, columns = np.nonzero(matrix.reshape(len(matrix), -1 if matrix.size else 0))
    look: Properties = {"marker": "*" if rows.size < 1000 else ".", "linestyle": "none"}
    for each in style:
        is_size = is_data(each)
        look |= read_style("line", [Text("markersize"), each] if is_size else [each], "spy")
    ends = {"xlim": np.array([0.0, matrix.shape[1] + 1]), "ylim": np.array([0.0, len(matrix) + 1])}
    axes = new_plot(None, box="on", ydir="reverse", **ends)
    add_series("line", axes, [with_data(look, columns + 1, rows + 1)])
    create("text", axes, {"string": f"nnz = {rows.size}"}, "xlabel")


@command
def comet(*arguments: Value) -> None:
    """comet(y), comet(x, y): the whole track of an animated curve, at once."""
    axes, data, _ = split_data(arguments, "comet", (1, 2, 3))
    plot((axes or current_axes()).handle, *map(from_array, data[:2]))


@command
def comet3(x: Value, y: Value, z: Value, delay: Value | None = None) -> None:
    """comet3(x, y, z): the whole track of an animated curve in three dimensions, at once."""
    plot3(x, y, z)
