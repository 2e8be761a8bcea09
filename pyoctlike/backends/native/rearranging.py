"""The kernels that give an array's elements another shape."""

from __future__ import annotations

from pyoctlike.backends.native import memory, operators, volumes
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import (
    VIEW,
    Grid,
    Numeric,
    Volume,
    as_grid,
    guard_modest,
    narrowed,
    numeric,
    one_double,
    refuse_diagonal,
)


def _source(call: Call) -> tuple[Grid, list[Numeric]]:
    source, *lengths = call.given(3)
    refuse_diagonal(source)
    grid = as_grid(source)
    call.code.guard(grid.size > 0)
    return grid, lengths


def _reshape(call: Call) -> Numeric:
    if call.arguments and isinstance(volume := call.arguments[0], Volume):
        call = call._replace(arguments=[volumes.flattened(volume), *call.arguments[1:]])
    grid, lengths = _source(call)
    is_open = [isinstance(each, Grid) and each.rows.known == 0 for each in lengths]
    given = [one_double(each).whole() for at, each in enumerate(lengths) if not is_open[at]]
    if not given:
        raise call.refusal()
    for each in given:
        call.code.guard((each - 1).is_below(grid.size))
    if len(given) == 1:
        # The one that is `[]` takes what is left.
        given.insert(is_open.index(True), grid.size.apply("udiv", given[0]))
    rows, columns = given
    guard_modest(rows, columns)
    call.code.guard((rows * columns).eq(grid.size))
    result = Grid(grid.kind, rows, columns, lambda i, j: grid.linear(i + j * rows), grid.data)
    result.origin = VIEW if grid.origin else None
    return narrowed(result)


def _repmat(call: Call) -> Numeric:
    grid, lengths = _source(call)
    down, across = (one_double(each).whole() for each in lengths)
    guard_modest(down, across)
    guard_modest(grid.rows, grid.columns)
    if grid.form == "range" or down.known == across.known == 1:
        raise call.refusal()
    call.code.guard((down * across) > 1)
    rows, columns = grid.rows * down, grid.columns * across
    guard_modest(rows, columns)
    return Grid(
        grid.kind,
        rows,
        columns,
        lambda i, j: grid.at(i.apply("urem", grid.rows), j.apply("urem", grid.columns)),
    )


def _diag(call: Call) -> Numeric:
    (source,) = call.given(1, "double")
    grid = as_grid(source)
    if grid.is_vector:
        order = call.vector(source).size
        guard_modest(order, order)
        return operators.on_diagonal(Grid("double", order, order, grid.at), grid.linear)
    call.code.guard((grid.rows > 1) & (grid.columns > 1))
    length = (grid.rows < grid.columns).choose(grid.rows, grid.columns)
    return Grid("double", length, call.code.integer(1), lambda row, _: grid.at(row, row))


def _squeeze(call: Call) -> Numeric:
    if len(call.arguments) != 1 or not isinstance(volume := call.arguments[0], Volume):
        return call.given(1)[0]
    kept = [each for each in volume.shape if each.known != 1]
    if len(kept) == 3 or volume.shape[2].known == 1:
        raise call.refusal()
    for each in kept:
        call.code.guard(each > 1)
    rows, columns = *kept, *[call.code.integer(1)] * (2 - len(kept))
    flat = volumes.flattened(volume)
    return Grid(volume.kind, rows, columns, lambda i, j: flat.linear(i + j * rows))


def _triangle(call: Call) -> Numeric:
    (source,) = call.given(1, "double")
    grid, zero = as_grid(source), call.code.real(0)
    if grid.form != "array":
        raise call.refusal()

    def at(i: Int, j: Int) -> Real:
        return (i <= j if call.parameter == "upper" else j <= i).choose(grid.at(i, j), zero)

    return narrowed(Grid("double", grid.rows, grid.columns, at))


def _deal(call: Call) -> list[Numeric]:
    if len(call.arguments) not in (1, call.nargout):
        raise call.refusal()
    # An earlier output may be written into what a later one is a part of.
    given = [memory.copied(x) if isinstance(x, Grid) else x for x in map(numeric, call.arguments)]
    return given * (call.nargout // len(given))


RULES: dict[str, Rule] = {
    "deal": _deal,
    "diag": _diag,
    "repmat": _repmat,
    "reshape": _reshape,
    "squeeze": _squeeze,
    "triangle": _triangle,
}
