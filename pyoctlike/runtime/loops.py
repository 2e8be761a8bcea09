"""Which loops are hot, and when native code is worth entering. Only `runtime.native` makes it.

PYOCTLIKE_NATIVE is `off` for no native code, or `force` for all that can be made, at once.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import accumulate, repeat
from math import copysign, inf, prod
from time import perf_counter
from typing import TYPE_CHECKING
from weakref import WeakSet

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.workspace import Held, Variables
from pyoctlike.values import Matrix, OctaveError, Range, ranges
from pyoctlike.values.calls import Call, CallDepth
from pyoctlike.values.matrix import DOUBLE

if TYPE_CHECKING:
    from pyoctlike.runtime.native.versions import Versions

# In seconds: what it costs to enter native code, and how long a batch of iterations should take.
_ENTRY, _BATCH = 60e-6, 1e-3
# A loop is hot when it has taken this long, or is sure to take twice as long. The first one must
# also pay for importing LLVM.
_FIRST_HOT, _HOT = 0.045, 0.015
# Code that handles a list of one or two things is better compiled as part of a loop around it.
_FEWEST = 2.0
_ENDLESS = 2**53
_HOT_CALLS, _CALL = 50_000, 0.3e-6


class Tier:
    def __init__(self) -> None:
        setting = os.environ.get("PYOCTLIKE_NATIVE") or "on"
        if setting not in ("on", "off", "force"):
            raise OctaveError(f"PYOCTLIKE_NATIVE must be on, off or force, not '{setting}'")
        self.is_off, self.is_forced = setting == "off", setting == "force"
        # The sites that have become hot.
        self.hot: list[Site] = []
        self.has_compiled = False
        # Until then, the timed `for` loops that are running. Each lies within the earlier ones.
        self.running: WeakSet[Run] = WeakSet()
        # For the profile, hopeless loops are put to the compiler too, which says why.
        self.explains = False


class Site:
    """A loop or a recursive function, at `place` among its file's `loops_and_functions`."""

    def __init__(self, names: Variables, place: int, line: int, variables: tuple[str, ...]) -> None:
        self.names, self.place, self.line, self.variables = names, place, line, variables
        self.tier = state_of(Tier)
        self.versions: Versions | None = None
        self.is_watched = True
        # Seconds for an iteration in the bytecode, and iterations until native code is next tried.
        self.pace = 0.0
        self.wait = self._penalty = 0
        # The seconds that the bytecode has taken here, or will yet take if that is more.
        self.at_stake = inf
        if self.tier.is_off:
            self.retire()

    def retire(self) -> None:
        self.is_watched = False

    def enter(self, held: list[Held], run: Run | None) -> tuple[int, Held | None, bool]:
        """Gives the work that was done, the function's result, and whether the loop has ended."""
        if self.versions is None:
            from pyoctlike.runtime.native.versions import Versions

            self.versions = Versions(self)
            self.tier.hot.append(self)
        work, result, has_ended, seconds = self.versions.enter(held, run)
        # Where native code does not pay, as when its guards keep failing, it is tried ever less.
        if self.tier.is_forced or seconds < work * self.pace:
            self._penalty //= 4
        else:
            self._penalty = 2 * self._penalty + 1
        self.wait = max(self.wait, self._penalty)
        return work, result, has_ended


class Loop(Site):
    def __init__(
        self, names: Variables, place: int, line: int, variables: tuple[str, ...], is_hopeless: bool
    ) -> None:
        # A `for` with fewer iterations is not even timed. A `while` starts with `first_batch`.
        self._shortest = 0.0 if state_of(Tier).is_forced else _FEWEST
        self.first_batch: Iterable[object] = range(1 if state_of(Tier).is_forced else 4)
        self._spent = self._last_pace = 0.0
        super().__init__(names, place, line, variables)
        if is_hopeless and not self.tier.explains:
            self.retire()

    def retire(self) -> None:
        self.is_watched, self._shortest, self.first_batch = False, inf, repeat(None)

    def steps(self, *limits: Held) -> Iterable[Held]:
        quick = ranges.whole_steps(*limits)
        if quick is not None and limits[1] - limits[0] < self._shortest:
            return quick
        return self.columns(ranges.colon(*limits))

    def columns(self, value: Held) -> Iterable[Held]:
        if type(value) is Range:
            start, step, stop, count = ranges.range_parts(value)
            if not count:
                return self.names["_NoColumns"](value)
            is_plain = abs(start) < 1e14 > abs(step) and not any(map(_is_minus_zero, (start, stop)))
            if is_plain and count > self._shortest and (count > 1e14 or abs(step) * count < 1e15):
                return Run(self, value, min(count, int(1e15 / max(abs(step), 1))))
        elif type(value) is Matrix and (row := value.array).dtype is DOUBLE:
            if row.shape == (1, row.size) and row.size > self._shortest:
                return Run(self, Matrix.of(row.copy()), row.size)
        return self.names["_columns"](value)

    def go_on(self, run: object) -> Run | None:
        """After a batch: the loop's run, or None if it has ended."""
        if type(run) is not Run:
            run = Run(self, None, _ENDLESS)
        elif run.size:
            self._note(perf_counter() - run.started, run.size)
            run.done += run.size
        left = run.count - run.done
        if not left:
            return None
        if not self.is_watched or self.tier.is_off:
            run.is_due, run.size = False, left
            return run
        foreseen = 0 if run.values is None else left * self.pace
        self.at_stake = max(self._spent, foreseen)
        is_hot = self.versions is not None or self._is_hot(foreseen * self._repeats(run))
        run.is_due = is_hot and self.wait <= 0
        if (
            run.values is not None
            and not run.done
            and self.versions
            and self.versions.makes_matrices
        ):
            # A matrix is given back in the memory order that the first iteration has left it in.
            run.is_due &= self.tier.is_forced
        wanted = self.wait if is_hot else min(_BATCH / (self.pace or _BATCH), 4 * run.size)
        run.size = min(max(int(wanted), 1), left)
        return run

    def _note(self, seconds: float, iterations: int) -> None:
        self.wait -= iterations
        if self.versions and seconds < _ENTRY:
            return
        # One slow batch proves nothing: it may have imported a module.
        pace = seconds / iterations
        self.pace, self._last_pace = min(pace, self._last_pace), pace
        self._spent += self.pace * iterations
        if self.pace and self.is_watched and not self.tier.is_forced:
            self._shortest = max(_ENTRY // self.pace, _FEWEST)
            self.first_batch = range(max(int(self._shortest), 1))

    def _repeats(self, run: Run) -> float:
        """How often the loops around will run this one. Its kinds may change meanwhile, so this
        brings its first kernel forward, but buys it no better one."""
        # The loops around a short one are soon judged themselves, and are better compiled whole.
        if self.tier.has_compiled or run.count * self.pace < _HOT / 2:
            return 1
        return prod(float(each.count - each.done) for each in self.tier.running if each is not run)

    def _is_hot(self, foreseen: float) -> bool:
        enough = _HOT if self.tier.has_compiled else _FIRST_HOT
        is_foreseen = self._spent > _BATCH and self._spent + foreseen > 2 * enough
        return self._spent > enough or is_foreseen or self.tier.is_forced


def _is_minus_zero(number: float) -> bool:
    return not number and copysign(1, number) < 0


class Run:
    """One execution of a loop. It yields its next `size` iterations, after the `done` ones."""

    __slots__ = ("__weakref__", "count", "done", "is_due", "loop", "size", "started", "values")

    def __init__(self, loop: Loop, values: Matrix | None, count: int) -> None:
        """`values` is what a `for` walks."""
        self.loop, self.values, self.count = loop, values, count
        self.done = self.size = 0
        self.is_due, self.started = False, 0.0
        if values is not None and not loop.tier.has_compiled:
            loop.tier.running.add(self)

    def __iter__(self) -> Iterator[float]:
        values, first, size = self.values, self.done, self.size
        self.started = perf_counter()
        if values is None or not size:
            return repeat(0.0, size)
        if type(values) is not Range:
            return iter(values.array[0, first : first + size].tolist())
        start, step, _, _ = ranges.range_parts(values)
        if start.is_integer() and step.is_integer():
            return accumulate(repeat(step, size - 1), initial=start + first * step)
        return map(ranges.element_at, repeat(values), range(first, first + size))

    def enter(self, held: list[Held]) -> None:
        """Runs all that native code can, on the variables in `held`."""
        work, _, has_ended = self.loop.enter(held, self)
        self.done = self.count if has_ended else self.done + work
        self.size = min(max(self.loop.wait, 1), self.count - self.done)


class Recursion(Site):
    def __init__(self, names: Variables, place: int, line: int, variables: tuple[str, ...]) -> None:
        super().__init__(names, place, line, variables)
        self.pace, self.wait = _CALL, 0 if self.tier.is_forced else _HOT_CALLS
        # Most calls are the small ones at the bottom. Any with more room than this is tried.
        self._depth, self._least_room = state_of(CallDepth), inf

    def call(self, call: Call, *arguments: Held) -> Held | None:
        """The function's result, or None if the bytecode must work it out."""
        self.wait -= 1
        if self.wait >= 0 and self._depth.room <= self._least_room:
            return None
        if not call.wants_one or call.nargin != len(arguments):
            return None
        room = self._depth.room
        calls, result, _ = self.enter([*arguments], None)
        if calls * self.pace > _ENTRY:
            self._least_room = min(self._least_room, room - 1)
        elif room > self._least_room or self._least_room == inf:
            self._least_room = room
        return result
