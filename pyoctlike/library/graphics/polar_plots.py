"""Plots in polar coordinates."""

from __future__ import annotations

from typing import Any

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
from pyoctlike.library.graphics.reading import (
    counting,
    handles_of,
    is_data,
    split_axes,
)
from pyoctlike.values import (
    OctaveError,
    Value,
    from_array,
    numbers,
)


@command
def polar(*arguments: Value) -> Any:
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


@builtin
def rose(angles: Value, bins: Value | None = None, *, nargout: int) -> Any:
    """rose(theta), rose(theta, n), [t, r] = rose(...): a histogram of angles."""
    count = 20 if bins is None else integer_argument(bins, "rose", "NBINS")
    if count < 1:
        raise OctaveError("rose: NBINS must be positive")
    edges = np.linspace(0, 2 * np.pi, count + 1)
    counts = np.histogram(real_array(angles, "rose") % (2 * np.pi), edges)[0] * 1.0
    none = np.zeros_like(counts)
    turn = np.column_stack([none, edges[:-1], edges[1:], none]).reshape(-1, 1)
    radius = np.column_stack([none, counts, counts, none]).reshape(-1, 1)
    if nargout > 1:
        return turn, radius
    drawn = polar(from_array(turn), from_array(radius))
    return drawn if nargout else None
