"""Operators and subscripts that need only the diagonal of a diagonal matrix.

A function gives None where Octave works on the full matrix, or has an error.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pyoctlike.values import upward
from pyoctlike.values.array_types import Numbers
from pyoctlike.values.base import Value
from pyoctlike.values.classes import class_of, dtype_of, is_integer, numbers, shape_of
from pyoctlike.values.conversion import from_array
from pyoctlike.values.matrix import Diagonal, Matrix, Permutation
from pyoctlike.values.subscripts import Subscript

Step = Callable[[Numbers, Numbers], Numbers]


def diagonal_matrix(entries: Numbers, shape: tuple[int, ...] | None = None) -> Value:
    """The matrix with these floats on its diagonal, and zeros after them if they are too few."""
    shape = shape or (len(entries),) * 2
    if entries.dtype.kind == "c" and not entries.imag.any():
        entries = entries.real
    if missing := min(shape) - len(entries):
        entries = np.concatenate([entries, np.zeros(missing, entries.dtype)])
    if shape == (1, 1):
        return from_array(entries[None])
    return Diagonal.holding(entries, shape)


def diagonal_of(value: Value) -> Numbers:
    return value._detail[0] if type(value) is Diagonal else value.array.diagonal()


def binary(symbol: str, left: Value, right: Value) -> Value | None:
    """`left symbol right`, where one is a Diagonal and both hold numbers."""
    if is_integer(left) or is_integer(right):
        return None
    if (class_of(left) == "single") != (class_of(right) == "single"):
        return None
    a, b = shape_of(left), shape_of(right)
    if b == (1, 1):
        if symbol in ("*", "/") or (symbol == "^" and a[0] == a[1]):
            return _elementwise("." + symbol, _row(left), right, a)
    elif a == (1, 1):
        if symbol in ("*", "\\"):
            return _elementwise(".*" if symbol == "*" else "./", _row(right), left, b)
    elif symbol in ("+", "-"):
        if type(left) is type(right) and a == b:
            return _elementwise(symbol, _row(left), _row(right), a)
    elif len(a) == 2 == len(b):
        return _matrix_operation(symbol, left, right)
    return None


def _row(value: Value) -> Value:
    return Matrix.of(diagonal_of(value)[None])


def _elementwise(symbol: str, left: Value, right: Value, shape: tuple[int, ...]) -> Value:
    return diagonal_matrix(upward.binary(symbol, left, right).array[0], shape)


def _quotient(dividends: Numbers, divisors: Numbers) -> Numbers:
    """The least-squares solution, in which a zero divisor gives zero."""
    return np.where(divisors == 0, 0, dividends / divisors)


def _matrix_operation(symbol: str, left: Value, right: Value) -> Value | None:
    (m, n), (p, q) = shape_of(left), shape_of(right)
    if symbol == "*" and n == p:
        if type(left) is Diagonal:
            return _scaled(np.multiply, right, left, (m, q), by_rows=True)
        return _scaled(np.multiply, left, right, (m, q), by_rows=False)
    if symbol == "\\" and m == p and type(left) is Diagonal:
        return _scaled(_quotient, right, left, (n, q), by_rows=True)
    if symbol == "/" and n == q and type(right) is Diagonal:
        return _scaled(_quotient, left, right, (m, p), by_rows=False)
    return None


def _scaled(step: Step, matrix: Value, by: Value, shape: tuple[int, int], by_rows: bool) -> Value:
    """Each row or column of `matrix` meets its entry of `by`. Those that have none are zero."""
    factors, compute = diagonal_of(by), upward.in_common_class
    if type(matrix) is Diagonal:
        entries = diagonal_of(matrix)[: len(factors)]
        return diagonal_matrix(compute(step, entries, factors[: len(entries)]), shape)
    count, array = len(factors), numbers(matrix)
    if by_rows:
        result = compute(step, array[:count], factors[:, None])
    else:
        result = compute(step, array[:, :count], factors)
    if result.shape != shape:
        result = np.pad(result, [(0, shape[axis] - result.shape[axis]) for axis in (0, 1)])
    return from_array(result)


def unary(symbol: str, operand: Diagonal) -> Value | None:
    entries, shape = operand._detail
    if symbol in ("+", "-"):
        return Diagonal.holding(-entries if symbol == "-" else entries, shape)
    if symbol in ("'", ".'"):
        return Diagonal.holding(entries.conj() if symbol == "'" else entries, shape[::-1])
    return None


def read(source: Diagonal, subscripts: list[Subscript]) -> Value:
    """`source(rows, columns)`, within bounds."""
    entries, shape = source._detail
    down, across = subscripts
    if down.shape is None and across.shape is None:
        return source.copy()
    rows, columns = down.positions(), across.positions()
    counts = (len(rows), len(columns))
    if counts == shape == shape[::-1] and (entries == 1).all():
        for kept, moved in ((down, columns), (across, rows)):
            if _is_leading(kept) and np.bincount(moved).max(initial=1) == 1:
                return Permutation.of((rows[:, None] == columns).astype(entries.dtype))
    if _is_leading(down) and _is_leading(across):
        return diagonal_matrix(entries[: min(counts)], counts)
    result = np.zeros(counts, entries.dtype, "F")
    if result.size:
        places = (rows[:, None] == columns).nonzero()
        result[places] = entries[rows[places[0]]]
    return from_array(result)


def _is_leading(subscript: Subscript) -> bool:
    """Whether it is `:` or a range `1:n`."""
    return type(subscript.selector) is slice and (
        subscript.selector.indices(subscript.extent) == (0, subscript.count, 1)
    )


def written(target: Diagonal, subscripts: list[Subscript], value: Value) -> Value | None:
    """`target` after a write of one number on its diagonal."""
    entries, shape = target._detail
    if len(subscripts) > 2 or any(each.count != 1 for each in subscripts):
        return None
    if shape_of(value) != (1, 1) or (dtype_of(value).kind == "c" and entries.dtype.kind != "c"):
        return None
    places = [each.extent - 1 for each in subscripts]
    row, column = places if len(places) == 2 else divmod(places[0], shape[0] or 1)
    if row != column or row >= len(entries):
        return None
    entries = entries.copy()
    entries[row] = value.array.item()
    return diagonal_matrix(entries, shape)
