"""Check ports: record the calls that a program makes in real Octave, and replay them in Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from pyoctlike.harness.check.calls import Run
from pyoctlike.harness.check.port_files import SUFFIXES
from pyoctlike.harness.check.port_rows import PortChecker
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.check.reference import Reference
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.processes import Python, Side
from pyoctlike.harness.report import Report, Row, Verdict, python_versions

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Options:
    """As on the command line. `script` is "" for the one that is named like the .m file."""

    timeout: float
    strict: bool = False
    script: str | None = None
    record: Path | None = None
    recording: Path | None = None


def check_port(
    program: Program, port: Path, octave: Side, rules: Rules, progress: Progress = lambda _: None
) -> Report:
    return check_ports(program, [port], octave, rules, Options(octave.timeout), progress)


def check_ports(
    program: Program,
    ports: Sequence[Path],
    octave: Side | None,
    rules: Rules,
    options: Options,
    progress: Progress = lambda _: None,
) -> Report:
    """A port is a folder, a .py file or a notebook. Octave runs once for them all."""
    ports = list(dict.fromkeys(ports))
    for port in ports:
        if not port.is_dir() and not (port.is_file() and port.suffix in SUFFIXES):
            raise CannotRun(f"there is no folder, .py file or notebook {str(port)!r} to check")
    by_port, rows, notes = len(ports) > 1, list[Row](), list[str]()
    with ExitStack() as stack:
        python = stack.enter_context(Python(options.timeout))  # It starts while Octave works.
        reference = stack.enter_context(Reference(program, octave, rules, options.timeout))
        progress(f"running {program.title()}")
        if options.recording:
            reference.read(options.recording)
        else:
            reference.make(with_ending=options.script is not None or bool(options.record))
        if options.record:
            reference.save(options.record)
        for number, port in enumerate(ports):
            if number:
                python.close()
                python = stack.enter_context(Python(options.timeout))
            group = str(port) if by_port else program.title()
            found = _script_rows(program, reference.run)
            try:
                with PortChecker(reference, port, python, rules, progress) as checker:
                    found += checker.rows(options.strict)
                    found += [] if options.script is None else checker.script_rows(options.script)
                    notes += [f"{port}: " * by_port + remark for remark in checker.remarks]
            except (CannotRun, OSError) as problem:
                if not by_port:
                    raise
                found.append(Row(group, "the port", Verdict.RAISED, detail=str(problem)))
            rows += [replace(row, group=group) for row in found]
            if not any(row.verdict.is_comparison for row in found):
                notes.append(
                    "Nothing was compared, so this is not a pass. It takes a function that the "
                    f"program calls, that returns a value, and that has a counterpart in {port}."
                )
    unreadable = (f"Not recorded, as it cannot be read: {x}" for x in program.unreadable.values())
    notes = [*reference.notes, *notes, *unreadable, *([] if by_port else _unchecked(rows))]
    subject = f"{len(ports)} ports" if by_port else ports[0]
    versions = {"Octave": reference.version} if reference.version else {}
    return Report(
        f"{subject} against {program.title()} in {'GNU Octave' if versions else 'pyoctlike'}",
        versions | python_versions(),
        rows,
        list(dict.fromkeys(notes)),
        subject="function",
        by_port=by_port,
    )


def _unchecked(rows: Sequence[Row]) -> list[str]:
    called = [row for row in rows if row.verdict != Verdict.NEVER_CALLED]
    names = [
        row.name + " (in part)" * (row.verdict == Verdict.IN_PART)
        for row in called
        if row.verdict.is_skipped or row.verdict == Verdict.IN_PART
    ]
    return [f"Unchecked: {len(names)} of {len(called)} ({', '.join(names)})."] * bool(names)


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
