"""Translating a file or a folder of files so that they work together as Python modules."""

from __future__ import annotations

import gc
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.backends.readable import translate
from pyoctlike.backends.readable.callees import tree_callee
from pyoctlike.backends.readable.facts import Facts
from pyoctlike.backends.readable.folders import (
    class_of,
    full_name,
    package_of,
    visible_files,
)
from pyoctlike.backends.readable.model import Translation
from pyoctlike.backends.readable.sources import Sources, reached_from
from pyoctlike.syntax import ParseError, read_source
from pyoctlike.values.names import module_name, python_name

# The rows of a table, of which one tells as much about Python's limits as all.
_ROW = r" ++\[(?:[-+\w., ]++|\n)*+\],\n"
_ROWS = re.compile(f"^({_ROW})(?:{_ROW})++", re.MULTILINE)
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


@contextmanager
def _lasting() -> Iterator[None]:
    """The trees that are made here stay to the end, so Python need not search them for garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Project:
    """The translations of a folder's files, or of one file and those that it calls."""

    @deep_trees()
    def __init__(self, target: Path, progress: Callable[[str], None] = lambda _: None) -> None:
        """Reads the files. `progress` is told what is being done."""
        self.root = target if target.is_dir() else target.parent
        self._progress = progress
        everything = visible_files(self.root)
        files = [path for path in everything if path.suffix == ".m"]
        self._starts = files if target.is_dir() else [target]
        read = count(1)
        with _lasting():
            self._sources = sources = Sources(
                self.root, files, self._starts, lambda _: progress(f"read {next(read)} files")
            )
            progress("following the calls between the files")
            trees = [(full_name(path), tree) for path, tree in sources.trees.items()]
            used = {
                k: [x.stem for x in v if x in sources.trees] for k, v in sources.methods.items()
            }
            self._facts = Facts(trees, used, everything)
        self._callees: dict[Path, Callee] = {}
        self._on_done: Callable[[Port], None] = lambda _: None
        self.ports: dict[Path, Port] = {}

    @deep_trees()
    def translate(self, on_done: Callable[[Port], None] = lambda _: None) -> dict[Path, Port]:
        """Each file goes to `on_done` as soon as its translation is settled."""
        self._on_done = on_done
        waiting, seen = self._starts[::-1], set()
        while waiting:
            if (path := waiting.pop()) not in seen:
                seen.add(path)
                waiting += [*self._port(path).uses.values(), *self._sources.methods_with(path)]
        self._settle_scripts()
        return self.ports

    def _port(self, path: Path) -> Port:
        if path not in self.ports:
            port = self.ports[path] = self._translate(path)
            self._progress(f"translated {len(self.ports)} of {len(self._sources.mentions)} files")
            if port.translation is None or not port.translation.is_script:
                self._on_done(port)
        return self.ports[path]

    def _static_method(self, name: str, caller: Path) -> Callee | None:
        owner, _, member = name.rpartition(".")
        if owner not in self._facts.classes or member not in self._facts.methods:
            return None
        found = self._sources.locate(owner, caller)
        callee = self._callee(found) if found else None
        return _DOTTED if callee and callee.role == "dotted" else callee

    def _callee(self, path: Path) -> Callee:
        def find(name: str) -> Callee | None:
            found = self._sources.locate(name, path)
            return builtin_callee(name) if found is None else self._callee(found)

        if path not in self._callees:
            # A script that comes round to itself adds nothing.
            self._callees[path] = Callee("file", "script")
            self._callees[path] = tree_callee(path.stem, self._sources.trees.get(path), find)
        return self._callees[path]

    def _translate(self, path: Path, sharers: Sequence[Translation] = ()) -> Port:
        """`sharers` may have used the workspace before the file runs in it."""
        variables = {name for each in sharers for name in each.variables}
        global_names = {name for each in sharers for name in each.global_names}
        port = Port(path)

        def find(name: str) -> Callee | None:
            found = self._sources.locate(name, path)
            if found is None:
                return self._static_method(name, path) or builtin_callee(name)
            port.uses[name] = found
            callee = self._callee(found)
            if callee.role == "dotted" or "." in name:
                return _DOTTED
            is_imported = callee.module and self._sources.may_import(found, path)
            if is_imported and not self._port(found).failure:
                return callee
            return callee._replace(module=None)

        # Superclasses and other classes may be used without being called.
        for name in sorted(self._sources.mentions.get(path, set()) & self._facts.classes):
            if found := self._sources.locate(name, path):
                port.uses[name] = found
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
                None if sharers else self._sources.trees.get(path),
            )
            compile(_ROWS.sub(r"\1", translation.text), str(path), "exec", dont_inherit=True)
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
            is_defined = port.translation and not port.translation.is_script and not class_of(path)
            package = package_of(path.relative_to(self.root))
            for _ in package.split(".") if package and is_defined else ():
                members[folder / "__init__.py"].add(line)
                folder, line = folder.parent, f"from . import {folder.name}\n"
        return {path: "".join(sorted(lines)) for path, lines in members.items()}

    def _settle_scripts(self) -> None:
        """A script sees the variables of those that call it, so it is translated again."""
        first = dict(self.ports)
        scripts = [k for k, x in first.items() if x.translation and x.translation.is_script]
        reached = {k: reached_from(k, lambda each: first[each].uses.values()) for k in first}
        for path in scripts:
            if sharers := self._sharers(path, first, reached):
                self.ports[path] = self._translate(path, sharers)
            self._on_done(self.ports[path])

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
