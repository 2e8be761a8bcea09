"""All that is known while one script, function or lambda is written for one way of calling it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from pyoctlike.analysis.profile import Seen
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.numpy.code import Code
from pyoctlike.backends.numpy.conversion import NeedsName, converted
from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.numpy.kinds import INT, ONE_BY_FORM, Kind, NotPlain
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.backends.numpy.variables import Reaching, Variable, Variables
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import own_nodes, root_name, root_of, targets_of

if TYPE_CHECKING:
    from pyoctlike.backends.numpy.program import Program


class Closure(NamedTuple):
    """A lambda, with the kind and the offset of each variable that it captures."""

    node: t.AnonymousFunction
    captured: tuple[tuple[str, Kind, int], ...]


Target = t.Function | Closure
Signature = tuple[Kind, ...]


@dataclass
class Written:
    """A body as Python. A lambda has only its `expression`."""

    lines: Lines = field(default_factory=Lines)
    expression: str = ""
    outputs: tuple[Kind, ...] = ()
    returns_argument: bool = False
    shares_parts: bool = False
    # Whether two of its outputs may share memory.
    repeats_output: bool = False
    # The functions that it calls, each with the kinds of its arguments.
    calls: list[tuple[Target, Signature]] = field(default_factory=list)
    # Each statement that was written, with the reasons why it is not plain.
    statements: dict[t.Statement, list[str]] = field(default_factory=dict)
    unexercised: set[t.Statement] = field(default_factory=set)
    reasons: list[str] = field(default_factory=list)
    # The variables that a script ends with: their Python names and offsets.
    variables: dict[str, tuple[str, int]] = field(default_factory=dict)


@dataclass
class Loop:
    node: t.Statement
    breaks: list[Reaching | None] = field(default_factory=list)
    continues: list[Reaching | None] = field(default_factory=list)


class Context:
    def __init__(
        self,
        program: Program,
        source: Source,
        body: t.Block,
        function: t.Function | None,
        value: Callable[[Context, t.Expression], Code],
    ) -> None:
        self.program, self.source, self.body, self.function = program, source, body, function
        self._value = value
        self.variables = Variables()
        self._home = source
        self.names = set(function.parameters + function.outputs if function else ())
        self.assigned: set[str] = set()
        self.include(body)
        self.counts_arguments = self.is_lambda = False
        self._first_read = _read_before_assigned(body) - set(
            function.parameters if function else program.observations.inputs
        )
        # The assignments that nothing reads, and that are left out.
        self.dropped: set[Hashable] = set()
        # The variables that are written into before they exist, by the statement to precede.
        self.created: dict[t.Statement, dict[str, t.Statement]] = {}
        self.unset_outputs: set[str] = set()
        # The fields that surely have a value after each store.
        self.filled: dict[Hashable, frozenset[str]] = {}
        # At first, what is not plain may only lack what a later pass will have learned.
        self.is_learning, self.has_deferred = True, False
        self.start_pass()

    def include(self, body: t.Block) -> None:
        nodes = list(own_nodes(body))
        self.names.update(node.name for node in nodes if type(node) is t.Name)
        self.assigned.update(root_name(each) for node in nodes for each in targets_of(node))

    def spelled(self, name: str) -> str:
        """In Python, a variable would hide the function that gives it its first value."""
        if name in self.globals:
            return self.program.global_spelling(self.globals[name], self._home)
        is_hiding = (
            name in self._first_read and type(self.program.find(name, self._home)) is t.Function
        )
        return self.fresh(f"{name}_") if is_hiding else python_name(name)

    def created_names(self) -> set[str]:
        return {name for names in self.created.values() for name in names}

    def start_pass(self) -> None:
        self.source = self._home
        # The scripts that are being written out where they are run.
        self.running = [self._home]
        self.is_unexercised = False
        self.variables.start_pass()
        self.written = Written()
        self.lines = self.written.lines
        self.loops: list[Loop] = []
        # In a `try`, an error that only one of the languages raises would change the result.
        self.is_in_try = False
        # The sizes that `end` means, innermost last.
        self.ends: list[Callable[[], Code]] = []
        # The module's variable for each global or persistent one.
        self.globals: dict[str, str] = {}
        self.statement: t.Statement = t.Blank()
        self.outermost: t.Statement = self.statement
        # What must run before the statement that is being written.
        self.before: list[str] = []
        self.may_hoist = True
        self.reasons: list[str] = []
        self.droppable: dict[t.Statement, Hashable] = {}
        # The outputs of pure calls, which need not be computed if nothing reads them.
        self.unread: set[Hashable] = set()
        self.preallocated: set[str] = set()
        self.exits: list[Reaching | None] = []

    def value(self, node: t.Expression) -> Code:
        return self._value(self, node)

    def seen(self, node: t.Expression) -> Seen | None:
        return self.program.observations.seen.get(node)

    def is_variable(self, name: str) -> bool:
        return name in self.globals or bool(self.variables.peek(name))

    def read(self, name: str) -> Code | None:
        if name in self.globals:
            kind = self.program.global_kind(self.globals[name])
            shared = [self.program.global_variable(self.globals[name])] * kind.is_mutable
            return Code(self.spelled(name), kind, views=frozenset(shared))
        variable = self.variables.use(name)
        if variable is None:
            return None
        kind = INT if variable.kind == ONE_BY_FORM else variable.kind
        views = frozenset([variable] if kind.is_mutable else [])
        return Code(variable.spelling, kind, variable.offset, variable=variable, views=views)

    def variable_at(self, key: Hashable, name: str) -> Variable:
        return self.variables.made_by(key, name, self.spelled(name))

    @property
    def reach(self) -> int:
        """The last line that can run before this statement runs for the last time."""
        return max(self.statement.last_line, self.statement.line, *self._loop_ends())

    def _loop_ends(self) -> list[int]:
        return [self.program.last_line(loop.node) for loop in self.loops[:1]] or [0]

    def is_written_later(self, variable: Variable) -> bool:
        return variable.written_until >= self.statement.line

    def fresh(self, wanted: str) -> str:
        while wanted in self.names or self.program.is_function_name(wanted):
            wanted += "_"
        return wanted

    def named(self, code: Code, wanted: str, node: t.Expression | None = None) -> Code:
        """`code` in a form that can stand twice in one statement."""
        if code.is_simple:
            return code
        is_pure = node is not None and self.is_pure(node)
        if is_pure and (len(code.raw) < 24 or not self.may_hoist):
            return code
        if not self.may_hoist:
            raise NotPlain("a value would be computed twice")
        if known := [line for line in self.before if is_pure and line.endswith(f" = {code.raw}")]:
            return Code(known[0].partition(" = ")[0], code.kind, code.shift, views=code.views)
        names = (self.fresh(f"{wanted}{at if at > 1 else ''}") for at in count(1))
        name = next(n for n in names if not any(each.startswith(f"{n} = ") for each in self.before))
        self.before.append(f"{name} = {code.raw}")
        return Code(name, code.kind, code.shift, views=code.views)

    def require(self, condition: str) -> None:
        """Makes Python raise where what is written would not be right."""
        if not self.may_hoist:
            raise NotPlain("a size cannot be checked here")
        if f"assert {condition}" not in self.before:
            self.before.append(f"assert {condition}")

    def converted(self, code: Code, kind: Kind) -> Code:
        try:
            return converted(code, kind)
        except NeedsName:
            return converted(self.named(code, "result"), kind)

    @property
    def has_misfit(self) -> bool:
        """Whether NumPy has refused the shapes of this statement's operands."""
        return self.statement in self.program.repairs.misfits

    @property
    def may_divide_by_zero(self) -> bool:
        return self.is_in_try or self.statement in self.program.repairs.dividing_by_zero

    @property
    def may_grow(self) -> bool:
        return self.is_in_try or self.statement in self.program.repairs.growing

    def is_pure(self, node: t.Expression) -> bool:
        """Whether evaluating it does nothing but give its value."""
        for each in walk(node):
            if targets_of(each):
                return False
            if type(each) is t.Name:
                found = self.variables.peek(each.name)
                if any(one.kind.of in ("handle", "opaque", "file") for one in found):
                    return False
                if not self.is_variable(each.name) and not self.program.is_pure(
                    each.name, self.source
                ):
                    return False
        return True

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """For an expression that may not run, or runs often, so that no part can go before it."""
        before, self.may_hoist = self.may_hoist, False
        try:
            yield
        finally:
            self.may_hoist = before

    def marks(self) -> tuple[int, ...]:
        return len(self.before), len(self.reasons), len(self.written.calls)

    def undo(self, marks: tuple[int, ...]) -> None:
        del self.before[marks[0] :], self.reasons[marks[1] :], self.written.calls[marks[2] :]

    def notes(self) -> list[str]:
        """Writes what must come first, and gives the comments for the statement's line."""
        for line in self.before:
            self.lines.statement(line, self.origin)
        reasons = list(dict.fromkeys(self.reasons))
        self.written.statements.setdefault(self.statement, []).extend(reasons)
        self.before, self.reasons = [], []
        return [f" NOT PLAIN: {'; '.join(reasons)}"] if reasons else []

    @property
    def origin(self) -> int:
        return self.program.number(self.source, self.statement)

    def emit(self, text: str) -> None:
        comments = self.remarks() + self.notes()
        if text:
            self.lines.statement(text, self.origin, comments)
        else:
            self.lines.comments([t.Comment(each, line=self.origin) for each in comments])

    def remarks(self) -> list[str]:
        """The statement's own comments, for the first line that is written of it."""
        return [] if self.statement in self.written.statements else list(self.statement.comments)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        comments = self.remarks() + self.notes()
        with self.lines.block(header, self.origin, comments):
            yield


def _read_before_assigned(body: t.Block) -> set[str]:
    assigned: set[str] = set()
    read: set[str] = set()
    for statement in own_nodes(body):
        if type(statement) is t.Evaluate:
            roots = {root_of(each) for each in targets_of(statement.expression)}
            names = [each for each in walk(statement) if type(each) is t.Name]
            read.update({each.name for each in names if each not in roots} - assigned)
            assigned.update(each.name for each in names if each in roots)
        elif type(statement) is t.For:
            assigned.add(root_name(statement.target))
    return read & assigned
