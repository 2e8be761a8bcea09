"""Tables of delimited text"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_empty,
    number_argument,
    text_argument,
)
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.files.disk import path_argument, read_file, write_file
from pyoctlike.library.files.fields import (
    BadLine,
    Row,
    choose_separator,
    first_mark,
    lines_of,
    plain_matrix,
    split,
    split_rows,
    to_number,
)
from pyoctlike.library.text.escapes import resolved
from pyoctlike.library.text.printing import stream_argument
from pyoctlike.library.text.templates import format_numbers
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Text,
    Value,
    decode,
    encode,
    invalid_call,
    numbers,
)
from pyoctlike.values.array_types import Floats

_MOST_HEADER_LINES = 5
_REAL = r"(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|nan?)"
_COMPLEX = re.compile(rf"(?:([-+]?{_REAL}) *(?=[-+]))?([-+]? *{_REAL})[ij]", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"\s*[-+]?(?>(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)(?![ij])")
_CELL_RANGE = re.compile(r"([A-Z]{1,7})(\d{1,15})(?:\.\.|:)?(?:([A-Z]{1,7})(\d{1,15}))?")


def field_value(field: str) -> complex | None:
    """The real or complex number that a whole field spells, if it does."""
    number = to_number(field)
    if number is None and (found := _COMPLEX.fullmatch(field.strip())):
        real, imaginary = (to_number((part or "0").replace(" ", "")) for part in found.groups())
        return complex(real or 0, imaginary or 0)
    return number


def is_garbled_number(field: str) -> bool:
    """Whether a field that is no number looks like one, as $5, 12%, (3) and 3- do."""
    return re.fullmatch(r"[^\w.]*[\d.,]*\d[^\w.]*", field[:100]) is not None


def matrix_of(rows: Sequence[list[complex | None]], filler: float) -> Floats:
    """Rows of numbers, with `filler` for each None and at the ends of short rows."""
    width = max(map(len, rows), default=0)
    if width * len(rows) > 10**7 + 1000 * sum(map(len, rows)):
        raise BadLine(1 + max(range(len(rows)), key=lambda at: len(rows[at])), "is far too long")
    cells = [
        [filler if n is None else n for n in row] + [filler] * (width - len(row)) for row in rows
    ]
    return np.array(cells).reshape(len(rows), width)


@contextmanager
def naming_the_file(name: str, caller: str) -> Iterator[None]:
    try:
        yield
    except BadLine as error:
        raise error.in_file(name, caller) from None


def _name_and_content(file: Value, caller: str) -> tuple[str, bytes]:
    if isinstance(file, Text):
        name = path_argument(file, caller)
        return name, read_file(name, caller)
    stream = stream_argument(file, caller)
    if not stream.is_readable:
        raise OctaveError(f"{caller}: stream FILE not open for input")
    stream.at_end = True
    return stream.name, stream.data.read()


def _corners(arguments: Sequence[Value], caller: str) -> list[float]:
    """The first row and column and the last ones, counted from 0."""
    if len(arguments) != 1:
        corners = [number_argument(each, caller) for each in arguments] or [0, 0]
        corners += [math.inf, math.inf]
    elif not isinstance(arguments[0], Text):
        corners = numbers(arguments[0], caller).real.ravel().tolist()
    elif found := _CELL_RANGE.fullmatch(re.sub(r"^(?=\.\.|$)", "A1", str(arguments[0]).upper())):
        corners = []
        for letters, digits in (found.group(1, 2), found.group(3, 4)):
            column = sum((ord(c) - 64) * 26**at for at, c in enumerate(reversed(letters or "")))
            corners += [int(digits) - 1, column - 1] if letters else [math.inf, math.inf]
    else:
        corners = []
    if len(corners) != 4 or any(map(math.isnan, corners)) or math.inf in corners[:2]:
        raise OctaveError(f"{caller}: error parsing RANGE")
    if min(corners[:2]) < 0:
        raise OctaveError(f"{caller}: left (C0) and top (R0) edges must be positive")
    return [math.floor(min(max(corner, -1), 2**62)) for corner in corners]


def _read(file: Value, given: str | None, rest: Sequence[Value], caller: str) -> Floats | Value:
    filler = None
    if len(rest) >= 2 and isinstance(rest[-2], Text) and str(rest[-2]) == "emptyvalue":
        filler, rest = number_argument(rest[-1], caller, "EMPTYVAL"), rest[:-2]
    if len(rest) > 2:
        raise invalid_call(caller)
    top, left, bottom, right = map(int, _corners(rest, caller))
    name, content = _name_and_content(file, caller)
    with naming_the_file(name, caller):
        all_lines = lines_of(content)
        lines = all_lines[top:]
        columns, usual = slice(left, right + 1), first_mark(lines) if given is None else given
        asked = lines[: max(0, bottom - top + 1)]
        # A header that only other separators divide shows that `usual` gives no regular table.
        header = "".join(all_lines[max(top - 1, 0) :][:1])
        is_regular = len(split(header, usual)) > 1 or not re.search("[;\t]", header)
        judged = columns if is_regular else slice(None)
        separator = choose_separator(
            asked, usual, is_named=given is not None, columns=judged, first=top + 1
        )
        keeps_blank_lines = given is not None and not given.strip() and separator == given
        is_plain = not keeps_blank_lines or all(map(str.strip, lines))
        head, body = _head_and_body(lines, separator, filler or 0.0) if is_plain else (lines, None)
        rows = split_rows(head, separator, top + 1, columns)
        rows = [row for row in rows if keeps_blank_lines or lines[row[0] - top - 1].strip()]
        rows = _without_empty_ends(rows[: max(0, bottom - top + 1)], filler is None)
        _refuse_title(all_lines[:top], rows, separator, caller)
        matrix, doubts = _numbers_of(rows, filler, left, right)
    for doubt in _title_without_header(rows) + doubts:
        doubt.warn_about(name, caller)
    if body is not None and len(matrix) <= bottom - top:
        matrix = np.concatenate([matrix, body[1:]])
    matrix = matrix[: max(0, bottom - top + 1), columns]
    return matrix if matrix.size else EMPTY


def _head_and_body(lines: list[str], separator: str, filler: float) -> tuple[list[str], Any]:
    """The lines up to the first of data and, if the data is regular, its matrix the quick way.

    If it is not, all lines are the head.
    """
    head = [split(line, separator) for line in lines[:_MOST_HEADER_LINES]]
    start = next((at for at, fields in enumerate(head) if not _is_text(fields)), None)
    if start is None or max(map(len, head[: start + 1])) > len(head[start]):
        return lines, None

    @cache
    def label(field: str) -> float:
        if not field or field_value(field) is not None or re.search(r'[\d"]', field):
            raise ValueError(field)
        return filler

    labels = {at: label for at, field in enumerate(head[start]) if field_value(field) is None}
    body = plain_matrix(lines[start:], separator, converters=labels or None)
    return (lines, None) if body is None else (lines[: start + 1], body)


def _without_empty_ends(rows: list[Row], drops_last_rows: bool) -> list[Row]:
    """A separator at a line's end starts no field. Spreadsheets add rows of only separators."""
    for _, fields in rows:
        if fields and not fields[-1]:
            fields.pop()
    while drops_last_rows and rows and rows[-1][1] and not "".join(rows[-1][1]).strip():
        rows.pop()
    return rows


def _is_text(fields: list[str]) -> bool:
    return all(field_value(field) is None for field in fields)


def _count_filled(fields: list[str]) -> int:
    return sum(bool(field.strip()) for field in fields)


def _refuse_title(skipped: list[str], rows: list[Row], separator: str, caller: str) -> None:
    """Programs expect one row of zeros for a header; a title above it would shift their data."""
    start = next((at for at, (_, fields) in enumerate(rows) if not _is_text(fields)), 0)
    if not start or _count_filled(rows[start - 1][1]) < 2:
        return
    above = [(n, split(line, separator)) for n, line in enumerate(skipped, 1)] + rows[: start - 1]
    header, names = rows[start - 1]
    for number, fields in above:
        if 0 < _count_filled(fields) < _count_filled(names) - (not names[0].strip()):
            call = f"{caller}(file, {'' if caller == 'csvread' else 'sep, '}{header}, 0)"
            raise BadLine(
                number,
                f"is a title above the header on line {header}, which would be read as numbers; "
                f"skip both with {call}",
            )


def _title_without_header(rows: list[Row]) -> list[BadLine]:
    """It may be all the header that there is, so its zeros stay, but not in silence."""
    start = next((at for at, (_, fields) in enumerate(rows) if not _is_text(fields)), 0)
    if not start or _count_filled(rows[start - 1][1]) >= min(2, _count_filled(rows[start][1])):
        return []
    skipped = rows[start][0] - 1
    return [
        BadLine(
            rows[0][0],
            f"is a title, and is read as zeros; give {skipped}, 0 as the range to skip it",
        )
    ]


def _numbers_of(
    rows: list[Row], filler: float | None, left: int, right: int
) -> tuple[Any, list[BadLine]]:
    """The matrix, and the first line of each kind that holds less than it seems to."""
    table = [list(map(field_value, fields)) for _, fields in rows]
    start = next((at for at, row in enumerate(table) if row.count(None) < len(row)), len(table))
    doubts: dict[str, BadLine] = {}
    has_skipped = bool(rows) and rows[0][0] > 1
    for at, ((number, fields), row) in enumerate(zip(rows, table, strict=True)):
        for column in (c for c, value in enumerate(row) if value is None) if None in row else ():
            found = _LEADING_NUMBER.match(fields[column])
            row[column] = float(found[0].strip()) if found else None
            is_doubtful = found or (filler is None and (at >= start or has_skipped))
            kind = "number" if is_garbled_number(fields[column]) else "text"
            if is_doubtful and left <= column <= right and kind not in doubts:
                problem = f"'{fields[column].strip()[:40]}' in column {column + 1}"
                read_as = (filler or 0) if row[column] is None else row[column]
                doubts[kind] = BadLine(number, f"holds {problem}, read as {read_as:g}")
        if at > start and filler is None and len(row) != len(table[start]):
            problem = f"has {len(row)} fields, but line {rows[start][0]} has {len(table[start])}"
            doubts.setdefault("row", BadLine(number, f"{problem}; short rows are filled with 0"))
    return matrix_of(table, 0.0 if filler is None else filler), list(doubts.values())


@builtin
def dlmread(file: Value, *arguments: Value) -> Result:
    """dlmread(file), dlmread(file, sep, r0, c0), dlmread(file, sep, range): a table of numbers.

    Rows and columns count from 0. Text and missing fields are 0, or the value given after
    "emptyvalue".
    """
    if not arguments or (len(arguments) == 2 and str(arguments[0]) == "emptyvalue"):
        return _read(file, None, arguments, "dlmread")
    if not is_empty(arguments[0]):
        text_argument(arguments[0], "dlmread", "SEP")
    separator = None if is_empty(arguments[0]) else decode(resolved(arguments[0]))
    return _read(file, separator, arguments[1:], "dlmread")


@builtin(numpy="table")
def csvread(file: Value, *arguments: Value) -> Result:
    """csvread(file), csvread(file, r0, c0), csvread(file, range): as `dlmread`, with commas."""
    return _read(file, ",", arguments, "csvread")


def _write_options(arguments: Sequence[Value]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    unnamed = ["delimiter", "roffset", "coffset"]
    rest = list(arguments)
    while rest:
        argument = rest.pop(0)
        word = str(argument).lower() if isinstance(argument, Text) else ""
        if word == "-append":
            options["append"] = Text("on")
        elif word in ("append", "delimiter", "newline", "roffset", "coffset", "precision") and rest:
            options[word] = rest.pop(0)
        elif unnamed:
            options[unnamed.pop(0)] = argument
        else:
            raise invalid_call("dlmwrite")
    return options


def _text_option(options: dict[str, Any], name: str, default: str) -> str:
    if name not in options:
        return default
    text_argument(options[name], "dlmwrite", name)
    return decode(resolved(options[name]))


@command(effects="outside")
def dlmwrite(file: Value, matrix: Value, *arguments: Value) -> None:
    """dlmwrite(file, M, delim, r, c), dlmwrite(file, M, name, value, ...): writes a table.

    The names are append, delimiter, newline, roffset, coffset and precision; "-append" stands
    alone.
    """
    options = _write_options(arguments)
    delimiter, newline = (
        _text_option(options, "delimiter", ","),
        _text_option(options, "newline", "\n"),
    )
    newline = {"unix": "\n", "pc": "\r\n", "mac": "\r"}.get(newline.lower(), newline)
    append = _text_option(options, "append", "off").lower()
    if append not in ("on", "off"):
        raise OctaveError('dlmwrite: append must be "on" or "off"')
    down, across = (
        integer_argument(options[name], "dlmwrite", name) if name in options else 0
        for name in ("roffset", "coffset")
    )
    if "precision" in options and not isinstance(options["precision"], Text):
        field = f"%.{integer_argument(options['precision'], 'dlmwrite', 'precision')}g"
    else:
        field = _text_option(options, "precision", "%c" if isinstance(matrix, Text) else "%.16g")
    if isinstance(matrix, Cell):
        raise OctaveError("dlmwrite: M must be a matrix, not a cell; cell2mat makes one")
    array = numbers(matrix, "dlmwrite")
    if array.ndim > 2:
        raise OctaveError("dlmwrite: M must have only two dimensions")
    columns = array.shape[1]
    if array.dtype.kind == "c":
        field = f"{field}{field.replace('%', '%+', 1)}i"
        array = np.stack([array.real, array.imag], axis=-1)
    content = encode((delimiter * (across + columns - 1) + newline) * down)
    if array.size:
        between, ending = delimiter.replace("%", "%%"), newline.replace("%", "%%")
        template = between * across + between.join([field] * columns) + ending
        content += format_numbers(template, array.reshape(-1, 1))
    if isinstance(file, Text):
        write_file(path_argument(file, "dlmwrite"), content, "dlmwrite", append=append == "on")
    else:
        stream_argument(file, "dlmwrite").write_bytes(content)


@command(effects="outside")
def csvwrite(file: Value, matrix: Value, *arguments: Value) -> None:
    """csvwrite(file, M), csvwrite(file, M, r, c): as `dlmwrite`, with commas."""
    dlmwrite(file, matrix, ",", *arguments)
