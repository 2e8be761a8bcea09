"""One complex, single or integer number, so that a loop over such numbers need not call NumPy."""

from __future__ import annotations

import operator
from cmath import isfinite
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.values import upward
from pyoctlike.values.array_types import Numbers
from pyoctlike.values.base import Method, new
from pyoctlike.values.matrix import Matrix
from pyoctlike.values.scalar import FALSE, REALS, TRUE, Scalar

COMPLEX, SINGLE = np.dtype(np.complex128), np.dtype(np.float32)
LIMITS = {
    np.dtype(name): (np.iinfo(name).min, np.iinfo(name).max)
    for name in ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
}
DTYPES = {COMPLEX, SINGLE, *LIMITS}
# A double does not hold all of these, so they are computed only as Python's integers.
_WIDE = {np.dtype(np.int64), np.dtype(np.uint64)}


def element_of(number: Any, dtype: np.dtype) -> Any:
    """`number` as a value of class `dtype`. Raises ArithmeticError or ValueError if not finite."""
    if dtype is COMPLEX:
        if not isfinite(number):
            raise ArithmeticError
        if not number.imag:
            return Scalar(number.real)
    elif dtype is SINGLE:
        number = np.float32(number)
    else:
        low, high = LIMITS[dtype]
        if type(number) is not int:
            number = int(number + (0.49999999999999994 if number > 0 else -0.49999999999999994))
        number = low if number < low else high if number > high else number
    value = new(Element)
    value._detail = number, dtype
    return value


def _arithmetic(symbol: str, compute: Callable[[Any, Any], Any]) -> tuple[Method, Method]:
    """With a real number or another of its own class. All else takes the general route."""

    def whole(number: float) -> int:
        if compute is operator.truediv or number % 1:
            raise ValueError
        return int(number)

    def forward(self: Element, other: Any) -> Any:
        number, dtype = self._detail
        is_alike = type(other) is Element and other._detail[1] is dtype
        if is_alike or type(other) in REALS:
            right = other._detail[0] if is_alike else other.real
            try:
                return element_of(compute(number, whole(right) if dtype in _WIDE else right), dtype)
            except (ArithmeticError, ValueError):
                pass
        return upward.binary(symbol, self, other)

    def reflected(self: Element, other: Any) -> Any:
        number, dtype = self._detail
        if type(other) in REALS:
            left = other.real
            try:
                return element_of(compute(whole(left) if dtype in _WIDE else left, number), dtype)
            except (ArithmeticError, ValueError):
                pass
        return upward.binary(symbol, other, self)

    return forward, reflected


def _comparison(symbol: str, compare: Callable[[Any, Any], Any]) -> Method:
    def method(self: Element, other: Any) -> Any:
        number, dtype = self._detail
        if dtype is not COMPLEX:
            if type(other) in REALS:
                return TRUE if compare(number, other.real) else FALSE
            if type(other) is Element and other._detail[1] is dtype:
                return TRUE if compare(number, other._detail[0]) else FALSE
        return upward.binary(symbol, self, other)

    return method


def _power(base: Any, exponent: float) -> np.number | complex:
    if exponent == 2:
        return base * base
    if exponent == 3 and type(base) is complex:
        return base * (base * base)
    if type(base) is not np.float32 or not base > 0 or exponent == -1:
        raise ArithmeticError
    return base ** np.float32(exponent)


class Element(Matrix):
    """A 1x1 matrix that keeps a Python number and its dtype, and makes its array on demand."""

    __slots__ = ()

    __add__, __radd__ = _arithmetic("+", operator.add)
    __sub__, __rsub__ = _arithmetic("-", operator.sub)
    __mul__, __rmul__ = _arithmetic(".*", operator.mul)
    __matmul__, __rmatmul__ = _arithmetic("*", operator.mul)
    __truediv__, __rtruediv__ = _arithmetic("./", operator.truediv)
    __pow__ = _arithmetic(".^", _power)[0]
    __lt__, __le__ = _comparison("<", operator.lt), _comparison("<=", operator.le)
    __gt__, __ge__ = _comparison(">", operator.gt), _comparison(">=", operator.ge)
    __eq__, __ne__ = _comparison("==", operator.eq), _comparison("!=", operator.ne)

    def __neg__(self) -> Any:
        number, dtype = self._detail
        return element_of(-number, dtype)

    @property
    def array(self) -> Numbers:  # type: ignore[override]
        return np.array(self._detail[0], self._detail[1], ndmin=2)

    def copy(self) -> Any:
        return Matrix.of(self.array)

    def __reduce__(self) -> Any:
        return Matrix.of, (self.array,)
