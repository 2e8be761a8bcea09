"""The order in which Octave sorts numbers, complex numbers, strings and rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.values import Cell, OctaveError, Text, Value, elements, has_numbers, type_name
from pyoctlike.values.array_types import Elements, Integers

_MANY = 2000


def comparable(array: Any) -> Elements:
    """An array that NumPy orders as Octave orders `array`: complex by magnitude, then angle."""
    if array.dtype.kind != "c":
        return array
    keys = np.empty_like(array)
    angle = np.angle(array)
    keys.real, keys.imag = np.abs(array), np.where(angle == -np.pi, np.pi, angle)
    keys[np.isnan(array)] = np.nan
    return keys


def sorted_along(array: Elements, axis: int) -> Any:
    if array.dtype.kind != "c":
        return np.sort(array, axis)
    return np.take_along_axis(array, comparable(array).argsort(axis), axis)


def string_ranks(strings: Sequence[Value]) -> Any:
    """For each string, its place among the distinct ones in sorted order."""
    texts = [each.array.tobytes() for each in strings]
    places = {text: place for place, text in enumerate(sorted(set(texts)))}
    return np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))


def sort_keys(x: Value, caller: str) -> Any:
    """Numbers in the shape of `x` that sort as its elements do."""
    if has_numbers(x):
        return comparable(x.array)
    if not isinstance(x, Cell):
        raise OctaveError(f"{caller}: wrong type argument '{type_name(x)}'")
    items = elements(x)
    if not all(isinstance(item, Text) for item in items):
        raise OctaveError(f"{caller}: only cell arrays of character strings may be sorted")
    return string_ranks(items).reshape(x.array.shape, order="F")


def _narrowed(keys: Elements) -> Elements:
    """Whole numbers in a short range as 16-bit ones, which NumPy sorts in linear time."""
    if keys.dtype.kind not in "fi" or keys.itemsize < 8 or keys.item(0) % 1:
        return keys
    least = keys.min()
    if not keys.max().item() - least.item() < 2**16:
        return keys
    narrow = (keys - least).astype(np.uint16)
    return narrow if (narrow + least == keys).all() else keys


def stable_order(keys: Elements, axis: int, descending: bool = False) -> Integers:
    """The positions that sort `keys`. Ties keep their order, and NaN counts as largest."""
    if keys.size > _MANY:
        keys = _narrowed(keys)
    if not descending:
        return keys.argsort(axis, "stable")
    backwards = (slice(None),) * axis + (slice(None, None, -1),)
    return keys.shape[axis] - 1 - keys[backwards].argsort(axis, "stable")[backwards]


def row_order(keys: Elements, columns: Sequence[int] | None = None) -> Integers:
    """The positions that sort rows by `columns`, counted from 1 and negative for descending."""
    columns = range(1, keys.shape[1] + 1) if columns is None else columns
    if not columns:
        return np.arange(len(keys))
    order = stable_order(keys[:, abs(columns[0]) - 1], 0, columns[0] < 0)
    leading = keys[order, abs(columns[0]) - 1]
    if (leading[1:] != leading[:-1]).all() and (leading == leading).all():
        return order
    order = np.arange(len(keys))
    for column in reversed(columns):
        order = order[stable_order(keys[order, abs(column) - 1], 0, column < 0)]
    return order
