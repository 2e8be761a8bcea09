"""All the kernels that a function's record may name. Those for sizes and new arrays are here."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.backends.native import elementary, operators, reductions
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import OUT_OF_DRAWS, STREAMS
from pyoctlike.backends.native.ir import Cell, Int, Pointer
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    boolean,
    guard_modest,
    in_memory,
    narrowed,
    one_double,
    require_kind,
)

# Their argument may be a cell or a struct, of which they get only the shape.
MEASURES = frozenset({"extent", "isempty", "isscalar", "length", "numel", "size"})


def _measure(result: Callable[[Call, Grid], Numeric]) -> Rule:
    def rule(call: Call) -> Numeric:
        if len(call.arguments) != 1:
            raise call.refusal()
        return result(call, as_grid(call.arguments[0]))

    return rule


def _count(count: Int) -> Number:
    return Number("double", count.real())


def _length(call: Call, grid: Grid) -> Number:
    return _count(grid.size.eq(0).choose(grid.size, grid.rows.at_least(grid.columns)))


def _size(call: Call) -> Numeric | list[Numeric]:
    if len(call.arguments) not in (1, 2):
        raise call.refusal()
    code, grid = call.code, as_grid(call.arguments[0])
    if len(call.arguments) == 2:
        dim = one_double(call.arguments[1]).whole()
        code.guard((dim - 1).is_below(2))
        return _count(dim.eq(1).choose(grid.rows, grid.columns))
    if call.nargout > 1:
        return [_count(grid.rows), _count(grid.columns)]
    return Grid(
        "double",
        code.integer(1),
        code.integer(2),
        lambda i, j: j.eq(0).choose(grid.rows, grid.columns).real(),
    )


def _shape(call: Call) -> tuple[Int, Int]:
    code, given = call.code, call.arguments
    if len(given) > 2:
        raise call.refusal()
    if len(given) == 1 and isinstance(pair := given[0], Grid):
        require_kind(pair, "double")
        code.guard(pair.size.eq(2))
        lengths = [pair.linear(code.integer(at)).whole() for at in (0, 1)]
    else:
        lengths = [one_double(each).whole() for each in given] or [code.integer(1)]
    guard_modest(lengths[0], lengths[-1])
    return lengths[0], lengths[-1]


def _filled(call: Call) -> Numeric:
    kind = "logical" if call.parameter in ("true", "false") else "double"
    element = call.code.real(call.parameter in ("ones", "true"))
    return narrowed(Grid(kind, *_shape(call), lambda row, column: element))


def _eye(call: Call) -> Numeric:
    rows, columns = _shape(call)
    if 1 in (rows.known, columns.known):
        raise call.refusal()
    call.code.guard(rows.eq(columns) & (rows > 1))
    one = call.code.real(1)
    return operators.on_diagonal(Grid("double", rows, columns, lambda i, j: one), lambda at: one)


def _constant(call: Call) -> Numeric:
    value = call.function.constant
    if call.arguments or value is None:
        raise call.refusal()
    if value.imag:
        return Number("complex", call.code.real(value.real), call.code.real(value.imag))
    return Number("double", call.code.real(value.real))


def _draw(call: Call) -> Numeric:
    """From numbers that the runtime has read ahead. It takes from the stream only those used."""
    code, (rows, columns), stream = call.code, _shape(call), call.parameter
    if not code.is_main:
        raise call.refusal()
    code.module.streams[stream] = None
    if stream not in code.drawn:
        code.drawn[stream] = Cell(code, Int)
    words, used = code.state.at(STREAMS[stream]), code.drawn[stream].get()
    code.guard(used + rows * columns <= words.at(1).load(Int), OUT_OF_DRAWS + stream)
    code.drawn[stream].set(used + rows * columns)
    return narrowed(in_memory("double", rows, columns, words.load(Pointer).at(used)))


RULES: dict[str, Rule] = {
    **elementary.RULES,
    **reductions.RULES,
    "constant": _constant,
    "draw": _draw,
    "extent": _measure(lambda call, grid: _count(getattr(grid, call.parameter))),
    "eye": _eye,
    "filled": _filled,
    "isempty": _measure(lambda call, grid: boolean(grid.size.eq(0))),
    "isscalar": _measure(lambda call, grid: boolean(grid.size.eq(1))),
    "length": _measure(_length),
    "numel": _measure(lambda call, grid: _count(grid.size)),
    "size": _size,
}
