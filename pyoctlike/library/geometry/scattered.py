"""Scattered points and vector fields"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin
from pyoctlike.values import OctaveError, Text, Value, invalid_call, numbers, unsupported


def _points(coordinates: Sequence[Value], caller: str) -> Any:
    """A point in each row, from such a matrix or from a vector for each coordinate."""
    arrays = [numbers(each, caller).real for each in coordinates]
    if len({each.size for each in arrays}) > 1:
        raise OctaveError(f"{caller}: X and Y must be the same size")
    points = arrays[0] if len(arrays) == 1 else np.column_stack([a.ravel("F") for a in arrays])
    if points.shape[1:] not in ((2,), (3,)) or not np.isfinite(points).all():
        raise OctaveError(f"{caller}: the points must have 2 or 3 finite coordinates")
    return points


def _qhull(kind: str, points: Any, caller: str) -> Any:
    from scipy import spatial

    try:
        return getattr(spatial, kind)(points)
    except (spatial.QhullError, ValueError):
        raise OctaveError(f"{caller}: the points are too few, or all in one line") from None


@builtin
def convhull(x: Value, *others: Value) -> tuple[Any, Any]:
    """[k, area] = convhull(x, y), convhull(x, y, z): the corners, or faces, of the convex hull."""
    hull = _qhull("ConvexHull", _points([x, *others], "convhull"), "convhull")
    if hull.ndim == 3:
        return hull.simplices + 1.0, hull.volume
    return np.append(hull.vertices, hull.vertices[0])[:, None] + 1.0, hull.volume


@builtin
def delaunay(x: Value, *others: Value) -> Any:
    """delaunay(x, y), delaunay(x, y, z): the triangles or tetrahedra, one a row, in any order."""
    return _qhull("Delaunay", _points([x, *others], "delaunay"), "delaunay").simplices + 1.0


@builtin
def griddata(x: Value, y: Value, z: Value, xi: Value, yi: Value, *more: Value, nargout: int) -> Any:
    """griddata(x, y, z, xi, yi, method): "linear" or "nearest" values among scattered points."""
    from scipy import interpolate

    if len(more) > 1 or not all(isinstance(each, Text) for each in more):
        raise unsupported("griddata in three dimensions")
    method = text_argument(more[0], "griddata").lower() if more else "linear"
    if method not in ("linear", "nearest"):
        raise unsupported(f'griddata\'s method "{method}"')
    across, up, heights, *wanted = (numbers(each, "griddata") for each in (x, y, z, xi, yi))
    if heights.size != across.size and heights.shape == (up.size, across.size):
        across, up = np.meshgrid(across, up)
    if wanted[0].shape != wanted[1].shape and all(1 in each.shape for each in wanted):
        wanted = list(np.meshgrid(*wanted))
    if not across.size == up.size == heights.size or wanted[0].shape != wanted[1].shape:
        raise OctaveError("griddata: X, Y, and Z must be of one size, and so must XI and YI")
    points = np.column_stack([across.ravel("F"), up.ravel("F")])
    mesh = _qhull("Delaunay", points, "griddata")
    found = interpolate.griddata(mesh.points, heights.ravel("F"), tuple(wanted), method)
    return (*wanted, found) if nargout > 1 else found


def _field(arguments: Sequence[Value], caller: str) -> tuple[list[Any], list[list[Any]]]:
    """The components, and `slopes[i][j]`: the derivative of component i along coordinate j."""
    arrays = [numbers(each, caller) for each in arguments]
    if len(arrays) not in (2, 3, 4, 6):
        raise invalid_call(caller)
    count = 3 if len(arrays) % 3 == 0 else 2
    grids, components = arrays[:-count], arrays[-count:]
    shape = components[0].shape
    if len(shape) != count or min(shape) < 2 or any(each.shape != shape for each in components):
        raise OctaveError(f"{caller}: the components must be {count}-D arrays of one size")
    slopes: list[list[Any]] = [[] for _ in components]
    for at, axis in enumerate((1, 0, 2)[:count]):
        places = np.arange(float(shape[axis]))
        if grids:
            is_full = grids[at].shape == shape
            places = (
                np.moveaxis(grids[at], axis, -1).ravel()[: shape[axis]] if is_full else grids[at]
            )
        if places.size != shape[axis]:
            raise OctaveError(f"{caller}: the coordinates do not match the components")
        # Differences of the neighbours on both sides, as Octave's gradient takes them.
        steps = np.expand_dims(np.gradient(places.ravel()), [a for a in range(count) if a != axis])
        for row, component in zip(slopes, components, strict=True):
            row.append(np.gradient(component, axis=axis) / steps)
    return components, slopes


@builtin
def divergence(*arguments: Value) -> Any:
    """divergence(u, v), divergence(x, y, u, v), and so in 3-D: the divergence of a vector field."""
    _, slopes = _field(arguments, "divergence")
    return sum(row[at] for at, row in enumerate(slopes))


@builtin
def curl(*arguments: Value, nargout: int) -> Any:
    """[cz, v] = curl(x, y, u, v), [cx, cy, cz, v] = curl(x, y, z, u, v, w): curl and its speed."""
    components, slopes = _field(arguments, "curl")
    about_z = slopes[1][0] - slopes[0][1]
    if len(components) == 2:
        return (about_z, about_z / 2) if nargout > 1 else about_z / 2
    turns = [slopes[2][1] - slopes[1][2], slopes[0][2] - slopes[2][0], about_z]
    along = sum(turn * each for turn, each in zip(turns, components, strict=True))
    speed = along / (2 * np.sqrt(sum(each**2 for each in components)))
    return (*turns, speed) if nargout > 1 else speed
