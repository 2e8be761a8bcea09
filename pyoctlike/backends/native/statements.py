"""Statements. A branch that has no native code becomes a guard that always fails."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from pyoctlike.backends.native import indexing, memory, questions
from pyoctlike.backends.native.assignments import Assignments
from pyoctlike.backends.native.expressions import Expressions
from pyoctlike.backends.native.interface import TEXTS, Seen, Unsupported
from pyoctlike.backends.native.ir import Flag
from pyoctlike.backends.native.operands import (
    Number,
    Numeric,
    as_grid,
    refuse_diagonal,
    require_kind,
)
from pyoctlike.backends.native.variables import Expectations
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import ungrouped

Loop = t.For | t.While | t.DoUntil


class Statements:
    def __init__(self, expressions: Expressions, returned: str | None = None) -> None:
        """`returned` is the label at the end of an inlined function."""
        self.expressions, self.frame, self.code = expressions, expressions.frame, expressions.code
        self._assignments = Assignments(expressions)
        self._returned = returned
        # What is expected where the function returns early.
        self.at_returns: list[Expectations] = []
        # For each loop that is open, where `continue` and `break` go.
        self._loops: list[tuple[str, str]] = []

    def block(self, body: t.Block) -> bool:
        """Whether it may run to its end."""
        for statement in body:
            if isinstance(statement, t.Comment | t.Blank):
                continue
            self.code.line = statement.line
            compile_it = _STATEMENTS.get(type(statement))
            if compile_it is None:
                raise Unsupported("it has an unwind_protect, a declaration or a definition")
            if compile_it(self, statement) is False or type(statement) is t.Jump:
                return False
        return True

    def begin(self, node: t.Expression) -> None:
        self.code.line = node.line or self.code.line
        self.expressions.begin_statement(
            sum(isinstance(each, t.Binary | t.Unary) for each in walk(node))
        )

    def _evaluate(self, statement: t.Evaluate) -> None:
        node = statement.expression
        self.begin(node)
        if not isinstance(node, t.Assignment | t.MultipleAssignment):
            self.expressions.for_effect(node)
            return
        if statement.echo:
            raise Unsupported("it shows a value")
        if isinstance(node, t.Assignment):
            self._assignments.single(node)
        else:
            self._assignments.multiple(node)

    def condition(self, node: t.Expression, is_loose: bool = True) -> Flag:
        self.begin(node)
        return self.expressions.test(node, is_loose)

    # Branches

    def _branches(self, clauses: list[t.Clause], test: Callable[[t.Expression], Flag]) -> bool:
        """A test whose outcome is known, as that of `nargin < 2` is, leaves out what cannot run."""
        code, frame, after = self.code, self.frame, self.code.name()
        before, ends, is_first = frame.expected, [], True
        for clause in clauses:
            frame.expected, following = before.copy(), code.name()
            holds: Flag | None = code.flag(True)
            if clause.test is not None:
                tested = partial(test, clause.test)
                holds = tested() if is_first else code.or_fail(tested)
            if holds is None:
                break
            if holds.known == 0:
                continue
            if holds.known and is_first:
                return self.block(clause.body)
            code.unless(holds, following)
            is_first, loops = False, len(self._loops)
            if code.or_fail(partial(self.block, clause.body)):
                ends.append(frame.expected)
            del self._loops[loops:]
            code.emit(f"br label %{after}")
            code.start(following)
            if holds.known:
                break
        else:
            ends.append(before)
        code.go_on(after)
        frame.expected = before.joined(ends)
        return True

    def _if(self, statement: t.If) -> bool:
        return self._branches(statement.clauses, self.condition)

    def _switch(self, statement: t.Switch) -> bool:
        self.begin(statement.subject)
        subject = self.expressions.settled(statement.subject)

        def matches(label: t.Expression) -> Flag:
            is_list = type(label) is t.Brackets and label.is_cell
            labels = [each for row in label.rows for each in row] if is_list else [label]  # type: ignore[attr-defined]
            found = self.code.flag(False)
            for each in labels:
                found |= _is_case(subject, self.expressions.settled(each))
            return found

        return self._branches(statement.clauses, matches)

    # Loops

    def body(self, loop: Loop, goes_on: str, ends: str) -> None:
        """Leaves the code at the label `goes_on`."""
        before = self.frame.expected.copy()
        self._loops.append((goes_on, ends))
        self.block(loop.body)
        self._loops.pop()
        self.code.go_on(goes_on)
        self.frame.expected.surely_assigned = before.surely_assigned

    def _inner(
        self, loop: Loop, enters: Callable[[str], None], leaves: Callable[[str], None]
    ) -> None:
        """`enters` and `leaves` make the code around the body, and get the label of the end."""
        code = self.code
        code.module.has_inner_loop = True
        head, goes_on, ends = code.name(), code.name(), code.name()
        surely_assigned = set(self.frame.expected.surely_assigned)
        code.go_on(head)
        code.poll()
        enters(ends)
        self.body(loop, goes_on, ends)
        leaves(ends)
        code.emit(f"br label %{head}")
        code.start(ends)
        self.frame.expected.surely_assigned = surely_assigned

    def _while(self, loop: t.While) -> None:
        self._inner(
            loop, lambda end: self.code.unless(self.condition(loop.test), end), lambda end: None
        )

    def _do(self, loop: t.DoUntil) -> None:
        self._inner(
            loop,
            lambda end: None,
            lambda end: self.code.unless(~self.condition(loop.test, False), end),
        )

    def _for(self, loop: t.For) -> None:
        if loop.key is not None or type(loop.target) is not t.Name:
            raise Unsupported(
                "it has a loop over a struct, or whose variable is a part of an array"
            )
        code, variable = self.code, self.expressions.scope.variable(loop.target.name)
        self.begin(loop.values)
        values = as_grid(self.expressions.settled(loop.values))
        refuse_diagonal(values)
        require_kind(values, "double", "logical", "char")
        if values.limits and type(ungrouped(loop.values)) is t.Range:
            with code.when(values.columns.eq(0)):
                variable.set_numbers(Seen("double", "no columns"), *values.limits)
        else:
            code.guard(values.size > 0)
            values = memory.copied(values)
        counter = code.cell(code.integer(0))

        def enters(end: str) -> None:
            at = counter.get()
            code.unless(at < values.columns, end)
            counter.set(at + 1)
            self.frame.assign(variable, indexing.column(values, at))

        self._inner(loop, enters, lambda end: None)

    def _jump(self, statement: t.Jump) -> None:
        if statement.keyword == "return" and self._returned:
            self.at_returns.append(self.frame.expected.copy())
            self.code.jump(self._returned)
        elif statement.keyword == "return" or not self._loops:
            raise Unsupported("it returns")
        else:
            self.code.jump(self._loops[-1][statement.keyword == "break"])


def _is_case(subject: Numeric, label: Numeric) -> Flag:
    if isinstance(subject, Number) and isinstance(label, Number):
        if not (subject.imaginary or label.imaginary):
            return subject.real.eq(label.real)
    elif subject.kind in TEXTS and label.kind in TEXTS:
        return questions.are_equal(as_grid(subject), as_grid(label))
    raise Unsupported("it has a switch on other than single numbers or text")


_STATEMENTS: dict[type, Callable[[Statements, Any], bool | None]] = {
    t.Evaluate: Statements._evaluate,
    t.If: Statements._if,
    t.Switch: Statements._switch,
    t.For: Statements._for,
    t.While: Statements._while,
    t.DoUntil: Statements._do,
    t.Jump: Statements._jump,
    # Native code raises nothing: the bytecode runs an iteration that would.
    t.Try: lambda self, statement: self.block(statement.body),
}
