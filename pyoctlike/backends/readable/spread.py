"""Which variables of a program may get a value of some kind, followed from where it is made."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyoctlike.analysis.callees import Callee, builtin_callee
from pyoctlike.syntax import ParseError, children, parse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, called_name, own_nodes, root_name, targets_of

# The scope of global variables, and of those that scripts and nested functions share.
_SHARED = ""
_OF_NOTE = {t.Assignment, t.MultipleAssignment, t.For, t.Try, t.Declare, t.Index}
_OF_NOTE |= {t.AnonymousFunction, t.FunctionHandle}


def with_evaluated(nodes: Iterable[Node]) -> Iterator[Node]:
    """`nodes`, and those of the literal texts that they give to `eval` and its kin."""
    for node in nodes:
        yield node
        if type(node) is not t.Index or (name := called_name(node)) is None:
            continue
        if (callee := builtin_callee(name.name)) and {"workspace", "counts"} <= callee.effects:
            for text in (each.value for each in node.arguments if type(each) is t.String):
                try:
                    yield from with_evaluated(walk(parse(text)))
                except ParseError:
                    continue


def file_stem(text: str) -> str:
    """The function or script that a text may name, as in `run cfg/setup.m`."""
    return text.rstrip("/").rpartition("/")[2].removesuffix(".m")


class Scopes:
    """What each kind of `Spread` needs to know of a program."""

    def __init__(
        self, scripts: list[tuple[str, t.File]], functions: Mapping[str, Sequence[t.Function]]
    ) -> None:
        self.functions = functions
        scopes = [(name, list(with_evaluated(own_nodes(file.body)))) for name, file in scripts]
        for function in (each for named in functions.values() for each in named):
            scopes.append((function.name, list(with_evaluated(own_nodes(function.body)))))
        self.shared: set[tuple[str, str]] = set()
        # The names that each scope mentions.
        self.names: dict[str, set[str]] = defaultdict(set)
        self._note_shared(scopes, {name for name, _ in scripts})
        self.variables: set[tuple[str, str]] = set()
        # The variables that are given an expression, by its kind.
        self.given: set[tuple[str, str, type]] = set()
        # The parameters of all that a handle may call.
        self.behind_handles: set[tuple[str, str]] = set()
        # The nodes through which a value can reach a variable.
        self.passages: list[tuple[str, Node]] = []
        for scope, nodes in scopes:
            for node in nodes:
                if type(node) in _OF_NOTE:
                    self._note(node, scope)

    def _note(self, node: Node, scope: str) -> None:
        self.variables.update((scope, root_name(target)) for target in targets_of(node))
        if type(node) is t.Assignment:
            self.given.add((scope, root_name(node.target), type(node.value)))
        if type(node) is t.AnonymousFunction:
            self.behind_handles.update((scope, name) for name in node.parameters)
        elif type(node) is t.FunctionHandle:
            handled = self.functions.get(node.name, ())
            self.behind_handles.update((node.name, x) for f in handled for x in f.parameters)
        elif type(node) is not t.Index or (node.arguments and not node.braces):
            self.passages.append((scope, node))

    def _note_shared(self, scopes: list[tuple[str, list[Node]]], scripts: set[str]) -> None:
        names = self.names
        for scope, nodes in scopes:
            names[scope].update(node.name for node in nodes if type(node) is t.Name)
        for scope, nodes in scopes:
            sharers = names[scope] & scripts
            for node in nodes:
                if type(node) is t.Declare and node.keyword == "global":
                    self.shared.update((scope, name) for name, _ in node.names)
                elif type(node) is t.Function and scope not in scripts:
                    sharers.add(node.name)
                elif type(node) is t.String:
                    sharers |= {file_stem(node.value)} & scripts
            for each in sharers | {scope} if sharers else ():
                self.shared.update((each, name) for name in names[each])


class Spread(ABC):
    """A container counts too if it may hold such a value."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes, self._functions = scopes, scopes.functions
        self._variables: set[tuple[str, str]] = set()
        self._reaches_handles = False
        # A passage is looked at again only when something that it has asked about changes.
        self._askers: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._waiting = set(range(len(scopes.passages)))
        self._asker: int | None = None
        while self._waiting:
            self._asker = self._waiting.pop()
            scope, node = scopes.passages[self._asker]
            self._follow(node, scope)
        self._asker = None

    def _key(self, scope: str, name: str) -> tuple[str, str]:
        return (_SHARED, name) if (scope, name) in self._scopes.shared else (scope, name)

    def _mark(self, scope: str, *names: str) -> None:
        for key in (self._key(scope, name) for name in names):
            self._variables.add(key)
            self._waiting.update(self._askers.pop(key, ()))

    def _follow(self, node: Node, scope: str) -> None:
        if isinstance(node, t.Assignment | t.MultipleAssignment):
            if self.may_be(node.value, scope):
                self._mark(scope, *map(root_name, self._receivers(node, scope)))
        elif type(node) is t.For and self.may_be(node.values, scope):
            self._mark(scope, root_name(node.target))
        elif type(node) is t.Declare:
            self._mark(scope, *(name for name, x in node.names if x and self.may_be(x, scope)))
        elif type(node) is t.Index:
            places = [at for at, each in enumerate(node.arguments) if self.may_be(each, scope)]
            if places:
                self._pass(node, places, scope)

    def _pass(self, call: t.Index, places: list[int], scope: str) -> None:
        name = getattr(called_name(call), "name", "")
        callee = self._library(name, scope)
        for function in self._functions.get(name, ()):
            parameters = function.parameters
            self._mark(name, "varargin", *(parameters[at] for at in places if parameters[at:]))
        is_indirect = name not in self._functions and (callee is None or "calls" in callee.effects)
        if is_indirect and not self._reaches_handles:
            self._reaches_handles = True
            for owner, parameter in self._scopes.behind_handles:
                self._mark(owner, parameter)

    def _receivers(
        self, node: t.Assignment | t.MultipleAssignment, scope: str
    ) -> list[t.Expression]:
        return targets_of(node)

    def _library(self, name: str, scope: str) -> Callee | None:
        is_own = name in self._functions or (scope, name) in self._scopes.variables
        return None if is_own else builtin_callee(name)

    def _holds(self, name: str, scope: str) -> bool:
        """Whether it is such a variable, or a function of the program that gives such a value."""
        keys = [self._key(scope, name)]
        if name in self._functions:
            outputs = {output for each in self._functions[name] for output in each.outputs}
            keys += (self._key(name, output) for output in outputs)
        if not self._variables.isdisjoint(keys):
            return True
        if self._asker is not None:
            for key in keys:
                self._askers[key].add(self._asker)
        return False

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
