"""Errors"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyoctlike.library.arguments.reading import number_argument, text_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.text.templates import format_values
from pyoctlike.runtime.failures import error_struct
from pyoctlike.values import (
    Object,
    OctaveError,
    Struct,
    Text,
    Value,
    decode,
    elements,
    invalid_call,
    shape_of,
    unsupported,
    wrap,
)
from pyoctlike.values.errors import StackFrame, diagnostics


class MException(Object):
    """An error as an object, with the fields of `error_struct`."""

    __slots__ = ("_error",)
    _class_name = "MException"

    def __init__(self, error: OctaveError) -> None:
        self._error = error

    def field(self, name: object) -> Any:
        record = elements(error_struct(self._error))[0]
        return wrap(record[str(name)]) if str(name) in record else super().field(name)

    def _text(self, name: str | None) -> str:
        body = (
            "  MException object with properties:\n\n"
            f"    identifier: {self._error.identifier}\n"
            f"       message: {self._error.message}\n"
            f"         stack: [{len(self._error.stack)}x1 struct]\n\n"
        )
        return body if name is None else f"{name} =\n\n{body}"


def _is_identifier(text: str) -> bool:
    return (
        ":" in text
        and not text.startswith(":")
        and not text.endswith(":")
        and not set(text) & set("% \t\n\v\f\r")
    )


def message_and_identifier(arguments: Sequence[Value], caller: str) -> tuple[str, str]:
    """Reads `template, ...` or `id, template, ...`. A message given alone is no template."""
    first = arguments[0]
    if not isinstance(first, Text):
        if 0 in shape_of(first):
            return "", ""
        raise OctaveError(f"{caller}: format TEMPLATE must be a string")
    text, identifier = text_argument(first, caller), ""
    if len(arguments) == 1:
        if _is_identifier(text):
            text = f"call to {caller} with message identifier '{text}' requires message"
        return text, ""
    if _is_identifier(text):
        identifier, arguments = text, arguments[1:]
    return decode(format_values(arguments[0], arguments[1:], "sprintf")), identifier


def _described(description: Value, caller: str) -> OctaveError:
    """The error that a struct or an MException stands for."""
    if isinstance(description, MException):
        error = OctaveError(description._error.message, description._error.identifier)
        error.stack = list(description._error.stack)
        return error
    if not isinstance(description, Struct):
        raise OctaveError(f"{caller}: ERR must be a struct")
    record = elements(description)[0] if description.array.size else {}
    message, identifier = (
        str(record[name]) if isinstance(record.get(name), Text) else ""
        for name in ("message", "identifier")
    )
    error = OctaveError(message, identifier)
    if isinstance(stack := record.get("stack"), Struct):
        error.stack = [_frame(frame, caller) for frame in elements(stack)]
    return error


def _frame(frame: dict[str, Value], caller: str) -> StackFrame:
    if not {"file", "name", "line"} <= frame.keys():
        raise OctaveError(f"{caller}: STACK struct must contain the fields file, name, and line")
    name, file = (text_argument(frame[field], caller, field) for field in ("name", "file"))
    line = number_argument(frame["line"], caller, "line")
    return StackFrame(name, file, int(line) if line.is_integer() else -1)


@command(traits="format", numpy="message raise ValueError({0})")
def error(*arguments: Value) -> None:
    """error(message), error(template, ...), error(id, template, ...), error(err): raises an error.

    An empty message does nothing.
    """
    if not arguments:
        raise invalid_call("error")
    if isinstance(arguments[0], Struct | MException):
        raised = _described(arguments[0], "error")
    else:
        raised = OctaveError(*message_and_identifier(arguments, "error"))
    if raised.message:
        raised.message = raised.message.removesuffix("\n")
        try:
            raise raised
        finally:
            del raised  # A cycle would keep the callers' variables, and so delay their onCleanup.


@command(numpy="rethrow")
def rethrow(err: Value) -> None:
    """rethrow(err): raises again an error that was caught."""
    if isinstance(err, Struct) and not {"message", "identifier"} <= set(dir(err)):
        raise OctaveError("rethrow: ERR struct must contain the fields 'message' and 'identifier'")
    raise _described(err, "rethrow")


@builtin
def MException_(identifier: Value, template: Value, *arguments: Value) -> Result:
    """MException(id, template, ...): an error that `throw` can raise."""
    message = decode(format_values(template, arguments, "MException"))
    return MException(OctaveError(message, text_argument(identifier, "MException", "ID")))


@command
def throw(err: Value) -> None:
    """throw(err): raises an MException, or an error that was caught."""
    raise _described(err, "throw")


@builtin
def getReport(err: Value, *options: Value) -> str:
    """getReport(err), getReport(err, "basic" | "extended"): the line that the error prints.

    "extended" adds the calls that led to it. "hyperlinks", "off" may follow: the text has none.
    """
    error = _described(err, "getReport")
    words = [text_argument(each, "getReport", "each option").lower() for each in options]
    kind, *links = words or ["basic"]
    if kind not in ("basic", "extended"):
        raise OctaveError('getReport: TYPE must be "basic" or "extended"')
    if links == ["hyperlinks", "on"]:
        raise unsupported("getReport with hyperlinks")
    if links not in ([], ["hyperlinks", "off"], ["hyperlinks", "default"]):
        raise OctaveError('getReport: only "hyperlinks" and its setting may follow TYPE')
    lines = [f"error: {error.message}"]
    if kind == "extended" and error.stack:
        lines.append("error: called from")
        lines.extend(f"    {frame.name} at line {frame.line}" for frame in error.stack)
    return "\n".join(lines)


@builtin
def lasterr(
    message: Value | None = None, identifier: Value | None = None, *, nargout: int
) -> Result:
    """[message, id] = lasterr(), lasterr(message, id): gets or sets the last error."""
    last = diagnostics().last_error or OctaveError("")
    if message is not None:
        given = [each for each in (message, identifier) if each is not None]
        diagnostics().last_error = OctaveError(
            *(text_argument(each, "lasterr", "all arguments") for each in given)
        )
        if not nargout:
            return None
    return last.message, last.identifier


@builtin
def lasterror(replacement: Value | None = None, *, nargout: int) -> Result:
    """lasterror(), lasterror(err), lasterror("reset"): gets or sets the last error as a struct."""
    last = diagnostics().last_error or OctaveError("")
    if isinstance(replacement, Text):
        if str(replacement) != "reset":
            raise OctaveError("lasterror: unrecognized string")
        diagnostics().last_error = None
    elif isinstance(replacement, Struct):
        diagnostics().last_error = _described(replacement, "lasterror")
    elif replacement is not None:
        raise OctaveError("lasterror: argument must be a structure or a string")
    return error_struct(last) if replacement is None or nargout else None
