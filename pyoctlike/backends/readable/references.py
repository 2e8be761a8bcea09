"""The names that a translated file needs from outside, and its problems."""

from __future__ import annotations

import re
from collections.abc import Callable

from pyoctlike.analysis.callees import Callee
from pyoctlike.backends.lines import Lines
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.readable.model import Problem
from pyoctlike.values.names import HELPERS, python_builtin, python_field, python_name


class References:
    def __init__(self, file_name: str, is_taken: Callable[[str], bool]) -> None:
        """`is_taken` says whether the program may use a name for something of its own."""
        self.file_name = file_name
        # The class that the file defines outside any package, whose name is already the file's.
        self.own_class = ""
        self._is_taken = is_taken
        self.from_octave: set[str] = set()
        self.renamed: set[str] = set()
        self.from_modules: dict[str, str] = {}
        self.on_path: set[str] = set()
        self.by_name: set[str] = set()
        self.problems: list[Problem] = []

    def helper(self, name: str) -> str:
        """The names of format version 1 are reserved. Any other gives way to the program's own."""
        if name not in HELPERS and self._is_taken(name):
            self.renamed.add(name)
            return f"_{name}"
        self.from_octave.add(name)
        return name

    def function(self, name: str, callee: Callee | None, line: int) -> str:
        if callee is not None and callee.role == "dotted":
            return self.dotted(name)
        if callee is not None and callee.origin == "builtin":
            self.from_octave.add(python_builtin(name))
            return python_builtin(name)
        if callee is None or (callee.origin == "file" and callee.module is None):
            self.late(name)
        elif callee.module is not None:
            self.from_modules[python_name(name)] = callee.module
        return python_name(name)

    def dotted(self, name: str) -> str:
        """A class, or a function in a class or a package."""
        first, *others = name.split(".")
        if first != self.own_class:
            self.helper("by_name")
            self.by_name.add(first)
        return ".".join([python_name(first), *map(python_field, others)])

    def late(self, name: str) -> None:
        self.helper("on_path")
        self.on_path.add(name)

    def report_missing(self, name: str, line: int) -> None:
        if all(problem.missing != name for problem in self.problems):
            self.problems.append(Problem(line, f"nothing defines '{name}'", name))

    def unsupported(self, what: str, line: int) -> str:
        """Reports it, and gives an expression that raises when the program gets there."""
        if (problem := Problem(line, f"cannot translate {what}")) not in self.problems:
            self.problems.append(problem)
        return f"{self.helper('unsupported')}({string_text(what)})"

    def write_imports(self, lines: Lines) -> None:
        block = f"with {self.helper('own_folder')}():" if self.from_modules else ""
        names = sorted(self.from_octave, key=_member_order)
        imports = {name: f"{name} as _{name}" for name in self.renamed}
        statements = [(_member_order(name), 1, text) for name, text in imports.items()]
        statements += [(_member_order(names[0]), 0, ", ".join(names))] if names else []
        lines.gap(1)
        for *_, members in sorted(statements):
            lines.statement(f"from pyoctlike.octave import {members}", 0)
        if block:
            lines.gap(1)
            with lines.block(block, 0):
                for name in sorted(self.from_modules, key=lambda x: _natural(self.from_modules[x])):
                    lines.statement(f"from {self.from_modules[name]} import {name}", 0)
        lines.gap(1)
        for name in sorted(self.by_name):
            lines.statement(f'{python_name(name)} = {self.helper("by_name")}("{name}")', 0)
        for name in sorted(self.on_path):
            lines.statement(f'{python_name(name)} = on_path("{name}")', 0)


def _natural(name: str) -> tuple[list[str], str]:
    """As isort has it: whatever the case, and `log2` before `log10`."""
    parts = re.findall(r"\d+|\D", name.lower())
    return [part.zfill(20) if part.isdigit() else part for part in parts], name


def _member_order(name: str) -> tuple[int, tuple[list[str], str]]:
    """Constants, then classes, then the rest."""
    return 0 if name[1:] and name.isupper() else 1 if name[0].isupper() else 2, _natural(name)
