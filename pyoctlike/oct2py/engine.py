"""What stands in for oct2py's Octave process: an interpreter, its folder, its output, a clock."""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO, TypeVar

from pyoctlike.runtime import loader, output
from pyoctlike.runtime.environment import Environment
from pyoctlike.runtime.failures import describe
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.session import Session
from pyoctlike.values import OctaveError
from pyoctlike.values.errors import diagnostics

Result = TypeVar("Result")
LineHandler = Callable[[str], object]
# The running interpreter and the current folder belong to the process, so threads take turns.
_TURN = threading.RLock()


class Oct2PyError(Exception):
    """Any failure of a call. For an error in Octave code, `__cause__` is the `OctaveError`."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of Python's frames, which say nothing of the Octave code."""
        return [f"Oct2PyError: {self}"]


class ConversionError(Oct2PyError, TypeError):
    """A value that Octave has no counterpart for. oct2py raises one base or the other."""


class Engine:
    # The program that runs the Octave code.
    executable = sys.executable

    def __init__(self) -> None:
        self.session = Session()
        with _TURN, self.session.interpreter.activated():
            self._folder = os.getcwd()
            state_of(Environment).variables = dict(os.environ)
            self._output = output.current()

    def close(self) -> None:
        with _TURN:
            self.session.close()

    def run(
        self, action: Callable[[], Result], on_line: LineHandler | None, timeout: float | None
    ) -> Result:
        """Calls `action` at the top level. What it prints goes to `on_line`, if there is one."""
        with _TURN:
            outer_folder, streams = os.getcwd(), (sys.stdout, sys.stderr)
            if outer_folder != self._folder:
                self._enter_folder(outer_folder)
            console, lines = self._output.console, None
            if on_line is not None:
                self._output.console = console or streams
                sys.stdout = sys.stderr = lines = _Lines(on_line, streams)
            try:
                if timeout is None:
                    return self._run(action)
                with _time_limit(timeout):
                    return self._run(action)
            finally:
                sys.stdout, sys.stderr = streams
                self._output.console = console
                try:
                    self._folder = os.getcwd()
                finally:
                    if self._folder != outer_folder:
                        os.chdir(outer_folder)
                if lines is not None:
                    lines.finish()

    def _enter_folder(self, otherwise: str) -> None:
        try:
            os.chdir(self._folder)
        except OSError as error:
            lost, self._folder = self._folder, otherwise
            raise Oct2PyError(
                f"cannot enter the session's folder {lost}: {error.strerror}. "
                f"Its folder is now {otherwise}"
            ) from None

    def _run(self, action: Callable[[], Result]) -> Result:
        def afresh() -> Result:
            loader.notice_edits()
            return action()

        try:
            return self.session.at_top_level(afresh)
        except OctaveError as error:
            with self.session.interpreter.activated():
                diagnostics().last_error = error
            report = describe(error).replace("\nerror: called from\n", "\nerror: called from:\n")
            raise Oct2PyError(f"Octave evaluation error:\n{report}") from error.with_traceback(None)


class _Lines(io.TextIOBase):
    """Hands on each line that the running thread prints. Other threads print as before."""

    def __init__(self, on_line: LineHandler, streams: tuple[TextIO, TextIO]) -> None:
        self._on_line, self._streams = on_line, streams
        self._thread = threading.get_ident()
        self._unfinished: list[str] = []

    def write(self, text: str, /) -> int:
        if threading.get_ident() != self._thread:
            return self._streams[0].write(text)
        *ends, rest = text.split("\n")
        for end in ends:
            self._hand_on(end)
        if rest:
            self._unfinished.append(rest)
        return len(text)

    def finish(self) -> None:
        if self._unfinished:
            self._hand_on("")

    def _hand_on(self, end: str) -> None:
        line, self._unfinished = "".join([*self._unfinished, end]), []
        diverted = sys.stdout, sys.stderr
        sys.stdout, sys.stderr = self._streams  # The handler may be `print`.
        try:
            self._on_line(line)
        finally:
            sys.stdout, sys.stderr = diverted


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Stops the running thread as Ctrl-C would."""
    thread, expired = threading.current_thread(), threading.Event()
    heeds_signal = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    by_signal = heeds_signal and thread is threading.main_thread()

    def expire() -> None:
        expired.set()
        _interrupt(thread, by_signal)

    timer = threading.Timer(seconds, expire)
    try:
        try:
            timer.start()
            yield
        finally:
            timer.cancel()
            timer.join()
    except KeyboardInterrupt:
        if not expired.is_set():
            raise
        raise Oct2PyError(f"Session timed out after {seconds:g} seconds") from None


def _interrupt(thread: threading.Thread, by_signal: bool) -> None:
    assert thread.ident is not None
    if not by_signal:
        import ctypes

        raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
        raise_in(ctypes.c_ulong(thread.ident), ctypes.py_object(KeyboardInterrupt))
    elif sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(thread.ident, signal.SIGINT)  # This ends a `pause` too.
