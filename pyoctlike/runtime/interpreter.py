"""The one object that holds all the state of a running Octave.

Each layer keeps its state in a small class of its own, and reaches it as `state_of(TheClass)`. An
interpreter makes one instance of each on first use, so two interpreters share nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from pyoctlike.values.calls import Function
    from pyoctlike.values.chains import WrittenUse
    from pyoctlike.values.handles import Handle

State = TypeVar("State")


class Interpreter:
    running: ClassVar[Interpreter]

    def __init__(self) -> None:
        self.states: dict[type, Any] = {}

    @contextmanager
    def activated(self) -> Iterator[None]:
        """Makes this the interpreter that all of Octave's functions act on."""
        outer, Interpreter.running = Interpreter.running, self
        try:
            yield
        finally:
            Interpreter.running = outer

    def close(self) -> None:
        """Ends each state that has a `close` method, such as the open files, and forgets all."""
        with self.activated():
            try:
                for state in list(self.states.values()):
                    if hasattr(state, "close"):
                        state.close()
            finally:
                self.states.clear()


Interpreter.running = Interpreter()


def state_of(kind: type[State]) -> State:
    try:
        return Interpreter.running.states[kind]
    except KeyError:
        return Interpreter.running.states.setdefault(kind, kind())


def find_function(name: str) -> Function:
    """The function that `name` means in the code that is running. Raises if there is none."""
    from pyoctlike.runtime.functions import require

    return require(name)


def find_handle(name: str) -> Handle:
    """`@name` in the code that is running. Raises if there is no such function."""
    from pyoctlike.runtime.classes.dispatch import named_handle
    from pyoctlike.runtime.functions import caller_viewpoint, require

    return named_handle(require(name), name, caller_viewpoint().class_name)


def is_right_operand(operand: object, frame: FrameType) -> bool:
    """Whether an object that Python asks to compare itself with a float stood on the right."""
    from pyoctlike.runtime import call_sites

    return call_sites.is_right_operand(operand, frame)


def is_calling_for_argument(frame: FrameType) -> bool:
    """Whether the value that `frame` waits for is left out of a list if there is none."""
    from pyoctlike.runtime import call_sites

    return call_sites.is_calling_for_argument(frame)


def written_use(frame: FrameType) -> WrittenUse | None:
    """How the Python that `frame` runs will use the step of indexing that it is at."""
    if frame.f_globals.get("__name__", "pyoctlike.").startswith("pyoctlike."):
        return None
    from pyoctlike.runtime import written_steps

    return written_steps.use_at(frame.f_code, frame.f_lasti)


def wants_a_value(frame: FrameType) -> bool:
    """Whether the written Python behind `frame` goes on to use a result that it has not named."""
    from pyoctlike.runtime import call_sites

    return call_sites.wants_a_value(frame)
