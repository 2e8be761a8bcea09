"""Differences, integrals and products of sampled data."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import (
    along,
    axis_argument,
    first_axis_over_one,
    first_long_axis,
    laid_along,
)
from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.data.reductions import floats, total
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    DTYPES,
    Handle,
    OctaveError,
    Text,
    Value,
    cast,
    common_dtype,
    from_array,
    handle,
    has_numbers,
    invalid_call,
    numbers,
    warn,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.operators import in_common_class


def _differences(array: Elements, order: int, axis: int) -> Any:
    lead = (slice(None),) * axis
    for _ in range(min(order, array.shape[axis])):
        array = in_common_class(np.subtract, array[*lead, 1:], array[*lead, :-1])
    return array


@builtin(
    kernel="diff",
    numpy="(vector) kept same: np.diff({0}); "
    "(table) kept same: np.diff({0}, axis=0); "
    "(vector, count) kept same: np.diff({0}, {1})",
)
def diff(x: Value, k: Value | None = None, dim: Value | None = None) -> Any:
    """diff(x), diff(x, k), diff(x, k, dim): differences of neighbours, taken k times."""
    if not has_numbers(x) or isinstance(x, Text):
        raise OctaveError("diff: X must be numeric or logical")
    array, order = numbers(x), 1
    if k is not None and not is_empty(k):
        given = numbers(k, "diff").real
        if given.size != 1 or not float(given.item()).is_integer():
            raise OctaveError("diff: order K must be a scalar or []")
        order = int(given.item())
        if order < 0:
            raise OctaveError("diff: order K must be non-negative")
    if dim is not None:
        axis = axis_argument(dim, "diff")
        if axis >= array.ndim:
            raise OctaveError("diff: DIM must be a valid dimension")
        return _differences(array, order, axis)
    axis = first_long_axis(array.shape)
    if array.shape[axis] > order or not array.size:
        return _differences(array, order, axis)
    if array.size == 1:
        return np.zeros((0, 0), array.dtype)
    # When the first long dimension is too short, Octave works along the last one instead.
    return _differences(array, order - 1, array.ndim - 1)


@builtin(kernel="dot", numpy="dot")
def dot(x: Value, y: Value, dim: Value | None = None) -> Any:
    """dot(x, y), dot(x, y, dim): the dot product of two vectors, or of matching columns."""
    if not (has_numbers(x) and has_numbers(y)) or isinstance(x, Text) or isinstance(y, Text):
        raise OctaveError("dot: X and Y must be numeric")
    a, b = numbers(x), numbers(y)
    if dim is None and a.ndim == b.ndim == 2 and 1 in a.shape and 1 in b.shape:
        if a.dtype is b.dtype and a.size == b.size and a.dtype.kind in "fc":
            return np.vdot(a, b)
        a, b = a.reshape(-1, 1), b.reshape(-1, 1)
    if a.shape != b.shape:
        raise OctaveError("dot: sizes of X and Y must match")
    if common_dtype(a.dtype, b.dtype).kind in "iu":
        return total(*along(in_common_class(np.multiply, a, b).astype(float), dim, "dot"))
    a, axis = along(a, dim, "dot")
    if a.dtype.kind == b.dtype.kind == "f" and prod(a.shape[:axis]) > 1:
        # Octave gives BLAS only the elements that lie side by side.
        return total(in_common_class(np.multiply, a, b.reshape(a.shape)), axis)
    # BLAS rounds by the order in memory, which Octave code can neither see nor choose.
    a, b = np.asfortranarray(a), np.asfortranarray(b.reshape(a.shape))
    return in_common_class(partial(np.vecdot, axis=axis, keepdims=True), a, b)


@builtin(kernel="cross", numpy="(vector, vector) kept same: np.cross({0}, {1})")
def cross(x: Value, y: Value, dim: Value | None = None) -> Result:
    """cross(x, y), cross(x, y, dim): the cross product of vectors of three elements."""
    a, b = numbers(x, "cross"), numbers(y, "cross")
    if dim is None and a.ndim == b.ndim == 2 and {a.shape, b.shape} == {(1, 3), (3, 1)}:
        warn("cross: taking cross product of column by row")
        a, b = a.reshape(1, 3), b.reshape(1, 3)
    if dim is None and 3 not in a.shape:
        raise OctaveError("cross: must have at least one dimension with 3 elements")
    axis = a.shape.index(3) if dim is None else axis_argument(dim, "cross")
    if a.shape[axis : axis + 1] != (3,):
        raise OctaveError("cross: dimension DIM must have 3 elements")
    if a.shape != b.shape:
        raise OctaveError("cross: X and Y must have the same dimensions")
    after, before = [1, 2, 0], [2, 0, 1]
    forward = in_common_class(np.multiply, a.take(after, axis), b.take(before, axis))
    backward = in_common_class(np.multiply, a.take(before, axis), b.take(after, axis))
    return in_common_class(np.subtract, forward, backward)


@np.errstate(all="ignore")
def _trapezoids(arguments: Sequence[Value], caller: str) -> tuple[Numbers, int]:
    """Twice the area of each strip, and the axis that they lie along."""
    arrays = [floats(each, caller) for each in arguments[:2]]
    dim = arguments[2] if len(arguments) == 3 else None
    if len(arguments) == 2 and arrays[1].size == 1 and arrays[0].size != 1:
        arrays, dim = arrays[:1], arguments[1]
    y = arrays[-1]
    axis = first_axis_over_one(y.shape) if dim is None else axis_argument(dim, caller)
    if axis >= y.ndim:
        raise OctaveError(f"{caller}: DIM must be an integer and a valid dimension")
    lead = (slice(None),) * axis
    heights = y[*lead, 1:] + y[*lead, :-1]
    if len(arrays) == 1:
        return heights, axis
    x = arrays[0]
    if x.size == 1:
        return in_common_class(np.multiply, x.reshape(1), heights), axis
    if x.ndim == 2 and 1 in x.shape:
        if x.size != y.shape[axis]:
            raise OctaveError(f"{caller}: length of X and length of Y along DIM must match")
        x = laid_along(x, axis, y.ndim)
    elif x.shape != y.shape:
        raise OctaveError(f"{caller}: X and Y must have same shape")
    return in_common_class(np.multiply, np.diff(x, axis=axis), heights), axis


@builtin(
    numpy="(vector) scalar: np.trapezoid({0}); (vector, vector) scalar: np.trapezoid({1}, {0})"
)
def trapz(first: Value, second: Value | None = None, dim: Value | None = None) -> Result:
    """trapz(y), trapz(x, y), trapz(..., dim): the integral by the trapezoidal rule."""
    strips, axis = _trapezoids([each for each in (first, second, dim) if each is not None], "trapz")
    return 0.0 if strips.shape == (0, 0) else 0.5 * total(strips, axis)


@builtin(
    numpy="(vector) same: scipy.integrate.cumulative_trapezoid({0}, initial=0); "
    "(vector, vector) last: scipy.integrate.cumulative_trapezoid({1}, {0}, initial=0)"
)
def cumtrapz(first: Value, second: Value | None = None, dim: Value | None = None) -> Result:
    """cumtrapz(y), cumtrapz(x, y), cumtrapz(..., dim): the running trapezoidal integral."""
    given = [each for each in (first, second, dim) if each is not None]
    strips, axis = _trapezoids(given, "cumtrapz")
    start = np.zeros((*strips.shape[:axis], 1, *strips.shape[axis + 1 :]), strips.dtype)
    return np.concatenate((start, 0.5 * strips.cumsum(axis)), axis)


@np.errstate(all="ignore")
def _steps(array: Elements, spacings: Sequence[Value], caller: str) -> list[tuple[int, Numbers]]:
    """For x, y, z, ... in turn: its axis, and a column of the distances between points on it."""
    axes = [1, 0, *range(2, array.ndim)]
    if array.ndim == 2 and array.shape[1] == 1:
        axes = [0, 1]
    if len(spacings) not in (0, 1, array.ndim):
        raise invalid_call(caller)
    given = [floats(each, caller).real.ravel() for each in spacings] or [np.ones(1)]
    result = []
    for axis, spacing in zip(axes, given * (len(axes) // len(given)), strict=True):
        gaps = max(array.shape[axis] - 1, 0)
        if gaps and spacing.size not in (1, gaps + 1):
            raise OctaveError(f"{caller}: dimensionality mismatch in spacing vector")
        steps = np.broadcast_to(spacing, gaps) if spacing.size == 1 else np.diff(spacing)
        result.append((axis, laid_along(steps, 0, array.ndim)))
    return result


def _slopes(array: Elements, axis: int, steps: Numbers) -> Elements:
    slopes = np.zeros_like(array, np.result_type(array, 1.0))
    if array.shape[axis] > 1:
        y, out = array.swapaxes(0, axis).astype(slopes.dtype, copy=False), slopes.swapaxes(0, axis)
        out[0], out[-1] = (y[1] - y[0]) / steps[0], (y[-1] - y[-2]) / steps[-1]
        out[1:-1] = (y[2:] - y[:-2]) / (steps[1:] + steps[:-1])
    return cast(slopes, array.dtype)


def _gradient_of_function(function: Value, points: Value, spacings: Sequence[Value]) -> Result:
    at = floats(points, "gradient")
    if not at.size:
        raise OctaveError("gradient: X0 must not be empty")
    columns = [from_array(each) for each in ([at] if len(at) == 1 else np.hsplit(at, at.shape[1]))]
    deltas = [step for each in spacings for step in floats(each, "gradient").ravel().tolist()]
    deltas = deltas[: len(columns)] if len(spacings) == 1 else deltas or [1.0]
    if len(deltas) not in (1, len(columns)):
        raise OctaveError("gradient: incorrect number of spacing parameters")
    slopes = []
    for axis, delta in enumerate(deltas * (len(columns) // len(deltas))):
        ahead, behind = (
            function(*columns[:axis], columns[axis] + step, *columns[axis + 1 :])
            for step in (delta, -delta)
        )
        slopes.append((ahead - behind) / (2 * delta))
    return tuple(slopes)


@builtin(numpy="(vector) same: np.gradient({0}); (vector, scalar) same: np.gradient({0}, {1})")
def gradient(m: Value, *spacings: Value, nargout: int = 1) -> Result:
    """[dx, dy, ...] = gradient(m), gradient(m, s), gradient(m, sx, sy, ...), gradient(f, x0, s).

    Central differences of sampled data, one-sided at the ends, or of a function at points.
    """
    if isinstance(m, Handle | Text):
        if not spacings:
            raise invalid_call("gradient")
        function = handle(require(str(m))) if isinstance(m, Text) else m
        return _gradient_of_function(function, spacings[0], spacings[1:])
    array = numbers(m, "gradient")
    wanted = _steps(array, spacings, "gradient")[: max(nargout, 1)]
    return tuple(_slopes(array, axis, steps) for axis, steps in wanted)


@builtin
def del2(m: Value, *spacings: Value) -> Result:
    """del2(M), del2(M, h), del2(M, dx, dy, ...): the discrete Laplacian, over 2 * ndims(M)."""
    array = cast(numbers(m, "del2"), DTYPES["double"])
    result = np.zeros_like(array)
    for axis, steps in _steps(array, spacings, "del2"):
        if array.shape[axis] < 3:
            continue
        slopes = _differences(array.swapaxes(0, axis), 1, 0) / steps
        inner = _differences(slopes, 1, 0) / (steps[1:] + steps[:-1])
        out = result.swapaxes(0, axis)
        out[1:-1] += inner
        out[[0, -1]] += inner[[0, -1]]
        if len(inner) > 1:
            out[0] += (inner[0] - inner[1]) * steps[0] / steps[1]
            out[-1] += (inner[-1] - inner[-2]) * steps[-1] / steps[-2]
    return result / array.ndim
