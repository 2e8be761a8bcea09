"""Expressions, for their values and for their truth."""

from __future__ import annotations

import ast
import struct
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from pyoctlike.analysis.inference import may_be_list
from pyoctlike.backends.bytecode.arithmetic import Arithmetic, is_arithmetic
from pyoctlike.backends.bytecode.assignments import Assignments
from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.indexing import Indexing
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.backends.bytecode.program import ARGUMENT, CALL, LITERAL
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse, walk
from pyoctlike.syntax.traversal import called_name, ungrouped
from pyoctlike.values.names import parameter_names, python_name

_COMPARISONS: dict[str, ast.cmpop] = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt()}
_COMPARISONS |= {"<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.build = context.builder
        self.indexing = Indexing(context, self)
        self.assignments = Assignments(context, self, self.indexing)
        self._templates: dict[t.AnonymousFunction, tuple[Any, ...]] = {}

    def value(self, node: t.Expression) -> Code:
        """A bare float, one of our values or, from braces and fields, a list of values."""
        context = self.context
        if node in context.evaluated:
            return context.evaluated[node]
        if is_arithmetic(node):
            code = Arithmetic(node, context, self.operand).code()
        else:
            code = _VALUES[type(node)](self, node)
        return self.observed(node, code)

    def observed(self, node: t.Expression, code: Code) -> Code:
        if node not in self.context.probes:
            return code
        probe = self.build.constant("probe", self.build.file, self.context.probes[node])
        return self.build.call(probe, code)

    def single(self, node: t.Expression) -> Code:
        """The first value, if there are several."""
        code = self.value(node)
        return self.build.call("_assigned", code) if may_be_list(node) else code

    def operand(self, node: t.Expression) -> Code:
        """A value that an operator uses up at once. The operator calls a marker's function."""
        context = self.context
        if node not in context.evaluated:
            if type(node) is t.Name and context.is_variable_name(node.name):
                if node not in context.probes and not self._must_be_called_now(node):
                    return context.variable(node)
            elif type(node) is t.Index:
                return self.observed(node, self.indexing.index(node, is_used_at_once=True))
        return self.value(node)

    def _must_be_called_now(self, node: t.Name) -> bool:
        context = self.context
        return not context.is_surely_set(node) and node in context.resolved.read_before_effects

    def boxed(self, node: t.Expression) -> Code:
        """One of our values, never a bare float."""
        build, code = self.build, self.operand(node)
        if type(inner := ungrouped(node)) is t.Binary and not is_arithmetic(inner):
            return code
        first, again = self.context.held(code)
        return build.choose(build.has_type(first, "_float"), build.call("_Scalar", again), again)

    def test(self, node: t.Expression, is_condition: bool = False) -> Code:
        """A bool, or one of our values. In a condition, `&` and `|` may skip their right side."""
        build, node = self.build, ungrouped(node)
        if type(node) is t.Binary:
            if node.operator in _COMPARISONS:
                return self._comparison(node)
            if node.operator in ("&&", "||"):
                join = build.all_of if node.operator == "&&" else build.any_of
                return join(
                    self._truth(node.left, is_condition), self._truth(node.right, is_condition)
                )
            if node.operator in ("&", "|") and is_condition:
                return self._loose_condition(node)
        if type(node) is t.Unary and node.operator == "!":
            first, again = self.context.held(self.value(node.operand))
            is_false = build.same(first, build.load("_FALSE"))
            is_other = build.differs(again, build.load("_TRUE"))
            return build.any_of(is_false, build.all_of(is_other, build.call("_not", again)))
        if type(node) is t.Number and type(code := self.value(node)) is ast.Constant:
            return build.literal(bool(code.value))
        return self.boxed(node)

    def _truth(self, node: t.Expression, is_condition: bool) -> Code:
        """Always a bool. Python drops the double negation where it only jumps."""
        return self.build.negation(self.build.negation(self.test(node, is_condition)))

    def _comparison(self, node: t.Binary) -> Code:
        operator, right = _COMPARISONS[node.operator], node.right
        if type(right) is t.String and node.operator == "==" and not self.context.probes:
            return self.build.compare(
                self.boxed(node.left), operator, self.build.literal(right.value)
            )
        build, left = self.build, self.operand(node.left)
        right_code = self.operand(right)
        if type(right) is t.String or type(right_code) is ast.Constant:
            return build.compare(left, operator, right_code)
        # Python mirrors `2 < x` for an object `x`, which must be able to tell: see `call_sites`.
        names = [self._variable_in(*each) for each in ((node.left, left), (right, right_code))]
        if any(names) and not self.context.resolved.may_assign(node):
            return build.noting((node.operator, *names), build.compare(left, operator, right_code))
        if not self.context.types.of(right).may_be_object:
            return build.compare(left, operator, right_code)
        first, again = self.context.held(left, even_a_name=True)
        second, later = self.context.held(right_code)
        is_plain = build.all_of(
            build.differs(first, build.literal(None)),
            build.differs(build.call("_type", second), build.load("_Instance")),
        )
        return build.compare(
            build.choose(is_plain, again, build.call("_boxed", again)), operator, later
        )

    def _variable_in(self, node: t.Expression, code: Code) -> str | None:
        if type(code) is ast.Constant:
            return LITERAL
        is_set = (
            type(node) is t.Name
            and type(code) is ast.Name
            and self.context.resolved.is_variable(node)
        )
        return getattr(node, "name", None) if is_set else None

    def _loose_condition(self, node: t.Binary) -> Code:
        """Octave skips the right side if the left is one element that decides the matter."""
        build, held = self.build, self.context.held
        decisive, neutral = build.literal(node.operator == "|"), build.literal(node.operator != "|")
        left, left_again = held(self.test(node.left, True), even_a_name=True)
        right, right_again = held(self.test(node.right, True), even_a_name=True)
        is_neutral, is_not_neutral = (
            build.same(left_again, neutral),
            build.differs(left_again, neutral),
        )
        decides = build.any_of(
            build.same(left, decisive),
            build.all_of(is_not_neutral, build.call("_decides", left_again, decisive)),
        )
        combined = build.call("_combined", build.literal(node.operator), left_again, right_again)
        is_up_to_right = build.all_of(build.differs(right, build.literal(None)), is_neutral)
        return build.choose(decides, decisive, build.choose(is_up_to_right, right_again, combined))

    def _logic(self, node: t.Binary) -> Code:
        build = self.build
        true, false = build.load("_TRUE"), build.load("_FALSE")
        if node.operator in ("&&", "||"):
            return build.choose(self.test(node), true, false)
        if node.operator in ("&", "|"):
            operator = ast.BitAnd() if node.operator == "&" else ast.BitOr()
            return build.make(ast.BinOp, self.boxed(node.left), operator, self.operand(node.right))
        first, again = self.context.held(self._comparison(node))
        otherwise = build.choose(build.same(again, build.literal(False)), false, again)
        return build.choose(build.same(first, build.literal(True)), true, otherwise)

    def _negation(self, node: t.Unary) -> Code:
        return self.build.make(ast.UnaryOp, ast.Invert(), self.boxed(node.operand))

    def named(self, node: t.Name, is_prefix: bool = False) -> Code:
        """If it `is_prefix`, a dot follows, and it may name a package or a class."""
        build, context = self.build, self.context

        def call() -> Code:
            function = build.function(node.name)
            if is_prefix:
                return build.call("_prefix", function)
            code = self.indexing.direct_call(function, [])
            return build.noting((ARGUMENT,), code) if node in context.resolved.droppable else code

        if context.is_surely_function(node):
            if node.name in ("nargin", "nargout"):
                return build.attribute(build.load(CALL), node.name)
            return call()
        variable = context.variable(node)
        if context.is_surely_set(node):
            return variable
        return build.choose(context.is_unset(variable), call(), variable)

    def _number(self, node: t.Number) -> Code:
        if node.integer_class:
            return self.build.constant("integer", node.integer_class, int(node.value))
        if node.imaginary:
            return self.build.constant("imaginary", float(node.value))
        return self.build.literal(float(node.value))

    def _range(self, node: t.Range) -> Code:
        return self.build.call("_colon", *self.limits(node))

    def limits(self, node: t.Range) -> list[Code]:
        return [self.value(each) for each in (node.start, node.step, node.stop) if each is not None]

    def _brackets(self, node: t.Brackets) -> Code:
        build, rows = self.build, node.rows
        if not node.is_cell and len(set(map(len, rows))) < 2:
            numbers = [_real_literal(each) for row in rows for each in row]
            if None not in numbers and len(numbers) != 1:
                return self._matrix(len(rows), numbers)
        codes = [[self.value(each) for each in row] for row in rows]
        if not node.is_cell and list(map(len, rows)) == [2]:
            return build.call("_side_by_side", *codes[0])
        lists = (build.make(ast.List, row, ast.Load()) for row in codes)
        return build.call("_cells" if node.is_cell else "_mat", *lists)

    def _matrix(self, rows: int, numbers: Sequence[float | None]) -> Code:
        return self.build.constant("matrix", rows, struct.pack(f"<{len(numbers)}d", *numbers))

    def _table(self, node: t.NumberTable) -> Code:
        if node.names:
            return self._table_with_names(node)
        build, rows = self.build, [list(map(float, row)) for row in node.rows]
        if len(set(map(len, rows))) > 1:
            return build.call("_mat", *(build.tuple([self._matrix(1, row)]) for row in rows))
        numbers = list(chain.from_iterable(rows))
        return build.literal(numbers[0]) if len(numbers) == 1 else self._matrix(len(rows), numbers)

    def _table_with_names(self, node: t.NumberTable) -> Code:
        build, context = self.build, self.context
        codes = {each.name: at for at, each in enumerate(node.names, 1)}
        codes |= {f"-{name}": -code for name, code in codes.items()}
        words = list(chain.from_iterable(node.rows))
        numbers = [0.0 if word in codes else float(word) for word in words]
        places = [codes.get(word, 0) for word in words]
        variables = [
            build.literal(None) if context.is_surely_function(each) else context.variable(each)
            for each in node.names
        ]
        functions = [build.function(each.name) for each in node.names]
        tables = (self._matrix(len(node.rows), each) for each in (numbers, places))
        return build.call("_filled_table", *tables, build.tuple(variables), build.tuple(functions))

    def _handle(self, node: t.FunctionHandle) -> Code:
        build, context = self.build, self.context
        code = build.call("_handle", build.function(node.name), build.literal(node.name))
        root, dot, _ = node.name.partition(".")
        if not dot or "@" in root or not (context.is_open or context.is_variable_name(root)):
            return code
        context.may_be_unset.add(root)
        bound = build.call("_method_handle", context.load(root), build.literal(node.name))
        return build.choose(context.is_unset(context.load(root)), code, bound)

    def _superclass(self, node: t.Superclass) -> Code:
        return self._handle(t.FunctionHandle(f"{node.name}@{node.class_name}"))

    def _anonymous(self, node: t.AnonymousFunction) -> Code:
        """Its code's globals are the variables that it captures."""
        build, context = self.build, self.context
        names = (each for each in walk(node) if type(each) is t.Name)
        free = {each.name: each for each in names if each.name not in node.parameters}
        variables = [name for name, each in free.items() if not context.is_surely_function(each)]
        context.may_be_unset.update(variables)
        captured = {python_name(name): context.load(name) for name in variables}
        if context.resolved.nested or context.resolved.is_nested:
            # Nested functions live among their parent's variables.
            captured |= {f"@{name}": build.function(name) for name in free}
        if node not in self._templates:
            code = self._anonymous_code(node)
            self._templates[node] = (code, tuple(node.parameters), tuple(captured), unparse(node))
        return build.call(build.constant("anonymous", *self._templates[node]), *captured.values())

    def _anonymous_code(self, node: t.AnonymousFunction) -> Any:
        build, context = self.build, self.context
        outer = context.is_hot, context.anonymous_parameters, set(context.stored)
        context.is_hot = True
        context.anonymous_parameters |= set(node.parameters)
        body = [build.statement(each) for each in self.assignments.defaults(node.defaults)]
        result, call = ungrouped(node.body), build.load(CALL)
        otherwise: Code | None = None
        if called_name(result) or isinstance(result, t.Index | t.Field):
            otherwise = self.indexing.outputs(
                result, build.attribute(call, "asked"), may_be_none=True
            )
        code = self.single(result)
        if otherwise is not None:
            code = build.choose(build.attribute(call, "wants_one"), code, otherwise)
        context.is_hot, context.anonymous_parameters, context.stored = outer
        body.append(build.make(ast.Return, code))
        return build.compiled("<lambda>", [CALL, *parameter_names(node.parameters)], body)


def _real_literal(node: t.Expression) -> float | None:
    sign = 1.0
    if type(node) is t.Unary and node.operator == "-":
        sign, node = -1.0, node.operand
    if type(node) is t.Number and not node.imaginary and not node.integer_class:
        return sign * node.value
    return None


_VALUES: dict[type, Callable[[Expressions, Any], Code]] = {
    t.Number: Expressions._number,
    t.String: lambda self, node: self.build.constant("text", node.value, node.double_quoted),
    t.Name: Expressions.named,
    t.Colon: lambda self, node: self.build.load("_COLON"),
    t.End: lambda self, node: self.indexing.end(node),
    t.Ignored: lambda self, node: self.build.call(
        "_fail", self.build.literal("invalid use of '~'")
    ),
    t.Group: lambda self, node: self.value(node.inner),
    t.Range: Expressions._range,
    t.Unary: Expressions._negation,
    t.Binary: Expressions._logic,
    t.Index: lambda self, node: self.indexing.index(node),
    t.Field: lambda self, node: self.indexing.field(node),
    t.Brackets: Expressions._brackets,
    t.NumberTable: Expressions._table,
    t.AnonymousFunction: Expressions._anonymous,
    t.FunctionHandle: Expressions._handle,
    t.Superclass: Expressions._superclass,
    t.ClassQuery: lambda self, node: self.build.call("_class_query", self.build.literal(node.name)),
    t.Assignment: lambda self, node: self.assignments.as_value(node),
    t.MultipleAssignment: lambda self, node: self.assignments.as_value(node),
}
