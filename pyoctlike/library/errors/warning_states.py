"""Warnings"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.arguments.settings import restore_on_return
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.errors.exceptions import message_and_identifier
from pyoctlike.runtime.output import write
from pyoctlike.values import OctaveError, Struct, Text, Value, elements, struct_array, warn
from pyoctlike.values.errors import diagnostics

_STATES = ("on", "off", "error")
# These are switched like warnings, but "all" does not cover them.
_MODES = {"backtrace": "on", "verbose": "off", "debug": "off", "quiet": "off"}


def _state_of(identifier: str) -> str:
    states = diagnostics().warning_states
    return states.get(identifier) or _MODES.get(identifier) or states.get("all", "on")


def _listed(identifier: str) -> list[str]:
    if identifier != "all":
        return [identifier]
    return ["all", *(key for key in diagnostics().warning_states if key not in ("all", *_MODES))]


def _as_struct(identifiers: Sequence[str]) -> Struct:
    records = [{"identifier": each, "state": _state_of(each)} for each in identifiers]
    return struct_array(records, (1, len(records)), ("identifier", "state"))


def _report(identifier: str) -> str:
    if identifier != "all":
        return f'"{identifier}" warning state is "{_state_of(identifier)}"\n'
    rows = "".join(f"{_state_of(each):>7}  {each}\n" for each in _listed("all")[1:])
    default = f"By default, warnings are {'enabled' if _state_of('all') == 'on' else 'disabled'}.\n"
    return default + (rows and f"Non-default warning states are:\n\n  State  Warning ID\n{rows}\n")


def _set_state(state: str, identifier: str) -> None:
    if state not in _STATES:
        raise OctaveError(f"warning: invalid state '{state}'")
    if identifier == "all":
        if state == "error":
            raise OctaveError('warning: cannot specify "all" warning ID with state "error"')
        for each in _listed("all"):
            diagnostics().warning_states.pop(each, None)
    # Only what differs from the state of all is kept.
    is_default = identifier not in ("all", *_MODES) and state == _state_of("all")
    _restore(diagnostics().warning_states, identifier, None if is_default else state)


def _restore(states: dict[str, str], identifier: str, state: str | None) -> None:
    if state is None:
        states.pop(identifier, None)
    else:
        states[identifier] = state


def _switch(state: str, words: list[str], nargout: int) -> Value | None:
    is_local = words[-1:] == ["local"]
    identifier = words[0] if len(words) > is_local else "all"
    if identifier == "last":
        identifier = diagnostics().last_warning[1]
    former = _as_struct(_listed(identifier)) if nargout else None
    if state != "query":
        if is_local:
            states = diagnostics().warning_states
            for each in _listed(identifier):
                restore_on_return(each, partial(_restore, states, each, states.get(each)))
        _set_state(state, identifier)
    elif not nargout:
        write(_report(identifier))
    return former


def _apply(states: Struct, nargout: int) -> Any:
    if not {"identifier", "state"} <= set(dir(states)):
        raise OctaveError("warning: STATE structure must have fields 'identifier' and 'state'")
    wanted = {str(record["identifier"]): str(record["state"]) for record in elements(states)}
    former = _as_struct(list(wanted)) if nargout else None
    for identifier in sorted(wanted, key=lambda each: each != "all"):
        _set_state(wanted[identifier], identifier)
    return former


@command(traits="format", numpy="message warnings.warn({0})")
def warning(*arguments: Value, nargout: int) -> Result:
    """warning(template, ...), warning(id, template, ...): prints a warning.

    `warning(state, id)` turns one "on", "off" or into an "error", and gives its former state,
    which `warning(former)` brings back. With "local" last, that happens when the function ends.
    "query" only asks.
    """
    if not arguments:
        return _switch("query", [], nargout)
    if isinstance(arguments[0], Struct):
        return _apply(arguments[0], nargout)
    if all(isinstance(argument, Text) for argument in arguments):
        state, *words = map(str, arguments)
        if state.lower() in (*_STATES, "query"):
            words[:1] = ["all" if word.lower() == "all" else word for word in words[:1]]
            return _switch(state.lower(), words, nargout)
    former = diagnostics().last_warning[0]
    message, identifier = message_and_identifier(arguments, "warning")
    if message:
        warn(message, identifier)
    return former if nargout else None


@builtin
def lastwarn(
    message: Value | None = None, identifier: Value | None = None, *, nargout: int
) -> Result:
    """[message, id] = lastwarn(), lastwarn(message, id): gets or sets the last warning."""
    last = diagnostics().last_warning
    if message is None:
        return last
    diagnostics().last_warning = (
        text_argument(message, "lastwarn", "the message"),
        "" if identifier is None else text_argument(identifier, "lastwarn", "the identifier"),
    )
    return last if nargout else None
