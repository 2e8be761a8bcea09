"""The `dim` argument: which axis a function works along."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyoctlike.values import OctaveError, Scalar, Value, has_numbers, with_dimensions
from pyoctlike.values.array_types import Elements, Numbers


def first_long_axis(shape: Sequence[int]) -> int:
    """Octave's default: the first dimension whose length is not 1."""
    for axis, length in enumerate(shape):
        if length != 1:
            return axis
    return 0


def first_axis_over_one(shape: Sequence[int]) -> int:
    """The default of a few functions, which pass over empty dimensions too."""
    return next((axis for axis, length in enumerate(shape) if length > 1), 0)


def axis_argument(dim: Value, caller: str) -> int:
    if type(dim) is Scalar:
        number = dim.real
    elif has_numbers(dim) and dim.array.size == 1:
        number = float(dim.array.item().real)
    else:
        number = 0.0
    if number < 1 or not number.is_integer():
        raise OctaveError(f"{caller}: DIM must be a valid dimension")
    return int(number) - 1


def along(array: Elements, dim: Value | None, caller: str) -> tuple[Any, int]:
    """`array`, with a trailing axis added if `dim` lies past its last, and the axis to use."""
    if dim is None:
        return array, first_long_axis(array.shape)
    if (axis := axis_argument(dim, caller)) < array.ndim:
        return array, axis
    return with_dimensions(array, array.ndim + 1), array.ndim


def along_for_reduction(array: Elements, dim: Value | None, caller: str) -> tuple[Any, int]:
    """As `along`, but `[]` counts as an empty column, so that `sum([])` is 0."""
    if dim is None and array.shape == (0, 0):
        return array.reshape(0, 1), 0
    return along(array, dim, caller)


def laid_along(vector: Numbers, axis: int, dimensions: int) -> Numbers:
    """The elements of `vector` on one axis of an array that is 1 long on the others."""
    return vector.reshape((1,) * axis + (vector.size,) + (1,) * (dimensions - axis - 1), order="F")
