"""Which assignments reach each use of a name, and which of them are later written into."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from pyoctlike.analysis.definitions import (
    ASSIGNED,
    Definition,
    Origin,
    settle,
)
from pyoctlike.analysis.scope import Scope, Storage
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, called_name, own_nodes, root_name, root_of, targets_of

# The key for all names that the scope never assigns.
_OTHERS = ""
_CLEAR_WORDS = ("all", "classes", "functions", "global", "variables")


State = dict[str, Definition]


class Flow:
    def __init__(self, scope: Scope, has_preludes: bool = False) -> None:
        """Preludes are for code that makes a variable ready for writes ahead of them."""
        self.scope = scope
        self.definitions: list[Definition] = []
        self.reads: dict[t.Name, Definition] = {}
        self.made_by: dict[t.Expression, Definition] = {}
        # `x += 1` as `x + 1`.
        self.expanded: dict[t.Assignment, t.Expression] = {}
        self.preludes: dict[t.Statement, list[Definition]] = {}
        self.parameters: dict[str, Definition] = {}
        self.never_run: dict[t.For, Definition] = {}
        self.returned: list[Definition] = []
        self.has_barrier = False
        self._links: dict[t.Name, Definition] = {}
        self._globals = [name for name, kept in scope.storage.items() if kept is Storage.GLOBAL]
        # The jumps that the cleanups around this place will see before they arrive.
        self._cleanups: list[list[State]] = []
        self._breaks: list[list[State]] = []
        self._continues: list[list[State]] = []
        self._writes_prepared = not has_preludes
        self._state = self._first_state()
        self._is_live = True
        self._block(scope.body)
        self._leave()
        settle(self.definitions, [*self.reads.values(), *self.returned], scope.storage)

    def _define(self, name: str, origin: Origin, node: Any = None, sources: Any = ()) -> Definition:
        definition = Definition(name, origin, node, sources)
        self.definitions.append(definition)
        return definition

    def is_surely_global(self, node: t.Name) -> bool:
        """Whether a declaration has run on every way to here, and nothing can have undone it."""
        return self._links[node].flags == ASSIGNED

    def _first_state(self) -> State:
        scope = self.scope
        state = {name: self._define(name, Origin.UNDEFINED) for name in (_OTHERS, *scope.assigned)}
        state.update({name: self._define(name, Origin.INHERITED) for name in scope.inherited})
        if scope.is_open:
            for name, known in state.items():
                sources = [known, self._define(name, Origin.UNDEFINED)]
                state[name] = self._define(name, Origin.OUTSIDE, sources=sources)
        for name in self._globals:
            is_global = name in scope.inherited_globals
            state[_link(name)] = self._define(
                _link(name), Origin.DECLARED if is_global else Origin.UNDEFINED
            )
        for name in scope.function.parameters if scope.function else ():
            state[name] = self.parameters[name] = self._define(name, Origin.PARAMETER)
        if scope.function and "varargout" in scope.function.outputs:
            state["varargout"] = self._define("varargout", Origin.VALUE, t.Brackets([], True))
        if scope.keeps_ans:
            state["ans"] = self._define("ans", Origin.INHERITED)
        self._state = state
        for default in scope.function.defaults.values() if scope.function else ():
            self._expression(default)
        return state

    # Statements

    def _block(self, body: t.Block) -> None:
        for statement in body:
            visit = _VISITS.get(type(statement))
            if visit is not None:
                visit(self, statement)

    def _evaluate(self, statement: t.Evaluate) -> None:
        self._outermost(statement.expression, statement)
        if self.scope.keeps_ans and not targets_of(statement.expression):
            self._state["ans"] = self._define("ans", Origin.INHERITED)

    def _outermost(self, node: t.Expression, statement: t.Evaluate | None = None) -> None:
        """An expression that is no part of another. Its calls may change any variable."""
        effects = self.scope.effects_on_variables(statement or node)
        if effects and self._clears_by_name(node):
            return
        is_whole_call = statement is not None and self.scope.callee_named(node) is not None
        if effects and not is_whole_call and called_name(node) is not node:
            # The change may come before any of the expression's reads.
            self._barrier(effects)
        if statement is not None and not self._writes_prepared:
            self._prepare_writes(statement, own_nodes([node]))
        self._expression(node)
        if effects and not (type(node) is t.Assignment and type(node.target) is t.Name):
            self._barrier(effects)
        script = self.scope.script_run_by(node) if statement else None
        for name in script.global_names if script else ():
            self._state[_link(name)] = self._define(_link(name), Origin.DECLARED)

    def _barrier(self, effects: frozenset[str]) -> None:
        self.has_barrier = True
        kept = () if "unlinks" in effects else set(map(_link, self._globals))
        for name, before in self._state.items():
            if before.origin is not Origin.OUTSIDE and name not in kept:
                self._state[name] = self._define(name, Origin.OUTSIDE, sources=[before])

    def _clears_by_name(self, node: t.Expression) -> bool:
        """Follows `clear`, `clear all` or `clear a b`, whose effect the text gives in full."""
        name, callee = called_name(node), self.scope.callee_named(node)
        if not (name and name.name == "clear" and callee and callee.origin == "builtin"):
            return False
        arguments = node.arguments if type(node) is t.Index else []
        words = [each.value if type(each) is t.String else "*" for each in arguments]
        is_all = words in ([], ["all"], ["-all"])
        if not is_all and not (all(map(str.isidentifier, words)) and words[0] not in _CLEAR_WORDS):
            return False
        self.has_barrier = True
        self._expression(node)
        for key in list(self._state) if is_all else [*words, *map(_link, words)]:
            if key in self._state:
                self._state[key] = self._define(key, Origin.UNDEFINED)
        return True

    def _prepare_writes(self, statement: t.Statement, nodes: Iterable[Any]) -> None:
        for node in nodes:
            for target in targets_of(node):
                root = root_of(target)
                is_write = root is not target or has_list_target(node)
                if is_write and type(root) is t.Name and root.name not in self.scope.storage:
                    made = self.preludes.setdefault(statement, [])
                    if all(each.name != root.name for each in made):
                        before = [self._state[root.name]]
                        direct = target if type(statement) is t.Evaluate else None
                        made.append(self._define(root.name, Origin.PRELUDE, direct, before))
                        self._state[root.name] = made[-1]

    def _branches(self, statement: t.If | t.Switch) -> None:
        if isinstance(statement, t.Switch):
            self._outermost(statement.subject)
        ends: list[State] = []
        was_live = self._is_live
        for clause in statement.clauses:
            if clause.test is not None:
                self._outermost(clause.test)
            before = dict(self._state)
            self._block(clause.body)
            if self._is_live:
                ends.append(self._state)
            self._state, self._is_live = before, was_live
        if not statement.clauses or statement.clauses[-1].test is not None:
            ends.append(self._state)
        self._join(ends)

    def _join(self, states: list[State]) -> None:
        """Goes on from where any of `states` left off. With none, what follows is never run."""
        self._is_live = bool(states)
        if not states:
            return
        joined = dict(states[0])
        differing = {name for other in states[1:] for name, _ in other.items() - joined.items()}
        for name in sorted(differing):
            sources = dict.fromkeys(state[name] for state in states)
            joined[name] = self._define(name, Origin.MERGE, sources=sources)
        self._state = joined

    def _loop(self, loop: t.For | t.While | t.DoUntil) -> None:
        nodes = list(own_nodes([loop]))
        has_barrier = any(map(self.scope.effects_on_variables, _evaluations(nodes)))
        were_prepared = self._writes_prepared
        if isinstance(loop, t.For):
            self._outermost(loop.values)
        if not were_prepared and not has_barrier:
            self._prepare_writes(loop, nodes)
            self._writes_prepared = True
        changed = {root_name(target) for node in nodes for target in targets_of(node)}
        changed.update(self._state if has_barrier else map(_link, self._globals))
        skipped = dict(self._state)
        heads = {
            name: self._define(name, Origin.MERGE, sources=[self._state[name]])
            for name in sorted(changed)
        }
        self._state.update(heads)
        exits = self._loop_body(loop, skipped)
        for name, head in heads.items():
            head.sources.append(self._state[name])
        self._writes_prepared = were_prepared
        self._join(exits)

    def _loop_body(self, loop: t.For | t.While | t.DoUntil, skipped: State) -> list[State]:
        """Leaves the state at the end of an iteration, and gives those that leave the loop."""
        exits: list[State] = []
        if isinstance(loop, t.While):
            self._outermost(loop.test)
            exits.append(dict(self._state))
        elif isinstance(loop, t.For):
            for target in targets_of(loop):
                self._subscripts(target)
                self._target(target, Origin.LOOP, loop)
            if not _surely_runs(loop):
                self._skip(loop, skipped)
                exits.append(skipped)
        self._breaks.append(exits)
        self._continues.append([])
        self._block(loop.body)
        self._breaks.pop()
        self._join(self._continues.pop() + ([self._state] if self._is_live else []))
        if isinstance(loop, t.DoUntil):
            self._outermost(loop.test)
        if not isinstance(loop, t.While):
            exits.append(self._state)
        return exits

    def _skip(self, loop: t.For, skipped: State) -> None:
        if type(loop.target) is t.Name and loop.key is None:
            name = loop.target.name
            skipped[name] = self.never_run[loop] = self._define(name, Origin.NO_ITERATION, loop)

    def _guarded(self, statement: t.Try | t.UnwindProtect) -> None:
        before, first = dict(self._state), len(self.definitions)
        jumps: list[State] = []
        self._cleanups.append(jumps)
        self._block(statement.body)
        self._cleanups.pop()
        if self._cleanups:
            self._cleanups[-1] += jumps
        ends = [self._state] if self._is_live else []
        # An error may come after any of the body's assignments.
        made: dict[str, list[Definition]] = {}
        for definition in self.definitions[first:]:
            if definition.name in before:
                made.setdefault(definition.name, [before[definition.name]]).append(definition)
        for name, sources in made.items():
            before[name] = self._define(name, Origin.MERGE, sources=sources)
        self._state, self._is_live = before, True
        if isinstance(statement, t.UnwindProtect):
            self._block(statement.cleanup)
            for state in jumps:
                state.update(self._state)
            if has_return(statement.body):
                self._leave()
            return
        if statement.error_name is not None:
            self._target(statement.error_name, Origin.OUTPUT, statement)
        self._block(statement.handler)
        self._join(ends + ([self._state] if self._is_live else []))

    def _jump(self, statement: t.Jump) -> None:
        if statement.keyword == "return" or not self._breaks:
            self._leave()
        else:
            waiting = self._breaks if statement.keyword == "break" else self._continues
            waiting[-1].append(dict(self._state))
            if self._cleanups:
                self._cleanups[-1].append(waiting[-1][-1])
        self._is_live = False

    def _leave(self) -> None:
        if self.scope.function and self._is_live:
            self.returned += [self._state[name] for name in self.scope.function.outputs]

    def _declare(self, statement: t.Declare) -> None:
        for name, value in statement.names:
            if value is not None:
                self._expression(value)
            if name in self._globals:
                self._state[_link(name)] = self._define(_link(name), Origin.DECLARED)

    # Expressions

    def _expression(self, node: Any) -> None:
        kind = type(node)
        if type(node) is t.Name:
            self.reads[node] = self._state.get(node.name) or self._state[_OTHERS]
            self._note_link(node)
        elif type(node) is t.Assignment:
            value = node.value
            if node.operator is not None:
                value = t.Binary(node.operator, node.target, value, line=node.line)
                self.expanded[node] = value
            else:
                self._subscripts(node.target)
            self._expression(value)
            self._target(node.target, Origin.VALUE, value)
        elif type(node) is t.MultipleAssignment:
            for target in node.targets:
                self._subscripts(target)
            self._expression(node.value)
            for target in node.targets:
                self._target(target, Origin.OUTPUT, node, is_write=has_list_target(node))
        elif type(node) is t.AnonymousFunction:
            outer = self._state
            own = {name: Definition(name, Origin.PARAMETER, node) for name in node.parameters}
            self._state = outer | own
            for part in children(node):
                self._expression(part)
            self._state = outer
        elif kind is t.Binary and node.operator in ("&&", "||", "&", "|"):
            self._expression(node.left)
            self._perhaps(node.right)
        elif kind is not t.Number and kind is not t.String:
            for child in children(node):
                self._expression(child)

    def _perhaps(self, node: t.Expression) -> None:
        """An operand that a short circuit may skip."""
        if not any(map(targets_of, own_nodes([node]))):
            self._expression(node)
            return
        skipped, was_live = dict(self._state), self._is_live
        self._expression(node)
        self._join([skipped, self._state])
        self._is_live = was_live

    def _subscripts(self, target: t.Expression) -> None:
        """Octave evaluates the subscripts of all targets before the value."""
        if isinstance(target, t.Index | t.Field):
            self._expression(target)

    def _note_link(self, node: t.Name) -> None:
        if self._globals and node.name in self._globals:
            self._links[node] = self._state[_link(node.name)]

    def _target(
        self, target: t.Expression, origin: Origin, node: Any, is_write: bool = False
    ) -> None:
        root = root_of(target)
        if type(root) is not t.Name:
            return
        self._note_link(root)
        if root is not target or is_write:
            self.reads.setdefault(root, self._state[root.name])
            made = self._define(root.name, Origin.WRITE, target, [self._state[root.name]])
        else:
            made = self._define(root.name, origin, node)
        self._state[root.name] = self.made_by[target] = made


def _link(name: str) -> str:
    """The key under which a state says whether a name is global."""
    return f"global {name}"


def _evaluations(nodes: Iterable[Node]) -> Iterator[Node]:
    """The statements among `nodes` that evaluate an expression, and the others' expressions."""
    for node in nodes:
        if type(node) is t.Evaluate:
            yield node
        elif isinstance(node, t.Statement) and type(node) is not t.Function:
            yield from (each for each in children(node) if isinstance(each, t.Expression))


def has_return(body: t.Block) -> bool:
    return any(type(each) is t.Jump and each.keyword == "return" for each in own_nodes(body))


def _surely_runs(loop: t.For) -> bool:
    values = loop.values
    if type(values) is not t.Range or values.step is not None:
        return False
    start, stop = values.start, values.stop
    return type(start) is t.Number and type(stop) is t.Number and start.value <= stop.value


def has_list_target(node: Any) -> bool:
    """Whether a target, as in `[c{1:n}] = f()` or `[s.a] = deal(0)`, may take several values."""
    if type(node) is not t.MultipleAssignment:
        return False
    for target in node.targets:
        if type(target) is t.Field:
            if len(node.targets) == 1:
                return True
            target = target.base
        elif type(target) is t.Index and not target.braces:
            continue
        if type(target) is t.Index:
            if len(node.targets) == 1:
                return True
            if any(isinstance(each, t.Colon | t.Range | t.Brackets) for each in target.arguments):
                return True
    return False


_VISITS: dict[type, Any] = {
    t.Evaluate: Flow._evaluate,
    t.If: Flow._branches,
    t.Switch: Flow._branches,
    t.For: Flow._loop,
    t.While: Flow._loop,
    t.DoUntil: Flow._loop,
    t.Try: Flow._guarded,
    t.UnwindProtect: Flow._guarded,
    t.Jump: Flow._jump,
    t.Declare: Flow._declare,
}
