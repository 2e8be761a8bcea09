"""The list of properties that shows an object."""

from __future__ import annotations

from collections.abc import Mapping

from pyoctlike.values.base import Value
from pyoctlike.values.classes import class_of, has_numbers, shape_of
from pyoctlike.values.display.numbers import scalar_text
from pyoctlike.values.errors import size_text
from pyoctlike.values.matrix import DoubleQuoted, Text, decode
from pyoctlike.values.ranges import Range, range_parts

_MOST_ELEMENTS, _MOST_CHARACTERS = 10, 100


def properties_text(title: str, properties: Mapping[str, Value | None]) -> str:
    width = max(map(len, properties), default=0) + 2
    lines = (
        f"    {name:>{width}}" + ("" if value is None else f": {_short(value)}") + "\n"
        for name, value in properties.items()
    )
    return f"  {title} with properties:\n\n{''.join(lines)}"


def _short(value: Value) -> str:
    shape = shape_of(value)
    if not has_numbers(value) or len(shape) > 2:
        return f"[{size_text(shape)} {class_of(value)}]"
    if isinstance(value, Text):
        quote = '"' if isinstance(value, DoubleQuoted) else "'"
        line = decode(value.array[:1, :_MOST_CHARACTERS].tobytes())
        return quote + line + quote if line else ""
    if type(value) is Range:
        start, step, stop = range_parts(value)[:3]
        return ":".join(
            f"{each:g}" for each in ((start, stop) if step == 1 else (start, step, stop))
        )
    array = value.array
    if array.size == 1:
        return scalar_text(array).lstrip()
    text = ""
    for at in range(min(array.size, _MOST_ELEMENTS)):
        row, column = divmod(at, shape[1])
        text += scalar_text(array[row : row + 1, column : column + 1]).lstrip()
        text += "" if at == array.size - 1 else "; " if column == shape[1] - 1 else ", "
    return f"[{text}{'...' * (array.size > _MOST_ELEMENTS)}]"
