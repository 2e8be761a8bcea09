"""The variables of a running script or function, for `load`, `eval`, `clear` and their kin."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from pyoctlike.runtime import table
from pyoctlike.runtime.resets import on_reset
from pyoctlike.values import Matrix, Struct, Unset, Value, field_names, stored, unsupported, wrap
from pyoctlike.values.base import become
from pyoctlike.values.containers import own_record
from pyoctlike.values.names import HELPERS, octave_name, python_name
from pyoctlike.values.paths import write_field
from pyoctlike.values.scalar import Constant

GLOBAL = Struct()
# Kept among a workspace's variables: the names that it has declared global.
GLOBAL_NAMES = "__global_names__"
_IS_FUNCTION = 0x01
_ALWAYS = {float, int, bool, complex, str, Matrix}


def is_users_frame(frame: FrameType) -> bool:
    return not frame.f_globals.get("__name__", "").startswith("pyoctlike.")


def user_frames(frame: FrameType | None = None) -> Iterator[FrameType]:
    """The frames of the user's code, innermost first."""
    frame = frame or sys._getframe(1)
    while frame is not None:
        if is_users_frame(frame):
            yield frame
        frame = frame.f_back


class Workspace:
    """A frame's variables, by their Octave names."""

    def __init__(self, holder: FrameType | dict[str, Any]) -> None:
        self._holder: Any = holder
        self.is_function = not isinstance(holder, dict) and bool(
            holder.f_code.co_flags & _IS_FUNCTION
        )

    @property
    def locals(self) -> dict[str, Any]:
        """By their Python names, and with whatever else Python keeps there."""
        return self._holder if isinstance(self._holder, dict) else self._holder.f_locals

    @classmethod
    def of_caller(cls) -> Workspace:
        """The workspace of the user's code that called the running builtin."""
        return cls(next(user_frames()))

    @property
    def global_names(self) -> frozenset[str]:
        return self.locals.get(GLOBAL_NAMES, frozenset())

    @global_names.setter
    def global_names(self, names: frozenset[str]) -> None:
        self.locals[GLOBAL_NAMES] = names

    def link_globals(self, names: Iterable[str]) -> None:
        own = self.locals
        own[GLOBAL_NAMES] = own.get(GLOBAL_NAMES, frozenset()).union(names)

    def get(self, name: str) -> Value | None:
        key, names = python_name(name), self.locals
        if name in names.get(GLOBAL_NAMES, ()) and name in field_names(GLOBAL):
            return GLOBAL.field(name)
        if is_variable(key, names.get(key)):
            return wrap(names[key])
        holder = self.held().get(name) if "persistent" in names or "outer_scope" in names else None
        return None if holder is None else holder.field(name)

    def held(self) -> dict[str, Struct]:
        """The struct that keeps each variable that is persistent, or shared by nested functions."""
        holders = map(self.locals.get, ("outer_scope", "persistent"))
        return {
            name: each for each in holders if type(each) is Struct for name in field_names(each)
        }

    def names(self) -> list[str]:
        own = {
            octave_name(name)
            for name, value in self.locals.items()
            if is_variable(name, value) and _is_users(name)
        }
        return sorted(own | self.global_names | set(self.held()))

    def variables(self) -> dict[str, Value]:
        return {name: value for name in self.names() if (value := self.get(name)) is not None}

    def set(self, name: str, value: Any) -> None:
        holder = GLOBAL if name in self.global_names else self.held().get(name)
        if holder is not None:
            write_field(holder, name, value)
            return
        key, frame = python_name(name), self._holder
        if self.is_function and key in frame.f_code.co_names and key in frame.f_globals:
            raise unsupported(
                f"making a variable '{name}' at run time, in a function that also calls '{name}',"
            )
        self._store(key, stored(value))

    def remove(self, name: str) -> None:
        self.global_names -= {name}
        if is_variable(name, self.locals.get(python_name(name))):
            self._store(python_name(name), Unset(name))

    def _store(self, key: str, value: Value) -> None:
        self.locals[key] = value
        if self.is_function and sys.version_info < (3, 13):
            # Before 3.13, f_locals is a snapshot that has to be copied back, as debuggers do.
            import ctypes

            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(self._holder), ctypes.c_int(0))


def is_variable(key: str, value: Any) -> bool:
    """Whether an entry among a frame's names is a variable, rather than something imported."""
    if type(value) in _ALWAYS:
        return True
    if type(value) is Constant:
        return table.defined.get(key) is not value
    return isinstance(value, Value) and type(value) is not Unset


def _is_users(key: str) -> bool:
    if key.startswith("_"):
        return key.endswith("___")
    return key not in HELPERS and key not in ("nargin", "nargout")


def remove_global(name: str) -> None:
    own_record(GLOBAL, 0).pop(name, None)


@on_reset
def _reset() -> None:
    become(GLOBAL, Struct())
