"""What the verbs that end in a report share: their options, their output and their exit code."""

from __future__ import annotations

import argparse
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from pyoctlike.harness.formats import FILE_FORMATS, as_terminal
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.report import COULD_NOT_RUN, Report
from pyoctlike.harness.sides import DEFAULT_TIMEOUT


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="how long either side may take over one case (default: %(default)g)",
    )
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--all", action="store_true", help="give every case a row of its own")
    rows.add_argument("--failures", action="store_true", help="print only what fails")
    for name in FILE_FORMATS:
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help=f"also write {name}")


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        line = f"{done} of {total}"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)


def deliver(make_report: Callable[[], Report], options: argparse.Namespace) -> int:
    """Make the report, print it, write the files asked for, and give the exit code."""
    # Unwinding, unlike dying, removes the scratch folders.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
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
    finally:
        signal.signal(signal.SIGTERM, previous)
    return report.exit_code
