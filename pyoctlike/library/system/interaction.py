"""Waiting for the user, and the terminal."""

from __future__ import annotations

import builtins
import math
import os
import sys
import time
from typing import Any

from pyoctlike.library.arguments.reading import number_argument, text_argument, texts_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.runtime import functions
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import EMPTY, OctaveError, Text, Value, unsupported, warn
from pyoctlike.values.errors import flush_output

_GRAPHICS = "pyoctlike.library.graphics.session"
_POLL_SECONDS = 0.05


class _Pausing:
    state = "on"


def is_terminal() -> bool:
    return sys.stdin is not None and not sys.stdin.closed and sys.stdin.isatty()


def show_everything() -> None:
    flush_output()
    if graphics := sys.modules.get(_GRAPHICS):
        graphics.refresh()


def _sleep(seconds: float) -> None:
    """Windows stay alive meanwhile."""
    graphics = sys.modules.get(_GRAPHICS)
    if not (graphics and graphics.idle(seconds)):
        time.sleep(seconds)


def _read_key(*, wait: bool) -> str:
    """One key from the terminal, not echoed."""
    if sys.platform == "win32":
        import msvcrt

        while wait and not msvcrt.kbhit():
            _sleep(_POLL_SECONDS)
        return msvcrt.getwch() if msvcrt.kbhit() else ""
    import select
    import termios
    import tty

    terminal = sys.stdin.fileno()
    before = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSANOW)
        while not select.select([terminal], [], [], 0)[0]:
            if not wait:
                return ""
            _sleep(_POLL_SECONDS)
        return os.read(terminal, 1).decode("latin-1")
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, before)


@command(numpy="pause")
def pause(how: Value | None = None) -> str | None:
    """pause(), pause(seconds), pause on, pause off: waits for a key, on a terminal, or a time."""
    if isinstance(how, Text):
        before, word = state_of(_Pausing).state, str(how)
        if word not in ("on", "off", "query"):
            raise OctaveError('pause: first argument must be "on", "off", or "query"')
        state_of(_Pausing).state = before if word == "query" else word
        return before
    seconds = math.inf if how is None else number_argument(how, "pause", "N")
    if state_of(_Pausing).state == "off":
        return None
    show_everything()
    if math.isnan(seconds):
        warn("pause: NaN is an invalid delay")
    elif seconds == math.inf:
        if is_terminal():
            _read_key(wait=True)
    elif seconds > 0:
        _sleep(seconds)
    return None


@builtin(effects="outside", numpy="prompt")
def input_(prompt: Value, as_text: Value | None = None) -> Any:
    """input(prompt), input(prompt, "s"): the value of an expression that is typed, or its text."""
    write(text_argument(prompt, "input", "PROMPT"))
    if as_text is not None and not text_argument(as_text, "input").startswith("s"):
        raise OctaveError("input: second argument must be 's'.")
    show_everything()
    try:
        typed = builtins.input().removesuffix("\r")
    except (EOFError, OSError, RuntimeError):
        raise OctaveError("input: reading user-input failed!") from None
    if as_text is not None:
        return typed
    return functions.require("eval")(typed, nargout=1) if typed.strip() else EMPTY.copy()


@builtin(effects="outside")
def kbhit(no_wait: Value | None = None) -> str:
    """kbhit(), kbhit(1): the next key, waiting for it or not; empty without a terminal."""
    show_everything()
    return _read_key(wait=no_wait is None) if is_terminal() else ""


@command
def waitforbuttonpress() -> float:
    """waitforbuttonpress(): waits for a click (0) or a key (1) in the window, if there is one."""
    show_everything()
    graphics = sys.modules.get(_GRAPHICS)
    return float(bool(graphics and graphics.wait_for_button()))


@command(numpy="nothing")
def clc(keep: Value | None = None) -> None:
    """clc(): clears the terminal, if the output goes to one."""
    if sys.stdout is not None and sys.stdout.isatty():
        write("\x1b[H\x1b[2J")


@command(numpy="nothing")
def beep() -> None:
    """beep(): rings the terminal's bell."""
    write("\a")


@command
def sound(y: Value, *options: Value) -> None:
    """sound(y, fs): plays nothing; warns that audio is not supported, and goes on."""
    _warn_of_silence("sound")


@command
def soundsc(y: Value, *options: Value) -> None:
    """soundsc(y, fs): plays nothing; warns that audio is not supported, and goes on."""
    _warn_of_silence("soundsc")


def _warn_of_silence(caller: str) -> None:
    problem = unsupported(f"{caller}: playing audio")
    warn(problem.message, problem.identifier)


@builtin(effects="outside")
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


def _without_a_desktop(file: Value) -> bool:
    return False


for _verb in ("register", "unregister"):
    _name = f"__event_manager_{_verb}_documentation__"
    command(_name, _without_a_desktop, f"{_name}(file): false, as no desktop shows help.")
