"""How the command ends: what was printed is delivered, or the exit code says that it was not."""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _StandardOutput(io.BufferedWriter):
    """A write that fails ends the command, wherever it is, and no `try` can hide that.

    It stands above the buffer: below it, a signal that came after a write would have it repeated.
    """

    has_failed = False

    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return memoryview(data).nbytes if self.has_failed else super().write(data)
        except OSError as error:
            self._end(error)

    def flush(self) -> None:
        try:
            if not self.has_failed:
                super().flush()
        except OSError as error:
            self._end(error)

    def _end(self, error: OSError) -> NoReturn:
        self.has_failed = True
        # A reader that has had enough, as `head` does, is no news.
        if not isinstance(error, BrokenPipeError):
            print(f"error: cannot write to standard output: {error.strerror}", file=sys.stderr)
        raise SystemExit(1) from None


def _guard_output() -> None:
    old = sys.stdout
    if old is None:
        # It is closed. Each write to this fails, and no file can take its descriptor.
        raw = io.FileIO(os.open(os.devnull, os.O_RDONLY), "w")
        sys.stdout = io.TextIOWrapper(_StandardOutput(raw), "utf-8")
    elif old is sys.__stdout__ and isinstance(old, io.TextIOWrapper) and not old.isatty():
        old.flush()
        buffered = _StandardOutput(io.FileIO(old.fileno(), "w", closefd=False))
        # Octave's text and Python's source are UTF-8, whatever the system's own code page.
        sys.stdout = io.TextIOWrapper(
            buffered, "utf-8", "surrogateescape", line_buffering=old.write_through
        )
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream is not None and stream.encoding != "utf-8":
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _stop(number: int, _: FrameType | None) -> None:
    signal.signal(number, signal.SIG_DFL)
    with suppress(RuntimeError, OSError):  # The signal may have come in the middle of a write.
        sys.stdout.flush()
    # As Ctrl-C does, this unwinds, which removes drafts and waits for no figure's window.
    raise Stopped(number)


class Stopped(KeyboardInterrupt):
    """A signal, whose number is the argument, asked the command to end."""


@contextmanager
def orderly_ending() -> Iterator[None]:
    """Signals that are ignored, as under `nohup`, stay so."""
    _guard_output()
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [n for n in _STOP_SIGNALS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, _stop)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
        sys.stdout.flush()
