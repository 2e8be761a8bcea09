"""The environment variables that `getenv` and `setenv` act on."""

from __future__ import annotations

import os
from collections.abc import MutableMapping

from pyoctlike.runtime.interpreter import state_of


class Environment:
    """They are the process's own, unless the interpreter's host gives it a copy."""

    def __init__(self) -> None:
        self.variables: MutableMapping[str, str] = os.environ


def environment() -> MutableMapping[str, str]:
    return state_of(Environment).variables
