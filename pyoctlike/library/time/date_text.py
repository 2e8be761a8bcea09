"""Dates written and read by templates such as dd-mmm-yyyy HH:MM:SS."""

from __future__ import annotations

import re
from functools import lru_cache

from pyoctlike.values import OctaveError

DAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
MONTHS = """January February March April May June July August September October November
    December""".split()  # noqa: SIM905

# By datestr's codes.
STANDARD = (  # noqa: SIM905
    "dd-mmm-yyyy HH:MM:SS|dd-mmm-yyyy|mm/dd/yy|mmm|m|mm|mm/dd|dd|ddd|d|yyyy|yy|mmmyy|HH:MM:SS|"
    "HH:MM:SS PM|HH:MM|HH:MM PM|QQ-YY|QQ|dd/mm|dd/mm/yy|mmm.dd,yyyy HH:MM:SS|mmm.dd,yyyy|"
    "mm/dd/yyyy|dd/mm/yyyy|yy/mm/dd|yyyy/mm/dd|QQ-YYYY|mmmyyyy|yyyy-mm-dd|yyyymmddTHHMMSS|"
    "yyyy-mm-dd HH:MM:SS"
).split("|")

_FIELD = re.compile(r"([yY]{4}|[yY]{2}|m{1,4}|[dD]{2,4}|d|HH|hh|MM|SS|ss|FFF|fff|[AP]M|QQ|qq)")
_SPELLINGS = {"YYYY": "yyyy", "YY": "yy", "DD": "dd", "DDD": "ddd", "DDDD": "dddd", "AM": "PM"}
_SPELLINGS |= {"hh": "HH", "ss": "SS", "fff": "FFF", "qq": "QQ"}


@lru_cache(maxsize=256)
def _pieces(template: str) -> list[str]:
    """Plain text and fields by turns."""
    pieces = _FIELD.split(template)
    pieces[1::2] = [_SPELLINGS.get(field, field) for field in pieces[1::2]]
    return pieces


def render(template: str, year: int, month: int, day: int, weekday: int, millisecond: int) -> str:
    pieces = _pieces(template).copy()
    hour, second = divmod(millisecond // 1000, 3600)
    month_name, day_name = MONTHS[month - 1], DAYS[weekday]
    fields = {
        **{"yyyy": f"{year:04}", "yy": f"{year % 100:02}", "QQ": f"Q{(month + 2) // 3}"},
        **{"mmmm": month_name, "mmm": month_name[:3], "mm": f"{month:02}", "m": month_name[0]},
        **{"dddd": day_name, "ddd": day_name[:3], "dd": f"{day:02}", "d": day_name[0]},
        "HH": f"{(hour - 1) % 12 + 1:2}" if "PM" in pieces[1::2] else f"{hour:02}",
        **{"MM": f"{second // 60:02}", "SS": f"{second % 60:02}"},
        **{"FFF": f"{millisecond % 1000:03}", "PM": "AM" if hour < 12 else "PM"},
    }
    pieces[1::2] = [fields.get(field, field) for field in pieces[1::2]]
    return "".join(pieces)


_MONTH_NAME = "|".join([*MONTHS, *(name[:3] for name in MONTHS)])
_DAY_NAME = "|".join([*DAYS, *(name[:3] for name in DAYS)])
_PATTERNS = {
    **{"yyyy": r"\d{1,4}", "yy": r"\d\d?", "mm": r"1[0-2]|0?[1-9]", "dd": r"3[01]|[12]\d|0?[1-9]"},
    **{"mmmm": _MONTH_NAME, "mmm": _MONTH_NAME, "dddd": _DAY_NAME, "ddd": _DAY_NAME},
    **{"HH": r"2[0-3]|[01]?\d", "MM": r"[0-5]?\d", "SS": r"6[01]|[0-5]?\d", "FFF": r"\d{1,3}"},
    **{"PM": "[AP]M", "QQ": "Q[1-4]"},
}
_DATES = (
    *("dd-mmm-yyyy", "mmmyy", "mm/dd/yy", "mm/dd/yyyy", "mm/dd", "mmm.dd,yyyy", "mmm.dd.yyyy"),
    *("mmm-dd-yyyy", "dd mmm yyyy", "mmm dd yyyy", "mmm dd, yyyy", "dd.mmm.yyyy", "yyyy-mm-dd"),
    *("yyyy/mm/dd", "mmmyyyy", "yyyy-mm", "yyyy"),
)
_TIMES = ("HH:MM:SS", "HH:MM:SS.FFF", "HH:MM:SS PM", "HH:MM", "HH:MM PM")
_GUESSES = (
    *_DATES,
    *_TIMES,
    *(f"{date} {time}" for date in _DATES for time in _TIMES),
    *(f"yyyy-mm-ddT{time}{zone}" for time in _TIMES[:2] for zone in ("", "Z")),
)


@lru_cache(maxsize=256)
def _pattern(template: str) -> re.Pattern[str]:
    parts = [
        rf"\s*({_PATTERNS.get(piece, '[a-z]')})"
        if at % 2
        else r"\s*".join(map(re.escape, piece.split(" ")))
        for at, piece in enumerate(_pieces(template))
    ]
    return re.compile("".join(parts), re.IGNORECASE | re.ASCII)


def parse(text: str, template: str | None, this_year: int, pivot: int) -> list[float]:
    """The date vector for `text`. Two-digit years fall in the century that starts at `pivot`."""
    if template is None:
        template = next((t for t in _GUESSES if _pattern(t).fullmatch(text.strip())), None)
        if template is None:
            raise OctaveError("datevec: none of the standard formats match the DATE string")
    if (match := _pattern(template).match(text)) is None:
        raise OctaveError("datevec: DATE not parsed correctly with given format")
    found = dict(zip(_pieces(template)[1::2], match.groups(), strict=True))
    if len(found) < len(match.groups()):
        raise OctaveError(f"datevec: multiple specifiers for one field in {template}")
    # A year, a month or a day alone counts from day 0 of January 1900.
    is_partial = len({field[0] for field in found} & set("ymd")) == 1
    year = 1900 if is_partial else this_year
    if "yy" in found:
        year = pivot + (int(found["yy"]) - pivot) % 100
    month = int(found["QQ"][1]) * 3 - 2 if "QQ" in found else 1
    if name := found.get("mmmm") or found.get("mmm"):
        month = [each[:3] for each in MONTHS].index(name[:3].title()) + 1
    hour = int(found.get("HH", 0))
    if "PM" in found:
        hour = hour % 12 + (12 if found["PM"].upper() == "PM" else 0)
    second = int(found.get("SS", 0)) + float(f"0.{found.get('FFF', 0)}")
    first = 0 if is_partial or {"ddd", "dddd"} & found.keys() else 1
    day = [int(found.get(*each)) for each in (("yyyy", year), ("mm", month), ("dd", first))]
    return [*day, hour, int(found.get("MM", 0)), second]
