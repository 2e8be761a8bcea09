"""Reading whole statements from a terminal, a pipe or a notebook."""

from __future__ import annotations

import sys
from collections.abc import Callable

from pyoctlike.library.graphics.host import is_notebook
from pyoctlike.library.system.interaction import is_terminal
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.stops import Place
from pyoctlike.syntax.entries import Entry


def is_attended() -> bool:
    """Whether a person is typing."""
    return is_terminal() or is_notebook()


def read_entry(label: str, place: Place) -> str:
    """Raises EOFError when the input has ended."""
    if is_terminal() and sys.stdout.isatty():
        from pyoctlike.library.prompt.terminal import Terminal

        return state_of(Terminal).read(label, place)
    return _gather(lambda is_first: _read_line(label if is_first else ""))


def _read_line(label: str) -> str:
    try:
        return input(label if is_attended() else "").removesuffix("\r")
    except (OSError, RuntimeError):  # There is no standard input, or the notebook allows none.
        raise EOFError from None


def _gather(read_line: Callable[[bool], str]) -> str:
    entry = Entry()
    entry.add(read_line(True).removeprefix("\ufeff"))
    while not entry.is_complete:
        try:
            entry.add(read_line(False))
        except EOFError:
            break  # The parser says what is missing.
    return entry.text
