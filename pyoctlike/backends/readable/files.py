"""A whole .m file as a Python module: its docstring, imports, functions and script."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

from pyoctlike.analysis.callees import Callee, Surroundings
from pyoctlike.analysis.resolution import with_local_functions
from pyoctlike.analysis.scope import nested_functions
from pyoctlike.backends.help_text import (
    has_own_help,
    take_help,
    take_introductions,
    write_docstring,
)
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.readable.classes import ClassWriter, methods_of, properties_of
from pyoctlike.backends.readable.expressions import Expressions
from pyoctlike.backends.readable.facts import Facts, declared_global
from pyoctlike.backends.readable.functions import write_function
from pyoctlike.backends.readable.model import Translation
from pyoctlike.backends.readable.names import Names
from pyoctlike.backends.readable.references import References
from pyoctlike.backends.readable.spread import with_evaluated
from pyoctlike.backends.readable.statements import Statements
from pyoctlike.records import record_of
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import Node, own_nodes, root_name, targets_of
from pyoctlike.values.names import python_name


class FileWriter:
    def __init__(
        self,
        file: t.File,
        surroundings: Surroundings,
        own_name: str,
        facts: Facts,
        is_method: bool = False,
    ) -> None:
        """`own_name` is the file's, which names its first function whatever that says."""
        self.file, self.facts = file, facts
        self.references = References(own_name, self._is_taken)
        self.functions = nested_functions(file.body)
        # In a method's file, its own name is dispatched as it is anywhere else.
        self._method = own_name if is_method and file.is_function_file else ""
        if file.is_function_file and own_name.isidentifier():
            self.functions[0].name = own_name
        counts = Counter(each.name for each in self.functions if not file.is_function_file)
        # These are written where they stand, since each takes the place of the one before.
        self._redefined = {name for name, count in counts.items() if count > 1}
        self.surroundings = surroundings._replace(
            find=cache(self._finder(with_local_functions(file, surroundings))),
            handles_reach_variables=facts.handles_reach_variables,
        )
        self._script: Expressions | None = None
        self._variables: set[str] = set()

    def _finder(self, surroundings: Surroundings) -> Callable[[str], Callee | None]:
        def find(name: str) -> Callee | None:
            found = self.facts.completed(name, surroundings.find(name))
            is_local = found and found.origin == "local" and name != self._method
            if name in self.facts.dispatched and not is_local:
                return Callee("file", "function", reads_nargout=True)
            return found._replace(role="function") if found and name in self._redefined else found

        return find

    def _nodes(self) -> Iterator[Node]:
        methods = methods_of(self.file.classdef) if self.file.classdef else []
        return chain(walk(self.file), *map(walk, methods))

    @cached_property
    def _own_names(self) -> set[str]:
        names: set[str] = set()
        if self.file.classdef:
            names.update(each.name for each in properties_of(self.file.classdef))
        for node in self._nodes():
            names.update(map(root_name, targets_of(node)))
            if isinstance(node, t.Function | t.AnonymousFunction):
                names.update(node.parameters, getattr(node, "outputs", ()))
            elif type(node) is t.Name and not record_of(node.name):
                names.add(node.name)
        return names

    def _is_taken(self, name: str) -> bool:
        if name in self._own_names or name in self.surroundings.variables or self._is_hidden(name):
            return True
        callee, script = self.surroundings.find(name), self._script
        if callee is None or callee.origin != "builtin":
            return callee is not None
        # A data file may well have a variable `times`.
        return script is not None and (script.flow.has_barrier or script.scope.is_open)

    def _is_hidden(self, name: str) -> bool:
        script = self._script
        return script is not None and (name in script.scope.assigned or name in script.unset)

    def write(self) -> Translation:
        body = list(self.file.body)
        is_script = not self.file.is_function_file
        heading = take_help(body) if is_script or has_own_help(self.functions[0]) else []
        introductions = take_introductions(body)
        if not is_script and not has_own_help(main := self.functions[0]):
            main.body[:0] = introductions.pop(main)
        script = self._write_script(body, introductions) if is_script else Lines()
        if not is_script:
            script.comments([each for each in body if type(each) is t.Comment])
        definitions = Lines()
        for function in self.functions:
            if function.name not in self._redefined:
                is_method = function.name == self._method
                marks = [self.references.helper("dispatched")] if is_method else []
                self._define(definitions, function, introductions.get(function, []), marks)
        self.references.on_path.discard(self._method)
        if not is_script and not (main.parameters or main.outputs or self._method):
            # Such a function is a program, which Python should run as Octave does.
            script.gap(1)
            with script.block('if __name__ == "__main__":', main.line):
                script.statement(f"{python_name(main.name)}()", main.line)
        return self._assembled(heading, definitions, script, is_script)

    def write_class(self, node: t.Classdef, package: str) -> Translation:
        body, definitions = list(self.file.body), Lines()
        self.references.own_class = "" if package else self.references.file_name
        heading, introductions = take_help(body), take_introductions(body)
        ClassWriter(node, self.references, self._define, self._value_text).write(
            definitions, package
        )
        for function in self.functions:
            self._define(definitions, function, introductions.get(function, []))
        return self._assembled(heading, definitions, Lines(), False)

    def _value_text(self, value: t.Expression) -> str:
        body: t.Block = [t.Evaluate(t.Assignment(t.Name("~"), value), False)]
        names = self._resolve(body, t.Function("", [], [], body))
        return self._statements(names, Lines()).expressions.text(value)

    def _assembled(
        self, heading: list[t.Comment], definitions: Lines, script: Lines, is_script: bool
    ) -> Translation:
        lines = self._heading(heading)
        for part, gap in ((definitions, 2), (script, 2 if definitions.texts else 1)):
            if part.texts:
                lines.gap(gap)
                lines.extend(part)
        lines.trim()
        # Python would take such a comment on its first two lines for the file's encoding.
        lines.texts[:2] = [re.sub(r"^(\s*#.*coding)([:=])", r"\1 \2", x) for x in lines.texts[:2]]
        problems = sorted(self.references.problems, key=lambda problem: problem.line)
        text = "\n".join(lines.texts) + "\n"
        shared = frozenset(declared_global(with_evaluated(self._nodes())))
        variables = frozenset(self._variables)
        return Translation(text, lines.origins, is_script, problems, variables, shared)

    def _heading(self, comments: list[t.Comment]) -> Lines:
        lines = Lines()
        write_docstring(lines, comments)
        self.references.write_imports(lines)
        return lines

    def _resolve(self, body: t.Block, function: t.Function | None) -> Names:
        nodes = list(own_nodes(body))
        evaluated = declared_global(set(with_evaluated(nodes)).difference(nodes))
        given = self.surroundings.maybe_global if function is None else ()
        mentioned = {node.name for node in nodes if type(node) is t.Name}
        late = evaluated | {name for name in mentioned if name in given}
        names = Names(body, function, self.surroundings._replace(maybe_global=late))
        scripts = (names.scope.find(name) for name in mentioned - names.scope.assigned)
        names.scope.keeps_ans |= any(each and "ans" in each.variables for each in scripts)
        return names

    def _define(
        self,
        lines: Lines,
        function: t.Function,
        above: list[t.Comment],
        decorators: Sequence[str] = (),
    ) -> None:
        lines.gap(1 if lines.indent else 2)
        names = self._resolve(function.body, function)
        write_function(lines, function, above, names, self._statements, decorators)

    def _statements(self, names: Names, lines: Lines) -> Statements:
        self._variables |= names.scope.assigned | names.scope.inherited
        self._variables |= names.scope.mentioned & {"ans"}
        hidden = self._is_hidden if names.scope.function else lambda _: False
        return Statements(Expressions(names, self.facts, self.references, hidden), lines)

    def _write_script(self, body: t.Block, above: dict[t.Function, list[t.Comment]]) -> Lines:
        lines = Lines()
        statements = self._statements(self._resolve(body, None), lines)
        self._script = statements.expressions

        def define(function: t.Function) -> None:
            if function.name in self._redefined:
                self._define(lines, function, above.get(function, []))
                lines.gap(1 if lines.indent else 2)

        statements.define = define
        statements.block(body)
        for name in statements.expressions.unset:
            self.references.late(name)
        return lines
