"""The installation and the session"""

from __future__ import annotations

import operator
import os
import platform
import re
import sys
from typing import Any

from pyoctlike.library.arguments.reading import text_argument, texts_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.system.environment import version
from pyoctlike.runtime import functions
from pyoctlike.runtime.output import write
from pyoctlike.runtime.resets import on_reset
from pyoctlike.values import (
    EMPTY,
    Handle,
    Object,
    OctaveError,
    Struct,
    Value,
    handle_source,
    unsupported,
    warn,
)
from pyoctlike.values.calls import MAX_RECURSION_DEPTH

_COMPARISONS: dict[str, Any] = {"==": operator.eq, "!=": operator.ne, "~=": operator.ne}
_COMPARISONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@builtin
def ver(package: Value | None = None, *, nargout: int) -> Any:
    """ver, v = ver(), v = ver("Octave"): the version of Octave that pyoctlike follows."""
    if package is not None and text_argument(package, "ver").lower() != "octave":
        raise unsupported("asking for a toolbox's version")
    if nargout:
        return Struct({"Name": "Octave", "Version": version(), "Release": EMPTY, "Date": ""})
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
def max_recursion_depth() -> int:
    """max_recursion_depth(): how deeply functions may call one another."""
    return MAX_RECURSION_DEPTH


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


@builtin
def menu(title: Value, first: Value, *more: Value) -> int:
    """menu(title, choice, ...): lists the choices, and gives the number that is typed, or 0."""
    heading = text_argument(title, "menu", "TITLE")
    choices = [text for each in (first, *more) for text in texts_argument(each, "menu", "OPTIONS")]
    write(f"{heading}\n" if heading else "")
    write("".join(f"  [{at:2}] {each}\n" for at, each in enumerate(choices, 1)) + "\n")
    typed = str(functions.require("input")("Select a number: ", "s")).strip()
    if typed in map(str, range(1, len(choices) + 1)):
        return int(typed)
    warn("menu: input invalid or out of range")
    return 0


# One that outlives its session must not run in the next.
_armed: set[int] = set()
on_reset(_armed.clear)


class Cleanup(Object):
    __slots__ = ("_action",)
    _class_name = "onCleanup"

    def __init__(self, action: Handle) -> None:
        self._action = action
        _armed.add(id(self))

    def _text(self, name: str | None) -> str:
        body = f"onCleanup ({handle_source(self._action)})\n"
        return body if name is None else f"{name} =\n\n{body}\n"

    def __del__(self) -> None:
        if id(self) not in _armed:
            return
        _armed.discard(id(self))
        try:
            self._action(nargout=0)
        except OctaveError as error:
            warn(f"onCleanup: error caught while executing handler function:\n{error.message}")


@builtin
def onCleanup(action: Value) -> Cleanup:
    """c = onCleanup(f): calls f when c is cleared, or its function returns."""
    if not isinstance(action, Handle):
        raise OctaveError("onCleanup: argument must be a function handle")
    return Cleanup(action)
