"""Solids, and meshes of triangles."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, real_array
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.library.graphics.curves import GRID_3D, plot
from pyoctlike.library.graphics.objects import new_plot
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.reading import Arguments, Handles, Outputs, data_count
from pyoctlike.library.graphics.regions import patch
from pyoctlike.library.graphics.surfaces import surf
from pyoctlike.values import OctaveError, Value, from_array, invalid_call


def _given_or_drawn(grids: Sequence[Floats], nargout: int) -> Outputs:
    grids = [np.array(each) for each in np.broadcast_arrays(*grids)]
    if nargout:
        return tuple(grids)
    surf(*map(from_array, grids))
    return None


def _turn(count: Value | None, caller: str) -> Floats:
    sides = 20 if count is None else integer_argument(count, caller, "N")
    if sides < 1:
        raise OctaveError(f"{caller}: N must be a real scalar > 0")
    return np.linspace(0, 2 * np.pi, sides + 1)[None]


def _unit_sphere(count: Value | None, caller: str) -> tuple[Floats, ...]:
    around = _turn(count, caller)
    up = np.linspace(-np.pi / 2, np.pi / 2, around.size)[:, None]
    return np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)


@builtin
def sphere(n: Value | None = None, *, nargout: int) -> Outputs:
    """sphere(n), [x, y, z] = sphere(n): a unit sphere of n by n faces, drawn if not asked for."""
    return _given_or_drawn(_unit_sphere(n, "sphere"), nargout)


@builtin
def ellipsoid(*arguments: Value, nargout: int) -> Outputs:
    """[x, y, z] = ellipsoid(xc, yc, zc, xr, yr, zr, n): an ellipsoid, drawn if not asked for."""
    if len(arguments) not in (6, 7):
        raise invalid_call("ellipsoid")
    given = [number_argument(each, "ellipsoid") for each in arguments]
    unit = _unit_sphere(arguments[6] if arguments[6:] else None, "ellipsoid")
    return _given_or_drawn([given[at] + given[at + 3] * unit[at] for at in range(3)], nargout)


@builtin
def cylinder(r: Value | None = None, n: Value | None = None, *, nargout: int) -> Outputs:
    """[x, y, z] = cylinder(r, n): a surface of revolution with radii r, drawn if not asked for."""
    radii = np.ones(1) if r is None else real_array(r, "cylinder").ravel()
    radii = (np.repeat(radii, 2) if radii.size == 1 else radii)[:, None]
    around, height = _turn(n, "cylinder"), np.linspace(0, 1, radii.size)[:, None]
    return _given_or_drawn([radii * np.cos(around), radii * np.sin(around), height], nargout)


@builtin
def humps(x: Value | None = None, *, nargout: int) -> Outputs:
    """humps(x), [x, y] = humps(x): a sample function with two peaks."""
    at = np.arange(21.0)[None] * 0.05 if x is None else real_array(x, "humps")
    y = 1 / ((at - 0.3) ** 2 + 0.01) + 1 / ((at - 0.9) ** 2 + 0.04) - 6
    return (at, y) if nargout > 1 else y


def _corners(triangles: Value, coordinates: Arguments, caller: str) -> list[Floats]:
    """For each coordinate, a column for each triangle."""
    indices = real_array(triangles, caller).astype(int).T - 1
    columns = [real_array(each, caller).ravel("F") for each in coordinates]
    if indices.size and not 0 <= indices.min() <= indices.max() < min(map(len, columns)):
        raise OctaveError(f"{caller}: TRI must hold indices of the points")
    return [each[indices] for each in columns]


@command
def triplot(triangles: Value, x: Value, y: Value, *style: Value) -> Handles:
    """triplot(tri, x, y, spec): the edges of triangles in the plane."""
    paths = (
        np.vstack([each, each[:1], np.full_like(each[:1], np.nan)]).reshape(-1, 1, order="F")
        for each in _corners(triangles, (x, y), "triplot")
    )
    return plot(*map(from_array, paths), *style)


def _triangles(triangles: Value, arguments: tuple[Value, ...], caller: str, *look: str) -> Handles:
    count = data_count(arguments)
    if count not in (3, 4):
        raise invalid_call(caller)
    *corners, colors = _corners(triangles, [*arguments[:3], arguments[count - 1]], caller)
    shape = map(from_array, [*corners, colors.mean(0, keepdims=True)])
    return patch(new_plot(None, **GRID_3D).handle, *shape, *look, *arguments[count:])


@command
def trisurf(triangles: Value, *arguments: Value) -> Handles:
    """trisurf(tri, x, y, z), trisurf(tri, x, y, z, c): a surface of coloured triangles."""
    return _triangles(triangles, arguments, "trisurf")


@command
def trimesh(triangles: Value, *arguments: Value) -> Handles:
    """trimesh(tri, x, y, z), trimesh(tri, x, y): a wire surface of triangles."""
    if data_count(arguments) == 2:
        return triplot(triangles, *arguments)
    return _triangles(triangles, arguments, "trimesh", "facecolor", "w", "edgecolor", "flat")


@command
def rotate3d(*settings: Value) -> None:
    """rotate3d, pan, graphics_toolkit: accepted; matplotlib and its toolbar do this."""


pan = alias("pan", rotate3d)
graphics_toolkit = alias("graphics_toolkit", rotate3d)
