"""Translating a file or a folder of files so that they work together as Python modules."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.backends.readable import package_of, translate
from pyoctlike.backends.readable.callees import file_callee
from pyoctlike.backends.readable.classes import methods_of, properties_of
from pyoctlike.backends.readable.facts import Facts, names_in
from pyoctlike.backends.readable.model import Translation
from pyoctlike.backends.readable.spread import with_evaluated
from pyoctlike.syntax import ParseError, parse, read_source, unparse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, steps_of
from pyoctlike.values.names import module_name, python_name

_DOTTED = Callee("file", "dotted", reads_nargout=True)


@dataclass
class Port:
    """One .m file: its `translation`, or the `failure` that prevented one."""

    path: Path
    source: str = ""
    translation: Translation | None = None
    failure: str = ""
    uses: dict[str, Path] = field(default_factory=dict)

    @property
    def python_name(self) -> str:
        stem = self.path.stem
        return f"{module_name(stem) if stem.isidentifier() else stem}.py"


def visible_files(folder: Path) -> list[Path]:
    """Hidden files and folders, such as the `._x.m` that macOS leaves, are not source."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, n) for n in sorted(files) if not n.startswith(".")]
    return found


def _full_name(path: Path) -> str:
    return f"{package_of(path)}.{path.stem}".removeprefix(".")


def _mentioned_in(file: t.File) -> set[str]:
    """With each run of names and dots, which may be a member of a package."""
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
    return names | set(names_in(nodes))


def _changes_path(name: str) -> bool:
    """`run` and `eval` count by what they run, and `pkg` adds none of the program's folders."""
    callee = builtin_callee(name)
    return callee is not None and callee.effects == {"path"} and name != "pkg"


class Project:
    """The translations of a folder's files, or of one file and those that it calls."""

    @deep_trees()
    def __init__(self, target: Path) -> None:
        self.root = target if target.is_dir() else target.parent
        files = [path for path in visible_files(self.root) if path.suffix == ".m"]
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        # The names that lead into a @class folder, each with its role.
        self._in_folders: dict[str, str] = {}
        for path in files:
            if folder := self._special_folder(path):
                self._in_folders[folder[1:]] = "class"
                self._in_folders.setdefault(path.stem, "class")
            else:
                self._by_name[_full_name(path)].append(path)
        self._classes = {self._special_folder(path)[1:] for path in files}
        self._callees: dict[Path, Callee] = {}
        self._mentions: dict[Path, set[str]] = {}
        self._facts = Facts(
            self._read_program(files if target.is_dir() else [target]), bool(self._in_folders)
        )
        self._on_a_changing_path = self._find_path_changers()
        self.ports: dict[Path, Port] = {}
        waiting = files[::-1] if target.is_dir() else [target]
        while waiting:
            path = waiting.pop()
            if path not in self.ports:
                self.ports[path] = self._translate(path)
                waiting += self.ports[path].uses.values()
        self._settle()

    def _special_folder(self, path: Path) -> str:
        """The @class folder that a file lies in, if any."""
        folders = (self.root.resolve().name, *path.parent.relative_to(self.root).parts)
        return next((each for each in folders if each[:1] == "@" and each[1:].isidentifier()), "")

    def _read_program(self, starts: Iterable[Path]) -> list[tuple[str, t.File]]:
        """These files, and all that they may come to call."""
        trees, waiting = [], list(starts)
        while waiting:
            path = waiting.pop()
            if path not in self._mentions:
                self._mentions[path] = set()
                with suppress(ParseError, OSError):
                    trees.append((_full_name(path), tree := parse(read_source(path))))
                    self._mentions[path] = _mentioned_in(tree)
                    waiting += self._named_by(path)
        return trees

    def _named_by(self, path: Path) -> list[Path]:
        return [each for name in self._mentions[path] for each in self._by_name.get(name, ())]

    def _find_path_changers(self) -> set[Path]:
        """The files of each program that changes the search path or the current folder."""
        calls = {
            path: {file for name in names if (file := self._locate(name, path))}
            for path, names in self._mentions.items()
        }
        found = {path for path, names in self._mentions.items() if any(map(_changes_path, names))}
        while callers := {path for path in calls.keys() - found if calls[path] & found}:
            found |= callers
        while called := {each for path in found for each in self._may_call(path)} - found:
            found |= called
        return found

    def _may_call(self, path: Path) -> list[Path]:
        """What a file does not have beside it may come from any folder that has the name."""
        named = self._named_by(path)
        beside = {each.stem for each in named if each.parent == path.parent}
        return [each for each in named if each.parent == path.parent or each.stem not in beside]

    def _locate(self, name: str, caller: Path) -> Path | None:
        """`name` may have folders in it, as in `run cfg/setup.m`."""
        candidates = self._by_name.get(os.path.basename(name), [])
        for folder in (caller.parent / "private", caller.parent, self.root):
            wanted = os.path.normpath(folder / f"{name}.m")
            if found := [each for each in candidates if os.path.normpath(each) == wanted]:
                return found[0]
        return next(iter(self._by_name.get(name, ())), None)

    def _static_method(self, name: str, caller: Path) -> Callee | None:
        owner, _, member = name.rpartition(".")
        if owner not in self._facts.classes or member not in self._facts.methods:
            return None
        found = self._locate(owner, caller)
        callee = self._callee(found) if found else None
        return _DOTTED if callee and callee.role == "dotted" else callee

    def _callee(self, path: Path) -> Callee:
        def find(name: str) -> Callee | None:
            found = self._locate(name, path)
            return builtin_callee(name) if found is None else self._callee(found)

        if path not in self._callees:
            # A script that comes round to itself adds nothing.
            self._callees[path] = Callee("file", "script")
            self._callees[path] = file_callee(path.stem, read_source(path), find)
        return self._callees[path]

    def _translate(
        self,
        path: Path,
        late: frozenset[Path] = frozenset(),
        sharers: Sequence[Translation] = (),
    ) -> Port:
        """`sharers` may have used the workspace before the file runs in it."""
        variables = {name for each in sharers for name in each.variables}
        global_names = {name for each in sharers for name in each.global_names}
        port = Port(path)
        if self._special_folder(path):
            port.failure = f"{path}:1: cannot translate a file of a @class folder"
            return port

        def find(name: str) -> Callee | None:
            found = self._locate(name, path)
            if name in self._in_folders and found is None:
                if name in self._classes or not builtin_callee(name):
                    return Callee("file", self._in_folders[name])
            if found is None:
                return self._static_method(name, path) or builtin_callee(name)
            port.uses[name] = found
            callee = self._callee(found)
            if callee.role == "dotted" or ("." in name and callee.role != "class"):
                return _DOTTED
            # What another folder holds depends on the search path when the call is made.
            is_neighbour = found.parent == path.parent and found not in late
            if path in self._on_a_changing_path and self._by_name[found.stem][1:]:
                is_neighbour = False
            return callee if is_neighbour else callee._replace(module=None)

        # Superclasses and other classes may be used without being called.
        port.uses |= {
            x: self._by_name[x][0] for x in self._mentions.get(path, set()) & self._facts.classes
        }
        try:
            port.source = read_source(path)
            translation = translate(
                port.source,
                Surroundings(
                    find,
                    variables - {"ans"},
                    is_open=bool(sharers),
                    keeps_ans="ans" in variables,
                    maybe_global=global_names,
                ),
                str(path),
                self._facts,
            )
            compile(translation.text, str(path), "exec", dont_inherit=True)
            port.translation = translation
        except ParseError as error:
            port.failure = str(error)
        except (SyntaxError, RecursionError, MemoryError) as error:
            reason = getattr(error, "msg", "it is nested too deeply")
            port.failure = f"{path}: Python cannot compile the translation: {reason}"
        except OSError as error:
            port.failure = f"{path}: cannot read it: {error.strerror}"
        return port

    def written_folder(self, path: Path) -> Path:
        """Where a file's translation goes, relative to the output. `+geo` becomes `geo`."""
        parts = path.parent.relative_to(self.root).parts
        return Path(*(module_name(each[1:]) if each.startswith("+") else each for each in parts))

    def package_files(self) -> dict[Path, str]:
        """The `__init__.py` of each package, relative to the output."""
        members: dict[Path, set[str]] = defaultdict(set)
        for path, port in self.ports.items():
            folder, stem = self.written_folder(path), port.python_name.removesuffix(".py")
            line = f"from .{stem} import {python_name(path.stem)}\n"
            is_defined = port.translation and not port.translation.is_script
            package = package_of(path.relative_to(self.root))
            for _ in package.split(".") if package and is_defined else ():
                members[folder / "__init__.py"].add(line)
                folder, line = folder.parent, f"from . import {folder.name}\n"
        return {path: "".join(sorted(lines)) for path, lines in members.items()}

    def _settle(self) -> None:
        """Translates again what depends on other files' translations.

        Python cannot import in a circle, or from a file that has no translation; and a script
        sees the variables of those that call it.
        """
        reached = {path: self._reached_from(path) for path in self.ports}
        first = dict(self.ports)
        for path, port in first.items():
            if port.translation is None:
                continue
            late = frozenset(
                used for used in port.uses.values() if path in reached[used] or first[used].failure
            )
            sharers = self._sharers(path, first, reached) if port.translation.is_script else []
            if late or sharers:
                self.ports[path] = self._translate(path, late, sharers)

    @staticmethod
    def _sharers(
        script: Path, ports: dict[Path, Port], reached: dict[Path, set[Path]]
    ) -> list[Translation]:
        """The files that run `script`, and the other scripts that they run."""
        paths: set[Path] = set()
        for path, port in ports.items():
            is_script = port.translation is not None and port.translation.is_script
            if script in (reached[path] if is_script else port.uses.values()):
                others = (ports[each] for each in reached[path] - {script})
                paths |= {
                    path,
                    *(o.path for o in others if o.translation and o.translation.is_script),
                }
        return [translation for path in paths if (translation := ports[path].translation)]

    def _reached_from(self, start: Path) -> set[Path]:
        reached: set[Path] = set()
        waiting = list(self.ports[start].uses.values())
        while waiting:
            path = waiting.pop()
            if path not in reached:
                reached.add(path)
                waiting += self.ports[path].uses.values()
        return reached
