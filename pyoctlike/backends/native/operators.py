"""The elementwise operators, and truth, as `values.operators` and its short cuts have them."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from pyoctlike.backends.native import complex_numbers, memory
from pyoctlike.backends.native.interface import INTEGERS
from pyoctlike.backends.native.ir import Flag, Int, Real
from pyoctlike.backends.native.operands import (
    VIEW,
    Grid,
    Number,
    Numeric,
    as_grid,
    boolean,
    combined,
    guard_all,
    guard_several,
    holds_for_all,
    mapped,
    real_of,
    refuse_diagonal,
    require_kind,
)

_ARITHMETIC: dict[str, Callable[[Real, Real], Real]] = {"+": operator.add, "-": operator.sub}
_ARITHMETIC |= {".*": operator.mul, "./": operator.truediv}
_COMPARISONS = {"==": "oeq", "!=": "une", "<": "olt", "<=": "ole", ">": "ogt", ">=": "oge"}
_NEARLY_HALF = 0.49999999999999994


def elementwise(symbol: str, a: Numeric, b: Numeric) -> Numeric:
    if "diagonal" in (getattr(a, "form", ""), getattr(b, "form", "")):
        return _diagonal_sum(symbol, a, b)
    if symbol in _COMPARISONS:
        return combined(a, b, "logical", lambda x, y: x.compare(_COMPARISONS[symbol], y).real())
    if symbol in ("&", "|"):
        join = operator.and_ if symbol == "&" else operator.or_
        a, b = logical(a), logical(b)
        return combined(a, b, "logical", lambda x, y: join(x.ne(0), y.ne(0)).real())
    if symbol == ".\\":
        return elementwise("./", b, a)
    if "complex" in (a.kind, b.kind) and isinstance(a, Number) and isinstance(b, Number):
        return complex_numbers.arithmetic(symbol, a, b, power_of_numbers)
    if symbol == ".^":
        return _power(a, b)
    compute, classes = _ARITHMETIC[symbol], {a.kind, b.kind}.intersection(INTEGERS)
    if not classes:
        result = combined(a, b, "double", compute)
        if isinstance(result, Grid) and symbol == ".*":
            result.is_mostly_zero = any(getattr(each, "is_mostly_zero", False) for each in (a, b))
            for each in (a, b):
                if isinstance(each, Grid):
                    part = each.data if each.origin is VIEW else None
                    result.streamed += (part,) if part else each.streamed
        return result
    kind = classes.pop()
    for each in (a, b):
        require_kind(each, kind, "double", "logical")
    return combined(a, b, kind, lambda x, y: saturated(compute(x, y), kind))


def saturated(x: Real, kind: str) -> Real:
    code, limits = x.code, np.iinfo(kind)
    low, high = code.real(limits.min), code.real(limits.max)
    clamped = (x < low).choose(low, (x > high).choose(high, x))
    rounded = (clamped + code.real(_NEARLY_HALF).exactly("copysign", clamped)).exactly("trunc")
    return x.is_number().choose(rounded + 0.0, code.real(0))


def on_diagonal(grid: Grid, compute: Callable[[Int], Real]) -> Grid:
    def at(row: Int, column: Int) -> Real:
        return row.eq(column).choose(compute(row), grid.code.real(0))

    return Grid("double", grid.rows, grid.columns, at, form="diagonal")


def _diagonal_sum(symbol: str, a: Numeric, b: Numeric) -> Numeric:
    if symbol not in ("+", "-") or any(isinstance(x, Grid) and x.is_vector for x in (a, b)):
        refuse_diagonal(a)
        refuse_diagonal(b)
    require_kind(a, "double")
    require_kind(b, "double")
    result = as_grid(combined(a, b, "double", _ARITHMETIC[symbol]))
    return replace(result, form="diagonal") if as_grid(a).form == as_grid(b).form else result


def _power(base: Numeric, exponent: Numeric) -> Numeric:
    require_kind(base, "double", "complex")
    require_kind(exponent, "double", "complex")
    if isinstance(base, Number) and isinstance(exponent, Number):
        return Number("double", power_of_numbers(base.real, exponent.real))
    guard_several(base)
    guard_several(exponent)
    code = as_grid(base).code
    if isinstance(exponent, Number) and (way := _BY_MULTIPLYING.get(exponent.real.known or 0)):
        return mapped(base, "double", way)
    special = _BY_MULTIPLYING if isinstance(exponent, Number) else {}

    def compute(x: Real, y: Real) -> Real:
        result = code.libm("pow", x, y)
        for power, multiply in special.items():
            result = y.eq(power).choose(multiply(x), result)
        return result

    # One negative base and one fractional exponent, even apart, make the whole power complex.
    code.guard(holds_for_all(base, lambda x: ~(x < 0)) | holds_for_all(exponent, Real.is_whole))
    return memory.copied(as_grid(combined(base, exponent, "double", compute)))


_BY_MULTIPLYING: dict[float, Callable[[Real], Real]] = {
    2: lambda x: x * x,
    3: lambda x: x * x * x,
    -1: lambda x: x.code.real(1) / x,
}


@cache
def _pow_is_nearly_exact() -> bool:
    """glibc's `pow` is within 0.04 of a last place before it rounds."""
    try:
        return bool(os.confstr("CS_GNU_LIBC_VERSION"))
    except (AttributeError, OSError, ValueError):
        return False


def power_of_numbers(base: Real, exponent: Real) -> Real:
    """The C library's `pow`, which is not always the nearest double, even for a square."""
    code = base.code
    square = base * base
    result, is_settled = code.cell(square), code.flag(False)
    if exponent.known == 2 and _pow_is_nearly_exact():
        # Unless the exact square is near the middle between two doubles, both round alike.
        error = base.exactly("fma", base, -square)
        is_settled = (square + error * 1.125).eq(square) & (square > 1e-280)
    with code.when(~is_settled):
        result.set(code.libm("pow", base, exponent))
        code.guard(result.get().is_finite())
    return result.get()


def negated(value: Numeric) -> Numeric:
    if isinstance(value, Number) and value.imaginary:
        return Number("complex", -value.real, value.real.code.real(0) - value.imaginary)
    if isinstance(value, Grid) and value.form == "diagonal":
        grid = value
        return on_diagonal(grid, lambda at: -grid.at(at, at))
    if (kind := value.kind) in INTEGERS:
        return mapped(value, kind, lambda x: saturated(-x, kind))
    return mapped(value, "double", operator.neg)


def transposed(value: Numeric, conjugates: bool) -> Numeric:
    if isinstance(value, Number):
        return complex_numbers.conjugate(value) if conjugates else value
    grid = value
    return Grid(
        grid.kind,
        grid.columns,
        grid.rows,
        lambda row, column: grid.at(column, row),
        grid.data if grid.is_vector else None,
        "diagonal" if grid.form == "diagonal" else "array",
        VIEW if grid.origin else None,
        is_strided=grid.is_strided,
    )


def logical(value: Numeric) -> Numeric:
    if value.kind == "logical":
        return value
    require_kind(value, "double")
    guard_all(value, Real.is_number)
    return mapped(value, "logical", lambda x: x.ne(0).real())


def inverted(value: Numeric) -> Numeric:
    if isinstance(value, Number):
        return boolean(~truth(value))
    return mapped(logical(value), "logical", lambda x: x.eq(0).real())


def truth(value: Numeric) -> Flag:
    """Of a condition. What an empty array or a NaN means there is left to the bytecode."""
    if isinstance(value, Number):
        value = real_of(value)
    else:
        value.code.guard(value.size > 0)
    if value.kind == "double":
        guard_all(value, Real.is_number)
    return holds_for_all(value, lambda x: x.ne(0))
