"""Files of nothing but numbers, a row a line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from pyoctlike.library.files.fields import (
    BLANKS,
    BadLine,
    choose_separator,
    is_number,
    lines_of,
    plain_matrix,
    split_rows,
    to_number,
    two_readings,
)
from pyoctlike.library.storage.common import Variable, filled_in
from pyoctlike.values import full_value, has_numbers, numbers, warn

# It looks like a comment, which would hide the rest of its row.
_SPREADSHEET_ERROR = re.compile(r"[^#%]*(#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!))")


def read(content: bytes) -> Any:
    lines = lines_of(content)
    if b"#" in content or b"%" in content:
        for number, line in enumerate(lines, 1):
            if found := "#" in line and _SPREADSHEET_ERROR.match(line):
                _number(found[1], number)
        lines = [line.partition("#")[0].partition("%")[0] for line in lines]
    if b"," not in content or not any("," in line for line in lines):
        separator = choose_separator(lines, BLANKS)
    elif (matrix := plain_matrix(lines, ",")) is not None:
        return matrix
    else:
        separator = "," if _commas_part_numbers(lines) else choose_separator(lines, ",")
    if (matrix := plain_matrix(lines, separator)) is not None:
        return matrix
    rows: list[list[float]] = []
    for number, fields in split_rows(lines, separator):
        words = _words(" ".join(fields))
        if not words:
            continue
        gaps = _gaps(fields) if separator != BLANKS else []
        row = [_number(word, number) for word in words]
        if not rows:
            first, first_gaps = number, gaps
        elif gaps != first_gaps:
            raise BadLine(
                number if len(gaps) >= len(first_gaps) else first,
                "has an empty field; dlmread and importdata can fill it in",
            )
        elif len(row) != len(rows[0]):
            raise BadLine(
                number,
                f"has {len(row)} values, but line {first} has {len(rows[0])}: "
                "inconsistent number of columns",
            )
        rows.append(row)
    if not rows:
        raise ValueError("it holds no numbers")
    return np.array(rows)


def _words(line: str) -> list[str]:
    return line.rstrip("; \t").replace(",", " ").split()


def _is_matrix(rows: list[list[str]]) -> bool:
    return len(set(map(len, rows))) == 1 and all(is_number(word) for row in rows for word in row)


def _commas_part_numbers(lines: list[str]) -> bool:
    """Whether Octave's reading fits, in which they do so just as blanks do."""
    filled = [line for line in lines if _words(line)]
    if not _is_matrix(list(map(_words, filled))):
        return False
    between_blanks = [line.rstrip("; \t").split() for line in filled]
    if _is_matrix(between_blanks) and len(between_blanks[0]) > 1:
        # Between tabs, commas that stand in other columns from line to line part no columns.
        if len({re.sub("[^,\t]", "", line) for line in filled}) > 1 and "\t" in filled[0].strip():
            return False
        for line, fields in zip(filled, between_blanks, strict=True):
            if "," in line:
                readings = {",": _words(line), BLANKS: fields}
                raise two_readings(lines.index(line) + 1, readings)
    return True


def _gaps(fields: list[str]) -> list[int]:
    """The empty fields that have numbers after them, which would move to other columns."""
    last = max(at for at, field in enumerate(fields) if field.strip())
    return [at for at, field in enumerate(fields[:last]) if not field.strip()]


def _number(word: str, line: int) -> float:
    number = to_number(word)
    if number is None:
        raise BadLine(
            line, f"holds '{word[:40]}', which is not a number; importdata reads files with text"
        )
    return number


def write(variables: Iterable[Variable], digits: int, tabs: bool) -> bytes:
    parts = []
    for name, saved, _ in variables:
        value = full_value(saved)
        if not has_numbers(value) or value.array.ndim > 2:
            warn(f"save: skipping variable '{name}'; ASCII format holds only 2-D matrices")
            continue
        array = numbers(value)
        if array.dtype.kind == "c":
            warn("save: omitting imaginary part for ASCII file")
        fields = [f"%.{digits}e"] * array.shape[1]
        line = "\t".join(fields) if tabs else "".join(f" {field}" for field in fields)
        parts.append(filled_in(f"{line}\n" * len(array), array.real.astype(float)))
    return "".join(parts).encode()
