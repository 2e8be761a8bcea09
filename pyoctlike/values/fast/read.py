"""The reads that fill loops, for their common case.

Here a 1x1 double is a bare float, going in and coming out. Each function takes any values, and
leaves all but its common case to the general route.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import Any

from pyoctlike.values import indexing, ranges
from pyoctlike.values.base import (
    Value,
    cannot_index,
    get_array,
    new,
)
from pyoctlike.values.chains import GOES_ON, Chain, Chained
from pyoctlike.values.classes import shape_of
from pyoctlike.values.containers import Cell, Struct, Unset, ValueList
from pyoctlike.values.conversion import first_value, from_array, wrap
from pyoctlike.values.end_keyword import End, end
from pyoctlike.values.handles import Handle
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import ALL, BOOL, DOUBLE, DoubleQuoted, Matrix, Text
from pyoctlike.values.names import python_field
from pyoctlike.values.ranges import Range
from pyoctlike.values.scalar import FALSE, NUMBERS, TRUE, Scalar, bare, boxed
from pyoctlike.values.subscripts import folded
from pyoctlike.values.typed_scalar import DTYPES, element_of

_TEXTS = {Text, DoubleQuoted}
FAILED = (ArithmeticError, IndexError, ValueError)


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


def _of_class(number: Any, dtype: Any) -> Any:
    if dtype is BOOL:
        return TRUE if number else FALSE
    if dtype not in DTYPES:
        raise ValueError
    return bare(element_of(number, dtype))


def picked(vector: Any, index: Any) -> Any:
    """The NumPy index for a mask like `vector`, or for a few whole numbers in a row or column."""
    if index.dtype is BOOL:
        return index.ravel() if index.shape == vector.shape else None
    if index.dtype is DOUBLE and 1 < index.size <= _FEW and index.size in index.shape:
        try:
            return list(position(index.ravel().tolist()))
        except FAILED:
            pass
    return None


_FEW = 16


def _elements_of_vector(vector: Any, index: Any) -> Any:
    places = picked(vector, index)
    if places is None or (type(places) is list and max(places) >= vector.size):
        return None
    found = vector.take(places) if type(places) is list else vector.ravel()[places]
    if found.size == 1:
        return found.item()
    return Matrix.of(found[None] if len(vector) == 1 else found[:, None])


def is_vector_of_doubles(array: Any) -> bool:
    return array.dtype is DOUBLE and array.ndim == 2 and 1 < array.size in array.shape


def element(source: Any, index: Any) -> Any:
    """`source(index)`."""
    if type(index) is float:
        kind = type(source)
        try:
            if kind is Matrix:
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
                    return _of_class(found, array.dtype)
            elif kind is Range and (at := floor(index)) == index and at > 0:
                return ranges.element_at(source, at - 1)
            elif kind in _TEXTS and (at := floor(index)) == index and at > 0:
                character = new(kind)
                character.array = _CHARACTERS[source.array.T.item(at - 1)]
                return character
        except FAILED:
            pass
        if isinstance(source, Handle):
            return source._call1(index)
    elif type(index) is Scalar:
        return element(source, index.real)
    elif type(index) is Matrix is type(source) and is_vector_of_doubles(source.array):
        if (found := _elements_of_vector(source.array, index.array)) is not None:
            return found
    elif type(index) is Range and type(source) is Matrix:
        if (found := _spaced_elements(source.array, index)) is not None:
            return found
    return _read(source, index)


def _spaced_elements(vector: Any, index: Range) -> Value | None:
    """Several elements of a vector, as in `x(end:-1:1)`."""
    start, step, _, count = ranges.range_parts(index)
    if vector.ndim != 2 or vector.size not in vector.shape or not 1 < count <= vector.size:
        return None
    ends = start, start + (count - 1) * step
    if start % 1 or step % 1 or min(ends) < 1 or max(ends) > vector.size:
        return None
    line = vector[0] if len(vector) == 1 else vector[:, 0]
    found = line[int(start) - 1 :: int(step)][:count].copy()
    return from_array(found[None] if len(vector) == 1 else found[:, None])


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
                return _of_class(array.item(i - 1, j - 1), array.dtype)
        except FAILED:
            pass
    elif type(row) is Scalar or type(column) is Scalar:
        return element_at(source, bare(row), bare(column))
    return _read(source, (row, column))


def position(key: Sequence[Any]) -> tuple[int, ...]:
    """Raises unless each subscript is a whole number from 1."""
    places = []
    for each in key:
        at = floor(each) if type(each) is float else 0
        if at < 1 or at != each:
            raise IndexError
        places.append(at - 1)
    return tuple(places)


def element_in(source: Any, key: tuple[Any, ...]) -> Any:
    """`source(i, j, k, ...)`."""
    if type(source) is Matrix and source.array.dtype is DOUBLE:
        try:
            return source.array.item(position(key))
        except FAILED:
            pass
    return block(source, key)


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


def block_of(array: Any, key: Any) -> Any:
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
        view = block_of(source.array, key)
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
    elif type(source) is Chain:
        return extent(first_value(source._select((), 1, True)), place, count)
    elif type(source) is Instance and (method := source._detail.method("end")):
        return bare(method(source, place + 1.0, float(count), nargout=1))
    else:
        shape = shape_of(wrap(source))
    return float((shape if len(shape) == count else folded(shape, count))[place])


def field(source: Any, name: str, use: int = 0) -> Any:
    """`source.name`. For `use`, see `chains`."""
    if type(source) is Struct:
        try:
            value = get_array(source).item()[name]
            return value.real if type(value) is Scalar else value
        except (AttributeError, KeyError, ValueError):
            return source.field(name)
    if isinstance(source, Chained):
        return bare(source._step(".", name, use))
    if isinstance(source, Matrix | Cell | float):
        raise cannot_index(wrap(source), ".")
    return bare(getattr(source, python_field(name)))


def record_field(source: Any, index: Any, name: str, use: int = 0) -> Any:
    """`source(index).name`."""
    if type(source) is Struct and type(index) is float:
        try:
            array = get_array(source)
        except AttributeError:
            array = source.array
        if 1 <= index <= array.size and (at := floor(index)) == index:
            value = array.T.item(at - 1).get(name)
            if value is not None:
                return value.real if type(value) is Scalar else value
    if isinstance(source, Chained):
        return field(source._step("(", index, use | GOES_ON), name, use)
    return field(element(source, index), name, use)


def part(source: Any, key: tuple[Any, ...], use: int) -> Any:
    """`source(key)`, which is indexed further."""
    if isinstance(source, Chained):
        return source._step("(", key, use)
    if not key:
        return bare(boxed(source)(nargout=1))
    return block(source, key if len(key) > 1 else key[0])


def content(source: Any, index: Any, use: int = 0) -> Any:
    """`source{index}`."""
    if type(source) is Cell and type(index) is float:
        array = source.array
        if 1 <= index <= array.size and (at := floor(index)) == index:
            value = array.item(at - 1) if len(array) == array.size else array.T.item(at - 1)
            return value.real if type(value) is Scalar else value
    return contents(source, index, use)


def contents(source: Any, key: Any, use: int = 0) -> Any:
    """`source{key}`."""
    if type(source) is not Cell and isinstance(source, Chained):
        return bare(source._step("{", key, use))
    return bare((Scalar(source) if type(source) is float else source).at[key])
