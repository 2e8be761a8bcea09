"""Means, medians and modes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along_for_reduction
from pyoctlike.library.data.ordering import sorted_along
from pyoctlike.library.data.reductions import squared_magnitude, total
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.samples import NAN_FLAGS, as_float, grouping, numeric, split_flags
from pyoctlike.values import (
    Cell,
    Matrix,
    OctaveError,
    Value,
    cast,
    from_array,
    has_numbers,
    invalid_call,
    is_integer,
)
from pyoctlike.values.array_types import Elements, Integers, Numbers
from pyoctlike.values.integers import rounded_quotient
from pyoctlike.values.matrix import BOOL, DOUBLE

_OUTPUT_TYPES = ("default", "double", "native")


def average(array: Elements, axis: int, omits_nan: bool = False) -> Numbers:
    """The mean of floats along an axis, which stays. Singles are added as doubles."""
    if array.dtype.char in "fF":
        wide = array.astype(np.result_type(array, DOUBLE))
        return average(wide, axis, omits_nan).astype(array.dtype)
    if not omits_nan:
        return total(array, axis) / array.shape[axis]
    is_present = ~np.isnan(array)
    return total(np.where(is_present, array, 0), axis) / is_present.sum(axis, keepdims=True)


def _samples(array: Elements, options: Sequence[Value], caller: str) -> tuple[Any, int, set[str]]:
    dims, flags = split_flags(options, ("all", *NAN_FLAGS, *_OUTPUT_TYPES), 1, caller)
    if len(flags.intersection(_OUTPUT_TYPES)) > 1:
        raise invalid_call(caller)
    groups = grouping(array.shape, dims[0] if dims else None, flags, caller)
    return groups.gather(array), groups.axis, flags


@builtin(on_numbers=lambda x: x, result="reduction", kernel="mean", numpy="reduce np.mean")
def mean(x: Value, *options: Value) -> Any:
    """mean(x), mean(x, dim | vecdim | "all"): the average along a dimension.

    Options: "omitnan" or "includenan", and the class "default", "double" or "native".
    """
    if not options and type(x) is Matrix and x.array.dtype is DOUBLE and len(x.array) > 1:
        return total(x.array, 0) / len(x.array)
    if not has_numbers(x):
        raise OctaveError("mean: X must be either a numeric, boolean, or character array")
    array, axis, flags = _samples(x.array, options, "mean")
    if is_integer(x) and ("native" in flags or array.dtype.itemsize == 8):
        return _mean_of_integers(array, axis, "native" in flags)
    array = cast(array, DOUBLE) if "double" in flags else as_float(array)
    return average(array, axis, "omitnan" in flags)


def _mean_of_integers(array: Integers, axis: int, keeps_class: bool) -> Integers:
    sums, count = array.astype(object).sum(axis, keepdims=True), array.shape[axis]
    if keeps_class:
        return np.frompyfunc(rounded_quotient, 2, 1)(sums, count or 1).astype(array.dtype)
    return (sums / count).astype(float) if count else np.full(sums.shape, np.nan)


def middle(array: Elements, axis: int, omits_nan: bool = False) -> Any:
    """The median along an axis, which stays."""
    length = array.shape[axis]
    if not length:
        return as_float(array).sum(axis, keepdims=True) * np.nan
    in_order = sorted_along(array, axis)
    if omits_nan:
        counts = (in_order == in_order).sum(axis, keepdims=True)
        low = np.take_along_axis(in_order, (counts - 1) // 2, axis)
        high = np.take_along_axis(in_order, counts // 2, axis)
    else:
        low, high = in_order.take([(length - 1) // 2], axis), in_order.take([length // 2], axis)
    if array.dtype == BOOL:
        return high
    if array.dtype.kind in "iu":
        below = (low >> 1) + (high >> 1) + (low & high & 1)
        return below + ((low ^ high) & 1) * ((below >= 0) | (high < 0))
    result = np.where(low == high, low, (low + high) / 2)
    last = in_order.take([-1], axis)
    return result if omits_nan else np.where(np.isnan(last), last, result)


@builtin(on_numbers=lambda x: x, numpy="reduce np.median")
def median(x: Value, *options: Value) -> Result:
    """median(x), median(x, dim | vecdim | "all"): the middle value along a dimension.

    Options: "omitnan" or "includenan", and the class "default", "double" or "native".
    """
    array, axis, flags = _samples(
        numeric(x, "median", "either numeric or logical"), options, "median"
    )
    result = middle(array, axis, "omitnan" in flags)
    widening = {"b": _OUTPUT_TYPES, "i": _OUTPUT_TYPES[:2], "u": _OUTPUT_TYPES[:2]}
    if flags.intersection(widening.get(array.dtype.kind, ["double"])):
        return cast(result, DOUBLE)
    return result == 1 if array.dtype == BOOL else cast(result, array.dtype)


@builtin(numpy="(vector) scalar: scipy.stats.mode({0}).mode")
def mode(x: Value, dim: Value | None = None, *, nargout: int = 1) -> Any:
    """mode(x), mode(x, dim), [m, f, c] = mode(...): the commonest value, its count and ties."""
    array, axis = along_for_reduction(numeric(x, "mode"), dim, "mode")
    samples = np.moveaxis(array, axis, -1)
    if not samples.shape[-1]:
        nothing = middle(array, axis)
        ties = Cell(
            [np.zeros((1, 0) if any(x.array.shape) else (0, 1), array.dtype)] * nothing.size,
            nothing.shape,
        )
        return nothing, np.zeros(nothing.shape), ties
    in_order = sorted_along(samples, -1)
    places = np.arange(samples.shape[-1])
    run_starts = np.zeros(samples.shape, np.intp)
    run_starts[..., 1:] = (in_order[..., 1:] != in_order[..., :-1]) * places[1:]
    run_lengths = places + 1 - np.maximum.accumulate(run_starts, -1)
    best = run_lengths.argmax(-1, keepdims=True)
    counts = np.take_along_axis(run_lengths, best, -1)
    modes = np.moveaxis(np.take_along_axis(in_order, best, -1), -1, axis)
    frequencies = np.moveaxis(counts, -1, axis).astype(float)
    if nargout < 3:
        return modes, frequencies
    rows, wins = (
        each.reshape(-1, len(places), order="F") for each in (in_order, run_lengths == counts)
    )
    tied = [from_array(row[won][:, None]) for row, won in zip(rows, wins, strict=True)]
    return modes, frequencies, Cell(tied, modes.shape)


@builtin(numpy="(vector) float scalar: np.mean(abs({0}) ** 2)")
def meansq(x: Value, dim: Value | None = None) -> Result:
    """meansq(x), meansq(x, dim): the mean of the squared magnitudes."""
    array, axis = along_for_reduction(as_float(numeric(x, "meansq")), dim, "meansq")
    return total(squared_magnitude(array), axis) / array.shape[axis]
