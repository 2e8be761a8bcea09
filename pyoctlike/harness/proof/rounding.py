"""What a random search is lent during its proof, so that it rounds as the reference does.

A last bit can turn such a search, and so does each free run's seed. Nothing else is lent anything,
since `==` or `floor` would show the user a last bit that the proof had hidden.
"""

from __future__ import annotations

import ast
import functools
import math
import operator
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

from pyoctlike.values import gram

# With AVX-512, NumPy has its own code for these, and for powers. Octave calls the C library.
_ELEMENTARY: list[np.ufunc] = [np.exp, np.expm1, np.log, np.log2, np.log10, np.log1p]
_ELEMENTARY += [np.sin, np.cos, np.tan, np.sinh, np.cosh, np.tanh]
_subtract_all: Callable[..., Any] = np.subtract.reduce
_POWER, _GRAM = "__power__", "__gram__"


def random_searches(module: ast.Module) -> list[str]:
    """The functions that draw from an unseeded generator until some condition holds."""
    if not any(isinstance(e, ast.Attribute) and e.attr == "default_rng" for e in ast.walk(module)):
        return []
    functions = [e for e in module.body if isinstance(e, ast.FunctionDef) and e.name != "main"]
    return [
        function.name
        for function in functions
        if any(isinstance(each, ast.While) and _draws(each) for each in ast.walk(function))
    ]


def _draws(loop: ast.While) -> bool:
    return any(isinstance(each, ast.Name) and each.id == "rng" for each in ast.walk(loop))


def with_lent_rounding(function: Callable[..., Any]) -> Callable[..., Any]:
    """The loan is to the function's whole module, for as long as the call lasts."""
    names = function.__globals__
    lent = {"np": _lent_numpy(), _POWER: _power, _GRAM: _gram}

    @functools.wraps(function)
    def call(*arguments: object, **keywords: object) -> Any:
        own = {name: names[name] for name in lent}
        names.update(lent)
        try:
            return function(*arguments, **keywords)
        finally:
            names.update(own)

    return call


def _lent_numpy() -> ModuleType:
    numpy = ModuleType("numpy")
    vars(numpy).update(vars(np), sum=_sum_in_order)
    vars(numpy).update({each.__name__: _FromCLibrary(each) for each in _ELEMENTARY})
    return numpy


def _sum_in_order(values: Any, axis: int | None = None, keepdims: bool = False) -> Any:
    """NumPy adds in pairs."""
    array = np.asarray(values)
    if array.dtype.kind not in "fc" or not array.size or not array.ndim:
        return np.sum(values, axis=axis, keepdims=keepdims)
    if axis is None:
        array, axis = array.ravel("F"), 0
    # Subtraction is never regrouped, and it rounds as the addition of the opposites would.
    return 0.0 - _subtract_all(array, axis, None, None, keepdims, 0.0)


class _FromCLibrary:
    """A ufunc in all else, since a program may hand it on or ask its name."""

    def __init__(self, ufunc: np.ufunc) -> None:
        self._ufunc, self._of_number = ufunc, getattr(math, ufunc.__name__)

    def __call__(self, x: Any) -> Any:
        if isinstance(x, float):
            with suppress(ValueError, OverflowError):
                return np.float64(self._of_number(x))
        return self._ufunc(x)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ufunc, name)


def _power(base: Any, exponent: Any) -> Any:
    result = base**exponent
    if type(result) is not np.ndarray or result.dtype != np.float64:
        return result
    # NumPy has exact short cuts for these.
    is_exact = np.ndim(exponent) == 0 and exponent in (2, 0.5, -1)
    return result if is_exact else np.float_power(base, exponent)


def _gram(x: Any, of_columns: bool) -> Any:
    """NumPy mirrors the other triangle."""
    if type(x) is np.ndarray and x.dtype == np.float64 and x.ndim == 2 and min(x.shape) > 1:
        if (found := gram.of(x, of_columns)) is not None:
            # It is symmetric, and this is NumPy's order in memory.
            return found.T
    return _numpys_gram(x, of_columns)


def _numpys_gram(x: Any, of_columns: bool) -> Any:
    return x.T @ x if of_columns else x @ x.T


OPERATORS = {_POWER: operator.pow, _GRAM: _numpys_gram}


class LentOperators(ast.NodeTransformer):
    """Sends `a ** b`, `x @ x.T` and `x.T @ x` to the `OPERATORS`, which a loan replaces."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        match node.left, node.op, node.right:
            case base, ast.Pow(), exponent:
                return _call(node, _POWER, base, exponent)
            case ast.Name(x), ast.MatMult(), ast.Attribute(ast.Name(y), "T") if x == y:
                return _call(node, _GRAM, node.left, ast.Constant(False))
            case ast.Attribute(ast.Name(y), "T"), ast.MatMult(), ast.Name(x) if x == y:
                return _call(node, _GRAM, node.right, ast.Constant(True))
        return node


def _call(replaced: ast.AST, name: str, *arguments: ast.expr) -> ast.AST:
    call = ast.Call(ast.Name(name, ast.Load()), [*arguments], [])
    return ast.fix_missing_locations(ast.copy_location(call, replaced))
