"""The image package: structuring elements"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import count, vector, word
from pyoctlike.values import Object, OctaveError, Text, Value, invalid_call, numbers, unsupported
from pyoctlike.values.array_types import Doubles, Integers, Mask


class FlatElement(Object):
    __slots__ = ("mask",)
    _class_name = "strel"

    def __init__(self, mask: Mask) -> None:
        self.mask = mask


def _line(length: int, angle: float) -> Mask:
    def rounded(x: Doubles) -> Integers:
        return np.trunc(x + np.copysign(0.5, x)).astype(int)

    end = rounded((length - 1) / 2 * np.array([-np.sin(angle), np.cos(angle)]))
    steps = max(np.abs(end).max(), 1)
    rows, columns = (rounded(np.arange(-steps, steps + 1)[:, None] * end / steps) + np.abs(end)).T
    mask = np.zeros(2 * np.abs(end) + 1, bool)
    mask[rows, columns] = True
    return mask


def _mask(shape: str, given: Value, more: tuple[Value, ...]) -> Mask:
    if shape == "arbitrary":
        if not np.isin(array := numbers(given, "strel"), (0, 1)).all():
            raise OctaveError("strel: NHOOD must be a matrix with only 0 and 1 values")
        return array != 0
    if shape == "rectangle":
        if len(sides := vector(given, "strel")) != 2 or (sides < 1).any() or (sides % 1).any():
            raise OctaveError("strel: DIMENSIONS must be a 2 element vector of positive integers")
        return np.ones(sides.astype(int), bool)
    size = count(given, "strel", "the size")
    if shape == "square":
        return np.ones((size, size), bool)
    if shape == "line":
        return _line(size, np.radians(number_argument(more[0], "strel", "DEG") % 180))
    y, x = np.ogrid[-size : size + 1, -size : size + 1]
    if shape == "diamond":
        return abs(x) + abs(y) <= size
    if not more or number_argument(more[0], "strel", "N"):
        raise OctaveError("strel: N for disk shape not yet implemented, use N of 0")
    return x**2 + y**2 <= size**2


@builtin
def strel(first: Value, *rest: Value) -> Value:
    """strel("disk", r, 0), strel("line", length, degrees), strel(mask): a structuring element.

    strel(shape, size) makes a "square", a "diamond" or a "rectangle".
    """
    if not isinstance(first, Text):
        first, rest = Text("arbitrary"), (first, *rest)
    shape = word(first, ("arbitrary", "diamond", "disk", "line", "rectangle", "square"), "strel")
    if len(rest) < 1 + (shape == "line"):
        raise invalid_call("strel")
    if len(rest) > 1 + (shape in ("disk", "line")):
        raise unsupported("a strel that is not flat")
    return FlatElement(_mask(shape, rest[0], rest[1:]))


@builtin
def getnhood(element: Value) -> Result:
    """getnhood(se): the mask of a `strel`."""
    if not isinstance(element, FlatElement):
        raise OctaveError("getnhood: SE must be a strel object")
    return element.mask
