"""Run Octave's own tests of the functions that we have, and give each function its verdict."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from pyoctlike.harness.cases import JUDGES
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.octave_tests.gaps import GAPS, Gaps, read_gaps, updated, write_gaps
from pyoctlike.harness.octave_tests.installation import Installation, survey, survey_package
from pyoctlike.harness.octave_tests.running import OTHER_WORDS, job_for, judge
from pyoctlike.harness.octave_tests.selection import Section, Trial, sections_of
from pyoctlike.harness.processes import DEFAULT_TIMEOUT, Python, RealOctave
from pyoctlike.harness.report import Report, Row, Verdict, python_versions
from pyoctlike.library.self_tests.blocks import COUNTED_KINDS, Kind

GROUP = "octave-tests"
SHOWN_LINES = 12
SHOWN_LACKING = 10
Progress = Callable[[int, int], None]


def run_octave_tests(
    functions: Sequence[str],
    octave_command: str,
    *,
    record: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    gap_list: Path = GAPS,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Tests these functions, or all. `record` first brings the list of gaps up to date.

    A first word `pkg:NAME` chooses the tests of that installed package, which have no such list.
    """
    package = ""
    if functions and functions[0].startswith("pkg:"):
        package, functions = functions[0].removeprefix("pkg:"), functions[1:]
    if package and record:
        raise CannotRun("the gaps of a package are not recorded")
    gaps = {} if package else read_gaps(gap_list)
    with RealOctave(octave_command, timeout) as octave, Python(timeout) as python:
        if record and gap_list == GAPS and not octave.version.startswith(f"{JUDGES[0]}."):
            raise CannotRun(f"only Octave {JUDGES[0]} can record the gaps")
        installation = survey_package(package) if package else survey(octave)
        trials = run_trials(functions, installation, octave, python, progress)
        versions = {"Octave": octave.version, **python_versions()}
    if record:
        gaps = updated(gaps, trials, functions)
        write_gaps(gap_list, gaps)
    by_function: dict[str, list[Trial]] = {}
    for trial in trials:
        by_function.setdefault(trial.function, []).append(trial)
    rows = [_row(name, by_function[name], gaps, package) for name in sorted(by_function)]
    title = f"{f'The {package} package' if package else 'GNU Octave'}'s own tests in pyoctlike"
    return Report(title, versions, rows, _notes(trials, gaps), subject="function")


def run_trials(
    functions: Sequence[str],
    installation: Installation,
    octave: RealOctave,
    python: Python,
    progress: Progress = lambda done, total: None,
) -> list[Trial]:
    wanted = set(functions) or set().union(*installation.tested.values())

    def trials_in(sections: list[Section]) -> list[Trial]:
        every = (trial for section in sections for trial in section.trials)
        return [t for t in every if t.function in wanted and t.block.kind in COUNTED_KINDS]

    sections = [
        section
        for path, names in installation.tested.items()
        if names & wanted
        for section in sections_of(path, names, installation.lacking, installation.package)
    ]
    trials = trials_in(sections)
    if untested := sorted(set(functions) - {trial.function for trial in trials}):
        raise CannotRun(f"we lack, or this Octave has no tests of: {', '.join(untested)}")
    sections = [each for each in sections if not all(t.left_out for t in trials_in([each]))]
    jobs = [job_for(each, installation.package) for each in sections]
    answers = zip(sections, octave.submit(jobs), python.submit(jobs), strict=True)
    for done, (section, theirs, ours) in enumerate(answers, 1):
        judge(section, theirs, ours, installation.lacking)
        progress(done, len(jobs))
    return trials


def _row(function: str, trials: list[Trial], gaps: Gaps, package: str) -> Row:
    counted = [trial for trial in trials if not trial.left_out]
    failing = [trial for trial in counted if trial.problem]
    new = [trial for trial in failing if (function, trial.block.key) not in gaps]
    # The same text can stand twice in a file, with other shared variables.
    still = {trial.block.key for trial in failing}
    mended = [t for t in counted if (function, t.block.key) in gaps and t.block.key not in still]
    if new or mended:
        verdict = Verdict.DIFFERS
    elif counted:
        verdict = Verdict.KNOWN_GAPS if failing else Verdict.CONFORMS
    else:
        verdict = Verdict.NOT_COMPARABLE
    note = f"{len(counted) - len(failing)} of {len(counted)} hold"
    if left_out := len(trials) - len(counted):
        note += f", {left_out} left out"
    details = [_explained(trial, trial.problem) for trial in new]
    details += [_explained(trial, "it holds now, but is listed as a gap") for trial in mended]
    if verdict == Verdict.KNOWN_GAPS:
        details = sorted({gaps[function, key] for key in still})
    chosen = f"pkg:{package} {function}" if package else function
    snippet = f"pyoctlike conformance {GROUP} {chosen}" * (verdict == Verdict.DIFFERS)
    return Row(GROUP, function, verdict, note=note, detail="\n".join(details), snippet=snippet)


def _explained(trial: Trial, problem: str) -> str:
    detail = textwrap.indent("\n".join(trial.detail.splitlines()[:SHOWN_LINES]), "  ")
    return f"{trial.path}:{trial.block.line} ({trial.block.key}): {problem}\n{detail}".rstrip()


def _notes(trials: list[Trial], gaps: Gaps) -> list[str]:
    notes = []
    for of_language, kind in product((False, True), COUNTED_KINDS):
        of_part = (trial for trial in trials if (trial.path.suffix == ".tst") is of_language)
        of_kind = [trial for trial in of_part if trial.block.kind == kind]
        if problems := [trial.problem for trial in of_kind if not trial.left_out]:
            held, counted = problems.count(""), len(problems)
            title = f"{kind.capitalize()}{' of the language' * of_language}"
            note = f"{title}: {held} of {counted} hold ({held / counted:.1%})"
            if kind in (Kind.ERROR, Kind.WARNING):
                note += f", and {problems.count(OTHER_WORDS)} more come in other words"
            notes.append(f"{note}; {len(of_kind) - counted} left out.")
    known = sum(bool(t.problem) and (t.function, t.block.key) in gaps for t in trials)
    notes.append(f"Known gaps, listed in {GAPS.name}: {known}.")
    reasons = Counter(trial.left_out for trial in trials if trial.left_out)
    notes += [f"Left out, as they {reason}: {count}." for reason, count in reasons.most_common()]
    lacked = Counter(name for trial in trials for name in sorted(trial.lacks))
    if most := ", ".join(f"{name} ({n})" for name, n in lacked.most_common(SHOWN_LACKING)):
        notes.append(f"Most often lacking: {most}.")
    return notes
