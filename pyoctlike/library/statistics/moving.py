"""Statistics over a moving window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.data.reductions import floats, total
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.location import average, middle
from pyoctlike.library.statistics.spread import deviation, variance, zero_or_one
from pyoctlike.values import (
    Handle,
    OctaveError,
    Scalar,
    Text,
    Value,
    cast,
    class_of,
    from_array,
    has_numbers,
    like,
    numbers,
    shape_of,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Numbers

# Reduces axis 0 of an array to length 1, with or without its NaNs.
Statistic = Callable[[Numbers, bool], Numbers]
_PADDINGS: dict[str, Any] = {"same": "edge", "periodic": "wrap"}
_NAN_WORDS = ("omitnan", "includenan", "omitmissing", "includemissing")
_PROPERTIES = ("dim", "endpoints", "samplepoints", "nancond", "nanval", "outdim", "method")


def _settings(options: Sequence[Value], caller: str) -> dict[str, Value]:
    settings, rest = {}, list(options)
    while rest:
        option = rest.pop(0)
        if not isinstance(option, Text):
            if caller == "movfun":
                raise OctaveError("movfun: PROPERTY name must be a valid string")
            settings["dim"] = option
        elif (word := str(option).lower()) in _NAN_WORDS:
            settings["nancond"] = option
        elif word not in _PROPERTIES or (word == "method" and caller != "movmad"):
            raise OctaveError(f"{caller}: unknown PROPERTY '{option}'")
        elif not rest:
            raise OctaveError(f"{caller}: Each PROPERTY must have a VALUE")
        else:
            settings[word] = rest.pop(0)
    for name, (holds, wanted) in _DEMANDS.items():
        if name in settings and not holds(settings[name]):
            raise OctaveError(f"{caller}: {name.upper()} must be {wanted}")
    if caller != "movfun" and (settings.get("outdim", Scalar(1)).array != 1).any():
        raise OctaveError(f"{caller}: output dimension OUTDIM is larger than the largest available")
    return settings


def _are_counts(value: Value) -> bool:
    return is_numeric(value) and bool(((value.array.real >= 1) & (value.array.real % 1 == 0)).all())


def _is_one_of(*words: str) -> Callable[[Value], bool]:
    return lambda value: isinstance(value, Text) and str(value).lower() in words


_DEMANDS: dict[str, tuple[Callable[[Value], bool], str]] = {
    "dim": (lambda value: _are_counts(value) and value.array.size <= 1, "a positive integer"),
    "outdim": (_are_counts, "a numeric vector of positive integers"),
    "nanval": (lambda value: is_numeric(value) and value.array.size == 1, "a numeric scalar"),
    "samplepoints": (is_numeric, "a numeric vector"),
    "nancond": (_is_one_of(*_NAN_WORDS), "one of " + ", ".join(_NAN_WORDS)),
    "method": (_is_one_of("mean", "median"), "either MEAN or MEDIAN"),
}


def _extents(wlen: Value, points: Floats, caller: str) -> tuple[Integers, Integers]:
    """For each point, where its window starts and stops."""
    lengths = floats(wlen, caller).real.ravel()
    if lengths.size == 1 and lengths[0] > 0:
        return points.searchsorted(points - lengths / 2), points.searchsorted(points + lengths / 2)
    if lengths.size != 2 or not (lengths >= 0).all():
        raise OctaveError(f"{caller}: WLEN must be a positive scalar or 2-element array")
    before, after = lengths
    return points.searchsorted(points - before), points.searchsorted(points + after, "right")


def _reach(wlen: Value, spacing: float, caller: str) -> tuple[int, int]:
    """How many evenly spaced points a window takes before and after its own."""
    _extents(wlen, np.zeros(1), caller)
    lengths = numbers(wlen).real.ravel() / spacing
    if not np.isfinite(lengths).all():
        raise OctaveError(f"{caller}: WLEN must be finite")
    if lengths.size == 2:
        return int(lengths[0]), int(lengths[1])
    return int(lengths[0] / 2), int(np.ceil(lengths[0] / 2)) - 1


def _ends(x: Value, ends: Value, caller: str) -> float | str:
    """The name of a method, or the number to pad with."""
    word = str(ends).lower() if isinstance(ends, Text) else ""
    if word in ("shrink", "discard", "fill", *_PADDINGS):
        # Characters and integers have no NaN.
        filler = 0 if caller == "movfun" and x.array.dtype.kind in "iu" else np.nan
        return filler if word == "fill" else word
    if (is_numeric(ends) or class_of(ends) == class_of(x)) and ends.array.size == 1:
        return ends.array.item()
    raise OctaveError(f"{caller}: ENDPOINTS must be a numeric scalar or a valid Endpoint method")


def _padded(series: Elements, reach: tuple[int, int], ends: float | str) -> Elements:
    widths = [reach] + [(0, 0)] * (series.ndim - 1)
    if isinstance(ends, str):
        return series if ends == "discard" else np.pad(series, widths, _PADDINGS[ends])
    if series.dtype.kind not in "fc" and cast(np.array([ends]), series.dtype) != ends:
        series = series.astype(float)
    return np.pad(series, widths, constant_values=ends)


def _sample_points(settings: dict[str, Value], count: int, caller: str) -> Floats:
    if "samplepoints" not in settings:
        return np.arange(float(count))
    points = floats(settings["samplepoints"], caller).real.ravel()
    if len(points) != count:
        raise OctaveError(f"{caller}: SamplePoints must be the same size as x along DIM")
    if not (np.diff(points) > 0).all():
        raise OctaveError(f"{caller}: SAMPLEPOINTS must be a sorted, non-repeating vector")
    return points


def _windows(
    series: Elements, statistic: Callable[[Any], Any], reach: tuple[int, int], ends: float | str
) -> Any:
    """The statistic of each window of evenly spaced points. None if there is no window."""
    count, parts = len(series), []
    if ends == "shrink":
        reach = min(reach[0], count), min(reach[1], count)
    before, after = reach
    data = series if ends == "shrink" else _padded(series, reach, ends)
    if before + after < len(data):
        parts = [statistic(np.moveaxis(sliding_window_view(data, before + after + 1, 0), -1, 0))[0]]
    if ends == "shrink":
        tail = range(max(count - after, before), count)
        parts[:0] = [statistic(series[: at + after + 1]) for at in range(before)]
        parts += [statistic(series[at - before :]) for at in tail]
    return np.concatenate(parts) if parts else None


def _moving(
    caller: str, statistic: Statistic, x: Value, wlen: Value, settings: dict[str, Value]
) -> Elements:
    if not is_numeric(wlen):
        raise OctaveError(f"{caller}: WLEN must be numeric")
    dim = settings.get("dim")
    data = x.array if caller == "movfun" and has_numbers(x) else floats(x, caller)
    array, axis = along(data, None if is_empty(dim) else dim, caller)
    if not array.size:
        return array
    omits = (
        str(settings.get("nancond", "omit" * (caller in ("movmax", "movmin")))).lower()[:1] == "o"
    )
    series = np.moveaxis(array, axis, 0)
    ends = _ends(x, settings.get("endpoints", Text("shrink")), caller)
    points = _sample_points(settings, len(series), caller)
    gaps = np.diff(points)
    is_even = np.allclose(gaps, gaps[:1], rtol=1e-12, atol=0)
    if not is_even and ends != "shrink":
        raise OctaveError(
            f'{caller}: when SamplePoints are not uniformly spaced, Endpoints must be "shrink"'
        )
    reach = _reach(wlen, gaps[0] if gaps.size else 1.0, caller) if is_even else None

    def over(data: Elements, reduce: Callable[[Any], Any], ends: float | str) -> Elements:
        if reach and (ends != "shrink" or "samplepoints" not in settings):
            return _windows(data, reduce, reach, ends)
        extents = zip(*_extents(wlen, points, caller), strict=True)
        return np.concatenate([reduce(data[start:stop]) for start, stop in extents])

    result = over(series, lambda data: statistic(data, omits), ends)
    if result is None:
        return np.moveaxis(series[:0], 0, axis)
    missing = series != series
    if omits and ends != ends and reach:
        # The NaNs of the padding are not left out.
        kept = over(series, lambda data: statistic(data, False), ends)
        for edge in (slice(reach[0]), slice(max(len(series) - reach[1], 0), None)):
            result[edge] = kept[edge]
    if missing.any() and (not omits or "nanval" in settings):
        test = partial(np.all if omits else np.any, axis=0, keepdims=True)
        is_void = over(missing, test, ends if ends == "discard" else "shrink")
        filler = settings["nanval"].array.item() if omits else np.nan
        result = np.where(with_dimensions(is_void, result.ndim), filler, result)
    return np.moveaxis(result, 0, axis)


def _plain(caller: str, statistic: Statistic) -> Callable[..., Any]:
    return lambda x, wlen, *more: _moving(caller, statistic, x, wlen, _settings(more, caller))


def _with_neutral(reduce: Callable[[Any, int], Any], neutral: int) -> Statistic:
    return lambda data, omits: reduce(np.where(data == data, data, neutral) if omits else data, 0)


def _picking(pick: Any) -> Statistic:
    return lambda data, _: pick.reduce(data, 0, keepdims=True)


movmean = builtin(
    "movmean",
    _plain("movmean", lambda data, omits: average(data, 0, omits)),
    """movmean(x, wlen), movmean(x, [nb na]), movmean(..., dim, nancond): the moving mean.

    "Endpoints" is "shrink", "discard", "fill", "same", "periodic" or a number.
    "SamplePoints" gives the positions that the window is measured in.
    """,
)
movmedian = builtin(
    "movmedian",
    _plain("movmedian", lambda data, omits: middle(data, 0, omits)),
    "movmedian(x, wlen, ...): the moving median, with the options of movmean.",
)
movsum = builtin(
    "movsum",
    _plain("movsum", _with_neutral(total, 0)),
    "movsum(x, wlen, ...): the moving sum, with the options of movmean.",
)
movprod = builtin(
    "movprod",
    _plain("movprod", _with_neutral(partial(np.prod, keepdims=True), 1)),
    "movprod(x, wlen, ...): the moving product, with the options of movmean.",
)
movmax = builtin(
    "movmax",
    _plain("movmax", _picking(np.fmax)),
    "movmax(x, wlen, ...): the moving maximum, with the options of movmean.",
)
movmin = builtin(
    "movmin",
    _plain("movmin", _picking(np.fmin)),
    "movmin(x, wlen, ...): the moving minimum, with the options of movmean.",
)


def _moving_variance(caller: str, x: Value, wlen: Value, options: Sequence[Value]) -> Elements:
    lost = 1
    if options and not isinstance(options[0], Text):
        lost -= zero_or_one(options[0], 0, f"{caller}: OPT must be 0 or 1")
        options = options[1:]

    def statistic(data: Numbers, omits: bool) -> Numbers:
        return variance(data, 0, lost, (data == data).astype(data.real.dtype) if omits else None)[0]

    return _moving(caller, statistic, x, wlen, _settings(options, caller))


@builtin
def movvar(x: Value, wlen: Value, *options: Value) -> Result:
    """movvar(x, wlen), movvar(x, wlen, opt, ...): the moving variance; see var and movmean."""
    return _moving_variance("movvar", x, wlen, options)


@builtin
def movstd(x: Value, wlen: Value, *options: Value) -> Result:
    """movstd(x, wlen), movstd(x, wlen, opt, ...): the moving deviation; see std and movmean."""
    return np.sqrt(_moving_variance("movstd", x, wlen, options))


@builtin
def movmad(x: Value, wlen: Value, *options: Value) -> Result:
    """movmad(x, wlen, ...): the moving median (or "method", "mean") absolute deviation."""
    settings = _settings(options, "movmad")
    centre_of = average if str(settings.get("method", "")).lower() == "mean" else middle

    def statistic(data: Numbers, omits: bool) -> Floats:
        is_spoilt = np.isnan(data).any(axis=0, keepdims=True) & (not omits)
        return np.where(is_spoilt, np.nan, deviation(data, 0, centre_of))

    return _moving("movmad", statistic, x, wlen, settings)


@builtin
def movfun(fcn: Value, x: Value, wlen: Value, *options: Value) -> Result:
    """movfun(fcn, x, wlen, ...): fcn of each window, with the options of movmean.

    fcn gets the windows as columns, and gives a number for each, or several such rows joined.
    "nanval" is the result where "omitnan" leaves nothing, and "outdim" picks among the results.
    """
    if not isinstance(fcn, Handle):
        raise OctaveError("movfun: FCN must be a valid function handle")
    settings = _settings(options, "movfun")
    model: Value = x

    def of_columns(columns: Numbers) -> Numbers:
        """A row of results for each column."""
        nonlocal model
        if len(columns) == 1 and columns.size > 1:
            return np.concatenate([of_columns(each[:, None]) for each in columns.T])
        model = fcn(like(x, columns) if columns.dtype == x.array.dtype else from_array(columns))
        if not has_numbers(model) or not model.array.size or model.array.size % columns.shape[1]:
            raise OctaveError("movfun: FCN must give the same number of results for each window")
        return model.array.reshape(columns.shape[1], -1, order="F")

    def statistic(data: Numbers, omits: bool) -> Numbers:
        columns = data.reshape(len(data), -1)
        if omits and (columns != columns).any():
            kept = [each[each == each, None] for each in columns.T]
            rows = [of_columns(each if len(each) else columns[:1, :1] * np.nan) for each in kept]
            is_void = np.array([[not len(each)] for each in kept])
            results = np.where(is_void, np.nan, np.concatenate(rows))
        else:
            results = of_columns(columns)
        return results.reshape(1, *data.shape[1:], -1)

    if is_empty(x):
        return x if has_numbers(x) else np.zeros(shape_of(x))
    result = _moving("movfun", statistic, x, wlen, settings)
    if not is_empty(settings.get("outdim")):
        chosen = settings["outdim"].array.real.ravel().astype(int) - 1
        if chosen.max() >= result.shape[-1]:
            raise OctaveError(
                "movfun: output dimension OUTDIM is larger than the largest available"
            )
        result = result[..., chosen]
    if result.shape[-1] > 1 and result.size:
        result = with_dimensions(result.squeeze(), 2)
    return like(model, result)
