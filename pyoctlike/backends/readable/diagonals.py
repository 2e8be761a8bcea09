"""Which values may be diagonal matrices, followed from where they are made.

Python's `*` with a scalar keeps such a matrix diagonal, as Octave's `*` does and its `.*` does not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from pyoctlike.analysis.callees import builtin_callee
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, called_name, own_nodes, root_name, root_of, targets_of

# The scope of global variables, and of those that scripts and nested functions share.
_SHARED = ""
# The rules of results that may have the form of an argument, or hold one.
_PASSING = ("", "array", "elementwise", "struct")


class Diagonals:
    """A container counts as diagonal if it may hold such a matrix, a handle if it may give one."""

    def __init__(
        self, scripts: list[tuple[str, t.File]], functions: Mapping[str, Sequence[t.Function]]
    ) -> None:
        self._functions = functions
        self._variables: set[tuple[str, str]] = set()
        self._shared: set[tuple[str, str]] = set()
        scopes = [(name, list(own_nodes(file.body))) for name, file in scripts]
        scopes += [(f.name, list(own_nodes(f.body))) for each in functions.values() for f in each]
        self._note_shared(scopes, {name for name, _ in scripts})
        # The variables that are given a range or a handle, by which of the two.
        self._given = {
            (scope, root_name(node.target), type(node.value))
            for scope, nodes in scopes
            for node in nodes
            if type(node) is t.Assignment
        }
        self._handled = {
            node.name for _, nodes in scopes for node in nodes if type(node) is t.FunctionHandle
        }
        self._anonymous = [
            (scope, parameter)
            for scope, nodes in scopes
            for node in nodes
            if type(node) is t.AnonymousFunction
            for parameter in node.parameters
        ]
        self._is_variable = {
            (scope, root_name(target))
            for scope, nodes in scopes
            for node in nodes
            for target in targets_of(node)
        }
        count = -1
        while count != len(self._variables):
            count = len(self._variables)
            for scope, nodes in scopes:
                for node in nodes:
                    self._follow(node, scope)

    def _note_shared(self, scopes: list[tuple[str, list[Node]]], scripts: set[str]) -> None:
        names: dict[str, set[str]] = defaultdict(set)
        for scope, nodes in scopes:
            names[scope].update(node.name for node in nodes if type(node) is t.Name)
        for scope, nodes in scopes:
            sharers = names[scope] & scripts
            for node in nodes:
                if type(node) is t.Declare and node.keyword == "global":
                    self._shared.update((scope, name) for name, _ in node.names)
                elif type(node) is t.Function and scope not in scripts:
                    sharers.add(node.name)
                elif type(node) is t.String:
                    sharers |= {PurePosixPath(node.value).stem} & scripts
            for each in sharers | {scope} if sharers else ():
                self._shared.update((each, name) for name in names[each])

    def _key(self, scope: str, name: str) -> tuple[str, str]:
        return (_SHARED, name) if (scope, name) in self._shared else (scope, name)

    def _mark(self, scope: str, *names: str) -> None:
        self._variables.update(self._key(scope, name) for name in names)

    def _follow(self, node: Node, scope: str) -> None:
        if isinstance(node, t.Assignment | t.MultipleAssignment):
            if self.may_be(node.value, scope):
                targets, name = targets_of(node), called_name(node.value)
                # Of the factors that the library gives, only the second is diagonal.
                is_factors = targets[1:] and name and name.name not in self._functions
                is_factors = is_factors and name and self._gives(name.name, scope)
                self._mark(scope, *map(root_name, targets[1:2] if is_factors else targets))
        elif type(node) is t.For and self.may_be(node.values, scope):
            self._mark(scope, root_name(node.target))
        elif type(node) is t.Declare:
            self._mark(scope, *(name for name, x in node.names if x and self.may_be(x, scope)))
        elif type(node) is t.Index and not node.braces:
            places = [at for at, each in enumerate(node.arguments) if self.may_be(each, scope)]
            if places:
                self._pass(node, places, scope)

    def _pass(self, call: t.Index, places: list[int], scope: str) -> None:
        name = getattr(called_name(call), "name", "")
        callee = None if (scope, name) in self._is_variable else builtin_callee(name)
        for function in self._functions.get(name, ()):
            parameters = function.parameters
            self._mark(name, "varargin", *(parameters[at] for at in places if parameters[at:]))
        if name not in self._functions and (callee is None or "calls" in callee.effects):
            for owner, parameter in self._anonymous:
                self._mark(owner, parameter)
            for handled in self._handled & self._functions.keys():
                self._mark(handled, *(x for f in self._functions[handled] for x in f.parameters))

    def may_be(self, node: Node, scope: str) -> bool:
        """`scope` is the name of the function that `node` stands in, or of its script."""
        if isinstance(node, t.Name | t.FunctionHandle):
            return self._key(scope, node.name) in self._variables or self._gives(node.name, scope)
        if type(node) is t.Field or (type(node) is t.Index and node.braces):
            return self.may_be(root_of(node), scope) or self.may_be(node.base, scope)
        if type(node) is t.Index:
            return self._indexed(node, scope)
        if type(node) is t.Binary:
            sides = (self.may_be(each, scope) for each in (node.left, node.right))
            if node.operator in ("+", "-"):
                return all(sides)
            return node.operator in ("*", "/", "\\", "^") and any(sides)
        if type(node) is t.Range or (type(node) is t.Brackets and not node.is_cell):
            return False
        return any(self.may_be(each, scope) for each in children(node))

    def _gives(self, name: str, scope: str) -> bool:
        if name in self._functions:
            outputs = (output for each in self._functions[name] for output in each.outputs)
            return any(self._key(name, output) in self._variables for output in outputs)
        callee = None if (scope, name) in self._is_variable else builtin_callee(name)
        return callee is not None and "diagonal" in callee.traits

    def _indexed(self, node: t.Index, scope: str) -> bool:
        name = getattr(called_name(node), "name", "")
        is_variable = (scope, name) in self._is_variable
        callee = None if is_variable or name in self._functions else builtin_callee(name)
        if callee is None:
            handles = (t.AnonymousFunction, t.FunctionHandle)
            is_call = name in self._functions or any(
                (scope, name, x) in self._given for x in handles
            )
            is_block = len(node.arguments) == 2 and all(
                isinstance(each, t.Colon | t.Range)
                or (scope, root_name(each), t.Range) in self._given
                for each in node.arguments
            )
            return (is_call or is_block) and self.may_be(node.base, scope)
        passes = callee.result in _PASSING and any(self.may_be(x, scope) for x in node.arguments)
        return passes or "diagonal" in callee.traits
