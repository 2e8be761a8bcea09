"""The user's program: the files that it needs, and their scratch copy, in which it runs."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from pyoctlike.harness.check import stand_ins
from pyoctlike.harness.check.sources import Source, quoted, source_text
from pyoctlike.harness.jobs import CannotRun, Raised
from pyoctlike.harness.report import Listing
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    StructArray,
    bytes_from,
    text_of,
)
from pyoctlike.syntax import ParseError

EVAL_FILE = "pyoctlike_eval.m"
SEED = "rand('state', 42); randn('state', 42); rande('state', 42);"
# A larger file is copied only if the code names it.
LARGE_FILE = 20 * 2**20
MOST_BYTES = 2**30
SHOWN_AROUND = 8
_WORD = re.compile(r"\w+")
_OUTSIDE = re.compile(r"""["'( ]((?:\.\./)+[^"'\n;)]*)""")
_CODE = (".m", ".py", ".ipynb")
_NEVER_COPIED = {"__pycache__", "node_modules", "site-packages"}


class Stop(NamedTuple):
    """The error that ended a program, and the innermost line of the user's on the way to it."""

    error: Raised
    path: Path | None = None
    line: int = 0


class Program:
    """A .m file, or `code` as if it were a script in the current folder."""

    def __init__(
        self, script: Path | None, code: str = "", search_path: Sequence[Path] = ()
    ) -> None:
        if script is not None and not script.is_file():
            if not os.path.isfile(f"{script}.m"):
                raise CannotRun(f"there is no file {str(script)!r}")
            script = Path(f"{script}.m")
        if script is not None and script.suffix != ".m":
            raise CannotRun(f"{script} is not a .m file")
        self.script = Path(os.path.abspath(script or EVAL_FILE))
        self.folder = self.script.parent
        self.search_path = list(map(existing_folder, search_path))
        self._code = None if script else bytes_from(f"1; {code}")
        self.reached: list[Path] = [self.script]
        self.files = self._gather()
        self.unreadable: dict[Path, ParseError] = {}

    def title(self, path: Path | None = None) -> str:
        """What the user calls a file."""
        path = path or self.script
        return "--eval" if path.name == EVAL_FILE else os.path.relpath(path, self.folder)

    def read(self, path: Path) -> bytes:
        return self._code if path == self.script and self._code else path.read_bytes()

    def lines(self, path: Path) -> list[str]:
        text = source_text(self.read(path)).rstrip("\n")
        return (text.removeprefix("1; ") if path.name == EVAL_FILE else text).split("\n")

    def listings_at(self, path: Path | None, line: int) -> tuple[Listing, ...]:
        """The lines around one, if the place is known."""
        if path not in self.files or path is None or line < 1:
            return ()
        first = max(1, line - SHOWN_AROUND)
        lines = tuple(self.lines(path)[first - 1 : line + SHOWN_AROUND])
        return (Listing("Octave", self.title(path), first, lines, line),)

    @cached_property
    def sources(self) -> dict[Path, Source]:
        """The .m files beside the script, and any others that it may reach."""
        sources = {}
        for path in self.files:
            if path.suffix == ".m" and (path.parent == self.folder or path in self.reached):
                try:
                    sources[path] = Source(path, self.read(path))
                except ParseError as error:
                    self.unreadable[path] = error
        return sources

    @property
    def code_folders(self) -> list[Path]:
        """Where the functions are that it may reach."""
        folders = [self.folder, *self.search_path, *(path.parent for path in self.reached)]
        return [each for each in dict.fromkeys(folders) if each.name[:1] not in ("@", "+")]

    def _gather(self) -> list[Path]:
        """The script's folder, with the subfolders and `../` paths that its code names."""
        roots, files = [self.folder, *self.search_path], [self.script]
        text, known = "", 0
        while known < len(self.reached):
            for path in self.reached[known:]:
                text += source_text(self.read(path))
            known = len(self.reached)
            words = set(_WORD.findall(text))
            outside = (
                Path(os.path.normpath(self.folder / each)) for each in _OUTSIDE.findall(text)
            )
            files = [self.script, *files_in([*roots, *outside], words)]
            self.reached += [
                path
                for path in dict.fromkeys(files)
                if path.suffix == ".m" and path.stem in words and path not in self.reached
            ]
        return list(dict.fromkeys(files))


def existing_folder(path: Path) -> Path:
    if not path.is_dir():
        raise CannotRun(f"there is no folder {str(path)!r}")
    return Path(os.path.abspath(path))


def words_in(paths: Iterable[Path]) -> set[str]:
    return {word for path in paths for word in _WORD.findall(source_text(path.read_bytes()))}


def is_named(path: Path, words: set[str]) -> bool:
    return words.issuperset(_WORD.findall(path.stem))


def files_in(roots: Iterable[Path], words: set[str], every_folder: bool = False) -> list[Path]:
    """The files that code made of `words` may use. Hidden files and environments are left out."""
    found, seen, waiting = [], set(), list(roots)[::-1]
    while waiting:
        path = waiting.pop()
        if not os.access(path, os.R_OK):
            continue
        if path.is_file():
            if path.stat().st_size < LARGE_FILE or is_named(path, words):
                found.append(path)
        elif path.is_dir() and path.resolve() not in seen:
            seen.add(path.resolve())
            waiting += [
                each
                for each in sorted(path.iterdir(), reverse=True)
                if not each.name.startswith(".")
                and (not each.is_dir() or _is_wanted(each, words, every_folder))
            ]
    return found


def _is_wanted(folder: Path, words: set[str], every_folder: bool) -> bool:
    markers = (folder / name for name in ("pyvenv.cfg", "conda-meta"))
    if folder.name in _NEVER_COPIED or any(map(os.path.exists, markers)):
        return False
    is_octaves = folder.name == "private" or folder.name[0] == "@"
    return every_folder or is_octaves or "genpath" in words or is_named(folder, words)


def _spellings(folder: Path) -> str:
    """A pattern for the ways in which code may spell out the folder's path."""
    paths = [folder]
    if folder.drive == Path.home().drive and folder != Path.home():
        paths.append(Path("~", os.path.relpath(folder, Path.home())))
    either = "|".join(re.escape(each.as_posix()) for each in paths)
    if folder.drive:  # Windows takes either slash, in any case of letters.
        either = "(?i:" + either.replace("/", r"[/\\]+") + ")"
    return rf"""(?<=["' ])(?:{either})(?=["'/\\;\s]|$)"""


class Scratch:
    """Copies of files, each under its whole path, so that relative paths among them still hold."""

    def __init__(
        self,
        program: Program,
        parent: Path | None,
        port: Path | None = None,
        more: Sequence[Path] = (),
    ) -> None:
        self.program = program
        self._files = list(dict.fromkeys([*program.files, *more]))
        self._homes = [program.folder, *program.search_path, *filter(None, [port])]
        self._anchors = {Path(path.anchor) for path in (*self._homes, *self._files)}
        size = sum(path.stat().st_size for path in self._files if path.exists())
        if size > MOST_BYTES:
            raise CannotRun(
                f"a scratch copy of {program.folder} would take {size / 2**30:.1f} GB: "
                "put the program in a folder of its own"
            )
        self._temporary = tempfile.TemporaryDirectory(
            prefix="pyoctlike-", dir=parent, ignore_cleanup_errors=True
        )
        self.home = Path(self._temporary.name).resolve()
        self._root = self.home / "copy"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._temporary.cleanup()

    def of(self, path: Path) -> Path:
        # Each of Windows's drives has a folder. Elsewhere there is no drive.
        drive = re.sub(r"\W+", "_", path.drive.upper())
        return self._root / drive / path.relative_to(path.anchor)

    def original(self, copy: str) -> Path | None:
        path = Path(copy)
        for anchor in self._anchors:
            if self.of(anchor) in path.parents:
                return anchor / path.relative_to(self.of(anchor))
        return None

    def as_users(self, text: str) -> str:
        """Text about the copies, as if it were about the user's files."""
        for anchor in self._anchors:
            for spelled in (str, Path.as_posix):
                text = text.replace(spelled(self.of(anchor)), anchor.drive)
        return text

    def lay_out(self, *, clocks: bool = False) -> None:
        """Make the copy afresh."""
        shutil.rmtree(self._root, ignore_errors=True)
        for folder in self._homes:
            self.of(folder).mkdir(parents=True, exist_ok=True)
        for path in self._files:
            self.of(path).parent.mkdir(parents=True, exist_ok=True)
            if path.suffix in _CODE:
                self._write(path, self.program.read(path))
            else:
                shutil.copyfile(path, self.of(path))
        for name, data in stand_ins.stand_ins(clocks=clocks).items():
            (self.home / name).parent.mkdir(exist_ok=True)
            (self.home / name).write_bytes(data)

    def lend_data(self, folder: Path, data: Path) -> None:
        """Let code in the copy of a folder find the files of the folder `data` there too."""
        for path in data.iterdir():
            lent = self.of(folder) / path.name
            # Not links, through which one port could change another's data.
            if path.suffix not in _CODE and not lent.exists() and path not in lent.parents:
                if path.is_dir():
                    shutil.copytree(path, lent, copy_function=shutil.copyfile)
                else:
                    shutil.copyfile(path, lent)

    def rewrite(self, texts: Mapping[Path, str]) -> None:
        for path, text in texts.items():
            self._write(path, bytes_from(text))

    def redirected(self, code: bytes) -> bytes:
        """Code that spells out the path of the user's folder must reach the copy instead."""
        for home in sorted((each for each in self._homes if each.parent != each), reverse=True):
            copy = bytes_from(self.of(home).as_posix()).replace(b"\\", b"\\\\")
            code = re.sub(bytes_from(_spellings(home)), copy, code)
        return code

    def search_path(self, folders: Iterable[Path]) -> list[Path]:
        return [*map(self.of, folders), self.home / stand_ins.FOLDER]

    def setup(self, folders: Iterable[Path]) -> str:
        """Octave code that goes to the copy, with these of the user's folders on the path."""
        path = ", ".join(map(quoted, self.search_path(folders)))
        return f"cd({quoted(self.of(self.program.folder))}); {stand_ins.add_path(path)}"

    def running(self) -> str:
        """Octave code that runs the program, and leaves how it stopped in `pyoctlike_stop`."""
        script = self.program.script
        source = self.program.sources.get(script)
        is_function = source is not None and source.tree.is_function_file
        code = script.stem if is_function else f"source({quoted(self.of(script))})"
        attempt = f"pyoctlike_stop = pyoctlike_attempt({quoted(code)});\n"
        return f"{self.setup(self.program.search_path)}{SEED}\n{attempt}"

    def stop(self, error: Raised, places: Iterable[tuple[str, int]]) -> Stop | None:
        """None for `exit`, which is one way to end."""
        if error.identifier == stand_ins.EXIT:
            return None
        error = error._replace(message=self.as_users(error.message))
        for file, line in places:
            if path := self.original(file):
                return Stop(error, path, line)
        return Stop(error)

    def read_stop(self, value: Description | None) -> Stop | None:
        if not isinstance(value, StructArray) or not value.fields:
            return None
        identifier, message, files, lines = (items[0] for items in value.fields.values())
        assert isinstance(files, CellArray) and isinstance(lines, Array)
        places = zip(map(text_of, files.items), map(int, lines.data.ravel()), strict=True)
        return self.stop(Raised(text_of(identifier), text_of(message)), places)

    def _write(self, path: Path, data: bytes) -> None:
        self.of(path).write_bytes(self.redirected(data))
