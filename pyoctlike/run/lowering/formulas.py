"""The functions that compute the formulas of `fusion`, each made when it is first needed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from pyoctlike.values import Matrix, Range, Scalar
from pyoctlike.values.base import new
from pyoctlike.values.matrix import DOUBLE
from pyoctlike.values.products import product, transposed

_OPERAND = """
    if type({0}) is Matrix or type({0}) is Range:
        {0} = {0}.array
        if {0}.dtype is not DOUBLE or {0}.ndim != 2:
            return None
    elif type({0}) is not float:
        if type({0}) is not Scalar:
            return None
        {0} = {0}.real"""
_RESULT = """
    try:
        array = {0}
    except (ArithmeticError, ValueError):
        return None
    if type(array) is float:
        return array
    if array.size == 1:
        return array.item()
    result = new(Matrix)
    result.array = array
    return result"""


class Formulas(dict[str, Callable[..., Any]]):
    """A function gives None for anything but plain doubles, and where Octave has an error or Inf.

    The caller then does the operations one by one.
    """

    def __missing__(self, text: str) -> Callable[..., Any]:
        operands = re.findall(r"\ba\d+", text)
        body = "".join(map(_OPERAND.format, operands)) + _RESULT.format(text)
        names: dict[str, Any] = {"__name__": __name__, "DOUBLE": DOUBLE, "new": new}
        names.update({each.__name__: each for each in (Matrix, Range, Scalar, product, transposed)})
        exec(f"def formula({', '.join(operands)}):{body}", names)
        self[text] = names["formula"]
        return self[text]
