"""Finding how one Python function must be called to give Octave's outputs, in the worker."""

from __future__ import annotations

import ast
import copy
import heapq
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.conventions import (
    ARGUMENT_FORMS,
    DOUBTFUL,
    PARAMETER,
    RESULT_FORMS,
    Argument,
    Convention,
    Filler,
    Pick,
    in_form,
)
from pyoctlike.harness.check.loading import Callee
from pyoctlike.harness.check.matching import comparable_outputs, compare_loosely, is_numeric
from pyoctlike.harness.check.names import plain_name
from pyoctlike.harness.check.oracle import NotPortable
from pyoctlike.harness.check.port_files import Definition, cells_of, imports_of, nodes_in
from pyoctlike.harness.check.replaying import Port, Replay
from pyoctlike.harness.check.rounding import FINE
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.style_search import SEARCH_SECONDS, StyleSearch, is_quick
from pyoctlike.harness.check.styles import Converter, Style, plain_styles
from pyoctlike.harness.check.trial_limits import Abandoned, limited
from pyoctlike.harness.check.variations import SMALLER_COUNT
from pyoctlike.harness.check.verdicts import telling
from pyoctlike.harness.check.wirings import wirings
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.snapshot import Array, Description

Forms = tuple[tuple[int, str], ...]


class Effort(NamedTuple):
    """How many ways are tried, and the CPU seconds for them all and for one call."""

    tries: int
    seconds: float
    limit: float


THOROUGH, BRIEF = Effort(2000, 4.0, 10.0), Effort(400, 0.5, 2.0)
_MOST_STYLES = 24
_NEAR_SOLUTION = 0.1
# Python's loops may take this many times as long as Octave's vectorised call.
_SLOWER = 50


@dataclass(frozen=True)
class Subject:
    """A .m function, and the port in the folder `home`. `folders` hold the .m files.

    `allowed` are the doubtful conventions to try, and `extras` may fill extra parameters.
    """

    function: MFunction
    home: Path
    folders: Sequence[str]
    rules: Rules
    allowed: frozenset[str] = DOUBTFUL
    extras: Mapping[str, Filler] = field(default_factory=dict)
    # Whether this function calls a solver, and whether any does.
    solves: bool = False
    watches_scipy: bool = False


class Doubt(NamedTuple):
    """A convention that can also be a bug, at an argument or at an output."""

    name: str
    is_argument: bool
    at: int


@dataclass(frozen=True)
class Part:
    """A Python function, and how it is called. With no convention, as Octave's is."""

    definition: Definition
    style: Style
    convention: Convention | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def dropped(self) -> frozenset[int]:
        return self.convention.dropped if self.convention else frozenset()

    @property
    def has_extras(self) -> bool:
        """Whether it has parameters that Octave's arguments do not fill."""
        wiring = self.convention.wiring if self.convention else ()
        return any(x.kind == PARAMETER and not isinstance(y, Argument) for x, y in wiring)

    def takes(self, call: Call) -> bool:
        """Not a varied call whose change it would never see."""
        return not call.varied & self.dropped


@dataclass(frozen=True)
class Fit:
    """For each output that a part gives, its largest error: infinite for another shape."""

    part: Part
    errors: dict[int, float]
    raised: Replay | None = None
    # The number of calls that it got right before the first that it did not.
    passed: int = 0
    matches: bool = False

    @property
    def answers(self) -> bool:
        return bool(self.errors) and not self.raised and math.inf not in self.errors.values()

    def beats(self, likelier: Fit) -> bool:
        """Of two wrong ways, the less likely must come far nearer to be the one that is shown."""
        if self.faults[:-1] != likelier.faults[:-1]:
            return self.faults < likelier.faults
        return 10 * sum(self.errors.values()) < sum(likelier.errors.values())

    @property
    def faults(self) -> tuple[object, ...]:
        """Sorts the best first."""
        broke = self.raised and not self.passed
        progress = (-self.raised.raised_line, self.raised.is_about_types) if self.raised else ()
        wrong = sorted((float(f"{x:.1g}") for x in self.errors.values()), reverse=True)
        forms = self.part.convention.forms if self.part.convention else ()
        is_misshapen = not self.errors or math.inf in wrong
        return (
            *(not self.matches, bool(broke), is_misshapen, bool(self.part.dropped)),
            *(-self.passed, progress, len(forms), wrong),
        )


class ConventionSearch:
    def __init__(
        self, subject: Subject, definition: Definition, callee: Callee, calls: Sequence[Call]
    ) -> None:
        self._subject, self._definition, self._calls = subject, definition, calls
        self.port = Port(callee, subject.function, home=subject.home)
        self._imports, self._words = _vocabulary(definition.path)
        # Its namesake is no stranger, and may pause between its plots as the original does.
        self._may_ask = plain_name(definition.name) == plain_name(subject.function.name)
        self._close = max(FINE, subject.rules.tolerance.relative)
        self._styles: dict[Convention | None, StyleSearch] = {}
        self._arguments: dict[tuple[Style, Call], list[object]] = {}

    def styles(self, convention: Convention | None) -> StyleSearch:
        """It keeps the replays."""
        if convention not in self._styles:
            subject, port = self._subject, self.port.under(convention)
            self._styles[convention] = StyleSearch(
                port,
                self._definition.title,
                self._calls,
                subject.rules,
                subject.folders,
                self._imports,
            )
        return self._styles[convention]

    def direct(self) -> Fit:
        """Called as Octave's function is, with no limit."""
        part = Part(self._definition, self.styles(None).best_style())
        return self._fit(part, math.inf)

    def conventional(self, effort: Effort, with_forms: bool = True) -> Fit | None:
        """The best way. If none matches, one that changes the arguments' forms needs `with_forms`.

        Raises Abandoned if the function reaches outside, or takes too long before any answer.
        """
        best: Fit | None = None
        left = effort.seconds
        for _, (convention, style) in zip(range(effort.tries), self._ways(), strict=False):
            began = time.process_time()
            try:
                fit = self._try(Part(self._definition, style, convention), effort.limit)
            except Abandoned as reason:
                if best and best.answers and not reason.reached_out:
                    break
                raise
            if fit and fit.matches:
                return self._with_doubts(fit, effort.limit)
            is_fair = with_forms or all(ARGUMENT_FORMS[x].library for _, x in convention.forms)
            if fit and is_fair and not _doubts(fit.part) and (not best or fit.beats(best)):
                best = fit
                left = min(left, SEARCH_SECONDS) if fit.answers and not fit.part.dropped else left
                if self._is_near_solution(fit):
                    break
            # One slow call may only have imported a library.
            left -= min(time.process_time() - began, effort.seconds / 4)
            if left < 0:
                break
        return best

    def _is_near_solution(self, fit: Fit) -> bool:
        """Another solver never matches, and a stranger way might come nearer by chance."""
        is_whole = fit.answers and not fit.part.dropped
        return self._subject.solves and is_whole and max(fit.errors.values()) < _NEAR_SOLUTION

    def _ways(self) -> Iterator[tuple[Convention, Style]]:
        """Every combination, those first that are near the front of all three lists."""
        subject = self._subject
        placings = wirings(self.port.callee, subject.function, self._calls, subject.extras)
        styles = list(plain_styles(self._calls))
        ints, boxed = styles[0].ints, max((each.boxed for each in styles), key=len)
        styles.sort(key=lambda each: (each.ints != ints) + (each.boxed != boxed))
        forms = self._forms()
        lengths = len(placings), min(len(styles), _MOST_STYLES), len(forms)
        waiting, seen = [(1, (0, 0, 0))] * bool(placings), set()
        while waiting:
            _, at = heapq.heappop(waiting)
            yield replace(placings[at[0]], forms=forms[at[2]]), styles[at[1]]
            for axis, length in enumerate(lengths):
                a, b, c = (index + (axis == each) for each, index in enumerate(at))
                if at[axis] + 1 < length and (a, b, c) not in seen:
                    seen.add((a, b, c))
                    heapq.heappush(waiting, ((a + 1) * (b + 1) * (c + 1), (a, b, c)))

    def _forms(self) -> list[Forms]:
        """No form, then each that fits an argument, then pairs of those."""
        single: list[Forms] = []
        count = max(len(call.arguments) for call in self._calls)
        for name, form in ARGUMENT_FORMS.items():
            is_banned = form.doubtful and name not in self._subject.allowed
            if is_banned or (form.library and self._words.isdisjoint(form.library)):
                continue
            fitting = []
            for at in range(count):
                given = [x for call in self._calls for x in call.arguments[at : at + 1]]
                fits = [isinstance(x, Array) and is_numeric(x) and form.fits(x.data) for x in given]
                if all(fits) or (form.together and any(fits)):
                    fitting.append((at, name))
            single += [tuple(fitting)] * bool(fitting) if form.together else [(x,) for x in fitting]
        pairs = (one + other for one, other in combinations(single, 2))
        return [(), *single, *pairs]

    def _try(self, part: Part, limit: float) -> Fit | None:
        convention = part.convention
        assert convention is not None
        probe = min(
            filter(part.takes, self._calls),
            key=lambda call: (call.how != SMALLER_COUNT, not is_quick(call), telling(call)),
        )
        try:
            if (part.style, probe) not in self._arguments:
                converter = Converter(part.style, self._subject.folders)
                self._arguments[part.style, probe] = converter.arguments(probe)
        except NotPortable:
            return None
        arguments = copy.deepcopy(self._arguments[part.style, probe])
        np.random.seed(0)
        with limited(max(limit, _SLOWER * probe.seconds), self._may_ask):
            replay = self.port.under(convention).replay(probe, arguments)
        if replay.raised or not replay.outputs:
            return Fit(part, {}, replay if replay.raised else None)
        convention = replace(convention, picks=self._picks(probe, replay.outputs))
        part = replace(part, convention=convention)
        errors = self._errors(
            probe, replace(replay, outputs=convention.outputs(probe, replay.outputs)), part
        )
        if not errors or max(errors.values()) > self._close:
            return Fit(part, errors)
        # A random result shows only its shape, which is too little to rest a doubt on.
        return None if probe.random and _doubts(part) else self._fit(part, limit)

    def _fit(self, part: Part, limit: float) -> Fit:
        """Over the quick calls, or the quickest, up to the first that goes wrong."""
        calls = sorted(filter(part.takes, self._calls), key=lambda call: call.seconds)
        errors: dict[int, float] = {}
        for passed, call in enumerate(
            [x for x in self._calls if x in calls and is_quick(x)] or calls[:1]
        ):
            with limited(max(limit, _SLOWER * call.seconds), self._may_ask):
                replay = self.styles(part.convention).replay(part.style, call)
            if replay.raised:
                return Fit(part, errors, replay, passed)
            for at, error in self._errors(call, replay, part).items():
                errors[at] = max(error, errors.get(at, 0.0))
            if max(errors.values(), default=0) > self._close:
                return Fit(part, errors, passed=passed)
        return Fit(part, errors, passed=len(calls), matches=bool(errors))

    def _errors(self, call: Call, replay: Replay, part: Part) -> dict[int, float]:
        picks = part.convention.picks if part.convention else None
        given = range(len(replay.outputs)) if picks is None else [pick.at for pick in picks]
        errors = {
            at: self._error(call.outputs[at], replay.outputs[at])
            for at in comparable_outputs(call)
            if at in given and at < len(replay.outputs)
        }
        if call.random and not replay.drew:
            return {at: error if error == math.inf else 0.0 for at, error in errors.items()}
        return errors

    def _error(self, expected: Description, actual: Description) -> float:
        comparison = compare_loosely("", expected, actual, self._subject.rules)
        if any(not each.aspect.startswith("values") for each in comparison.differences):
            return math.inf
        return min(comparison.error, 1e300) if comparison.differences else 0.0

    def _picks(self, call: Call, results: list[Description]) -> tuple[Pick, ...]:
        """Each output takes the first free result of its shape, so values cannot undo a swap."""

        def way(at: int, result: int) -> tuple[float, Pick]:
            found = (math.inf, Pick(at, result))
            for name, form in RESULT_FORMS.items():
                if not form.doubtful or name in self._subject.allowed:
                    value = in_form(name, call.outputs[at], results[result])
                    error = self._error(call.outputs[at], value)
                    if error <= self._close:
                        return error, Pick(at, result, name)
                    if error < found[0] == math.inf and not form.doubtful:
                        found = error, Pick(at, result, name)
            return found

        outputs, free, picks = comparable_outputs(call), list(range(len(results))), []
        if len(results) == 1:
            ways = [way(at, 0) for at in outputs]
            ways.sort(key=lambda each: (each[0] > self._close, each[0] == math.inf))
            return tuple(pick for _, pick in ways[:1])
        for at in outputs:
            ways = [way(at, result) for result in free]
            if pick := next((pick for error, pick in ways if error < math.inf), None):
                picks.append(pick)
                free.remove(pick.result)
        # A result of the wrong shape is a fault, not an extra result beside a missing one.
        unmet = [at for at in outputs if at not in (pick.at for pick in picks)]
        return tuple(sorted([*picks, *map(Pick, unmet, free)]))

    def _with_doubts(self, fit: Fit, limit: float) -> Fit:
        """Some forms are in doubt if plain arrays give other answers, and no error."""
        convention, doubts = fit.part.convention, _doubts(fit.part)
        assert convention is not None
        special = [each for each in convention.forms if ARGUMENT_FORMS[each[1]].doubtful_if_silent]
        if special:
            forms = tuple(each for each in convention.forms if each not in special)
            plain = replace(fit.part, convention=replace(convention, forms=forms, picks=None))
            if (other := self._try(plain, limit)) and other.answers and not other.matches:
                if any(name not in self._subject.allowed for _, name in special):
                    return other
                doubts += [Doubt(name, True, at) for at, name in special[:1]]
        return replace(fit, part=replace(fit.part, doubts=tuple(doubts)))


@cache
def _vocabulary(path: Path) -> tuple[set[str], set[str]]:
    """What a file imports, and those with all the other names in it."""
    cells = cells_of(path)
    names = {x.attr for x in nodes_in(cells) if isinstance(x, ast.Attribute)}
    names |= {x.id for x in nodes_in(cells) if isinstance(x, ast.Name)}
    imports = imports_of(cells)
    return imports, imports | names


def _doubts(part: Part) -> list[Doubt]:
    assert part.convention is not None
    forms, picks = part.convention.forms, part.convention.picks or ()
    return [
        *(Doubt(name, True, at) for at, name in forms if ARGUMENT_FORMS[name].doubtful),
        *(Doubt(name, False, at) for at, _, name in picks if RESULT_FORMS[name].doubtful),
    ]
