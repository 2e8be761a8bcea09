"""Time `translate --numpy` on a course's scripts, beside the programs that it writes and Octave."""

import argparse
import resource
import shlex
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from benchmarks.measure import RunError, run_process, thread_variables
from benchmarks.processes import course_scripts, write_no_ops

# Translating and proving may take this many runs of the written program, and these seconds more.
_RUNS, _SECONDS = 6, 5
_UNATTENDED = """import builtins, os, runpy, sys
builtins.input = lambda prompt="": ""
sys.path.insert(0, os.path.dirname(sys.argv[1]))
runpy.run_path(sys.argv[1], run_name="__main__")"""
_WITHOUT_PLOTS = f"""import sys, unittest.mock
sys.modules["matplotlib.pyplot"] = unittest.mock.MagicMock()
{_UNATTENDED}"""
_HEADERS = ["CPU seconds", "Allowed", "Translating", "Written", "Without plots", "Octave, so too"]


def _cpu_seconds(command: list[str], folder: Path, scratch: Path) -> float:
    variables = thread_variables(1)
    variables |= {"MPLBACKEND": "Agg", "PYOCTLIKE_CACHE": str(scratch / "cache")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run_process(command, folder, variables)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _times(script: Path, octave: str | None) -> list[float]:
    """Of translating and of the written program. With Octave, also of both without their plots."""
    with tempfile.TemporaryDirectory(prefix="pyoctlike-benchmark-") as name:
        translate = ["-m", "pyoctlike", "translate", "--numpy", script.name, "-o", name]
        written = f"{name}/{script.stem}.py"
        commands = [[sys.executable, *translate], [sys.executable, "-c", _UNATTENDED, written]]
        if octave:
            (no_ops := Path(name, "no-ops")).mkdir()
            write_no_ops(no_ops)
            commands.append([sys.executable, "-c", _WITHOUT_PLOTS, written])
            commands.append([*shlex.split(octave), "-qfH", "--path", str(no_ops), script.name])
        return [_cpu_seconds(each, script.parent, Path(name)) for each in commands]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plain_numpy", description=__doc__)
    parser.add_argument(
        "--course", type=Path, required=True, metavar="DIR", help="a student's course folder"
    )
    parser.add_argument("--only", nargs="+", metavar="SCRIPT", help="such as ex1 ex2_reg")
    parser.add_argument("--octave", metavar="COMMAND", help="also time this Octave")
    options = parser.parse_args()
    scripts = course_scripts(options.course.resolve())
    scripts = [each for each in scripts if not options.only or each.stem in options.only]
    if not scripts:
        parser.error(f"there are no such scripts in {options.course}")
    times = {}
    for script in scripts:
        try:
            times[script] = _times(script, options.octave)
        except RunError as error:
            parser.exit(2, f"error: {error}\n")
        print(script.stem, *(f"{each:.1f}" for each in times[script]), file=sys.stderr)
    allowed = {script: _RUNS * each[1] + _SECONDS for script, each in times.items()}
    totals = [sum(column) for column in zip(*times.values(), strict=True)]
    rows = [[script.stem, allowed[script], *each] for script, each in times.items()]
    headers = _HEADERS[: len(rows[0])]
    print(tabulate([*rows, ["All", None, *totals]], headers, "github", floatfmt=".1f"))
    misses = [f"{each.stem} takes too long" for each in times if times[each][0] > allowed[each]]
    if options.octave and totals[2] > totals[3]:
        misses.append("the written course is slower than Octave")
    print("; ".join(misses) or "Every target is met.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
