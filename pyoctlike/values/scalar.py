"""One double or one logical, as a float that follows Octave's rules."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.values import upward
from pyoctlike.values.base import Array, Method, Value
from pyoctlike.values.errors import OctaveError

# The types that stand for one real number, and among them those that can be an index.
REALS: set[type] = {float, int, bool}
NUMBERS: set[type] = {float, int}
MINUS_INFINITY = float("-inf")


def _arithmetic(symbol: str, compute: Callable[[float, float], Any]) -> tuple[Method, Method]:
    """`.real` gives the bare number. Where Python's floats raise, the general route knows why."""

    def forward(self: Scalar, other: Any) -> Any:
        if type(other) in REALS:
            try:
                return Scalar(compute(self.real, other.real))
            except (ArithmeticError, TypeError):
                pass
        elif isinstance(other, Array):
            return NotImplemented
        return upward.binary(symbol, self, other)

    def reflected(self: Scalar, other: Any) -> Any:
        if type(other) in REALS:
            try:
                return Scalar(compute(other.real, self.real))
            except (ArithmeticError, TypeError):
                pass
        return upward.binary(symbol, other, self)

    return forward, reflected


def _real_power(base: float, exponent: float) -> float:
    if base == MINUS_INFINITY:  # Python's fractional powers of it are real, and Octave's are not.
        raise ArithmeticError
    return base**exponent


def _comparison(symbol: str, compare: Callable[[float, float], bool]) -> Method:
    def method(self: Scalar, other: Any) -> Any:
        if type(other) in REALS:
            return TRUE if compare(self.real, other.real) else FALSE
        return upward.binary(symbol, self, other)

    return method


class Scalar(Value, float):
    """A 1x1 double. Unlike a bare float it has `@`, `.H` and indexing, and `1 / 0` is Inf."""

    __slots__ = ()
    shape = (1, 1)

    __add__, __radd__ = _arithmetic("+", operator.add)
    __sub__, __rsub__ = _arithmetic("-", operator.sub)
    __mul__, __rmul__ = _arithmetic(".*", operator.mul)
    __matmul__, __rmatmul__ = _arithmetic("*", operator.mul)
    __truediv__, __rtruediv__ = _arithmetic("./", operator.truediv)
    __pow__, __rpow__ = _arithmetic(".^", _real_power)  # type: ignore[assignment]
    __lt__, __le__ = _comparison("<", operator.lt), _comparison("<=", operator.le)
    __gt__, __ge__ = _comparison(">", operator.gt), _comparison(">=", operator.ge)
    __eq__, __ne__ = _comparison("==", operator.eq), _comparison("!=", operator.ne)
    __hash__ = float.__hash__

    @property
    def array(self) -> Any:
        return np.array(self.real, ndmin=2)

    @property
    def T(self) -> Scalar:
        return self

    H = T

    def copy(self) -> Any:
        """A 1x1 Matrix, since a float cannot be written into."""
        return upward.Matrix.of(self.array)

    def __getitem__(self, key: Any) -> Any:
        for each in key if type(key) is tuple else (key,):
            if type(each) is slice:
                is_whole = each.start is each.stop is each.step is None
            else:
                is_whole = each is TRUE or (type(each) is float and each == 1.0)
            if not is_whole:
                return upward.read(self, key)
        return self if type(self) is not Constant else Scalar(self)

    def __neg__(self) -> Scalar:
        return Scalar(-self.real)

    def __bool__(self) -> bool:
        number = self.real
        if number != number:
            raise OctaveError("invalid conversion from NaN to logical")
        return number != 0

    def __invert__(self) -> Logical:
        return FALSE if self else TRUE

    def __index__(self) -> int:
        if not self.is_integer():
            raise TypeError(f"{self.real} is not a whole number")
        return int(self.real)

    def __setitem__(self, key: Any, value: Any) -> None:
        raise TypeError("a single number cannot be written into; write `x = x.copy()` first")

    def __reduce__(self) -> Any:
        return type(self), (self.real,)


class Logical(Scalar):
    """A 1x1 logical: TRUE or FALSE."""

    __slots__ = ()
    __bool__ = float.__bool__

    @property
    def array(self) -> Any:
        return np.array(self.real != 0, ndmin=2)

    def __and__(self, other: Any) -> Any:
        if type(other) is Logical:
            return other if self else FALSE
        return upward.binary("&", self, other)

    def __or__(self, other: Any) -> Any:
        if type(other) is Logical:
            return TRUE if self else other
        return upward.binary("|", self, other)


class Constant(Scalar):
    """`pi`, `Inf` and their kin: a number that can also be called, as in `Inf(2, 3)`."""

    function: Callable[..., Any]

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        return self.function(*arguments, nargout=nargout)


def boxed(value: Any) -> Any:
    return Scalar(value) if type(value) is float else value


def bare(value: Any) -> Any:
    return value.real if type(value) is Scalar else value


TRUE, FALSE = Logical(1), Logical(0)
REALS.update((Scalar, Logical, Constant))
NUMBERS.add(Scalar)
