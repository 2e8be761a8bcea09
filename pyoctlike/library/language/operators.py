"""Operators as functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import add, mul, sub
from typing import Any

from pyoctlike.library.define import builtin
from pyoctlike.values import Value, operators, ranges


def _binary(symbol: str) -> Callable[..., Any]:
    return lambda a, b: operators.binary(symbol, a, b)


def _chained(symbol: str) -> Callable[..., Any]:
    return lambda a, b, *more: reduce(partial(operators.binary, symbol), (b, *more), a)


def _unary(symbol: str) -> Callable[..., Any]:
    return lambda a: operators.unary(symbol, a)


_ANY: dict[str, Any] = {"keeps_sparse": True}
plus = builtin("plus", _chained("+"), "plus(a, b, ...): a + b + ...", on_numbers=add, **_ANY)
minus = builtin("minus", _binary("-"), "minus(a, b): a - b.", on_numbers=sub, **_ANY)
times = builtin("times", _chained(".*"), "times(a, b, ...): a .* b .* ...", on_numbers=mul, **_ANY)
rdivide = builtin("rdivide", _binary("./"), "rdivide(a, b): a ./ b.", **_ANY)
ldivide = builtin("ldivide", _binary(".\\"), "ldivide(a, b): a .\\ b.", **_ANY)
power = builtin("power", _binary(".^"), "power(a, b): a .^ b.", **_ANY)
mtimes = builtin("mtimes", _chained("*"), "mtimes(a, b, ...): the matrix product.", **_ANY)
eq = builtin("eq", _binary("=="), "eq(a, b): a == b.", **_ANY)
ne = builtin("ne", _binary("!="), "ne(a, b): a != b.", **_ANY)
lt = builtin("lt", _binary("<"), "lt(a, b): a < b.", **_ANY)
le = builtin("le", _binary("<="), "le(a, b): a <= b.", **_ANY)
gt = builtin("gt", _binary(">"), "gt(a, b): a > b.", **_ANY)
ge = builtin("ge", _binary(">="), "ge(a, b): a >= b.", **_ANY)
and_ = builtin("and", _chained("&"), "and(a, b, ...): a & b & ...", **_ANY)
or_ = builtin("or", _chained("|"), "or(a, b, ...): a | b | ...", **_ANY)
not_ = builtin("not", _unary("!"), "not(a): !a.", **_ANY)
uminus = builtin("uminus", _unary("-"), "uminus(a): -a.", **_ANY)
uplus = builtin("uplus", _unary("+"), "uplus(a): +a.", **_ANY)
transpose = builtin("transpose", _unary(".'"), "transpose(a): a.'.", **_ANY)
ctranspose = builtin("ctranspose", _unary("'"), "ctranspose(a): a', with conjugates.", **_ANY)


@builtin(keeps_sparse=True, on_numbers=lambda a, b: a / b)
def mrdivide(a: Value, b: Value) -> Any:
    """mrdivide(a, b): Octave's a / b, the x that solves x * b = a."""
    return operators.mrdivide(a, b)


@builtin(keeps_sparse=True)
def mldivide(a: Value, b: Value) -> Any:
    """mldivide(a, b): Octave's a \\ b, the x that solves a * x = b."""
    return operators.binary("\\", a, b)


@builtin(keeps_sparse=True, on_numbers=lambda a, b: float(a) ** b)
def mpower(a: Value, b: Value) -> Any:
    """mpower(a, b): Octave's a ^ b, the matrix power."""
    return operators.binary("^", a, b)


@builtin
def colon(*limits: Value) -> Any:
    """colon(start, stop), colon(start, step, stop): the range start:step:stop."""
    return ranges.colon(*limits)
