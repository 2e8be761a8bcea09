"""Turning the files on the search path into functions."""

from __future__ import annotations

import os
import sys
from typing import Any

from pyoctlike.run.cache import cached_build
from pyoctlike.run.callees import is_script, read, stamp
from pyoctlike.run.support import ScriptEnd
from pyoctlike.run.units import SharedVariables, Unit, Variables, surroundings_of
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.functions import Function
from pyoctlike.runtime.resets import on_reset
from pyoctlike.runtime.workspace import Workspace
from pyoctlike.values import OctaveError, invalid_call
from pyoctlike.values.calls import set_direct_calls
from pyoctlike.values.names import octave_name

# By path: the file's stamp when it was read, and what it was compiled to.
_units: dict[str, tuple[object, Unit]] = {}
# Those found to be current since the search path last changed.
_functions: dict[str, Function] = {}
search_path.on_change(_functions.clear)


@on_reset
def forget_files() -> None:
    _units.clear()
    search_path.changed()


def _unit(path: str, variables: Variables | None = None) -> Unit:
    surroundings = surroundings_of(path, variables)
    current = stamp(path)
    was, unit = _units.get(path, (None, None))
    if unit is None or was != current or not unit.program.suits(surroundings):
        try:
            source = read(path)
        except OSError as error:
            raise OctaveError(f"cannot read {path}: {error.strerror}") from None
        unit = Unit(cached_build(source, surroundings, path), path)
        _units[path] = (current, unit)
    return unit


def loaded_units() -> list[Unit]:
    return [unit for _, unit in _units.values()]


def any_file_changed() -> bool:
    return any(stamp(path) != was for path, (was, _) in _units.items())


def load_file(path: str) -> Function:
    if path not in _functions:
        if path.endswith(".py"):
            _functions[path] = _load_python(path)
        elif is_script(path):
            _functions[path] = _script(path, lambda variables: run_file(path, variables))
        else:
            unit = _unit(path)
            if not unit.program.defined:
                return _refusal(path, unit)
            _functions[path] = unit.names[unit.program.defined[0]]
    return _functions[path]


def run_file(path: str, variables: Variables) -> None:
    """Runs a script on `variables`, or calls a function file with no arguments."""
    unit = _unit(path, variables)
    if unit.program.body is None:
        from pyoctlike.run.support import show

        show(ans=unit.names[unit.program.defined[0]](nargout=0))
    else:
        unit.execute(variables)


def _script(path: str, run: Any) -> Function:
    def run_in_caller(*arguments: Any, nargout: int = 0) -> None:
        if arguments or nargout:
            raise OctaveError(f"invalid call to script {path}", invalid_call("").identifier)
        with SharedVariables(Workspace.of_caller()) as variables:
            run(variables)

    set_direct_calls(run_in_caller, run_in_caller)
    run_in_caller.octave_name = _stem(path)  # type: ignore[attr-defined]
    return run_in_caller


def _refusal(path: str, unit: Unit) -> Function:
    """A file that defines neither a script nor a function, such as a class: running it says why."""

    def refuse(*arguments: Any, nargout: int = 0) -> None:
        unit.execute({"__name__": "__octave__"})

    set_direct_calls(refuse, refuse)
    refuse.octave_name = _stem(path)  # type: ignore[attr-defined]
    return refuse


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _load_python(path: str) -> Function:
    """A translated file: a module if it defines the function that it is named for."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    # It imports its neighbours plainly.
    if os.path.dirname(path) not in sys.path:
        sys.path.append(os.path.dirname(path))
    stem = _stem(path)
    defined = {getattr(each, "co_name", None) for each in code.co_consts}
    name = next((each for each in (stem, stem.removesuffix("_")) if each in defined), None)
    if name is None:
        return _script(path, lambda variables: _execute_python(code, variables))
    module: Any = sys.modules.get(stem)
    if getattr(module, "__file__", None) == path:
        return getattr(module, name)
    names: dict[str, Any] = {"__name__": stem, "__file__": path}
    exec(code, names)
    return names[name]


def _execute_python(code: Any, variables: Variables) -> None:
    try:
        exec(code, variables)
    except ScriptEnd:
        pass
    finally:
        for key, value in variables.items():
            if hasattr(value, "persistent") and value.__wrapped__.__code__ in code.co_consts:
                functions.script_functions[octave_name(key)] = value


functions.load_file = load_file
# Room for Octave's 256 nested calls, however they are made, yet far from the end of the C stack.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 5000))
