"""What stands between Octave's parentheses, turned into zero-based NumPy selectors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import floor, prod
from typing import Any

import numpy as np

from pyoctlike.values import upward
from pyoctlike.values.array_types import Elements, Integers, Mask
from pyoctlike.values.base import Value
from pyoctlike.values.classes import class_of, full_value, has_numbers, shape_of
from pyoctlike.values.containers import Unset, ValueList
from pyoctlike.values.conversion import wrap
from pyoctlike.values.end_keyword import End
from pyoctlike.values.errors import OctaveError, SubscriptError, size_text
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import ALL, BOOL, DOUBLE, Matrix, Text
from pyoctlike.values.ranges import Range, colon
from pyoctlike.values.scalar import NUMBERS, Logical

_LARGEST = 2.0**63
# Python checks this many indices sooner than NumPy gets started.
_FEW = 12
# Programs index with the same few vectors again and again, and these are remembered.
_REMEMBERED = 300


class Subscript:
    """One dimension's index.

    `selector` is a slice or a flat intp ndarray that picks `count` positions, the highest of
    which is `extent` counted from 1. `shape` is the index's own, and None for a colon.
    Only a colon's may be changed, since the others are shared.
    """

    __slots__ = ("count", "extent", "selector", "shape")
    is_mask = False

    def __init__(
        self, selector: Integers | slice, count: int, extent: int, shape: tuple[int, ...] | None
    ) -> None:
        self.selector = selector
        self.count = count
        self.extent = extent
        self.shape = shape

    def positions(self) -> Any:
        if type(self.selector) is slice:
            return np.arange(*self.selector.indices(self.extent))
        return self.selector


class _Mask(Subscript):
    __slots__ = ()
    is_mask = True


class _Invalid(Exception):
    """Carries the offending index up to where its place among the others is known."""


def folded(shape: Sequence[int], count: int) -> tuple[int, ...]:
    """The shape that `count` subscripts see: the last spans all the dimensions that remain."""
    if len(shape) == count:
        return tuple(shape)
    if count == 1:
        return (prod(shape),)
    if len(shape) > count:
        return (*shape[: count - 1], prod(shape[count - 1 :]))
    return (*shape, *(1,) * (count - len(shape)))


def long_sides(shape: Sequence[int]) -> list[int]:
    return [length for length in shape if length != 1]


def spread_key(key: object, indexed: Value) -> Sequence[Any]:
    if type(key) is not tuple:
        return list(key) if type(key) is ValueList else (key,)
    for part in key:
        if type(part) is ValueList:
            return [item for each in settled(key, indexed) for item in spread_key(each, indexed)]
    return key


def settled(keys: Sequence[object], indexed: Value) -> list[object]:
    """With each `end` worked out. As in Octave, a list of values counts as one subscript here."""
    if type(indexed) is Instance:
        return [
            _without_end(key, int(upward.extent(indexed, at, len(keys))))
            if holds_end([key])
            else key
            for at, key in enumerate(keys)
        ]
    shape = (0, 0) if type(indexed) is Unset else shape_of(indexed)
    return list(map(_without_end, keys, folded(shape, len(keys))))


def holds_end(keys: Sequence[object]) -> bool:
    bounds = (x for k in keys for x in ((k.start, k.stop) if type(k) is slice else (k,)))
    return End in map(type, bounds)


def _without_end(key: object, extent: int) -> object:
    if type(key) is slice:
        return slice(*(_without_end(each, extent) for each in (key.start, key.stop, key.step)))
    return key.resolve(extent) if type(key) is End else key


def resolve(keys: Sequence[Any], extents: Sequence[int]) -> list[Subscript]:
    subscripts = []
    try:
        if len(keys) == 1:
            return [_resolve_one(keys[0], extents[0])]
        for key, extent in zip(keys, extents):  # noqa: B905 (a keyword would double the cost)
            subscripts.append(_resolve_one(key, extent))
    except _Invalid as invalid:
        raise SubscriptError(
            _position(str(invalid), len(subscripts), len(keys)),
            "subscripts must be either integers 1 to (2^63)-1 or logicals",
            "Octave:invalid-index",
        ) from None
    return subscripts


def _position(text: str, place: int, count: int) -> str:
    return ",".join(text if at == place else "_" for at in range(count))


def out_of_bound(subscripts: list[Subscript], place: int, shape: Sequence[int]) -> SubscriptError:
    index, bound = subscripts[place].extent, folded(shape, len(subscripts))[place]
    return SubscriptError(
        _position(str(index), place, len(subscripts)),
        f"out of bound {bound} (dimensions are {size_text(shape)})",
        "Octave:index-out-of-bounds",
    )


def _resolve_one(key: Any, extent: int) -> Subscript:
    kind = type(key)
    if kind is Matrix:
        array = key.array
        if array.dtype is DOUBLE and array.size <= _REMEMBERED:
            return _resolve_again(array.tobytes("F"), array.shape)
        return _resolve_mask(array) if array.dtype is BOOL else _resolve_numbers(array)
    if kind in NUMBERS:
        return _resolve_number(key.real)
    if kind is slice:
        return _resolve_slice(key, extent)
    if kind is End:
        return _resolve_one(key.resolve(extent), extent)
    if kind is Logical:
        return _OF_LOGICAL[bool(key)]
    if kind is Range:
        start, step, _, count = key._detail
        if count and start.is_integer() and step.is_integer() and count < _LARGEST / 2:
            return _evenly_spaced(int(start), int(step), count)
    if kind is np.ndarray and key.ndim == 1:
        key = key.reshape(1, -1)
    if kind is Instance:
        if (method := key._detail.method("subsindex")) is None:
            raise OctaveError(f"no subsindex method defined for class {key._class_name}")
        key = method(key, nargout=1) + 1
    index = full_value(wrap(key))
    if not has_numbers(index):
        raise _Invalid(f"<{class_of(index)}>")
    array = index.array
    if isinstance(index, Text) and array.size == 1 and array.item() == ord(":"):
        return Subscript(ALL, extent, extent, None)
    return _resolve_mask(array) if array.dtype.kind == "b" else _resolve_numbers(array)


def _whole(number: float) -> int:
    if not 1 <= number < _LARGEST or (at := floor(number)) != number:
        raise _Invalid(f"{number:g}")
    return at


@lru_cache(maxsize=1024)
def _resolve_number(number: float) -> Subscript:
    at = _whole(number)
    return Subscript(slice(at - 1, at), 1, at, (1, 1))


@lru_cache(maxsize=256)
def _resolve_again(doubles: bytes, shape: tuple[int, ...]) -> Subscript:
    return _read_only(_resolve_numbers(np.ndarray(shape, DOUBLE, doubles, order="F")))


def _read_only(subscript: Subscript) -> Subscript:
    subscript.positions().setflags(write=False)
    return subscript


def _resolve_slice(key: slice, extent: int) -> Subscript:
    start, stop = key.start, key.stop
    if key.step is not None:
        raise OctaveError(
            "Python's start:stop:step is not Octave's start:step:stop; "
            "write x[colon(start, step, stop)]"
        )
    if start is None and stop is None:
        return Subscript(ALL, extent, extent, None)
    start = 1 if start is None else start.resolve(extent) if type(start) is End else start
    stop = extent if stop is None else stop.resolve(extent) if type(stop) is End else stop
    if type(start) in NUMBERS and type(stop) in NUMBERS:
        start, stop = start.real, stop.real
        if 1 <= start <= stop < _LARGEST and floor(start) == start and floor(stop) == stop:
            count = floor(stop - start) + 1
            return Subscript(slice(floor(start) - 1, floor(stop)), count, floor(stop), (1, count))
    return _resolve_one(colon(start, stop), extent)


@lru_cache(maxsize=256)
def _evenly_spaced(start: int, step: int, count: int) -> Subscript:
    last = start + (count - 1) * step
    _whole(start), _whole(last)
    stop = last if step > 0 else last - 2
    selector = slice(start - 1, stop if stop >= 0 else None, step)
    return Subscript(selector, count, max(start, last), (1, count))


def _resolve_mask(mask: Mask) -> Subscript:
    positions = mask.ravel("F").nonzero()[0]
    count = len(positions)
    if mask.size == 1:
        shape: tuple[int, ...] = (count, count)
    elif mask.shape == (0, 0):
        shape = (0, 0)
    elif mask.size in mask.shape and mask.size:
        shape = tuple(count if length != 1 else 1 for length in mask.shape)
    else:
        shape = (1, count) if mask.shape == (1, 0) else (count, 1)
    return _Mask(positions, count, positions.item(-1) + 1 if count else 0, shape)


_OF_LOGICAL = [_read_only(_resolve_mask(np.array([[each]]))) for each in (False, True)]


def _resolve_numbers(array: Elements) -> Subscript:
    if array.dtype.kind == "c":
        raise OctaveError("subscripts must be real (forgot to initialize i or j?)")
    flat = array.ravel("F")
    if flat.size <= _FEW:
        whole = list(map(_whole, flat.tolist()))
        few = np.array([each - 1 for each in whole], np.intp)
        return Subscript(few, flat.size, max(whole) if whole else 0, array.shape)
    positions = flat.astype(np.intp)
    if positions.item(positions.argmin()) < 1 or np.count_nonzero(positions != flat):
        _whole(float(flat[((positions != flat) | (positions < 1)).argmax()]))
    extent = positions.item(positions.argmax())
    positions -= 1
    return Subscript(positions, flat.size, extent, array.shape)


def numpy_key(subscripts: list[Subscript]) -> tuple[Any, ...]:
    """The NumPy index that picks each combination of the subscripts."""
    if len(subscripts) == 2:
        down, across = subscripts[0].selector, subscripts[1].selector
        if type(down) is slice or type(across) is slice:
            return down, across
        return down[:, None], across
    selectors = [subscript.selector for subscript in subscripts]
    if sum(type(selector) is not slice for selector in selectors) < 2:
        return tuple(selectors)
    return np.ix_(*(subscript.positions() for subscript in subscripts))
