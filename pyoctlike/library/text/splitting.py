"""Splitting strings"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pyoctlike.library.arguments.reading import is_cellstr, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import (
    WHITESPACE,
    byte_rows,
    bytes_argument,
    cell_bytes,
    cell_of,
    cell_of_rows,
    first_row,
    row,
    string,
)
from pyoctlike.library.text.escapes import resolved
from pyoctlike.library.text.matches import matches_in, pieces_between
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    class_of,
    decode,
    elements,
    encode,
    invalid_call,
)


def _split_options(options: Sequence[Value]) -> tuple[bool, bool]:
    """Whether delimiters collapse, and whether they are regular expressions."""
    collapses, kind = True, "simple"
    if options and not isinstance(options[0], Text):
        collapses, options = bool(options[0]), options[1:]
    if len(options) % 2:
        raise invalid_call("strsplit")
    for name, value in zip(options[::2], options[1::2], strict=True):
        key = text_argument(name, "strsplit")
        if key.lower() == "collapsedelimiters":
            collapses = bool(value)
        elif key.lower() == "delimitertype":
            kind = text_argument(value, "strsplit").lower()
        else:
            raise OctaveError(
                f"strsplit: invalid parameter name, '{key}'",
                "Octave:strsplit:invalid_parameter_name",
            )
    if not "simple".startswith(kind) and not "regularexpression".startswith(kind):
        raise OctaveError(
            "strsplit: Invalid DELIMITERTYPE", "Octave:strsplit:invalid_delimitertype"
        )
    return collapses, not "simple".startswith(kind)


@builtin(numpy="strsplit")
def strsplit(s: Value, *arguments: Value, nargout: int) -> Result:
    """[parts, delimiters] = strsplit(s, delimiter, ...): the parts of s between delimiters.

    The options are "CollapseDelimiters" (true) and "DelimiterType" ("simple" or
    "regularexpression"). Without a delimiter, white space splits.
    """
    if not arguments or class_of(arguments[0]) == "logical":
        arguments = (Cell(decode(WHITESPACE)), *arguments)
    given = arguments[0]
    collapses, is_regular = _split_options(arguments[1:])
    if not isinstance(s, Text) or not (isinstance(given, Text) or is_cellstr(given)):
        raise OctaveError("strsplit: S and DEL must be string values")
    if len(s.array) > 1:
        raise OctaveError("strsplit: S must be a char row vector")
    delimiters = elements(given) if isinstance(given, Cell) else [given]
    choices = [
        decode(first_row(d)) if is_regular else re.escape(decode(resolved(d))) for d in delimiters
    ]
    source = f"(?:{'|'.join(choices)}){'+' if collapses else ''}"
    text = decode(first_row(s))
    if is_regular:
        # Plain delimiters do not wait for the import of `regex`.
        from pyoctlike.library.text.patterns import compile_pattern

        found = list(matches_in(compile_pattern(source, 0, True, "strsplit").regex, text))
    else:
        found = list(matches_in(re.compile(source), text))
    parts = cell_of(string(encode(each)) for each in pieces_between(found, text))
    return parts if nargout < 2 else (parts, cell_of(string(encode(each[0])) for each in found))


@builtin
def ostrsplit(s: Value, separators: Value, strip_empty: Value | None = None) -> Value:
    """ostrsplit(s, separators), ostrsplit(s, separators, true): s split at any of some characters.

    The third argument drops the empty parts.
    """
    marks = bytes_argument(separators, "ostrsplit: S and SEP must be string values")
    if not isinstance(s, Text):
        raise OctaveError("ostrsplit: S and SEP must be string values")
    if not s.array.size:
        return Cell()
    parts = byte_rows(s)
    if marks:
        unified = marks[:1].join(parts).translate(bytes.maketrans(marks, marks[:1] * len(marks)))
        parts = unified.split(marks[:1])
    return cell_of_rows(list(filter(None, parts)) if strip_empty else parts, row)


@lru_cache(maxsize=256)
def _token_matcher(delimiters: bytes) -> Any:
    members = re.escape(delimiters)
    return re.compile(b"[%s]*([^%s]*)" % (members, members) if members else b"(?s)(.*)").match


@builtin(numpy="strtok")
def strtok(s: Value, delimiters: Value | None = None) -> Result:
    """[token, rest] = strtok(s, delimiters): the first word of s, and what follows it.

    The delimiters are white space unless given. For a cell of strings, both results are cells.
    """
    marks = WHITESPACE
    if delimiters is not None:
        marks = bytes_argument(delimiters, "strtok: DELIM must be a string")
    match = _token_matcher(marks)
    if isinstance(s, Text):
        if len(s.array) > 1:
            if s.array.size > len(s.array):
                raise OctaveError("strtok: STR cannot be a 2-D character array")
            return tuple(each.T for each in strtok.__wrapped__(s.T, delimiters))
        text = s.array.tobytes()
        found = match(text)
        return (row if text else string)(found[1]), string(text[found.end() :])
    texts = cell_bytes(s, "strtok: STR must be a string or cell array of strings")
    if not texts:
        return "", ""
    tokens = list(map(match, texts))
    return (
        cell_of((string(each[1]) for each in tokens), s.array.shape),
        cell_of((string(each.string[each.end() :]) for each in tokens), s.array.shape),
    )
