"""Inline functions"""

from __future__ import annotations

import re
from typing import Any

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import builtin
from pyoctlike.runtime.evaluation import evaluate_alone
from pyoctlike.values import Cell, Handle, OctaveError, Text, Value, handle_source, warn
from pyoctlike.values.errors import diagnostics

_NAME = re.compile(r"(?<![\w.])(?:[\d.]+[eEdD]?[-+]?\d*\w*|([A-Za-z_]\w*)(?!\w|\s*\())")
_CONSTANTS = {"i", "j", "NaN", "nan", "Inf", "inf", "NA", "pi", "e", "eps"}


class Inline(Handle):
    __slots__ = ("_formula", "_names")
    _class_name = "inline"

    def __init__(self, formula: str, names: list[str]) -> None:
        function = evaluate_alone(f"@({', '.join(names)}) {formula}")
        super().__init__(function, handle_source(function))
        self._formula, self._names = formula, names

    def _as_char(self) -> str:
        return self._formula

    def _text(self, name: str | None) -> str:
        body = f"inline function object:\n{self._formula}\n"
        return body if name is None else f"{name} =\n\n{body}\n"


@builtin(traits="handle", numpy="from_text")
def inline(expression: Value, *parameters: Value) -> Inline:
    """inline(expression), inline(expression, name, ...), inline(expression, n): a function.

    Without names, the parameters are the expression's variables in alphabetical order.
    """
    formula = text_argument(expression, "inline", "EXPR")
    if diagnostics().last_warning[1] != "Octave:legacy-function":
        warn("inline is obsolete; use anonymous functions instead", "Octave:legacy-function")
    if len(parameters) == 1 and not isinstance(parameters[0], Text):
        count = integer_argument(parameters[0], "inline", "N")
        return Inline(formula, ["x", *(f"P{k + 1}" for k in range(count))])
    names = [text_argument(each, "inline", "additional arguments") for each in parameters]
    return Inline(
        formula, names or sorted(set(_NAME.findall(formula)) - _CONSTANTS - {""}) or ["x"]
    )


def _as_inline(function: Value, caller: str) -> Inline:
    if not isinstance(function, Inline):
        raise OctaveError(f"{caller}: FCN must be an inline function")
    return function


@builtin
def formula(function: Value) -> str:
    """formula(f): the expression of an inline function."""
    return _as_inline(function, "formula")._formula


@builtin
def argnames(function: Value) -> Cell:
    """argnames(f): the parameters of an inline function."""
    names = _as_inline(function, "argnames")._names
    return Cell(names, (len(names), 1))


@builtin
def vectorize(function: Value) -> Any:
    """vectorize(f): an expression or function with `*`, `/` and `^` made elementwise."""

    def dotted(text: str) -> str:
        return re.sub(r"\.?([*/^])", r".\1", text)

    if isinstance(function, Inline):
        return Inline(dotted(function._formula), function._names)
    if isinstance(function, Handle):
        return evaluate_alone(dotted(handle_source(function)))
    return dotted(text_argument(function, "vectorize", "FCN"))
