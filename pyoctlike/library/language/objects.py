"""Classes and objects"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.language.inspecting import in_columns
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.classes import meta
from pyoctlike.runtime.classes.classdef import Classdef
from pyoctlike.runtime.classes.common import running_class
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.classes.loading import find_class, require_class
from pyoctlike.runtime.failures import catchable
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    Cell,
    Handle,
    Instance,
    Object,
    OctaveError,
    Text,
    Value,
    class_of,
    has_numbers,
    type_name,
)


def _class_name(value: Value) -> str | None:
    """That of an object, or the one that a text spells."""
    if isinstance(value, Text):
        return str(value)
    return class_of(value) if isinstance(value, Object) and not isinstance(value, Handle) else None


def _method_names(name: str) -> list[str]:
    kind = find_class(name)
    if kind is None:
        if not search_path.method_files(name):
            raise OctaveError(f"methods: class '{name}' not found")
        return sorted(search_path.method_files(name))
    public = (
        k
        for k, each in kind.methods.items()
        if each.run_access == "public" and not each.has("Hidden")
    )
    constructor = [] if kind.constructor is None else [kind.constructor.octave_name]
    return sorted([*public, *constructor])


def _column(names: Iterable[str]) -> Cell:
    listed = list(names)
    return Cell(listed, (len(listed), 1))


@builtin(traits="silent")
def methods(source: Value, option: Value | None = None, *, nargout: int) -> Cell | None:
    """methods(obj), names = methods("class"): the public methods of a class."""
    name = _class_name(source)
    if name is None:
        raise OctaveError("methods: invalid input argument")
    if option is not None and str(option) != "-full":
        raise OctaveError("methods: invalid option")
    names = _method_names(name)
    if nargout:
        return _column(names)
    write(f"Methods for class {name}:\n{in_columns(names)}\n")
    return None


@builtin
def ismethod(source: Value, method: Value) -> bool:
    """ismethod(obj, name), ismethod("class", name): whether a class has that public method."""
    name = _class_name(source)
    if name is None:
        raise OctaveError("ismethod: first argument must be object or class name")
    return text_argument(method, "ismethod", "METHOD") in _method_names(name)


@builtin(traits="silent")
def properties(source: Value, *, nargout: int) -> Cell | None:
    """properties(obj), names = properties("class"): the public properties of a classdef."""
    name = _class_name(source)
    if name is None:
        raise OctaveError(f"properties: wrong type argument '{type_name(source)}'")
    if (kind := find_class(name)) is None:
        raise OctaveError(f"invalid class: {name}")
    names = kind.field_names()
    if nargout:
        return _column(names)
    write(f"properties for class {name}:\n\n" + "".join(f"  {each}\n" for each in names) + "\n")
    return None


@builtin
def isprop(source: Value, name: Value) -> bool | NDArray[np.bool_]:
    """isprop(obj, name), isprop(h, name): whether an object or a graphics handle has a property."""
    text = text_argument(name, "isprop", "PROP name")
    if type(source) is Instance:
        kind = source._detail
        return text in (kind.properties if isinstance(kind, Classdef) else source._properties)
    if isinstance(source, Cell):
        return np.zeros(source.array.shape, bool)
    if not has_numbers(source):
        return text in getattr(source, "_properties", ())
    found = [_has_graphics_property(each, text) for each in source.array.ravel("F").tolist()]
    return np.array(found, bool).reshape(source.array.shape, order="F")


def _has_graphics_property(number: float, name: str) -> bool:
    if not functions.require("ishghandle")(number):
        return False
    try:
        functions.require("get")(number, name)
    except OctaveError as error:
        catchable(error)
        return False
    return True


@builtin
def metaclass(source: Value) -> Instance:
    """metaclass(obj): a description of the class of a classdef object, as `?Name` gives."""
    if not isinstance(source, Object) or type_name(source) != "object":
        raise OctaveError(f"cannot convert '{type_name(source)}' into 'object'")
    kind = source._detail if type(source) is Instance else None
    return meta.describe_class(
        kind if isinstance(kind, Classdef) else require_class(class_of(source))
    )


@builtin
def meta_class_fromName(name: Value) -> Value:
    """meta.class.fromName(name): a description of the classdef of that name, or []."""
    kind = find_class(text_argument(name, "fromName", "CLASS_NAME"))
    return EMPTY if kind is None else meta.describe_class(kind)


@builtin
def meta_package_fromName(name: Value) -> Value:
    """meta.package.fromName(name): a description of the package of that name, or []."""
    text = text_argument(name, "fromName", "NAME")
    return meta.describe_package(text) if text and search_path.package_folders(text) else EMPTY


def _rank(caller: str, others: tuple[Value, ...], is_superior: bool) -> None:
    own, precedence = running_class(), state_of(Classes).precedence
    if not own or functions.caller_file() != search_path.method_files(own).get(
        own.rpartition(".")[2]
    ):
        raise OctaveError(f"{caller}: invalid use from outside class constructor")
    for other in (text_argument(each, caller, "CLASS_NAME") for each in others):
        pair = (own, other) if is_superior else (other, own)
        if pair[::-1] in precedence:
            raise OctaveError(f"{caller}: opposite precedence already set for {own} and {other}")
        precedence.add(pair)


@command
def superiorto(*names: Value) -> None:
    """superiorto(name, ...): in a constructor, puts this class's methods before those classes'."""
    _rank("superiorto", names, True)


@command
def inferiorto(*names: Value) -> None:
    """inferiorto(name, ...): in a constructor, puts those classes' methods before this class's."""
    _rank("inferiorto", names, False)
