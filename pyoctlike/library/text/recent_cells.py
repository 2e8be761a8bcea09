"""Remembering what was read from a large cell, since loops search the same one again and again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyoctlike.library.define import Result
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import Value

_LARGE = 50
_KEPT = 6


class _Recent(dict[tuple[Any, ...], tuple[Any, Any]]):
    """An entry shares the cell's ndarray, so a write to the cell goes to a copy."""


def remembered(read: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of a cell and of hashable options, whose result nobody writes into."""

    def call(cell: Value, *options: object) -> Result:
        array = cell.array
        if array.size < _LARGE:
            return read(cell, *options)
        recent = state_of(_Recent)
        key = (read, id(array), options)
        entry = recent.pop(key) if key in recent else (array, read(cell, *options))
        recent[key] = entry
        if len(recent) > _KEPT:
            del recent[next(iter(recent))]
        return entry[1]

    return call
