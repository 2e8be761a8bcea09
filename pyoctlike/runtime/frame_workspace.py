"""Variables that live in a Python frame: those of written Python, and of a closed function."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from pyoctlike.backends.bytecode.program import CALL
from pyoctlike.backends.checksum import is_written_file
from pyoctlike.records import record_of
from pyoctlike.runtime import table
from pyoctlike.runtime.loans import BorrowedWorkspace
from pyoctlike.runtime.workspace import (
    WORKSPACE,
    Held,
    OpenWorkspace,
    Variables,
    Workspace,
    is_set,
    is_variable_key,
    workspaces,
)
from pyoctlike.values import (
    EMPTY,
    Array,
    End,
    Matrix,
    Object,
    Struct,
    Unset,
    Value,
    field_names,
    unsupported,
    wrap,
)
from pyoctlike.values.base import become
from pyoctlike.values.calls import Call, call_of_written_function, set_direct_calls
from pyoctlike.values.names import HELPERS, octave_name, python_name
from pyoctlike.values.paths import write_field
from pyoctlike.values.scalar import Constant, bare

# Entries that the runtime keeps among a frame's names, or among a compiled file's.
GLOBAL_NAMES, UNIT, HAS_HIDDEN_FUNCTIONS = "__global_names__", "__unit__", "__hidden__"
# The variables of a written script whose names it has imported as functions.
_HIDING = "__hiding__"
_IS_FUNCTION = 0x01
_PYTHONS_OWN = {float, int, bool, complex, str}
_IS_SNAPSHOT = sys.version_info < (3, 13)


class Proxy(Object):
    """What written Python imports to reach variables that are not Python's own."""

    __slots__ = ()


def is_users_frame(frame: FrameType) -> bool:
    return not frame.f_globals.get("__name__", "").startswith("pyoctlike.")


def workspace_of(frame: FrameType) -> Workspace:
    return frame.f_globals.get(WORKSPACE) or FrameWorkspace(frame)


class FrameWorkspace(Workspace):
    def __init__(self, holder: FrameType | Variables, code: CodeType | None = None) -> None:
        """`holder` is a frame, or the globals that a written script's `code` is about to get."""
        self._code = code if isinstance(holder, dict) else holder.f_code
        self.frame: FrameType | None = None
        self._is_compiled = False
        if isinstance(holder, dict):
            self.namespace = holder
        elif holder.f_code.co_flags & _IS_FUNCTION:
            self.frame, self.namespace = holder, holder.f_globals
            self.function_name = octave_name(holder.f_code.co_name)
            self._is_compiled = UNIT in holder.f_builtins
        else:
            self.namespace = holder.f_locals

    def _look(self, action: Callable[[Variables], Any]) -> Any:
        if self.frame is None:
            return action(self.namespace)
        own = self.frame.f_locals
        try:
            return action(own)
        finally:
            # A snapshot would keep values alive and shared. A debugger copies it back, though.
            if _IS_SNAPSHOT and sys.gettrace() is None:
                for key in self._slots:
                    own.pop(key, None)

    def _entry(self, key: str) -> Any:
        return self._look(lambda own: own.get(key))

    @property
    def _slots(self) -> tuple[str, ...]:
        assert self.frame is not None
        code = self.frame.f_code
        return code.co_varnames + code.co_cellvars + code.co_freevars

    @property
    def _captured(self) -> Variables:
        """A compiled anonymous function has its variables for globals."""
        is_anonymous = self._is_compiled and self.function_name == "<lambda>"
        return self.namespace if is_anonymous else {}

    @property
    def call(self) -> Call | None:
        own = self._entry(CALL)
        return own if own or not self.frame else call_of_written_function(self.frame)

    @property
    def global_names(self) -> frozenset[str]:
        return self._entry(GLOBAL_NAMES) or frozenset()

    def _holders(self) -> dict[str, Struct]:
        """The struct that keeps each variable that is persistent, or shared by nested functions."""
        if self.frame is None or self._is_compiled:
            return {}
        structs = (self._entry(key) for key in ("outer_scope", "persistent") if key in self._slots)
        return {
            name: each for each in structs if type(each) is Struct for name in field_names(each)
        }

    @property
    def persistent_names(self) -> frozenset[str]:
        return frozenset(self._holders())

    @property
    def _hiding(self) -> Variables:
        kept = {} if self.frame else self.namespace.get(_HIDING, {})
        return {key: x for key, x in kept.items() if not _is_variable(key, self.namespace.get(key))}

    def names(self) -> list[str]:
        entries = self._captured | self._look(dict) | self._hiding
        keys = (key for key, value in entries.items() if _is_variable(key, value))
        linked = self.global_names & workspaces().global_values().keys()
        return sorted({*map(octave_name, keys), *linked, *self._holders()})

    def held(self, name: str) -> Held | None:
        key = python_name(name)
        value, linked = self._look(lambda own: (own.get(key), own.get(GLOBAL_NAMES, ())))
        if name in linked:
            everywhere = workspaces()
            value = everywhere.holder(everywhere.globals, key).get(key)
            return value if is_set(value) else None
        if (holder := self._holders().get(name)) is not None:
            return holder.field(name)
        value = self._captured.get(key) if value is None else value
        if not _is_variable(key, value):
            return self._hiding.get(key)
        return value if type(value) is float else wrap(value)

    def put(self, name: str, value: Held) -> None:
        key, holders = python_name(name), self._holders()
        if name in self.global_names:
            everywhere = workspaces()
            everywhere.holder(everywhere.globals, key)[key] = bare(value)
        elif name in holders:
            write_field(holders[name], name, value)
        elif self._is_imported_function(key):
            if type(self.namespace[key]) is not Hidden:
                self.namespace[key] = Hidden(name, self.namespace[key], is_guarded=True)
            self.namespace.setdefault(_HIDING, {})[key] = wrap(value)
        else:
            if name in ("true", "false") and self._is_written and not self._uses_as_own(key):
                raise unsupported(f"making a variable '{name}' at run time, in a written file,")
            if self.frame and key not in self._slots:
                self._hide_function(name)
            self._store(key, bare(value) if self._is_compiled else wrap(value))

    def _is_imported_function(self, key: str) -> bool:
        """Whether a written script has it, whose calls and own functions must go on seeing it."""
        found = None if self.frame else self.namespace.get(key)
        return not isinstance(found, Value) and hasattr(found, "octave_name") and self._is_written

    def remove(self, name: str) -> None:
        if self.frame is None:
            self.namespace.get(_HIDING, {}).pop(python_name(name), None)
        if (holder := self._holders().get(name)) is not None:
            become(holder, Struct({x: holder.field(x) for x in field_names(holder) if x != name}))
        if name in self.global_names:
            self._store(GLOBAL_NAMES, self.global_names - {name})
        key = python_name(name)
        if _is_variable(key, self._entry(key)):
            self._store(key, Unset(name))

    def link_global(self, name: str) -> bool:
        key, store = python_name(name), workspaces().globals
        is_new = False
        if key not in store:
            local = self.held(name)
            is_new = local is None
            store[key] = EMPTY if local is None else bare(local)
        self._store(GLOBAL_NAMES, self.global_names | {name})
        return is_new

    def attached(self, key: str, make: Callable[[], object]) -> Any:
        return self._look(lambda own: own[key] if key in own else own.setdefault(key, make()))

    def _store(self, key: str, value: object) -> None:
        if self.frame and key in self._slots and sys.version_info >= (3, 14):
            # The frame would keep what is overwritten until it returns, so the old box is reused.
            if box := self._own_box(key):
                become(
                    box[0], value if is_set(value) and isinstance(value, Array | float) else EMPTY
                )
                if is_set(value) and isinstance(value, Array | float):
                    return
            else:
                self._retire(key)
                value = wrap(value).copy() if isinstance(value, float) else value

        def write(own: Variables) -> None:
            own[key] = value
            if _IS_SNAPSHOT and self.frame and key in self._slots:
                import ctypes

                ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(self.frame), ctypes.c_int(0))

        self._look(write)

    def _retire(self, key: str) -> None:
        """Notes a shared box that the frame is about to keep, and empties those kept before.

        Only a box from this very instruction is emptied, since the stack may borrow any other.
        """
        assert self.frame is not None
        sites = self.attached(_RETIRED, dict)
        first_key, boxes, counts = sites.setdefault(self.frame.f_lasti, (key, [], Counter()))
        if key == first_key:
            for at in reversed(range(len(boxes))):
                # The frame has a reference for each variable that held the box.
                if sys.getrefcount(boxes[at]) < _SOLE_IN_LIST + counts[id(boxes[at])]:
                    del counts[id(boxes[at])]
                    become(boxes.pop(at), EMPTY)
            while len(boxes) > _MOST_RETIRED:
                del counts[id(boxes.pop(0))]
        if isinstance(old := self._entry(key), Array) and is_set(old):
            boxes += [] if counts[id(old)] else [old]
            counts[id(old)] += 1

    def _own_box(self, key: str) -> list[Array]:
        """The variable's array in a list, if no other name holds it."""
        found = [self._entry(key)]
        is_own = isinstance(found[0], Array) and sys.getrefcount(found[0]) <= _SOLE_IN_LIST
        return found if is_own and is_set(found[0]) else []

    def _lend(self, name: str) -> tuple[Held | None, bool]:
        """An array that only this variable holds moves out, so that a write need not copy it."""
        box = [] if name in self._holders() else self._own_box(python_name(name))
        if not box or type(box[0]) is not Matrix or box[0].array.size < _WORTH_MOVING:
            return self.held(name), False
        twin = box[0].copy()
        become(box[0], EMPTY)
        return twin, True

    def open_for(self, action: Callable[[OpenWorkspace], Any]) -> Any:
        borrowed = BorrowedWorkspace(self, self._lend)
        with self.expecting_its_globals():
            try:
                return borrowed.open_for(action)
            finally:
                borrowed.give_back(self._remove_for_other_code)

    @contextmanager
    def expecting_its_globals(self) -> Iterator[None]:
        """Around other code, which must not make global what this code uses as its own."""
        linked = self.global_names
        yield
        if self.frame or self._is_written:
            self.refuse_globals(self.global_names - linked)

    def refuse_globals(self, names: Iterable[str]) -> None:
        for name in names:
            if self._uses_as_own(python_name(name)):
                raise unsupported(f"making '{name}' global from outside the code that uses it")

    def _uses_as_own(self, key: str) -> bool:
        if self.frame is None:
            return self._code is not None and key in module_variables(self._code)
        return key in self._slots or f"@{octave_name(key)}" in self.frame.f_code.co_names

    def _remove_for_other_code(self, name: str) -> None:
        """A script's `clear` leaves alone the numbers and strings of hand-written Python."""
        if type(self._entry(python_name(name))) not in _PYTHONS_OWN or self._is_ours:
            self.remove(name)

    @property
    def _is_ours(self) -> bool:
        return self._is_compiled or self._is_written

    @property
    def _is_written(self) -> bool:
        file = self._code.co_filename if self._code else self.namespace.get("__file__", "")
        return not self._is_compiled and is_written_file(file)

    def _hide_function(self, name: str) -> None:
        """For a variable that the function's text does not have, and may take for a function."""
        assert self.frame is not None
        key = f"@{name}" if self._is_compiled else python_name(name)
        names = self.frame.f_builtins if self._is_compiled else self.namespace
        function = names.get(key)
        if (
            function is None
            or type(function) is Hidden
            or key not in _names_used(self.frame.f_code)
        ):
            return
        if isinstance(function, Value) and type(function) is not Unset and not self._is_compiled:
            raise unsupported(f"making a variable '{name}' at run time, where it is a constant,")
        names[key] = Hidden(name, getattr(function, "late", function), not self._is_compiled)
        names[HAS_HIDDEN_FUNCTIONS] = True


class Hidden:
    """A function whose name has become a variable in some frame that was not expecting it."""

    def __init__(self, name: str, function: Callable[..., Any], is_guarded: bool) -> None:
        """It `is_guarded` for code whose spelling may rely on the type of the function's result."""
        self.octave_name = name
        record = record_of(name) if is_guarded else None
        self._result = record.result if record else ""
        self._function = function
        set_direct_calls(self, lambda *arguments: bare(self(*arguments)))

    def _captured(self) -> Any:
        frame = sys._getframe(1)
        while not is_users_frame(frame) and frame.f_back:
            frame = frame.f_back
        value = workspace_of(frame).get(self.octave_name)
        return self._function if value is None else value

    def __call__(self, *arguments: object, **nargout: int) -> Any:
        meant = self._captured()
        result = meant(*arguments, **nargout)
        if self._result and meant is not self._function and not self._fits(arguments, result):
            what = f"indexing '{self.octave_name}', where a written file expects the function,"
            raise unsupported(what)
        return result

    def __getitem__(self, key: object) -> Any:
        meant = self._captured()
        return Unset(self.octave_name)[key] if meant is self._function else meant[key]

    def _fits(self, arguments: tuple[object, ...], result: object) -> bool:
        from pyoctlike.analysis import types as ty
        from pyoctlike.analysis.results import RULES
        from pyoctlike.runtime.probing import type_of

        if type(result) is End:
            return True
        expected = RULES[self._result](
            [type_of(wrap(each)) for each in arguments if type(each) is not End]
        )
        found = type_of(result)
        classes = expected.classes | (ty.NUMERIC | ty.CHAR) * bool(expected.classes & ty.NUMBERS)
        return found.is_only(classes) and (found.is_scalar or not expected.is_scalar)


@lru_cache(maxsize=256)
def module_variables(code: CodeType) -> frozenset[str]:
    import dis

    uses = (
        each for each in dis.get_instructions(code) if each.opname in ("LOAD_NAME", "STORE_NAME")
    )
    return frozenset(each.argval for each in uses)


@lru_cache(maxsize=256)
def _names_used(code: CodeType) -> frozenset[str]:
    inner = (_names_used(each) for each in code.co_consts if type(each) is CodeType)
    return frozenset(code.co_names).union(*inner)


def _is_variable(key: str, value: object) -> bool:
    """Whether an entry among a frame's names is a variable, rather than something imported."""
    if not is_variable_key(key) or key in HELPERS or key in ("nargin", "nargout"):
        return False
    if isinstance(value, Proxy):
        return False
    if type(value) is Constant:
        return table.defined.get(key) is not value
    return type(value) in _PYTHONS_OWN or (isinstance(value, Value) and is_set(value))


def _count_sole_references() -> int:
    variable = object()
    found = [variable]
    return sys.getrefcount(found[0])


_SOLE_IN_LIST = _count_sole_references()
_WORTH_MOVING = 100
_RETIRED, _MOST_RETIRED = "__retired__", 64
