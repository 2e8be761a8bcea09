"""The verdict on one ported function, with what a person needs to mend it."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from pyoctlike.harness.check.calls import Call, handle_parts
from pyoctlike.harness.check.causes import likely_cause
from pyoctlike.harness.check.first_divergence import (
    cause_of,
    find_faults,
    numeric_context,
    octave_versions,
)
from pyoctlike.harness.check.matching import (
    agree,
    comparable_outputs,
    compare_loosely,
    compare_outputs,
    fitted,
    is_whole,
)
from pyoctlike.harness.check.oracle import OctaveCaller
from pyoctlike.harness.check.replaying import Replay, Version
from pyoctlike.harness.check.rounding import Nudge, PerturbedRuns, Values, is_finite, largest
from pyoctlike.harness.check.solvers import SolverJudge
from pyoctlike.harness.comparison import Comparison, Rules, summary
from pyoctlike.harness.report import Listing, Row, Verdict
from pyoctlike.harness.snapshot import Array, Description, kind_of, size_of

# A call that takes longer is not made again only to see that it repeats.
QUICK_SECONDS = 0.5
_SHOWN_ARGUMENT = 70
_FEW_DRAWS, _RANGE_FACTOR = 6, 5
OTHER_SEED = Array("double", np.array([[2718.0]]))


@dataclass
class PortVerdict:
    """`row` has the names and Octave's listing. `trace` makes a call in Python, line by line."""

    oracle: OctaveCaller
    rules: Rules
    row: Row
    listing: Listing | None
    trace: Callable[[Call], list[Version]]
    # The call that shows the failure, once there is one.
    failing: Call | None = None
    # For a function that calls a solver.
    solver: SolverJudge | None = None
    _moves: list[float] = field(default_factory=list)
    _shortfalls: list[float] = field(default_factory=list)

    def verdict(self, calls: Sequence[Call], replays: Sequence[Replay]) -> Row:
        pairs = sorted(
            zip(calls, replays, strict=True), key=lambda pair: (bool(pair[0].how), telling(pair[0]))
        )
        for call, replay in pairs:
            if replay.raised:
                lines = [self._about(call), replay.raised]
                return self._failure(Verdict.RAISED, call, lines, 0, replay.raised_line)
        compared, excuses = [], []
        for call, replay in pairs:
            comparison = self._compare(call, replay)
            excuse = replay.excuse or self._nothing_to_compare(call, replay, comparison)
            if not excuse and comparison.differences and self.solver and replay.solutions:
                outcome = self.solver.judge(call, replay.outputs, replay.solutions)
                if isinstance(outcome, float):
                    self._shortfalls.append(outcome)
                elif not call.random:
                    return self._differs(call, replay, pairs, outcome)
                else:
                    excuse = self._unrepeatable(call, replay)
                    if not excuse:
                        return self._differs(call, replay, pairs)
            elif not excuse and comparison.differences:
                witnesses = PerturbedRuns(partial(self._nudged, call), largest(call.arguments))
                rounded = self._is_rounding(call, replay, witnesses)
                wrong = self._wrong_values(call, replay)
                repeats = rounded or any(witnesses.repeats(*each) for each in wrong)
                if not repeats or call.seconds < QUICK_SECONDS or self._keeps_state:
                    excuse = self._unrepeatable(call, replay)
                if not rounded and not excuse and not self._is_solved(call, replay):
                    return self._differs(call, replay, pairs)
            if excuse:
                excuses.append(excuse)
            else:
                compared.append(comparison)
        for call, replay in pairs:
            if replay.changed:
                return self._failure(Verdict.CHANGES_ARGUMENTS, call, [_about_changes(replay)])
        return self._pass(compared, excuses)

    def _is_solved(self, call: Call, replay: Replay) -> bool:
        """Whether a solver that is not SciPy's has reached the same minimum."""
        outcome = self.solver.judge(call, replay.outputs, []) if self.solver else ""
        if isinstance(outcome, float):
            self._shortfalls.append(outcome)
        return isinstance(outcome, float)

    @property
    def _keeps_state(self) -> bool:
        return self.oracle.source.keeps_state(self.oracle.function)

    def _pass(self, compared: list[Comparison], excuses: list[str]) -> Row:
        # If one call depends on more than its arguments, those that agree may do so by chance.
        if excuses and (not compared or len(excuses) > len(compared)):
            return replace(self.row, verdict=Verdict.NOT_COMPARABLE, note=excuses[0])
        worst = max(compared, key=lambda each: each.error / each.tolerance)
        row = replace(self.row, error=worst.error, tolerance=worst.tolerance)
        if excuses:
            row = replace(row, note=f"{row.note}; {len(excuses)} not comparable: {excuses[0]}")
        if self._shortfalls:
            worse = max(self._shortfalls)
            note = f"within {worse:.1g} of Octave's" if worse > 0 else "no higher than Octave's"
            return replace(row, verdict=Verdict.OTHER_SOLVER, note=f"minimum {note}; {row.note}")
        if not any(each.differences for each in compared):
            return row
        note = f"Octave's own answer moves by {max(self._moves):.2g}; {row.note}"
        return replace(row, verdict=Verdict.SENSITIVE, note=note)

    def _compare(self, call: Call, replay: Replay) -> Comparison:
        return compare_outputs(self.oracle.function, call, replay.outputs, self.rules)

    def _wrong(self, call: Call, replay: Replay) -> list[int]:
        """The outputs that were given, and differ."""
        return [
            at
            for at in comparable_outputs(call)
            if at < len(replay.outputs)
            and not agree(call.outputs[at], replay.outputs[at], self.rules)
        ]

    def _wrong_values(
        self, call: Call, replay: Replay
    ) -> list[tuple[str, Description, Description]]:
        return [(str(at), call.outputs[at], replay.outputs[at]) for at in self._wrong(call, replay)]

    def _nothing_to_compare(self, call: Call, replay: Replay, comparison: Comparison) -> str:
        given = (at < len(replay.outputs) for at in comparable_outputs(call))
        if comparison.differences or any(given):
            return ""
        what = "only a figure or a function" if replay.outputs and call.outputs else "nothing"
        return f"it runs, but returns {what}"

    def _is_rounding(self, call: Call, replay: Replay, witnesses: PerturbedRuns) -> bool:
        if (
            len(replay.outputs) < call.nargout
            or not replay.outputs
            or (call.random and not replay.drew)
        ):
            return False
        if self.oracle.is_stand_in and not self._repeats(call, witnesses):
            return False
        wrong = self._wrong_values(call, replay)
        if any(witnesses.starts_wrong(*each) for each in wrong):
            return False
        for each in wrong:
            moved = witnesses.explain(*each, self.rules)
            if moved is None:
                return False
            self._moves.append(moved)
        return True

    def _repeats(self, call: Call, witnesses: PerturbedRuns) -> bool:
        """Only a stand-in that gives Octave's answer can tell how far that answer moves."""
        again = self.oracle.ask(call)
        if isinstance(again, str):
            return False
        wrong = self._wrong_values(call, Replay(list(again.outputs)))
        return all(witnesses.is_fine(wanted, got) for _, wanted, got in wrong)

    def _nudged(self, call: Call, nudge: Nudge) -> Values | None:
        again = self.oracle.ask(call, nudge)
        return (
            None if isinstance(again, str) else {str(at): x for at, x in enumerate(again.outputs)}
        )

    def _unrepeatable(self, call: Call, replay: Replay) -> str:
        """Why the outputs that differ depend on more than the arguments, if they all do."""
        wrong = self._wrong(call, replay)
        if not wrong or len(replay.outputs) < call.nargout:
            return ""
        if call.random and not replay.drew:
            other = self.oracle.ask(replace(call, random=dict.fromkeys(call.random, OTHER_SEED)))
            reason = "it draws random numbers, and not from pyoctlike.octave's rand or randn"
        else:
            other = self.oracle.ask(call)
            reason = "Octave's answer depends on a global, a persistent, a file or the time"
        if self.oracle.is_stand_in and not call.random:
            return ""
        if isinstance(other, str):
            return reason if self._keeps_state or (call.random and not replay.drew) else ""
        for at in wrong:
            first, second, ours = call.outputs[at], other.outputs[at], replay.outputs[at]
            if agree(first, second, self.rules) or (
                call.random and _is_no_other_draw(first, second, ours)
            ):
                return ""
        return reason

    def _differs(
        self, call: Call, replay: Replay, pairs: Sequence[tuple[Call, Replay]], why: str = ""
    ) -> Row:
        function, comparison = self.oracle.function, self._compare(call, replay)
        wrong = {function.output(at): at for at in self._wrong(call, replay)}
        sites, steps = self.oracle.trail(call) if wrong and not why else ([], [])
        octave = octave_versions(sites, steps)
        python = self.trace(call) if octave else []
        steering = set(self.oracle.source.steering(function))
        faults = find_faults(sites, octave, python, steering, set(wrong), self.rules)
        given = [(function.parameter(at), each) for at, each in enumerate(call.arguments)]
        context = numeric_context([*given, *((each.name, each.value) for each in octave)])
        context |= {
            f"{name} as given": each
            for name, each in numeric_context(given).items()
            if each.size > 1
        }
        differing = [each for pair in pairs if (each := self._compare(*pair)).differences]
        aside = f", one of {len(differing)} that differ" if len(differing) > 1 and not why else ""
        lines = [self._about(call, aside), *filter(None, [why])]
        if call.random and not replay.drew:
            lines.append("Its random numbers lack the shape, the range or the spread of Octave's.")
        marks, shown, cause = (0, 0), [], ""
        if faults:
            _, theirs, ours = faults[0]
            marks = theirs.line, ours.line
            shown = compare_loosely(theirs.name, theirs.value, ours.value, self.rules).differences[
                :1
            ]
            lines += [f"The first variable that goes wrong is {theirs.name}:", self._places(*marks)]
            lines += map(str, shown)
            if cause := cause_of(theirs.value, ours.value, context, self.rules):
                lines.append(f"Likely cause: {cause}.")
        if others := [each for each in comparison.differences[:4] if each not in shown]:
            lines += ["What it returns:"] * bool(faults) + list(map(str, others))
        # A cause stands under the values that confirm it, as there may be two faults.
        for name, at in wrong.items() if not cause and not why else ():
            found = cause_of(call.outputs[at], replay.outputs[at], context, self.rules)
            if found := found or self._common_factor(at, pairs):
                if faults and faults[0].octave.name != name:
                    lines.append(f"Likely cause for {name}, which may be a second fault: {found}.")
                else:
                    cause = found
                    lines.append(f"Likely cause: {cause}.")
                break
        if replay.changed:
            lines.append(_about_changes(replay))
        row = self._failure(Verdict.DIFFERS, call, lines, *marks)
        note = "; ".join(filter(None, [cause.partition(":")[0], row.note]))
        worst = max(differing, key=lambda each: each.error / each.tolerance)
        if worst.error <= worst.tolerance:
            return replace(row, note=note)
        return replace(row, note=note, error=worst.error, tolerance=worst.tolerance)

    def _common_factor(self, at: int, pairs: Sequence[tuple[Call, Replay]]) -> str:
        """One number shows no pattern, but those of several calls may."""
        both = [
            numeric_context([("wanted", call.outputs[at]), ("got", replay.outputs[at])])
            for call, replay in pairs
            if at < min(len(call.outputs), len(replay.outputs))
        ]
        numbers = [
            [x.item() for x in each.values()]
            for each in both
            if [x.size for x in each.values()] == [1, 1]
        ]
        if len(numbers) <= 2:
            return ""
        wanted, got = np.array(numbers).T
        cause = likely_cause(wanted, got, {})
        return cause if cause.startswith("a constant factor") else ""

    def _about(self, call: Call, aside: str = "") -> str:
        names = map(self.oracle.function.parameter, range(len(call.arguments)))
        given = [
            f"{name} = {_brief(each)}" for name, each in zip(names, call.arguments, strict=True)
        ]
        which = f"Call {call.number}"
        if call.how:
            which = f"A call that the script never makes (call {call.number} with {call.how})"
        return "\n  ".join([f"{which}{aside}{', with' * bool(given)}", *given])

    def _listings(self, octave_line: int, python_line: int) -> list[Listing]:
        listings = [replace(self.row.listings[0], marked=octave_line)]
        return listings + ([replace(self.listing, marked=python_line)] if self.listing else [])

    def _places(self, *lines: int) -> str:
        return textwrap.indent("\n".join(each.marked_line for each in self._listings(*lines)), "  ")

    def _failure(self, verdict: Verdict, call: Call, lines: list[str], *marks: int) -> Row:
        self.failing = call
        listings = tuple(self._listings(*(marks or (0, 0))))
        return replace(self.row, verdict=verdict, detail="\n".join(lines), listings=listings)


def _is_no_other_draw(first: Description, second: Description, ours: Description) -> bool:
    """Whether `ours` lacks the shape, finite values or spread that both of Octave's draws have."""
    expected, actual = fitted(first, ours)
    if first.shape == second.shape and expected.shape != actual.shape:
        return True
    if not (is_finite(first) and is_finite(second)):
        return False
    draws = numeric_context([("first", first), ("second", second), ("ours", actual)])
    if not is_finite(actual) or len(draws) < 3:
        return not is_finite(actual)
    return _is_spread_otherwise(*(each.real.ravel() * 1.0 for each in draws.values()))


def _is_spread_otherwise(first: np.ndarray, second: np.ndarray, ours: np.ndarray) -> bool:
    def part(one: np.ndarray, other: np.ndarray, chance: float) -> bool:
        """Kolmogorov and Smirnov's test, which assumes no distribution."""
        both = np.concatenate([one, other])
        below = [np.searchsorted(np.sort(x), both, "right") / x.size for x in (one, other)]
        limit = np.sqrt(np.log(2 / chance) / 2 * (1 / one.size + 1 / other.size))
        return bool(np.abs(below[0] - below[1]).max() > limit)

    if min(first.size, second.size, ours.size) < 2:
        return False
    pooled = np.concatenate([first, second])
    varies = all(np.unique(x).size >= (_FEW_DRAWS if is_whole(x) else 2) for x in (first, second))
    if varies and not np.ptp(ours):
        return True
    if part(first, second, 1e-2):
        return False  # The elements are no independent draws.
    ranges = [np.ptp(first), np.ptp(second)]
    if varies and ours.size >= _FEW_DRAWS and max(ranges) < 2 * min(ranges):
        if not min(ranges) / _RANGE_FACTOR < np.ptp(ours) < max(ranges) * _RANGE_FACTOR:
            return True
    return part(pooled, ours, 1e-6)


def telling(call: Call) -> tuple[bool, int, bool]:
    """Sorts first the call that best shows a fault: a small one, and not one at all zeros."""
    arrays = [each.data for each in call.arguments if isinstance(each, Array)]
    is_flat = any(each.size > 1 and not each.any() for each in arrays)
    return is_flat, max(sum(each.size for each in arrays), 1000), bool(call.how)


def _brief(value: Description) -> str:
    if handle := handle_parts(value):
        return handle[0]
    text = summary(value)
    is_short = len(text) <= _SHOWN_ARGUMENT and " starting " not in text
    return text if is_short else f"{kind_of(value)} {size_of(value)}"


def _about_changes(replay: Replay) -> str:
    name = replay.changed[0]
    return (
        f"The port changes the caller's {' and '.join(replay.changed)}, which Octave never does. "
        f"Start with {name} = {name}.copy(): `b = a`, slices and reshapes share a's elements."
    )
