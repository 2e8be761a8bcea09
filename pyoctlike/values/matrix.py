"""Numeric, logical and char arrays, with short cuts for the operations that fill loops."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values import upward
from pyoctlike.values.base import Array, Method, Operand, new
from pyoctlike.values.errors import size_text
from pyoctlike.values.products import product
from pyoctlike.values.scalar import FALSE, NUMBERS, REALS, TRUE, Scalar

DOUBLE = np.dtype(np.float64)
BOOL = np.dtype(np.bool_)
ALL = slice(None)


def _elementwise(symbol: str, compute: Callable[[Any, Any], Any]) -> tuple[Method, Method]:
    """Doubles in two dimensions need none of Octave's class or broadcasting rules."""
    as_value: Any = (FALSE, TRUE).__getitem__ if symbol[0] in "<>=!" else Scalar

    def forward(self: Matrix, other: Any) -> Any:
        left = self.array
        if left.dtype is DOUBLE and left.size != 1:
            if type(other) is Matrix:
                right = other.array
                if right.ndim == left.ndim and (right.dtype is DOUBLE or right.dtype is BOOL):
                    result = new(Matrix)
                    try:
                        result.array = compute(left, right)
                        return result
                    except ValueError:
                        pass
            elif type(other) in REALS:
                result = new(Matrix)
                result.array = compute(left, other.real)
                return result
        elif left.dtype is DOUBLE:
            if type(other) in REALS and (other.real or symbol != "./"):
                return as_value(compute(left.item(), other.real))
        elif left.dtype is BOOL and type(other) is Matrix and left.size != 1:
            right = other.array
            if right.dtype is DOUBLE and right.shape == left.shape:
                return Matrix.of(compute(left, right))
        return upward.binary(symbol, self, other)

    def reflected(self: Matrix, other: Any) -> Any:
        right = self.array
        if type(other) in REALS and right.dtype is DOUBLE:
            if right.size != 1:
                result = new(Matrix)
                result.array = compute(other.real, right)
                return result
            if number := right.item():
                return as_value(compute(other.real, number))
        return upward.binary(symbol, other, self)

    return forward, reflected


class Matrix(Array):
    """An Octave array: indexed from 1, by columns, growing on assignment.

    `Matrix(data)` copies a number, a nested list or an ndarray; one dimension makes a row.
    `np.asarray(matrix)` goes back. The dtype is the class, but NumPy's default int64 is double.
    """

    __slots__ = ()

    def __new__(cls, data: Any = ()) -> Any:
        return upward.owned_value(data)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    __add__, __radd__ = _elementwise("+", operator.add)
    __sub__, __rsub__ = _elementwise("-", operator.sub)
    __mul__, __rmul__ = _elementwise(".*", operator.mul)
    __truediv__, __rtruediv__ = _elementwise("./", operator.truediv)
    __lt__, __le__ = _elementwise("<", operator.lt)[0], _elementwise("<=", operator.le)[0]
    __gt__, __ge__ = _elementwise(">", operator.gt)[0], _elementwise(">=", operator.ge)[0]
    __eq__, __ne__ = _elementwise("==", operator.eq)[0], _elementwise("!=", operator.ne)[0]
    _scaled, __rmatmul__ = _elementwise("*", operator.mul)

    def __matmul__(self, other: Any) -> Any:
        if type(other) is not Matrix:
            if type(other) in REALS:
                return self._scaled(other)
        else:
            left, right = self.array, other.array
            if left.dtype is DOUBLE is right.dtype and left.ndim == 2 == right.ndim:
                flips_left = left.base is not None and getattr(self, "_detail", 0) is _TRANSPOSED
                flips_right = right.base is not None and getattr(other, "_detail", 0) is _TRANSPOSED
                if flips_left:
                    left = right if _is_transpose_of(left, right) else left.T
                try:
                    array = product(
                        left, right.T if flips_right else right, flips_left, flips_right
                    )
                except ValueError:
                    return upward.binary("*", self, other)
                if type(array) is float:
                    return Scalar(array)
                result = new(Matrix)
                result.array = array
                return result
        return upward.binary("*", self, other)

    def __pow__(self, other: Any) -> Any:
        base = self.array
        if type(other) in REALS and other.real == 2 and base.dtype is DOUBLE and base.size != 1:
            result = new(Matrix)
            result.array = base * base
            return result
        return upward.binary(".^", self, other)

    def __and__(self, other: Any) -> Any:
        if type(other) is Matrix and _are_alike_masks(self.array, other.array):
            return Matrix.of(self.array & other.array)
        return upward.binary("&", self, other)

    def __or__(self, other: Any) -> Any:
        if type(other) is Matrix and _are_alike_masks(self.array, other.array):
            return Matrix.of(self.array | other.array)
        return upward.binary("|", self, other)

    def __neg__(self) -> Any:
        array = self.array
        if array.dtype is DOUBLE and array.size != 1:
            result = new(Matrix)
            result.array = -array
            return result
        return upward.unary("-", self)

    @property
    def H(self) -> Any:
        array = self.array
        if array.dtype is DOUBLE and array.ndim == 2:
            result = new(Matrix)
            result.array = array.T
            result._detail = _TRANSPOSED
            return result
        return upward.unary("'", self)

    def __getitem__(self, key: Any) -> Any:
        kind = type(key)
        if kind in NUMBERS:
            result = upward.element(self, key.real + 0.0)
        elif kind is not tuple or len(key) != 2:
            result = upward.block(self, key)
        elif type(row := key[0]) not in NUMBERS:
            is_column = (
                type(row) is slice
                and row.start is row.stop is row.step is None
                and type(key[1]) in NUMBERS
            )
            result = (
                upward.column_of(self, key[1].real + 0.0) if is_column else upward.block(self, key)
            )
        elif type(column := key[1]) in NUMBERS:
            result = upward.element_at(self, row.real + 0.0, column.real + 0.0)
        elif type(column) is slice and column.start is column.stop is column.step is None:
            result = upward.row_of(self, row.real + 0.0)
        else:
            result = upward.block(self, key)
        return Scalar(result) if type(result) is float else result

    def __setitem__(self, key: Any, value: Any) -> None:
        kind = type(key)
        if type(value) is int:
            value = float(value)
        if kind is upward.End:
            key = key.resolve(self.array.size)
            kind = type(key)
        if kind in NUMBERS:
            upward.set_element(self, key.real + 0.0, value)
        elif (
            kind is tuple and len(key) == 2 and type(key[0]) in NUMBERS and type(key[1]) in NUMBERS
        ):
            upward.set_element_at(self, key[0].real + 0.0, key[1].real + 0.0, value)
        else:
            upward.set_block(self, key, value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy:
            return np.array(self.array, dtype=dtype)
        # Read-only, as other values may share the data.
        view = np.asarray(self.array, dtype=dtype).view()
        view.flags.writeable = False
        return view

    def __float__(self) -> float:
        return float(self._only_element())

    def __int__(self) -> int:
        return int(self._only_element())

    def __complex__(self) -> complex:
        return complex(self._only_element())

    def _only_element(self) -> Any:
        if self.array.size != 1:
            raise TypeError(f"a {size_text(self.array.shape)} matrix is not one number")
        return self.array.item()


def _are_alike_masks(left: Any, right: Any) -> bool:
    return left.dtype is BOOL is right.dtype and left.shape == right.shape and left.size != 1


_TRANSPOSED = object()


def _is_transpose_of(row: Any, column: Any) -> bool:
    is_related = row.base is (column if column.base is None else column.base)
    return (
        is_related
        and len(row) == 1
        and row.shape == column.shape[::-1]
        and row.tobytes() == column.tobytes()
    )


def encode(text: str) -> bytes:
    """Octave's chars are the bytes of UTF-8."""
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def char_row(text: str) -> Any:
    data = encode(text)
    return np.ndarray((1, len(data)) if data else (0, 0), np.uint8, data)


_literal_row = lru_cache(maxsize=4096)(char_row)


def _of_characters(symbol: str, compare: Callable[[Any, Any], Any]) -> Method:
    """A comparison of text with one character, as a scanner makes them."""

    def method(self: Text, other: Any) -> Any:
        if type(other) is str and len(other) == 1 and other.isascii():
            code = ord(other)
        elif isinstance(other, Text) and other.array.size == 1:
            code = other.array.item()
        else:
            return upward.binary(symbol, self, other)
        array = self.array
        if array.size == 1:
            return TRUE if compare(array.item(), code) else FALSE
        return Matrix.of(compare(array, code))

    return method


class Text(Matrix):
    """A char array, held as uint8. `Text("abc")` makes one, and `str` gives it back."""

    __slots__ = ()

    def __new__(cls, text: str = "") -> Any:
        value = new(cls)
        value.array = _literal_row(text) if len(text) < 200 else char_row(text)
        return value

    def __str__(self) -> str:
        array = self.array
        if len(array) == 1 and array.ndim == 2:
            return decode(array.tobytes())
        return "\n".join(upward.rows_of(self))

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    __eq__, __ne__ = _of_characters("==", operator.eq), _of_characters("!=", operator.ne)
    __lt__, __le__ = _of_characters("<", operator.lt), _of_characters("<=", operator.le)
    __gt__, __ge__ = _of_characters(">", operator.gt), _of_characters(">=", operator.ge)


class DoubleQuoted(Text):
    """Text from "...": its escapes are resolved, so `printf` and its kin leave backslashes be."""

    __slots__ = ()


class Structured(Matrix):
    """A matrix of a form that Octave prints by name and keeps under some operators."""

    __slots__ = ()

    def __mul__(self, other: Any) -> Any:
        return upward.binary("*" if _is_one_number(other) else ".*", self, other)

    def __truediv__(self, other: Any) -> Any:
        return upward.binary("/" if _is_one_number(other) else "./", self, other)

    __rmul__ = __mul__
    __add__, __sub__ = Operand.__add__, Operand.__sub__
    __matmul__, __rmatmul__ = Operand.__matmul__, Operand.__rmatmul__
    __neg__, H = Operand.__neg__, Operand.H
    __setitem__ = Array.__setitem__


def _is_one_number(operand: Any) -> bool:
    """With one number, Python's `*` and `/` stand for Octave's matrix operators too."""
    return isinstance(operand, float | int | complex) or getattr(operand, "shape", 0) == (1, 1)


def _with_diagonal(symbol: str, compute: Callable[[Any, Any], Any]) -> tuple[Method, Method]:
    """A sum with a full matrix of the same size."""

    def forward(self: Diagonal, other: Any) -> Any:
        if type(other) is Matrix and other.array.shape == self._detail[1]:
            return compute(Matrix.of(self._in_full()), other)
        return upward.binary(symbol, self, other)

    def reflected(self: Diagonal, other: Any) -> Any:
        if type(other) is Matrix and other.array.shape == self._detail[1]:
            return compute(other, Matrix.of(self._in_full()))
        return upward.binary(symbol, other, self)

    return forward, reflected


class Diagonal(Structured):
    """What `eye` and `diag` give. It holds its diagonal and shape, and makes `array` on demand."""

    __slots__ = ()

    @classmethod
    def holding(cls, entries: NDArray[Any], shape: tuple[int, ...]) -> Self:
        value = new(cls)
        value._detail = entries, shape
        return value

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        return cls.holding(array.diagonal().copy(), array.shape)

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name != "array":
            raise AttributeError(name=name, obj=self)
        self.array = array = self._in_full()
        return array

    def _in_full(self) -> NDArray[Any]:
        entries, (rows, columns) = self._detail
        array = np.zeros(rows * columns, DOUBLE if entries.dtype is DOUBLE else entries.dtype.char)
        array[: len(entries) * (rows + 1) : rows + 1] = entries
        return array.reshape(columns, rows).T

    @property
    def shape(self) -> tuple[int, ...]:
        return self._detail[1]

    def copy(self) -> Self:
        return self.holding(*self._detail)

    def __matmul__(self, other: object) -> Any:
        entries, shape = self._detail
        if type(other) is float and entries.dtype is DOUBLE:
            return self.holding(entries * other, shape)
        return upward.binary("*", self, other)

    def __rmatmul__(self, other: object) -> Any:
        entries, shape = self._detail
        if type(other) is float and entries.dtype is DOUBLE:
            return self.holding(entries * other, shape)
        return upward.binary("*", other, self)

    __add__, __radd__ = _with_diagonal("+", operator.add)
    __sub__, __rsub__ = _with_diagonal("-", operator.sub)

    def __reduce__(self) -> Any:
        return Diagonal.holding, self._detail


class Permutation(Structured):
    """The identity with its rows or columns reordered, as `lu` gives it."""

    __slots__ = ()
