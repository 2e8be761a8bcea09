"""The buffers that the code allocates, and the log by which it undoes writes into arrays."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.native.interface import (
    LOG,
    LOG_ENTRY,
    MOST_WRITES,
    STOCK,
    STOCK_WORDS,
    STOCKED,
    Unsupported,
)
from pyoctlike.backends.native.ir import Code, Int, Module, Pointer
from pyoctlike.backends.native.operands import BYTES, Grid, fill, guard_modest, in_memory


def new_buffers(code: Code, count: int = 1) -> int:
    """A buffer is two words, an address and a capacity. It lasts until the loop is left."""
    if not code.is_main:
        raise Unsupported("it makes an array in a recursive function")
    code.module.buffers += count
    return code.module.buffers - count


def reserved(buffer: Int, size: Int) -> Pointer:
    """At least `size` bytes, which start with what the buffer held."""
    code = buffer.code
    if "reserve" not in code.module.definitions:
        _define_reserve(code.module)
    data = code.call(Pointer, "reserve", Pointer(code, "%buffers").at(buffer * 2), size)
    code.guard(~data.is_null())
    return data


def _define_reserve(module: Module) -> None:
    code = Code(module)
    buffer, size = Pointer(code, "%buffer"), Int(code, "%size")
    with code.when(buffer.at(1).load(Int) <= size, is_rare=True):
        capacity = size + size.apply("lshr", 1) + 64
        resize = module.symbol("python.PyMem_RawRealloc")
        data = code.call(Pointer, resize, buffer.load(Pointer), capacity)
        with code.when(data.is_null()):
            code.give(data)
        buffer.store(data)
        buffer.at(1).store(capacity)
    code.give(buffer.load(Pointer))
    code.define("reserve", "ptr", "ptr %buffer, i64 %size")


def define_release(module: Module) -> None:
    code = Code(module, is_main=True)
    with code.counting(code.integer(module.buffers)) as at:
        data = Pointer(code, "%buffers").at(at * 2).load(Pointer)
        code.do(module.symbol("python.PyMem_RawFree"), data)
    code.give(code.integer(0))
    code.define("release", "i64", "ptr %buffers")


def scratch(kind: str, rows: Int, columns: Int) -> tuple[Grid, Pointer]:
    """An array to be filled, which stays good until the code comes by here again."""
    code = rows.code
    guard_modest(rows, columns)
    data = reserved(code.integer(new_buffers(code)), rows * columns * BYTES[kind])
    return in_memory(kind, rows, columns, data), data


def copied(grid: Grid) -> Grid:
    result, data = scratch(grid.kind, grid.rows, grid.columns)
    fill(data, grid)
    # The variable that it came from may be written while the copy lives.
    origin = object() if grid.is_whole else grid.origin
    return replace(grid, at=result.at, data=data, origin=origin, is_strided=False)


def data_of(grid: Grid) -> Pointer:
    """Its elements by columns."""
    data = grid.data or copied(grid).data
    assert data
    return data


def stocked(grid: Grid) -> Pointer:
    """A copy of its elements that nothing writes over."""
    code = grid.code
    guard_modest(grid.rows, grid.columns)
    used = code.state.at(STOCKED).load(Int)
    after = used + (grid.size * BYTES[grid.kind] + 7).apply("lshr", 3)
    code.guard(after <= STOCK_WORDS, "it has stored as many arrays as it can keep at a time")
    code.state.at(STOCKED).store(after)
    data = code.state.at(LOG).load(Pointer).at(used + STOCK)
    fill(data, grid)
    return data


def log_write(place: Pointer, size: int) -> None:
    code = place.code
    count = code.logged.get()
    code.guard(count < MOST_WRITES, "one iteration writes more elements than can be undone")
    entry = code.state.at(LOG).load(Pointer).at(count * LOG_ENTRY)
    entry.store(place)
    entry.at(1).store(code.integer(size))
    code.copy(entry.at(2), place, code.integer(size))
    code.logged.set(count + 1)


def undo_writes(code: Code) -> None:
    count = code.logged.get()
    with code.counting(count) as at:
        entry = code.state.at(LOG).load(Pointer).at((count - 1 - at) * LOG_ENTRY)
        code.copy(entry.load(Pointer), entry.at(2), entry.at(1).load(Int))
