"""Operators as functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import add, mul, sub
from typing import Any

from pyoctlike.library.define import builtin
from pyoctlike.values import Value, ValueList, operators, ranges


def _binary(symbol: str) -> Callable[..., Any]:
    return lambda a, b: operators.binary(symbol, a, b)


def _chained(symbol: str) -> Callable[..., Any]:
    return lambda a, b, *more: reduce(partial(operators.binary, symbol), (b, *more), a)


def _unary(symbol: str) -> Callable[..., Any]:
    return lambda a: operators.unary(symbol, a)


_ANY: dict[str, Any] = {"keeps_sparse": True}
plus = builtin(
    "plus",
    _chained("+"),
    "plus(a, b, ...): a + b + ...",
    on_numbers=add,
    **_ANY,
    kernel="operator +",
    numpy="operator +",
)
minus = builtin(
    "minus",
    _binary("-"),
    "minus(a, b): a - b.",
    on_numbers=sub,
    **_ANY,
    kernel="operator -",
    numpy="operator -",
)
times = builtin(
    "times",
    _chained(".*"),
    "times(a, b, ...): a .* b .* ...",
    on_numbers=mul,
    **_ANY,
    kernel="operator .*",
    numpy="operator .*",
)
rdivide = builtin(
    "rdivide",
    _binary("./"),
    "rdivide(a, b): a ./ b.",
    **_ANY,
    kernel="operator ./",
    numpy="operator ./",
)
ldivide = builtin(
    "ldivide", _binary(".\\"), "ldivide(a, b): a .\\ b.", **_ANY, numpy="operator .\\"
)
power = builtin(
    "power",
    _binary(".^"),
    "power(a, b): a .^ b.",
    **_ANY,
    numpy="operator .^",
)
mtimes = builtin(
    "mtimes", _chained("*"), "mtimes(a, b, ...): the matrix product.", **_ANY, numpy="operator *"
)
eq = builtin(
    "eq", _binary("=="), "eq(a, b): a == b.", **_ANY, kernel="operator ==", numpy="operator =="
)
ne = builtin(
    "ne", _binary("!="), "ne(a, b): a != b.", **_ANY, kernel="operator !=", numpy="operator !="
)
lt = builtin(
    "lt", _binary("<"), "lt(a, b): a < b.", **_ANY, kernel="operator <", numpy="operator <"
)
le = builtin(
    "le", _binary("<="), "le(a, b): a <= b.", **_ANY, kernel="operator <=", numpy="operator <="
)
gt = builtin(
    "gt", _binary(">"), "gt(a, b): a > b.", **_ANY, kernel="operator >", numpy="operator >"
)
ge = builtin(
    "ge", _binary(">="), "ge(a, b): a >= b.", **_ANY, kernel="operator >=", numpy="operator >="
)
and_ = builtin("and", _chained("&"), "and(a, b, ...): a & b & ...", **_ANY, numpy="operator &")
or_ = builtin("or", _chained("|"), "or(a, b, ...): a | b | ...", **_ANY, numpy="operator |")
not_ = builtin("not", _unary("!"), "not(a): !a.", **_ANY, numpy="operator !", kernel="operator not")
uminus = builtin("uminus", _unary("-"), "uminus(a): -a.", **_ANY)
uplus = builtin("uplus", _unary("+"), "uplus(a): +a.", **_ANY)
transpose = builtin(
    "transpose", _unary(".'"), "transpose(a): a.'.", **_ANY, kernel="transpose", numpy="operator .'"
)
ctranspose = builtin(
    "ctranspose", _unary("'"), "ctranspose(a): a', with conjugates.", **_ANY, numpy="operator '"
)


@builtin(keeps_sparse=True, on_numbers=lambda a, b: a / b, numpy="operator /")
def mrdivide(a: Value, b: Value) -> Any:
    """mrdivide(a, b): Octave's a / b, the x that solves x * b = a."""
    return operators.mrdivide(a, b)


@builtin(keeps_sparse=True, numpy="operator \\")
def mldivide(a: Value, b: Value) -> Any:
    """mldivide(a, b): Octave's a \\ b, the x that solves a * x = b."""
    return operators.binary("\\", a, b)


@builtin(keeps_sparse=True, on_numbers=lambda a, b: float(a) ** b, numpy="operator ^")
def mpower(a: Value, b: Value) -> Any:
    """mpower(a, b): Octave's a ^ b, the matrix power."""
    return operators.binary("^", a, b)


def _with_a_list(start: object, stop: object) -> Value | None:
    """Written files spell `1:s.n` as a call, where a list of values must not become two limits."""
    return ranges.colon(start, stop) if ValueList in (type(start), type(stop)) else None


@builtin(on_two=_with_a_list)
def colon(*limits: Value) -> Any:
    """colon(start, stop), colon(start, step, stop): the range start:step:stop."""
    return ranges.colon(*limits)
