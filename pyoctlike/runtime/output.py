"""Standard output."""

from __future__ import annotations

import sys

from pyoctlike.values import encode


def write(text: str) -> None:
    """Octave prints bytes, so text that the stream cannot encode goes out as it is."""
    try:
        sys.stdout.write(text)
    except UnicodeEncodeError:
        sys.stdout.flush()
        sys.stdout.buffer.write(encode(text))
