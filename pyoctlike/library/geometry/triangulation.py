"""Hulls and triangulations of scattered points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, text_argument, texts_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import Cell, OctaveError, Text, Value, invalid_call, numbers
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


def split_options(arguments: Sequence[Value], caller: str) -> tuple[Sequence[Value], str | None]:
    """The coordinates, and the options for Qhull."""
    last = arguments[-1]
    if len(arguments) > 1 and isinstance(last, Text | Cell):
        return arguments[:-1], " ".join(texts_argument(last, caller, "OPTIONS"))
    return arguments[: -1 if len(arguments) > 1 and is_empty(last) else None], None


def qhull(kind: str, points: Numbers, caller: str, options: str | None = None) -> Any:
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
    coordinates, options = split_options([x, *others], "convhull")
    hull = qhull("ConvexHull", _points(coordinates, "convhull"), "convhull", options)
    if hull.ndim == 3:
        return hull.simplices + 1.0, hull.volume
    return np.append(hull.vertices, hull.vertices[0])[:, None] + 1.0, hull.volume


@builtin
def convhulln(points: Value, options: Value | None = None) -> Result:
    """[faces, volume] = convhulln(points, options): the convex hull's faces, in any order."""
    coordinates, words = split_options(
        [points] if options is None else [points, options], "convhulln"
    )
    hull = qhull("ConvexHull", numbers(coordinates[0], "convhulln").real, "convhulln", words)
    return hull.simplices + 1.0, hull.volume


@builtin
def delaunayn(points: Value, options: Value | None = None) -> Result:
    """delaunayn(points, options): the simplices of the Delaunay triangulation, in any order."""
    coordinates, words = split_options(
        [points] if options is None else [points, options], "delaunayn"
    )
    found = qhull("Delaunay", numbers(coordinates[0], "delaunayn").real, "delaunayn", words)
    return found.simplices + 1.0


@builtin
def delaunay(x: Value, *others: Value) -> Result:
    """delaunay(x, y), delaunay(x, y, z): the triangles or tetrahedra, one a row, in any order.

    A last argument holds options for Qhull.
    """
    coordinates, options = split_options([x, *others], "delaunay")
    points = _points(coordinates, "delaunay")
    dimensions = points.shape[1]
    if len(points) > dimensions > np.linalg.matrix_rank(points - points[0]):
        return np.zeros((0, dimensions + 1))
    return qhull("Delaunay", points, "delaunay", options).simplices + 1.0


def _biharmonic(points: Numbers, heights: Numbers, wanted: Numbers) -> Numbers:
    """Sandwell's spline: a sum of Green's functions, one about each point."""
    from scipy.spatial.distance import cdist
    from scipy.special import xlogy

    def green(places: Numbers) -> Numbers:
        distances = cdist(places, points)
        return xlogy(distances**2, distances) - distances**2

    weights = np.linalg.lstsq(green(points), heights, rcond=None)[0]
    return (green(wanted.reshape(-1, 2)) @ weights).reshape(wanted.shape[:-1])


@builtin
def griddata(
    x: Value, y: Value, z: Value, xi: Value, yi: Value, *more: Value, nargout: int
) -> Result:
    """griddata(x, y, z, xi, yi, method): "linear", "nearest" or "v4" values between points."""
    from scipy import interpolate

    if len(more) > 1:
        if isinstance(more[0], Text) or len(more) > 4:
            raise invalid_call("griddata")
        return require("griddata3")(x, y, z, xi, yi, *more)
    is_named = more and not is_empty(more[0])
    method = text_argument(more[0], "griddata", "METHOD").lower() if is_named else "linear"
    if method in ("cubic", "natural"):
        raise OctaveError(f'griddata: "{method}" interpolation not yet implemented')
    if method not in ("linear", "nearest", "v4"):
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
        qhull("Delaunay", points, "griddata")
    if method == "v4":
        found = _biharmonic(points, heights.ravel("F"), np.stack(wanted, axis=-1))
    else:
        found = interpolate.griddata(points, heights.ravel("F"), tuple(wanted), method)
    return (*wanted, found) if nargout > 1 else found
