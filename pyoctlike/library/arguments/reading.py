"""Reading arguments of the common kinds, with the errors that go with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyoctlike.library.text.recent_cells import remembered
from pyoctlike.values import (
    DTYPES,
    Cell,
    OctaveError,
    Scalar,
    Text,
    Value,
    elements,
    has_numbers,
    numbers,
    rows_of,
    shape_of,
    trimmed,
)
from pyoctlike.values.array_types import Elements


def is_empty(value: Value | None) -> bool:
    """Whether an optional argument was left out, or given as `[]`."""
    return value is None or 0 in shape_of(value)


def is_cellstr(value: Value) -> bool:
    if not isinstance(value, Cell) or (
        value.array.size and not isinstance(value.array.item(0), Text)
    ):
        return False
    return _holds_only_text(value)


@remembered
def _holds_only_text(cell: Value) -> bool:
    return all(issubclass(kind, Text) for kind in set(map(type, elements(cell))))


def text_argument(value: Value, caller: str, role: str = "argument") -> str:
    """A string; of a char matrix, the first row."""
    if not isinstance(value, Text):
        raise OctaveError(f"{caller}: {role} must be a string")
    return str(value) if len(value.array) <= 1 else rows_of(value)[0]


def texts_argument(value: Value, caller: str, role: str = "argument") -> list[str]:
    """The strings of a cell by columns, or the rows of a char array."""
    if isinstance(value, Text):
        return rows_of(value) or [""]
    if not is_cellstr(value):
        raise OctaveError(f"{caller}: {role} must be a string or cell array of strings")
    return [text_argument(item, caller) for item in elements(value)]


def number_argument(value: Value, caller: str, role: str = "argument") -> float:
    if isinstance(value, Scalar):
        return value.real
    if not has_numbers(value) or value.array.size != 1:
        raise OctaveError(f"{caller}: {role} must be a scalar")
    return float(value.array.item().real)


def real_array(value: Value, caller: str) -> Any:
    """A copy as real doubles."""
    return numbers(value, caller).real.astype(float)


def integer_argument(value: Value, caller: str, role: str = "argument") -> int:
    number = number_argument(value, caller, role)
    if not number.is_integer():
        raise OctaveError(f"{caller}: {role} must be an integer")
    return int(number)


def shape_arguments(arguments: Sequence[Value], caller: str) -> tuple[int, ...]:
    """The size that `zeros` and its kin take: `n`, `m, n, ...` or `[m n ...]`."""
    if not arguments:
        return (1, 1)
    if len(arguments) == 1 and not isinstance(arguments[0], Scalar):
        lengths = numbers(arguments[0], caller).real.ravel(order="F").tolist() or [0]
    else:
        # As in Octave 7.3, an array among several lengths stands for its first element.
        lengths = [
            each.real if isinstance(each, Scalar) else _first_or_zero(numbers(each, caller))
            for each in arguments
        ]
    shape = []
    for length in lengths:
        if 0 <= length < 2**63 and length % 1 == 0:
            shape.append(int(length))
            continue
        if length != length:
            raise OctaveError("conversion of nan to octave_idx_type value failed")
        if length >= 2**63:
            raise MemoryError
        if length > 0:
            raise OctaveError(f"conversion of {length:g} to octave_idx_type value failed")
        shape.append(0)
    return trimmed(shape * 2 if len(shape) == 1 else shape)


def _first_or_zero(array: Elements) -> float:
    return float(array.flat[0].real) if array.size else 0.0


def split_class(
    arguments: Sequence[Value], caller: str, default: str = "double"
) -> tuple[Sequence[Value], Any]:
    """Takes a trailing class name, or `"like", x`, off the arguments, and gives its dtype."""
    if len(arguments) >= 2 and isinstance(arguments[-2], Text) and str(arguments[-2]) == "like":
        return arguments[:-2], arguments[-1].array.real.dtype
    if arguments and isinstance(arguments[-1], Text):
        if str(arguments[-1]) not in DTYPES:
            raise OctaveError("invalid data type specified")
        return arguments[:-1], DTYPES[str(arguments[-1])]
    return arguments, DTYPES[default]
