"""A whole .m file as a Python module: its docstring, imports, functions and script."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cache

from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.translate.expressions import Expressions
from pyoctlike.translate.flow import Flow
from pyoctlike.translate.functions import functions_in, write_function
from pyoctlike.translate.help_text import (
    has_own_help,
    take_help,
    take_introductions,
    write_docstring,
)
from pyoctlike.translate.inference import Inference
from pyoctlike.translate.lines import Lines
from pyoctlike.translate.meanings import Meanings
from pyoctlike.translate.model import OUTPUTS, Callee, Surroundings, Translation
from pyoctlike.translate.references import References
from pyoctlike.translate.scope import Scope
from pyoctlike.translate.statements import Statements
from pyoctlike.values.names import python_name


class FileWriter:
    def __init__(self, file: t.File, surroundings: Surroundings, own_name: str | None) -> None:
        """`own_name` is the file's, which names its first function whatever that says."""
        self.file = file
        self.surroundings = surroundings
        self.references = References()
        self.functions = functions_in(file.body)
        if file.is_function_file and own_name and own_name.isidentifier():
            self.functions[0].name = own_name
        nodes = [node for statement in file.body for node in walk(statement)]
        self.local = {each.name: each for each in nodes if type(each) is t.Function}
        self.find = cache(self._find)
        seen: set[str] = set()
        for function in self.functions if not file.is_function_file else ():
            if function.name in seen:
                what = f"defining '{function.name}' a second time in one script"
                function.body.insert(0, t.Unsupported(what, line=function.line))
            seen.add(function.name)
        self.scopes: list[Scope] = []
        self.script_variables: Collection[str] = ()

    def _find(self, name: str) -> Callee | None:
        if name in self.local:
            role = "function" if self.local[name].outputs else "command"
            names = {node.name for node in walk(self.local[name]) if type(node) is t.Name}
            return Callee("local", role, reaches_caller=bool(names & {"assignin", "evalin"}))
        return self.surroundings.find(name)

    def write(self) -> Translation:
        body = list(self.file.body)
        is_script = not self.file.is_function_file
        heading = take_help(body) if is_script or has_own_help(self.functions[0]) else []
        introductions = take_introductions(body)
        if not is_script and not has_own_help(main := self.functions[0]):
            main.body[:0] = introductions.pop(main)
        script = self._script(body) if is_script else Lines()
        if not is_script:
            script.comments([each for each in body if type(each) is t.Comment])
        definitions = Lines()
        for function in self.functions:
            definitions.gap(2)
            write_function(definitions, function, introductions.get(function, []), self._statements)
        if not is_script and not (main.parameters or main.outputs):
            # Such a function is a program, which Python should run as Octave does.
            script.gap(1)
            with script.block('if __name__ == "__main__":', main.line):
                script.statement(f"{python_name(main.name)}()", main.line)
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
        write_docstring(lines, comments)
        for group in self.references.import_lines():
            lines.gap(1)
            for code in group:
                lines.statement(code, 0)
        return lines

    def _statements(
        self, body: t.Block, function: t.Function | None, lines: Lines, shared: Iterable[str] = ()
    ) -> Statements:
        scope = Scope(body, function, self.surroundings, self.find, shared)
        self.scopes.append(scope)
        kinds = Inference(Meanings(Flow(scope)))
        expressions = Expressions(kinds, self.references, self.script_variables)
        return Statements(expressions, lines)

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
