"""Octave's calling convention on Python functions: arguments in, `nargout` outputs back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from weakref import WeakSet

from pyoctlike import values
from pyoctlike.values.base import Array, new
from pyoctlike.values.containers import Cell, Struct, Unset, ValueList
from pyoctlike.values.conversion import wrap
from pyoctlike.values.end_keyword import End, defer
from pyoctlike.values.errors import OctaveError, undefined
from pyoctlike.values.matrix import DoubleQuoted, Matrix, Text
from pyoctlike.values.names import octave_name
from pyoctlike.values.scalar import Logical, Scalar, bare
from pyoctlike.values.typed_scalar import Element

Function = Callable[..., Any]
MAX_RECURSION_DEPTH = 256
call_depth = 0
user_functions: WeakSet[Any] = WeakSet()


def _no_functions(name: str) -> Function:
    raise undefined(name)


# Finds a function by its Octave name. The layer that knows the search path replaces it.
find_function: Callable[[str], Function] = _no_functions


def prepare(arguments: Sequence[Any]) -> list[Any]:
    """The arguments as values that the callee may keep: the caller's writes cannot reach them."""
    prepared: list[Any] = []
    for argument in arguments:
        kind = type(argument)
        if kind is Scalar:
            prepared.append(argument)
        elif kind is Matrix:
            twin = new(Matrix)
            twin.array = argument.array
            prepared.append(twin)
        elif kind is float or kind is int:
            prepared.append(Scalar(argument))
        elif kind is ValueList:
            prepared.extend(argument)
        else:
            value = wrap(argument)
            prepared.append(
                value.copy() if value is argument and isinstance(value, Array) else value
            )
    return prepared


def as_arguments(key: Any) -> list[Any]:
    """The arguments of a call that was written with square brackets."""
    return [
        part
        if type(part) is not slice
        else Text(":")
        if part.start is None and part.stop is None
        else values.colon(part.start, part.stop)
        for part in (key if type(key) is tuple else (key,))
    ]


def take(count: int, outputs: Any) -> Any:
    """The first `count` of some outputs: a tuple of them if `count` is more than one."""
    if type(outputs) is tuple:
        if len(outputs) >= count > 1 and _PLAIN_OUTPUTS.issuperset(map(type, outputs)):
            return tuple(
                [Scalar(each) if type(each) is float else each for each in outputs[:count]]
            )
    elif type(outputs) is not ValueList:
        outputs = () if outputs is None else (outputs,)
    given: list[Any] = []
    for output in outputs:
        if type(output) is ValueList:
            given.extend(output)
        else:
            given.append(output)
    for number in range(max(count, 1)):
        if number >= len(given) or type(given[number]) is Unset:
            if not count:
                return None
            if not number and count == 1:
                raise OctaveError("value on right hand side of assignment is undefined")
            raise OctaveError(f"element number {number + 1} undefined in return list")
    return tuple(map(wrap, given[:count])) if count > 1 else wrap(given[0])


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
    call: Function,
    with_one: Function | None = None,
    with_two: Function | None = None,
) -> None:
    """Gives a function the ways in that compiled code uses when it wants one output.

    Through them a 1x1 double may be a bare float, going in and coming out, and arguments are not
    copied: the caller copies those that it will write into.
    """
    function._call, function._call1, function._call2 = call, with_one or call, with_two or call


def function(body: Function, takes_floats: bool = False) -> Function:
    """Gives a Python function Octave's calling convention.

    Arguments arrive as Octave values, and missing ones as Unset. The caller gets the first of
    the values returned, or `nargout=` of them. A last parameter named `varargin` collects the
    extra arguments in a cell. Keyword-only parameters named `nargin`, `nargout` and
    `persistent` (a struct that lasts from call to call) are supplied. `takes_floats` is for
    compiled code, to which a 1x1 double is a bare float.
    """
    code = body.__code__
    name = octave_name(body.__name__)
    count = code.co_argcount
    parameters = code.co_varnames[:count]
    wanted = code.co_varnames[count : count + code.co_kwonlyargcount]
    is_plain = not wanted and parameters[-1:] != ("varargin",)
    has_own_defaults = bool(body.__defaults__) or bool(code.co_flags & HAS_STAR_ARGUMENTS)
    persistent = Struct()
    number = float if takes_floats else Scalar

    def call_in_full(arguments: list[Any], nargout: int) -> Any:
        context: dict[str, Any] = {}
        if "nargin" in wanted:
            context["nargin"] = number(len(arguments))
        if "nargout" in wanted:
            context["nargout"] = number(nargout)
        if "persistent" in wanted:
            context["persistent"] = persistent
        if not has_own_defaults:
            arguments = fit_arguments(name, parameters, arguments)
        return body(*arguments, **context)

    @wraps(body)
    def call(*arguments: Any, nargout: int | None = None) -> Any:
        global call_depth
        if End in map(type, arguments):
            return defer(call, arguments)
        prepared = prepare(arguments)
        if call_depth >= MAX_RECURSION_DEPTH:
            raise OctaveError("max_recursion_depth exceeded")
        if takes_floats:
            prepared = [each.real if type(each) is Scalar else each for each in prepared]
        call_depth += 1
        try:
            if is_plain and len(prepared) == count:
                outputs = body(*prepared)
            else:
                outputs = call_in_full(prepared, 1 if nargout is None else nargout)
        finally:
            call_depth -= 1
        if nargout is None:
            if type(outputs) in _READY or outputs is None:
                return outputs
            return take(1, outputs)
        if not nargout and type(outputs) is ValueList and not outputs._items:
            return None
        if nargout > _count_outputs(outputs, nargout):
            raise too_many(name, "outputs")
        return take(nargout, outputs)

    def call_directly(*arguments: Any) -> Any:
        global call_depth
        if len(arguments) != plain_count or call_depth >= MAX_RECURSION_DEPTH:
            return bare(call(*arguments))
        for argument in arguments:
            if type(argument) not in DIRECT:
                return bare(call(*arguments))
        call_depth += 1
        try:
            outputs = body(*arguments)
        finally:
            call_depth -= 1
        return outputs if type(outputs) in DIRECT or outputs is None else bare(take(1, outputs))

    plain_count = count if is_plain and takes_floats else -1
    set_direct_calls(call, call_directly)
    call.octave_name = name  # type: ignore[attr-defined]
    call.persistent = persistent  # type: ignore[attr-defined]
    user_functions.add(call)
    return call


# What a direct call passes on as it is.
DIRECT = {float, Element, Matrix, Logical, Text, DoubleQuoted, Cell, Struct}
HAS_STAR_ARGUMENTS = 0x04
_PLAIN_OUTPUTS = DIRECT | {Scalar}
_READY = {Scalar, Matrix, Logical}


def _count_outputs(outputs: Any, asked: int) -> int:
    """How many outputs the function declares; `varargout` has room for all that are asked."""
    if type(outputs) is not tuple:
        outputs = () if outputs is None else (outputs,)
    return asked if ValueList in map(type, outputs) else len(outputs)
