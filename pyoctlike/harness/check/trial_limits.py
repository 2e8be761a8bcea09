"""What a function may not do while it is only being tried: take long, or reach outside.

This keeps honest code from doing harm with arguments that were not meant for it. It is no sandbox.
"""

from __future__ import annotations

import _thread
import math
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType

# Python's audit events, by how their names start.
_NETWORK_OR_SHELL = (
    *("socket.", "urllib.", "http.", "ftplib.", "smtplib.", "webbrowser."),
    *("subprocess.", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork"),
    *("os.startfile", "os.kill", "_winapi.CreateProcess"),
)
_OUTSIDE = (
    *_NETWORK_OR_SHELL,
    *("builtins.input", "os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil."),
    *("os.mkdir", "os.chmod", "os.link", "os.symlink", "sqlite3.connect"),
)
_WRITING = os.O_WRONLY | os.O_RDWR
# The limit is on CPU time, so that a busy machine changes no verdict. Sleeping uses none.
_WAITING_FACTOR = 10
_POLL_SECONDS = 0.05


class Abandoned(BaseException):
    """Ends a trial. It is no Exception, so that the port does not catch it."""

    def __init__(self, reached_out: bool) -> None:
        outside = "reaches for the network, the shell, input or a file to change"
        super().__init__(outside if reached_out else "takes too long")
        self.reached_out = reached_out


class NotRun(Exception):
    """Code that the user did not ask to run reaches for the network or the shell."""


class _Watch:
    def __init__(self) -> None:
        self.seconds = self._cpu = self._wall = 0.0
        self.has_reached_out = self.may_ask = False
        # What runs, if it must keep off the network and the shell even outside a trial.
        self.offline = ""
        self._is_timing = False
        sys.addaudithook(self._audit)

    def start(self, seconds: float) -> None:
        if not self._is_timing:
            self._is_timing = True
            signal.signal(signal.SIGINT, self._interrupted)
            threading.Thread(target=self._poll, daemon=True).start()
        self._cpu, self._wall = time.thread_time(), time.monotonic()
        self.seconds = seconds

    def _poll(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            if self.seconds and time.monotonic() - self._wall > self.seconds:
                _thread.interrupt_main()

    def _interrupted(self, _: int, frame: FrameType | None) -> None:
        spent = time.thread_time() - self._cpu, (time.monotonic() - self._wall) / _WAITING_FACTOR
        if _is_importing(frame):
            self.start(self.seconds)
        elif self.seconds and max(spent) > self.seconds:
            self.start(self.seconds)
            raise Abandoned(reached_out=False)

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        if not self.seconds:
            if self.offline and event.startswith(_NETWORK_OR_SHELL):
                if not _is_importing(sys._getframe()):
                    reason = "it reaches for the network or the shell"
                    raise NotRun(f"{self.offline} is stopped: {reason}")
            return
        if self.may_ask and event == "builtins.input":
            return
        flags = arguments[2] if event == "open" else 0
        writes = isinstance(flags, int) and flags & _WRITING
        if (writes or event.startswith(_OUTSIDE)) and not _is_importing(sys._getframe()):
            self.has_reached_out = True
            raise Abandoned(reached_out=True)


_watch = cache(_Watch)


@contextmanager
def limited(seconds: float, may_ask: bool = False) -> Iterator[None]:
    """With no end to `seconds`, there is no limit of any kind. `may_ask` allows `input`.

    Within another trial, that one's limits hold.
    """
    if seconds == math.inf or _watch().seconds:
        yield
        return
    watch = _watch()
    watch.has_reached_out, watch.may_ask = False, may_ask
    watch.start(seconds)
    try:
        yield
    finally:
        watch.seconds = 0.0
    if watch.has_reached_out:  # A bare `except` caught it.
        raise Abandoned(reached_out=True)


@contextmanager
def offline(what: str) -> Iterator[None]:
    """Raises NotRun where `what` reaches for the network or the shell."""
    watch = _watch()
    before, watch.offline = watch.offline, what
    try:
        yield
    finally:
        watch.offline = before


def _is_importing(frame: FrameType | None) -> bool:
    """A library may take seconds to import, and write its caches. A port's own file may not."""
    for each, _ in traceback.walk_stack(frame) if frame else ():
        if type(each.f_builtins) is not dict:  # See `loading.Deferred`.
            return False
        if each.f_code.co_filename.startswith("<frozen importlib"):
            return True
    return False
