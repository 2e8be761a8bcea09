"""What one script or function does with each name, wherever in its text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import root_of
from pyoctlike.translate.model import Callee, Surroundings

# Builtins that, as statements, may make, change or remove any variable.
_WORKSPACE_COMMANDS = {"clear", "clearvars", "eval", "evalc", "evalin", "load", "run", "source"}
OUTER_SCOPE = "outer_scope"
_PATH_COMMANDS = {"addpath", "cd", "chdir", "path"}
_CLASS_TESTS = {"class", "is_function_handle", "isa", "ischar", "isfloat", "isnumeric", "isreal"}


def own_nodes(roots: list[Any]) -> Iterator[Any]:
    """The nodes of some statements or expressions, less the functions defined among them."""
    pending = roots[::-1]
    while pending:
        node = pending.pop()
        yield node
        if type(node) is not t.Function:
            pending.extend(list(children(node))[::-1])


def ungrouped(node: t.Expression) -> t.Expression:
    while type(node) is t.Group:
        node = node.inner
    return node


def targets_of(node: Any) -> list[t.Expression]:
    kind = type(node)
    if kind is t.Assignment:
        return [node.target]
    if kind is t.MultipleAssignment:
        return node.targets
    if kind is t.For:
        return [node.target] if node.key is None else [node.target, node.key]
    return [node.error_name] if kind is t.Try and node.error_name else []


def called_name(node: t.Expression) -> t.Name | None:
    """The `f` of `f` or `f(...)`."""
    if type(node) is t.Index and not node.braces:
        node = node.base
    return node if type(node) is t.Name else None


def spans_dimension(argument: Any) -> bool:
    """Whether an argument holds a `:` or an `end` of its own, as only an index can."""
    if type(argument) in (t.Colon, t.End):
        return True
    is_compound = isinstance(argument, t.Range | t.Binary | t.Group)
    return is_compound and any(map(spans_dimension, children(argument)))


class Scope:
    def __init__(
        self,
        body: t.Block,
        function: t.Function | None,
        surroundings: Surroundings,
        find: Callable[[str], Callee | None],
        shared: Iterable[str] = (),
    ) -> None:
        """`shared` are the variables that a function and those nested in it have in common."""
        self.body = body
        self.function = function
        self.find = find
        self.mentioned: set[str] = set()
        self.assigned: set[str] = set(function.parameters + function.outputs) if function else set()
        # The struct that holds a variable that is not the scope's own.
        self.storage: dict[str, str] = dict.fromkeys(shared, OUTER_SCOPE)
        # Names used in a way that suits only an array, or at least not a bare string.
        self.arrays: set[str] = set()
        self.indexed: set[str] = set()
        self.subscripted: set[str] = set()
        self.read_bare: set[str] = set()
        self.called: set[t.Name] = set()
        # Variables that start at a whole number and go on to values that Python's ints get wrong.
        self.accumulators: set[str] = set()
        # Those that the scripts that it runs assign.
        self.given: set[str] = set()
        self._assignments = Counter(function.parameters if function else ())
        self._survey()
        # A name that is assigned again may have been something else before.
        self.arrays -= {name for name, count in self._assignments.items() if count > 1}
        self.is_open = function is None and surroundings.is_open
        self.inherited: set[str] = set()
        if function is None:
            self.inherited = {name for name in self.mentioned if name in surroundings.variables}
            shared = [name for name in self.mentioned if name in surroundings.global_names]
            self.storage.update(dict.fromkeys(shared, "GLOBAL"))
        if self.mentioned & _CLASS_TESTS:
            self.arrays.clear()
        self.loads = bool(self.mentioned & {"eval", "load"})
        self.changes_path = bool(self.mentioned & _PATH_COMMANDS)
        reads_ans = bool(self.mentioned & {"ans", "who", "whos"})
        self.keeps_ans = reads_ans or (function is None and surroundings.keeps_ans)

    def _survey(self) -> None:
        not_bare: set[t.Expression] = set()
        for node in own_nodes(
            self.body + list(self.function.defaults.values() if self.function else ())
        ):
            kind = type(node)
            if kind is t.Name:
                self.mentioned.add(node.name)
                if node not in not_bare:
                    self.read_bare.add(node.name)
            elif kind is t.Index or kind is t.Field:
                if type(node.base) is t.Name:
                    not_bare.add(node.base)
                    self.called.add(node.base)
                    self._note_index(node, node.base.name)
            elif kind is t.Binary or kind is t.Unary:
                names = [each.name for each in children(node) if type(each) is t.Name]
                self.indexed.update(names)
                if node.operator not in ("==", "!="):
                    self.arrays.update(names)
            elif kind is t.Declare:
                holder = "GLOBAL" if node.keyword == "global" else "persistent"
                self.storage.update({name: holder for name, _ in node.names})
            elif kind is t.Evaluate:
                not_bare.add(node.expression)
                if script := self._script_run_by(node.expression):
                    self.storage.update(dict.fromkeys(script.global_names, "GLOBAL"))
                    self.given.update(script.variables)
            else:
                self._note_targets(node)

    def _script_run_by(self, node: t.Expression) -> Callee | None:
        """What `name`, `name()` or `run name.m` may run."""
        name = called_name(node)
        arguments = getattr(node, "arguments", [])
        if name is None or not arguments:
            return self.find(name.name) if name else None
        if name.name in ("run", "source") and type(arguments[0]) is t.String:
            stem = arguments[0].value.removesuffix(".m")
            return self.find(stem) if stem.isidentifier() else None
        return None

    def _note_index(self, node: t.Index | t.Field, name: str) -> None:
        self.indexed.add(name)
        if isinstance(node, t.Field) or node.braces:
            self.subscripted.add(name)
        elif name in ("max", "min") and len(node.arguments) == 2:
            return  # In `x(1:min(end, n))`, the `end` is x's.
        elif any(map(spans_dimension, node.arguments)):
            self.subscripted.add(name)
            self.arrays.add(name)

    def _note_targets(self, node: Any) -> None:
        for target in targets_of(node):
            root = root_of(target)
            if type(root) is t.Name:
                self.assigned.add(root.name)
                self._assignments[root.name] += root is target
                if root is target and type(node) is t.Assignment and _accumulates(node):
                    self.accumulators.add(root.name)

    def is_variable_name(self, name: str) -> bool:
        return name in self.assigned or name in self.inherited or name in self.storage

    def builtin_called(self, node: t.Expression) -> str | None:
        """The builtin that `node` calls, where no variable of the scope could hide it."""
        name = called_name(node)
        if name is None or self.is_variable_name(name.name):
            return None
        callee = self.find(name.name)
        return name.name if callee and callee.origin == "builtin" else None

    @cached_property
    def _far_reaching(self) -> set[str]:
        """The functions that may change the scope's variables from inside an expression."""
        names = (name for name in self.mentioned if not self.is_variable_name(name))
        callees = {name: self.find(name) for name in names}
        return {
            name
            for name, each in callees.items()
            if name == "evalc" or (each and each.reaches_caller)
        }

    def is_barrier(self, statement: Any) -> bool:
        """Whether a statement may change variables that it does not name."""
        if type(statement) is not t.Evaluate:
            return False
        node = statement.expression
        if self._far_reaching and any(
            type(each) is t.Name and each.name in self._far_reaching for each in own_nodes([node])
        ):
            return True
        name = called_name(node)
        if name is None or self.is_variable_name(name.name):
            return False
        callee = self.find(name.name)
        if callee is None:
            return not (type(node) is t.Index and node.arguments)
        called = name.name
        if called == "feval" and type(node) is t.Index and node.arguments:
            called = getattr(node.arguments[0], "value", None) or getattr(
                node.arguments[0], "name", ""
            )
        is_command = callee.origin == "builtin" and called in _WORKSPACE_COMMANDS
        return is_command or callee.role == "script"


def _accumulates(assignment: t.Assignment) -> bool:
    """Anything but a plain number, or a count up or down by one."""
    operator, value = assignment.operator, assignment.value
    if operator is None and type(value) is t.Binary and type(value.left) is t.Name:
        if value.left.name == getattr(assignment.target, "name", None):
            operator, value = value.operator, value.right
    if operator is None:
        return type(value) is t.Binary
    return operator not in "+-" or type(value) is not t.Number
