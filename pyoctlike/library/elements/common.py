"""What the elementwise functions share: class rules, sparse storage and short cuts."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from pyoctlike.library.define import Body
from pyoctlike.values import (
    Diagonal,
    OctaveError,
    Sparse,
    Text,
    Value,
    aligned,
    cast,
    from_array,
    full_value,
    has_numbers,
    numbers,
    type_name,
)
from pyoctlike.values.array_types import Elements, Floats, Kernel, Numbers
from pyoctlike.values.diagonals import diagonal_matrix, diagonal_of

_TAKE_TEXT = {"abs", "ceil", "fix", "floor", "round", "real", "imag", "isnan", "isinf", "isfinite"}
SPARSE: dict[str, Any] = {"keeps_sparse": True}


@cache
def sparse_values() -> Any:
    """The module of sparse values. It imports SciPy, which most programs can do without."""
    from pyoctlike.values import sparse

    return sparse


def as_sparse(array: object) -> Value:
    """The sparse value for an ndarray or a SciPy array, which must be the caller's own."""
    return sparse_values().adopt(array)


def with_nonzeros(matrix: Sparse, data: Elements) -> Value:
    """The sparse value with `data` in the places of the nonzeros of `matrix`."""
    return sparse_values().finished(sparse_values().with_data(matrix.array, data))


def stored_like(result: Elements | Value, *sources: Value) -> Value:
    """The value for `result`, which is sparse if one of its sources is."""
    value = from_array(result) if isinstance(result, np.ndarray) else result
    for source in sources:
        if isinstance(source, Sparse) and value.array.ndim == 2:
            return as_sparse(value.array)
    return value


def floats(value: Value, caller: str) -> Any:
    """The ndarray of a value as single or double, real or complex."""
    array = numbers(full_value(value), caller)
    return array.astype(np.float64) if array.dtype.kind in "iu" else array


def reals(value: Value, caller: str) -> Floats:
    array = floats(value, caller)
    if array.dtype.kind == "c":
        raise OctaveError(f"{caller}: not defined for {type_name(value)}")
    return array


def as_complex(array: Elements) -> Any:
    return array.astype(np.result_type(array.dtype, np.complex64))


def from_parts(real: Any, imaginary: Elements) -> Floats:
    """`real + imaginary * 1j`, without the NaNs that an infinite part would give."""
    dtype = np.result_type(real.dtype, imaginary.dtype, np.complex64)
    result = np.empty(np.broadcast_shapes(real.shape, imaginary.shape), dtype, order="F")
    result.real, result.imag = real, imaginary
    return result


def by_parts(compute: Kernel, array: Numbers) -> Numbers:
    """`compute` on the real and the imaginary part, each alone."""
    if array.dtype.kind == "c":
        return from_parts(compute(array.real), compute(array.imag))
    return compute(array)


def mapped(
    name: str, compute: Callable[..., Elements], x: Value, on_integers: Kernel | None = None
) -> Elements | Value:
    """`compute` on each element. Integers become doubles, unless there is `on_integers`."""
    if isinstance(x, Sparse):
        if compute(np.zeros((1, 1))).item():
            return stored_like(compute(floats(x, name)), x)
        return with_nonzeros(x, compute(sparse_values().floats(x).data))
    if not has_numbers(x):
        raise OctaveError(f"{name}: not defined for {type_name(x)}")
    if isinstance(x, Text) and name not in _TAKE_TEXT:
        raise OctaveError(f"{name}: argument must be numeric")
    if type(x) is Diagonal and name in ("abs", "real", "imag", "sqrt"):
        return diagonal_matrix(compute(diagonal_of(x)[None])[0], x.shape)
    array = numbers(x)
    if array.dtype.kind in "iu":
        return on_integers(array) if on_integers else compute(array.astype(np.float64))
    return compute(array)


def mapper(name: str, compute: Callable[..., Elements], on_integers: Kernel | None = None) -> Body:
    return lambda x: mapped(name, compute, x, on_integers)


def going_complex(real: Kernel, is_outside: Kernel, extended: Kernel) -> Kernel:
    """`real`, but `extended` for complex numbers and for the reals that are outside its domain."""

    def compute(array: Any) -> Any:
        if array.dtype.kind == "c":
            return extended(array)
        outside = is_outside(array)
        if not np.count_nonzero(outside):
            return real(array)
        result = as_complex(real(array))
        result[outside] = extended(as_complex(array[outside]))
        return result

    return compute


def float_pair(a: Elements, b: Numbers, caller: str) -> tuple[Any, Any]:
    """Two float ndarrays that broadcast, both single if either is."""
    if a.dtype != b.dtype and "f" in (a.dtype.char.lower(), b.dtype.char.lower()):
        a, b = (cast(each, np.dtype(np.float32)) for each in (a, b))
    return aligned(a, b, caller)


def of_common_size(arrays: list[Elements], message: str) -> list[Any]:
    """The arrays, with each scalar expanded to the one size that all the others must have."""
    shapes = {array.shape for array in arrays} - {(1, 1)}
    if len(shapes) > 1:
        raise OctaveError(message)
    shape = shapes.pop() if shapes else (1, 1)
    return [array if array.shape == shape else np.full(shape, array[0, 0]) for array in arrays]


def in_class_of(result: Elements, *arrays: Numbers) -> Elements:
    """A result that was computed in double, as single if any of `arrays` is."""
    is_single = any(array.dtype.char in "fF" for array in arrays)
    return cast(result, np.dtype(np.float32)) if is_single else result


def is_whole(array: Elements) -> bool:
    return array.dtype.kind in "iub" or bool((array == np.trunc(array.real)).all())


def is_vector_shape(shape: tuple[int, ...]) -> bool:
    return len(shape) == 2 and 1 in shape
