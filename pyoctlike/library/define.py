"""The decorators that make a Python function one of Octave's.

The function gets Octave values, and returns what is handiest: a value, an ndarray of two or
more dimensions (its dtype is its class, so indices and counts must be made floats), a number,
a bool, a str, None, or a tuple of these for several outputs. Its signature sets how many
arguments are allowed; a keyword-only `nargout` is supplied; its docstring is its help text.
A trailing underscore, as in `sum_`, is not part of the Octave name.

Each definition also makes the function's record: see `pyoctlike.records` for `result`, `effects`,
`traits`, `kernel` and `numpy`. After changing one, run `python -m pyoctlike.library.generate`.
Whoever changes the numbers that a function with a `kernel` gives must change that kernel too.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from pyoctlike.records import Record
from pyoctlike.runtime import table
from pyoctlike.values import (
    FALSE,
    TRUE,
    Array,
    Cell,
    Diagonal,
    DoubleQuoted,
    Logical,
    Matrix,
    OctaveError,
    Range,
    Scalar,
    Sparse,
    Struct,
    Text,
    Value,
    from_array,
    invalid_call,
    stored,
    unsupported,
    wrap,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.calls import (
    HAS_STAR_ARGUMENTS,
    Callee,
    DirectCall,
    prepare,
    set_direct_calls,
    take,
)
from pyoctlike.values.end_keyword import NO_ARRAY, End, defer
from pyoctlike.values.scalar import Constant, bare

# What a library function may return.
Output = Value | Elements | np.generic | complex | str | list[str] | None
Result = Output | tuple[Output, ...]
Body = Callable[..., Result]
# It gets numbers or values as they come, and may decline.
ShortCut = Callable[..., Value | complex | None]


def builtin(
    first: Any = None,
    body: Body | None = None,
    help_text: str | None = None,
    *,
    keeps_sparse: bool = False,
    is_command: bool = False,
    is_constant: bool = False,
    result: str = "",
    effects: str = "",
    traits: str = "",
    kernel: str = "",
    numpy: str = "",
    **short_cuts: Any,
) -> Any:
    """Defines a function that is called for its value.

    Sparse arguments arrive as full ones unless `keeps_sparse`. There are three short cuts for
    calls with one output. `on_numbers` gets one or two bare floats and gives a number, a bool or a
    diagonal matrix, or raises (as `math.sqrt(-1)` does) to leave it to the body. `on_one` and
    `on_two` get that many arguments as they come, bare floats and strs included, and give None to
    decline. A function that `is_constant` always gives the same for no arguments.
    """
    if first is None:
        facts: dict[str, Any] = {
            "is_constant": is_constant,
            "result": result,
            "effects": effects,
            "traits": traits,
            "kernel": kernel,
            "numpy": numpy,
        }
        return partial(
            builtin, keeps_sparse=keeps_sparse, is_command=is_command, **facts, **short_cuts
        )
    name = first if body else first.__name__.removesuffix("_")
    body = body or first
    general = _general_call(name, body, keeps_sparse, is_command)
    with_one, with_two = _direct_calls(body, general, **short_cuts)
    # A short cut must give a value, which the statement `rand("state", 1)` does not.
    is_quick = short_cuts and "random" not in effects
    call: Any = _trying_short_cuts(general, with_one, with_two) if is_quick else general
    set_direct_calls(call, lambda *arguments: _bare_result(general(*arguments)), with_one, with_two)
    if is_constant:
        call._call0 = repeat(bare(stored(general()))).__next__
    fewest, _, reads_nargout = _calling_convention(body)
    module, role = (
        _defining_module().removeprefix("pyoctlike.library."),
        "command" if is_command else "function",
    )
    words = frozenset(effects.split()), frozenset(traits.split())
    call.record = Record(
        module, role, reads_nargout, fewest, result, words[0], words[1], kernel, numpy
    )
    call.__name__ = call.__qualname__ = call.octave_name = name
    call.__doc__ = help_text or body.__doc__
    call.__module__ = body.__module__
    call.__wrapped__ = body
    table.defined[name] = call
    return call


# A function that is called for its effect: as a statement it echoes nothing and sets no `ans`.
command = partial(builtin, is_command=True)


def constant(
    first: Any, body: Body | None = None, help_text: str | None = None, *, numpy: str = ""
) -> Constant:
    """Defines a function, like `pi`, whose bare name is also the double that it gives."""
    function = builtin(
        first,
        body,
        help_text,
        numpy=numpy,
        is_constant=True,
        result="filled",
        traits="new",
        kernel="constant",
    )
    value = Constant(function())
    vars(value).update(function=function, octave_name=function.octave_name, _call0=function._call0)
    vars(value).update(record=function.record._replace(role="constant"))
    value.__doc__ = function.__doc__
    table.defined[function.octave_name] = value
    return value


def alias(name: str, function: Any) -> Any:
    """A second name for a function of the same module."""
    table.defined[name] = function
    return function


def _defining_module() -> str:
    """The module being imported. A function's body may come from a factory in another."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals["__name__"]


def _calling_convention(body: Body) -> tuple[int, float, bool]:
    """The fewest and the most arguments, and whether it reads `nargout`."""
    code = body.__code__
    fewest = code.co_argcount - len(body.__defaults__ or ())
    most = float("inf") if code.co_flags & HAS_STAR_ARGUMENTS else code.co_argcount
    return fewest, most, "nargout" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def _general_call(name: str, body: Body, keeps_sparse: bool, is_command: bool) -> Callee:
    fewest, most, reads_nargout = _calling_convention(body)

    def call(*arguments: Any, nargout: int = 1) -> Any:
        prepared = prepare(arguments)
        for argument in prepared:
            if type(argument) is End:
                if is_command:
                    raise OctaveError(NO_ARRAY)
                return defer(call, prepared)
            if type(argument) not in _FULL and not keeps_sparse and isinstance(argument, Sparse):
                from pyoctlike.library.sparse.forms import call_with_sparse

                return call_with_sparse(name, call, prepared, nargout)
        if not fewest <= len(prepared) <= most:
            if len(prepared) > most and _PACKAGES in body.__module__:
                raise unsupported(f"{name} with {len(prepared)} arguments")
            raise invalid_call(name)
        result = body(*prepared, nargout=nargout) if reads_nargout else body(*prepared)
        if is_command and not nargout and not reads_nargout:
            return None
        if type(result) is tuple:
            outputs = tuple(map(_as_value, result[: max(nargout, 1)]))
            if len(outputs) == nargout and _FULL.issuperset(map(type, outputs)):
                return outputs if nargout > 1 else outputs[0]
            return take(nargout, outputs)
        return _as_value(result) if nargout < 2 else take(nargout, _as_value(result))

    return call


def _direct_calls(
    body: Body,
    general: Callee,
    on_numbers: ShortCut | None = None,
    on_one: ShortCut | None = None,
    on_two: ShortCut | None = None,
) -> tuple[DirectCall, DirectCall]:
    fewest, most, reads_nargout = _calling_convention(body)
    run = partial(body, nargout=1) if reads_nargout else body
    takes_one, takes_two = (fewest <= count <= most for count in (1, 2))

    def with_one(a: Any) -> Any:
        if type(a) is float:
            if on_numbers is not None:
                try:
                    result = on_numbers(a)
                    return result if type(result) is float else _AS_NUMBER[type(result)](result)
                except _DECLINED:
                    pass
            a = Scalar(a)
        elif on_one is not None and (result := on_one(a)) is not None:
            return result
        elif type(a) is Scalar:
            return with_one(a.real)
        return _bare_result(run(a)) if takes_one and type(a) in _FULL else _bare_result(general(a))

    def with_two(a: Any, b: Any) -> Any:
        if type(a) is type(b) is float and on_numbers is not None:
            try:
                result = on_numbers(a, b)
                return result if type(result) is float else _AS_NUMBER[type(result)](result)
            except _DECLINED:
                pass
        if type(a) is Scalar or type(b) is Scalar:
            return with_two(bare(a), bare(b))
        if on_two is not None and (result := on_two(a, b)) is not None:
            return result
        if type(a) is float:
            a = Scalar(a)
        if type(b) is float:
            b = Scalar(b)
        if takes_two and type(a) in _FULL and type(b) in _FULL:
            return _bare_result(run(a, b))
        return _bare_result(general(a, b))

    return with_one, with_two


# The functions here have fewer forms than the packages' own, so a longer call may be a right one.
_PACKAGES = ".library.toolboxes."
_FULL = {Scalar, Logical, Matrix, Range, Text, DoubleQuoted, Cell, Struct}
_READY = (_FULL - {Scalar}) | {float}
_DECLINED = (ArithmeticError, KeyError, TypeError, ValueError)
_AS_NUMBER: dict[type, Callable[..., float]] = {
    bool: (FALSE, TRUE).__getitem__,
    **dict.fromkeys((int, Scalar, np.float64), float),
    Diagonal: lambda value: value,
}


def _bare_result(result: Any) -> Any:
    if type(result) is np.ndarray:
        result = from_array(result)
    elif type(result) in _READY:
        return result
    elif type(result) is tuple:
        is_array = result and type(result[0]) is np.ndarray
        result = from_array(result[0]) if is_array else take(1, tuple(map(_as_value, result[:1])))
    elif type(result) is not Scalar:
        result = take(1, None) if result is None else _as_value(result)
    return result.real if type(result) is Scalar else result


def _trying_short_cuts(general: Callee, with_one: DirectCall, with_two: DirectCall) -> Callee:
    def call(*arguments: Any, nargout: int = 1) -> Any:
        if nargout != 1 or not 0 < len(arguments) < 3:
            return general(*arguments, nargout=nargout)
        a = arguments[0]
        a = a if type(a) is float else a.real if type(a) is Scalar else _passed(a)
        if len(arguments) == 1:
            result = with_one(a)
        else:
            b = arguments[1]
            result = with_two(
                a, b.real + 0.0 if type(b) is int else b.real if type(b) is Scalar else _passed(b)
            )
        return Scalar(result) if type(result) is float else result

    return call


def _passed(argument: Any) -> Any:
    if isinstance(argument, Array):
        return argument.copy()
    return float(argument) if type(argument) is int else argument


def _as_value(result: Any) -> Any:
    kind = type(result)
    if kind is np.ndarray:
        return from_array(result)
    if kind is float or kind is int or kind is np.float64:
        return Scalar(result)
    if kind is bool:
        return TRUE if result else FALSE
    if result is None or isinstance(result, Value):
        return result
    return from_array(result) if isinstance(result, np.generic) else wrap(result)
