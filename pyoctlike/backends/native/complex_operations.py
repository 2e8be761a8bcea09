"""Arithmetic and functions that give or take a complex matrix, as `values.operators` has them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pyoctlike.backends.native import complex_numbers, memory, operators, reductions
from pyoctlike.backends.native.call import Call
from pyoctlike.backends.native.complex_arrays import (
    by_parts,
    checked,
    conjugate,
    laid_out,
    made,
    parts,
)
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Real
from pyoctlike.backends.native.operands import (
    ComplexArray,
    Grid,
    Number,
    Numeric,
    Storable,
    combined,
    guard_all,
)
from pyoctlike.backends.native.ufuncs import call_ufunc


def is_complex(value: Storable) -> bool:
    return isinstance(value, ComplexArray) or value.kind == "complex"


def applies(*operands: Storable) -> bool:
    return any(map(is_complex, operands)) and not all(isinstance(x, Number) for x in operands)


def binary(symbol: str, x: Storable, y: Storable) -> Storable:
    for each in (x, y):
        if isinstance(each, Number) and each.imaginary:
            each.real.code.guard(each.imaginary.ne(0))
    (a, b), (c, d) = parts(x), parts(y)
    if symbol == "*" and not (isinstance(x, Number) or isinstance(y, Number)):
        return _inner_product(laid_out(a, b), laid_out(c, d))
    if isinstance(y, Number) or symbol == "*":
        symbol = {"*": ".*", "/": "./"}.get(symbol, symbol)
    apply, times = partial(operators.elementwise, symbol), partial(operators.elementwise, ".*")
    if symbol in ("+", "-"):
        return made(apply(a, c), apply(b, d))
    if symbol in (".*", "./") and not is_complex(y):
        return made(apply(a, c), apply(b, c))
    if symbol == ".*" and not is_complex(x):
        return made(times(a, c), times(a, d))
    if symbol == ".*":
        real = operators.elementwise("-", times(a, c), times(b, d))
        return made(real, operators.elementwise("+", times(a, d), times(b, c)))
    if symbol == "./":
        dividend = laid_out(*(_spread(part, c) for part in (a, b)))
        divisor = laid_out(*(_spread(part, a) for part in (c, d)))
        size = dividend.shape[0] * dividend.shape[1]
        result = laid_out(*parts(dividend))
        call_ufunc("divide", "DDD", size, dividend.data, divisor.data, result.data)
        return checked(result)
    raise Unsupported(f"it has {symbol} with a complex array")


def _spread(part: Numeric, other: Numeric) -> Numeric:
    return combined(part, other, "double", lambda x, _: x)


def _inner_product(row: ComplexArray, column: ComplexArray) -> Number:
    if not row.shape[0].known == 1 == column.shape[1].known:
        raise Unsupported("it has a product of complex matrices other than a row by a column")
    code, length = row.data.code, row.shape[1]
    code.guard(length.eq(column.shape[0]) & (length > 1))
    one, result = code.integer(1), code.stack("double", 2)
    zdotu = code.module.symbol("blas.cblas_zdotu_sub")
    code.do(zdotu, length, row.data, one, column.data, one, result)
    return complex_numbers.made(result.load(Real) + 0.0, result.at(1).load(Real))


def _exp(call: Call, array: ComplexArray) -> Storable:
    source, result = (laid_out(*parts(array)) for _ in range(2))
    checked(source)
    call_ufunc("exp", "DD", array.part(0).size, source.data, result.data)
    return checked(result)


def _abs(call: Call, array: ComplexArray) -> Grid:
    result, data = memory.scratch("double", *array.shape)
    call_ufunc("absolute", "Dd", result.size, laid_out(*parts(array)).data, data)
    guard_all(result, Real.is_finite)
    return result


def _sum(call: Call, array: ComplexArray) -> Storable:
    def of_part(part: Numeric) -> Numeric:
        total = reductions.RULES["sum"](call._replace(arguments=[part, *call.arguments[1:]]))
        assert not isinstance(total, list)
        return total

    return by_parts(array, of_part)


# By the kernel that a function's record names.
_FUNCTIONS: dict[str, Callable[[Call, ComplexArray], Storable]] = {
    "abs": _abs,
    "conj": lambda call, array: conjugate(array),
    "imag": lambda call, array: memory.copied(array.part(1)),
    "libm exp": _exp,
    "real": lambda call, array: memory.copied(array.part(0)),
    "sum": _sum,
}


def function(call: Call, array: ComplexArray) -> Storable:
    """One whose first argument is `array`."""
    rule = _FUNCTIONS.get(call.function.kernel)
    if rule is None or (call.arguments[1:] and rule is not _sum):
        raise Unsupported(f"it calls {call.function.name} on a complex array")
    return rule(call, array)
