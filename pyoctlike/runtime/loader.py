"""Turning the files on the search path into functions."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from pyoctlike.backends.bytecode.program import CALL
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.cache import cached_program, stamp
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.frame_workspace import FrameWorkspace
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.functions import Viewpoint
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loans import Loan
from pyoctlike.runtime.statements import display
from pyoctlike.runtime.units import Unit
from pyoctlike.runtime.workspace import Variables, Workspace
from pyoctlike.values import OctaveError, invalid_call
from pyoctlike.values.calls import DirectCall, Function, is_users_function, set_direct_calls
from pyoctlike.values.names import octave_name


class LoadedFiles:
    def __init__(self) -> None:
        # By path: the file's stamp when it was read, and what it was compiled to.
        self.units: dict[str, tuple[object, Unit]] = {}


def read(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except OSError as error:
        raise OctaveError(f"cannot read {path}: {error.strerror}") from None


def unit_of(path: str) -> Unit:
    units, current = state_of(LoadedFiles).units, stamp(path)
    if path not in units or units[path][0] != current:
        units[path] = current, Unit(cached_program(read(path), path), Viewpoint(path, {}))
    return units[path][1]


def any_file_changed() -> bool:
    return any(stamp(path) != was for path, (was, _) in state_of(LoadedFiles).units.items())


def is_script(path: str) -> bool:
    return isinstance(load_file(path), Script)


def load_file(path: str) -> Function:
    return search_path.remembered(_load_python if path.endswith(".py") else _load, path)


def _load(path: str) -> Function:
    return unit_of(path).main_function or Script(path, lambda where: run_file(path, where))


def run_file(path: str, workspace: Workspace) -> None:
    """Runs a script in a workspace, or calls a function file with no arguments."""
    unit = unit_of(path)
    if unit.main_function is None:
        unit.execute_script(workspace)
    elif (result := unit.main_function(nargout=0)) is not None:
        display("ans", result)


class Script:
    """A script as a function. It runs in its caller's workspace."""

    _call: DirectCall
    _call0: DirectCall
    _call1: DirectCall
    _call2: DirectCall

    def __init__(self, path: str, run: Callable[[Workspace], None]) -> None:
        self.file, self.run = path, run
        self.octave_name = _stem(path)
        set_direct_calls(self, lambda *arguments: self(*arguments, nargout=1))

    def __call__(self, *arguments: object, nargout: int = 0) -> None:
        # A file that is no script either, such as a class, says so when it is run.
        is_other = self.file.endswith(".m") and unit_of(self.file).program.unsupported
        if (arguments or nargout) and not is_other:
            raise OctaveError(f"invalid call to script {self.file}", invalid_call("").identifier)
        self.run(caller_workspace())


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
        return Script(path, lambda workspace: _run_python(code, workspace))
    module: Any = sys.modules.get(stem)
    if getattr(module, "__file__", None) == path:
        return getattr(module, name)
    names: Variables = {"__name__": stem, "__file__": path}
    exec(code, names)
    return names[name]


def _run_python(code: CodeType, workspace: Workspace) -> None:
    if isinstance(workspace, FrameWorkspace) and not workspace.is_function:
        _execute_python(code, workspace.namespace)
        return
    own: Variables = {"__name__": "__octave__", "__file__": code.co_filename, CALL: workspace.call}
    loan = Loan(workspace, FrameWorkspace(own))
    loan.extend(workspace.names())
    try:
        _execute_python(code, own)
    finally:
        loan.settle(workspace.remove)


def _execute_python(code: CodeType, variables: Variables) -> None:
    try:
        exec(code, variables)
    except Returned:
        pass
    finally:
        for key, value in variables.items():
            if is_users_function(value) and value.__wrapped__.__code__ in code.co_consts:
                functions.define(octave_name(key), value)
