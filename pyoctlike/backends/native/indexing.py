"""Reading and writing parts of arrays. Every subscript passes a guard before it reaches memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyoctlike.backends.native import memory, operators
from pyoctlike.backends.native.interface import GROWS, INTEGERS, TEXTS, Seen, Unsupported
from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import (
    VIEW,
    Grid,
    Number,
    Numeric,
    as_grid,
    guard_all,
    guard_several,
    mapped,
    narrowed,
    one_number,
    real_of,
    refuse_diagonal,
    require_kind,
    settled,
)
from pyoctlike.backends.native.variables import Variable

# None is a lone colon.
Key = Numeric | None
_LONGEST = 2**31


class Subscript(NamedTuple):
    """`at` gives each of `length` positions, from 0. `first` is set if they are consecutive."""

    length: Int
    at: Callable[[Int], Int]
    first: Int | None = None


def position(key: Numeric) -> Int:
    """From 0, and not yet held against any bound."""
    number = one_number(key)
    require_kind(number, "double", *INTEGERS, *TEXTS)
    return number.real.whole() - 1


def one_element(keys: list[Key], rows: Int, columns: Int, container: str) -> list[Int]:
    """Its linear position, or its row and column, within the bounds."""
    places = [position(key) for key in keys if isinstance(key, Number)]
    if len(places) != len(keys) or len(keys) not in (1, 2):
        raise Unsupported(f"it takes several elements of {container}")
    for place, extent in zip(
        places, [rows, columns] if keys[1:] else [rows * columns], strict=True
    ):
        place.code.guard(place.is_below(extent))
    return places


def subscript(key: Key, extent: Int) -> Subscript:
    code = extent.code
    if key is None:
        return Subscript(extent, lambda at: at, code.integer(0))
    if isinstance(key, Number):
        only = position(key)
        code.guard(only.is_below(extent))
        return Subscript(code.integer(1), lambda at: only, only)
    if key.limits:
        first, step, count = key.limits[0].whole() - 1, key.limits[1].whole(), key.columns
        is_inside = first.is_below(extent) & (first + (count - 1) * step).is_below(extent)
        code.guard(count.eq(0) | is_inside)
        return Subscript(count, lambda at: first + at * step, first if step.known == 1 else None)
    refuse_diagonal(key)
    _, places = memory.scratch("double", key.size, code.integer(1))
    code.spend(key.size)
    if key.kind == "logical":
        code.guard(key.size.eq(extent))
        found = code.cell(code.integer(0))
        with code.counting(key.size) as at:
            places.at(found.get()).store(at)
            found.set(found.get() + key.linear(at).ne(0).count())
        count = found.get()
    else:
        require_kind(key, "double", *INTEGERS)
        count = key.size
        with code.counting(count) as at:
            place = key.linear(at).whole() - 1
            code.guard(place.is_below(extent))
            places.at(at).store(place)
    return Subscript(count, lambda at: places.at(at).load(Int))


def read(source: Numeric, keys: list[Key]) -> Numeric:
    mask = keys[0] if len(keys) == 1 else None
    if isinstance(source, Number) and isinstance(mask, Number) and mask.kind == "logical":
        number, count = real_of(source), mask.real.ne(0).count()
        return Grid(number.kind, count, count, lambda i, j: number.real)
    if isinstance(source, Number) and all(isinstance(key, Number) for key in keys):
        for key in keys:
            subscript(key, source.real.code.integer(1))
        return source
    while len(keys) > 2 and isinstance(last := keys[-1], Number):
        keys = keys[:-1]
        subscript(last, last.real.code.integer(1))
    if len(keys) not in (1, 2):
        raise Unsupported("it has an index with other than one or two subscripts")
    grid = as_grid(source)
    if not all(isinstance(key, Number) for key in keys):
        refuse_diagonal(grid)
    if len(keys) == 1:
        return _read_linear(grid, keys[0])
    down, across = subscript(keys[0], grid.rows), subscript(keys[1], grid.columns)
    result = Grid(
        grid.kind, down.length, across.length, lambda i, j: grid.at(down.at(i), across.at(j))
    )
    result.origin = VIEW
    if (
        grid.data
        and grid.kind == "double"
        and down.first
        and across.first
        and across.length.known == 1
    ):
        result.data = grid.data.at(down.first + across.first * grid.rows)
    return narrowed(result)


def column(grid: Grid, at: Int) -> Numeric:
    """One that is within the bounds."""
    return narrowed(Grid(grid.kind, grid.rows, grid.code.integer(1), lambda i, j: grid.at(i, at)))


def _read_linear(source: Grid, key: Key) -> Numeric:
    code = source.code
    one, zero = code.integer(1), code.integer(0)
    if isinstance(key, Number):
        if not source.data:
            source = as_grid(settled(source))
        return Number(source.kind, source.linear(subscript(key, source.size).at(zero)))
    grid = as_grid(settled(source))
    if key is None:
        return narrowed(
            Grid(grid.kind, grid.size, one, lambda i, j: grid.linear(i), grid.data, origin=VIEW)
        )
    if key.kind == "logical" and not (grid.is_vector or key.is_vector):
        code.guard(key.rows.eq(grid.rows) & key.columns.eq(grid.columns))
    elif not key.is_vector or (key.kind == "logical" and not grid.is_vector):
        raise Unsupported("it indexes with a matrix of subscripts, or a mask of another shape")
    picked = subscript(key, grid.size)
    if grid.is_vector:
        guard_several(grid)
    else:
        code.guard(grid.rows.ne(1) & grid.columns.ne(1))
    is_row = (grid if grid.is_vector else key).rows.known == 1
    shape = (one, picked.length) if is_row else (picked.length, one)
    result = Grid(
        grid.kind, *shape, lambda i, j: grid.linear(picked.at(j if is_row else i)), origin=VIEW
    )
    if grid.data and grid.kind == "double" and picked.first:
        result.data = grid.data.at(picked.first)
    return narrowed(result)


def without(source: Grid, keys: list[Key]) -> Grid:
    """What `x(k) = []` leaves of a vector."""
    grid, one = as_grid(settled(source)), source.code.integer(1)
    if (
        len(keys) != 1
        or not isinstance(keys[0], Number)
        or not grid.is_vector
        or grid.form != "array"
    ):
        raise Unsupported("it deletes other than one element of a vector")
    gone, is_row = subscript(keys[0], grid.size).at(one), grid.rows.known == 1
    if not is_row:
        # One number leaves an empty row.
        guard_several(grid)

    def at(row: Int, column: Int) -> Real:
        place = column if is_row else row
        return grid.linear(place + (gone <= place).count())

    return Grid(grid.kind, *((one, grid.size - 1) if is_row else (grid.size - 1, one)), at)


def masked(old: Number, mask: Number, value: Numeric) -> Number:
    """One double, after `old(mask) = value`."""
    require_kind(value, "double")
    source, is_picked = as_grid(value), mask.real.ne(0)
    code, zero = source.code, source.code.integer(0)
    code.guard(source.size.eq(1) | (source.size.eq(0) & ~is_picked))
    result = code.cell(old.real)
    with code.when(is_picked):
        result.set(source.at(zero, zero))
    return Number("double", result.get())


def in_class(value: Numeric, kind: str) -> Numeric:
    """What is stored, if the array keeps its class."""
    value = real_of(value) if isinstance(value, Number) else value
    refuse_diagonal(value)
    if value.kind == kind or {kind, value.kind} <= {*TEXTS}:
        return value
    if kind in INTEGERS and value.kind in ("double", "logical"):
        return mapped(value, kind, lambda x: operators.saturated(x, kind))
    if kind in TEXTS and value.kind == "double":
        guard_all(value, lambda x: (x > -0.5) & (x < 255.5))
        return mapped(value, kind, lambda x: operators.saturated(x, "uint8"))
    if (kind, value.kind) != ("double", "logical"):
        raise Unsupported("it writes an element that changes the class of an array")
    return value


def _source(old: Grid, keys: list[Key], value: Numeric) -> Grid:
    if value.kind != old.kind:
        # An empty array takes the class of what is written into it.
        old.code.guard(old.size > 0)
    value = in_class(value, old.kind)
    if all(isinstance(key, Number) for key in keys):
        value = one_number(value)
    # It may be a part of the array itself.
    return memory.copied(value) if isinstance(value, Grid) else as_grid(value)


def write_within(target: Variable, page: Grid, keys: list[Key], value: Numeric, start: Int) -> None:
    """Into the page that begins at the offset `start`, which cannot grow."""
    source = _source(page, keys, value)
    _fill_block(
        target,
        page,
        subscript(keys[0], page.rows),
        subscript(keys[1], page.columns),
        source,
        start,
    )


def write(target: Variable, old: Grid, keys: list[Key], value: Numeric) -> Seen:
    """`old` is what the variable holds. Gives what to expect of it afterwards."""
    if len(keys) not in (1, 2):
        raise Unsupported("it adds a dimension to an array")
    if old.form == "diagonal":
        _guard_off_diagonal(target, old, keys)
    if old.form != "array":
        old.code.guard(old.size > 1)
        old = target.as_array(old)
    seen, source = old.seen(), _source(old, keys, value)
    if len(keys) == 1:
        _write_linear(target, old, keys[0], source)
        is_appended = not seen.is_column and target.may_be_empty
        return seen._replace(is_row=True) if is_appended else seen
    _write_block(target, old, keys[0], keys[1], source)
    return seen


def _guard_off_diagonal(target: Variable, old: Grid, keys: list[Key]) -> None:
    """One number on the diagonal leaves the matrix diagonal."""
    if len(keys) == 1:
        raise Unsupported("it writes into a diagonal matrix with one subscript")
    if isinstance(keys[0], Number) and isinstance(keys[1], Number):
        is_apart = position(keys[0]).ne(position(keys[1]))
    else:
        down, across = subscript(keys[0], old.rows), subscript(keys[1], old.columns)
        is_apart = down.length * across.length > 1
    old.code.guard(is_apart | target.tag.get().ne(old.seen().tag))


def _write_linear(target: Variable, old: Grid, key: Key, source: Grid) -> None:
    code, one = old.code, old.code.integer(1)
    if isinstance(key, Number):
        only = position(key)
        if target.may_grow:
            with code.when(~only.is_below(old.size), is_rare=True):
                is_row = old.rows <= 1
                code.guard(only.is_below(_LONGEST) & (is_row | old.columns.eq(1)))
                code.guard(old.rows.ne(0) | (old.columns <= 1))
                target.grow(old.kind, is_row.choose(one, only + 1), is_row.choose(only + 1, one))
        else:
            code.guard(only.is_below(old.size), GROWS)
        picked = Subscript(one, lambda at: only)
    else:
        if key is not None and key.kind == "logical":
            code.guard(key.rows.eq(old.rows) & key.columns.eq(old.columns))
        picked = subscript(key, old.size)
    if source.size.known != 1:
        code.guard(source.size.eq(picked.length))
    put = target.writer(old.kind)
    code.spend(picked.length)
    with code.counting(picked.length) as at:
        put(target.linear_offset(picked.at(at)), _element(source, at))


def _element(source: Grid, at: Int) -> Real:
    return source.linear(source.code.integer(0) if source.size.known == 1 else at)


def _write_block(target: Variable, old: Grid, down_key: Key, across_key: Key, source: Grid) -> None:
    code = old.code
    had = (old.rows, old.columns)
    needed = [
        (position(key) + 1).at_least(extent) if isinstance(key, Number) else extent
        for key, extent in zip((down_key, across_key), had, strict=True)
    ]
    fits = needed[0].eq(had[0]) & needed[1].eq(had[1])
    if target.may_grow:
        with code.when(~fits, is_rare=True):
            code.guard(needed[0].is_below(_LONGEST) & needed[1].is_below(_LONGEST))
            if not (isinstance(down_key, Number) and isinstance(across_key, Number)):
                # A colon in an empty array takes its length from the value.
                code.guard((old.size > 0) & (source.size > 0))
            target.grow(old.kind, *needed)
    else:
        code.guard(fits, GROWS)
    if down_key is None or across_key is None:
        code.guard(old.size > 0)
    down, across = subscript(down_key, needed[0]), subscript(across_key, needed[1])
    _fill_block(target, old, down, across, source, code.integer(0))


def _fill_block(
    target: Variable, old: Grid, down: Subscript, across: Subscript, source: Grid, start: Int
) -> None:
    code = old.code
    if source.size.known != 1:
        code.guard(old.size > 0)
        if source.is_vector and 1 in (down.length.known, across.length.known):
            code.guard(source.size.eq(down.length * across.length))
        else:
            code.guard(source.rows.eq(down.length) & source.columns.eq(across.length))
    put = target.writer(old.kind)
    code.spend(down.length * across.length)
    with code.counting(across.length) as j, code.counting(down.length) as i:
        put(start + target.offset(down.at(i), across.at(j)), _element(source, i + j * down.length))
