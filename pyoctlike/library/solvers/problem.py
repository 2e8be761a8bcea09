"""What all solvers take: a user's function, and a struct of options."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.optimize.inputs import option_number
from pyoctlike.optimize.options import advertised_defaults
from pyoctlike.runtime import functions
from pyoctlike.values import EMPTY, OctaveError, Scalar, Struct, Text, Value, elements, numbers
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.calls import Callee, Function
from pyoctlike.values.containers import Object


def function_argument(value: Value, caller: str, parameters: str = "x") -> Function:
    """A handle, a function's name, or an expression in `parameters`."""
    if isinstance(value, Object):
        return value
    if not isinstance(value, Text):
        raise OctaveError(f"{caller}: FCN must be a function handle or the name of a function")
    text = str(value).strip()
    if text.isidentifier() and text not in parameters.split(", "):
        return functions.require(text)
    return functions.require("str2func")(text if text[:1] == "@" else f"@({parameters}) {text}")


def one_number(value: Value, caller: str) -> Any:
    """What a function gave, as a float or a complex."""
    if type(value) is Scalar:
        return value.real
    array = numbers(value, caller)
    if array.size != 1:
        raise OctaveError(f"{caller}: the function must give one number, but gave {array.size}")
    number = array.item()
    return number if isinstance(number, complex) else float(number)


def doubles(value: Value, caller: str) -> Any:
    """The ndarray in double precision, real or complex."""
    array = numbers(value, caller)
    return array.astype(np.complex128 if array.dtype.kind == "c" else np.float64, copy=False)


def struct_fields(value: Value | None, caller: str) -> Mapping[str, Value]:
    if is_empty(value):
        return {}
    if not isinstance(value, Struct) or value.array.size != 1:
        raise OctaveError(f"{caller}: OPTIONS must be a structure")
    return elements(value)[0]


def option_numbers(value: Value, name: str, caller: str) -> list[float]:
    """A numeric option's elements. Text means the number that it spells."""
    if not isinstance(value, Text):
        return numbers(value, caller).real.ravel().tolist()
    try:
        return [option_number(str(value), f"{caller}: {name}")]
    except ValueError as error:
        raise OctaveError(str(error)) from None


class Options:
    """The options that are set, by their exact names."""

    def __init__(self, value: Value | None, caller: str) -> None:
        self.caller = caller
        fields = struct_fields(value, caller)
        self.given = {name: each for name, each in fields.items() if not is_empty(each)}

    def number(self, name: str, default: float) -> float:
        """Octave compares with every element, so the smallest one counts."""
        if name not in self.given:
            return default
        return min(option_numbers(self.given[name], name, self.caller))

    def word(self, name: str, default: str = "off") -> str:
        value = self.given.get(name)
        return str(value).lower() if isinstance(value, Text) else default

    def function(self, name: str) -> Callee | None:
        """Wrapped, since a handle itself counts as false."""
        given = self.given.get(name)
        return None if given is None else partial(function_argument(given, self.caller))

    def check(self, array: Elements | float) -> None:
        """FunValCheck, for a result of the user's function."""
        if self.word("FunValCheck") != "on":
            return
        for is_bad, kind, identifier in (
            (np.iscomplexobj(array), "non-real", "notreal"),
            (np.isnan(array).any(), "NaN", "isnan"),
            (self.caller in ("fminsearch", "fsolve") and np.isinf(array).any(), "Inf", "isinf"),
        ):
            if is_bad:
                message = f"{self.caller}: {kind} value encountered"
                prefix = "" if self.caller == "fminsearch" else "Octave:"
                raise OctaveError(message, f"{prefix}{self.caller}:{identifier}")


def real_function(function: Callable[..., Value], options: Options) -> Callable[[Any], float]:
    """The user's function, checked as FunValCheck asks, giving a float."""
    is_checked = options.word("FunValCheck") == "on"

    def value(x: Floats | float) -> float:
        number = one_number(function(x), options.caller)
        if is_checked:
            options.check(number)
        return number.real

    return value


def default_options(solver: str) -> Struct:
    try:
        defaults = advertised_defaults(solver)
    except ValueError as error:
        raise OctaveError(str(error)) from None
    return Struct({name: EMPTY if value is None else value for name, value in defaults.items()})


def asks_for_defaults(first: Value) -> bool:
    return isinstance(first, Text) and str(first) == "defaults"
