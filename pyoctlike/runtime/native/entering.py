"""One entry into a kernel: its variables go in, it runs, and they come back."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any
from weakref import ref

import numpy as np

from pyoctlike.backends.native import interface as at
from pyoctlike.backends.native.interface import Kernel, Path, Place, Seen, Slot
from pyoctlike.runtime import table
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.native.marshalling import (
    COMPLEX_NUMBER,
    DOUBLE,
    DOUBLE_TAG,
    State,
    Table,
    address_of,
)
from pyoctlike.runtime.native.surroundings import Workspace, is_table, table_values
from pyoctlike.runtime.workspace import Held
from pyoctlike.values import DoubleQuoted, Matrix, Range, Text, paths, ranges, stored
from pyoctlike.values.base import set_detail, unshare
from pyoctlike.values.calls import CallDepth
from pyoctlike.values.containers import own_record

if TYPE_CHECKING:
    from pyoctlike.runtime.loops import Run
    from pyoctlike.runtime.native.effort import Build

# Native calls take C's stack, whatever `max_recursion_depth` allows.
_DEEPEST = 1000
_FEWEST_DRAWS, _USUAL_DRAWS, _MOST_DRAWS = 512, 1 << 15, 1 << 22

_WRITABLE = (Matrix, Text, DoubleQuoted)


class _Logs(list[tuple[int, object]]):
    """Spare memory for the log of writes and the stock, with its address."""


def _poll() -> None:
    """On entering it, Python lets other threads run, handles signals, and raises any exception
    that another thread has sent to this one."""


class Plan:
    """What all entries into one kernel share. Most slots are variables that hold one double."""

    def __init__(self, kernel: Kernel, places: dict[str, int]) -> None:
        self.kernel, self.blank = kernel, State(kernel.words)
        for slot in kernel.slots:
            self.blank.integers[slot.offset + at.OWNER] = at.FOREIGN
        # Each with its variable's place among those that are lent, unless it is a part of one.
        placed = [(x, None if x.path[1:] else places.get(x.path[0])) for x in kernel.slots]
        self.inputs = [(slot, place) for slot, place in placed if slot.is_input]
        # How many random numbers to read ahead: about as many as the last entry used.
        self.draws_ahead = dict.fromkeys(kernel.streams, _FEWEST_DRAWS)
        self._kept: dict[Path, tuple[object, Table]] = {}
        self.outputs = [(x, place) for x, place in placed if x.is_assigned or x.is_written]

    def table(self, slot: Slot, container: Any) -> Table:
        """That of a cell which is only read is kept. Holding its array makes a write copy that."""
        array, made = self._kept.pop(slot.path, (None, None))
        if made is None or array is not container.array:
            made = Table(table_values(container, slot.path))
        # An object in it would outlive its last variable.
        if slot.path[-1] == at.CONTENTS and not slot.is_written and made.is_light:
            self._kept[slot.path] = container.array, made
        return made


class Entry:
    def __init__(self, plan: Plan, workspace: Workspace) -> None:
        self._plan, self._kernel, self._workspace = plan, plan.kernel, workspace
        self._state = State(plan.kernel.words, plan.blank)
        self._tables: dict[Path, Table] = {}
        self.result: Held | None = None
        self.has_made_matrix = False

    def load(self) -> bool:
        """Whether the variables are of the kinds that the kernel was made for."""
        workspace, words = self._workspace, self._state.integers
        for slot, place in self._plan.inputs:
            path, offset, expected = slot[:3]
            value: Any = None if place is None else workspace.held[place]
            if type(value) is not float and type(value) is not Matrix:
                value = workspace.at(path)
            if type(value) is float and expected == DOUBLE:
                words[offset + at.TAG], self._state.reals[offset + at.FIRST] = DOUBLE_TAG, value
                continue
            if slot.is_written and type(value) in _WRITABLE:
                # This name must not count as another holder of the array.
                del value
                unshare(value := self._own(path))
            seen = workspace.look(path, value)
            if isinstance(seen, str):
                if expected:
                    return False
                continue
            if slot.is_complex and seen is DOUBLE:
                seen = COMPLEX_NUMBER
            if expected and expected.is_strided:
                seen = seen._replace(is_strided=True)
            if seen == expected or not (expected or seen.is_strided or seen.kind == "complex"):
                self._put(slot, value, seen)
            elif expected:
                return False
        return True

    def _put(self, slot: Slot, value: Any, seen: Seen) -> None:
        words, offset = self._state.integers, slot.offset
        if slot.path[-1] != at.SIZE and not is_table(slot.path):
            self._state.put(offset, value, seen)
            return
        words[offset + at.TAG] = seen.tag
        words[offset + at.ROWS], words[offset + at.COLUMNS] = value.array.shape
        if is_table(slot.path):
            made = self._tables[slot.path] = self._plan.table(slot, value)
            words[offset + at.DATA] = address_of(made.words)

    def _own(self, path: Path) -> Any:
        """The box at a path of fields, once nothing else holds it or what it is in."""
        holder: Any = self._workspace.held
        key: int | str = self._workspace.places[path[0]]
        for name in (*path[1:], None):
            room = getattr(holder[key], "_detail", None) if name is None else None
            box = holder[key] = holder[key].copy()
            if type(room) is ref and room() is box.array:
                # If the old box lives on, the array is copied before it is written or grown.
                set_detail(box, room)
            if name is not None:
                holder, key = own_record(box, 0), name
        return box

    def run(self, build: Build, run: Run | None) -> Place | None:
        """Where a guard failed, if one did. The variables are given back whatever happens."""
        words, logs = self._state.integers, state_of(_Logs)
        if not logs:
            memory = np.empty(at.STOCK + at.STOCK_WORDS, np.int64)
            logs.append((address_of(memory), memory))
        log = logs.pop()
        words[at.LOG], words[at.POLL] = log[0], id(_poll)
        # A recursive function's call has been counted already, so this errs on the safe side.
        words[at.ROOM] = min(state_of(CallDepth).room, _DEEPEST)
        if run:
            self._describe(run)
        buffers = (ctypes.c_int64 * (2 * self._kernel.buffers + 1))()
        try:
            return self._run_with_draws(build, buffers)
        finally:
            try:
                self._give_back()
            finally:
                build.code.release(buffers)
                logs.append(log)

    @property
    def done(self) -> int:
        return self._state.integers[at.DONE]

    @property
    def calls(self) -> int:
        return self._state.integers[at.CALLS]

    def _describe(self, run: Run) -> None:
        words, reals, values = self._state.integers, self._state.reals, run.values
        words[at.DONE], words[at.COUNT] = run.done, run.count
        if type(values) is Range:
            reals[at.START], reals[at.STEP], _, _ = ranges.range_parts(values)
            reals[at.LAST] = ranges.element_at(values, run.count - 1)
        elif values is not None:
            words[at.VALUES] = address_of(values.array)

    def _run_with_draws(self, build: Build, buffers: object) -> Place | None:
        words, ahead = self._state.integers, self._plan.draws_ahead
        streams = {name: table.defined[name].stream() for name in ahead}  # type: ignore[attr-defined]
        first = self.done
        while True:
            done, drawn = self.done, {}
            # The old generators cannot be read ahead, so their draws are left to the bytecode.
            for name, stream in streams.items():
                drawn[name] = stream.peek(ahead[name]) if hasattr(stream, "peek") else np.empty(0)
                words[at.STREAMS[name]] = address_of(drawn[name])
                # Ctrl-C may come before the code runs, and must not use the last draws again.
                words[at.STREAMS[name] + 1], words[at.STREAMS[name] + 2] = len(drawn[name]), 0
            # Ever more seldom, so that a draft's time is looked at as it doubles.
            words[at.PAUSE] = 2 * done - first + 1 if build.is_draft else -1
            try:
                status = build.run(self._state.memory, buffers)
            finally:
                for name, stream in streams.items():
                    if used := words[at.STREAMS[name] + 2]:
                        stream.many(used)
            if status == at.PAUSED:
                continue
            place = self._kernel.places[words[at.WHERE]] if status == at.FAILED else None
            short = place.reason.removeprefix(at.OUT_OF_DRAWS) if place else ""
            if short not in ahead or len(drawn[short]) in (0, _MOST_DRAWS):
                for name in streams:
                    used = words[at.STREAMS[name] + 2]
                    ahead[name] = max(min(ahead[name], 4 * used), _FEWEST_DRAWS)
                return place
            if self.done == done or ahead[short] < _USUAL_DRAWS:
                ahead[short] = min(4 * ahead[short], _MOST_DRAWS)

    def _give_back(self) -> None:
        workspace, words = self._workspace, self._state.integers
        for slot, place in self._plan.outputs:
            path = slot.path
            if place is not None and slot.is_assigned and words[slot.offset + at.TAG] == DOUBLE_TAG:
                workspace.held[place] = self._state.reals[slot.offset + at.FIRST]
            elif path == (at.RESULT,):
                self.result = self._state.taken(slot.offset, None)
            elif path in self._tables:
                if slot.is_written:
                    self._scatter(path, self._tables[path].changes())
            elif (
                slot.is_assigned
                and (value := self._state.taken(slot.offset, workspace.at(path))) is not None
            ):
                self.has_made_matrix |= type(value) is Matrix and min(value.shape) > 1
                if path[1:]:
                    paths.write_field(self._own(path[:-1]), path[-1], value)
                else:
                    workspace.held[workspace.places[path[0]]] = value

    def _scatter(self, path: Path, changes: list[tuple[int, Held]]) -> None:
        is_cell = path[-1] == at.CONTENTS
        box = self._own(path[: -1 if is_cell else -2])
        unshare(box)
        for position, value in changes:
            if is_cell:
                box.array[position % len(box.array), position // len(box.array)] = stored(value)
            else:
                own_record(box, position)[path[-1]] = stored(value)
