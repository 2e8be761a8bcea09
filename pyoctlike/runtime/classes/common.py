"""What both kinds of class share: ancestry, precedence, and overloaded `subsref` and `subsasgn`."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Collection, Sequence
from math import prod
from types import FrameType

from pyoctlike.runtime.calls import CompiledFunction
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.interpreter import find_function, state_of
from pyoctlike.values import (
    EMPTY,
    Array,
    Cell,
    Instance,
    Struct,
    Value,
    ValueList,
    struct_array,
    take,
)
from pyoctlike.values.base import become
from pyoctlike.values.calls import Function, as_arguments, prepare
from pyoctlike.values.chains import Selection, Steps
from pyoctlike.values.instances import UserClass
from pyoctlike.values.paths import DELETE

_COUNTER = "numArgumentsFromSubscript"
_TYPES = {"(": "()", "{": "{}", ".": "."}


def running_frame() -> FrameType | None:
    """That of the innermost code that is compiled, or that is of a written class."""
    frame: FrameType | None = sys._getframe(1)
    written = state_of(Classes).written
    while frame is not None and UNIT not in frame.f_builtins:
        if written and frame.f_code.co_filename in written:
            break
        frame = frame.f_back
    return frame


def running_class() -> str:
    """The class whose code is running, or ""."""
    frame = running_frame()
    if frame is None:
        return ""
    unit = frame.f_builtins.get(UNIT)
    return (
        unit.viewpoint.class_name if unit else state_of(Classes).written[frame.f_code.co_filename]
    )


class LoadedClass(UserClass):
    def __init__(self, name: str, parents: Sequence[LoadedClass]) -> None:
        self.name, self.parents = name, parents
        self.lineage: frozenset[str] = frozenset({name}).union(*(each.lineage for each in parents))

    @abstractmethod
    def own_methods(self) -> Collection[str]:
        """Without those that it inherits."""

    def method_for(self, name: str, context: str) -> Function | None:
        """The method, for a call from the class `context`. Raises if that may not call it."""
        return self.method(name)

    def is_a(self, name: str) -> bool:
        return name in self.lineage

    def outranks(self, other: UserClass) -> bool:
        return (self.name, other.name) in state_of(Classes).precedence

    def overloaded(self, name: str) -> Function | None:
        """`subsref` or `subsasgn`, neither of which applies within the class's own code."""
        method = self.method(name)
        return None if method is None or running_class() in self.lineage else method

    def select(
        self, instance: Instance, steps: Steps, nargout: int | None, is_assigned: bool
    ) -> Selection:
        method = self.overloaded("subsref")
        if not isinstance(method, CompiledFunction):
            return self.select_plainly(instance, steps, nargout)
        count = 1 if nargout is None else nargout
        if count <= 1 and _may_give_list(steps) and (counter := self.method(_COUNTER)):
            count = int(counter(instance, described(steps), EMPTY, nargout=1))
        elif count <= 1 and _may_give_list(steps) and not is_assigned:
            count = self._values_expected(instance, steps, count)
        outputs = method.every_output((instance, described(steps)), count)
        if nargout is not None and nargout > 1:
            return take(nargout, tuple(outputs))
        if len(outputs) == 1:
            return outputs[0]
        return ValueList(outputs, are_outputs=True) if outputs or nargout else None

    def _values_expected(self, instance: Instance, steps: Steps, nargout: int) -> int:
        bracket, key = steps[0]
        subscripts = [] if bracket == "." else as_arguments(key)
        if method := self.method("numel"):
            count = int(method(instance, *subscripts, nargout=1))
        elif subscripts:
            count = int(find_function("numel")(instance, *subscripts))
        else:
            count = prod(instance._size())
        return count if count != 1 or bracket == "{" else nargout

    def assign(self, box: Instance, steps: Steps, value: object) -> None:
        if method := self.overloaded("subsasgn"):
            assign_by(method, box, box, steps, value)
        else:
            self.assign_plainly(box, steps, value)


def _may_give_list(steps: Steps) -> bool:
    return steps[0][0] != "(" or (len(steps) > 1 and steps[1][0] == ".")


def assign_by(method: Function, box: Array, old: Value, steps: Steps, value: object) -> None:
    """`box = subsasgn(old, steps, value)`."""
    become(box, method(old, described(steps), EMPTY if value is DELETE else value, nargout=1))


def described(steps: Steps) -> Struct:
    """As `substruct` would give them."""
    records = [
        {"type": _TYPES[bracket], "subs": key if bracket == "." else _subscripts(key)}
        for bracket, key in steps
    ]
    return struct_array(records, (1, len(records)), ("type", "subs"))


def _subscripts(key: object) -> Cell:
    return Cell(prepare(as_arguments(key)))
