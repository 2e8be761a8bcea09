"""Hulls and triangulations of scattered points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin
from pyoctlike.values import OctaveError, Text, Value, numbers, unsupported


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
