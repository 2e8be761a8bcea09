"""Where functions are looked for: the current folder, then the folders of `addpath`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values.names import function_of_module, module_name

Found = TypeVar("Found")


class SearchPath:
    def __init__(self) -> None:
        self.folders: list[str] = []
        # While set, this folder stands in for the current one.
        self.home: str | None = None
        # The folders that are searched right after it.
        self.beside_home: list[str] = []
        # Whether the program has changed the current folder.
        self.has_moved = False
        # Where the written Python lies that has looked for a function. Its classes come first.
        self.written_homes: list[str] = []
        # What has been looked up since the last change, and how to undo what relies on it.
        self.found: dict[Hashable, Any] = {}
        self.undo: list[Callable[[], None]] = []


def current() -> SearchPath:
    return state_of(SearchPath)


def changed() -> None:
    """To be called when a name may have come to mean another function."""
    current().found.clear()
    unbind()


def unbind() -> None:
    """Makes each name look for its function again, among the same files."""
    path = current()
    while path.undo:
        path.undo.pop()()


def remembered(find: Callable[..., Found], *arguments: Hashable) -> Found:
    """`find(*arguments)`, worked out once between changes."""
    found, key = current().found, (find, arguments)
    if key not in found:
        found[key] = find(*arguments)
    return found[key]


def change_folder(folder: str) -> None:
    os.chdir(folder)
    current().has_moved = True
    changed()


def current_folder() -> str:
    return current().home or os.getcwd()


def listing(folder: str) -> dict[str, str]:
    """The paths of its .m files by their stems, and of its `@class` and `+package` folders."""
    try:
        files = os.listdir(folder)
    except OSError:
        files = []
    chosen = (name for name in files if name.endswith(".m") or name[0] in "@+")
    return {name.removesuffix(".m"): os.path.join(folder, name) for name in chosen}


def searched(caller_folder: str | None = None) -> list[str]:
    """The folders to search, in order, for a call from a file in `caller_folder`."""
    private = []
    if caller_folder is not None:
        is_private = os.path.basename(caller_folder) == "private"
        private = [caller_folder if is_private else os.path.join(caller_folder, "private")]
    return [*private, current_folder(), *current().beside_home, *current().folders]


def find_in(name: str, search: Iterable[str]) -> str | None:
    """The first .m file of that name in these folders."""
    return next(filter(None, (remembered(listing, folder).get(name) for folder in search)), None)


def _all_in(entry: str, search: Iterable[str]) -> list[str]:
    return list(filter(None, (remembered(listing, folder).get(entry) for folder in search)))


def package_folders(package: str) -> list[str]:
    """The folders of a package such as "a.b"; for "", the whole search path."""
    folders = searched()
    for part in filter(None, package.split(".")):
        folders = _all_in(f"+{part}", folders)
    return folders


def _method_files(class_name: str) -> dict[str, str]:
    package, _, name = class_name.rpartition(".")
    listings = (remembered(listing, each) for each in _all_in(f"@{name}", package_folders(package)))
    found = {stem: path for each in reversed(list(listings)) for stem, path in each.items()}
    homes, inner = current().written_homes, [*map(module_name, filter(None, package.split(".")))]
    for place in reversed([*searched(), *homes] if homes else ()):
        if inner or f"@{name}" in remembered(listing, place):
            found |= _written_files(os.path.join(place, *inner, f"@{name}"))
    return found


def _written_files(folder: str) -> dict[str, str]:
    files = os.listdir(folder) if os.path.isdir(folder) else ()
    stems = (name.removesuffix(".py") for name in files if name.endswith(".py"))
    return {function_of_module(stem): os.path.join(folder, f"{stem}.py") for stem in stems}


def note_written_home(folder: str) -> None:
    if folder not in current().written_homes:
        current().written_homes.append(folder)
        changed()


def method_files(class_name: str) -> dict[str, str]:
    """The files in a class's `@` folders, by their stems."""
    return remembered(_method_files, class_name)


def class_name_of(file: str, is_classdef: bool) -> str:
    """The class that a file belongs to, with its packages, or ""."""
    parts = os.path.abspath(file).removesuffix(".m").split(os.sep)
    stem = parts.pop()
    name = stem if is_classdef else ""
    if parts[-1] == "private" and not is_classdef:
        parts.pop()
    if parts[-1].startswith("@"):
        name = parts.pop()[1:]
    while name and parts[-1].startswith("+"):
        name = f"{parts.pop()[1:]}.{name}"
    while name and file.endswith(".py") and is_written_package(os.sep.join(parts)):
        name = f"{function_of_module(parts.pop())}.{name}"
    return name


def is_written_package(folder: str) -> bool:
    return os.path.isfile(mark := os.path.join(folder, "__init__.py")) and is_written_file(mark)


def find_data_file(name: str) -> str | None:
    """A file to read, looked for along the path if it is not here, as `load` and `fopen` do."""
    name = os.path.expanduser(name)
    # A translated script that Python runs keeps its data beside it.
    beside_script = os.path.dirname(getattr(sys.modules["__main__"], "__file__", None) or "")
    candidates = [os.path.join(folder, name) for folder in (*searched(), beside_script)]
    return next(filter(os.path.isfile, candidates if current().home else [name, *candidates]), None)
