"""`\\` and `^` for SciPy's sparse arrays."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.values import linear
from pyoctlike.values import sparse_kernels as kernels
from pyoctlike.values.array_types import Floats, Numbers
from pyoctlike.values.sparse_indexing import columns_of

Solver = Callable[[Floats], Floats]

# A matrix of no more elements than this is cheap to hold in full.
SMALL = 1_000_000


def _banded_solver(a: Any) -> Solver | None:
    """LAPACK's solver, if the nonzeros fill more than half of a band."""
    columns = columns_of(a)
    below = a.indices - columns
    lower, upper = int(below.max(initial=0)), int(-below.min(initial=0))
    if a.nnz * 2 <= a.shape[0] * (lower + upper + 1):
        return None
    from scipy.linalg import solve_banded

    bands = np.zeros((lower + upper + 1, a.shape[0]), a.dtype)
    bands.ravel()[(upper + below) * a.shape[0] + columns] = a.data
    return lambda b: solve_banded((lower, upper), bands, b, check_finite=False)


def _lu_solver(a: Any) -> Solver:
    from scipy.sparse.linalg import splu

    below = a.indices - columns_of(a)
    if below.max(initial=0) <= 0 or below.min(initial=0) >= 0:
        ordering = "NATURAL"
    else:
        flipped = kernels.transposed(a)
        is_symmetric = (
            np.count_nonzero(below == 0) == a.shape[0]
            and np.array_equal(a.indptr, flipped.indptr)
            and np.array_equal(a.indices, flipped.indices)
        )
        ordering = "MMD_AT_PLUS_A" if is_symmetric else "COLAMD"
    try:
        factors = splu(a, ordering, diag_pivot_thresh=0.1, options={"SymmetricMode": True})
    except RuntimeError as error:
        raise np.linalg.LinAlgError from error
    pivots = np.abs(factors.U.diagonal())
    if linear.is_singular(ratio := pivots.min() / pivots.max(), a.dtype):
        linear.warn_singular(ratio)
    return factors.solve


def _least_squares_solver(a: Any) -> Solver:
    """Solves the augmented system, which is as sparse as `a` and needs no `a' * a`."""
    rows, columns = a.shape
    tall = a if rows > columns else a.T.conj()
    weight = sparse.eye_array(tall.shape[0]) * (np.abs(a.data).max(initial=0) / 1000)
    augmented = sparse.block_array([[weight, tall], [tall.T.conj(), None]], format="csc")
    augmented.sum_duplicates()
    solver = _lu_solver(augmented)
    if rows > columns:
        return lambda b: solver(np.pad(b, ((0, columns), (0, 0))))[rows:]
    return lambda b: solver(np.pad(b, ((columns, 0), (0, 0))))[:columns]


def largest_singular_value(a: Any) -> float:
    """Of a sparse or a full matrix that is not all zeros, by products with it alone."""
    from scipy.sparse.linalg import svds

    start = np.cos(np.arange(min(a.shape)) ** 2)
    return float(svds(a, 1, v0=start, return_singular_vectors=False)[0])


def _iterated(a: Any, b: Any) -> Any:
    from scipy.sparse.linalg import lsmr

    limit = 10 * max(a.shape)
    columns = [lsmr(a, column, atol=0, btol=0, conlim=0, maxiter=limit)[0] for column in b.T]
    return np.array(columns).T


def _applied(solver: Solver, b: Any) -> Any:
    if type(b) is np.ndarray:
        return solver(b)
    (rows, columns), width = b.shape, max(SMALL // b.shape[0], 1)
    spans = (slice(start, min(start + width, columns)) for start in range(0, columns, width))
    blocks = (kernels.to_full(kernels.block(b, slice(0, rows), span)) for span in spans)
    return kernels.side_by_side([kernels.from_full(solver(block)) for block in blocks])


def _converted(matrix: Any, dtype: np.dtype) -> Any:
    """A full or a sparse matrix of that dtype, and by columns if it is sparse."""
    if type(matrix) is np.ndarray:
        return matrix.astype(dtype, copy=False)
    return kernels.stored_as(matrix.tocsc(), dtype)


def solve(a: Any, b: Any) -> Any:
    """`a \\ b`, which is sparse if both are."""
    if not sparse.issparse(a):
        return linear.solve(a, b.toarray())
    dtype = np.result_type(a.dtype, b.dtype)
    a, b = _converted(a, dtype), _converted(b, dtype)
    is_square = a.shape[0] == a.shape[1]
    if not prod(a.shape) or not b.shape[1]:
        zeros = sparse.csc_array((a.shape[1], b.shape[1]))
        return zeros if sparse.issparse(b) else zeros.toarray()
    if is_square and len(a.data) == a.shape[0] and (entries := kernels.diagonal(a)).all():
        if type(b) is np.ndarray:
            return b / entries[:, None]
        return kernels.with_data(b, b.data / entries[b.indices])
    if prod(a.shape) <= SMALL // (400 if is_square else 4):
        return _applied(lambda block: linear.solve(kernels.to_full(a), block), b)
    try:
        if is_square:
            return _applied(_banded_solver(a) or _lu_solver(a), b)
        return _applied(_least_squares_solver(a), b)
    except np.linalg.LinAlgError:
        if prod(a.shape) <= SMALL:
            return _applied(lambda block: linear.solve(kernels.to_full(a), block), b)
        if is_square:
            linear.warn_singular(0.0)
        return _applied(lambda block: _iterated(a, block), b)


def solve_diagonal(entries: Numbers, length: int, b: Any) -> Any:
    """The least-squares solution of `length` rows, in which a zero divisor gives zero."""
    rows = b.tocoo()
    kept = np.isin(rows.row, np.flatnonzero(entries))
    places = rows.row[kept], rows.col[kept]
    return sparse.csc_array((rows.data[kept] / entries[places[0]], places), (length, rows.shape[1]))


def power(square: Any, count: int) -> Any:
    if square.shape[0] != square.shape[1]:
        raise linear.not_square_power()
    result, remaining = sparse.eye_array(square.shape[0], format="csc"), abs(count)
    if count < 0:
        square = solve(square, result)
    while remaining:
        remaining, is_odd = divmod(remaining, 2)
        result = result @ square if is_odd else result
        square = square @ square if remaining else square
    return result
