"""Making compressed files and archives"""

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

from pyoctlike.library.arguments.reading import texts_argument
from pyoctlike.library.define import command
from pyoctlike.library.files.disk import path_argument, read_file, reason, write_file
from pyoctlike.values import Cell, OctaveError, Value

DAMAGED = (
    OSError,
    EOFError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
    RuntimeError,
    ValueError,
)
_IS_UTF8, _MADE_ON_UNIX = 0x800, 3


def as_column(names: list[str]) -> Cell:
    return Cell(names, (len(names), 1) if names else (0, 0))


def matching(patterns: Value, caller: str, root: str = "") -> list[str]:
    """Each name once. A pattern that matches nothing stands for itself, as `run[1].csv` may."""
    found: list[str] = []
    for pattern in map(os.path.expanduser, texts_argument(patterns, caller, "FILES")):
        found += sorted(glob(pattern, root_dir=root or None)) or [pattern]
    return list(dict.fromkeys(found))


def made_folder(folder: str, caller: str) -> str:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise OctaveError(f"{caller}: cannot make the folder '{folder}': {reason(error)}") from None
    return folder


def zip_entries(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Unix's zip stores a name's own bytes, which `zipfile` would take for those of DOS."""
    for entry in archive.infolist():
        if entry.create_system == _MADE_ON_UNIX and not entry.flag_bits & _IS_UTF8:
            entry.filename = os.fsdecode(entry.filename.encode("cp437"))
    return archive.infolist()


def _with_contents(name: str, root: str, above: tuple[str, ...] = ()) -> Iterator[str]:
    """A file, or a folder and all that is in it. Links are followed, but not in a circle."""
    path = os.path.realpath(os.path.join(root, name))
    if name and os.path.exists(path) and path not in above:
        yield name
        for inner in sorted(os.listdir(path)) if os.path.isdir(path) else ():
            yield from _with_contents(os.path.join(name, inner), root, (*above, path))


def _everything(patterns: Value, caller: str, root: str = "") -> list[str]:
    named = matching(patterns, caller, root)
    try:
        return list(dict.fromkeys(each for name in named for each in _with_contents(name, root)))
    except OSError as error:
        raise OctaveError(f"{caller}: cannot read '{error.filename}': {reason(error)}") from None


def _is_same(path: str, other: str) -> bool:
    return os.path.realpath(path) == os.path.realpath(other)


def _compressed(
    files: Value,
    folder: Value | None,
    caller: str,
    ending: str,
    pack: Callable[[str, bytes], bytes],
) -> Cell:
    into = None if folder is None else made_folder(path_argument(folder, caller, "DIR"), caller)
    written = []
    for name in filter(os.path.isfile, _everything(files, caller)):
        written.append(
            (name if into is None else os.path.join(into, os.path.basename(name))) + ending
        )
        write_file(written[-1], pack(name, read_file(name, caller)), caller)
    return as_column(written)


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
def bzip2(files: Value, folder: Value | None = None) -> Cell:
    """bzip2(files), names = bzip2(files, folder): as `gzip`, to files that end in .bz2."""
    return _compressed(files, folder, "bzip2", ".bz2", lambda name, content: bz2.compress(content))


def _write_zip(made: zipfile.ZipFile, paths: dict[str, str], target: str) -> None:
    """`paths` has the file for each new entry. The old entries come first, and keep their order."""
    if os.path.isfile(target):
        with zipfile.ZipFile(target) as old:
            for entry in zip_entries(old):
                if entry.filename in paths:
                    made.write(paths.pop(entry.filename), entry.filename)
                else:
                    made.writestr(entry, old.read(entry))
    for name, path in paths.items():
        made.write(path, name)


@command(effects="outside")
def zip_(archive: Value, files: Value, root: Value | None = None) -> Cell:
    """zip(archive, files), names = zip(archive, files, root): adds files to a .zip archive."""
    target = path_argument(archive, "zip", "ZIPFILE")
    target += "" if os.path.splitext(target)[1] else ".zip"
    folder = "" if root is None else path_argument(root, "zip", "ROOTDIR")
    paths, packed = {}, io.BytesIO()
    try:
        for name in _everything(files, "zip", folder):
            path = os.path.join(folder, name)
            if os.path.normpath(name) != "." and not _is_same(path, target):
                paths[zipfile.ZipInfo.from_file(path, name, strict_timestamps=False).filename] = (
                    path
                )
        if not paths:
            raise OctaveError("zip: there are no such files")
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as made:
            _write_zip(made, paths, target)
    except DAMAGED as error:
        raise OctaveError(f"zip: cannot write '{target}': {error}") from None
    write_file(target, packed.getvalue(), "zip")
    return Cell(made.namelist())


def tar_names(archive: tarfile.TarFile) -> list[str]:
    return [each.name + "/" * each.isdir() for each in archive.getmembers()]


@command(effects="outside")
def tar(archive: Value, files: Value, root: Value | None = None) -> Cell:
    """tar(archive, files), names = tar(archive, files, root): packs files into a .tar archive."""
    target = path_argument(archive, "tar", "TARFILE")
    folder = "" if root is None else path_argument(root, "tar", "ROOTDIR")
    names, packed = matching(files, "tar", folder), io.BytesIO()
    if not names:
        raise OctaveError("tar: there are no such files")
    try:
        # Given the archive's name, `tarfile` leaves that file out.
        with tarfile.open(target, "w", packed) as made:
            for name in names:
                below = name.replace(os.sep, "/").rpartition("../")[2]
                made.add(os.path.join(folder, name), below if below not in ("", "..") else ".")
            names = tar_names(made)
    except DAMAGED as error:
        raise OctaveError(f"tar: cannot write '{target}': {error}") from None
    write_file(target, packed.getvalue(), "tar")
    return as_column(names)
