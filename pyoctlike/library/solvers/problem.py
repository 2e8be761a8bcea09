"""What all solvers take: a user's function, and a struct of options."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyoctlike.library.arguments import is_empty
from pyoctlike.state import functions
from pyoctlike.values import OctaveError, Scalar, Struct, Text, Value, elements, numbers
from pyoctlike.values.containers import Object

Function = Callable[..., Any]
EPS = 2.0**-52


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


class Options:
    """The options that are set, by their exact names."""

    def __init__(self, value: Value | None, caller: str) -> None:
        self.caller = caller
        fields = struct_fields(value, caller)
        self.given = {name: each for name, each in fields.items() if not is_empty(each)}

    def number(self, name: str, default: float) -> float:
        """Octave compares with every element, even a string's, so the smallest one counts."""
        if name not in self.given:
            return default
        return float(numbers(self.given[name], self.caller).real.min())

    def word(self, name: str, default: str = "off") -> str:
        value = self.given.get(name)
        return str(value).lower() if isinstance(value, Text) else default

    def function(self, name: str) -> Function | None:
        return function_argument(self.given[name], self.caller) if name in self.given else None

    def check(self, array: Any) -> None:
        """FunValCheck, for a result of the user's function."""
        if self.word("FunValCheck") != "on":
            return
        for is_bad, kind, identifier in (
            (np.iscomplexobj(array), "non-real", "notreal"),
            (np.isnan(array).any(), "NaN", "isnan"),
        ):
            if is_bad:
                message = f"{self.caller}: {kind} value encountered"
                raise OctaveError(message, f"Octave:{self.caller}:{identifier}")


def unpack_problem(problem: Value, caller: str, *names: str) -> list[Value]:
    """The fields `names` of a problem structure, and its options."""
    fields = struct_fields(problem, caller)
    if missing := [name for name in ("solver", *names) if name not in fields]:
        raise OctaveError(f"{caller}: PROBLEM must have a field '{missing[0]}'")
    if str(fields["solver"]) != caller:
        raise OctaveError(f'{caller}: problem.solver must be set to "{caller}"')
    return [*(fields[name] for name in names), fields.get("options", Struct())]
