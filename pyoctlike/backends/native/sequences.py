"""The kernels that go along a vector: running sums, differences, orders and polynomials."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.backends.native import elementary, memory
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import LEFT_TO_NUMPY, TEXTS
from pyoctlike.backends.native.ir import Int, Pointer, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    guard_all,
    mapped,
    one_double,
    refuse_diagonal,
)

# Inserting takes time as the square of the length.
_LONGEST_SORTED = 200


def _along(vector: Grid, length: Int, element: Callable[[Int], Real]) -> Grid:
    """A vector that points the same way."""
    one = length.code.integer(1)
    if vector.rows.known == 1:
        return Grid(vector.kind, one, length, lambda row, column: element(column))
    return Grid(vector.kind, length, one, lambda row, column: element(row))


def _scratch_like(vector: Grid) -> tuple[Grid, Pointer]:
    return memory.scratch("double", vector.rows, vector.columns)


def _running(call: Call) -> Numeric:
    code, vector = call.code, call.vector(*call.given(1, "double", "logical"))
    step = Real.__add__ if call.parameter == "sum" else Real.__mul__
    result, data = _scratch_like(vector)
    # These leave any number as it is, -0 too.
    so_far = code.cell(code.real(-0.0 if call.parameter == "sum" else 1))
    code.spend(vector.size)
    with code.counting(vector.size) as at:
        so_far.set(step(so_far.get(), vector.linear(at)))
        data.at(at).store(so_far.get())
    return result


def _diff(call: Call) -> Numeric:
    vector = call.vector(*call.given(1, "double"))
    return _along(vector, vector.size - 1, lambda at: vector.linear(at + 1) - vector.linear(at))


def _flip(call: Call) -> Numeric:
    vector = call.vector(*call.given(1, "double", "logical", *TEXTS))
    if call.parameter not in ("", "row" if vector.rows.known == 1 else "column"):
        raise call.refusal()
    return _along(vector, vector.size, lambda at: vector.linear(vector.size - 1 - at))


def _circshift(call: Call) -> Numeric:
    source, shift = call.given(2, "double", "logical")
    vector, steps = call.vector(source), one_double(shift).whole()
    call.code.guard((steps + 2**31).is_below(2**32))
    back = vector.size - steps.apply("srem", vector.size)
    return _along(
        vector, vector.size, lambda at: vector.linear((at + back).apply("urem", vector.size))
    )


def _sort(call: Call) -> list[Numeric]:
    """By insertion, which is stable."""
    code, options = call.code, [getattr(each, "literal", None) for each in call.arguments[1:]]
    if options not in ([], ["ascend"], ["descend"]):
        raise call.refusal()
    vector = call.vector(*call._replace(arguments=call.arguments[:1]).given(1, "double"))
    code.guard(vector.size <= _LONGEST_SORTED, LEFT_TO_NUMPY)
    guard_all(vector, lambda each: each.is_number() & elementary.is_not_negative_zero(each))
    (values, in_order), (places, came_from) = _scratch_like(vector), _scratch_like(vector)
    code.burn(vector.size * vector.size)
    with code.counting(vector.size) as at:
        each, gap, found = vector.linear(at), code.cell(at), code.name()
        with code.counting(at):
            before = in_order.at(gap.get() - 1).load(Real)
            code.unless(before < each if options == ["descend"] else before > each, found)
            in_order.at(gap.get()).store(before)
            came_from.at(gap.get()).store(came_from.at(gap.get() - 1).load(Real))
            gap.set(gap.get() - 1)
        code.go_on(found)
        in_order.at(gap.get()).store(each)
        came_from.at(gap.get()).store((at + 1).real())
    return [values, places]


def _cross(call: Call) -> Numeric:
    a, b = map(call.vector, call.given(2, "double"))
    code = call.code
    code.guard(a.size.eq(3) & a.rows.eq(b.rows) & a.columns.eq(b.columns))
    x, y = ([each.linear(code.integer(at)) for at in range(3)] for each in (a, b))
    result, data = _scratch_like(a)
    for at in range(3):
        data.at(at).store(x[at - 2] * y[at - 1] - x[at - 1] * y[at - 2])
    return result


def _polyval(call: Call) -> Numeric:
    terms, x = call.given(2, "double")
    code, vector = call.code, memory.copied(call.vector(terms))
    refuse_diagonal(x)

    def horner(at: Real) -> Real:
        value = code.cell(vector.linear(code.integer(0)))
        with code.counting(vector.size - 1) as place:
            value.set(value.get() * at + vector.linear(place + 1))
        return value.get()

    code.spend(vector.size * as_grid(x).size)
    result = mapped(x, "double", horner)
    return result if isinstance(result, Number) else memory.copied(result)


RULES: dict[str, Rule] = {
    "circshift": _circshift,
    "cross": _cross,
    "diff": _diff,
    "flip": _flip,
    "polyval": _polyval,
    "running": _running,
    "sort": _sort,
}
