"""Compiled programs kept on disk. A cache that cannot be read or written is simply not used."""

from __future__ import annotations

import marshal
import os
import sys
import zlib
from contextlib import suppress
from functools import cache

from pyoctlike.backends.bytecode.program import Program
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.probing import Probing
from pyoctlike.values import OctaveError, unsupported

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__))
_COMPILER = ("syntax", "analysis", "backends/bytecode", "records", "values", "values/fast")
# Entries share this many files, which bounds the cache's size.
_SLOTS = 8192
_CHECKSUM_BYTES = 4


def folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(os.path.join("~", ".cache"))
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


def build_program(source: str, file: str, outputs: int = 0) -> Program:
    # Imported here because a program that is in the cache needs none of the compiler.
    from pyoctlike.backends.bytecode.compiler import compile_source
    from pyoctlike.syntax import ParseError

    try:
        return compile_source(source, file, outputs, state_of(Probing).profile is not None)
    except ParseError as error:
        raise OctaveError(str(error), "Octave:parse-error") from None
    except (SyntaxError, RecursionError) as error:
        reason = getattr(error, "msg", "it is nested too deeply")
        raise unsupported(f"{file}: code that Python cannot compile ({reason})") from error


def cached_program(source: str, file: str, outputs: int = 0) -> Program:
    """`file` is empty for a text that is evaluated, whose last expression may give `outputs`."""
    if state_of(Probing).profile is not None:
        return build_program(source, file, outputs)
    key = (_release(), file, source, outputs)
    slot = zlib.crc32(ascii(file or key[2:]).encode()) % _SLOTS
    path = os.path.join(folder(), f"{sys.implementation.cache_tag}-{slot}")
    program = _read(path, key)
    if program is None:
        program = build_program(source, file, outputs)
        data = marshal.dumps((key, marshal.dumps(tuple(program))))
        write_entry(path, _checksum(data) + data)
    return program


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
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        try:
            with open(
                partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)
            ) as file:
                file.write(data)
            os.replace(partial, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(partial)
