"""Bars, histograms, filled shapes and scatter plots."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import number_argument, real_array
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics.axis_settings import EQUAL
from pyoctlike.library.graphics.curves import GRID_3D, with_data
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_axes,
    is_held,
    new_plot,
    next_color,
    part,
)
from pyoctlike.library.graphics.properties import (
    BLACK,
    Floats,
    Properties,
    color_named,
    label_lines,
)
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    Outputs,
    as_columns,
    data_count,
    handles_of,
    is_data,
    is_vector,
    read_properties,
    read_style,
    split_axes,
    split_data,
    without_word,
    word_of,
    x_and_columns,
)
from pyoctlike.library.graphics.shapes import bar_corners
from pyoctlike.values import Cell, OctaveError, Text, Value, from_array, invalid_call, warn

_MOST_TICKED_BARS = 20
_FEW_BINS = 10


def _floors(y: Floats) -> Floats:
    """Where each series starts when it is stacked on those before it."""
    heights = np.nan_to_num(y)
    return heights.cumsum(axis=1) - heights


def _bars(arguments: Arguments, caller: str, nargout: int) -> Outputs:
    axes, data, rest = split_data(arguments, caller, (1, 2, 3))
    style: Properties = {"horizontal": "on" if caller == "barh" else "off"}
    if len(data) == 3 or (len(data) == 2 and data[1].size == 1 < data[0].size):
        style["barwidth"] = number_argument(from_array(data.pop()), caller, "W")
    if len(data) == 2 and data[0].size == 1 and len(data[1]) == 1:
        x, y = np.broadcast_to(data[0], data[1].shape), data[1]
    elif len(data) == 2 and data[0].size != len(as_columns(data[1])):
        raise OctaveError(f"{caller}: length of X and Y must be equal")
    else:
        x, y = x_and_columns(data, caller)
    is_stacked, rest = without_word(rest, "stacked")
    starts_at_x, rest = without_word(rest, "histc")
    is_touching, rest = without_word(without_word(rest, "grouped")[1], "hist")
    if (is_touching or starts_at_x) and y.shape[1] == 1:
        style["barwidth"] = 1.0
    style |= {"barlayout": "stacked" if is_stacked else "grouped"}
    style |= read_style("bar", rest, caller, "facecolor")
    is_stacked, count = style["barlayout"] == "stacked", y.shape[1]
    # Bars above zero stack upwards, and those below it downwards.
    floors = np.where(y < 0, _floors(np.minimum(y, 0)), _floors(np.maximum(y, 0)))
    series = [part("bar", with_data(style, x[:, at], y[:, at])) for at in range(count)]
    for at, each in enumerate(series):
        each.layout = {"floor": floors[:, at]} if is_stacked else {"series": (at, count)}
        each.layout.update(is_touching=is_touching or starts_at_x, starts_at_x=starts_at_x)
    if nargout > 1:
        return tuple(np.dstack(each) for each in zip(*map(bar_corners, series), strict=True))
    axes = new_plot(axes, box="on")
    if not is_held(axes) and 0 < len(x) <= _MOST_TICKED_BARS and not (x % 1).any():
        axes.update({"ytick" if caller == "barh" else "xtick": np.unique(x)})
    return handles_of([_add_filled(axes, each) for each in series])


def _add_filled(axes: Node, model: Node) -> Node:
    properties = model.properties
    if "facecolor" not in properties:
        properties["facecolor"] = next_color(axes)
    node = create(model.kind, axes, properties)
    node.layout = model.layout
    return node


def _bar(*arguments: Value, nargout: int) -> Outputs:
    return _bars(arguments, "bar", nargout)


def _barh(*arguments: Value, nargout: int) -> Outputs:
    return _bars(arguments, "barh", nargout)


bar = command(
    "bar",
    _bar,
    'bar(y), bar(x, y, width, "stacked"), [xb, yb] = bar(...): a bar chart.',
    numpy="marks plt.bar({0})",
)
barh = command(
    "barh",
    _barh,
    "barh(y), barh(x, y, ...): like bar, with horizontal bars.",
    numpy="marks plt.barh({0})",
)


def _bin_centres(y: Floats, bins: Floats) -> Floats:
    if bins.size != 1:
        if not is_vector(bins) or not bins.size:
            raise OctaveError("hist: bin specification must be a scalar or vector")
        centres = np.sort(bins.ravel())
        if (centres != bins.ravel()).any():
            warn("hist: bin values X not sorted on input")
        return centres
    if not 1 <= bins.item() < np.inf:
        raise OctaveError("hist: number of bins NBINS must be positive")
    count, finite = int(bins.item()), y[np.isfinite(y)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 0.0)
    if low == high:
        return low + np.arange(count) - (count - 1) // 2
    return ((high - low) * (np.arange(count) + 0.5) + count * low) / count


def _counted(values: Floats, centres: Floats, is_even: bool) -> NDArray[np.intp]:
    """Rounding decides the bin of a value on a border, so each form is the one that Octave's is."""
    values, count = values[~np.isnan(values)], centres.size
    borders = (centres[:-1] + centres[1:]) / 2
    if is_even and count > _FEW_BINS:
        step = (centres[-1] - centres[0]) / (count - 1)
        places = np.ceil((values - borders[0]) / step).clip(0, count - 1).astype(int)
    else:
        places = borders.searchsorted(values)
    return np.bincount(places, minlength=count)


@builtin(traits="silent", numpy="hist")
def hist(*arguments: Value, nargout: int) -> Outputs:
    """hist(y), hist(y, bins), hist(y, centres, total), [counts, centres] = hist(...).

    Draws a histogram of each column or, when asked for outputs, only counts.
    """
    axes, data, rest = split_data(arguments, "hist", (1, 2, 3))
    y = as_columns(data[0])
    bins = data[1] if len(data) > 1 else np.array([[10.0]])
    centres = _bin_centres(y, bins)
    gaps, rounding = np.diff(centres), np.spacing(abs(centres).max())
    is_even = (gaps > 0).all() and (bins.size == 1 or (abs(gaps - gaps[0]) <= rounding).all())
    columns = [_counted(column, centres, bool(is_even)) for column in y.T]
    counts = np.array(columns, float).reshape(-1, centres.size).T
    if len(data) == 3:
        if data[2].size not in (1, counts.shape[1]):
            raise OctaveError("hist: NORM must be a scalar, or have an element for each column")
        counts = counts * data[2].ravel() / counts.sum(axis=0)
    if nargout:
        sources = split_axes(arguments)[1][: min(len(data), 2)]
        if sources[-1 if bins.size > 1 else 0].array.dtype == np.float32:
            centres = centres.astype(np.float32)
        return (counts.T, centres[None]) if is_vector(data[0]) else (counts, centres[:, None])
    axes = new_plot(axes, box="on")
    style = {"barwidth": 1.0 if counts.shape[1] == 1 else 0.8}
    style |= read_style("bar", rest, "hist", "facecolor")
    for at, column in enumerate(counts.T):
        node = create(
            "bar", axes, with_data(style | {"cdata": np.array([[at + 1.0]])}, centres, column)
        )
        node.layout.update(series=(at, counts.shape[1]), is_touching=True)
    return None


@command(numpy="arrays_drawn 2 plt.fill_between")
def area(*arguments: Value) -> Handles:
    """area(y), area(x, y), area(x, y, base, name, value, ...): stacked, filled curves."""
    axes, data, rest = split_data(arguments, "area", (1, 2, 3))
    style = read_properties("area", rest, "area")
    if len(data) > 1 and data[-1].size == 1 < data[0].size:
        style["basevalue"] = data.pop().item()
    x, y = x_and_columns(data[:2], "area")
    series = [part("area", with_data(style, *each)) for each in zip(x.T, y.T, strict=True)]
    for each, floor in zip(series[1:], _floors(y).T[1:], strict=True):
        each.layout["floor"] = floor
    axes = new_plot(axes, box="on")
    return handles_of([_add_filled(axes, each) for each in series])


def _polygons(coordinates: Arguments, color: Value | None, caller: str) -> Properties:
    columns = [as_columns(real_array(each, caller)) for each in coordinates]
    if len({len(c) for c in columns}) > 1 or len({c.shape[1] for c in columns} - {1}) > 1:
        raise OctaveError(f"{caller}: X and Y must have the same size")
    shape = dict(zip(("xdata", "ydata", "zdata"), np.broadcast_arrays(*columns), strict=False))
    if color is None:
        return shape | {"facecolor": BLACK}
    if isinstance(color, Text):
        return shape | read_properties("patch", [Text("facecolor"), color], caller)
    values = real_array(color, caller)
    if values.shape == (1, 3) and ((values >= 0) & (values <= 1)).all():
        return shape | {"facecolor": values.ravel()}
    is_for_faces = values.ndim == 2 and values.size == shape["xdata"].shape[1]
    return shape | {"cdata": values.reshape(1, -1) if is_for_faces else values}


@command
def patch(*arguments: Value) -> float:
    """patch(x, y, c), patch(x, y, z, c), patch("faces", f, "vertices", v, ...): adds polygons."""
    axes, rest = split_axes(arguments)
    count = data_count(rest)
    if count in (2, 3) and count < len(rest) and color_named(word_of(rest[count])) is not None:
        count += 1
    if count == 1 or count > 4:
        raise invalid_call("patch")
    shape = {"facecolor": BLACK}
    if count:
        shape = _polygons(
            rest[: max(count - 1, 2)], rest[count - 1] if count > 2 else None, "patch"
        )
    properties = shape | read_properties("patch", rest[count:], "patch")
    return create("patch", axes or current_axes(), properties).handle


@command(numpy="polygon")
def fill(*arguments: Value) -> Handles:
    """fill(x, y, c), fill(x1, y1, c1, x2, y2, c2, ..., name, value): filled polygons."""
    axes, rest = split_axes(arguments)
    shapes = []
    while len(rest) >= 3 and is_data(rest[0]):
        shapes.append(_polygons(rest[:2], rest[2], "fill"))
        rest = rest[3:]
    if not shapes:
        raise invalid_call("fill")
    style = read_properties("patch", rest, "fill")
    axes = new_plot(axes, box="on")
    return handles_of([create("patch", axes, shape | style) for shape in shapes])


@command
def rectangle(*arguments: Value) -> float:
    """rectangle("position", [x y w h], "curvature", c, ...): adds a rectangle or an ellipse."""
    axes, rest = split_axes(arguments)
    properties = read_properties("rectangle", rest, "rectangle")
    return create("rectangle", axes or current_axes(), properties).handle


@command
def pie(*arguments: Value) -> Handles:
    """pie(x), pie(x, explode), pie(..., labels): a pie chart."""
    axes, data, rest = split_data(arguments, "pie", (1, 2))
    sizes = data[0].ravel()
    if not np.isfinite(sizes).all() or (sizes < 0).any():
        raise OctaveError("pie: all data in X must be finite and not negative")
    shares = sizes / max(sizes.sum(), 1)
    is_apart = data[1].ravel() != 0 if len(data) > 1 else np.zeros(sizes.size, bool)
    labels = [f"{100 * share:.0f}%" for share in shares]
    if rest and isinstance(rest[0], Cell):
        labels = label_lines(rest[0], "pie")
    if not len(labels) == is_apart.size == sizes.size:
        raise OctaveError("pie: mismatch in number of labels, elements of EXPLODE and data")
    extent = np.array([-1.5, 1.5])
    axes = new_plot(axes, visible="off", xlim=extent, ylim=extent, **EQUAL)
    nodes = []
    for at, end in enumerate(shares.cumsum()):
        arc = 1j * np.exp(2j * np.pi * np.linspace(end - shares[at], end, 91))
        centre, outward = 0.1 * arc[45] * is_apart[at], arc[45]
        outline, place = centre + np.append(0, arc)[:, None], centre + 1.15 * outward
        wedge = {"xdata": outline.real, "ydata": outline.imag, "cdata": np.array([[at + 1.0]])}
        side = "left" if outward.real > 0 else "right"
        label = {"position": np.array([place.real, place.imag, 0]), "horizontalalignment": side}
        nodes += [
            create("patch", axes, wedge),
            create("text", axes, label | {"string": labels[at]}),
        ]
    return np.array([[node.handle for node in nodes]])


def _scatter(arguments: Arguments, caller: str, dimensions: int) -> float:
    axes, data, rest = split_data(arguments, caller, range(dimensions, dimensions + 3))
    coordinates = [each.ravel(order="F") for each in data[:dimensions]]
    count = coordinates[0].size
    if any(each.size != count for each in coordinates):
        raise OctaveError(f"{caller}: the coordinates must have the same number of elements")
    optional: list[Floats] = [*data[dimensions:], np.zeros(0), np.zeros(0)]
    sizes, colors = optional[:2]
    if sizes.size not in (0, 1, count):
        raise OctaveError(f"{caller}: S must be a scalar, or have an element for each point")
    is_filled, rest = without_word(rest, "filled", "fill")
    style: Properties = {}
    while rest and (
        len(word_of(rest[0])) <= 2 or len(rest) % 2 or color_named(word_of(rest[0])) is not None
    ):
        style |= read_style("scatter", rest[:1], caller)
        rest = rest[1:]
    if colors.size and colors.shape not in ((1, 3), (count, 3)):
        if colors.size not in (1, count):
            raise OctaveError(f"{caller}: C must be a colour, or have a row for each point")
        colors = colors.reshape(-1, 1)
    if is_filled:
        style |= {"markerfacecolor": "flat", "markeredgecolor": "none"}
    style |= read_properties("scatter", rest, caller)
    axes = new_plot(axes, **(GRID_3D if dimensions == 3 else {}))
    if not colors.size:
        colors = (style.pop("color") if "color" in style else next_color(axes))[None]
    look = {"cdata": colors, "sizedata": sizes if sizes.size else np.array([[36.0]])} | style
    return create("scatter", axes, with_data(look, *coordinates)).handle


@command(numpy="scatter")
def scatter(*arguments: Value) -> float:
    """scatter(x, y), scatter(x, y, sizes, colours, marker, "filled"): a marker at each point."""
    return _scatter(arguments, "scatter", 2)


@command(numpy="scatter")
def scatter3(*arguments: Value) -> float:
    """scatter3(x, y, z), scatter3(x, y, z, sizes, colours, ...): scatter in three dimensions."""
    return _scatter(arguments, "scatter3", 3)


@command
def fill3(x: Value, y: Value, z: Value, color: Value, *style: Value) -> Handles:
    """fill3(x, y, z, c, name, value, ...): filled polygons in three dimensions."""
    return patch(new_plot(None, **GRID_3D).handle, x, y, z, color, *style)
