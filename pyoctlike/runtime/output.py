"""Standard output."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, encode


class Output:
    # Only our own command, which flushes on a signal too, lets text wait in a buffer.
    may_wait = False
    # Standard output and error, while a host such as `Oct2Py` collects what is printed.
    console: tuple[TextIO, TextIO] | None = None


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
    stream = sys.stdout
    if stream is None:
        raise OctaveError("cannot write to standard output: it is closed")
    try:
        stream.write(text)
    except UnicodeEncodeError:
        stream.flush()
        stream.buffer.write(encode(text))
    # A notebook or a test that captures the text has its own ways, and flushing there is slow.
    if sys.stdout is sys.__stdout__ and not current().may_wait:
        stream.flush()
