"""Putting translations on disk without losing anything that the user has written."""

from __future__ import annotations

import glob
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import BinaryIO

from pyoctlike.backends.checksum import is_unedited, sealed
from pyoctlike.backends.readable.folders import visible_files
from pyoctlike.backends.readable.project import Port

_RECORD = ".pyoctlike-copies.json"
_FIELD = re.compile(r"%\d*[dis]")
_FILE_NAME = re.compile(r"""'([^'\n]+)'|"([^"\n]+)"|\bload +([\w./-]+)""")


def write_translation(text: str, path: Path) -> bool:
    """False, with nothing written, if `path` holds anything but an unedited translation."""
    if path.is_symlink() or (path.exists() and not is_unedited(path)):
        return False
    # Formatters want two empty lines between a function and the checksum.
    outermost = [line for line in text.splitlines() if line[:1] not in ("", " ", ")", "#")]
    text += "\n" * (bool(outermost) and outermost[-1].startswith("def "))
    write_whole(sealed(text), path)
    return True


def write_whole(text: str, path: Path) -> None:
    with _replacing(path) as file:
        file.write(text.replace("\n", os.linesep).encode())


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".pyoctlike-{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


class Outcome(Enum):
    COPIED = auto()
    CURRENT = auto()
    EDITED = auto()  # kept; the source is as it was when it was copied
    DIVERGED = auto()  # kept, though the source has changed, or may have


class DataCopies:
    """The data files in an output folder. A hidden file there holds each copy's checksum."""

    def __init__(self, root: Path, output: Path) -> None:
        self._root, self._output = root, output
        self._record = output / _RECORD
        try:
            self._checksums = dict(json.loads(self._record.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self._checksums = {}  # so that every copy that differs from its source is kept

    def path_for(self, source: Path) -> Path:
        return self._output / source.relative_to(self._root)

    def renew(self, source: Path, place: Path | None = None) -> Outcome:
        """Copies `source`, unless that would replace anything but an unedited copy."""
        place = place or source.relative_to(self._root)
        copy, name = self._output / place, place.as_posix()
        wanted, recorded = _checksum(source), self._checksums.get(name)
        found = _checksum(copy) if copy.is_file() else ""
        if found != wanted:
            if copy.is_symlink() or (copy.exists() and found != recorded):
                return Outcome.EDITED if recorded == wanted else Outcome.DIVERGED
            with source.open("rb") as original, _replacing(copy) as file:
                shutil.copyfileobj(original, file)
        if recorded != wanted:
            self._checksums[name] = wanted
            with _replacing(self._record) as file:
                file.write(json.dumps(self._checksums, indent=0).encode())
        return Outcome.CURRENT if found == wanted else Outcome.COPIED


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def named_data(port: Port, root: Path, output: Path) -> Iterator[Path]:
    """The data files that a source names.

    A name may be completed by `fullfile` or `sprintf`, so its folder and numbers do not count.
    """
    names = {os.path.basename("".join(groups)) for groups in _FILE_NAME.findall(port.source)}
    templates = (name for name in names if "." in name and _FIELD.search(name))
    patterns = [_FIELD.sub("*", glob.escape(name)) for name in templates]
    names |= {f"{name}.mat" for name in names}
    for source in _data_files(root, output):
        is_named = source.name in names or any(
            fnmatchcase(source.name, each) for each in patterns if each.strip("*.")
        )
        if is_named:
            yield source


@cache
def _data_files(root: Path, output: Path) -> list[Path]:
    files = (path for path in visible_files(root) if path.suffix not in (".m", ".py"))
    return [
        path for path in files if path.is_file() and output.resolve() not in path.resolve().parents
    ]
