"""The kernels of sums, extremes and norms."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import inf

from pyoctlike.backends.native import elementary, memory, operators, products, volumes
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import INTEGERS
from pyoctlike.backends.native.ir import Flag, Int, Pointer, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    Volume,
    as_grid,
    guard_all,
    in_memory,
    mapped,
    narrowed,
    refuse_diagonal,
    require_kind,
    settled,
)

Step = Callable[[Real, Real], Real]
_TRUTHS = ("double", "logical")
# As many as an integer has bits.
_BLOCK = 64
# In doubles: a line of the cache, and how far ahead one is asked for.
_LINE, _AHEAD = 8, 256


def _operand(call: Call, *kinds: str) -> Grid:
    if not call.arguments:
        raise call.refusal()
    first = call.arguments[0]
    if isinstance(first, Volume) and len(call.arguments) == 1:
        first = volumes.as_tube(first)
    value = settled(first)
    require_kind(value, *kinds)
    refuse_diagonal(value)
    return as_grid(value)


def _goes_across(call: Call, grid: Grid, dim_at: int = 1) -> bool:
    """Whether the function works along the rows."""
    if not grid.is_vector:
        call.code.guard(grid.size > 0)
    if len(call.arguments) == 1:
        if not grid.is_vector:
            call.code.guard(grid.rows.ne(1))
        return grid.rows.known == 1
    dim = call.arguments[-1]
    if len(call.arguments) != dim_at + 1 or not isinstance(dim, Number) or dim.kind != "double":
        raise call.refusal()
    if dim.real.typical not in (1, 2):
        raise call.refusal()
    call.code.guard(dim.real.eq(dim.real.typical))
    return dim.real.typical == 2


def _row_of_results(count: Int) -> Pointer:
    code = count.code
    if count.known == 1:
        return code.stack("double")
    return memory.scratch("double", code.integer(1), count)[1]


def _folded(call: Call, grid: Grid, kind: str, first: float, step: Step) -> Numeric:
    """From the first element to the last, along a dimension."""
    code = call.code
    if goes_across := _goes_across(call, grid):
        grid = as_grid(operators.transposed(grid, False))
    one, data = code.integer(1), _row_of_results(grid.columns)
    code.spend(grid.size)
    with code.counting(grid.columns) as column:
        total = code.cell(code.real(first))
        with code.counting(grid.rows) as row:
            total.set(step(total.get(), grid.at(row, column)))
        data.at(column).store(total.get())
    shape = (grid.columns, one) if goes_across else (one, grid.columns)
    result = narrowed(in_memory("double", *shape, data))
    return result if kind == "double" else mapped(result, kind, lambda each: each)


def _folding(kind: str, first: float, step: Step, *kinds: str) -> Rule:
    return lambda call: _folded(call, _operand(call, *kinds), kind, first, step)


def _sum(call: Call) -> Numeric:
    grid = _operand(call, *_TRUTHS, *INTEGERS)
    if grid.is_mostly_zero and grid.is_vector and len(call.arguments) == 1:
        return Number("double", _sum_of_few(grid))
    return _folded(call, grid, "double", 0, Real.__add__)


def _sum_of_few(vector: Grid) -> Real:
    """Each addition must wait for the last. A zero changes no sum, so only the others are added."""
    code = vector.code
    total, terms = code.cell(code.real(0)), code.stack("double", _BLOCK)
    code.spend(vector.size)
    with code.counting(vector.size.apply("udiv", _BLOCK)) as block:
        for data, line in product(vector.streamed, range(0, _BLOCK, _LINE)):
            code.prefetch(data.at(block * _BLOCK + (_AHEAD + line)))
        with code.counting(code.integer(_BLOCK)) as at:
            terms.at(at).store(vector.linear(block * _BLOCK + at))
        lanes = code.make(Real, f"load <{_BLOCK} x double>, {terms}, align 64").text
        flags = code.make(Flag, f"fcmp une <{_BLOCK} x double> {lanes}, zeroinitializer").text
        left = code.cell(code.make(Int, f"bitcast <{_BLOCK} x i1> {flags} to i64"))
        with code.counting(code.call(Int, "llvm.ctpop.i64", left.get())):
            first = code.call(Int, "llvm.cttz.i64", left.get(), code.flag(False))
            total.set(total.get() + terms.at(first).load(Real))
            left.set(left.get().apply("and", left.get() - 1))
    rest = vector.size.apply("and", _BLOCK - 1)
    with code.counting(rest) as at:
        total.set(total.get() + vector.linear(vector.size - rest + at))
    return total.get()


def _mean(call: Call) -> Numeric:
    grid = _operand(call, "double")
    count = grid.columns if _goes_across(call, grid) else grid.rows
    call.code.guard(count > 1)
    return mapped(
        _folded(call, grid, "double", 0, Real.__add__), "double", lambda x: x / count.real()
    )


def _extreme(call: Call) -> Numeric | list[Numeric]:
    """Of an array without NaN."""
    code, arguments = call.code, call.arguments
    if len(arguments) == 2 and call.nargout < 2:
        return elementary.of_two_extremes(call)
    grid = _operand(call, "double", *INTEGERS)
    if grid.form == "range":
        raise call.refusal()
    if goes_across := _goes_across(call, grid, dim_at=2):
        grid = as_grid(operators.transposed(grid, False))
    one, is_single = code.integer(1), grid.columns.known == 1
    if len(arguments) == 3:
        code.guard(as_grid(arguments[1]).size.eq(0))
    if len(arguments) == 3 or not is_single:
        guard_all(grid, elementary.is_not_negative_zero)
    code.guard(grid.size > 0)
    bests, places = (_row_of_results(grid.columns) for _ in range(2))
    code.spend(grid.size)
    with code.counting(grid.columns) as column:
        best, place = code.cell(grid.at(code.integer(0), column)), code.cell(code.integer(0))
        with code.counting(grid.rows) as row:
            each = grid.at(row, column)
            code.guard(each.is_number())
            beats = each > best.get() if call.parameter == "max" else each < best.get()
            place.set(beats.choose(row, place.get()))
            best.set(beats.choose(each, best.get()))
        bests.at(column).store(best.get())
        places.at(column).store((place.get() + 1).real())
    shape = (grid.columns, one) if goes_across else (one, grid.columns)
    found, at = (narrowed(in_memory("double", *shape, data)) for data in (bests, places))
    return [found if grid.kind == "double" else mapped(found, grid.kind, lambda each: each), at]


def _norm(call: Call) -> Numeric:
    x, *order = call.given(min(len(call.arguments), 2) or 1, "double")
    p = order[0].real.known if order and isinstance(order[0], Number) else None
    if p in (1, inf):
        sizes = as_grid(mapped(call.vector(x), "double", abs))
        guard_all(sizes, Real.is_number)
        step: Step = Real.__add__ if p == 1 else lambda a, b: (b > a).choose(b, a)
        return _folded(call._replace(arguments=[sizes]), sizes, "double", 0, step)
    if order and not (isinstance(x, Grid) and p == 2):
        raise call.refusal()
    if isinstance(x, Number):
        return Number("double", abs(x.real))
    vector = call.vector(x)
    data = memory.data_of(vector)
    squares = products.inner_product(data, data, vector.size)
    with call.code.when(~((squares > 1e-280) & squares.is_finite()), is_rare=True):
        guard_all(vector, lambda each: each.eq(0))
    return Number("double", squares.exactly("sqrt"))


def _trace(call: Call) -> Numeric:
    matrix = as_grid(*call.given(1, "double"))
    call.code.guard(matrix.rows.eq(matrix.columns) & (matrix.rows > 1))
    diagonal = Grid("double", matrix.rows, call.code.integer(1), lambda i, _: matrix.at(i, i))
    return _folded(call, diagonal, "double", 0, Real.__add__)


def _dot(call: Call) -> Numeric:
    """Of vectors that are surely laid out alike in both tiers, since BLAS rounds by the stride."""
    operands = call._replace(arguments=call.arguments[:2]).given(2, "double")
    if len(call.arguments) != 2 or not as_grid(operands[0]).is_vector:
        return _dot_along(call, *map(as_grid, operands))
    a, b = map(call.vector, operands)
    if a.is_strided or b.is_strided:
        raise call.refusal()
    call.code.guard(a.size.eq(b.size))
    return Number("double", products.inner_product(memory.data_of(a), memory.data_of(b), a.size))


def _dot_along(call: Call, a: Grid, b: Grid) -> Numeric:
    code, one = call.code, call.code.integer(1)
    for each in (a, b):
        refuse_diagonal(each)
    code.guard(a.rows.eq(b.rows) & a.columns.eq(b.columns) & (a.rows > 1))
    along = call._replace(arguments=[a, *call.arguments[2:]])
    if len(along.arguments) == 1:
        code.guard(a.columns > 1)
    if _goes_across(along, a):
        return _folded(along, as_grid(operators.elementwise(".*", a, b)), "double", 0, Real.__add__)
    first, second, data = memory.data_of(a), memory.data_of(b), _row_of_results(a.columns)
    code.spend(a.size)
    with code.counting(a.columns) as column:
        start = column * a.rows
        data.at(column).store(products.inner_product(first.at(start), second.at(start), a.rows))
    return narrowed(in_memory("double", one, a.columns, data))


RULES: dict[str, Rule] = {
    "all": _folding("logical", 1, lambda so_far, x: (so_far.ne(0) & x.ne(0)).real(), *_TRUTHS),
    "any": _folding("logical", 0, lambda so_far, x: (so_far.ne(0) | (abs(x) > 0)).real(), *_TRUTHS),
    "dot": _dot,
    "extreme": _extreme,
    "mean": _mean,
    "norm": _norm,
    "prod": _folding("double", 1, Real.__mul__, "double"),
    "sum": _sum,
    "trace": _trace,
    "sumsq": _folding("double", 0, lambda total, x: total + x * x, "double"),
}
