"""The general route for reading `x(...)`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyoctlike.values import diagonals, ranges
from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import Value
from pyoctlike.values.conversion import from_array, like
from pyoctlike.values.matrix import Diagonal
from pyoctlike.values.subscripts import (
    Subscript,
    folded,
    numpy_key,
    out_of_bound,
    resolve,
    spread_key,
)


def read(source: Value, key: object) -> Any:
    keys = spread_key(key, source)
    if not keys:
        return source.copy()
    if type(source) is Diagonal and len(keys) == 2:
        return diagonals.read(source, checked_subscripts(source, keys, source.shape))
    if type(source) is ranges.Range and len(keys) == 1 and ranges.is_long(source):
        (subscript,) = checked_subscripts(source, keys, source.shape)
        picked = ranges.elements_at(source, subscript.positions())
        return from_array(picked.reshape(linear_shape(source.shape, subscript), order="F"))
    array = source.array
    subscripts = checked_subscripts(source, keys, array.shape)
    if len(subscripts) == 1:
        return like(source, _read_linear(array, subscripts[0]))
    if array.ndim != len(keys):
        array = array.reshape(folded(array.shape, len(keys)), order="F")
    selected = array[numpy_key(subscripts)]
    # A view would make the next write to the source copy all of it.
    if selected.base is not None and selected.size < array.size:
        selected = selected.copy(order="K")
    return like(source, selected)


def checked_subscripts(source: Value, keys: Sequence[Any], shape: Sequence[int]) -> list[Subscript]:
    """The subscripts for reading, all within bounds."""
    extents = shape if len(shape) == len(keys) else folded(shape, len(keys))
    subscripts = resolve(keys, extents)
    place = 0
    for subscript in subscripts:
        if subscript.extent > extents[place]:
            raise out_of_bound(subscripts, place, shape)
        place += 1  # noqa: SIM113 (`enumerate` would double the loop's cost)
    return subscripts


def linear_shape(source: Sequence[int], subscript: Subscript) -> tuple[int, ...]:
    """The index gives the shape, except that a vector indexed by a vector keeps its direction."""
    shape, count = subscript.shape, subscript.count
    if shape is None:
        return (count, 1)
    if len(source) == 2 == len(shape):
        if (source[0] == 1) != (source[1] == 1) and (shape[0] == 1) != (shape[1] == 1):
            return (1, count) if source[0] == 1 else (count, 1)
    elif len(source) - source.count(1) == 1 and len(shape) - shape.count(1) == 1:
        return tuple(1 if length == 1 else count for length in source)
    return shape


def _read_linear(array: Elements, subscript: Subscript) -> Elements:
    shape = linear_shape(array.shape, subscript)
    if subscript.shape is None:
        return array.reshape(shape, order="F")
    if array.flags.f_contiguous or subscript.count * 8 > array.size:
        selected = array.ravel("F")[subscript.selector]
        if type(subscript.selector) is slice:
            return selected.reshape(shape, order="F").copy(order="F")
    else:
        selected = array.T.flat[subscript.selector]
    return selected.reshape(shape[::-1]).T
