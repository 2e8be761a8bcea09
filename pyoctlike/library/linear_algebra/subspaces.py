"""Reflections, Krylov bases and products of tensors"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_empty,
    number_argument,
    real_array,
)
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import (
    in_one_precision,
    matrix_argument,
    square_argument,
)
from pyoctlike.values import EMPTY, OctaveError, Text, Value, class_of, numbers, trimmed
from pyoctlike.values.array_types import Floats
from pyoctlike.values.sparse import floats


def _reflection(x: Floats, at: int) -> tuple[Floats, float]:
    """The v and beta with which x - beta * v * (v' * x) lies along that axis."""
    v = x / np.abs(x).max()
    size = np.linalg.norm(v)
    beta = 1 / (size * (size + abs(v[at])))
    v[at] += (np.sign(v[at]) or 1) * size
    return v, beta


@builtin
def housh(vector: Value, j: Value, zero: Value) -> Result:
    """[v, beta, is_zero] = housh(x, j, z): the reflection that maps x to the j-th axis."""
    x, at = matrix_argument(vector, "housh", "X"), integer_argument(j, "housh", "J") - 1
    if 1 not in x.shape or not 0 <= at < x.size:
        raise OctaveError("housh: X must be a vector, and J an index of it")
    if not x.any() or np.linalg.norm(x) <= np.abs(x).max() * number_argument(zero, "housh", "Z"):
        return x, 0, True
    v, beta = _reflection(x.ravel(), at)
    return v.reshape(x.shape), beta, False


@builtin
def mgorth(vector: Value, basis: Value) -> Result:
    """[y, h] = mgorth(x, v): the unit vector y across v's columns, with x = [v, y] * h'."""
    y, v = in_one_precision(matrix_argument(vector, "mgorth"), matrix_argument(basis, "mgorth"))
    if y.shape != (len(v), 1):
        raise OctaveError("mgorth: V should be a matrix, and X a column vector with as many rows")
    shares = []
    for column in v.T:
        shares.append(np.vdot(column, y))
        y = y - shares[-1] * column[:, None]
    size = np.linalg.norm(y)
    return y / size if size else y, np.array([[*shares, size]], y.dtype)


@builtin(keeps_sparse=True)
def krylov(
    matrix: Value, start: Value, k: Value, least: Value = EMPTY, pivots: Value = EMPTY
) -> Result:
    """[u, h, nu] = krylov(a, v, k, eps1, pflg): an orthonormal basis of [v, a * v, ...]."""
    a, block = floats(matrix), floats(start)
    if a.ndim > 2 or a.shape[0] != a.shape[1] or not a.shape[0] or block.shape[0] != a.shape[0]:
        raise OctaveError("krylov: A must be a non-empty square matrix, with as many rows as V")
    block = block if isinstance(block, np.ndarray) else block.toarray()
    zero = 1e-12 if is_empty(least) else number_argument(least, "krylov", "EPS1")
    order, is_pivoted = a.shape[0], not is_empty(pivots) and bool(pivots)
    reflections: list[tuple[Floats, float]] = []
    basis: list[Floats] = []
    free = list(range(order))

    def reflected(x: Floats, step: int) -> Floats:
        for v, beta in reflections[::step]:
            x = x - beta * v * np.vdot(v, x)
        return x

    for _ in range(integer_argument(k, "krylov", "K")):
        known = len(basis)
        for column in block.T:
            rest = np.zeros(order, np.result_type(a.dtype, column, float))
            rest[free] = reflected(column, 1)[free]
            if np.linalg.norm(rest) > zero:
                at = free.pop(int(np.abs(rest[free]).argmax()) if is_pivoted else 0)
                reflections.append(_reflection(rest, at))
                basis.append(reflected(np.eye(1, order, at)[0], -1))
        if len(basis) == known:
            break
        block = a @ np.column_stack(basis[known:])
    if not basis:
        return EMPTY, EMPTY, 0
    u = np.column_stack(basis)
    return u, np.triu(u.T.conj() @ (a @ u), -start.array.shape[1]), len(basis)


@builtin
def blkmm(first: Value, second: Value) -> Result:
    """blkmm(a, b): the product of each page of a with that of b."""
    a, b = in_one_precision(numbers(first, "blkmm") * 1.0, numbers(second, "blkmm") * 1.0)
    if a.shape[1] != len(b) or a.shape[2:] != b.shape[2:]:
        sizes = ", ".join(f"({'x'.join(map(str, each.shape))})" for each in (a, b))
        raise OctaveError(f"blkmm: A and B dimensions don't match: {sizes.replace(', ', ' and ')}")
    return (b.T @ a.T).T


@builtin
def tensorprod(first: Value, second: Value, *options: Value) -> Result:
    """tensorprod(a, b, dima, dimb), tensorprod(a, b, "all"): sums products along dimensions.

    With no dimensions it is the outer product. "NumDimensionsA", n counts trailing ones of a.
    """
    for role, each in ("A", first), ("B", second):
        if class_of(each) not in ("single", "double"):
            raise OctaveError(f"tensorprod: {role} must be a single or double precision array")
    a, b = first.array, second.array
    (a, b), depth = in_one_precision(a, b), a.ndim
    if len(options) > 1 and isinstance(options[-2], Text):
        if str(options[-2]).lower() != "numdimensionsa":
            raise OctaveError(f'tensorprod: unknown option "{options[-2]}"')
        depth, options = integer_argument(options[-1], "tensorprod", "NumDimensionsA"), options[:-2]
        if depth < a.ndim:
            raise OctaveError("tensorprod: NumDimensionsA cannot be smaller than ndims (A)")
    if len(options) == 1 and isinstance(options[0], Text) and str(options[0]).lower() == "all":
        if a.shape != b.shape:
            raise OctaveError('tensorprod: size of A and B must be identical with the "all" option')
        return (a * b).sum()
    if len(options) > 2 or any(isinstance(each, Text) for each in options):
        raise OctaveError("tensorprod: the dimensions must be one or two numeric vectors")
    axes = [real_array(each, "tensorprod").ravel() for each in options or [EMPTY]]
    if any((each < 1).any() or (each % 1).any() or len(set(each)) < len(each) for each in axes):
        raise OctaveError("tensorprod: dimensions must be positive integers, each named once")
    left, right = axes[0].astype(int) - 1, axes[-1].astype(int) - 1
    if len(left) != len(right):
        raise OctaveError("tensorprod: an equal number of dimensions must be matched for A and B")
    a = a.reshape(a.shape + (1,) * (max(depth, left.max(initial=0) + 1) - a.ndim))
    b = b.reshape(b.shape + (1,) * (right.max(initial=0) + 1 - b.ndim))
    if [a.shape[each] for each in left] != [b.shape[each] for each in right]:
        raise OctaveError("tensorprod: the matched dimensions of A and B must have the same length")
    product = np.tensordot(a, b, (left, right))
    return product.reshape(trimmed((*product.shape, 1, 1)))


def _size(given: Value, caller: str, role: str) -> int:
    if (size := integer_argument(given, caller, role)) < 1:
        raise OctaveError(f"{caller}: {role} must be a positive integer")
    return size


@builtin
def commutation_matrix(rows: Value, columns: Value | None = None) -> Result:
    """commutation_matrix(m, n): the k with k * vec(a) = vec(a') for each m by n matrix a."""
    m = _size(rows, "commutation_matrix", "M")
    n = m if columns is None else _size(columns, "commutation_matrix", "N")
    return np.eye(m * n)[np.arange(m * n).reshape(n, m).T.ravel()]


@builtin
def duplication_matrix(order: Value) -> Result:
    """duplication_matrix(n): the d with d * vech(a) = vec(a) for each symmetric matrix a."""
    n = _size(order, "duplication_matrix", "N")
    places, count = np.zeros((n, n), int), n * (n + 1) // 2
    places[np.triu_indices(n)] = np.arange(count)
    return np.eye(count)[np.maximum(places, places.T).ravel()]


@builtin
def gls(observed: Value, design: Value, covariance: Value) -> Result:
    """[beta, v, r] = gls(y, x, o): least squares for y = x * beta + e, with cov(vec(e)) = v * o."""
    y, x = matrix_argument(observed, "gls", "Y"), matrix_argument(design, "gls", "X")
    o = square_argument(covariance, "gls", "O")
    if len(x) != len(y):
        raise OctaveError("gls: number of rows of X and Y must be equal")
    if len(o) != y.size:
        raise OctaveError("gls: matrix O must be square matrix with rows = rows (Y) * cols (Y)")
    if not all(np.isfinite(each).all() for each in (x, y, o)):
        raise OctaveError("gls: X, Y, and O must be finite")
    values, vectors = np.linalg.eigh(o)
    if not (values > 0).all():
        raise OctaveError("gls: O must be positive definite")
    whitening = (vectors / np.sqrt(values)).T.conj()
    whole = whitening @ np.kron(np.eye(y.shape[1]), x)
    beta, _, rank, _ = np.linalg.lstsq(whole, whitening @ y.ravel("F"), rcond=None)
    beta = beta.reshape(x.shape[1], -1, order="F")
    residuals = y - x @ beta
    return beta, np.linalg.norm(whitening @ residuals.ravel("F")) ** 2 / (y.size - rank), residuals
