"""The names that a translated file needs from outside, and its problems."""

from __future__ import annotations

from pyoctlike.analysis.callees import Callee
from pyoctlike.backends.readable.model import Problem
from pyoctlike.values.names import python_builtin, python_name


class References:
    def __init__(self) -> None:
        self.from_octave: set[str] = set()
        self.from_modules: dict[str, str] = {}
        self.on_path: set[str] = set()
        self.problems: list[Problem] = []

    def helper(self, name: str) -> str:
        self.from_octave.add(name)
        return name

    def function(self, name: str, callee: Callee | None) -> str:
        if callee is not None and callee.origin == "builtin":
            return self.helper(python_builtin(name))
        if callee is None or (callee.origin == "file" and callee.module is None):
            self.late(name)
        elif callee.module is not None:
            self.from_modules[python_name(name)] = callee.module
        return python_name(name)

    def late(self, name: str) -> None:
        self.helper("on_path")
        self.on_path.add(name)

    def report_missing(self, name: str, line: int) -> None:
        if all(problem.missing != name for problem in self.problems):
            self.problems.append(Problem(line, f"nothing defines '{name}'", name))

    def unsupported(self, what: str, line: int) -> str:
        """Reports it, and gives an expression that raises when the program gets there."""
        self.problems.append(Problem(line, f"cannot translate {what}"))
        return f"{self.helper('unsupported')}({what!r})"

    def import_lines(self) -> list[list[str]]:
        """The logical lines at the top of the file, in groups."""
        names = sorted(self.from_octave, key=lambda name: (not name[0].isupper(), name.lower()))
        modules = sorted(self.from_modules.items(), key=lambda item: item[1].lower())
        groups = [
            [f"from pyoctlike.octave import {', '.join(names)}"] if names else [],
            [f"from {module} import {name}" for name, module in modules],
            [f'{python_name(name)} = on_path("{name}")' for name in sorted(self.on_path)],
        ]
        return [group for group in groups if group]
