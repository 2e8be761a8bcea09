"""Octave's classes: their names, and the rules for mixing and converting them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values import upward
from pyoctlike.values.array_types import Elements, Floats, Integers, Mask
from pyoctlike.values.base import Array, Value
from pyoctlike.values.blocks import in_blocks
from pyoctlike.values.containers import Cell, Object, Struct, ValueList, storage_of
from pyoctlike.values.errors import OctaveError, nonconformant, warn
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import Diagonal, DoubleQuoted, Matrix, Permutation, Text
from pyoctlike.values.scalar import Scalar
from pyoctlike.values.typed_scalar import Element

if TYPE_CHECKING:
    from scipy.sparse import csc_array

# A tuple, since `Matrix | Scalar` would be built anew at each test.
_FULL_NUMBERS, _ONE_NUMBER = (Matrix, Scalar), (Scalar, Element)
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
DTYPES: dict[str, Any] = {
    "double": np.dtype(np.float64),
    "single": np.dtype(np.float32),
    "logical": np.dtype(np.bool_),
    **{name: np.dtype(name) for name in _INTEGERS},
}
CLASS_NAMES = {dtype: name for name, dtype in DTYPES.items()} | {
    np.dtype(np.complex128): "double",
    np.dtype(np.complex64): "single",
}


class Sparse(Array):
    """Stands for all sparse values, so that SciPy is imported only by those who make one.

    `array` is a scipy.sparse csc_array. The general routes hand over to these methods.
    """

    __slots__ = ()
    array: csc_array

    def _full(self) -> Value:
        raise NotImplementedError

    def _transpose_times(self, other: object, symbol: str) -> Any:
        """`self' * other`, where `symbol` is the transpose that is written."""
        raise NotImplementedError

    @staticmethod
    def _binary(symbol: str, left: Value, right: Value) -> Value:
        raise NotImplementedError

    def _unary(self, symbol: str) -> Value:
        raise NotImplementedError

    @staticmethod
    def _concatenate(axis: int, parts: Sequence[Value]) -> Value:
        raise NotImplementedError


def full_value(value: Value) -> Value:
    return value._full() if isinstance(value, Sparse) else value


def class_of(value: Value) -> str:
    if type(value) is Scalar:
        return "double"
    if isinstance(value, Text):
        return "char"
    if isinstance(value, Cell):
        return "cell"
    if isinstance(value, Struct):
        return "struct"
    if isinstance(value, Object):
        return value._class_name
    return CLASS_NAMES[dtype_of(value)]


def dtype_of(value: Value) -> np.dtype:
    """`value.array.dtype`, without making the array of a range or a diagonal matrix."""
    if type(value) is Diagonal:
        return value._detail[0].dtype
    if type(value) is Element:
        return value._detail[1]
    return DTYPES["double"] if type(value) in (Scalar, upward.Range) else value.array.dtype


def shape_of(value: Value) -> tuple[int, ...]:
    if type(value) is Matrix:
        return value.array.shape
    if isinstance(value, _ONE_NUMBER):
        return (1, 1)
    if type(value) is upward.Range:
        return (1, value._detail[3])
    if type(value) is Diagonal:
        return value.shape
    if type(value) is Struct:
        return storage_of(value).shape
    return value._size() if isinstance(value, Object) else value.array.shape


def type_name(value: Any) -> str:
    """The name that Octave's error messages use."""
    if isinstance(value, ValueList):
        return "cs-list"
    if type(value) is Instance:
        return value._detail.type_name
    if isinstance(value, Object):
        return "function handle" if isinstance(value, upward.Handle) else "object"
    if isinstance(value, Text):
        return "string" if isinstance(value, DoubleQuoted) else "sq_string"
    if isinstance(value, Cell):
        return "cell"
    if isinstance(value, upward.Range):
        return "double_range"
    if isinstance(value, Permutation):
        return "permutation matrix"
    is_one = shape_of(value) == (1, 1) and not isinstance(value, Sparse)
    if isinstance(value, Struct):
        return "scalar struct" if is_one else "struct"
    name = class_of(value)
    if name == "logical" and is_one:
        return "bool"
    words = [
        "sparse" if isinstance(value, Sparse) else "",
        {"double": "", "single": "float", "logical": "bool"}.get(name, name),
        "complex" if dtype_of(value).kind == "c" else "",
        "diagonal" if isinstance(value, Diagonal) else "",
        "scalar" if is_one else "matrix",
    ]
    return " ".join(filter(None, words))


def has_numbers(value: object) -> bool:
    """Whether this is a full numeric, logical or char array."""
    return isinstance(value, _FULL_NUMBERS)


def is_integer(value: Value) -> bool:
    if type(value) is Matrix:
        return value.array.dtype.kind in "iu"
    return (
        isinstance(value, Matrix) and not isinstance(value, Text) and dtype_of(value).kind in "iu"
    )


def numbers(value: Value, caller: str = "") -> Any:
    """The ndarray to compute with: logicals and chars become doubles, other classes stay."""
    if not isinstance(value, _FULL_NUMBERS):
        prefix = f"{caller}: " if caller else ""
        raise OctaveError(f"{prefix}wrong type argument '{type_name(value)}'")
    array = value.array
    if array.dtype.kind == "b" or isinstance(value, Text):
        return array.astype(np.float64)
    return array


def logicals(value: Value) -> Mask:
    """The ndarray of bools that `&`, `|`, `!` and `if` see."""
    array = value.array
    if array.dtype.kind == "b":
        return array
    if array.dtype.kind in "fc" and np.count_nonzero(np.isnan(array)):
        raise OctaveError("invalid conversion from NaN to logical")
    return array != 0


def round_half_away(array: Floats) -> Floats:
    # Adding a full half would round 0.49999999999999994 up.
    nearly_half = np.nextafter(array.dtype.type(0.5), 0)
    return in_blocks(lambda x: np.trunc(x + np.copysign(nearly_half, x)), array)


def character_codes(array: NDArray[Any]) -> Integers:
    """Real numbers as the codes of chars: rounded, and 0 where there is no such char."""
    if array.dtype.kind == "f":
        if np.isnan(array).any():
            raise OctaveError("invalid conversion from NaN to character")
        array = round_half_away(array)
    if array.size and (array.min() < 0 or array.max() > 255):
        warn("range error for conversion to character value")
        array = np.where((array < 0) | (array > 255), 0, array)
    return array.astype(np.uint8)


def saturate(array: Elements, dtype: np.dtype) -> Integers:
    """Converts to an integer class as Octave does: rounding, clamping, and NaN to 0."""
    if array.dtype == dtype or array.dtype.kind == "b":
        return array.astype(dtype, copy=False)
    return in_blocks(partial(_saturated, dtype), array)


def _saturated(dtype: np.dtype, array: Elements) -> Integers:
    low, high = _LIMITS[dtype]
    if array.dtype.kind in "iu":
        own_low, own_high = _LIMITS[array.dtype]
        return np.clip(array, max(low, own_low), min(high, own_high)).astype(dtype)
    if dtype.itemsize < 8:
        clamped = np.minimum(np.maximum(array.real, low, dtype=np.float64), high)
        clamped += np.copysign(0.49999999999999994, clamped)
        clamped[np.isnan(clamped)] = 0
        return clamped.astype(dtype)
    # No double is the largest 64-bit integer.
    rounded = round_half_away(array.real)
    too_big = rounded >= float(high + 1)
    result = np.where(too_big | np.isnan(rounded), 0, np.maximum(rounded, low)).astype(dtype)
    result[too_big] = high
    return result


_LIMITS = {np.dtype(name): (np.iinfo(name).min, np.iinfo(name).max) for name in _INTEGERS}


def cast(array: Elements, dtype: np.dtype) -> Any:
    """Converts to `dtype`'s class; complex numbers stay complex where the class allows."""
    if dtype.kind in "iu":
        return saturate(array, dtype)
    if array.dtype.kind == "c" and dtype.kind == "f":
        dtype = np.result_type(dtype, np.complex64)
    return array.astype(dtype, copy=False)


def common_dtype(*dtypes: np.dtype) -> np.dtype:
    """Where classes meet, the first integer class wins, then single, then double."""
    for dtype in dtypes:
        if dtype.kind in "iu":
            return dtype
    kinds = "".join([dtype.char for dtype in dtypes])
    if not kinds.strip("?"):
        return DTYPES["logical"]
    is_single = "f" in kinds or "F" in kinds
    if "D" in kinds or "F" in kinds:
        return np.dtype(np.complex64 if is_single else np.complex128)
    return DTYPES["single" if is_single else "double"]


def trimmed(shape: Sequence[int]) -> tuple[int, ...]:
    """Octave drops trailing dimensions of 1 after the second."""
    length = len(shape)
    while length > 2 and shape[length - 1] == 1:
        length -= 1
    return tuple(shape[:length])


def with_dimensions(array: Elements, count: int) -> Any:
    """`array` with trailing dimensions of 1 added, up to `count`."""
    missing = count - array.ndim
    return array.reshape(array.shape + (1,) * missing) if missing > 0 else array


def aligned(left: Elements, right: Elements, operation: str) -> tuple[Any, Any]:
    """Two ndarrays that NumPy will broadcast as Octave does, from the first dimension."""
    if left.shape == right.shape or left.shape == (1, 1) or right.shape == (1, 1):
        return left, right
    a, b = with_dimensions(left, right.ndim), with_dimensions(right, left.ndim)
    for m, n in zip(a.shape, b.shape, strict=True):
        if m != n and m != 1 and n != 1:
            raise nonconformant(operation, left.shape, right.shape)
    return a, b
