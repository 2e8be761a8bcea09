"""Debugging"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.prompt.loop import Abandoned, Resumed, debug, whereabouts
from pyoctlike.library.prompt.reading import is_attended
from pyoctlike.runtime.output import write
from pyoctlike.runtime.stops import current_stop, stop_here
from pyoctlike.runtime.workspace import workspaces
from pyoctlike.values import OctaveError, Text, Value


@command(effects="caller workspace unlinks inspects counts path random outside")
def keyboard(prompt: Value | None = None) -> None:
    """keyboard, keyboard(prompt): stops, and runs what is typed in this workspace, until dbcont."""
    label = "debug> " if prompt is None else text_argument(prompt, "keyboard", "PROMPT")
    try:
        debug(stop_here(), label)
    except EOFError:
        if is_attended():
            raise Abandoned from None
        raise OctaveError("keyboard: the input ended before dbcont") from None


def _require_stop(caller: str) -> None:
    if current_stop() is None:
        raise OctaveError(f"{caller}: can only be called in debug mode")


@command
def dbcont() -> None:
    """dbcont: leaves the debugger's prompt, and lets the program go on."""
    _require_stop("dbcont")
    raise Resumed


@command
def dbquit(which: Value | None = None) -> None:
    """dbquit: leaves the debugger's prompt, and ends the program that was stopped."""
    _require_stop("dbquit")
    if which is not None and (word := text_argument(which, "dbquit")) != "all":
        raise OctaveError(f"dbquit: unrecognized argument '{word}'")
    raise Abandoned


def _move(count: Value | None, direction: int, caller: str) -> None:
    if isinstance(count, Text) and str(count).removeprefix("-").isdecimal():
        steps = int(str(count))
    else:
        steps = 1 if count is None else integer_argument(count, caller, "N")
    if stop := current_stop():
        stop.selected = min(max(stop.selected + direction * steps, 0), len(stop.places) - 1)
    dbwhere()


@command
def dbup(count: Value | None = None) -> None:
    """dbup, dbup n: at the debugger's prompt, moves to the workspace of the caller."""
    _move(count, 1, "dbup")


@command
def dbdown(count: Value | None = None) -> None:
    """dbdown, dbdown n: at the debugger's prompt, moves back towards where the program stopped."""
    _move(count, -1, "dbdown")


@command
def dbwhere() -> None:
    """dbwhere: prints the function and line that the debugger's prompt is in."""
    stop = current_stop()
    write(whereabouts(stop.place) if stop else "at top level\n")


@builtin(effects="outside")
def isdebugmode() -> bool:
    """isdebugmode(): whether a program is stopped at the debugger's prompt."""
    return current_stop() is not None


@command
def debug_on_error(is_on: Value | None = None, *, nargout: int) -> bool | None:
    """debug_on_error(true): opens the debugger's prompt at an error that nothing catches."""
    before = workspaces().debugs_errors
    if is_on is not None:
        workspaces().debugs_errors = bool(is_on)
    return before if nargout or is_on is None else None
