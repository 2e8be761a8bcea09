"""Several operators on matrices of doubles as one NumPy expression, with no values between.

A formula is an operand's name (`a0`, `a1`, ...), a number, or a tuple of an operator and its
operands. It gets a function for each combination of its operands' Python types that occurs.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Floats
from pyoctlike.values.base import new
from pyoctlike.values.blocks import LARGE, in_blocks
from pyoctlike.values.classes import Sparse
from pyoctlike.values.conversion import from_array
from pyoctlike.values.fast import arithmetic
from pyoctlike.values.matrix import BOOL, DOUBLE, Matrix
from pyoctlike.values.products import negated_product, product
from pyoctlike.values.ranges import Range
from pyoctlike.values.scalar import Scalar, bare

Formula = str | float | tuple[Any, ...]
# What a part of a formula gives. A product may be one number.
_NUMBER, _ARRAY, _EITHER = "number", "array", "either"
_FUSED = """
    {arrays}{conversions}
    if {are_plain}:
        try:
            array = {expression}
        except (ArithmeticError, ValueError):
            pass
        else:
            if type(array) is float:
                return array
            if array.size == 1:
                return array.item()
            result = new(Matrix)
            result.array = array
            return result"""
_CONVERSION = """
    if {0}_.dtype is BOOL:
        {0}_ = {0}_.astype(DOUBLE)"""
_FUNCTIONS = {each.__name__: each for each in (arithmetic.BINARY | arithmetic.UNARY).values()}


class Variants(dict[tuple[type, ...], Callable[..., Any]]):
    def __init__(self, formula: Formula) -> None:
        self._formula = formula

    def __missing__(self, kinds: tuple[type, ...]) -> Callable[..., Any]:
        """Anything but plain doubles, and whatever Octave refuses, goes one operator at a time."""
        operands = {f"a{at}": kind for at, kind in enumerate(kinds)}
        names: dict[str, Any] = _FUNCTIONS | {each.__name__: each for each in _USED}
        names |= {"__name__": __name__, "BOOL": BOOL, "DOUBLE": DOUBLE, "new": new, "inf": np.inf}
        text = f"def formula({', '.join(operands)}):"
        arrays = [name for name, kind in operands.items() if kind in (Matrix, Range)]
        if arrays and {float, Scalar, Matrix, Range}.issuperset(kinds):
            fusion = _Fusion(operands, names)
            expression = fusion.text(self._formula)[0]
            if fusion.is_elementwise:
                listed = ", ".join(f"{name}_" for name in arrays)
                numbers = "".join(f", {name}={name}" for name in operands if name not in arrays)
                by_blocks = f"in_blocks(lambda {listed}{numbers}: {expression}, {listed})"
                expression = f"{expression} if {arrays[0]}_.size < {LARGE} else {by_blocks}"
            # A logical that only meets doubles is left for NumPy to convert on the way.
            masks = {name for name in arrays if name not in fusion.needs_double}
            converted = [] if _is_operand(self._formula) else sorted(fusion.needs_double)
            text += ("" if fusion.may_warn else _FUSED).format(
                arrays="; ".join(f"{name}_ = {name}.array" for name in arrays),
                conversions="".join(map(_CONVERSION.format, converted)),
                are_plain=" and ".join(
                    f"({n}_.dtype is DOUBLE{f' or {n}_.dtype is BOOL' * (n in masks)})"
                    f" and {n}_.ndim == 2"
                    for n in arrays
                ),
                expression=expression,
            )
        exec(f"{text}\n    return {_one_by_one(self._formula)}", names)
        self[kinds] = names["formula"]
        return self[kinds]


variants_of = lru_cache(maxsize=4096)(Variants)


def _one_by_one(formula: Formula) -> str:
    if not isinstance(formula, tuple):
        return f"({formula})"
    if formula[0] == "*":
        (left, flips_left), (right, flips_right) = map(factor_of, formula[1:])
        factors = f"{_one_by_one(left)}, {_one_by_one(right)}"
        return f"product_of({factors}, {flips_left!r}, {flips_right!r})"
    symbol, parts = formula[0], list(map(_one_by_one, formula[1:]))
    if function := arithmetic.BINARY.get(symbol) or arithmetic.UNARY.get(symbol):
        return f"{function.__name__}({', '.join(parts)})"
    return f"({parts[0]} {symbol} {parts[1]})" if parts[1:] else f"({symbol}{parts[0]})"


def factor_of(formula: Formula) -> tuple[Formula, str]:
    """Apart from the transpose that is written on it, if there is one."""
    is_flipped = isinstance(formula, tuple) and formula[0] in arithmetic.UNARY
    return (formula[1], formula[0]) if is_flipped else (formula, "")  # type: ignore[index]


def _is_operand(formula: Formula) -> bool:
    """Perhaps transposed, which keeps its class."""
    inner, flip = factor_of(formula)
    return _is_operand(inner) if flip else isinstance(formula, str)


def product_of(a: Any, b: Any, flips_a: str, flips_b: str) -> Any:
    """As in Octave, BLAS is told only of the transposes that are written in the product."""
    if type(a) is type(b) is Matrix and a.array.dtype is b.array.dtype is DOUBLE:
        if a.array.ndim == 2 == b.array.ndim:
            with suppress(ValueError):
                result = product(a.array, b.array, bool(flips_a), bool(flips_b))
                return result if type(result) is float else bare(from_array(result))
    elif flips_a and not flips_b and isinstance(a, Sparse):
        return bare(a._transpose_times(b, flips_a))
    left = arithmetic.UNARY[flips_a](a) if flips_a else a
    return arithmetic.mtimes(left, arithmetic.UNARY[flips_b](b) if flips_b else b)


class _Fusion:
    def __init__(self, operands: dict[str, type], names: dict[str, Any]) -> None:
        self._operands, self._names = operands, names
        # Whether each element of the result comes from the same place in each operand.
        self.is_elementwise = True
        # Whether it inverts a matrix. A formula that then started again would warn twice.
        self.may_warn = False
        # The operands that NumPy would not take for numbers if they were logical.
        self.needs_double: set[str] = set()

    def text(self, formula: Formula, is_beside_double: bool = False) -> tuple[str, str]:
        """The NumPy expression, and what it gives."""
        if isinstance(formula, float):
            return f"({formula})", _NUMBER
        if isinstance(formula, str):
            kind = self._operands[formula]
            spelled = {float: formula, Scalar: f"{formula}.real"}
            if kind in spelled:
                return spelled[kind], _NUMBER
            if not is_beside_double:
                self.needs_double.add(formula)
            return f"{formula}_", _ARRAY
        if formula[0] == "*":
            return self._product(*formula[1:])
        if len(formula) == 3:
            return self._binary(*formula)
        symbol, (text, gives) = formula[0], self.text(formula[1])
        if symbol in "+-":
            return f"({symbol}{text})", gives
        self.is_elementwise &= gives == _NUMBER
        return {_NUMBER: text, _ARRAY: f"{text}.T", _EITHER: f"_flipped({text})"}[gives], gives

    def _product(self, *factors: Formula) -> tuple[str, str]:
        flips = [bool(factor_of(each)[1]) for each in factors]
        parts = [self.text(factor_of(each)[0]) for each in factors]
        if _NUMBER in (parts[0][1], parts[1][1]):
            return self._binary(".*", *factors)
        self.is_elementwise = False
        if isinstance(first := factors[0], tuple) and first[0] == "-" and len(first) == 2:
            return f"negated_product({self.text(first[1])[0]}, {parts[1][0]}, {flips[1]})", _EITHER
        return f"product({parts[0][0]}, {parts[1][0]}, {flips[0]}, {flips[1]})", _EITHER

    def _binary(self, symbol: str, left: Formula, right: Formula) -> tuple[str, str]:
        is_numpys = symbol in ("+", "-", ".*", "./")
        a, a_gives = self.text(left, is_numpys)
        b, b_gives = self.text(right, is_numpys and not isinstance(left, str))
        gives = (
            _ARRAY if _ARRAY in (a_gives, b_gives) else a_gives if a_gives == b_gives else _EITHER
        )
        if is_numpys or (symbol == "/" and b_gives == _NUMBER):
            if gives == _ARRAY:
                a, b = self._converted_once(left, a), self._converted_once(right, b)
            return f"({a} {symbol[-1]} {b})", gives
        if symbol == ".^" and right == 2.0 and a_gives == _ARRAY:
            return f"({a} ** 2)", _ARRAY
        function = arithmetic.BINARY[symbol].__name__
        self.is_elementwise &= gives == _NUMBER
        if symbol == "/" and b_gives == _EITHER:
            return f"({a} / _number({b}))", a_gives
        if symbol == "^" and a_gives == _EITHER:
            a = f"_number({a})"
        else:
            self.may_warn |= symbol == "/" or (symbol in ("\\", "^") and a_gives != _NUMBER)
        return f"_unfused({function}, {a}, {b})", _NUMBER if gives == _NUMBER else _EITHER

    def _converted_once(self, formula: Formula, text: str) -> str:
        """NumPy would convert a number that stands beside an array each time."""
        if not isinstance(formula, float):
            return text
        name = f"constant{len(self._names)}"
        self._names[name] = np.array(formula)
        return name


def _flipped(part: Any) -> Any:
    return part if type(part) is float else part.T


def _number(part: float | Floats) -> float:
    """Raises unless it is one number."""
    return part if isinstance(part, float) else float(part.item().real)


def _unfused(operator: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    """An operator that NumPy lacks, on floats and ndarrays. Raises if it gives anything else."""
    result = operator(*(each if type(each) is float else Matrix.of(each) for each in (a, b)))
    if type(result) is float:
        return result
    if type(result) is not Matrix or result.array.dtype is not DOUBLE:
        raise ValueError
    return result.array


_USED = (Matrix, product, negated_product, _flipped, _number, product_of, in_blocks, _unfused)
