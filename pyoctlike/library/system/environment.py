"""The search path and the current folder"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.records import exists_in_octave
from pyoctlike.runtime import functions, loader, search_path
from pyoctlike.runtime.classes.dispatch import notice_builtin_methods
from pyoctlike.runtime.frames import base_workspace, caller_workspace
from pyoctlike.runtime.output import write
from pyoctlike.runtime.toolboxes import available_record, compiled_in
from pyoctlike.values import OctaveError, Text, Value, warn


def _folders(arguments: Sequence[Value], caller: str) -> list[str]:
    texts = (text_argument(each, caller, "all arguments") for each in arguments)
    return [os.path.expanduser(part) for text in texts for part in text.split(os.pathsep) if part]


@command(effects="path", numpy="nothing")
def addpath(first: Value, *more: Value) -> str:
    """addpath(folder, ...), addpath(folder, ..., "-end"): adds folders to the search path."""
    before, arguments, at_end = (
        os.pathsep.join(search_path.current().folders),
        [first, *more],
        False,
    )
    if more and (not isinstance(more[-1], Text) or str(more[-1]) in ("-begin", "-end")):
        place = arguments.pop()
        at_end = str(place) == "-end" if isinstance(place, Text) else bool(place)
    added = []
    for folder in _folders(arguments, "addpath"):
        if os.path.isdir(folder):
            added.append(os.path.abspath(folder))
        else:
            warn(f"addpath: {folder}: No such file or directory")
    others = [folder for folder in search_path.current().folders if folder not in added]
    search_path.current().folders[:] = dict.fromkeys(others + added if at_end else added + others)
    search_path.changed()
    notice_builtin_methods()
    for folder in added:
        if folder not in before.split(os.pathsep):
            _run_hook(folder, "PKG_ADD")
    return before


def _run_hook(folder: str, name: str) -> None:
    if os.path.isfile(script := os.path.join(folder, name)):
        loader.run_file(script, base_workspace())


@command(effects="path")
def rmpath(first: Value, *more: Value) -> None:
    """rmpath(folder, ...): takes folders off the search path."""
    for folder in _folders([first, *more], "rmpath"):
        if os.path.abspath(folder) in search_path.current().folders:
            _run_hook(os.path.abspath(folder), "PKG_DEL")
            search_path.current().folders.remove(os.path.abspath(folder))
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


@builtin(effects="path")
def path(*parts: Value, nargout: int) -> Any:
    """path(), path(folder, ...): gives or sets the search path."""
    if parts:
        folders = _folders(parts, "path")
        search_path.current().folders[:] = [
            os.path.abspath(each) for each in folders if each != "."
        ]
        search_path.changed()
    return os.pathsep.join([".", *search_path.current().folders]) if nargout or not parts else None


@command(effects="path")
def cd(folder: Value | None = None) -> str:
    """cd(folder): changes the current folder."""
    before = os.getcwd()
    if folder is not None:
        name = text_argument(folder, "cd", "DIR")
        try:
            search_path.change_folder(os.path.expanduser(name))
        except (OSError, ValueError) as error:
            raise OctaveError(f"{name}: {getattr(error, 'strerror', error)}") from None
        notice_builtin_methods()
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


def _whereabouts(name: str) -> tuple[str, str]:
    """What `name` is, and the file that defines it."""
    if caller_workspace().held(name) is not None:
        return "variable", ""
    if name in functions.script_functions().defined:
        return "command-line function", ""
    if file := functions.find_file(name, functions.caller_file()):
        if file.endswith(".m") and loader.unit_of(file).program.classdef:
            return "class constructor", file
        return "script" if loader.is_script(file) else "function", file
    if owner := compiled_in(name):
        return "function", owner.compiled[name]
    record = available_record(name.replace(".", "_"))
    if exists_in_octave(name) or (record and "method" not in record.traits):
        library = os.path.dirname(os.path.dirname(__file__))
        file = os.path.join(library, *record.module.split(".")) + ".py" if record else library
        return "built-in function" if exists_in_octave(name) == 5 else "function", file
    if name and search_path.package_folders(name):
        return "classdef meta object", ""
    file = search_path.find_data_file(name) or ""
    return "file" if file else "", file and os.path.abspath(file)


@builtin(effects="inspects", traits="silent")
def which(first: Value, *more: Value, nargout: int) -> tuple[str, ...] | None:
    """which name ..., file = which(name): what a name is, and the file that defines it."""
    names = [text_argument(each, "which") for each in (first, *more)]
    found = list(map(_whereabouts, names))
    if nargout:
        return tuple(file or kind for kind, file in found)
    for name, (kind, file) in zip(names, found, strict=True):
        if kind == "file":
            write(f"'{name}' is the file {file}\n")
        elif kind:
            write(f"'{name}' is a {kind}" + (f" from the file {file}\n" if file else "\n"))
    return None
