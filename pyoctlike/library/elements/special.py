"""Gamma, beta, error and integral functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.data_types.predicates import is_float, is_numeric, kind_of
from pyoctlike.library.define import Result, alias, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    float_pair,
    floats,
    from_parts,
    going_complex,
    in_class_of,
    mapped,
    of_common_size,
    reals,
)
from pyoctlike.values import OctaveError, Text, Value, type_name
from pyoctlike.values.array_types import Elements, Floats, Kernel, Numbers

# Up to this many elements, a loop over the math module costs less than importing SciPy.
_FEW = 200
_FRACTION_TERMS = 60


def special(name: str) -> Kernel:
    """The function of this name in scipy.special, which is imported on first use."""

    def compute(*arrays: Floats | int) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*arrays)

    return compute


def _from_math(on_number: Callable[[float], float], name: str) -> Kernel:
    def compute(array: Elements) -> Any:
        if array.size <= _FEW and array.dtype.kind == "f":
            try:
                results = list(map(on_number, array.ravel().tolist()))
                return np.array(results, array.dtype).reshape(array.shape)
            except (ValueError, OverflowError):
                pass
        return special(name)(array)

    return compute


def _real_only(name: str, compute: Kernel, x: Value) -> Any:
    if kind_of(x) == "c":
        raise OctaveError(f"{name}: not defined for {type_name(x)}")
    return mapped(name, compute, x)


def gamma_of(x: Floats) -> Numbers:
    result = _from_math(math.gamma, "gamma")(x)
    result[(x < 0) & (x == np.floor(x))] = np.inf
    return result


def _log_gamma_size(x: Floats) -> Any:
    return np.where(x == -np.inf, np.inf, special("gammaln")(x))


def _gamma_is_negative(x: Floats) -> Any:
    return (x < 0) & (np.floor(x) % 2 == 1) & (x != np.floor(x))


_log_gamma = going_complex(
    _log_gamma_size, _gamma_is_negative, lambda z: _log_gamma_size(z.real) + np.pi * 1j
)


@builtin(on_numbers=math.gamma, **SPARSE, numpy="each scipy.special.gamma")
def gamma(x: Value) -> Result:
    """gamma(x): the gamma function, which is (x - 1)! for whole numbers."""
    return _real_only("gamma", gamma_of, x)


@builtin(**SPARSE, numpy="each scipy.special.gammaln")
def gammaln(x: Value) -> Result:
    """gammaln(x), lgamma(x): the natural logarithm of the gamma function."""
    return _real_only("lgamma", _log_gamma, x)


lgamma = alias("lgamma", gammaln)


@builtin(on_numbers=math.erf, **SPARSE, numpy="each scipy.special.erf")
def erf(z: Value) -> Result:
    """erf(z): the error function."""
    return mapped("erf", _from_math(math.erf, "erf"), z)


@builtin(on_numbers=math.erfc, **SPARSE, numpy="each scipy.special.erfc")
def erfc(z: Value) -> Result:
    """erfc(z): the complementary error function, 1 - erf(z)."""
    return mapped("erfc", _from_math(math.erfc, "erfc"), z)


@builtin(**SPARSE, numpy="(array) same: scipy.special.erfcx({0})")
def erfcx(z: Value) -> Result:
    """erfcx(z): the scaled complementary error function, exp(z^2) * erfc(z)."""
    return mapped("erfcx", special("erfcx"), z)


@builtin(**SPARSE)
def erfi(z: Value) -> Result:
    """erfi(z): the imaginary error function, -i * erf(i * z)."""
    return mapped("erfi", special("erfi"), z)


@builtin(**SPARSE)
def dawson(z: Value) -> Result:
    """dawson(z): Dawson's integral, sqrt(pi) / 2 * exp(-z^2) * erfi(z)."""
    return mapped("dawson", special("dawsn"), z)


@builtin(**SPARSE, numpy="each scipy.special.erfinv")
def erfinv(x: Value) -> Result:
    """erfinv(x): the inverse of erf."""
    return _real_only("erfinv", special("erfinv"), x)


@builtin(**SPARSE, numpy="(array) float same: scipy.special.erfcinv({0})")
def erfcinv(x: Value) -> Result:
    """erfcinv(x): the inverse of erfc."""
    return _real_only("erfcinv", lambda array: special("erfcinv")(array) + 0, x)


@builtin(numpy="each scipy.special.digamma")
def psi(first: Value, second: Value | None = None) -> Result:
    """psi(z): the digamma function. psi(k, z): its k-th derivative."""
    order, z = (0, first) if second is None else (integer_argument(first, "psi", "K"), second)
    if order < 0:
        raise OctaveError("psi: K must be non-negative")
    if not is_float(z):
        raise OctaveError("psi: Z must be a floating point")
    array = z.array
    if order == 0:
        is_pole = (array.real <= 0) & (array == np.floor(array.real))
        return np.where(is_pole, -np.inf, special("psi")(array))
    if array.dtype.kind == "c":
        raise OctaveError("psi: Z must be a floating point variable")
    if (array < 0).any():
        raise OctaveError("psi: Z must be non-negative for polygamma (K > 0)")
    return in_class_of(np.where(array == 0, np.nan, special("polygamma")(order, array)), array)


def _beta_arguments(a: Value, b: Value, caller: str) -> tuple[Any, Any]:
    if "c" in (kind_of(a), kind_of(b)):
        raise OctaveError(f"{caller}: A and B must be real")
    return float_pair(floats(a, caller), floats(b, caller), "operator +")


@builtin(numpy="pair float scipy.special.beta({0}, {1})")
def beta(a: Value, b: Value) -> Any:
    """beta(a, b): the beta function, gamma(a) * gamma(b) / gamma(a + b)."""
    of_common_size(
        [floats(a, "beta"), floats(b, "beta")], "beta: A and B must have consistent sizes"
    )
    p, q = _beta_arguments(a, b, "beta")
    return np.exp(_log_gamma(p) + _log_gamma(q) - _log_gamma(p + q)).real


@builtin
def betaln(a: Value, b: Value) -> Result:
    """betaln(a, b): the natural logarithm of the beta function."""
    p, q = _beta_arguments(a, b, "betaln")
    return _log_gamma(p) + _log_gamma(q) - _log_gamma(p + q)


def _real_arguments(caller: str, names: str, *given: Value) -> tuple[list[Floats], list[Floats]]:
    """The arguments as doubles of one size, and as they were, for their class."""
    arrays = [floats(each, caller) for each in given]
    arrays = of_common_size(arrays, f"{caller}: {names} must be of common size or scalars")
    if any(array.dtype.kind == "c" for array in arrays):
        raise OctaveError(f"{caller}: all inputs must be real")
    return [array.astype(np.float64, copy=False) for array in arrays], arrays


def _tail(tail: Value | None, caller: str, allowed: tuple[str, ...] = ("lower", "upper")) -> str:
    name = "lower" if tail is None else text_argument(tail, caller, "TAIL").lower()
    if name not in allowed:
        raise OctaveError(f"{caller}: invalid value for TAIL")
    return name


def _require_probabilities(x: Floats, caller: str, name: str) -> None:
    if ((x < 0) | (x > 1)).any():
        raise OctaveError(f"{caller}: {name} must be in the range [0, 1]")


def _incomplete_beta(caller: str, name: str, tail: Value | None, *given: Value) -> Elements:
    if any(isinstance(each, Text) for each in given):
        raise OctaveError(f"{caller}: all inputs must be numeric")
    (x, a, b), originals = _real_arguments(caller, f"{name}, A, and B", *given)
    _require_probabilities(x, caller, name)
    for role, parameter in (("A", a), ("B", b)):
        if (parameter <= 0).any():
            raise OctaveError(f"{caller}: {role} must be strictly positive")
    function = caller if _tail(tail, caller) == "lower" else caller.replace("inc", "incc")
    return in_class_of(special(function)(a, b, x), *originals)


@builtin(numpy="(array, scalar, scalar) float same: scipy.special.betainc({1}, {2}, {0})")
def betainc(x: Value, a: Value, b: Value, tail: Value | None = None) -> Result:
    """betainc(x, a, b), betainc(x, a, b, "upper"): the regularized incomplete beta function."""
    return _incomplete_beta("betainc", "X", tail, x, a, b)


@builtin
def betaincinv(y: Value, a: Value, b: Value, tail: Value | None = None) -> Result:
    """betaincinv(y, a, b), betaincinv(y, a, b, "upper"): the inverse of betainc."""
    return _incomplete_beta("betaincinv", "Y", tail, y, a, b)


def _scaled_lower(x: Floats, a: Floats) -> Floats:
    """SciPy's series would never end for what is infinite, or overflows."""
    growth = special("gammaln")(a + 1) + x - special("xlogy")(a, np.abs(x))
    is_huge = (x == np.inf) | ((x > a) & (growth > 720))
    is_plain = np.isfinite(x + a) & ~is_huge
    series = special("hyp1f1")(1, np.where(is_plain, a, 0) + 1, np.where(is_plain, x, 0))
    return np.select([is_plain, np.isnan(x - a), is_huge, a == np.inf], [series, np.nan, np.inf, 1])


def _gamma_tail(x: Floats, a: Floats, tail: str) -> Floats:
    if tail == "scaledlower":
        return _scaled_lower(x, a)
    scale = np.exp(special("gammaln")(a + 1) + x - special("xlogy")(a, np.abs(x)))
    lower = np.where(a == 0, 1, special("gammainc")(a, x))
    upper = np.where(a == 0, 0, special("gammaincc")(a, x))
    if (x < 0).any():
        scale = scale * np.where(x < 0, np.where(a % 1, np.exp(-1j * np.pi * a), (-1.0) ** a), 1)
        lower = np.where(x < 0, _scaled_lower(x, a) / scale, lower)
        upper = np.where(x < 0, 1 - lower, upper)
    if tail == "scaledupper":
        # Far out, the tail underflows and its scale overflows.
        far = (x > a + 30) & (upper < 1e-5)
        scale = np.where((lower > 0.01) & ~far, _scaled_lower(x, a) / lower, scale)
        scale = np.where((a == np.inf) & (x < a), a, scale)
        return np.where(far, _far_scaled_upper(np.where(far, x, np.inf), a), upper * scale)
    return lower if tail == "lower" else upper


def _far_scaled_upper(x: Floats, a: Floats) -> Floats:
    """Legendre's continued fraction, which settles quickly for x well above a."""
    rest = np.zeros(x.shape)
    for term in range(_FRACTION_TERMS, 0, -1):
        rest = term * (a - term) / (x - a + 2 * term + 1 + rest)
    return a / (x - a + 1 + rest)


@builtin
def gammainc(x: Value, a: Value, tail: Value | None = None) -> Result:
    """gammainc(x, a, tail): the regularized incomplete gamma function.

    The tail is "lower" (the default), "upper", "scaledlower" or "scaledupper".
    """
    (points, shape), originals = _real_arguments("gammainc", "X and A", x, a)
    if (shape < 0).any():
        raise OctaveError("gammainc: A must be non-negative")
    name = _tail(tail, "gammainc", ("lower", "upper", "scaledlower", "scaledupper"))
    if name == "lower" and (points >= 0).all() and shape.all():
        return in_class_of(special("gammainc")(shape, points), *originals)
    return in_class_of(_gamma_tail(points, shape, name), *originals)


@builtin
def gammaincinv(y: Value, a: Value, tail: Value | None = None) -> Result:
    """gammaincinv(y, a), gammaincinv(y, a, "upper"): the inverse of gammainc."""
    (p, shape), originals = _real_arguments("gammaincinv", "Y and A", y, a)
    _require_probabilities(p, "gammaincinv", "Y")
    if (shape <= 0).any():
        raise OctaveError("gammaincinv: A must be strictly positive")
    function = "gammaincinv" if _tail(tail, "gammaincinv") == "lower" else "gammainccinv"
    return in_class_of(special(function)(shape, p), *originals)


def _integral(name: str, compute: Kernel, x: Value) -> Any:
    if not is_numeric(x):
        raise OctaveError(f"{name}: X must be numeric")
    return mapped(name, compute, x)


def _on_negative_axis(array: Floats, result: Numbers, from_size: Kernel) -> Numbers:
    """`result`, with the values on the branch cut computed from the magnitudes there."""
    on_cut = (array.imag == 0) & np.signbit(array.real)
    return np.where(on_cut, from_size(np.abs(array.real)), result) if on_cut.any() else result


def _exponential_integral(z: Floats) -> Numbers:
    result = special("exp1")(z)
    return _on_negative_axis(
        z, result, lambda size: from_parts(-special("expi")(size), -np.sign(size) * np.pi)
    )


def _cosine_integral(z: Floats) -> Numbers:
    sici, half_turn = special("sici"), np.copysign(np.pi, z.imag)
    result = np.where(z == 0, -np.inf, sici(z)[1])
    return _on_negative_axis(z, result, lambda size: from_parts(sici(size)[1], half_turn))


@builtin
def expint(x: Value) -> Result:
    """expint(x): the exponential integral of exp(-t) / t, from x to infinity."""
    return _integral("expint", _exponential_integral, x)


@builtin
def sinint(x: Value) -> Result:
    """sinint(x): the integral of sin(t) / t, from 0 to x."""
    return _integral("sinint", lambda z: np.where(z == 0, z, special("sici")(z)[0]), x)


@builtin
def cosint(x: Value) -> Result:
    """cosint(x): the cosine integral, minus that of cos(t) / t from x to infinity."""
    return _integral("cosint", _cosine_integral, x)


@builtin
def bincoeff(n: Value, k: Value) -> Result:
    """bincoeff(n, k): the binomial coefficient of each pair; n may be negative or fractional."""
    message = "bincoeff: N and K must be of common size or scalars"
    top, bottom = of_common_size([reals(n, "bincoeff"), reals(k, "bincoeff")], message)
    is_negative = top < 0
    size = special("binom")(np.where(is_negative, bottom - top - 1, top), bottom)
    result = np.where(is_negative & (bottom % 2 == 1), -size, size)
    result = np.where(top % 1, result, np.rint(result))
    return np.where((bottom < 0) | (bottom % 1 != 0), np.nan, result)
