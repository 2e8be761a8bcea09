"""Dates as day numbers and vectors."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_cellstr,
    is_empty,
    real_array,
    text_argument,
    texts_argument,
)
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.time import date_text
from pyoctlike.library.time.clocks import local_date_vector
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    has_numbers,
    invalid_call,
    text_from_rows,
)
from pyoctlike.values.array_types import Doubles, Elements, Floats, Mask, Numbers

_DAY = 86400
_NUMPY_EPOCH = 719529  # The day number of 1 January 1970.
_UNITS = {"day": 1, "hour": 24, "minute": 1440, "second": _DAY, "millisecond": 1000 * _DAY}


def _together(caller: str, *arrays: Numbers) -> Any:
    if len({array.shape for array in arrays if array.size != 1}) > 1:
        raise OctaveError(f"{caller}: incompatible sizes for the parts of the date")
    return np.broadcast_arrays(*arrays)


def _month_start(year: Doubles, month: Doubles) -> Doubles:
    """The day number before the first of a month, which may lie past December."""
    months = (year - 1970) * 12 + month - 1
    days = np.nan_to_num(months, posinf=0, neginf=0).astype("M8[M]").astype("M8[D]").astype(float)
    return np.where(np.isfinite(months), days + _NUMPY_EPOCH - 1, np.nan)


def _month_length(year: Doubles, month: Doubles) -> Floats:
    return _month_start(year, month + 1) - _month_start(year, month)


def _is_leap(year: Any) -> Mask:
    # NumPy's remainder of floats is slow.
    by_4, by_100, by_400 = (np.floor(year / n) * n - year == 0 for n in (4, 100, 400))
    return by_4 & (~by_100 | by_400)


def _days_and_seconds(
    year: Doubles,
    month: Doubles,
    day: Doubles,
    hour: Doubles | int = 0,
    minute: Doubles | int = 0,
    second: Doubles | int = 0,
) -> tuple[Floats, Floats]:
    month = np.maximum(month, 1)
    whole = np.floor(year), np.floor(month)
    days = _month_start(*whole) + day
    if np.any(month != whole[1]):
        days = days + (month - whole[1]) * _month_length(*whole)
    days = days + (year - whole[0]) * (365 + _is_leap(whole[0]))
    seconds = days * _DAY + hour * 3600 + minute * 60 + second
    return days + (hour + (minute + second / 60) / 60) / 24, seconds


def _from_vectors(vectors: Elements) -> tuple[Floats, Floats]:
    if vectors.ndim > 2 or not 3 <= vectors.shape[1] <= 6:
        raise OctaveError(
            "datenum: expected date vector containing [YEAR, MONTH, DAY, HOUR, MINUTE, SECOND]"
        )
    return _days_and_seconds(*vectors.T[:, :, None])


def _vectors(days: Any) -> Doubles:
    """A row of year, month, day, hour, minute and second for each day number."""
    days = days.ravel(order="F")
    is_known = np.isfinite(days)
    days = np.where(is_known, days, 1)
    whole = np.floor(days)
    # Rounded to the precision that the day number has.
    grain = 2 ** np.floor(-np.log2(np.abs(np.finfo(float).eps * _DAY * days) + (days == 0)))
    seconds = np.floor(_DAY * (days - whole) * grain + 0.5) / grain
    months = (whole - _NUMPY_EPOCH).astype("M8[D]").astype("M8[M]").astype(float)
    year, month = months // 12 + 1970, months % 12 + 1
    clock = seconds // 3600, seconds % 3600 // 60, seconds % 60
    result = np.column_stack([year, month, whole - _month_start(year, month), *clock])
    result[~is_known] = np.nan
    return result


def _is_text(value: Value) -> bool:
    return isinstance(value, Text) or is_cellstr(value)


def _parsed(dates: Value, options: tuple[Value, ...], caller: str) -> Doubles:
    if len(options) > 2:
        raise invalid_call(caller)
    template, year = None, int(local_date_vector()[0, 0])
    pivot = year - 50
    for option in options:
        if isinstance(option, Text):
            template = str(option) or None
        elif not is_empty(option):
            pivot = integer_argument(option, caller, "P")
    rows = [date_text.parse(text, template, year, pivot) for text in texts_argument(dates, caller)]
    return np.array(rows, float).reshape(-1, 6)


@builtin
def datenum(first: Value, *rest: Value) -> Result:
    """[days, secs] = datenum(y, m, d, h, mi, s), datenum(v), datenum(text, f): the day number."""
    if _is_text(first):
        return _from_vectors(_parsed(first, rest, "datenum"))
    if len(rest) == 1 or len(rest) > 5:
        raise invalid_call("datenum")
    parts = [real_array(each, "datenum") for each in (first, *rest)]
    return _days_and_seconds(*_together("datenum", *parts)) if rest else _from_vectors(parts[0])


@builtin
def datevec(dates: Value, *options: Value, nargout: int) -> Result:
    """v = datevec(d), [y, m, d, h, mi, s] = datevec(text, f, p): the parts of each date."""
    if _is_text(dates):
        vectors = _parsed(dates, options, "datevec")
        shape = (len(vectors), 1)
    else:
        vectors, shape = _vectors(real_array(dates, "datevec")), dates.array.shape
    return vectors if nargout < 2 else tuple(part.reshape(shape, order="F") for part in vectors.T)


@builtin
def datestr(dates: Value, form: Value | None = None, pivot: Value | None = None) -> Result:
    """datestr(d), datestr(d, f): dates as text; f is a code or has fields such as yyyy-mm-dd."""
    if is_empty(dates):
        return ""
    if _is_text(dates):
        days = _from_vectors(_parsed(dates, () if pivot is None else (pivot,), "datestr"))[0]
    else:
        days = real_array(dates, "datestr")
        if days.shape[1:] == (6,) and not (days[:, :5] % 1).any() and (days[:, 1:3] <= 31).all():
            days = _from_vectors(days)[0]
    if not (np.abs(days) < 1e11).all():
        raise OctaveError("datestr: DATE must be a finite day number")
    whole, milliseconds = np.divmod(np.round(days.ravel(order="F") * _DAY * 1000), _DAY * 1000)
    if isinstance(form, Text) and str(form):
        template = str(form)
    else:
        code = -1 if form is None or is_empty(form) else integer_argument(form, "datestr", "F")
        if code == -1:
            code = 1 if not milliseconds.any() else 0 if whole.any() else 16
        if not 0 <= code < len(date_text.STANDARD):
            raise OctaveError("datestr: F must be a format string or a code from 0 to 31")
        template = date_text.STANDARD[code]
    columns = np.column_stack([_vectors(whole)[:, :3], (whole + 5) % 7, milliseconds])
    return text_from_rows(date_text.render(template, *row) for row in columns.astype(int).tolist())


@builtin(effects="outside")
def now() -> Result:
    """now(): the local date and time as a day number."""
    return _from_vectors(local_date_vector())[0]


@builtin
def etime(stop: Value, start: Value) -> Result:
    """etime(t2, t1): the seconds from t1 to t2, which are results of clock."""
    before, after = (_from_vectors(real_array(each, "etime"))[1] for each in (start, stop))
    before, after = _together("etime", before, after)
    return after - before


@builtin
def weekday(dates: Value, form: Value | None = None, *, nargout: int) -> Result:
    """[n, name] = weekday(d, "long"): the day of the week, from 1 for Sunday."""
    days = datenum(dates).array if _is_text(dates) else real_array(dates, "weekday")
    index = (np.floor(days) + 5) % 7
    if nargout < 2:
        return index + 1
    length = None if form is not None and text_argument(form, "weekday").lower() == "long" else 3
    if not np.isfinite(index).all():
        raise OctaveError("weekday: D must be a finite day number")
    names = (date_text.DAYS[int(at)][:length] for at in index.ravel(order="F"))
    return index + 1, text_from_rows(names)


@builtin
def eomday(year: Value, month: Value) -> Result:
    """eomday(y, m): the last day of a month."""
    return _month_length(
        *_together("eomday", real_array(year, "eomday"), real_array(month, "eomday"))
    )


@builtin
def is_leap_year(year: Value | None = None) -> Result:
    """is_leap_year(), is_leap_year(y): whether this year, or year y, has 366 days."""
    return _is_leap(
        local_date_vector()[:, :1] if year is None else real_array(year, "is_leap_year")
    )


@builtin
def addtodate(dates: Value, count: Value, field: Value) -> Result:
    """addtodate(d, q, field): day number d moved by q years, months, days, hours and so on."""
    unit = text_argument(field, "addtodate", "F").lower().removesuffix("s")
    if not has_numbers(dates) or not has_numbers(count):
        raise OctaveError("addtodate: D and Q must be numeric")
    days, steps = _together(
        "addtodate", real_array(dates, "addtodate"), real_array(count, "addtodate")
    )
    if unit in _UNITS:
        return days + steps / _UNITS[unit]
    if unit not in ("year", "month"):
        raise OctaveError(f"addtodate: Invalid time unit: {unit}")
    year, month, day = (part.reshape(days.shape, order="F") for part in _vectors(days).T[:3])
    if unit == "year":
        return _month_start(year + steps, month) + day + days % 1
    day = np.minimum(day, _month_length(year, month + steps))
    return _month_start(year, month + steps) + day + days % 1
