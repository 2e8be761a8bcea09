"""A `classdef` as a Python class."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from pyoctlike.backends.bytecode.classes import attributes_of, make_constructor
from pyoctlike.backends.help_text import take_help, take_introductions, write_docstring
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.readable.references import References
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.values.names import python_name


def members_of(node: t.Classdef, keyword: str) -> Iterator[tuple[t.Section, t.Statement]]:
    sections = (x for x in node.body if type(x) is t.Section and x.keyword == keyword)
    return ((section, each) for section in sections for each in section.body)


def methods_of(node: t.Classdef) -> list[t.Function]:
    return [each for _, each in members_of(node, "methods") if type(each) is t.Function]


def properties_of(node: t.Classdef) -> list[t.Member]:
    return [each for _, each in members_of(node, "properties") if type(each) is t.Member]


def declared_methods(node: t.Classdef) -> list[t.Member]:
    """Those that are abstract, or in files of their own."""
    return [each for _, each in members_of(node, "methods") if type(each) is t.Member]


class ClassWriter:
    def __init__(
        self,
        node: t.Classdef,
        references: References,
        define: Callable[[Lines, t.Function, list[t.Comment], list[str]], None],
        value_text: Callable[[t.Expression], str],
    ) -> None:
        """`define` writes a function below some decorators, and `value_text` an expression."""
        self._node, self._references = node, references
        self._define, self._value_text = define, value_text
        self._name = node.name.rpartition(".")[2]

    def write(self, lines: Lines, package: str) -> None:
        node, references = self._node, self._references
        body = list(node.body)
        options = self._options(node.attributes) + [f'package="{package}"'] * bool(package)
        decorator = references.helper("classdef") + (f"({', '.join(options)})" if options else "")
        parents = ", ".join(
            references.helper("HandleClass") if each == "handle" else references.dotted(each)
            for each in node.superclasses
        )
        lines.gap(2)
        lines.statement(f"@{decorator}", node.line)
        header = f"class {python_name(self._name)}{f'({parents})' if parents else ''}:"
        with lines.block(header, node.line, node.comments):
            write_docstring(lines, take_help(body))
            sections = [each for each in body if type(each) is t.Section]
            # A property must be there before the methods that get and set it.
            for section in sorted(sections, key=lambda each: each.keyword != "properties"):
                if section.keyword == "properties":
                    self._properties(lines, section)
                elif section.keyword == "methods":
                    self._methods(lines, section)
            lines.comments([each for each in body if type(each) is t.Comment])

    def _options(self, attributes: Mapping[str, t.Expression]) -> list[str]:
        given = attributes_of(attributes, self._references.file_name).items()
        return [f"{k}={string_text(v) if type(v) is str else repr(v)}" for k, v in given]

    def _properties(self, lines: Lines, section: t.Section) -> None:
        if not lines.texts[-1].startswith("class "):
            lines.gap(1)
        for each in section.body:
            if type(each) is t.Comment:
                lines.comments([each])
            elif type(each) is t.Member:
                parts = [] if each.default is None else [self._default(each.default)]
                made = ", ".join(parts + self._options(section.attributes))
                text = f"{python_name(each.name)} = {self._references.helper('Property')}({made})"
                lines.statement(text, each.line, each.comments)

    def _default(self, value: t.Expression) -> str:
        """One that calls something is put off, as it may need the class itself."""
        named = (t.Name, t.FunctionHandle, t.ClassQuery)
        names = {getattr(each, "name", "") for each in walk(value) if type(each) in named}
        return "lambda: " * bool(names - {"true", "false"}) + self._value_text(value)

    def _methods(self, lines: Lines, section: t.Section) -> None:
        body, options = list(section.body), self._options(section.attributes)
        introductions = take_introductions(body)
        declared = [each for each in body if type(each) is t.Member]
        mark = (
            f"{self._references.helper('method')}({', '.join(options)})"
            if options or declared
            else ""
        )
        marks = [mark] if options else []
        if declared and not lines.texts[-1].startswith("class "):
            lines.gap(1)
        for each in declared:
            lines.statement(f"{python_name(each.name)} = {mark}", each.line, each.comments)
        for function in (each for each in body if type(each) is t.Function):
            role, _, name = function.name.rpartition(".")
            if function.name == self._name:
                self._construct_parents(function)
            function.name = name
            decorators = [f"{python_name(name)}.{role}ter"] if role else marks
            self._define(lines, function, introductions.get(function, []), decorators)

    def _construct_parents(self, function: t.Function) -> None:
        """The written constructor calls that of each superclass, where Octave's need not."""
        called = make_constructor(function, self._references.file_name)
        name, line = function.outputs[0], function.line
        start = len(take_help(list(function.body)))
        for parent in reversed(self._node.superclasses):
            if parent not in (*called, "handle"):
                call = t.Index(t.Superclass("", parent), [t.Name(name, line=line)], line=line)
                assignment = t.Assignment(t.Name(name, line=line), call, line=line)
                function.body.insert(
                    start, t.Evaluate(assignment, False, line=line, last_line=line)
                )
