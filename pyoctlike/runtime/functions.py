"""Finding a function by name, in Octave's order."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from types import FrameType, FunctionType
from typing import Any

from pyoctlike.runtime import search_path
from pyoctlike.runtime.resets import on_reset
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.workspace import user_frames
from pyoctlike.values import Struct, calls
from pyoctlike.values.base import become
from pyoctlike.values.errors import OctaveError, undefined, unsupported
from pyoctlike.values.names import python_name

Function = Callable[..., Any]
# The file name of code that came from a string.
EVALUATED = "<eval>"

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
    return _find_file(name, caller_file, search_path.home or os.getcwd())


@cache
def _find_file(name: str, caller_file: str | None, _current_folder: str) -> str | None:
    folder = os.path.dirname(caller_file) if caller_file else None
    search = search_path.searched(folder)
    if folder is not None and caller_file is not None and caller_file.endswith(".py"):
        for place in (search[0], folder, *search[1:]):
            if os.path.isfile(written := os.path.join(place, f"{module_name(name)}.py")):
                return written
    return search_path.find_in(name, search)


search_path.on_change(_find_file.cache_clear)


def module_name(name: str) -> str:
    """The module for a .m file, named so that it hides none that Python or we depend on."""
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
    found = (
        find_builtin(name.replace("containers.", "containers_"))
        if path is None
        else load_file(path)
    )
    if found is not None:
        return found
    # A translated script that Python runs keeps its functions in its module.
    defined = getattr(sys.modules["__main__"], python_name(name), None)
    return defined if _is_users_function(defined) else None


def _is_users_function(value: Any) -> bool:
    return type(value) is FunctionType and hasattr(value, "persistent")


def _frames_of_running_file() -> Iterator[FrameType]:
    """A lambda or an evaluated string also sees what the code around it sees."""
    for frame in user_frames():
        yield frame
        if frame.f_code.co_name != "<lambda>" and frame.f_code.co_filename != EVALUATED:
            return


def caller_file() -> str | None:
    """The file of the user's code that is running, if it has one."""
    for frame in _frames_of_running_file():
        if frame.f_code.co_filename.endswith((".m", ".py")):
            return frame.f_code.co_filename
    return None


def find_local(name: str) -> Function | None:
    """A subfunction of the running file, or any user's function that it has imported."""
    key = python_name(name)
    for frame in _frames_of_running_file():
        found = frame.f_globals.get(key, frame.f_builtins.get(key))
        if _is_users_function(found):
            return found
    return None


def find(name: str) -> Function | None:
    """The function that `name` means in the user's code that is running."""
    return find_local(name) or find_global(name, caller_file())


def clear_persistent(patterns: list[str] | None) -> None:
    """Forgets the persistent variables of the functions named, or of all."""
    for function in list(calls.user_functions):
        if patterns is None or any(fnmatchcase(function.octave_name, each) for each in patterns):
            become(function.persistent, Struct())


def declared_outputs(body: Any) -> list[str] | None:
    """The outputs on the first line of a function in a .m file."""
    import linecache

    code = body.__code__
    if not code.co_filename.endswith(".m"):
        return None
    line = linecache.getline(code.co_filename, code.co_firstlineno)
    outputs = re.search(r"function([^=(]*)=", line)
    return re.findall(r"\w+", outputs[1]) if outputs else []


def missing(name: str) -> OctaveError:
    from pyoctlike.runtime.left_out import reason_left_out

    reason = reason_left_out(name)
    for mark, kind in (("+", "a package folder"), ("@", "a class folder")):
        if any(os.path.isdir(os.path.join(each, mark + name)) for each in search_path.searched()):
            reason = kind
    return undefined(name) if reason is None else unsupported(f"'{name}' ({reason})")


def require(name: str) -> Function:
    found = find(name)
    if found is None:
        raise missing(name)
    return found


calls.find_function = require
