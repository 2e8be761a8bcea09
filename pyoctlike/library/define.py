"""The decorators that make a Python function one of Octave's.

The function gets Octave values, and returns what is handiest: a value, an ndarray of two or
more dimensions (its dtype is its class, so indices and counts must be made floats), a number,
a bool, a str, None, or a tuple of these for several outputs. Its signature sets how many
arguments are allowed; a keyword-only `nargout` is supplied; its docstring is its help text.
A trailing underscore, as in `sum_`, is not part of the Octave name.

The table of functions finds definitions by their spelling: at the top level of a module, either
as a decorator, or as a call with the name, the function and its help text whose result is assigned.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyoctlike.state import table
from pyoctlike.values import FALSE, TRUE, Scalar, Sparse, Value, from_array, invalid_call, wrap
from pyoctlike.values.calls import prepare, take
from pyoctlike.values.deferred import End, defer
from pyoctlike.values.scalar import NUMBERS, Constant

Function = Callable[..., Any]
_HAS_STAR_ARGUMENTS = 0x04


def builtin(
    first: Any = None,
    body: Function | None = None,
    help_text: str | None = None,
    *,
    on_numbers: Function | None = None,
    keeps_sparse: bool = False,
) -> Any:
    """Defines a function that is called for its value.

    `on_numbers` is a short cut for when all arguments are single doubles: it gets bare numbers
    and gives a float or a bool, or raises (as `math.sqrt(-1)` does) to leave it to the body.
    Sparse arguments arrive as full ones unless `keeps_sparse`.
    """
    if first is None:
        return partial(builtin, on_numbers=on_numbers, keeps_sparse=keeps_sparse)
    name = first if body else first.__name__.removesuffix("_")
    body = body or first
    call: Any = _general_call(name, body, keeps_sparse)
    if on_numbers is not None:
        call = _with_short_cut(call, on_numbers)
    call.__name__ = call.__qualname__ = call.octave_name = name
    call.__doc__ = help_text or body.__doc__
    call.__module__ = body.__module__
    call.__wrapped__ = body
    table.defined[name] = call
    return call


# A function that is called for its effect: as a statement it echoes nothing and sets no `ans`.
command = builtin


def constant(first: Any, body: Function | None = None, help_text: str | None = None) -> Any:
    """Defines a function, like `pi`, whose bare name is also the double that it gives."""
    function = builtin(first, body, help_text)
    value = Constant(function())
    vars(value).update(function=function, octave_name=function.octave_name)
    value.__doc__ = function.__doc__
    table.defined[function.octave_name] = value
    return value


def alias(name: str, function: Any) -> Any:
    """A second name for a function of the same module."""
    table.defined[name] = function
    return function


def _general_call(name: str, body: Function, keeps_sparse: bool) -> Function:
    code = body.__code__
    fewest = code.co_argcount - len(body.__defaults__ or ())
    most = float("inf") if code.co_flags & _HAS_STAR_ARGUMENTS else code.co_argcount
    reads_nargout = "nargout" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]

    def call(*arguments: Any, nargout: int = 1) -> Any:
        prepared = prepare(arguments)
        for argument in prepared:
            if type(argument) is End:
                return defer(call, prepared)
            if not keeps_sparse and isinstance(argument, Sparse):
                from pyoctlike.library.sparse.forms import call_with_sparse

                return call_with_sparse(name, call, prepared, nargout)
        if not fewest <= len(prepared) <= most:
            raise invalid_call(name)
        result = body(*prepared, nargout=nargout) if reads_nargout else body(*prepared)
        if type(result) is tuple:
            return take(nargout, tuple(map(_as_value, result[: max(nargout, 1)])))
        return _as_value(result) if nargout < 2 else take(nargout, _as_value(result))

    return call


def _with_short_cut(general: Function, on_numbers: Function) -> Function:
    def call(*arguments: Any, nargout: int = 1) -> Any:
        if nargout == 1 and arguments and type(first := arguments[0]) in NUMBERS:
            try:
                if len(arguments) == 1:
                    result = on_numbers(first.real)
                elif len(arguments) == 2 and type(arguments[1]) in NUMBERS:
                    result = on_numbers(first.real, arguments[1].real)
                else:
                    return general(*arguments)
                return TRUE if result is True else FALSE if result is False else Scalar(result)
            except (ArithmeticError, TypeError, ValueError):
                pass
        return general(*arguments, nargout=nargout)

    return call


def _as_value(result: Any) -> Any:
    kind = type(result)
    if kind is np.ndarray:
        return from_array(result)
    if kind is float or kind is int:
        return Scalar(result)
    if result is None or isinstance(result, Value):
        return result
    return from_array(result) if isinstance(result, np.generic) else wrap(result)
