"""SciPy's sparse operations, without the checks that cost more than a small matrix does.

Each function calls the compiled routine that SciPy's own method calls, so the bits are the same.
Those routines are private, so each names the public call that takes its place in a SciPy that
lacks them. They check no size or index: the caller must. A matrix by columns is its transpose by
rows, which is why routines named `csr` get the two lengths swapped.

Operands are csc_arrays with sorted, distinct indices, and so are results, which may store zeros.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy import empty, intp, zeros
from scipy import sparse
from scipy.sparse import csc_array

from pyoctlike.values.array_types import Elements, Integers

_routines: Any = getattr(sparse, "_sparsetools", None)
_BLANK = vars(csc_array((1, 1)))
_IS_KNOWN_LAYOUT = _BLANK.keys() >= {"_shape", "data", "indices", "indptr"}
Kernel = TypeVar("Kernel", bound=Callable[..., Any])
# The public call for each kernel, by name.
PUBLIC: dict[str, Callable[..., Any]] = {}


def _instead_of(public: Callable[..., Any], routines: str = "") -> Callable[[Kernel], Kernel]:
    def choose(kernel: Any) -> Any:
        PUBLIC[kernel.__name__] = public
        is_there = _IS_KNOWN_LAYOUT and all(hasattr(_routines, name) for name in routines.split())
        return kernel if is_there else public

    return choose


def _canonical(matrix: Any) -> csc_array:
    array = csc_array(matrix)
    array.sum_duplicates()
    return array


@_instead_of(lambda data, indices, indptr, shape: csc_array((data, indices, indptr), shape))
def assembled(data: Elements, indices: Integers, indptr: Integers, shape: tuple[int, ...]) -> Any:
    array = object.__new__(csc_array)
    array.__dict__ = parts = _BLANK.copy()
    parts["data"], parts["indices"], parts["indptr"], parts["_shape"] = data, indices, indptr, shape
    return array


def with_data(array: csc_array, data: Elements) -> Any:
    """The same pattern with other values."""
    return assembled(data, array.indices, array.indptr, array.shape)


def pattern_of(array: csc_array) -> Any:
    """With true in the place of each entry."""
    return with_data(array, np.ones(len(array.data), bool))


def _trimmed(data: Elements, indices: Integers, indptr: Integers, shape: tuple[int, ...]) -> Any:
    """From buffers that have room to spare."""
    if (count := indptr.item(-1)) < len(data):
        data, indices = data[:count].copy(), indices[:count].copy()
    return assembled(data, indices, indptr, shape)


def _common_dtype(a: Elements, b: Elements) -> np.dtype:
    return a.dtype if a.dtype is b.dtype else np.promote_types(a.dtype, b.dtype)


@_instead_of(lambda a: a.toarray(order="F"), "csr_todense")
def to_full(a: csc_array) -> Any:
    rows, columns = a.shape
    flipped = zeros((columns, rows), a.data.dtype)
    _routines.csr_todense(columns, rows, a.indptr, a.indices, a.data, flipped)
    return flipped.T


@_instead_of(lambda a: a.diagonal(), "csr_diagonal")
def diagonal(a: csc_array) -> Any:
    rows, columns = a.shape
    result = empty(min(rows, columns), a.data.dtype)
    _routines.csr_diagonal(0, columns, rows, a.indptr, a.indices, a.data, result)
    return result


@_instead_of(
    lambda data, rows, columns, shape: csc_array((data, (rows, columns)), shape),
    "coo_tocsr csr_has_canonical_format csr_has_sorted_indices csr_sort_indices csr_sum_duplicates",
)
def from_triplets(data: Elements, rows: Integers, columns: Integers, shape: tuple[int, ...]) -> Any:
    """Entries in one place are added."""
    count, (height, width) = len(data), shape
    indptr, indices, sums = empty(width + 1, intp), empty(count, intp), empty(count, data.dtype)
    _routines.coo_tocsr(width, height, count, columns, rows, data, indptr, indices, sums)
    if _routines.csr_has_canonical_format(width, indptr, indices):
        return assembled(sums, indices, indptr, shape)
    if not _routines.csr_has_sorted_indices(width, indptr, indices):
        _routines.csr_sort_indices(width, indptr, indices, sums)
    _routines.csr_sum_duplicates(width, height, indptr, indices, sums)
    return _trimmed(sums, indices, indptr, shape)


@_instead_of(lambda a: a.T.tocsc(), "csr_tocsc")
def transposed(a: csc_array) -> Any:
    (rows, columns), old = a.shape, a.data
    indptr, indices, data = empty(rows + 1, intp), empty(len(old), intp), empty(len(old), old.dtype)
    _routines.csr_tocsc(columns, rows, a.indptr, a.indices, old, indptr, indices, data)
    return assembled(data, indices, indptr, (columns, rows))


_ELEMENTWISE = {"+": "csr_plus_csr", "-": "csr_minus_csr", ".*": "csr_elmul_csr"}


@_instead_of(
    lambda symbol, a, b: a + b if symbol == "+" else a - b if symbol == "-" else a.multiply(b),
    " ".join(_ELEMENTWISE.values()),
)
def elementwise(symbol: str, a: csc_array, b: csc_array) -> Any:
    """`+`, `-` or `.*` for matrices of one size. The result stores no zeros."""
    shape, room = a.shape, len(a.data) + len(b.data)
    indptr, indices = empty(shape[1] + 1, intp), empty(room, intp)
    data = empty(room, _common_dtype(a.data, b.data))
    operands = a.indptr, a.indices, a.data, b.indptr, b.indices, b.data
    getattr(_routines, _ELEMENTWISE[symbol])(shape[1], shape[0], *operands, indptr, indices, data)
    return _trimmed(data, indices, indptr, shape)


@_instead_of(lambda a, b: _canonical(a @ b), "csr_matmat_maxnnz csr_matmat csr_sort_indices")
def product(a: csc_array, b: csc_array) -> Any:
    """The result stores no zeros."""
    rows, columns = a.shape[0], b.shape[1]
    room = _routines.csr_matmat_maxnnz(columns, rows, b.indptr, b.indices, a.indptr, a.indices)
    indptr, indices = empty(columns + 1, intp), empty(room, intp)
    data = empty(room, _common_dtype(a.data, b.data))
    operands = b.indptr, b.indices, b.data, a.indptr, a.indices, a.data
    _routines.csr_matmat(columns, rows, *operands, indptr, indices, data)
    _routines.csr_sort_indices(columns, indptr, indices, data)
    return _trimmed(data, indices, indptr, (rows, columns))


@_instead_of(lambda a, full: a @ full, "csc_matvec csc_matvecs")
def times_full(a: csc_array, full: Elements) -> Any:
    (rows, inner), count, data = a.shape, full.shape[1], a.data
    dtype = data.dtype
    result = zeros((rows, count), dtype if dtype is full.dtype else _common_dtype(data, full))
    if count == 1:
        _routines.csc_matvec(rows, inner, a.indptr, a.indices, data, full, result)
    else:
        _routines.csc_matvecs(rows, inner, count, a.indptr, a.indices, data, full.ravel(), result)
    return result


@_instead_of(lambda a, full: a.T @ full, "csr_matvec csr_matvecs")
def transpose_times_full(a: csc_array, full: Elements) -> Any:
    (inner, rows), count, data = a.shape, full.shape[1], a.data
    result = zeros((rows, count), _common_dtype(data, full))
    if count == 1:
        _routines.csr_matvec(rows, inner, a.indptr, a.indices, data, full, result)
    else:
        _routines.csr_matvecs(rows, inner, count, a.indptr, a.indices, data, full.ravel(), result)
    return result


@_instead_of(lambda a, rows, columns: a[rows, columns], "get_csr_submatrix")
def block(a: csc_array, rows: slice, columns: slice) -> Any:
    """The slices have a start and a stop, in order and within bounds, and no step."""
    bounds = columns.start, columns.stop, rows.start, rows.stop
    height, width = a.shape
    indptr, indices, data = _routines.get_csr_submatrix(
        width, height, a.indptr, a.indices, a.data, *bounds
    )
    shape = rows.stop - rows.start, columns.stop - columns.start
    return assembled(data.astype(a.data.dtype, copy=False), indices, indptr, shape)


@_instead_of(lambda a, picked: a[:, picked], "csr_row_index")
def columns_at(a: csc_array, picked: Integers) -> Any:
    starts, indptr = a.indptr, zeros(len(picked) + 1, intp)
    np.add.accumulate(starts[1:][picked] - starts[picked], dtype=intp, out=indptr[1:])
    indices, data = empty(indptr[-1], starts.dtype), empty(indptr[-1], a.data.dtype)
    # In the matrix's own index type, or the routine would convert all its indices.
    picked = picked.astype(starts.dtype, copy=False)
    _routines.csr_row_index(len(picked), picked, starts, a.indices, a.data, indices, data)
    return assembled(data, indices.astype(intp, copy=False), indptr, (a.shape[0], len(picked)))


@_instead_of(
    lambda a, picked: _canonical(a[picked, :]),
    "csr_column_index1 csr_column_index2 csr_sort_indices",
)
def rows_at(a: csc_array, picked: Integers) -> Any:
    rows, columns = a.shape
    offsets, indptr = zeros(rows, intp), empty(columns + 1, intp)
    _routines.csr_column_index1(
        len(picked), picked, columns, rows, a.indptr, a.indices, offsets, indptr
    )
    indices, data = empty(indptr[-1], intp), empty(indptr[-1], a.data.dtype)
    _routines.csr_column_index2(
        picked.argsort(), offsets, len(a.data), a.indices, a.data, indices, data
    )
    _routines.csr_sort_indices(columns, indptr, indices, data)
    return assembled(data, indices, indptr, (len(picked), columns))


def side_by_side(parts: Sequence[csc_array]) -> Any:
    """The parts have one height and one dtype."""
    before = accumulate([len(part.data) for part in parts])
    ends = [part.indptr[1:] + intp(count) for part, count in zip(parts[1:], before, strict=False)]
    indptr = np.concatenate([parts[0].indptr, *ends], dtype=intp)
    indices = np.concatenate([part.indices for part in parts], dtype=intp)
    data = np.concatenate([part.data for part in parts])
    return assembled(data, indices, indptr, (parts[0].shape[0], len(indptr) - 1))


@_instead_of(lambda parts: _canonical(sparse.vstack(parts)), "csr_hstack")
def stacked(parts: Sequence[csc_array]) -> Any:
    """The parts have one width and one dtype."""
    heights, width = [part.shape[0] for part in parts], parts[0].shape[1]
    old = np.concatenate([part.data for part in parts])
    indptr, indices, data = empty(width + 1, intp), empty(len(old), intp), np.empty_like(old)
    starts = np.concatenate([part.indptr for part in parts])
    rows = np.concatenate([part.indices for part in parts])
    _routines.csr_hstack(
        len(parts), width, np.array(heights, intp), starts, rows, old, indptr, indices, data
    )
    return assembled(data, indices, indptr, (sum(heights), width))


def kept_entries(a: csc_array, kept: Elements) -> Any:
    """With only the entries that a mask over `a.data` picks."""
    (places,) = kept.nonzero()
    indices = a.indices[places].astype(intp, copy=False)
    return assembled(a.data[places], indices, places.searchsorted(a.indptr), a.shape)


def from_rising(places: Integers, data: Elements, shape: tuple[int, ...]) -> Any:
    """The array with `data` at these rising, zero-based linear indices."""
    rows, columns = shape
    if columns == 1:
        return assembled(data, places, np.array([0, len(data)], intp), shape)
    if not rows or not len(places):
        return assembled(data, empty(0, intp), zeros(columns + 1, intp), shape)
    if len(places) * 8 < columns > 500:
        edges = np.concatenate([[-1], places // rows, [columns]])
        indptr = np.arange(len(data) + 1).repeat(edges[1:] - edges[:-1])
    else:
        indptr = places.searchsorted(np.arange(columns + 1) * rows)
    return assembled(data, places % rows, indptr, shape)


def from_full(full: Elements) -> Any:
    if full.size > 10_000 and not full.flags.f_contiguous:
        return transposed(from_full(np.ascontiguousarray(full).T))
    flat = full.ravel("F")
    (places,) = (flat != 0).nonzero()
    return from_rising(places, flat[places], full.shape)


def stored_as(matrix: Any, dtype: np.dtype) -> Any:
    """The csc_array of that dtype for a two-dimensional ndarray, or for another csc_array."""
    array = from_full(matrix) if type(matrix) is np.ndarray else matrix
    return array if array.data.dtype is dtype else with_data(array, array.data.astype(dtype))


@cache
def _rounds_each_product() -> bool:
    """On some processors SciPy's routines fuse a product with its sum, and native code does not."""
    third = 1 / 3
    row, full = from_full(np.array([[1, third]])), np.array([[-third * third] * 9, [third] * 9])
    factors = full[:, :1].copy(), full
    sums = [times_full(row, each) for each in factors]
    sums += [transpose_times_full(transposed(row), each) for each in factors]
    return not any(each.any() for each in sums)


def plainly_laid_out(a: csc_array) -> Any:
    """An equal array that native code may read unchecked, if there is one."""
    if a.data.dtype != np.float64 or not _rounds_each_product():
        return None
    starts, rows = (np.require(each, np.int64, ("C", "A")) for each in (a.indptr, a.indices))
    data, (height, width) = np.require(a.data, None, ("C", "A")), a.shape
    if len(starts) != width + 1 or starts[0] or not starts[-1] == len(rows) == len(data):
        return None
    if (starts[1:] < starts[:-1]).any() or (rows.view(np.uint64) >= height).any():
        return None
    is_same = data is a.data and rows is a.indices and starts is a.indptr
    return a if is_same else assembled(data, rows, starts, a.shape)
