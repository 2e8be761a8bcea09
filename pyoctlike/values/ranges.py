"""`start:step:stop`, and the values that a `for` loop walks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, chain, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values.array_types import Floats
from pyoctlike.values.base import Array, Value, new, set_array
from pyoctlike.values.classes import is_integer, type_name
from pyoctlike.values.containers import Cell, ValueList
from pyoctlike.values.conversion import spread, wrap
from pyoctlike.values.end_keyword import defer, has_end
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.instances import Instance, apply_operator
from pyoctlike.values.matrix import Matrix, Text
from pyoctlike.values.scalar import FALSE, REALS, TRUE, Scalar

_EXACT = 2.0**53
_ENDLESS = 2**63 - 1
_EPSILON = 2.0**-52


def _last(start: float, step: float, stop: float, length: int) -> float:
    if length == 1:
        return start
    last = start + (length - 1) * step
    if start.is_integer() and step.is_integer():
        return stop if last == stop else last  # They may be zeros of unlike signs.
    return min(last, stop) if step > 0 else max(last, stop)


def _elements(start: float, step: float, stop: float, length: int) -> Floats:
    if length >= _EXACT:
        if math.isinf(stop - start):
            raise OctaveError("range with infinite number of elements cannot be stored")
        raise MemoryError
    elements = np.arange(length, dtype=np.float64)
    if step != 1 and length > 1:
        elements *= step
    if length:
        elements += start
        elements[0], elements[-1] = start, _last(start, step, stop, length)
    return elements.reshape(1, length)


# Loops make the same short ranges again and again.
_short_elements = lru_cache(maxsize=256)(_elements)
_SHORT = 64
# Above this length, reading a few elements does not make them all.
_LONG = 10**6


class Range(Matrix):
    """A row of evenly spaced doubles that takes no memory until its elements are wanted."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name != "array":
            raise AttributeError(name=name, obj=self)
        is_short = self._detail[3] <= _SHORT and 0 not in (self._detail[0], self._detail[2])
        set_array(self, (_short_elements if is_short else _elements)(*self._detail))
        return self.array

    @property
    def shape(self) -> tuple[int, ...]:
        return (1, self._detail[3])

    def copy(self) -> Any:
        twin = new(Range)
        twin._detail = self._detail
        if self._detail[3] > _SHORT:
            with suppress(AttributeError):  # A range that is still lazy has a lazy twin.
                twin.array = Array.__dict__["array"].__get__(self)
        return twin

    def __iter__(self) -> Iterator[float]:  # type: ignore[override]
        start, step, _, length = self._detail
        if not length:
            return iter(())
        if start.is_integer() and step.is_integer():
            if length == _ENDLESS:
                return count(start, step)
            return accumulate(repeat(step, length - 1), initial=start)
        return chain((start + k * step for k in range(length - 1)), (_last(*self._detail),))

    def __reduce__(self) -> Any:
        return colon, self._detail[:3]

    __setitem__ = Array.__setitem__


def range_parts(value: Range) -> tuple[float, float, float, int]:
    """Start, step, the stop as it was written, and the number of elements."""
    return value._detail


def is_long(value: Range) -> bool:
    return _LONG < value._detail[3] < _ENDLESS


def element_at(value: Range, position: int) -> float:
    """The element at a zero-based position. Raises IndexError past the end."""
    start, step, _, length = value._detail
    if position < length - 1:
        return start + position * step if position else start
    if position >= length:
        raise IndexError
    return _last(*value._detail)


def elements_at(value: Range, positions: NDArray[np.intp]) -> NDArray[np.float64]:
    start, step, _, length = value._detail
    elements = start + positions * step
    elements[positions == 0] = start
    elements[positions == length - 1] = _last(*value._detail)
    return elements


def range_length(start: float, step: float, stop: float) -> int:
    if step == 0 or (stop < start if step > 0 else stop > start):
        return 0
    if math.isinf(step) or (start + step > stop if step > 0 else start + step < stop):
        return 1
    steps = (stop - start) / step
    if not steps < _EXACT:
        return _ENDLESS
    # An element that passes the stop only by rounding still belongs.
    whole = math.floor(steps)
    beyond = start + (whole + 1) * step
    reaches = abs(beyond - stop) < 3 * _EPSILON * max(abs(beyond), abs(stop))
    return whole + 1 + (reaches or whole + 1 - steps < 3 * _EPSILON * steps)


def colon(*limits: Any) -> Any:
    """`colon(start, stop)` or `colon(start, step, stop)`: Octave's `start:step:stop`."""
    if len(limits) == 2 and type(start := limits[0]) is type(stop := limits[1]) is float:
        if start.is_integer() and stop.is_integer() and -1e14 < start < 1e14 > stop:
            result = new(Range)
            result._detail = (start, 1.0, stop, int(stop - start) + 1 if start <= stop else 0)
            return result
    if ValueList in map(type, limits):
        if limits[1:]:
            raise OctaveError("incompatible types found in range expression")
        return colon(*spread(limits))
    if len(limits) not in (2, 3):
        raise OctaveError("Invalid call to colon", "Octave:invalid-fun-call")
    for limit in limits:
        if type(limit) not in REALS:
            if Instance in map(type, limits):
                return apply_operator("colon", *limits)
            return defer(colon, limits) if has_end(limits) else _classed_range(limits)
    start, stop = float(limits[0].real), float(limits[-1].real)
    step = float(limits[1].real) if len(limits) == 3 else 1.0
    if start != start or step != step or stop != stop:
        return _NOT_A_NUMBER.copy()
    length = range_length(start, step, stop)
    if length and math.isnan((stop - start) / step):
        return _NOT_A_NUMBER.copy()
    result = new(Range)
    result._detail = (start, step, stop, length)
    return result


_NOT_A_NUMBER = new(Range)
_NOT_A_NUMBER._detail = (math.nan, 1.0, math.nan, 1)


class _ClassedRange(Matrix):
    """A range of integers or singles. Like any range, a loop can walk it."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:  # type: ignore[override]
        return each(self)


class _CharRange(Text):
    __slots__ = ()
    __iter__ = _ClassedRange.__iter__  # type: ignore[assignment]


def _full(limit: Value) -> Value:
    is_sparse = isinstance(limit, Array) and hasattr(limit.array, "toarray")
    return Matrix.of(limit.array[:1, :1].toarray()) if is_sparse else limit  # type: ignore[attr-defined]


def _classed_range(limits: tuple[Any, ...]) -> Value:
    operands = [_full(wrap(limit)) for limit in limits]
    if not all(isinstance(operand, Matrix | Scalar) for operand in operands):
        raise OctaveError("invalid types found in range subscript")
    arrays = [operand.array for operand in operands]
    if not all(array.size for array in arrays):
        return colon(1, 0)
    integers = {operand.array.dtype for operand in operands if is_integer(operand)}
    if len(integers) > 1:
        raise OctaveError("incompatible types found in range expression")
    if integers:
        if any(array.dtype == np.float32 for array in arrays):
            raise OctaveError("incompatible types found in range expression")
        return _integer_range([array.item(0).real for array in arrays], integers.pop())
    doubles = colon(*(float(array.flat[0].real) for array in arrays))
    if isinstance(operands[0], Text) and isinstance(operands[-1], Text):
        return _CharRange.of(doubles.array.astype(np.uint8))
    if any(array.dtype == np.float32 for array in arrays):
        # Singles come with their own, coarser rounding at the stop.
        start, step, stop, length = range_parts(doubles)
        length += bool(length and abs(start + length * step - stop) < 3.6e-7 * abs(stop))
        if length == _ENDLESS:
            _elements(start, step, stop, length)
        elements = np.float32(start) + np.arange(length, dtype=np.float32) * np.float32(step)
        elements[:1] = start
        return _ClassedRange.of(elements.reshape(1, -1))
    return doubles


def _integer_range(limits: list[float], dtype: np.dtype) -> _ClassedRange:
    bounds = np.iinfo(dtype)
    for side, limit in (("lower", limits[0]), ("upper", limits[-1])):
        if not bounds.min <= limit <= bounds.max or limit % 1:
            raise OctaveError(
                f"colon operator {side} bound invalid "
                "(not an integer or out of range for given integer type)"
            )
    step = max(min(limits[1], 2**64), -(2**64)) if len(limits) == 3 else 1
    if step % 1:
        raise OctaveError("colon operator increment invalid (not an integer)")
    start, step, stop = int(limits[0]), int(step), int(limits[-1])
    length = max((stop - start) // step + 1, 0) if step else 0
    if length >= _EXACT:
        raise MemoryError
    # Modulo 2^64, which is exact since every element fits its class.
    elements = np.arange(length, dtype=np.uint64) * (step % 2**64) + start % 2**64
    return _ClassedRange.of(elements.astype(dtype)[None])


def whole_steps(*limits: object) -> Iterator[float] | None:
    """`iter(colon(*limits))` for the commonest ranges, without making one; else None."""
    if len(limits) == 2 and type(start := limits[0]) is type(stop := limits[1]) is float:
        if start.is_integer() and stop.is_integer() and -_EXACT < start <= stop < _EXACT:
            return accumulate(repeat(1.0, int(stop - start)), initial=start)
    return None


def each(columns: object) -> Iterator[Any]:
    """The values of Octave's `for column = columns`."""
    if type(columns) is ValueList:
        raise OctaveError("invalid type in for loop expression")
    value = wrap(columns).copy()
    if not isinstance(value, Array):
        if isinstance(value, Value):
            return iter((value,))
        raise OctaveError(f"invalid type '{type_name(value)}' in for loop expression")
    if type(value) is Range:
        return map(Scalar, iter(value))
    shape = value.array.shape
    if type(value) is Matrix and shape[0] == 1 and len(shape) == 2:
        if value.array.dtype == np.float64:
            return map(Scalar, value.array[0].tolist())
        if value.array.dtype == np.bool_:
            return (TRUE if flag else FALSE for flag in value.array[0].tolist())
    if type(value) is Cell and len(shape) == 2:
        return (Cell.of(value.array[:, at : at + 1].copy()) for at in range(shape[1]))
    return (value[:, column] for column in range(1, math.prod(shape[1:]) + 1))
