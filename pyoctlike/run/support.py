"""What translated code calls for Octave's statements."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from pyoctlike import values
from pyoctlike.runtime.output import write
from pyoctlike.runtime.workspace import GLOBAL, Workspace
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Text,
    Unset,
    Value,
    ValueList,
    elements,
    field_names,
    has_numbers,
    shape_of,
    wrap,
)
from pyoctlike.values.errors import diagnostics
from pyoctlike.values.names import octave_name
from pyoctlike.values.paths import write_field


def show(**variables: Any) -> None:
    """`show(x=x)` prints what a statement without a semicolon prints."""
    from pyoctlike.values.display import display_text

    for key, shown in variables.items():
        name = octave_name(key)
        if type(shown) is Unset:
            name, shown = "ans", shown(nargout=0)
        if type(shown) is ValueList:
            items = list(shown) if name == "ans" else [wrap(shown)]
        else:
            items = [] if shown is None and name == "ans" else [wrap(shown)]
        for item in items:
            write(display_text(name, item))


def set_ans(result: Any) -> Any:
    """Keeps the value of an expression statement in `ans`."""
    given = list(result) if type(result) is ValueList else [] if result is None else [result]
    if given:
        Workspace.of_caller().set("ans", given[-1])
    return result


def on_path(name: str) -> Any:
    """What `name` means when it is used: a variable, or else a function on the search path."""
    value = Workspace.of_caller().get(name)
    return Unset(name) if value is None else value


def own_variable(name: str) -> Any:
    """A variable that may not exist yet, ready to be written into."""
    return on_path(name).copy()


def declare(holder: Struct, *names: str) -> bool:
    """Octave's `global` or `persistent`. True if a name is new, and so needs its first value."""
    new = [name for name in names if name not in holder.array.item()]
    if holder is GLOBAL:
        workspace = Workspace(sys._getframe(1))
        for name in new:
            local = workspace.get(name)
            write_field(holder, name, EMPTY if local is None else local)
        workspace.link_globals(names)
    else:
        for name in new:
            write_field(holder, name, EMPTY)
    return bool(new)


def share_argument(holder: Struct, name: str, argument: Any) -> None:
    """Lets nested functions see a parameter, if it was given."""
    if type(argument) is not Unset:
        write_field(holder, name, argument)


def caught() -> Struct:
    """Inside `except`: the error as Octave's `catch err` gives it."""
    from traceback import clear_frames

    from pyoctlike.library.errors.exceptions import error_struct
    from pyoctlike.run.failures import as_octave_error

    exception = sys.exception()
    assert exception is not None
    diagnostics.last_error = as_octave_error(exception)
    # The variables of the functions that the error ended must go now: one may be an onCleanup.
    clear_frames(exception.__traceback__)
    return error_struct(diagnostics.last_error)


class switch:
    """The subject of `match`, equal to whatever an Octave `case` would accept."""

    def __init__(self, subject: Any) -> None:
        self._subject: Value = wrap(subject)
        is_row = isinstance(self._subject, Text) and len(self._subject.array) == 1
        self._text = str(self._subject) if is_row else None

    def __eq__(self, label: Any) -> bool:
        subject = self._subject
        if type(label) is str and self._text is not None:
            return label == self._text
        if type(label) is int and isinstance(subject, float):
            return subject.real == label
        label = wrap(label)
        if isinstance(label, Cell):
            return any(self == each for each in elements(label))
        if not (has_numbers(subject) and has_numbers(label)):
            return False
        if not subject.array.size or not label.array.size:
            return subject.array.size == label.array.size
        return shape_of(subject) == shape_of(label) and bool(subject == label)


def either(first: Any, *rest: Callable[[], Any]) -> bool:
    """`a | b | ...` as a condition: Octave stops as soon as it has one true element."""
    result = wrap(first)
    for operand in rest:
        if shape_of(result) == (1, 1) and result:
            return True
        result = result | operand()
    return bool(result)


def fields_of(struct: Any) -> Iterator[tuple[Value, Text]]:
    """The pairs of Octave's `for [value, name] = struct`."""
    if not isinstance(struct, Struct):
        raise OctaveError("in statement 'for [X, Y] = VAL', VAL must be a structure")
    records, shape = elements(struct), struct.array.shape
    for name in field_names(struct):
        contents = [record[name] for record in records]
        yield contents[0] if len(contents) == 1 else Cell(contents, shape), Text(name)


class ScriptEnd(SystemExit):
    """Leaves a script early; a script that Python runs directly just exits."""


def end_script() -> NoReturn:
    """`return` in a script."""
    raise ScriptEnd


def unsupported(what: str) -> NoReturn:
    """Stands where something could not be translated."""
    raise values.unsupported(what)
