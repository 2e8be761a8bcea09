"""The library's functions by name. A program imports only the modules of those that it calls."""

from __future__ import annotations

import importlib

from pyoctlike.records import record_of
from pyoctlike.values.calls import Function

# Each function joins when its module is imported.
defined: dict[str, Function] = {}


def find_builtin(name: str) -> Function | None:
    if name not in defined and (record := record_of(name)):
        importlib.import_module(f"pyoctlike.library.{record.module}")
    return defined.get(name)
