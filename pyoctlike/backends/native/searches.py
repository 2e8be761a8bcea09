"""The kernels that look for the elements that are not zero, in a full or a sparse array."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from pyoctlike.backends.native import memory, sparse_parts
from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import (
    Compressed,
    Grid,
    Number,
    Numeric,
    as_grid,
    each_place,
    in_memory,
    mapped,
    one_double,
    refuse_diagonal,
    require_kind,
    settled,
)


def _searched(call: Call, most_arguments: int, *kinds: str) -> Grid | Compressed:
    if not 0 < len(call.arguments) <= most_arguments:
        raise call.refusal()
    if isinstance(source := call.arguments[0], Compressed):
        return source
    grid = as_grid(settled(source))
    if kinds:
        require_kind(grid, *kinds)
        refuse_diagonal(grid)
    return grid


@contextmanager
def _each_candidate(source: Grid | Compressed) -> Iterator[tuple[Int, Int, Real]]:
    if isinstance(source, Compressed):
        with sparse_parts.each_nonzero(source) as found:
            yield found
    else:
        with each_place(source) as (row, column):
            yield row, column, source.at(row, column)


def _nnz(call: Call) -> Numeric:
    count = call.code.cell(call.code.integer(0))
    with _each_candidate(_searched(call, 1)) as (_, _, value):
        count.set(count.get() + value.ne(0).count())
    return Number("double", count.get().real())


def _columns_found(source: Grid | Compressed, parts: tuple[str, ...]) -> list[Grid]:
    """For each of the parts, a column with that part of each nonzero."""
    code = source.rows.code
    one, found = code.integer(1), code.cell(code.integer(0))
    most = source.size if isinstance(source, Grid) else sparse_parts.stored_count(source)
    places = [memory.scratch("double", most, one)[1] for _ in parts]
    with _each_candidate(source) as (row, column, value):
        known = {"position": row + column * source.rows, "row": row, "column": column}
        for part, data in zip(parts, places, strict=True):
            data.at(found.get()).store(value if part == "value" else (known[part] + 1).real())
        found.set(found.get() + value.ne(0).count())
    return [in_memory("double", found.get(), one, data) for data in places]


def _in_class_of(source: Grid | Compressed, values: Grid) -> Numeric:
    is_logical = isinstance(source, Grid) and source.kind == "logical"
    return mapped(values, "logical", lambda each: each) if is_logical else values


def _nonzeros(call: Call) -> Numeric:
    source = _searched(call, 1, "double", "logical")
    call.code.guard(source.rows * source.columns > 1)
    return _in_class_of(source, *_columns_found(source, ("value",)))


def _find(call: Call) -> list[Numeric]:
    code, source = call.code, _searched(call, 2, "double", "logical")
    one, is_row = code.integer(1), source.rows.known == 1
    # The shape of a result turns on whether this is a row, a single number or empty.
    code.guard(source.columns > 1 if is_row else (source.rows > 1) & (source.columns > 0))
    code.guard(source.rows.is_below(2**26) & source.columns.is_below(2**26))
    parts = ("position",) if call.nargout < 2 else ("row", "column", "value")[: call.nargout]
    columns = _columns_found(source, parts)
    count = columns[0].rows
    if len(call.arguments) == 2:
        limit = one_double(call.arguments[1]).whole()
        code.guard(limit > 0)
        if limit.known == 1 and is_row and source.columns.known == 2 and call.nargout < 2:
            return [_first_dimension(source, columns[0])]
        count = (limit < count).choose(limit, count)
    shape = (one, count) if is_row else (count, one)
    found = [in_memory("double", *shape, memory.data_of(each)) for each in columns]
    return [*found[:2], *(_in_class_of(source, each) for each in found[2:])]


def _first_dimension(pair: Grid | Compressed, positions: Grid) -> Number:
    """As in `find(size(x) != 1, 1)`, which seldom finds nothing."""
    code, zero = positions.code, positions.code.integer(0)
    code.guard(positions.rows > 0)
    first = positions.at(zero, zero)
    first.typical = 2 if isinstance(pair, Grid) and pair.at(zero, zero).known == 0 else 1
    return Number("double", first)


def _full(call: Call) -> Numeric:
    source = _searched(call, 1, "double")
    if isinstance(source, Grid) and source.form != "array":
        raise call.refusal()
    return settled(sparse_parts.full(source) if isinstance(source, Compressed) else source)


RULES: dict[str, Rule] = {"find": _find, "full": _full, "nnz": _nnz, "nonzeros": _nonzeros}
