"""The rules that a function's record can name for the type of its first output."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.types import Type, plain

Rule = Callable[[Sequence[Type]], Type]
_ARRAY = Type(ty.NUMBERS)
_NUMBER = Type(ty.NUMERIC, ty.SCALAR)


def _elementwise(arguments: Sequence[Type]) -> Type:
    forms = reduce(ty.broadcast, (each.forms for each in arguments), ty.SCALAR)
    is_sparse = any(each.may_be_sparse for each in arguments)
    # `abs(true)` and `max(true, false)` may stay logical.
    kept = ty.LOGICAL * any(each.classes & ty.LOGICAL for each in arguments)
    return Type(ty.NUMERIC | kept, forms, may_be_sparse=is_sparse)


def _rounded(arguments: Sequence[Type]) -> Type:
    is_complex = any(each.may_be_complex for each in arguments)
    return _elementwise(arguments)._replace(may_be_complex=is_complex, may_be_fraction=False)


def _as_test(rule: Rule) -> Rule:
    return lambda arguments: rule(arguments)._replace(
        classes=ty.LOGICAL, may_be_complex=False, may_be_fraction=False
    )


def _reduction(arguments: Sequence[Type]) -> Type:
    is_vector = len(arguments) == 1 and not arguments[0].forms & (ty.MATRIX | ty.N_D)
    return _NUMBER if is_vector else Type(ty.NUMERIC | ty.LOGICAL)


def _extreme(arguments: Sequence[Type]) -> Type:
    """Of an empty vector it is empty, so only the form with two arguments is known."""
    return _elementwise(arguments) if len(arguments) == 2 else _ARRAY


def _size(arguments: Sequence[Type]) -> Type:
    is_one = len(arguments) == 2 and arguments[1].is_scalar
    return ty.COUNT if is_one else plain(ty.DOUBLE, ty.ROW)


def _norm(arguments: Sequence[Type]) -> Type:
    """With "rows" or "columns" it gives a vector."""
    return _ARRAY if any(each.classes & ty.CHAR for each in arguments[1:]) else _NUMBER


def _filled(arguments: Sequence[Type]) -> Type:
    return _ARRAY if arguments else plain(ty.DOUBLE, ty.SCALAR, may_be_fraction=True)


def _class_test(arguments: Sequence[Type]) -> Type:
    return ty.TRUTH if arguments[1:] and arguments[1].is_only(ty.CHAR) else plain(ty.LOGICAL)


RULES: dict[str, Rule] = {
    "array": lambda _: _ARRAY,
    "cell": lambda _: plain(ty.CELL),
    "class_test": _class_test,
    "count": lambda _: ty.COUNT,
    "elementwise": _elementwise,
    "elementwise_test": _as_test(_elementwise),
    "extreme": _extreme,
    "filled": _filled,
    "filled_test": _as_test(_filled),
    "imaginary": lambda arguments: _ARRAY if arguments else Type(ty.DOUBLE, ty.SCALAR),
    "norm": _norm,
    "number": lambda _: _NUMBER,
    "reduction": _reduction,
    "reduction_test": _as_test(_reduction),
    "rounded": _rounded,
    "size": _size,
    "struct": lambda _: plain(ty.STRUCT),
    "test": lambda _: ty.TRUTH,
    "text": lambda _: plain(ty.CHAR),
}
