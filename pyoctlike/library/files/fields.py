"""Text as people save it: its lines, its separator, and the way it spells numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.values import OctaveError, warn
from pyoctlike.values.display.numbers import NA

# As a separator, this stands for any run of blanks and tabs.
BLANKS = ""
_SAMPLE_LINES = 60

# A line's number, and its fields.
Row = tuple[int, list[str]]


class BadLine(ValueError):
    """A line that cannot be read. The catcher adds the names of the function and the file."""

    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number} {problem}")

    def in_file(self, name: str, caller: str) -> OctaveError:
        return OctaveError(f"{caller}: '{name}': {self}")

    def warn_about(self, name: str, caller: str) -> None:
        warn(str(self.in_file(name, caller)), "pyoctlike:doubtful-data")


def lines_of(content: bytes) -> list[str]:
    if (at := content.find(b"\0")) >= 0:
        raise BadLine(
            content.count(b"\n", 0, at) + 1,
            "holds a NUL byte, so this is a binary or UTF-16 file; save it as UTF-8 text",
        )
    text = content.decode("utf-8-sig", "surrogateescape")
    if "\r" in text:
        text = re.sub(r"\r*\n|\r", "\n", text)
    return text.removesuffix("\n").split("\n") if text else []


def to_number(field: str) -> float | None:
    """The real number that a whole field spells, if it does."""
    try:
        return None if "_" in field else float(field)
    except ValueError:
        word = field.strip().replace("−", "-")
    if word == "NA":
        return NA
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([de][+-]?\d+)?", word, re.IGNORECASE):
        return float(word.lower().replace("d", "e"))
    return None


def plain_matrix(lines: Sequence[str], separator: str, **options: Any) -> Any:
    """The quick way, by `np.loadtxt`, for regular lines. None if they are not that plain."""
    if len(separator) > 1 or separator == "\n" or not any(map(str.strip, lines)):
        return None
    try:
        return np.loadtxt(lines, delimiter=separator or None, comments=None, ndmin=2, **options)
    except (ValueError, TypeError):
        return None


def split(line: str, separator: str) -> list[str]:
    """The fields between any of `separator`'s characters. Quotes protect, and are dropped."""
    if '"' not in line and len(separator) <= 1:
        return line.split(separator or None)
    between = re.escape(separator) or r"\s"
    field = rf' *"((?:[^"]|"")*)" *(?![^{between}])|([^{between}]{"*" if separator else "+"})'
    found = re.findall(rf"(?:^|(?<=[{between}]))(?:{field})", line if separator else line.strip())
    return [quoted.replace('""', '"') or bare for quoted, bare in found]


def choose_separator(lines: Sequence[str], given: str | None) -> str:
    """The separator given or, if none is, Octave's guess; unless the data plainly has another."""
    step = max(1, len(lines) // _SAMPLE_LINES)
    sample = [line.rstrip(" ;,") for line in lines[::step] if re.search(r"\d|NaN|Inf", line)]
    # The first lines may be a title and a header.
    sample = sample[len(sample) // 2 :]
    if given is None:
        marks = (re.search(r" ?[,;]|[: \t]", line.strip()) for line in (*sample, *lines[:2]))
        given = next((mark[0].strip() for mark in marks if mark), BLANKS)
    best, most = given, _digits_read(sample, given)
    total = sum(map(str.isdigit, "".join(sample)))
    for other in (";", "\t", ",", BLANKS):
        if most == total:
            break
        if (count := _digits_read(sample, other)) > most and (
            count == total or (other != BLANKS and _is_regular(sample, other))
        ):
            best, most = other, count
    if best == BLANKS and all("\t" in line for line in sample):
        body = [line for line in lines if "\t" in line]
        # Runs of blanks would swallow the empty cells of a table with tabs.
        is_ragged = len({len(line.split()) for line in body}) > 1
        if is_ragged and _is_regular(body, "\t") and _digits_read(sample, "\t") >= most:
            return "\t"
    return best


def _is_regular(lines: Sequence[str], separator: str) -> bool:
    widths = {len(split(line, separator)) for line in lines}
    return len(widths) == 1 and widths != {1}


def _digits_read(lines: Sequence[str], separator: str) -> int:
    """How many of the lines' digits stand in fields that are numbers."""
    fields = [field.strip() for line in lines for field in split(line, separator)]
    return sum(
        sum(map(str.isdigit, field))
        for field in fields
        if to_number(field) is not None or re.fullmatch(f"{_DECIMAL}|{_GROUPED}", field)
    )


_DECIMAL = r"[-+−]?(\d+|\d{1,3}([. \u00a0\u202f']\d{3})+),\d+([eE][-+]?\d+)?"
_GROUPED = r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"
_GROUPED_BY_POINTS = r"[-+−]?[1-9]\d{0,2}(\.\d{3})+"


def split_rows(lines: Sequence[str], separator: str, first: int = 1) -> list[Row]:
    """The lines' fields, with decimal commas and thousands marks respelled as Octave's."""
    rows = [(number, split(line, separator)) for number, line in enumerate(lines, first)]
    with_commas = [
        (number, field.strip())
        for number, fields in rows
        if "," in "".join(fields)
        for field in fields
        if "," in field and re.fullmatch(f"{_DECIMAL}|{_GROUPED}", field.strip())
    ]
    if not with_commas:
        return rows
    is_decimal = all(re.fullmatch(_DECIMAL, field) for _, field in with_commas)
    is_grouped = all(re.fullmatch(_GROUPED, field) for _, field in with_commas)
    if is_decimal and is_grouped:
        if any("." in field and to_number(field) for _, fields in rows for field in fields):
            is_decimal = False
        else:
            is_grouped = separator != ";"
    if is_decimal == is_grouped:
        number, field = with_commas[0]
        raise BadLine(
            number,
            f"holds '{field}', whose comma may mark decimals or thousands; "
            "save the file with decimal points and no thousands marks",
        )
    spelling = f"{_DECIMAL}|{_GROUPED_BY_POINTS}" if is_decimal else _GROUPED
    marks = str.maketrans(",", ".", ". \u00a0\u202f'") if is_decimal else str.maketrans("", "", ",")
    is_spelled_so = re.compile(spelling).fullmatch
    return [
        (number, [f.translate(marks) if is_spelled_so(f.strip()) else f for f in fields])
        for number, fields in rows
    ]
