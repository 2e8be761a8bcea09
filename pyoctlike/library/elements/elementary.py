"""Powers, logarithms and the parts of complex numbers."""

from __future__ import annotations

import math
from functools import reduce
from typing import Any

import numpy as np

from pyoctlike.library.arguments.short_cuts import on_doubles
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    as_sparse,
    float_pair,
    floats,
    from_parts,
    going_complex,
    in_class_of,
    mapped,
    mapper,
    of_common_size,
    reals,
    stored_like,
)
from pyoctlike.values import (
    Matrix,
    OctaveError,
    Sparse,
    Text,
    Value,
    aligned,
    from_array,
    full_value,
    has_numbers,
    logicals,
    numbers,
    operators,
    type_name,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Kernel
from pyoctlike.values.typed_scalar import COMPLEX, Element, element_of


def _is_negative(array: Floats) -> Any:
    return array < 0


def _for_all_reals(compute: Kernel) -> Kernel:
    return going_complex(compute, _is_negative, compute)


def _abs_of_integers(array: Integers) -> Integers:
    return np.abs(np.maximum(array, -np.iinfo(array.dtype).max if array.dtype.kind == "i" else 0))


def _sign(array: Floats) -> Floats:
    if array.dtype.kind != "c":
        return np.sign(array)
    size = np.abs(array)
    return np.where(size == 0, 0, from_parts(array.real / size, array.imag / size))


_sqrt, _log, _log2, _log10 = map(_for_all_reals, (np.sqrt, np.log, np.log2, np.log10))


def _log1p_of(z: Floats) -> Floats:
    if z.dtype.kind != "c":
        return np.log1p(z)
    # NumPy adds the 1 first, which loses a small z.
    size = np.log1p(z.real * (2 + z.real) + z.imag * z.imag) / 2
    return np.where(np.abs(z) < 0.5, from_parts(size, np.arctan2(z.imag, 1 + z.real)), np.log1p(z))


_log1p = going_complex(_log1p_of, lambda array: array < -1, _log1p_of)


@builtin(
    on_one=on_doubles(np.abs),
    on_numbers=abs,
    **SPARSE,
    result="elementwise",
    kernel="abs",
    numpy="magnitude",
)
def abs_(z: Value) -> Result:
    """abs(z): the magnitude of each element."""
    return mapped("abs", np.abs, z, _abs_of_integers)


@builtin(
    on_numbers=lambda x: 1.0 if x > 0 else -1.0 if x < 0 else abs(x),
    **SPARSE,
    result="elementwise",
    kernel="sign",
    numpy="(array) kept same: np.sign({0})",
)
def sign(x: Value) -> Any:
    """sign(x): -1, 0 or 1 for each element; for a complex one, x / abs(x)."""
    return mapped("signum", _sign, x, np.sign)


@builtin
def signbit(x: Value) -> Result:
    """signbit(x): whether the sign bit is set, as it is for -0."""
    return np.signbit(reals(x, "signbit"))


@builtin(
    on_one=on_doubles(_sqrt),
    on_numbers=math.sqrt,
    **SPARSE,
    result="elementwise",
    kernel="sqrt",
    numpy="each np.sqrt np.emath.sqrt",
)
def sqrt(x: Value) -> Any:
    """sqrt(x): the square root of each element, complex for a negative one."""
    return mapped("sqrt", _sqrt, x)


def _exp(x: Floats) -> Floats:
    """NumPy's own routine for singles is often out by one in the last place."""
    return np.exp(x, dtype=np.float64).astype(np.float32) if x.dtype == np.float32 else np.exp(x)


@builtin(
    on_one=on_doubles(np.exp),
    on_numbers=math.exp,
    **SPARSE,
    result="elementwise",
    kernel="libm exp",
    numpy="each np.exp",
)
def exp(x: Value) -> Any:
    """exp(x): e to the power of each element."""
    return mapped("exp", _exp, x)


@builtin(on_numbers=math.expm1, **SPARSE, kernel="libm expm1", numpy="each np.expm1")
def expm1(x: Value) -> Result:
    """expm1(x): exp(x) - 1, accurate near zero."""
    return mapped("expm1", np.expm1, x)


@builtin(
    on_one=on_doubles(_log),
    on_numbers=lambda x: math.log(x),
    **SPARSE,
    result="elementwise",
    kernel="libm log",
    numpy="each np.log np.emath.log",
)
def log(x: Value) -> Result:
    """log(x): the natural logarithm of each element, complex for a negative one."""
    return mapped("log", _log, x)


@builtin(
    on_numbers=math.log10,
    **SPARSE,
    result="elementwise",
    kernel="libm log10",
    numpy="each np.log10 np.emath.log10",
)
def log10(x: Value) -> Any:
    """log10(x): the logarithm to base 10."""
    return mapped("log10", _log10, x)


@builtin(on_numbers=math.log1p, **SPARSE, kernel="libm log1p", numpy="each np.log1p")
def log1p(x: Value) -> Result:
    """log1p(x): log(1 + x), accurate near zero."""
    return mapped("log1p", _log1p, x)


@builtin(
    on_numbers=math.log2,
    **SPARSE,
    result="elementwise",
    kernel="libm log2",
    numpy="each np.log2 np.emath.log2",
)
def log2(x: Value, *, nargout: int = 1) -> Result:
    """log2(x): the logarithm to base 2. [f, e] = log2(x) splits x into f .* 2 .^ e."""
    if nargout < 2:
        return mapped("log2", _log2, x)
    array = floats(x, "log2")
    fraction, exponent = np.frexp(np.abs(array) if array.dtype.kind == "c" else array)
    if array.dtype.kind == "c":
        fraction = from_parts(np.ldexp(array.real, -exponent), np.ldexp(array.imag, -exponent))
    # For Inf and NaN, each C library gives an exponent of its own.
    return fraction, np.where(np.isfinite(array), exponent, 0).astype(array.real.dtype)


@builtin(**SPARSE, numpy="each np.cbrt")
def cbrt(x: Value) -> Value:
    """cbrt(x): the real cube root."""
    return stored_like(_real_root(reals(x, "cbrt"), 3), x)


def _real_root(x: Any, degree: float) -> Floats:
    if degree == 3:
        root = np.cbrt(x)
    else:
        root = np.sign(x) * np.abs(x) ** (1 / degree) if degree % 2 == 1 else x ** (1 / degree)
    if not degree % 1 and degree > 0:
        # One step of Newton's method makes exact roots come out exact.
        better = root - (root - x / root ** (degree - 1)) / degree
        return np.where(np.isfinite(better), better, root)
    return root


@builtin(
    numpy="(array, 3) float same: np.cbrt({0}); "
    "(array, scalar) float same: np.sign({0}) * abs({0}) ** (1 / {1})"
)
def nthroot(x: Value, n: Value) -> Result:
    """nthroot(x, n): the real n-th root, negative for a negative x and an odd n."""
    array, degrees = floats(x, "nthroot"), floats(n, "nthroot")
    if array.dtype.kind == "c":
        raise OctaveError("nthroot: X must not contain complex values")
    if degrees.size != 1 or degrees.dtype.kind == "c" or degrees.item() == 0:
        raise OctaveError("nthroot: N must be a real nonzero scalar")
    degree = degrees.item()
    if degree % 2 != 1 and (array < 0).any():
        raise OctaveError("nthroot: N must be an odd integer if X contains negative values")
    root = _real_root(array, abs(degree))
    return in_class_of(1 / root if degree < 0 else root, array, degrees)


def _only_real(name: str, result: Any) -> Elements:
    if result.dtype.kind == "c":
        raise OctaveError(f"{name}: produced complex result")
    return result


@builtin(on_numbers=math.sqrt)
def realsqrt(x: Value) -> Result:
    """realsqrt(x): the square root; an error if it is complex."""
    return _only_real("realsqrt", mapped("sqrt", _sqrt, x))


@builtin
def reallog(x: Value) -> Result:
    """reallog(x): the natural logarithm; an error if it is complex."""
    return _only_real("reallog", mapped("log", _log, x))


@builtin
def realpow(x: Value, y: Value) -> Result:
    """realpow(x, y): x .^ y; an error if it is complex."""
    return _only_real("realpow", operators.binary(".^", x, y).array)


def _float_argument(value: Value, caller: str) -> Floats:
    value = full_value(value)
    if not has_numbers(value) or value.array.dtype.kind not in "fc":
        raise OctaveError(f"{caller}: wrong type argument '{type_name(value)}'")
    return value.array


@builtin(**SPARSE, numpy="(array) same: 2.0 ** {0}")
def pow2(x: Value, e: Value | None = None) -> Value:
    """pow2(x): 2 .^ x. pow2(x, e): x .* 2 .^ fix(e)."""
    array = _float_argument(x, "pow2")
    if e is None:
        return stored_like(np.exp2(array), x)
    exponent = _float_argument(e, "pow2")
    array, exponent = float_pair(array.real, np.trunc(exponent.real), "pow2")
    return stored_like(np.ldexp(array, np.clip(exponent, -1e5, 1e5).astype(np.intc)), x)


@builtin(numpy="(scalar) int scalar: math.ceil(math.log2(abs({0}) or 1))")
def nextpow2(x: Value) -> Result:
    """nextpow2(x): the smallest whole n with 2 ^ n >= abs(x)."""
    if not has_numbers(x) or isinstance(x, Text) or x.array.dtype.kind == "b":
        raise OctaveError("nextpow2: X must be numeric")
    if x.array.dtype.kind == "c":
        raise OctaveError("nextpow2: X must be real")
    if x.array.dtype.kind in "iu":
        below = np.maximum(np.abs(x.array.astype(object)) - 1, 0)
        return np.frompyfunc(int.bit_length, 1, 1)(below).astype(x.array.dtype)
    fraction, exponent = np.frexp(np.abs(x.array))
    powers = np.where(np.isfinite(fraction), exponent - (fraction == 0.5), fraction)
    return powers.astype(x.array.real.dtype)


@builtin(
    # This is the C library's hypot, as Octave's and NumPy's are. `math.hypot` is Python's own.
    on_numbers=lambda x, y: abs(complex(x, y)),
    kernel="libm_of_two hypot",
    **SPARSE,
    result="elementwise",
    numpy="pair float np.hypot({0}, {1})",
)
def hypot(x: Value, y: Value, *more: Value) -> Value:
    """hypot(x, y, ...): sqrt(x.^2 + y.^2 + ...), without overflow."""
    parts = (x, y, *more)
    sizes = (np.abs(floats(part, "hypot")) for part in parts)
    result = reduce(lambda a, b: np.hypot(*float_pair(a, b, "hypot")), sizes)
    return stored_like(result, *parts)


def _angle(array: Floats) -> Floats:
    if array.dtype.kind == "c":
        return np.angle(array)
    return np.signbit(array) * array.dtype.type(np.pi)


def _real_part(array: Any) -> Any:
    """A copy, since BLAS rounds by the distance between the elements."""
    return array.real.copy("K") if array.dtype.kind == "c" else array


def _imaginary_part(array: Any) -> Any:
    return array.imag.copy("K")


real = builtin(
    "real",
    mapper("real", _real_part, np.real),
    "real(z): the real part.",
    on_numbers=float,
    **SPARSE,
    result="elementwise",
    kernel="real",
    numpy="(array) float same: np.real({0})",
)
imag = builtin(
    "imag",
    mapper("imag", _imaginary_part, np.zeros_like),
    "imag(z): the imaginary part.",
    **SPARSE,
    result="elementwise",
    kernel="imag",
    numpy="(array) float same: np.imag({0})",
)
conj = builtin(
    "conj",
    mapper("conj", np.conj, np.real),
    "conj(z): the conjugate.",
    **SPARSE,
    result="elementwise",
    kernel="conj",
    numpy="(array) kept same: np.conj({0})",
)


def _angle_of_number(z: object) -> float | None:
    is_complex = type(z) is Element and z._detail[1] is COMPLEX
    return math.atan2(z._detail[0].imag, z._detail[0].real) if is_complex else None  # type: ignore[attr-defined]


arg = builtin(
    "arg",
    mapper("arg", _angle),
    "arg(z): the phase, from -pi to pi.",
    on_one=_angle_of_number,
    on_numbers=lambda x: math.atan2(0, x) if x == x else 0.0,
    **SPARSE,
    kernel="angle",
    numpy="(array) float same: np.angle({0})",
)
angle = builtin(
    "angle",
    mapper("arg", _angle),
    "angle(z): the phase, as arg(z).",
    on_one=_angle_of_number,
    on_numbers=lambda x: math.atan2(0, x) if x == x else 0.0,
    **SPARSE,
    kernel="angle",
    numpy="(array) float same: np.angle({0})",
)


def _complex_of_numbers(re: object, im: object) -> Value | None:
    if type(re) is float and type(im) is float and im and math.isfinite(re + im):
        return element_of(complex(re, im), COMPLEX)
    return None


@builtin(
    on_two=_complex_of_numbers,
    **SPARSE,
    kernel="complex",
    numpy="(scalar, scalar) complex scalar: complex({0}, {1}); "
    "(array, scalar) complex same: {0} + 1j * {1}",
)
def complex_(re: Value, im: Value | None = None) -> Value:
    """complex(re), complex(re, im): a complex array, even where the imaginary part is zero."""
    given = (re,) if im is None else (re, im)
    if not all(has_numbers(full_value(part)) for part in given):
        raise OctaveError("complex: invalid conversion")
    first = floats(re, "complex")
    if im is None:
        result = from_parts(first.real, first.imag)
    else:
        parts = [first.real, floats(im, "complex").real]
        parts = of_common_size(parts, "complex: dimension mismatch")
        result = from_parts(*float_pair(parts[0], parts[1], "complex"))
    return as_sparse(result) if all(isinstance(p, Sparse) for p in given) else Matrix.of(result)


@builtin(**SPARSE, result="elementwise_test", numpy="pair bool {0} != {1}", kernel="operator xor")
def xor(x: Value, y: Value, *more: Value) -> Value:
    """xor(x, y, ...): true where an odd number of the arguments are nonzero."""
    parts = (x, y, *more)
    flags = (logicals(from_array(numbers(full_value(part), "xor"))) for part in parts)
    try:
        result = reduce(lambda a, b: np.not_equal(*aligned(a, b, "xor")), flags)
    except OctaveError as error:
        if error.identifier != "Octave:nonconformant-args":
            raise
        raise OctaveError("xor: X and Y must be of compatible size or scalars") from None
    return stored_like(result, *parts)
