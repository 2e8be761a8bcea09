"""The kernels that compare whole values, or ask for a value's class."""

from __future__ import annotations

from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import INTEGERS, TEXTS
from pyoctlike.backends.native.ir import Flag
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    boolean,
    holds_for_all,
    numeric,
    refuse_diagonal,
    require_kind,
)
from pyoctlike.backends.native.operators import truth

_CLASSES = {"numeric": ("double", "complex", *INTEGERS), "char": TEXTS, "logical": ("logical",)}


def are_equal(a: Grid, b: Grid) -> Flag:
    """In shape and in each element."""
    code = a.code
    code.guard((a.size > 0) | (b.size > 0))
    is_same = code.cell(a.rows.eq(b.rows) & a.columns.eq(b.columns))
    with code.when(is_same.get()):
        matches = Grid("logical", a.rows, a.columns, lambda i, j: a.at(i, j).eq(b.at(i, j)).real())
        is_same.set(holds_for_all(matches, lambda each: each.ne(0)))
    return is_same.get()


def _equality(call: Call) -> Numeric:
    if len(call.arguments) != 2:
        raise call.refusal()
    a, b = map(as_grid, call.arguments)
    for each in (a, b) if call.parameter == "text" else ():
        require_kind(each, *TEXTS)
    return boolean(are_equal(a, b))


def _ismember(call: Call) -> Numeric:
    wanted, among = call.given(2, "double", *TEXTS)
    if not isinstance(wanted, Number) or (wanted.kind in TEXTS) != (among.kind in TEXTS):
        raise call.refusal()
    refuse_diagonal(among)
    call.code.guard(wanted.real.is_number())
    return boolean(~holds_for_all(among, lambda each: each.ne(wanted.real)))


def _is_of_class(call: Call) -> Numeric:
    if len(call.arguments) != 1:
        raise call.refusal()
    value = numeric(call.arguments[0])
    if call.parameter != "real":
        return boolean(call.code.flag(value.kind in _CLASSES[call.parameter]))
    imaginary = value.imaginary if isinstance(value, Number) else None
    return boolean(imaginary.eq(0) if imaginary else call.code.flag(True))


def _assert(call: Call) -> list[Numeric]:
    """The bytecode raises the error."""
    if call.nargout or not call.arguments:
        raise call.refusal()
    condition, *message = map(numeric, call.arguments)
    if message and not (condition.kind == "logical" and message[0].kind in TEXTS):
        raise call.refusal()
    require_kind(condition, "double", "logical")
    call.code.guard(truth(condition))
    return []


RULES: dict[str, Rule] = {
    "assert": _assert,
    "class": _is_of_class,
    "equality": _equality,
    "ismember": _ismember,
}
