"""The fields of GNU's strftime, which the C libraries of Windows and macOS have only in part."""

from __future__ import annotations

import re
from calendar import isleap
from collections.abc import Callable
from time import struct_time

_FIELD = re.compile(r"%([-_0^#]*)([0-9]{0,4})[EO]?(:{1,2}z|[a-zA-Z%])")
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"
_COMPOUND = {
    **{"c": "%a %b %e %H:%M:%S %-Y", "D": "%m/%d/%y", "x": "%m/%d/%y", "F": "%Y-%m-%d"},
    **{"r": "%I:%M:%S %p", "R": "%H:%M", "T": "%H:%M:%S", "X": "%H:%M:%S", "h": "%b"},
}


def _iso_week(t: struct_time) -> tuple[int, int]:
    """A week belongs to the year of its Thursday."""
    year, thursday = t.tm_year, t.tm_yday - 1 - t.tm_wday + 3
    if thursday < 0:
        year, thursday = year - 1, thursday + 365 + isleap(year - 1)
    elif thursday >= 365 + isleap(year):
        year, thursday = year + 1, 0
    return year, thursday // 7 + 1


def _numbers(t: struct_time) -> dict[str, tuple[int, int]]:
    """Each numeric field, with its usual width."""
    hour, weekday, (iso_year, iso_week) = (
        (t.tm_hour - 1) % 12 + 1,
        (t.tm_wday + 1) % 7,
        _iso_week(t),
    )
    pairs = {"C": t.tm_year // 100, "y": t.tm_year % 100, "g": iso_year % 100, "m": t.tm_mon}
    pairs |= {"d": t.tm_mday, "e": t.tm_mday, "H": t.tm_hour, "k": t.tm_hour, "I": hour, "l": hour}
    pairs |= {"M": t.tm_min, "S": t.tm_sec, "V": iso_week}
    pairs |= {"U": (t.tm_yday + 6 - weekday) // 7, "W": (t.tm_yday + 6 - t.tm_wday) // 7}
    return {letter: (number, 2) for letter, number in pairs.items()} | {
        **{"Y": (t.tm_year, 4), "G": (iso_year, 4), "j": (t.tm_yday, 3)},
        **{"u": (t.tm_wday + 1, 1), "w": (weekday, 1), "q": ((t.tm_mon + 2) // 3, 1)},
    }


def _words(t: struct_time) -> dict[str, str]:
    day = _DAYS.split()[t.tm_wday]
    month = _MONTHS.split()[t.tm_mon - 1] if 1 <= t.tm_mon <= 12 else "?"
    half = "PM" if t.tm_hour >= 12 else "AM"
    minutes, seconds = divmod(abs(t.tm_gmtoff), 60)
    offset = f"{'-' if t.tm_gmtoff < 0 else '+'}{minutes // 60:02}:{minutes % 60:02}"
    return {
        **{"a": day[:3], "A": day, "b": month[:3], "B": month, "p": half, "P": half.lower()},
        **{"z": offset.replace(":", ""), ":z": offset, "::z": f"{offset}:{seconds:02}"},
        **{"Z": t.tm_zone, "n": "\n", "t": "\t", "%": "%"},
    }


def formatted_time(
    template: str, moment: struct_time, seconds_of: Callable[[struct_time], float]
) -> str:
    numbers, words = _numbers(moment), _words(moment)

    def field(found: re.Match[str]) -> str:
        flags, width, letter = found[1], int(found[2] or 0), found[3]
        padding = flags.replace("^", "").replace("#", "")[-1:]
        if letter == "N":  # Octave passes on no part of a second.
            return "0" * (width or 9)
        if letter in numbers or letter == "s":
            number, usual = numbers.get(letter) or (int(seconds_of(moment)), 1)
            text, width = str(number), width or usual
            padding = padding or ("_" if letter in "ekl" else "0")
        elif letter in _COMPOUND:
            text = _FIELD.sub(field, _COMPOUND[letter])
        else:
            text = words.get(letter, found[0])
        if "#" in flags and letter in "pZ":
            text = text.lower()
        elif letter != "P" and ("^" in flags or ("#" in flags and letter in "aAbBh")):
            text = text.upper()
        return (
            text if padding == "-" else text.zfill(width) if padding == "0" else text.rjust(width)
        )

    return _FIELD.sub(field, template)
