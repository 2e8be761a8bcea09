"""Finding the style in which a function wants Octave's arguments, in the worker."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Sequence
from importlib import import_module

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.matching import NOT_RETURNED, compare_outputs
from pyoctlike.harness.check.oracle import NotPortable
from pyoctlike.harness.check.replaying import Port, Replay
from pyoctlike.harness.check.rounding import FINE
from pyoctlike.harness.check.styles import (
    OCTAVE_VALUES,
    Converter,
    Style,
    other_vectors,
    plain_styles,
)
from pyoctlike.harness.comparison import Rules

# Once a style has given an answer of the right shape, others are tried only for this long.
SEARCH_SECONDS = 1.0
_OCTAVE = "pyoctlike.octave"


def is_quick(call: Call) -> bool:
    return call.seconds < SEARCH_SECONDS / 10


class StyleSearch:
    """`folders` hold the .m files, and `imports` are those of the function's file."""

    def __init__(
        self,
        port: Port,
        name: str,
        calls: Sequence[Call],
        rules: Rules,
        folders: Sequence[str],
        imports: set[str],
    ) -> None:
        self._port, self._rules, self._folders, self._imports = port, rules, folders, imports
        self._name = name
        self._calls = sorted(calls, key=lambda call: round(call.seconds, 1))
        self._replays: dict[tuple[Style, Call], Replay] = {}

    def replay(self, style: Style, call: Call) -> Replay:
        if (style, call) not in self._replays:
            np.random.seed(0)
            try:
                arguments = Converter(style, self._folders).arguments(call)
                self._replays[style, call] = self._port.replay(call, arguments)
            except NotPortable as problem:
                self._replays[style, call] = Replay(excuse=str(problem))
        return self._replays[style, call]

    def best_style(self) -> Style:
        if self._port.is_decorated:
            return OCTAVE_VALUES
        plain = list(plain_styles(self._calls))
        if _OCTAVE not in self._imports:
            return self._best_of(plain)
        if "numpy" in self._imports and self._port.uses(import_module(_OCTAVE)):
            return self._best_of([OCTAVE_VALUES, *plain])
        # v[1] for v(2) is right in NumPy, and uint8 + uint8 in Octave: neither excuses the other.
        meant = self._best_of(plain) if "numpy" in self._imports else OCTAVE_VALUES
        if any(self.replay(meant, call).raised for call in self._calls):
            return self._best_of([meant, OCTAVE_VALUES, *plain])
        return meant

    def _best_of(self, styles: list[Style]) -> Style:
        faults, deadline = {}, time.process_time() + SEARCH_SECONDS
        for style in styles:
            faults[style] = self._faults(style, deadline)
            raised, misshapen, wrong, _ = min(faults.values())
            if not (raised or misshapen) and (not wrong or time.process_time() > deadline):
                break
        return min(faults, key=faults.__getitem__)

    def about_octave_values(self, style: Style) -> list[str]:
        if style.octave_values or _OCTAVE not in self._imports:
            return []
        call = self._calls[0]
        theirs, own = self._error(OCTAVE_VALUES, call), self._error(style, call)
        if own is None or theirs is None or (own > FINE) == (theirs > FINE):
            return []
        outcome = "returns something else, with no error"
        if own > FINE:
            outcome = "is right: if it is meant for them, decorate it with @octave.function"
        return [f"Given the values of {_OCTAVE}, {self._name} {outcome}."]

    def about_other_vectors(self, style: Style) -> list[str]:
        """A port that is right for one kind of vector may be wrong, in silence, for the other."""
        other, function = other_vectors(style), self._port.function
        calls = [call for call in self._calls if is_quick(call)][:3]
        if other is None or not calls:
            return []
        vectors = other.about_vectors(function)
        for call in calls:
            theirs, own = self._error(other, call), self._error(style, call)
            if own is not None and own <= FINE and theirs is not None and theirs > FINE:
                return [f"Given {vectors}, {self._name} returns something else, with no error."]
            if own is not None and own > FINE and theirs is None and not call.random:
                raised = self.replay(other, call).raised.rpartition("\n")[2]
                return [f"Given {vectors}, {self._name} raises {raised}"]
        return []

    def _error(self, style: Style, call: Call) -> float | None:
        """None if it raises, and infinite for another shape."""
        replay = self.replay(style, call)
        if replay.raised:
            return None
        comparison = compare_outputs(self._port.function, call, replay.outputs, self._rules)
        excused = ("values", NOT_RETURNED) if replay.outputs else "values"
        if any(not each.aspect.startswith(excused) for each in comparison.differences):
            return math.inf
        return 0.0 if call.random and not replay.drew else min(comparison.error, sys.float_info.max)

    def _faults(self, style: Style, deadline: float) -> tuple[int, int, int, float]:
        """What is wrong with a style, the gravest first."""
        errors = []
        for done, call in enumerate(self._calls):
            error = self._error(style, call)
            if error is None:
                # The style that gets furthest shows the port's own fault.
                replay = self.replay(style, call)
                return len(self._calls) - done, -replay.raised_line, replay.is_about_types, 0
            errors.append(error)
            is_late = time.process_time() > deadline or not all(
                map(is_quick, self._calls[done + 1 :][:1])
            )
            if error > FINE and is_late:
                errors += [error] * (len(self._calls) - done - 1)
                break
        wrong = [error for error in errors if error > FINE]
        return 0, errors.count(math.inf), len(wrong), float(f"{max(wrong, default=0):.1g}")
