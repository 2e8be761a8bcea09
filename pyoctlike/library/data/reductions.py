"""Sums, products and counts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import first_long_axis
from pyoctlike.library.arguments.short_cuts import on_vectors
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    FALSE,
    TRUE,
    Diagonal,
    Logical,
    Matrix,
    OctaveError,
    Range,
    Scalar,
    Text,
    Value,
    has_numbers,
    invalid_call,
    is_integer,
    numbers,
    type_name,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements, Floats, Numbers
from pyoctlike.values.diagonals import diagonal_of
from pyoctlike.values.matrix import BOOL, DOUBLE
from pyoctlike.values.operators import in_common_class
from pyoctlike.values.ranges import element_at, is_long, range_parts

_running_sum = np.add.accumulate
_subtract_all: Any = np.subtract.reduce
_SHORT = 30


def total(array: Elements, axis: int) -> Any:
    """The sum along an axis, which stays, added from first to last so that it rounds as Octave's.

    NumPy adds in pairs, but it subtracts in order.
    """
    if array.size > 1000 and array.dtype.kind == "c":
        # Each part by itself is several times quicker.
        result = total(array.real, axis).astype(array.dtype)
        result.imag = total(array.imag, axis)
        return result
    return 0.0 - _subtract_all(array, axis, None, None, True, 0.0)


def running(step: Any, array: Elements, axis: int) -> Any:
    """`step.accumulate`, but a slice at a time where slices are long and lie together in memory."""
    if array.size < 10_000 or array.strides[axis] < 2000 or array.size < 200 * array.shape[axis]:
        return step.accumulate(array, axis)
    result = array.copy("K")
    for earlier, later in pairwise(np.moveaxis(result, axis, 0)):
        step(earlier, later, later)
    return result


def floats(value: Value, caller: str) -> Any:
    """The ndarray to compute with, integers having become doubles."""
    array = numbers(value, caller)
    return array.astype(np.float64) if array.dtype.kind in "iu" else array


def squared_magnitude(array: Any) -> Any:
    if array.dtype.kind == "c":
        return array.real * array.real + array.imag * array.imag
    return array * array


def _axis(
    array: Elements, dim: Value | None, caller: str, reduces: bool = True
) -> tuple[Elements, int]:
    """Octave's compiled reductions truncate `dim`, and take `[]` as an empty column."""
    if reduces and array.shape == (0, 0):
        array = array.reshape(0, 1)
    if dim is None:
        return array, first_long_axis(array.shape)
    given = [dim.real] if type(dim) is Scalar else numbers(dim, caller).real.ravel().tolist()
    if not given or given[0] != given[0]:
        raise OctaveError(f"{caller}: DIM must be a valid dimension")
    if given[0] < 1:
        word = "DIM" if caller in ("sum", "prod") else "argument"
        if given[0] <= -1 or caller in ("sum", "prod", "cumsum"):
            raise OctaveError(f"{caller}: invalid dimension {word} = {given[0]:.0f}")
        return array, first_long_axis(array.shape)
    axis = int(min(given[0] - 1, array.ndim))
    return with_dimensions(array, axis + 1), axis


def _dim_and_type(options: Sequence[Value], caller: str) -> tuple[Value | None, str]:
    kind = ""
    if options and isinstance(options[-1], Text):
        kind, options = str(options[-1]), options[:-1]
        if kind not in ("native", "double") and (kind, caller) != ("extra", "sum"):
            what = "string argument" if caller == "cumsum" else f"type argument '{kind}'"
            raise OctaveError(f"{caller}: unrecognized {what}")
    if len(options) > 1 or (options and isinstance(options[0], Text)):
        raise invalid_call(caller)
    return (options[0] if options else None), kind


def _operand(x: Value, kind: str, caller: str) -> Elements:
    if kind == "native" and (is_integer(x) or (has_numbers(x) and x.array.dtype == BOOL)):
        return x.array
    array = floats(x, caller)
    return array.astype(np.result_type(array, DOUBLE)) if kind in ("double", "extra") else array


def _running_native(step: Any, array: Any, axis: int) -> Elements:
    """Running results in an integer or logical class, which saturate at every step."""
    if array.dtype == BOOL:
        return step.accumulate(array, axis, BOOL)
    results = step.accumulate(array, axis, array.dtype)
    # These wrap round where they overflow, which takes them far from the results in doubles.
    errors = np.abs(step.accumulate(array, axis, DOUBLE) - results)
    if not (errors < np.iinfo(array.dtype).max / 2).all():
        terms, steps = np.moveaxis(array, axis, 0), np.moveaxis(results, axis, 0)
        for at in range(1, len(terms)):
            steps[at] = in_common_class(step, steps[at - 1], terms[at])
    return results


def _native(step: Any, array: Elements, axis: int) -> Elements:
    if not array.shape[axis]:
        return step.reduce(array, axis, array.dtype, keepdims=True)
    return _running_native(step, array, axis).take([-1], axis)


def _sum_of_vector(array: Elements) -> float | None:
    if array.dtype is not DOUBLE:
        return float(np.count_nonzero(array)) if array.dtype is BOOL else None
    if array.size > _SHORT:
        return 0.0 - float(_subtract_all(array.ravel(), 0, None, None, False, 0.0))
    result = 0.0
    for term in array.ravel().tolist():
        result += term
    return result


@builtin(
    on_one=on_vectors(_sum_of_vector),
    on_numbers=lambda x: x + 0.0,
    result="reduction",
    kernel="sum",
    numpy="reduce np.sum",
)
def sum_(x: Value, *options: Value) -> Result:
    """sum(x), sum(x, dim), sum(..., "native" | "double" | "extra"): the sum along a dimension."""
    if type(x) is Matrix and (array := x.array).ndim == 2 and array.size:
        if not options:
            axis = 1 if len(array) == 1 else 0
        elif len(options) == 1 and type(options[0]) is Scalar and options[0].real in (1.0, 2.0):
            axis = int(options[0].real) - 1
        else:
            return _general_sum(x, options)
        if array.dtype is DOUBLE:
            return total(array, axis)
        if array.dtype is BOOL:
            return np.add.reduce(array, axis, DOUBLE, keepdims=True)
    return _general_sum(x, options)


def _general_sum(x: Value, options: Sequence[Value]) -> Elements:
    dim, kind = _dim_and_type(options, "sum")
    array, axis = _axis(_operand(x, kind, "sum"), dim, "sum")
    if array.dtype.kind in "biu":
        return _native(np.add, array, axis)
    if kind == "extra" and array.size:
        return _compensated_total(array, axis)
    return total(array, axis)


def _compensated_total(array: Elements, axis: int) -> Floats:
    """The sum, plus what each addition rounded off, by Knuth's two-sum."""
    terms = np.moveaxis(array, axis, 0)
    sums = _running_sum(terms)
    added = sums[1:] - sums[:-1]
    errors = (sums[:-1] - (sums[1:] - added)) + (terms[1:] - added)
    return np.moveaxis(sums[-1:] + total(errors, 0), 0, axis)


def _product_of_vector(array: Numbers) -> Value | None:
    is_short = array.dtype is DOUBLE and array.size < _SHORT
    return Scalar(np.multiply.accumulate(array.ravel()).item(-1)) if is_short else None


@builtin(
    on_one=on_vectors(_product_of_vector),
    on_numbers=lambda x: x,
    result="reduction",
    kernel="prod",
    numpy="reduce np.prod",
)
def prod(x: Value, *options: Value) -> Any:
    """prod(x), prod(x, dim), prod(..., "native" | "double"): the product along a dimension."""
    dim, kind = _dim_and_type(options, "prod")
    array, axis = _axis(_operand(x, kind, "prod"), dim, "prod")
    if array.dtype.kind in "biu":
        return _native(np.multiply, array, axis)
    return np.multiply.reduce(array, axis, keepdims=True)


def _sumsq_of_vector(array: Numbers) -> float | None:
    return _sum_of_vector(array * array) if array.dtype is DOUBLE else None


def _sumsq_along(x: Value, dim: float) -> Any:
    if type(x) is Matrix and type(dim) is float and (dim == 1.0 or dim == 2.0):
        array, axis = x.array, int(dim) - 1
        if array.dtype is DOUBLE and array.ndim == 2 and array.size > array.shape[axis]:
            return Matrix.of(total(array * array, axis))
    return None


@builtin(
    on_one=on_vectors(_sumsq_of_vector),
    on_two=_sumsq_along,
    on_numbers=lambda x: x * x,
    result="reduction",
    kernel="sumsq",
    numpy="reduce sumsq",
)
def sumsq(x: Value, dim: Value | None = None) -> Any:
    """sumsq(x), sumsq(x, dim): the sum of squared magnitudes along a dimension."""
    return total(*_axis(squared_magnitude(floats(x, "sumsq")), dim, "sumsq"))


@builtin(result="array", kernel="running sum", numpy="running np.cumsum")
def cumsum(x: Value, *options: Value) -> Result:
    """cumsum(x), cumsum(x, dim), cumsum(..., "native" | "double"): running sums."""
    dim, kind = _dim_and_type(options, "cumsum")
    array, axis = _axis(_operand(x, kind, "cumsum"), dim, "cumsum", reduces=False)
    if array.dtype.kind in "biu":
        return _running_native(np.add, array, axis)
    return running(np.add, array, axis)


@builtin(kernel="running product", numpy="running np.cumprod")
def cumprod(x: Value, dim: Value | None = None) -> Result:
    """cumprod(x), cumprod(x, dim): running products along a dimension."""
    return running(np.multiply, *_axis(floats(x, "cumprod"), dim, "cumprod", reduces=False))


def _truths(x: Value, caller: str) -> Elements:
    if not has_numbers(x):
        raise OctaveError(f"{caller}: wrong type argument '{type_name(x)}'")
    return x.array


def _any_of_vector(array: Numbers) -> Any:
    if array.dtype is not BOOL:
        return None
    return TRUE if np.count_nonzero(array) else FALSE


@builtin(
    on_one=on_vectors(_any_of_vector),
    on_numbers=lambda x: x != 0 and x == x,
    result="reduction_test",
    kernel="any",
    numpy="reduce np.any",
)
def any_(x: Value, dim: Value | None = None) -> Result:
    """any(x), any(x, dim): whether some element along a dimension is neither zero nor NaN."""
    if type(x) is Logical and dim is None:
        return x
    array, axis = _axis(_truths(x, "any"), dim, "any")
    # The first slice often settles it.
    if (
        array.size > 10_000
        and (settled := np.abs(array[(slice(None),) * axis + (slice(1),)]) > 0).all()
    ):
        return settled
    if array.dtype.kind in "fc":
        array = np.abs(array) > 0
    return np.logical_or.reduce(array, axis, BOOL, keepdims=True)


@builtin(
    on_one=on_vectors(lambda array: TRUE if np.count_nonzero(array) == array.size else FALSE),
    on_numbers=lambda x: x != 0,
    result="reduction_test",
    kernel="all",
    numpy="reduce np.all",
)
def all_(x: Value, dim: Value | None = None) -> Result:
    """all(x), all(x, dim): whether no element along a dimension is zero."""
    if type(x) is Logical and dim is None:
        return x
    array, axis = _axis(_truths(x, "all"), dim, "all")
    return np.logical_and.reduce(array, axis, BOOL, keepdims=True)


@builtin(result="count", kernel="nnz", numpy="(array) int scalar: np.count_nonzero({0})")
def nnz(x: Value) -> Any:
    """nnz(x): the number of elements that are not zero."""
    if type(x) is Range and is_long(x):
        start, step, _, length = range_parts(x)
        nearest = min(max(round(-start / step), 0), length - 1)
        return length - (element_at(x, nearest) == 0)
    return float(np.count_nonzero(diagonal_of(x) if type(x) is Diagonal else _truths(x, "nnz")))
