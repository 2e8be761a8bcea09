"""Trying a port on all of a function's calls, in the style that fits it, in the worker."""

from __future__ import annotations

import builtins
import math
import os
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.matching import compare_outputs
from pyoctlike.harness.check.modules import forget_namesakes, imported, imports_of
from pyoctlike.harness.check.oracle import NotPortable
from pyoctlike.harness.check.replaying import Port, Replay, Version, explained
from pyoctlike.harness.check.rounding import FINE
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.styles import (
    OCTAVE_VALUES,
    Converter,
    Style,
    other_vectors,
    plain_styles,
)
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.report import Listing

# Once a style has given an answer of the right shape, others are tried only for this long.
SEARCH_SECONDS = 1.0
NO_FUNCTION = "is not a function"
_OCTAVE = "pyoctlike.octave"


@dataclass(frozen=True)
class Subject:
    """A port's function, by the paths of the scratch copy. `folders` hold the .m files."""

    function: MFunction
    name: str
    path: Path
    home: Path
    folders: Sequence[str]


@dataclass
class Trial:
    """`replays` go with the calls. If there are none, `failure` says why."""

    style: Style = OCTAVE_VALUES
    replays: list[Replay] = field(default_factory=list)
    listing: Listing | None = None
    remarks: list[str] = field(default_factory=list)
    failure: str = ""


def try_port(subject: Subject, calls: Sequence[Call], rules: Rules) -> Trial:
    port, trouble = _load(subject)
    if port is None:
        return Trial(failure=trouble)
    trial = Trial(listing=port.listing(lambda file: os.path.relpath(file, subject.home)))
    if trouble:
        last_line = trouble.rpartition("\n")[2]
        trial.remarks.append(f"Importing {subject.path.name} stopped at {last_line}")
    search = _Search(subject, port, calls, rules)
    trial.style = search.best_style()
    trial.replays = [search.replay(trial.style, call) for call in calls]
    trial.remarks += search.about_other_vectors(trial.style)
    trial.remarks += search.about_octave_values(trial.style)
    return trial


def trace_port(subject: Subject, call: Call, style: Style) -> list[Version]:
    port, _ = _load(subject)
    return port.trace(call, Converter(style, subject.folders).arguments(call)) if port else []


def _load(subject: Subject) -> tuple[Port | None, str]:
    os.chdir(subject.home)
    builtins.input = lambda prompt="": ""
    if str(subject.home) not in sys.path:
        sys.path.insert(0, str(subject.home))
    forget_namesakes(subject.path.parent, subject.home)
    module, error = imported(subject.path)
    callee = getattr(module, subject.name, None)
    if callable(callee):
        return Port(callee, subject.function), explained(error) if error else ""
    return None, explained(error) if error else f"{subject.name} {NO_FUNCTION}"


class _Search:
    def __init__(self, subject: Subject, port: Port, calls: Sequence[Call], rules: Rules) -> None:
        self._subject, self._port, self._rules = subject, port, rules
        self._calls = sorted(calls, key=lambda call: round(call.seconds, 1))
        self._replays: dict[tuple[Style, Call], Replay] = {}
        self._imports = imports_of(subject.path)

    def replay(self, style: Style, call: Call) -> Replay:
        if (style, call) not in self._replays:
            np.random.seed(0)
            try:
                arguments = Converter(style, self._subject.folders).arguments(call)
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
        return [f"Given the values of {_OCTAVE}, {self._subject.name} {outcome}."]

    def about_other_vectors(self, style: Style) -> list[str]:
        """A port that is right for one kind of vector may be wrong, in silence, for the other."""
        other, function = other_vectors(style), self._subject.function
        calls = [call for call in self._calls if call.seconds < SEARCH_SECONDS / 10][:3]
        if other is None or not calls:
            return []
        vectors = other.about_vectors(function)
        for call in calls:
            theirs, own = self._error(other, call), self._error(style, call)
            if own is not None and own <= FINE and theirs is not None and theirs > FINE:
                return [
                    f"Given {vectors}, {self._subject.name} returns something else, with no error."
                ]
            if own is not None and own > FINE and theirs is None and not call.random:
                raised = self.replay(other, call).raised.rpartition("\n")[2]
                return [f"Given {vectors}, {self._subject.name} raises {raised}"]
        return []

    def _error(self, style: Style, call: Call) -> float | None:
        """None if it raises, and infinite for another shape."""
        replay = self.replay(style, call)
        if replay.raised:
            return None
        comparison = compare_outputs(self._subject.function, call, replay.outputs, self._rules)
        if any(not each.aspect.startswith("values") for each in comparison.differences):
            return math.inf
        return 0.0 if call.random and not replay.drew else min(comparison.error, sys.float_info.max)

    def _faults(self, style: Style, deadline: float) -> tuple[int, int, int, float]:
        """What is wrong with a style, the gravest first."""
        errors = []
        for done, call in enumerate(self._calls):
            error = self._error(style, call)
            if error is None:
                # The style that gets furthest shows the port's own fault.
                return len(self._calls) - done, -self.replay(style, call).raised_line, 0, 0
            errors.append(error)
            if error > FINE and time.process_time() > deadline:
                errors += [error] * (len(self._calls) - done - 1)
                break
        wrong = [error for error in errors if error > FINE]
        return 0, errors.count(math.inf), len(wrong), float(f"{max(wrong, default=0):.1g}")
