"""Comparing strings"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments import integer_argument
from pyoctlike.library.define import builtin
from pyoctlike.library.text.chars import byte_rows, cell_of, row
from pyoctlike.library.text.short_cuts import TEXTS, on_two_strings
from pyoctlike.values import Cell, OctaveError, Text, Value, elements

# What is compared of a char array.
Key = Callable[[Any], Any]


def _whole(array: Any) -> Any:
    return array.tobytes(), array.shape


def _whole_folded(array: Any) -> Any:
    return array.tobytes().lower(), array.shape


def _prefix(count: Value, caller: str, folds: bool) -> Key:
    length = integer_argument(count, caller, "N")
    if length < 0:
        raise OctaveError(f"{caller}: N must be greater than or equal to 0")

    def key(array: Any) -> bytes:
        start = array.tobytes("F")[:length]
        return start.lower() if folds else start

    return key


_NO_CHARS = np.zeros((0, 0), np.uint8)


def _keys(cell: Value, key: Key) -> list[Any]:
    """In a cell, all empty strings are alike. What is no string gets None, and equals nothing."""
    return [
        key(item.array if item.array.size else _NO_CHARS)
        if type(item) in TEXTS or isinstance(item, Text)
        else None
        for item in elements(cell)
    ]


def _compare(a: Value, b: Value, key: Key, caller: str) -> Any:
    if isinstance(a, Text) and isinstance(b, Text):
        return key(a.array) == key(b.array)
    if isinstance(b, Text):
        a, b = b, a
    if not isinstance(b, Cell) or not isinstance(a, Text | Cell):
        return False
    if isinstance(a, Text):
        rows = byte_rows(a) or [b""]
        if len(rows) != 1 and b.array.size not in (1, len(rows)):
            return False
        a = cell_of(map(row, rows), b.array.shape if b.array.size == len(rows) else (len(rows), 1))
    if b.array.size == 1:
        a, b = b, a
    left, right = _keys(a, key), _keys(b, key)
    if len(left) == 1:
        left *= len(right)
    elif a.array.shape != b.array.shape:
        raise OctaveError(f"{caller}: nonconformant cell arrays")
    same = [x == y and x is not None for x, y in zip(left, right, strict=True)]
    return np.array(same, bool).reshape(b.array.shape, order="F")


@on_two_strings(operator.eq)
@builtin
def strcmp(a: Value, b: Value) -> Any:
    """strcmp(a, b): whether two strings are the same; either may be a cell of strings."""
    return _compare(a, b, _whole, "strcmp")


@on_two_strings(lambda a, b: a.lower() == b.lower())
@builtin
def strcmpi(a: Value, b: Value) -> Any:
    """strcmpi(a, b): as `strcmp`, but case is ignored."""
    return _compare(a, b, _whole_folded, "strcmpi")


@builtin
def strncmp(a: Value, b: Value, n: Value) -> Any:
    """strncmp(a, b, n): whether the first n characters of two strings are the same."""
    return _compare(a, b, _prefix(n, "strncmp", folds=False), "strncmp")


@builtin
def strncmpi(a: Value, b: Value, n: Value) -> Any:
    """strncmpi(a, b, n): as `strncmp`, but case is ignored."""
    return _compare(a, b, _prefix(n, "strncmpi", folds=True), "strncmpi")
