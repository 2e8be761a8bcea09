"""Which variables of a program may get a value of some kind, followed from where it is made."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from pyoctlike.analysis.callees import Callee, builtin_callee
from pyoctlike.syntax import ParseError, children, parse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, called_name, own_nodes, root_name, targets_of

# The scope of global variables, and of those that scripts and nested functions share.
_SHARED = ""


def with_evaluated(nodes: Iterable[Node]) -> Iterator[Node]:
    """`nodes`, and those of the literal texts that they give to `eval` and its kin."""
    for node in nodes:
        yield node
        name = called_name(node) if type(node) is t.Index else None
        callee = name and builtin_callee(name.name)
        if type(node) is t.Index and callee and {"workspace", "counts"} <= callee.effects:
            for text in (each.value for each in node.arguments if type(each) is t.String):
                try:
                    yield from with_evaluated(walk(parse(text)))
                except ParseError:
                    continue


class Spread(ABC):
    """A container counts too if it may hold such a value."""

    def __init__(
        self, scripts: list[tuple[str, t.File]], functions: Mapping[str, Sequence[t.Function]]
    ) -> None:
        self._functions = functions
        self._variables: set[tuple[str, str]] = set()
        self._shared: set[tuple[str, str]] = set()
        scopes = [(name, list(with_evaluated(own_nodes(file.body)))) for name, file in scripts]
        for function in (each for named in functions.values() for each in named):
            scopes.append((function.name, list(with_evaluated(own_nodes(function.body)))))
        self._note_shared(scopes, {name for name, _ in scripts})
        # The variables that are given an expression, by its kind.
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
                self._mark(scope, *map(root_name, self._receivers(node, scope)))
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
        callee = self._library(name, scope)
        for function in self._functions.get(name, ()):
            parameters = function.parameters
            self._mark(name, "varargin", *(parameters[at] for at in places if parameters[at:]))
        if name not in self._functions and (callee is None or "calls" in callee.effects):
            for owner, parameter in self._anonymous:
                self._mark(owner, parameter)
            for handled in self._handled & self._functions.keys():
                self._mark(handled, *(x for f in self._functions[handled] for x in f.parameters))

    def _receivers(
        self, node: t.Assignment | t.MultipleAssignment, scope: str
    ) -> list[t.Expression]:
        return targets_of(node)

    def _library(self, name: str, scope: str) -> Callee | None:
        is_own = name in self._functions or (scope, name) in self._is_variable
        return None if is_own else builtin_callee(name)

    def _holds(self, name: str, scope: str) -> bool:
        """Whether it is such a variable, or a function of the program that gives such a value."""
        outputs = (output for each in self._functions.get(name, ()) for output in each.outputs)
        keys = [self._key(scope, name), *(self._key(name, output) for output in outputs)]
        return not self._variables.isdisjoint(keys)

    def _is_evaluated(self, call: t.Index, scope: str) -> bool:
        """Whether it is an `eval` of a literal text that may give such a value."""
        statements = (each for each in with_evaluated([call]) if type(each) is t.Evaluate)
        return any(self.may_be(each.expression, scope) for each in statements)

    @abstractmethod
    def may_be(self, node: Node, scope: str) -> bool:
        """`scope` is the name of the function that `node` stands in, or of its script."""


class FunctionHandles(Spread):
    def may_be(self, node: Node, scope: str) -> bool:
        if isinstance(node, t.FunctionHandle | t.AnonymousFunction):
            return True
        if type(node) is t.Name:
            callee = self._library(node.name, scope)
            return self._holds(node.name, scope) or bool(callee and "handle" in callee.traits)
        if type(node) is t.Index and not node.braces:
            if type(node.base) is t.Name and (callee := self._library(node.base.name, scope)):
                is_passing = (
                    callee.result in ("", "cell", "struct") and "calls" not in callee.effects
                )
                if is_passing and any(self.may_be(each, scope) for each in node.arguments):
                    return True
            return self.may_be(node.base, scope) or self._is_evaluated(node, scope)
        if isinstance(node, t.Index | t.Field):
            return self.may_be(node.base, scope)
        is_passing = isinstance(node, t.Group | t.Brackets | t.Assignment)
        return is_passing and any(self.may_be(each, scope) for each in children(node))
