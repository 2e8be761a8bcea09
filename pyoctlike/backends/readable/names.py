"""The resolved tree, with the choices that written Python must make where only the run can tell.

A name that may be a variable or a function works in either spelling: a variable that has no value
calls its function, and a function's name indexes the variable that hides it.
"""

from __future__ import annotations

import builtins
from functools import cached_property

from pyoctlike.analysis.callees import Callee
from pyoctlike.analysis.definitions import ASSIGNED, OUTSIDE, UNDEFINED
from pyoctlike.analysis.resolution import Binding, Resolved
from pyoctlike.analysis.scope import Storage
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name

CALL_COUNTS = ("nargin", "nargout")
OUTER_SCOPE = "outer_scope"
# The proxy that goes by the running workspace, for a name that may or may not be global.
BY_WORKSPACE = "WORKSPACE"
_HOLDERS = {Storage.PERSISTENT: "persistent", Storage.SHARED: OUTER_SCOPE}


class Names(Resolved):
    has_preludes = True

    def resolve_nested(self, function: t.Function) -> Names:
        return Names(function.body, function, self.surroundings, self.shared)

    def reads_as_variable(self, node: t.Name) -> bool:
        name, scope = node.name, self.scope
        # A name that is not read is the target of an assignment.
        flags = self.flow.reads[node].flags if node in self.flow.reads else ASSIGNED
        if flags & ASSIGNED or name in scope.storage:
            return True
        if name in CALL_COUNTS:
            return bool(scope.function) and node not in scope.called
        callee = scope.find(name)
        if callee is None:
            may_be_given = flags & OUTSIDE or not (scope.function or "path" in scope.effects)
            return bool(may_be_given) and (name in scope.subscripted or name in scope.read_bare)
        if not flags & OUTSIDE:
            return False
        if name in scope.assigned or name in scope.given or node in self._subscripted:
            return True
        if callee.origin != "builtin" or name not in scope.read_bare:
            return False
        # `1j` could not follow a variable, nor could a constant that a function has imported.
        is_fixed = callee.result == "imaginary" or (callee.role == "constant" and scope.function)
        return bool(is_fixed or callee.fewest_arguments) or name in self._subscripted_names

    @cached_property
    def _subscripted(self) -> set[t.Expression]:
        """The bases that are indexed as no function's call is."""
        nodes = self.scope.nodes
        ends = (self.enclosing(node) for node in nodes if type(node) is t.End)
        found = {places[0].owner.base for places in ends if len(places) == 1}
        for node in nodes:
            is_index = type(node) is t.Index and t.Colon in map(type, node.arguments)
            if isinstance(node, t.Index | t.Field) and (is_index or getattr(node, "braces", True)):
                callee = self.scope.callee_named(node.base)
                if callee and (callee.fewest_arguments or type(node) is t.Index):
                    found.add(node.base)
        return found

    @cached_property
    def _subscripted_names(self) -> set[str]:
        return {node.name for node in self._subscripted if type(node) is t.Name}

    def may_be_function(self, node: t.Name) -> bool:
        """Whether a variable may be missing here, in which case its name calls a function.

        That must never be one of Python's.
        """
        if node.name in self.scope.storage or node.name in CALL_COUNTS:
            return False
        if not self.flow.reads[node].flags & UNDEFINED:
            return False
        is_unknown = "path" in self.scope.effects and node.name not in self.scope.assigned
        return is_unknown or node.name in vars(builtins) or self.scope.find(node.name) is not None

    def callee(self, node: t.Expression) -> Callee | None:
        name = called_name(node)
        if name is None or (self.reads_as_variable(name) and not self.is_call_count(name)):
            return None
        return self.scope.find(name.name)

    def is_call_count(self, node: t.Name) -> bool:
        """Whether it is the `nargin` or `nargout` that a function gets as a parameter."""
        reaching = self.flow.reads.get(node) if node.name in CALL_COUNTS else None
        return reaching is not None and not reaching.flags & ASSIGNED

    def has_trait(self, node: t.Expression, trait: str) -> bool:
        callee = self.callee(node)
        return callee is not None and trait in callee.traits

    def holder(self, name: str, node: t.Name | None = None) -> str | None:
        """What has the variable as a field, unless it is one of Python's own variables."""
        storage = self.scope.storage.get(name)
        if storage is None or (node in self.flow.reads and self._is_anonymous_parameter(node)):
            return None
        if storage is Storage.PERSISTENT and self._may_be_cleared:
            return BY_WORKSPACE
        if storage is not Storage.GLOBAL:
            return _HOLDERS[storage]
        # A script's declaration may stand in a branch, so only the scope's own are trusted.
        is_sure = node and name in self._declared and self.flow.is_surely_global(node)
        return "GLOBAL" if is_sure else BY_WORKSPACE

    @cached_property
    def _may_be_cleared(self) -> bool:
        """Whether it calls `clear` or its kin, which makes a persistent variable local again."""
        callees = filter(None, map(self.scope.find, self.scope.mentioned - self.scope.assigned))
        return any(each.effects == {"workspace", "unlinks"} for each in callees)

    def _is_anonymous_parameter(self, node: t.Name | None) -> bool:
        return node is not None and self.binding(node) is Binding.PARAMETER

    @cached_property
    def _declared(self) -> set[str]:
        declarations = (node for node in self.scope.nodes if type(node) is t.Declare)
        return {name for each in declarations for name, _ in each.names}
