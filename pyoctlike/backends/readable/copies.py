"""Where written Python must copy a value, since its `=` only gives a second name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyoctlike.analysis.definitions import MUTATED, Definition
from pyoctlike.backends.literals import is_whole_literal
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.code import ATOM, Code
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import ungrouped

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions


class Copies:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self.names, self.kinds = expressions.names, expressions.kinds
        self.flow, self.scope = expressions.flow, expressions.scope

    def assigned_value(self, definition: Definition) -> Code:
        """The right side of `x = value`, copied if a later write could show through."""
        node = ungrouped(definition.node)
        kind = self.kinds.as_assigned(definition)
        if definition.name in self.scope.storage:
            return self._expressions.code(node)
        if (
            type(node) is t.Name
            and self.names.reads_as_variable(node)
            and (self.names.may_be_function(node) or self._expressions.may_be_missing(node))
        ):
            code = self._expressions.call_helper("wrap", self._expressions.text(node))
        elif type(node) is t.String and (definition.is_mutated or not kind.may_be_bare):
            return self._expressions.wrapped(node)
        elif is_whole_literal(node) and kind.forms == kinds.FLOAT and not definition.is_mutated:
            return self._expressions.operand(node, "float")
        else:
            code = self._expressions.code(node)
        if self._is_new_array(node) or not (definition.is_mutated or self._is_written_later(node)):
            return code
        return self.copied(code, kind.may_be_bare)

    def copied(self, code: Code, may_be_bare: bool) -> Code:
        if may_be_bare or code.precedence < ATOM:
            return self._expressions.call_helper("Matrix", code.text)
        return Code(f"{code.text}.copy()")

    def _is_written_later(self, node: t.Expression) -> bool:
        """Whether `node` is a variable, or an assignment to one, that is written into."""
        if type(node) is t.Assignment:
            made = self.flow.made_by.get(node.target)
            return made is not None and made.is_mutated
        return type(node) is t.Name and bool(self.flow.reads[node].flags & MUTATED)

    def _is_new_array(self, node: t.Expression) -> bool:
        if type(node) is t.Index and node.arguments:
            return self.names.has_trait(node, "new")
        return (
            isinstance(node, t.Brackets | t.NumberTable | t.Range)
            or self.names.builtin(node) == "struct"
        )
