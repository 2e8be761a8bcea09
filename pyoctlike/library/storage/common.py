"""What the file formats share. A reader raises ValueError, with the cause, for a damaged file."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.values import (
    Cell,
    OctaveError,
    Struct,
    Text,
    Value,
    class_of,
    text_from_rows,
    trimmed,
    wrap,
)
from pyoctlike.values.array_types import Elements, Floats, Integers
from pyoctlike.values.columns import Columns
from pyoctlike.values.containers import struct_of_columns
from pyoctlike.values.display.numbers import NA

# The identifier of a warning that part of a file was not read.
UNREADABLE = "pyoctlike:unreadable-data"
# Elements that take no room in a file, such as those of a struct array without fields.
_MOST_WEIGHTLESS = 10**7


class Variable(NamedTuple):
    name: str
    value: Value
    is_global: bool = False


class Cursor:
    """A position in a file's bytes, whose numbers have the byte order "<" or ">"."""

    def __init__(self, content: Any, order: str = "<", at: int = 0) -> None:
        self.content, self.order, self.at = memoryview(content), order, at

    @property
    def has_more(self) -> bool:
        return self.at < len(self.content)

    def take(self, count: int) -> memoryview:
        start, stop = self.at, self.at + count
        if not start <= stop <= len(self.content):
            raise ValueError("it ends too soon")
        self.at = stop
        return self.content[start:stop]

    def array(self, dtype: np.dtype | str, count: int) -> Any:
        dtype = in_order(dtype, self.order)
        return np.frombuffer(self.take(count * dtype.itemsize), dtype)

    def integer(self) -> int:
        return _INTEGERS[self.order](self.take(4))[0]

    def integers(self, count: int) -> tuple[int, ...]:
        data = self.take(4 * count)
        return struct.unpack(f"{self.order}{count}i", data)


_INTEGERS = {order: struct.Struct(f"{order}i").unpack for order in "<>"}


@cache
def in_order(dtype: Any, order: str) -> Any:
    return np.dtype(dtype).newbyteorder(order)


def shaped(flat: Elements, shape: Sequence[int], dtype: Any) -> Elements:
    """The elements, by columns, as an aligned array of `dtype`. It may share their memory."""
    if flat.size != element_count(shape):
        raise ValueError(f"{flat.size} values do not fill an array of size {list(shape)}")
    return flat.astype(dtype, copy=not flat.flags.aligned).reshape(shape, order="F")


def element_count(shape: Sequence[int]) -> int:
    if len(shape) < 2 or min(shape) < 0:
        raise ValueError(f"{list(shape)} is not the size of an array")
    return math.prod(shape)


def weightless_count(count: int) -> int:
    if count > _MOST_WEIGHTLESS:
        raise ValueError(f"it claims {count} elements that it does not hold")
    return count


def joined(real: Elements, imaginary: Elements) -> Elements:
    """Complex numbers from their parts; multiplying by 1j would spread Inf and NaN."""
    result = real.astype(np.complex64 if real.dtype == np.float32 else np.complex128)
    result.imag = imaginary
    return result


def text_from_codes(codes: Any, shape: list[int]) -> Text:
    """MATLAB counts characters, and Octave the bytes of their UTF-8."""
    if codes.size == element_count(shape) and (codes.itemsize == 1 or not (codes > 127).any()):
        return Text.of(shaped(codes, trimmed(shape), np.uint8))
    if codes.itemsize == 1:
        codes = np.frombuffer(codes.tobytes().decode().encode("utf-16-le"), "<u2")
    height, pages = shape[0], math.prod(shape[2:])
    if not codes.size or not height * pages or codes.size % (height * pages):
        raise ValueError("a char array does not match its size")
    encoding = f"utf-{8 * codes.itemsize}-le"
    stack = codes.astype(f"<u{codes.itemsize}").reshape(height, -1, pages, order="F")
    rows = stack.transpose(2, 0, 1).reshape(height * pages, -1)
    text = text_from_rows(row.tobytes().decode(encoding, "replace") for row in rows)
    stack = text.array.reshape(pages, height, -1).transpose(1, 2, 0)
    return Text.of(stack.reshape(trimmed((*stack.shape[:2], *shape[2:])), order="F"))


def struct_from_columns(columns: Mapping[str, Sequence[Value]], shape: Sequence[int]) -> Struct:
    count = element_count(shape)
    if any(len(column) != count for column in columns.values()):
        raise ValueError("a struct's fields differ in size")
    if not columns:
        weightless_count(count)
    fields = {name: Cell(column).array.ravel() for name, column in columns.items()}
    return struct_of_columns(Columns(fields, trimmed(shape)))


def sparse_value(data: Elements, rows: Integers, starts: Integers, shape: Sequence[int]) -> Value:
    """A sparse matrix from its compressed columns."""
    from scipy.sparse import csc_array

    if len(starts) == 0 or starts[0] != 0 or (np.diff(starts) < 0).any():
        raise ValueError("a sparse matrix has its columns out of order")
    matrix = csc_array((data, rows, starts), shape=tuple(shape), copy=True)
    matrix.check_format()
    return wrap(matrix)


def sparse_from_entries(
    data: Elements, rows: Floats, columns: Floats, shape: Sequence[int]
) -> Value:
    """A sparse matrix from its entries, whose rows and columns count from 1."""
    from scipy.sparse import csc_array

    weightless_count(shape[1] // 10)
    places = (rows.astype(np.int64) - 1, columns.astype(np.int64) - 1)
    return wrap(csc_array((data, places), shape=tuple(shape)))


def filled_in(template: str, array: Elements) -> str:
    """`template % numbers`, taken by rows, with Inf, NaN and NA spelled as in Octave."""
    if array.dtype.kind == "c":
        array = np.stack([array.real, array.imag], axis=-1)
    text = template % tuple(array.ravel().tolist())
    if array.dtype.kind != "f" or np.isfinite(array).all():
        return text
    missing = array[np.isnan(array)].astype(float).view(np.uint64) == np.float64(NA).view(np.uint64)
    names = iter(np.where(missing, "NA", "NaN").tolist())
    return re.sub("nan", lambda _: next(names), text).replace("inf", "Inf")


def cannot_save(value: Value, format_name: str) -> OctaveError:
    return OctaveError(f"save: {format_name} cannot hold a value of class {class_of(value)}")
