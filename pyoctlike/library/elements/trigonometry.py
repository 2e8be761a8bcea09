"""Trigonometric and hyperbolic functions."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pyoctlike.library.arguments.short_cuts import on_doubles
from pyoctlike.library.data_types.predicates import is_float, is_numeric
from pyoctlike.library.define import Body, Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    by_parts,
    float_pair,
    floats,
    from_parts,
    going_complex,
    mapped,
    mapper,
    stored_like,
)
from pyoctlike.values import OctaveError, Value, type_name
from pyoctlike.values.array_types import Floats, Kernel, Numbers


def _beyond_one(array: Floats) -> Any:
    return np.abs(array) > 1


def _below_the_cut(compute: Kernel) -> Kernel:
    """Octave reaches the real axis beyond 1 from below."""
    return lambda z: compute(np.where((z.imag == 0) & (z.real > 1), z.conj(), z))


_asin = going_complex(np.arcsin, _beyond_one, _below_the_cut(np.arcsin))
_acos = going_complex(np.arccos, _beyond_one, _below_the_cut(np.arccos))
_acosh = going_complex(np.arccosh, lambda array: array < 1, np.arccosh)
_atanh = going_complex(np.arctanh, _beyond_one, np.arctanh)


@builtin(
    on_one=on_doubles(np.sin),
    on_numbers=math.sin,
    **SPARSE,
    result="elementwise",
    kernel="libm sin",
    numpy="each np.sin",
)
def sin(x: Value) -> Any:
    """sin(x): the sine of an angle in radians."""
    return mapped("sin", np.sin, x)


@builtin(
    on_one=on_doubles(np.cos),
    on_numbers=math.cos,
    **SPARSE,
    result="elementwise",
    kernel="libm cos",
    numpy="each np.cos",
)
def cos(x: Value) -> Any:
    """cos(x): the cosine of an angle in radians."""
    return mapped("cos", np.cos, x)


@builtin(
    on_one=on_doubles(np.tanh),
    on_numbers=math.tanh,
    **SPARSE,
    result="elementwise",
    kernel="libm tanh",
    numpy="each np.tanh",
)
def tanh(x: Value) -> Result:
    """tanh(x): the hyperbolic tangent."""
    return mapped("tanh", np.tanh, x)


def _plain(name: str, compute: Kernel, meaning: str) -> tuple[Body, str]:
    return mapper(name, compute), f"{name}(x): the {meaning}."


def _quick(name: str) -> dict[str, Any]:
    return {"on_numbers": getattr(math, name), **SPARSE}


tan = builtin(
    "tan",
    *_plain("tan", np.tan, "tangent of an angle in radians"),
    **_quick("tan"),
    result="elementwise",
    kernel="libm tan",
    numpy="each np.tan",
)
asin = builtin(
    "asin",
    *_plain("asin", _asin, "inverse sine, in radians"),
    **_quick("asin"),
    result="elementwise",
    kernel="libm asin",
    numpy="each np.arcsin np.emath.arcsin",
)
acos = builtin(
    "acos",
    *_plain("acos", _acos, "inverse cosine, in radians"),
    **_quick("acos"),
    result="elementwise",
    kernel="libm acos",
    numpy="each np.arccos np.emath.arccos",
)
atan = builtin(
    "atan",
    *_plain("atan", np.arctan, "inverse tangent, in radians"),
    **_quick("atan"),
    result="elementwise",
    kernel="libm atan",
    numpy="each np.arctan",
)
sinh = builtin(
    "sinh",
    *_plain("sinh", np.sinh, "hyperbolic sine"),
    **_quick("sinh"),
    result="elementwise",
    kernel="libm sinh",
    numpy="each np.sinh",
)
cosh = builtin(
    "cosh",
    *_plain("cosh", np.cosh, "hyperbolic cosine"),
    **_quick("cosh"),
    result="elementwise",
    kernel="libm cosh",
    numpy="each np.cosh",
)
asinh = builtin(
    "asinh",
    *_plain("asinh", np.arcsinh, "inverse of sinh"),
    **_quick("asinh"),
    numpy="each np.arcsinh",
)
acosh = builtin(
    "acosh", *_plain("acosh", _acosh, "inverse of cosh"), **_quick("acosh"), numpy="each np.arccosh"
)
atanh = builtin(
    "atanh",
    *_plain("atanh", _atanh, "inverse of tanh"),
    **_quick("atanh"),
    numpy="each np.arctanh np.emath.arctanh",
)


def _derived(name: str, compute: Kernel, meaning: str) -> tuple[Body, str]:
    def body(x: Value) -> Any:
        if name.endswith(("d", "pi")) and not is_numeric(x):
            raise OctaveError(f"{name}: X must be numeric")
        return mapped(name, compute, x)

    return body, f"{name}(x): the {meaning}."


def _reciprocal(array: Numbers) -> Numbers:
    return np.where(array == 0, 1 / array.real, 1 / array) if array.dtype.kind == "c" else 1 / array


def _one_over(compute: Kernel) -> Kernel:
    return lambda array: _reciprocal(compute(array))


def _of_reciprocal(compute: Kernel) -> Kernel:
    return lambda array: compute(_reciprocal(array))


def _in_degrees(compute: Kernel) -> Kernel:
    return lambda array: by_parts(lambda part: part * 180 / np.pi, compute(array))


def _periodic_sine(half_turn: float, shift: float) -> Kernel:
    """A sine or cosine that is exact at each multiple of a quarter turn."""

    def compute(x: Floats) -> Any:
        if x.dtype.kind == "c":
            height, other = x.imag / half_turn * np.pi, _periodic_sine(half_turn, shift + 0.5)
            return from_parts(compute(x.real) * np.cosh(height), other(x.real) * np.sinh(height))
        turned = np.mod(x + (shift - 1) * half_turn, 2 * half_turn) - half_turn
        return np.where(turned == -half_turn, 0, np.sin(turned / half_turn * np.pi))

    return compute


def _tand(x: Floats) -> Floats:
    result = np.tan(x / 180 * np.pi)
    if x.dtype.kind != "c":
        turned = np.mod(x, 180)
        result[turned == 0], result[turned == 90] = 0, np.inf
    return result


def _sinc(x: Floats) -> Floats:
    return np.where(x == 0, 1, np.sin(np.pi * x) / (np.pi * x)).astype(
        np.result_type(x, np.float64)
    )


_sind, _cosd = _periodic_sine(180, 0), _periodic_sine(180, 0.5)
_asec, _acsc, _acot = _of_reciprocal(_acos), _of_reciprocal(_asin), _of_reciprocal(np.arctan)

sec = builtin(
    "sec",
    *_derived("sec", _one_over(np.cos), "secant of an angle in radians"),
    numpy="(array) same: 1 / np.cos({0})",
)
csc = builtin(
    "csc",
    *_derived("csc", _one_over(np.sin), "cosecant of an angle in radians"),
    numpy="(array) same: 1 / np.sin({0})",
)
cot = builtin(
    "cot",
    *_derived("cot", _one_over(np.tan), "cotangent of an angle in radians"),
    numpy="(array) same: 1 / np.tan({0})",
)
asec = builtin("asec", *_derived("asec", _asec, "inverse secant, in radians"))
acsc = builtin("acsc", *_derived("acsc", _acsc, "inverse cosecant, in radians"))
acot = builtin("acot", *_derived("acot", _acot, "inverse cotangent, in radians"))
sech = builtin(
    "sech",
    *_derived("sech", _one_over(np.cosh), "hyperbolic secant"),
    numpy="(array) same: 1 / np.cosh({0})",
)
csch = builtin("csch", *_derived("csch", _one_over(np.sinh), "hyperbolic cosecant"))
coth = builtin(
    "coth",
    *_derived("coth", _one_over(np.tanh), "hyperbolic cotangent"),
    numpy="(array) same: 1 / np.tanh({0})",
)
asech = builtin("asech", *_derived("asech", _of_reciprocal(_acosh), "inverse of sech"))
acsch = builtin("acsch", *_derived("acsch", _of_reciprocal(np.arcsinh), "inverse of csch"))
acoth = builtin("acoth", *_derived("acoth", _of_reciprocal(_atanh), "inverse of coth"))
sind = builtin(
    "sind",
    *_derived("sind", _sind, "sine of an angle in degrees"),
    numpy="(array) same: scipy.special.sindg({0})",
)
cosd = builtin(
    "cosd",
    *_derived("cosd", _cosd, "cosine of an angle in degrees"),
    numpy="(array) same: scipy.special.cosdg({0})",
)
tand = builtin(
    "tand",
    *_derived("tand", _tand, "tangent of an angle in degrees"),
    numpy="(array) same: scipy.special.tandg({0})",
)
secd = builtin("secd", *_derived("secd", _one_over(_cosd), "secant of an angle in degrees"))
cscd = builtin("cscd", *_derived("cscd", _one_over(_sind), "cosecant of an angle in degrees"))
cotd = builtin("cotd", *_derived("cotd", _one_over(_tand), "cotangent of an angle in degrees"))
asind = builtin(
    "asind",
    *_derived("asind", _in_degrees(_asin), "inverse sine, in degrees"),
    numpy="(array) same: np.degrees(np.arcsin({0}))",
)
acosd = builtin(
    "acosd",
    *_derived("acosd", _in_degrees(_acos), "inverse cosine, in degrees"),
    numpy="(array) same: np.degrees(np.arccos({0}))",
)
atand = builtin(
    "atand",
    *_derived("atand", _in_degrees(np.arctan), "inverse tangent, in degrees"),
    numpy="(array) same: np.degrees(np.arctan({0}))",
)
asecd = builtin("asecd", *_derived("asecd", _in_degrees(_asec), "inverse secant, in degrees"))
acscd = builtin("acscd", *_derived("acscd", _in_degrees(_acsc), "inverse cosecant, in degrees"))
acotd = builtin("acotd", *_derived("acotd", _in_degrees(_acot), "inverse cotangent, in degrees"))
sinpi = builtin("sinpi", *_derived("sinpi", _periodic_sine(1, 0), "sine of pi * x"))
cospi = builtin("cospi", *_derived("cospi", _periodic_sine(1, 0.5), "cosine of pi * x"))
sinc = builtin(
    "sinc", *_derived("sinc", _sinc, "function sin(pi * x) / (pi * x)"), numpy="each np.sinc"
)


def _atan2(y: Value, x: Value) -> Floats:
    for part in (y, x):
        if not is_numeric(part):
            raise OctaveError(f"atan2: wrong type argument '{type_name(part)}'")
        if part.array.dtype.kind == "c":
            raise OctaveError("atan2: not defined for complex numbers")
    return np.arctan2(*float_pair(floats(y, "atan2"), floats(x, "atan2"), "atan2"))


@builtin(
    on_numbers=math.atan2,
    **SPARSE,
    result="elementwise",
    kernel="libm_of_two atan2",
    numpy="pair float np.arctan2({0}, {1})",
)
def atan2(y: Value, x: Value) -> Value:
    """atan2(y, x): the angle of the point (x, y), from -pi to pi."""
    return stored_like(_atan2(y, x), y)


@builtin(numpy="pair float np.degrees(np.arctan2({0}, {1}))")
def atan2d(y: Value, x: Value) -> Result:
    """atan2d(y, x): the angle of the point (x, y), from -180 to 180."""
    return 180 / np.pi * _atan2(y, x)


def _scaled_angle(angle: Value, factor: float, caller: str) -> Numbers:
    if not is_float(angle):
        raise OctaveError(
            f"{caller}: {caller[:3].upper()} must be a floating point class (double or single)"
        )
    return by_parts(lambda part: part * factor, angle.array)


@builtin(on_numbers=math.radians, numpy="each np.deg2rad")
def deg2rad(degrees: Value) -> Result:
    """deg2rad(degrees): the angle in radians."""
    return _scaled_angle(degrees, math.pi / 180, "deg2rad")


@builtin(on_numbers=math.degrees, numpy="each np.rad2deg")
def rad2deg(radians: Value) -> Result:
    """rad2deg(radians): the angle in degrees."""
    return _scaled_angle(radians, 180 / math.pi, "rad2deg")
