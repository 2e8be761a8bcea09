"""Translating a file or a folder of files so that they work together as Python modules."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.backends.readable import translate
from pyoctlike.backends.readable.callees import file_callee
from pyoctlike.backends.readable.model import Translation
from pyoctlike.syntax import ParseError, read_source
from pyoctlike.values.names import module_name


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


class Project:
    """The translations of a folder's files, or of one file and those that it calls."""

    def __init__(self, target: Path) -> None:
        self.root = target if target.is_dir() else target.parent
        files = [path for path in visible_files(self.root) if path.suffix == ".m"]
        self._files = set(files)
        self._anywhere = {path.stem: path for path in reversed(files)}
        self.ports: dict[Path, Port] = {}
        waiting = files[::-1] if target.is_dir() else [target]
        while waiting:
            path = waiting.pop()
            if path not in self.ports:
                self.ports[path] = self._translate(path)
                waiting += self.ports[path].uses.values()
        self._settle()

    def _locate(self, name: str, caller: Path) -> Path | None:
        for folder in (caller.parent / "private", caller.parent):
            if folder / f"{name}.m" in self._files:
                return folder / f"{name}.m"
        return self._anywhere.get(name)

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

        def find(name: str) -> Callee | None:
            found = self._locate(name, path)
            if found is None:
                return builtin_callee(name)
            port.uses[name] = found
            callee = file_callee(name, read_source(found))
            # What another folder holds depends on the search path when the call is made.
            is_neighbour = found.parent == path.parent and found not in late
            return callee if is_neighbour else callee._replace(module=None)

        try:
            port.source = read_source(path)
            translation = translate(
                port.source,
                Surroundings(find, variables, global_names, is_open=bool(sharers), keeps_ans=False),
                str(path),
            )
            with deep_trees():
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
