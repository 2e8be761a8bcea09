"""Octave's brackets and braces."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, dropwhile
from struct import pack
from typing import Any
from weakref import ref

import numpy as np

from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.base import Value, new
from pyoctlike.values.classes import (
    Sparse,
    cast,
    common_dtype,
    has_numbers,
    is_integer,
    type_name,
    with_dimensions,
)
from pyoctlike.values.containers import (
    Cell,
    Object,
    Struct,
    ValueList,
    elements,
    field_names,
    filled,
    object_array,
)
from pyoctlike.values.conversion import from_array, like, spread, stored
from pyoctlike.values.end_keyword import End, has_end, resolve_all
from pyoctlike.values.errors import OctaveError, size_text
from pyoctlike.values.instances import Instance, dominant, overload
from pyoctlike.values.matrix import ALL, DOUBLE, DoubleQuoted, Matrix, Text, encode
from pyoctlike.values.scalar import NUMBERS, Logical, Scalar
from pyoctlike.values.typed_scalar import Element


def mat(*rows: Sequence[Any]) -> Any:
    """Octave's brackets: `mat([a, b], [c, d])` is `[a b; c d]`, and `mat()` is `[]`."""
    if not rows:
        return Matrix.of(np.zeros((0, 0)))
    # One row of two parts, or two rows of one: how loops build their results.
    if len(rows) == 1 and type(rows[0]) is list and len(rows[0]) == 2:
        if (joined := appended(rows[0][0], rows[0][1], 1)) is not None:
            return joined
    elif len(rows) == 2 and type(rows[0]) is type(rows[1]) is list and len(rows[0]) == 1:
        if type(rows[0][0]) is Matrix and rows[1]:
            tail = rows[1][0] if len(rows[1]) == 1 else mat(rows[1])
            if (joined := appended(rows[0][0], tail, 0)) is not None:
                return joined
    kinds: set[type] = set()
    for row in rows:
        if type(row) is not list and type(row) is not tuple:
            raise TypeError("mat takes one list for each row, as in mat([1, 2], [3, 4])")
        kinds.update(map(type, row))
    if kinds and kinds <= NUMBERS and len(set(map(len, rows))) == 1:
        return Matrix.of(np.array(rows, DOUBLE, order="F"))
    if kinds <= _DOUBLE_PARTS and (joined := _of_doubles(rows)) is not None:
        return joined
    if kinds <= _TEXT_PARTS and len(rows) == 1 and (text := _of_rows_of_text(rows[0])) is not None:
        return text
    if End in kinds:
        return End(lambda extent: mat(*(resolve_all(row, extent) for row in rows)))
    spread_rows = [spread(row) for row in rows]
    if ValueList in kinds:
        kinds = set(map(type, chain.from_iterable(spread_rows)))
    if Instance in kinds:
        return _of_objects(0, [_of_objects(1, row) for row in spread_rows])
    if len(rows) == 1:
        return _writable(concatenate(1, spread_rows[0]))
    if any(isinstance(part, Cell) for row in spread_rows for part in row):
        spread_rows = [_as_cells(row) for row in spread_rows]
    lines = [row[0] if len(row) == 1 else concatenate(1, row) for row in spread_rows]
    if all(isinstance(part, Text) for row in spread_rows for part in row):
        lines = _padded(lines)
    return _writable(concatenate(0, lines))


def _of_objects(axis: int, parts: Sequence[Value]) -> Value:
    method = overload("horzcat" if axis else "vertcat", parts) if len(parts) > 1 else None
    return method(*parts, nargout=1) if method else concatenate(axis, parts)


_DOUBLE_PARTS = NUMBERS | {Matrix}


_TEXT_PARTS = {str, Text}
_NO_LISTS = NUMBERS | {Logical, str, Text, DoubleQuoted, Matrix, Cell, Struct}


def _of_rows_of_text(parts: Sequence[Value]) -> Text | None:
    pieces = []
    for part in parts:
        if type(part) is str:
            pieces.append(encode(part))
        elif len(part.array) == 1 and part.array.ndim == 2:
            pieces.append(part.array.tobytes())
        elif part.array.shape != (0, 0):
            return None
    data = b"".join(pieces)
    return Text.of(np.ndarray((1, len(data)), np.uint8, data)) if data else None


def _of_doubles(rows: Sequence[Sequence[Any]]) -> Matrix | None:
    """Full doubles whose sizes agree."""
    if len(rows) == 1:
        return _in_line(rows[0], 0)
    lines = [row[0] if len(row) == 1 else _in_line(row, 0) for row in rows]
    return None if _NOTHING in map(type, lines) else _in_line(lines, 1)


_NOTHING = type(None)


def _in_line(parts: Sequence[Any], axis: int) -> Matrix | None:
    """Joined as transposes, along their `axis`, so that columns come out by columns."""
    arrays: list[Any] = []
    for part in parts:
        if type(part) is not Matrix:
            arrays.append(((part.real,),))
        elif part.array.dtype is not DOUBLE:
            return None
        elif part.array.shape != (0, 0):
            arrays.append(part.array.T)
    if len(parts) < 2:
        return None
    try:
        joined = np.concatenate(arrays, axis).T
    except ValueError:
        return None
    return Matrix.of(joined) if joined.dtype is DOUBLE and joined.ndim == 2 else None


def appended(head: object, tail: object, axis: int) -> Matrix | None:
    """Doubles joined in the room after `head`, so that `x = [x, v]` is amortised O(1).

    The result takes that room over; `head` keeps only the elements that it had.
    """
    if type(head) is not Matrix or (array := head.array).dtype is not DOUBLE or array.ndim != 2:
        return None
    if type(tail) is float or type(tail) is Scalar:
        added, across, tail = 1, 1, tail.real
    elif type(tail) is Matrix and (tail := tail.array).dtype is DOUBLE and tail.ndim == 2:
        added, across = tail.shape if axis == 0 else tail.shape[::-1]
    else:
        return None
    length, width = array.shape[axis], array.shape[1 - axis]
    if width != across or not 0 < 4 * added <= length or not width:
        return None
    corner = getattr(head, "_detail", None)
    buffer: Any = array.base  # There is one if the array is a corner.
    if type(corner) is ref and corner() is array and buffer.shape[axis] >= length + added:
        head._detail = None
    else:
        room = length + length // 2
        buffer = np.zeros((room, width)) if axis == 0 else np.zeros((width, room), order="F")
        buffer[: array.shape[0], : array.shape[1]] = array
    joined = new(Matrix)
    if axis == 0:
        array = buffer[: length + added, :width]
        array[(length, 0) if type(tail) is float else slice(length, None)] = tail
    else:
        array = buffer[:width, : length + added]
        array[(0, length) if type(tail) is float else (ALL, slice(length, None))] = tail
    joined.array, joined._detail = array, ref(array)
    return joined


def _writable(value: Value) -> Any:
    return value.copy() if isinstance(value, Scalar | Element) else value


def _padded(rows: list[Value]) -> list[Value]:
    """Rows of nothing but text are filled out with blanks."""
    if any(row.array.ndim > 2 for row in rows):
        return rows
    # Empty rows count for nothing until a row has had characters.
    rows = list(dropwhile(lambda row: not row.array.size, rows)) or rows[-1:]
    width = max(row.array.shape[1] for row in rows)
    return [
        like(row, np.pad(row.array, ((0, 0), (0, missing)), constant_values=ord(" ")))
        if (missing := width - row.array.shape[1])
        else row
        for row in rows
    ]


def cells(*rows: Sequence[Any]) -> Any:
    """Octave's braces: `cells([a, b], [c, d])` is `{a, b; c, d}`, and `cells()` is `{}`."""
    if len(rows) == 1 and _NO_LISTS.issuperset(map(type, rows[0])):
        return Cell(rows[0])
    if len(rows) == 1 == len(rows[0]) and type(rows[0][0]) is ValueList:
        return rows[0][0]._as_row()
    if any(map(has_end, rows)):
        return End(lambda extent: cells(*(resolve_all(row, extent) for row in rows)))
    contents = [items for row in rows if (items := spread(row))]
    if len(set(map(len, contents))) > 1:
        raise OctaveError("number of columns must match")
    if not contents:
        return Cell()
    if len(contents) == 1:
        return Cell(contents[0])
    by_columns = [item for column in zip(*contents, strict=True) for item in column]
    return Cell(by_columns, (len(contents), len(contents[0])))


def concatenate(axis: int, parts: Sequence[Value], caller: str = "") -> Any:
    """Joins values along a zero-based axis. `caller` is for `cat`, whose errors differ."""
    if not parts:
        return Matrix.of(np.zeros((0, 0)))
    kinds = set(map(type, parts))
    if kinds == {Scalar} and axis < 2:
        numbers = np.frombuffer(pack(f"{len(parts)}d", *parts)).copy()
        return from_array(numbers.reshape((1, -1) if axis else (-1, 1)))
    if kinds == {Cell} and all(part.array.size for part in parts):
        return like(parts[0], _join(axis, [part.array for part in parts], caller))
    if kinds == {Matrix} and len({part.array.dtype for part in parts}) == 1:
        return from_array(_join(axis, [part.array for part in parts], caller))
    if len(kinds) == 1 and isinstance(parts[0], Sparse):
        return parts[0]._concatenate(axis, parts)
    if all(issubclass(kind, Text) for kind in kinds):
        text = new(DoubleQuoted if kinds == {DoubleQuoted} else Text)
        text.array = _join(axis, [part.array for part in parts], caller)
        return text
    if Instance in kinds and (owner := dominant(parts)) is not None:
        return owner if len(parts) == 1 else owner._concatenate(axis, parts)
    if any(issubclass(kind, Cell) for kind in kinds):
        cell_parts = _as_cells(parts)
        occupied = [part.array for part in cell_parts if part.array.size]
        return like(cell_parts[0], _join(axis, occupied or [p.array for p in cell_parts], caller))
    if Struct in kinds:
        return _join_structs(axis, parts, caller)
    for part in parts:
        if isinstance(part, Object):
            return part if len(parts) == 1 else part._concatenate(axis, parts)
        if isinstance(part, Sparse):
            return part._concatenate(axis, parts)
    arrays = [part.array for part in parts]
    if any(a.dtype.kind == "c" for a in arrays) and any(map(is_integer, parts)):
        raise OctaveError("concatenation of complex numbers with integers is not defined")
    if any(issubclass(kind, Text) for kind in kinds):
        codes = _join(axis, [_char_codes(array) for array in arrays], caller)
        return like(Text(), codes)
    dtypes = [array.dtype for array in arrays]
    if len(set(dtypes)) > 1:
        dtype = common_dtype(*dtypes)
        arrays = [cast(array, dtype) for array in arrays]
    return from_array(_join(axis, arrays, caller))


def _char_codes(array: Numbers) -> Numbers:
    """Beside text, numbers lose their fractions and wrap around."""
    if array.dtype.kind in "fc" and np.isnan(array).any():
        raise OctaveError("invalid conversion from NaN to character")
    return array if array.dtype == np.uint8 else array.real.astype(np.int64).astype(np.uint8)


def _as_cells(parts: Sequence[Value]) -> list[Any]:
    return [
        part if isinstance(part, Cell) else Cell.of(filled((1, 1), stored(part)))
        for part in parts
        if isinstance(part, Cell | Object) or 0 not in part.array.shape
    ] or [Cell()]


def _join_structs(axis: int, parts: Sequence[Value], caller: str) -> Value:
    structs = [part for part in parts if isinstance(part, Struct)]
    for part in parts:
        if not isinstance(part, Struct) and not (has_numbers(part) and not part.array.size):
            types = f"'struct' by '{type_name(part)}'"
            raise OctaveError(f"concatenation operator not implemented for {types} operations")
    structs = [each for each in structs if each.array.size or field_names(each)] or structs
    names = field_names(structs[0])
    arrays = []
    for struct in structs:
        array, own_names = struct.array, field_names(struct)
        if own_names != names:
            if set(own_names) != set(names):
                raise OctaveError("cat: field names mismatch in concatenating structs")
            records = [{name: record[name] for name in names} for record in elements(struct)]
            array = object_array(records, array.shape)
        arrays.append(array)
    return like(structs[0], _join(axis, arrays, caller))


def _join(axis: int, arrays: list[Elements], caller: str) -> Elements:
    if len(arrays) == 1:
        return arrays[0]
    try:
        return np.concatenate(arrays, axis)
    except ValueError:
        pass  # Empty parts may be left out, and dimensions added; or the sizes are wrong.
    count = max(axis + 1, *(array.ndim for array in arrays))
    if any(array.size for array in arrays):
        arrays = [array for array in arrays if array.shape != (0, 0)]
    kept = [arrays[0]]
    shape = list(with_dimensions(arrays[0], count).shape)
    for array in arrays[1:]:
        own = list(with_dimensions(array, count).shape)
        if own[:axis] == shape[:axis] and own[axis + 1 :] == shape[axis + 1 :]:
            kept.append(array)
            shape[axis] += own[axis]
        elif _may_be_left_out(own, caller):
            if _may_be_left_out(shape, caller) and sum(shape[:2]) and sum(own[:2]):
                kept, shape = [array.reshape(0, 0)], [0, 0, *shape[2:]]
            elif not sum(shape[:2]):
                kept, shape = [array], own
        elif _may_be_left_out(shape, caller):
            kept, shape = [array], own
        else:
            raise _mismatch(axis, shape, array.shape, caller)
    return np.concatenate([with_dimensions(array, count) for array in kept], axis)


def _may_be_left_out(shape: list[int], caller: str) -> bool:
    if any(length != 1 for length in shape[2:]):
        return False
    return sum(shape[:2]) <= (0 if caller == "cat" else 1)


def _mismatch(axis: int, left: Sequence[int], right: Sequence[int], caller: str) -> OctaveError:
    if caller:
        return OctaveError("cat: dimension mismatch")
    direction = "horizontal" if axis else "vertical"
    return OctaveError(f"{direction} dimensions mismatch ({size_text(left)} vs {size_text(right)})")
