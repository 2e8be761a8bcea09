"""Expressions, rewritten for bare floats."""

from __future__ import annotations

import ast
from collections.abc import Container
from typing import Any

from pyoctlike.run.lowering.fusion import Formula
from pyoctlike.run.lowering.nodes import (
    both_floats,
    call,
    choose,
    is_float,
    load,
    named,
    number,
    store,
)
from pyoctlike.values.names import octave_field

Node = Any
_MATRIX_ATTRIBUTES = {"H", "T"}
_ONLY_MEASURE = {"columns", "isempty", "length", "numel", "rows", "size"}
_REDUCE = _ONLY_MEASURE | {"max", "mean", "min", "mrdivide", "norm", "sum", "sumsq"}
_SCALAR_NAMES = {"alpha", "dt", "i", "j", "k", "lambda_", "m", "n", "pi", "sigma"}
_FEW_CONSTANTS = 64
# No power this small of a number this small overflows.
_SMALL_POWER, _SMALL_BASE = 8, 1e30


class Expressions:
    """`helpers` are the imported names that take no `nargout`; `functions` are the others."""

    def __init__(self, helpers: Container[str], functions: Container[str]) -> None:
        self.helpers = helpers
        self.functions = functions
        # The variables of the scope that are written into, which callees must get copies of.
        self.boxes: Container[str] = ()
        self.temporaries = 0
        # Whether the code may run many times, in a loop or a function.
        self.is_hot = False
        self._is_in_formula = False

    def _held(self, node: Node) -> tuple[Node, Node]:
        """An expression that evaluates `node`, and one that gives that value again."""
        if isinstance(node, ast.Name | ast.Constant):
            return node, node
        self.temporaries += 1
        name = f"_t{self.temporaries}"
        return ast.NamedExpr(store(name), node), load(name)

    def value(self, node: Node) -> Node:
        if self.is_hot and not self._is_in_formula and isinstance(node, ast.BinOp | ast.UnaryOp):
            formula = Formula(node)
            if formula.is_worthwhile:
                return self._fused(formula)
        return getattr(self, f"_{type(node).__name__}")(node)

    def _fused(self, formula: Formula) -> Node:
        """The operands once, then the formula if one of them is a matrix, else each operator."""
        held = [self._held(self.operand(each)) for each in formula.operands]
        names = [again for _, again in held]
        evaluations = [
            ast.Compare(first, [ast.IsNot()], [ast.Constant(...)])
            for first, again in held
            if first is not again
        ]
        witness = max(reversed(range(len(names))), key=lambda at: _promise(formula, at))
        function = ast.Subscript(
            load("_formulas"), ast.Constant(f"a{witness}:{formula.text}"), ast.Load()
        )
        computed, result = self._held(ast.Call(function, names, []))
        is_computed = ast.Compare(computed, [ast.IsNot()], [ast.Constant(None)])
        self._is_in_formula = True
        one_by_one = self.value(formula.rebuilt(names))
        self._is_in_formula = False
        test = ast.BoolOp(ast.And(), [*evaluations, _is_matrix(names[witness]), is_computed])
        return choose(test, result, one_by_one)

    def operand(self, node: Node) -> Node:
        """A value that an operator uses up, so that a slice need not be copied."""
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name):
            # A temporary may hold on to a view, and a write to its source would then copy it all.
            return self._Subscript(node, is_used_at_once=node.value.id not in self.boxes)
        return self.value(node)

    def ours(self, node: Node) -> Node:
        lowered = self.operand(node)
        if isinstance(node, ast.Compare) or _is_text(node):
            return lowered
        first, again = self._held(lowered)
        return choose(is_float(first), call("_Scalar", again), again)

    def test(self, node: Node) -> Node:
        """`node` where only its truth counts."""
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, [self.test(each) for each in node.values])
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self.test(node.operand))
        if isinstance(node, ast.Compare):
            left, right = node.left, node.comparators[0]
            if _is_text(right):
                return ast.Compare(self.ours(left), node.ops, [right])
            return ast.Compare(self.operand(left), node.ops, [self.operand(right)])
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            return node
        return self.ours(node)

    def argument(self, node: Node) -> Node:
        """What a helper is given; it takes bare strings too."""
        if isinstance(node, ast.List):
            return ast.List([self.argument(each) for each in node.elts], ast.Load())
        return node if _is_text(node) else self.value(node)

    # Each kind of node

    def _Name(self, node: ast.Name) -> Node:
        return node

    def _Constant(self, node: ast.Constant) -> Node:
        value = node.value
        if isinstance(value, bool):
            return load("_TRUE" if value else "_FALSE")
        if isinstance(value, int):
            return number(value)
        return call("_wrap", node) if isinstance(value, str | complex) else node

    def _Tuple(self, node: ast.Tuple) -> Node:
        return ast.Tuple([self.value(each) for each in node.elts], ast.Load())

    def _Slice(self, node: ast.Slice) -> Node:
        lower, upper = (each and self.value(each) for each in (node.lower, node.upper))
        return ast.Slice(lower, upper, None)

    def _NamedExpr(self, node: ast.NamedExpr) -> Node:
        return ast.NamedExpr(node.target, self.assigned(node.value))

    def assigned(self, node: Node) -> Node:
        if _is_call_of(node, "wrap") and "wrap" in self.helpers:
            return call("_bare", call("_wrap", self.value(node.args[0])))
        lowered = self.value(node)
        inner: Node = node.func if isinstance(node, ast.Call) else node
        inner = inner.value if isinstance(node, ast.Subscript) else inner
        may_be_list = isinstance(inner, ast.Attribute) and inner.attr not in ("H", "T", "copy")
        return call("_assigned", lowered) if may_be_list else lowered

    def _Compare(self, node: Node) -> Node:
        first, again = self._held(self.test(node))
        is_false = ast.Compare(again, [ast.Is()], [ast.Constant(False)])
        is_true = ast.Compare(first, [ast.Is()], [ast.Constant(True)])
        return choose(is_true, load("_TRUE"), choose(is_false, load("_FALSE"), again))

    def _BoolOp(self, node: Node) -> Node:
        return choose(self.test(node), load("_TRUE"), load("_FALSE"))

    def _UnaryOp(self, node: Node) -> Node:
        if isinstance(node.op, ast.Not):
            return self._BoolOp(node)
        if isinstance(node.op, ast.Invert):
            return ast.UnaryOp(node.op, self.ours(node.operand))
        operand = (
            self.value(node.operand)
            if isinstance(node.op, ast.UAdd)
            else self.operand(node.operand)
        )
        if isinstance(node.op, ast.USub) and type(getattr(operand, "value", None)) is float:
            return number(-operand.value)
        return ast.UnaryOp(node.op, operand)

    def _BinOp(self, node: ast.BinOp) -> Node:
        if isinstance(node.op, ast.BitAnd | ast.BitOr):
            return ast.BinOp(self.ours(node.left), node.op, self.operand(node.right))
        left, right = self.operand(node.left), self.operand(node.right)
        if isinstance(node.op, ast.Pow):
            return self._power(left, right, "_power")
        is_safe_divisor = isinstance(right, ast.Constant) and right.value
        if not isinstance(node.op, ast.MatMult | ast.Div) or (
            isinstance(node.op, ast.Div) and is_safe_divisor
        ):
            return ast.BinOp(left, node.op, right)
        (first, a), (second, b) = self._held(left), self._held(right)
        floats = both_floats(first, second)
        if isinstance(node.op, ast.MatMult):
            return choose(
                floats, ast.BinOp(a, ast.Mult(), b), self._unboxed(ast.BinOp(a, node.op, b))
            )
        by_zero = ast.BoolOp(ast.And(), [floats, ast.UnaryOp(ast.Not(), b)])
        return choose(by_zero, ast.BinOp(call("_Scalar", a), node.op, b), ast.BinOp(a, node.op, b))

    def _unboxed(self, node: Node) -> Node:
        first, again = self._held(node)
        is_scalar = ast.Compare(call("_type", first), [ast.Is()], [load("_Scalar")])
        return choose(is_scalar, ast.Attribute(again, "real", ast.Load()), again)

    def _power(self, base: Node, exponent: Node, general: str) -> Node:
        if not isinstance(exponent, ast.Constant) or exponent.value not in range(_SMALL_POWER):
            return call(general, base, exponent)
        first, again = self._held(base)
        limits: Any = [ast.Lt(), ast.Lt()], [again, number(_SMALL_BASE)]
        is_small = ast.BoolOp(
            ast.And(), [is_float(first), ast.Compare(number(-_SMALL_BASE), *limits)]
        )
        plain = ast.BinOp(again, ast.Pow(), exponent)
        if general == "_power":
            return choose(
                ast.BoolOp(ast.Or(), [is_small, _is_matrix(again)]),
                plain,
                call(general, again, exponent),
            )
        return choose(is_small, plain, call(general, again, exponent))

    def _Attribute(self, node: ast.Attribute) -> Node:
        if node.attr in _MATRIX_ATTRIBUTES:
            first, again = self._held(self.value(node.value))
            return choose(is_float(first), again, ast.Attribute(again, node.attr, ast.Load()))
        if node.attr in ("at", "copy", "field"):
            return ast.Attribute(call("_boxed", self.value(node.value)), node.attr, ast.Load())
        base, name = node.value, ast.Constant(octave_field(node.attr))
        if isinstance(base, ast.Subscript) and not _is_braces(base) and _is_plain_key(base.slice):
            return call("_record_field", self.value(base.value), self.key(base), name)
        return call("_field", self.value(base), name)

    def key(self, node: ast.Subscript) -> Node:
        """The subscripts, with `end` worked out here if the array is a plain variable."""
        source = node.value.value if _is_braces(node) else node.value  # type: ignore[attr-defined]
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if isinstance(source, ast.Name) and not any(map(_may_spread, parts)):
            parts = [_with_extent(each, source, at, len(parts)) for at, each in enumerate(parts)]
        lowered = [self.value(each) for each in parts]
        return ast.Tuple(lowered, ast.Load()) if isinstance(node.slice, ast.Tuple) else lowered[0]

    def _Subscript(self, node: ast.Subscript, is_used_at_once: bool = False) -> Node:
        if isinstance(node.value, ast.Tuple):
            return ast.Subscript(self.value(node.value), node.slice, ast.Load())
        if _is_braces(node) and _is_plain_key(node.slice):
            return call("_content", self.value(node.value.value), self.key(node))  # type: ignore[attr-defined]
        source, key = self.value(node.value), self.key(node)
        if _is_braces(node):
            return call("_bare", ast.Subscript(source, key, ast.Load()))
        parts = key.elts if isinstance(key, ast.Tuple) else [key]
        if len(parts) in (1, 2) and not any(isinstance(each, ast.Slice) for each in parts):
            passed = [self._passed(each) for each in parts]
            return call("_element" if len(parts) == 1 else "_element_at", source, *passed)
        if len(parts) > 2 and not any(isinstance(each, ast.Slice) for each in parts):
            return call(
                "_element_in", source, ast.Tuple(list(map(self._passed, parts)), ast.Load())
            )
        at_once = ast.Constant(is_used_at_once)
        if len(parts) == 2 and not isinstance(parts[0], ast.Slice) and _is_colon(parts[1]):
            return call("_row_of", source, parts[0], at_once)
        if len(parts) == 2 and _is_colon(parts[0]) and not isinstance(parts[1], ast.Slice):
            return call("_column_of", source, parts[1], at_once)
        return call("_block", source, key, at_once)

    def _passed(self, lowered: Node) -> Node:
        """An argument that the callee may keep."""
        name = lowered.target if isinstance(lowered, ast.NamedExpr) else lowered
        is_box = isinstance(name, ast.Name) and name.id in self.boxes
        return call("_kept", lowered) if is_box else lowered

    def _Call(self, node: ast.Call) -> Node:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name == "bool":
            return self._BoolOp(node.args[0])
        if name in self.helpers or (name.startswith("_") and not name.endswith("___")):
            return self._helper_call(name, node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("copy", "field"):
            return ast.Call(self.value(node.func), [self.argument(each) for each in node.args], [])
        callee = node.func if name in self.functions else call("_boxed", self.value(node.func))
        if name and name not in self.functions:
            callee = self.ours(node.func)
        arguments = [self.argument(each) for each in node.args]
        if node.keywords:
            return ast.Call(callee, arguments, node.keywords)
        if name == "colon" and name in self.functions:
            return call("_colon", *arguments)
        if name == "mpower" and len(arguments) == 2:
            base, exponent = map(self.value, node.args)
            return self._power(base, exponent, "_matrix_power")
        if name == "mrdivide" and len(arguments) == 2:
            (first, a), (second, b) = (self._held(self.value(each)) for each in node.args)
            is_safe = ast.BoolOp(ast.And(), [both_floats(first, second), b])
            return choose(is_safe, ast.BinOp(a, ast.Div(), b), _direct(callee, [a, b]))
        if name in _ONLY_MEASURE and name in self.functions:
            return _direct(callee, arguments)
        return _direct(callee, [self._passed(each) for each in arguments])

    def _helper_call(self, name: str, node: ast.Call) -> Node:
        if name == "wrap":
            return self.value(node.args[0])
        if name.startswith("_"):
            return node
        arguments = [self.argument(each) for each in node.args]
        if name == "mat" and self.is_hot and (rows := _constant_rows(arguments)):
            return call("_literal", ast.Constant(rows))
        if name == "mat" and len(arguments) == 1 and len(arguments[0].elts) == 2:
            head, tail = arguments[0].elts
            if self.is_hot and isinstance(head, ast.Name):
                first, again = self._held(tail)
                tried, joined = self._held(call("_appended", head, first, ast.Constant(1)))
                general = ast.Call(node.func, [ast.List([head, again], ast.Load())], [])
                return choose(
                    ast.Compare(tried, [ast.IsNot()], [ast.Constant(None)]), joined, general
                )
        if name == "take":
            arguments[0] = node.args[0]
        keywords = [ast.keyword(each.arg, self.argument(each.value)) for each in node.keywords]
        return ast.Call(load("_handle") if name == "handle" else node.func, arguments, keywords)

    def _Lambda(self, node: ast.Lambda) -> Node:
        outer = self.temporaries, self.is_hot
        self.is_hot = True
        body: Node = node.body
        parameters = node.args
        lowered = self.value(body)
        callee = getattr(body.func, "id", None) if isinstance(body, ast.Call) else None
        if callee and callee != "bool" and callee not in self.helpers and not body.keywords:
            # The call is no longer a plain one that could be found and asked for more outputs.
            asking = ast.Call(body.func, body.args, [named("nargout", load("nargout"))])
            is_default = ast.Compare(load("nargout"), [ast.Is()], [ast.Constant(None)])
            lowered = choose(is_default, lowered, self.value(asking))
            parameters = ast.arguments(
                [], parameters.args, None, [ast.arg("nargout")], [ast.Constant(None)], None, []
            )
        self.temporaries, self.is_hot = outer
        return ast.Lambda(parameters, lowered)


def _direct(callee: Node, arguments: list[Node]) -> Node:
    entry = f"_call{len(arguments)}" if len(arguments) in (1, 2) else "_call"
    return ast.Call(ast.Attribute(callee, entry, ast.Load()), arguments, [])


def _constant_rows(rows: list[Node]) -> Any:
    """The numbers of a small matrix, if it is nothing else. A minus zero would equal a zero."""
    numbers = tuple(tuple(getattr(each, "value", None) for each in row.elts) for row in rows)
    flat = [each for row in numbers for each in row]
    is_plain = all(type(each) is float and repr(each) != "-0.0" for each in flat)
    return numbers if is_plain and len(flat) <= _FEW_CONSTANTS else None


def _promise(formula: Formula, at: int) -> int:
    """How likely an operand is to be a matrix. A wrong guess costs only the gain."""
    operand = formula.operands[at]
    if any(operand is each for each in formula.transposed):
        return 4
    if isinstance(operand, ast.Subscript):
        return 4 if any(isinstance(each, ast.Slice) for each in ast.walk(operand.slice)) else 0
    if isinstance(operand, ast.Call):
        return 0 if getattr(operand.func, "id", "") in _REDUCE else 2
    name = getattr(operand, "id", "x")
    return 0 if name.lower() in _SCALAR_NAMES else 3 if name[0].isupper() else 1


def _is_matrix(node: Node) -> Node:
    return ast.Compare(call("_type", node), [ast.Is()], [load("_Matrix")])


def _is_text(node: Node) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_call_of(node: Node, name: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == name


def _is_braces(node: ast.Subscript) -> bool:
    return isinstance(node.value, ast.Attribute) and node.value.attr == "at"


def _is_plain_key(key: Node) -> bool:
    return not isinstance(key, ast.Tuple | ast.Slice)


def _is_colon(key: Node) -> bool:
    return isinstance(key, ast.Slice) and key.lower is None and key.upper is None


def _may_spread(key: Node) -> bool:
    """Whether a subscript may be a list of values, which would move the ones after it."""
    return isinstance(key, ast.Attribute) or (isinstance(key, ast.Subscript) and _is_braces(key))


def _with_extent(node: Node, source: ast.Name, place: int, count: int) -> Node:
    """`node` with each `end` that stands among plain operators replaced by its value."""
    if isinstance(node, ast.Name) and node.id == "end":
        return call("_extent", source, ast.Constant(place), ast.Constant(count))
    if isinstance(node, ast.BinOp):
        left, right = (_with_extent(each, source, place, count) for each in (node.left, node.right))
        return ast.BinOp(left, node.op, right)
    if isinstance(node, ast.Slice):
        lower, upper = (
            each and _with_extent(each, source, place, count) for each in (node.lower, node.upper)
        )
        return ast.Slice(lower, upper, None)
    return node
