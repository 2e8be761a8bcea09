"""Rounding and remainders."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.arguments.short_cuts import on_doubles
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    by_parts,
    float_pair,
    mapped,
    stored_like,
)
from pyoctlike.values import (
    OctaveError,
    Value,
    aligned,
    class_of,
    common_dtype,
    full_value,
    integers,
    is_integer,
    numbers,
    saturate,
    type_name,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Kernel, Numbers
from pyoctlike.values.blocks import in_blocks
from pyoctlike.values.classes import round_half_away
from pyoctlike.values.typed_scalar import LIMITS, Element, element_of


def _rounded(name: str, compute: Kernel, x: Value) -> Elements | Value:
    return mapped(name, lambda array: by_parts(compute, array), x, np.asarray)


def _round_number(x: float) -> float:
    whole = math.trunc(x)
    return math.copysign(abs(whole) + (abs(x - whole) >= 0.5), x)


@builtin(
    on_one=on_doubles(np.floor),
    on_numbers=lambda x: math.floor(x) if x else x,
    **SPARSE,
    result="rounded",
    kernel="rounding floor",
    numpy="rounded math.floor np.floor",
)
def floor(x: Value) -> Any:
    """floor(x): the largest whole number that is not above x."""
    return _rounded("floor", np.floor, x)


@builtin(
    on_one=on_doubles(np.ceil),
    on_numbers=lambda x: math.ceil(x) or math.copysign(0, x),
    **SPARSE,
    result="rounded",
    kernel="rounding ceil",
    numpy="rounded math.ceil np.ceil",
)
def ceil(x: Value) -> Any:
    """ceil(x): the smallest whole number that is not below x."""
    return _rounded("ceil", np.ceil, x)


@builtin(
    on_one=on_doubles(np.trunc),
    on_numbers=lambda x: math.trunc(x) or math.copysign(0, x),
    **SPARSE,
    result="rounded",
    kernel="rounding trunc",
    numpy="rounded int np.trunc",
)
def fix(x: Value) -> Result:
    """fix(x): x without its fraction."""
    return _rounded("fix", np.trunc, x)


@builtin(
    on_one=on_doubles(round_half_away),
    on_numbers=_round_number,
    **SPARSE,
    result="rounded",
    kernel="rounding round",
    numpy="rounded round round_half_away",
)
def round_(x: Value) -> Result:
    """round(x): the nearest whole number; halves go away from zero."""
    return _rounded("round", round_half_away, x)


@builtin(**SPARSE)
def roundb(x: Value) -> Result:
    """roundb(x): the nearest whole number; halves go to the even one."""
    return _rounded("roundb", np.rint, x)


def _float_remainder(x: Any, y: Any, is_mod: bool) -> Floats:
    quotient = x / y
    result = np.floor(quotient) if is_mod else np.trunc(quotient)
    result *= y
    np.subtract(x, result, out=result)
    if y.size == 1 and y.item() > 0 and y.item().is_integer():
        return np.copysign(result, y if is_mod else x, out=result)
    fractional = y != np.rint(y)
    if fractional.any():
        # A quotient within rounding error of a whole number leaves nothing: mod(0.3, 0.1).
        nearest = np.rint(quotient)
        result[fractional & (np.abs((quotient - nearest) / nearest) < np.finfo(x.dtype).eps)] = 0
    np.copysign(result, y if is_mod else x, out=result)
    if (y < 0).any():
        result[x == y] = 0
    if not y.all():
        return np.where(y == 0, x if is_mod else np.nan, result)
    return result


def _remainder(name: str, dividend: Value, divisor: Value) -> Integers | Value:
    x = _remainder_operand(name, full_value(dividend))
    y = _remainder_operand(name, full_value(divisor))
    classes = [dtype for dtype in {x.dtype, y.dtype} if dtype.kind in "iu"]
    if len(classes) > 1:
        raise OctaveError(f"{name}: cannot combine {class_of(dividend)} and {class_of(divisor)}")
    if not classes:
        x, y = float_pair(x, y, name)
        if y.size == 1:
            result = in_blocks(lambda part: _float_remainder(part, y.ravel(), name == "mod"), x)
        else:
            result = _float_remainder(x, y, name == "mod")
        return stored_like(result, dividend, divisor)
    dtype = classes.pop()
    x, y = aligned(saturate(x, dtype), saturate(y, dtype), name)
    return np.where(y == 0, x, np.mod(x, y)) if name == "mod" else np.fmod(x, y)


def _remainder_operand(name: str, value: Value) -> Numbers:
    if not is_numeric(value):
        raise OctaveError(f"{name}: wrong type argument '{type_name(value)}'")
    if value.array.dtype.kind == "c":
        raise OctaveError(f"{name}: not defined for complex numbers")
    return value.array


def _mod_numbers(x: float, y: float) -> float:
    if y > 0 and not y % 1:
        return abs(x - y * math.floor(x / y))
    return _remainder_of_numbers(x, y, math.floor, y)


def _remainder_of_numbers(x: float, y: float, whole: Callable[[float], int], sign: float) -> float:
    quotient = x / y
    nearest = round(quotient)
    if y % 1 and nearest and abs((quotient - nearest) / nearest) < 2.0**-52:
        return 0.0 if x == y else math.copysign(0.0, sign)
    return 0.0 if x == y else math.copysign(x - y * whole(quotient), sign)


def _mod_integers(x: object, y: Any) -> Value | None:
    """Of one integer, by a positive whole number that its class holds."""
    if type(x) is not Element or x._detail[1].kind not in "iu":
        return None
    number, dtype = x._detail
    divisor = y._detail[0] if type(y) is Element and y._detail[1] is dtype else y
    if type(divisor) not in (int, float) or not 0 < divisor <= LIMITS[dtype][1] or divisor % 1:
        return None
    return element_of(number % int(divisor), dtype)


@builtin(
    on_numbers=_mod_numbers,
    on_two=_mod_integers,
    **SPARSE,
    result="elementwise",
    kernel="mod",
    numpy="pair kept {0} % {1}",
)
def mod(x: Value, y: Value) -> Any:
    """mod(x, y): the remainder of x / y, with the sign of y; mod(x, 0) is x."""
    return _remainder("mod", x, y)


@builtin(
    on_numbers=lambda x, y: _remainder_of_numbers(x, y, math.trunc, x),
    **SPARSE,
    result="elementwise",
    kernel="rem",
    numpy="pair kept np.fmod({0}, {1})",
)
def rem(x: Value, y: Value) -> Result:
    """rem(x, y): the remainder of x / y, with the sign of x."""
    return _remainder("rem", x, y)


_ROUNDINGS: dict[str, Kernel] = {
    "fix": np.floor,
    "round": round_half_away,
    "floor": np.floor,
    "ceil": np.ceil,
}
_EXACT_ROUNDINGS: dict[str, integers.Rounding] = {
    "fix": lambda p, q: p // q if q > 0 else -(-p // q),
    "round": integers.rounded_quotient,
    "floor": lambda p, q: p // q,
    "ceil": lambda p, q: -(-p // q),
}


@builtin
def idivide(a: Value, b: Value, op: Value | None = None) -> Result:
    """idivide(a, b, op): integer division, rounded by "fix", "floor", "ceil" or "round"."""
    rule = "fix" if op is None else text_argument(op, "idivide", "OP").lower()
    if not is_integer(a) and not is_integer(b):
        raise OctaveError("idivide: at least one input (A or B) must be an integer type")
    if is_integer(a) and is_integer(b) and class_of(a) != class_of(b):
        first, second = f"A ({class_of(a)})", f"B ({class_of(b)})"
        raise OctaveError(f"idivide: integer type of {first} must match integer type of {second}")
    if rule not in _ROUNDINGS:
        raise OctaveError(f'idivide: unrecognized rounding type "{rule}"')
    x, y = aligned(numbers(a, "idivide"), numbers(b, "idivide"), "quotient")

    quotient = np.divide(x, y, dtype=np.float64)
    rounded = _ROUNDINGS[rule](quotient)
    if rule == "fix":
        # Octave's manual says towards zero, but Octave never lets the product exceed A.
        rounded = np.where(y < 0, np.ceil(quotient), rounded)
    result = saturate(rounded, common_dtype(x.dtype, y.dtype))
    if integers.is_wide(result):
        return integers.corrected(result, quotient, "./", x, y, _EXACT_ROUNDINGS[rule])
    return result
