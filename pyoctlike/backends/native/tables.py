"""`c{k}` and `s(k).name`, through the table that the runtime makes of a cell or a field."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.native import indexing, memory
from pyoctlike.backends.native.interface import ENTRY, Seen, Unsupported
from pyoctlike.backends.native.ir import Int, Pointer, Real, Register
from pyoctlike.backends.native.operands import Grid, Number, Numeric, in_memory, real_of
from pyoctlike.backends.native.variables import Variable


def _entry(table: Grid, keys: list[indexing.Key]) -> Pointer:
    places = indexing.one_element(keys, table.rows, table.columns, "a cell or a struct array")
    assert table.data
    return table.data.at((places[0] + places[1] * table.rows if places[1:] else places[0]) * ENTRY)


def read(table: Grid, keys: list[indexing.Key], seen: Seen | None) -> Numeric:
    if seen is None:
        raise Unsupported("it reads a cell or a field that holds neither numbers nor text")
    entry = _entry(table, keys)
    table.code.guard(entry.load(Int).eq(seen.tag))
    if seen.form == "number":
        return Number(seen.kind, entry.at(1).load(Real))
    grid = in_memory(
        seen.kind, entry.at(2).load(Int), entry.at(3).load(Int), entry.at(1).load(Pointer)
    )
    # It may be the very array of any variable, and is surely no one of them in particular.
    return replace(grid, origin=object(), is_row=seen.is_row, is_column=seen.is_column)


def write(variable: Variable, table: Grid, keys: list[indexing.Key], value: Numeric) -> Seen:
    entry = _entry(table, keys)
    words: tuple[Register, ...]
    if isinstance(value, Number):
        number = real_of(value)
        seen, words = Seen(number.kind), (number.real,)
    elif value.form == "array":
        seen, words = value.seen(), (memory.stocked(value), value.rows, value.columns)
    else:
        raise Unsupported("it stores a range or a diagonal matrix in a cell or a struct array")
    variable.is_written = True
    for at, word in enumerate((table.code.integer(seen.tag), *words)):
        memory.log_write(entry.at(at), 8)
        entry.at(at).store(word)
    return seen
