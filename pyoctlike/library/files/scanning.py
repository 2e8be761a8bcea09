"""Reading text by a format"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.files.columns import Conversion, Layout, Scanner, parse_format
from pyoctlike.library.files.disk import path_argument, read_file
from pyoctlike.library.files.fields import plain_matrix
from pyoctlike.library.text.chars import cell_of, string
from pyoctlike.library.text.escapes import resolved
from pyoctlike.library.text.printing import stream_argument
from pyoctlike.library.text.scanning import scan
from pyoctlike.runtime import files
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Scalar,
    Text,
    Value,
    class_of,
    concatenate,
    decode,
    elements,
    from_array,
    numbers,
    shape_of,
)

_OPTIONS = """bufsize collectoutput commentstyle delimiter emptyvalue endofline expchars headerlines
    multipledelimsasone returnonerror treatasempty whitespace""".split()  # noqa: SIM905
_COMMENT_STYLES = {b"shell": [b"#"], b"c": [b"/*", b"*/"], b"c++": [b"//"], b"matlab": [b"%"]}
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)?")
_ONLY_BLANKS = re.compile(rb"\s*+\Z")
_PLAIN = {Conversion(b"f", is_kept=True): float, Conversion(b"s", is_kept=True): object}
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def _contents(file: files.Stream, caller: str) -> tuple[bytes, int]:
    """The text of an open file, and the position in it."""
    if not file.is_readable:
        raise OctaveError(f"{caller}: '{file.name}' is not open for reading")
    text, at = file.contents()
    return text, at or _start_of(text)


def _start_of(text: bytes) -> int:
    return len(_BYTE_ORDER_MARK) * text.startswith(_BYTE_ORDER_MARK)


@builtin(effects="outside", numpy="fscanf")
def fscanf(fid: Value, template: Value, size: Value | None = None) -> Result:
    """[values, count, message] = fscanf(fid, template, size): as `sscanf`, from an open file."""
    file = stream_argument(fid, "fscanf")
    text, start = _contents(file, "fscanf")
    outputs, stop = scan(text, start, template, size, "fscanf")
    if isinstance(size, Text):
        is_short = bool(outputs[-1])
    else:
        is_short = size is None or outputs[1] < math.prod(numbers(size).real.ravel().tolist())
        if not outputs[1] and not isinstance(outputs[0], Text):
            outputs = (np.zeros((0, 1)), *outputs[1:])
    if is_short and _ONLY_BLANKS.match(text, stop):
        stop = len(text)
    file.move_to(stop, stop >= len(text))
    return outputs


class _Request:
    """The format, the count and the options of a call."""

    def __init__(self, arguments: Sequence[Value], caller: str) -> None:
        rest, self.caller = list(arguments), caller
        self.template: bytes | None = None
        self.repeats = math.inf
        if rest and (isinstance(rest[0], Text) or is_empty(rest[0])):
            given = rest.pop(0)
            self.template = b"" if is_empty(given) else resolved(given)
        if rest and not isinstance(rest[0], Text):
            count = rest.pop(0)
            self.repeats = -1 if is_empty(count) else number_argument(count, caller, "REPEAT")
            self.repeats = self.repeats if self.repeats >= 0 else math.inf
        if len(rest) % 2:
            raise OctaveError(
                f"{caller}: {len(rest) // 2 + 1} parameters given, but only {len(rest) // 2} values"
            )
        names = [text_argument(name, caller, "a parameter's name").lower() for name in rest[::2]]
        if unknown := [name for name in names if name not in _OPTIONS]:
            raise OctaveError(f"{caller}: unrecognized option '{unknown[0]}'")
        self.options = dict(zip(names, rest[1::2], strict=True))

    def number(self, name: str, default: float) -> Any:
        if name not in self.options:
            return default
        number_argument(self.options[name], self.caller, name)
        return numbers(self.options[name]).item()

    def words(self, name: str) -> list[bytes]:
        value = self.options.get(name, Cell())
        items = elements(value) if isinstance(value, Cell) else [value]
        if not all(isinstance(item, Text) for item in items):
            raise OctaveError(f"{self.caller}: {name} must be a string or cell array of strings")
        return [resolved(item) for item in items]

    def layout(self) -> Layout:
        layout = Layout(
            delimiters=[word for word in self.words("delimiter") if word],
            comment=[word for word in self.words("commentstyle") if word],
            empty_words=self.words("treatasempty"),
            empty_value=self.number("emptyvalue", math.nan),
            merges_delimiters=bool(self.number("multipledelimsasone", 0)),
            is_lenient=self.caller != "textscan",
        )
        if isinstance(self.options.get("delimiter"), Text):
            layout.delimiters = [bytes([code]) for code in b"".join(layout.delimiters)]
        if layout.is_lenient and len(layout.comment) == 1:
            layout.comment = _COMMENT_STYLES.get(layout.comment[0].lower(), layout.comment)
        if "whitespace" in self.options:
            given = b"".join(self.words("whitespace"))
            layout.whitespace = given + b" " * bool(given or b"%s" not in (self.template or b""))
        if "expchars" in self.options:
            layout.exponent_marks = b"".join(self.words("expchars"))
        ending = self.options.get("endofline", Text())
        if not layout.is_lenient and not (
            isinstance(ending, Text) and re.fullmatch(rb"(?s).?|\r\n", resolved(ending))
        ):
            raise OctaveError("textscan: EndOfLine must be at most one character or '\\r\\n'")
        if self.words("endofline") not in ([], [b"\r\n"]):
            layout.line_ends = self.words("endofline")
        return layout

    def scan(self, text: bytes, at: int = 0) -> tuple[list[Value], Scanner]:
        at = at or _start_of(text)
        if isinstance(self.options.get("headerlines"), Text | Cell):
            raise OctaveError(f"{self.caller}: HeaderLines must be numeric")
        for _ in range(int(min(len(text), max(0, self.number("headerlines", 0).real)))):
            at = _LINE.match(text, at).end()  # type: ignore[union-attr]
        layout = self.layout()
        template = b"%f" if self.template is None else self.template
        conversions = parse_format(template or b"%f" * _count_fields(text, at, layout), self.caller)
        if layout.is_lenient:
            conversions = [c._replace(kind=b"d") if c.kind == b"u" else c for c in conversions]
        scanner = Scanner(text, at, conversions, layout)
        if self.repeats == math.inf and (columns := _plain(text[at:], conversions, layout)):
            scanner.at = len(text)
            return columns, scanner
        scanner.run(self.repeats)
        if scanner.failure and not self.number("returnonerror", 1):
            raise OctaveError(f"{self.caller}: {scanner.failure}")
        padded = not scanner.failure and (
            text.endswith((b"\n", b"\r")) or self.number("collectoutput", 0)
        )
        return scanner.values(padded=bool(padded)), scanner


def _count_fields(text: bytes, at: int, layout: Layout) -> int:
    """How many numbers the first line of data has."""
    while at < len(text):
        line = _LINE.match(text, at)[0]  # type: ignore[index]
        scanner = Scanner(line.rstrip(b"\r\n"), 0, [Conversion(b"f")], layout)
        scanner.run(math.inf)
        if scanner.columns[0] or scanner.failure:
            return max(1, len(scanner.columns[0]))
        at += len(line)
    return 1


def _plain(text: bytes, conversions: list[Conversion], layout: Layout) -> list[Value]:
    """The quick way, for lines that each hold a double or a word for each conversion."""
    if not set(conversions) <= set(_PLAIN) or len(layout.delimiters) > 1:
        return []
    separator = b"".join(layout.delimiters)
    if layout.comment or layout.empty_words or layout.merges_delimiters:
        return []
    if (layout.whitespace, layout.line_ends) != (Layout.whitespace, Layout.line_ends):
        return []
    if layout.exponent_marks != Layout.exponent_marks:
        return []
    if not text.isascii() or re.search(rb"[\0-\b\v\f\x1c-\x1f]", text):
        return []
    lines = text.decode().splitlines()
    dtype = [(f"c{at}", _PLAIN[conversion]) for at, conversion in enumerate(conversions)]
    table = plain_matrix(lines, decode(separator), dtype=dtype)
    if table is None or len(table) != len(lines):
        return []

    @cache
    def word(field: str) -> Value:
        return string((field.strip() if layout.is_lenient else field.lstrip()).encode())

    return [
        cell_of(map(word, table[name].ravel().tolist()), table.shape)
        if kind is object
        else from_array(table[name].copy())
        for name, kind in dtype
    ]


def _collected(columns: list[Value]) -> list[Value]:
    """Neighbours of one class side by side."""
    groups = groupby(columns, lambda column: (class_of(column), shape_of(column)))
    return [concatenate(1, list(group)) for _, group in groups]


@builtin(effects="outside")
def textscan(source: Value, *arguments: Value) -> tuple[Cell, int, str]:
    """[C, position] = textscan(fid or text, format, repeat, name, value, ...): columns of data.

    The format has %f, %d, %u, %s, %q, %c, %[...] and literals. The names are Delimiter,
    HeaderLines, CommentStyle, EmptyValue, TreatAsEmpty, MultipleDelimsAsOne, Whitespace,
    EndOfLine, ExpChars, CollectOutput and ReturnOnError.
    """
    request = _Request(arguments, "textscan")
    if isinstance(source, Text):
        columns, scanner = request.scan(source.array.tobytes("F"))
    else:
        file = stream_argument(source, "textscan")
        columns, scanner = request.scan(*_contents(file, "textscan"))
        file.move_to(scanner.at, scanner.at >= len(scanner.text))
    columns = _collected(columns) if request.number("collectoutput", 0) else columns
    return Cell(columns, (1, len(columns))), scanner.at, ""


def _as_outputs(request: _Request, text: bytes, nargout: int) -> Result:
    if not text:
        return (EMPTY,) * max(nargout, 1)
    if request.template == b"" and request.caller == "textread":
        request.options.setdefault("emptyvalue", Scalar(0))
        return concatenate(1, request.scan(text.rstrip() + b"\n")[0])
    request.template = request.template or b"%f" * max(nargout, 1)
    columns, _ = request.scan(text)
    if len(columns) != max(nargout, 1):
        raise OctaveError(
            "strread: the number of output variables must match that specified by FORMAT"
        )
    return tuple(columns)


@builtin
def strread(text: Value, *arguments: Value, nargout: int) -> Result:
    """[a, b, ...] = strread(text, format, repeat, name, value, ...): `textscan`'s older form."""
    if not isinstance(text, Text):
        raise OctaveError("strread: STR and FORMAT arguments must be strings")
    return _as_outputs(_Request(arguments, "strread"), text.array.tobytes("F"), nargout)


@builtin
def textread(file: Value, *arguments: Value, nargout: int) -> Result:
    """[a, b, ...] = textread(file, format, repeat, name, value, ...): `strread` on a file."""
    text = read_file(path_argument(file, "textread", "FILENAME"), "textread")
    return _as_outputs(_Request(arguments, "textread"), text, nargout)
