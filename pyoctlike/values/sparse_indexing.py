"""Reading, writing and deleting in a sparse matrix. Each gives a new csc_array."""

from __future__ import annotations

import weakref
from bisect import bisect_left
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from scipy.sparse import csc_array

from pyoctlike.values import sparse_kernels as kernels
from pyoctlike.values.array_types import Elements, Integers, Numbers
from pyoctlike.values.classes import Sparse
from pyoctlike.values.conversion import from_array
from pyoctlike.values.errors import OctaveError, nonconformant
from pyoctlike.values.indexing import checked_subscripts, linear_shape
from pyoctlike.values.matrix import Matrix
from pyoctlike.values.scalar import NUMBERS
from pyoctlike.values.sparse_kernels import from_rising, with_data
from pyoctlike.values.subscripts import (
    Subscript,
    folded,
    long_sides,
    numpy_key,
    resolve,
    spread_key,
)

# Up to this many elements, making a matrix full is quicker than searching its nonzeros. A
# complex one is never made full, which would drop the sign of a zero part.
_SMALL = 4096


class _RowReader:
    """Keeps by rows the matrix whose rows are being read, as a loop over them would."""

    def __init__(self) -> None:
        self.latest: Callable[[], Any] = lambda: None
        self.reads = 0
        self.by_rows = None

    def row(self, array: csc_array, at: int) -> Any:
        if self.latest() is not array:
            self.latest, self.reads, self.by_rows = weakref.ref(array, self.forget), 0, None
        self.reads += 1
        if self.reads < 4:
            return kernels.block(array, slice(at, at + 1), slice(0, array.shape[1]))
        if self.by_rows is None:
            self.by_rows = kernels.transposed(array)
        return _stored_column(self.by_rows, at, (1, array.shape[1]))

    def forget(self, _: object) -> None:
        self.by_rows = None


_rows = _RowReader()


def _stored_column(array: Any, at: int, shape: tuple[int, int]) -> csc_array:
    start, stop = array.indptr[at : at + 2].tolist()
    places = array.indices[start:stop].astype(np.intp)
    return from_rising(places, array.data[start:stop].copy(), shape)


def columns_of(array: csc_array) -> Integers:
    """The column of each nonzero."""
    count, indptr = len(array.data), array.indptr
    if count * 16 < len(indptr):
        return indptr.searchsorted(np.arange(count, dtype=indptr.dtype), "right") - 1
    return np.arange(len(indptr) - 1).repeat(indptr[1:] - indptr[:-1])


def positions(array: csc_array) -> Any:
    """The zero-based linear index of each nonzero, in rising order."""
    return columns_of(array) * array.shape[0] + array.indices


def values_at(array: csc_array, places: Elements) -> Elements:
    if not len(array.data):
        return np.zeros(len(places), array.dtype)
    stored = positions(array)
    found = np.minimum(stored.searchsorted(places), len(stored) - 1)
    return np.where(stored[found] == places, array.data[found], array.dtype.type(0))


def from_positions(places: Integers, data: Elements, shape: tuple[int, ...]) -> csc_array:
    """The array with `data` at these distinct linear indices."""
    (kept,) = data.nonzero()
    order = kept[places[kept].argsort(kind="stable")]
    return from_rising(places[order], data[order], (shape[0], prod(shape[1:])))


def _keys(key: object, indexed: Sparse) -> Any:
    keys = spread_key(key, indexed)
    if len(keys) > 2:
        raise OctaveError("sparse indexing needs 1 or 2 indices")
    return keys


def _is_sparse_mask(keys: Any, shape: tuple[int, ...]) -> bool:
    mask = keys[0]
    if len(keys) > 1 or not isinstance(mask, Sparse) or 1 in shape:
        return False
    return mask.array.dtype.kind == "b" and mask.array.shape == shape


def _without_mask(keys: Any, shape: tuple[int, ...]) -> Any:
    """A sparse mask as the positions that it picks, so that it is never made full."""
    if _is_sparse_mask(keys, shape):
        return [from_array(positions(keys[0].array)[:, None] + 1.0)]
    return keys


def _row_and_column(array: csc_array, subscripts: list[Subscript]) -> tuple[int, int]:
    if len(subscripts) == 1:
        return divmod(subscripts[0].extent - 1, array.shape[0])[::-1]
    return subscripts[0].extent - 1, subscripts[1].extent - 1


def plain_place(array: csc_array, key: object) -> tuple[int, int] | None:
    """The zero-based row and column, if `key` is just those, and within the matrix."""
    if type(key) is tuple and len(key) == 2 and type(key[0]) in NUMBERS and type(key[1]) in NUMBERS:
        row, column, (rows, columns) = key[0].real, key[1].real, array.shape
        if 1 <= row <= rows and 1 <= column <= columns and row % 1 == 0 == column % 1:
            return int(row) - 1, int(column) - 1
    return None


def search(array: csc_array, row: int, column: int) -> tuple[int, bool]:
    """Where an element is or would be stored, and whether it is."""
    start, stop = array.indptr.item(column), array.indptr.item(column + 1)
    at = bisect_left(array.indices.data, row, start, stop)
    return at, at < stop and array.indices.item(at) == row


_FIRST_ROW, _NO_ROW = np.zeros(1, np.intp), np.zeros(0, np.intp)
_ONE_ENTRY, _NO_ENTRY = np.arange(2), np.zeros(2, np.intp)


def element(array: csc_array, row: int, column: int) -> csc_array:
    at, is_stored = search(array, row, column)
    pattern = (_FIRST_ROW, _ONE_ENTRY) if is_stored else (_NO_ROW, _NO_ENTRY)
    return kernels.assembled(array.data[at : at + is_stored].copy(), *pattern, (1, 1))


def _span(subscript: Subscript) -> slice | None:
    """The slice with both bounds, if it picks neighbours in order."""
    if type(subscript.selector) is not slice or subscript.selector.step not in (None, 1):
        return None
    return slice(subscript.extent - subscript.count, subscript.extent)


def _picked(array: csc_array, rows: Subscript, columns: Subscript) -> csc_array:
    down, across = _span(rows), _span(columns)
    if across is None:
        array = kernels.columns_at(array, columns.positions())
    if (down and rows.shape) or (across and columns.shape):
        height, width = array.shape
        array = kernels.block(array, down or slice(0, height), across or slice(0, width))
    return array if down else kernels.rows_at(array, rows.positions())


def read(source: Sparse, key: object) -> Any:
    array = source.array
    if not (keys := _keys(key, source)):
        return array
    subscripts = checked_subscripts(source, _without_mask(keys, array.shape), array.shape)
    if subscripts[0].count == 1 == subscripts[-1].count:
        return element(array, *_row_and_column(array, subscripts))
    if len(subscripts) == 1:
        shape = linear_shape(array.shape, subscripts[0])
        if subscripts[0].shape is None:
            return from_rising(positions(array), array.data, shape)
        if prod(array.shape) <= _SMALL and array.dtype.kind != "c":
            picked = kernels.to_full(array).ravel("F")[subscripts[0].selector]
            return kernels.from_full(picked.reshape(prod(shape[1:]), shape[0]).T)
        data = values_at(array, subscripts[0].positions())
        return from_positions(np.arange(len(data)), data, shape)
    rows, columns = subscripts
    if rows.shape is None and columns.count == 1:
        return _stored_column(array, columns.extent - 1, (array.shape[0], 1))
    if columns.shape is None and rows.count == 1:
        return _rows.row(array, rows.extent - 1)
    return _picked(array, rows, columns)


def _grown(array: csc_array, subscripts: list[Subscript]) -> Any:
    rows, columns = array.shape
    if len(subscripts) == 2:
        shape = max(rows, subscripts[0].extent), max(columns, subscripts[1].extent)
    elif (needed := subscripts[0].extent) <= rows * columns:
        return array
    elif rows <= 1 or columns == 1:
        shape = (1, needed) if rows <= 1 else (needed, 1)
    else:
        raise OctaveError(
            "Invalid resizing operation or ambiguous assignment to an out-of-bounds array element",
            "Octave:invalid-resize",
        )
    if shape == array.shape:
        return array
    if not len(array.data):
        return from_rising(_NO_ROW, array.data, shape)
    added = np.full(shape[1] - columns, len(array.data), np.intp)
    indptr = np.concatenate([array.indptr, added])
    return kernels.assembled(array.data, array.indices.astype(np.intp, copy=False), indptr, shape)


def with_element(array: csc_array, row: int, column: int, number: complex | bool) -> csc_array:
    at, is_stored = search(array, row, column)
    if not is_stored and not number:
        return array
    end, count = at + is_stored, int(number != 0)
    data = np.full(count, number, array.dtype)
    data = np.concatenate([array.data[:at], data, array.data[end:]])
    indices, indptr = array.indices, array.indptr
    if count != is_stored:
        indices = np.concatenate([indices[:at], np.full(count, row, indices.dtype), indices[end:]])
        indptr = indptr.copy()
        indptr[column + 1 :] += count - int(is_stored)
    return kernels.assembled(data, indices, indptr, array.shape)


def _writers(subscript: Subscript, length: int) -> Integers:
    """For each position along a dimension, the last part of the index to pick it, or -1."""
    writers = np.full(length, -1)
    writers[subscript.positions()] = np.arange(subscript.count)
    return writers


def _block_entries(
    array: csc_array, subscripts: list[Subscript], source: Any
) -> tuple[Elements, Numbers, Numbers]:
    """Which nonzeros `array(i, j) = source` overwrites, and the places and values that it adds."""
    counts = tuple(each.count for each in subscripts)
    by_row, by_column = map(_writers, subscripts, array.shape)
    overwritten = (by_row[array.indices] >= 0) & (by_column[columns_of(array)] >= 0)
    if source.shape == (1, 1):
        inner = np.arange(prod(counts) if source.nnz else 0)
        data = source.data.repeat(len(inner))
    else:
        inner, data = positions(source), source.data
    j, i = np.divmod(inner, max(counts[0], 1))
    rows, columns = subscripts[0].positions()[i], subscripts[1].positions()[j]
    wins = (by_row[rows] == i) & (by_column[columns] == j)
    return overwritten, (columns * array.shape[0] + rows)[wins], data[wins]


def _linear_entries(
    array: csc_array, subscript: Subscript, source: csc_array
) -> tuple[Any, Any, Any]:
    if subscript.shape is None and (source.shape != (1, 1) or not source.nnz):
        return np.ones(array.nnz, bool), positions(source), source.data
    data = np.broadcast_to(kernels.to_full(source).ravel(order="F"), subscript.count)
    places, last = np.unique(subscript.positions()[::-1], return_index=True)
    return np.isin(positions(array), places), places, data[::-1][last]


def _assigned_in_full(array: csc_array, subscripts: list[Subscript], source: Any) -> csc_array:
    full = kernels.to_full(array)
    given = source if isinstance(source, np.ndarray) else kernels.to_full(source)
    counts = [1 if given.size == 1 else each.count for each in subscripts]
    target = full if len(subscripts) == 2 else full.ravel("F")
    target[numpy_key(subscripts)] = given.reshape(counts, order="F")
    return kernels.from_full(full)


def assigned(box: Sparse, key: Any, source: Any) -> csc_array:
    """`box.array` after `box(key) = source`, where `source` is a full or a sparse array."""
    array = box.array
    is_number = type(source) is np.ndarray and source.size == 1 and source.dtype == array.dtype
    if is_number and (place := plain_place(array, key)):
        return with_element(array, *place, source.item())
    if not (keys := _keys(key, box)):
        raise OctaveError("invalid empty index in indexed assignment")
    subscripts = resolve(_without_mask(keys, array.shape), folded(array.shape, len(keys)))
    if array.shape == (0, 0) and len(keys) == 2:
        for subscript, length in zip(subscripts, source.shape, strict=False):
            if subscript.shape is None:
                subscript.count = subscript.extent = length
    counts = [each.count for each in subscripts]
    if source.shape != (1, 1):
        given = source.shape if len(keys) == 2 else [prod(source.shape)]
        if not prod(counts) and not prod(given):
            return array
        if long_sides(counts) != long_sides(given):
            raise nonconformant("=", (*counts, 1)[:2], source.shape)
    if source.dtype != array.dtype and (array.dtype.kind != "b" or source.dtype.kind == "c"):
        array = with_data(array, array.data.astype(np.result_type(array.dtype, source.dtype)))
    array = _grown(array, subscripts)
    if prod(counts) == 1:
        number = source.item() if isinstance(source, np.ndarray) else source.data.sum()
        return with_element(array, *_row_and_column(array, subscripts), number)
    if prod(array.shape) <= _SMALL and array.dtype.kind != "c":
        return _assigned_in_full(array, subscripts, source)
    if isinstance(source, np.ndarray):
        source = kernels.from_full(source.reshape(len(source), prod(source.shape[1:]), order="F"))
    if len(subscripts) == 1:
        overwritten, places, data = _linear_entries(array, subscripts[0], source)
    else:
        overwritten, places, data = _block_entries(array, subscripts, source)
    places = np.concatenate([positions(array)[~overwritten], places])
    data = np.concatenate([array.data[~overwritten], data.astype(array.dtype)])
    return from_positions(places, data, array.shape)


def without(box: Sparse, key: object) -> csc_array:
    """`box.array` after `box(key) = []`. The full rules decide, on a matrix of its indices."""
    array, keys = box.array, _keys(key, box)
    if len(keys) == 1:
        remaining = Matrix.of(np.arange(prod(array.shape)).reshape(array.shape, order="F"))
        del remaining[key]
        data = values_at(array, remaining.array.ravel(order="F"))
        return from_positions(np.arange(len(data)), data, remaining.array.shape)
    subscripts = resolve(keys, array.shape)
    if all(each.shape is not None for each in subscripts):
        if all(each.count for each in subscripts):
            raise OctaveError("a null assignment can only have one non-colon index")
        return array
    axis = int(subscripts[0].shape is None)
    kept = Matrix.of(np.arange(array.shape[axis])[None])
    del kept[:, from_array(subscripts[axis].positions()[None] + 1.0)]
    return (kernels.columns_at if axis else kernels.rows_at)(array, kept.array[0])
