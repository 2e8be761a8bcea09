"""Octave's binary format."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from pyoctlike.library.storage import octave_types as types
from pyoctlike.library.storage.common import Cursor, Variable, element_count, shaped, sparse_value
from pyoctlike.library.text.chars import row
from pyoctlike.values import (
    Cell,
    DoubleQuoted,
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
from pyoctlike.values.array_types import Elements, Integers

HEADER = b"Octave-1-L\0"
# Floating-point data is led by a byte that says how it is stored.
_STORAGE = ("u1", "u2", "u4", "i1", "i2", "i4", "f4", "f8", "u8", "i8")
_NAMED_TYPE = b"\xff"


def recognises(content: bytes) -> bool:
    return content.startswith((b"Octave-1-L", b"Octave-1-B"))


def read(content: bytes) -> Iterator[Variable]:
    file = _Reader(content, "<" if content.startswith(b"Octave-1-L") else ">", len(HEADER))
    while file.has_more:
        yield file.variable()


class _Reader(Cursor):
    _latest: tuple[Any, str, str, bool] = (b"", "", "", False)

    def variable(self) -> Variable:
        # The elements of a cell mostly repeat one heading.
        start, (heading, name, kind, is_global) = self.at, self._latest
        if heading and self.content[start : start + len(heading)] == heading:
            self.at += len(heading)
        else:
            name, kind, is_global = self._heading()
            self._latest = self.content[start : self.at], name, kind, is_global
        return Variable(name, self._value(kind), is_global)

    def _element(self) -> Value:
        found = _ROW_ELEMENT.match(self.content, self.at) if self.order == "<" else None
        if found is None:
            return self.variable().value
        self.at = found.end()
        codes = bytes(self.take(int.from_bytes(found[2], "little")))
        return row(codes, Text if found[1] else DoubleQuoted)

    def _heading(self) -> tuple[str, str, bool]:
        name, _help_text = self._text(), self._text()
        is_global = bool(self.take(1)[0])
        if self.take(1) != _NAMED_TYPE:
            raise ValueError(f"'{name}' has no type that is in use today")
        return name, self._text(), is_global

    def _text(self) -> str:
        return decode(bytes(self.take(self.integer())))

    def _shape(self) -> list[int]:
        return list(self.integers(-self.integer()))

    def _numbers(self, dtype: np.dtype, count: int) -> Elements:
        if dtype.kind in "biu":
            return self.array("u1" if dtype.kind == "b" else dtype, count).astype(dtype)
        storage = _STORAGE[self.take(1)[0]]
        if dtype.kind == "c":
            return self.array(storage, 2 * count).astype(float).view(complex).astype(dtype)
        return self.array(storage, count).astype(dtype)

    def _members(self, count: int) -> dict[str, Value]:
        return dict(self.variable()[:2] for _ in range(count))

    def _value(self, kind: str) -> Value:
        if kind == types.LAZY_INDEX:
            return self.variable().value
        form, dtype = types.form_and_dtype(kind)
        match form:
            case "string":
                shape = self._shape()
                codes = bytes(self.take(element_count(shape)))
                return types.text_value(np.ndarray(trimmed(shape), dtype, codes, order="F"), kind)
            case "scalar" | "matrix":
                shape = [1, 1] if form == "scalar" else self._shape()
                array = shaped(self._numbers(dtype, element_count(shape)), trimmed(shape), dtype)
                return from_array(array)
            case "double_range":
                base, limit, increment = self._numbers(dtype, 3).tolist()
                return colon(base, increment, limit)
            case "diagonal matrix":
                shape = list(self.integers(2))
                return types.diagonal_value(self._numbers(dtype, min(shape)), shape)
            case "permutation matrix":
                size, by_columns = self.integer(), bool(self.take(1)[0])
                return types.permutation_value(self.array("i8", size), by_columns)
            case "sparse matrix":
                shape, count = self._shape(), self.integer()
                starts, rows = self.array("i4", shape[1] + 1), self.array("i4", count)
                return sparse_value(self._numbers(dtype, count), rows, starts, shape)
            case "cell":
                shape = self._shape()
                return Cell([self._element() for _ in range(element_count(shape))], shape)
            case "function handle":
                name = self._text()
                if not name.startswith(types.ANONYMOUS):
                    return types.handle_value(name.partition("\n")[0].partition("@")[0], {})
                count = int(name.removeprefix(types.ANONYMOUS) or 0)
                return types.handle_value(self._text(), self._members(count))
            case "class":
                return types.object_value(self._text(), self._members(self.integer()))
        shape = self._shape() if form == "struct" else [1, 1]
        return types.struct_value(self._members(self.integer()), shape, form)


def write(variables: Iterable[Variable], *, as_floats: bool = False) -> bytes:
    """The variables, without the header."""
    writer = _Writer(as_floats)
    for variable in variables:
        writer.variable(*variable)
    return b"".join(writer.parts)


def _counted(text: str) -> bytes:
    return len(data := encode(text)).to_bytes(4, "little") + data


@lru_cache(maxsize=256)
def _heading(name: str, kind: str, is_global: bool) -> bytes:
    return _counted(name) + _counted("") + bytes([is_global]) + _NAMED_TYPE + _counted(kind)


@lru_cache(maxsize=256)
def _dimensions(shape: tuple[int, ...]) -> bytes:
    return np.array([-len(shape), *shape], "<i4").tobytes()


# One row of text in a cell: its heading, and its size.
_ROW_ELEMENT = re.compile(
    b"(?:(%s)|%s)%s(....)"
    % (
        re.escape(_heading(types.CELL_ELEMENT, "sq_string", False)),
        re.escape(_heading(types.CELL_ELEMENT, "string", False)),
        re.escape(_dimensions((1, 0))[:-4]),
    ),
    re.DOTALL,
)


class _Writer:
    def __init__(self, as_floats: bool) -> None:
        self.as_floats = as_floats
        self.parts: list[bytes] = []

    def variable(self, name: str, value: Value, is_global: bool = False) -> None:
        kind = types.saved_type(value)
        self.parts.append(_heading(name, kind, is_global))
        self._value(value, types.form_and_dtype(kind)[0])

    def _integers(self, integers: Integers | int) -> None:
        self.parts.append(np.array(integers, "<i4").tobytes())

    def _text(self, text: str) -> None:
        self.parts.append(_counted(text))

    def _numbers(self, array: Elements, may_narrow: bool = False) -> None:
        if array.dtype.kind in "fc":
            if may_narrow and self.as_floats:
                narrow = array.astype("c8" if array.dtype.kind == "c" else "f4")
                array = narrow if (np.isinf(narrow) == np.isinf(array)).all() else array
            self.parts.append(bytes([_STORAGE.index(f"f{array.real.itemsize}")]))
        self.parts.append(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes("F"))

    def _members(self, members: Mapping[str, Value]) -> None:
        for name, value in members.items():
            self.variable(name, value)

    def _value(self, value: Any, form: str) -> None:
        if form in ("matrix", "string", "sparse matrix", "cell", "struct"):
            self.parts.append(_dimensions(value.array.shape))
        match form:
            case "string":
                self.parts.append(value.array.tobytes("F"))
            case "scalar" | "matrix":
                self._numbers(value.array, may_narrow=form == "matrix")
            case "double_range":
                self._numbers(types.range_parts(value))
            case "diagonal matrix":
                self._integers(value.array.shape)
                self._numbers(value.array.diagonal())
            case "permutation matrix":
                self._integers(len(value.array))
                self.parts += [b"\1", value.array.argmax(0).astype("<i8").tobytes()]
            case "sparse matrix":
                matrix = value.array.sorted_indices()
                self._integers(np.concatenate([[matrix.nnz], matrix.indptr, matrix.indices]))
                self._numbers(matrix.data)
            case "cell":
                for item in elements(value):
                    self.variable(types.CELL_ELEMENT, item)
            case "function handle" if handle_source(value).startswith("@"):
                captured = types.captured_by(value)
                self._text(f"{types.ANONYMOUS} {len(captured)}" if captured else types.ANONYMOUS)
                self._text(handle_source(value))
                self._members(captured)
            case "function handle":
                self._text(f"{handle_source(value)}@<simple>\n\n")
            case _:
                if form == "class":
                    self._text(value._class_name)
                members = (types.object_members if form == "class" else types.struct_members)(value)
                self._integers(len(members))
                self._members(members)
