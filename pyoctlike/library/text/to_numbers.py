"""Text as numbers"""

from __future__ import annotations

import math
import re
from contextlib import suppress

import numpy as np

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import byte_rows, first_row
from pyoctlike.values import Cell, Text, Value, elements
from pyoctlike.values.array_types import Floats
from pyoctlike.values.display.numbers import NA

_REAL = rb"(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:inf)|NaN|NA)"
_PLAIN = re.compile(rb"\s*[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?\s*")
_TERM = re.compile(
    rb"\s*((?:[-+]\s*){0,2})"
    rb"(?:(%s)(\s*(?:\*\s*)?[ij])?|[ij](?:\s*\*\s*((?:[-+]\s*)?)(%s))?)\s*" % (_REAL, _REAL)
)


def _term(match: re.Match[bytes]) -> tuple[float | None, bool]:
    """A term's size, None if that overflows, and whether it is imaginary."""
    signs, leading, unit, inner_sign, trailing = match.groups()
    written = leading or trailing or b"1"
    size = NA if written == b"NA" else float(written)
    if math.isinf(size) and written.lower() != b"inf":
        return None, False
    is_negative = (signs + (inner_sign or b"")).count(b"-") % 2 and size == size
    return -size if is_negative else size, bool(unit) or not leading


def number_in(text: bytes) -> float | complex:
    """The real or complex number that `text` spells, or NaN."""
    if _PLAIN.fullmatch(text):
        number = float(text)
        return math.nan if math.isinf(number) else number
    text, at = text.replace(b",", b""), 0
    parts: dict[bool, float] = {}
    while at < len(text) or not parts:
        match = _TERM.match(text, at)
        if match is None or (parts and not match[1]):
            return math.nan
        size, is_imaginary = _term(match)
        if size is None or is_imaginary in parts:
            return math.nan
        parts[is_imaginary], at = size, match.end()
    return complex(parts.get(False, 0), parts[True]) if True in parts else parts[False]


def _numbers_in(texts: list[bytes]) -> Floats:
    # Python reads numbers that have only these characters as Octave does.
    if not b"".join(texts).translate(None, b"0123456789+-.eE "):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, texts), float, len(texts))
            return np.where(np.isinf(numbers), np.nan, numbers)
    return np.array(list(map(number_in, texts)))


@builtin(numpy="str2double")
def str2double(s: Value) -> Result:
    """str2double(s): the number that a string, each row or each string in a cell spells, or NaN."""
    if isinstance(s, Cell):
        texts = [first_row(item) if isinstance(item, Text) else b"" for item in elements(s)]
        return _numbers_in(texts).reshape(s.array.shape, order="F")
    if not isinstance(s, Text) or not s.array.size:
        return math.nan
    if len(s.array) == 1:
        return number_in(first_row(s))
    return _numbers_in(byte_rows(s)).reshape(-1, 1)
