"""Spread and shape of a sample."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments import is_empty
from pyoctlike.library.define import builtin
from pyoctlike.library.extremes import max_, min_
from pyoctlike.library.reductions import squared_magnitude, total
from pyoctlike.library.statistics.samples import (
    NAN_FLAGS,
    Grouping,
    grouping,
    numeric,
    split_flags,
)
from pyoctlike.values import EMPTY, OctaveError, Value, cast, numbers


def variance(array: Any, axis: int, lost: float = 1, weights: Any = None) -> tuple[Any, Any]:
    """The variance and mean along an axis, with `lost` degrees of freedom.

    Elements whose weight is zero take no part.
    """
    if weights is None:
        count = array.shape[axis]
        centre = total(array, axis) / count
        squares = total(squared_magnitude(array - centre), axis)
        return squares / (count - lost if count > 1 else count), centre
    array = np.where(weights == 0, 0, array)
    weight = total(weights, axis)
    centre = total(weights * array, axis) / weight
    squares = total(weights * squared_magnitude(array - centre), axis)
    return squares / np.where(weight > 1, weight - lost, weight), centre


def _weights(given: Any, array: Any, groups: Grouping) -> Any:
    if given.shape == array.shape:
        return groups.gather(given)
    if len(groups.axes) > 1:
        lengths = [n if axis in groups.axes else 1 for axis, n in enumerate(groups.shape)]
        if [n for n in given.shape if n != 1] != [n for n in lengths if n != 1]:
            raise OctaveError("var: weight matrix or array does not match operating dimensions")
    elif given.size not in given.shape:
        raise OctaveError("var: weight matrix or array does not match input size")
    samples = groups.gather(array)
    if given.size != samples.shape[groups.axis]:
        raise OctaveError("var: weight vector length does not match operating dimension")
    shape = [-1 if axis == groups.axis else 1 for axis in range(samples.ndim)]
    return np.broadcast_to(given.reshape(shape, order="F"), samples.shape)


def _variance_of(x: Value, options: Sequence[Value]) -> tuple[Any, Any]:
    wanted = "a floating point numeric vector or matrix"
    array = numeric(x, "var", wanted)
    if array.dtype.kind not in "fc":
        raise OctaveError(f"var: X must be {wanted}")
    others, flags = split_flags(options, ("all", *NAN_FLAGS), 2, "var")
    dims = others[1] if len(others) > 1 else None
    groups = grouping(
        array.shape, dims, flags if array.size or dims is not None else {"all"}, "var"
    )
    samples, lost, weights = groups.gather(array), 1.0, None
    if others and not is_empty(others[0]):
        given = numbers(others[0], "var").real
        if (given < 0).any():
            raise OctaveError("var: weights must not contain any negative values")
        if given.size > 1:
            if given.dtype == np.float32:
                samples = cast(samples, given.dtype)
            lost, weights = 0, _weights(given, array, groups).astype(samples.real.dtype)
        elif given.item() in (0, 1):
            lost = 1 - given.item()
        else:
            raise OctaveError("var: normalization scalar must be either 0 or 1")
    if "omitnan" in flags:
        weights = np.ones_like(samples.real) if weights is None else weights
        weights = np.where(np.isnan(samples) | np.isnan(weights), 0, weights)
    return variance(samples, groups.axis, lost, weights)


@builtin
def var(x: Value, *options: Value) -> Any:
    """var(x), var(x, w), var(x, w, dim | vecdim | "all"), [v, m] = var(...): the variance.

    w is 0 to divide by N - 1 (the default), 1 to divide by N, or weights. "omitnan" skips NaN.
    """
    return _variance_of(x, options)


@builtin
def std(x: Value, *options: Value) -> Any:
    """std(x), std(x, w), std(x, w, dim | vecdim | "all"), [s, m] = std(...): standard deviation.

    w is 0 to divide by N - 1 (the default), 1 to divide by N, or weights. "omitnan" skips NaN.
    """
    squared, centre = _variance_of(x, options)
    return np.sqrt(squared), centre


@builtin
def range_(x: Value, dim: Value | None = None) -> Any:
    """range(x), range(x, dim): the largest element less the smallest."""
    where = () if dim is None else (EMPTY, dim)
    return max_(x, *where) - min_(x, *where)
