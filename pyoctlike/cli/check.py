"""`pyoctlike check`: compare a port, or our translation, with real Octave."""

from __future__ import annotations

import argparse
from contextlib import nullcontext
from pathlib import Path

from pyoctlike.cli.reporting import add_report_arguments, deliver, positive, report_file
from pyoctlike.cli.status import Status
from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.octave_command import HOW_TO_INSTALL, find_octave
from pyoctlike.harness.processes import RealOctave
from pyoctlike.harness.report import Report

TIMEOUT = 300.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", type=Path, metavar="FILE.m", help="the script to run")
    what.add_argument("--eval", dest="code", metavar="CODE", help="Octave code to run instead")
    parser.add_argument(
        "--port",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="a folder, .py file or notebook; repeat it to get one table. "
        "Without it, pyoctlike's own translation is checked",
    )
    parser.add_argument(
        "--strict", action="store_true", help="fail on whatever the script calls and a port lacks"
    )
    parser.add_argument(
        "--script",
        nargs="?",
        const="",
        metavar="NAME",
        help="also run the port's own script or notebook, and compare its variables and output",
    )
    recording = parser.add_mutually_exclusive_group()
    recording.add_argument(
        "--record", type=report_file, metavar="FILE", help="save Octave's side, for --recording"
    )
    recording.add_argument(
        "--recording", type=Path, metavar="FILE", help="use what --record saved, and no Octave"
    )
    parser.add_argument(
        "--path",
        "-p",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="add DIR to the search path",
    )
    parser.add_argument(
        "--octave",
        metavar="COMMAND",
        help="the Octave to ask (default: $OCTAVE_EXECUTABLE, else the one on the path)",
    )
    parser.add_argument(
        "--tolerance",
        type=positive,
        default=DEFAULT_TOLERANCE,
        help="the error allowed, over an array's largest element (default: %(default)g)",
    )
    add_report_arguments(parser, TIMEOUT)


def execute(options: argparse.Namespace) -> int:
    def make_report() -> Report:
        program = Program(options.file, options.code or "", options.path)
        rules = Rules(Tolerance(options.tolerance))
        if options.port:
            return _check_ports(program, rules, options)
        if options.strict or options.record or options.recording or options.script is not None:
            raise CannotRun("--strict, --script, --record and --recording need a --port")
        command = options.octave or find_octave()
        if command is None:
            raise CannotRun(f"no Octave was found. {HOW_TO_INSTALL}")
        with Status() as status, RealOctave(command, options.timeout) as octave:
            # Imported here, while Octave starts.
            from pyoctlike.harness.check.translation import check_translation

            return check_translation(program, octave, rules, status.show)

    return deliver(make_report, options)


def _check_ports(program: Program, rules: Rules, options: argparse.Namespace) -> Report:
    command = None if options.recording else options.octave or find_octave()
    with (
        Status() as status,
        RealOctave(command, options.timeout) if command else nullcontext() as octave,
    ):
        # Imported here, while Octave starts.
        from pyoctlike.harness.check.port import Options, check_ports

        wishes = Options(
            options.timeout, options.strict, options.script, options.record, options.recording
        )
        return check_ports(program, options.port, octave, rules, wishes, status.show)
