"""Octave's values and functions, for ported code: `from pyoctlike.octave import *`.

Each function loads on first use. The star leaves Python's `print`, `range` and a few more alone;
import those by name to get Octave's.
"""

from __future__ import annotations

from typing import Any

from pyoctlike.records import function_names
from pyoctlike.runtime.namespace import HELPERS, find_name
from pyoctlike.values import OctaveError as OctaveError
from pyoctlike.values import to_python as to_python
from pyoctlike.values.names import python_builtin

_LEFT_TO_PYTHON = {
    "dir",
    "eval",
    "exit",
    "filter",
    "format",
    "help",
    "input",
    "print",
    "quit",
    "range",
    "set",
    "type",
}


def __dir__() -> list[str]:
    return sorted({"OctaveError", "to_python", *HELPERS, *map(python_builtin, function_names())})


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each in __dir__() if each not in _LEFT_TO_PYTHON]
    found = None if name.startswith("__") else find_name(name)
    if found is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return found
