"""What a run of either language has around it: a folder, an interpreter and a limit of time."""

from __future__ import annotations

import ctypes
import io
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from pyoctlike.harness.check import stand_ins
from pyoctlike.harness.check.program import SEED
from pyoctlike.harness.proof.trace import Trace
from pyoctlike.runtime.session import Session


class TooLong(BaseException):
    """No `except Exception` in the code that is running can catch it."""

    def __str__(self) -> str:
        return "it did not end in time"


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    thread = ctypes.c_ulong(threading.get_ident())
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, interrupt, (thread, ctypes.py_object(TooLong)))
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _stamps(folder: Path) -> dict[Path, int]:
    return {each: each.stat().st_mtime_ns for each in folder.iterdir() if each.is_file()}


@contextmanager
def running(
    trace: Trace, folder: Path, search_path: Sequence[Path], seconds: float
) -> Iterator[Session]:
    """Whatever ends the run goes into the trace."""
    began, before = time.perf_counter(), _stamps(folder)
    with (
        chdir(folder),
        Session(map(str, search_path)) as session,
        session.interpreter.activated(),
        redirect_stdout(trace.printed),
        redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            with _limited(seconds):
                session.run(SEED)
                yield session
        except (Exception, TooLong) as error:
            trace.error = None if getattr(error, "identifier", "") == stand_ins.EXIT else error
    trace.seconds = time.perf_counter() - began
    changed = (each for each, stamp in _stamps(folder).items() if before.get(each) != stamp)
    trace.files = {each.name: each.read_bytes() for each in changed}
