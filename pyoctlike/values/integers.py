"""Exact arithmetic on 64-bit integers, which a double cannot hold.

A result is the true one, rounded half away from zero and clamped to its class.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values.array_types import Elements, Integers, Numbers
from pyoctlike.values.classes import saturate

Rounding = Callable[[int, int], int]

_DOUBLE_OPERATIONS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    ".*": np.multiply,
    "./": np.divide,
    ".^": np.float_power,
}
# Python computes this many results sooner than NumPy gets started.
_FEW = 16


def is_wide(array: Elements) -> bool:
    return array.dtype.kind in "iu" and array.itemsize == 8


def rounded_quotient(numerator: int, denominator: int) -> int:
    size = (2 * abs(numerator) + abs(denominator)) // (2 * abs(denominator))
    return size if (numerator < 0) == (denominator < 0) else -size


def arithmetic(symbol: str, a: Numbers, b: Numbers, dtype: np.dtype) -> Numbers:
    """`a symbol b` in the 64-bit class `dtype`. One operand may be of floats."""
    estimate = _DOUBLE_OPERATIONS[symbol](a, b, dtype=np.float64)
    if estimate.size > _FEW and symbol != ".^" and _is_whole(a) and _is_whole(b):
        return _of_whole_numbers(symbol, a, b, estimate, dtype)
    return corrected(saturate(estimate, dtype), estimate, symbol, a, b)


def corrected(
    result: Integers,
    estimate: Numbers,
    symbol: str,
    a: Numbers,
    b: Numbers,
    rounding: Rounding = rounded_quotient,
) -> Numbers:
    """Recomputes in Python's integers the elements of `result` that doubles leave in doubt.

    `result` is the double `estimate` of `a symbol b`, rounded as `rounding` does.
    """
    size = np.abs(estimate)
    halves = 2 * size
    scale = size
    if symbol in ("+", "-"):
        scale = np.abs(a, dtype=np.float64) + np.abs(b, dtype=np.float64)
    nearest = np.rint(halves)
    is_close = np.abs(halves - nearest) <= scale * 2.0**-48
    if rounding is rounded_quotient:
        is_close &= (nearest % 2 == 1) | (scale > 2.0**47)
    in_doubt = is_close & (size > 0 if symbol not in ("+", "-") else True) & (size < 2.0**65)
    if symbol == ".^":
        in_doubt &= (b >= 0) & (b == np.floor(b))
    if in_doubt.any():
        limits = np.iinfo(result.dtype)
        low, high = limits.min, limits.max
        lefts, rights = (np.broadcast_to(each, size.shape)[in_doubt].tolist() for each in (a, b))
        exact = (rounding(*_ratio(symbol, x, y)) for x, y in zip(lefts, rights, strict=True))
        result[in_doubt] = np.array([min(max(each, low), high) for each in exact], result.dtype)
    return result


def _ratio(symbol: str, x: float, y: float) -> tuple[int, int]:
    (p, q), (r, s) = x.as_integer_ratio(), y.as_integer_ratio()
    if symbol == ".^":
        # Only a base near 1 gets here with a large exponent, and its exact power has no end.
        return (p**r, q**r) if r < 1000 or q == 1 else float(x**y).as_integer_ratio()
    if symbol in ("+", "-"):
        return p * s + (r * q if symbol == "+" else -r * q), q * s
    return (p * r, q * s) if symbol == ".*" else (p * s, q * r)


def _is_whole(array: Numbers) -> bool:
    return array.dtype.kind != "f" or bool(((array % 1 == 0) & (np.abs(array) < 2.0**63)).all())


def _bits(array: Numbers) -> Numbers:
    """The numbers modulo 2^64."""
    return (array if is_wide(array) else array.astype(np.int64)).view(np.uint64)


def _of_whole_numbers(
    symbol: str, a: Numbers, b: Numbers, estimate: Numbers, dtype: np.dtype
) -> Numbers:
    """Arithmetic that wraps round is exact unless it overflows, which the estimate shows."""
    x, y = _bits(a), _bits(b)
    if symbol == "./":
        x, y = np.where(a < 0, -x, x), np.where(b < 0, -y, y)
        whole, rest = np.divmod(x, np.maximum(y, 1))
        whole += (rest >= y - rest) & (rest > 0)
        result = np.where(estimate < 0, -whole, whole).view(dtype)
    else:
        result = _DOUBLE_OPERATIONS[symbol](x, y).view(dtype)
    excess = estimate - result
    limits = np.iinfo(dtype)
    result[excess > 2.0**62] = limits.max
    result[excess < -(2.0**62)] = limits.min
    return result


def comparable(a: NDArray[Any], b: NDArray[Any]) -> tuple[Elements, Elements]:
    """Two arrays that compare as these do, where NumPy would round a 64-bit integer to a float."""
    if is_wide(b) and a.dtype.kind in "fc":
        return comparable(b, a)[::-1]
    if not (is_wide(a) and b.dtype.kind in "fc"):
        return a, b
    nearest, last_bits = a.astype(np.float64), a & 2047
    rounded_off = ((a - last_bits) - nearest) + last_bits
    is_tied = nearest == b
    return np.where(is_tied, rounded_off, nearest), np.where(is_tied, 0, b)
