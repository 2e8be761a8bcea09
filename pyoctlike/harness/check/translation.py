"""Check our translation of a program against real Octave, and find the line at which they part."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pyoctlike.harness.check.curves import history_curves
from pyoctlike.harness.check.printed import printed_movement
from pyoctlike.harness.check.probe_log import TAKE_TRAIL, Plan, Step, read_trail
from pyoctlike.harness.check.program import Program, Scratch, Stop
from pyoctlike.harness.check.remote import Returned, call_in
from pyoctlike.harness.check.rounding import FINE, NUDGES, Nudge, PerturbedRuns, Values
from pyoctlike.harness.check.run_translation import Outcome, run_translated, run_written
from pyoctlike.harness.check.sources import Site
from pyoctlike.harness.comparison import Difference, Rules, Tolerance, compare_answers
from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.listings import translated_listing
from pyoctlike.harness.processes import Python, Side
from pyoctlike.harness.report import Report, Row, Verdict, python_versions
from pyoctlike.harness.snapshot import (
    Array,
    Description,
    bytes_from,
    describe_text,
    text_from,
    text_of,
    without_stacks,
)

PRINTED = "printed text"
WRITTEN = "the written files"
SHOWN_DIFFERENCES = 6
# Each pass looks between two steps of the last one, at about this many steps.
_STEPS_A_PASS = 400
_MOST_PASSES = 5


class _Parting(NamedTuple):
    """`since` is the last step before it at which all was well at the same site."""

    site: Site
    lines: list[str]
    step: int = 0
    since: int = 0


def check_translation(
    program: Program, octave: Side, rules: Rules, progress: Callable[[str], None] = lambda _: None
) -> Report:
    with Scratch(program, octave.scratch_parent) as scratch, Python(octave.timeout) as python:
        rows = _Checker(scratch, octave, python, rules, progress).rows()
    title = f"The translation of {program.title()} against GNU Octave"
    report = Report(title, {"Octave": octave.version, **python_versions()}, rows, subject="result")
    if not rows:
        report.notes.append(
            "It prints nothing and leaves no variable: nothing was compared, so this is not a pass."
        )
    return report


@dataclass
class _Checker:
    """Both sides run in turn at one path, each on a fresh copy, so that `pwd` is the same."""

    scratch: Scratch
    octave: Side
    python: Side
    rules: Rules
    progress: Callable[[str], None]

    def rows(self) -> list[Row]:
        program = self.scratch.program
        row = Row(program.title(), "the run", Verdict.CONFORMS)
        self._lay_out(f"running {program.title()} in Octave")
        theirs, their_stop = self._in_octave()
        if theirs.breakdown:
            return [replace(row, verdict=Verdict.OCTAVE_FAILED, detail=theirs.breakdown)]
        self._lay_out("running its translation")
        outcome, breakdown = self._in_python()
        if outcome is None:
            return [
                replace(row, verdict=Verdict.PYTHON_BROKE, detail=self.scratch.as_users(breakdown))
            ]
        our_stop = outcome.error and self.scratch.stop(outcome.error, outcome.places)
        ours = Answer(outcome.printed, outcome.variables, our_stop.error if our_stop else None)
        rows, differences = self._compared(row, theirs, ours)
        if differences:
            return [self._failure(row, differences, their_stop, our_stop), *rows]
        if written := self._written(replace(row, name=WRITTEN), theirs, ours):
            rows.insert(0, written)
        if their_stop:
            # The two agree, but on a program that never reached its end.
            listings = program.listings_at(their_stop.path, their_stop.line)
            lines = [*(each.marked_line for each in listings), f"error: {their_stop.error.message}"]
            note = "so does the translation, with the same error"
            rows.insert(
                0,
                replace(
                    row,
                    verdict=Verdict.OCTAVE_FAILED,
                    note=note,
                    detail="\n".join(lines),
                    listings=listings,
                ),
            )
        return rows

    def _written(self, row: Row, theirs: Answer, ours: Answer) -> Row | None:
        """A row if the files that `translate` writes fail, though the run conforms."""
        self._lay_out("running the written files")
        scratch, program = self.scratch, self.scratch.program
        script, folders = scratch.of(program.script), scratch.search_path(program.search_path)
        outcome, breakdown = call_in(
            self.python, scratch.home, run_written, script, folders, scratch.home
        )
        if outcome is None:
            return replace(row, verdict=Verdict.PYTHON_BROKE, detail=scratch.as_users(breakdown))
        stop = outcome.error and scratch.stop(outcome.error, [])
        # The variable of a loop that never ran is made only if the program reads it.
        variables = {
            name: value for name, value in theirs.variables.items() if _is_empty(value)
        } | outcome.variables
        written = Answer(outcome.printed, variables, stop.error if stop else None)
        if not compare_answers(ours, written, self.rules).differences:
            return None
        _, differences = self._compared(row, theirs, written)
        detail = "\n".join(map(str, differences[:SHOWN_DIFFERENCES]))
        note = "the run conforms; `translate` writes something else"
        failed = replace(row, verdict=Verdict.DIFFERS, note=note, detail=detail)
        return failed if differences else None

    def _compared(
        self, row: Row, theirs: Answer, ours: Answer
    ) -> tuple[list[Row], list[Difference]]:
        """Rows for what passes, and the differences of what does not."""
        witnesses, rows = PerturbedRuns(self._nudged), []
        differences = compare_answers(
            Answer(error=theirs.error), Answer(error=ours.error)
        ).differences
        stopped_apart = bool(differences)
        for name in sorted({*theirs.variables, *ours.variables}):
            expected, actual = theirs.variables.get(name), ours.variables.get(name)
            if stopped_apart and (expected is None or actual is None):
                continue
            comparison = compare_answers(_only(theirs, name), _only(ours, name), self.rules)
            passed = replace(row, name=name, error=comparison.error, tolerance=comparison.tolerance)
            if expected is not None and actual is not None:
                passed = replace(passed, curves=history_curves([(name, expected, actual)]))
            moved = None
            # Once one thing is wrong, what rounding explains no longer matters.
            if comparison.differences and expected and actual and not differences:
                is_numbers = all(
                    each.aspect.startswith(("values", "shape")) for each in comparison.differences
                )
                moved = (
                    witnesses.explain(name, expected, actual, self.rules) if is_numbers else None
                )
            if not comparison.differences:
                rows.append(replace(passed, foldable=True))
            elif moved is not None:
                rows.append(_sensitive(passed, moved))
            else:
                differences += comparison.differences
        printed = replace(row, name=PRINTED)
        if theirs.printed == ours.printed:
            return [printed] * bool(theirs.printed) + rows, differences
        for known in (
            () if differences else witnesses.so_far(each for each in NUDGES if not each.exact_too)
        ):
            others = [text_of(answer[PRINTED]) for answer in known.values()]
            if (moved := printed_movement(theirs.printed, ours.printed, others)) is not None:
                return [_sensitive(printed, moved), *rows], differences
        return rows, differences + compare_answers(
            Answer(theirs.printed), Answer(ours.printed)
        ).differences

    def _failure(self, row: Row, differences: list[Difference], *stops: Stop | None) -> Row:
        program, parting = self.scratch.program, self._parting(*stops)
        lines = list(map(str, differences[:SHOWN_DIFFERENCES]))
        if len(differences) > SHOWN_DIFFERENCES:
            lines.append(f"and {len(differences) - SHOWN_DIFFERENCES} more")
        row = replace(row, verdict=Verdict.DIFFERS)
        if parting is None:
            return replace(row, detail="\n".join(lines))
        path, line = parting.site.path, parting.site.line
        [listing] = program.listings_at(path, line)
        names = {each.stem: each for each in program.reached}
        translated = translated_listing("\n".join(program.lines(path)), listing, names)
        listings = (listing, translated) if translated else (listing,)
        first = [
            "They first part at",
            *(f"  {each.marked_line}" for each in listings if each.marked),
        ]
        rest = [each for each in lines if each not in parting.lines]
        detail = "\n".join([*first, *parting.lines, *["At the end:"] * bool(rest), *rest])
        return replace(row, note=f"from {listing.title}:{line}", detail=detail, listings=listings)

    def _parting(self, their_stop: Stop | None, our_stop: Stop | None) -> _Parting | None:
        """Loops are sampled, so look ever closer between a good step and the first bad one."""
        plan, found = Plan(0), None
        for _ in range(_MOST_PASSES):
            sites = self._lay_out("looking for the line at which they part", probed=True)
            plan = replace(plan, sites=len(sites))
            theirs = self.octave.run([Job(plan.start() + self.scratch.running() + TAKE_TRAIL)])[0]
            count, steps = read_trail(theirs)
            self._lay_out("looking for the line at which they part", probed=True)
            ours = self._in_python({step.number for step in steps}).value
            if ours is None or theirs.breakdown:
                break
            partings = (
                _first_parting(sites, steps, theirs.printed, ours, rules, plan.first - 1)
                # A gross difference is more to the point than the rounding before it.
                for rules in (
                    Rules(Tolerance(max(FINE, self.rules.tolerance.relative))),
                    self.rules,
                )
            )
            closer = next(filter(None, partings), None)
            if (
                closer is None
                and found is None
                and not (their_stop or our_stop)
                and plan.first == 1
            ):
                # It may lie in the late passes of a loop, after the last that was kept.
                plan = replace(plan, first=2, last=count, every=max(1, count // _STEPS_A_PASS))
                continue
            found = closer or found
            kept = sum(closer.since < step.number <= closer.step for step in steps) if closer else 0
            if closer is None or kept == closer.step - closer.since:
                break
            every = max(1, (closer.step - closer.since) // _STEPS_A_PASS)
            plan = replace(plan, first=closer.since + 1, last=closer.step, every=every)
        stops = [stop for stop in (our_stop, their_stop) if stop and stop.path]
        return found or next((_Parting(Site(s.path, s.line), []) for s in stops if s.path), None)

    def _nudged(self, nudge: Nudge) -> Values | None:
        """A script has no arguments, so what its own statements first assign is nudged."""
        self._lay_out("measuring how much rounding matters")
        program, sites = self.scratch.program, list[Site]()
        if program.script not in program.sources:
            return None
        self.scratch.rewrite({program.script: program.sources[program.script].probed(sites)})
        answer, _ = self._in_octave(
            Plan(len(sites), seed=nudge.seed, exact_too=nudge.exact_too).start()
        )
        return (
            None
            if answer.breakdown
            else {**answer.variables, PRINTED: describe_text(answer.printed)}
        )

    def _lay_out(self, doing: str, probed: bool = False) -> list[Site]:
        self.progress(doing)
        self.scratch.lay_out(clocks=True)
        sites: list[Site] = []
        if probed:
            sources = self.scratch.program.sources
            self.scratch.rewrite({path: source.probed(sites) for path, source in sources.items()})
        return sites

    def _in_octave(self, first: str = "") -> tuple[Answer, Stop | None]:
        [answer] = self.octave.run([Job(first + self.scratch.running())])
        variables = dict(answer.variables)
        stop = self.scratch.read_stop(variables.pop("pyoctlike_stop", None))
        return replace(
            answer, variables=variables, error=stop.error if stop else answer.error
        ), stop

    def _in_python(self, wanted: Container[int] | None = None) -> Returned[Outcome]:
        scratch, program = self.scratch, self.scratch.program
        folders = scratch.search_path(program.search_path)
        return call_in(
            self.python, scratch.home, run_translated, scratch.of(program.script), folders, wanted
        )


def _is_empty(value: Description) -> bool:
    return isinstance(value, Array) and not value.data.size


def _only(answer: Answer, name: str) -> Answer:
    return Answer(variables={name: answer.variables[name]} if name in answer.variables else {})


def _sensitive(row: Row, moved: float) -> Row:
    return replace(row, verdict=Verdict.SENSITIVE, note=f"Octave's own answer moves by {moved:.2g}")


def _first_parting(
    sites: Sequence[Site],
    steps: Sequence[Step],
    printed: str,
    ours: Outcome,
    rules: Rules,
    start: int,
) -> _Parting | None:
    texts = bytes_from(printed), bytes_from(ours.printed)
    last_good: dict[int, int] = {}
    before, previous = (0, 0), start
    for theirs in steps:
        step, site = ours.steps.get(theirs.number), sites[theirs.site]
        if step is None and ours.error:
            return None
        if step is None or step.site != theirs.site:
            other = sites[step.site] if step else None
            instead = f"{other.path.name}:{other.line}" if other else "nothing more"
            lines = [f"Octave runs this line next, and the translation {instead}."]
            return _Parting(site, lines, theirs.number, previous)
        ends = theirs.printed, step.printed
        new = [text_from(text[a:b]) for text, a, b in zip(texts, before, ends, strict=True)]
        values = {name: without_stacks(value) for name, value in theirs.values.items()}
        if differences := compare_answers(
            Answer(new[0], values), Answer(new[1], step.values), rules
        ).differences:
            # The values say more than their echo.
            lines = list(map(str, differences[len(differences) > 1 and new[0] != new[1] :][:2]))
            return _Parting(site, lines, theirs.number, last_good.get(theirs.site, previous))
        before, previous = ends, theirs.number
        last_good[theirs.site] = theirs.number
    return None
