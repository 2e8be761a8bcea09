"""A quick way into the functions that loops call on plain strings."""

from __future__ import annotations

from collections.abc import Callable
from functools import update_wrapper
from typing import Any

from pyoctlike.library.text.chars import TEXTS
from pyoctlike.state import table
from pyoctlike.values import FALSE, TRUE, encode


def on_two_strings(test: Callable[[bytes, bytes], bool]) -> Callable[[Any], Any]:
    """Decorates a builtin: two rows of chars go to `test` as bytes, and all else to the builtin."""

    def decorate(general: Any) -> Any:
        def call(*arguments: Any, nargout: int = 1) -> Any:
            if len(arguments) == 2 and nargout < 2:
                a, b = arguments
                if type(a) in TEXTS and len(array := a.array) == 1 and array.ndim == 2:
                    a = array.tobytes()
                elif type(a) is str and a:
                    a = encode(a)
                if type(b) in TEXTS and len(array := b.array) == 1 and array.ndim == 2:
                    b = array.tobytes()
                elif type(b) is str and b:
                    b = encode(b)
                if type(a) is bytes and type(b) is bytes:
                    return TRUE if test(a, b) else FALSE
            return general(*arguments, nargout=nargout)

        update_wrapper(call, general).__wrapped__ = general.__wrapped__
        table.defined[general.octave_name] = call
        return call

    return decorate
