"""Importing data of any kind"""

from __future__ import annotations

import os
import re
from itertools import pairwise

from pyoctlike.library.arguments.reading import integer_argument, is_empty, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.files.disk import path_argument, read_file
from pyoctlike.library.files.fields import (
    BLANKS,
    BadLine,
    Row,
    choose_separator,
    first_mark,
    is_number,
    lines_of,
    plain_matrix,
    split,
    split_rows,
)
from pyoctlike.library.files.tables import (
    field_value,
    is_garbled_number,
    matrix_of,
    naming_the_file,
)
from pyoctlike.library.text.escapes import resolved
from pyoctlike.runtime.functions import require
from pyoctlike.values import Cell, Struct, Value, decode, elements, from_array, unsupported
from pyoctlike.values.display.numbers import NA

_IMAGE_FILE = re.compile(r"\.(bmp|gif|ico|jpe?g|pcx|png|p[bgnp]m|tiff?)")


@builtin
def importdata(
    file: Value, delimiter: Value | None = None, header_rows: Value | None = None
) -> Result:
    """[A, delimiter, header_rows] = importdata(file, delimiter, header_rows): a file's data.

    A table with text gives a struct with data, textdata, and colheaders or rowheaders; missing
    numbers are NA. MAT, WAV and image files are known by their extensions.
    """
    name = path_argument(file, "importdata", "FNAME")
    extension = os.path.splitext(name)[1].lower()
    if extension in (".ods", ".xls", ".xlsb", ".xlsm", ".xlsx"):
        raise unsupported(f"reading the spreadsheet '{name}' (save it as CSV)")
    if extension == ".mat":
        loaded = require("load")(file)
        values = list(elements(loaded)[0].values()) if isinstance(loaded, Struct) else []
        return values[0] if len(values) == 1 else loaded, float("nan"), 0
    if extension in (".wav", ".wave"):
        data, rate = require("audioread")(file, nargout=2)
        return Struct(data=data, fs=rate), float("nan"), 0
    if _IMAGE_FILE.fullmatch(extension):
        parts = require("imread")(file, nargout=3)
        if all(map(is_empty, parts[1:])):
            return parts[0], float("nan"), 0
        return (
            Struct(dict(zip(("cdata", "colormap", "alpha"), parts, strict=True))),
            float("nan"),
            0,
        )
    given = None
    if delimiter is not None and not is_empty(delimiter):
        text_argument(delimiter, "importdata", "DELIMITER")
        given = decode(resolved(delimiter))
    count = (
        None if header_rows is None else integer_argument(header_rows, "importdata", "HEADER_ROWS")
    )
    with naming_the_file(name, "importdata"):
        return _table(lines_of(read_file(name, "importdata")), given, count, name)


def _has_numbers(fields: list[str]) -> bool:
    return any(field_value(field) is not None for field in fields)


def _is_prose(line: str) -> bool:
    """Whether it has neither one number alone, nor two side by side."""
    kinds = [field_value(word) is not None or is_number(word) for word in split(line, BLANKS)]
    return kinds != [True] and (True, True) not in pairwise(kinds)


def _separator(lines: list[str], given: str | None, skipped: int) -> str:
    if given == "\n":
        return given
    if given is None:
        last = next((line for line in reversed(lines) if re.search(r"\d", line)), "")
        last = re.sub('"[^"]*"', "0", last).strip(" ;")
        usual = next((mark for mark in "\t|;," if mark in last), first_mark([last]))
    else:
        usual = BLANKS if given == " " else given
    return choose_separator(lines[skipped:], usual, is_named=given is not None, first=skipped + 1)


def _count_header_rows(lines: list[str], separator: str) -> int:
    """Data starts at the first line that has as many numbers as text, or is like the last."""
    rows = split_rows(lines[:200] + lines[200:][-1:], separator)
    kinds = [[field_value(f) is not None for f in fields if f.strip()] for _, fields in rows]
    usual = next((row for row in reversed(kinds) if any(row)), [True])
    width = len(rows[kinds.index(usual)][1]) if usual in kinds else 0
    for at, row in enumerate(kinds[:200]):
        is_as_wide = len(row) == len(usual) or len(rows[at][1]) == width
        if row and (all(row) or row == usual or (is_as_wide and any(row[1:]))):
            return at
    later = (at for at, line in enumerate(lines) if _has_numbers(split(line, separator)))
    return next(later, len(lines))


def _table(
    lines: list[str], given: str | None, count: int | None, name: str
) -> tuple[Value, str, int]:
    separator = _separator(lines, given, max(count or 0, 0))
    if separator == BLANKS and given != " " and all(map(_is_prose, lines)):
        count = len(lines)
    elif count is None or count < 0:
        count = _count_header_rows(lines, separator)
    header, body = lines[:count], lines[count:]
    if not any(map(str.strip, body)):
        return Cell(lines, (len(lines), 1) if lines else (1, 0)), given or "", len(lines)
    texts: list[str] = []
    labels: list[str] = []
    data = plain_matrix(body, separator)
    if data is None:
        numbered = split_rows(body, separator, count + 1)
        _warn_of_lost_numbers(numbered, name)
        rows = [row for _, row in numbered if len(row) > 1 or "".join(row).strip()]
        while rows and not "".join(rows[-1]).strip():
            rows.pop()
        table = [list(map(field_value, row)) for row in rows]
        for row, parsed in zip(rows, table, strict=True):
            texts += [
                f for f, value in zip(row, parsed, strict=True) if value is None and f.strip()
            ]
            if len(row) > 1 and not row[-1]:
                parsed.pop()
        label_columns = min((_count_leading_gaps(row) for row in table), default=0)
        labels = [row[0] for row in rows] if label_columns == 1 else []
        data = matrix_of([row[label_columns:] for row in table], NA)
    found = separator or ("\t" if "\t" in body[0] else " " * (len(body[0].split()) > 1))
    if not header and not texts:
        return from_array(data), given or found, count
    fields = {"data": data, "textdata": Cell(header + texts, (len(header + texts), 1))}
    if labels:
        fields["rowheaders"] = Cell(labels, (len(labels), 1))
    if header and len(names := split(header[-1], separator)) == data.shape[1]:
        fields["colheaders"] = Cell(names)
    return Struct(fields), given or found, count


def _warn_of_lost_numbers(rows: list[Row], name: str) -> None:
    for number, fields in rows:
        for field in fields:
            if field_value(field) is None and is_garbled_number(field):
                BadLine(number, f"holds '{field[:40]}', read as text").warn_about(
                    name, "importdata"
                )
                return


def _count_leading_gaps(row: list[complex | None]) -> int:
    return next((at for at, value in enumerate(row) if value is not None), len(row))
