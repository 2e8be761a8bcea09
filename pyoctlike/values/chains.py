"""Indices that an object must see all at once, as `subsref` does the whole of `x(1).a{2}`.

Compiled code applies one step at a time, and says whether more follow. Until the last, such an
object gives a `Chain` that only records them. For written Python, its text tells.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from pyoctlike.values import upward
from pyoctlike.values.base import Value, cannot_index
from pyoctlike.values.containers import Object, Struct, ValueList, dynamic_field_name
from pyoctlike.values.host import written_use
from pyoctlike.values.names import octave_field

if TYPE_CHECKING:
    from pyoctlike.values.calls import Function

# A step is its bracket, one of "(", "{" and ".", and its key or field name.
Step = tuple[str, Any]
Steps = Sequence[Step]
# Nothing, one value, a list of values, or a tuple of the outputs that were asked for.
Selection = Any
# How a step's result is used: it is indexed further, and the chain is assigned to one variable.
GOES_ON, IS_ASSIGNED = 1, 2

# The bracket of a last step that stands for each of the outputs that one `subsasgn` is given.
SEVERAL = ","


class Several:
    def __init__(self, count: int) -> None:
        self.count = count
        self.values: list[object] = []


class WrittenUse(NamedTuple):
    """How written Python uses the result of one step."""

    use: int
    nargout: int


class Chained(Object):
    """An object that takes a chain of indices whole."""

    __slots__ = ()

    def _select(self, steps: Steps, nargout: int | None, is_assigned: bool = False) -> Selection:
        raise NotImplementedError

    def _stored_field(self, name: str) -> Value | None:
        """A field whose value does not depend on the steps after it."""
        return None

    def _step(self, bracket: str, key: object, use: int) -> Selection:
        if type(key) is str and bracket == "." and (found := self._stored_field(key)) is not None:
            return found
        if use & GOES_ON:
            return Chain(self, ((bracket, key),), use > GOES_ON)
        return self._select(((bracket, key),), 1, use == IS_ASSIGNED)

    def _use_at(self, frame: FrameType) -> WrittenUse | None:
        """None if it is no matter, or if `frame` does not run Python whose text can be read."""
        return written_use(frame)

    def _step_as(self, bracket: str, key: object, written: WrittenUse | None) -> Selection:
        use, nargout = written or (0, 1)
        if use & GOES_ON or nargout == 1:
            return self._step(bracket, key, use)
        return self._select(((bracket, key),), nargout)

    def field(self, name: object) -> Selection:
        return self._step_as(".", dynamic_field_name(name), self._use_at(sys._getframe(1)))

    def __getattr__(self, attribute: str) -> Selection:
        return self._step_as(".", field_named(attribute), self._use_at(sys._getframe(1)))

    @property
    def at(self) -> _Braces:
        return _Braces(self)

    def __getitem__(self, key: object) -> Selection:
        return self._element(key, self._use_at(sys._getframe(1)))

    def _element(self, key: object, written: WrittenUse | None) -> Selection:
        found = self._step_as("(", key, written)
        return upward.first_value(found) if written is None or written.nargout else found

    def __call__(self, *arguments: object, nargout: int | None = None) -> Selection:
        if nargout is None and (written := self._use_at(sys._getframe(1))):
            return self._step_as("(", arguments, written)
        return self._select((("(", arguments),), nargout)

    def _call(self, *arguments: object) -> Selection:
        return upward.bare(self[arguments])


def field_named(attribute: str) -> str:
    # Any value is asked for its `octave_name`, to tell whether it is a function.
    if attribute == "octave_name" or (attribute.startswith("_") and not attribute.endswith("___")):
        raise AttributeError(attribute)
    return octave_field(attribute)


class _Braces:
    __slots__ = ("source",)

    def __init__(self, source: Chained) -> None:
        self.source = source

    def __getitem__(self, key: object) -> Selection:
        return self.source._step_as("{", key, self.source._use_at(sys._getframe(1)))

    def __setitem__(self, key: object, value: object) -> None:
        upward.write(self.source, (("{", key),), upward.stored(value))


class Chain(Chained):
    """The steps so far. No variable ever holds one."""

    __slots__ = ("_is_assigned", "_source", "_steps")

    def __init__(self, source: Chained, steps: tuple[Step, ...], is_assigned: bool) -> None:
        self._source, self._steps, self._is_assigned = source, steps, is_assigned

    def _step(self, bracket: str, key: object, use: int) -> Selection:
        steps = (*self._steps, (bracket, key))
        if use & GOES_ON:
            return Chain(self._source, steps, self._is_assigned)
        return self._source._select(steps, 1, self._is_assigned)

    def _select(self, steps: Steps, nargout: int | None, is_assigned: bool = False) -> Selection:
        return self._source._select(
            (*self._steps, *steps), nargout, is_assigned or self._is_assigned
        )


def follow(value: Selection, steps: Steps, nargout: int | None = 1) -> Selection:
    """`value`, indexed by each step in turn. The last, if it is a call, is asked for `nargout`."""
    for at, (bracket, key) in enumerate(steps):
        if isinstance(value, Chained):
            return value._select(steps[at:], nargout)
        if bracket == ".":
            if not isinstance(value, Struct | Object | ValueList):
                raise cannot_index(value, ".")
            value = value.field(key)
        elif bracket == "{":
            value = value.at[key]
        elif isinstance(value, upward.Handle):
            asked = nargout if at == len(steps) - 1 else 1
            value = value(*upward.as_arguments(key), nargout=asked)
        else:
            value = value() if type(key) is tuple and not key else value[key]
    return value


def call_and_follow(
    function: Function, given: Sequence[Value], steps: Steps, nargout: int | None
) -> Selection:
    """Calls a function that a dot has named. Parentheses next in `steps` hold more arguments."""
    if steps and steps[0][0] == "(":
        given, steps = [*given, *upward.as_arguments(steps[0][1])], steps[1:]
    if steps:
        return follow(function(*given, nargout=1), steps, nargout)
    return function(*given) if nargout is None else function(*given, nargout=nargout)
