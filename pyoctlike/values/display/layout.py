"""Names, rows, pages and the nesting of cells and structs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Elements, Integers
from pyoctlike.values.base import Value
from pyoctlike.values.classes import Sparse, is_integer, shape_of, type_name
from pyoctlike.values.containers import Cell, Object, Struct, ValueList, elements, field_names
from pyoctlike.values.conversion import wrap
from pyoctlike.values.display.numbers import (
    matrix_format,
    range_format,
    scalar_text,
    settings,
)
from pyoctlike.values.errors import size_text
from pyoctlike.values.handles import Handle
from pyoctlike.values.matrix import Matrix, Permutation, Structured, Text, decode
from pyoctlike.values.ranges import Range, range_parts
from pyoctlike.values.scalar import Scalar

_SCREEN_WIDTH = 80


def display_text(name: str, value: object) -> str:
    """What `name = value` prints when no semicolon ends it."""
    if type(value) is ValueList:
        return "".join(display_text(name, item) for item in value)
    value = wrap(value)
    if isinstance(value, Object) and not isinstance(value, Handle):
        return value._text(name)
    text = _named(name, value, "", settings().struct_levels)
    return text + "\n" if settings().is_compact and not _is_inline(value) else text


def disp_text(value: object) -> str:
    """What `disp(value)` prints."""
    return _body(wrap(value), "", settings().struct_levels)


def _gap() -> str:
    return "" if settings().is_compact else "\n"


def _is_inline(value: Value) -> bool:
    """Whether the value starts on the line of its name."""
    if isinstance(value, Object | Struct):
        return type(value) is Handle
    shape = shape_of(value)
    if isinstance(value, Text):
        return shape[0] <= 1
    if isinstance(value, Cell):
        return 0 in shape or len(shape) > 2
    return 0 in shape or shape == (1, 1)


def _named(name: str, value: Value, margin: str, levels: int) -> str:
    if type(value) is Scalar:
        return f"{margin}{name} = {scalar_text(value.array)}\n"
    if isinstance(value, Text) and len(value.array) == 1 and value.array.ndim == 2:
        return f"{margin}{name} = {value}\n"
    body = _body(value, margin, levels)
    if _is_inline(value):
        return f"{margin}{name} = {body}"
    if isinstance(value, Cell):
        return f"{margin}{name} =\n{body}{_gap()}"
    if isinstance(value, Struct) and value.array.shape == (1, 1):
        body = f"{margin}  scalar structure containing the fields:\n{_gap()}{body}"
    return f"{margin}{name} =\n{_gap()}{body}{_gap()}"


def _body(value: Value, margin: str, levels: int) -> str:
    if isinstance(value, Handle):
        return value._text(None)
    if isinstance(value, Object):
        lines = value._text(None).splitlines(keepends=True)
        return "".join(line if line == "\n" else margin + line for line in lines)
    if isinstance(value, Struct):
        return _struct(value, margin, levels)
    if isinstance(value, Cell):
        return _cell(value, margin, levels)
    if isinstance(value, Sparse):
        return _sparse(value.array)
    array = value.array
    if isinstance(value, Text) and array.ndim == 2:
        return _text_rows(array)
    if not array.size:
        return _empty("[]", array.shape)
    if array.ndim > 2:
        return _pages(value, margin)
    if array.size == 1:
        return scalar_text(array) + "\n"
    if isinstance(value, Structured):
        return _diagonal(value, margin)
    if type(value) is Range:
        width, text_of = range_format(*range_parts(value)[:3])
        return _rows(array, width, text_of, margin, _SCREEN_WIDTH)
    return _rows(array, *matrix_format(array), margin, _SCREEN_WIDTH - len(margin))


def _empty(brackets: str, shape: Sequence[int]) -> str:
    return (
        f"{brackets}({size_text(shape)})\n"
        if settings().shows_empty_dimensions
        else f"{brackets}\n"
    )


def _text_rows(array: Integers) -> str:
    return "\n".join(decode(row.tobytes()) for row in array) + "\n"


def _rows(
    array: Elements, width: int, text_of: Callable[[Any], str], margin: str, room: int
) -> str:
    return _gap().join(_column_groups(_texts(array, text_of), width, margin, room))


def _texts(array: Elements, text_of: Callable[[Any], str]) -> list[list[str]]:
    """By columns."""
    return [list(map(text_of, column)) for column in array.T.tolist()]


def _column_groups(columns: list[list[str]], width: int, margin: str, room: int) -> list[str]:
    """Rows that are too long for the screen are printed a group of columns at a time."""
    count, indent = len(columns), f"{margin}  "
    fitting = max(room // (width + 2), 1) if settings().splits_long_rows else count
    groups = []
    for first in range(0, count, fitting):
        last = min(first + fitting, count)
        heading = f"{margin} {_columns(first + 1, last)}:\n{_gap()}" if fitting < count else ""
        lines = map("  ".join, zip(*columns[first:last], strict=True))
        groups.append(heading + indent + f"\n{indent}".join(lines) + "\n")
    return groups


def _columns(first: int, last: int) -> str:
    if first == last:
        return f"Column {first}"
    return f"Columns {first} {'and' if last == first + 1 else 'through'} {last}"


def _diagonal(value: Structured, margin: str) -> str:
    array = value.array
    width, text_of = matrix_format(array if isinstance(value, Permutation) else array.diagonal())
    zero = "0".rjust(len(text_of(array.dtype.type(0).item())))
    columns = [
        [text_of(number) if i == j or number else zero for i, number in enumerate(column)]
        for j, column in enumerate(array.T.tolist())
    ]
    kind = "Permutation" if isinstance(value, Permutation) else "Diagonal"
    groups = _column_groups(columns, width, margin, _SCREEN_WIDTH - len(margin))
    return _gap().join([f"{kind} Matrix\n", *groups])


def _each_page(array: Elements) -> Iterator[tuple[str, Any]]:
    for backwards in np.ndindex(array.shape[:1:-1]):
        index = backwards[::-1]
        yield f"ans(:,:,{','.join(str(at + 1) for at in index)})", array[:, :, *index]


def _pages(value: Value, margin: str) -> str:
    array = value.array
    if is_integer(value):
        return _integer_pages(array, margin)
    kind = Text if isinstance(value, Text) else Matrix
    pages = [(name, kind.of(page)) for name, page in _each_page(array)]
    text = "".join(_named(name, page, margin, 0) for name, page in pages)
    if not _is_inline(pages[0][1]):
        text = text.removesuffix(_gap())
    return text.removeprefix(margin) if _is_inline(value) else text


def _integer_pages(array: Integers, margin: str) -> str:
    """Unlike other pages, these share one width, and their names have no margin."""
    width, text_of = matrix_format(array)
    pages = []
    for number, (name, page) in enumerate(_each_page(array), 1):
        groups = _column_groups(_texts(page, text_of), width, margin, _SCREEN_WIDTH - len(margin))
        is_last = number * page.size == array.size
        pages.append(f"{name} =\n{_gap()}" + (_gap() + "\n" * (not is_last)).join(groups))
    return "\n".join(pages)


def _sparse(matrix: Any) -> str:
    (rows, columns), count = matrix.shape, matrix.nnz
    share = ""
    if rows and columns:
        percent = count / (rows * columns) * 100
        digits = 3 if percent == 100 or 99 < percent <= 99.9 else 4 if percent > 99.9 else 2
        share = f" [{percent if percent == 100 else min(percent, 99.99):.{digits}g}%]"
    entries = matrix.sorted_indices().tocoo()
    lines = (
        f"  ({i + 1}, {j + 1}) -> {scalar_text(entries.data[at : at + 1])}\n"
        for at, (i, j) in enumerate(zip(entries.row.tolist(), entries.col.tolist(), strict=True))
    )
    sizes = f"rows = {rows}, cols = {columns}, nnz = {count}{share}"
    return f"Compressed Column Sparse ({sizes})\n\n{''.join(lines)}"


def _cell(cell: Cell, margin: str, levels: int) -> str:
    shape = cell.array.shape
    if len(shape) > 2:
        return f"{{{size_text(shape)} Cell Array}}\n"
    if 0 in shape:
        return _empty("{}", shape)
    items = (
        _named(f"[{at % shape[0] + 1},{at // shape[0] + 1}]", item, margin + "  ", levels)
        for at, item in enumerate(elements(cell))
    )
    return f"{margin}{{\n{''.join(items)}{margin}}}\n"


def _struct(struct: Struct, margin: str, levels: int) -> str:
    shape, inner = struct.array.shape, margin + "    "
    if shape != (1, 1):
        names = "".join(f"{inner}{name}\n" for name in field_names(struct))
        return f"{margin}  {size_text(shape)} struct array containing the fields:\n{_gap()}{names}"
    fields = struct.array.item().items()
    if levels > 0:
        return "".join(_named(name, item, inner, levels - 1) for name, item in fields)
    return "".join(
        f"{inner}{name}: {size_text(shape_of(item))} {type_name(item)}\n" for name, item in fields
    )
