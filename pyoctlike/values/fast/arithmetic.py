"""Octave's operators on any values, where a 1x1 double is a bare float."""

from __future__ import annotations

from math import pow as real_power
from typing import Any

from pyoctlike.values import operators
from pyoctlike.values.matrix import Matrix
from pyoctlike.values.scalar import MINUS_INFINITY, Scalar, bare
from pyoctlike.values.typed_scalar import Element

# For these, Python's `*` and `/` are nothing but elementwise.
_PLAIN = {float, Scalar, Matrix, Element}


def mtimes(a: Any, b: Any) -> Any:
    result = a * b if type(a) is type(b) is float else a @ b
    return result.real if type(result) is Scalar else result


def times(a: Any, b: Any) -> Any:
    return a * b if type(a) in _PLAIN and type(b) in _PLAIN else bare(operators.binary(".*", a, b))


def rdivide(a: Any, b: Any) -> Any:
    if type(a) in _PLAIN and type(b) in _PLAIN:
        try:
            return a / b
        except ZeroDivisionError:
            pass
    return bare(operators.binary("./", a, b))


def mrdivide(a: Any, b: Any) -> Any:
    if type(a) in _PLAIN and (type(b) is float or type(b) is Element):
        return rdivide(a, b)
    return bare(operators.binary("/", a, b))


def mldivide(a: Any, b: Any) -> Any:
    return bare(operators.binary("\\", a, b))


def ldivide(a: Any, b: Any) -> Any:
    return bare(operators.binary(".\\", a, b))


def power(base: Any, exponent: Any) -> Any:
    if type(base) is float:
        if type(exponent) is float and base != MINUS_INFINITY:
            try:
                return real_power(base, exponent)
            except (ArithmeticError, ValueError):
                pass
        base = Scalar(base)
    return bare(base**exponent)


def mpower(base: Any, exponent: Any) -> Any:
    if type(base) in (float, Scalar, Element) and type(exponent) is float:
        return power(base, exponent)
    return bare(operators.binary("^", base, exponent))


def ctranspose(value: Any) -> Any:
    return value if type(value) is float else value.H


def transpose(value: Any) -> Any:
    return value if type(value) is float else value.T


BINARY = {"*": mtimes, "/": mrdivide, "^": mpower, "\\": mldivide}
BINARY |= {".*": times, "./": rdivide, ".^": power, ".\\": ldivide}
UNARY = {"'": ctranspose, ".'": transpose}
