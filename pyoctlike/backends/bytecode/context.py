"""The scope that is being compiled: where its names live, and its temporaries."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from functools import cached_property

from pyoctlike.analysis.inference import Types
from pyoctlike.analysis.resolution import Binding, Resolved
from pyoctlike.backends.bytecode.nodes import Builder, Code
from pyoctlike.syntax import tree as t

_SURELY_SET = (Binding.LOCAL, Binding.GLOBAL, Binding.PERSISTENT)


class Context:
    """If the scope `is_open`, its variables are the code's globals; else they are its locals.

    Either way, a variable without a value reads as its `Unset` marker.
    """

    def __init__(
        self, resolved: Resolved, builder: Builder, is_open: bool, probes: Mapping[object, int]
    ) -> None:
        """`probes` numbers the nodes whose values are to be observed."""
        self.resolved = resolved
        self.builder = builder
        self.is_open = is_open
        self.probes = probes
        # Whether the code may run many times, in a loop or a function.
        self.is_hot = resolved.scope.function is not None
        # Whether its loops may go over to native code.
        self.watches_loops = False
        # The variables that must start out as their markers, and all those that are assigned.
        self.may_be_unset: set[str] = set()
        self.stored: set[str] = set()
        # The parameters of the anonymous functions around this place.
        self.anonymous_parameters: frozenset[str] = frozenset()
        # What stands for an expression that has been evaluated already.
        self.evaluated: dict[t.Expression, Code] = {}
        self.temporaries = 0

    @cached_property
    def types(self) -> Types:
        return Types(self.resolved)

    def is_variable_name(self, name: str) -> bool:
        """Whether the scope's own text may make it a variable."""
        scope = self.resolved.scope
        is_own = scope.is_variable_name(name) or name in self.anonymous_parameters
        return is_own or (name == "ans" and scope.keeps_ans)

    def is_surely_function(self, node: t.Expression) -> bool:
        return type(node) is t.Name and not self.is_open and not self.is_variable_name(node.name)

    def is_surely_set(self, node: t.Name) -> bool:
        return self.resolved.binding(node) in _SURELY_SET

    def variable(self, node: t.Name) -> Code:
        if not self.is_surely_set(node):
            self.may_be_unset.add(node.name)
        return self.load(node.name)

    def load(self, name: str) -> Code:
        return self.builder.load(self.builder.variable_key(name))

    def bind(self, name: str, value: Code) -> Code:
        self.stored.add(name)
        return self.builder.bind(self.builder.variable_key(name), value)

    def is_unset(self, value: Code) -> Code:
        return self.builder.has_type(value, "_Unset")

    def temporary(self) -> str:
        self.temporaries += 1
        return f"_t{self.temporaries}"

    def held(self, code: Code, even_a_name: bool = False) -> tuple[Code, Code]:
        """An expression that evaluates `code`, and one that gives that value again."""
        if type(code) is ast.Constant or (type(code) is ast.Name and not even_a_name):
            return code, code
        name = self.temporary()
        return self.builder.bind(name, code), self.builder.load(name)
