"""Reading the arguments of a package's function. What is not handled is refused."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_empty,
    number_argument,
    text_argument,
)
from pyoctlike.values import OctaveError, Value, class_of, invalid_call, numbers, unsupported
from pyoctlike.values.array_types import Doubles, Elements


def doubles(value: Value, caller: str, *, may_be_complex: bool = False) -> Doubles:
    array = numbers(value, caller)
    if array.dtype.kind == "c" and not may_be_complex:
        raise OctaveError(f"{caller}: the arguments must not be complex")
    if array.real.dtype != np.float64:
        raise unsupported(f"{caller} of {class_of(value)} numbers")
    return array


def table(value: Value, caller: str, *, may_be_complex: bool = False) -> Doubles:
    array = doubles(value, caller, may_be_complex=may_be_complex)
    if array.ndim > 2 or not array.size:
        raise unsupported(f"{caller} of an empty or N-dimensional array")
    return array


def vector(value: Value, caller: str, *, may_be_complex: bool = False) -> Doubles:
    array = doubles(value, caller, may_be_complex=may_be_complex)
    if array.ndim > 2 or min(array.shape) > 1:
        raise unsupported(f"{caller} of a matrix in place of a vector")
    return array.ravel()


def number_or(value: Value | None, default: float, caller: str) -> float:
    return default if value is None or is_empty(value) else number_argument(value, caller)


def count(value: Value, caller: str, role: str, least: int = 1) -> int:
    number = integer_argument(value, caller, role)
    if number < least:
        raise OctaveError(f"{caller}: {role} must be at least {least}")
    return number


def word(value: Value, known: Collection[str], caller: str) -> str:
    text = text_argument(value, caller).lower()
    if text not in known:
        raise unsupported(f'{caller} with "{text}"')
    return text


def named(arguments: Sequence[Value], known: Collection[str], caller: str) -> dict[str, Value]:
    """Pairs of a name and a value, by lower-case name."""
    if len(arguments) % 2:
        raise invalid_call(caller)
    names = (word(each, known, caller) for each in arguments[::2])
    return dict(zip(names, arguments[1::2], strict=True))


def signal_axis(array: Elements) -> int:
    """A row is one signal; otherwise each column is."""
    return int(len(array) == 1)


def refuse_plot(caller: str, nargout: int) -> None:
    if not nargout:
        raise unsupported(f"{caller} without an output, which draws a plot,")
