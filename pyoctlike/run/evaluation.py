"""Evaluating text and running scripts"""

from __future__ import annotations

import io
import os
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.run import loader
from pyoctlike.run.cache import cached_build
from pyoctlike.run.program import build
from pyoctlike.run.support import ScriptEnd, caught
from pyoctlike.run.units import SharedVariables, Unit, Variables, ready, surroundings_of
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.functions import Function
from pyoctlike.runtime.workspace import Workspace, user_frames
from pyoctlike.translate.model import OUTPUTS
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Text,
    Value,
    handle,
    rows_of,
    take,
    unsupported,
)
from pyoctlike.values.base import kept

_units: dict[tuple[str, int, str | None], Unit] = {}
search_path.on_change(_units.clear)
_MOST_KEPT = 2000
# Programs that build a new string each time would only churn the cache on disk.
_MOST_KEPT_ON_DISK = 8


class _Subfunctions(dict[str, Function]):
    """Those of the running file, gathered as they are asked about."""

    def __contains__(self, name: Any) -> bool:
        if found := functions.find_local(name):
            self[name] = found
        return found is not None


def _unit(code: str, nargout: int, variables: Variables) -> Unit:
    file = functions.caller_file()
    unit = _units.get((code, nargout, file))
    if unit is None or not unit.suits_variables(variables):
        visible = _Subfunctions()
        surroundings = surroundings_of(file, variables, visible)
        if len(_units) >= _MOST_KEPT:
            _units.clear()
        make = cached_build if len(_units) < _MOST_KEPT_ON_DISK else build
        program = make(code, surroundings._replace(outputs=nargout, keeps_ans=not nargout), "")
        unit = _units[code, nargout, file] = Unit(program, file, visible)
    return unit


def evaluate(code: str, nargout: int, workspace: Workspace) -> Any:
    if nargout and workspace.is_function:
        # The course's fmincg evaluates its objective so, and an expression changes no variable.
        own = workspace.locals
        unit = _unit(code, nargout, own)
        if unit.only_reads:
            read = {key: ready(own[key]) for key in unit.variables_read}
            unit.execute(read)
            return kept(take(nargout, read[OUTPUTS]))
    with SharedVariables(workspace) as variables:
        if _unit(code, nargout, variables).execute(variables):
            raise (
                unsupported("'return' in eval, in a function,")
                if workspace.is_function
                else ScriptEnd
            )
        return kept(take(nargout, variables.pop(OUTPUTS, None))) if nargout else None


def _code(value: Value, caller: str) -> str:
    if not isinstance(value, Text):
        raise OctaveError(f"{caller}: expecting string as code to evaluate")
    return str(value)


def _attempt(code: Value, fallback: Value | None, nargout: int, workspace: Workspace) -> Any:
    try:
        return evaluate(_code(code, "eval"), nargout, workspace)
    except Exception:
        if fallback is None:
            raise
        caught()
    return evaluate(_code(fallback, "eval"), nargout, workspace)


@command
def eval_(code: Value, fallback: Value | None = None, *, nargout: int) -> Any:
    """eval(code), eval(code, fallback): runs Octave text; `fallback` runs if it fails."""
    return _attempt(code, fallback, nargout, Workspace.of_caller())


@builtin
def evalc(code: Value, fallback: Value | None = None) -> str:
    """evalc(code), evalc(code, fallback): runs Octave text, and gives what it printed."""
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        _attempt(code, fallback, 0, Workspace.of_caller())
    return printed.getvalue()


def _context(context: Value, caller: str) -> Workspace:
    name = text_argument(context, caller, "CONTEXT")
    if name not in ("caller", "base"):
        raise OctaveError(f'{caller}: CONTEXT must be "caller" or "base"')
    frames = list(user_frames())
    scripts = [frame for frame in frames if not Workspace(frame).is_function]
    if name == "base" and scripts:
        octave_scripts = [each for each in scripts if each.f_globals["__name__"] == "__octave__"]
        return Workspace((octave_scripts or scripts[:1])[-1])
    return Workspace(frames[1] if Workspace(frames[0]).is_function and frames[1:] else frames[0])


@command
def evalin(context: Value, code: Value, fallback: Value | None = None, *, nargout: int) -> Any:
    """evalin(context, code), evalin(context, code, fallback): `eval` in "caller" or "base"."""
    return _attempt(code, fallback, nargout, _context(context, "evalin"))


@command
def assignin(context: Value, name: Value, value: Value) -> None:
    """assignin(context, name, value): sets a variable in "caller" or "base"."""
    variable = text_argument(name, "assignin", "VARNAME")
    if not variable.isidentifier():
        raise OctaveError(f"assignin: invalid variable name '{variable}'")
    _context(context, "assignin").set(variable, value)


def _script_path(name: Value, caller: str) -> str:
    given = os.path.expanduser(text_argument(name, caller, "SCRIPT"))
    found = search_path.find_data_file(given) or search_path.find_data_file(f"{given}.m")
    if found is None:
        raise OctaveError(f"{caller}: file SCRIPT must exist and be a valid Octave scriptfile")
    return os.path.abspath(found)


@command
def source(file: Value) -> None:
    """source(file): runs a script in the current workspace."""
    with SharedVariables(Workspace.of_caller()) as variables:
        loader.run_file(_script_path(file, "source"), variables)


@command
def run(script: Value) -> None:
    """run(script): runs a script in the current workspace, from within the script's folder."""
    path, before = _script_path(script, "run"), os.getcwd()
    folder = os.path.dirname(path)
    try:
        search_path.change_folder(folder)
        source(Text(path))
    finally:
        if os.path.samefile(".", folder):
            search_path.change_folder(before)


def evaluate_alone(expression: str) -> Any:
    """The value of an expression that can see no variables."""
    return evaluate(expression, 1, Workspace({"__name__": "__octave__"}))


@builtin
def str2func(name: Value, scope: Value | None = None) -> Any:
    """str2func(name): a handle to the named function, or the one that `"@(x) ..."` spells."""
    text = text_argument(name, "str2func", "FCN_NAME").strip()
    if text.startswith("@"):
        return evaluate_alone(text)
    found = functions.find(text)
    return handle(text) if found is None else handle(found, text)


@builtin
def str2num(text: Value) -> tuple[Any, bool]:
    """str2num(text): the matrix that `[text]` evaluates to, and whether it did."""
    if not isinstance(text, Text):
        raise OctaveError("str2num: S must be a string or string array")
    try:
        return evaluate_alone(f"[{';'.join(rows_of(text))}]"), True
    except Exception:
        return EMPTY.copy(), False
