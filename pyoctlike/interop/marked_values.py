"""NumPy and Python values that remember what their plain types cannot say to Octave.

Each is used only where the plain type would go back to Octave as something else.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class Marks(NamedTuple):
    is_row: bool = False  # a flat array is otherwise a column
    keeps_class: bool = False  # int64 is otherwise double, and complex with no imaginary part real
    field_names: tuple[str, ...] | None = None  # of a struct array, which is otherwise a cell
    text_width: int | None = None  # of a char array, whose last NULs NumPy would drop


UNMARKED = Marks()


class OctaveArray(np.ndarray):
    """An ndarray with `marks`, which its copies, slices and pickles keep."""

    marks: Marks

    @classmethod
    def of(cls, array: NDArray[Any], marks: Marks) -> Self:
        marked = array.view(cls)
        marked.marks = marks
        return marked

    def __array_finalize__(self, source: object) -> None:
        self.marks = getattr(source, "marks", UNMARKED)

    def __array_wrap__(
        self, array: NDArray[Any], context: Any = None, return_scalar: bool = False
    ) -> Any:
        """Arithmetic on a row gives a row, unless a column takes part; on int64, int64."""
        if array is self:
            return self
        plain = np.asarray(array)
        operands = context[1] if context else ()
        vectors = [each for each in operands if np.ndim(each) == 1]
        marks = Marks(
            is_row=plain.ndim == 1 and {marks_of(each).is_row for each in vectors} == {True},
            keeps_class=self.marks.keeps_class and plain.dtype == np.int64,
        )
        if return_scalar:
            return plain[()]
        return plain if marks == UNMARKED else self.of(plain, marks)

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[NDArray[Any], Marks]]:
        return self.of, (np.asarray(self), self.marks)


def marks_of(data: object) -> Marks:
    return data.marks if isinstance(data, OctaveArray) else UNMARKED


class KeepsClass:
    """One number whose NumPy type is exactly its class in Octave."""

    __slots__ = ()


def _reduce(number: np.generic) -> tuple[type, tuple[object]]:
    return type(number), (number.item(),)


class Int64(np.int64, KeepsClass):
    __reduce__ = _reduce


class Complex128(np.complex128, KeepsClass):
    __reduce__ = _reduce


class Complex64(np.complex64, KeepsClass):
    __reduce__ = _reduce


class EmptyText(str):
    """Text of no characters whose size is not 0x0."""

    size: tuple[int, ...]


class EscapedText(str):
    """Text from "...", in which `printf` and its kin leave backslashes be."""
