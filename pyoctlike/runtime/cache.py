"""Compiled programs kept on disk. A cache that cannot be read or written is simply not used."""

from __future__ import annotations

import marshal
import os
import sys
import weakref
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING

from pyoctlike.backends.bytecode.program import Program
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.probing import Probing
from pyoctlike.values import OctaveError, unsupported

if TYPE_CHECKING:
    from pyoctlike.backends.bytecode.compiler import Compiler

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__))
_COMPILER = ("syntax", "analysis", "backends/bytecode", "records", "values", "values/fast")
# Entries share this many files, which bounds the cache's size.
_SLOTS = 8192
_CHECKSUM_BYTES = 4
# Found once, since a program may point HOME at a folder of its own.
_USERS_CACHE = os.path.expanduser(os.path.join("~", ".cache"))


def folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or _USERS_CACHE
    return os.environ.get("PYOCTLIKE_CACHE") or os.path.join(home, "pyoctlike")


def stamp(path: str) -> tuple[int, int, int]:
    """Changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return (0, 0, 0)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


@cache
def _release() -> str:
    """Changes with Python, and with any file that has a say in the compiled code."""
    stamps = [
        (entry.name, stamp(entry.path))
        for package in _COMPILER
        for entry in os.scandir(os.path.join(_PACKAGE_FOLDER, package))
        if entry.name.endswith((".py", ".txt"))
    ]
    return f"{sys.version} {zlib.crc32(repr(sorted(stamps)).encode())}"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _compiled(step: Callable[[], Program], file: str) -> Program:
    from pyoctlike.syntax import ParseError

    try:
        return step()
    except ParseError as error:
        raise OctaveError(str(error), "Octave:parse-error") from None
    except (SyntaxError, RecursionError) as error:
        reason = getattr(error, "msg", "it is nested too deeply")
        raise unsupported(f"{file}: code that Python cannot compile ({reason})") from error


class Compilation:
    """The `program` of a source, which gains each function's code when that is first wanted."""

    def __init__(self, source: str, file: str, outputs: int = 0, is_kept: bool = True) -> None:
        """`file` is empty for an evaluated text, whose last expression may give `outputs`."""
        probes = state_of(Probing).profile is not None
        self._arguments = source, file, outputs, probes
        self._entry = _Entry(source, file, outputs) if is_kept and not probes else None
        found = self._entry and self._entry.read()
        self.program: Program = found or _compiled(lambda: self._compiler.outline(), file)
        if self._entry and not found:
            self._entry.write(self.program)
        self._release_tree()

    @cached_property
    def _compiler(self) -> Compiler:
        # Imported here because a program that is in the cache needs none of the compiler.
        from pyoctlike.backends.bytecode.compiler import Compiler

        return Compiler(*self._arguments)

    def add_function(self, place: int) -> None:
        before = self.program
        self.program = _compiled(lambda: self._compiler.with_function(before, place), before.file)
        if entry := self._entry:
            # Written once, when the run ends, since each write is of the whole file's code.
            if entry.unwritten is None:
                weakref.finalize(self, entry.flush)
            entry.unwritten = self.program
        self._release_tree()

    def _release_tree(self) -> None:
        if "_compiler" in vars(self) and not self.program.deferred():
            del self._compiler


class _Entry:
    def __init__(self, source: str, file: str, outputs: int) -> None:
        self._key = key = (_release(), file, source, outputs)
        slot = zlib.crc32(ascii(file or key[2:]).encode()) % _SLOTS
        self._path = os.path.join(folder(), f"{sys.implementation.cache_tag}-{slot}")
        self.unwritten: Program | None = None

    def read(self) -> Program | None:
        return _read(self._path, self._key)

    def write(self, program: Program) -> None:
        data = marshal.dumps((self._key, marshal.dumps(tuple(program))))
        write_entry(self._path, _checksum(data) + data)

    def flush(self) -> None:
        # A cache that has been moved or deleted meanwhile is not made again.
        if self.unwritten and os.path.exists(self._path):
            self.write(self.unwritten)


def _read(path: str, key: object) -> Program | None:
    try:
        with open(path, "rb") as file:
            checksum, data = file.read(_CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    if not data or checksum != _checksum(data):
        return None
    stored_key, fields = marshal.loads(data)
    return Program(*marshal.loads(fields)) if stored_key == key else None


def write_entry(path: str, data: bytes) -> None:
    """By renaming, so that another run never sees half an entry."""
    partial = f"{path}.{os.getpid()}"
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        try:
            with open(
                partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)
            ) as file:
                file.write(data)
            os.replace(partial, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(partial)
