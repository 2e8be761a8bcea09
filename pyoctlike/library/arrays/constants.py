"""Constants."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import shape_arguments, split_class
from pyoctlike.library.arrays.constructors import allocated, filled_like
from pyoctlike.library.data_types.predicates import NA_BITS, is_float
from pyoctlike.library.define import Body, Result, alias, builtin, constant
from pyoctlike.values import DTYPES, Matrix, OctaveError, Text, Value, class_of


def _filled(name: str, element: Callable[..., object], arguments: Sequence[Value]) -> Value:
    """`element` gives the constant for a float dtype."""
    lengths, dtype = split_class(arguments, name)
    if dtype.kind != "f":
        raise OctaveError(f"{name}: invalid class name")
    return filled_like(arguments, shape_arguments(lengths, name), element(dtype), dtype)


def _constant(name: str, element: Callable[..., object], meaning: str) -> tuple[Body, str]:
    forms = f"{name}, {name}(m, n, ...), {name}(..., class)"
    return lambda *arguments: _filled(name, element, arguments), f"{forms}: {meaning}."


def _limit(name: str, field: str, meaning: str) -> tuple[Body, str]:
    def body(*arguments: Value) -> Value:
        return _filled(name, lambda dtype: getattr(np.finfo(dtype), field), arguments)

    return body, _constant(name, body, meaning)[1]


pi = constant(
    "pi",
    *_constant("pi", lambda _: math.pi, "a circle's circumference by its diameter"),
    numpy="constant np.pi",
)
e = constant(
    "e", *_constant("e", lambda _: math.e, "the base of natural logarithms"), numpy="constant np.e"
)
Inf = constant("Inf", *_constant("Inf", lambda _: math.inf, "infinity"), numpy="constant np.inf")
inf = alias("inf", Inf)
NaN = constant(
    "NaN", *_constant("NaN", lambda _: math.nan, "not a number"), numpy="constant np.nan"
)
nan = alias("nan", NaN)
NA = constant(
    "NA", *_constant("NA", lambda dtype: NA_BITS[dtype.itemsize].view(dtype), "a missing value")
)
realmax = constant(
    "realmax",
    *_limit("realmax", "max", "the largest finite float"),
    numpy="constant np.finfo(float).max",
)
realmin = constant(
    "realmin",
    *_limit("realmin", "tiny", "the smallest normal float above zero"),
    numpy="constant np.finfo(float).tiny",
)


@partial(constant, numpy="constant np.finfo(float).eps")
def eps(*arguments: Value) -> Any:
    """eps, eps(m, n, ...), eps(class): the spacing of floats at 1. eps(x): their spacing at x."""
    if len(arguments) != 1 or isinstance(arguments[0], Text):
        return _filled("eps", lambda dtype: np.finfo(dtype).eps, arguments)
    if not is_float(arguments[0]):
        raise OctaveError("eps: X must be of a floating point type")
    size = np.abs(arguments[0].array.real)
    # The spacing above the largest float would be infinite.
    below_largest = np.minimum(size, np.finfo(size.dtype).max * 0.75)
    return Matrix.of(np.where(np.isfinite(size), np.spacing(below_largest), np.nan))


def _named_class(name: str, of: Value | None, default: str, kinds: str) -> np.dtype:
    wanted = default if of is None else str(of) if isinstance(of, Text) else class_of(of)
    if wanted in DTYPES and DTYPES[wanted].kind in kinds:
        return DTYPES[wanted]
    if isinstance(of, Text):
        what = f"class '{wanted}'" if kinds == "f" else f"'{wanted}' objects"
        raise OctaveError(f"{name}: not defined for {what}")
    sort = "floating point" if kinds == "f" else "integer"
    raise OctaveError(f"{name}: argument must be a string or {sort} variable")


@constant
def flintmax(of: Value | None = None) -> Value:
    """flintmax, flintmax(class), flintmax(x): where floats stop holding every whole number."""
    dtype = _named_class("flintmax", of, "double", "f")
    return Matrix.of(np.full((1, 1), 2.0 ** (np.finfo(dtype).nmant + 1), dtype))


@builtin
def intmax(of: Value | None = None) -> Result:
    """intmax, intmax(class), intmax(x): the largest value of an integer class, int32 by default."""
    dtype = _named_class("intmax", of, "int32", "iu")
    return np.full((1, 1), np.iinfo(dtype).max, dtype)


@builtin
def intmin(of: Value | None = None) -> Result:
    """intmin, intmin(class), intmin(x): the lowest value of an integer class, int32 by default."""
    dtype = _named_class("intmin", of, "int32", "iu")
    return np.full((1, 1), np.iinfo(dtype).min, dtype)


@builtin(result="imaginary", is_constant=True, kernel="constant", numpy="constant 1j")
def i(*arguments: Value) -> Result:
    """i, i(m, n, ...), i(..., class): the imaginary unit; also named j, I and J."""
    lengths, dtype = split_class(arguments, "I")
    if dtype.kind != "f":
        raise OctaveError("I: invalid data type specified")
    array = allocated(shape_arguments(lengths, "I"), np.result_type(dtype, np.complex64))
    array.fill(1j)
    return array


j = alias("j", i)
I = alias("I", i)
J = alias("J", i)
