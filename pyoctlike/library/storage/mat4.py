"""MAT files of version 4: matrices of doubles or chars, full or sparse."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator

import numpy as np

from pyoctlike.library.storage.common import (
    Cursor,
    Variable,
    cannot_save,
    element_count,
    joined,
    shaped,
    sparse_from_entries,
)
from pyoctlike.values import OctaveError, Sparse, Text, decode, encode, from_array, has_numbers

_TYPES = ("f8", "f4", "i4", "i2", "u2", "u1")
_FULL, _TEXT, _SPARSE = 0, 1, 2


def _byte_order(content: bytes) -> str | None:
    for order, base in (("<", 0), (">", 1000)):
        code, _, _, is_complex, _ = struct.unpack_from(f"{order}5i", content[:20].ljust(20, b"?"))
        if 0 <= code - base <= 52 and code % 10 <= _SPARSE and is_complex in (0, 1):
            return order
    return None


def recognises(content: bytes) -> bool:
    return _byte_order(content) is not None


def read(content: bytes) -> Iterator[Variable]:
    file = Cursor(content, _byte_order(content) or "<")
    while file.has_more:
        code, rows, columns, is_complex, length = file.array("i4", 5).tolist()
        name = decode(bytes(file.take(length))).rstrip("\0")
        dtype, shape = _TYPES[code // 10 % 10], (rows, columns)
        array = shaped(file.array(dtype, element_count(shape)), shape, float)
        if is_complex:
            array = joined(array, shaped(file.array(dtype, array.size), shape, float))
        if code % 10 == _TEXT:
            yield Variable(name, Text.of(array.real.astype(np.uint8)))
        elif code % 10 == _SPARSE:
            # A row for each entry, then a row with the size.
            entries, size = array.real[:-1].T, [int(each) for each in array.real[-1, :2]]
            data = entries[2] if columns == 3 else joined(entries[2], entries[3])
            yield Variable(name, sparse_from_entries(data, entries[0], entries[1], size))
        else:
            yield Variable(name, from_array(array))


def write(variables: Iterable[Variable]) -> bytes:
    parts = []
    for name, value, _ in variables:
        if isinstance(value, Sparse):
            entries = value.array.sorted_indices().tocoo()
            columns = [entries.row + 1.0, entries.col + 1.0, entries.data.real]
            columns += [entries.data.imag] * (entries.dtype.kind == "c")
            size = [*entries.shape, 0, 0][: len(columns)]
            kind, array = _SPARSE, np.vstack([np.column_stack(columns), size])
        elif has_numbers(value):
            kind, array = _TEXT if isinstance(value, Text) else _FULL, value.array
        else:
            raise cannot_save(value, "a MAT file of version 4")
        if array.ndim > 2:
            raise OctaveError(f"save: a MAT file of version 4 cannot hold the N-d array '{name}'")
        is_complex, label = array.dtype.kind == "c", encode(name) + b"\0"
        parts += [struct.pack("<5i", kind, *array.shape, is_complex, len(label)), label]
        planes = (array.real, array.imag) if is_complex else (array,)
        parts += [plane.astype("<f8").tobytes(order="F") for plane in planes]
    return b"".join(parts)
