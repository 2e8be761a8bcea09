"""Largest and smallest elements."""

from __future__ import annotations

from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.short_cuts import on_vectors
from pyoctlike.library.data.ordering import comparable
from pyoctlike.library.data.reductions import running
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    EMPTY,
    Matrix,
    OctaveError,
    Scalar,
    Text,
    Value,
    aligned,
    cast,
    common_dtype,
    has_numbers,
    numbers,
    shape_of,
    type_name,
    warn,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.matrix import DOUBLE
from pyoctlike.values.ranges import Range, element_at, is_long


class _Extreme(NamedTuple):
    name: str
    pick: Any
    position: Any
    beats: Any


_LARGEST = _Extreme("max", np.fmax, np.ndarray.argmax, np.greater)
_SMALLEST = _Extreme("min", np.fmin, np.ndarray.argmin, np.less)


def _operand(x: Value, caller: str) -> Elements:
    is_ready = type(x) is Matrix or (has_numbers(x) and not isinstance(x, Text))
    return x.array if is_ready else numbers(x, caller)


def _extreme(kind: _Extreme, x: Value, y: Value | None, dim: Value | None, nargout: int) -> Result:
    if y is None:
        if type(x) is Range and is_long(x):
            ends = (0, x.shape[1] - 1)
            at = ends[int(kind.position(np.array([element_at(x, each) for each in ends])))]
            return element_at(x, at), at + 1
        array = x.array if type(x) is Matrix else EMPTY.array
        if array.dtype is DOUBLE and array.size in array.shape and array.size:
            at = int(kind.position(array))
            best = array.item(at)
            if best == best:
                return best, at + 1
    elif dim is None:
        if nargout > 1:
            raise OctaveError(f"{kind.name}: 2 output arguments are not supported for two inputs")
        return _of_two(kind, x, y)
    elif 0 not in shape_of(y):
        warn(f"{kind.name}: second argument is ignored")
    array, axis = along(_operand(x, kind.name), dim, kind.name)
    if not array.shape[axis]:
        return array, np.zeros(array.shape)
    if nargout < 2 and array.dtype.kind != "c":
        return kind.pick.reduce(array, axis, None, None, True)
    if array.dtype.kind != "c" and array.shape[axis] < 32 and array.size > 4000:
        return _along_short_axis(kind, array, axis)
    keys = comparable(array)
    positions = kind.position(keys, axis, keepdims=True)
    if array.dtype.kind != "c" and not np.count_nonzero(keys != keys):
        return kind.pick.reduce(array, axis, None, None, True), positions + 1.0
    if np.isnan(array).any():
        # NumPy stops at a NaN; Octave passes over it.
        positions = (keys == kind.pick.reduce(keys, axis, keepdims=True)).argmax(
            axis, keepdims=True
        )
    return np.take_along_axis(array, positions, axis), positions + 1.0


def _along_short_axis(kind: _Extreme, array: Numbers, axis: int) -> tuple[Numbers, Numbers]:
    """NumPy searches each short row apart; a pass for each column is several times quicker."""
    slices = np.split(array, array.shape[axis], axis)
    best = reduce(kind.pick, slices)
    is_later, positions = best == best, np.ones_like(best, np.uint8)
    for candidates in slices[:-1]:
        is_later &= candidates != best
        positions += is_later
    return best, positions.astype(float)


def _of_two(kind: _Extreme, x: Value, y: Value) -> Elements:
    if not (has_numbers(x) and has_numbers(y)):
        types = f"{type_name(x)}, {type_name(y)}"
        raise OctaveError(f"{kind.name}: cannot compute {kind.name} ({types})")
    if type(y) is Scalar and type(x) is Matrix and x.array.dtype is DOUBLE:
        return kind.pick(x.array, y.real)
    a, b = aligned(_operand(x, kind.name), _operand(y, kind.name), kind.name)
    if a.dtype != b.dtype:
        both_integers = a.dtype.kind in "iu" and b.dtype.kind in "iu"
        if both_integers and a.dtype.kind != b.dtype.kind:
            types = f"{type_name(x)}, {type_name(y)}"
            raise OctaveError(f"{kind.name}: cannot compute {kind.name} ({types})")
        dtype = np.result_type(a, b) if both_integers else common_dtype(a.dtype, b.dtype)
        a, b = cast(a, dtype), cast(b, dtype)
    if a.dtype.kind != "c":
        return kind.pick(a, b)
    return np.where(kind.beats(np.abs(b), np.abs(a)) | (np.isnan(b) & ~np.isnan(a)), b, a)


def _of_vector(position: Any, array: Elements) -> Value | None:
    best = array.item(position(array)) if array.dtype is DOUBLE else np.nan
    return Scalar(best) if best == best else None


@builtin(
    on_one=on_vectors(partial(_of_vector, _LARGEST.position)),
    on_numbers=lambda a, b=np.nan: b if b > a or a != a else a,
    result="extreme",
    kernel="extreme max",
    numpy="extreme max",
)
def max_(x: Value, y: Value | None = None, dim: Value | None = None, *, nargout: int = 1) -> Result:
    """max(x), max(x, [], dim), [m, i] = max(...), max(x, y): the largest, passing over NaN."""
    return _extreme(_LARGEST, x, y, dim, nargout)


@builtin(
    on_one=on_vectors(partial(_of_vector, _SMALLEST.position)),
    on_numbers=lambda a, b=np.nan: b if b < a or a != a else a,
    result="extreme",
    kernel="extreme min",
    numpy="extreme min",
)
def min_(x: Value, y: Value | None = None, dim: Value | None = None, *, nargout: int = 1) -> Result:
    """min(x), min(x, [], dim), [m, i] = min(...), min(x, y): the smallest, passing over NaN."""
    return _extreme(_SMALLEST, x, y, dim, nargout)


def _running(kind: _Extreme, x: Value, dim: Value | None, nargout: int) -> Result:
    caller = f"cum{kind.name}"
    array, axis = along(_operand(x, caller), dim, caller)
    best = running(kind.pick, comparable(array), axis)
    if nargout < 2 and array.dtype.kind != "c":
        return best
    steps = best.swapaxes(axis, -1)
    improves = np.zeros(steps.shape, bool)
    improves[..., 1:] = (steps[..., 1:] != steps[..., :-1]) & (steps == steps)[..., 1:]
    latest = np.maximum.accumulate(improves * np.arange(steps.shape[-1]), -1)
    positions = latest.swapaxes(axis, -1)
    found = np.take_along_axis(array, positions, axis) if array.dtype.kind == "c" else best
    return found, positions + 1.0


@builtin(numpy="(vector) same: np.fmax.accumulate({0})")
def cummax(x: Value, dim: Value | None = None, *, nargout: int = 1) -> Result:
    """cummax(x), cummax(x, dim), [w, i] = cummax(...): the largest so far along a dimension."""
    return _running(_LARGEST, x, dim, nargout)


@builtin(numpy="(vector) same: np.fmin.accumulate({0})")
def cummin(x: Value, dim: Value | None = None, *, nargout: int = 1) -> Result:
    """cummin(x), cummin(x, dim), [w, i] = cummin(...): the smallest so far along a dimension."""
    return _running(_SMALLEST, x, dim, nargout)
