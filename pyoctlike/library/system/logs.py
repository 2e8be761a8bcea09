"""Logs and the profiler"""

from __future__ import annotations

import os
from functools import partial

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, command
from pyoctlike.runtime import output
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import (
    OctaveError,
    Value,
    encode,
    unsupported,
    warn,
)


def _only_off(caller: str, words: tuple[Value, ...]) -> None:
    if not words or text_argument(words[0], caller) not in ("off", "clear"):
        warn(f"{caller} is not supported by pyoctlike; the program goes on without it")


class _Diary:
    name = "diary"


def _append(path: str, text: str) -> None:
    try:
        with open(path, "ab") as file:
            file.write(encode(text))
    except OSError as error:
        output.current().log = None
        raise OctaveError(f"diary: cannot write to '{path}': {error.strerror}") from None


@command
def diary(word: Value | None = None, *, nargout: int) -> Result:
    """diary on, diary off, diary file, [on, file] = diary: adds what is printed to a file."""
    kept, printing = state_of(_Diary), output.current()
    if nargout:
        return printing.log is not None, kept.name
    toggled = "off" if printing.log else "on"
    wish = toggled if word is None else text_argument(word, "diary")
    if wish not in ("on", "off"):
        kept.name = wish
    printing.log = None
    if wish != "off":
        printing.log = partial(_append, os.path.abspath(os.path.expanduser(kept.name)))
        printing.log("")
    return None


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
