"""Finding a `classdef` by name, with its superclasses."""

from __future__ import annotations

from pyoctlike.backends.bytecode.program import ClassDefinition
from pyoctlike.runtime import functions, loader
from pyoctlike.runtime.classes.classdef import Classdef, Constructor
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.classes.members import Method, as_function
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.units import Unit
from pyoctlike.values import Cell, Instance, OctaveError, Value, elements, warn
from pyoctlike.values.calls import CallDepth, Function

_NO_VALIDATION = (
    "size, class, and validation function specifications are not yet supported for classdef "
    "properties; INCORRECT RESULTS ARE POSSIBLE!"
)


def constructor_of(unit: Unit) -> Constructor:
    """Loads the class that a file defines."""
    definition = ClassDefinition(*unit.program.classdef)
    if definition.has_validation:
        warn(_NO_VALIDATION)
    # Counted, since a class may name itself among its ancestors.
    parents = [state_of(CallDepth).counted(require_class, each) for each in definition.superclasses]
    return Constructor(Classdef(unit.viewpoint.class_name, definition, parents, unit.functions))


def _do_nothing(instance: Value) -> None:
    """The `delete` that every handle class inherits."""


def find_class(name: str) -> Classdef | None:
    loaded = state_of(Classes).loaded.get(name)
    if name == "handle" and loaded is None:
        base = Classdef(name, ClassDefinition({"Abstract": True}), (), {})
        base.methods["delete"] = Method("delete", base, {}, as_function(_do_nothing))
        return base
    path = functions.find_file(name, functions.caller_file())
    if path is not None and isinstance(found := loader.load_file(path), Constructor):
        return found.octave_class
    if defined := getattr(find_builtin(name.replace(".", "_")), "defines", None):
        return state_of(defined)
    return loaded if isinstance(loaded, Classdef) else None


def require_class(name: str) -> Classdef:
    if (found := find_class(name)) is None:
        raise OctaveError(f"class not found: {name}")
    return found


def superclass_member(reference: str, context: str) -> Function:
    """What `method@Parent` calls in the class `context`, or `@Parent` for its constructor."""
    name, _, parent_name = reference.partition("@")
    if not context:
        raise OctaveError(f"'{reference}' can only be called from methods or constructors")
    parent = require_class(parent_name)
    if parent_name == context or not require_class(context).is_a(parent_name):
        raise OctaveError(f"no superclass '{parent_name}' found for class '{context}'")
    if name:
        if (method := parent.method(name)) is None:
            raise OctaveError(f"no method '{name}' found in superclass '{parent_name}'")
        return method

    def initialize(instance: Instance, varargin: Cell) -> Instance:
        return parent.initialize(instance, *elements(varargin))

    return as_function(initialize)
