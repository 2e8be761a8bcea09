"""Comparing strings"""

from __future__ import annotations

import math
import operator

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.arguments.short_cuts import on_two_strings
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import TEXTS, byte_rows, cell_of, row
from pyoctlike.library.text.recent_cells import remembered
from pyoctlike.values import Cell, OctaveError, Text, Value, elements
from pyoctlike.values.array_types import Mask, Objects
from pyoctlike.values.containers import filled, object_array


def _key(text: Value, length: int | None) -> bytes:
    """What is compared of a string: a prefix, or its bytes and, if it is no row, its shape."""
    array = text.array
    if length is not None:
        return array.tobytes("F")[:length]
    return (
        array.tobytes()
        if len(array) == 1 or not array.size
        else b"%r%s" % (array.shape, array.tobytes())
    )


@remembered
def _keys(cell: Value, length: int | None, folds: bool) -> Objects:
    """An ndarray like the cell. What is no string gets NaN, which equals nothing."""
    keys = [
        array.tobytes()[:length]
        if type(item) in TEXTS and len(array := item.array) == 1
        else _key(item, length)
        if isinstance(item, Text)
        else math.nan
        for item in elements(cell)
    ]
    if folds:
        keys = [key.lower() if type(key) is bytes else key for key in keys]
    return object_array(keys, cell.array.shape)


def _compare(a: Value, b: Value, caller: str, count: Value | None = None) -> Mask | bool:
    folds = caller.endswith("i")
    length = None if count is None else integer_argument(count, caller, "N")
    if length is not None and length < 0:
        raise OctaveError(f"{caller}: N must be greater than or equal to 0")
    if isinstance(a, Text) and isinstance(b, Text):
        x, y = _key(a, length), _key(b, length)
        fits = length is not None or a.array.shape == b.array.shape
        return fits and (x.lower() == y.lower() if folds else x == y)
    if isinstance(b, Text):
        a, b = b, a
    if not isinstance(b, Cell) or not isinstance(a, Text | Cell):
        return False
    if isinstance(a, Text):
        if len(a.array) == 1:
            key = a.array.tobytes("F")[:length]
            return _keys(b, length, folds) == filled((), key.lower() if folds else key)
        rows = byte_rows(a) or [b""]
        if len(rows) != 1 and b.array.size not in (1, len(rows)):
            return False
        a = cell_of(map(row, rows), b.array.shape if b.array.size == len(rows) else (len(rows), 1))
    if b.array.size == 1:
        a, b = b, a
    left, right = _keys(a, length, folds), _keys(b, length, folds)
    if left.size != 1 and left.shape != right.shape:
        raise OctaveError(f"{caller}: nonconformant cell arrays")
    return (left.reshape(()) if left.size == 1 else left) == right


@builtin(on_two=on_two_strings(operator.eq), kernel="equality text", numpy="strcmp")
def strcmp(a: Value, b: Value) -> Result:
    """strcmp(a, b): whether two strings are the same; either may be a cell of strings."""
    return _compare(a, b, "strcmp")


@builtin(on_two=on_two_strings(lambda a, b: a.lower() == b.lower()), numpy="strcmp .lower()")
def strcmpi(a: Value, b: Value) -> Result:
    """strcmpi(a, b): as `strcmp`, but case is ignored."""
    return _compare(a, b, "strcmpi")


@builtin(numpy="(text, text, count) bool scalar: {0}[:{2}] == {1}[:{2}]")
def strncmp(a: Value, b: Value, n: Value) -> Result:
    """strncmp(a, b, n): whether the first n characters of two strings are the same."""
    return _compare(a, b, "strncmp", n)


@builtin
def strncmpi(a: Value, b: Value, n: Value) -> Result:
    """strncmpi(a, b, n): as `strncmp`, but case is ignored."""
    return _compare(a, b, "strncmpi", n)
