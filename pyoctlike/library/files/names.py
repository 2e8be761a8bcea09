"""File names and the environment"""

from __future__ import annotations

import os
import re

import numpy as np

from pyoctlike.library.arguments.reading import is_cellstr, is_empty, text_argument
from pyoctlike.library.define import Result, alias, builtin, command
from pyoctlike.library.files.disk import path_argument, reason
from pyoctlike.runtime.environment import environment
from pyoctlike.values import Cell, OctaveError, Text, Value, elements

_SEPARATORS = os.sep + (os.altsep or "")


def _joined(parts: list[str]) -> str:
    return re.sub(
        f"[{re.escape(_SEPARATORS)}]+", lambda _: os.sep, os.sep.join(filter(None, parts))
    )


@builtin
def fullfile(*parts: Value) -> Result:
    """fullfile(dir1, dir2, ..., file): a path from its parts; cells of names give a cell."""
    if not all(isinstance(part, Text) or is_cellstr(part) or is_empty(part) for part in parts):
        raise OctaveError("fullfile: input must either be strings or cell strings")
    cells = [part for part in parts if isinstance(part, Cell)]
    if not cells:
        return _joined([str(part) for part in parts if isinstance(part, Text)])
    shapes = {cell.array.shape for cell in cells} - {(1, 1)} or {(1, 1)}
    if len(shapes) > 1:
        raise OctaveError("fullfile: all cell string inputs must be scalar or of the same size")
    columns = [
        [str(item) for item in elements(part)] if isinstance(part, Cell) else [str(part)]
        for part in parts
        if isinstance(part, Cell | Text)
    ]
    (shape,) = shapes
    paths = ([each[at % len(each)] for each in columns] for at in range(np.prod(shape)))
    return Cell(map(_joined, paths), shape)


@builtin
def fileparts(filename: Value) -> Result:
    """[dir, name, ext] = fileparts(filename): a path's folder, name and extension."""
    if not isinstance(filename, Text) or len(filename.array) > 1:
        raise OctaveError("fileparts: FILENAME must be a single string")
    path = str(filename)
    slash = max(map(path.rfind, _SEPARATORS))
    dot = path.rfind(".") if "." in path[slash + 1 :] else len(path)
    name = path[slash + 1 : dot]
    return (
        path[: max(slash, 1)] if slash >= 0 else "",
        name,
        path[dot:],
    )


@builtin
def filesep(which: Value | None = None) -> str:
    """filesep, filesep("all"): the character between the folders of a path."""
    if which is not None and text_argument(which, "filesep") != "all":
        raise OctaveError('filesep: argument must be "all"')
    return os.sep if which is None else _SEPARATORS


@builtin
def pathsep() -> str:
    """pathsep: the character between the folders of a search path."""
    return os.pathsep


@builtin
def tempdir() -> str:
    """tempdir: the folder for temporary files."""
    from tempfile import gettempdir

    return os.path.join(environment().get("TMPDIR") or gettempdir(), "")


@builtin
def tempname(folder: Value | None = None, prefix: Value | None = None) -> str:
    """tempname, tempname(dir, prefix): a name that no file has yet."""
    place = "" if folder is None else path_argument(folder, "tempname", "DIR")
    start = "oct-" if prefix is None else path_argument(prefix, "tempname", "PREFIX")
    place = place if os.path.isdir(place) else str(tempdir())
    while os.path.lexists(name := os.path.join(place, start + os.urandom(3).hex())):
        pass
    return name


@builtin
def is_absolute_filename(file: Value) -> bool:
    """is_absolute_filename(file): whether a path starts from the root."""
    return isinstance(file, Text) and os.path.isabs(str(file))


@builtin
def is_rooted_relative_filename(file: Value) -> bool:
    """is_rooted_relative_filename(file): whether a path starts with . or .. as a folder."""
    return isinstance(file, Text) and str(file).replace(os.sep, "/").split("/")[0] in (".", "..")


@builtin
def make_absolute_filename(file: Value) -> str:
    """make_absolute_filename(file): the path from the root, without following links."""
    if not isinstance(file, Text):
        raise OctaveError("make_absolute_filename: FILE argument must be a filename")
    return str(file) and os.path.abspath(str(file))


@builtin
def canonicalize_file_name(file: Value) -> Result:
    """[name, status, msg] = canonicalize_file_name(file): the path with all links followed."""
    try:
        name = path_argument(file, "canonicalize_file_name", "NAME")
        return os.path.realpath(name, strict=True), 0, ""
    except OSError as error:
        return "", -1, reason(error)


@builtin
def tilde_expand(path: Value) -> Result:
    """tilde_expand(path): the path, or cell of paths, with a leading ~ as the home folder."""
    if isinstance(path, Cell):
        return Cell([path_argument(p, "tilde_expand") for p in elements(path)], path.array.shape)
    return path if is_empty(path) else path_argument(path, "tilde_expand", "argument")


@builtin
def getenv(name: Value) -> str:
    """getenv(name): an environment variable, or "" if it is not set."""
    return environment().get(text_argument(name, "getenv", "VAR"), "")


@builtin
def isenv(name: Value) -> bool:
    """isenv(name): whether an environment variable is set."""
    return text_argument(name, "isenv", "VAR") in environment()


@command
def setenv(name: Value, value: Value | None = None) -> None:
    """setenv(name, value): sets an environment variable."""
    text = "" if value is None else text_argument(value, "setenv", "VALUE")
    try:
        environment()[text_argument(name, "setenv", "VAR")] = text
    except (ValueError, OSError) as error:
        raise OctaveError(f"setenv: {error}") from None


putenv = alias("putenv", setenv)


@builtin
def unsetenv(name: Value) -> int:
    """unsetenv(name): removes an environment variable, and gives 0."""
    environment().pop(text_argument(name, "unsetenv", "VAR"), None)
    return 0
