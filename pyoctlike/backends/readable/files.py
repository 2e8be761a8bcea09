"""A whole .m file as a Python module: its docstring, imports, functions and script."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache

from pyoctlike.analysis.callees import Surroundings
from pyoctlike.analysis.flow import Flow
from pyoctlike.analysis.resolution import with_local_functions
from pyoctlike.analysis.scope import Scope, Storage, nested_functions
from pyoctlike.backends.help_text import (
    has_own_help,
    take_help,
    take_introductions,
    write_docstring,
)
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.readable.expressions import Expressions
from pyoctlike.backends.readable.functions import write_function
from pyoctlike.backends.readable.inference import Inference
from pyoctlike.backends.readable.meanings import Meanings
from pyoctlike.backends.readable.model import Translation
from pyoctlike.backends.readable.references import References
from pyoctlike.backends.readable.statements import Statements
from pyoctlike.syntax import tree as t
from pyoctlike.values.names import python_name


class FileWriter:
    def __init__(self, file: t.File, surroundings: Surroundings, own_name: str | None) -> None:
        """`own_name` is the file's, which names its first function whatever that says."""
        self.file = file
        self.references = References()
        self.functions = nested_functions(file.body)
        if file.is_function_file and own_name and own_name.isidentifier():
            self.functions[0].name = own_name
        self.surroundings = with_local_functions(
            file, surroundings._replace(find=cache(surroundings.find))
        )
        seen: set[str] = set()
        for function in self.functions if not file.is_function_file else ():
            if function.name in seen:
                what = f"defining '{function.name}' a second time in one script"
                function.body.insert(0, t.Unsupported(what, line=function.line))
            seen.add(function.name)
        self.scopes: list[Scope] = []
        self.script_variables: Collection[str] = ()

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
            name
            for each in self.scopes
            for name, kept in each.storage.items()
            if kept is Storage.GLOBAL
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
        self, body: t.Block, function: t.Function | None, lines: Lines, shared: Collection[str] = ()
    ) -> Statements:
        scope = Scope(body, function, self.surroundings, shared)
        self.scopes.append(scope)
        kinds = Inference(Meanings(Flow(scope, has_preludes=True)))
        expressions = Expressions(kinds, self.references, self.script_variables)
        return Statements(expressions, lines)

    def _script(self, body: t.Block) -> Lines:
        lines = Lines()
        statements = self._statements(body, None, lines)
        statements.block(body)
        for name in statements.expressions.unset:
            self.references.late(name)
        self.script_variables = statements.scope.assigned | statements.expressions.unset
        return lines
