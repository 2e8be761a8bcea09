"""Logs and the profiler"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import command
from pyoctlike.values import (
    Value,
    unsupported,
    warn,
)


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
