"""Nearest points, enclosing simplices and Voronoi diagrams"""

from __future__ import annotations

import numpy as np
from scipy import interpolate, spatial

from pyoctlike.library.arguments.reading import is_empty, real_array, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.geometry.triangulation import qhull, split_options
from pyoctlike.runtime.functions import require
from pyoctlike.values import EMPTY, Cell, OctaveError, Text, Value, from_array, invalid_call
from pyoctlike.values.array_types import Doubles

_ON_THE_EDGE = 1e-12


def _stacked(caller: str, *coordinates: Value) -> Doubles:
    arrays = [real_array(each, caller).ravel("F") for each in coordinates]
    if len({len(each) for each in arrays}) > 1:
        raise OctaveError(f"{caller}: the coordinates must have the same length")
    return np.column_stack(arrays)


def _enclosing(points: Doubles, table: Value, wanted: Doubles, caller: str) -> tuple[Doubles, ...]:
    """For each wanted point, the first simplex that holds it and its weights there, or NaN."""
    simplices, depth = real_array(table, caller), points.shape[1]
    if simplices.shape[1] != depth + 1 or wanted.shape[1] != depth:
        raise OctaveError(f"{caller}: the points and the simplices must have one dimension")
    if not np.isin(simplices, np.arange(1, len(points) + 1)).all():
        raise OctaveError(f"{caller}: the simplices must hold indices of the points")
    corners = points[simplices.astype(int) - 1]
    edges = corners[:, 1:] - corners[:, :1]
    solid = np.flatnonzero(np.abs(np.linalg.det(edges)) > 0)
    finite = np.flatnonzero(np.isfinite(wanted).all(axis=1))
    found, weights = np.full(len(wanted), np.nan), np.full((len(wanted), depth + 1), np.nan)
    if not (len(solid) and len(finite)):
        return found, weights
    low, high = corners[solid].min(axis=1), corners[solid].max(axis=1)
    reach = (high - low).max(axis=1) * (0.5 + 1e-9)
    near = spatial.KDTree(wanted[finite]).query_ball_point((low + high) / 2, reach, np.inf)
    owners = np.arange(len(solid)).repeat([*map(len, near)])
    places = finite[np.concatenate(near).astype(int)]
    offsets = wanted[places] - corners[solid[owners], 0]
    shares = np.einsum("pi,pij->pj", offsets, np.linalg.inv(edges[solid])[owners])
    shares = np.column_stack([1 - shares.sum(axis=1), shares])
    inside = np.flatnonzero((shares >= -_ON_THE_EDGE).all(axis=1))
    first = inside[np.unique(places[inside], return_index=True)[1]]
    found[places[first]], weights[places[first]] = solid[owners[first]] + 1, shares[first]
    return found, weights


@builtin
def tsearch(x: Value, y: Value, triangles: Value, xi: Value, yi: Value) -> Result:
    """tsearch(x, y, t, xi, yi): the row of t whose triangle holds each point, or NaN."""
    points, wanted = _stacked("tsearch", x, y), _stacked("tsearch", xi, yi)
    return _enclosing(points, triangles, wanted, "tsearch")[0][:, None]


@builtin
def tsearchn(points: Value, simplices: Value, wanted: Value) -> Result:
    """[k, weights] = tsearchn(x, t, xi): the simplex that holds each row of xi, and where."""
    x, xi = real_array(points, "tsearchn"), real_array(wanted, "tsearchn")
    found, weights = _enclosing(x, simplices, xi, "tsearchn")
    return found[:, None], weights


@builtin
def dsearchn(
    points: Value, second: Value, third: Value | None = None, outside: Value = EMPTY
) -> Result:
    """[k, d] = dsearchn(x, xi), dsearchn(x, t, xi, outval): the nearest row of x to each of xi."""
    x, xi = (real_array(each, "dsearchn") for each in (points, second if third is None else third))
    if x.shape[1:] != xi.shape[1:] or not x.size or not np.isfinite(np.vstack([x, xi])).all():
        raise OctaveError("dsearchn: X and XI must be finite, with the same number of columns")
    tree = spatial.KDTree(x)
    distances = tree.query(xi)[0]
    # Of several that are equally near, the first counts.
    found = np.array([*map(min, tree.query_ball_point(xi, distances * (1 + 1e-15)))]) + 1.0
    if not is_empty(outside):
        is_outside = np.isnan(_enclosing(x, second, xi, "dsearchn")[0])
        found[is_outside] = real_array(outside, "dsearchn").item()
    return found[:, None], distances[:, None]


def _scattered(
    points: Doubles, values: Value, wanted: Doubles, method: Value, caller: str
) -> Doubles:
    word = "linear" if is_empty(method) else text_argument(method, caller, "METHOD").lower()
    if word not in ("linear", "nearest"):
        raise OctaveError(f'{caller}: unknown interpolation METHOD: "{word}"')
    if values.array.size != len(points) or wanted.shape[1] != points.shape[1]:
        raise OctaveError(f"{caller}: dimensional mismatch")
    if word == "linear" and points.shape[1] > 1:
        qhull("Delaunay", points, caller)
    return interpolate.griddata(points, values.array.ravel("F") * 1.0, wanted, word).ravel()


@builtin
def griddatan(points: Value, values: Value, wanted: Value, method: Value = EMPTY) -> Result:
    """griddatan(x, y, xi, method): "linear" or "nearest" values among the points in x's rows."""
    x, xi = real_array(points, "griddatan"), real_array(wanted, "griddatan")
    return _scattered(x, values, xi, method, "griddatan")[:, None]


@builtin
def griddata3(x: Value, y: Value, z: Value, v: Value, *rest: Value) -> Result:
    """griddata3(x, y, z, v, xi, yi, zi, method): `griddata` in three dimensions."""
    if len(rest) not in (3, 4):
        raise invalid_call("griddata3")
    wanted = [real_array(each, "griddata3") for each in rest[:3]]
    if len({each.shape for each in wanted}) > 1:
        if any(each.size not in each.shape for each in wanted):
            raise OctaveError("griddata3: XI, YI, and ZI must be vectors or matrices of one size")
        wanted = list(np.meshgrid(*wanted))
    points = _stacked("griddata3", x, y, z)
    if len(points) != v.array.size and v.array.shape == tuple(e.array.size for e in (y, x, z)):
        points = _stacked("griddata3", *map(from_array, np.meshgrid(x.array, y.array, z.array)))
    places = np.column_stack([each.ravel() for each in wanted])
    found = _scattered(points, v, places, [*rest, EMPTY][3], "griddata3")
    return found[:, None] if found.size in wanted[0].shape else found.reshape(wanted[0].shape)


@builtin
def voronoin(points: Value, options: Value = EMPTY) -> Result:
    """[v, c] = voronoin(x): the Voronoi vertices, after Inf, and those of each point's cell."""
    words = split_options([points, options], "voronoin")[1]
    x = real_array(points, "voronoin")
    if x.shape[1] < 2:
        raise OctaveError("voronoin: number of input dimensions must be 2 or greater")
    diagram = qhull("Voronoi", x, "voronoin", words)
    cells = [np.array([diagram.regions[at]], float) + 2 for at in diagram.point_region]
    return np.vstack([np.full(x.shape[1], np.inf), diagram.vertices]), Cell(cells, (len(cells), 1))


def _edges(points: Doubles, options: str | None) -> Doubles:
    """Pairs of ends. Points far outside close the cells that have no end."""
    low, high = points.min(axis=0), points.max(axis=0)
    reach = 10 * np.linalg.norm(high - low) * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    diagram = qhull("Voronoi", np.vstack([points, (low + high) / 2 + reach]), "voronoi", options)
    is_own = (diagram.ridge_points < len(points)).all(axis=1)
    return diagram.vertices[np.array(diagram.ridge_vertices)[is_own]]


@builtin(traits="silent", effects="outside")
def voronoi(x: Value, y: Value, *rest: Value, nargout: int) -> Result:
    """voronoi(x, y, style), [vx, vy] = voronoi(x, y): the Voronoi diagram's edges.

    Their order is free, and an edge that has no end is cut far outside the points.
    """
    axes: list[Value] = []
    if x.array.size == 1 and rest and not isinstance(rest[0], Text | Cell):
        axes, x, y, rest = [x], y, rest[0], rest[1:]
    if x.array.size != y.array.size:
        raise OctaveError("voronoi: X and Y must be vectors of the same length")
    if x.array.size < 2:
        raise OctaveError("voronoi: minimum of 2 points required")
    points, style = _stacked("voronoi", x, y), [each for each in rest if isinstance(each, Text)]
    options = split_options([x, *(each for each in rest if isinstance(each, Cell))], "voronoi")[1]
    vx, vy = _edges(points, options).T
    if nargout > 1:
        return vx, vy
    lines = from_array(vx), from_array(vy), *(style or [Text("b")])
    handles = require("plot")(*axes, *lines, *map(from_array, points.T[:, :, None]), "+")
    margin = 0.1 * np.ptp(points, axis=0).max()
    limits = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin]).T.reshape(1, 4)
    require("axis")(*axes, from_array(limits), nargout=0)
    return handles if nargout else None


@builtin
def rectint(first: Value, second: Value) -> Result:
    """rectint(a, b): the area that each rectangle [x, y, w, h] of a shares with each of b."""
    a, b = real_array(first, "rectint"), real_array(second, "rectint")
    if a.ndim > 2 or a.shape[1:] != b.shape[1:] or a.shape[1] % 2:
        raise OctaveError("rectint: A and B must be matrices with one even number of columns")
    (a_low, a_size), (b_low, b_size) = np.split(a[:, None], 2, 2), np.split(b[None], 2, 2)
    sides = np.minimum(a_low + a_size, b_low + b_size) - np.maximum(a_low, b_low)
    return np.maximum(sides, 0).prod(axis=2)
