"""The search path and the environment"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.runtime import functions, search_path
from pyoctlike.values import OctaveError, Text, Value, unsupported, warn

# The Octave whose behaviour this library follows.
_VERSION = "10.3.0"


def _folders(arguments: Sequence[Value], caller: str) -> list[str]:
    texts = (text_argument(each, caller, "all arguments") for each in arguments)
    return [os.path.expanduser(part) for text in texts for part in text.split(os.pathsep) if part]


@command
def addpath(first: Value, *more: Value) -> str:
    """addpath(folder, ...), addpath(folder, ..., "-end"): adds folders to the search path."""
    before, arguments, at_end = os.pathsep.join(search_path.folders), [first, *more], False
    if more and (not isinstance(more[-1], Text) or str(more[-1]) in ("-begin", "-end")):
        place = arguments.pop()
        at_end = str(place) == "-end" if isinstance(place, Text) else bool(place)
    added = []
    for folder in _folders(arguments, "addpath"):
        if os.path.isdir(folder):
            added.append(os.path.abspath(folder))
        else:
            warn(f"addpath: {folder}: No such file or directory")
    others = [folder for folder in search_path.folders if folder not in added]
    search_path.folders[:] = dict.fromkeys(others + added if at_end else added + others)
    search_path.changed()
    return before


@command
def rmpath(first: Value, *more: Value) -> None:
    """rmpath(folder, ...): takes folders off the search path."""
    for folder in _folders([first, *more], "rmpath"):
        if os.path.abspath(folder) in search_path.folders:
            search_path.folders.remove(os.path.abspath(folder))
        else:
            warn(f"rmpath: {folder}: not found")
    search_path.changed()


def _tree(folder: str, skipped: Sequence[str]) -> Iterator[str]:
    for parent, children, _ in os.walk(folder):
        children[:] = sorted(c for c in children if c not in skipped and c[0] not in "@+")
        yield parent


@builtin
def genpath(folder: Value, *skipped: Value) -> str:
    """genpath(folder), genpath(folder, skip, ...): a folder and all below it, for `addpath`."""
    names = ["private", *(text_argument(each, "genpath") for each in skipped)]
    return os.pathsep.join(_tree(text_argument(folder, "genpath", "DIR"), names))


@builtin
def path(*parts: Value, nargout: int) -> Any:
    """path(), path(folder, ...): gives or sets the search path."""
    if parts:
        folders = _folders(parts, "path")
        search_path.folders[:] = [os.path.abspath(each) for each in folders if each != "."]
        search_path.changed()
    return os.pathsep.join([".", *search_path.folders]) if nargout or not parts else None


@command
def cd(folder: Value | None = None) -> str:
    """cd(folder): changes the current folder."""
    before = os.getcwd()
    if folder is not None:
        name = text_argument(folder, "cd", "DIR")
        try:
            search_path.change_folder(os.path.expanduser(name))
        except (OSError, ValueError) as error:
            raise OctaveError(f"{name}: {getattr(error, 'strerror', error)}") from None
    return before


chdir = alias("chdir", cd)


@builtin
def pwd() -> str:
    """pwd(): the current folder."""
    return os.getcwd()


@command
def rehash() -> None:
    """rehash(): looks again at the files on the search path."""
    search_path.changed()


@builtin
def which(name: Value) -> str:
    """which(name): the .m file that defines a function; empty for a builtin."""
    return functions.find_file(text_argument(name, "which"), functions.caller_file()) or ""


@builtin
def version() -> str:
    """version(): the version of Octave that pyoctlike follows."""
    return _VERSION


OCTAVE_VERSION = alias("OCTAVE_VERSION", version)


@command
def pkg(action: Value, *names: Value) -> None:
    """pkg load name: accepted, though each toolbox function says that it is missing when called."""
    if text_argument(action, "pkg") not in ("load", "unload"):
        raise unsupported(f"pkg {action}")


@builtin
def isunix() -> bool:
    """isunix(): whether this is a Unix-like system."""
    return os.name == "posix"


@builtin
def ispc() -> bool:
    """ispc(): whether this is Windows."""
    return os.name == "nt"


@builtin
def ismac() -> bool:
    """ismac(): whether this is macOS."""
    return sys.platform == "darwin"
