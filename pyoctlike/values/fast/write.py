"""The writes that fill loops, for their common case. As in `read`, a 1x1 double may be bare."""

from __future__ import annotations

from math import floor, isfinite
from sys import getrefcount
from typing import Any
from weakref import ref

from numpy import ndarray, putmask, uint8
from numpy.typing import NDArray

from pyoctlike.values import assignment
from pyoctlike.values.base import (
    SOLE_ARRAY,
    SOLE_BASE,
    Array,
    is_unshared,
)
from pyoctlike.values.fast.read import (
    FAILED,
    block_of,
    extent,
    is_vector_of_doubles,
    picked,
    position,
)
from pyoctlike.values.matrix import ALL, BOOL, DOUBLE, Matrix, Text
from pyoctlike.values.scalar import NUMBERS, Logical, Scalar, bare
from pyoctlike.values.typed_scalar import COMPLEX, DTYPES, Element, element_of


def set_element_in(box: Any, key: tuple[Any, ...], value: Any) -> None:
    """`box(i, j, k, ...) = value`."""
    if type(box) is Matrix and type(value) is float and box.array.dtype is DOUBLE:
        if box.array.ndim == len(key) and is_unshared(box):
            try:
                box.array[position(key)] = value
                return
            except FAILED:
                pass
    set_block(box, key, value)


def _write(box: Any, key: Any, value: Any) -> None:
    if isinstance(box, Matrix):
        assignment.assign(box, key, value)
    else:
        box[key] = value


def set_element(box: Any, index: Any, value: Any) -> None:
    """`box(index) = value`."""
    array: NDArray[Any] | None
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
                    elif append(box, array, at, value):
                        return
            except FAILED:
                pass
            array = None
    elif type(index) is Scalar:
        set_element(box, index.real, value)
        return
    if not _set_otherwise(box, index, value):
        _write(box, index, value)


def push(box: Any, value: Any) -> None:
    """`box(end + 1) = value`."""
    if type(box) is Matrix and type(value) is float and getrefcount(box.array) == SOLE_ARRAY:
        if box.array.dtype is DOUBLE and getrefcount(box.array.base) == SOLE_BASE:
            if append(box, box.array, box.array.size + 1, value):
                return
    elif type(box) is Text is type(value) and value.array.size == 1:
        shape = box.array.shape
        if shape == (0, 0) or (shape == (1, shape[1]) and shape[1] < _SHORT_TEXT):
            data = box.array.tobytes() + value.array.tobytes()
            box.array = ndarray((1, len(data)), uint8, data)
            return
    set_element(box, extent(box, 0, 1) + 1, value)


# Copying a row this long takes less time than making room after it.
_SHORT_TEXT = 2000


def _number_for(box: Any, value: Any) -> Any:
    """What to store in `box` for one element, if its class stays; else None."""
    if type(box) is Text:
        is_character = type(value) is Text and value.array.size == 1
        return value.array.item() if is_character else None
    if type(box) is Matrix and (dtype := box.array.dtype) in DTYPES:
        if type(value) is float and dtype is not COMPLEX and isfinite(value):
            value = element_of(value, dtype)
        if type(value) is Element and value._detail[1] is dtype:
            return value._detail[0]
    return None


def _set_otherwise(box: Any, index: Any, value: Any) -> bool:
    """One element of another class, or several of a vector of doubles."""
    if type(index) is float:
        number = _number_for(box, value)
        if number is not None and 1 <= index <= box.array.size and index % 1 == 0:
            if is_unshared(box):
                box.array.T.flat[floor(index) - 1] = number
                return True
    elif type(index) is Matrix is type(box) and type(value) is float and index.array.dtype is BOOL:
        if box.array.dtype is DOUBLE and box.array.shape == index.array.shape and is_unshared(box):
            # putmask walks by rows.
            putmask(box.array.T, index.array.T, value)
            return True
    elif (
        type(index) is Matrix is type(box) and is_vector_of_doubles(box.array) and is_unshared(box)
    ):
        places = picked(box.array, index.array)
        if type(value) is Matrix and value.array.dtype is DOUBLE:
            fits = type(places) is list and value.array.shape in (
                (1, len(places)),
                (len(places), 1),
            )
            value = value.array.ravel() if fits else None
        elif type(value) is not float:
            value = None
        if places is not None and value is not None and box.array.flags.f_contiguous:
            if type(places) is not list or max(places) < box.array.size:
                box.array.ravel()[places] = value
                return True
    return False


_HOLDS = {Logical: BOOL}


def _owns_base(box: Array) -> bool:
    if getrefcount(box.array.base) != SOLE_BASE:
        return False
    return getattr(box.array.base, "base", True) is None


def append(box: Array, array: Any, length: int, value: Any) -> bool:
    """Lengthens a vector within the room that `assignment.grow` has left it."""
    buffer = array.base
    corner, size = getattr(box, "_detail", None), array.size
    if type(corner) is not ref or corner() is not array:
        return False
    rows, columns = buffer.shape
    if rows == 1 and length <= columns:
        array = buffer[:, :length]
        array[0, length - 1] = value
    elif columns == 1 and length <= rows and size > 1:
        array = buffer[:length]
        array[length - 1, 0] = value
    else:
        return False
    box.array, box._detail = array, ref(array)
    return True


def set_element_at(box: Any, row: Any, column: Any, value: Any) -> None:
    """`box(row, column) = value`."""
    array: NDArray[Any] | None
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
            except FAILED:
                pass
            array = None
    elif type(row) is Scalar or type(column) is Scalar:
        set_element_at(box, bare(row), bare(column), value)
        return
    if type(row) is type(column) is float and (number := _number_for(box, value)) is not None:
        if box.array.ndim == 2 and is_unshared(box):
            try:
                box.array[position((row, column))] = number
                return
            except FAILED:
                pass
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
    corner = getattr(box, "_detail", None)
    buffer: Any = box.array.base  # There is one if the array is a corner.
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
        view = block_of(box.array, key)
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
