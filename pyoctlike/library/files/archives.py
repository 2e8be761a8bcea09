"""Compressed files"""

from __future__ import annotations

import bz2
import gzip as gzip_format
import io
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from glob import glob

from pyoctlike.library.arguments.reading import is_empty, texts_argument
from pyoctlike.library.define import command
from pyoctlike.library.files.disk import path_argument, read_file, reason, write_file
from pyoctlike.runtime import search_path
from pyoctlike.values import Cell, OctaveError, Value, unsupported

_DAMAGED = (
    OSError,
    EOFError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
    RuntimeError,
    ValueError,
)


def _column(names: list[str]) -> Cell:
    return Cell(names, (len(names), 1) if names else (0, 0))


def _named(patterns: Value, caller: str, root: str) -> Iterator[str]:
    for pattern in texts_argument(patterns, caller, "FILES"):
        yield from sorted(glob(os.path.expanduser(pattern), root_dir=root or None))


def _files(patterns: Value, caller: str, root: str = "") -> Iterator[str]:
    """With all that is in the folders among them, relative to `root`."""
    for name in _named(patterns, caller, root):
        if os.path.isfile(whole := os.path.join(root, name)):
            yield name
        for parent, _, names in sorted(os.walk(whole)):
            inner = name + parent.removeprefix(whole)
            yield from (os.path.join(inner, each) for each in sorted(names))


def _made(folder: str, caller: str) -> str:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise OctaveError(f"{caller}: cannot make the folder '{folder}': {reason(error)}") from None
    return folder


def _read_archive(file: Value, caller: str) -> tuple[str, bytes]:
    name = path_argument(file, caller)
    if not os.path.isfile(name):
        raise OctaveError(f'unpack: FILE "{name}" not found')
    return name, read_file(name, caller)


def _compressed(
    files: Value,
    folder: Value | None,
    caller: str,
    ending: str,
    pack: Callable[[str, bytes], bytes],
) -> Cell:
    into = None if folder is None else _made(path_argument(folder, caller, "DIR"), caller)
    written = []
    for name in _files(files, caller):
        written.append(
            (name if into is None else os.path.join(into, os.path.basename(name))) + ending
        )
        write_file(written[-1], pack(name, read_file(name, caller)), caller)
    return _column(written)


def _expanded(
    file: Value,
    folder: Value | None,
    caller: str,
    endings: tuple[str, ...],
    expand: Callable[[bytes], bytes],
) -> Cell:
    name, packed = _read_archive(file, caller)
    stem, extension = os.path.splitext(os.path.abspath(name))
    if extension.lower() not in endings:
        raise OctaveError(f"{caller}: '{name}' does not end in {endings[0]}")
    if folder is not None:
        into = _made(os.path.abspath(path_argument(folder, caller, "DIR")), caller)
        stem = os.path.join(into, os.path.basename(stem))
    try:
        write_file(stem, expand(packed), caller)
    except _DAMAGED as error:
        raise OctaveError(f"{caller}: cannot expand '{name}': {error}") from None
    search_path.changed()
    return _column([stem])


def _gzipped(name: str, content: bytes) -> bytes:
    base, packed = os.path.basename(name), io.BytesIO()
    with gzip_format.GzipFile(base, "wb", 6, packed, os.path.getmtime(name)) as stream:
        stream.write(content)
    return packed.getvalue()


@command(effects="outside")
def gzip(files: Value, folder: Value | None = None) -> Cell:
    """gzip(files), names = gzip(files, folder): compresses each file to one that ends in .gz."""
    return _compressed(files, folder, "gzip", ".gz", _gzipped)


@command(effects="outside")
def gunzip(file: Value, folder: Value | None = None) -> Cell:
    """gunzip(file), names = gunzip(file, folder): expands a .gz file, and keeps it."""
    return _expanded(file, folder, "gunzip", (".gz", ".z"), gzip_format.decompress)


@command(effects="outside")
def zip_(archive: Value, files: Value, root: Value | None = None) -> Cell:
    """zip(archive, files), names = zip(archive, files, root): adds files to a .zip archive."""
    target = path_argument(archive, "zip", "ZIPFILE")
    target += "" if os.path.splitext(target)[1] else ".zip"
    folder = "" if root is None else path_argument(root, "zip", "ROOTDIR")
    names, packed = list(_files(files, "zip", folder)), io.BytesIO()
    if not names:
        raise OctaveError("zip: there are no such files")
    try:
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as made:
            for name in names:
                made.write(os.path.join(folder, name), name)
            if os.path.isfile(target):
                _keep_others(target, made)
    except _DAMAGED as error:
        raise OctaveError(f"zip: cannot write '{target}': {error}") from None
    write_file(target, packed.getvalue(), "zip")
    return _column(made.namelist())


def _keep_others(path: str, made: zipfile.ZipFile) -> None:
    replaced = set(made.namelist())
    with zipfile.ZipFile(path) as old:
        for entry in old.infolist():
            if entry.filename not in replaced:
                made.writestr(entry, old.read(entry))


@command(effects="outside")
def unzip(archive: Value, folder: Value | None = None) -> Cell:
    """unzip(archive), names = unzip(archive, folder): takes the files out of a .zip archive.

    Without a folder they go beside the archive. Files that are there already are kept.
    """
    name, packed = _read_archive(archive, "unzip")
    into = os.path.dirname(name) if folder is None else path_argument(folder, "unzip", "DIR")
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as opened:
            new = [x for x in opened.namelist() if not os.path.lexists(os.path.join(into, x))]
            opened.extractall(into or ".", new)
    except _DAMAGED as error:
        raise OctaveError(f"unzip: cannot expand '{name}': {error}") from None
    search_path.changed()
    return _column(new)


@command(effects="outside")
def bzip2(files: Value, folder: Value | None = None) -> Cell:
    """bzip2(files), names = bzip2(files, folder): as `gzip`, to files that end in .bz2."""
    return _compressed(files, folder, "bzip2", ".bz2", lambda name, content: bz2.compress(content))


@command(effects="outside")
def bunzip2(file: Value, folder: Value | None = None) -> Cell:
    """bunzip2(file), names = bunzip2(file, folder): expands a .bz2 file, and keeps it."""
    return _expanded(file, folder, "bunzip2", (".bz2", ".bz"), bz2.decompress)


def _listed(archive: tarfile.TarFile) -> list[str]:
    return [each.name + "/" * each.isdir() for each in archive.getmembers()]


@command(effects="outside")
def tar(archive: Value, files: Value, root: Value | None = None) -> Cell:
    """tar(archive, files), names = tar(archive, files, root): packs files into a .tar archive."""
    folder = "" if root is None else path_argument(root, "tar", "ROOTDIR")
    names, packed = list(_named(files, "tar", folder)), io.BytesIO()
    if not names:
        raise OctaveError("tar: there are no such files")
    try:
        with tarfile.open(fileobj=packed, mode="w") as made:
            for name in names:
                made.add(os.path.join(folder, name), name)
            names = _listed(made)
    except _DAMAGED as error:
        raise OctaveError(f"tar: cannot write '{archive}': {error}") from None
    write_file(path_argument(archive, "tar", "TARFILE"), packed.getvalue(), "tar")
    return _column(names)


@command(effects="outside")
def untar(archive: Value, folder: Value | None = None) -> Cell:
    """untar(archive), names = untar(archive, folder): takes the files out of a .tar archive.

    It may be compressed. An archive that would write outside the folder is refused.
    """
    name, packed = _read_archive(archive, "untar")
    into = "." if folder is None else path_argument(folder, "untar", "DIR")
    if not hasattr(tarfile, "data_filter"):
        raise unsupported("untar before Python 3.11.4")
    try:
        with tarfile.open(fileobj=io.BytesIO(packed)) as opened:
            opened.extractall(into, filter="data")
            names = _listed(opened)
    except _DAMAGED as error:
        raise OctaveError(f"untar: cannot expand '{name}': {error}") from None
    search_path.changed()
    return _column(names)


@command(effects="outside")
def unpack(file: Value, folder: Value | None = None, kind: Value | None = None) -> Value:
    """unpack(file), names = unpack(file, folder, type): expands an archive, by its extension."""
    name = path_argument(file, "unpack")
    ending = (name if kind is None else f".{kind}").lower()
    for endings, expand in (
        ((".tar", ".tgz", ".tbz", ".tbz2", "tar.gz", "tar.bz", "tar.bz2"), untar),
        (("targz", "tarbz", "tarbz2"), untar),
        ((".zip",), unzip),
        ((".gz", ".z"), gunzip),
        ((".bz", ".bz2"), bunzip2),
    ):
        if ending.endswith(endings):
            return expand(file, "." if is_empty(folder) else folder, nargout=1)
    raise OctaveError(f"unpack: unrecognized FILETYPE <{os.path.splitext(name)[1] or ending}>")
