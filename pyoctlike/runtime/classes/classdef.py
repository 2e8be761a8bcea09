"""Classes that a `classdef` file defines."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pyoctlike.backends.bytecode.program import ClassDefinition
from pyoctlike.runtime import search_path
from pyoctlike.runtime.calls import CompiledFunction
from pyoctlike.runtime.classes.common import IndexingMethod, LoadedClass, assign_by, running_class
from pyoctlike.runtime.classes.dispatch import Classes, register
from pyoctlike.runtime.classes.members import Method, Property
from pyoctlike.runtime.interpreter import Interpreter, state_of
from pyoctlike.values import (
    Array,
    Handle,
    Instance,
    Object,
    OctaveError,
    Struct,
    Value,
    elements,
    indexing,
    paths,
    shape_of,
    stored,
    struct_array,
    type_name,
)
from pyoctlike.values.base import become, set_array
from pyoctlike.values.calls import Function
from pyoctlike.values.chains import Selection, Steps, call_and_follow, follow
from pyoctlike.values.containers import Cell, Record, filled, one_or_list, own_record
from pyoctlike.values.display.objects import properties_text
from pyoctlike.values.errors import MissingField, warn_of_failed_cleanup
from pyoctlike.values.names import octave_field


class Classdef(LoadedClass):
    """An object's record has the properties of all its ancestors too."""

    type_name = "object"
    parents: Sequence[Classdef]

    def __init__(
        self,
        name: str,
        definition: ClassDefinition,
        parents: Sequence[Classdef],
        functions: Mapping[int, Function],
    ) -> None:
        super().__init__(name, parents)
        self.attributes, self._definition = definition.attributes, definition
        self.is_handle = self.is_a("handle")
        self.properties: dict[str, Property] = {}
        self.methods: dict[str, Method] = {}
        self.constructor: Any = None
        for member, attributes, place in definition.properties:
            self.properties[member] = Property(member, self, attributes, functions.get(place))
        for member, attributes, place in definition.methods:
            self._add_method(Method(member, self, attributes, functions.get(place)))
        for member in search_path.method_files(name).keys() - {name.rpartition(".")[2]}:
            self.methods.setdefault(member, Method(member, self, {}, None))
        self._own_methods = list(self.methods)
        self.own_properties = list(self.properties)
        for parent in parents:
            self.own_size = self.own_size or parent.own_size
            self.methods = parent.methods | self.methods
            self.properties |= {
                k: v for k, v in parent.properties.items() if k not in self.properties
            }
        self.has_subsref = "subsref" in self.methods
        inferiors: Any = self.attributes.get("InferiorClasses", ())
        state_of(Classes).precedence.update((name, each) for each in inferiors)
        register(self)

    def _add_method(self, method: Method) -> None:
        role, _, name = method.name.rpartition(".")
        if role in ("get", "set") and name in self.properties:
            setattr(self.properties[name], f"{role}ter", method.function)
        elif name == self.name.rpartition(".")[2] and not role:
            self.constructor, self._constructor_method = method.function, method
        elif not role:
            self.methods[name] = method

    def set_constructor(self, function: Function) -> None:
        self._add_method(Method(self.name.rpartition(".")[2], self, {}, function))

    def dispatched_names(self) -> Collection[str]:
        return self.methods

    def method(self, name: str) -> Function | None:
        return self.methods[name].function if name in self.methods else None

    def method_for(self, name: str, context: str) -> Function | None:
        return self.methods[name].checked("", context) if name in self.methods else None

    # Making and ending objects

    @cached_property
    def _defaults(self) -> Record:
        return {name: p.default for name, p in self.properties.items() if not p.is_constant}

    def construct(self, *arguments: object) -> Instance:
        if self.attributes.get("Abstract"):
            raise OctaveError(f"cannot instantiate object for abstract class '{self.name}'")
        if self.constructor is not None:
            self._constructor_method.checked("constructor", running_class())
        record = dict(self._defaults)
        if self.is_handle and any(self._destructors()):
            record = _Deleted(record)
            record.kind, record.interpreter = self, Interpreter.running
        return self.initialize(Instance.holding(self, filled((1, 1), record)), *arguments)

    def initialize(self, instance: Instance, *arguments: object) -> Instance:
        """Runs its constructor, after those of the parents that this does not call itself."""
        for parent in self.parents:
            if parent.name not in self._definition.constructed_parents:
                instance = parent.initialize(instance)
        if self.constructor is None:
            return instance
        if isinstance(self.constructor, CompiledFunction):
            made = self.constructor.initialize(instance, arguments)
        else:
            made = self.constructor(instance, *arguments)
        if type(made) is not Instance:
            raise OctaveError(f"cannot convert '{type_name(made)}' into 'object'")
        return made

    def _destructors(self) -> Iterator[Function]:
        if "delete" in self._own_methods:
            yield self.methods["delete"].function
        for parent in self.parents:
            yield from parent._destructors()

    # Reading

    def stored_field(self, instance: Instance, name: str) -> Value | None:
        member = self.properties.get(name)
        if member is None or member.getter is not None or instance.array.size != 1:
            return None
        if self.has_subsref and running_class() not in self.lineage:
            return None
        if member.get_access != "public" and not member.allows(member.get_access, running_class()):
            return None
        return instance.array.item().get(name)

    def bound(self, instance: Instance, name: str) -> Value | None:
        is_called = name in self.methods and not self.has_subsref
        return self.method_handle(instance, name) if is_called else None

    def method_handle(self, instance: Instance, name: str) -> Handle:
        def call(*arguments: object, nargout: int | None = None) -> Selection:
            return self.select_plainly(instance, ((".", name), ("(", arguments)), nargout)

        return Handle(call, name)

    def select_plainly(self, instance: Instance, steps: Steps, nargout: int | None) -> Selection:
        (bracket, key), rest = steps[0], steps[1:]
        if bracket == "{":
            raise OctaveError("object cannot be indexed with '{'")
        if bracket == "(":
            picked = Instance.holding(self, indexing.read(Cell.of(instance.array), key).array)
            return self.select_plainly(picked, rest, nargout) if rest else picked
        if method := self.methods.get(key):
            given = [] if method.is_static else [instance]
            return call_and_follow(method.checked("subsref", running_class()), given, rest, nargout)
        member = self.properties.get(key)
        if member is None:
            raise MissingField(f"subsref: unknown method or property: {key}")
        if not member.allows(member.get_access, running_class()):
            raise member.refusal("subsref", member.get_access, "obtained")
        found = [self.value_of(each, member) for each in elements(instance)]
        return follow(one_or_list(found), rest, nargout)

    def value_of(self, record: Record, member: Property) -> Value:
        if member.is_constant:
            return member.default
        if member.getter is None or member.is_in_accessor():
            return record[member.name]
        return member.getter(Instance.holding(self, filled((1, 1), record)), nargout=1)

    # Writing

    def assign_plainly(self, box: Instance, steps: Steps, value: object) -> None:
        (bracket, key), rest = steps[0], steps[1:]
        if bracket == "{":
            raise OctaveError("subsasgn: object cannot be index with '{'")
        if bracket == "(":
            self._assign_elements(box, key, rest, value)
            return
        member = self.properties.get(key)
        if member is None:
            raise OctaveError(f"subsasgn: unknown property: {key}")
        if member.is_constant:
            raise OctaveError(f"subsasgn: cannot assign constant property: {key}")
        if box.array.size != 1:
            raise OctaveError(f"can't perform indexing operation on array of {self.name} objects")
        self._assign_property(box, member, rest, value)

    def _assign_property(self, box: Instance, member: Property, rest: Steps, value: object) -> None:
        has_accessor = (member.getter or member.setter) and not member.is_in_accessor()
        if rest and (has_accessor or is_reference(box.array.item()[member.name])):
            inner = self.value_of(box.array.item(), member)
            if is_reference(inner) and (rest[0][0] == "." or type(inner) is not Instance):
                paths.write(inner.copy(), rest, value)
                return
            paths.write(inner := inner.copy(), rest, value)
            rest, value = (), stored(inner)
        if member.set_access != "public" and not member.allows(member.set_access, running_class()):
            raise member.refusal("subsasgn", member.set_access, "set")
        if not has_accessor or member.setter is None:
            record = box.array.item() if self.is_handle else own_record(box, 0)
            paths.write_in_record(record, member.name, value, rest)
        elif self.is_handle:
            member.setter(box, value, nargout=0)
        else:
            become(box, member.setter(box, value, nargout=1))

    def _assign_elements(self, box: Instance, key: object, rest: Steps, value: object) -> None:
        if rest:
            part = self.select_plainly(box, (("(", key),), 1)
            self.assign_plainly(part, rest, value)
            value = part
        if type(value) is not Instance:
            kind = "null_matrix" if value is paths.DELETE else type_name(value)
            raise OctaveError(f"cannot convert '{kind}' into 'object'")
        if value._class_name != self.name:
            raise OctaveError(
                f"can't assign {value._class_name} object into array of {self.name} objects"
            )
        grown = Cell.of(box.array)
        grown[key] = Cell.of(value.array)
        records = grown.array.T.flat
        for at in range(grown.array.size if grown.array.size > box.array.size else 0):
            if not isinstance(records[at], dict):
                records[at] = self.construct().array.item()
        set_array(box, grown.array)

    def start_array(self, box: Array, key: object, value: Instance) -> None:
        array = Instance.holding(self, filled((0, 0), None))
        if type(method := self.overloaded("subsasgn")) is IndexingMethod:
            raise OctaveError(f"{self.name}: its objects cannot form an array; use a cell")
        if method:
            assign_by(method, box, array, (("(", key),), value)
        else:
            self._assign_elements(array, key, (), value)
            become(box, array)

    # As a whole

    def concatenate(self, axis: int, parts: Sequence[Value]) -> Value:
        if any(type(each) is not Instance and 0 not in shape_of(each) for each in parts):
            raise OctaveError(f"no constructor for {self.name}!")
        raise OctaveError(
            "octave_base_value::parent_class_name_list(): wrong type argument 'object'"
        )

    def as_struct(self, instance: Instance) -> Struct:
        members = self.properties.items()
        records = [{k: self.value_of(each, p) for k, p in members} for each in elements(instance)]
        return struct_array(records, instance.array.shape, list(self.properties))

    def field_names(self, instance: Instance | None = None) -> list[str]:
        return [name for name, each in self.properties.items() if each.is_listed]

    def text(self, instance: Instance) -> str:
        names = self.field_names()
        if instance.array.size != 1:
            return properties_text(f"{self.name} object array", dict.fromkeys(names))
        record = instance.array.item()
        shown = {name: self.value_of(record, self.properties[name]) for name in names}
        return properties_text(f"{self.name} object", shown)


def is_reference(value: Value) -> bool:
    """Whether a write into it shows through its copies."""
    return value._detail.is_handle if type(value) is Instance else isinstance(value, Object)


class _Deleted(dict[str, Value]):
    """The record of a handle whose class has a `delete`, which runs when the last copy goes."""

    __slots__ = ("interpreter", "kind")
    kind: Classdef
    interpreter: Interpreter

    def __del__(self) -> None:
        if Interpreter.running is not self.interpreter:
            return  # It has outlived its session.
        try:
            for destructor in self.kind._destructors():
                destructor(Instance.holding(self.kind, filled((1, 1), self)), nargout=0)
        except OctaveError as error:
            warn_of_failed_cleanup("error caught while executing handle class delete method", error)


class Constructor:
    """A class's name, as a function."""

    def __init__(self, kind: Classdef) -> None:
        self.octave_class, self.octave_name = kind, kind.name

    def __call__(self, *arguments: object, nargout: int | None = None) -> Instance:
        if nargout is not None and nargout > 1:
            raise OctaveError("element number 2 undefined in return list")
        return self.octave_class.construct(*arguments)

    _call = _call0 = _call1 = _call2 = __call__

    def select_static(self, steps: Steps, nargout: int | None) -> Selection:
        """What `Name.member...` gives."""
        name, rest = steps[0][1], steps[1:]
        if method := self.octave_class.methods.get(name):
            if not method.is_static:
                raise OctaveError(f"method '{name}' is not static")
            return call_and_follow(method.checked("meta.class", running_class()), (), rest, nargout)
        member = self.octave_class.properties.get(name)
        if member is None:
            raise OctaveError(f"no such method or property '{name}'")
        if not member.is_constant:
            raise OctaveError(f"property '{name}' is not constant")
        if not member.allows(member.get_access, running_class()):
            raise member.refusal("meta.class", member.get_access, "obtained")
        return follow(member.default, rest, nargout)

    # For written Python

    def __getattr__(self, attribute: str) -> Any:
        """`Name.method`, static or not, and `Name.CONSTANT`."""
        name = octave_field(attribute)
        if attribute.startswith("_") and name == attribute:
            raise AttributeError(attribute)
        if method := self.octave_class.methods.get(name):
            return method.checked("meta.class", running_class())
        if name not in self.octave_class.properties:
            raise MissingField(f"no such method or property '{name}'")
        return self.select_static([(".", name)], 1)

    def initialize_(self, instance: Instance, *arguments: object, nargout: int = 1) -> Instance:
        """Octave's `obj@Name(...)`."""
        return self.octave_class.initialize(instance, *arguments)

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()
