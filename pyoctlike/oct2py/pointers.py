"""What stands in Python for a session's variables, functions and objects."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, Self

from pyoctlike.oct2py.conversion import Reference
from pyoctlike.oct2py.engine import Oct2PyError
from pyoctlike.runtime import functions
from pyoctlike.runtime.classes.classdef import Classdef
from pyoctlike.runtime.interpreter import Interpreter
from pyoctlike.values import Handle, Instance, Value, class_of, handle_source

if TYPE_CHECKING:
    from pyoctlike.oct2py.session import Oct2Py


class _Help:
    """A `__doc__` that is worked out when it is asked for."""

    def __get__(self, pointer: OctaveFunctionPtr | None, owner: type) -> str:
        return pointer._help() if pointer else "A function of an Octave session."


class OctaveFunctionPtr(Reference):
    """It may be a package, or a name that no function has yet. A method has its `bound` object."""

    __doc__ = _Help()

    def __init__(self, session: Oct2Py, name: str, *bound: OctaveUserClass) -> None:
        self._session, self._bound = session, bound
        self.name = self.__name__ = name
        self.address = f"@{name}"

    def __call__(self, *arguments: object, **options: Any) -> Any:
        return self._session._call(self.name, (*self._bound, *arguments), **options)

    def __getattr__(self, name: str) -> OctaveFunctionPtr:
        if name.startswith("_") or name.startswith("octave_"):
            raise AttributeError(name)
        return OctaveFunctionPtr(self._session, f"{self.name}.{name}")

    def __repr__(self) -> str:
        return f'"{self.name}" Octave function'

    def _octave_value(self) -> Value:
        return functions.require("str2func")(self.name)

    def _help(self) -> str:
        topic = self.name
        if self._bound:
            topic = f"@{class_of(self._bound[0]._value)}/{topic}"
        try:
            return self._session._call("help", [topic])
        except Oct2PyError:
            return f"'{self.name}' has no help text."


class OctaveVariablePtr(Reference):
    def __init__(self, session: Oct2Py, name: str) -> None:
        self._session = session
        self.name = self.address = name
        self.__doc__ = f"{name} is a variable"

    @property
    def value(self) -> Any:
        return self._session.pull(self.name)

    @value.setter
    def value(self, value: object) -> None:
        self._session.push(self.name, value)

    def _octave_value(self) -> Value:
        return self._session._variable(self.name)


def _require_running(home: Interpreter, what: str) -> None:
    """A handle or an object brings its session's functions and state along."""
    if home is not Interpreter.running:
        raise Oct2PyError(f"{what} belongs to another session, or to one that has ended")


class FunctionHandle(str, Reference):
    """The text of a handle, which is what oct2py gives. It can also be called, or passed back."""

    _session: Oct2Py
    _handle: Handle
    _home: Interpreter

    @classmethod
    def of(cls, session: Oct2Py, handle: Handle) -> Self:
        made = cls(handle_source(handle))
        made._session, made._handle, made._home = session, handle, Interpreter.running
        return made

    def __call__(self, *arguments: object, **options: Any) -> Any:
        return self._session._call("feval", (self, *arguments), **options)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    def _octave_value(self) -> Value:
        _require_running(self._home, f"the function handle {self}")
        return self._handle


class OctaveUserClass(Reference):
    """An object, whose properties and methods are attributes."""

    _session: Oct2Py
    _value: Value
    _home: Interpreter

    def __init__(self, session: Oct2Py, value: Value) -> None:
        vars(self).update(_session=session, _value=value.copy(), _home=Interpreter.running)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if self._session._call("ismethod", (self, name)):
            return OctaveFunctionPtr(self._session, name, self)
        if self._hides_fields():
            return self._session._call("get", (self, name))
        return self._session._call("subsref", (self, {"type": ".", "subs": name}))

    def __setattr__(self, name: str, value: object) -> None:
        if self._hides_fields():
            changed = self._session._call("set", (self, name, value))
        else:
            changed = self._session._call("subsasgn", (self, {"type": ".", "subs": name}, value))
        vars(self).update(_value=changed._value)

    def _hides_fields(self) -> bool:
        """A class in an `@folder` shows them through its `get` and `set`, by custom."""
        if not isinstance(self._value, Instance) or isinstance(self._value._detail, Classdef):
            return False
        return bool(self._session._call("ismethod", (self, "get")))

    def __repr__(self) -> str:
        return f"<Octave object of class {class_of(self._value)}>"

    def _octave_value(self) -> Value:
        _require_running(self._home, f"this object of class {class_of(self._value)}")
        return self._value.copy()


class OctaveWorkspaceProxy(MutableMapping[str, Any]):
    """The base workspace, as a dict."""

    def __init__(self, session: Oct2Py) -> None:
        self._session = session

    def _names(self) -> list[str]:
        return self._session._do(lambda: self._session._base.names())

    def __contains__(self, name: object) -> bool:
        return name in self._names()

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise _MissingVariable(f'"{name}" is undefined')
        return self._session.pull(name)

    def __setitem__(self, name: str, value: object) -> None:
        self._session.push(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise _MissingVariable(f'"{name}" is undefined')
        self._session._do(lambda: self._session._base.remove(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())


class _MissingVariable(Oct2PyError, KeyError):
    """As oct2py raises it, and as a dict's `get` expects it."""
