"""Octave's classes and packages, as written Python spells them."""

from __future__ import annotations

from functools import partial
from types import FunctionType
from typing import Any, Self

from pyoctlike.backends.bytecode.program import Attributes, ClassDefinition
from pyoctlike.runtime import functions
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values.calls import Function, is_users_function
from pyoctlike.values.names import octave_field, octave_name


class Property:
    """A property of a `classdef`. A default that is a lambda is worked out when first needed.

    The keywords are Octave's attributes, such as `Access="private"` and `Constant=True`.
    """

    def __init__(self, default: object = None, **attributes: object) -> None:
        self._default, self._attributes = default, attributes
        self._accessors: dict[str, Function] = {}

    def getter(self, function: Function) -> Self:
        """Octave's `get.name`."""
        self._accessors["get"] = function
        return self

    def setter(self, function: Function) -> Self:
        """Octave's `set.name`."""
        self._accessors["set"] = function
        return self

    def _initial(self, nargout: int) -> object:
        return self._default() if isinstance(self._default, FunctionType) else self._default


class method:
    """Gives a method of a `classdef` Octave's attributes, such as `Static=True`.

    By itself, it declares a method that is abstract or has a file of its own.
    """

    def __init__(self, **attributes: object) -> None:
        self.attributes = attributes

    def __call__(self, function: Any) -> Any:
        vars(function).update(octave_attributes=self.attributes)
        return function


class dispatched:
    """The method of a file in an `@class` folder. There too, its name goes by the arguments."""

    def __init__(self, method: Any) -> None:
        self.method, self.octave_name = method, method.octave_name

    def __call__(self, *arguments: object, **nargout: int) -> Any:
        return functions.require(self.octave_name)(*arguments, **nargout)


class HandleClass:
    """The superclass of those whose copies are one object: Octave's `handle`."""

    octave_name = "handle"


def classdef(body: type | None = None, *, package: str = "", **attributes: object) -> Any:
    """Makes a Python class one of Octave's.

    Its members are `Property`s and `@function`s. The one that has the class's name is the
    constructor: it gets the new object first, and returns it.
    """
    if body is None:
        return partial(_define, package=package, attributes=attributes)
    return _define(body, package, attributes)


def _define(body: type, package: str, attributes: Attributes) -> Any:
    from pyoctlike.runtime.classes.classdef import Classdef, Constructor
    from pyoctlike.runtime.classes.dispatch import Classes
    from pyoctlike.runtime.classes.loading import require_class

    parts: list[Any] = []
    properties, methods = [], []
    for key, member in vars(body).items():
        name = octave_name(key)
        if isinstance(member, Property):
            properties.append((name, member._attributes, len(parts)))
            parts.append(None if member._default is None else member._initial)
            for role, accessor in member._accessors.items():
                methods.append((f"{role}.{name}", dict[str, object](), len(parts)))
                parts.append(accessor)
        elif isinstance(member, method):
            methods.append((name, member.attributes, -1))
        elif is_users_function(member):
            methods.append((name, getattr(member, "octave_attributes", {}), len(parts)))
            parts.append(member)
    bases: list[Any] = [
        each for each in getattr(body, "__orig_bases__", body.__bases__) if each is not object
    ]
    parents = [
        x.octave_class if type(x) is Constructor else require_class(x.octave_name) for x in bases
    ]
    own_name = octave_name(body.__name__)
    has_constructor = any(name == own_name for name, _, _ in methods)
    names = tuple(each.name for each in parents)
    definition = ClassDefinition(
        attributes, names, tuple(properties), tuple(methods), names * has_constructor
    )
    name = f"{package}.{own_name}".removeprefix(".")
    state_of(Classes).written[next(user_frames()).f_code.co_filename] = name
    return Constructor(Classdef(name, definition, parents, dict(enumerate(parts))))


class by_name:
    """A class, a package or a function in one, which is looked for when it is used."""

    def __init__(self, name: str) -> None:
        self.octave_name = name

    def __call__(self, *arguments: object, **nargout: int) -> Any:
        return functions.require(self.octave_name)(*arguments, **nargout)

    def __getattr__(self, attribute: str) -> Any:
        is_pythons = attribute.startswith("_") and not attribute.endswith("___")
        if is_pythons or attribute == "is_users_function":
            raise AttributeError(attribute)
        found = functions.find(self.octave_name)
        if hasattr(found, "octave_class"):
            return getattr(found, attribute)
        if defined := getattr(found, "defines", None):
            from pyoctlike.runtime.classes.classdef import Constructor

            return getattr(Constructor(state_of(defined)), attribute)
        return by_name(f"{self.octave_name}.{octave_field(attribute)}")

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()
