"""Remembering what was read from a large cell, since loops search the same one again and again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyoctlike.runtime.resets import on_reset
from pyoctlike.values import Value

_LARGE = 50
_KEPT = 4
# Each entry holds the cell's ndarray. That makes it shared, so a write to the cell goes to a copy.
_recent: dict[tuple[Any, ...], tuple[Any, Any]] = {}
on_reset(_recent.clear)


def remembered(read: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of a cell and of hashable options, whose result nobody writes into."""

    def call(cell: Value, *options: Any) -> Any:
        array = cell.array
        if array.size < _LARGE:
            return read(cell, *options)
        key = (read, id(array), options)
        entry = _recent.pop(key) if key in _recent else (array, read(cell, *options))
        _recent[key] = entry
        if len(_recent) > _KEPT:
            del _recent[next(iter(_recent))]
        return entry[1]

    return call
