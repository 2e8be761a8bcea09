"""Classes that are a folder `@name`, whose constructor calls `class(s, name)`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pyoctlike.runtime import search_path
from pyoctlike.runtime.classes.common import LoadedClass, assign_by, running_class
from pyoctlike.runtime.classes.dispatch import Classes, dispatch_on, register
from pyoctlike.runtime.interpreter import find_function, state_of
from pyoctlike.runtime.loader import load_file
from pyoctlike.values import (
    EMPTY,
    Array,
    Instance,
    OctaveError,
    Struct,
    Value,
    class_of,
    concatenate,
    elements,
    field_names,
    paths,
    shape_of,
    struct_array,
)
from pyoctlike.values.base import become, set_class, set_detail
from pyoctlike.values.calls import Function
from pyoctlike.values.chains import Selection, Steps, follow
from pyoctlike.values.containers import filled, one_or_list
from pyoctlike.values.errors import MissingField, Unsupported


class OldClass(LoadedClass):
    """An object keeps each of its parents as a field, under the parent's name."""

    type_name = "class"
    parents: Sequence[OldClass]

    def __init__(self, name: str, parents: Sequence[OldClass], fields: list[str]) -> None:
        super().__init__(name, parents)
        self.fields = fields
        self.has_subsref = self.method("subsref") is not None

    def dispatched_names(self) -> Collection[str]:
        return search_path.method_files(self.name)

    def method(self, name: str) -> Function | None:
        return search_path.remembered(OldClass._find_method, self, name)

    def _find_method(self, name: str) -> Function | None:
        if path := search_path.method_files(self.name).get(name):
            return load_file(path)
        return next(filter(None, (each.method(name) for each in self.parents)), None)

    def _way_to(self, ancestor: str) -> list[str]:
        """The fields that lead to the part which an ancestor's methods see."""
        parent = next((each for each in self.parents if each.is_a(ancestor)), None)
        return [] if parent is None else [parent.name, *parent._way_to(ancestor)]

    def stored_field(self, instance: Instance, name: str) -> Value | None:
        if instance.array.size == 1 and running_class() == self.name:
            return instance.array.item().get(name)
        return None

    def select_plainly(self, instance: Instance, steps: Steps, nargout: int | None) -> Selection:
        (bracket, key), context = steps[0], running_class()
        if bracket == "(":
            picked = Instance.holding(self, follow(self.as_struct(instance), steps[:1]).array)
            return self.select_plainly(picked, steps[1:], nargout) if steps[1:] else picked
        if bracket == "{" or context not in self.lineage:
            raise MissingField("invalid index for class")
        records = elements(instance)
        for parent in self._way_to(context):
            records = [inner for each in records for inner in elements(each[parent])]
        if not all(key in each for each in records):
            raise MissingField(f"class has no member '{key}'")
        return follow(one_or_list([each[key] for each in records]), steps[1:], nargout)

    def assign_plainly(self, box: Instance, steps: Steps, value: object) -> None:
        at = int(steps[0][0] == "(")
        if at == len(steps):
            if value is not paths.DELETE:
                if type(value) is not Instance:
                    raise OctaveError("invalid class assignment")
                value = value._detail.as_struct(value)
        elif steps[at][0] != ".":
            raise OctaveError("invalid index for class assignment")
        elif way := self._way_to(running_class()):
            steps = (*steps[:at], (".", way[0]), *steps[at:])
        self._write_as_struct(box, steps, value)

    def _write_as_struct(self, box: Instance, steps: Steps, value: object) -> None:
        """The box itself changes class, since a second box would make the write copy."""
        set_class(box, Struct)
        set_detail(box, list(self.fields))
        try:
            paths.write(box, steps, value)
        finally:
            set_class(box, Instance)
            set_detail(box, self)

    def start_array(self, box: Array, key: object, value: Instance) -> None:
        if method := self.overloaded("subsasgn"):
            assign_by(method, box, EMPTY, (("(", key),), value)
            return
        array = Instance.holding(self, filled((0, 0), None))
        self.assign_plainly(array, (("(", key),), value)
        become(box, array)

    def concatenate(self, axis: int, parts: Sequence[Value]) -> Value:
        kept = (each for each in parts if class_of(each) == self.name or 0 not in shape_of(each))
        structs = [self.as_struct(self._converted(each)) for each in kept]
        return Instance.holding(self, concatenate(axis, structs, "cat").array)

    def _converted(self, value: Value) -> Instance:
        if type(value) is Instance and value._class_name == self.name:
            return value
        try:
            made = find_function(self.name)(value, nargout=1)
        except Unsupported:
            raise
        except OctaveError:
            made = None
        if type(made) is not Instance:
            raise OctaveError(f"{self.name} constructor failed for {class_of(value)} argument")
        return made

    def as_struct(self, instance: Instance) -> Struct:
        struct = Struct.of(instance.array)
        set_detail(struct, list(self.fields))
        return struct

    def field_names(self, instance: Instance) -> list[str]:
        return field_names(self.as_struct(instance))

    def text(self, instance: Instance) -> str:
        return f"  <class {self.name}>\n"


def construct(struct: Struct, name: str, parents: Sequence[Value]) -> Instance:
    """Octave's `class(struct, name, parent, ...)`."""
    if running_class().rpartition(".")[2] != name.rpartition(".")[2]:
        raise OctaveError(f"class: '{name}' is invalid as a class name in this context")
    records, shape, kinds = elements(struct), struct.array.shape, []
    if parents and not records and not field_names(struct):
        records, shape = [{}], (1, 1)
    for parent in parents:
        if type(parent) is not Instance or not isinstance(kind := parent._detail, OldClass):
            raise OctaveError("parents must be objects")
        parts = [Instance.holding(kind, filled((1, 1), each)) for each in elements(parent)]
        if len(records) == 1 and len(parts) > 1:
            records, shape = records * len(parts), parent.array.shape
        if len(parts) not in (1, len(records)):
            raise OctaveError("class: parent class dimension mismatch")
        records = [each | {kind.name: parts[at % len(parts)]} for at, each in enumerate(records)]
        kinds.append(kind)
    fields = field_names(struct) + [each.name for each in kinds]
    made = struct_array(records, shape, fields) if parents else struct
    return Instance.holding(_class_with(name, kinds, fields), made.array)


def restored(struct: Struct, name: str) -> Instance:
    """The object whose fields a file held. They need not be those that its class has today."""
    fields, known = field_names(struct), state_of(Classes).loaded.get(name)
    if isinstance(known, OldClass) and set(fields) == set(known.fields):
        records = [{key: each[key] for key in known.fields} for each in elements(struct)]
        return Instance.holding(known, struct_array(records, struct.array.shape, fields).array)
    first = elements(struct)[0].items() if struct.array.size else ()
    parents = [x._detail for key, x in first if type(x) is Instance and x._class_name == key]
    kind = OldClass(name, [each for each in parents if isinstance(each, OldClass)], fields)
    dispatch_on(kind)
    return Instance.holding(kind, struct.array)


def _class_with(name: str, parents: list[OldClass], fields: list[str]) -> OldClass:
    """The first object of a class settles its fields and its parents."""
    known = state_of(Classes).loaded.get(name)
    if not isinstance(known, OldClass):
        register(known := OldClass(name, parents, fields))
    elif len(fields) != len(known.fields):
        raise OctaveError(f"mismatch in number of fields for object of class '{name}'")
    elif fields != known.fields:
        raise OctaveError(f"mismatch in field names for object of class '{name}'")
    return known
