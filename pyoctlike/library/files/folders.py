"""Folders, and copying, moving and deleting files"""

from __future__ import annotations

import glob as wildcards
import os
import shutil
import stat as modes
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_cellstr, text_argument, texts_argument
from pyoctlike.library.arguments.settings import flag_setting
from pyoctlike.library.define import Result, alias, builtin, command
from pyoctlike.library.files.disk import path_argument, reason
from pyoctlike.runtime import search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Text,
    Value,
    struct_array,
    text_from_rows,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Mask

_ENTRY_FIELDS = ("name", "folder", "date", "bytes", "isdir", "datenum", "statinfo")
_DATENUM_OF_1970 = 719529
_SCREEN_WIDTH = 80


def _are(test: Callable[[str], bool], names: Value, caller: str) -> Mask:
    if not (isinstance(names, Text) or is_cellstr(names)):
        raise OctaveError(f"{caller}: F must be a string or cell array of strings")
    answers = np.array([test(os.path.expanduser(n)) for n in texts_argument(names, caller)], bool)
    return answers.reshape(names.array.shape if isinstance(names, Cell) else (-1, 1), order="F")


@builtin
def isfile(names: Value) -> Result:
    """isfile(name): whether a name, or each in a cell, is a regular file."""
    return _are(os.path.isfile, names, "isfile")


@builtin
def isfolder(names: Value) -> Result:
    """isfolder(name): whether a name, or each in a cell, is a folder."""
    return _are(os.path.isdir, names, "isfolder")


isdir = alias("isdir", isfolder)


def _matches(pattern: str) -> list[str]:
    return [] if "\0" in pattern else sorted(wildcards.glob(os.path.expanduser(pattern)))


def _named(pattern: str) -> list[str]:
    """The file of exactly this name if there is one, else those that the pattern matches."""
    name = os.path.expanduser(pattern)
    return [name] if os.path.lexists(name) else _matches(pattern)


def _column(names: list[str]) -> Cell:
    return Cell(names, (len(names), 1) if names else (0, 0))


@builtin
def glob(patterns: Value) -> Cell:
    """glob(pattern): a cell of the file names that match *, ? and [...]."""
    return _column([n for p in texts_argument(patterns, "glob", "PATTERN") for n in _matches(p)])


def _contents(folder: str) -> list[str]:
    return sorted([".", "..", *os.listdir(folder)])


@builtin
def readdir(folder: Value) -> Result:
    """[names, err, msg] = readdir(dir): a cell of the names in a folder."""
    try:
        return _column(_contents(path_argument(folder, "readdir", "DIR"))), 0, ""
    except OSError as error:
        return Cell(), -1, reason(error)


def status_fields(found: os.stat_result) -> dict[str, Any]:
    names = "dev ino mode modestr nlink uid gid rdev size atime mtime ctime blksize blocks"
    fields: dict[str, Any] = {name: int(getattr(found, f"st_{name}", 0)) for name in names.split()}
    return fields | {"modestr": f"{modes.filemode(found.st_mode)} "}


@builtin
def stat(file: Value) -> Result:
    """[info, err, msg] = stat(file): a file's size, times, owner and permissions."""
    try:
        return Struct(status_fields(os.stat(path_argument(file, "stat", "NAME")))), 0, ""
    except OSError as error:
        return EMPTY, -1, reason(error)


def _entry(path: str) -> dict[str, Any]:
    found = os.stat(path) if os.path.exists(path) else os.lstat(path)
    folder, name = os.path.split(path)
    changed = time.localtime(found.st_mtime)
    facts = (
        name,
        os.path.realpath(folder),
        time.strftime("%d-%b-%Y %H:%M:%S", changed),
        found.st_size,
        modes.S_ISDIR(found.st_mode),
        _DATENUM_OF_1970 + (int(found.st_mtime) + changed.tm_gmtoff) / 86400,
        status_fields(found),
    )
    return dict(zip(_ENTRY_FIELDS, facts, strict=True))


def _print_in_columns(names: list[str]) -> None:
    width = max(map(len, names), default=0) + 2
    height = -(-len(names) // max(1, _SCREEN_WIDTH // width))
    for line in range(height):
        write("".join(name.ljust(width) for name in names[line::height]).rstrip() + "\n")


@builtin
def dir_(directory: Value | None = None, *, nargout: int) -> Struct | None:
    """dir, dir(pattern), list = dir(...): the files of a folder or a pattern, as a struct array."""
    pattern = "." if directory is None else path_argument(directory, "dir", "DIRECTORY argument")
    paths = _named(pattern)
    if not paths and not nargout:
        warn(f"dir: nonexistent directory '{pattern}'")
    try:
        if paths == [pattern] and os.path.isdir(pattern):
            paths = [os.path.join(paths[0], name) for name in _contents(paths[0])]
        entries = [_entry(path) for path in paths]
    except OSError as error:
        raise OctaveError(f"dir: '{error.filename}': {reason(error)}") from None
    if nargout:
        return struct_array(entries, (len(entries), 1), _ENTRY_FIELDS)
    _print_in_columns([entry["name"] for entry in entries])
    return None


@builtin
def ls(*arguments: Value, nargout: int) -> Text | None:
    """ls, ls patterns, list = ls(...): the names of files. Of the options, -a and -1 are known."""
    words = [text_argument(each, "ls", "all arguments") for each in arguments]
    options = "".join(word[1:] for word in words if word.startswith("-"))
    if options.strip("a1C"):
        raise unsupported(f"ls -{options} (dir gives sizes and dates)")
    names = []
    for pattern in [word for word in words if not word.startswith("-")] or ["."]:
        if not (paths := _named(pattern)):
            raise OctaveError(f"ls: cannot access '{pattern}': No such file or directory")
        for path in paths:
            if not (os.path.isdir(path) and os.access(path, os.R_OK)):
                names.append(path)
            else:
                names += [n for n in _contents(path) if "a" in options or not n.startswith(".")]
    if nargout:
        return text_from_rows(names)
    if "1" in options:
        write("".join(f"{name}\n" for name in names))
    else:
        _print_in_columns(names)
    return None


def attempt(action: Callable[..., Any], *arguments: str, **keywords: Any) -> str:
    """Why a change to the files failed, or nothing."""
    try:
        action(*arguments, **keywords)
    except OSError as error:
        return reason(error)
    finally:
        search_path.changed()
    return ""


def _outcome(problem: str, caller: str, nargout: int) -> tuple[bool, str, str] | None:
    """Status, message and its id; a failure that nobody asks about is an error."""
    if problem and not nargout:
        raise OctaveError(f"{caller}: operation failed: {problem}")
    return (not problem, problem, caller if problem else "") if nargout else None


def system_outcome(problem: str, caller: str, nargout: int) -> tuple[int, str] | None:
    return _outcome(problem, caller, nargout) and (-1 if problem else 0, problem)


@command(effects="outside")
def mkdir(first: Value, second: Value | None = None, *, nargout: int) -> Result:
    """mkdir(dir), [ok, msg, id] = mkdir(parent, dir): makes a folder, and its parents."""
    parts = [path_argument(each, "mkdir", "DIR") for each in (first, second) if each is not None]
    path = os.sep.join(filter(None, parts))
    if not os.path.isdir(path):
        return _outcome(attempt(os.makedirs, path), "mkdir", nargout)
    if nargout:
        return True, "directory exists", "mkdir"
    warn("mkdir: directory exists")
    return None


@command(effects="outside")
def rmdir(folder: Value, option: Value | None = None, *, nargout: int) -> Result:
    """rmdir(dir), [ok, msg, id] = rmdir(dir, "s"): removes a folder; with "s", all in it too."""
    if option is not None and text_argument(option, "rmdir") != "s":
        raise OctaveError('rmdir: second argument must be "s" for recursive deletion')
    remove = os.rmdir if option is None else shutil.rmtree
    return _outcome(attempt(remove, path_argument(folder, "rmdir", "DIR")), "rmdir", nargout)


class _Removal:
    is_confirmed = True


@builtin
def confirm_recursive_rmdir(
    flag: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """confirm_recursive_rmdir(flag): a setting; as in Octave's scripts, `rmdir` never asks."""
    return flag_setting(state_of(_Removal), "is_confirmed", flag, scope, nargout)


@command(effects="outside")
def unlink(file: Value, *, nargout: int) -> Result:
    """unlink(file), [err, msg] = unlink(file): deletes one file."""
    return system_outcome(attempt(os.remove, path_argument(file, "unlink")), "unlink", nargout)


@command(effects="outside")
def rename(old: Value, new: Value, *, nargout: int) -> Result:
    """rename(old, new), [err, msg] = rename(old, new): gives a file another name."""
    names = path_argument(old, "rename", "FROM"), path_argument(new, "rename", "TO")
    return system_outcome(attempt(os.replace, *names), "rename", nargout)


@command(effects="outside")
def delete(first: Value, *rest: Value) -> None:
    """delete(file, ...): deletes the files that match names or patterns, or graphics objects."""
    if not (isinstance(first, Text) or is_cellstr(first)):
        from pyoctlike.library.graphics.handles import delete_handles

        delete_handles(first)
        return
    for argument in (first, *rest):
        for pattern in texts_argument(argument, "delete", "first argument"):
            if not (paths := _named(pattern)):
                warn(f"delete: no such file: {pattern}")
            for path in paths:
                if problem := attempt(os.remove, path):
                    warn(f"delete: {path}: {problem}")


def _copy(source: str, target: str) -> None:
    if not os.path.isdir(source):
        shutil.copy(source, target)
    elif (os.path.realpath(target) + os.sep).startswith(os.path.realpath(source) + os.sep):
        raise OSError("cannot copy a folder into itself")
    else:
        shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)


def _forced(
    action: Callable[[str, str], object], force: Value | None
) -> Callable[[str, str], object]:
    """With "f", a write-protected file at the target gives way."""

    def forcing(source: str, target: str) -> None:
        if os.path.isfile(target) and not os.access(target, os.W_OK):
            os.chmod(target, os.stat(target).st_mode | modes.S_IWUSR)
        action(source, target)

    return forcing if isinstance(force, Text) and str(force) == "f" else action


def _transfer(
    action: Callable[[str, str], Any], sources: Value, target: Value, caller: str, nargout: int
) -> tuple[bool, str, str] | None:
    paths = [path for each in texts_argument(sources, caller, "F1") for path in _named(each)]
    destination = path_argument(target, caller, "F2")
    is_folder = os.path.isdir(destination)
    if len(paths) > 1 and not is_folder:
        problem = "when there are multiple files, F2 must be a directory"
    else:
        problem = "" if paths else "no files to move"
    for path in paths:
        inside = os.path.join(destination, os.path.basename(path.rstrip(os.sep)))
        problem = problem or attempt(action, path, inside if is_folder else destination)
    if problem and not nargout:
        raise OctaveError(f"{caller}: {problem}")
    return _outcome(problem, caller, nargout)


@command(effects="outside")
def copyfile(sources: Value, target: Value, force: Value | None = None, *, nargout: int) -> Result:
    """copyfile(from, to), [ok, msg, id] = copyfile(...): copies files or folders."""
    return _transfer(_forced(_copy, force), sources, target, "copyfile", nargout)


@command(effects="outside")
def movefile(
    sources: Value, target: Value | None = None, force: Value | None = None, *, nargout: int
) -> Result:
    """movefile(from, to), [ok, msg, id] = movefile(...): moves files or folders."""
    return _transfer(
        _forced(shutil.move, force),
        sources,
        Text(".") if target is None else target,
        "movefile",
        nargout,
    )
