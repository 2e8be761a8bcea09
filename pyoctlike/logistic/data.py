"""Training data on its way in: the checks, and walking X without copying it."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.optimize.arithmetic import Array, RealArray
from pyoctlike.optimize.inputs import float_array, numeric_array, real_number, require_finite

# X keeps the type that it came in, and becomes double a block at a time.
Examples = RealArray

# A block of X, and the vectors computed from it, should stay in the processor's cache.
_BLOCK_ELEMENTS = 2**21
_BLOCK_ROWS = 16_000


def row_blocks(X: Examples) -> Iterator[tuple[slice, Array]]:
    height = max(1, min(_BLOCK_ROWS, _BLOCK_ELEMENTS // max(1, X.shape[1])))
    for start in range(0, len(X), height):
        rows = slice(start, start + height)
        yield rows, X[rows].astype(float, copy=False)


def vector(value: ArrayLike, name: str) -> tuple[Array, tuple[int, ...]]:
    """A row, a column or a flat array, made flat, and the shape that it had."""
    array = float_array(value, name)
    if array.ndim > 1 and array.size not in array.shape:
        raise ValueError(f"{name} must be a vector, but has shape {array.shape}")
    return array.ravel(), array.shape


def finite_vector(value: ArrayLike, name: str) -> tuple[Array, tuple[int, ...]]:
    flat, shape = vector(value, name)
    require_finite(flat, name)
    return flat, shape


def examples(value: ArrayLike, features: int | None = None) -> Examples:
    """X, an example a row. A flat X is one example if it has `features` values, else a column."""
    X = numeric_array(value, "X")
    if X.ndim > 2:
        raise ValueError(f"X must be a matrix with one example a row, but has shape {X.shape}")
    if X.ndim < 2:
        return X.reshape((1, -1) if X.size == features else (-1, 1))
    return X


def examples_for(theta: Array, value: ArrayLike) -> Examples:
    X = examples(value, theta.size)
    columns = X.shape[1]
    if columns != theta.size:
        hint = " (does X lack its column of ones?)" if columns == theta.size - 1 else ""
        raise ValueError(f"theta has {theta.size} values, but X has {columns} columns{hint}")
    return X


def labels(value: ArrayLike, X: Examples) -> Array:
    y, _ = vector(value, "y")
    if y.size != len(X):
        raise ValueError(f"X has {len(X)} rows, but y has {y.size} labels")
    if y.size == 0:
        raise ValueError("X and y are empty: there are no examples")
    return y


def binary_labels(value: ArrayLike, X: Examples) -> Array:
    """y as a flat vector of 0s and 1s, or of probabilities."""
    y = labels(value, X)
    low, high = y.min(), y.max()
    if not 0 <= low <= high <= 1:
        require_finite(y, "y")
        raise ValueError(
            f"labels must be 0 or 1, but y runs from {low:g} to {high:g}: "
            "pass y == c for one class, or use oneVsAll"
        )
    return y


def class_labels(value: ArrayLike, X: Examples, classes: int) -> Array:
    """y as a flat vector of whole numbers from 1 to `classes`."""
    y = labels(value, X)
    require_finite(y, "y")
    low, high = y.min(), y.max()
    if low < 1 or high > classes:
        hint = ": for 0-based labels, pass y + 1" if low == 0 else ""
        raise ValueError(
            f"labels must be 1..{classes} (num_labels), but y runs from {low:g} to {high:g}{hint}"
        )
    require_whole(y)
    return y


def require_whole(y: Array) -> None:
    require_finite(y, "y")
    fractions = y[y != np.floor(y)]
    if fractions.size:
        raise ValueError(f"labels must be whole numbers, but y contains {fractions[0]:g}")


def penalty_weight(value: ArrayLike) -> float:
    weight = real_number(value, "lambda_")
    if not 0 <= weight < math.inf:
        raise ValueError(f"lambda_ must be finite and not negative, but is {weight:g}")
    return weight


def whole_number(value: ArrayLike, name: str, least: int) -> int:
    number = real_number(value, name)
    if not (number.is_integer() and number >= least):
        raise ValueError(f"{name} must be a whole number, at least {least}, but is {number:g}")
    return int(number)
