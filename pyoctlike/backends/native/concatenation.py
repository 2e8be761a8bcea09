"""Brackets and text."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

from pyoctlike.backends.native import memory
from pyoctlike.backends.native.interface import Seen, Unsupported
from pyoctlike.backends.native.ir import Code, Flag, Int, Pointer
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    address,
    as_grid,
    fill,
    in_memory,
    narrowed,
    refuse_diagonal,
)
from pyoctlike.backends.native.variables import Variable
from pyoctlike.values import encode


def text(code: Code, value: str, is_double_quoted: bool) -> Numeric:
    kind, data = "escaped" if is_double_quoted else "char", encode(value)
    if len(data) == 1:
        return Number(kind, code.real(data[0]))
    name, spelled = f"text.{data.hex()}", "".join(f"\\{byte:02x}" for byte in data)
    code.module.declarations[name] = f'@{name} = private constant [{len(data)} x i8] c"{spelled}"'
    shape = code.integer(min(len(data), 1)), code.integer(len(data))
    return replace(in_memory(kind, *shape, Pointer(code, f"@{name}")), literal=value)


def _common_kind(parts: list[Grid]) -> str:
    kinds = {each.kind for each in parts}
    for each in parts:
        refuse_diagonal(each)
    if kinds == {"double", "logical"}:
        return "double"
    if len(kinds) > 1:
        raise Unsupported("it joins values of different classes")
    return kinds.pop()


def _is_nothing(grid: Grid) -> Flag:
    return grid.rows.eq(0) & grid.columns.eq(0)


def _agreed(extents: list[Int], parts: list[Grid]) -> Int:
    """The extent that all the parts have, but for those that are 0 x 0."""
    known = next((each for each in extents if each.known), None)
    common = known or reduce(Int.at_least, extents)
    for extent, part in zip(extents, parts, strict=True):
        if extent.known is None or extent.known != common.known:
            common.code.guard(extent.eq(common) | _is_nothing(part))
    return common


def joined(code: Code, rows: list[list[Numeric]]) -> Numeric:
    if not rows:
        zero = code.integer(0)
        return Grid("double", zero, zero, lambda row, column: code.real(0))
    lines = [[as_grid(each) for each in row] for row in rows]
    kind = _common_kind([each for line in lines for each in line])
    blocks = []
    for line in lines:
        height = _agreed([each.rows for each in line], line)
        width = reduce(Int.__add__, (each.columns for each in line))
        blocks.append(Grid(kind, height, width, line[0].at))
    width = _agreed([each.columns for each in blocks], blocks)
    height = reduce(Int.__add__, (each.rows for each in blocks))
    result, data = memory.scratch(kind, height, width)
    top = code.integer(0)
    for line, block in zip(lines, blocks, strict=True):
        left = code.integer(0)
        for part in line:
            fill(
                address(kind, data, top + left * height),
                Grid(kind, part.rows, part.columns, part.at),
                height,
            )
            left += part.columns
        top += block.rows
    result.is_row = len(lines) == 1 and any(each.is_row for each in lines[0])
    result.is_column = all(len(line) == 1 for line in lines) and any(
        line[0].is_column for line in lines
    )
    return narrowed(result)


def append(target: Variable, old: Grid, added: Numeric, is_below: bool) -> Seen:
    """`x = [x, added]` or `x = [x; added]`, in the room after the elements that `x` has."""
    code, part = old.code, as_grid(added)
    if _common_kind([old, part]) != old.kind or old.form != "array":
        raise Unsupported("it appends to a range, or changes the class of an array by appending")
    if isinstance(added, Grid):
        part = memory.copied(part)
    across, had = (part.columns, old.columns) if is_below else (part.rows, old.rows)
    adds_nothing = _is_nothing(part) & (old.size > 0)
    code.guard(across.eq(had) & (had > 0) | (part.size > 0) & _is_nothing(old) | adds_nothing)
    zero = code.integer(0)
    top, left = (old.rows, zero) if is_below else (zero, old.columns)
    rows, columns = (
        (top + part.rows).at_least(old.rows),
        (left + part.columns).at_least(old.columns),
    )
    target.grow(old.kind, rows, columns)
    target.is_boxed.set(zero)
    corner = address(old.kind, target.data.get(), target.offset(top, left))
    fill(corner, Grid(old.kind, part.rows, part.columns, part.at), target.rows.get())
    is_thin = across.known == 1 or (old.is_column if is_below else old.is_row)
    return Seen(old.kind, "array", is_thin and not is_below, is_thin and is_below)
