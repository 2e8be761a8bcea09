"""Compressed files"""

from __future__ import annotations

import gzip as gzip_format
import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from glob import glob

from pyoctlike.library.arguments.reading import texts_argument
from pyoctlike.library.define import command
from pyoctlike.library.files.disk import path_argument, read_file, reason, write_file
from pyoctlike.runtime import search_path
from pyoctlike.values import Cell, OctaveError, Value

_DAMAGED = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError)


def _column(names: list[str]) -> Cell:
    return Cell(names, (len(names), 1) if names else (0, 0))


def _files(patterns: Value, caller: str, root: str = "") -> Iterator[str]:
    """With all that is in the folders among them, relative to `root`."""
    for pattern in texts_argument(patterns, caller, "FILES"):
        for name in sorted(glob(os.path.expanduser(pattern), root_dir=root or None)):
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


@command(effects="outside")
def gzip(files: Value, folder: Value | None = None) -> Cell:
    """gzip(files), names = gzip(files, folder): compresses each file to one that ends in .gz."""
    into = None if folder is None else _made(path_argument(folder, "gzip", "DIR"), "gzip")
    written = []
    for name in _files(files, "gzip"):
        base, packed = os.path.basename(name), io.BytesIO()
        with gzip_format.GzipFile(base, "wb", 6, packed, os.path.getmtime(name)) as stream:
            stream.write(read_file(name, "gzip"))
        written.append((name if into is None else os.path.join(into, base)) + ".gz")
        write_file(written[-1], packed.getvalue(), "gzip")
    return _column(written)


@command(effects="outside")
def gunzip(file: Value, folder: Value | None = None) -> Cell:
    """gunzip(file), names = gunzip(file, folder): expands a .gz file, and keeps it."""
    name, packed = _read_archive(file, "gunzip")
    stem, extension = os.path.splitext(os.path.abspath(name))
    if extension.lower() not in (".gz", ".z"):
        raise OctaveError(f"gunzip: '{name}' does not end in .gz")
    if folder is not None:
        into = _made(os.path.abspath(path_argument(folder, "gunzip", "DIR")), "gunzip")
        stem = os.path.join(into, os.path.basename(stem))
    try:
        write_file(stem, gzip_format.decompress(packed), "gunzip")
    except _DAMAGED as error:
        raise OctaveError(f"gunzip: cannot expand '{name}': {error}") from None
    search_path.changed()
    return _column([stem])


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
