"""Three-dimensional arrays that the loop came with, by parts of one page or across pages."""

from __future__ import annotations

from pyoctlike.backends.native import indexing, memory
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    Volume,
    address,
    as_grid,
    guard_modest,
    load,
    store,
)
from pyoctlike.backends.native.variables import Variable


def _page(volume: Volume, keys: list[indexing.Key]) -> tuple[Grid, Int]:
    """The page that the last subscript picks, and its offset."""
    if len(keys) != 3 or not isinstance(keys[2], Number):
        raise Unsupported("it indexes three dimensions other than within one page")
    page, (down, across, deep) = indexing.position(keys[2]), volume.steps
    page.code.guard(page.is_below(volume.shape[2]))
    data = address(volume.kind, volume.data, page * deep)
    grid = Grid(
        volume.kind, *volume.shape[:2], lambda i, j: load(volume.kind, data, i * down + j * across)
    )
    return grid, page * deep


def read(volume: Volume, keys: list[indexing.Key]) -> Numeric | Volume:
    if keys == [None]:
        return memory.copied(flattened(volume))
    if len(keys) != 3 or isinstance(keys[2], Number):
        return indexing.read(_page(volume, keys)[0], keys[:2])
    rows, columns, pages = map(indexing.subscript, keys, volume.shape)
    code, (down, across, deep) = pages.length.code, volume.steps
    # Such a part is only reshaped or indexed again, and has no empty dimension to confuse that.
    guard_modest(rows.length, columns.length)
    part, data = memory.scratch(volume.kind, rows.length * columns.length, pages.length)
    code.guard(part.size > 0)
    code.spend(part.size)
    with (
        code.counting(pages.length) as k,
        code.counting(columns.length) as j,
        code.counting(rows.length) as i,
    ):
        offset = rows.at(i) * down + columns.at(j) * across + pages.at(k) * deep
        place = address(volume.kind, data, i + j * rows.length + k * part.rows)
        store(volume.kind, place, load(volume.kind, volume.data, offset))
    shape = rows.length, columns.length, pages.length
    return Volume(volume.kind, data, shape, (code.integer(1), rows.length, part.rows))


def flattened(volume: Volume) -> Grid:
    """Its elements, as one column."""
    (rows, columns, pages), (down, across, deep) = volume.shape, volume.steps

    def at(place: Int, _: Int) -> Real:
        rest = place.apply("udiv", rows)
        offset = place.apply("urem", rows) * down + rest.apply("urem", columns) * across
        return load(volume.kind, volume.data, offset + rest.apply("udiv", columns) * deep)

    return Grid(volume.kind, rows * columns * pages, rows.code.integer(1), at)


def as_tube(volume: Volume) -> Grid:
    """The elements of `V(i, j, :)`, as a column. A reduction goes along those."""
    if not volume.shape[0].known == volume.shape[1].known == 1:
        raise Unsupported("it uses the whole of a three-dimensional array")
    return flattened(volume)


def write(variable: Variable, volume: Volume, keys: list[indexing.Key], value: Numeric) -> None:
    if len(keys) != 3 or isinstance(keys[2], Number):
        page, offset = _page(volume, keys)
        indexing.write_within(variable, page, keys[:2], value, offset)
        return
    if not (isinstance(keys[0], Number) and isinstance(keys[1], Number)):
        raise Unsupported("it writes across pages other than at one row and column")
    row, column, pages = map(indexing.subscript, keys, volume.shape)
    source = as_grid(indexing.in_class(value, volume.kind))
    code, (down, across, deep) = source.code, volume.steps
    code.guard(pages.length > 0)
    if isinstance(value, Grid):
        code.guard(source.size.eq(pages.length) & (source.rows.eq(1) | source.columns.eq(1)))
        source = memory.copied(source)
    zero, put = code.integer(0), variable.writer(volume.kind)
    code.spend(pages.length)
    with code.counting(pages.length) as k:
        offset = row.at(zero) * down + column.at(zero) * across + pages.at(k) * deep
        put(offset, source.linear(k if isinstance(value, Grid) else zero))
