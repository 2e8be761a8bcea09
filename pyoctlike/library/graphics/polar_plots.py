"""Plots in polar coordinates."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    real_array,
)
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics.axis_settings import EQUAL
from pyoctlike.library.graphics.curves import add_series, read_lines, with_data
from pyoctlike.library.graphics.limits import tick_step
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_axes,
    is_held,
    new_plot,
)
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.reading import (
    Handles,
    Outputs,
    as_columns,
    counting,
    handles_of,
    is_data,
    split_axes,
)
from pyoctlike.values import (
    OctaveError,
    Value,
    from_array,
    invalid_call,
    numbers,
)

_TURN = 2 * np.pi


@command
def polar(*arguments: Value) -> Handles:
    """polar(theta, rho), polar(theta, rho, spec): a curve in polar coordinates."""
    axes, rest = split_axes(arguments)
    series = read_lines(rest, "polar")
    if (len(rest) > 1 and is_data(rest[1])) or numbers(rest[0]).dtype.kind != "c":
        for each in series:
            points = each["ydata"] * np.exp(1j * each["xdata"])
            each.update(xdata=points.real, ydata=points.imag)
    axes = axes or current_axes()
    if not is_held(axes):
        new_plot(axes, visible="off", **EQUAL)
        radii = np.hstack([[[0]], *(np.hypot(each["xdata"], each["ydata"]) for each in series)])
        _polar_grid(axes, radii[np.isfinite(radii)].max() or 1.0)
    return handles_of(add_series("line", axes, series))


def _polar_grid(axes: Node, radius: float) -> None:
    step = tick_step(0, radius)
    rings = step * counting(int(np.ceil(radius / step - 1e-9)))
    circle = np.append(np.exp(2j * np.pi * np.linspace(0, 1, 100)), complex(np.nan, np.nan))
    spokes = rings[-1] * np.exp(1j * np.radians(np.arange(0, 360, 30)))
    path = np.r_[np.outer(rings, circle).ravel(), np.outer(spokes, [0, 1, np.nan]).ravel()]
    hidden = {"handlevisibility": "off"}
    create("line", axes, with_data(hidden | {"color": np.full(3, 0.8)}, path.real, path.imag))
    labels = [(1.1 * at, str(30 * count)) for count, at in enumerate(spokes)]
    for at, label in [*labels, *((ring * np.exp(1.35j), f"{ring:g}") for ring in rings)]:
        place = {"position": np.array([at.real, at.imag, 0]), "horizontalalignment": "center"}
        create("text", axes, hidden | place | {"string": label})
    extent = 1.18 * rings[-1] * np.array([-1, 1])
    axes.update(xlim=extent, ylim=extent)


def _sector_edges(bins: Value | None) -> Floats:
    if bins is None or bins.array.size == 1:
        count = 20 if bins is None else integer_argument(bins, "rose", "NBINS")
        if count < 1:
            raise OctaveError("rose: NBINS must be positive")
        return np.linspace(0, _TURN, count + 1)
    centres = np.sort(real_array(bins, "rose").ravel() % _TURN)
    if not centres.size:
        raise invalid_call("rose")
    edges = (centres + np.append(centres[1:], centres[0] + _TURN)) / 2
    edges = np.sort(edges % _TURN)
    return np.append(edges, edges[0] + _TURN)


@builtin
def rose(angles: Value, bins: Value | None = None, *, nargout: int) -> Outputs:
    """rose(theta), rose(theta, n), rose(theta, centres), [t, r] = rose(...): counts angles."""
    edges = _sector_edges(bins)
    columns = as_columns(real_array(angles, "rose")).T % _TURN
    # What lies before the first edge belongs to the last sector, which reaches past a full turn.
    columns = np.where(columns < edges[0], columns + _TURN, columns)
    counts = np.array([np.histogram(each, edges)[0] for each in columns], float).T
    turn, radius = np.zeros((4 * len(counts), 1)), np.zeros((4 * len(counts), len(columns)))
    turn[1::4, 0], turn[2::4, 0] = edges[:-1], edges[1:]
    radius[1::4] = radius[2::4] = counts
    if nargout > 1:
        return turn, radius
    drawn = polar(from_array(turn), from_array(radius))
    return drawn if nargout else None
