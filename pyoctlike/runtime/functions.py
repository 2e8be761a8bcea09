"""Finding a function by name, in Octave's order."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple, NoReturn

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.records import dotted_name, exists_in_octave, function_names
from pyoctlike.runtime import search_path
from pyoctlike.runtime.classes.dispatch import Classes, dispatching, redirect_handles
from pyoctlike.runtime.frame_workspace import UNIT, workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.missing import missing
from pyoctlike.runtime.packages import find_package, static_method
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.toolboxes import available_record, compiled_in
from pyoctlike.values.calls import Function, Persistents, is_users_function, set_direct_calls
from pyoctlike.values.names import module_name, module_names, python_name


class Viewpoint(NamedTuple):
    """Where a name is looked up from: a file, and the functions that are local to it.

    `local` has them by their Python names, perhaps among other things.
    """

    file: str | None
    local: Mapping[str, object]
    # The class whose private members the code may use.
    class_name: str = ""


class ScriptFunctions:
    def __init__(self) -> None:
        self.defined: dict[str, Function] = {}
        # Those that a running script defines further down. MATLAB lets it call them already.
        self.announced: dict[str, Function] = {}
        # The functions, of files too, that `mlock` keeps from `clear`.
        self.locked: set[str] = set()


def script_functions() -> ScriptFunctions:
    return state_of(ScriptFunctions)


def define(name: str, function: Function) -> None:
    if (earlier := script_functions().defined.get(name)) is not function:
        script_functions().defined[name] = function
        if earlier is not None:
            redirect_handles(name, earlier, function)
        search_path.changed()


def undefine(names: list[str]) -> None:
    """Forgets those that were typed, or that a script has defined."""
    scripts = script_functions()
    for name in (scripts.defined.keys() & names) - scripts.locked:
        del scripts.defined[name]
        scripts.announced.pop(name, None)
        search_path.changed()


def find_file(name: str, caller_file: str | None) -> str | None:
    """The file that defines `name`, for a call from `caller_file`.

    Translated Python prefers translated files to their originals.
    """
    return search_path.remembered(_find_file, name, caller_file, search_path.current_folder())


def _find_file(name: str, caller_file: str | None, _current_folder: str) -> str | None:
    folder = os.path.dirname(caller_file) if caller_file else None
    search = search_path.searched(folder)
    if folder is not None and caller_file is not None and caller_file.endswith(".py"):
        *packages, last = name.split(".")
        search_path.note_written_home(home := _home_of(folder))
        for place in _searched_by_python(home, search):
            inner = os.path.join(place, *map(module_name, packages))
            for holder in (os.path.join(inner, f"@{last}"), inner):
                for module in module_names(last):
                    if os.path.isfile(written := os.path.join(holder, f"{module}.py")):
                        return written
    package, _, stem = name.rpartition(".")
    if not stem.isidentifier():
        return None
    private = None if package or not folder else search_path.find_in(name, search[:1])
    constructor = search_path.method_files(name).get(stem)
    return private or constructor or search_path.find_in(stem, search_path.package_folders(package))


def _home_of(folder: str) -> str:
    """The members of a written class or package do not see one another by plain names."""
    outer = os.path.dirname(folder) if os.path.basename(folder) == "private" else folder
    if os.path.basename(outer).startswith("@"):
        folder = os.path.dirname(outer)
    while search_path.is_written_package(folder):
        folder = os.path.dirname(os.path.abspath(folder))
    return folder


def _searched_by_python(folder: str, search: list[str]) -> list[str]:
    """Octave's order. Python may start anywhere, so a file off the path looks beside itself."""
    private, *rest = search
    if search_path.current().has_moved:
        return [*search, folder]
    started = getattr(sys.modules["__main__"], "__file__", None) or ""
    if folder not in rest[1:]:
        return [private, folder, *rest]
    return [private, *[os.path.dirname(started)] * is_written_file(started), *rest]


def _from_library(name: str) -> Function | None:
    name = name.replace(".", "_")
    return find_builtin(name) if available_record(name) else None


@cache
def _file_loader() -> Callable[[str], Function]:
    """It imports this module, and an import in a function costs each call a microsecond."""
    from pyoctlike.runtime.loader import load_file

    return load_file


def find_from(name: str, viewpoint: Viewpoint) -> Function | None:
    local = viewpoint.local.get(python_name(name))
    if is_users_function(local):
        return local
    if "@" in name:
        from pyoctlike.runtime.classes.loading import superclass_member

        return superclass_member(name, viewpoint.class_name)
    path = find_file(name, viewpoint.file)
    if path and "private" in path and os.path.basename(os.path.dirname(path)) == "private":
        return _file_loader()(path)
    return dispatching(name, _find_public(name, path, viewpoint.file), viewpoint.class_name)


def _find_public(name: str, path: str | None, caller: str | None) -> Function | None:
    scripts = script_functions()
    if name in scripts.defined:
        return scripts.defined[name]
    found = _file_loader()(path) if path else _from_library(name)
    if found is not None:
        return found
    if "." in name:
        owner, _, member = name.rpartition(".")
        file = find_file(owner, caller)
        return static_method(_file_loader()(file), member) if file else find_package(name)
    return _of_a_written_script(name) or scripts.announced.get(name) or find_package(name)


def _of_a_written_script(name: str) -> Function | None:
    """While it runs, such a script keeps its functions among its own names."""
    running = (frame.f_globals for frame in user_frames() if frame.f_code.co_name == "<module>")
    found = (each.get(python_name(name)) for each in (*running, vars(sys.modules["__main__"])))
    return next(filter(is_users_function, found), None)


def caller_viewpoint() -> Viewpoint:
    """That of the user's code that is running. A written lambda sees what is around it."""
    class_name = ""
    for frame in user_frames():
        if unit := frame.f_builtins.get(UNIT):
            return unit.viewpoint._replace(class_name=class_name) if class_name else unit.viewpoint
        file = frame.f_code.co_filename
        class_name = class_name or state_of(Classes).written.get(file, "")
        if frame.f_code.co_name != "<lambda>":
            return Viewpoint(file if file.endswith(".py") else None, frame.f_globals, class_name)
    return Viewpoint(None, {})


def caller_file() -> str | None:
    return caller_viewpoint().file


def find(name: str) -> Function | None:
    """The function that `name` means in the user's code that is running.

    One that Octave would find and we lack is found too, and stops the program when it is called.
    """
    frame = next(user_frames(), None)
    nested = frame.f_globals.get(f"@{name}") if frame and UNIT not in frame.f_globals else None
    found = nested or find_from(name, caller_viewpoint())
    is_lacking = found is None and (exists_in_octave(name) or compiled_in(name))
    return _lacking(name) if is_lacking else found


def known_names() -> set[str]:
    """The functions that can be called from the top level."""
    entries = (name for folder in search_path.searched() for name in search_path.listing(folder))
    own = {*script_functions().defined, *(name.lstrip("@+") for name in entries)}
    return own.union(map(dotted_name, function_names()))


def _lacking(name: str) -> Function:
    def refuse(*arguments: object, nargout: int = 0) -> NoReturn:
        raise missing(name)

    vars(refuse).update(octave_name=name)
    return set_direct_calls(refuse, refuse)


def require(name: str) -> Function:
    found = find(name)
    if found is None:
        raise missing(name)
    return found


def clear_persistent(patterns: list[str] | None) -> None:
    """Forgets the persistent variables of the functions named and of their files, or of all.

    A function file that is running keeps its own.
    """
    in_functions = (each for each in user_frames() if workspace_of(each).is_function)
    running = {each.f_code.co_filename for each in in_functions}
    running |= set(map(os.path.realpath, running))

    def is_named(file: str, name: str) -> bool:
        names = (name, os.path.splitext(os.path.basename(file))[0])
        if script_functions().locked.intersection(names) or (
            file in running and _is_function_file(file)
        ):
            return False
        return patterns is None or any(fnmatchcase(n, each) for each in patterns for n in names)

    state_of(Persistents).forget(is_named)


def _is_function_file(file: str) -> bool:
    from pyoctlike.runtime.loader import is_script

    return os.path.isfile(file) and not is_script(file)
