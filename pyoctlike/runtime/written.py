"""What written Python calls for Octave's statements and variables."""

from __future__ import annotations

import sys
from types import FunctionType
from typing import Any, NoReturn

from pyoctlike.runtime.calls import Returned as Returned
from pyoctlike.runtime.frame_workspace import Proxy, workspace_of
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.statements import display, values_of
from pyoctlike.runtime.workspace import Variables, is_set, workspaces
from pyoctlike.values import EMPTY, Struct, Unset, Value, shape_of, stored, wrap
from pyoctlike.values.errors import MissingField, undefined
from pyoctlike.values.names import octave_field, octave_name, python_name
from pyoctlike.values.paths import write_field
from pyoctlike.values.scalar import boxed


class Globals(Proxy):
    """The running interpreter's global variables, as the fields of `GLOBAL`."""

    __slots__ = ()

    def _holder_of(self, name: str) -> tuple[Variables, str]:
        everywhere, key = workspaces(), python_name(name)
        holder = everywhere.holder(everywhere.globals, key)
        if key in holder:
            holder[key] = boxed(holder[key])
        return holder, key

    def field(self, name: Any) -> Value:
        holder, key = self._holder_of(str(name))
        if not is_set(holder.get(key)):
            error = undefined(name)
            raise MissingField(error.message, error.identifier)
        return holder[key]

    def __setattr__(self, attribute: str, value: object) -> None:
        holder, key = self._holder_of(octave_field(attribute))
        holder[key] = stored(value)

    def _captured(self) -> Struct:
        return Struct(workspaces().global_values())


class Visible(Proxy):
    """The running code's variables, global or not, as the fields of `WORKSPACE`."""

    __slots__ = ()

    def _holder_of(self, name: str) -> tuple[Variables, str] | None:
        return GLOBAL._holder_of(name) if name in caller_workspace().global_names else None

    def field(self, name: Any) -> Value:
        return on_path(str(name))

    def _set_field(self, name: str, value: Value) -> None:
        caller_workspace().set(name, value)

    def __setattr__(self, attribute: str, value: object) -> None:
        self._set_field(octave_field(attribute), stored(value))

    def _captured(self) -> Struct:
        return _Captured({name: stored(x) for name, x in caller_workspace().variables().items()})


class _Captured(Struct):
    """What an anonymous function keeps of `WORKSPACE`. Any other name is a function's."""

    __slots__ = ()

    def field(self, name: Any) -> Value:
        return super().field(name) if name in self.array.item() else Unset(name)


GLOBAL, WORKSPACE = Globals(), Visible()


def mention(variable: object) -> None:
    """`x;`, which calls the function `x`, or raises, if the variable has no value."""
    if type(variable) is Unset:
        variable(nargout=0)


def show(**variables: Any) -> None:
    """`show(x=x)` prints what a statement without a semicolon prints."""
    for key, shown in variables.items():
        name = octave_name(key)
        if type(shown) is Unset:
            name, shown = "ans", shown(nargout=0)
        for value in values_of(shown) if name == "ans" else [shown]:
            display(name, value)


def set_ans(result: Any) -> Any:
    """Keeps the value of an expression statement in `ans`."""
    if given := values_of(result):
        caller_workspace().set("ans", given[-1])
    return result


def on_path(name: str) -> Any:
    """What `name` means when it is used: a variable, or else a function on the search path."""
    value = caller_workspace().get(name)
    return Unset(name) if value is None else value


def own_variable(name: str) -> Any:
    """A variable that may not exist yet, ready to be written into."""
    return on_path(name).copy()


def declare(holder: Struct | Globals, *names: str) -> bool:
    """Octave's `global` or `persistent`. True if a name is new, and so needs its first value."""
    if isinstance(holder, Globals):
        workspace = workspace_of(sys._getframe(1))
        return any([workspace.link_global(name) for name in names])  # noqa: C419 (all must run)
    new = [name for name in names if name not in holder.array.item()]
    for name in new:
        write_field(holder, name, EMPTY)
    return bool(new)


def share_argument(holder: Struct, name: str, argument: Any) -> None:
    """Lets nested functions see a parameter, if it was given."""
    if type(argument) is not Unset:
        write_field(holder, name, argument)


def either(first: object, *rest: object) -> Value:
    """`a | b` as a condition. Operands after the first may be lambdas, so that they are skipped."""
    return _in_condition(True, first, rest)


def both(first: object, *rest: object) -> Value:
    """`a & b` as a condition, as `either` is for `a | b`."""
    return _in_condition(False, first, rest)


def _in_condition(deciding: bool, first: object, rest: tuple[object, ...]) -> Value:
    """One element on the left may decide the matter; more make it an elementwise operation."""
    result = wrap(first)
    for operand in rest:
        is_one = shape_of(result) == (1, 1)
        if is_one and bool(result) == deciding:
            return wrap(deciding)
        right = wrap(operand() if type(operand) is FunctionType else operand)
        result = wrap(bool(right)) if is_one else result | right if deciding else result & right
    return result


def end_script() -> NoReturn:
    """`return` in a script."""
    raise Returned
