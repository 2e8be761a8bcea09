"""`start:step:stop`, with the length and the elements that `values.ranges` gives it."""

from __future__ import annotations

from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import Grid

_LIMIT = 1e14
_TOLERANCE = 3 * 2.0**-52
_NEGATIVE_ZERO = -(2**63)


def range_of(start: Real, step: Real, stop: Real) -> Grid:
    code = start.code
    steps, rises = (stop - start) / step, step > 0
    is_modest = (abs(start) < _LIMIT) & (abs(step) < _LIMIT) & (abs(stop) < _LIMIT)
    code.guard(is_modest & (abs(steps) < _LIMIT) & start.bits().ne(_NEGATIVE_ZERO))
    code.guard(stop.bits().ne(_NEGATIVE_ZERO))

    def passes(element: Real) -> Real:
        return rises.choose(element - stop, stop - element)

    reach = steps.exactly("floor") + 1
    beyond = start + reach * step
    larger = (abs(beyond) > abs(stop)).choose(abs(beyond), abs(stop))
    is_near = (abs(beyond - stop) < larger * _TOLERANCE) | (reach - steps < steps * _TOLERANCE)
    several = (passes(start + step) > 0).choose(
        code.integer(1), reach.truncated() + is_near.count()
    )
    length = (passes(start) > 0).choose(code.integer(0), several)
    is_plain = all(each.known is not None and each.known % 1 == 0 for each in (start, step))
    is_whole = start.is_whole() & step.is_whole()

    def at(row: Int, column: Int) -> Real:
        element = start + column.real() * step
        if is_plain:
            return element
        return (~is_whole & column.eq(length - 1) & (passes(element) > 0)).choose(stop, element)

    return Grid("double", code.integer(1), length, at, form="range", limits=(start, step, stop))
