"""The user's files: what a name means in each, and what the text alone says of a function."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from pyoctlike.analysis.profile import probed_nodes
from pyoctlike.analysis.scope import nested_functions
from pyoctlike.backends.help_text import take_introductions
from pyoctlike.backends.numpy.context import Closure, Target
from pyoctlike.backends.numpy.facts import Finder, Observations, Source
from pyoctlike.backends.numpy.kinds import EVERY, NotPlain
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.records import record_of
from pyoctlike.syntax import children, unparse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes

# Digests of the versions of the course's fmincg.m that `pyoctlike.fmincg` follows step for step.
_KNOWN_SOLVERS = frozenset({"f58db37ad91ab9e6", "62e66db0c936d303"})


def digest(tree: t.File) -> str:
    """Of its code alone: comments, spaces and line breaks do not count."""
    words = [
        f"{type(node).__name__} {getattr(node, 'name', '')} {getattr(node, 'operator', '')} "
        + (unparse(node) if isinstance(node, t.Number | t.String) else "")
        + str(sum(not isinstance(each, t.Comment | t.Blank) for each in children(node)))
        for node in walk(tree)
        if not isinstance(node, t.Comment | t.Blank)
    ]
    return hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()[:16]


def is_known_solver(source: Source) -> bool:
    return source.path.stem == "fmincg" and digest(source.tree) in _KNOWN_SOLVERS


def _tested_fields(tree: t.File) -> Iterator[str]:
    for node in walk(tree):
        match node:
            case t.Index(t.Name("isfield"), [_, t.String(name)]):
                yield name
            case t.Index(t.Name("isfield" | "fieldnames" | "numfields")):
                yield EVERY


class Files:
    def __init__(self, scripts: Sequence[Source], find: Finder, observations: Observations) -> None:
        self.scripts, self._find, self.observations = scripts, find, observations
        # Each statement that has been written. A line's origin is its place here, plus one.
        self.origins: list[tuple[Source, t.Statement]] = []
        self._numbers: dict[t.Statement, int] = {}
        self.sources: dict[t.Function, Source] = {}
        self._names: dict[t.Function, str] = {}
        self._local: dict[Source, dict[str, t.Function]] = {}
        self._found: dict[tuple[str, Source], t.Function | Source | None] = {}
        self._introductions: dict[t.Function, list[t.Comment]] = {}
        self._probed: set[object] = set()
        self._statements: dict[t.Expression, t.Statement] = {}
        self._wrappers: dict[tuple[str, Source], t.AnonymousFunction] = {}
        self._made_up: dict[Hashable, t.Expression] = {}
        # The fields that some file tests for. They may not be made before Octave makes them.
        self.tested_fields: set[str] = set()
        self._defined_by_scripts: dict[str, t.Function] = {}
        for script in scripts:
            self._defined_by_scripts |= self._functions_of(script)

    def _functions_of(self, source: Source) -> dict[str, t.Function]:
        if source not in self._local:
            functions = nested_functions(source.tree.body)
            names = [each.name for each in functions]
            if source.tree.is_function_file:
                names[:1] = [source.path.stem] * bool(names)
                self._introductions |= take_introductions(list(source.tree.body))
            self._local[source] = dict(zip(names, functions, strict=True))
            for name, function in zip(names, functions, strict=True):
                wanted = python_name(name)
                is_taken = wanted in self._names.values() or not wanted.isidentifier()
                self._names[function] = f"{name}_{len(self._names)}" if is_taken else wanted
                self.sources[function] = source
            self._probed.update(probed_nodes(source.tree))
            self.tested_fields.update(_tested_fields(source.tree))
            for statement in walk(source.tree):
                if isinstance(statement, t.Statement):
                    parts = (each for each in children(statement) if isinstance(each, t.Expression))
                    lambdas = (
                        each for each in own_nodes(list(parts)) if type(each) is t.AnonymousFunction
                    )
                    self._statements.update(dict.fromkeys(lambdas, statement))
        return self._local[source]

    def find(self, name: str, caller: Source) -> t.Function | Source | None:
        """The user's function or script of that name."""
        if (name, caller) not in self._found:
            found: t.Function | Source | None = self._functions_of(caller).get(name)
            source = None if found else self._find(name, caller.path)
            if source is not None and not is_known_solver(source):
                functions = self._functions_of(source)
                found = functions.get(name) if source.tree.is_function_file else source
            self._found[name, caller] = found
        return self._found[name, caller]

    def source_of(self, function: t.Function) -> Source:
        return self.sources[function]

    def statement_of(self, node: t.AnonymousFunction) -> t.Statement:
        return self._statements.get(node) or t.Blank()

    def name_of(self, target: Target) -> str:
        return "" if isinstance(target, Closure) else self._names[target]

    def octave_name(self, function: t.Function) -> str:
        """That of its file, if it is the first there. Any other has a name that no file has."""
        source = self.sources[function]
        is_first = (
            source.tree.is_function_file and self._local[source].get(source.path.stem) is function
        )
        return source.path.stem if is_first else f"{source.path.stem}>{function.name}"

    def is_local(self, name: str, source: Source) -> bool:
        """Whether it means a function that only the code of its own file can call."""
        found = self.find(name, source)
        return type(found) is t.Function and self.octave_name(found) != name

    def is_function_name(self, name: str) -> bool:
        return name in self._names.values()

    def introduction(self, function: t.Function) -> list[t.Comment]:
        return self._introductions.get(function, [])

    def number(self, source: Source, statement: t.Statement) -> int:
        if statement not in self._numbers:
            self.origins.append((source, statement))
            self._numbers[statement] = len(self.origins)
        return self._numbers[statement]

    def order(self, target: Hashable) -> tuple[str, int, int]:
        """So that the text does not hang on the order of a set."""
        if isinstance(target, Closure):
            return "", target.node.line, target.node.column
        return getattr(target, "name", ""), 0, 0

    def as_lambda(self, name: str, source: Source) -> t.AnonymousFunction:
        """`@sin` as `@(x) sin(x)`."""
        record = record_of(name)
        if record is None:
            raise NotPlain(f"{name} has no NumPy spelling")
        parameters = ["x", "y", "z"][: max(record.fewest_arguments, 1)]
        call = t.Index(t.Name(name), [t.Name(each) for each in parameters])
        return self._wrappers.setdefault((name, source), t.AnonymousFunction(parameters, call))

    def may_make_early(self, field: str | int) -> bool:
        return field != EVERY and not self.tested_fields & {field, EVERY}

    def kept(self, key: Hashable, node: t.Expression) -> t.Expression:
        """The first node that was made up for `key`, since passes know nodes by identity."""
        return self._made_up.setdefault(key, node)

    def is_pure(self, name: str, source: Source) -> bool:
        record = record_of(name)
        if record is None or record.effects or record.role == "command" or self.find(name, source):
            return False
        return record.module.partition(".")[0] in _PURE_TOPICS

    def draws(self, name: str, source: Source) -> bool:
        """Whether calling it may touch a figure. The fallback's figures are not pyplot's."""
        waiting, visited = [(name, source)], set()
        while waiting:
            name, source = key = waiting.pop()
            if key in visited:
                continue
            visited.add(key)
            found = self.find(name, source)
            if found is None and is_graphics(name):
                return True
            if found is not None:
                body, home = (
                    (found.tree, found)
                    if isinstance(found, Source)
                    else (found, self.sources[found])
                )
                nodes = list(walk(body))
                own = {
                    each.target.name
                    for each in nodes
                    if type(each) is t.Assignment and type(each.target) is t.Name
                }
                own.update(getattr(found, "parameters", ()))
                waiting += [
                    (each.name, home)
                    for each in nodes
                    if type(each) is t.Name and each.name not in own
                ]
        return False

    def never_ran(self, body: t.Block) -> bool:
        probed = [each for each in own_nodes(body) if each in self._probed]
        return bool(probed) and not any(each in self.observations.seen for each in probed)

    @staticmethod
    def is_about_shapes(test: t.Expression) -> bool:
        names = {each.name for each in walk(test) if type(each) is t.Name}
        return bool(names) and not names & {"exist", "nargin", "nargout", "true", "false"}

    @staticmethod
    @lru_cache(maxsize=1000)
    def last_line(statement: t.Statement) -> int:
        return max(each.line for each in walk(statement) if not isinstance(each, t.File))

    @staticmethod
    @lru_cache(maxsize=1000)
    def first_optional(function: t.Function) -> int:
        """The place of the first parameter that the function checks for."""
        places = [len(function.parameters)]
        for node in walk(function):
            match node:
                case t.Index(t.Name("exist"), [t.String(name), *_]) if name in function.parameters:
                    places.append(function.parameters.index(name))
                case t.Binary("<" | ">=", t.Name("nargin"), t.Number(value=count)):
                    places.append(int(count) - 1)
                case t.Binary("==" | "<=" | ">", t.Name("nargin"), t.Number(value=count)):
                    places.append(int(count))
        return max(min(places), 0)


_PURE_TOPICS = (
    "arrays",
    "containers",
    "data",
    "data_types",
    "elements",
    "linear_algebra",
    "polynomials",
    "signal",
    "statistics",
    "whole_numbers",
)


def is_graphics(name: str) -> bool:
    """Whether a library function acts on figures. A table of colours does not."""
    record = record_of(name)
    return (
        record is not None
        and record.module.startswith("graphics.")
        and record.module != "graphics.color_tables"
    )
