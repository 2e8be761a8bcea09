"""Spread and shape of a sample."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along, laid_along
from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.data.extremes import max_, min_
from pyoctlike.library.data.reductions import any_, squared_magnitude, total
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.location import average, middle
from pyoctlike.library.statistics.samples import (
    NAN_FLAGS,
    Grouping,
    as_float,
    grouping,
    numeric,
    split_flags,
)
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Value,
    cast,
    from_array,
    has_numbers,
    invalid_call,
    numbers,
)
from pyoctlike.values.array_types import Elements, Floats, Numbers
from pyoctlike.values.subscripts import long_sides


def variance(
    array: Any, axis: int, lost: float = 1, weights: Elements | None = None
) -> tuple[Numbers, Numbers]:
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


def _weights(given: Floats, array: Elements, groups: Grouping) -> Elements:
    if given.shape == array.shape:
        return groups.gather(given)
    if len(groups.axes) > 1:
        lengths = [n if axis in groups.axes else 1 for axis, n in enumerate(groups.shape)]
        is_flat = given.size == array.size == max(given.shape)
        if not is_flat and long_sides(given.shape) != long_sides(lengths):
            raise OctaveError("var: weight matrix or array does not match operating dimensions")
    elif given.size not in given.shape:
        raise OctaveError("var: weight matrix or array does not match input size")
    samples = groups.gather(array)
    if given.size != samples.shape[groups.axis]:
        raise OctaveError("var: weight vector length does not match operating dimension")
    return np.broadcast_to(laid_along(given, groups.axis, samples.ndim), samples.shape)


def _variance_of(x: Value, options: Sequence[Value]) -> tuple[Numbers, Numbers]:
    wanted = "a floating point numeric vector or matrix"
    array = numeric(x, "var", wanted)
    if array.dtype.kind not in "fc":
        raise OctaveError(f"var: X must be {wanted}")
    others, flags = split_flags(options, ("all", *NAN_FLAGS), 2, "var")
    dims = others[1] if len(others) > 1 else None
    is_empty_table = dims is None and array.ndim == 2 and not array.size
    groups = grouping(array.shape, dims, {"all"} if is_empty_table else flags, "var")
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
        elif array.size != 1:
            raise OctaveError("var: normalization scalar must be either 0 or 1")
    if "omitnan" in flags:
        weights = np.ones_like(samples.real) if weights is None else weights
        weights = np.where(np.isnan(samples) | np.isnan(weights), 0, weights)
    return variance(samples, groups.axis, lost, weights)


@builtin(numpy="spread np.var")
def var(x: Value, *options: Value) -> Result:
    """var(x), var(x, w), var(x, w, dim | vecdim | "all"), [v, m] = var(...): the variance.

    w is 0 to divide by N - 1 (the default), 1 to divide by N, or weights. "omitnan" skips NaN.
    """
    return _variance_of(x, options)


@builtin(numpy="spread np.std")
def std(x: Value, *options: Value) -> Result:
    """std(x), std(x, w), std(x, w, dim | vecdim | "all"), [s, m] = std(...): standard deviation.

    w is 0 to divide by N - 1 (the default), 1 to divide by N, or weights. "omitnan" skips NaN.
    """
    squared, centre = _variance_of(x, options)
    return np.sqrt(squared), centre


@builtin(numpy="(vector) scalar: np.ptp({0})")
def range_(x: Value, dim: Value | None = None) -> Value:
    """range(x), range(x, dim): the largest element less the smallest."""
    where = () if dim is None else (EMPTY, dim)
    return max_(x, *where) - min_(x, *where)


@builtin
def bounds(x: Value, *options: Value) -> Any:
    """[s, l] = bounds(x), bounds(x, dim), bounds(..., "includenan"): the smallest and largest."""
    array = numeric(x, "bounds")
    dims, flags = split_flags(options, NAN_FLAGS, 1, "bounds")
    where = (EMPTY, *dims) if dims else ()
    ends = min_(x, *where), max_(x, *where)
    if "includenan" not in flags or array.dtype.kind not in "fc":
        return ends
    has_nan = any_(from_array(np.isnan(array)), *dims).array
    return tuple(np.where(has_nan, np.nan, end.array) for end in ends)


def zero_or_one(option: Value | None, default: int, complaint: str) -> int:
    if option is None or is_empty(option):
        return default
    if not has_numbers(option) or option.array.size != 1 or option.array.item() not in (0, 1):
        raise OctaveError(complaint)
    return int(option.array.item())


def deviation(array: Elements, axis: int, centre_of: Callable[[Any, int, bool], Any]) -> Floats:
    """The mean or median distance from the mean or median, NaN aside."""
    centre = centre_of(array, axis, True)
    distances = np.where(np.isinf(array) & (array == centre), np.inf, np.abs(array - centre))
    has_finite = np.isfinite(array).any(axis, keepdims=True)
    spread = np.where(np.isinf(centre), np.inf, centre_of(distances, axis, True))
    return np.where(has_finite, spread, np.nan)


@builtin
def mad(x: Value, *options: Value) -> Result:
    """mad(x), mad(x, opt), mad(x, opt, dim | vecdim | "all"): the absolute deviation.

    It is the mean distance from the mean, or with opt 1 the median distance from the median.
    """
    array = as_float(numeric(x, "mad"))
    others, flags = split_flags(options, ("all",), 2, "mad")
    by_median = zero_or_one(others[0] if others else None, 0, "mad: OPT must be 0 or 1")
    groups = grouping(array.shape, others[1] if len(others) > 1 else None, flags, "mad")
    return deviation(groups.gather(array), groups.axis, middle if by_median else average)


def _centred(x: Value, dim: Value | None, caller: str) -> tuple[Floats, int]:
    array, axis = along(as_float(numeric(x, caller)), dim, caller)
    return array - average(array, axis), axis


@builtin
def center(x: Value, dim: Value | None = None) -> Result:
    """center(x), center(x, dim): x less its mean."""
    return _centred(x, dim, "center")[0]


@builtin(numpy="(vector) same: standardized({0}); (table) matrix: standardized({0})")
def zscore(x: Value, opt: Value | None = None, dim: Value | None = None) -> Result:
    """zscore(x), zscore(x, opt, dim), [z, mu, sigma] = zscore(...): x in standard deviations."""
    array, axis = along(as_float(numeric(x, "zscore")), dim, "zscore")
    by_count = zero_or_one(opt, 0, "zscore: normalization OPT must be empty, 0, or 1")
    squared, centre = variance(array, axis, 1 - by_count)
    sigma = np.sqrt(squared)
    return (array - centre) / np.where(sigma == 0, 1, sigma), centre, sigma


@builtin
def moment(x: Value, p: Value, *options: Value) -> Result:
    """moment(x, p), moment(x, p, type, dim): the p-th moment.

    The type is "c" (central, the default), "a" (absolute central), "r" (raw) or "ar".
    """
    wanted = "a non-empty numeric matrix or vector"
    if not numeric(x, "moment", wanted).size:
        raise OctaveError(f"moment: X must be {wanted}")
    power = number_argument(p, "moment", "P")
    dims, flags = split_flags(options, ("c", "a", "ac", "ca", "r", "ar", "ra"), 1, "moment")
    if len(flags) > 1:
        raise invalid_call("moment")
    array, axis = along(as_float(x.array), dims[0] if dims else None, "moment")
    letters = "".join(flags)
    if "r" not in letters:
        array = array - average(array, axis)
    powers = from_array(np.abs(array) if "a" in letters else array) ** power
    return average(powers.array.reshape(array.shape), axis)


def _standard_moment(
    x: Value, order: int, flag: Value | None, dim: Value | None, caller: str
) -> tuple[Floats, int | None]:
    """The moment, and the size of the sample if its bias is to be corrected."""
    is_plain = zero_or_one(flag, 1, f"{caller}: FLAG must be 0 or 1")
    centred, axis = _centred(x, dim, caller)
    square = centred * centred
    spread = np.sqrt(average(squared_magnitude(centred), axis))
    moments = average(square * (centred if order == 3 else square), axis) / spread**order
    return moments, None if is_plain else centred.shape[axis]


@builtin(numpy="(vector) scalar: scipy.stats.skew({0})")
def skewness(x: Value, flag: Value | None = None, dim: Value | None = None) -> Result:
    """skewness(x), skewness(x, flag, dim): the sample skewness; flag 0 corrects its bias."""
    plain, n = _standard_moment(x, 3, flag, dim, "skewness")
    if n is None:
        return plain
    return plain * ((n * (n - 1)) ** 0.5 / (n - 2) if n > 2 else np.nan)


@builtin(numpy="(vector) scalar: scipy.stats.kurtosis({0}, fisher=False)")
def kurtosis(x: Value, flag: Value | None = None, dim: Value | None = None) -> Result:
    """kurtosis(x), kurtosis(x, flag, dim): the sample kurtosis; flag 0 corrects its bias."""
    plain, n = _standard_moment(x, 4, flag, dim, "kurtosis")
    if n is None:
        return plain
    factor = (n - 1) / ((n - 2) * (n - 3)) if n > 3 else np.nan
    return 3 + factor * ((n + 1) * plain - 3 * (n - 1))
