"""What both compiled and written code call for Octave's statements."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, NoReturn

from pyoctlike import values
from pyoctlike.runtime.failures import error_struct, note_caught
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.runtime.probing import Probing
from pyoctlike.values import (
    Cell,
    Instance,
    OctaveError,
    Struct,
    Text,
    Value,
    ValueList,
    elements,
    field_names,
    has_numbers,
    shape_of,
    wrap,
)


def display(name: str, value: object) -> None:
    """What a statement without a semicolon prints."""
    if type(value) is Instance and (method := value._detail.method("display")):
        method(value, nargout=0)
    else:
        display_plainly(name, wrap(value))


def display_plainly(name: str, value: Value) -> None:
    """As `display`, for a class that has no method of that name."""
    from pyoctlike.values.display import display_text

    if type(value) is Instance and (method := value._detail.method("disp")):
        write(f"{name} =\n\n")
        method(value, nargout=0)
        write("\n")
    elif observer := state_of(Probing).display:
        observer(name, value)
    else:
        write(display_text(name, value))


def values_of(result: object) -> list[object]:
    """The values that an expression statement gave."""
    return list(result) if type(result) is ValueList else [] if result is None else [result]


def caught() -> Struct:
    """Inside `except`: the error as Octave's `catch err` gives it."""
    exception = sys.exception()
    assert exception is not None
    return error_struct(note_caught(exception))


class switch:
    """The subject of `match`, equal to whatever an Octave `case` would accept."""

    def __init__(self, subject: Any) -> None:
        # A list of values matches nothing, and neither does a struct.
        self._subject: Value = Struct() if type(subject) is ValueList else wrap(subject)
        is_row = isinstance(self._subject, Text) and len(self._subject.array) == 1
        self._text = str(self._subject) if is_row else None

    def __eq__(self, label: Any) -> bool:
        subject = self._subject
        if type(label) is str and self._text:
            return label == self._text
        if type(label) in (int, float) and isinstance(subject, float):
            return subject.real == label
        if type(label) is ValueList:
            return False
        label = wrap(label)
        if isinstance(label, Cell):
            return any(map(self.__eq__, elements(label)))
        if self._text and type(label) is Text and label.array.ndim == subject.array.ndim == 2:
            return len(label.array) == 1 and label.array.tobytes() == subject.array.tobytes()
        if type(subject) is Instance or type(label) is Instance:
            return bool(subject == label)
        if not (has_numbers(subject) and has_numbers(label)):
            return False
        shape = shape_of(subject)
        return shape == shape_of(label) and (0 in shape or bool(subject == label))


def fields_of(struct: Any) -> Iterator[tuple[Value, Text]]:
    """The pairs of Octave's `for [value, name] = struct`."""
    if not isinstance(struct, Struct):
        raise OctaveError("in statement 'for [X, Y] = VAL', VAL must be a structure")
    records, shape = elements(struct), struct.array.shape
    for name in field_names(struct):
        contents = [record[name] for record in records]
        yield contents[0] if len(contents) == 1 else Cell(contents, shape), Text(name)


def unsupported(what: str) -> NoReturn:
    """Stands where something could not be translated."""
    raise values.unsupported(what)
