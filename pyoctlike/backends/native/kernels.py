"""All the kernels that a function's record may name. Those for sizes and new arrays are here."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite

from pyoctlike.backends.native import (
    characters,
    elementary,
    operators,
    questions,
    rearranging,
    reductions,
    searches,
    sequences,
    solving,
)
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import OUT_OF_DRAWS, STREAMS
from pyoctlike.backends.native.ir import Cell, Int, Pointer, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    boolean,
    extents,
    guard_modest,
    in_memory,
    narrowed,
    one_double,
    refuse_diagonal,
    require_kind,
)

_FLINTMAX = 2.0**53
# Their argument may be a cell or a struct, of which they get only the shape.
MEASURES = frozenset({"extent", "isempty", "isscalar", "length", "numel", "size"})
# Their first argument is a function, so `expressions` has their rules.
APPLYING = frozenset({"bsxfun", "feval"})


def _measure(result: Callable[[Call, Grid], Numeric]) -> Rule:
    def rule(call: Call) -> Numeric:
        if len(call.arguments) != 1:
            raise call.refusal()
        return result(call, as_grid(call.arguments[0]))

    return rule


def _count(count: Int) -> Number:
    return Number("double", count.real())


def _extent(call: Call) -> Numeric:
    if len(call.arguments) != 1:
        raise call.refusal()
    return _count(extents(call.arguments[0])[call.parameter == "columns"])


def _length(call: Call, grid: Grid) -> Number:
    return _count(grid.size.eq(0).choose(grid.size, grid.rows.at_least(grid.columns)))


def _size(call: Call) -> Numeric | list[Numeric]:
    if len(call.arguments) not in (1, 2):
        raise call.refusal()
    code, shape = call.code, extents(call.arguments[0])
    if len(call.arguments) == 2:
        dim = one_double(call.arguments[1]).whole()
        code.guard((dim - 1).is_below(len(shape)))
        return _count(dim.eq(1).choose(shape[0], dim.eq(2).choose(shape[1], shape[-1])))
    if call.nargout == len(shape):
        return list(map(_count, shape))
    if len(shape) != 2:
        raise call.refusal()
    return Grid(
        "double",
        code.integer(1),
        code.integer(2),
        lambda i, j: j.eq(0).choose(*shape).real(),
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
    # The argument of some finite constants, such as `eps`, is not a size.
    if value is None or (call.arguments and isfinite(value.real)):
        raise call.refusal()
    if call.arguments:
        element = call.code.real(value.real)
        return narrowed(Grid("double", *_shape(call), lambda row, column: element))
    if value.imag:
        return Number("complex", call.code.real(value.real), call.code.real(value.imag))
    return Number("double", call.code.real(value.real))


def _drawn(call: Call, stream: str, count: Int) -> Pointer:
    """From numbers that the runtime has read ahead. It takes from the stream only those used."""
    code = call.code
    if not code.is_main:
        raise call.refusal()
    code.module.streams[stream] = None
    if stream not in code.drawn:
        code.drawn[stream] = Cell(code, Int)
    words, used = code.state.at(STREAMS[stream]), code.drawn[stream].get()
    code.guard(used + count <= words.at(1).load(Int), OUT_OF_DRAWS + stream)
    code.drawn[stream].set(used + count)
    return words.load(Pointer).at(used)


def _draw(call: Call) -> Numeric:
    rows, columns = _shape(call)
    return narrowed(
        in_memory("double", rows, columns, _drawn(call, call.parameter, rows * columns))
    )


def _randi(call: Call) -> Numeric:
    """One number, from the first of the draws that `randi` makes for it."""
    code, (bounds,) = call.code, call.given(1, "double")
    limits = as_grid(bounds)
    code.guard((limits.size - 1).is_below(2))
    high = limits.linear(limits.size - 1)
    low = limits.size.eq(1).choose(code.real(1), limits.linear(code.integer(0)))
    code.guard(low.is_whole() & high.is_whole() & (low > -1e9) & (high < 1e9) & ~(high < low))
    width = high - low + 1
    step = (code.real(_FLINTMAX) / width).exactly("floor")
    expected = code.real(1) / (step * width / _FLINTMAX)
    spare = (expected > 1).choose((expected - 1).exactly("sqrt"), code.real(0))
    count = (expected + spare * 10).exactly("ceil").truncated()
    scaled = _drawn(call, "rand", count).load(Real) * _FLINTMAX
    code.guard(scaled < step * width)
    return Number("double", (scaled / step).exactly("floor") + low)


def _operator(call: Call) -> Numeric:
    if call.parameter == "not":
        return operators.inverted(*call.given(1))
    if call.parameter == "xor":
        return operators.elementwise("!=", *map(operators.logical, call.given(2)))
    operands = call.given(2, "double", "logical")
    for each in operands:
        refuse_diagonal(each)
    return operators.elementwise(call.parameter, *operands)


def _sub2ind(call: Call) -> Numeric:
    shape, row, column = call.given(3, "double")
    lengths = call.vector(shape)
    call.code.guard(lengths.size.eq(2))
    rows, columns = (lengths.linear(call.code.integer(at)).whole() for at in (0, 1))
    i, j = (one_double(each).whole() - 1 for each in (row, column))
    call.code.guard(rows.is_below(2**26) & columns.is_below(2**26))
    call.code.guard(i.is_below(rows) & j.is_below(columns))
    return _count(i + j * rows + 1)


RULES: dict[str, Rule] = {
    **elementary.RULES,
    **reductions.RULES,
    **rearranging.RULES,
    **characters.RULES,
    **questions.RULES,
    **searches.RULES,
    **sequences.RULES,
    "chol": lambda call: solving.cholesky(*call.given(1, "double")),
    "det": lambda call: solving.determinant(*call.given(1, "double")),
    "inv": lambda call: solving.inverse(*call.given(1, "double")),
    "operator": _operator,
    "randi": _randi,
    "constant": _constant,
    "draw": _draw,
    "extent": _extent,
    "eye": _eye,
    "filled": _filled,
    "isempty": _measure(lambda call, grid: boolean(grid.size.eq(0))),
    "isscalar": _measure(lambda call, grid: boolean(grid.size.eq(1))),
    "length": _measure(_length),
    "numel": _measure(lambda call, grid: _count(grid.size)),
    "ndims": _measure(lambda call, grid: _count(call.code.integer(2))),
    "isrow": _measure(lambda call, grid: boolean(grid.rows.eq(1))),
    "iscolumn": _measure(lambda call, grid: boolean(grid.columns.eq(1))),
    "isvector": _measure(lambda call, grid: boolean(grid.rows.eq(1) | grid.columns.eq(1))),
    "size": _size,
    "sub2ind": _sub2ind,
    "transpose": lambda call: operators.transposed(call.given(1)[0], False),
}
