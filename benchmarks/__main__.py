"""Print the table. Exit 0: all answers agree; 1: some differ; 2: something could not run."""

import argparse
import compileall
import os
import sys
from functools import partial
from pathlib import Path

from tabulate import tabulate

import pyoctlike
from benchmarks.measure import (
    Comparison,
    RunError,
    Timing,
    add_octave_option,
    chosen_octaves,
    compare,
    numbl_time,
)
from benchmarks.processes import compare_program, course_name, course_total, programs
from benchmarks.workload import all_workloads


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add_octave_option(parser)
    parser.add_argument("pattern", nargs="?", default="", help="a part of the workloads' names")
    parser.add_argument(
        "--course",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="also time the scripts ex*.m below DIR; repeat it for more students",
    )
    parser.add_argument(
        "--numbl",
        type=Path,
        metavar="DIR",
        help="also time the loops in the numbl that npm installed in DIR",
    )
    options = parser.parse_args(arguments)
    jobs = {name: partial(compare, each) for name, each in all_workloads().items()}
    jobs |= {each.name: partial(compare_program, each) for each in programs(options.course)}
    chosen = {name: job for name, job in jobs.items() if options.pattern.lower() in name.lower()}
    if not chosen:
        parser.error(f"no workload has {options.pattern!r} in its name: {'; '.join(jobs)}")
    try:
        octaves = chosen_octaves(options.octave)
    except RunError as error:
        parser.error(str(error))

    # oct2py, as a peer, starts this one.
    os.environ["OCTAVE_EXECUTABLE"] = next(iter(octaves))
    # As an installed copy would be.
    compileall.compile_dir(Path(pyoctlike.__file__).parent, quiet=1)
    comparisons = []
    for name, job in chosen.items():
        print(name, file=sys.stderr)
        try:
            comparisons.append(job(octaves))
        except RunError as error:
            print(error, file=sys.stderr)
    rows = list(comparisons)
    for course in options.course:
        prefix = course_name(course)
        if scripts := [each for each in comparisons if each.workload.name.startswith(prefix)]:
            rows.append(course_total(course, scripts))
    table = [
        _row(each) | ({"numbl": numbl_time(each, options.numbl)} if options.numbl else {})
        for each in rows
    ]
    print(tabulate(table, headers="keys", tablefmt="github"))
    if len(comparisons) < len(chosen):
        return 2
    return 0 if all(each.agrees for each in comparisons) else 1


def _row(comparison: Comparison) -> dict[str, str]:
    workload, ours, peer = comparison.workload, comparison.ours, comparison.peer
    targets = []
    if workload.speedup_target:
        met = comparison.speedup >= workload.speedup_target
        targets.append(f"{workload.speedup_target:g}x: {'met' if met else 'missed'}")
    if workload.memory_target:
        ratio = ours.peak_bytes / comparison.input_bytes
        verdict = "met" if ratio < workload.memory_target else "missed"
        targets.append(f"{workload.memory_target:g} × data: {verdict} ({ratio:.2f})")
    return {
        "Workload": workload.name,
        "pyoctlike (threads)": _time(ours),
        "Peer": peer.who,
        "Peer (threads)": _time(peer),
        "Speed-up": f"{comparison.speedup:.1f}x",
        "Target": "; ".join(targets),
        "Peak MB, ours / peer": f"{ours.peak_bytes / 1e6:.0f} / {peer.peak_bytes / 1e6:.0f}",
        "Answers": "agree" if comparison.agrees else "DIFFER",
    }


def _time(timing: Timing) -> str:
    return f"{timing.seconds * 1000:,.2f} ms" + (f" ({timing.threads})" if timing.threads else "")


if __name__ == "__main__":
    sys.exit(main())
