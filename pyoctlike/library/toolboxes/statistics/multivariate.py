"""The statistics package: distances, clusters, components and regression"""

from __future__ import annotations

import numpy as np
from scipy import special
from scipy.spatial import distance

from pyoctlike.library.data.extremes import max_, min_
from pyoctlike.library.data.reductions import sum_
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.random.draws import rand, randperm
from pyoctlike.library.toolboxes.arguments import count, doubles, named, number_or, table, word
from pyoctlike.library.toolboxes.statistics.sampling import weighted_choice
from pyoctlike.values import OctaveError, Text, Value, unsupported, with_dimensions
from pyoctlike.values.array_types import Doubles, Integers

# The package's kmeans stops at this fall in the sum of distances, whatever the scale of the data.
_LEAST_GAIN = 0.001


def _complete(value: Value, caller: str) -> Doubles:
    data = table(value, caller)
    if not np.isfinite(data).all():
        raise unsupported(f"{caller} of data with NaN or Inf")
    return data


@builtin(numpy="(table) float row: scipy.spatial.distance.pdist({0})")
def pdist(x: Value, metric: Value | None = None) -> Result:
    """pdist(x), pdist(x, metric): the distance between each two rows, as one row."""
    known = ("euclidean", "cityblock", "chebychev", "cosine", "correlation", "hamming")
    name = "euclidean" if metric is None else word(metric, known, "pdist")
    rows = _complete(x, "pdist")
    if len(rows) == 1:
        return np.empty((0, 0))
    return distance.pdist(rows, name.replace("chebychev", "chebyshev"))[None]


@builtin(numpy="(table, table) float matrix: scipy.spatial.distance.cdist({0}, {1})")
def pdist2(x: Value, y: Value, metric: Value | None = None) -> Result:
    """pdist2(x, y), pdist2(x, y, metric): the distance from each row of x to each row of y."""
    known = ("euclidean", "sqeuclidean", "cosine", "l1")
    name = "euclidean" if metric is None else word(metric, known, "pdist2")
    first, second = _complete(x, "pdist2"), _complete(y, "pdist2")
    if first.shape[1] != second.shape[1]:
        raise OctaveError("pdist2: X and Y must have equal number of columns")
    return distance.cdist(first, second, name.replace("l1", "cityblock"))


@builtin(numpy="(row) matrix: scipy.spatial.distance.squareform({0})")
def squareform(x: Value) -> Result:
    """squareform(x): the matrix for a row of distances from `pdist`, or the row for the matrix."""
    data = table(x, "squareform")
    try:
        return np.atleast_2d(distance.squareform(data.ravel() if 1 in data.shape else data))
    except ValueError as error:
        raise OctaveError(f"squareform: {error}") from None


def _first_centres(data: Doubles, k: int, method: str) -> Doubles:
    if method == "sample":
        return data[randperm(len(data), k).array.ravel().astype(int) - 1]
    # The package draws two numbers for its first centre, and uses one.
    centres = data[[int(rand(1, 2).array[0, 0] * len(data))]]
    while len(centres) < k:
        nearest = distance.cdist(data, centres, "sqeuclidean").min(1)
        centres = np.vstack([centres, data[weighted_choice(nearest, 1)]])
    return centres


def _lloyd(data: Doubles, centres: Doubles, most: int) -> tuple[Integers, Doubles, Doubles]:
    """The labels, the centres, and every row's squared distance from every centre."""
    distances = distance.cdist(data, centres, "sqeuclidean")
    for _ in range(most):
        labels, before = distances.argmin(1), distances.min(1).sum()
        if len(np.unique(labels)) < len(centres):
            raise unsupported("kmeans with a cluster that becomes empty")
        centres = np.array([data[labels == k].mean(0) for k in range(len(centres))])
        distances = distance.cdist(data, centres, "sqeuclidean")
        if before - distances.min(1).sum() <= _LEAST_GAIN:
            break
    return distances.argmin(1), centres, distances


@builtin(effects="random")
def kmeans(x: Value, k: Value, *pairs: Value) -> Result:
    """[idx, centres, sumd, d] = kmeans(x, k, name, value, ...): k-means clustering of rows.

    The options are "Start" ("plus", "sample" or the centres), "Replicates" and "MaxIter".
    """
    options = named(pairs, ("start", "replicates", "maxiter", "distance", "display"), "kmeans")
    word(options.get("distance", Text("sqeuclidean")), ["sqeuclidean"], "kmeans")
    word(options.get("display", Text("off")), ["off"], "kmeans")
    data, start = _complete(x, "kmeans"), options.get("start", Text("plus"))
    most = count(options["maxiter"], "kmeans", "MaxIter") if "maxiter" in options else 100
    tries = count(options["replicates"], "kmeans", "Replicates") if "replicates" in options else 1
    if isinstance(start, Text):
        method, number = word(start, ("plus", "sample"), "kmeans"), count(k, "kmeans", "K")
        if number > len(data):
            raise OctaveError("kmeans: K must not exceed the number of rows")
        starts = [_first_centres(data, number, method) for _ in range(tries)]
    else:
        starts = list(np.moveaxis(with_dimensions(doubles(start, "kmeans"), 3), 2, 0))
        wanted = (number_or(k, len(starts[0]), "kmeans"), data.shape[1])
        if starts[0].shape != wanted or ("replicates" in options and tries != len(starts)):
            raise OctaveError("kmeans: START must have K rows, and a page for each replicate")
    runs = (_lloyd(data, each, most) for each in starts)
    labels, centres, distances = min(runs, key=lambda run: run[2].min(1).sum())
    sums = np.bincount(labels, distances.min(1), len(centres))
    return labels[:, None] + 1.0, centres, sums[:, None], distances


@builtin
def pca(x: Value, *pairs: Value) -> Result:
    """[coeff, score, latent, tsquared, explained, mu] = pca(x, "NumComponents", k): components."""
    options, data = named(pairs, ["numcomponents"], "pca"), _complete(x, "pca")
    if len(data) < 2:
        raise unsupported("pca of one row")
    mean = data.mean(0, keepdims=True)
    _, sizes, axes = np.linalg.svd(data - mean, full_matrices=False)
    # Directions in which the data does not vary are left out.
    rank = min(len(data) - 1, int((sizes > sizes[0] * len(data) * np.finfo(float).eps).sum()))
    sizes, axes = sizes[:rank], axes[:rank]
    # The largest element of each axis is positive.
    axes = (axes * np.sign(np.take_along_axis(axes, abs(axes).argmax(1)[:, None], 1))).T
    scores, variances = (data - mean) @ axes, sizes[:, None] ** 2 / (len(data) - 1)
    hotelling = scores**2 @ (1 / variances)
    kept = slice(count(options["numcomponents"], "pca", "NumComponents") if options else None)
    explained = 100 * variances / variances.sum()
    return axes[:, kept].copy(), scores[:, kept].copy(), variances, hotelling, explained, mean


@builtin(numpy="(column, table) column: np.linalg.lstsq({1}, {0})[0]")
def regress(y: Value, x: Value, alpha: Value | None = None) -> Result:
    """[b, bint, r, rint, stats] = regress(y, x, alpha): least squares, with intervals."""
    response, design = _complete(y, "regress"), _complete(x, "regress")
    if response.shape != (len(design), 1):
        raise OctaveError("regress: y must be a column vector with a row for each row of X")
    rows, terms = design.shape
    if np.linalg.matrix_rank(design) < terms:
        raise unsupported("regress on columns that depend on one another")
    inverse, freedom = np.linalg.pinv(design), np.float64(rows - terms)
    b = inverse @ response
    residuals = response - design @ b
    error = (residuals**2).sum()
    t = special.stdtrit(freedom, number_or(alpha, 0.05, "regress") / 2) * np.array([1, -1])
    b_limits = b + t * np.sqrt(error / freedom * (inverse**2).sum(1, keepdims=True))
    room = 1 - (design * inverse.T).sum(1, keepdims=True)
    r_limits = residuals + t * np.sqrt((error * room - residuals**2) / (freedom - 1))
    fit = 1 - error / ((response - response.mean()) ** 2).sum()
    f = freedom / (terms - 1) / (1 / fit - 1)
    summary = np.array([[fit, f, special.fdtrc(terms - 1, freedom, f), error / freedom]])
    return b, b_limits, residuals, r_limits, summary


@builtin(numpy="(vector) scalar: np.nansum({0}); (table) row: np.nansum({0}, axis=0)")
def nansum(x: Value, dim: Value | None = None) -> Result:
    """nansum(x), nansum(x, dim): the sum of the elements that are not NaN."""
    data = doubles(x, "nansum", may_be_complex=True)
    return sum_(np.where(np.isnan(data), 0, data), *([] if dim is None else [dim]))


def _without_second_array(more: tuple[Value, ...], caller: str) -> tuple[Value, ...]:
    if len(more) == 1:
        raise unsupported(f"{caller} of two arrays")
    return more


@builtin(numpy="(vector) scalar: np.nanmax({0}); (table) row: np.nanmax({0}, axis=0)")
def nanmax(x: Value, *more: Value, nargout: int) -> Result:
    """[m, at] = nanmax(x), nanmax(x, [], dim): as `max`, which passes over NaN."""
    return max_(x, *_without_second_array(more, "nanmax"), nargout=nargout)


@builtin(numpy="(vector) scalar: np.nanmin({0}); (table) row: np.nanmin({0}, axis=0)")
def nanmin(x: Value, *more: Value, nargout: int) -> Result:
    """[m, at] = nanmin(x), nanmin(x, [], dim): as `min`, which passes over NaN."""
    return min_(x, *_without_second_array(more, "nanmin"), nargout=nargout)
