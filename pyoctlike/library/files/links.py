"""Links, kinds of file, and temporary files"""

from __future__ import annotations

import os
import stat
import tempfile
from collections.abc import Iterable

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, texts_argument
from pyoctlike.library.define import Body, Result, builtin
from pyoctlike.library.files.disk import path_argument, reason
from pyoctlike.library.files.folders import attempt, status_fields, system_outcome
from pyoctlike.runtime import files, search_path
from pyoctlike.values import EMPTY, Cell, OctaveError, Struct, Text, Value, has_numbers

_BINARY = getattr(os, "O_BINARY", 0)


@builtin(effects="outside")
def lstat(file: Value) -> Result:
    """[info, err, msg] = lstat(file): as `stat`, but of a link itself."""
    try:
        return Struct(status_fields(os.lstat(path_argument(file, "lstat", "NAME")))), 0, ""
    except OSError as error:
        return EMPTY, -1, reason(error)


def _kind(name: str, meaning: str) -> tuple[str, Body, str]:
    def body(mode: Value) -> bool:
        return getattr(stat, name)(integer_argument(mode, name, "MODE") & 0xFFFF)

    return name, body, f"{name}(mode): whether a mode from `stat` is that of {meaning}."


S_ISREG = builtin(*_kind("S_ISREG", "an ordinary file"))
S_ISDIR = builtin(*_kind("S_ISDIR", "a folder"))
S_ISLNK = builtin(*_kind("S_ISLNK", "a symbolic link"))
S_ISCHR = builtin(*_kind("S_ISCHR", "a device of characters"))
S_ISBLK = builtin(*_kind("S_ISBLK", "a device of blocks"))
S_ISFIFO = builtin(*_kind("S_ISFIFO", "a named pipe"))
S_ISSOCK = builtin(*_kind("S_ISSOCK", "a socket"))


@builtin(traits="silent", effects="outside")
def symlink(old: Value, new: Value, *, nargout: int) -> Result:
    """[err, msg] = symlink(old, new): makes a symbolic link to a file."""
    paths = path_argument(old, "symlink", "OLD"), path_argument(new, "symlink", "NEW")
    return system_outcome(attempt(os.symlink, *paths), "symlink", nargout)


@builtin(traits="silent", effects="outside")
def link(old: Value, new: Value, *, nargout: int) -> Result:
    """[err, msg] = link(old, new): gives a file a second name."""
    paths = path_argument(old, "link", "OLD"), path_argument(new, "link", "NEW")
    return system_outcome(attempt(os.link, *paths), "link", nargout)


@builtin(effects="outside")
def readlink(file: Value) -> Result:
    """[target, err, msg] = readlink(link): where a symbolic link points."""
    try:
        return os.readlink(path_argument(file, "readlink", "SYMLINK")), 0, ""
    except OSError as error:
        return "", -1, reason(error)


@builtin(effects="outside")
def is_same_file(first: Value, second: Value) -> Result:
    """is_same_file(a, b): whether two names, or those in cells, lead to one file or folder."""
    shapes = {each.array.shape for each in (first, second) if isinstance(each, Cell)}
    if len(shapes) > 1:
        raise OctaveError("is_same_file: cellstr arguments must have the same size")

    def is_same(a: str, b: str) -> bool:
        return os.path.exists(a) and os.path.exists(b) and os.path.samefile(a, b)

    names = (np.array(texts_argument(each, "is_same_file"), object) for each in (first, second))
    found = np.frompyfunc(is_same, 2, 1)(*names).astype(bool)
    return found.reshape(shapes.pop() if shapes else (-1, 1), order="F")


@builtin(effects="outside")
def is_valid_file_id(fid: Value) -> bool:
    """is_valid_file_id(fid): whether it is the id of an open file."""
    is_number = has_numbers(fid) and not isinstance(fid, Text) and fid.array.size == 1
    return is_number and fid.array.item() in {*files.STANDARD, *files.opened()}


@builtin(effects="outside")
def tmpfile() -> Result:
    """[fid, msg] = tmpfile(): opens a new file, which is removed when it is closed."""
    try:
        return files.add(files.Stream("tmpfile", "w+b", tempfile.TemporaryFile())), ""
    except OSError as error:
        return -1, reason(error)


@builtin(effects="outside")
def mkstemp(template: Value, deletes: Value | None = None) -> Result:
    """[fid, name, msg] = mkstemp("aXXXXXX", delete): opens a new file, with letters for the Xs."""
    pattern = path_argument(template, "mkstemp", "TEMPLATE")
    if not pattern.endswith("XXXXXX"):
        return -1, "", "Invalid argument"
    name = pattern[:-6] + os.urandom(3).hex()
    try:
        data = os.fdopen(os.open(name, os.O_RDWR | os.O_CREAT | os.O_EXCL | _BINARY, 0o600), "w+b")
    except OSError as error:
        return -1, "", reason(error)
    if deletes is not None and deletes:
        import atexit

        atexit.register(attempt, os.remove, os.path.abspath(name))
    return files.add(files.Stream(name, "w+b", data)), name, ""


def _found_in(folders: Iterable[str], names: Value, option: Value | None, caller: str) -> Result:
    wanted = texts_argument(names, caller, "FILE argument")
    if not wanted:
        raise OctaveError(f"{caller}: FILE argument must not be empty")
    if option is not None and str(option) != "all":
        raise OctaveError(f'{caller}: "all" is only valid additional argument')
    paths = (os.path.abspath(os.path.join(folder, name)) for folder in folders for name in wanted)
    found = list(filter(os.path.isfile, dict.fromkeys(paths)))
    if option is not None:
        return Cell(found, (len(found), 1) if found else (0, 0))
    return found[0] if found else ""


@builtin(effects="outside")
def file_in_path(path: Value, names: Value, option: Value | None = None) -> Result:
    """file_in_path(path, file), file_in_path(path, file, "all"): finds a file among folders."""
    folders = path_argument(path, "file_in_path", "PATH").split(os.pathsep)
    return _found_in(folders, names, option, "file_in_path")


@builtin(effects="outside")
def file_in_loadpath(names: Value, option: Value | None = None) -> Result:
    """file_in_loadpath(file), file_in_loadpath(file, "all"): finds a file on the search path."""
    return _found_in(search_path.searched(), names, option, "file_in_loadpath")


@builtin(effects="outside")
def dir_in_loadpath(name: Value, option: Value | None = None) -> Result:
    """dir_in_loadpath(name), dir_in_loadpath(name, "all"): the path's folder that ends so."""
    ending = os.sep + os.path.normpath(path_argument(name, "dir_in_loadpath", "DIR")).lstrip(os.sep)
    found = [each for each in search_path.searched() if each.endswith(ending)]
    if option is not None:
        return Cell(found, (len(found), 1) if found else (0, 0))
    return found[0] if found else ""
