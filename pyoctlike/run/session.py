"""Running Octave code from the top, as a newly started Octave would."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

import numpy as np

from pyoctlike.run import loader
from pyoctlike.run.cache import cached_build
from pyoctlike.run.failures import INTERNAL, as_octave_error
from pyoctlike.run.units import Unit, Variables, surroundings_of
from pyoctlike.runtime import search_path
from pyoctlike.runtime.resets import reset_all
from pyoctlike.runtime.workspace import Workspace
from pyoctlike.values import Value


def run_guarded(action: Callable[[], object]) -> object:
    """Runs Octave code, in Octave's floating-point mode, and raises only its kind of error."""
    try:
        with np.errstate(all="ignore"):
            return action()
    except Exception as exception:
        error = as_octave_error(exception)
        if error.identifier == INTERNAL and error is not exception:
            raise
        raise error from None


class Session:
    """One workspace. Making a session clears all state: path, globals, functions and files."""

    def __init__(self, path: Iterable[str] = ()) -> None:
        reset_all()
        search_path.folders.extend(map(os.path.abspath, path))
        search_path.changed()
        self._variables: Variables = {"__name__": "__octave__"}

    def run(self, code: str) -> None:
        def action() -> None:
            program = cached_build(code, surroundings_of(None, self._variables), "")
            Unit(program, None).execute(self._variables)

        run_guarded(action)

    def run_file(self, path: str) -> None:
        run_guarded(lambda: loader.run_file(os.path.abspath(path), self._variables))

    def variables(self) -> dict[str, Value]:
        return Workspace(self._variables).variables()
