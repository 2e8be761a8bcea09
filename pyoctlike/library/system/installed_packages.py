"""Finding the packages that an Octave on this machine has installed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pyoctlike.library.storage import octave_text
from pyoctlike.runtime.loader import read
from pyoctlike.runtime.toolboxes import Toolbox
from pyoctlike.syntax import parse, tree, walk
from pyoctlike.values import Cell, OctaveError, Struct, Value, elements

LISTS_VARIABLE = "PYOCTLIKE_PACKAGE_LISTS"
_PREFIXES = ("/usr/local", "/usr", "/opt/homebrew", "/opt/local")
# In the lists that Windows's installer writes, this stands for Octave's own folder.
_OCTAVE_HOME = "__OH__"


class Installed(NamedTuple):
    """`fields` is the package's entry in Octave's list."""

    toolbox: Toolbox
    binaries: str
    fields: dict[str, Value]


def _newest_first(folder: str | Path, pattern: str) -> list[Path]:
    return sorted(Path(folder).glob(pattern), key=lambda each: (len(str(each)), each), reverse=True)


def _lists() -> Iterator[Path]:
    """The user's own lists come before the machine's, as in Octave."""
    environment, home = os.environ, Path(os.path.expanduser("~"))
    if LISTS_VARIABLE in environment:
        named = environment[LISTS_VARIABLE].split(os.pathsep)
        yield from (Path(each) for each in named if each not in ("", "none"))
        return
    settings = [environment.get("XDG_CONFIG_HOME"), environment.get("APPDATA"), home / ".config"]
    for folder in filter(None, [*settings, home / ".var/app/org.octave.Octave/config"]):
        yield from _newest_first(folder, "octave/api-v*/octave_packages")
    yield from home.glob(".octave_packages")
    prefixes = [environment.get("OCTAVE_HOME"), environment.get("CONDA_PREFIX"), *_PREFIXES]
    for variable, below in (("PROGRAMFILES", ""), ("LOCALAPPDATA", "Programs")):
        if programs := environment.get(variable):
            prefixes += map(str, _newest_first(Path(programs, below), "GNU Octave/Octave-*/mingw*"))
    for prefix in filter(None, prefixes):
        yield from _newest_first(prefix, "share/octave/site/api-v*/octave_packages")
        yield from Path(prefix).glob("share/octave/octave_packages")


def _structs(value: Value | None) -> list[dict[str, Value]]:
    items = elements(value) if isinstance(value, Cell) else []
    return [dict(each.array.item()) for each in items if isinstance(each, Struct)]


def _entries(path: Path) -> Iterator[Installed]:
    try:
        variables = list(octave_text.read(path.read_bytes()))
    except (OSError, ValueError, OctaveError) as error:
        raise OctaveError(f"pkg: cannot read the list of packages {path}: {error}") from None
    prefix = next((str(each.parent) for each in path.parents if each.name == "share"), "")
    for fields in (each for variable in variables for each in _structs(variable.value)):
        name, version, date, folder, binaries = (
            str(fields.get(key, "")).replace(_OCTAVE_HOME, prefix)
            for key in ("name", "version", "date", "dir", "archprefix")
        )
        needs = (str(each["package"]) for each in _structs(fields.get("depends")))
        depends = tuple(each for each in needs if each != "octave")
        if os.path.isdir(folder):
            toolbox = Toolbox(name, version, date, depends, os.path.abspath(folder))
            yield Installed(toolbox, binaries or folder, fields)


def installed_packages() -> dict[str, Installed]:
    found: dict[str, Installed] = {}
    for path in _lists():
        for each in _entries(path):
            found.setdefault(each.toolbox.name, each)
    return found


def compiled_functions(package: Installed) -> dict[str, str]:
    """A compiled file holds the function of its name, and those that PKG_ADD gives `autoload`."""
    found: dict[str, str] = {}
    for folder in Path(package.binaries).glob("*-api-v*"):
        found |= {
            each.stem: str(each) for each in folder.iterdir() if each.suffix in (".oct", ".mex")
        }
        script = folder / "PKG_ADD"
        for node in walk(parse(read(str(script)), str(script))) if script.is_file() else ():
            if isinstance(node, tree.Index) and getattr(node.base, "name", "") == "autoload":
                texts = [each.value for each in walk(node) if isinstance(each, tree.String)]
                if len(texts) > 1:
                    found[texts[0]] = str(folder / f"{Path(texts[-1]).stem}.oct")
    return found
