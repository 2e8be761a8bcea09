"""Handle classes that the library defines in Python, as a `classdef` would."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from pyoctlike.backends.bytecode.program import Attributes, ClassDefinition
from pyoctlike.runtime.classes.classdef import Classdef
from pyoctlike.runtime.classes.loading import require_class
from pyoctlike.runtime.classes.members import Method, as_function
from pyoctlike.runtime.output import write
from pyoctlike.values import Instance, OctaveError, Value
from pyoctlike.values.calls import Function
from pyoctlike.values.containers import Record
from pyoctlike.values.errors import undefined

# The library's functions of these names ask the class, so their calls need not be dispatched.
_ASKING_THE_CLASS = {"disp", "horzcat", "isempty", "length", "size", "vertcat"}


class LibraryClass(Classdef):
    """Each interpreter has one, as `state_of(TheClass)`. Its constructor names it as `defines`."""

    def __init__(
        self, name: str, properties: Mapping[str, Attributes], methods: Mapping[str, Function]
    ) -> None:
        def disp(instance: Instance) -> None:
            write(self.text(instance))

        methods = {**methods, "disp": as_function(disp)}
        self._dispatched = methods.keys() - _ASKING_THE_CLASS
        members = tuple((each, attributes, -1) for each, attributes in properties.items())
        definition = ClassDefinition({}, ("handle",), members)
        super().__init__(name, definition, [require_class("handle")], {})
        self.methods |= {k: Method(k, self, {}, function) for k, function in methods.items()}

    def dispatched_names(self) -> Collection[str]:
        return self._dispatched


def record_of_one(value: Value, class_name: str, method: str) -> Record:
    """The properties of the object that a method of a library class is given."""
    if type(value) is not Instance or class_name not in value._detail.lineage:
        raise undefined(method)
    if value.array.size != 1:
        raise OctaveError(f"{method}: it takes one {class_name}, not an array of them")
    return value.array.item()
