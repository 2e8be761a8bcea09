"""Plots of vectors."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import (
    number_argument,
)
from pyoctlike.library.define import command
from pyoctlike.library.graphics.curves import add_series, plot, plot3
from pyoctlike.library.graphics.objects import (
    current_axes,
    new_plot,
)
from pyoctlike.library.graphics.polar_plots import polar
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    counting,
    data_count,
    read_style,
    split_data,
    without_word,
)
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    from_array,
    invalid_call,
    numbers,
)

# The corners of an arrow of length one that points along the real axis.
_ARROW = np.array([0, 1, 0.8 + 0.067j, 1, 0.8 - 0.067j])[:, None]


def _arrows(arguments: tuple[Value, ...], caller: str) -> tuple[NDArray[np.complex128], Arguments]:
    count = data_count(arguments)
    if count not in (1, 2):
        raise invalid_call(caller)
    parts = [numbers(each, caller).ravel("F") for each in arguments[:count]]
    if parts[0].size != parts[-1].size:
        raise OctaveError(f"{caller}: U and V must be the same size")
    tips = parts[0] if count == 1 else parts[0] + 1j * parts[1]
    return _ARROW * tips, list(arguments[count:]) or [Text("b")]


@command
def compass(*arguments: Value) -> Handles:
    """compass(z), compass(u, v), compass(..., spec): arrows from the origin, on polar axes."""
    arrows, style = _arrows(arguments, "compass")
    return polar(from_array(np.angle(arrows)), from_array(np.abs(arrows)), *style)


@command
def feather(*arguments: Value) -> Handles:
    """feather(z), feather(u, v), feather(..., spec): arrows from points along the x axis."""
    arrows, style = _arrows(arguments, "feather")
    arrows = arrows + np.arange(1, arrows.shape[1] + 1)
    return plot(from_array(arrows.real), from_array(arrows.imag), *style)


@command(numpy="quiver")
def quiver(*arguments: Value) -> Handles:
    """quiver(u, v), quiver(x, y, u, v), quiver(..., scale, spec): a field of arrows."""
    axes, data, rest = split_data(arguments, "quiver", (2, 3, 4, 5))
    is_filled, rest = without_word(rest, "filled")
    style = read_style("quiver", rest, "quiver")
    if len(data) % 2:
        scale = number_argument(from_array(data.pop()), "quiver", "S")
        style = ({"autoscalefactor": scale} if scale else {"autoscale": "off"}) | style
    u, v = data[-2:]
    x, y = data[:2] if len(data) == 4 else map(counting, u.shape[1::-1])
    if x.size != u.size or y.size != u.size:
        x, y = np.meshgrid(x, y)
    if not x.size == u.size == v.size:
        raise OctaveError("quiver: X, Y, U, and V must be the same size")
    series = {"xdata": x, "ydata": y, "udata": u, "vdata": v} | style
    (node,) = add_series("quiver", new_plot(axes, box="on"), [series])
    node.layout["is_filled"] = is_filled
    return node.handle


@command
def quiver3(*arguments: Value) -> Handles:
    """quiver3(x, y, z, u, v, w), quiver3(..., scale, spec): a stroke for each vector of a field."""
    target, data, rest = split_data(arguments, "quiver3", (4, 5, 6, 7))
    given = data.pop() if len(data) % 2 else np.ones(1)
    if given.size != 1 or not given.item() >= 0:
        raise OctaveError("quiver3: scaling factor must be a non-negative scalar or 'off'")
    scale, shape = given.item(), data[-1].shape
    if len(data) == 4:
        data[:0] = [np.indices(shape)[axis] + 1.0 for axis in (1, 0)]
    elif data[0].size != data[-1].size:
        axes = 2 if data[2].shape == shape else 3
        data[:axes] = np.meshgrid(*data[:axes])
    if len({each.size for each in data}) > 1 or not data[0].size:
        raise OctaveError("quiver3: X, Y, Z, U, V, and W must be the same size")
    places, vectors = np.split(np.array([each.ravel("F") for each in data]), 2)
    spacing = np.ptp(places, axis=1).max() / np.sqrt(places.shape[1])
    longest = np.linalg.norm(vectors, axis=0).max()
    tips = places + vectors * (scale * spacing / longest if scale and spacing and longest else 1)
    paths = np.stack([places, tips, np.full_like(tips, np.nan)], -1).reshape(3, -1, 1)
    return plot3((target or current_axes()).handle, *map(from_array, paths), *rest)
