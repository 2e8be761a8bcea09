"""The installation and the session"""

from __future__ import annotations

import getpass
import operator
import os
import platform
import re
import sys
from typing import Any

from pyoctlike import records
from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.library.system.environment import version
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
    warn,
)
from pyoctlike.values.calls import CallDepth

_RELEASE_DATE = "2025-09-23"
_COMPARISONS: dict[str, Any] = {"==": operator.eq, "!=": operator.ne, "~=": operator.ne}
_COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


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
def computer(*, nargout: int) -> Any:
    """computer, [name, largest, order] = computer(): the machine, its largest array, "L" or "B"."""
    name = f"{platform.machine()}-{sys.platform}"
    if nargout:
        return name, sys.maxsize, sys.byteorder[0].upper()
    write(f"{name}\n")
    return None


@builtin
def nproc(which: Value | None = None) -> int:
    """nproc(): the number of processors."""
    return os.cpu_count() or 1


@builtin
def getpid() -> int:
    """getpid(): the id of this process."""
    return os.getpid()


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


@builtin
def namelengthmax() -> int:
    """namelengthmax(): 63, the longest name that MATLAB accepts."""
    return 63


@builtin
def max_recursion_depth(
    limit: Value | None = None, scope: Value | None = None, *, nargout: int
) -> int | None:
    """max_recursion_depth(), max_recursion_depth(n): how deeply functions may call one another."""
    depth = state_of(CallDepth)
    before = depth.limit
    if limit is None:
        return before
    if scope is not None:
        raise unsupported('max_recursion_depth with "local"')
    wanted = integer_argument(limit, "max_recursion_depth", "NEW_VAL")
    if wanted < 0:
        raise OctaveError("max_recursion_depth: arg must be greater than 0")
    depth.set_limit(wanted)
    return before if nargout else None


def _only_off(caller: str, words: tuple[Value, ...]) -> None:
    if not words or text_argument(words[0], caller) not in ("off", "clear"):
        warn(f"{caller} is not supported by pyoctlike; the program goes on without it")


@command
def diary(*words: Value) -> None:
    """diary on, diary off, diary file: warns that no log is kept, and goes on."""
    _only_off("diary", words)


@command
def echo(*words: Value) -> None:
    """echo on, echo off: warns that commands are not echoed, and goes on."""
    _only_off("echo", words)


@command
def profile(action: Value, *, nargout: int) -> None:
    """profile on, profile off: warns that nothing is measured, and goes on."""
    if nargout:
        raise unsupported("the profiler")
    _only_off("profile", (action,))
