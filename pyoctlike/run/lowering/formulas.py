"""The functions that compute the formulas of `fusion`, each made when it is first needed."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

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

    def __missing__(self, key: str) -> Callable[..., Any]:
        """`key` is the operand that is known to be a matrix, a colon, and the formula."""
        matrix, _, text = key.partition(":")
        operands = re.findall(r"\ba\d+", text)
        names: dict[str, Any] = {"__name__": __name__, "DOUBLE": DOUBLE, "new": new}
        names.update({each.__name__: each for each in (Matrix, Range, Scalar, product, transposed)})
        tree = ast.parse(text, mode="eval")
        _prepare_constants(tree.body, matrix, names)
        body = "".join(map(_OPERAND.format, operands)) + _RESULT.format(ast.unparse(tree))
        exec(f"def formula({', '.join(operands)}):{body}", names)
        self[key] = names["formula"]
        return self[key]


def _prepare_constants(node: Any, matrix: str, names: dict[str, Any]) -> bool:
    """Whether `node` is surely an array. A constant beside one is converted once, not each time."""
    if isinstance(node, ast.BinOp):
        left, right = (_prepare_constants(each, matrix, names) for each in (node.left, node.right))
        side = "right" if left else "left"
        other = getattr(node, side)
        if left != right and not isinstance(node.op, ast.Pow):
            if not any(isinstance(each, ast.Name) for each in ast.walk(other)):
                with suppress(ArithmeticError):
                    name = f"constant{len(names)}"
                    names[name] = np.array(eval(ast.unparse(other), {}))
                    setattr(node, side, ast.Name(name))
        return left or right
    if isinstance(node, ast.UnaryOp):
        return _prepare_constants(node.operand, matrix, names)
    if isinstance(node, ast.Call):
        are_arrays = [_prepare_constants(each, matrix, names) for each in node.args]
        # A product may be one number.
        return len(are_arrays) == 1 and are_arrays[0]
    return getattr(node, "id", None) == matrix
