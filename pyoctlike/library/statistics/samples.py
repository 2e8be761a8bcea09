"""Reading the data, dimensions and options that the statistics functions share."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.dimensions import first_long_axis
from pyoctlike.values import OctaveError, Text, Value, has_numbers, invalid_call, with_dimensions
from pyoctlike.values.array_types import Elements

NAN_FLAGS = ("omitnan", "includenan")


def numeric(x: Value, caller: str, wanted: str = "a numeric vector or matrix") -> Any:
    """The ndarray of a numeric or logical value, in its own class."""
    if not has_numbers(x) or isinstance(x, Text):
        raise OctaveError(f"{caller}: X must be {wanted}")
    return x.array


def as_float(array: Elements) -> Elements:
    return array if array.dtype.kind in "fc" else array.astype(np.float64)


def split_flags(
    options: Sequence[Value], known: Collection[str], most: int, caller: str
) -> tuple[list[Value], set[str]]:
    """The options that are not text, of which there may be `most`, and the words."""
    others = [option for option in options if not isinstance(option, Text)]
    words = [str(option).lower() for option in options if isinstance(option, Text)]
    flags = set(words)
    if len(others) > most or len(flags) < len(words) or not flags.issubset(known):
        raise invalid_call(caller)
    if flags.issuperset(NAN_FLAGS):
        flags.remove(min(NAN_FLAGS, key=words.index))  # The later one counts.
    return others, flags


class Grouping(NamedTuple):
    """The axes that a statistic is taken over, in an array of a given shape."""

    shape: tuple[int, ...]
    axes: tuple[int, ...]

    @property
    def axis(self) -> int:
        return self.axes[0]

    def gather(self, array: Elements) -> Elements:
        """`array` with each sample laid along `axis`, and the other `axes` of length 1."""
        array = with_dimensions(array, len(self.shape))
        if len(self.axes) == 1:
            return array
        count = prod(self.shape[axis] for axis in self.axes)
        together = np.moveaxis(array, self.axes, range(self.axis, self.axis + len(self.axes)))
        shape = [1 if axis in self.axes else length for axis, length in enumerate(self.shape)]
        shape[self.axis] = count
        return together.reshape(shape, order="F")


def grouping(
    shape: tuple[int, ...], dims: Value | None, flags: Collection[str], caller: str
) -> Grouping:
    """Reads `dim`, `vecdim` or "all". Without them, `[]` is one empty sample."""
    if dims is None:
        if "all" in flags or shape == (0, 0):
            return Grouping(shape, tuple(range(len(shape))))
        return Grouping(shape, (first_long_axis(shape),))
    if "all" in flags:
        raise OctaveError(f"{caller}: 'all' flag cannot be used with DIM or VECDIM options")
    is_vector = has_numbers(dims) and 1 in dims.array.shape
    listed = dims.array.real.ravel().tolist() if is_vector else []
    if not listed or not all(dim >= 1 and float(dim).is_integer() for dim in listed):
        raise OctaveError(f"{caller}: DIM must be a positive integer scalar or vector")
    if len(set(listed)) < len(listed):
        raise OctaveError(f"{caller}: VECDIM must contain non-repeating positive integers")
    axes = tuple(sorted({min(int(dim) - 1, len(shape)) for dim in listed}))
    return Grouping(shape + (1,) * (axes[-1] == len(shape)), axes)
