"""Showing the progress of a long run."""

from __future__ import annotations

import sys
import threading
import time
from typing import Self

TERMINAL_INTERVAL, LOG_INTERVAL = 0.25, 15.0


class Status:
    """What a long run is doing: one line on a terminal, and now and then a line in a log."""

    def __init__(self) -> None:
        self._doing = "starting"
        self._on_terminal = sys.stderr.isatty()
        self._done = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        self._ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._ticker.join()

    def show(self, doing: str) -> None:
        self._doing = doing

    def _tick(self) -> None:
        began, width = time.monotonic(), 0
        while not self._done.wait(TERMINAL_INTERVAL if self._on_terminal else LOG_INTERVAL):
            line = f"[{time.monotonic() - began:.0f} s] {self._doing}"
            width = max(width, len(line)) * self._on_terminal
            print(line.ljust(width), end="\r" if width else "\n", file=sys.stderr, flush=True)
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
