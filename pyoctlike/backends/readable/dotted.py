"""Dots that call: a package's functions, a class's static methods, and an object's methods."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from pyoctlike.backends.readable.code import ATOM
from pyoctlike.records import dotted_name
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import root_of, steps_of
from pyoctlike.values.names import python_field

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions


class Dotted:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._scope, self._facts = expressions.scope, expressions.facts

    def _name(self, node: t.Expression) -> str:
        """`a.b.c` as a text, unless `a` is a variable."""
        root, steps = root_of(node), steps_of(node)
        parts = [getattr(each, "name", None) for each in (root, *steps)]
        if type(root) is not t.Name or self._scope.is_variable_name(root.name):
            return ""
        return ".".join(map(str, parts)) if all(type(each) is str for each in parts) else ""

    def _library_name(self, node: t.Field) -> str:
        """`containers.Map` is the builtin `containers_Map`."""
        name = self._name(node).replace(".", "_")
        callee = self._scope.find(name) if name and dotted_name(name) != name else None
        return name if callee and callee.origin == "builtin" else ""

    def _is_of_program(self, node: t.Field) -> bool:
        return bool((name := self._name(node)) and self._scope.find(name))

    @cached_property
    def _followed_by_parentheses(self) -> set[t.Expression]:
        return {x.base for x in self._scope.nodes if type(x) is t.Index and not x.braces}

    def may_be_method(self, node: t.Field) -> bool:
        is_named = node.name in self._facts.methods if type(node.name) is str else False
        return is_named and self._expressions.kinds.type_of(node.base).may_be_object

    def is_call(self, node: t.Expression) -> bool:
        """Whether Python's parentheses follow this dot, whether or not Octave's do."""
        if type(node) is not t.Field:
            return False
        if self._library_name(node) or self._is_of_program(node):
            return True
        if not self.may_be_method(node) or self._is_class(node.base):
            return False
        return node in self._followed_by_parentheses or node.name not in self._facts.fields

    def _is_class(self, node: t.Expression) -> bool:
        return self._name(node) in self._facts.classes

    def callee(self, node: t.Expression) -> str | None:
        """What is called, if the node `is_call`."""
        references = self._expressions.references
        if type(node) is t.Superclass:
            owner = references.dotted(node.class_name)
            return f"{owner}.{python_field(node.name)}" if node.name else f"{owner}.initialize_"
        if type(node) is not t.Field or not self.is_call(node):
            return None
        if name := self._library_name(node):
            return references.function(name, self._scope.find(name), node.line)
        if self._is_of_program(node):
            return references.function(name := self._name(node), self._scope.find(name), node.line)
        return f"{self.owner(node)}.{python_field(str(node.name))}"

    def owner(self, node: t.Field) -> str:
        """What stands before the dot. A class's name there makes no object."""
        if self._is_class(node.base):
            name = self._name(node.base)
            return self._expressions.references.function(name, self._scope.find(name), node.line)
        return self._expressions.wrapped(node.base).above(ATOM)
