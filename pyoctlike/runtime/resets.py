"""Clearing what a module keeps, when the running interpreter is replaced."""

from __future__ import annotations

from collections.abc import Callable

_resets: list[Callable[[], None]] = []


def on_reset(reset: Callable[[], None]) -> Callable[[], None]:
    _resets.append(reset)
    return reset


def reset_all() -> None:
    for reset in _resets:
        reset()
