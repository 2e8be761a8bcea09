"""`pyoctlike conformance`: compare pyoctlike with real Octave."""

from __future__ import annotations

import argparse

from pyoctlike.cli.reporting import add_report_arguments, deliver
from pyoctlike.cli.status import Status
from pyoctlike.harness.cases import select_cases
from pyoctlike.harness.conformance import run_conformance
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.octave_command import HOW_TO_INSTALL, find_octave
from pyoctlike.harness.octave_tests.suite import GROUP, run_octave_tests
from pyoctlike.harness.report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "patterns",
        nargs="*",
        metavar="PATTERN",
        help="a group (api), a file (api/costs), FILE:WORDS, or words of a name; default: all. "
        f"Or {GROUP} [pkg:NAME] [FUNCTION ...], for the tests of Octave or a package",
    )
    parser.add_argument(
        "--octave",
        action="append",
        metavar="COMMAND",
        help="the Octave to ask; repeat it for several versions "
        "(default: $OCTAVE_EXECUTABLE, else the one on the path)",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--record", action="store_true", help="save Octave's answers")
    source.add_argument("--recorded", action="store_true", help="use saved answers, not Octave")
    parser.add_argument(
        "--written", action="store_true", help="run the files that `translate` writes for each case"
    )
    add_report_arguments(parser)


def execute(options: argparse.Namespace) -> int:
    def make_report() -> Report:
        commands = options.octave or list(filter(None, [find_octave()]))
        with Status() as status:

            def progress(done: int, total: int) -> None:
                status.show(f"{done} of {total}")

            if options.patterns[:1] == [GROUP]:
                if options.recorded or not commands:
                    raise CannotRun(f"{GROUP} needs a live Octave. {HOW_TO_INSTALL}")
                return run_octave_tests(
                    options.patterns[1:],
                    commands[0],
                    record=options.record,
                    timeout=options.timeout,
                    progress=progress,
                )
            report = run_conformance(
                select_cases(options.patterns),
                [] if options.recorded else commands,
                as_written=options.written,
                record=options.record,
                timeout=options.timeout,
                progress=progress,
            )
        if not commands:
            report.notes.append(
                f"No Octave was found, so its answers are recorded. {HOW_TO_INSTALL}"
            )
        return report

    return deliver(make_report, options)
