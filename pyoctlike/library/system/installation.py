"""The installation and its version"""

from __future__ import annotations

import operator
import os
import re
from typing import Any

from pyoctlike import records
from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import alias, builtin
from pyoctlike.library.system.packages import known_packages, print_packages
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.runtime.session import CommandLine
from pyoctlike.runtime.toolboxes import Toolbox
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Text,
    Value,
    struct_array,
    unsupported,
)

# The Octave whose behaviour this library follows.
_VERSION = "10.3.0"
_RELEASE_DATE = "2025-09-23"
_COMPARISONS: dict[str, Any] = {"==": operator.eq, "!=": operator.ne, "~=": operator.ne}
_COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@builtin
def version(feature: Value | None = None, *, nargout: int = 1) -> str:
    """version(): the version of Octave that pyoctlike follows."""
    if feature is not None and str(feature).lower() in ("-release", "-description"):
        return ""
    if feature is not None or nargout > 1:
        raise unsupported("asking version about Octave's build")
    return _VERSION


OCTAVE_VERSION = alias("OCTAVE_VERSION", version)


@builtin
def OCTAVE_HOME() -> str:
    """OCTAVE_HOME(), matlabroot(): the folder that pyoctlike is installed in."""
    return os.path.dirname(records.FOLDER)


matlabroot = alias("matlabroot", OCTAVE_HOME)


def _products() -> list[Toolbox]:
    return [
        Toolbox("Octave", _VERSION, _RELEASE_DATE),
        *(each.toolbox for each in known_packages().values()),
    ]


@builtin(effects="outside")
def ver(package: Value | None = None, *, nargout: int) -> Struct | None:
    """ver, v = ver(), v = ver(name): the versions of Octave and of its packages."""
    name = None if package is None else text_argument(package, "ver").lower()
    chosen = [each for each in _products() if name in (None, each.name.lower())]
    if nargout:
        fields = ["Name", "Version", "Release", "Date"]
        rows = ((each.name, each.version, EMPTY, each.date) for each in chosen)
        records = [dict(zip(fields, row, strict=True)) for row in rows]
        return struct_array(records, (min(len(chosen), 1), len(chosen)), fields)
    write(f"pyoctlike, following GNU Octave Version: {version()}\n")
    if packages := [each for each in chosen if each.name != "Octave"]:
        print_packages(packages)
    elif not chosen:
        write(f"package {name} is not installed.\n")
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
    """verLessThan(name, v): whether the version of "Octave", or of a package, is older than v."""
    name = text_argument(package, "verLessThan", "PACKAGE")
    for each in _products():
        if each.name == name:
            return _version_parts(Text(each.version)) < _version_parts(least)
    raise OctaveError(f'verLessThan: package "{name}" is not installed')


@builtin
def usejava(feature: Value) -> bool:
    """usejava(feature): false, as there is no Java."""
    return False


@builtin
def isguirunning() -> bool:
    """isguirunning(): false, as there is no Octave desktop."""
    return False


@builtin
def argv() -> Cell:
    """argv(): a column of the words that follow the file in `pyoctlike run FILE.m ...`."""
    words = state_of(CommandLine).arguments
    return Cell(words, (len(words), 1))


@builtin
def program_invocation_name() -> str:
    """program_invocation_name(): the file that `pyoctlike run` was given, or else "pyoctlike"."""
    return state_of(CommandLine).program


@builtin
def program_name() -> str:
    """program_name(): `program_invocation_name` without its folder."""
    return os.path.basename(state_of(CommandLine).program)


@builtin
def isstudent() -> bool:
    """isstudent(): false, as this is no student edition of MATLAB."""
    return False


@builtin
def isdeployed() -> bool:
    """isdeployed(): false, as this is no compiled MATLAB program."""
    return False
