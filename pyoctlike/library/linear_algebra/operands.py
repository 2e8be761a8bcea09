"""Reading the matrices that linear algebra works on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.values import Matrix, OctaveError, Permutation, Value, from_array, numbers
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.matrix import DOUBLE


def matrix_argument(value: Value, caller: str, role: str = "A") -> Any:
    """A two-dimensional ndarray of floats."""
    if type(value) is Matrix and (array := value.array).dtype is DOUBLE and array.ndim == 2:
        return array
    array = numbers(value, caller)
    if array.ndim != 2:
        raise OctaveError(f"{caller}: {role} must be a 2-D matrix")
    return array if array.dtype.kind in "fc" else array.astype(np.float64)


def square_argument(value: Value, caller: str, role: str = "A") -> Any:
    array = matrix_argument(value, caller, role)
    if not array.size:
        return array.reshape(0, 0)
    if len(array) != array.shape[1]:
        raise OctaveError(f"{caller}: {role} must be a square matrix")
    return array


def in_one_precision(*arrays: Elements) -> list[Floats]:
    """The arrays in one dtype: single beats double, and complex beats real."""
    kinds = "".join(array.dtype.char for array in arrays)
    dtype = "f" if "f" in kinds.lower() else "d"
    return [array.astype(dtype if kinds.islower() else dtype.upper()) for array in arrays]


def option_words(options: Sequence[Value], caller: str, allowed: str) -> list[str]:
    words = [text_argument(option, caller, "an option").lower() for option in options]
    for word in words:
        if word not in allowed.split():
            raise OctaveError(f'{caller}: invalid option "{word}"')
    return words


def epsilon(array: Any) -> float:
    return float(np.finfo(array.dtype).eps)


def real_like(number: np.number | float, array: Elements) -> np.number | float:
    """A real number in the precision of `array`."""
    return np.float32(number) if array.dtype.char in "fF" else float(number)


def row_permutation(order: Any) -> Value:
    """The matrix P for which P * A is A's rows in this zero-based order."""
    array = np.zeros((len(order), len(order)))
    array[np.arange(len(order)), order] = 1
    return from_array(array) if array.size == 1 else Permutation.of(array)


def lapack(name: str, array: Elements) -> Any:
    """SciPy's LAPACK routine for the dtype of `array`."""
    from scipy.linalg import get_lapack_funcs

    return get_lapack_funcs(name, (array,))
