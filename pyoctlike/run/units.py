"""A compiled program with its function names bound by the search path."""

from __future__ import annotations

import builtins
import os
import weakref
from collections.abc import Container
from functools import cached_property
from typing import Any

from pyoctlike.run.callees import builtin_callee, file_callee
from pyoctlike.run.lowering import runtime
from pyoctlike.run.namespace import find_name
from pyoctlike.run.program import Program
from pyoctlike.run.support import ScriptEnd
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.functions import Function
from pyoctlike.runtime.workspace import GLOBAL_NAMES, Workspace, is_variable
from pyoctlike.translate.model import OUTPUTS, Callee, Surroundings
from pyoctlike.values import Unset, Value, wrap
from pyoctlike.values.calls import set_direct_calls
from pyoctlike.values.names import HELPERS, octave_name, python_name
from pyoctlike.values.scalar import bare

Variables = dict[str, Any]
# All of Python's builtins that translated code uses, and what NumPy expects of any frame.
_PYTHON = {name: getattr(builtins, name) for name in ("Exception", "bool", "__import__")}
_SEE_THE_WORKSPACE = {"eval", "evalc", "exist", "isglobal", "isvariable", "set_ans", "who"}
_units: weakref.WeakSet[Unit] = weakref.WeakSet()


class Unit:
    """`names` are the globals of the program's functions, and stand behind a script's variables.

    `file` is where the code lives or, for an evaluated string, where it is evaluated; `visible`
    are the subfunctions that such a string can call.
    """

    def __init__(
        self, program: Program, file: str | None, visible: dict[str, Function] | None = None
    ) -> None:
        self.program = program
        self.file = file
        self.names: dict[str, Any] = {**_PYTHON, **runtime.NAMES}
        self.names.update(__builtins__=_PYTHON, __name__="__octave__")
        self._visible = visible or {}
        self.bind()
        exec(program.definitions, self.names)
        _units.add(self)

    def _asked(self, topic: str) -> list[tuple[str, bool]]:
        return [
            (name, answer)
            for (about, name), answer in self.program.questions.items()
            if about == topic
        ]

    @cached_property
    def _expected_variables(self) -> list[tuple[str, bool]]:
        return [(python_name(name), answer) for name, answer in self._asked("variables")]

    def suits_variables(self, variables: Variables) -> bool:
        """Whether the same names are variables, and global, as when it was translated."""
        for key, answer in self._expected_variables:
            if is_variable(key, variables.get(key)) is not answer:
                return False
        if GLOBAL_NAMES not in variables and "GLOBAL" not in self.program.imported:
            return True
        shared = variables.get(GLOBAL_NAMES, ())
        return all((name in shared) is answer for name, answer in self._asked("global_names"))

    @cached_property
    def variables_read(self) -> list[str]:
        return [key for key, answer in self._expected_variables if answer]

    @cached_property
    def only_reads(self) -> bool:
        """Whether the code uses nothing of a workspace but the variables that it names."""
        import dis

        instructions = dis.get_instructions(self.program.body) if self.program.body else ()
        stored = {each.argval for each in instructions if each.opname == "STORE_NAME"}
        own = all(name.startswith("_") and not name.endswith("___") for name in stored)
        return own and OUTPUTS in stored and not _SEE_THE_WORKSPACE & set(self.program.imported)

    def bind(self) -> None:
        for key in self.program.imported:
            self.names[key] = find_name(key) if key in HELPERS else self._function(key)
        for key in self.program.late:
            if key not in self.program.defined:
                self.names[key] = Unset(octave_name(key))

    def _function(self, key: str) -> Any:
        name = octave_name(key)
        found = self._visible.get(name) or functions.script_functions.get(name)
        if found is not None:
            return found
        path = functions.find_file(name, self.file)
        if path is not None:
            return self._loading(key, path)
        builtin = find_name(key)
        return Unset(name) if builtin is None else builtin

    def _loading(self, key: str, path: str) -> Function:
        """A file is translated when it is first called: a fault in another branch does no harm."""
        names = self.names

        def load_and_call(*arguments: Any, **nargout: int) -> Any:
            function = functions.load_file(path)
            if names[key] is load_and_call:
                names[key] = function
            return function(*arguments, **nargout)

        set_direct_calls(load_and_call, lambda *arguments: bare(load_and_call(*arguments)))
        load_and_call.octave_name = octave_name(key)  # type: ignore[attr-defined]
        return load_and_call

    def execute(self, variables: Variables) -> bool:
        """Runs a script on a workspace. True if it ended at a `return`."""
        assert self.program.body is not None
        for key in self.program.defined:
            if functions.script_functions.get(octave_name(key)) is not self.names[key]:
                functions.script_functions[octave_name(key)] = self.names[key]
                search_path.changed()
        outer = variables.get("__builtins__", _PYTHON)
        variables["__builtins__"] = self.names
        try:
            exec(self.program.body, variables)
        except ScriptEnd:
            return True
        finally:
            variables["__builtins__"] = outer
        return False


@search_path.on_change
def _rebind() -> None:
    for unit in list(_units):
        unit.bind()


class _VariableNames:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables

    def __contains__(self, name: Any) -> bool:
        return is_variable(name, self._variables.get(python_name(name)))


def surroundings_of(
    file: str | None, variables: Variables | None = None, visible: Container[str] = ()
) -> Surroundings:
    def find(name: str) -> Callee | None:
        if name in visible or name in functions.script_functions:
            return Callee("file", "function", module=name)
        path = functions.find_file(name, file)
        return builtin_callee(name) if path is None else file_callee(name, path)

    variables = variables or {}
    return Surroundings(find, _VariableNames(variables), variables.get(GLOBAL_NAMES, ()))


def ready(value: Any) -> Any:
    """Translated code takes a variable that it knows nothing of for one of our values."""
    return wrap(value) if type(value) in _BARE else value


# Compiled code takes floats as they are.
_BARE = {int, bool, str, complex} | ({float} if os.environ.get("PYOCTLIKE_AS_WRITTEN") else set())


class SharedVariables:
    """Lends a workspace's variables to a script as a dict, and takes back what it changed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._variables = workspace.locals
        if workspace.is_function:
            own = self._variables.items()
            self._variables = {k: v for k, v in own if is_variable(k, v) or k == GLOBAL_NAMES}
            for name, holder in workspace.held().items():
                self._variables[python_name(name)] = holder.field(name)

    def __enter__(self) -> Variables:
        self._wrap_bare()
        self._before = dict(self._variables) if self._workspace.is_function else {}
        return self._variables

    def __exit__(self, *exception: object) -> None:
        self._wrap_bare()
        if not self._workspace.is_function:
            return
        for key, value in self._variables.items():
            if key == GLOBAL_NAMES:
                self._workspace.global_names = value
            elif isinstance(value, Value) and value is not self._before.get(key):
                if type(value) is Unset:
                    self._workspace.remove(octave_name(key))
                else:
                    self._workspace.set(octave_name(key), value)

    def _wrap_bare(self) -> None:
        # Compiled code takes floats as they are, but the caller may be Python as written.
        bare = _BARE if self._variables.get("__name__") == "__octave__" else _BARE | {float}
        # It also calls what it knows as a function, which a variable may have come to hide.
        called = self._variables.get("__builtins__") if float not in bare else None
        for key, value in self._variables.items():
            is_bare = type(value) in bare or (called and type(value) is float and key in called)
            if is_bare and (not key.startswith("__") or key.endswith("___")):
                self._variables[key] = wrap(value)
