"""The kernels of elementwise functions."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pyoctlike.backends.native import complex_numbers, memory, operators
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import INTEGERS, TEXTS
from pyoctlike.backends.native.ir import Flag, Int, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    combined,
    guard_all,
    guard_several,
    mapped,
    one_double,
    refuse_diagonal,
    require_kind,
)
from pyoctlike.backends.native.ufuncs import call_ufunc

_UFUNCS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}
_FLINTMAX = 2**53


def _libm(call: Call) -> Numeric:
    """A NaN may stand for a complex result."""
    (x,), name = call.given(1, "double", "complex"), call.parameter

    def of_number(number: Real) -> Real:
        result = call.code.libm(name, number)
        call.code.guard(result.is_number())
        return result

    if isinstance(x, Number) and x.imaginary and name in ("exp", "log", "sin", "cos"):
        return complex_numbers.mapped(x, name, of_number, gives_real=False)
    if isinstance(x, Number):
        return mapped(x, "double", of_number)
    refuse_diagonal(x)
    guard_several(x)
    source = memory.data_of(x)
    result, data = memory.scratch("double", x.rows, x.columns)
    call_ufunc(_UFUNCS.get(name, name), "dd", x.size, source, data)
    guard_all(result, Real.is_number)
    return result


def _sqrt(call: Call) -> Numeric:
    (x,) = call.given(1, "double", "complex")
    if isinstance(x, Number) and x.imaginary:
        call.code.guard(x.imaginary.ne(0) | ~(x.real < 0))
        return complex_numbers.mapped(x, "sqrt", lambda each: each.exactly("sqrt"), False)
    guard_all(x, lambda each: ~(each < 0))
    return mapped(x, "double", lambda each: each.exactly("sqrt"))


def _abs(call: Call) -> Numeric:
    (x,) = call.given(1, "double", "complex", *INTEGERS)
    if isinstance(x, Number) and x.imaginary:
        return complex_numbers.mapped(x, "absolute", abs, gives_real=True)
    if x.kind == "double":
        return mapped(x, "double", abs)
    return mapped(x, x.kind, lambda each: operators.saturated(abs(each), x.kind))


def _sign(call: Call) -> Numeric:
    (x,) = call.given(1, "double")
    guard_all(x, Real.is_number)
    return mapped(x, "double", lambda each: (each > 0).real() - (each < 0).real())


def _rounding(call: Call) -> Numeric:
    (x,) = call.given(1, "double", *INTEGERS)
    return mapped(x, x.kind, lambda each: each.exactly(call.parameter))


def _remainder(whole: str) -> Rule:
    """By a positive divisor, of a quotient that is finite."""

    def rule(call: Call) -> Numeric:
        x, divisor = call.given(2, "double", *INTEGERS)
        require_kind(divisor, "double", x.kind)
        if isinstance(divisor, Grid):
            raise call.refusal()
        code, y = call.code, divisor.real
        code.guard((y > 1e-100) & (y < 1e100))
        guard_all(x, lambda each: abs(each) < 1e200)
        if x.kind != "double":
            code.guard(y.is_whole() & ~(y > float(np.iinfo(x.kind).max)))

        def compute(each: Real) -> Real:
            quotient = each / y
            result = each - y * quotient.exactly(whole)
            if y.known is None or y.known % 1:
                # A quotient within rounding error of a whole number leaves nothing.
                left = code.cell(result)
                with code.when(~y.is_whole()):
                    nearest = quotient.exactly("rint")
                    is_exact = abs((quotient - nearest) / nearest) < 2.0**-52
                    left.set(is_exact.choose(code.real(0), result))
                result = left.get()
            result = abs(result) if whole == "floor" else result.exactly("copysign", each)
            return result if x.kind == "double" else result + 0.0

        return mapped(x, x.kind, compute)

    return rule


def of_two_extremes(call: Call) -> Numeric:
    a, b = call.given(2, "double", *INTEGERS)
    kind = a.kind if a.kind != "double" else b.kind
    if kind != "double":
        for each in (a, b):
            require_kind(each, kind, "double")
        a, b = (mapped(each, kind, lambda x: operators.saturated(x, kind)) for each in (a, b))
    if isinstance(a, Grid) or isinstance(b, Grid):
        for each in (a, b):
            refuse_diagonal(each)
            guard_all(each, is_not_negative_zero)

    def pick(x: Real, y: Real) -> Real:
        return ((y > x if call.parameter == "max" else y < x) | ~x.is_number()).choose(y, x)

    return combined(a, b, kind, pick)


def is_not_negative_zero(x: Real) -> Flag:
    """Which of two zeros NumPy takes for the larger depends on the processor."""
    return x.bits().ne(-(2**63))


def _libm_of_two(call: Call) -> Numeric:
    y, x = map(one_double, _numbers(call, 2))
    call.code.guard(y.is_finite() & x.is_finite())
    result = call.code.libm(call.parameter, y, x)
    call.code.guard(result.is_finite())
    return Number("double", result)


def _complex(call: Call) -> Numeric:
    real, imaginary = map(one_double, _numbers(call, 2))
    call.code.guard(imaginary.ne(0))
    return complex_numbers.made(real, imaginary)


def _angle(z: Number) -> Number:
    code = z.real.code
    code.guard(z.real.is_number())
    return Number("double", code.libm("atan2", z.imaginary or code.real(0), z.real))


def _numbers(call: Call, count: int) -> list[Numeric]:
    given = call.given(count)
    if not all(isinstance(each, Number) for each in given):
        raise call.refusal()
    return given


def _as_bits(value: Numeric) -> Int:
    bits = one_double(value).whole()
    bits.code.guard(bits.is_below(_FLINTMAX))
    return bits


def _bits(call: Call) -> Numeric:
    a, b = _numbers(call, 2)
    kinds = {a.kind, b.kind} - {"double"}
    if not kinds:
        return Number("double", _as_bits(a).apply(call.parameter, _as_bits(b)).real())
    kind = kinds.pop()
    if kinds or kind not in INTEGERS:
        raise call.refusal()
    x, y = (
        _as_bits(mapped(each, "double", lambda n: operators.saturated(n, kind))) for each in (a, b)
    )
    return Number(kind, x.apply(call.parameter, y).real())


def _bitshift(call: Call) -> Numeric:
    a, k = _numbers(call, 2)
    require_kind(a, "double", "uint8", "uint16", "uint32")
    bits, steps = _as_bits(mapped(a, "double", lambda x: x)), one_double(k).whole()
    mask = _FLINTMAX - 1 if a.kind == "double" else int(np.iinfo(a.kind).max)
    call.code.guard((steps + 63).is_below(127))
    left, right = steps.at_least(0), (call.code.integer(0) - steps).at_least(0)
    return Number(a.kind, bits.apply("shl", left).apply("lshr", right).apply("and", mask).real())


def _gcd(call: Call) -> Numeric:
    code = call.code
    a, b = (code.cell(_as_bits(Number("double", abs(one_double(x))))) for x in _numbers(call, 2))
    head, found = code.name(), code.name()
    code.go_on(head)
    dividend, divisor = a.get(), b.get()
    code.unless(divisor.ne(0), found)
    a.set(divisor)
    b.set(dividend.apply("urem", divisor))
    code.jump(head)
    code.go_on(found)
    return Number("double", a.get().real())


def _convert(call: Call) -> Numeric:
    (x,), kind = call.given(1), call.parameter
    if kind == "logical":
        return operators.logical(x)
    if kind == "double":
        if isinstance(x, Grid) and x.kind == "double":
            raise call.refusal()
        return x if x.kind == "complex" else mapped(x, kind, lambda each: each)
    if kind == "char":
        require_kind(x, "double")
        if isinstance(x, Grid):
            call.code.guard(x.size > 0)
        guard_all(x, lambda each: each.is_whole() & (each > -1) & (each < 256))
        return mapped(x, kind, abs)
    require_kind(x, "double", "logical", *INTEGERS, *TEXTS)
    return mapped(x, kind, lambda each: operators.saturated(each, kind))


def _test(test: Callable[[Real], Flag]) -> Rule:
    return lambda call: mapped(call.given(1, "double")[0], "logical", lambda x: test(x).real())


def _part(take: Callable[[Number], Number]) -> Rule:
    def rule(call: Call) -> Numeric:
        (z,) = call.given(1, "double", "complex")
        if isinstance(z, Grid):
            raise call.refusal()
        return take(z)

    return rule


RULES: dict[str, Rule] = {
    "abs": _abs,
    "angle": _part(_angle),
    "bits": _bits,
    "bitshift": _bitshift,
    "complex": _complex,
    "conj": _part(complex_numbers.conjugate),
    "convert": _convert,
    "gcd": _gcd,
    "imag": _part(lambda z: Number("double", z.imaginary or z.real.code.real(0))),
    "isfinite": _test(Real.is_finite),
    "isinf": _test(lambda x: abs(x).eq(float("inf"))),
    "isnan": _test(lambda x: ~x.is_number()),
    "libm": _libm,
    "libm_of_two": _libm_of_two,
    "mod": _remainder("floor"),
    "real": _part(lambda z: Number("double", z.real)),
    "rem": _remainder("trunc"),
    "rounding": _rounding,
    "sign": _sign,
    "sqrt": _sqrt,
}
