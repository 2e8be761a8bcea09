"""Standard output."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, encode


class Output:
    # Only our own command, which flushes on a signal too, lets text wait in a buffer.
    may_wait = False
    # Standard output and error, while a host such as `Oct2Py` collects what is printed.
    console: tuple[TextIO, TextIO] | None = None
    # Takes a copy of what is printed, while `diary` is on.
    log: Callable[[str], None] | None = None


class Captured(io.StringIO):
    """Text that `evalc` keeps from the screen, and so from the diary."""


def current() -> Output:
    return state_of(Output)


@contextmanager
def undiverted() -> Iterator[None]:
    """A prompt talks to the person, whoever collects the program's output."""
    printed, errors = current().console or (sys.stdout, sys.stderr)
    with redirect_stdout(printed), redirect_stderr(errors):
        yield


def write(text: str) -> None:
    """Octave prints bytes, so text that the stream cannot encode goes out as it is."""
    stream, output = sys.stdout, current()
    if stream is None:
        raise OctaveError("cannot write to standard output: it is closed")
    try:
        stream.write(text)
    except UnicodeEncodeError:
        stream.flush()
        stream.buffer.write(encode(text))
    # A notebook or a test that captures the text has its own ways, and flushing there is slow.
    if sys.stdout is sys.__stdout__ and not output.may_wait:
        stream.flush()
    if output.log and type(stream) is not Captured:
        output.log(text)
