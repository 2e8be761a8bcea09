"""A run of arithmetic operators as one formula: Python's own on floats, NumPy's on matrices."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping

from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.backends.bytecode.program import MOST_OPERATORS
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import ungrouped
from pyoctlike.values.fast.arithmetic import BINARY, UNARY
from pyoctlike.values.fast.formulas import Formula, factor_of

# The helper behind each operator. Python's own `+` and `-` are right for all values.
HELPERS = {symbol: f"_{each.__name__}" for symbol, each in (BINARY | UNARY).items()}
_PYTHON: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub()}
_PYTHON |= {"*": ast.Mult(), ".*": ast.Mult(), "/": ast.Div(), "./": ast.Div()}
# No power this small of a number this small overflows.
_SMALL_POWER, _SMALL_BASE = 8, 1e30

Operands = Mapping[str, Code]


def is_arithmetic(node: t.Expression) -> bool:
    if type(node) is t.Binary or type(node) is t.Unary:
        return node.operator in HELPERS or node.operator in _PYTHON
    return False


class Arithmetic:
    def __init__(
        self, root: t.Expression, context: Context, operand: Callable[[t.Expression], Code]
    ) -> None:
        self._context = context
        self._build = context.builder
        self._operand = operand
        self._leaves: list[t.Expression] = []
        self._variables: dict[str, str] = {}
        self._operators = 0
        self._keeps_order = context.resolved.may_assign(root)
        self._formula = self._read(root)

    def _read(self, node: t.Expression) -> Formula:
        if node not in self._context.evaluated:
            node = ungrouped(node)
            if type(node) is t.Number and not node.imaginary and not node.integer_class:
                return float(node.value)
            # A value that is observed cannot be a part of a formula.
            is_apart = self._operators > 0 and node in self._context.probes
            if is_arithmetic(node) and self._operators < MOST_OPERATORS and not is_apart:
                self._operators += 1
                if isinstance(node, t.Binary):
                    return node.operator, self._read(node.left), self._read(node.right)
                assert isinstance(node, t.Unary)
                inner = self._read(node.operand)
                if node.operator == "-" and type(inner) is float and inner:
                    self._operators -= 1
                    return -inner
                return node.operator, inner
        name = f"a{len(self._leaves)}"
        is_shared = not self._keeps_order and node not in self._context.probes
        if type(node) is t.Name and is_shared and self._context.is_surely_set(node):
            if (known := self._variables.setdefault(node.name, name)) != name:
                return known
        self._leaves.append(node)
        return name

    def code(self) -> Code:
        build, formula = self._build, self._formula
        operands = {f"a{at}": self._operand(each) for at, each in enumerate(self._leaves)}
        if not self._context.is_hot or not operands:
            return self._general(formula, operands)
        is_one_sum = self._operators == 1 and isinstance(formula, tuple) and formula[0] in "+-"
        if is_one_sum or (_needs_no_guard(formula) and self._are_scalars()):
            return self._on_floats(formula, operands)
        held = [self._context.held(each, self._keeps_order) for each in operands.values()]
        again = {name: later for name, (_, later) in zip(operands, held, strict=True)}
        if self._operators == 1 and not (isinstance(formula, tuple) and formula[0] == "*"):
            otherwise = self._general(formula, again)
        else:
            kinds = build.tuple([build.call("_type", each) for each in again.values()])
            variant = build.item(build.constant("formula", formula), kinds)
            otherwise = build.call(variant, *again.values())
        return build.choose(self._are_floats(held), self._on_floats(formula, again), otherwise)

    def _are_scalars(self) -> bool:
        types = map(self._context.types.of, self._leaves)
        return all(each.is_scalar and not each.may_be_object for each in types)

    def _are_floats(self, held: list[tuple[Code, Code]]) -> Code:
        """Evaluates every operand, in order. A chain of comparisons reaches only two for sure."""
        build = self._build
        computed = [(first, later) for first, later in held if first is not later]
        early = [build.differs(first, build.literal(None)) for first, _ in computed[:-2]]
        tested = [first for first, _ in computed[-2:]] + [later for _, later in computed[:-2]]
        tested += [first for first, later in held if first is later]
        left, *others = [*(build.call("_type", each) for each in tested), build.load("_float")]
        chain = build.make(ast.Compare, left, [ast.Is()] * len(others), others)
        return build.all_of(*early, chain)

    def _general(self, formula: Formula, operands: Operands) -> Code:
        if not isinstance(formula, tuple):
            return operands[formula] if isinstance(formula, str) else self._build.literal(formula)
        if formula[0] == "*":
            # Only a transpose that is written here counts, not one that made a variable's value.
            factors, flips = zip(*map(factor_of, formula[1:]), strict=True)
            parts = [self._general(each, operands) for each in factors]
            return self._build.call("_product_of", *parts, *map(self._build.literal, flips))
        return self._applied(formula[0], [self._general(each, operands) for each in formula[1:]])

    def _applied(self, symbol: str, parts: list[Code]) -> Code:
        if symbol in HELPERS:
            return self._build.call(HELPERS[symbol], *parts)
        if len(parts) == 1:
            return self._build.make(
                ast.UnaryOp, ast.USub() if symbol == "-" else ast.UAdd(), *parts
            )
        return self._build.make(ast.BinOp, parts[0], _PYTHON[symbol], parts[1])

    def _on_floats(self, formula: Formula, operands: Operands) -> Code:
        """A division by zero or a root of a negative leaves one of our scalars, which will do."""
        if not isinstance(formula, tuple):
            return self._general(formula, operands)
        build, symbol = self._build, formula[0]
        parts = [self._on_floats(each, operands) for each in formula[1:]]
        if symbol in ("'", ".'") and isinstance(formula[1], str):
            return parts[0]
        if symbol in ("/", "./") and not _is_divisor(formula[2]):
            first, again = self._context.held(parts[1])
            is_nonzero = build.compare(first, ast.NotEq(), build.literal(0.0))
            parts[1] = build.choose(is_nonzero, again, build.call("_boxed", again))
        if symbol in _PYTHON and len(parts) == 2:
            return build.make(ast.BinOp, parts[0], _PYTHON[symbol], parts[1])
        if symbol in ("^", ".^") and formula[2] in range(_SMALL_POWER):
            first, again = self._context.held(parts[0])
            limits = [again, build.literal(_SMALL_BASE)]
            within = build.make(ast.Compare, build.literal(-_SMALL_BASE), [ast.Lt()] * 2, limits)
            is_small = build.all_of(build.has_type(first, "_float"), within)
            plain = build.make(ast.BinOp, again, ast.Pow(), parts[1])
            return build.choose(is_small, plain, self._applied(symbol, [again, parts[1]]))
        return self._applied(symbol, parts)


def _is_divisor(formula: Formula) -> bool:
    return type(formula) is float and formula != 0


def _needs_no_guard(formula: Formula) -> bool:
    """Whether Python's own operators give the right numbers, whatever the operands are."""
    if not isinstance(formula, tuple):
        return True
    symbol, *parts = formula
    if symbol in ("*", ".*"):
        is_plain = float in map(type, parts)
    else:
        is_plain = _is_divisor(parts[1]) if symbol in ("/", "./") else symbol in "+-"
    return is_plain and all(map(_needs_no_guard, parts))
