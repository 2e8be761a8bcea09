"""Expressions of which only the truth counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyoctlike.analysis.resolution import Binding
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.code import AND, BIT_AND, OR, Code
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes, ungrouped

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions


class Conditions:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.names, self.kinds = expressions.names, expressions.kinds

    def test(self, node: t.Expression, is_condition: bool = False) -> Code:
        """In the condition of an `if` or a `while`, `&` and `|` may short-circuit too."""
        if type(node) is t.Group:
            return self.test(node.inner, is_condition)._replace(is_grouped=True)
        if type(node) is t.Binary:
            if is_condition and node.operator in ("&", "|"):
                return self._loose(node)
            if node.operator in ("&&", "||"):
                return self._short_circuit(node, is_condition=False)
        if kinds.needs_wrap_as_test(self.kinds.of(node)):
            return self.expressions.wrapped(node)
        return self.expressions.code(node)

    def _short_circuit(self, node: t.Binary, is_condition: bool) -> Code:
        word, level = ("and", AND) if node.operator[0] == "&" else ("or", OR)
        left, right = (self.test(side, is_condition) for side in (node.left, node.right))
        return Code(f"{left.above(level)} {word} {right.above(level)}", level)

    def _gives_one(self, node: t.Expression) -> bool:
        node = ungrouped(node)
        if type(node) is t.Binary and node.operator in ("&", "|"):
            return self._gives_one(node.left)
        return self.kinds.is_scalar(node)

    def _loose(self, node: t.Binary) -> Code:
        """Octave skips the right side if the left is one element that decides the matter."""
        if self._gives_one(node.left):
            return self._short_circuit(node, is_condition=True)
        expressions, is_and = self.expressions, node.operator == "&"
        left, right = self._operand(node.left), self._operand(node.right)
        if is_and and self._is_comparison(node.right) and self._is_comparison(node.left):
            if not self.kinds.of(node.left).may_be_bare:
                return Code(f"{left.above(BIT_AND)} & {right.above(BIT_AND + 1)}", BIT_AND)
        helper = "both" if is_and else "either"
        if not self.expressions.needs_own_frame(node.right):
            return expressions.call_helper(helper, left.text, f"lambda: {right.text}")
        size = f"{expressions.helper('numel')}(_left := {expressions.helper('wrap')}({left.text}))"
        rest = expressions.call_helper(helper, "_left", right.text).text
        if is_and:
            return Code(f"({size} != 1 or _left) and {rest}", AND)
        return Code(f"({size} == 1 and _left) or {rest}", OR)

    def _operand(self, node: t.Expression) -> Code:
        inner = ungrouped(node)
        if type(inner) is not t.Binary or inner.operator not in ("&", "|"):
            return self.expressions.code(node)
        code = self._loose(inner)
        return Code(f"bool({code.text})") if self._gives_one(inner) else code

    def _is_comparison(self, node: t.Expression) -> bool:
        """Whether it only compares variables that surely exist with numbers, and so is harmless."""
        node = ungrouped(node)
        if type(node) is not t.Binary:
            return False
        if node.operator == "&":
            return self._is_comparison(node.left) and self._is_comparison(node.right)
        parts = [each for each in own_nodes([node.left, node.right]) if type(each) is not t.Unary]
        names = [each for each in parts if type(each) is not t.Number]
        if node.operator not in kinds.COMPARISONS or len(names) != 1:
            return False
        [name] = names
        return (
            type(name) is t.Name
            and self.names.binding(name) in (Binding.LOCAL, Binding.PARAMETER)
            and not self.expressions.may_be_missing(name)
        )
