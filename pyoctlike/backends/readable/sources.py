"""The .m files of a program, and which of them may call which."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pyoctlike.analysis.callees import builtin_callee
from pyoctlike.backends.readable.classes import methods_of, properties_of
from pyoctlike.backends.readable.facts import names_in
from pyoctlike.backends.readable.folders import class_of, full_name, is_method_file
from pyoctlike.backends.readable.spread import with_evaluated
from pyoctlike.syntax import ParseError, parse, read_source, unparse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, steps_of


def _mentioned_in(file: t.File) -> tuple[set[str], set[str]]:
    """All that may name a file, and those of them that stand in the code as plain names.

    A run of names and dots may be a member of a package.
    """
    parts: list[Node] = [file]
    names: set[str] = set()
    if file.classdef:
        parts += methods_of(file.classdef)
        parts += filter(None, (each.default for each in properties_of(file.classdef)))
        names.update(file.classdef.superclasses)
    nodes = list(with_evaluated(node for part in parts for node in walk(part)))
    fields = (each for each in nodes if type(each) is t.Field)
    plain = (x for x in fields if all(type(getattr(y, "name", 0)) is str for y in steps_of(x)))
    names.update(map(unparse, plain), (x.name for x in nodes if type(x) is t.ClassQuery))
    code = set(names_in(each for each in nodes if type(each) is not t.String))
    return names.union(code, names_in(x for x in nodes if type(x) is t.String)), code


def _changes_path(name: str) -> bool:
    """`run` and `eval` count by what they run, and `pkg` adds none of the program's folders."""
    callee = builtin_callee(name)
    return callee is not None and callee.effects == {"path"} and name != "pkg"


class Sources:
    def __init__(
        self, root: Path, files: list[Path], starts: Iterable[Path], on_read: Callable[[Path], None]
    ) -> None:
        """Reads `starts`, and all of the `files` below `root` that they may come to call."""
        self._root = root
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        # The method files of each @class folder.
        self.methods: dict[str, list[Path]] = defaultdict(list)
        for path in files:
            if is_method_file(path):
                self.methods[class_of(path)].append(path)
            else:
                self._by_name[full_name(path)].append(path)
        # Those of classes such as double, which no constructor brings.
        self._loose_methods: dict[str, list[Path]] = defaultdict(list)
        for owner in self.methods.keys() - self._by_name.keys():
            for path in self.methods[owner]:
                self._loose_methods[path.stem].append(path)
        self.trees: dict[Path, t.File] = {}
        self.mentions: dict[Path, set[str]] = {}
        self._names: dict[Path, set[str]] = defaultdict(set)
        self._located: dict[tuple[str, Path], Path | None] = {}
        self._read(list(starts), on_read)
        self._on_a_changing_path = self._find_path_changers()
        self._neighbours = {path: self._neighbours_of(path) for path in self.mentions}

    def _read(self, waiting: list[Path], on_read: Callable[[Path], None]) -> None:
        while waiting:
            path = waiting.pop()
            if path not in self.mentions:
                self.mentions[path] = set()
                with suppress(ParseError, OSError):
                    self.trees[path] = parse(read_source(path), str(path), packs_numbers=True)
                    self.mentions[path], self._names[path] = _mentioned_in(self.trees[path])
                    waiting += self._named_by(path)
                on_read(path)

    def _named_by(self, path: Path) -> list[Path]:
        named = [each for name in self.mentions[path] for each in self._by_name.get(name, ())]
        return named + self.methods_with(path)

    def methods_with(self, path: Path) -> list[Path]:
        """The method files that may run once this file does, though nothing finds them by name."""
        own = self.methods.get(full_name(path), []) if not is_method_file(path) else []
        names = sorted(self.mentions.get(path, set()) & self._loose_methods.keys())
        return own + [each for name in names for each in self._loose_methods[name]]

    def _find_path_changers(self) -> set[Path]:
        """The files of each program that changes the search path or the current folder."""
        calls = {
            path: {file for name in names if (file := self.locate(name, path))}
            for path, names in self.mentions.items()
        }
        found = {path for path, names in self.mentions.items() if any(map(_changes_path, names))}
        while callers := {path for path in calls.keys() - found if calls[path] & found}:
            found |= callers
        latest = found
        while latest := {each for path in latest for each in self._may_call(path)} - found:
            found = found | latest
        return found

    def _may_call(self, path: Path) -> list[Path]:
        """What a file does not have beside it may come from any folder that has the name."""
        named = self._named_by(path)
        beside = {each.stem for each in named if each.parent == path.parent}
        return [each for each in named if each.parent == path.parent or each.stem not in beside]

    def locate(self, name: str, caller: Path) -> Path | None:
        """`name` may have folders in it, as in `run cfg/setup.m`."""
        if name not in self._by_name and os.path.basename(name) not in self._by_name:
            return None
        if (key := (name, caller.parent)) not in self._located:
            self._located[key] = self._locate(*key)
        return self._located[key]

    def _locate(self, name: str, folder: Path) -> Path | None:
        candidates = self._by_name.get(os.path.basename(name), [])
        for place in (folder / "private", folder, self._root):
            wanted = os.path.normpath(place / f"{name}.m")
            if found := [each for each in candidates if os.path.normpath(each) == wanted]:
                return found[0]
        # What is private to a class hides no function from others.
        named = self._by_name.get(name, ())
        return next((x for x in named if x.parent.name != "private" or not class_of(x)), None)

    def _is_neighbour(self, found: Path, caller: Path) -> bool:
        """What another folder holds depends on the search path when the call is made."""
        may_be_hidden = caller in self._on_a_changing_path and self._by_name[found.stem][1:]
        return found.parent == caller.parent and not class_of(found) and not may_be_hidden

    def _neighbours_of(self, path: Path) -> set[Path]:
        found = (self.locate(name, path) for name in self._names[path])
        return {each for each in found if each and each != path and self._is_neighbour(each, path)}

    def may_import(self, found: Path, caller: Path) -> bool:
        """Python cannot import in a circle."""
        if found not in self._neighbours.get(caller, ()):
            return False
        return caller not in reached_from(found, lambda each: self._neighbours.get(each, ()))


def reached_from(start: Path, uses: Callable[[Path], Iterable[Path]]) -> set[Path]:
    reached: set[Path] = set()
    waiting = list(uses(start))
    while waiting:
        path = waiting.pop()
        if path not in reached:
            reached.add(path)
            waiting += uses(path)
    return reached
