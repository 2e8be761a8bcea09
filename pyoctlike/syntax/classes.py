"""Tokens to a `classdef`."""

from __future__ import annotations

from abc import ABC, abstractmethod

from pyoctlike.syntax import tree
from pyoctlike.syntax.expressions import ExpressionParser
from pyoctlike.syntax.lexer import Token

_SECTIONS = ("properties", "methods", "events", "enumeration")
_LINE_ENDS = frozenset({";", ",", "\n"})


class ClassParser(ExpressionParser, ABC):
    """The grammar of a class, less that of the functions in it."""

    @abstractmethod
    def _functions(self) -> tree.Block: ...

    @abstractmethod
    def _signature(self, keyword: Token) -> tree.Function: ...

    @abstractmethod
    def _fillers(self) -> tree.Block:
        """The comments and blank lines up to the next statement."""

    @abstractmethod
    def _headed_by(self, statement: tree.Statement, first: Token) -> None: ...

    def classdef(self) -> tree.Classdef:
        keyword = self.advance()
        attributes = self._attributes()
        made = tree.Classdef(self.dotted_name("a class name"), attributes, [], [])
        while self.accept("&" if made.superclasses else "<"):
            made.superclasses.append(self.dotted_name("the name of a superclass"))
        self._headed_by(made, keyword)
        made.body += self._fillers()
        while not (self.accept("end") or self.accept("endclassdef")):
            if self.token.text not in _SECTIONS:
                self.unexpected("'properties', 'methods', 'events', 'enumeration' or 'end'")
            made.body += [self._section(), *self._fillers()]
        return made

    def _attributes(self) -> dict[str, tree.Expression]:
        """`(Static, ~Hidden, Access = private)`."""
        attributes: dict[str, tree.Expression] = {}
        if self.token.kind != "(":
            return attributes
        self.open_bracket()
        while self.token.kind != ")":
            truth = "false" if self.accept("!") else "true"
            name = self.expect("name", "an attribute")
            plain = tree.Name(truth, line=name.line, column=name.column)
            attributes[name.text] = self.expression() if self.accept("=") else plain
            if not self.accept(","):
                break
        self.close_bracket()
        return attributes

    def _section(self) -> tree.Section:
        keyword = self.advance()
        section = tree.Section(keyword.text, self._attributes(), [])
        self._headed_by(section, keyword)
        section.body += self._fillers()
        while not (self.accept("end") or self.accept(f"end{keyword.text}")):
            if keyword.text != "methods":
                section.body.append(self._member())
            elif self.token.kind == "function":
                section.body += self._functions()
            else:
                section.body.append(self._declaration())
            section.body += self._fillers()
        return section

    def _member(self) -> tree.Member:
        name = self.expect("name", "a name or 'end'")
        member = tree.Member(name.text)
        # A size, a class and validators, or an enumeration's arguments. Octave uses none of them.
        while self.token.kind in ("(", "{", "name"):
            member.has_validation = True
            self.advance() if self.token.kind == "name" else self.arguments()
        if self.accept("="):
            member.default = self.expression()
        if self.token.kind not in _LINE_ENDS and not self.token.kind.startswith("end"):
            self.unexpected("'=' or the end of the line")
        self._headed_by(member, name)
        return member

    def _declaration(self) -> tree.Member:
        """The signature of a method that has a file of its own."""
        first = self.token
        name = self._signature(first).name
        if self.file and not self.file.replace("\\", "/").rpartition("/")[0].count("@"):
            self.fail("external methods are only allowed in @-folders", first)
        return tree.Member(name, line=first.line, last_line=first.line)
