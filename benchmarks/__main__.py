"""Print the table. Exit 0: all answers agree; 1: some differ; 2: something could not run."""

import argparse
import os
import sys

from tabulate import tabulate

from benchmarks.measure import Comparison, RunError, Timing, compare, octave_name
from benchmarks.workload import all_workloads


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--octave",
        action="append",
        metavar="COMMAND",
        help="an Octave to compare with; repeat it to take the faster "
        "(default: $OCTAVE_EXECUTABLE, or octave)",
    )
    parser.add_argument("pattern", nargs="?", default="", help="a part of the workloads' names")
    options = parser.parse_args(arguments)
    workloads = all_workloads()
    chosen = [each for name, each in workloads.items() if options.pattern.lower() in name.lower()]
    if not chosen:
        parser.error(f"no workload has {options.pattern!r} in its name: {'; '.join(workloads)}")
    try:
        commands = options.octave or [os.environ.get("OCTAVE_EXECUTABLE", "octave")]
        octaves = {command: octave_name(command) for command in commands}
    except RunError as error:
        parser.error(str(error))

    comparisons = []
    for workload in chosen:
        print(workload.name, file=sys.stderr)
        try:
            comparisons.append(compare(workload, octaves))
        except RunError as error:
            print(error, file=sys.stderr)
    print(tabulate([_row(each) for each in comparisons], headers="keys", tablefmt="github"))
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
    return f"{timing.seconds * 1000:,.2f} ms ({timing.threads})"


if __name__ == "__main__":
    sys.exit(main())
