"""Cleaning up"""

from __future__ import annotations

from pyoctlike.library.define import builtin
from pyoctlike.runtime.interpreter import Interpreter
from pyoctlike.values import Handle, Object, OctaveError, Value, handle_source
from pyoctlike.values.errors import warn_of_failed_cleanup


class Cleanup(Object):
    __slots__ = ("_action", "_interpreter")
    _class_name = "onCleanup"

    def __init__(self, action: Handle) -> None:
        self._action = action
        self._interpreter = Interpreter.running

    def _text(self, name: str | None) -> str:
        body = f"onCleanup ({handle_source(self._action)})\n"
        return body if name is None else f"{name} =\n\n{body}\n"

    def __del__(self) -> None:
        if Interpreter.running is not self._interpreter:
            return  # It has outlived its session.
        try:
            self._action(nargout=0)
        except OctaveError as error:
            lead = "onCleanup: error caught while executing handler function"
            warn_of_failed_cleanup(lead, error)


@builtin
def onCleanup(action: Value) -> Cleanup:
    """c = onCleanup(f): calls f when c is cleared, or its function returns."""
    if not isinstance(action, Handle):
        raise OctaveError("onCleanup: argument must be a function handle")
    return Cleanup(action)
