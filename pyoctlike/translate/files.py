"""A whole .m file as a Python module: its docstring, imports, functions and script."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache

from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.translate.builtin_facts import READ_CALL_COUNTS
from pyoctlike.translate.expressions import Expressions, parameter_names
from pyoctlike.translate.flow import UNDEFINED, Flow
from pyoctlike.translate.inference import Inference
from pyoctlike.translate.lines import Lines
from pyoctlike.translate.literals import comment_text, docstring_lines
from pyoctlike.translate.meanings import CALL_COUNTS, Meanings
from pyoctlike.translate.model import OUTPUTS, Callee, Surroundings, Translation
from pyoctlike.translate.references import References
from pyoctlike.translate.scope import Scope, own_nodes
from pyoctlike.translate.statements import Statements
from pyoctlike.values.names import python_name


class FileWriter:
    def __init__(self, file: t.File, surroundings: Surroundings, own_name: str | None) -> None:
        """`own_name` is the file's, which names its first function whatever that says."""
        self.file = file
        self.surroundings = surroundings
        self.references = References()
        self.functions = [node for each in file.body for node in _functions_in(each)]
        if file.is_function_file and own_name and own_name.isidentifier():
            self.functions[0].name = own_name
        self.local = {each.name: each for each in self.functions}
        self.find = cache(self._find)
        self.notes_errors = surroundings.keeps_ans
        self.scopes: list[Scope] = []
        self.script_variables: Collection[str] = ()

    def _find(self, name: str) -> Callee | None:
        if name in self.local:
            return Callee("local", "function" if self.local[name].outputs else "command")
        return self.surroundings.find(name)

    def write(self) -> Translation:
        body = list(self.file.body)
        names = (node.name for each in body for node in walk(each) if type(node) is t.Name)
        self.notes_errors |= any(name.startswith("lasterr") for name in names)
        is_script = not self.file.is_function_file
        heading = _take_help(body) if is_script or _has_own_help(self.functions[0]) else []
        introductions = _take_introductions(body)
        script = self._script(body) if is_script else None
        definitions = Lines()
        for function in self.functions:
            definitions.gap(2)
            self._function(definitions, function, introductions.get(function, []))
        if script is None:
            script = Lines()
            for comment in (each for each in body if type(each) is t.Comment):
                script.raw(comment_text(comment.text), comment.line)
        lines = self._heading(heading)
        for part, gap in ((definitions, 2), (script, 2 if self.functions else 1)):
            if part.texts:
                lines.gap(gap)
                lines.extend(part)
        lines.trim()
        # Python would take such a comment on its first two lines for the file's encoding.
        lines.texts[:2] = [re.sub(r"^(\s*#.*coding)([:=])", r"\1 \2", x) for x in lines.texts[:2]]
        problems = sorted(self.references.problems, key=lambda problem: problem.line)
        variables = frozenset(
            name for each in self.scopes for name in each.assigned | each.inherited
        )
        shared = frozenset(
            name for each in self.scopes for name, kept in each.storage.items() if kept == "GLOBAL"
        )
        text = "\n".join(lines.texts) + "\n"
        return Translation(text, lines.origins, is_script, problems, variables, shared)

    def _heading(self, comments: list[t.Comment]) -> Lines:
        lines = Lines()
        _write_docstring(lines, comments)
        for group in self.references.import_lines():
            lines.gap(1)
            for code in group:
                lines.statement(code, 0)
        return lines

    def _statements(self, body: t.Block, function: t.Function | None, lines: Lines) -> Statements:
        scope = Scope(body, function, self.surroundings, self.find)
        self.scopes.append(scope)
        kinds = Inference(Meanings(Flow(scope)))
        expressions = Expressions(kinds, self.references, self.script_variables)
        return Statements(expressions, lines, self.notes_errors)

    def _script(self, body: t.Block) -> Lines:
        lines = Lines()
        statements = self._statements(body, None, lines)
        evaluated = [each for each in body if not isinstance(each, t.Comment | t.Blank)]
        count = self.surroundings.outputs
        if count and evaluated and type(last := evaluated[-1]) is t.Evaluate:
            statements.block(body[: body.index(last)])
            value = statements.assignments.outputs(last.expression, count)
            lines.statement(f"{OUTPUTS} = {value.text}", last.line)
        else:
            statements.block(body)
        for name in statements.expressions.unset:
            self.references.late(name)
        self.script_variables = statements.scope.assigned | statements.expressions.unset
        return lines

    def _function(self, lines: Lines, function: t.Function, above: list[t.Comment]) -> None:
        body = list(function.body)
        help_text = _take_help(body)
        if not help_text and function is self.functions[0] and self.file.is_function_file:
            help_text, above = above, []
        inner = Lines(indent=4)
        statements = self._statements(body, function, inner)
        self._check_nested(function, statements.scope)
        self._defaults(function, statements)
        statements.block(body)
        code = [each for each in body if not isinstance(each, t.Comment | t.Blank | t.Function)]
        if function.outputs and not (code and getattr(code[-1], "keyword", "") == "return"):
            inner.trim()
            inner.statement(statements.leave(), function.last_line)
        for comment in above:
            lines.raw(comment_text(comment.text), comment.line)
        lines.raw(f"@{self.references.helper('function')}", function.line)
        header = f"def {python_name(function.name)}({_signature(function, statements.scope)}):"
        with lines.block(header, function.line, function.comments):
            _write_docstring(lines, help_text)
            for line in self._preamble(function, statements):
                lines.statement(line, function.line)
            lines.extend(inner)

    def _defaults(self, function: t.Function, statements: Statements) -> None:
        for name, value in function.defaults.items():
            test = f'if not {self.references.helper("exist")}("{name}", "var"):'
            with statements.lines.block(test, function.line):
                default = (
                    f"{self.references.helper('Matrix')}({statements.expressions.text(value)})"
                )
                statements.lines.statement(f"{python_name(name)} = {default}", function.line)

    def _preamble(self, function: t.Function, statements: Statements) -> list[str]:
        flow, helper = statements.flow, self.references.helper
        missing = {each.name for each in flow.returned if each.flags & UNDEFINED}
        missing |= statements.expressions.unset | ({"ans"} & statements.scope.mentioned)
        missing -= {*function.parameters, *statements.scope.storage}
        lines = [f'{python_name(name)} = {helper("Unset")}("{name}")' for name in sorted(missing)]
        if "varargout" in function.outputs:
            lines.append(f"varargout = {helper('Cell')}()")
        written = [python_name(name) for name, each in flow.parameters.items() if each.boxed]
        return lines + [f"{name} = {name}.copy()" for name in written]

    def _check_nested(self, function: t.Function, scope: Scope) -> None:
        """A nested function that shares no variable is just a subfunction."""
        for inner in (node for node in own_nodes(function.body) if type(node) is t.Function):
            names = {node.name for node in walk(inner) if type(node) is t.Name}
            shared = sorted(names & scope.assigned - {*inner.parameters, *inner.outputs})
            if shared:
                what = f"a nested function that shares the variable '{shared[0]}'"
                inner.body.insert(0, t.Unsupported(what, line=inner.line))


def _functions_in(statement: t.Statement) -> list[t.Function]:
    if isinstance(statement, t.Evaluate | t.Comment | t.Blank):
        return []
    return [node for node in walk(statement) if type(node) is t.Function]


def _signature(function: t.Function, scope: Scope) -> str:
    reads_counts = bool(scope.mentioned & READ_CALL_COUNTS)
    supplied = [
        name
        for name in CALL_COUNTS
        if name not in function.parameters and (reads_counts or name in scope.mentioned)
    ]
    supplied += ["persistent"] if "persistent" in scope.storage.values() else []
    return ", ".join(parameter_names(function.parameters) + (["*", *supplied] if supplied else []))


def _has_own_help(function: t.Function) -> bool:
    return bool(function.body) and type(function.body[0]) is t.Comment


def _take_help(body: t.Block) -> list[t.Comment]:
    """Removes the block of comments that `body` starts with."""
    comments: list[t.Comment] = []
    while body and type(body[0]) is t.Comment:
        comments.append(body[0])
        del body[0]
    return comments


def _take_introductions(body: t.Block) -> dict[t.Function, list[t.Comment]]:
    """Removes the comments that stand right above each function, to move with it."""
    introductions: dict[t.Function, list[t.Comment]] = {}
    kept: t.Block = []
    for statement in body:
        if type(statement) is t.Function:
            above = introductions[statement] = []
            while kept and isinstance(kept[-1], t.Comment | t.Blank):
                if type(last := kept.pop()) is t.Comment:
                    above.insert(0, last)
        kept.append(statement)
    body[:] = kept
    return introductions


def _write_docstring(lines: Lines, comments: list[t.Comment]) -> None:
    texts = docstring_lines([comment.text for comment in comments]) if comments else []
    for at, text in enumerate(texts):
        lines.raw(text, comments[min(at, len(comments) - 1)].line)
