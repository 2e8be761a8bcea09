"""Values as Python displays them: as Octave would, unless they are large."""

from __future__ import annotations

import numpy as np

from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import Array, Value
from pyoctlike.values.classes import Sparse, class_of, shape_of
from pyoctlike.values.containers import Cell, Struct, elements
from pyoctlike.values.conversion import wrap
from pyoctlike.values.display.layout import disp_text
from pyoctlike.values.display.numbers import matrix_format
from pyoctlike.values.errors import size_text
from pyoctlike.values.matrix import Matrix, Text
from pyoctlike.values.ranges import Range, element_at

# These two are NumPy's own.
_MOST_ELEMENTS, _EDGE = 1000, 3
_MOST_ENTRIES, _TEXT_EDGE = 20, 200
_GAP = "..."


def abridged_text(value: Value) -> str:
    if _room_left(value, _MOST_ELEMENTS) >= 0:
        return disp_text(value).removesuffix("\n")
    heading = f"{_outline(value)}, abridged; print() shows all of it"
    return "\n".join([heading, *(f"  {line}" for line in _excerpt(value))])


def _room_left(value: Value, room: int) -> int:
    """Negative once more elements than `room` would be shown, however deep they lie."""
    if isinstance(value, Sparse):
        return room - value.array.nnz
    shape = shape_of(value)
    if isinstance(value, Struct) and shape != (1, 1):
        return room
    room -= int(np.prod(shape, dtype=object)) if isinstance(value, Array) else 1
    for _, item in _entries(value, max(room, 0) + 1) if room >= 0 else ():
        if (room := _room_left(item, room - 1)) < 0:
            break
    return room


def _entries(value: Value, most: int) -> list[tuple[str, Value]]:
    if isinstance(value, Struct):
        return list(elements(value)[0].items())[:most]
    if isinstance(value, Cell):
        return [(f"{{{at}}}", item) for at, item in enumerate(value.array.T.flat[:most], 1)]
    return []


def _outline(value: Value) -> str:
    kind = "sparse " * isinstance(value, Sparse) + class_of(value)
    return f"{size_text(shape_of(value))} {kind}"


def _excerpt(value: Value) -> list[str]:
    if isinstance(value, Sparse):
        return [f"{value.array.nnz} elements are not zero"]
    if isinstance(value, Text):
        text = str(value)
        return f"{text[:_TEXT_EDGE]} {_GAP} {text[-_TEXT_EDGE:]}".split("\n")
    if isinstance(value, Matrix):
        return _corners(value)
    entries = _entries(value, _MOST_ENTRIES + 1)
    lines = [f"{name}: {_outline(item)}" for name, item in entries[:_MOST_ENTRIES]]
    return lines + [_GAP] * (len(entries) > _MOST_ENTRIES)


def _corners(matrix: Matrix) -> list[str]:
    """Those of the first page. Reading one element at a time leaves a long range unexpanded."""
    height, width, *pages = shape_of(matrix)
    rows, columns = (
        [*range(_EDGE), *range(count - _EDGE, count)] if count > 2 * _EDGE else range(count)
        for count in (height, width)
    )
    kept = np.block([[_element(matrix, row, column) for column in columns] for row in rows])
    _, text_of = matrix_format(kept)
    texts = [list(map(text_of, row)) for row in kept.tolist()]
    for row in texts if width > 2 * _EDGE else ():
        row.insert(_EDGE, _GAP)
    lines = list(map("  ".join, texts))
    if height > 2 * _EDGE:
        lines.insert(_EDGE, _GAP)
    return lines + [f"{_GAP} and further pages"] * bool(pages)


def _element(matrix: Matrix, row: int, column: int) -> Elements:
    if type(matrix) is Range:
        return np.array([[element_at(matrix, column)]])
    return wrap(matrix[row + 1.0, column + 1.0]).array
