"""Other views of curves and surfaces."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, real_array
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics.curves import GRID_3D, plot, plot3, polar
from pyoctlike.library.graphics.formulas import formula_function
from pyoctlike.library.graphics.objects import current_axes, label_of, new_plot
from pyoctlike.library.graphics.reading import (
    data_count,
    grid_data,
    is_data,
    split_data,
    target_axes,
)
from pyoctlike.library.graphics.regions import patch
from pyoctlike.library.graphics.surfaces import contour, mesh, surf
from pyoctlike.values import OctaveError, Value, from_array, invalid_call, numbers, warn

# The corners of an arrow of length one that points along the real axis.
_ARROW = np.array([0, 1, 0.8 + 0.067j, 1, 0.8 - 0.067j])[:, None]


def _arrows(arguments: tuple[Value, ...], caller: str) -> tuple[Any, list[Any]]:
    count = data_count(arguments)
    if count not in (1, 2):
        raise invalid_call(caller)
    parts = [numbers(each, caller).ravel("F") for each in arguments[:count]]
    if parts[0].size != parts[-1].size:
        raise OctaveError(f"{caller}: U and V must be the same size")
    tips = parts[0] if count == 1 else parts[0] + 1j * parts[1]
    return _ARROW * tips, list(arguments[count:]) or ["b"]


@command
def compass(*arguments: Value) -> Any:
    """compass(z), compass(u, v), compass(..., spec): arrows from the origin, on polar axes."""
    arrows, style = _arrows(arguments, "compass")
    return polar(from_array(np.angle(arrows)), from_array(np.abs(arrows)), *style)


@command
def feather(*arguments: Value) -> Any:
    """feather(z), feather(u, v), feather(..., spec): arrows from points along the x axis."""
    arrows, style = _arrows(arguments, "feather")
    arrows = arrows + np.arange(1, arrows.shape[1] + 1)
    return plot(from_array(arrows.real), from_array(arrows.imag), *style)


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


@command
def comet(*arguments: Value) -> None:
    """comet(y), comet(x, y): the whole track of an animated curve, at once."""
    plot(*arguments[:2])


@command
def comet3(x: Value, y: Value, z: Value, delay: Value | None = None) -> None:
    """comet3(x, y, z): the whole track of an animated curve in three dimensions, at once."""
    plot3(x, y, z)


@command
def quiver3(*arguments: Value) -> Any:
    """quiver3(x, y, z, u, v, w), quiver3(..., scale, spec): a stroke for each vector of a field."""
    _, data, rest = split_data(arguments, "quiver3", (4, 5, 6, 7))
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
    return plot3(*map(from_array, paths), *rest)


@command
def fill3(x: Value, y: Value, z: Value, color: Value, *style: Value) -> Any:
    """fill3(x, y, z, c, name, value, ...): filled polygons in three dimensions."""
    return patch(new_plot(None, **GRID_3D).handle, x, y, z, color, *style)


def _with_curtain(arguments: tuple[Value, ...], caller: str, rows: int) -> list[Any]:
    """A surface's grids, with an edge that drops to its lowest level, and then its properties."""
    _, data, rest = split_data(arguments, caller, (1, 3))
    x, y, z = np.broadcast_arrays(*grid_data(data, caller))
    if not z.size:
        raise OctaveError(f"{caller}: Z must not be empty")
    border = ((rows, rows), (1, 1))
    floor = z[np.isfinite(z)].min(initial=np.inf)
    grids = np.pad(x, border, "edge"), np.pad(y, border, "edge")
    return [*map(from_array, (*grids, np.pad(z, border, constant_values=floor))), *rest]


@command
def meshz(*arguments: Value) -> Any:
    """meshz(z), meshz(x, y, z): like mesh, with a curtain around it."""
    return mesh(*_with_curtain(arguments, "meshz", 1))


@command
def waterfall(*arguments: Value) -> Any:
    """waterfall(z), waterfall(x, y, z): like mesh, with a curtain at the ends of each row."""
    return mesh(*_with_curtain(arguments, "waterfall", 0))


@command
def surfl(*arguments: Value) -> Any:
    """surfl(z), surfl(x, y, z): like surf, as surfaces stay unlit."""
    return surf(*arguments[: 3 if data_count(arguments) >= 3 else 1])


def _sampled(arguments: tuple[Value, ...], caller: str, ends: list[float], axes: int) -> list[Any]:
    """The grid, and the values there of each function that is given."""
    given = [formula_function(each, caller) for each in arguments if not is_data(each)]
    domains = [real_array(each, caller).ravel() for each in arguments if is_data(each)]
    domain = next((each for each in domains if each.size > 1), np.array(ends))
    if not given:
        raise invalid_call(caller)
    sides = [
        np.linspace(domain[at], domain[at + 1], 60 if axes > 1 else 500) for at in (0, -2)[:axes]
    ]
    grids = [from_array(np.atleast_2d(each)) for each in np.meshgrid(*sides)]
    return [*grids, *(function(*grids[:count]) for function, _, count in given)]


def _titled(drawn: Any, arguments: tuple[Value, ...], caller: str) -> Any:
    formulas = (formula_function(each, caller)[1] for each in arguments if not is_data(each))
    label_of(current_axes(), "title").update(string=", ".join(formulas))
    return drawn


def _over_plane(draw: Any, arguments: tuple[Value, ...], caller: str) -> Any:
    grids = _sampled(arguments, caller, [-2 * np.pi, 2 * np.pi], 2)
    return _titled(draw(*grids[-3:]), arguments, caller)


@command
def ezsurf(*arguments: Value) -> Any:
    """ezsurf(f), ezsurf(f, domain), ezsurf(fx, fy, fz): f(x, y), or a parametric surface."""
    return _over_plane(surf, arguments, "ezsurf")


@command
def ezmesh(*arguments: Value) -> Any:
    """ezmesh(f), ezmesh(f, domain), ezmesh(fx, fy, fz): as ezsurf, in wire."""
    return _over_plane(mesh, arguments, "ezmesh")


@command
def ezcontour(*arguments: Value) -> Any:
    """ezcontour(f), ezcontour(f, domain): level curves of f(x, y)."""
    return _over_plane(lambda *grids: contour(*grids, nargout=2)[1], arguments, "ezcontour")


@command
def ezplot3(*arguments: Value) -> Any:
    """ezplot3(fx, fy, fz), ezplot3(fx, fy, fz, [a b]): a parametric curve in three dimensions."""
    curve = _sampled(arguments, "ezplot3", [0, 2 * np.pi], 1)
    return _titled(plot3(*curve[1:]), arguments, "ezplot3")


@command
def ezpolar(*arguments: Value) -> Any:
    """ezpolar(f), ezpolar(f, [a b]): the curve whose radius is f(theta)."""
    return _titled(polar(*_sampled(arguments, "ezpolar", [0, 2 * np.pi], 1)), arguments, "ezpolar")


def _turn_labels(arguments: tuple[Value, ...], axis: str) -> Any:
    axes, rest = target_axes(arguments)
    name = f"{axis}ticklabelrotation"
    if rest:
        axes.update({name: number_argument(rest[0], f"{axis}tickangle", "ANGLE")})
    return None if rest else axes[name]


@builtin
def xtickangle(*arguments: Value) -> Any:
    """xtickangle(), xtickangle(degrees): gets or sets the slant of the x tick labels."""
    return _turn_labels(arguments, "x")


@builtin
def ytickangle(*arguments: Value) -> Any:
    """ytickangle(), ytickangle(degrees): gets or sets the slant of the y tick labels."""
    return _turn_labels(arguments, "y")


@command
def linkaxes(handles: Value, which: Value | None = None) -> None:
    """linkaxes(handles, "x"): warns that each of the axes keeps its own limits, and goes on."""
    warn("linkaxes is not supported by pyoctlike; each of the axes keeps its own limits")
