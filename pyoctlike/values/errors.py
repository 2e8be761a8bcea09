"""Octave's errors and warnings."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pyoctlike.values.host import state_of


class StackFrame(NamedTuple):
    name: str
    file: str
    line: int


class OctaveError(Exception):
    """What Octave's `error` raises. `stack` is innermost first, filled in when it is caught."""

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.identifier = identifier
        self.stack: list[StackFrame] = []

    def __str__(self) -> str:
        return self.message


class SubscriptError(OctaveError):
    """A bad index. Only a catcher can see the variable's name, so it can be supplied later."""

    def __init__(self, position: str, problem: str, identifier: str) -> None:
        super().__init__(f"index ({position}): {problem}", identifier)
        self.position = position
        self.problem = problem
        self.is_named = False

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.position, self.problem, self.identifier), vars(self)

    def name_variable(self, name: str) -> None:
        self.message = f"{name}({self.position}): {self.problem}"
        self.is_named = True


class Unsupported(OctaveError):
    """Something that Octave can do and we cannot. No `try` may hide it."""


class MissingField(OctaveError, AttributeError):
    """Also an AttributeError, so that `hasattr` and its kin work on structs."""


def size_text(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape))


def nonconformant(operation: str, left: Sequence[int], right: Sequence[int]) -> OctaveError:
    sizes = f"op1 is {size_text(left)}, op2 is {size_text(right)}"
    return OctaveError(
        f"{operation}: nonconformant arguments ({sizes})", "Octave:nonconformant-args"
    )


def undefined(name: str) -> OctaveError:
    return OctaveError(f"'{name}' undefined", "Octave:undefined-function")


def invalid_call(name: str) -> OctaveError:
    return OctaveError(f"Invalid call to {name}", "Octave:invalid-fun-call")


def unsupported(what: str) -> OctaveError:
    return Unsupported(f"{what} is not supported by pyoctlike", "pyoctlike:unsupported")


class Diagnostics:
    """`warning_states` maps an identifier, or "all", to "on", "off" or "error"."""

    def __init__(self) -> None:
        self.warning_states: dict[str, str] = {}
        self.last_warning = ("", "")
        self.last_error: OctaveError | None = None
        self.unraised_gap: OctaveError | None = None


def diagnostics() -> Diagnostics:
    return state_of(Diagnostics)


def warn(message: str, identifier: str = "") -> None:
    states, shown = diagnostics().warning_states, message.removesuffix("\n")
    state = states.get(identifier) or states.get("all", "on")
    if state == "error":
        raise OctaveError(shown, identifier)
    is_quiet = states.get("quiet") == "on"
    # Tests of warnings run in quiet mode, where one that is turned off leaves no trace.
    if state == "on" or not is_quiet:
        diagnostics().last_warning = (message, identifier)
    if state == "on" and not is_quiet:
        flush_output()
        print(f"warning: {shown}", file=sys.stderr)


@contextmanager
def quiet_warnings() -> Iterator[None]:
    """Octave's quiet mode, in which a test looks for a warning."""
    before = diagnostics().warning_states.get("quiet", "off")
    diagnostics().warning_states["quiet"] = "on"
    try:
        yield
    finally:
        diagnostics().warning_states["quiet"] = before


def warn_of_failed_cleanup(lead: str, error: OctaveError) -> None:
    """Nothing can be raised from a destructor, so a gap of ours waits for the end of the run."""
    if isinstance(error, Unsupported):
        diagnostics().unraised_gap = error
    warn(f"{lead}:\n{error.message}")


def flush_output() -> None:
    """Under pythonw, and in a service, there is no standard output."""
    if sys.stdout is not None:
        sys.stdout.flush()
