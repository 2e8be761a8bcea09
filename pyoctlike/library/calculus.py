"""Differences, integrals and products of sampled data."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments import is_empty
from pyoctlike.library.define import builtin
from pyoctlike.library.dimensions import along, axis_argument, first_long_axis
from pyoctlike.library.reductions import total
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    common_dtype,
    has_numbers,
    numbers,
    warn,
)
from pyoctlike.values.operators import in_common_class


def _differences(array: Any, order: int, axis: int) -> Any:
    lead = (slice(None),) * axis
    for _ in range(min(order, array.shape[axis])):
        array = in_common_class(np.subtract, array[*lead, 1:], array[*lead, :-1])
    return array


@builtin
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


@builtin
def dot(x: Value, y: Value, dim: Value | None = None) -> Any:
    """dot(x, y), dot(x, y, dim): the dot product of two vectors, or of matching columns."""
    if not all(has_numbers(each) and not isinstance(each, Text) for each in (x, y)):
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
    b = b.reshape(a.shape)
    return in_common_class(lambda a, b: np.vecdot(a, b, axis=axis, keepdims=True), a, b)


@builtin
def cross(x: Value, y: Value, dim: Value | None = None) -> Any:
    """cross(x, y), cross(x, y, dim): the cross product of vectors of three elements."""
    a, b = numbers(x, "cross"), numbers(y, "cross")
    if dim is None and a.ndim == b.ndim == 2 and {a.shape, b.shape} == {(1, 3), (3, 1)}:
        warn("cross: taking cross product of column by row")
        a, b = a.reshape(3, 1), b.reshape(3, 1)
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
