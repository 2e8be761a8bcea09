"""The index operations that fill loops, for their common case.

Here a 1x1 double is a bare float, going in and coming out. Each function takes any values, and
leaves all but its common case to the general route.
"""

from __future__ import annotations

from math import floor
from math import pow as real_power
from sys import getrefcount
from typing import Any
from weakref import ref

from pyoctlike.values import assignment, indexing
from pyoctlike.values.base import (
    SOLE_ARRAY,
    SOLE_BASE,
    Array,
    cannot_index,
    get_array,
    is_unshared,
    new,
)
from pyoctlike.values.classes import shape_of
from pyoctlike.values.containers import Cell, Struct, Unset, ValueList
from pyoctlike.values.conversion import first_value, from_array, wrap
from pyoctlike.values.deferred import End, end
from pyoctlike.values.handles import Handle
from pyoctlike.values.matrix import ALL, BOOL, DOUBLE, DoubleQuoted, Matrix, Text
from pyoctlike.values.names import python_field
from pyoctlike.values.ranges import Range
from pyoctlike.values.scalar import FALSE, NUMBERS, TRUE, Logical, Scalar, bare
from pyoctlike.values.subscripts import folded

_TEXTS = {Text, DoubleQuoted}
_FAILED = (ArithmeticError, IndexError, ValueError)


def assigned(value: Any) -> Any:
    """What a variable gets from `s.name` or `c{...}`."""
    if type(value) is ValueList:
        value = first_value(value)
    return value.real if type(value) is Scalar else value


def _read(source: Any, key: Any) -> Any:
    if isinstance(source, Matrix):
        return bare(indexing.read(source, key))
    if isinstance(source, Handle):
        return source._call(*key) if type(key) is tuple else source._call(key)
    return bare((Scalar(source) if type(source) is float else source)[key])


def element(source: Any, index: Any) -> Any:
    """`source(index)`."""
    if type(index) is float:
        kind = type(source)
        try:
            if kind is Matrix or kind is Range:
                at = floor(index)
                if at == index and at > 0:
                    array = source.array
                    rows = len(array)
                    if at <= rows:
                        found = array.item(at - 1, 0)
                    else:
                        found = array.item((at - 1) % rows, (at - 1) // rows)
                    if array.dtype is DOUBLE:
                        return found
                    if array.dtype is BOOL:
                        return TRUE if found else FALSE
            elif kind in _TEXTS and (at := floor(index)) == index and at > 0:
                character = new(kind)
                character.array = _CHARACTERS[source.array.T.item(at - 1)]
                return character
        except _FAILED:
            pass
    elif type(index) is Scalar:
        return element(source, index.real)
    return _read(source, index)


_CHARACTERS = [Text(chr(code) if code < 128 else chr(0xDC00 + code)).array for code in range(256)]


def element_at(source: Any, row: Any, column: Any) -> Any:
    """`source(row, column)`."""
    if type(source) is Matrix and type(row) is type(column) is float:
        try:
            i = floor(row)
            j = floor(column)
            if i == row and j == column and i > 0 and j > 0:
                array = source.array
                if array.dtype is DOUBLE:
                    return array.item(i - 1, j - 1)
                if array.dtype is BOOL:
                    return TRUE if array.item(i - 1, j - 1) else FALSE
        except _FAILED:
            pass
    elif type(row) is Scalar or type(column) is Scalar:
        return element_at(source, bare(row), bare(column))
    return _read(source, (row, column))


def _span(key: Any, extent: int) -> slice | None:
    """The NumPy slice for a number, `a:b` or `:`, if it picks something and stays in bounds."""
    if type(key) is slice:
        start, stop = key.start, key.stop
        if type(start) is not float or type(stop) is not float or key.step is not None:
            if start is None and stop is None and key.step is None:
                return ALL if extent else None
            start = start.resolve(extent) if type(start) is End else start
            stop = extent if stop is end else stop.resolve(extent) if type(stop) is End else stop
            if type(start) not in NUMBERS or type(stop) not in NUMBERS or key.step is not None:
                return None
            start, stop = start.real, stop.real
        if 1 <= start <= stop <= extent:
            first, last = floor(start), floor(stop)
            if first == start and last == stop:
                return slice(first - 1, last)
    elif type(key) in NUMBERS and 1 <= (key := key.real) <= extent and (at := floor(key)) == key:
        return slice(at - 1, at)
    return None


def _block_of(array: Any, key: Any) -> Any:
    """The view that `key` picks, if it is made of spans; else None."""
    if array.ndim != 2:
        return _page_of(array, key)
    rows, columns = array.shape
    if type(key) is tuple:
        if len(key) == 2 and (down := _span(key[0], rows)) and (across := _span(key[1], columns)):
            return array[down, across]
    elif type(key) is slice and key.start is not None:
        if columns == 1 and (down := _span(key, rows)):
            return array[down]
        if rows == 1 and (across := _span(key, columns)):
            return array[:, across]
    return None


def _page_of(array: Any, key: Any) -> Any:
    if type(key) is not tuple or len(key) != array.ndim:
        return None
    spans = tuple(map(_span, key, array.shape))
    if None in spans:
        return None
    view = array[spans]
    while view.ndim > 2 and view.shape[-1] == 1:
        view = view[..., 0]
    return view


def block(source: Any, key: Any, is_used_at_once: bool = False) -> Any:
    """`source(key)`, where `key` holds a slice. What is used at once need not be a copy."""
    kind = type(source)
    if type(key) is slice and key.start is key.stop is key.step is None:
        if kind is float:
            return source
        if kind is Matrix and source.array.size != 1 and source.array.dtype is DOUBLE:
            return Matrix.of(source.array.reshape(-1, 1, order="F"))
    if kind is Matrix or kind in _TEXTS or kind is Cell:
        view = _block_of(source.array, key)
        if view is not None:
            if kind is Matrix and (view.size == 1 or view.dtype.kind == "c"):
                return bare(from_array(view.copy("K")))
            result = new(kind)
            result.array = view if is_used_at_once else view.copy("K")
            return result
    if isinstance(source, Handle):
        return bare(source[key])
    return _read(source, key)


def row_of(source: Any, row: Any, is_used_at_once: bool = False) -> Any:
    """`source(row, :)`."""
    if type(source) is Matrix and type(row) is float:
        array = source.array
        if 1 <= row <= len(array) and array.dtype is DOUBLE and array.ndim == 2:
            i = floor(row)
            if i == row and array.size > len(array):
                result = new(Matrix)
                result.array = array[i - 1 : i] if is_used_at_once else array[i - 1 : i].copy()
                return result
    return block(source, (row, ALL), is_used_at_once)


def column_of(source: Any, column: Any, is_used_at_once: bool = False) -> Any:
    """`source(:, column)`."""
    if type(source) is Matrix and type(column) is float:
        array = source.array
        if array.dtype is DOUBLE and array.ndim == 2 and len(array) > 1:
            if 1 <= column <= array.shape[1] and (j := floor(column)) == column:
                result = new(Matrix)
                result.array = (
                    array[:, j - 1 : j] if is_used_at_once else array[:, j - 1 : j].copy()
                )
                return result
    elif type(source) is float and type(column) is float and column == 1:
        return source
    return block(source, (ALL, column), is_used_at_once)


def extent(source: Any, place: int, count: int) -> float:
    """What `end` means at the zero-based `place` among `count` subscripts of `source`."""
    if type(source) is Matrix:
        if count == 1:
            return float(source.array.size)
        shape = source.array.shape
    elif type(source) is Unset:
        return 0.0
    else:
        shape = shape_of(wrap(source))
    return float((shape if len(shape) == count else folded(shape, count))[place])


def _write(box: Any, key: Any, value: Any) -> None:
    if isinstance(box, Matrix):
        assignment.assign(box, key, value)
    else:
        box[key] = value


def set_element(box: Any, index: Any, value: Any) -> None:
    """`box(index) = value`."""
    if type(box) is Matrix and type(index) is float and getrefcount(box.array) == SOLE_ARRAY:
        if type(value) is Scalar:
            value = value.real
        if box.array.dtype is (DOUBLE if type(value) is float else _HOLDS.get(type(value))):
            try:
                at = floor(index)
                if at == index and at > 0 and (box.array.base is None or _owns_base(box)):
                    array = box.array
                    if at <= array.size:
                        if array.ndim == 2:
                            rows = len(array)
                            at -= 1
                            array[at % rows, at // rows] = value
                            return
                    elif _append(box, array, at, value):
                        return
            except _FAILED:
                pass
            array = None
    elif type(index) is Scalar:
        set_element(box, index.real, value)
        return
    _write(box, index, value)


_HOLDS = {Logical: BOOL}


def _owns_base(box: Array) -> bool:
    if getrefcount(box.array.base) != SOLE_BASE:
        return False
    return getattr(box.array.base, "base", True) is None


def _append(box: Array, array: Any, length: int, value: float) -> bool:
    """Lengthens a vector within the room that `assignment.grow` has left it."""
    buffer = array.base
    corner = getattr(box, "_detail", None)
    if buffer is None or type(corner) is not ref or id(corner()) != id(array):
        return False
    rows, columns = buffer.shape
    if rows == 1 and length <= columns:
        array = buffer[:, :length]
        array[0, length - 1] = value
    elif columns == 1 and length <= rows and array.size > 1:
        array = buffer[:length]
        array[length - 1, 0] = value
    else:
        return False
    box.array, box._detail = array, ref(array)
    return True


def set_element_at(box: Any, row: Any, column: Any, value: Any) -> None:
    """`box(row, column) = value`."""
    if type(box) is Matrix and type(row) is type(column) is float:
        if type(value) is Scalar:
            value = value.real
        if type(value) is float and getrefcount(box.array) == SOLE_ARRAY:
            try:
                i = floor(row)
                j = floor(column)
                if i == row and j == column and i > 0 and j > 0:
                    if box.array.base is None or _owns_base(box):
                        array = box.array
                        if array.dtype is DOUBLE and array.ndim == 2:
                            array[i - 1, j - 1] = value
                            return
            except _FAILED:
                pass
            array = None
    elif type(row) is Scalar or type(column) is Scalar:
        set_element_at(box, bare(row), bare(column), value)
        return
    _write(box, (row, column), value)


def _appended_slice(box: Matrix, key: Any, value: Any) -> Any:
    """Grows `box` for `box(end + 1, :)` or `box(:, end + 1)` if `value` fits; gives the view."""
    shape = box.array.shape
    if type(key) is not tuple or len(key) != 2 or len(shape) != 2 or not box.array.size:
        return None
    row, column = key
    if type(column) is float and column == shape[1] + 1 and _is_colon(row):
        added, grown, where = (shape[0], 1), (shape[0], shape[1] + 1), (ALL, _LAST)
    elif type(row) is float and row == shape[0] + 1 and _is_colon(column):
        added, grown, where = (1, shape[1]), (shape[0] + 1, shape[1]), (_LAST, ALL)
    else:
        return None
    is_array = type(value) is Matrix and value.array.dtype is DOUBLE
    if type(value) is not float and not (is_array and value.array.shape == added):
        return None
    corner, buffer = getattr(box, "_detail", None), box.array.base
    if (
        type(corner) is ref
        and corner() is box.array
        and grown[0] <= len(buffer)
        and grown[1] <= buffer.shape[1]
    ):
        box.array = buffer[: grown[0], : grown[1]]
        box._detail = ref(box.array)
    else:
        del buffer
        assignment.grow(box, grown)
    return box.array[where]


def _is_colon(key: Any) -> bool:
    return type(key) is slice and key.start is key.stop is key.step is None


_LAST = slice(-1, None)


def set_block(box: Any, key: Any, value: Any) -> None:
    """`box(key) = value`, where `key` holds a slice."""
    if type(box) is Matrix and box.array.dtype is DOUBLE and is_unshared(box):
        view = _block_of(box.array, key)
        if view is None:
            view = _appended_slice(box, key, value)
        if view is not None:
            if type(value) in NUMBERS:
                view[...] = value.real
                return
            if type(value) is Matrix and value.array.dtype is DOUBLE:
                if value.array.shape == view.shape:
                    view[...] = value.array
                    return
            del view
    _write(box, key, value)


def field(source: Any, name: str) -> Any:
    """`source.name`."""
    if type(source) is Struct:
        try:
            value = get_array(source).item()[name]
            return value.real if type(value) is Scalar else value
        except (KeyError, ValueError):
            return source.field(name)
    if isinstance(source, Matrix | Cell | float):
        raise cannot_index(wrap(source), ".")
    return bare(getattr(source, python_field(name)))


def record_field(source: Any, index: Any, name: str) -> Any:
    """`source(index).name`."""
    if type(source) is Struct and type(index) is float:
        array = get_array(source)
        if 1 <= index <= array.size and (at := floor(index)) == index:
            value = array.T.item(at - 1).get(name)
            if value is not None:
                return value.real if type(value) is Scalar else value
    return field(element(source, index), name)


def content(source: Any, index: Any) -> Any:
    """`source{index}`."""
    if type(source) is Cell and type(index) is float:
        array = source.array
        if 1 <= index <= array.size and (at := floor(index)) == index:
            value = array.item(at - 1) if len(array) == array.size else array.T.item(at - 1)
            return value.real if type(value) is Scalar else value
    return bare((Scalar(source) if type(source) is float else source).at[index])


def power(base: Any, exponent: Any) -> Any:
    """`base .^ exponent`."""
    if type(base) is float:
        if type(exponent) is float:
            try:
                return real_power(base, exponent)
            except _FAILED:
                pass
        base = Scalar(base)
    return bare(base**exponent)
