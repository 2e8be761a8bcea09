"""The installation and its version"""

from __future__ import annotations

import getpass
import operator
import os
import re
from typing import Any

from pyoctlike import records
from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.missing import LoadedPackages
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Struct,
    Value,
    invalid_call,
    struct_array,
    unsupported,
)

# The Octave whose behaviour this library follows.
_VERSION = "10.3.0"
_PACKAGES = """audio communications control dataframe financial general geometry image io
    linear-algebra matgeom miscellaneous nan nnet odepkg optim parallel signal specfun splines
    statistics strings struct symbolic video"""
_RELEASE_DATE = "2025-09-23"
_COMPARISONS: dict[str, Any] = {"==": operator.eq, "!=": operator.ne, "~=": operator.ne}
_COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@builtin
def version() -> str:
    """version(): the version of Octave that pyoctlike follows."""
    return _VERSION


OCTAVE_VERSION = alias("OCTAVE_VERSION", version)


@command(effects="path")
def pkg(action: Value, *names: Value) -> None:
    """pkg load name: accepts the common packages. What we lack of them stops the run."""
    verb, loaded = text_argument(action, "pkg"), state_of(LoadedPackages).names
    if verb not in ("load", "unload"):
        raise unsupported(f"pkg {action}")
    for name in (text_argument(each, "pkg") for each in names):
        if name not in _PACKAGES.split():
            raise OctaveError(f"package {name} is not installed")
        loaded.add(name) if verb == "load" else loaded.discard(name)


def _refuse_if_loaded(package: str) -> None:
    if package.lower() in state_of(LoadedPackages).names:
        raise unsupported("asking for a toolbox's version")


@builtin
def license(*words: Value, nargout: int) -> str | bool | Struct | tuple[bool, str] | None:
    """license(), license("test", name), license("inuse"): Octave's license, or its features."""
    if not words:
        return "GNU General Public License"
    action, *names = (text_argument(each, "license").lower() for each in words)
    features = ["octave", *sorted(state_of(LoadedPackages).names)]
    if action == "inuse":
        if nargout:
            used = [{"feature": each, "user": getpass.getuser()} for each in features]
            return struct_array(used, (1, len(used)), ["feature", "user"])
        write("".join(f"{each}\n" for each in features))
        return None
    if action not in ("test", "checkout") or not names:
        raise invalid_call("license")
    is_there = names[0] in features
    return is_there, "" if is_there else f'No package named "{names[0]}" installed'


@builtin
def OCTAVE_HOME() -> str:
    """OCTAVE_HOME(), matlabroot(): the folder that pyoctlike is installed in."""
    return os.path.dirname(records.FOLDER)


matlabroot = alias("matlabroot", OCTAVE_HOME)


@builtin
def ver(package: Value | None = None, *, nargout: int) -> Any:
    """ver, v = ver(), v = ver("Octave"): the version of Octave that pyoctlike follows."""
    own = {"Name": "Octave", "Version": version(), "Release": EMPTY, "Date": _RELEASE_DATE}
    if package is not None and (name := text_argument(package, "ver")).lower() != "octave":
        _refuse_if_loaded(name)
        if nargout:
            return struct_array([], (0, 0), list(own))
        write(f"package {name} is not installed.\n")
        return None
    if nargout:
        return Struct(own)
    write(f"pyoctlike, following GNU Octave Version: {version()}\n")
    return None


def _version_parts(text: Value) -> tuple[list[int], str]:
    parts = re.fullmatch(r"([\d.]*)(.*)", text_argument(text, "compare_versions"), re.DOTALL)
    assert parts is not None
    numbers = [int(each or 0) for each in parts[1].split(".")]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers, parts[2]


@builtin
def compare_versions(first: Value, second: Value, comparison: Value) -> bool:
    """compare_versions(v1, v2, ">="): compares two version strings."""
    compare = _COMPARISONS.get(text_argument(comparison, "compare_versions", "OPERATOR"))
    if compare is None:
        raise OctaveError("compare_versions: No valid OPERATOR specified")
    return compare(_version_parts(first), _version_parts(second))


@builtin
def verLessThan(package: Value, least: Value) -> bool:
    """verLessThan("Octave", v): whether the version that pyoctlike follows is older than v."""
    if text_argument(package, "verLessThan", "PACKAGE") != "Octave":
        raise OctaveError(f'verLessThan: package "{package}" is not installed')
    return _version_parts(version()) < _version_parts(least)


@builtin
def usejava(feature: Value) -> bool:
    """usejava(feature): false, as there is no Java."""
    return False


@builtin
def isguirunning() -> bool:
    """isguirunning(): false, as there is no Octave desktop."""
    return False


@builtin
def isdeployed() -> bool:
    """isdeployed(): false, as this is no compiled MATLAB program."""
    return False
