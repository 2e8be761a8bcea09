"""Octave's values and functions, for ported code: `from pyoctlike.octave import *`.

Each function loads on first use. The star leaves Python's `print`, `range` and a few more alone;
import those by name to get Octave's. So too the functions of packages, which need `pkg` first.
"""

from __future__ import annotations

from pyoctlike.runtime import namespace as _namespace


def __dir__() -> list[str]:
    return _namespace.public_names()


def __getattr__(name: str) -> object:
    if name == "__all__":
        return _namespace.starred_names()
    # Octave's own __names__ end in three more underscores here.
    is_pythons = name.startswith("__") and not name.endswith("___")
    found = None if is_pythons else _namespace.find_name(name)
    if found is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return found
