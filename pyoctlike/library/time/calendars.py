"""Calendars, and reading times by C's formats"""

from __future__ import annotations

import re
import time
from datetime import date

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.runtime.output import write
from pyoctlike.values import OctaveError, Struct, Value, unsupported

_FIELDS = "usec sec min hour mday mon year wday yday isdst gmtoff"
_SHORTHANDS = {
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "T": "%H:%M:%S",
    "R": "%H:%M",
    "h": "%b",
    "e": "%d",
}


@builtin(traits="silent", effects="outside")
def calendar(first: Value | None = None, second: Value | None = None, *, nargout: int) -> Result:
    """calendar(year, month), calendar(date): a month's days in six weeks, which start on Sunday."""
    day = require("now")() if first is None else first
    if second is not None:
        day = require("datenum")(first, second, 1)
    year, month = require("datevec")(day).array[0, :2].tolist()
    if not np.isfinite(year):
        raise OctaveError("calendar: the date must be finite")
    start = require("datenum")(year, month, 1)
    length, offset = (int(x) for x in (require("eomday")(year, month), require("weekday")(start)))
    days = np.zeros(42)
    days[offset - 1 : offset - 1 + length] = np.arange(1, length + 1)
    if nargout:
        return days.reshape(6, 7)
    today = date.today()
    marked = today.day if (today.year, today.month) == (year, month) else -1
    cells = [f"{'*' * (n == marked) + str(n):>6}" for n in days.astype(int).tolist()]
    write(f"{require('datestr')(start, 'mmm yyyy')!s:>28}\n")
    write("     S     M    Tu     W    Th     F     S\n")
    write("".join("".join(cells[at : at + 7]) + "\n" for at in range(0, 42, 7)))
    return None


@builtin
def strptime(text: Value, template: Value) -> Result:
    """[parts, next] = strptime(text, format): reads a time. `next` is 0 if it does not fit."""
    given = text_argument(text, "strptime", "argument STR")
    form = text_argument(template, "strptime", "FMT")
    form = re.sub("%(.)", lambda found: _SHORTHANDS.get(found[1], found[0]), form)
    letters = set(re.findall("%(.)", form))
    if unknown := letters - set("aAbBdHIjmMpSyY%"):
        raise unsupported(f"strptime with %{min(unknown)}")
    fields = dict.fromkeys(_FIELDS.split(), 0)
    for length in range(min(len(given), 10 * len(form)), 0, -1):
        try:
            t = time.strptime(given[:length], form)
        except (ValueError, re.error):
            continue
        fields |= {"sec": t.tm_sec, "min": t.tm_min, "hour": t.tm_hour}
        day = {"mday": (t.tm_mday, "dj"), "mon": (t.tm_mon - 1, "bBmj")}
        day["year"] = (t.tm_year - 1900, "yY")
        named = {key: n for key, (n, by) in day.items() if letters & set(by)}
        fields |= named
        if len(named) == len(day):
            fields |= {"wday": (t.tm_wday + 1) % 7, "yday": t.tm_yday - 1}
        return Struct(fields | {"zone": time.tzname[0]}), length + 1
    return Struct(fields | {"zone": ""}), 0
