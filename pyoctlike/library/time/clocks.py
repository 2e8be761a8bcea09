"""Clocks and timers."""

from __future__ import annotations

import math
import os
import time as system
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import number_argument, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.time.time_fields import formatted_time
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import OctaveError, Struct, Value, field_names, has_numbers, warn
from pyoctlike.values.array_types import Doubles

# The calendar, with its weekdays, repeats after this long.
_CYCLE_YEARS, _CYCLE_SECONDS = 400, 146_097 * 86_400
_MOST_SECONDS = 2**55


class _Timer:
    started = 0


def _microseconds() -> int:
    return system.time_ns() // 1000


@builtin(traits="silent", effects="outside", numpy="stopwatch")
def tic(*ignored: Value, nargout: int) -> Result:
    """tic, id = tic: starts the stopwatch, or one of its own for toc(id)."""
    if ignored:
        warn("tic: ignoring extra arguments")
    if nargout:
        return np.uint64(_microseconds())
    state_of(_Timer).started = _microseconds()
    return None


@builtin(result="number", traits="silent", effects="outside", numpy="stopwatch")
def toc(timer: Value | None = None, *, nargout: int) -> Result:
    """toc, toc(id), t = toc: prints or gives the seconds since tic."""
    if timer is not None and (not has_numbers(timer) or timer.array.size != 1):
        raise OctaveError("toc: invalid ID")
    started = state_of(_Timer).started
    if timer is None and not started:
        raise OctaveError("toc: function called before timer initialization with 'tic()'")
    seconds = (_microseconds() - (started if timer is None else timer.array.item())) / 1e6
    if nargout:
        return seconds
    write(f"Elapsed time is {seconds:g} seconds.\n")
    return None


@builtin(effects="outside")
def time() -> Any:
    """time(): the seconds since 1970 began, in UTC."""
    return _microseconds() / 1e6


@builtin(result="number", effects="outside")
def cputime() -> Result:
    """[total, user, system] = cputime(): the processor seconds that this process has used."""
    total = system.process_time()
    in_system = min(os.times().system, total)
    return total, total - in_system, in_system


def local_date_vector() -> Doubles:
    seconds, fraction = divmod(_microseconds(), 1_000_000)
    return np.array([system.localtime(seconds)[:6]], float) + [0, 0, 0, 0, 0, fraction / 1e6]  # noqa: RUF005


@builtin(effects="outside")
def clock() -> Result:
    """[c, isdst] = clock(): the local time as [year month day hour minute second]."""
    return local_date_vector(), system.localtime().tm_isdst


@builtin
def date() -> str:
    """date(): today's date as text, such as 20-Aug-1993."""
    return system.strftime("%d-%b-%Y")


def _calendar_parts(seconds: int, caller: str) -> tuple[system.struct_time, int]:
    """The parts of this time, or of one like it, and how many years must then be added."""
    split = getattr(system, caller)
    try:
        return split(seconds), 0
    except (OverflowError, OSError, ValueError):
        # Windows knows only the years from 1970 to 3000.
        cycles, rest = divmod(seconds, _CYCLE_SECONDS)
        return split(rest + _CYCLE_SECONDS), (cycles - 1) * _CYCLE_YEARS


def _time_struct(value: Value, caller: str) -> Struct:
    fraction, seconds = math.modf(number_argument(value, caller, "T"))
    if not abs(seconds) < _MOST_SECONDS:
        raise OctaveError(f"{caller}: T is out of range")
    parts, years = _calendar_parts(int(seconds), caller)
    return Struct(
        usec=int(fraction * 1e6),
        sec=parts.tm_sec,
        min=parts.tm_min,
        hour=parts.tm_hour,
        mday=parts.tm_mday,
        mon=parts.tm_mon - 1,
        year=parts.tm_year + years - 1900,
        wday=(parts.tm_wday + 1) % 7,
        yday=parts.tm_yday - 1,
        isdst=parts.tm_isdst,
        gmtoff=parts.tm_gmtoff,
        zone="GMT" if caller == "gmtime" else parts.tm_zone,
    )


@builtin
def localtime(seconds: Value) -> Value:
    """localtime(t): a struct of the parts of the local time, t seconds after 1970 began."""
    return _time_struct(seconds, "localtime")


@builtin
def gmtime(seconds: Value) -> Value:
    """gmtime(t): a struct of the parts of the time in UTC, t seconds after 1970 began."""
    return _time_struct(seconds, "gmtime")


def _time_parts(value: Value, caller: str) -> tuple[system.struct_time, float]:
    if not isinstance(value, Struct) or value.array.size != 1:
        raise OctaveError(f"{caller}: TM_STRUCT argument must be a structure")
    names = field_names(value)

    def part(name: str) -> int:
        number = number_argument(value.field(name), caller, name) if name in names else 0
        if not abs(number) < 2**30:
            raise OctaveError(f"{caller}: invalid value for '{name}' in TM_STRUCT")
        return int(number)

    day = part("year") + 1900, part("mon") + 1, part("mday")
    rest = (part("wday") - 1) % 7, part("yday") + 1, part("isdst")
    zone = str(value.field("zone")) if "zone" in names else "", part("gmtoff")
    parts = system.struct_time((*day, part("hour"), part("min"), part("sec"), *rest, *zone))
    return parts, part("usec") / 1e6


def _seconds_of(moment: system.struct_time) -> float:
    try:
        return system.mktime(moment)
    except (OverflowError, ValueError):
        cycles = (moment.tm_year - 2000) // _CYCLE_YEARS
        alike = (moment.tm_year - cycles * _CYCLE_YEARS, *moment[1:])
    try:
        return system.mktime(alike) + cycles * _CYCLE_SECONDS
    except (OverflowError, ValueError):
        raise OctaveError("mktime: TM_STRUCT is out of range") from None


@builtin
def mktime(parts: Value) -> float:
    """mktime(tm): the seconds since 1970 began, from a struct as localtime gives it."""
    moment, fraction = _time_parts(parts, "mktime")
    return _seconds_of(moment) + fraction


@builtin
def asctime(parts: Value) -> str:
    """asctime(tm): a struct from localtime as a line such as Mon Feb 17 01:15:06 1997."""
    moment = _time_parts(parts, "asctime")[0]
    return formatted_time("%a %b %d %H:%M:%S %Y\n", moment, _seconds_of)


@builtin
def ctime(seconds: Value) -> Value:
    """ctime(t): asctime(localtime(t))."""
    return asctime(localtime(seconds))


@builtin
def strftime(template: Value, parts: Value) -> str:
    """strftime(format, tm): a struct from localtime as text, with C's fields such as %Y and %H."""
    text = text_argument(template, "strftime", "FMT")
    return formatted_time(text, _time_parts(parts, "strftime")[0], _seconds_of)
