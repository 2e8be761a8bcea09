"""What one script or function does with each name, wherever in its text."""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum, auto
from functools import cached_property

from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.syntax import ParseError
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import (
    Node,
    called_name,
    own_nodes,
    root_name,
    spans_dimension,
    targets_of,
    ungrouped,
)

_NO_EFFECTS: frozenset[str] = frozenset()
_OF_A_SCRIPT = frozenset({"workspace", "unlinks"})


class Storage(Enum):
    """Where a variable lives that is not its scope's own."""

    GLOBAL = auto()
    PERSISTENT = auto()
    # With the function that this one is nested in, or with those nested in it.
    SHARED = auto()


class Scope:
    def __init__(
        self,
        body: t.Block,
        function: t.Function | None,
        surroundings: Surroundings,
        shared: Collection[str] = (),
    ) -> None:
        """`shared` are the variables that a function and those nested in it have in common."""
        self.body = body
        self.function = function
        self.find = surroundings.find
        self.nodes = list(own_nodes([*(function.defaults.values() if function else ()), *body]))
        self.mentioned: set[str] = set()
        self.assigned: set[str] = set(function.parameters + function.outputs) if function else set()
        # The variables that are written into, as by `x(2) = 1`.
        self.written: set[str] = set()
        self.storage = dict.fromkeys(shared, Storage.SHARED)
        # Names that are indexed as only a variable can be, and names that stand without brackets.
        self.subscripted: set[str] = set()
        self.read_bare: set[str] = set()
        self.called: set[t.Name] = set()
        # The variables that the scripts that it runs assign.
        self.given: set[str] = set()
        self._survey()
        self._handles_reach_variables = surroundings.handles_reach_variables
        for name in sorted(self.mentioned):
            if name in surroundings.maybe_global:
                self.storage.setdefault(name, Storage.GLOBAL)
        self.is_open = function is None and surroundings.is_open
        self.inherited: set[str] = set()
        self.inherited_globals: set[str] = set()
        if function is None:
            self.inherited = {name for name in self.mentioned if name in surroundings.variables}
            self.inherited_globals = {n for n in self.mentioned if n in surroundings.global_names}
            self.storage.update(dict.fromkeys(self.inherited_globals, Storage.GLOBAL))
        self.keeps_ans = bool(self.mentioned & {"ans", "who", "whos"}) or (
            function is None and surroundings.keeps_ans
        )

    def _survey(self) -> None:
        not_bare: set[t.Expression] = set()
        statements: list[t.Expression] = []
        for node in self.nodes:
            if type(node) is t.Name:
                self.mentioned.add(node.name)
                if node not in not_bare:
                    self.read_bare.add(node.name)
            elif type(node) is t.Index or type(node) is t.Field:
                if type(node.base) is t.Name:
                    not_bare.add(node.base)
                    self.called.add(node.base)
                    if _only_indexes(node):
                        self.subscripted.add(node.base.name)
            elif type(node) is t.Declare:
                storage = Storage.GLOBAL if node.keyword == "global" else Storage.PERSISTENT
                self.storage.update({name: storage for name, _ in node.names})
            elif type(node) is t.Evaluate:
                not_bare.add(node.expression)
                statements.append(node.expression)
            else:
                for target in targets_of(node):
                    if name := root_name(target):
                        self.assigned.add(name)
                        if type(target) is not t.Name:
                            self.written.add(name)
        for script in filter(None, map(self.script_run_by, statements)):
            self.storage.update(dict.fromkeys(script.global_names, Storage.GLOBAL))
            self.given.update(script.variables)

    def script_run_by(self, node: t.Expression) -> Callee | None:
        """The known script that the statement `name`, `name()` or `run name.m` runs."""
        name = called_name(node)
        if name is None or name.name in self.assigned:
            return None
        arguments = node.arguments if type(node) is t.Index else []
        wanted = name.name
        if arguments and name.name in ("run", "source") and type(arguments[0]) is t.String:
            wanted = arguments[0].value.removesuffix(".m")
        elif arguments:
            return None
        found = self.find(wanted)
        return found if found and found.role == "script" else None

    def is_variable_name(self, name: str) -> bool:
        return name in self.assigned or name in self.inherited or name in self.storage

    def callee_named(self, node: t.Expression) -> Callee | None:
        """The known function that `node` calls, where no variable of the scope could hide it."""
        name = called_name(node)
        return None if name is None or self.is_variable_name(name.name) else self.find(name.name)

    @cached_property
    def _effects_by_name(self) -> dict[str, frozenset[str]]:
        names = (name for name in self.mentioned if not self.is_variable_name(name))
        return {name: callee.effects for name in names if (callee := self.find(name))}

    @cached_property
    def effects(self) -> frozenset[str]:
        """All the effects of the known functions that it names."""
        return _NO_EFFECTS.union(*self._effects_by_name.values())

    def effects_on_variables(self, node: Node) -> frozenset[str]:
        """Which of "workspace" and "unlinks" a statement or a condition may have on this scope."""
        if type(node) is t.Evaluate:
            node = ungrouped(node.expression)
            if self._may_run_a_script(node):
                return _OF_A_SCRIPT
        may_call = self._handles_reach_variables and isinstance(node, t.Expression)
        if may_call and any(type(each) is t.Index for each in own_nodes([node])):
            return _OF_A_SCRIPT
        if not isinstance(node, t.Expression) or "workspace" not in self.effects:
            return _NO_EFFECTS
        # `s = load(file)` gives the variables instead of making them.
        own_call = called_name(node)
        names = (each for each in own_nodes([node]) if type(each) is t.Name)
        found = (
            self._effects_by_name.get(each.name, _NO_EFFECTS)
            for each in names
            if each.name != "load" or each is own_call
        )
        return _NO_EFFECTS.union(*found) & _OF_A_SCRIPT

    def _may_run_a_script(self, node: t.Expression) -> bool:
        name = called_name(node)
        if name is None or self.is_variable_name(name.name):
            return False
        arguments = node.arguments if type(node) is t.Index else []
        if name.name == "feval" and arguments and isinstance(arguments[0], _NAMES_A_FUNCTION):
            first = arguments[0]
            callee = self.find(first.value if isinstance(first, t.String) else first.name)
            if callee and "workspace" in callee.effects:
                return True
            arguments = arguments[1:]
        else:
            callee = self.find(name.name)
        return not arguments if callee is None else callee.role == "script"


_NAMES_A_FUNCTION = (t.String, t.FunctionHandle)


def _only_indexes(node: t.Index | t.Field) -> bool:
    return isinstance(node, t.Field) or node.braces or any(map(spans_dimension, node.arguments))


def nested_functions(body: t.Block) -> list[t.Function]:
    """The functions that are defined directly in a script or in a function."""
    blocks = [each for each in body if not isinstance(each, t.Evaluate | t.Comment | t.Blank)]
    return [node for node in own_nodes(blocks) if type(node) is t.Function]


def refuse_duplicates(functions: list[t.Function], file: str, outer: tuple[str, ...] = ()) -> None:
    for at, function in enumerate(functions):
        if function.name in outer or any(function.name == each.name for each in functions[:at]):
            message = f"duplicate subfunction or nested function name '{function.name}'"
            raise ParseError(message, file, function.line, 1)
        refuse_duplicates(nested_functions(function.body), file, (*outer, function.name))


def shared_variables(function: t.Function, inherited: Collection[str] = ()) -> frozenset[str]:
    """Those that `function` shares with the functions nested in it, or with its parents.

    `inherited` are the ones that its parent shares.
    """
    own = {*function.parameters, *function.outputs}
    nodes = list(own_nodes(function.body))
    declared = {name for node in nodes if type(node) is t.Declare for name, _ in node.names}
    mentioned = own | {node.name for node in nodes if type(node) is t.Name}
    variables, used = (
        (own | _assigned_within(function)) & mentioned | declared,
        _used_by_nested(function),
    )
    # A text that a nested function evaluates may name any of them.
    callees = filter(None, map(builtin_callee, used - variables))
    if not any(each.effects & {"workspace", "inspects"} for each in callees):
        variables &= used
    return frozenset(variables | set(inherited) - own)


def _assigned_within(function: t.Function) -> set[str]:
    assigned = {root_name(each) for node in own_nodes(function.body) for each in targets_of(node)}
    return assigned.union(*map(_assigned_within, nested_functions(function.body)))


def _used_by_nested(function: t.Function) -> set[str]:
    used: set[str] = set()
    for nested in nested_functions(function.body):
        names = {node.name for node in own_nodes(nested.body) if type(node) is t.Name}
        used |= (names | _used_by_nested(nested)) - {*nested.parameters, *nested.outputs}
    return used
