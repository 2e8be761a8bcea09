"""Returning all state to that of a new Octave, between the runs of one process."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.values.errors import diagnostics

_resets: list[Callable[[], None]] = [diagnostics.reset]


def on_reset(reset: Callable[[], None]) -> Callable[[], None]:
    """Decorates a function that clears its module's state."""
    _resets.append(reset)
    return reset


def reset_all() -> None:
    for reset in _resets:
        reset()
