"""Running Octave code from the top, as a newly started Octave would."""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from types import FunctionType
from typing import Self, TypeVar

import numpy as np

from pyoctlike.runtime import loader, search_path
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.evaluation import text_unit
from pyoctlike.runtime.failures import INTERNAL, as_octave_error, describe
from pyoctlike.runtime.functions import Viewpoint, require
from pyoctlike.runtime.interpreter import Interpreter, state_of
from pyoctlike.runtime.workspace import WORKSPACE, OpenWorkspace, workspaces
from pyoctlike.values import OctaveError, Value
from pyoctlike.values.calls import CallDepth, Persistents
from pyoctlike.values.errors import diagnostics

Result = TypeVar("Result")
NO_FILE = Viewpoint(None, {})


class CommandLine:
    def __init__(self) -> None:
        self.program = "pyoctlike"
        self.arguments: list[str] = []


def run_guarded(action: Callable[[], Result]) -> Result:
    """Runs Octave code, in Octave's floating-point mode, and raises only its kind of error."""
    try:
        with np.errstate(all="ignore"):
            result = state_of(CallDepth).with_room(action)
        if gap := diagnostics().unraised_gap:
            diagnostics().unraised_gap = None
            raise gap
        return result
    except Exception as exception:
        error = as_octave_error(exception)
        if error.identifier == INTERNAL and error is not exception:
            raise
        raise error from None


class LastCalls(list[str]):
    """The functions named to `atexit`. They run when the program ends, or else when Python does."""

    def __init__(self) -> None:
        self._interpreter = Interpreter.running
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._interpreter.activated():
            while self:
                try:
                    run_guarded(lambda: require(self.pop())(nargout=0))
                except OctaveError as error:
                    print(describe(error), file=sys.stderr)


def _call(action: Callable[[], Result]) -> Result:
    return action()


class Session:
    """A base workspace, by default in an interpreter of its own. `close` it, or use `with`."""

    def __init__(self, path: Iterable[str] = (), interpreter: Interpreter | None = None) -> None:
        self.interpreter = interpreter or Interpreter()
        self.workspace = OpenWorkspace()
        with self.interpreter.activated():
            search_path.current().folders.extend(map(os.path.abspath, path))
            search_path.changed()

    @classmethod
    def restarted(cls, path: Iterable[str] = ()) -> Self:
        """Ends the running interpreter. The new one is also that of Python code in this process."""
        Interpreter.running.close()
        Interpreter.running = Interpreter()
        return cls(path, Interpreter.running)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def end_program(self) -> None:
        """Runs the user's last calls and cleanups, in Octave's order, while files are open."""
        with self.interpreter.activated():
            state_of(LastCalls).close()
            self.workspace.close()
            workspaces().globals.clear()
            state_of(Persistents).forget(lambda file, name: True)

    def close(self) -> None:
        self.end_program()
        self.interpreter.close()

    def do(self, action: Callable[[], Result]) -> Result:
        """Calls `action` as Octave code of this session."""
        with self.interpreter.activated():
            return run_guarded(action)

    def at_top_level(self, action: Callable[[], Result]) -> Result:
        """As `do`, as if a statement in the base workspace made the call."""
        workspace, frame = self.workspace, self._top_frame
        return self.do(lambda: workspace.open_for(lambda _: frame(action)))

    @cached_property
    def _top_frame(self) -> Callable[[Callable[[], Result]], Result]:
        """Library functions find their caller's workspace among the globals of its frame."""
        return FunctionType(_call.__code__.replace(co_filename=""), {WORKSPACE: self.workspace})

    def run(self, code: str) -> None:
        with suppress(Returned):
            self.do(lambda: text_unit(code, 0, NO_FILE).execute(self.workspace))

    def run_file(self, path: str) -> None:
        self.do(lambda: loader.run_file(os.path.abspath(path), self.workspace))

    def variables(self) -> dict[str, Value]:
        return self.do(self.workspace.variables)
