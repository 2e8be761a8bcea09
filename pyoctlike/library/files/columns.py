"""The scanner behind textscan, strread and textread: a format applied over and over to text."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.text.chars import cell_of_rows, string
from pyoctlike.values import OctaveError, Value, cast, from_array
from pyoctlike.values.display.numbers import NA

_SPECIFIER = re.compile(
    rb"%(\*?)(\d{0,6})(?:\.(\d{1,6}))?([du](?:8|16|32|64)?|f(?:32|64)?|[nsqc]|\[\^?\]?[^\]]*\])"
    rb"|((?:[^%\s]|%%)+)|(%)"
)
_DIGITS = re.compile(rb"([-+]?[\d.]++)(?:.([-+]?\d+))?")
_LONE_SIGN = re.compile(rb"[-+](?![-+.\w])")
_QUOTED = re.compile(rb'"((?:[^"]|"")*+)"?')
_LINE_ENDS = (b"\r\n", b"\r", b"\n")
_PLAIN_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# A text of more bytes than this repays a pattern for whole rows.
_LONG = 2000


class Conversion(NamedTuple):
    """`kind` is what follows the % and the sizes, or empty if `literal` is to be matched."""

    kind: bytes
    is_kept: bool = False
    width: int = 0
    decimals: int | None = None
    literal: bytes = b""

    @property
    def dtype(self) -> Any:
        """None for text."""
        letter, bits = self.kind[:1], int(self.kind[1:]) if self.kind[1:].isdigit() else 0
        if letter in (b"d", b"u"):
            return np.dtype(f"{'u' if letter == b'u' else ''}int{bits or 32}")
        return np.dtype(f"float{bits or 64}") if letter in (b"f", b"n") else None


def parse_format(template: bytes, caller: str) -> list[Conversion]:
    conversions = []
    for star, width, decimals, kind, literal, stray in _SPECIFIER.findall(template):
        if stray:
            raise OctaveError(f"{caller}: invalid format specified")
        places = int(decimals) if decimals else None
        is_kept = bool(kind) and not star
        conversions.append(
            Conversion(kind, is_kept, int(width or 0), places, literal.replace(b"%%", b"%"))
        )
    if not any(conversion.kind for conversion in conversions):
        raise OctaveError(f"{caller}: no valid format conversion specifiers")
    return conversions


@dataclass
class Layout:
    """How the text is divided. `is_lenient` is for strread, which reads on past bad fields."""

    delimiters: list[bytes] = field(default_factory=list)
    whitespace: bytes = b" \b\t"
    line_ends: Sequence[bytes] = _LINE_ENDS
    comment: Sequence[bytes] = ()
    empty_words: Sequence[bytes] = ()
    empty_value: complex = math.nan
    merges_delimiters: bool = False
    is_lenient: bool = False
    exponent_marks: bytes = b"eEdD"


def _any_of(words: Sequence[bytes]) -> bytes:
    return b"|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True))) or b"(?!)"


def _character_set(kind: bytes) -> bytes:
    """A pattern for %[...], in which only letters and digits make ranges."""
    inside = kind[1:-1].removeprefix(b"^")
    inside = re.sub(
        rb"([A-Za-z0-9])-([A-Za-z0-9])",
        lambda ends: bytes(range(ends[1][0], ends[2][0] + 1)) or ends[0],
        inside,
    )
    return b"[%b%b]*" % (b"^" * kind.startswith(b"[^"), re.escape(inside)) if inside else b""


def _number_pattern(exponent_marks: bytes) -> re.Pattern[bytes]:
    """A sign before i or j stands for 1."""
    exponent = rb"(?:(?:%b)[-+]?\d+)?" % _any_of([bytes([mark]) for mark in exponent_marks])
    real = rb"(?:(?:\d+\.?\d*|\.\d+)%b|(?i:inf|nan)|NA)" % exponent
    return re.compile(rb"([-+]?%b|[-+](?=[ij]))(?:([ij])(?!nity)|([-+]%b)[ij])?" % (real, real))


def _real(word: bytes, decimals: int | None) -> float:
    if word.endswith(b"NA"):
        return NA
    if decimals is None:
        with suppress(ValueError):
            return float(word)
    if not (parts := _DIGITS.fullmatch(word)):
        return float(word + b"1" * (len(word) == 1))
    digits, exponent = parts.groups(b"0")
    if decimals is not None:
        digits = b"%.*f" % (min(decimals, 400), float(digits))
    return float(b"%be%b" % (digits, exponent))


class Scanner:
    """After `run`, `columns` holds what each conversion read, and `failure` where it stopped."""

    def __init__(self, text: bytes, at: int, conversions: list[Conversion], layout: Layout) -> None:
        self.text, self.at, self.conversions, self.layout = text, at, conversions, layout
        self.columns: list[list[Any]] = [[] for _ in conversions]
        self.failure = ""
        line_end = _any_of(layout.line_ends)
        blanks = [bytes([c]) for c in layout.whitespace if bytes([c]) not in layout.delimiters]
        if layout.delimiters:
            blanks = [blank for blank in blanks if blank not in layout.line_ends]
        ignored = _any_of(blanks)
        if len(layout.comment) == 1:
            ignored += rb"|%b[^\r\n]*(?:%b)?" % (re.escape(layout.comment[0]), line_end)
        elif layout.comment:
            ignored += rb"|%b(?s:.*?)(?:%b|\Z)" % tuple(map(re.escape, layout.comment[:2]))
        if layout.delimiters:
            stop = b"%b|%b" % (_any_of(layout.delimiters), line_end)
            more = b"(?:%b|%b)*+" % (stop, ignored) if layout.merges_delimiters else b""
            self._gaps = b"(?:%b)*+" % ignored, b"(?:%b)*+(?:(?:%b)%b)?" % (ignored, stop, more)
        else:
            stop = b"%b|%b" % (_any_of(blanks), line_end)
            self._gaps = (b"(?:%b|%b)*+" % (ignored, line_end),) * 2
        # What comes before a field, and after it.
        self._skip, self._after = (re.compile(each).match for each in self._gaps)
        self._stop = re.compile(stop)
        self._number_at = _number_pattern(layout.exponent_marks).match
        self._line_ends = re.compile(rb"(?:%b)(?:%b|%b)*+" % (line_end, line_end, ignored)).findall
        # strread reads words, and a comma at the end of one does not spoil its number.
        is_bare = not layout.delimiters and not any(each.literal for each in conversions)
        self._drops_commas = layout.is_lenient and is_bare
        self._blanks = b"".join(blanks)
        self._empty_word = re.compile(_any_of(layout.empty_words)).match

    def run(self, repeats: float) -> None:
        """`repeats` limits both the uses of the format and textscan's lines."""
        steps = [
            (conversion, self._reader(conversion, following), column, following.literal)
            for conversion, following, column in zip(
                self.conversions,
                [*self.conversions[1:], Conversion(b"")],
                self.columns,
                strict=True,
            )
        ]
        rows, lines, size = 0, 0, len(self.text)
        if self.layout.merges_delimiters:
            self.at = self._after(self.text, self.at).end()  # type: ignore[union-attr]
        plain_row = self._plain_row() if repeats == math.inf and size > _LONG else None
        while max(rows, lines) < repeats:
            if plain_row and plain_row.match(self.text, self.at):
                rows += self._read_plain_rows(plain_row)
            start, rows = self.at, rows + 1
            for place, (conversion, read, column, next_literal) in enumerate(steps, 1):
                self.at = self._skip(self.text, self.at).end()  # type: ignore[union-attr]
                if self.at >= size:
                    if place > 1 and self._ends_with_empty_field():
                        column.append(b"" if conversion.dtype is None else self.layout.empty_value)
                    return
                value = read(conversion)
                if value is None:
                    self.failure = f"Read error in field {place} of row {rows}"
                    return
                column.append(value)
                if not (next_literal and self.text.startswith(next_literal, self.at)):
                    self.at = self._after(self.text, self.at).end()  # type: ignore[union-attr]
            if self.at == start:
                for column in self.columns:
                    column.pop()
                return
            if repeats < math.inf and not self.layout.is_lenient:
                lines += len(self._line_ends(self.text, start, self.at))

    def _plain_row(self) -> re.Pattern[bytes] | None:
        """One use of the format on ordinary numbers and words, if it asks for nothing else."""
        layout, stop = self.layout, self._stop.pattern
        if layout.empty_words or not set(b"eE") <= set(layout.exponent_marks):
            return None
        number = rb"((?>%b))(?![-+.\w])(?=%b)" % (_PLAIN_NUMBER, stop)
        word = rb"((?:(?!%b)(?s:.))++)" % stop
        fields = []
        for each in self.conversions:
            if (
                each.width
                or each.decimals is not None
                or (each.dtype is None and each.kind != b"s")
            ):
                return None
            fields.append(word if each.dtype is None else number)
        before, after = self._gaps
        return re.compile(b"".join(b"%b%b(?>%b)" % (before, each, after) for each in fields))

    def _read_plain_rows(self, plain_row: re.Pattern[bytes]) -> int:
        """Reads them for as long as they last, and gives their number."""
        rows, text, at, match = [], self.text, self.at, plain_row.match
        while found := match(text, at):
            rows.append(found.groups())
            at = found.end()
        self.at = at
        for place, (conversion, column) in enumerate(
            zip(self.conversions, self.columns, strict=True)
        ):
            words = map(itemgetter(place), rows)
            if conversion.dtype is not None:
                column += map(float, words)
            else:
                column += (
                    (x.rstrip(self._blanks) for x in words) if self.layout.is_lenient else words
                )
        return len(rows)

    def _ends_with_empty_field(self) -> bool:
        layout = self.layout
        is_strict = not (layout.is_lenient or layout.merges_delimiters)
        return is_strict and self.text.endswith(tuple(layout.delimiters))

    def _reader(self, conversion: Conversion, following: Conversion) -> Any:
        kind = conversion.kind
        if conversion.dtype is not None:
            return self._number
        if kind.startswith(b"["):
            pattern = re.compile(_character_set(kind))
            return lambda _: self._up_to(pattern.match(self.text, self.at).end())  # type: ignore[union-attr]
        if kind == b"s" and following.literal and self.layout.is_lenient:
            stop = re.compile(b"%b|%b" % (self._stop.pattern, re.escape(following.literal)))
            return lambda conversion: self._word(conversion, stop)
        readers = {b"s": self._word, b"q": self._quoted, b"c": self._characters, b"": self._literal}
        return readers[kind]

    def _up_to(self, end: int) -> bytes:
        start, self.at = self.at, min(end, len(self.text))
        return self.text[start:end]

    def _limit(self, conversion: Conversion) -> int:
        return self.at + conversion.width if conversion.width else len(self.text)

    def _word(self, conversion: Conversion, stop: Any = None) -> bytes:
        limit = self._limit(conversion)
        found = (stop or self._stop).search(self.text, self.at, limit)
        word = self._up_to(found.start() if found else limit)
        return word.rstrip(self._blanks) if self.layout.is_lenient else word

    def _quoted(self, conversion: Conversion) -> bytes:
        if not (found := _QUOTED.match(self.text, self.at)):
            return self._word(conversion)
        self.at = found.end()
        return found[1].replace(b'""', b'"')

    def _characters(self, conversion: Conversion) -> bytes:
        # Blanks are skipped here even if they are delimiters.
        while self.at < len(self.text) - 1 and self.text[self.at] in self.layout.whitespace:
            self.at += 1
        return self._up_to(self.at + (conversion.width or 1))

    def _literal(self, conversion: Conversion) -> bytes | None:
        if self.text.startswith(conversion.literal, self.at):
            return self._up_to(self.at + len(conversion.literal))
        return self._word(conversion) if self.layout.is_lenient else None

    def _number(self, conversion: Conversion) -> complex | None:
        found = self._number_at(self.text, self.at, self._limit(conversion))
        if found is None or found[0] in self.layout.empty_words:
            empty = self._empty_word(self.text, self.at) or _LONE_SIGN.match(self.text, self.at)
            if empty:
                self.at = empty.end()
            elif not self._stop.match(self.text, self.at):
                if not self.layout.is_lenient:
                    return None
                self._word(conversion)
            return self.layout.empty_value
        self.at = found.end()
        if self._drops_commas:
            self.at += self.text.startswith((b", ", b",\n", b",\r"), self.at)
        first, is_imaginary, second = found.groups()
        number = _real(first, conversion.decimals)
        if second:
            return complex(number, _real(second, conversion.decimals))
        return complex(0, number) if is_imaginary else number

    def values(self, *, padded: bool) -> list[Value]:
        """A column for each conversion that is kept."""
        height = max(map(len, self.columns))
        results: list[Value] = []
        for conversion, column in zip(self.conversions, self.columns, strict=True):
            if not conversion.is_kept:
                continue
            missing, dtype = (height - len(column)) * padded, conversion.dtype
            if dtype is None:
                words = [*column, *[b""] * missing]
                results.append(cell_of_rows(words, string, (len(words), 1)))
            else:
                array = np.array([*column, *[self.layout.empty_value] * missing]).reshape(-1, 1)
                results.append(from_array(cast(array, dtype)))
        return results
