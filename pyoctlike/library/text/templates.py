"""The templates of `printf` and its kin."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.text.chars import first_row
from pyoctlike.library.text.escapes import unescape
from pyoctlike.values import DoubleQuoted, Matrix, OctaveError, Scalar, Text, Value, type_name
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.display.numbers import special_name

_PIECE = re.compile(
    rb"([^%]+)|%([-+ 0#]*)(\*|[0-9]*)(?:\.(\*|[0-9]*))?([hl]?[diouxXc]|L?[feEgG]|[hlL]?[s%])"
)
_STAR = -1
_LARGEST_WIDTH = 2**31 - 1
_FEW = 24


class Conversion:
    """One `%` conversion. `plain` is Python's spelling of it, where Python does what C does."""

    __slots__ = ("flags", "has_star", "is_whole", "letter", "plain", "precision", "width")

    def __init__(self, flags: str, width: int, precision: int | None, letter: str) -> None:
        self.flags, self.width, self.precision, self.letter = flags, width, precision, letter
        self.has_star = _STAR in (width, precision)
        self.is_whole = letter in "diouxX"
        differs = self.is_whole and (precision is not None or bool(set(flags) & set("# +")))
        self.plain = b"" if differs or letter in "sc" else self._spelled(letter)

    @property
    def is_bare_character(self) -> bool:
        return self.letter == "c" and not self.width and self.precision is None

    def _spelled(self, letter: str) -> bytes:
        precision = "" if self.precision is None else f".{self.precision}"
        return f"%{self.flags}{self.width or ''}{precision}{letter}".encode()

    def _padded(self, text: bytes) -> bytes:
        return text.ljust(self.width) if "-" in self.flags else text.rjust(self.width)

    def text(self, text: bytes) -> bytes:
        if self.precision is not None:
            text = text[: self.precision]
        return self._padded(text) if self.width else text

    def number(self, number: Any) -> bytes:
        if number - number != 0:
            name = special_name(number)
            is_signed = "+" in self.flags and name[0] != "-"
            return self._padded(f"{'+' * is_signed}{name}".encode())
        if self.is_whole:
            if number == (whole := int(number)):
                if self.letter in "di":
                    if whole <= 2**63 - (type(number) is int):
                        return self._integer(min(max(whole, -(2**63)), 2**63 - 1))
                elif 0 <= whole <= 2**64:
                    return self._integer(min(whole, 2**64 - 1))
        elif self.plain:
            return self.plain % number
        elif self.letter == "s":
            return self.text(bytes([int(number)])) if _is_byte(number) else b""
        elif number == int(number):
            return self.text(_character(int(number))) if number >= 0 else b""
        return self._spelled("g") % number

    def _integer(self, whole: int) -> bytes:
        if self.plain:
            return self.plain % whole
        flags, letter = self.flags, self.letter
        digits = format(abs(whole), "d" if letter in "diu" else letter)
        if self.precision is not None:
            digits = digits.lstrip("0").zfill(self.precision)
        prefix = ""
        if letter in "di":
            prefix = "-" if whole < 0 else "+" if "+" in flags else " " if " " in flags else ""
        elif "#" in flags and letter == "o" and not digits.startswith("0"):
            digits = "0" + digits
        elif "#" in flags and letter in "xX" and whole:
            prefix = "0" + letter
        if "0" in flags and "-" not in flags and self.precision is None:
            digits = digits.zfill(self.width - len(prefix))
        return self._padded((prefix + digits).encode())

    def takes_plainly(self, column: Floats) -> bool:
        if not self.plain:
            return False
        if not self.is_whole:
            return bool(np.isfinite(column).all())
        least = -(2.0**62) if self.letter in "di" else 0
        return bool(((column >= least) & (column < 2.0**62) & (column == np.floor(column))).all())


def _is_byte(number: float) -> bool:
    return 0 <= number <= 255 and number == int(number)


def _character(code: int) -> bytes:
    if code > 0x10FFFF:
        return b""
    return bytes([code]) if code < 256 else chr(code).encode("utf-8", "surrogatepass")


class Template(NamedTuple):
    """`texts` are what lies before, between and after the conversions."""

    texts: list[bytes]
    conversions: list[Conversion]
    takes_one_number_each: bool


@lru_cache(maxsize=1024)
def _compiled(source: bytes, has_escapes: bool, caller: str) -> Template:
    if has_escapes:
        source = unescape(source)
    texts, conversions, at = [b""], [], 0
    while at < len(source):
        match = _PIECE.match(source, at)
        if match is None:
            raise OctaveError(f"{caller}: invalid format specified")
        at = match.end()
        text, flags, width, precision, letter = match.groups()
        if text or letter.endswith(b"%"):
            texts[-1] += text or b"%"
            continue
        places = None if precision is None else _size(precision, caller)
        conversions.append(
            Conversion(flags.decode(), _size(width, caller), places, chr(letter[-1]))
        )
        texts.append(b"")
    is_regular = not any(each.has_star or each.letter == "s" for each in conversions)
    return Template(texts, conversions, is_regular)


def _size(written: bytes, caller: str) -> int:
    return _STAR if written == b"*" else _checked_size(float(written or 0), caller)


def _checked_size(size: float, caller: str) -> int:
    if size is None or not 0 <= size <= _LARGEST_WIDTH or size != int(size):
        raise OctaveError(f"{caller}: invalid field width, must be integer >= 0 and <= INT_MAX")
    return int(size)


def format_values(template: Value, arguments: Sequence[Value], caller: str) -> bytes:
    """What `sprintf(template, arguments{:})` gives."""
    if not isinstance(template, Text):
        raise OctaveError(f"{caller}: format TEMPLATE must be a string")
    compiled = _compiled(first_row(template), type(template) is not DoubleQuoted, caller)
    texts, conversions, is_regular = compiled
    if not conversions:
        return texts[0]
    count = len(conversions)
    if arguments and not len(arguments) % count:
        # Mostly, each conversion has an argument of its own.
        parts = []
        for at, argument in enumerate(arguments):
            at %= count
            conversion = conversions[at]
            if conversion.has_star:
                break
            if not at:
                parts.append(texts[0])
            if type(argument) is Scalar:
                parts.append(conversion.number(argument.real))
            elif conversion.letter == "s" and isinstance(argument, Text):
                parts.append(conversion.text(argument.array.tobytes("F")))
            else:
                break
            parts.append(texts[at + 1])
        else:
            return b"".join(parts)
    columns = [_elements(argument, caller) for argument in arguments]
    if is_regular and sum(map(len, columns)) > _FEW and all(map(_fits_doubles, columns)):
        runs = [np.frombuffer(each, np.uint8) if type(each) is bytes else each for each in columns]
        return _format_columns(compiled, np.concatenate(runs, dtype=np.float64))
    return _format_in_turn(compiled, columns, caller)


def format_numbers(template: str, array: Elements) -> bytes:
    """An ndarray's elements, by columns, through a template whose escapes are resolved."""
    return format_values(DoubleQuoted(template), [Matrix.of(array)], "sprintf")


def _elements(argument: Value, caller: str) -> Any:
    if isinstance(argument, Scalar):
        return [argument.real]
    if isinstance(argument, Text):
        return argument.array.tobytes("F")
    if not isinstance(argument, Matrix):
        raise OctaveError(f"{caller}: wrong type argument '{type_name(argument)}'")
    return argument.array.real.ravel(order="F")


def _fits_doubles(column: Any) -> bool:
    if type(column) is not np.ndarray:
        return len(column) > 0
    return column.size > 0 and column.dtype.char not in "lLqQ"


def _format_columns(template: Template, data: Floats) -> bytes:
    """Many numbers at once, with one use of Python's `%`."""
    texts, conversions, _ = template
    count = len(conversions)
    rounds, left = divmod(len(data), count)
    items: list[Any] = [None] * len(data)
    spelled = [texts[0].replace(b"%", b"%%")]
    for at, conversion in enumerate(conversions):
        column = data[at::count]
        if conversion.takes_plainly(column):
            items[at::count] = (column.astype(np.int64) if conversion.is_whole else column).tolist()
            spelling = conversion.plain
        elif conversion.is_bare_character and type(codes := _listed(column)) is bytes:
            items[at::count], spelling = codes, b"%c"
        elif conversion.is_whole and conversion.plain and _are_fractions(column):
            items[at::count] = column.tolist()
            spelling = conversion.plain[:-1] + b"g"
        else:
            items[at::count] = map(conversion.number, column.tolist())
            spelling = b"%s"
        spelled.append(spelling + texts[at + 1].replace(b"%", b"%%"))
    unfinished = b"".join(spelled[: left + 1]) if left else b""
    return (b"".join(spelled) * rounds + unfinished) % tuple(items)


def _are_fractions(column: Floats) -> bool:
    return bool((column > np.floor(column)).all())


def _listed(column: Elements) -> Any:
    """A long run of character codes is quicker to use as bytes."""
    if len(column) > _FEW and 0 <= column.min() <= column.max() <= 255:
        codes = column.astype(np.uint8)
        if (codes == column).all() and not np.signbit(column).any():
            return codes.tobytes()
    return column.tolist()


class _Feed:
    """The arguments' elements, one at a time. An empty argument counts as one element, None."""

    def __init__(self, columns: list[Any]) -> None:
        self._waiting = columns[::-1]
        self._current: Any = ()
        self._at = 0

    def is_spent(self) -> bool:
        return self._at >= len(self._current) and not self._waiting

    def take(self, as_text: bool = False) -> Any:
        """The next number or, `as_text`, the run of character codes that starts here."""
        if self._at >= len(self._current):
            column = self._waiting.pop() if self._waiting else ()
            self._current, self._at = _listed(column) if type(column) is np.ndarray else column, 0
            if not self._current:
                return None
        current, start = self._current, self._at
        if as_text and type(current) is bytes:
            self._at = len(current)
            return current[start:]
        if as_text and _is_byte(current[start]):
            while self._at < len(current) and _is_byte(current[self._at]):
                self._at += 1
            return bytes(map(math.floor, current[start : self._at]))
        self._at += 1
        return current[start]


def _format_in_turn(template: Template, columns: list[Any], caller: str) -> bytes:
    """The template is used again and again, and stops at the first conversion with no data."""
    texts, conversions, _ = template
    feed = _Feed(columns)
    parts = []
    while True:
        for text, conversion in zip(texts, conversions, strict=False):
            parts.append(text)
            if conversion.has_star and not feed.is_spent():
                conversion = _with_sizes(conversion, feed, caller)
            if feed.is_spent():
                return b"".join(parts)
            item = feed.take(conversion.letter == "s")
            if item is None:
                parts.append(conversion.text(b"") if conversion.letter in "sc" else b"")
            else:
                parts.append(
                    conversion.text(item) if type(item) is bytes else conversion.number(item)
                )
        parts.append(texts[-1])
        if feed.is_spent():
            return b"".join(parts)


def _with_sizes(conversion: Conversion, feed: _Feed, caller: str) -> Conversion:
    width, precision = conversion.width, conversion.precision
    if width == _STAR:
        width = _checked_size(feed.take(), caller)
    if precision == _STAR:
        precision = 0 if feed.is_spent() else _checked_size(feed.take(), caller)
    return Conversion(conversion.flags, width, precision, conversion.letter)
