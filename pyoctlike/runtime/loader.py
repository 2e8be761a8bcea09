"""Turning the files on the search path into functions."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import takewhile
from typing import Any

from pyoctlike.backends.bytecode.program import CALL
from pyoctlike.backends.checksum import is_written_file
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.cache import Compilation, stamp
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.classes.written import dispatched
from pyoctlike.runtime.frame_workspace import FrameWorkspace, module_variables
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.functions import Viewpoint
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loans import Loan
from pyoctlike.runtime.neighbours import importing_from
from pyoctlike.runtime.statements import display
from pyoctlike.runtime.units import Unit
from pyoctlike.runtime.workspace import Variables, Workspace, is_variable_key
from pyoctlike.values import OctaveError, invalid_call, wrap
from pyoctlike.values.calls import DirectCall, Function, is_users_function, set_direct_calls
from pyoctlike.values.names import octave_name


class LoadedFiles:
    def __init__(self) -> None:
        # By path: the file's stamp when it was read, and what it was compiled to.
        self.units: dict[str, tuple[object, Unit]] = {}
        # The same for written Python, so that a class is defined once.
        self.written: dict[str, tuple[object, Function]] = {}
        # The search path, with each folder's stamp, when edits were last looked for.
        self.folders: Sequence[tuple[str, object]] = ()


def read(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read()
    except OSError as error:
        raise OctaveError(f"cannot read {path}: {error.strerror}") from None


def unit_of(path: str) -> Unit:
    units, current = state_of(LoadedFiles).units, stamp(path)
    if path not in units or units[path][0] != current:
        compilation = Compilation(read(path), path)
        class_name = search_path.class_name_of(path, bool(compilation.program.classdef))
        units[path] = current, Unit(compilation, Viewpoint(path, {}, class_name))
    return units[path][1]


def notice_edits() -> None:
    """Has names looked up again if the path, a folder on it or a loaded file has changed."""
    loaded = state_of(LoadedFiles)
    folders = [(each, stamp(each)) for each in search_path.searched()]
    if folders != loaded.folders or any(stamp(at) != was for at, (was, _) in loaded.units.items()):
        loaded.folders = folders
        search_path.changed()


def is_script(path: str) -> bool:
    return isinstance(load_file(path), Script)


def load_file(path: str) -> Function:
    return search_path.remembered(_load_python if path.endswith(".py") else _load, path)


def _load(path: str) -> Function:
    return _function_of(unit_of(path)) or Script(path, lambda where: run_file(path, where))


def _function_of(unit: Unit) -> Function | None:
    """None for a script."""
    if unit.program.classdef and unit.main_function is None:
        from pyoctlike.runtime.classes.loading import constructor_of

        unit.main_function = constructor_of(unit)
    return unit.main_function


def run_file(path: str, workspace: Workspace) -> None:
    """Runs a script in a workspace, or calls a function file with no arguments."""
    if path.endswith(".py"):
        if isinstance(function := load_file(path), Script):
            function.run(workspace)
        elif (result := function(nargout=0)) is not None:
            display("ans", result)
        return
    unit = unit_of(path)
    if (main := _function_of(unit)) is None:
        unit.execute_script(workspace)
    elif (result := main(nargout=0)) is not None:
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
        if arguments or nargout:
            raise OctaveError(f"invalid call to script {self.file}", invalid_call("").identifier)
        self.run(caller_workspace())


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _load_python(path: str) -> Function:
    written, current = state_of(LoadedFiles).written, stamp(path)
    if path not in written or written[path][0] != current:
        if class_name := search_path.class_name_of(path, False):
            state_of(Classes).written[path] = class_name
        found = _run_python(path)
        written[path] = current, found.method if isinstance(found, dispatched) else found
    return written[path][1]


def _run_python(path: str) -> Function | dispatched:
    """A translated file: a module if it defines the function that it is named for."""
    with open(path, "rb") as file:
        body = ast.parse(file.read(), path).body
    stem = _stem(path)
    defined = {each.name for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)}
    name = next((each for each in (stem, stem.removesuffix("_")) if each in defined), None)
    module: Any = sys.modules.get(stem)
    if name and getattr(module, "__file__", None) == path:
        return getattr(module, name)
    script = _PythonFile(path, body)
    if name is None:
        return Script(path, script.run)
    names: Variables = {"__name__": stem, "__file__": path}
    script.run_imports(names)
    exec(script.code, names)
    return names[name]


class _PythonFile:
    def __init__(self, path: str, body: list[ast.stmt]) -> None:
        self._path = path
        start = 1 if body and ast.get_docstring(ast.Module(body, [])) is not None else 0
        count = start + len(list(takewhile(_only_imports, body[start:])))
        self._imports, self.code = (
            compile(ast.Module(part, []), path, "exec", dont_inherit=True)
            for part in (body[:count], body[count:])
        )

    def run_imports(self, names: Variables) -> None:
        # Format version 1 imports its neighbours plainly.
        with importing_from(os.path.dirname(self._path)):
            exec(self._imports, names)

    def run(self, workspace: Workspace) -> None:
        """As a script, with the variables of `workspace`."""
        if isinstance(workspace, FrameWorkspace) and not workspace.is_function:
            with workspace.expecting_its_globals():
                self._execute(workspace.namespace)
            return
        own: Variables = {"__name__": "__octave__", "__file__": self._path, CALL: workspace.call}
        loan = Loan(workspace, FrameWorkspace(own))
        loan.extend(workspace.names())
        with (
            workspace.expecting_its_globals()
            if isinstance(workspace, FrameWorkspace)
            else nullcontext()
        ):
            try:
                self._execute(own)
            finally:
                loan.settle(workspace.remove)

    def _execute(self, names: Variables) -> None:
        workspace, imported = FrameWorkspace(names, self.code), dict[str, Any]()
        if is_written_file(self._path):
            workspace.refuse_globals(workspace.global_names)
        # Its own names are about to take the place of those of the script that runs it.
        _define_functions(names)
        self.run_imports(imported)
        for key in filter(is_variable_key, imported):
            # A variable hides the function that the script imports under its name.
            variable = workspace.held(octave_name(key)) if key in names else None
            names[key] = imported[key]
            if variable is not None and octave_name(key) not in workspace.global_names:
                workspace.put(octave_name(key), variable)
        names.update(
            (key, x)
            for key, x in imported.items()
            if key.startswith("_") and not key.endswith("__")
        )
        try:
            exec(self.code, names)
        except Returned:
            pass
        finally:
            # The caller's text takes whatever a script leaves for one of our values.
            for key in filter(is_variable_key, module_variables(self.code)):
                if type(names.get(key)) in (bool, int, float, complex, str):
                    names[key] = wrap(names[key])
            _define_functions(names)


def _define_functions(names: Variables) -> None:
    """Those that written scripts have defined among `names`, as opposed to imported."""
    for key, value in names.items():
        body = getattr(value, "__wrapped__", None) if is_users_function(value) else None
        if getattr(body, "__globals__", None) is names:
            functions.define(octave_name(key), value)


def _only_imports(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.With):
        return all(map(_only_imports, statement.body))
    return isinstance(statement, ast.Import | ast.ImportFrom)
