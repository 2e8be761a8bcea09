"""Octave's text format, the default of `save`."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from pyoctlike.library.storage import octave_types as types
from pyoctlike.library.storage.common import (
    Variable,
    element_count,
    filled_in,
    joined,
    shaped,
    sparse_from_entries,
)
from pyoctlike.library.text.chars import TEXTS, byte_rows, padded, row
from pyoctlike.values import (
    Cell,
    DoubleQuoted,
    Scalar,
    Text,
    Value,
    colon,
    decode,
    elements,
    encode,
    from_array,
    handle_source,
    trimmed,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.display.numbers import NA

_NAME = re.compile(rb"(?<![^\r\n])[#%][ \t]*name:[ \t]*([^\r\n]*)")
_KEYWORD = re.compile(rb"\s*[#%][ \t]*([\w, ]+):?[ \t]*([^\r\n]*)(?:\r\n?|\n|\Z)")
_LINE = re.compile(rb"\s*([^\r\n]*)(?:\r\n?|\n|\Z)")
# One row of text or one finite number in a cell, exactly as it is written.
_PLAIN_ELEMENT = re.compile(
    rb"\n*# name: <cell-element>\n# type: "
    rb"(?:(sq_)?string\n# elements: 1\n# length: (\d+)\n|scalar\n([-+.\de]+)\n+(?=#))"
)
_COMMENT = re.compile(rb"[#%]")
_PUNCTUATION = bytes.maketrans(b"(,)", b"   ")


def recognises(content: bytes) -> bool:
    if content.startswith(b"# Created by "):
        return b"Octave" in content[:30] or b"pyoctlike" in content[:30]
    found = _NAME.search(content, 0, 4096)
    following = found and _KEYWORD.match(content, found.end())
    return bool(following and following[1] == b"type")


def read(content: bytes) -> Iterator[Variable]:
    reader = _Reader(content)
    try:
        while _NAME.search(content, reader.at):
            yield reader.variable()
    except ValueError as error:
        line = content.count(b"\n", 0, reader.at) + 1
        raise ValueError(f"near line {line}, {error}") from None


class _Reader:
    def __init__(self, content: bytes) -> None:
        self.content, self.at = content, 0

    def variable(self) -> Variable:
        found = _NAME.search(self.content, self.at)
        if found is None:
            raise ValueError("it ends too soon")
        self.at = found.end()
        kind = self._required("type")
        value = self._value(kind.removeprefix("global "))
        return Variable(decode(found[1]).strip(), value, kind.startswith("global "))

    def _element(self) -> Value:
        found = _PLAIN_ELEMENT.match(self.content, self.at)
        if found is None:
            return self.variable().value
        self.at = found.end()
        if found[3]:
            return Scalar(float(found[3]))
        return row(self._bytes(int(found[2])), Text if found[1] else DoubleQuoted)

    def _keyword(self, name: str) -> str | None:
        found = _KEYWORD.match(self.content, self.at)
        if found is None or found[1].decode().strip() != name:
            return None
        self.at = found.end()
        return decode(found[2]).strip()

    def _required(self, name: str) -> str:
        text = self._keyword(name)
        if text is None:
            raise ValueError(f"'# {name}:' is missing")
        return text

    def _line(self) -> str:
        found: Any = _LINE.match(self.content, self.at)
        self.at = found.end()
        return decode(found[1]).strip()

    def _shape(self) -> tuple[list[int], bool]:
        """The size, and whether the numbers that follow go by rows."""
        if self._keyword("ndims") is not None:
            return [int(word) for word in self._line().split()], False
        return [int(self._required("rows")), int(self._required("columns"))], True

    def _numbers(self, dtype: np.dtype) -> Elements:
        """All the numbers up to the next comment."""
        found = _COMMENT.search(self.content, self.at)
        stop = found.start() if found else len(self.content)
        words = self.content[self.at : stop].translate(_PUNCTUATION).split()
        if dtype.kind in "iu":
            flat = np.array(list(map(int, words)), dtype)
        elif b"NA" in words:
            flat = np.array([NA if word == b"NA" else float(word) for word in words])
        else:
            flat = np.fromiter(map(float, words), float, len(words))
        self.at = stop
        return (flat.view(complex) if dtype.kind == "c" else flat).astype(dtype, copy=False)

    def _members(self, count: int) -> dict[str, Value]:
        return dict(self.variable()[:2] for _ in range(count))

    def _value(self, kind: str) -> Value:
        if kind == types.LAZY_INDEX:
            return self.variable().value
        form, dtype = types.form_and_dtype(kind)
        match form:
            case "scalar":
                return from_array(shaped(self._numbers(dtype), (1, 1), dtype))
            case "matrix":
                shape, by_rows = self._shape()
                array = shaped(self._numbers(dtype), shape[::-1] if by_rows else shape, dtype)
                return from_array(array.T if by_rows else array)
            case "string":
                return types.text_value(self._characters(), kind)
            case "double_range":
                self._keyword("base, limit, increment")
                base, limit, increment = self._numbers(dtype).tolist()
                return colon(base, increment, limit)
            case "diagonal matrix":
                shape = self._shape()[0]
                return types.diagonal_value(self._numbers(dtype), shape)
            case "permutation matrix":
                self._required("size")
                by_columns = self._required("orient") == "c"
                return types.permutation_value(self._numbers(dtype) - 1, by_columns)
            case "sparse matrix":
                count, shape = int(self._required("nnz")), self._shape()[0]
                width = 4 if dtype.kind == "c" else 3
                table = shaped(self._numbers(np.dtype(float)), (width, count), float)
                data = joined(table[2], table[3]) if width == 4 else table[2].astype(dtype)
                return sparse_from_entries(data, table[0], table[1], shape)
            case "cell":
                shape = self._shape()[0]
                return Cell([self._element() for _ in range(element_count(shape))], shape)
            case "function handle":
                return self._handle()
            case "class":
                name = self._required("classname")
                return types.object_value(name, self._members(int(self._required("length"))))
        shape = [1, 1] if self._keyword("ndims") is None else list(map(int, self._line().split()))
        return types.struct_value(self._members(int(self._required("length"))), shape, form)

    def _bytes(self, count: int) -> bytes:
        if not 0 <= count <= len(self.content) - self.at:
            raise ValueError("it ends too soon")
        self.at += count
        return self.content[self.at - count : self.at]

    def _characters(self) -> Elements:
        count = self._keyword("elements")
        if count is None and self._keyword("ndims") is not None:
            shape = [int(word) for word in self._line().split()]
            codes = np.frombuffer(self._bytes(element_count(shape)), np.uint8)
            return shaped(codes, trimmed(shape), np.uint8)
        rows = [self._bytes(int(self._required("length"))) for _ in range(int(count or 1))]
        return (row(rows[0]) if len(rows) == 1 else padded(rows)).array

    def _handle(self) -> Value:
        while any(self._keyword(name) is not None for name in ("octaveroot", "path", "subtype")):
            pass
        name = self._line()
        if name != types.ANONYMOUS:
            return types.handle_value(name, {})
        source = self._line()
        return types.handle_value(source, self._members(int(self._keyword("length") or 0)))


def header() -> bytes:
    return time.strftime("# Created by pyoctlike, %a %b %d %H:%M:%S %Y\n").encode()


def write(variables: Iterable[Variable]) -> bytes:
    return encode("".join(_variable(*variable) for variable in variables))


def _variable(name: str, value: Value, is_global: bool = False) -> str:
    kind = types.saved_type(value)
    return f"# name: {name}\n# type: {'global ' * is_global}{kind}\n{_body(value, kind)}\n\n"


def _members(members: Mapping[str, Value]) -> str:
    body = "".join(_variable(name, value) for name, value in members.items())
    return f"# length: {len(members)}\n{body}"


def _body(value: Any, kind: str) -> str:
    if type(value) is Scalar and math.isfinite(value):
        return f"{value.real:.17g}\n"
    if type(value) in TEXTS and len(array := value.array) == 1 and array.ndim == 2:
        return f"# elements: 1\n# length: {array.size}\n{decode(array.tobytes())}\n"
    form, dtype = types.form_and_dtype(kind)
    if (
        form == "string"
        and value.array.ndim == 2
        and (len(value.array) or not value.array.shape[1])
    ):
        rows, columns = value.array.shape
        lines = [f"# length: {columns}\n{decode(each)}\n" for each in byte_rows(value)]
        return f"# elements: {rows}\n{''.join(lines)}"
    if form == "function handle":
        source = handle_source(value)
        if not source.startswith("@"):
            return f"# subtype: simple\n{source}\n"
        captured = types.captured_by(value)
        return f"{types.ANONYMOUS}\n{source}\n{_members(captured) if captured else ''}"
    if form == "class":
        return f"# classname: {value._class_name}\n{_members(types.object_members(value))}"
    if form == "double_range":
        return filled_in("# base, limit, increment\n%.17g %.17g %.17g\n", types.range_parts(value))
    array = value.array
    rows, columns = array.shape[:2]
    number = {"c": "(%.17g,%.17g)", "f": "%.17g"}.get(dtype.kind, "%d")
    dimensions = f"# ndims: {array.ndim}\n {' '.join(map(str, array.shape))}\n"
    size = f"# rows: {rows}\n# columns: {columns}\n"
    match form:
        case "scalar":
            return filled_in(f"{number}\n", array)
        case "matrix" if array.ndim > 2 or dtype.kind in "iu":
            return dimensions + filled_in(f" {number}\n" * array.size, array.T)
        case "matrix":
            return size + filled_in((f" {number}" * columns + "\n") * rows, array)
        case "string":
            return f"{dimensions}{decode(array.tobytes(order='F'))}\n"
        case "diagonal matrix":
            return size + filled_in(f"{number}\n" * min(rows, columns), array.diagonal())
        case "permutation matrix":
            return f"# size: {rows}\n# orient: c\n" + filled_in("%d\n" * rows, array.argmax(0) + 1)
        case "sparse matrix":
            entries = array.sorted_indices().tocoo()
            parts = [entries.row + 1.0, entries.col + 1.0, entries.data.real]
            table = np.column_stack(parts + [entries.data.imag] * (dtype.kind == "c"))
            return f"# nnz: {len(table)}\n{size}" + filled_in(
                f"%d %d {number}\n" * len(table), table
            )
        case "cell":
            items = [_variable(types.CELL_ELEMENT, item) for item in elements(value)]
            if array.ndim > 2:
                return dimensions + "".join(items)
            return size + "".join(
                "".join(items[j * rows : (j + 1) * rows]) + "\n" for j in range(columns)
            )
    return dimensions + _members(types.struct_members(value))
