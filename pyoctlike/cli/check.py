"""`pyoctlike check`: compare a port, or our translation, with real Octave."""

from __future__ import annotations

import argparse
from pathlib import Path

from pyoctlike.cli.reporting import Status, add_report_arguments, deliver, positive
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
        type=Path,
        metavar="DIR",
        help="your .py files; without it, pyoctlike's own translation is checked",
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
        command = options.octave or find_octave()
        if command is None:
            raise CannotRun(f"no Octave was found. {HOW_TO_INSTALL}")
        rules = Rules(Tolerance(options.tolerance))
        with Status() as status, RealOctave(command, options.timeout) as octave:
            # Imported here, while Octave starts.
            from pyoctlike.harness.check.port import check_port
            from pyoctlike.harness.check.translation import check_translation

            if options.port is None:
                return check_translation(program, octave, rules, status.show)
            return check_port(program, options.port, octave, rules, status.show)

    return deliver(make_report, options)
