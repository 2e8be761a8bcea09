"""Run conformance cases on both sides, and give each its verdict."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from pyoctlike.harness.cases import REFERENCES, Case, answers_path, read_cases
from pyoctlike.harness.check.curves import history_curves
from pyoctlike.harness.comparison import compare_answers
from pyoctlike.harness.jobs import Answer, CannotRun
from pyoctlike.harness.listings import translated_listing
from pyoctlike.harness.octave_command import join_command
from pyoctlike.harness.processes import DEFAULT_TIMEOUT, Python, RealOctave
from pyoctlike.harness.recording import Recording, read_recordings, write_recordings
from pyoctlike.harness.report import Listing, Report, Row, Verdict, python_versions

SHOWN_DIFFERENCES = 8
SHOWN_DIFF_LINES = 30
# The HTML report plots the variable of this name.
PLOTTED = "convergence"


@dataclass(frozen=True)
class Testimony:
    """One Octave's answers to the jobs of one case."""

    version: str
    answers: list[Answer]

    @property
    def breakdown(self) -> str:
        return next((answer.breakdown for answer in self.answers if answer.breakdown), "")


def run_conformance(
    cases: Sequence[Case],
    octave_commands: Sequence[str] = (),
    *,
    record: bool = False,
    as_written: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    references: Path = REFERENCES,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """Compare with the Octaves given, or with the recorded answers if there are none."""
    if record and not octave_commands:
        raise CannotRun("only a live Octave can record answers")
    left_out = [f"Not run without {c.needs}: {c.title}." for c in cases if c.lacks_module]
    cases = [case for case in cases if not case.lacks_module]
    if left_out and not cases:
        raise CannotRun(" ".join(left_out))
    recordings = {path: read_recordings(answers_path(path)) for path in {c.path for c in cases}}
    live: list[Testimony | None] = []
    ours: list[Answer] = []
    with ExitStack() as stack:
        octaves = [stack.enter_context(RealOctave(each, timeout)) for each in octave_commands]
        our_jobs = [replace(case.ours, as_written=as_written) for case in cases]
        our_answers = stack.enter_context(Python(timeout)).submit(our_jobs)
        by_version = {octave.version: octave for octave in octaves}
        chosen = [_version_for(case, list(by_version)) for case in cases]
        streams = {
            version: octave.submit(
                [
                    job
                    for case, choice in zip(cases, chosen, strict=True)
                    if choice == version
                    for job in case.octave_jobs
                ]
            )
            for version, octave in by_version.items()
        }
        for case, version in zip(cases, chosen, strict=True):
            answers = list(islice(streams.get(version, ()), len(case.octave_jobs)))
            live.append(Testimony(version, answers) if answers else None)
            ours.append(next(our_answers))
            progress(len(ours), len(cases))
    if record:
        _record(cases, live, recordings, references)
    recorded = [_recorded(case, recordings[case.path]) for case in cases]
    rows = list(map(_judge, cases, ours, live, recorded))
    used = sorted({each.version for each in recorded if each})
    octave = " and ".join(by_version) or f"{' and '.join(used) or 'none'} (recorded)"
    notes = _notes(cases, live, recorded, record) + left_out
    return Report(
        "pyoctlike against GNU Octave", {"Octave": octave, **python_versions()}, rows, notes
    )


def stale_answers(path: Path, references: Path = REFERENCES) -> list[str]:
    """The names of a file's cases that lack a recorded answer, and of answers that lack a case."""
    recordings = read_recordings(answers_path(path))
    cases = read_cases(path, references)
    keys = {job.key for case in cases for job in case.octave_jobs}
    unanswered = [case.name for case in cases if _recorded(case, recordings) is None]
    return sorted(
        {*unanswered, *(each.name for each in recordings.values() if each.key not in keys)}
    )


def _is_judge(version: str, case: Case) -> bool:
    return version.startswith(f"{case.judge}.")


def _version_for(case: Case, versions: list[str]) -> str:
    return next(
        (each for each in versions if _is_judge(each, case)), versions[0] if versions else ""
    )


def _recorded(case: Case, recordings: dict[str, Recording]) -> Testimony | None:
    found = [recordings[job.key] for job in case.octave_jobs if job.key in recordings]
    if len(found) < len(case.octave_jobs) or not _is_judge(found[0].octave_version, case):
        return None
    return Testimony(found[0].octave_version, [each.answer for each in found])


def _agree(case: Case, one: Testimony, other: Testimony) -> bool:
    pairs = zip(one.answers, other.answers, strict=True)
    return not (one.breakdown or other.breakdown) and not any(
        compare_answers(first, second, case.rules).differences for first, second in pairs
    )


def _record(
    cases: Sequence[Case],
    live: Sequence[Testimony | None],
    recordings: dict[Path, dict[str, Recording]],
    references: Path,
) -> None:
    for case, testimony in zip(cases, live, strict=True):
        if testimony is None or testimony.breakdown or not _is_judge(testimony.version, case):
            continue
        # An answer that still holds is kept, so that another machine's last bits change no file.
        old = _recorded(case, recordings[case.path])
        if old is None or not _agree(case, old, testimony):
            for job, answer in zip(case.octave_jobs, testimony.answers, strict=True):
                recordings[case.path][job.key] = Recording("", job.key, testimony.version, answer)
    for path, known in recordings.items():
        current = [
            replace(known[job.key], name=case.name)
            for case in read_cases(path, references)
            for job in case.octave_jobs
            if job.key in known
        ]
        write_recordings(answers_path(path), current)


def _overruled(case: Case, live: Testimony | None, recorded: Testimony | None) -> bool:
    """Whether the live Octave is of another version than the judge, and answers otherwise."""
    if live is None or recorded is None or _is_judge(live.version, case):
        return False
    return not _agree(case, recorded, live)


def _judge(case: Case, ours: Answer, live: Testimony | None, recorded: Testimony | None) -> Row:
    testimony, note = live or recorded, ""
    if _overruled(case, live, recorded):
        testimony, note = recorded, f"by Octave {case.judge}, recorded"
    elif live and not recorded and not _is_judge(live.version, case):
        note = f"by Octave {live.version}; the judge, {case.judge}, is not recorded"
    row = Row(case.topic, case.name, Verdict.CONFORMS, note=note, foldable=not case.ours.is_python)
    if testimony is None:
        advice = "The case is new, or it or a reference has changed: use --record with Octave"
        row = replace(row, verdict=Verdict.STALE, detail=f"{advice} {case.judge}.")
    elif testimony.breakdown:
        row = replace(row, verdict=Verdict.OCTAVE_BROKE, detail=testimony.breakdown)
    elif ours.breakdown:
        row = replace(row, verdict=Verdict.PYTHON_BROKE, detail=ours.breakdown)
    else:
        row = _compared(row, case, testimony.answers, ours)
    if row.verdict.passes:
        return row
    origin = f"% {case.path}:{case.line}\n% pyoctlike conformance {join_command([case.title])}"
    return replace(row, snippet=f"{origin}\n{case.snippet}", listings=_listings(case, row))


def _listings(case: Case, row: Row) -> tuple[Listing, ...]:
    """Both sides' code, marked where the variable that differs is last assigned."""
    name = re.match(r"\w*", row.detail)
    assignment = re.compile(rf"(?<![\w.]){name[0] if name else ''}\b[^=;]*(?<![=<>~!])=(?!=)")

    def listing(language: str, code: str) -> Listing:
        lines = tuple(code.rstrip("\n").split("\n"))
        found = [at for at, line in enumerate(lines, 1) if assignment.search(line)]
        return Listing(language, case.name, 1, lines, max(found, default=0))

    theirs = listing("Octave", case.theirs.code)
    if case.ours.is_python:
        return theirs, listing("Python", case.ours.code)
    return tuple(filter(None, [theirs, translated_listing(case.ours.code, theirs, {})]))


def _compared(row: Row, case: Case, theirs: list[Answer], ours: Answer) -> Row:
    expected = theirs[-1]
    comparison = compare_answers(expected, ours, case.rules)
    row = replace(row, error=comparison.error, tolerance=comparison.tolerance)
    if PLOTTED in expected.variables and PLOTTED in ours.variables:
        pair = expected.variables[PLOTTED], ours.variables[PLOTTED]
        row = replace(row, curves=history_curves([("cost", *pair)]))
    if case.expected and not compare_answers(theirs[0], ours, case.rules).differences:
        detail = "The case is marked '%! differs', but both sides now agree."
        return replace(row, verdict=Verdict.DIFFERS, detail=detail)
    if not comparison.differences:
        return replace(row, verdict=Verdict.DELIBERATE) if case.expected else row
    lines = ["Against Octave's answer to the code after '%! expect':"] if case.expected else []
    lines += map(str, comparison.differences[:SHOWN_DIFFERENCES])
    if (hidden := len(comparison.differences) - SHOWN_DIFFERENCES) > 0:
        lines.append(f"and {hidden} more")
    if expected.error and expected.error == ours.error:
        lines.append(f"Both raise {expected.error.message!r}")
    if expected.printed != ours.printed and expected.printed.count("\n") > 1:
        texts = expected.printed.split("\n"), ours.printed.split("\n")
        diff = difflib.unified_diff(*texts, "Octave", "Python", n=2, lineterm="")
        lines += islice(diff, SHOWN_DIFF_LINES)
    # A small error beside a failure of another kind would mislead.
    error = comparison.error if comparison.error > comparison.tolerance else None
    return replace(row, verdict=Verdict.DIFFERS, error=error, detail="\n".join(lines))


def _notes(
    cases: Sequence[Case],
    live: Sequence[Testimony | None],
    recorded: Sequence[Testimony | None],
    record: bool,
) -> list[str]:
    notes = []
    if overruled := sum(map(_overruled, cases, live, recorded)):
        notes.append(
            f"Judged by the recorded answer, as this Octave differs from their judge: {overruled}."
        )
    missing = [case for case, each in zip(cases, recorded, strict=True) if each is None]
    if missing and any(live):
        judges = " and ".join(sorted({case.judge for case in missing}))
        state = "Still not recorded" if record else "Not recorded"
        notes.append(f"{state}: {len(missing)}. Use --record with Octave {judges}.")
    return notes
