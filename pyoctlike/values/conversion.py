"""The border between Octave's values and those of Python and NumPy."""

from __future__ import annotations

from cmath import isfinite
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from pyoctlike.values import typed_scalar, upward
from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import Array, Value, new
from pyoctlike.values.classes import CLASS_NAMES, Sparse, trimmed
from pyoctlike.values.containers import (
    Cell,
    Object,
    Struct,
    Unset,
    ValueList,
    elements,
    object_array,
    struct_like,
)
from pyoctlike.values.end_keyword import End
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import (
    BOOL,
    DOUBLE,
    Diagonal,
    DoubleQuoted,
    Matrix,
    Text,
    decode,
    encode,
)
from pyoctlike.values.scalar import FALSE, TRUE, Constant, Logical, Scalar

_NOT_NUMBERS = (Text, Cell, Struct, Instance)
_KEEP_THEIR_TYPE = {Text, DoubleQuoted, Cell}
_CANONICAL = {dtype: dtype for dtype in CLASS_NAMES}


def has_imaginary_part(array: Any) -> bool:
    return bool(array.size and (array.item(-1).imag or np.count_nonzero(array.imag)))


def from_array(array: Any) -> Value:
    """The value for a computed ndarray, whose dtype is its class. The array is not copied."""
    dtype = array.dtype
    if dtype is not DOUBLE and dtype is not BOOL:
        if dtype.kind == "c" and not has_imaginary_part(array):
            array = array.real.copy(order="K")
        elif dtype is typed_scalar.COMPLEX and array.ndim == 2 and array.size != 1:
            result = new(Matrix)
            result.array = array
            return result
        elif dtype.kind == "O":
            raise TypeError("an ndarray of objects needs Cell.of or Struct.of")
        canonical = _CANONICAL.get(array.dtype)
        dtype = _CANONICAL[array.dtype.newbyteorder()] if canonical is None else canonical
        if array.dtype is not dtype:
            array = array.astype(dtype, copy=False).view(dtype)
    if array.size == 1:
        if dtype is DOUBLE:
            return Scalar(array.item())
        if dtype is BOOL:
            return TRUE if array.item() else FALSE
        if dtype in typed_scalar.DTYPES and (
            dtype is not typed_scalar.COMPLEX or isfinite(array.item())
        ):
            return typed_scalar.element_of(array.item(), dtype)
        array = np.asarray(array).reshape(1, 1)
    elif array.ndim > 2:
        array = array.reshape(trimmed(array.shape))
    elif array.ndim < 2:
        raise OctaveError(
            "a 1-D array is neither a row nor a column; "
            "write x.reshape(-1, 1) for a column or x.reshape(1, -1) for a row"
        )
    result = new(Matrix)
    result.array = array
    return result


def like(source: Value, array: Elements) -> Any:
    """The value for `array`, which holds elements of `source` selected or rearranged."""
    kind = type(source)
    if kind in _KEEP_THEIR_TYPE and array.ndim == 2:
        result: Any = new(kind)
        result.array = array
        return result
    if kind is Matrix or not isinstance(source, _NOT_NUMBERS):
        return from_array(array)
    if array.ndim > 2:
        array = array.reshape(trimmed(array.shape))
    if isinstance(source, Struct):
        return struct_like(source, array)
    if isinstance(source, Cell):
        return Cell.of(array)
    if type(source) is Instance:
        return Instance.holding(source._detail, array)
    return (DoubleQuoted if isinstance(source, DoubleQuoted) else Text).of(array)


def wrap(data: Any) -> Any:
    """The Octave value for a Python one. NumPy's default int64 is taken as double."""
    kind = type(data)
    if kind is float or kind is int or kind is Constant:
        return Scalar(data.real)
    if isinstance(data, Value):
        return wrap(data()) if kind is Unset else data
    if kind is str:
        return Text(data)
    if kind is bool:
        return TRUE if data else FALSE
    if kind is complex and isfinite(data):
        return typed_scalar.element_of(data, typed_scalar.COMPLEX)
    if kind is End:
        return data
    if kind is ValueList:
        return first_value(data)
    if data is None:
        raise OctaveError("value on right hand side of assignment is undefined")
    if isinstance(data, Mapping):
        return Struct(data)
    if callable(data):
        return upward.handle(data)
    if kind is slice:
        return upward.as_arguments(data)[0]
    if kind.__module__.startswith("scipy.sparse"):
        return upward.from_scipy(data)
    if isinstance(data, tuple) or (kind is list and not is_numeric_list(data)):
        return Cell(data)
    # Copied, so that what the caller does to the array later cannot show through.
    return from_numpy(np.array(data, ndmin=2 if kind is list else 0, order="F"))


def is_numeric_list(items: list[Any]) -> bool:
    """Whether a list is of numbers, or of equally long such lists."""
    if items and all(type(item) is list for item in items):
        return len(set(map(len, items))) == 1 and all(map(is_numeric_list, items))
    return all(isinstance(item, _NUMBER_TYPES) for item in items)


_NUMBER_TYPES = (int, float, complex, np.number, np.bool_)


def from_numpy(array: Any) -> Any:
    """The value for a user's ndarray, uncopied where its dtype allows."""
    if array.dtype is DOUBLE:
        return from_array(array)
    kind = array.dtype.kind
    if kind in "OUS":
        if array.ndim == 0:
            if kind == "O":
                raise TypeError(f"a {type(array.item()).__name__} has no Octave value")
            return Text(str(array.astype(str)))
        items = (array.astype(str) if kind == "S" else array).ravel(order="F").tolist()
        return Cell(items, array.shape if array.ndim > 1 else (1, array.size))
    if kind not in "biufc":
        raise TypeError(f"an array of {array.dtype} has no Octave class")
    if array.dtype == np.int64 or array.dtype.newbyteorder("=") not in CLASS_NAMES:
        array = array.astype(np.complex128 if kind == "c" else np.float64)
    return from_array(array)


def owned_value(data: Any) -> Any:
    """What `Matrix(data)` gives."""
    if isinstance(data, list | tuple | range) and not len(data):
        return Matrix.of(np.zeros((0, 0)))
    if isinstance(data, tuple | range):
        data = list(data)
    elif not isinstance(data, Value) and getattr(data, "ndim", 0) == 1:
        data = np.asarray(data).reshape(1, -1)
    return wrap(data).copy()


def stored(data: Any) -> Value:
    """The value to keep in a cell or struct: later writes to `data` do not reach it."""
    kind = type(data)
    if kind is Scalar or kind is Logical or kind is typed_scalar.Element:
        return data
    if kind is float:
        return Scalar(data)
    if kind in _KEEP_THEIR_TYPE or (kind is Matrix and data.array.size != 1):
        twin: Any = new(kind)
        twin.array = data.array
        return twin
    value = wrap(data)
    if not isinstance(value, Array):
        return value
    if kind is Matrix and value.array.size == 1 and value.array.dtype.kind != "c":
        return from_array(value.array)
    return value.copy() if value is data or kind is ValueList else value


def first_value(listed: Any) -> Any:
    """The first of a list of values, as in Octave's `x = c{:}`."""
    if type(listed) is not ValueList:
        return listed
    for item in listed:
        return item
    raise OctaveError("invalid number of elements on RHS of assignment")


def spread(items: Iterable[Any]) -> list[Any]:
    """The items as Octave values, with lists of values spread among them."""
    result: list[Any] = []
    for item in items:
        if type(item) in _KEEP_THEIR_TYPE or type(item) is Matrix:
            result.append(item)
        elif type(item) is ValueList:
            result.extend(item)
        else:
            result.append(wrap(item))
    return result


def rows_of(text: Value) -> list[str]:
    """The rows of a char array, with their padding."""
    array = text.array
    if array.ndim > 2:
        array = np.moveaxis(array, 1, 0).reshape(array.shape[1], -1, order="F").T
    return [decode(row.tobytes()) for row in array]


def text_from_rows(rows: Iterable[str]) -> Text:
    """A char array of these rows, padded with blanks."""
    encoded = [encode(row) for row in rows]
    width = max(map(len, encoded), default=0)
    data = b"".join(row.ljust(width) for row in encoded)
    return Text.of(np.ndarray((len(encoded), width), np.uint8, data))


def to_python(value: Any) -> Any:
    """A plain Python or NumPy value that shares nothing with `value`.

    A double or logical of size 1x1 is a float or bool, a row of chars a str, a struct a dict,
    and cells and struct arrays are ndarrays of objects.
    """
    if type(value) is Scalar:
        return value.real
    if type(value) is Matrix and value.array.size != 1:
        return value.array.copy("K")
    value = wrap(value)
    if isinstance(value, Object):
        return value
    array = value.array
    if isinstance(value, Text):
        return str(value) if len(array) <= 1 else np.array(rows_of(value))
    if isinstance(value, Cell):
        return object_array([to_python(item) for item in elements(value)], array.shape)
    if isinstance(value, Struct):
        records = [{k: to_python(v) for k, v in record.items()} for record in elements(value)]
        return records[0] if len(records) == 1 else object_array(records, array.shape)
    if isinstance(value, Sparse | Diagonal) or array.size != 1:
        return array.copy()
    return array.item() if array.dtype in (DOUBLE, BOOL, np.complex128) else array[0, 0]
