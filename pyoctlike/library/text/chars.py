"""Char arrays as Python bytes, and back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from pyoctlike.library.text.recent_cells import remembered
from pyoctlike.values import (
    EMPTY,
    Cell,
    DoubleQuoted,
    Matrix,
    OctaveError,
    Scalar,
    Text,
    Value,
    elements,
    has_numbers,
    type_name,
)
from pyoctlike.values.array_types import Integers, Mask
from pyoctlike.values.base import each_boxed, new
from pyoctlike.values.classes import character_codes
from pyoctlike.values.containers import object_array

TEXTS = {Text, DoubleQuoted}
UINT8 = np.dtype(np.uint8)
WHITESPACE = b" \t\n\v\f\r"
# From this many strings, working on them all at once repays NumPy's cost for each call.
MANY = 200


def row(data: bytes, kind: type[Text] = Text) -> Text:
    """A row of chars: 1x0 if there are none."""
    value = new(kind)
    value.array = np.ndarray((1, len(data)), UINT8, data)
    return value


def string(data: bytes, kind: type[Text] = Text) -> Text:
    """A row of chars, but 0x0 if there are none."""
    value = new(kind)
    value.array = np.ndarray((1, len(data)) if data else (0, 0), UINT8, data)
    return value


def padded(rows: Sequence[bytes], fill: bytes = b" ") -> Text:
    width = max(map(len, rows), default=0)
    data = b"".join([each.ljust(width, fill) for each in rows])
    return Text.of(np.ndarray((len(rows), width), UINT8, data))


def first_row(text: Value) -> bytes:
    array = text.array
    return (array if len(array) <= 1 else array[0]).tobytes("F")


def byte_rows(text: Value) -> list[bytes]:
    array = text.array
    if len(array) == 1:
        return [array.tobytes("F")]
    if not array.size:
        return [b""] * len(array)
    array = array.reshape(len(array), -1, order="F")
    return np.frombuffer(array.tobytes(), f"V{array.shape[1]}").tolist()


def bytes_argument(value: Value, complaint: str) -> bytes:
    if not isinstance(value, Text):
        raise OctaveError(complaint)
    return first_row(value)


def cell_bytes(cell: Value, complaint: str) -> list[bytes]:
    """The strings of a cell, by columns."""
    if not isinstance(cell, Cell):
        raise OctaveError(complaint)
    return _cell_bytes(cell, complaint).copy()


@remembered
def _cell_bytes(cell: Value, complaint: str) -> list[bytes]:
    return [
        array.tobytes()
        if type(item) in TEXTS and len(array := item.array) == 1
        else bytes_argument(item, complaint)
        for item in elements(cell)
    ]


def cell_of(items: Iterable[Value], shape: Sequence[int] | None = None) -> Cell:
    """A cell of values that nothing else holds: a row, unless there is a shape."""
    contents = list(items)
    return Cell.of(object_array(contents, (1, len(contents)) if shape is None else shape))


def cell_of_rows(
    parts: Sequence[bytes], make: Callable[[bytes], Text], shape: Sequence[int] | None = None
) -> Cell:
    """`cell_of(map(make, parts), shape)`, where `make` is `row` or `string`."""
    if len(parts) < MANY:
        return cell_of(map(make, parts), shape)
    # Rows of one length are cut from one array, which takes half the time of making each.
    order = np.fromiter(map(len, parts), np.intp, len(parts)).argsort(kind="stable")
    texts: list[Text] = []
    for length, group in groupby(map(parts.__getitem__, order.tolist()), len):
        alike = list(group)
        block = np.ndarray((len(alike), 1, length), UINT8, b"".join(alike))
        texts += each_boxed(Text, block) if length else [make(b"")] * len(alike)
    contents = np.empty(len(parts), object)
    contents[order] = object_array(texts, (-1,))
    return Cell.of(contents.reshape((1, -1) if shape is None else shape, order="F"))


def map_cell(change: Callable[[Any], Value], cell: Value) -> Cell:
    return cell_of(map(change, elements(cell)), cell.array.shape)


@lru_cache(maxsize=64)
def _membership(members: bytes) -> bytes:
    return bytes(code in members for code in range(256))


def is_among(array: Integers, members: bytes) -> Mask:
    flags = array.tobytes("F").translate(_membership(members))
    return np.ndarray(array.shape, bool, flags, order="F")


def trim_columns(text: Text, blanks: bytes = WHITESPACE, leading: bool = True) -> Text:
    """Without the columns at either end that hold only blanks; 0x0 if all do."""
    array = text.array
    if len(array) == 1 and array.ndim == 2:
        data = array.tobytes()
        return string(data.strip(blanks) if leading else data.rstrip(blanks), type(text))
    if not array.size:
        return string(b"")
    array = array.reshape(len(array), -1, order="F")
    kept = np.flatnonzero(~is_among(array, blanks).all(axis=0))
    if not len(kept):
        return string(b"")
    return type(text).of(array[:, kept[0] if leading else 0 : kept[-1] + 1])


def as_text(value: Value, caller: str) -> Text:
    """Numbers as the chars that have those codes."""
    if isinstance(value, Text):
        return value
    if not has_numbers(value) or value.array.dtype.kind == "c":
        raise OctaveError(f"{caller}: wrong type argument '{type_name(value)}'")
    if type(value) is Scalar and 0 <= value.real < 255:
        return row(bytes([int(value.real + 0.5)]))
    return Text.of(character_codes(value.array))


def positions(numbers: Any) -> Any:
    """A row of indices; as the searching functions give it, 0x0 if there are none."""
    if len(numbers) < 2:
        return Scalar(numbers[0]) if len(numbers) else Matrix.of(EMPTY.array)
    return Matrix.of(np.array(numbers, np.float64, ndmin=2))
