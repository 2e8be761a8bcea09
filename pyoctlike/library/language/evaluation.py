"""Evaluating text and running scripts"""

from __future__ import annotations

import os
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.runtime import functions, loader, search_path
from pyoctlike.runtime.evaluation import evaluate, evaluate_alone
from pyoctlike.runtime.frames import base_workspace, caller_workspace, calling_workspace
from pyoctlike.runtime.output import Captured
from pyoctlike.runtime.statements import caught
from pyoctlike.runtime.workspace import Workspace
from pyoctlike.values import EMPTY, Handle, OctaveError, Text, Value, handle, rows_of
from pyoctlike.values.errors import diagnostics
from pyoctlike.values.names import module_names

_ANY_EFFECT = "workspace unlinks inspects counts path random outside"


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


@command(effects=_ANY_EFFECT)
def eval_(code: Value, fallback: Value | None = None, *, nargout: int) -> Any:
    """eval(code), eval(code, fallback): runs Octave text; `fallback` runs if it fails."""
    return _attempt(code, fallback, nargout, caller_workspace())


@builtin(result="text", effects=_ANY_EFFECT)
def evalc(code: Value, fallback: Value | None = None, *, nargout: int = 1) -> Result:
    """[text, ...] = evalc(code), evalc(code, fallback): as `eval`, but gives what it printed."""
    with redirect_stdout(Captured()) as printed, redirect_stderr(printed):
        values = _attempt(code, fallback, max(nargout - 1, 0), caller_workspace())
    if nargout < 2:
        return printed.getvalue()
    return printed.getvalue(), *(values if type(values) is tuple else [values])


def _context(context: Value, caller: str) -> Workspace:
    name = text_argument(context, caller, "CONTEXT")
    if name not in ("caller", "base"):
        raise OctaveError(f'{caller}: CONTEXT must be "caller" or "base"')
    return base_workspace() if name == "base" else calling_workspace()


@command(effects=f"caller {_ANY_EFFECT}")
def evalin(context: Value, code: Value, fallback: Value | None = None, *, nargout: int) -> Any:
    """evalin(context, code), evalin(context, code, fallback): `eval` in "caller" or "base"."""
    return _attempt(code, fallback, nargout, _context(context, "evalin"))


@command(effects="caller workspace", keeps_sparse=True)
def assignin(context: Value, name: Value, value: Value) -> None:
    """assignin(context, name, value): sets a variable in "caller" or "base"."""
    variable = text_argument(name, "assignin", "VARNAME")
    if not variable.isidentifier():
        raise OctaveError(f"assignin: invalid variable name '{variable}'")
    _context(context, "assignin").set(variable, value)


def _script_path(name: Value, caller: str) -> str:
    given = os.path.expanduser(text_argument(name, caller, "SCRIPT"))
    names = [given, f"{given}.m"]
    if (functions.caller_file() or "").endswith(".py"):
        # Written Python prefers the script's translation, which may be all that there is.
        folder, stem = os.path.split(given.removesuffix(".m"))
        paths = (
            search_path.find_data_file(os.path.join(folder, f"{x}.py")) for x in module_names(stem)
        )
        if written := next((each for each in paths if each and is_written_file(each)), None):
            names = [written]
    found = next(filter(None, map(search_path.find_data_file, names)), None)
    if found is None:
        raise OctaveError(f"{caller}: file SCRIPT must exist and be a valid Octave scriptfile")
    return os.path.abspath(found)


@command(effects=_ANY_EFFECT)
def source(file: Value) -> None:
    """source(file): runs a script in the current workspace."""
    loader.run_file(_script_path(file, "source"), caller_workspace())


@command(effects=_ANY_EFFECT)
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


@builtin(traits="handle", numpy="from_text")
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
    last_error = diagnostics().last_error
    try:
        value = evaluate_alone(f"[{';'.join(rows_of(text))}]")
    except Exception:
        caught()
        diagnostics().last_error = last_error
        return EMPTY.copy(), False
    return (
        (EMPTY.copy(), False) if isinstance(value, Text) or type(value) is Handle else (value, True)
    )
