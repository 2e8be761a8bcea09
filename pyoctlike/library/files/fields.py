"""Text as people save it: its lines, its separator, and the way it spells numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pyoctlike.values import OctaveError, warn
from pyoctlike.values.display.numbers import NA

# As a separator, this stands for any run of blanks and tabs.
BLANKS = ""
_SAMPLE_LINES = 60
_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", BLANKS: "blanks"}
_DECIMAL = r"[-+−]?(\d+|\d{1,3}([. \u00a0\u202f']\d{3})+),\d+([eE][-+]?\d+)?"
_GROUPED = r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"
_GROUPED_BY_POINTS = r"[-+−]?[1-9]\d{0,2}(\.\d{3})+"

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


def first_mark(lines: Iterable[str]) -> str:
    """The separator that Octave's dlmread takes where none is named."""
    marks = (re.search(r" ?[,;]|[: \t]", line.strip()) for line in lines)
    return next((mark[0].strip() for mark in marks if mark), BLANKS)


def is_number(field: str) -> bool:
    """In any spelling that `split_rows` knows."""
    return to_number(field) is not None or _has_comma_mark(field)


def _has_comma_mark(field: str) -> bool:
    return "," in field and re.fullmatch(f"{_DECIMAL}|{_GROUPED}", field.strip()) is not None


def two_readings(number: int, readings: dict[str, list[str]]) -> BadLine:
    both = " and ".join(
        f"as [{' | '.join(fields)[:60]}] between {_SEPARATORS.get(mark, repr(mark))}"
        for mark, fields in readings.items()
    )
    advice = "name the separator to dlmread, or save the file with one separator and decimal points"
    return BadLine(number, f"can be read {both}; {advice}")


def _hides_numbers(field: str, *, between_blanks: bool) -> bool:
    """Whether a field that is no number holds some, beside another separator."""
    words = field.split()
    return to_number(field) is None and (
        any(to_number(part) is not None for part in re.split("[,;\t]", field))
        or (between_blanks and len(words) > 1 and all(map(is_number, words)))
    )


def _data_rows(lines: list[str], separator: str) -> list[list[str]]:
    """Without titles, headers and notes: the rows that have no number, if they are the fewer."""
    rows = [split(line, separator) for line in lines]
    data = [row for row in rows if any(map(is_number, row))]
    return data if 2 * len(data) > len(rows) else rows


def choose_separator(
    lines: Sequence[str],
    usual: str,
    *,
    is_named: bool = False,
    columns: slice = slice(None),
    first: int = 1,
) -> str:
    """`usual`, which is Octave's, unless it loses numbers in `columns` and just one other fits."""
    step = max(1, len(lines) // _SAMPLE_LINES)
    places = [at for at in range(0, len(lines), step) if re.search(r"\d|NaN|Inf", lines[at])]
    sample = [re.sub('"[^"]*"', "0", lines[at]).rstrip(" ;".replace(usual, "")) for at in places]
    tables = {mark: _data_rows(sample, mark) for mark in (usual, *_SEPARATORS)}
    widths = {mark: set(map(len, rows)) for mark, rows in tables.items()}
    columns = columns if len(widths[usual]) == 1 else slice(None)
    asked = [field for row in tables[usual] for field in row[columns] or row]
    words_in_cells = {tuple(len(cell.split()) for cell in row) for row in tables["\t"]}
    # Runs of blanks would swallow the empty cells of a table with tabs.
    shifts_cells = usual == BLANKS and len(widths["\t"]) == 1 and len(words_in_cells) > 1
    is_absent = widths[usual] == {1} and not any(map(is_number, asked))
    if is_named and widths[usual] != {1}:
        asked = [field for field in asked if not _has_comma_mark(field)]
    if not (
        shifts_cells or is_absent or any(_hides_numbers(f, between_blanks=True) for f in asked)
    ):
        return usual
    fits = [mark for mark, rows in tables.items() if _fits(rows, mark, mark == usual)]
    fits = [mark for mark in fits if widths[mark] != {1} or (is_named and mark == usual)]
    fits = [mark for mark in fits if len(widths[mark]) == 1] or fits
    # Where tabs and blanks both fit and no cell shifts, the first keeps the same numbers.
    if len(fits) > 1 and (shifts_cells or "".join(fits).strip()):
        raise two_readings(first + places[-1], {m: split(lines[places[-1]], m) for m in fits})
    return fits[0] if fits else usual


def _fits(rows: list[list[str]], separator: str, is_usual: bool) -> bool:
    """Whether the rows hold numbers, and otherwise only labels that hide none."""
    fields = [field for row in rows for field in row]
    labels = [field for field in fields if not is_number(field)]
    if separator == BLANKS and labels and not is_usual and re.search("[,;]", "".join(fields)):
        return False  # As in "Week 1,52", where the blank is a label's.
    return len(labels) < len(fields) and not any(
        _hides_numbers(label, between_blanks=separator not in (",", ";")) for label in labels
    )


def split_rows(
    lines: Sequence[str], separator: str, first: int = 1, columns: slice = slice(None)
) -> list[Row]:
    """The lines' fields, with decimal commas and thousands marks respelled as Octave's."""
    rows = [(number, split(line, separator)) for number, line in enumerate(lines, first)]
    with_commas = [
        (number, field.strip())
        for number, fields in rows
        if "," in "".join(fields)
        for field in fields
        if _has_comma_mark(field)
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
        if not any(_has_comma_mark(field) for _, fields in rows for field in fields[columns]):
            return rows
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
