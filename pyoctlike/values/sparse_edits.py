"""Small blocks of a sparse matrix, read and written without rebuilding it, as assembly does."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from pyoctlike.values.fast.read import FAILED, position
from pyoctlike.values.matrix import DOUBLE, Matrix
from pyoctlike.values.scalar import NUMBERS
from pyoctlike.values.sparse_indexing import from_positions, positions, search, with_element

# A block has at most this many rows, and this many columns.
_SMALL = 30
Places = tuple[int, ...]
Block = NDArray[np.float64]


class Edits(NamedTuple):
    """A matrix of doubles, and the writes that it still lacks, by zero-based linear index."""

    base: csc_array
    changes: dict[int, float]
    room: int | None

    def read(self, rows: Places, columns: Places) -> Block:
        base, changes, height = self.base, self.changes, self.base.shape[0]
        numbers = [changes.get(j * height + i) for j in columns for i in rows]
        if None in numbers:
            stored = (_stored(base, i, j) for j in columns for i in rows) if base.data.size else ()
            numbers = _completed(numbers, list(stored))
        return np.array(numbers).reshape(len(columns), len(rows)).T

    def write(self, rows: Places, columns: Places, numbers: list[float]) -> None:
        """`numbers` fill the block by columns. Adding zero drops the sign of a zero."""
        height = self.base.shape[0]
        places = [j * height + i for j in columns for i in rows]
        self.changes.update(zip(places, [each + 0.0 for each in numbers], strict=True))

    def applied(self) -> csc_array:
        base, changes = self.base, self.changes
        if len(changes) == 1:
            [(place, number)] = changes.items()
            column, row = divmod(place, base.shape[0])
            return with_element(base, row, column, number)
        places, old = np.fromiter(changes, np.int64), positions(base)
        kept = ~np.isin(old, places)
        data = np.concatenate([base.data[kept], np.fromiter(changes.values(), DOUBLE)])
        return from_positions(np.concatenate([old[kept], places]), data, base.shape)


def _stored(array: csc_array, row: int, column: int) -> float:
    at, is_stored = search(array, row, column)
    return array.data.item(at) if is_stored else 0.0


def _completed(numbers: list[float | None], stored: list[float]) -> list[float | None]:
    others = stored or [0.0] * len(numbers)
    return [old if new is None else new for new, old in zip(numbers, others, strict=True)]


def small_block(key: object, shape: tuple[int, int]) -> tuple[Places, Places] | None:
    """The zero-based rows and columns, if `key` picks a few of each, all within bounds."""
    if type(key) is not tuple or len(key) != 2:
        return None
    try:
        rows = _places(key[0])
        columns = rows if key[1] is key[0] else _places(key[1])
        return (rows, columns) if max(rows) < shape[0] and max(columns) < shape[1] else None
    except FAILED:
        return None


def _places(subscript: object) -> Places:
    if type(subscript) is Matrix:
        array = subscript.array
        is_few = array.dtype is DOUBLE and array.size <= _SMALL
        return position(array.ravel("F").tolist()) if is_few else ()
    return position([float(subscript)]) if type(subscript) in NUMBERS else ()  # type: ignore[arg-type]
