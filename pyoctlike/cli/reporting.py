"""What the verbs that end in a report share: their options, their output and their exit code."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from pyoctlike.harness.formats import FILE_FORMATS, as_terminal
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.processes import DEFAULT_TIMEOUT
from pyoctlike.harness.report import COULD_NOT_RUN, Report


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def report_file(text: str) -> Path:
    if Path(text).suffix in (".m", ".py", ".ipynb"):
        raise argparse.ArgumentTypeError(f"{text} names code, which a report must not replace")
    return Path(text)


def add_report_arguments(parser: argparse.ArgumentParser, timeout: float = DEFAULT_TIMEOUT) -> None:
    parser.add_argument(
        "--timeout",
        type=positive,
        default=timeout,
        metavar="SECONDS",
        help="how long either side may take over one run (default: %(default)g)",
    )
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--all", action="store_true", help="give every case a row of its own")
    rows.add_argument("--failures", action="store_true", help="print only what fails")
    for name in FILE_FORMATS:
        parser.add_argument(
            f"--{name}", type=report_file, metavar="FILE", help=f"also write {name}"
        )


def deliver(make_report: Callable[[], Report], options: argparse.Namespace) -> int:
    """Make the report, print it, write the files asked for, and give the exit code."""
    try:
        report = make_report()
        print(as_terminal(report, every_row=options.all, failures_only=options.failures), end="")
        for name, render in FILE_FORMATS.items():
            if path := getattr(options, name):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(render(report), encoding="utf-8")
    except (CannotRun, OSError) as problem:
        print(f"pyoctlike: {problem}", file=sys.stderr)
        return COULD_NOT_RUN
    return report.exit_code
