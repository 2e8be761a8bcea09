"""A compiled program, ready to run in one interpreter: its constants, and its functions' names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from pyoctlike.backends.bytecode.program import Definition, Program
from pyoctlike.runtime import compiled, functions, search_path
from pyoctlike.runtime.cache import Compilation
from pyoctlike.runtime.calls import CompiledFunction, DeferredFunction, Returned
from pyoctlike.runtime.classes.dispatch import named_handle
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.functions import Viewpoint
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.missing import missing
from pyoctlike.runtime.packages import Prefix
from pyoctlike.runtime.workspace import OpenWorkspace, Variables, Workspace, workspaces
from pyoctlike.values import Handle, OctaveError, Unset
from pyoctlike.values.calls import CallDepth, Function
from pyoctlike.values.names import python_name


class Unit:
    """`names` are the globals of its closed functions, and stand behind open code's variables."""

    def __init__(self, compilation: Compilation, viewpoint: Viewpoint) -> None:
        """`viewpoint` is the file's own or, for an evaluated text, that of the code around it."""
        self._compilation = compilation
        self.program = program = compilation.program
        self.names: Variables = compiled.NAMES | {UNIT: self, "_depth": state_of(CallDepth)}
        names = self.names
        names |= {"__builtins__": names, "_define": self._define, "_handle": self._handle}
        names["_prefix"] = _prefix
        self._definitions = [Definition(*each) for each in program.definitions]
        self._make_names(program, None)
        self.functions = {
            at: self._function(at)
            for at in (range(len(self._definitions)) if program.classdef else program.outermost)
        }
        # None for a script, and for a class until it is loaded.
        self.main_function: Function | None = None
        if program.script is None:
            local = [self.functions[at] for at in program.outermost]
            if not program.classdef:
                # Within a class, a method's own name means that of whichever class is passed.
                self.main_function = local.pop(0) if viewpoint.class_name else local[0]
            viewpoint = viewpoint._replace(local={python_name(f.octave_name): f for f in local})
        self.viewpoint = viewpoint

    def _make_names(self, program: Program, before: Program | None) -> None:
        """For all that `program` has and `before` had not."""
        names = self.names
        for name in program.variables[len(before.variables) if before else 0 :]:
            names[python_name(name)] = names[f"?{python_name(name)}"] = Unset(name)
        for name in program.functions[len(before.functions) if before else 0 :]:
            names.setdefault(f"@{name}", _Late(self, name))
        for at in range(len(before.constants) if before else 0, len(program.constants)):
            names[f"#{at}"] = compiled.make_constant(program.constants[at], names)

    def _function(self, place: int) -> CompiledFunction:
        definition, definitions = self._definitions[place], self._definitions
        if definition.code:
            return CompiledFunction(definition, definitions, self.names)
        compile_it = partial(self._compile, place)
        return DeferredFunction(definition, definitions, self.names, self.program.file, compile_it)

    def _compile(self, place: int) -> Definition:
        self._compilation.add_function(place)
        program, definitions = self._compilation.program, self._definitions
        self._make_names(program, self.program)
        definitions += (Definition(*each) for each in program.definitions[len(definitions) :])
        self.program, definitions[place] = program, Definition(*program.definitions[place])
        return definitions[place]

    def _handle(self, function: Function, name: str) -> Handle:
        """`@name`. One that nothing defines yet is looked for when it is called."""
        found = function.find() if type(function) is _Late else function
        if found is None:
            return Handle(Unset(name), name)
        if (
            getattr(found, "is_nested", False)
            or "@" in name
            or python_name(name) in self.viewpoint.local
        ):
            return Handle(found, name)
        return named_handle(found, name, self.viewpoint.class_name)

    def _define(self, place: int) -> None:
        name, workspace = self.functions[place].octave_name, workspaces().running
        functions.define(name, self.functions[place])
        # As in Octave, the function takes the name from a variable.
        if workspace is not None and workspace.held(name) is not None:
            workspace.remove(name)

    def execute(self, workspace: Workspace) -> Any:
        """Runs a script or a text, and gives its outputs or `compiled.RETURNED`."""
        for function in reversed(self.functions.values()):
            functions.script_functions().announced[function.octave_name] = function
        return workspace.open_for(self._run)

    def execute_script(self, workspace: Workspace) -> None:
        depth = state_of(CallDepth)
        try:
            depth.counted(self.execute, workspace)
        except Returned:
            return

    def _run(self, workspace: OpenWorkspace) -> Any:
        program, table = self.program, workspace.table
        assert program.script is not None
        workspace.need(program.variables)
        for name in program.commands:
            if workspace.held(name) is not None:
                message = f"parse error: {name}: invalid use of symbol as both variable and command"
                raise OctaveError(message, "Octave:parse-error")
        table["__builtins__"] = self.names
        return FunctionType(program.script, table)()


class _Late:
    """Stands for a function until it is first called, and again when the search path changes.

    A file is compiled only then, so a fault in one that is never called does no harm.
    """

    __slots__ = ("_unit", "octave_name")

    def __init__(self, unit: Unit, name: str) -> None:
        self._unit, self.octave_name = unit, name

    def find(self) -> Function | None:
        found = functions.find_from(self.octave_name, self._unit.viewpoint)
        names, key = self._unit.names, f"@{self.octave_name}"
        if found is not None and names[key] is self:
            names[key] = found
            search_path.current().undo.append(partial(self._unbind, found))
        return found

    def _unbind(self, found: Function) -> None:
        names, key = self._unit.names, f"@{self.octave_name}"
        if names[key] is found:
            names[key] = self

    def _require(self) -> Any:
        found = self.find()
        if found is None:
            raise missing(self.octave_name)
        return found

    def __call__(self, *arguments: object, **nargout: int) -> Any:
        return self._require()(*arguments, **nargout)

    def _call(self, *arguments: object) -> Any:
        found = self._require()
        entry: Callable[..., Any] = getattr(found, f"_call{len(arguments)}", found._call)
        return entry(*arguments)

    _call0 = _call1 = _call2 = _call


def bound_function(names: Variables, name: str) -> object:
    """What a call of `name` would reach from the code that has these globals, or None."""
    function = names.get(f"@{name}")
    return function.find() if type(function) is _Late else function


def _prefix(function: Any) -> object:
    """What a function's name gives where a dot follows it."""
    found = function._require() if type(function) is _Late else function
    return Prefix(found) if hasattr(found, "select_static") else found._call0()
