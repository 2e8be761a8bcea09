"""The body of a script or function as lines of Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyoctlike.analysis.definitions import Definition
from pyoctlike.analysis.flow import has_return
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.literals import is_whole_literal
from pyoctlike.backends.readable.assignments import Assignments
from pyoctlike.backends.readable.code import NOT
from pyoctlike.backends.readable.expressions import Expressions
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import (
    cleanup_depth,
    has_jump,
    own_nodes,
    root_name,
    targets_of,
    ungrouped,
)
from pyoctlike.values.names import python_field, python_name


class Statements:
    def __init__(self, expressions: Expressions, lines: Lines) -> None:
        self.expressions = expressions
        self.assignments = Assignments(expressions)
        self.flow, self.scope = expressions.flow, expressions.scope
        self.helper = expressions.helper
        self.lines = lines
        self._loops: list[t.Statement] = []
        # Writes a function where it stands, if it is not written at the top of the file.
        self.define: Callable[[t.Function], None] = lambda _: None
        # Whether `return` raises Returned, so that the outputs are read only after all else.
        self.returns_late = self.scope.function is not None and self._needs_late_return()

    def _needs_late_return(self) -> bool:
        """So it is if `eval` may return, or a cleanup may change the outputs after a `return`."""
        nodes, outputs = (
            self.scope.nodes,
            self.scope.function.outputs if self.scope.function else [],
        )
        texts = (node.value for node in nodes if type(node) is t.String)
        if {"workspace", "counts"} <= self.scope.effects and any("return" in x for x in texts):
            return True
        protected = (x for x in nodes if type(x) is t.UnwindProtect and has_return(x.body))
        cleanups = [node for each in protected for node in own_nodes(each.cleanup)]
        if cleanups and self.scope.storage.keys() & set(outputs):
            return True
        if outputs and any(map(self.scope.effects_on_variables, cleanups)):
            return True
        return any(root_name(each) in outputs for node in cleanups for each in targets_of(node))

    def block(self, body: t.Block) -> None:
        for statement in body:
            for definition in self.flow.preludes.get(statement, ()):
                if definition.makes_box:
                    self.lines.statement(self.assignments.prelude(definition), statement.line)
            _WRITERS[type(statement)](self, statement)

    def _write(self, codes: list[str], statement: t.Statement) -> None:
        for at, code in enumerate(codes):
            self.lines.statement(code, statement.line, () if at else statement.comments)

    def _suite(self, header: str, statement: t.Statement, body: t.Block) -> None:
        with self.lines.block(header, statement.line, statement.comments):
            self.block(body)

    def _condition(self, test: t.Expression, is_loose: bool = True) -> str:
        if type(test) is t.Number and test.value == 1 and is_whole_literal(test):
            return "True"
        return self.expressions.test(test, is_condition=is_loose).text

    def _evaluate(self, statement: t.Evaluate) -> None:
        self._write(self.assignments.evaluate(statement), statement)

    def _if(self, statement: t.If) -> None:
        for at, clause in enumerate(statement.clauses):
            word = "elif" if at else "if"
            header = "else:" if clause.test is None else f"{word} {self._condition(clause.test)}:"
            comments = clause.comments or (() if at else statement.comments)
            with self.lines.block(header, clause.line or statement.line, comments):
                self.block(clause.body)

    def _switch(self, statement: t.Switch) -> None:
        subject = f"{self.helper('switch')}({self.expressions.text(statement.subject)})"
        if not statement.clauses:
            self._write([subject], statement)
            return
        with self.lines.block(f"match {subject}:", statement.line, statement.comments):
            for clause in statement.clauses:
                self._suite(f"case {self._pattern(clause.test)}:", clause, clause.body)

    def _pattern(self, test: t.Expression | None) -> str:
        if test is None:
            return "_"
        node = ungrouped(test)
        is_set = type(node) is t.Brackets and node.is_cell
        options = [each for row in getattr(node, "rows", ()) for each in row] if is_set else [node]
        if options and all(map(_is_literal_pattern, options)):
            return " | ".join(map(self.expressions.text, options))
        return f"selector if selector == {self.expressions.code(node).above(NOT + 2)}"

    def _for(self, loop: t.For) -> None:
        expressions, values = self.expressions, ungrouped(loop.values)
        targets = targets_of(loop)
        walked = expressions.text(values)
        never = self.flow.never_run.get(loop)
        if never is not None and never.name not in self.scope.storage and self._is_seen(never):
            # After a loop that never ran, Octave's variable is empty.
            name = python_name(never.name)
            reads_itself = any(getattr(x, "name", "") == never.name for x in own_nodes([values]))
            if type(values) is t.Range and not reads_itself:
                self.lines.statement(f"{name} = {self.helper('colon')}(1, 0)", loop.line)
            else:
                walked = f"{name} := {expressions.wrapped(values).text}"
                walked = f"({walked})" if type(values) is t.Range else walked
        if loop.key is not None:
            walked = f"{self.helper('fields_of')}({walked})"
        elif type(values) is not t.Range:
            walked = f"{self.helper('each')}({walked})"
        names = ", ".join(map(self.expressions.targets.text, targets))
        self._loops.append(loop)
        with self.lines.block(f"for {names} in {walked}:", loop.line, loop.comments):
            for copy in expressions.targets.copies(targets):
                self.lines.statement(copy, loop.line)
            self.block(loop.body)
        self._loops.pop()

    def _is_seen(self, definition: Definition) -> bool:
        """An open script's caller may read it too."""
        return self.scope.is_open or self.expressions.names.may_be_seen(definition)

    def _while(self, loop: t.While) -> None:
        self._loops.append(loop)
        self._suite(f"while {self._condition(loop.test)}:", loop, loop.body)
        self._loops.pop()

    def _do(self, loop: t.DoUntil) -> None:
        self._loops.append(loop)
        if _continues_under_guard(loop):
            # The test must run outside the `try`, and after the cleanup.
            flag = f"_first{len(self._loops)}"
            self.lines.statement(f"{flag} = True", loop.line)
            test = self.expressions.test(loop.test).above(NOT)
            with self.lines.block(f"while {flag} or not {test}:", loop.test.line, loop.comments):
                self.lines.statement(f"{flag} = False", loop.line)
                self.block(loop.body)
        else:
            with self.lines.block("while True:", loop.line, loop.comments):
                self.block(loop.body)
                self._until(loop)
        self._loops.pop()

    def _until(self, loop: t.DoUntil) -> None:
        with self.lines.block(f"if {self._condition(loop.test, False)}:", loop.test.line):
            self.lines.statement("break", loop.test.line)

    def _try(self, statement: t.Try) -> None:
        self._suite("try:", statement, statement.body)
        name = statement.error_name
        line = name.line if name else _first_line(statement.handler, statement.last_line)
        with self.lines.block("except Exception:", line):
            if name is not None:
                target = self.expressions.targets.text(name)
                self.lines.statement(f"{target} = {self.helper('caught')}()", line)
            else:
                self.lines.statement(f"{self.helper('caught')}()", line)
            self.block(statement.handler)

    def _unwind_protect(self, statement: t.UnwindProtect) -> None:
        lines, line = self.lines, _first_line(statement.cleanup, statement.last_line)
        if not has_jump(statement.cleanup):
            self._suite("try:", statement, statement.body)
            with lines.block("finally:", line):
                self.block(statement.cleanup)
            return
        # A jump out of Python's `finally` would drop the error that is on its way.
        flag = f"_failed{cleanup_depth(statement)}"
        lines.statement(f"{flag} = False", statement.line)
        self._suite("try:", statement, statement.body)
        with lines.block("except BaseException:", line):
            lines.statement(f"{flag} = True", line)
            lines.statement("raise", line)
        with lines.block("finally:", line):
            with lines.block("try:", line):
                self.block(statement.cleanup)
            with lines.block("finally:", line), lines.block(f"if {flag}:", line):
                lines.statement("raise", line)

    def _jump(self, statement: t.Jump) -> None:
        if statement.keyword == "return" or not self._loops:
            late = self.returns_late and f"raise {self.helper('Returned')}"
            self._write([late or self.leave()], statement)
            return
        if statement.keyword == "continue" and isinstance(loop := self._loops[-1], t.DoUntil):
            if not _continues_under_guard(loop):
                self._until(loop)
        self._write([statement.keyword], statement)

    def leave(self) -> str:
        if self.scope.function is None:
            return f"{self.helper('end_script')}()"
        outputs = [
            self.expressions.variable(name) + ".at[:]" * (name == "varargout")
            for name in self.scope.function.outputs
        ]
        return f"return {', '.join(outputs)}".rstrip()

    def _declare(self, statement: t.Declare) -> None:
        if statement.keyword == "persistent" and self.scope.function is None:
            self._unsupported(statement, "'persistent' outside a function")
            return
        holder = self.helper("GLOBAL") if statement.keyword == "global" else "persistent"
        declare = f"{self.helper('declare')}({holder}"
        plain = [f'"{name}"' for name, value in statement.names if value is None]
        self._write([f"{declare}, {', '.join(plain)})"] if plain else [], statement)
        for name, value in statement.names:
            if value is not None:
                comments = () if plain else statement.comments
                with self.lines.block(f'if {declare}, "{name}"):', statement.line, comments):
                    first = f"{holder}.{python_field(name)} = {self.expressions.text(value)}"
                    self.lines.statement(first, statement.line)

    def _unsupported(self, statement: t.Statement, what: str) -> None:
        self._write([self.expressions.references.unsupported(what, statement.line)], statement)


def _continues_under_guard(loop: t.DoUntil) -> bool:
    guards = [each for each in own_nodes(loop.body) if isinstance(each, t.Try | t.UnwindProtect)]
    return any(type(each) is t.Jump and each.keyword == "continue" for each in own_nodes(guards))


def _first_line(body: t.Block, otherwise: int) -> int:
    return body[0].line if body else otherwise


def _is_literal_pattern(node: t.Expression) -> bool:
    if type(node) is t.Unary and node.operator == "-":
        return type(node.operand) is t.Number and _is_literal_pattern(node.operand)
    if type(node) is t.Number:
        return not node.imaginary and not node.integer_class
    return type(node) is t.String and not (node.double_quoted and "\\" in node.value)


_WRITERS: dict[type, Callable[[Statements, Any], None]] = {
    t.Comment: lambda self, node: self.lines.comments([node]),
    t.Blank: lambda self, node: self.lines.blank(node.line),
    t.Evaluate: Statements._evaluate,
    t.If: Statements._if,
    t.Switch: Statements._switch,
    t.For: Statements._for,
    t.While: Statements._while,
    t.DoUntil: Statements._do,
    t.Try: Statements._try,
    t.UnwindProtect: Statements._unwind_protect,
    t.Jump: Statements._jump,
    t.Declare: Statements._declare,
    t.Unsupported: lambda self, node: self._unsupported(node, node.what),
    t.Function: lambda self, node: self.define(node),
}
