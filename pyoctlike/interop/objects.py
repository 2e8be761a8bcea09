"""The objects, classes and packages of .m files, as Python sees them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from operator import delitem, getitem, setitem
from typing import TYPE_CHECKING, Any, NoReturn

from pyoctlike.interop.targets import steps_to_target
from pyoctlike.runtime import functions
from pyoctlike.runtime.classes.classdef import Classdef, Constructor, is_reference
from pyoctlike.runtime.packages import Package
from pyoctlike.values import Instance, Value, operators, shape_of, size_text
from pyoctlike.values.calls import Callee
from pyoctlike.values.names import octave_name

if TYPE_CHECKING:
    from pyoctlike.interop.mfiles import MFiles


def _operator(symbol: str, is_reflected: bool = False) -> Callable[[OctaveObject, object], Any]:
    def apply(self: OctaveObject, other: object) -> Any:
        operands = (other, self) if is_reflected else (self, other)
        return self._files._apply(lambda a, b: operators.binary(symbol, a, b), *operands)

    return apply


class OctaveObject:
    """An object that a call has returned. Its properties and methods are attributes.

    Setting a property of a value object changes this Python object, and no copy that Octave has.
    """

    _files: MFiles
    octave_object: Instance
    # NumPy must leave `array * obj` to the object.
    __array_ufunc__ = None

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("-"), _operator("-", True)
    __mul__, __rmul__ = _operator(".*"), _operator(".*", True)
    __matmul__, __rmatmul__ = _operator("*"), _operator("*", True)
    __truediv__, __rtruediv__ = _operator("./"), _operator("./", True)
    __pow__, __rpow__ = _operator(".^"), _operator(".^", True)

    def __init__(self, files: MFiles, instance: Instance) -> None:
        vars(self).update(_files=files, octave_object=instance.copy())

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        name, files, kind = octave_name(attribute), self._files, self.octave_object._detail
        if files._within(lambda: kind.method(name)) is None:
            if steps := steps_to_target(sys._getframe(1)):
                return getattr(_Target(self, steps), attribute)
            return files._apply(lambda instance: instance.field(name), self)
        is_static = isinstance(kind, Classdef) and kind.methods[name].is_static
        if is_static:
            return DottedName(files, f"{kind.name}.{name}")
        return partial(DottedName(files, name), self)

    def __setattr__(self, attribute: str, value: object) -> None:
        self._files._apply(partial(setattr, self.octave_object, attribute), deepcopy(value))

    def __neg__(self) -> Any:
        return self._files._apply(lambda instance: -instance, self)

    def __call__(self, *subscripts: object, nargout: int | None = None) -> Any:
        """Octave's `obj(...)`, whose subscripts count from 1."""
        return self._files._call(lambda: self.octave_object, subscripts, {}, nargout)

    __iter__ = None

    def __getitem__(self, key: object) -> Any:
        if steps := steps_to_target(sys._getframe(1)):
            return _Target(self, steps)[key]
        return self(*key) if type(key) is tuple else self(key)

    def __setitem__(self, key: object, value: object) -> None:
        """Octave's `obj(key) = value`."""
        box, keys = self.octave_object, key if type(key) is tuple else (key,)
        self._files._apply(lambda x, *at: box.__setitem__(at, x), deepcopy(value), *keys)

    def __copy__(self) -> OctaveObject:
        return OctaveObject(self._files, self.octave_object)

    def __deepcopy__(self, memo: object) -> OctaveObject:
        """As Octave's assignment, which shares what is a handle."""
        return self.__copy__()

    def __dir__(self) -> list[str]:
        listed = self._files._call(partial(functions.require, "methods"), [self], {}, 1)
        is_classdef = isinstance(self.octave_object._detail, Classdef)
        return [*getattr(listed, "flat", ()), *(self.octave_object._properties * is_classdef)]

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{self!r} cannot be pickled: let each process make its own")

    def __repr__(self) -> str:
        instance = self.octave_object
        return f"<{size_text(shape_of(instance))} Octave object of class {instance._class_name}>"


class _Target:
    """A part on the way to what is assigned, as `s.points` in `s.points[0] = 1`.

    What an object gives is a copy, so `stores` put each such copy back, the innermost first.
    """

    def __init__(self, part: object, steps: int, *stores: Callable[[], object]) -> None:
        is_handle = isinstance(part, OctaveObject) and is_reference(part.octave_object)
        vars(self).update(_part=part, _steps=steps, _stores=() if is_handle else stores)

    def _read(self, read: Callable[..., object], write: Callable[..., None], key: object) -> Any:
        part, stores = self._part, self._stores
        inner = read(part, key)
        if isinstance(part, OctaveObject):
            stores = (partial(write, part, key, inner), *stores)
        # With no step left, this is the old value that `+=` reads.
        return _Target(inner, self._steps - 1, *stores) if self._steps else inner

    def _write(self, write: Callable[..., None], *arguments: object) -> None:
        write(self._part, *arguments)
        for store in self._stores:
            store()

    def __getattr__(self, name: str) -> Any:
        return self._read(getattr, setattr, name)

    def __getitem__(self, key: object) -> Any:
        return self._read(getitem, setitem, key)

    def __setattr__(self, name: str, value: object) -> None:
        self._write(setattr, name, value)

    def __setitem__(self, key: object, value: object) -> None:
        self._write(setitem, key, value)

    def __delattr__(self, name: str) -> None:
        self._write(delattr, name)

    def __delitem__(self, key: object) -> None:
        self._write(delitem, key)


class DottedName:
    """A package, a class, or a function in either."""

    def __init__(self, files: MFiles, name: str) -> None:
        self._files, self._name = files, name

    def _find(self) -> Callee:
        return functions.require(self._name)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_") or attribute.startswith("octave_"):
            raise AttributeError(attribute)
        name, owner = octave_name(attribute), self._files._within(self._find)
        if isinstance(owner, Constructor) and name in owner.octave_class.properties:
            return self._files._apply(lambda: owner.select_static([(".", name)], 1))
        member = f"{self._name}.{name}"
        has_members = isinstance(owner, Constructor | Package)
        if not has_members or self._files._within(lambda: functions.find(member)) is None:
            raise AttributeError(f"{self!r} has no member '{name}'")
        return DottedName(self._files, member)

    def __call__(self, *arguments: object, nargout: int | None = None) -> Any:
        return self._files._call(self._find, arguments, {}, nargout)

    @property
    def octave_handle(self) -> Value:
        return functions.require("str2func")(self._name)

    def __reduce__(self) -> tuple[type, tuple[MFiles, str]]:
        return DottedName, (self._files, self._name)

    def __repr__(self) -> str:
        return f"{self._files!r}.{self._name}"
