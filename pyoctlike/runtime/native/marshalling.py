"""Values into the words that native code works on, and back."""

from __future__ import annotations

import ctypes
import struct
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.backends.native import interface as at
from pyoctlike.backends.native.interface import ENTRY, FORMS, INTEGERS, KINDS, LARGEST, TEXTS, Seen
from pyoctlike.values import (
    FALSE,
    TRUE,
    Diagonal,
    DoubleQuoted,
    Logical,
    Matrix,
    Range,
    Scalar,
    Sparse,
    Text,
    Value,
    from_array,
    ranges,
)
from pyoctlike.values.scalar import bare
from pyoctlike.values.typed_scalar import COMPLEX, Element, element_of

_DTYPES = {kind: np.dtype(kind) for kind in ("double", *INTEGERS)} | {"logical": np.dtype(bool)}
_KINDS = {dtype: kind for kind, dtype in _DTYPES.items()}
_DTYPES |= dict.fromkeys(TEXTS, np.dtype(np.uint8)) | {"complex": COMPLEX}
_TEXT_CLASSES = {"char": Text, "escaped": DoubleQuoted}
_TEXT_KINDS: dict[type, str] = {kind: name for name, kind in _TEXT_CLASSES.items()}
_FORMS: dict[type, str] = {Matrix: "array", Range: "range", Diagonal: "diagonal"}
DOUBLE, COMPLEX_NUMBER, _LOGICAL = Seen("double"), Seen("complex"), Seen("logical")
# The class and the form that each tag stands for.
TAGGED = {Seen(kind, form).tag: (kind, form) for kind in KINDS for form in FORMS}
DOUBLE_TAG = DOUBLE.tag
_array_seen = cache(Seen)
_LARGEST_LAZY = 10 * LARGEST


def seen_of(value: Any) -> Seen | None:
    """None for what native code does not take."""
    kind = type(value)
    if kind is float or kind is Scalar:
        return DOUBLE
    if kind is Logical:
        return _LOGICAL
    if kind is Element:
        dtype = value._detail[1]
        return (
            COMPLEX_NUMBER if dtype is COMPLEX else Seen(_KINDS[dtype]) if dtype in _KINDS else None
        )
    if kind is Range or kind is Diagonal:
        rows, columns = value.shape
        if rows * columns > _LARGEST_LAZY or (kind is Diagonal and rows != columns):
            return None
    elif kind is not Matrix and kind not in _TEXT_KINDS:
        return _seen_of_sparse(value) if isinstance(value, Sparse) else None
    array = value.array
    if array.dtype is COMPLEX:
        is_plain = kind is Matrix and array.ndim == 2 and array.size > 1 and array.flags.aligned
        is_whole = not any(step % array.itemsize for step in array.strides)
        if not (is_plain and is_whole):
            return None
        return _array_seen("complex", "array", len(array) == 1, array.shape[1] == 1, True)
    name = _TEXT_KINDS.get(kind) or _KINDS.get(array.dtype)
    if name is None or array.ndim > 3 or not (flags := array.flags).aligned:
        return None
    if array.ndim == 3:
        return Seen(name, "volume", is_strided=True)
    rows, columns = array.shape
    if rows == 1 == columns and kind in _TEXT_KINDS:
        return Seen(name)
    is_row, is_column = rows == 1 != columns, columns == 1 != rows
    is_empty = not array.size
    return _array_seen(
        name, _FORMS.get(kind, "array"), is_row, is_column, not flags.f_contiguous, is_empty
    )


def _seen_of_sparse(value: Sparse) -> Seen | None:
    from pyoctlike.values.sparse_kernels import plainly_laid_out

    if (array := plainly_laid_out(value.array)) is None:
        return None
    value.array = array
    return Seen("double", "sparse", is_strided=True)


def number_in(value: Any) -> complex:
    """Of a value whose form is a number."""
    if isinstance(value, float):
        return value.real
    return value._detail[0] if type(value) is Element else value.array.item()


def address_of(array: NDArray[Any]) -> int:
    """The first field of NumPy's public `PyArrayObject`. `array.ctypes` takes ten times as long."""
    return _POINTER_AT(id(array) + _HEAD).value or 0


_POINTER_AT, _HEAD = ctypes.c_void_p.from_address, object.__basicsize__


def number_value(kind: str, real: float, imaginary: float = 0.0) -> Value | float:
    if kind == "double" or (kind == "complex" and not imaginary):
        return real
    if kind == "logical":
        return TRUE if real else FALSE
    if kind == "complex":
        return element_of(complex(real, imaginary), COMPLEX)
    if kind in TEXTS:
        return _TEXT_CLASSES[kind].of(np.full((1, 1), real, np.uint8))
    return element_of(int(real), _DTYPES[kind])


def _copy_of(kind: str, address: int, rows: int, columns: int) -> NDArray[Any]:
    array = np.empty((rows, columns), _DTYPES[kind], "F")
    ctypes.memmove(address_of(array), address, array.nbytes)
    return array


class State:
    """The words, as integers and as doubles."""

    def __init__(self, count: int, model: State | None = None) -> None:
        kind = ctypes.c_int64 * count
        self.memory: ctypes.Array[ctypes.c_int64] = (
            kind.from_buffer_copy(model.memory) if model else kind()
        )
        view = memoryview(self.memory).cast("B")
        self.integers, self.reals = view.cast("q"), view.cast("d")

    def put(self, offset: int, value: Any, seen: Seen) -> None:
        words = self.integers
        words[offset + at.TAG] = seen.tag
        if seen.form == "number":
            number = number_in(value)
            self.reals[offset + at.FIRST], self.reals[offset + at.SECOND] = number.real, number.imag
            return
        array = value.array
        words[offset + at.ROWS], words[offset + at.COLUMNS] = array.shape[:2]
        if seen.form == "sparse":
            parts = {at.DATA: array.data, at.DOWN: array.indptr, at.ACROSS: array.indices}
            for word, part in parts.items():
                words[offset + word] = address_of(part)
            return
        words[offset + at.DATA] = address_of(array)
        if seen.is_strided:
            steps = [step // array.itemsize for step in array.strides]
            words[offset + at.DOWN], words[offset + at.ACROSS] = steps[:2]
            self.reals[offset + at.FIRST], self.reals[offset + at.SECOND] = (
                array.shape[-1],
                steps[-1],
            )

    def taken(self, offset: int, before: Any) -> Value | float | None:
        """A variable's new value; None if it has none, or still has the array that it had."""
        words, reals = self.integers, self.reals
        if not words[offset + at.TAG]:
            return None
        kind, form = TAGGED[words[offset + at.TAG]]
        if form == "number":
            return number_value(kind, reals[offset + at.FIRST], reals[offset + at.SECOND])
        if form != "no columns" and words[offset + at.OWNER] == at.FOREIGN:
            return None
        if form in ("range", "no columns"):
            return ranges.colon(*reals[offset + at.FIRST : offset + at.THIRD + 1])
        array = _copy_of(kind, *words[offset + at.DATA : offset + at.COLUMNS + 1])
        if type(before) is Matrix and not before.array.flags.f_contiguous:
            # As the bytecode had laid it out.
            array = np.ascontiguousarray(array)
        if kind in TEXTS:
            return _TEXT_CLASSES[kind].of(array)
        if form == "diagonal":
            return Diagonal.of(array)
        return Matrix.of(array) if words[offset + at.IS_BOXED] else bare(from_array(array))


def table_seen(value: Any) -> Seen | None:
    seen = seen_of(value)
    if not seen or seen.form not in ("number", "array") or seen.kind == "complex":
        return None
    # A matrix that lies by rows is copied. BLAS would round a copy of a strided vector otherwise.
    is_copied = (
        not (seen.is_row or seen.is_column) and seen.is_strided and value.array.size <= LARGEST
    )
    return seen._replace(is_strided=False) if is_copied else None if seen.is_strided else seen


class Table:
    """The elements of a cell, or one field of each record, by columns."""

    def __init__(self, values: list[Value]) -> None:
        self._arrays: list[NDArray[Any]] = []
        entries = bytearray().join(map(self._entry, values))
        self.words = np.frombuffer(entries, np.int64).reshape(-1, ENTRY)
        self._before = self.words.copy()
        # Whether it has only numbers and text, and few enough that keeping them costs little.
        tags, _, rows, columns = self.words.T
        self.is_light = bool(tags.all()) and rows @ columns < _LARGEST_LAZY

    def _entry(self, value: Value) -> bytes:
        if type(value) is Scalar:
            return _NUMBER_ENTRY(DOUBLE_TAG, value)
        seen = table_seen(value)
        if seen is None:
            return bytes(8 * ENTRY)
        if seen.form == "number":
            return _NUMBER_ENTRY(seen.tag, number_in(value))
        self._arrays.append(array := np.asfortranarray(value.array))
        return _ARRAY_ENTRY(seen.tag, address_of(array), *array.shape)

    def changes(self) -> list[tuple[int, Value | float]]:
        places = np.flatnonzero((self.words != self._before).any(1))
        entries, numbers = self.words[places].tolist(), self.words[places, 1].view(float).tolist()
        return list(zip(places.tolist(), map(_in_entry, entries, numbers), strict=True))


def _in_entry(words: list[int], number: float) -> Value | float:
    kind, form = TAGGED[words[0]]
    if form == "number":
        return number_value(kind, number)
    array = _copy_of(kind, *words[1:])
    return _TEXT_CLASSES[kind].of(array) if kind in TEXTS else from_array(array)


_NUMBER_ENTRY, _ARRAY_ENTRY = struct.Struct("=qd16x").pack, struct.Struct("=4q").pack
