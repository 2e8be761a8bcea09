"""The values of one call from Python, on their way into Octave and out again.

Whatever comes out goes back in as the same Octave value.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.interop.marked_values import (
    UNMARKED,
    Complex64,
    Complex128,
    EmptyText,
    EscapedText,
    Int64,
    KeepsClass,
    Marks,
    OctaveArray,
    marks_of,
)
from pyoctlike.interop.objects import OctaveObject
from pyoctlike.values import (
    Cell,
    DoubleQuoted,
    Handle,
    Instance,
    Matrix,
    Scalar,
    Struct,
    Text,
    Value,
    decode,
    elements,
    encode,
    field_names,
    from_array,
    handle,
    struct_array,
    to_python,
    trimmed,
    wrap,
)
from pyoctlike.values.containers import object_array
from pyoctlike.values.conversion import from_numpy, is_numeric_list

_LOADMAT_HEADER = ("__header__", "__version__", "__globals__")
_LOADMAT_OBJECTS = ("MatlabFunction", "MatlabObject", "MatlabOpaque")
_KEEPING_CLASS = {"int64": Int64, "complex128": Complex128, "complex64": Complex64}
_LARGEST_EXACT = 2**53


class Exchange:
    """Converts a call's arguments, and then its results to suit them.

    `as_callable` makes what stands for a function handle or an object. A callable with an
    `octave_handle` attribute goes in as that handle.
    """

    __slots__ = ("_as_callable", "_flat_lengths", "_shapes")

    def __init__(self, as_callable: Callable[[Handle | Instance], object]) -> None:
        self._as_callable = as_callable
        self._flat_lengths: set[int] = set()
        self._shapes: set[tuple[int, ...]] = set()

    def inward(self, data: object) -> Value:
        """The Octave value for a Python one. Arrays of numbers are not copied."""
        if type(data) is float or type(data) is int:
            return Scalar(data)
        if type(data) is np.ndarray:
            return self._array_in(data, UNMARKED)
        if isinstance(data, KeepsClass):
            return self._array_in(np.asarray(data), Marks(keeps_class=True))
        if isinstance(data, str | bytes | os.PathLike):
            return _text_in(data)
        if isinstance(data, Value | bool):
            return wrap(data)
        if isinstance(data, int | float):
            return Scalar(data)
        if isinstance(data, Mapping):
            return Struct(self._record_in(data))
        if data is None or (isinstance(data, list) and not data):
            return Matrix()
        if isinstance(data, tuple) or (isinstance(data, list) and not is_numeric_list(data)):
            return Cell(map(self.inward, data))
        if isinstance(data, OctaveObject):
            return data.octave_object.copy()
        if callable(data):
            own = getattr(data, "octave_handle", None)
            return handle(self._callback(data)) if own is None else own
        if _is_mat_struct(data):
            return Struct(self._record_in(_fields_of(data)))
        if hasattr(data, "tocsc"):
            return wrap(data.reshape(-1, 1) if data.ndim == 1 else data)  # type: ignore[attr-defined]
        return self._array_in(_as_array(data), marks_of(data))

    def _record_in(self, fields: Mapping[Any, object]) -> dict[str, Value]:
        for name in fields:
            if not isinstance(name, str):
                raise TypeError(f"a struct's fields are named by strings, not by {name!r}")
        skipped = _LOADMAT_HEADER if isinstance(fields.get("__header__"), bytes) else ()
        return {name: self.inward(each) for name, each in fields.items() if name not in skipped}

    def _array_in(self, array: NDArray[Any], marks: Marks) -> Value:
        kind = array.dtype.kind
        if kind in "US":
            return _chars_in(array, marks)
        if kind in "OT" or array.dtype.names is not None:
            return self._container_in(array, marks)
        if array.ndim == 1:
            self._flat_lengths.add(array.size)
            array = array[None, :] if marks.is_row else array[:, None]
        else:
            self._shapes.add(array.shape)
        if kind == "c" and marks.keeps_class:
            return Matrix.of(np.atleast_2d(array))
        if kind == "i" and array.itemsize == 8 and (marks.keeps_class or _outgrows_double(array)):
            return from_array(array.astype(np.int64, copy=False))
        return from_numpy(array)

    def _container_in(self, array: NDArray[Any], marks: Marks) -> Value:
        shape = array.shape if array.ndim > 1 else (1, array.size)
        items = list(array.ravel(order="F"))
        records: Sequence[Mapping[str, object]]
        if (names := array.dtype.names) is not None:
            records = [{name: item[name] for name in names} for item in items]
        elif marks.field_names is not None:
            records = items
            names = tuple(items[0]) if items else marks.field_names
            if any(set(each) != set(names) for each in records):
                raise ValueError("the dicts of a struct array must all have the same keys")
        elif (names := _shared_fields(items)) is not None:
            records = list(map(_fields_of, items))
        elif array.ndim == 0:
            return self.inward(items[0])
        else:
            return Cell(map(self.inward, items), shape)
        return struct_array(map(self._record_in, records), shape, names)

    def _callback(self, function: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: Value) -> tuple[Value, ...] | None:
            result = function(*map(self.outward, arguments))
            outputs = result if isinstance(result, tuple) else () if result is None else (result,)
            inward = self._for_callback().inward
            return tuple(inward(_owned(each)) for each in outputs) or None

        call.__name__ = getattr(function, "__name__", "function").strip("<>")
        return call

    def _for_callback(self) -> Exchange:
        """Another exchange, since only the caller's arguments decide what comes back flat."""
        return Exchange(self._as_callable)

    def outward(self, value: Value) -> Any:
        """The Python value for an Octave one, with which it shares nothing."""
        if type(value) is Scalar:
            return value.real
        if isinstance(value, Matrix):
            return _text_out(value) if isinstance(value, Text) else self._numbers_out(value)
        if isinstance(value, Cell):
            return object_array(list(map(self.outward, elements(value))), value.array.shape)
        if isinstance(value, Struct):
            records = [{k: self.outward(v) for k, v in each.items()} for each in elements(value)]
            if len(records) == 1:
                return records[0]
            marks = Marks(field_names=tuple(field_names(value)))
            return OctaveArray.of(object_array(records, value.array.shape), marks)
        if isinstance(value, Handle | Instance):
            return self._as_callable(value)
        return to_python(value)

    def _numbers_out(self, value: Matrix) -> object:
        array = value.array
        kind = array.dtype.kind
        keeps_class = array.itemsize == 8 if kind == "i" else kind == "c" and not array.imag.any()
        if array.size == 1:
            if keeps_class:
                return _KEEPING_CLASS[array.dtype.name](array.item())
            return to_python(from_array(array))
        is_row = False
        if self._flat_lengths and self._comes_back_flat(array):
            is_row, array = len(array) == 1, array.flatten()
        else:
            array = array.copy("K")
        return OctaveArray.of(array, Marks(is_row, keeps_class)) if is_row or keeps_class else array

    def _comes_back_flat(self, array: NDArray[Any]) -> bool:
        """Where flat vectors and columns both went in, a result follows those of its length."""
        if array.ndim > 2 or 1 not in array.shape or array.shape in self._shapes:
            return False
        return array.size in self._flat_lengths or not any(
            shape[1:] == (1,) and shape[0] > 1 for shape in self._shapes
        )


def _as_array(data: object) -> NDArray[Any]:
    if np.ma.is_masked(data):
        raise ValueError("Octave has no masked arrays; use array.filled(np.nan)")
    array = np.asarray(data)
    is_opaque = array.dtype == object and array.ndim == 0 and array.item() is data
    if is_opaque or type(data).__name__ in _LOADMAT_OBJECTS:
        raise TypeError(f"a value of type '{type(data).__name__}' has no Octave value")
    # Columns of ints, floats and bools reach NumPy from pandas as objects.
    if array.dtype == object and hasattr(data, "dtypes") and is_numeric_list(array.tolist()):
        return array.astype(float)
    return array


def _owned(data: object) -> object:
    """With its arrays copied, since the function that returned them may use them again."""
    if isinstance(data, dict):
        return {name: _owned(each) for name, each in data.items()}
    if isinstance(data, tuple | list):
        return (tuple if isinstance(data, tuple) else list)(map(_owned, data))
    return data.copy() if isinstance(data, np.ndarray) else data


def _outgrows_double(integers: NDArray[np.int64]) -> bool:
    return bool(
        integers.size and (integers.max() > _LARGEST_EXACT or integers.min() < -_LARGEST_EXACT)
    )


def _is_mat_struct(data: object) -> bool:
    """Whether it is a struct from `loadmat(struct_as_record=False)`, told without SciPy."""
    return type(data).__name__ == "mat_struct" and hasattr(data, "_fieldnames")


def _fields_of(mat_struct: object) -> dict[str, object]:
    return {name: each for name, each in vars(mat_struct).items() if name != "_fieldnames"}


def _shared_fields(items: Sequence[object]) -> tuple[str, ...] | None:
    """The fields, if the items are `mat_struct`s that make one struct array."""
    if not all(map(_is_mat_struct, items)):
        return None
    names = {tuple(_fields_of(each)) for each in items}
    return names.pop() if len(names) == 1 else None


def _text_in(data: str | bytes | os.PathLike[str]) -> Text:
    if isinstance(data, EmptyText):
        return Text.of(np.zeros(data.size, np.uint8))
    text = os.fspath(data)
    kind = DoubleQuoted if isinstance(data, EscapedText) else Text
    return kind(decode(text) if isinstance(text, bytes) else text)


def _chars_in(strings: NDArray[Any], marks: Marks) -> Text:
    """Each string runs along a further, last dimension, as in `scipy.io`."""
    rows = [each if isinstance(each, bytes) else encode(each) for each in strings.ravel().tolist()]
    if strings.ndim == 0:
        return _text_in(rows[0])
    width = max([marks.text_width or 0, *map(len, rows)])
    if not rows and strings.ndim > 1 and marks.text_width is None:
        width = 1  # `loadmat(chars_as_strings=False)` gives single characters
    padding = b" " if marks.text_width is None else b"\0"
    data = b"".join(row.ljust(width, padding) for row in rows)
    return Text.of(np.frombuffer(data, np.uint8).reshape(trimmed((*strings.shape, width))))


def _text_out(text: Text) -> object:
    chars = text.array
    if chars.ndim == 2 and len(chars) <= 1:
        string = str(text)
        if not string and chars.shape != (0, 0):
            empty = EmptyText()
            empty.size = chars.shape
            return empty
        return EscapedText(string) if isinstance(text, DoubleQuoted) and "\\" in string else string
    *shape, width = chars.shape
    rows = [decode(row.tobytes()) for row in chars.reshape(np.prod(shape), width)]
    strings = np.array(rows, f"U{max(width, 1)}").reshape(shape)
    loses_width = not rows or any(row.endswith("\0") for row in rows)
    return OctaveArray.of(strings, Marks(text_width=width)) if loses_width else strings
