"""Octave's packages"""

from __future__ import annotations

import getpass
from collections.abc import Sequence

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.system.environment import addpath, rmpath
from pyoctlike.library.system.installed_packages import (
    Installed,
    compiled_functions,
    installed_packages,
)
from pyoctlike.library.text.chars import cell_of
from pyoctlike.runtime import search_path, toolboxes
from pyoctlike.runtime.output import write
from pyoctlike.runtime.toolboxes import Toolbox
from pyoctlike.values import (
    OctaveError,
    Struct,
    Value,
    invalid_call,
    struct_array,
    unsupported,
    wrap,
)

# The library has part of each of these, and follows these versions.
_SUPPLIED = (
    Toolbox("image", "2.14.0", "2022-03-23"),
    Toolbox("signal", "1.4.3", "2022-10-28"),
    Toolbox("statistics", "1.5.3", "2023-1-31"),
)


def known_packages() -> dict[str, Installed]:
    """All that can be loaded, by name. An installed package hides the one that we supply."""
    supplied = {each.name: Installed(each, "", {}) for each in _SUPPLIED}
    return dict(sorted((supplied | installed_packages()).items()))


def _with_dependencies(
    names: Sequence[str], known: dict[str, Installed], waiting: tuple[str, ...] = ()
) -> list[str]:
    """In the order of loading."""
    order = []
    for name in (each for each in names if each not in waiting):
        if name not in known:
            needed = f", and {waiting[-1]} needs it" if waiting else ""
            raise OctaveError(f"package {name} is not installed{needed}")
        order += [*_with_dependencies(known[name].toolbox.depends, known, (*waiting, name)), name]
    return list(dict.fromkeys(order))


def _load(names: Sequence[str], alone: bool) -> None:
    known = known_packages()
    if alone:
        known = {
            name: each._replace(toolbox=each.toolbox._replace(depends=()))
            for name, each in known.items()
        }
    for name in _with_dependencies(names, known):
        toolbox = known[name].toolbox
        if toolbox.folder:
            toolbox = toolbox._replace(compiled=compiled_functions(known[name]))
        toolboxes.loaded()[name] = toolbox
        search_path.changed()
        if toolbox.folder and toolbox.folder not in search_path.current().folders:
            addpath(toolbox.folder)


def _unload(names: Sequence[str], alone: bool) -> None:
    known, loaded = known_packages(), toolboxes.loaded()
    if absent := [name for name in names if name not in known and name not in loaded]:
        raise OctaveError(f"pkg: package(s): {', '.join(absent)} not installed")
    staying = (each for each in loaded.values() if each.name not in names)
    users = [each.name for each in staying if set(each.depends) & set(names)]
    if users and not alone:
        raise OctaveError(
            f"pkg: the loaded package(s) {', '.join(users)} depend on the one(s) you want to "
            "unload. Unload those too, or use the '-nodeps' flag."
        )
    for name in (each for each in names if each in loaded):
        if loaded[name].folder in search_path.current().folders:
            rmpath(loaded[name].folder)
        del loaded[name]
        search_path.changed()


def _description(package: Installed) -> Struct:
    own = package.toolbox
    texts = {"name": own.name, "version": own.version, "date": own.date, "dir": own.folder}
    fields = package.fields | {key: wrap(text) for key, text in texts.items()}
    return Struct(fields | {"loaded": wrap(own.name in toolboxes.loaded())})


def print_packages(packages: Sequence[Toolbox]) -> None:
    names = max(len("Package Name"), *(len(each.name) for each in packages))
    versions = max(len("Version"), *(len(each.version) for each in packages))
    write(f"{'Package Name':>{names}}  | {'Version':>{versions}} | Installation directory\n")
    write(f"{'-' * (names + 2)}+{'-' * (versions + 2)}+{'-' * 23}\n")
    for each in packages:
        mark = "*" if each.name in toolboxes.loaded() else " "
        place = each.folder or "(in part, from pyoctlike)"
        write(f"{each.name:>{names}} {mark}| {each.version:>{versions}} | {place}\n")


def _list(names: Sequence[str], nargout: int) -> Result:
    chosen = [each for name, each in known_packages().items() if not names or name in names]
    if nargout > 1:
        raise unsupported("pkg list with local and global packages apart")
    if nargout:
        return cell_of(map(_description, chosen))
    if chosen:
        print_packages([each.toolbox for each in chosen])
    else:
        write(f"package {names[0]} is not installed.\n")
    return None


@builtin(effects="path outside", traits="silent", numpy="pkg")
def pkg(first: Value, *rest: Value, nargout: int) -> Result:
    """pkg load name ..., pkg unload name ..., pkg list, list = pkg("list"): Octave's packages.

    A package that is installed on this machine runs from its own .m files. Otherwise the library
    supplies the common functions of signal, statistics and image. "-nodeps" ignores dependencies.
    """
    words = [text_argument(each, "pkg") for each in (first, *rest)]
    action, *names = [each for each in words if each != "-nodeps"] or [""]
    if action not in ("list", "load", "unload") or any(each.startswith("-") for each in names):
        raise unsupported(f"pkg {' '.join(words)}")
    if action == "list":
        return _list(names, nargout)
    if not names:
        raise OctaveError(f"pkg: {action} action requires at least one package name")
    (_load if action == "load" else _unload)(names, "-nodeps" in words)
    return None


@builtin(effects="outside")
def license_(
    mode: Value | None = None,
    feature: Value | None = None,
    toggle: Value | None = None,
    *,
    nargout: int,
) -> Result:
    """license("test", name), license("checkout", name), license("inuse"): which packages there are.

    "test" and "checkout" say whether one can be loaded, and "inuse" lists those that are.
    """
    if mode is None:
        return "GNU General Public License"
    action = text_argument(mode, "license").lower()
    name = None if feature is None else text_argument(feature, "license", "FEATURE")
    if action == "inuse":
        used = [each for each in ("octave", *sorted(toolboxes.loaded())) if name in (None, each)]
        if not nargout:
            write("".join(f"{each}\n" for each in used))
            return None
        records = [{"feature": each, "user": getpass.getuser()} for each in used]
        return struct_array(records, (1, len(used)), ["feature", "user"])
    if action not in ("test", "checkout") or name is None:
        raise invalid_call("license")
    if toggle is not None and str(toggle).lower() not in ("enable", "disable"):
        raise OctaveError("license: TOGGLE must be enable or disable")
    is_known = name.lower() == "octave" or name.lower() in known_packages()
    return is_known, "" if is_known else f'No package named "{name}" installed'
