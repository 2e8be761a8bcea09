"""The resolved tree: what each name is, what each pair of brackets does, and whose each `end` is.

The nodes stay those of `syntax.tree`, with their operators, comments and positions. A `Resolved`
answers for the nodes of one script or function.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from pyoctlike.analysis.callees import Callee, Surroundings
from pyoctlike.analysis.definitions import ASSIGNED, OMITTED, OUTSIDE, UNDEFINED, Definition
from pyoctlike.analysis.flow import Flow
from pyoctlike.analysis.scope import Scope, Storage, nested_functions, shared_variables
from pyoctlike.syntax import children, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, own_nodes, targets_of, ungrouped


class Binding(Enum):
    LOCAL = auto()
    GLOBAL = auto()
    PERSISTENT = auto()
    SHARED = auto()
    FUNCTION = auto()
    # A parameter, which the caller may have left out.
    PARAMETER = auto()
    # A variable if one of its assignments has run, and otherwise a function.
    LOCAL_OR_FUNCTION = auto()
    # `load`, `eval` or a script may have made it, removed it, or made it global.
    DYNAMIC = auto()


class Action(Enum):
    """What `name(...)` does. To index a function handle is to call it."""

    CALL = auto()
    INDEX = auto()
    INDEX_OR_CALL = auto()


class Place(NamedTuple):
    """The subscript at the zero-based `position` of an index."""

    owner: t.Index
    position: int


_STORED = {storage: Binding[storage.name] for storage in Storage}
_ALWAYS_VARIABLES = {Binding.LOCAL, Binding.PARAMETER, *_STORED.values()}


class Resolved:
    # See `Flow`.
    has_preludes = False

    def __init__(
        self,
        body: t.Block,
        function: t.Function | None,
        surroundings: Surroundings,
        inherited: Collection[str] | None = None,
    ) -> None:
        """`inherited` are the variables that a nested function's parent shares."""
        self.surroundings = surroundings
        self.nested = nested_functions(body) if function else []
        self.is_nested = inherited is not None
        self.shared: frozenset[str] = frozenset()
        if function and (self.nested or inherited):
            self.shared = shared_variables(function, inherited or ())
        self.scope = Scope(body, function, surroundings, self.shared)
        self.flow = Flow(self.scope, self.has_preludes)

    def resolve_nested(self, function: t.Function) -> Resolved:
        return Resolved(function.body, function, self.surroundings, self.shared)

    def binding(self, node: t.Name) -> Binding:
        """What a name means where it is read, or written into."""
        reaching = self.flow.reads[node]
        if type(reaching.node) is t.AnonymousFunction and reaching.flags & OMITTED:
            return Binding.PARAMETER
        if node.name in self.scope.storage:
            return self.target_binding(node)
        flags = reaching.flags
        if flags & OUTSIDE:
            return Binding.DYNAMIC
        if flags & UNDEFINED:
            return Binding.LOCAL_OR_FUNCTION if flags & ASSIGNED else Binding.FUNCTION
        return Binding.PARAMETER if flags & OMITTED else Binding.LOCAL

    def target_binding(self, node: t.Name) -> Binding:
        """Where an assignment to a name goes."""
        storage = self.scope.storage.get(node.name)
        if storage is Storage.GLOBAL and not self.flow.is_surely_global(node):
            return Binding.DYNAMIC
        return Binding.LOCAL if storage is None else _STORED[storage]

    def is_variable(self, node: t.Name) -> bool:
        return self.binding(node) in _ALWAYS_VARIABLES

    def callee(self, node: t.Expression) -> Callee | None:
        """The known function that `f` or `f(...)` calls, unless a variable may hide it in the text.

        A variable that only `load` or `eval` makes may still hide it: see `binding`.
        """
        name = called_name(node)
        if name is None or name.name in self.scope.storage or name.name in self.scope.given:
            return None
        return None if self.flow.reads[name].flags & ASSIGNED else self.scope.find(name.name)

    def builtin(self, node: t.Expression) -> str | None:
        """The name of the library function that `callee` gives."""
        callee, name = self.callee(node), called_name(node)
        return name.name if name and callee and callee.origin == "builtin" else None

    def action(self, node: t.Index) -> Action:
        if node.braces or type(node.base) is not t.Name or self.is_variable(node.base):
            return Action.INDEX
        return Action.CALL if self.binding(node.base) is Binding.FUNCTION else Action.INDEX_OR_CALL

    @cached_property
    def _outputs_asked(self) -> dict[t.Expression, int | None]:
        asked: dict[t.Expression, int | None] = {}
        for node in self.scope.nodes:
            if type(node) is t.Evaluate:
                asked[ungrouped(node.expression)] = 0
            elif type(node) is t.MultipleAssignment:
                is_counted = all(isinstance(each, t.Name | t.Ignored) for each in node.targets)
                asked[ungrouped(node.value)] = len(node.targets) if is_counted else None
            elif type(node) is t.AnonymousFunction:
                asked[ungrouped(node.body)] = None
        return asked

    def nargout(self, node: t.Expression) -> int | None:
        """How many outputs an expression is asked for; None if only the run can tell."""
        return self._outputs_asked.get(node, 1)

    @cached_property
    def droppable(self) -> set[t.Expression]:
        """The calls of users' functions that are left out of their list if they give nothing."""
        listed: list[t.Expression] = []
        for node in self.scope.nodes:
            if type(node) is t.Brackets and node.is_cell:
                listed += (each for row in node.rows for each in row)
            elif type(node) is t.Index and not node.braces and self._may_be_function(node):
                listed += node.arguments
        calls = (each for each in map(ungrouped, listed) if self._may_be_function(each))
        return {each for each in calls if not self.builtin(each)}

    @cached_property
    def read_before_effects(self) -> set[t.Name]:
        """The names that are read before a call that may show, as `a` is in `a + say()`.

        If such a variable has no value, its error or its function's call must come first.
        """
        found: set[t.Name] = set()
        statements = (node for node in self.scope.nodes if isinstance(node, t.Statement))
        wholes = (x for each in statements for x in children(each) if isinstance(x, t.Expression))
        for whole in wholes if any(map(self._may_show, self.scope.mentioned)) else ():
            names = [each for each in own_nodes([whole]) if type(each) is t.Name]
            while names and not self._may_show(names[-1].name):
                names.pop()
            found.update(each for each in names[:-1] if each in self.flow.reads)
        return found - self.scope.called

    def _may_show(self, name: str) -> bool:
        if self.scope.is_variable_name(name):
            return False
        callee = self.scope.find(name)
        return callee is None or callee.origin != "builtin" or bool(callee.effects - {"counts"})

    def _may_be_function(self, node: t.Expression) -> bool:
        name = called_name(node)
        if name is None or self.scope.is_variable_name(name.name):
            return False
        return self.binding(name) is not Binding.PARAMETER

    @cached_property
    def _places(self) -> dict[t.End, list[Place]]:
        found: dict[t.End, list[Place]] = {}
        # Parents come before their children, so the innermost index ends up first.
        indices = [node for node in self.scope.nodes if type(node) is t.Index]
        for index in indices if any(type(node) is t.End for node in self.scope.nodes) else ():
            for position, argument in enumerate(index.arguments):
                for end in _ends_in(argument):
                    found.setdefault(end, []).insert(0, Place(index, position))
        return found

    def enclosing(self, end: t.End) -> list[Place]:
        """All the brackets around an `end`, innermost first."""
        return self._places.get(end, [])

    def places_of(self, end: t.End) -> list[Place]:
        """The indices that an `end` may belong to: the first of them that indexes a variable."""
        places = []
        for place in self.enclosing(end):
            action = self.action(place.owner)
            if action is not Action.CALL:
                places.append(place)
            if action is Action.INDEX:
                break
        return places

    @cached_property
    def measured(self) -> set[t.Index]:
        """The indices that hold an `end`, at any depth."""
        return {place.owner for places in self._places.values() for place in places}

    def may_be_seen(self, definition: Definition) -> bool:
        """Whether it is read, or `exist`, `save`, `eval` or other code may look for it."""
        if definition.is_read or self.scope.keeps_ans:
            return True
        return any(fnmatchcase(definition.name, each) for each in self._looked_for)

    @cached_property
    def _looked_for(self) -> set[str]:
        """Patterns for the names of the variables that are read by other means than their names."""
        patterns: set[str] = set()
        for node in self.scope.nodes:
            if not isinstance(node, t.Name | t.Index) or node in self.scope.called:
                continue
            callee = self.scope.callee_named(node)
            if callee is None or (callee.role != "script" and "inspects" not in callee.effects):
                continue
            arguments = node.arguments if type(node) is t.Index and self.builtin(node) else []
            words = [each.value if type(each) is t.String else "*" for each in arguments]
            words = [each for each in words if not each.startswith("-")]
            if self.builtin(node) == "save":
                del words[:1]
            elif self.builtin(node) == "exist" and words[1:] not in ([], ["var"], ["*"]):
                continue
            patterns.update(words or ["*"], *(re.findall(r"\w+", each) for each in words))
        return patterns

    def may_assign(self, node: t.Expression) -> bool:
        """Whether evaluating `node` may change a variable, so that its order matters to reads."""
        for each in own_nodes([node]):
            if targets_of(each):
                return True
            if type(each) is t.Name and self.has_open_workspace and not self.is_variable(each):
                callee = self.callee(each)
                if not callee or callee.origin != "builtin" or callee.effects & _REACH_VARIABLES:
                    return True
            elif type(each) is t.Index and self.scope.storage and not self.builtin(each):
                return True  # It may call a handle, whose function shares a variable.
        return False

    @cached_property
    def has_open_workspace(self) -> bool:
        """Whether other code is expected to make, change or share this scope's variables.

        Where it is not, `assignin` from a callee still can. The runtime sees to that.
        """
        scope = self.scope
        if scope.function is None or scope.storage or self.nested or self.is_nested:
            return True
        if self.flow.has_barrier:
            return True
        # A name that is no known function, yet is used as variables are, suggests `assignin`.
        statements = (node.expression for node in scope.nodes if type(node) is t.Evaluate)
        calls_others = any(called_name(each) and not self.builtin(each) for each in statements)
        return calls_others and any(
            not scope.is_variable_name(name) and scope.find(name) is None
            for name in scope.read_bare | scope.subscripted
        )


_REACH_VARIABLES = frozenset({"workspace", "calls"})


def _ends_in(node: t.Expression) -> Iterator[t.End]:
    waiting: list[t.Expression | t.Statement | t.File] = [node]
    while waiting:
        each = waiting.pop()
        if type(each) is t.End:
            yield each
        elif type(each) is not t.AnonymousFunction:
            waiting += children(each)


def with_local_functions(file: t.File, surroundings: Surroundings) -> Surroundings:
    """`surroundings`, in which the file's own functions come first."""
    blocks = (each for each in file.body if not isinstance(each, t.Evaluate | t.Comment | t.Blank))
    functions = (node for block in blocks for node in walk(block) if type(node) is t.Function)
    local = {each.name: function_callee(each, "local", surroundings) for each in functions}
    return surroundings._replace(find=lambda name: local.get(name) or surroundings.find(name))


def function_callee(function: t.Function, origin: str, surroundings: Surroundings) -> Callee:
    """What a function looks like to those who call it."""
    names = {node.name for node in walk(function) if type(node) is t.Name}
    found = (surroundings.find(name) for name in names & {"assignin", "evalin"})
    reaches_caller = any(each and "caller" in each.effects for each in found)
    effects = frozenset({"workspace", "unlinks", "inspects"} if reaches_caller else ())
    return Callee(origin, "function" if function.outputs else "command", effects=effects)
