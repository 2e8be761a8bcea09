"""Time the library. Exit 0: all answers agree; 1: some differ; 2: some call failed here."""

import argparse
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.library.calls import choose_calls
from benchmarks.library.report import Row, report
from benchmarks.library.timing import time_calls, write_calls
from benchmarks.measure import RunError, add_octave_option, chosen_octaves


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.library", description=__doc__)
    add_octave_option(parser)
    parser.add_argument(
        "pattern",
        nargs="?",
        default="",
        help="a regular expression for the functions' names; all their calls are then listed",
    )
    options = parser.parse_args(arguments)
    try:
        rows, uncalled = sweep(options.pattern, list(chosen_octaves(options.octave)))
    except (RunError, re.error) as error:
        parser.error(str(error))
    if not rows and not uncalled:
        parser.error(f"no function that computes has {options.pattern!r} in its name")
    print(report(rows, uncalled, lists_all=bool(options.pattern)))
    if any(row.ours.failure for row in rows):
        return 2
    return 0 if all(row.agrees for row in rows) else 1


def sweep(pattern: str, octaves: list[str]) -> tuple[list[Row], list[str]]:
    commands = [[sys.executable, "-m", "pyoctlike", "run"]]
    commands += [[*shlex.split(octave), "-qfH"] for octave in octaves]
    with tempfile.TemporaryDirectory(prefix="pyoctlike-benchmark-") as name:
        folder = Path(name)
        calls, uncalled = choose_calls(pattern, octaves[0], folder)
        write_calls(calls, folder)
        # The times are CPU times, so the sides may run together.
        with ThreadPoolExecutor(len(commands)) as pool:
            jobs = [
                pool.submit(time_calls, command, len(calls), folder, folder / f"side_{number}")
                for number, command in enumerate(commands)
            ]
            sides = [job.result() for job in jobs]
    rows = [Row(call, ours, theirs) for call, ours, *theirs in zip(calls, *sides, strict=True)]
    return rows, uncalled


if __name__ == "__main__":
    sys.exit(main())
