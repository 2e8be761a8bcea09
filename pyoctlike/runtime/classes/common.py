"""What both kinds of class share: ancestry, precedence, and overloaded `subsref` and `subsasgn`."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from math import prod
from types import FrameType
from typing import Any

from pyoctlike.runtime.calls import CompiledFunction
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.frame_workspace import UNIT, is_users_frame
from pyoctlike.runtime.interpreter import find_function, state_of
from pyoctlike.values import (
    EMPTY,
    Array,
    Instance,
    Text,
    Value,
    ValueList,
    take,
)
from pyoctlike.values.base import become
from pyoctlike.values.calls import EveryOutput, Function, as_arguments, prepare, set_direct_calls
from pyoctlike.values.chains import SEVERAL, Selection, Several, Steps
from pyoctlike.values.conversion import first_value
from pyoctlike.values.instances import UserClass
from pyoctlike.values.paths import DELETE, peek
from pyoctlike.values.scalar import bare
from pyoctlike.values.subscripts import holds_end, settled
from pyoctlike.values.substructs import described, steps_described_by

_COUNTER = "numArgumentsFromSubscript"


def running_frame() -> FrameType | None:
    """That of the innermost code that is compiled, or written where a written class is loaded."""
    frame: FrameType | None = sys._getframe(1)
    written = state_of(Classes).written
    while frame is not None and UNIT not in frame.f_builtins:
        if written and is_users_frame(frame):
            break
        frame = frame.f_back
    return frame


def running_class() -> str:
    """The class whose code is running, or ""."""
    frame = running_frame()
    if frame is None:
        return ""
    unit = frame.f_builtins.get(UNIT)
    if unit:
        return unit.viewpoint.class_name
    return state_of(Classes).written.get(frame.f_code.co_filename, "")


class IndexingMethod:
    """A `subsref` or `subsasgn` that is written in Python, and so takes the steps themselves."""

    def __init__(self, apply: Callable[[Instance, Steps, Any], Selection]) -> None:
        """The last argument of `apply` is `nargout`, or the value to assign."""
        self.apply = apply
        set_direct_calls(self, lambda *arguments: bare(self(*arguments, nargout=1)))

    def __call__(self, *arguments: object, nargout: int | None = None) -> Selection:
        instance, index, *value = prepare(arguments)
        steps = steps_described_by(index, "subsasgn" if value else "subsref")
        found = self.apply(instance, steps, value[0] if value else nargout)
        return instance if value else found


class LoadedClass(UserClass):
    def __init__(self, name: str, parents: Sequence[LoadedClass]) -> None:
        self.name, self.parents = name, parents
        self.lineage: frozenset[str] = frozenset({name}).union(*(each.lineage for each in parents))

    @abstractmethod
    def dispatched_names(self) -> Collection[str]:
        """The functions whose calls must look at their arguments, now that it is loaded."""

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

    def _with_ends_known(self, instance: Instance, steps: Steps) -> Steps:
        """Written Python leaves each `end` for the indexed value to work out."""
        if not self.overloads_indexing:
            return steps
        known = list(steps)
        for at, (bracket, key) in enumerate(steps):
            if bracket in "({" and holds_end(keys := key if type(key) is tuple else (key,)):
                indexed = (
                    first_value(self.select(instance, known[:at], 1, True)) if at else instance
                )
                known[at] = bracket, tuple(settled(keys, indexed))
        return known

    @cached_property
    def overloads_indexing(self) -> bool:
        return any(map(self.method, ("subsref", "subsasgn", "end")))

    def select(
        self, instance: Instance, steps: Steps, nargout: int | None, is_assigned: bool
    ) -> Selection:
        steps = self._with_ends_known(instance, steps)
        method: Any = self.overloaded("subsref")
        if type(method) is IndexingMethod:
            return method.apply(instance, steps, nargout)
        if method is None:
            return self.select_plainly(instance, steps, nargout)
        count = 1 if nargout is None else nargout
        if count <= 1 and _may_give_list(steps) and (counter := self.method(_COUNTER)):
            count = int(counter(instance, described(steps), EMPTY, nargout=1))
        elif count <= 1 and _may_give_list(steps) and not is_assigned:
            count = self._values_expected(instance, steps, count)
        if isinstance(method, CompiledFunction):
            outputs = method.every_output((instance, described(steps)), count)
        else:
            outputs = method(instance, described(steps), nargout=EveryOutput(count))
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

    def values_taken(self, box: Instance, steps: Steps) -> int:
        method = self.overloaded("subsasgn")
        if method is None or type(method) is IndexingMethod:
            return 0
        at = len(steps) - 1 - (steps[-1][0] == "." and len(steps) > 1 and steps[-2][0] == "(")
        if not at:
            return self._values_expected(box, steps, 1)
        if steps[at][0] == ".":
            return 1
        subscripts = as_arguments(steps[at][1])
        is_relative = any(isinstance(each, Text) for each in subscripts)
        indexed = peek(box, steps[:at]) if is_relative else EMPTY
        return int(find_function("numel")(indexed, *subscripts))

    def assign(self, box: Instance, steps: Steps, value: object) -> None:
        steps = self._with_ends_known(box, steps)
        method = self.overloaded("subsasgn")
        if type(method) is IndexingMethod:
            method.apply(box, steps, value)
        elif method and steps[-1][0] == SEVERAL:
            several: Several = steps[-1][1]
            several.values.append(value)
            if len(several.values) == several.count:
                become(box, method(box, described(steps[:-1]), *several.values, nargout=1))
        elif method:
            assign_by(method, box, box, steps, value)
        else:
            self.assign_plainly(box, steps, value)


def _may_give_list(steps: Steps) -> bool:
    return steps[0][0] != "(" or (len(steps) > 1 and steps[1][0] == ".")


def assign_by(method: Function, box: Array, old: Value, steps: Steps, value: object) -> None:
    """`box = subsasgn(old, steps, value)`."""
    become(box, method(old, described(steps), EMPTY if value is DELETE else value, nargout=1))
