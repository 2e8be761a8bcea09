"""Octave's calling convention on Python functions: arguments in, `nargout` outputs back."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, wraps
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any, NoReturn, Protocol, TypeGuard, TypeVar

from pyoctlike.values.base import Array, Value, kept, new
from pyoctlike.values.containers import EMPTY, Cell, Struct, Unset, ValueList
from pyoctlike.values.conversion import wrap
from pyoctlike.values.end_keyword import End, defer
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.host import is_calling_for_argument, state_of
from pyoctlike.values.matrix import DoubleQuoted, Matrix, Text
from pyoctlike.values.names import octave_name
from pyoctlike.values.ranges import colon
from pyoctlike.values.scalar import Logical, Scalar, bare
from pyoctlike.values.typed_scalar import Element

Result = TypeVar("Result")
# Python's frames for one call of Octave's, however it is made, and those that the host may need.
_FRAMES_A_CALL, _OTHER_FRAMES = 16, 1000


class Callee(Protocol):
    """What takes Octave's calling convention. It gives a tuple if `nargout` is more than one."""

    def __call__(self, *arguments: object, nargout: int = ...) -> Any: ...


class Function(Callee, Protocol):
    """A function or a handle, with the direct entries that `set_direct_calls` describes."""

    def _call(self, *arguments: object) -> Value | float: ...
    def _call0(self) -> Value | float: ...
    def _call1(self, argument: object, /) -> Value | float: ...
    def _call2(self, first: object, second: object, /) -> Value | float: ...


DirectCall = Callable[..., Value | float]


class Outputs(int):
    """A `nargout` that knows the zero-based places of the outputs that `~` drops."""

    ignored: tuple[int, ...]

    def __new__(cls, count: int, ignored: tuple[int, ...]) -> Outputs:
        made = super().__new__(cls, count)
        made.ignored = ignored
        return made


class EveryOutput(int):
    """A `nargout` for which a written function gives a list of all that it has, more or fewer."""


class Call:
    """How a function was called. `asked` is None if the caller takes whatever there is."""

    __slots__ = ("asked", "nargin", "nargout", "wants_one")
    wants_all = False

    def __init__(self, nargin: int, asked: int | None) -> None:
        self.asked = asked
        self.nargin, self.nargout = float(nargin), float(1 if asked is None else asked)
        self.wants_one = asked == 1 and type(asked) is not Outputs


class CallForAll(Call):
    """A call that takes every output that there is, however many it asks for."""

    __slots__ = ()
    wants_all = True

    def __init__(self, nargin: int, asked: int) -> None:
        super().__init__(nargin, asked)
        self.wants_one = False


_plain_call = lru_cache(maxsize=256)(Call)


def counted_call(nargin: int, asked: int | None) -> Call:
    return Call(nargin, asked) if type(asked) is Outputs else _plain_call(nargin, asked)


class CallDepth:
    """`room` is how many more calls `max_recursion_depth` allows."""

    __slots__ = ("limit", "room")

    def __init__(self) -> None:
        self.limit = self.room = 256

    def set_limit(self, limit: int) -> None:
        self.room += limit - self.limit
        self.limit = limit
        sys.setrecursionlimit(max(sys.getrecursionlimit(), self._frames))

    @property
    def _frames(self) -> int:
        return self.limit * _FRAMES_A_CALL + _OTHER_FRAMES

    def with_room(self, action: Callable[..., Result], *arguments: object) -> Result:
        """Calls `action` with Python's own limit out of the way, and then puts that back."""
        before = sys.getrecursionlimit()
        if before >= self._frames:
            return action(*arguments)
        sys.setrecursionlimit(self._frames)
        try:
            return action(*arguments)
        finally:
            sys.setrecursionlimit(before)

    def counted(self, action: Callable[..., Result], *arguments: object) -> Result:
        self.room -= 1
        try:
            if self.room < 0:
                too_deep()
            is_outermost = self.room == self.limit - 1
            return self.with_room(action, *arguments) if is_outermost else action(*arguments)
        finally:
            self.room += 1


def too_deep() -> NoReturn:
    raise OctaveError("max_recursion_depth exceeded")


class Persistents:
    """The persistent variables of each function, by its file and its name."""

    def __init__(self) -> None:
        self.stores: dict[tuple[str, str], Any] = {}

    def of(self, file: str, name: str, make: Callable[[], Result]) -> Result:
        try:
            return self.stores[file, name]
        except KeyError:
            return self.stores.setdefault((file, name), make())

    def forget(self, is_chosen: Callable[[str, str], bool]) -> None:
        self.stores = {key: each for key, each in self.stores.items() if not is_chosen(*key)}


def is_users_function(value: object) -> TypeGuard[Any]:
    return callable(value) and not isinstance(value, Value) and hasattr(value, "is_users_function")


_ONLY_AN_ARRAY = {Matrix, Text, DoubleQuoted, Cell}


def prepare(arguments: Sequence[Any], number: Callable[[Any], Any] = Scalar) -> list[Any]:
    """The arguments as values that the callee may keep: the caller's writes cannot reach them.

    With `float` for `number`, a 1x1 double is bare.
    """
    prepared: list[Any] = []
    for argument in arguments:
        kind = type(argument)
        if kind in _ONLY_AN_ARRAY:
            twin = new(kind)
            twin.array = argument.array
            prepared.append(twin)
        elif kind is number or kind is Logical:
            prepared.append(argument)
        elif kind is float or kind is int or kind is Scalar:
            prepared.append(number(argument.real))
        elif kind is ValueList:
            prepared.extend(argument if number is Scalar else map(bare, argument))
        else:
            value = wrap(argument)
            if value is argument and isinstance(value, Array):
                value = value.copy()
            prepared.append(value if number is Scalar else bare(value))
    return prepared


def as_arguments(key: Any) -> list[Any]:
    """The arguments of a call that was written with square brackets."""
    return [
        part
        if type(part) is not slice
        else Text(":")
        if part.start is None and part.stop is None
        else colon(part.start, part.stop)
        for part in (key if type(key) is tuple else (key,))
    ]


def take(count: int, outputs: Any) -> Any:
    """The first `count` of some outputs: a tuple of them if `count` is more than one."""
    if type(outputs) is tuple:
        if len(outputs) >= count > 1 and _PLAIN_OUTPUTS.issuperset(map(type, outputs)):
            return tuple(
                [Scalar(each) if type(each) is float else each for each in outputs[:count]]
            )
    elif type(outputs) in _PLAIN_OUTPUTS and type(count) is int and count < 2:
        return Scalar(outputs) if type(outputs) is float else outputs
    elif type(outputs) is not ValueList:
        outputs = () if outputs is None else (outputs,)
    given: list[Any] = []
    for output in outputs:
        if type(output) is ValueList:
            given.extend(output)
        else:
            given.append(output)
    for number in range(max(count, 1)):
        if number in getattr(count, "ignored", ()):
            given[number : number + 1] = [EMPTY]
        elif number >= len(given) or type(given[number]) is Unset:
            if not count:
                return None
            if not number and count == 1:
                raise OctaveError("value on right hand side of assignment is undefined")
            raise OctaveError(f"element number {number + 1} undefined in return list")
    return tuple(map(wrap, given[:count])) if count > 1 else wrap(given[0])


def no_value(caller: FrameType) -> ValueList:
    """What a function gives that was asked for a value and has none. An argument is left out."""
    return ValueList(()) if is_calling_for_argument(caller) else take(1, None)


def too_many(name: str, what: str) -> OctaveError:
    return OctaveError(f"{name}: function called with too many {what}", "Octave:invalid-fun-call")


def fit_arguments(name: str, parameters: Sequence[str], arguments: list[Any]) -> list[Any]:
    """One argument a parameter: the missing ones Unset, the extra ones in `varargin`."""
    collects = bool(parameters) and parameters[-1] == "varargin"
    count = len(parameters) - collects
    extra = arguments[count:]
    if extra and not collects:
        raise too_many(name, "inputs")
    fitted = arguments[:count]
    for missing in parameters[len(arguments) : count]:
        fitted.append(Unset(octave_name(missing)))
    if collects:
        fitted.append(Cell(extra))
    return fitted


def set_direct_calls(
    function: Any,
    call: Callable[..., Value | float | None],
    with_one: DirectCall | None = None,
    with_two: DirectCall | None = None,
) -> Function:
    """Gives a function the ways in that compiled code uses when it wants one output.

    Through them a 1x1 double may be a bare float, going in and coming out, and arguments are not
    copied. `_call` takes any number of them, and `_call0` to `_call2` that many.
    """
    function._call = function._call0 = call
    function._call1, function._call2 = with_one or call, with_two or call
    return function


def function(body: Callable[..., object]) -> Callable[..., Any]:
    """Gives a Python function Octave's calling convention.

    Arguments arrive as Octave values, and missing ones as Unset; they may be given by keyword. The
    caller gets the first of the values returned, or `nargout=` of them. A last parameter named
    `varargin` collects the extra arguments in a cell. Keyword-only parameters named `nargin`,
    `nargout` and `persistent` (a struct that lasts from call to call) are supplied.
    """
    code = body.__code__
    name = octave_name(body.__name__)
    count = code.co_argcount
    # One file has one set of persistents, however it was imported.
    file = os.path.realpath(code.co_filename)
    parameters = code.co_varnames[:count]
    wanted = code.co_varnames[count : count + code.co_kwonlyargcount]
    is_plain = not wanted and parameters[-1:] != ("varargin",)
    has_own_defaults = bool(body.__defaults__) or bool(code.co_flags & HAS_STAR_ARGUMENTS)

    def in_full(
        arguments: list[Any], nargout: int, named: dict[str, object]
    ) -> Callable[..., object]:
        context = {key: kept(wrap(value)) for key, value in named.items()}
        given = [at + 1 for at, each in enumerate(parameters) if each in named]
        if "nargin" in wanted:
            context["nargin"] = Scalar(max([len(arguments), *given]) - _is_constructor(code))
        if "nargout" in wanted:
            context["nargout"] = Scalar(nargout)
        if "persistent" in wanted:
            context["persistent"] = state_of(Persistents).of(file, name, Struct)
        if has_own_defaults:
            return partial(body, *arguments, **context)
        fitted = fit_arguments(name, parameters, arguments)
        missing = zip(parameters[len(arguments) :], fitted[len(arguments) :], strict=True)
        return partial(body, *fitted[: min(len(arguments), count)], **dict(missing) | context)

    @wraps(body)
    def call(*arguments: Any, nargout: int | None = None, **named: Any) -> Any:
        if End in map(type, arguments):
            return defer(call, arguments)
        prepared = prepare(arguments)
        is_direct = is_plain and len(prepared) == count and not named
        run = body if is_direct else in_full(prepared, 1 if nargout is None else nargout, named)
        depth = state_of(CallDepth)
        depth.room -= 1
        try:
            if depth.room < 0:
                too_deep()
            # Python's own limit is raised only for calls that go deep.
            if depth.limit - depth.room == _DEEP:
                outputs = depth.with_room(run, *(prepared if is_direct else ()))
            else:
                outputs = run(*prepared) if is_direct else run()
        finally:
            depth.room += 1
        if nargout is None:
            if type(outputs) in _READY or outputs is None:
                return outputs
            first = outputs[0] if type(outputs) is tuple else outputs
            if type(first) is Unset or (type(first) is ValueList and not len(first._items)):
                return no_value(sys._getframe(1))
            return take(1, outputs)
        if type(nargout) is EveryOutput:
            return _every_output(name, outputs, nargout)
        if not nargout and type(outputs) is ValueList and not len(outputs._items):
            return None
        if nargout > _count_outputs(outputs, nargout):
            raise too_many(name, "outputs")
        return take(nargout, outputs)

    set_direct_calls(call, lambda *arguments: bare(call(*arguments, nargout=1)))
    vars(call).update(octave_name=name, is_users_function=True, parameters=parameters)
    return call


def _is_constructor(code: CodeType) -> bool:
    """`nargin` does not count the new object that a written constructor gets."""
    return code.co_qualname == f"{code.co_name}.{code.co_name}"


def call_of_written_function(frame: FrameType) -> Call | None:
    """How the body that `frame` runs was called, if that was through `function`."""
    caller = frame.f_back
    while caller is not None and caller.f_globals is globals():
        if "prepared" in caller.f_code.co_varnames:
            count = len(caller.f_locals["prepared"]) - _is_constructor(frame.f_code)
            return counted_call(count, caller.f_locals["nargout"])
        caller = caller.f_back
    return None


_DEEP = 20
# What a direct call passes on as it is.
DIRECT = {float, Element, Matrix, Logical, Text, DoubleQuoted, Cell, Struct}
HAS_STAR_ARGUMENTS = 0x04
_PLAIN_OUTPUTS = DIRECT | {Scalar}
_READY = {Scalar, Matrix, Logical}


def _every_output(name: str, outputs: Any, asked: int) -> list[Value]:
    if asked > _count_outputs(outputs, asked):
        raise too_many(name, "outputs")
    declared = outputs if type(outputs) is tuple else () if outputs is None else (outputs,)
    given = [x for each in declared for x in (each if type(each) is ValueList else (each,))]
    given = given if ValueList in map(type, declared) else given[: max(asked, 1)]
    return [kept(wrap(each)) for each in takewhile(lambda each: type(each) is not Unset, given)]


def _count_outputs(outputs: Any, asked: int) -> int:
    """How many outputs the function declares; `varargout` has room for all that are asked."""
    if type(outputs) is not tuple:
        outputs = () if outputs is None else (outputs,)
    return asked if ValueList in map(type, outputs) else len(outputs)
