"""Expanding compressed files and archives"""

from __future__ import annotations

import bz2
import gzip
import os
import shutil
import stat
import tarfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.define import command
from pyoctlike.library.files.archives import (
    DAMAGED,
    as_column,
    made_folder,
    matching,
    tar_names,
    zip_entries,
)
from pyoctlike.library.files.disk import path_argument
from pyoctlike.runtime import search_path
from pyoctlike.values import Cell, OctaveError, Value, unsupported

# It gets an archive and the folder for its files, and gives their names.
_Expand = Callable[[str, str], list[str]]
_TAR_ENDINGS = (".tar", "tar.gz", "tar.bz", "tar.bz2", "targz", "tarbz", "tarbz2")
# What is left of a compressed file's ending.
_GZIP_ENDINGS = {".gz": "", ".z": "", ".tgz": ".tar"}
_BZIP2_ENDINGS = {".bz2": "", ".bz": "", ".tbz2": ".tar", ".tbz": ".tar"}


@contextmanager
def _staging(folder: str, *, replaces: bool) -> Iterator[str]:
    """An empty folder, whose files move to `folder` only if all of them could be written."""
    # On Windows, what is made in a folder from `tempfile` stays private when it is moved.
    os.mkdir(staging := os.path.join(folder, f".pyoctlike-{os.urandom(6).hex()}"))
    try:
        yield staging
        _move_in(Path(staging), Path(folder), replaces)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _move_in(source: Path, folder: Path, replaces: bool) -> None:
    """A link in the way is replaced, so the file that it leads to is left alone."""
    for new in list(source.iterdir()):
        old, is_folder = folder / new.name, new.is_dir() and not new.is_symlink()
        if is_folder and old.is_dir():
            _move_in(new, old, replaces)
        elif replaces or is_folder or not os.path.lexists(old):
            new.replace(old)


def _with_own_mode(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo:
    """Python's filter alone would open a private folder to everyone."""
    safe = tarfile.data_filter(member, folder)
    safe.mode = member.mode & 0o755 | 0o700 * member.isdir()
    return safe


def _untar(archive: str, folder: str) -> list[str]:
    if not hasattr(tarfile, "data_filter"):
        raise unsupported("untar before Python 3.11.4")
    with tarfile.open(archive) as opened, _staging(folder, replaces=True) as staging:
        opened.extractall(staging, filter=_with_own_mode)
        return tar_names(opened)


def _restore(entry: zipfile.ZipInfo, path: Path) -> None:
    """`zipfile` keeps no permissions and no times, and writes a link as a file of text."""
    mode = 0 if os.name == "nt" else entry.external_attr >> 16
    if stat.S_ISLNK(mode):
        target = os.fsdecode(path.read_bytes())
        path.unlink()
        path.symlink_to(target)
        return
    os.utime(path, (time.time(), time.mktime((*entry.date_time, 0, 0, -1))))
    if mode & 0o777:
        path.chmod(mode & 0o777 | 0o700 * entry.is_dir())


def _unzip(archive: str, folder: str) -> list[str]:
    names = []
    with zipfile.ZipFile(archive) as opened, _staging(folder, replaces=False) as staging:
        # Links are made last, so that nothing is written through one.
        entries = {opened.extract(each, staging): each for each in zip_entries(opened)}
        for path, entry in entries.items():
            _restore(entry, Path(path))
            name = Path(os.path.relpath(path, staging))
            if not os.path.lexists(folder / name):
                names.append(name.as_posix() + "/" * entry.is_dir())
    return names


def _decompressing(reader: Callable[[str], BufferedIOBase], endings: dict[str, str]) -> _Expand:
    def expand(archive: str, folder: str) -> list[str]:
        stem, ending = os.path.splitext(os.path.basename(archive))
        if ending.lower() not in endings:
            raise ValueError(f"its name does not end in {next(iter(endings))}")
        name = stem + endings[ending.lower()]
        with reader(archive) as packed, _staging(folder, replaces=True) as staging:
            with open(os.path.join(staging, name), "wb") as file:
                shutil.copyfileobj(packed, file)
            shutil.copystat(archive, file.name)
        return [os.path.abspath(os.path.join(folder, name))]

    return expand


_gunzip = _decompressing(gzip.GzipFile, _GZIP_ENDINGS)
_bunzip2 = _decompressing(bz2.BZ2File, _BZIP2_ENDINGS)


def _expanded(
    files: Value, folder: Value | None, caller: str, choose: Callable[[str], _Expand]
) -> Cell:
    """The list has the shape that it has in Octave, which depends on the format."""
    given = "" if folder is None or is_empty(folder) else path_argument(folder, caller, "DIR")
    names: list[str] = []
    expand = None
    for archive in matching(files, caller):
        if not os.path.isfile(archive):
            raise OctaveError(f'unpack: FILE "{archive}" not found')
        beside = os.path.dirname(archive) if caller in ("gunzip", "bunzip2") else ""
        expand = _untar if archive.lower().endswith(_TAR_ENDINGS) else choose(archive)
        try:
            names += expand(archive, made_folder(given or beside or ".", caller))
        except DAMAGED as error:
            raise OctaveError(f"{caller}: cannot expand '{archive}': {error}") from None
        finally:
            search_path.changed()
    return as_column(names) if expand is _untar else Cell(names or [""])


@command(effects="outside")
def gunzip(files: Value, folder: Value | None = None) -> Cell:
    """gunzip(files), names = gunzip(files, folder): expands .gz files, and keeps them.

    Without a folder each is expanded where it is. A .tar.gz is taken apart as by `untar`.
    """
    return _expanded(files, folder, "gunzip", lambda archive: _gunzip)


@command(effects="outside")
def bunzip2(files: Value, folder: Value | None = None) -> Cell:
    """bunzip2(files), names = bunzip2(files, folder): as `gunzip`, for .bz2 files."""
    return _expanded(files, folder, "bunzip2", lambda archive: _bunzip2)


@command(effects="outside")
def unzip(archive: Value, folder: Value | None = None) -> Cell:
    """unzip(archive), names = unzip(archive, folder): takes the files out of a .zip archive.

    Without a folder they go to the current one. Files that are there already are kept.
    """
    return _expanded(archive, folder, "unzip", lambda archive: _unzip)


@command(effects="outside")
def untar(archive: Value, folder: Value | None = None) -> Cell:
    """untar(archive), names = untar(archive, folder): takes the files out of a .tar archive.

    It may be compressed. An archive that would write or link outside the folder is refused.
    """
    return _expanded(archive, folder, "untar", lambda archive: _untar)


def _by_ending(name: str) -> _Expand:
    for endings, expand in (
        ((*_TAR_ENDINGS, ".tgz", ".tbz", ".tbz2"), _untar),
        ((".zip",), _unzip),
        (tuple(_GZIP_ENDINGS), _gunzip),
        (tuple(_BZIP2_ENDINGS), _bunzip2),
    ):
        if name.lower().endswith(endings):
            return expand
    raise OctaveError(f"unpack: unrecognized FILETYPE <{os.path.splitext(name)[1] or name}>")


@command(effects="outside")
def unpack(file: Value, folder: Value | None = None, kind: Value | None = None) -> Cell:
    """unpack(file), names = unpack(file, folder, type): expands an archive, by its extension."""
    ending = "" if kind is None else "." + text_argument(kind, "unpack", "FILETYPE")
    return _expanded(file, folder, "unpack", lambda archive: _by_ending(ending or archive))
