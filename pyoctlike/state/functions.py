"""Finding a function by name, in Octave's order."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from pyoctlike.state import search_path
from pyoctlike.state.resets import on_reset
from pyoctlike.state.table import find_builtin
from pyoctlike.state.workspace import user_frames
from pyoctlike.values import calls
from pyoctlike.values.errors import OctaveError, undefined, unsupported
from pyoctlike.values.names import python_name

Function = Callable[..., Any]

# Functions that scripts have defined.
script_functions: dict[str, Function] = {}
on_reset(script_functions.clear)


def _cannot_load(path: str) -> Function:
    raise unsupported(f"loading {path} before pyoctlike.octave is imported")


# Turns a .m or .py file into a function. The layer that can translate replaces it.
load_file: Callable[[str], Function] = _cannot_load


def find_file(name: str, caller_file: str | None) -> str | None:
    """The file that defines `name`, for a call from `caller_file`.

    Translated Python looks beside itself, and prefers translated files to their originals.
    """
    folder = os.path.dirname(caller_file) if caller_file else None
    search = search_path.searched(folder)
    if folder is not None and caller_file is not None and caller_file.endswith(".py"):
        for place in (search[0], folder, *search[1:]):
            if os.path.isfile(written := os.path.join(place, f"{module_name(name)}.py")):
                return written
    return search_path.find_in(name, search)


def module_name(name: str) -> str:
    """The module for a .m file, named so that it hides none that Python or we depend on."""
    import sys

    taken = name.rstrip("_") in sys.stdlib_module_names or name.rstrip("_") in _DEPENDENCIES
    return f"{name}_" if taken and python_name(name) == name else python_name(name)


_DEPENDENCIES = """IPython PIL contourpy cycler dateutil fontTools jinja2 kiwisolver matplotlib
    mpl_toolkits numpy oct2py packaging pandas pylab pyoctlike pyparsing pytest scipy six tabulate
    test""".split()  # noqa: SIM905


def find_global(name: str, caller_file: str | None) -> Function | None:
    """The function that `name` means, subfunctions aside."""
    if name in script_functions:
        return script_functions[name]
    path = find_file(name, caller_file)
    return find_builtin(name) if path is None else load_file(path)


def caller_file() -> str | None:
    """The file of the user's code that is running, if it has one."""
    for frame in user_frames():
        names = frame.f_globals
        if path := names.get("__file__") or frame.f_builtins.get("__file__"):
            return path
        if frame.f_code.co_name != "<lambda>":
            break
    return None


def find_local(name: str) -> Function | None:
    """A subfunction of the running file, or any Octave function that it has imported."""
    for frame in user_frames():
        for names in (frame.f_globals, frame.f_builtins):
            found = names.get(python_name(name))
            if hasattr(found, "persistent") and getattr(found, "octave_name", None) == name:
                return found
        if frame.f_code.co_name != "<lambda>":
            break
    return None


def find(name: str) -> Function | None:
    """The function that `name` means in the user's code that is running."""
    return find_local(name) or find_global(name, caller_file())


def missing(name: str) -> OctaveError:
    from pyoctlike.state.left_out import reason_left_out

    reason = reason_left_out(name)
    return undefined(name) if reason is None else unsupported(f"'{name}' ({reason})")


def require(name: str) -> Function:
    found = find(name)
    if found is None:
        raise missing(name)
    return found


calls.find_function = require
