"""Objects that describe classes, their members and packages: what `?Name` gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from pyoctlike.backends.bytecode.program import ClassDefinition
from pyoctlike.runtime.classes.classdef import Classdef
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.classes.loading import require_class
from pyoctlike.runtime.classes.members import Method, Property, as_function
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import EMPTY, Cell, Handle, Instance, Value, stored
from pyoctlike.values.containers import filled

# Of two classes, the lesser is the subclass.
_RELATIONS: dict[str, Callable[[Classdef, Classdef], bool]] = {
    "eq": lambda a, b: a is b,
    "ne": lambda a, b: a is not b,
    "le": lambda a, b: a.is_a(b.name),
    "ge": lambda a, b: b.is_a(a.name),
    "lt": lambda a, b: a is not b and a.is_a(b.name),
    "gt": lambda a, b: a is not b and b.is_a(a.name),
}
_UNDESCRIBED = {"Description": "", "DetailedDescription": ""}


class _Described:
    def __init__(self) -> None:
        self.classes: dict[Classdef, Instance] = {}


def _made(class_name: str, fields: Mapping[str, object]) -> Instance:
    kind = state_of(Classes).loaded.get(class_name)
    if kind is None:
        properties = tuple((name, {"SetAccess": "private"}, -1) for name in fields)
        definition = ClassDefinition({}, properties=properties)  # type: ignore[arg-type]
        kind = Classdef(class_name, definition, [require_class("handle")], {})
        for name, relation in _RELATIONS.items() if class_name == "meta.class" else ():
            kind.methods[name] = Method(name, kind, {}, as_function(_comparing(relation)))
    return Instance.holding(kind, filled((1, 1), {k: stored(v) for k, v in fields.items()}))


def _comparing(relation: Callable[[Classdef, Classdef], bool]) -> Callable[[Value, Value], bool]:
    def compare(a: Value, b: Value) -> bool:
        return relation(*(require_class(str(each.array.item()["Name"])) for each in (a, b)))

    return compare


def _column(items: Iterable[Value]) -> Cell:
    listed = list(items)
    return Cell(listed, (len(listed), 1))


def class_named(name: str) -> Instance:
    return describe_class(require_class(name))


def describe_class(kind: Classdef) -> Instance:
    known = state_of(_Described).classes
    if kind in known:
        return known[kind]
    package, parents = kind.name.rpartition(".")[0], _column(map(describe_class, kind.parents))
    flags = {name: bool(kind.attributes.get(name)) for name in ("Abstract", "ConstructOnLoad")}
    fields: dict[str, object] = {
        **flags,
        "ContainingPackage": describe_package(package) if package else EMPTY,
        **_UNDESCRIBED,
        "Events": Cell(),
        **{name: bool(kind.attributes.get(name)) for name in ("HandleCompatible", "Hidden")},
        "InferiorClasses": _column(()),
        **dict.fromkeys(("Methods", "MethodList"), EMPTY),
        "Name": kind.name,
        **dict.fromkeys(("Properties", "PropertyList"), EMPTY),
        "Sealed": bool(kind.attributes.get("Sealed")),
        **dict.fromkeys(("SuperClasses", "SuperclassList", "SuperClassList"), parents),
    }
    # Its members refer back to it.
    known[kind] = _made("meta.class", fields)
    methods = _column(_describe_method(kind.methods[name]) for name in sorted(kind.methods))
    properties = _column(map(_describe_property, kind.properties.values()))
    record = known[kind].array.item()
    record.update(Methods=methods, MethodList=methods)
    record.update(Properties=properties, PropertyList=properties)
    return known[kind]


def _describe_property(member: Property) -> Instance:
    accessors = {"GetMethod": member.getter, "SetMethod": member.setter}
    later = ("Dependent", "Transient", "Hidden", "GetObservable", "SetObservable")
    fields = {
        "Name": member.name,
        **_UNDESCRIBED,
        **{name: member.has(name) for name in ("Abstract", "Constant")},
        "GetAccess": member.get_access,
        "SetAccess": member.set_access,
        **{name: member.has(name) for name in later},
        **{k: EMPTY if f is None else Handle(f, member.name) for k, f in accessors.items()},
        "DefiningClass": describe_class(member.owner),
        "DefaultValue": member.default,
        "HasDefault": member.initial is not None,
    }
    return _made("meta.property", fields)


def _describe_method(member: Method) -> Instance:
    fields = {
        "Abstract": member.has("Abstract"),
        "Access": member.run_access,
        "DefiningClass": describe_class(member.owner),
        **_UNDESCRIBED,
        "Hidden": member.has("Hidden"),
        "Name": member.name,
        "Sealed": bool(member.attributes.get("Sealed", True)),
        "Static": member.is_static,
    }
    return _made("meta.method", fields)


def describe_package(name: str) -> Instance:
    outer = name.rpartition(".")[0]
    fields = {
        "Name": name,
        "ContainingPackage": describe_package(outer) if outer else EMPTY,
        **dict.fromkeys(("ClassList", "Classes"), Cell((), (1, 0))),
        **dict.fromkeys(("FunctionList", "Functions", "PackageList", "Packages"), EMPTY),
    }
    return _made("meta.package", fields)
