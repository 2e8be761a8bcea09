"""Choosing a function by its arguments' classes.

Only a name that some loaded class has as a method is bound to a `Dispatcher`, so other calls pay
nothing.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pyoctlike.records import record_of
from pyoctlike.runtime import search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.missing import missing
from pyoctlike.values import DTYPES, End, Handle, Instance, Text, ValueList, class_of
from pyoctlike.values.calls import Callee, Function, prepare
from pyoctlike.values.instances import dominant
from pyoctlike.values.scalar import bare

if TYPE_CHECKING:
    from pyoctlike.runtime.classes.common import LoadedClass

_BUILTIN_CLASSES = (*DTYPES, "char", "cell", "struct", "function_handle")
# Among arguments of built-in classes, the first of the highest rank decides. Integers have 3.
_RANKS = {"logical": 0, "double": 1, "single": 2, "char": 4, "struct": 4, "cell": 4}
_RANKS["function_handle"] = 5


class Classes:
    def __init__(self) -> None:
        self.loaded: dict[str, LoadedClass] = {}
        # With those that only an object from a file has, whose fields settle nothing.
        self.in_use: dict[str, LoadedClass] = {}
        # The class that each file of written Python defines.
        self.written: dict[str, str] = {}
        # Pairs of names, the superior first.
        self.precedence: set[tuple[str, str]] = set()
        # Each `@name` so far, by name and then by its function and the class whose code made it.
        self.handles: dict[str, dict[tuple[int, str], Handle]] = {}


def _builtin_methods() -> set[str]:
    return {name for each in _BUILTIN_CLASSES for name in search_path.method_files(each)}


def _method_names() -> set[str]:
    loaded = state_of(Classes).in_use.values()
    return search_path.remembered(_builtin_methods).union(
        *(each.dispatched_names() for each in loaded)
    )


def register(loaded: LoadedClass) -> None:
    dispatch_on(loaded)
    state_of(Classes).loaded[loaded.name] = loaded


def dispatch_on(loaded: LoadedClass) -> None:
    """From now on, the names of its methods look at their arguments."""
    classes, known = state_of(Classes), search_path.remembered(_method_names)
    classes.in_use[loaded.name] = loaded
    if new := set(loaded.dispatched_names()) - known:
        known |= new
        search_path.unbind()
    _dispatch_handles(new)


def _dispatch_handles(names: Iterable[str]) -> None:
    for name in names:
        for (_, context), handle in state_of(Classes).handles.get(name, {}).items():
            handle._function = Dispatcher(name, plain(handle._function), context)


def notice_builtin_methods() -> None:
    """Each handle must find the methods of a folder such as `@double` that has come in reach."""
    if state_of(Classes).handles:
        _dispatch_handles(search_path.remembered(_builtin_methods))


def dispatching(name: str, function: Function | None, context: str) -> Function | None:
    """What a call of `name` from the class `context` reaches. `function` is its usual meaning."""
    is_method = name in search_path.remembered(_method_names)
    return Dispatcher(name, function, context) if is_method else function


def plain(function: Callee | None) -> Any:
    """What is called if no argument has a method."""
    return function.otherwise if type(function) is Dispatcher else function


def named_handle(function: Function, name: str, context: str) -> Handle:
    """`@name`, which must find the methods of classes that are loaded later too."""
    handles = state_of(Classes).handles.setdefault(name, {})
    key = id(plain(function)), context
    if key not in handles:
        handles[key] = Handle(function, name)
    elif type(function) is Dispatcher or plain(handles[key]._function) is not function:
        handles[key]._function = function
    return handles[key]


def redirect_handles(name: str, earlier: Function, function: Function) -> None:
    """Makes each `@name` of a function that is defined anew call the new one."""
    for (_, context), handle in state_of(Classes).handles.get(name, {}).items():
        if plain(handle._function) is earlier:
            is_method = type(handle._function) is Dispatcher
            handle._function = Dispatcher(name, function, context) if is_method else function


class Dispatcher:
    def __init__(self, name: str, otherwise: Function | None, context: str) -> None:
        self.octave_name, self.otherwise, self._context = name, otherwise, context
        self._is_of_builtins = name in search_path.remembered(_builtin_methods)
        record = record_of(name)
        self._is_given_name = record is not None and "naming" in record.traits

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self.otherwise, attribute)

    def _chosen(self, arguments: tuple[object, ...]) -> Any:
        method = None
        if (owner := dominant(arguments)) is not None:
            kind: Any = owner._detail
            method = kind.method_for(self.octave_name, self._context)
        elif self._is_of_builtins and arguments and End not in map(type, arguments):
            method = self._of_builtin_class(arguments)
        if method is None and self.otherwise is None:
            raise missing(self.octave_name)
        return self.otherwise if method is None else method

    def _of_builtin_class(self, arguments: tuple[object, ...]) -> Function | None:
        from pyoctlike.runtime.loader import load_file

        name = max(map(class_of, prepare(arguments)), key=lambda each: _RANKS.get(each, 3))
        path = search_path.method_files(name).get(self.octave_name)
        return load_file(path) if path else None

    def __call__(self, *arguments: object, **nargout: int) -> Any:
        if ValueList in map(type, arguments):
            arguments = tuple(prepare(arguments))
        function = self._chosen(arguments)
        if self._is_given_name and function is not self.otherwise:
            # The compiler added the variable's name for the library's function.
            arguments = arguments[:1] if list(map(type, arguments[1:])) == [Text] else arguments
        return function(*arguments, **nargout)

    def _call(self, *arguments: object) -> Any:
        if self._is_given_name:
            return bare(self(*arguments, nargout=1))
        return self._chosen(arguments)._call(*arguments)

    def _call0(self) -> Any:
        return self._chosen(())._call0()

    def _call1(self, a: object) -> Any:
        otherwise: Any = self.otherwise
        if type(a) is Instance or self._is_of_builtins or otherwise is None:
            return self._chosen((a,))._call1(a)
        return otherwise._call1(a)

    def _call2(self, a: object, b: object) -> Any:
        return self._call(a, b) if self._is_given_name else self._chosen((a, b))._call2(a, b)
