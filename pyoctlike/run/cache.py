"""Compiled programs kept on disk. A cache that cannot be read or written is simply not used."""

from __future__ import annotations

import marshal
import os
import sys
import zlib
from contextlib import suppress
from functools import cache

from pyoctlike.run.callees import stamp
from pyoctlike.run.program import Program, build
from pyoctlike.runtime.table import PACKAGE_FOLDER
from pyoctlike.translate.model import Surroundings

# Entries share this many files, which bounds the cache's size.
_SLOTS = 8192
_CHECKSUM_BYTES = 4


def folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(os.path.join("~", ".cache"))
    return os.environ.get("PYOCTLIKE_CACHE") or os.path.join(home, "pyoctlike")


@cache
def _release() -> str:
    """Changes with Python, and with any file that has a say in the compiled code."""
    stamps = [
        (entry.name, stamp(entry.path))
        for package in ("syntax", "translate", "run", "run/lowering", "values")
        for entry in os.scandir(os.path.join(PACKAGE_FOLDER, package))
        if entry.name.endswith(".py")
    ]
    as_written = bool(os.environ.get("PYOCTLIKE_AS_WRITTEN"))
    return f"{sys.version} {as_written} {zlib.crc32(repr(sorted(stamps)).encode())}"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def cached_build(source: str, surroundings: Surroundings, file: str) -> Program:
    key = (_release(), file, source, surroundings.outputs, surroundings.keeps_ans)
    slot = zlib.crc32(ascii(file or key[2:]).encode()) % _SLOTS
    path = os.path.join(folder(), f"{sys.implementation.cache_tag}-{slot}")
    program = _read(path, key)
    if program is None or not program.suits(surroundings):
        program = build(source, surroundings, file)
        _write(path, marshal.dumps((key, marshal.dumps(tuple(program)))))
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


def _write(path: str, data: bytes) -> None:
    """By renaming, so that another run never sees half an entry."""
    partial = f"{path}.{os.getpid()}"
    with suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        try:
            with open(partial, "wb") as file:
                file.write(_checksum(data) + data)
            os.replace(partial, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(partial)
