"""Check a port: record the calls that a program makes in real Octave, and replay them in Python."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoctlike.harness.check import style_search
from pyoctlike.harness.check.calls import Call, Run, Sample, record_calls
from pyoctlike.harness.check.curves import history_curves, points
from pyoctlike.harness.check.first_divergence import numeric_context
from pyoctlike.harness.check.matching import comparable_outputs
from pyoctlike.harness.check.modules import Definition, definitions_in, definitions_of
from pyoctlike.harness.check.oracle import OctaveCaller
from pyoctlike.harness.check.program import Program, Scratch, existing_folder, files_in, words_in
from pyoctlike.harness.check.remote import call_in
from pyoctlike.harness.check.replaying import Replay, Version
from pyoctlike.harness.check.reproduction import SavedCall
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.verdicts import PortVerdict
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.processes import Python, Side
from pyoctlike.harness.report import Curve, Report, Row, Verdict, python_versions

Progress = Callable[[str], None]


def check_port(
    program: Program, port: Path, octave: Side, rules: Rules, progress: Progress = lambda _: None
) -> Report:
    """`port` is a folder of .py files, or one such file."""
    if not port.is_dir() and not (port.is_file() and port.suffix == ".py"):
        raise CannotRun(f"there is no folder or .py file {str(port)!r} to take the port from")
    folder = existing_folder(port.parent if port.is_file() else port)
    code = [path for path in files_in([folder], set(), every_folder=True) if path.suffix == ".py"]
    definitions = definitions_in([folder / port.name] if port.is_file() else code)
    files = [*code, *files_in([folder], words_in(code))]
    with (
        Scratch(program, octave.scratch_parent, folder, files) as scratch,
        Python(octave.timeout) as python,
    ):
        scratch.lay_out()
        progress(f"running {program.title()} in Octave")
        run = record_calls(scratch, octave)
        scratch.lend_data(folder)
        checker = _Checker(scratch, folder, octave, python, rules)
        rows = {}
        for done, (function, sample) in enumerate(run.samples.items(), 1):
            progress(f"{function.name} ({done} of {len(run.samples)})")
            names = (each.name for each in run.samples)
            found = definitions_of(function, definitions, program.script, names)
            definition = found[0] if found else None
            if sample.calls:
                checker.remarks += _about_rivals(found, folder)
            if sample.calls or definition or function.name == function.path.stem:
                rows[function] = checker.row(function, sample, definition)
    ordered = sorted(_with_callees_blamed(rows), key=lambda row: not row.verdict.is_comparison)
    notes = [
        *checker.remarks,
        *(f"Not recorded, as it cannot be read: {error}" for error in program.unreadable.values()),
    ]
    report = Report(
        f"{port} against {program.title()} in GNU Octave",
        {"Octave": octave.version, **python_versions()},
        [*_script_rows(program, run), *ordered],
        list(dict.fromkeys(notes)),
        subject="function",
    )
    if not any(row.verdict.is_comparison for row in report.rows):
        report.notes.append(
            "Nothing was compared, so this is not a pass. It takes a function that the program "
            f"calls, that returns a value, and that has the same name in a .py file in {port}."
        )
    return report


@dataclass
class _Checker:
    scratch: Scratch
    folder: Path
    octave: Side
    python: Side
    rules: Rules
    remarks: list[str] = field(default_factory=list)

    def row(self, function: MFunction, sample: Sample, definition: Definition | None) -> Row:
        program = self.scratch.program
        row = Row(program.title(), function.name, Verdict.CONFORMS)
        if not sample.calls:
            return replace(row, verdict=Verdict.NEVER_CALLED)
        if definition is None:
            return replace(row, verdict=Verdict.NOT_PORTED)
        subject = style_search.Subject(
            function,
            definition.name,
            self.scratch.of(definition.path),
            self.scratch.of(self.folder),
            list(map(str, self.scratch.search_path(program.code_folders))),
        )
        calls = sample.calls
        trial, breakdown = call_in(
            self.python, self.scratch.home, style_search.try_port, subject, calls, self.rules
        )
        if trial is None:
            return replace(row, verdict=Verdict.PYTHON_BROKE, detail=self._tidy(breakdown))
        if definition.is_computed and trial.failure.endswith(style_search.NO_FUNCTION):
            return replace(row, verdict=Verdict.NOT_PORTED)
        if trial.failure:
            return replace(
                row, verdict=Verdict.RAISED, note="on import", detail=self._tidy(trial.failure)
            )

        def trace(call: Call) -> list[Version]:
            traced = call_in(
                self.python, self.scratch.home, style_search.trace_port, subject, call, trial.style
            )
            return traced.value or []

        oracle = OctaveCaller(
            program.sources[function.path],
            function,
            lambda job: self.octave.run([job])[0],
            self.scratch.setup(program.code_folders),
            edit=self.scratch.redirected,
        )
        listing = program.sources[function.path].listing(function, program.title(function.path))
        row = replace(
            row,
            note=f"{len(calls)} call{'s' * (len(calls) > 1)}; {trial.style.told(function)}",
            listings=tuple(filter(None, [listing, trial.listing])),
            curves=_curves(function, sample, trial.replays),
        )
        judge = PortVerdict(oracle, self.rules, row, trial.listing, trace)
        row = judge.verdict(calls, trial.replays)
        if judge.failing is None:
            self.remarks += map(
                self._tidy, [*trial.remarks, *_left_out(function, calls, trial.replays)]
            )
            return row
        folders = list(map(str, program.code_folders))
        snippet = SavedCall(function, judge.failing, trial.style, folders, self.rules).snippet(
            definition
        )
        return replace(
            row, detail=self._tidy("\n".join([row.detail, *trial.remarks])), snippet=snippet
        )

    def _tidy(self, text: str) -> str:
        return self.scratch.as_users(text.replace(f"{self.scratch.of(self.folder)}{os.sep}", ""))


def _about_rivals(found: list[Definition], folder: Path) -> list[str]:
    files = [str(each.path.relative_to(folder)) for each in found if not each.is_import]
    if len(set(files)) < 2:
        return []
    return [
        f"Only the {found[0].name} of {files[0]} was checked, "
        f"not that of {' or '.join(files[1:])}. To choose, give --port one file."
    ]


def _left_out(function: MFunction, calls: list[Call], replays: list[Replay]) -> list[str]:
    given = max(len(replay.outputs) for replay in replays)
    missing = {at for call in calls for at in comparable_outputs(call) if at >= given}
    if not missing or not given:
        return []
    names = " and ".join(map(function.output, sorted(missing)))
    return [f"Not compared, as the program never asks for it: {names} of {function.name}."]


def _curves(function: MFunction, sample: Sample, replays: list[Replay]) -> tuple[Curve, ...]:
    pairs = list(zip(sample.calls, replays, strict=True))
    firsts = numeric_context(
        (str(call.number), each.outputs[0]) for call, each in pairs if each.outputs
    )
    ours = {int(number): value.real.item() for number, value in firsts.items() if value.size == 1}
    descents = [
        Curve(
            f"{function.output(0)}, as {solver} calls it",
            "call",
            points(values),
            points({number: ours[number] for number in values if number in ours}),
        )
        for solver, values in sample.descents.items()
    ]
    call, replay = pairs[-1]
    names = map(function.output, range(len(call.outputs)))
    return (*descents, *history_curves(zip(names, call.outputs, replay.outputs, strict=False)))


def _with_callees_blamed(rows: dict[MFunction, Row]) -> list[Row]:
    """A function may be right in itself, and differ only through one that it calls."""
    failing = {function.name for function, row in rows.items() if not row.verdict.passes}
    blamed = []
    for function, row in rows.items():
        callees = sorted(failing & function.mentions - {function.name, *function.parameters})
        if callees and not row.verdict.passes:
            advice = f"It calls {' and '.join(callees)}: mend that first, as it fails too."
            row = replace(row, detail=f"{advice}\n{row.detail}")
        blamed.append((len(callees) * (not row.verdict.passes), row))
    return [row for _, row in sorted(blamed, key=lambda pair: pair[0])]


def _script_rows(program: Program, run: Run) -> list[Row]:
    """The calls before a failure are still compared, but the rest were never seen."""
    row = Row(program.title(), "the run in Octave", Verdict.OCTAVE_FAILED)
    if run.breakdown:
        return [replace(row, detail=f"{run.breakdown}\nA long run needs a larger --timeout.")]
    if run.stop is None:
        return []
    listings = program.listings_at(run.stop.path, run.stop.line)
    lines = [*(each.marked_line for each in listings), f"error: {run.stop.error.message}"]
    return [replace(row, detail="\n".join(lines), listings=listings)]
