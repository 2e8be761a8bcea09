"""Function handles: named ones, and lambdas that capture values and forward `nargout`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType
from typing import Any

from pyoctlike.values.base import Array, cannot_index, kept
from pyoctlike.values.calls import (
    HAS_STAR_ARGUMENTS,
    as_arguments,
    fit_arguments,
    prepare,
    take,
    too_many,
)
from pyoctlike.values.chains import follow
from pyoctlike.values.containers import Object, Unset, ValueList
from pyoctlike.values.conversion import stored
from pyoctlike.values.end_keyword import End, resolve_all
from pyoctlike.values.errors import MissingField, OctaveError
from pyoctlike.values.host import find_handle, wants_a_value
from pyoctlike.values.matrix import Matrix
from pyoctlike.values.scalar import Scalar


class Handle(Object):
    """`@name`. Parentheses and square brackets both call it."""

    __slots__ = ("_function", "_source")
    _class_name = "function_handle"

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._function = function
        self._source = source

    def __call__(self, *arguments: Any, nargout: int | None = None) -> Any:
        if End in map(type, arguments):
            return self(*resolve_all(arguments, 1), nargout=nargout)
        if nargout is None:
            result = self._function(*arguments)
            return self._no_output() if result is None else result
        return self._function(*arguments, nargout=nargout)

    def _no_output(self) -> None:
        if wants_a_value(sys._getframe(1)):
            raise too_many(self._source, "outputs")

    def _call1(self, argument: Any) -> Any:
        direct = getattr(self._function, "_call1", None)
        return direct(argument) if direct else self._call(argument)

    def __getitem__(self, key: Any) -> Any:
        kind = type(key)
        return self(*as_arguments(key)) if kind is tuple or kind is slice else self(key)

    def field(self, name: Any) -> Any:
        raise MissingField(cannot_index(self, ".").message)

    def _as_char(self) -> str:
        return self._text(None).removesuffix("\n")

    def _text(self, name: str | None) -> str:
        source = self._source if self._source.startswith("@") else f"@{self._source}"
        if name is None:
            return f"{source}\n"
        return (
            f"{name} =\n\n{source}\n\n" if isinstance(self, Anonymous) else f"{name} = {source}\n"
        )


class Anonymous(Handle):
    """`@(x) ...`, or any Python callable that does not take `nargout` itself."""

    __slots__ = ("_forwarders", "_parameters", "_plain_count")

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        self._forwarders: dict[int, Callable[..., Any]] = {}
        self._parameters: tuple[str, ...] | None = None
        self._plain_count = -1
        if _is_lambda(function) and not function.__defaults__:
            code = function.__code__
            if not code.co_flags & HAS_STAR_ARGUMENTS:
                self._parameters = code.co_varnames[: code.co_argcount]
                self._plain_count = -1 if "varargin" in self._parameters else code.co_argcount

    def __call__(self, *arguments: Any, nargout: int | None = None) -> Any:
        if End in map(type, arguments):
            return self(*resolve_all(arguments, 1), nargout=nargout)
        prepared = prepare(arguments)
        if len(prepared) != self._plain_count and self._parameters is not None:
            prepared = fit_arguments("@<anonymous>", self._parameters, prepared)
        if nargout is None or nargout == 1:
            result = self._function(*prepared)
            if type(result) is Scalar or type(result) is Matrix:
                return result
            if type(result) is float:
                return Scalar(result)
            if nargout is None and (result is None or type(result) is ValueList):
                return (
                    self._no_output()
                    if result is None
                    else take(1, result)
                    if len(result._items)
                    else result
                )
            return take(1, result)
        if type(nargout) is not int:
            return take(nargout, _forwarding(self._function, nargout)(*prepared))
        if nargout not in self._forwarders:
            self._forwarders[nargout] = _forwarding(self._function, nargout)
        return take(nargout, self._forwarders[nargout](*prepared))

    def _call1(self, argument: Any) -> Any:
        return self._call(argument)

    def _declared_parameters(self) -> tuple[str, ...]:
        return _parameters(self._function) if self._parameters is None else self._parameters

    def _captured_variables(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if _is_lambda(self._function):
            _rebound(self._function, lambda name, value: found.setdefault(name, value))
        return {name: value for name, value in found.items() if not hasattr(value, "octave_name")}


def _is_lambda(function: Any) -> bool:
    return type(function) is FunctionType and function.__name__ == "<lambda>"


def handle(function: Callable[..., Any] | str, source: str | None = None) -> Handle:
    """A function handle. A lambda keeps the values that its variables have now, as in Octave.

    A name that nothing defines yet is looked up when called.
    `source` is the Octave text, for `func2str` and display.
    """
    if isinstance(function, Handle):
        return function
    if isinstance(function, str):
        try:
            return find_handle(function)
        except OctaveError:
            return Handle(Unset(function), function)
    if _is_lambda(function):
        captured = _rebound(function, _as_captured)
        return Anonymous(captured, source or f"@({', '.join(_parameters(function))}) <Python>")
    if hasattr(function, "octave_name"):
        return Handle(function, source or function.octave_name)
    return Anonymous(function, source or getattr(function, "__name__", type(function).__name__))


def _as_captured(name: str, value: object) -> object:
    """What stands for variables that live elsewhere says itself what it is now."""
    capture = getattr(type(value), "_captured", None)
    return capture(value) if capture else kept(value)


def _parameters(function: Any) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def handle_source(handle: Handle) -> str:
    """What `func2str` gives."""
    return handle._source


def same_function(left: Handle, right: Handle) -> bool:
    if isinstance(left, Anonymous) or isinstance(right, Anonymous):
        return left is right
    return left._source == right._source


def captured_variables(handle: Handle) -> dict[str, Any]:
    """The values that an anonymous function has captured, by their Python names."""
    return handle._captured_variables() if isinstance(handle, Anonymous) else {}


@lru_cache(maxsize=4096)
def _global_names(code: CodeType) -> frozenset[str]:
    nested = (_global_names(each) for each in code.co_consts if type(each) is CodeType)
    return frozenset(code.co_names).union(*nested)


def _rebound(function: Any, replace: Callable[[str, Any], Any]) -> Callable[..., Any]:
    """A copy of a lambda in which each outer name that it uses has `replace(name, value)`."""
    code, outer = function.__code__, function.__globals__
    names = {name: replace(name, outer[name]) for name in _global_names(code) if name in outer}
    names["__builtins__"] = function.__builtins__
    cells = []
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            cells.append(CellType(replace(name, cell.cell_contents)))
        except ValueError:
            cells.append(CellType())
    twin = FunctionType(code, names, function.__name__, function.__defaults__, tuple(cells))
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


@lru_cache(maxsize=4096)
def _tail_call(code: CodeType) -> tuple[str, int] | None:
    """For a lambda whose whole body is `name(...)`: the name, and where the call begins."""
    import dis

    body = [each for each in dis.get_instructions(code) if each.opname not in _BOOKKEEPING]
    if len(body) < 3 or not body[-2].opname.startswith("CALL"):
        return None
    callee = body[0]
    if callee.opname not in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_FAST", "LOAD_FAST_BORROW"):
        return None
    if body[1].opname in ("LOAD_ATTR", "LOAD_METHOD"):
        return None
    # In `f(x) + g(y)(z)` and the like, the first name is used up before the last call.
    call, name = body[-2].positions, callee.positions
    inner_calls = [each.positions for each in body[1:-2] if each.opname.startswith("CALL")]
    start = name and (name.lineno, name.col_offset)
    if not call or (call.lineno, call.col_offset) != start:
        return None
    if any(each and (each.lineno, each.col_offset) == start for each in inner_calls):
        return None
    # Python 3.11 may already make the call at the PRECALL before it.
    begins = body[-2].offset - (4 if sys.version_info < (3, 12) else 0)
    return callee.argval, begins


_BOOKKEEPING = {"CALL_INTRINSIC_1", "COPY_FREE_VARS", "EXTENDED_ARG", "MAKE_CELL", "NOP"}
_BOOKKEEPING |= {"PRECALL", "PUSH_NULL", "RESUME"}


def _forwarding(function: Any, nargout: int) -> Callable[..., Any]:
    """`function`, but if it is a lambda that ends in a call, that call is asked for `nargout`."""
    if "nargout" in (getattr(function, "__kwdefaults__", None) or ()):
        return partial(function, nargout=nargout)
    tail = _tail_call(function.__code__) if _is_lambda(function) else None
    if tail is None:
        return function
    name, call_offset = tail

    def asking(callee: Any) -> Any:
        if not hasattr(callee, "octave_name") and not isinstance(callee, Array | Handle):
            return callee

        def call(*arguments: Any, **keywords: Any) -> Any:
            if sys._getframe(1).f_lasti >= call_offset:
                keywords.setdefault("nargout", nargout)
            return callee(*arguments, **keywords)

        return call

    parameters = _parameters(function)
    if name in parameters:
        at = parameters.index(name)
        return lambda *given: function(*given[:at], asking(given[at]), *given[at + 1 :])
    twin: Any = _rebound(function, lambda _, value: value)
    if name in function.__code__.co_freevars:
        cell = twin.__closure__[function.__code__.co_freevars.index(name)]
        cell.cell_contents = asking(cell.cell_contents)
    elif (callee := twin.__globals__.get(name, twin.__builtins__.get(name))) is not None:
        twin.__globals__[name] = asking(callee)
    return twin


def method_handle(variable: object, name: str) -> Handle:
    """`@variable.method`, where `name` is all that follows the `@`."""
    owner, steps = stored(variable), [(".", each) for each in name.split(".")[1:]]

    def call(*arguments: object, nargout: int | None = None) -> object:
        return follow(owner, [*steps, ("(", arguments)], nargout)

    return Handle(call, name)
