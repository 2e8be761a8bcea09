"""Standard output."""

from __future__ import annotations

import sys

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, encode


class Output:
    # Only our own command, which flushes on a signal too, lets text wait in a buffer.
    may_wait = False


def current() -> Output:
    return state_of(Output)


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
