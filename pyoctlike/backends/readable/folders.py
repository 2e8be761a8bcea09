"""What the `+package`, `@class` and `private` folders that a file lies in make of it."""

from __future__ import annotations

import os
from itertools import takewhile
from pathlib import Path


def visible_files(folder: Path) -> list[Path]:
    """Hidden files and folders, such as the `._x.m` that macOS leaves, are not source."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, n) for n in sorted(files) if not n.startswith(".")]
    return found


def _is_class_folder(folder: Path) -> bool:
    return folder.name[:1] == "@" and folder.name[1:].isidentifier()


def package_of(file: Path) -> str:
    """That of the `+` folders that a file or its class lies in, such as "a.b", or ""."""
    folder = file.parent.parent if _is_class_folder(file.parent) else file.parent
    folders = takewhile(lambda name: name.startswith("+"), reversed(folder.parts))
    return ".".join(name[1:] for name in reversed(list(folders)))


def class_of(file: Path) -> str:
    """The class whose `@` folder the file lies in, or whose private folder; or ""."""
    file = file.parent if file.parent.name == "private" else file
    if not _is_class_folder(file.parent):
        return ""
    return f"{package_of(file)}.{file.parent.name[1:]}".removeprefix(".")


def is_method_file(file: Path) -> bool:
    return _is_class_folder(file.parent) and file.stem != file.parent.name[1:]


def full_name(file: Path) -> str:
    """What a call of it says."""
    package = "" if is_method_file(file) else package_of(file)
    return f"{package}.{file.stem}".removeprefix(".")
