"""Statistics over a moving window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pyoctlike.library.arguments import is_empty, number_argument, text_argument
from pyoctlike.library.define import builtin
from pyoctlike.library.dimensions import along
from pyoctlike.library.reductions import floats, total
from pyoctlike.library.statistics.location import average, middle
from pyoctlike.library.statistics.spread import deviation, variance, zero_or_one
from pyoctlike.values import Handle, OctaveError, Text, Value, from_array, numbers, unsupported

# Reduces axis 0 of an array to length 1, with or without its NaNs.
Statistic = Callable[[Any, bool], Any]
_PADDINGS: dict[str, Any] = {"same": "edge", "periodic": "wrap"}
_NAN_WORDS = ("omitnan", "includenan", "omitmissing", "includemissing")
_PROPERTIES = ("dim", "endpoints", "samplepoints", "nancond", "method")


def _settings(options: Sequence[Value], caller: str) -> dict[str, Value]:
    settings, rest = {}, list(options)
    while rest:
        option = rest.pop(0)
        if not isinstance(option, Text):
            settings["dim"] = option
        elif (word := str(option).lower()) in _NAN_WORDS:
            settings["nancond"] = option
        elif word in _PROPERTIES and rest:
            settings[word] = rest.pop(0)
        else:
            raise OctaveError(f"{caller}: unknown PROPERTY '{option}'")
    return settings


def _extents(wlen: Value, points: Any, caller: str) -> tuple[Any, Any]:
    """For each point, where its window starts and stops."""
    lengths = floats(wlen, caller).real.ravel()
    if lengths.size == 1 and lengths[0] > 0:
        return points.searchsorted(points - lengths / 2), points.searchsorted(points + lengths / 2)
    if lengths.size != 2 or not (lengths >= 0).all():
        raise OctaveError(f"{caller}: WLEN must be a positive scalar or 2-element array")
    before, after = lengths
    return points.searchsorted(points - before), points.searchsorted(points + after, "right")


def _reach(wlen: Value, caller: str) -> tuple[int, int]:
    """How many evenly spaced points a window takes before and after its own."""
    _extents(wlen, np.zeros(1), caller)
    lengths = numbers(wlen).real.ravel().astype(float)
    if not np.isfinite(lengths).all():
        raise OctaveError(f"{caller}: WLEN must be finite")
    if lengths.size == 2:
        return int(lengths[0]), int(lengths[1])
    return int(lengths[0] / 2), int(np.ceil(lengths[0] / 2)) - 1


def _padded(series: Any, reach: tuple[int, int], ends: Value, caller: str) -> Any:
    widths = [reach] + [(0, 0)] * (series.ndim - 1)
    if not isinstance(ends, Text):
        return np.pad(series, widths, constant_values=number_argument(ends, caller, "Endpoints"))
    word = str(ends).lower()
    if word in _PADDINGS:
        return np.pad(series, widths, _PADDINGS[word])
    if word not in ("fill", "discard"):
        raise OctaveError(f"{caller}: invalid Endpoints '{ends}'")
    return np.pad(series, widths, constant_values=np.nan) if word == "fill" else series


def _moving(
    caller: str, statistic: Statistic, x: Value, wlen: Value, settings: dict[str, Value]
) -> Any:
    dim = settings.get("dim")
    array, axis = along(floats(x, caller), None if is_empty(dim) else dim, caller)
    if not array.size:
        return array
    default = "omitnan" if caller in ("movmax", "movmin", "movmad") else "includenan"
    omits = text_argument(settings.get("nancond", Text(default)), caller).lower().startswith("omit")
    series = np.moveaxis(array, axis, 0)
    count = len(series)

    def whole_windows(data: Any, width: int) -> Any:
        if width > len(data):
            return data[:0]
        return statistic(np.moveaxis(sliding_window_view(data, width, 0), -1, 0), omits)[0]

    def one_by_one(starts: Any, stops: Any) -> list[Any]:
        return [statistic(series[a:b], omits) for a, b in zip(starts, stops, strict=True)]

    ends = settings.get("endpoints", Text("shrink"))
    if "samplepoints" in settings:
        points = floats(settings["samplepoints"], caller).ravel()
        if len(points) != count or not (np.diff(points) > 0).all():
            raise OctaveError(f"{caller}: SamplePoints must be increasing, one for each element")
        if str(ends).lower() != "shrink":
            raise unsupported(f'{caller} with SamplePoints and Endpoints other than "shrink"')
        parts = one_by_one(*_extents(wlen, points, caller))
    elif not isinstance(ends, Text) or str(ends).lower() != "shrink":
        reach = _reach(wlen, caller)
        parts = [whole_windows(_padded(series, reach, ends, caller), sum(reach) + 1)]
    else:
        before, after = (min(each, count) for each in _reach(wlen, caller))
        head, tail = np.arange(before), np.arange(max(count - after, before), count)
        parts = [
            *one_by_one(0 * head, head + after + 1),
            whole_windows(series, before + after + 1),
            *one_by_one(tail - before, tail + after + 1),
        ]
    return np.moveaxis(np.concatenate(parts), 0, axis)


def _plain(caller: str, statistic: Statistic) -> Callable[..., Any]:
    return lambda x, wlen, *more: _moving(caller, statistic, x, wlen, _settings(more, caller))


def _with_neutral(reduce: Callable[[Any, int], Any], neutral: int) -> Statistic:
    return lambda data, omits: reduce(np.where(data == data, data, neutral) if omits else data, 0)


def _picking(skipping: Any, spreading: Any) -> Statistic:
    return lambda data, omits: (skipping if omits else spreading).reduce(data, 0, keepdims=True)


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
    _plain("movmax", _picking(np.fmax, np.maximum)),
    "movmax(x, wlen, ...): the moving maximum, with the options of movmean.",
)
movmin = builtin(
    "movmin",
    _plain("movmin", _picking(np.fmin, np.minimum)),
    "movmin(x, wlen, ...): the moving minimum, with the options of movmean.",
)


def _moving_variance(caller: str, x: Value, wlen: Value, options: Sequence[Value]) -> Any:
    lost = 1
    if options and not isinstance(options[0], Text):
        lost -= zero_or_one(options[0], 0, f"{caller}: OPT must be 0 or 1")
        options = options[1:]

    def statistic(data: Any, omits: bool) -> Any:
        return variance(data, 0, lost, (data == data).astype(data.real.dtype) if omits else None)[0]

    return _moving(caller, statistic, x, wlen, _settings(options, caller))


@builtin
def movvar(x: Value, wlen: Value, *options: Value) -> Any:
    """movvar(x, wlen), movvar(x, wlen, opt, ...): the moving variance; see var and movmean."""
    return _moving_variance("movvar", x, wlen, options)


@builtin
def movstd(x: Value, wlen: Value, *options: Value) -> Any:
    """movstd(x, wlen), movstd(x, wlen, opt, ...): the moving deviation; see std and movmean."""
    return np.sqrt(_moving_variance("movstd", x, wlen, options))


@builtin
def movmad(x: Value, wlen: Value, *options: Value) -> Any:
    """movmad(x, wlen, ...): the moving median (or "method", "mean") absolute deviation."""
    settings = _settings(options, "movmad")
    centre_of = average if str(settings.get("method", "")).lower() == "mean" else middle

    def statistic(data: Any, omits: bool) -> Any:
        is_spoilt = np.isnan(data).any(axis=0, keepdims=True) & (not omits)
        return np.where(is_spoilt, np.nan, deviation(data, 0, centre_of))

    return _moving("movmad", statistic, x, wlen, settings)


@builtin
def movfun(fcn: Value, x: Value, wlen: Value, *options: Value) -> Any:
    """movfun(fcn, x, wlen, ...): fcn of each window, with the options of movmean.

    fcn gets the windows as columns, and gives one number for each.
    """
    if not isinstance(fcn, Handle):
        raise OctaveError("movfun: FCN must be a valid function handle")

    def of_columns(columns: Any) -> Any:
        if len(columns) == 1 and columns.size > 1:
            return np.concatenate([of_columns(each[:, None]) for each in columns.T])
        results = numbers(fcn(from_array(columns)), "movfun").ravel()
        if len(results) != columns.shape[1]:
            raise unsupported("movfun with a function that gives other than one number a window")
        return results

    def statistic(data: Any, omits: bool) -> Any:
        columns = data.reshape(len(data), -1)
        if omits and np.isnan(columns).any():
            kept = (each[each == each, None] for each in columns.T)
            results = np.concatenate([of_columns(each) if len(each) else [np.nan] for each in kept])
        else:
            results = of_columns(columns)
        return results.reshape(1, *data.shape[1:])

    return _moving("movfun", statistic, x, wlen, _settings(options, "movfun"))
