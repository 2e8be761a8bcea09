"""Bit operations."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.data_types.predicates import kind_of
from pyoctlike.library.define import Result, ShortCut, builtin
from pyoctlike.library.elements.common import is_whole, of_common_size
from pyoctlike.values import OctaveError, Value, class_of, common_dtype, numbers, saturate
from pyoctlike.values.array_types import Elements, Kernel, Numbers

_WORD = np.dtype(np.uint64)


def _on_whole_numbers(combine: Callable[[int, int], int]) -> ShortCut:
    def compute(a: float, b: float) -> float:
        if a % 1 or b % 1 or not 0 <= a < 2**53 > b >= 0:
            raise ValueError
        return combine(int(a), int(b))

    return compute


def _as_bits(array: Elements, dtype: np.dtype) -> Any:
    """Integers for an operation whose result is of the class `dtype`."""
    if dtype.kind != "f":
        return saturate(array, dtype) if dtype.kind != "b" else array
    whole = array.astype(_WORD)
    return whole if (whole == array).all() else saturate(array, _WORD)


def _combined(name: str, combine: Kernel, x: Value, y: Value) -> Elements:
    if kind_of(x) not in "fiub" or kind_of(y) not in "fiub":
        raise OctaveError(f"{name}: invalid operand type")
    a, b = x.array, y.array
    if a.dtype.kind in "iu" and b.dtype.kind in "iu" and a.dtype != b.dtype:
        raise OctaveError(f"{name}: must have matching operand types")
    if a.shape != b.shape and a.size != 1 != b.size:
        raise OctaveError(f"{name}: size of X and Y must match, or one operand must be a scalar")
    dtype = common_dtype(a.dtype, b.dtype)
    return combine(_as_bits(a, dtype), _as_bits(b, dtype)).astype(dtype, copy=False)


@builtin(
    on_numbers=_on_whole_numbers(operator.and_),
    result="elementwise",
    kernel="bits and",
    numpy="pair int np.bitwise_and({0}, {1})",
)
def bitand(x: Value, y: Value) -> Result:
    """bitand(x, y): the bits that are set in both."""
    return _combined("bitand", operator.and_, x, y)


@builtin(
    on_numbers=_on_whole_numbers(operator.or_),
    result="elementwise",
    kernel="bits or",
    numpy="pair int np.bitwise_or({0}, {1})",
)
def bitor(x: Value, y: Value) -> Result:
    """bitor(x, y): the bits that are set in either."""
    return _combined("bitor", operator.or_, x, y)


@builtin(
    on_numbers=_on_whole_numbers(operator.xor),
    result="elementwise",
    kernel="bits xor",
    numpy="pair int np.bitwise_xor({0}, {1})",
)
def bitxor(x: Value, y: Value) -> Result:
    """bitxor(x, y): the bits that are set in just one."""
    return _combined("bitxor", operator.xor, x, y)


def _width(value: Value, caller: str) -> int:
    """How many bits the class of `value` holds."""
    if kind_of(value) not in "fiu":
        raise OctaveError(f"{caller}: invalid class {class_of(value)}")
    dtype = value.array.dtype
    return np.finfo(dtype).nmant + 1 if dtype.kind == "f" else 8 * dtype.itemsize


def _shift_number(a: float, k: float) -> float:
    if a % 1 or k % 1 or not 0 <= a < 2**53 or abs(k) > 63:
        raise ValueError
    return (int(a) << int(k) if k > 0 else int(a) >> int(-k)) & (2**53 - 1)


@builtin(on_numbers=_shift_number, result="elementwise", kernel="bitshift")
def bitshift(a: Value, k: Value, n: Value | None = None) -> Result:
    """bitshift(a, k, n): a shifted left by k bits, or right if k < 0, and cut to n bits."""
    if kind_of(a) not in "fiu":
        raise OctaveError(f"bitshift: not defined for {class_of(a)} objects")
    kept = 64 if n is None else integer_argument(n, "bitshift", "N")
    if not 1 <= kept <= 64:
        raise OctaveError("bitshift: N must be in the range [1,64]")
    if not is_whole(numbers(k, "bitshift")):
        raise OctaveError("bitshift: K must be a scalar or array of integers")
    array, steps = a.array, np.clip(k.array.real.astype(np.float64), -64, 64).astype(np.int64)
    if array.shape != steps.shape and array.size != 1 != steps.size:
        raise OctaveError("bitshift: size of A and N must match, or one operand must be a scalar")
    dtype, width = array.dtype, _width(a, "bitshift")
    if dtype.kind == "f":
        bits, mask = np.abs(array).astype(_WORD), 2 ** min(kept, width) - 1
    else:
        bits, mask = array, 2 ** min(kept, width) - 1
        if dtype.kind == "i":
            mask = mask % 2 ** (width - 1) - 2 ** (width - 1)
    left, right = (np.maximum(each, 0).astype(bits.dtype) for each in (steps, -steps))
    result = (bits << left >> right & mask).astype(dtype, copy=False)
    return np.where(array < 0, -result, result) if dtype.kind == "f" else result


@builtin
def bitcmp(a: Value, k: Value | None = None) -> Result:
    """bitcmp(a), bitcmp(a, k): a with every bit of its class, or its lowest k bits, inverted."""
    width, array = _width(a, "bitcmp"), a.array
    bits = width if k is None else min(max(integer_argument(k, "bitcmp", "K"), 0), width)
    if array.dtype.kind != "f" and bits == width:
        return ~array
    return (~_as_bits(array, array.dtype) & (2**bits - 1)).astype(array.dtype)


def _single_bits(n: Value, most: int, caller: str) -> Numbers:
    places = numbers(n, caller).real
    if not ((places >= 1) & (places <= most)).all():
        raise OctaveError(f"{caller}: N must be in the range [1,{most}]")
    return np.uint64(1) << (places - 1).astype(_WORD)


@builtin
def bitget(a: Value, n: Value) -> Result:
    """bitget(a, n): bit n of a, where the lowest is bit 1."""
    masks = _single_bits(n, _width(a, "bitget"), "bitget")
    dtype = a.array.dtype
    message = "bitget: A and N must be the same size, or scalars"
    array, masks = of_common_size([a.array, masks], message)
    bits = _as_bits(array, dtype)
    usable = masks.astype(bits.dtype)
    return bits & np.maximum(usable, 0) != 0


@builtin
def bitset(a: Value, n: Value, val: Value | None = None) -> Result:
    """bitset(a, n), bitset(a, n, val): a with bit n set to 1, or to val."""
    most = _width(a, "bitset") - (kind_of(a) == "i")
    if (a.array < 0).any():
        raise OctaveError("bitset: A must be >= 0")
    wanted = np.ones((1, 1)) if val is None else numbers(val, "bitset")
    array, masks, wanted = of_common_size(
        [a.array, _single_bits(n, most, "bitset"), wanted],
        "bitset: A, N, and VAL must be the same size or scalar",
    )
    bits = saturate(array, _WORD)
    return np.where(wanted != 0, bits | masks, bits & ~masks).astype(array.dtype)
