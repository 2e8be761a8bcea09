"""Hulls and triangulations of scattered points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, text_argument, texts_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import Cell, OctaveError, Text, Value, invalid_call, numbers, unsupported
from pyoctlike.values.array_types import Doubles, Numbers


def _points(coordinates: Sequence[Value], caller: str) -> Doubles:
    """A point in each row, from such a matrix or from a vector for each coordinate."""
    arrays = [numbers(each, caller).real for each in coordinates]
    if len({each.size for each in arrays}) > 1:
        raise OctaveError(f"{caller}: X and Y must be the same size")
    points = arrays[0] if len(arrays) == 1 else np.column_stack([a.ravel("F") for a in arrays])
    if points.shape[1:] not in ((2,), (3,)) or not np.isfinite(points).all():
        raise OctaveError(f"{caller}: the points must have 2 or 3 finite coordinates")
    return points


def _split_options(arguments: Sequence[Value], caller: str) -> tuple[Sequence[Value], str | None]:
    """The coordinates, and the options for Qhull."""
    last = arguments[-1]
    if len(arguments) > 1 and isinstance(last, Text | Cell):
        return arguments[:-1], " ".join(texts_argument(last, caller, "OPTIONS"))
    return arguments[: -1 if len(arguments) > 1 and is_empty(last) else None], None


def _qhull(kind: str, points: Numbers, caller: str, options: str | None = None) -> Any:
    from scipy import spatial

    try:
        return getattr(spatial, kind)(points, qhull_options=options)
    except (spatial.QhullError, ValueError):
        raise OctaveError(f"{caller}: the points are too few, or all in one line") from None


@builtin
def convhull(x: Value, *others: Value) -> Result:
    """[k, area] = convhull(x, y), convhull(x, y, z): the corners, or faces, of the convex hull.

    A last argument holds options for Qhull.
    """
    coordinates, options = _split_options([x, *others], "convhull")
    hull = _qhull("ConvexHull", _points(coordinates, "convhull"), "convhull", options)
    if hull.ndim == 3:
        return hull.simplices + 1.0, hull.volume
    return np.append(hull.vertices, hull.vertices[0])[:, None] + 1.0, hull.volume


@builtin
def convhulln(points: Value, options: Value | None = None) -> Result:
    """[faces, volume] = convhulln(points, options): the convex hull's faces, in any order."""
    coordinates, words = _split_options(
        [points] if options is None else [points, options], "convhulln"
    )
    hull = _qhull("ConvexHull", numbers(coordinates[0], "convhulln").real, "convhulln", words)
    return hull.simplices + 1.0, hull.volume


@builtin
def delaunayn(points: Value, options: Value | None = None) -> Result:
    """delaunayn(points, options): the simplices of the Delaunay triangulation, in any order."""
    coordinates, words = _split_options(
        [points] if options is None else [points, options], "delaunayn"
    )
    found = _qhull("Delaunay", numbers(coordinates[0], "delaunayn").real, "delaunayn", words)
    return found.simplices + 1.0


@builtin
def delaunay(x: Value, *others: Value) -> Result:
    """delaunay(x, y), delaunay(x, y, z): the triangles or tetrahedra, one a row, in any order.

    A last argument holds options for Qhull.
    """
    coordinates, options = _split_options([x, *others], "delaunay")
    points = _points(coordinates, "delaunay")
    dimensions = points.shape[1]
    if len(points) > dimensions > np.linalg.matrix_rank(points - points[0]):
        return np.zeros((0, dimensions + 1))
    return _qhull("Delaunay", points, "delaunay", options).simplices + 1.0


@builtin
def griddata(
    x: Value, y: Value, z: Value, xi: Value, yi: Value, *more: Value, nargout: int
) -> Result:
    """griddata(x, y, z, xi, yi, method): "linear" or "nearest" values among scattered points."""
    from scipy import interpolate

    if len(more) > 1:
        if isinstance(more[0], Text) or len(more) > 4:
            raise invalid_call("griddata")
        raise unsupported("griddata in three dimensions")
    is_named = more and not is_empty(more[0])
    method = text_argument(more[0], "griddata", "METHOD").lower() if is_named else "linear"
    if method == "v4":
        raise unsupported('griddata\'s method "v4"')
    if method in ("cubic", "natural"):
        raise OctaveError(f'griddata: "{method}" interpolation not yet implemented')
    if method not in ("linear", "nearest"):
        raise OctaveError(f'griddata: unknown interpolation METHOD: "{method}"')
    across, up, heights, *wanted = (numbers(each, "griddata") for each in (x, y, z, xi, yi))
    if heights.size != across.size and heights.shape == (up.size, across.size):
        across, up = np.meshgrid(across, up)
    if wanted[0].shape != wanted[1].shape and all(1 in each.shape for each in wanted):
        wanted = list(np.meshgrid(*wanted))
    if not across.size == up.size == heights.size or wanted[0].shape != wanted[1].shape:
        raise OctaveError("griddata: X, Y, and Z must be of one size, and so must XI and YI")
    points = np.column_stack([across.ravel("F"), up.ravel("F")])
    if method == "linear":
        _qhull("Delaunay", points, "griddata")
    found = interpolate.griddata(points, heights.ravel("F"), tuple(wanted), method)
    return (*wanted, found) if nargout > 1 else found
