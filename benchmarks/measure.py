"""Run each side of a workload in fresh processes, once for each thread setting."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.child import INPUTS_FILE, INPUTS_FOLDER, RESULT_FILE, SECONDS
from benchmarks.workload import Workload

_ROOT = Path(__file__).resolve().parent.parent
THREAD_SETTINGS = sorted({1, os.cpu_count() or 1})
_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
# Each side's BLAS picks its kernels for this processor itself.
_BLAS_CHOICES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")

_OCTAVE_SCRIPT = """\
addpath(getenv('BENCHMARK_PATH'));
if exist('{inputs}', 'file'), load('{inputs}'); end
times__ = [];
while isempty(times__) || sum(times__(2:end)) < {seconds}
  start__ = tic;
  {code}
  times__(end + 1) = toc(start__);
end
file__ = fopen('{result}', 'w');
fwrite(file__, [min(times__); double(answer(:))], 'double');
fclose(file__);
"""


class RunError(Exception):
    """A side could not run."""


@dataclass(frozen=True)
class Timing:
    who: str
    threads: int
    seconds: float
    peak_bytes: int
    answer: np.ndarray


@dataclass(frozen=True)
class Comparison:
    workload: Workload
    ours: Timing
    peer: Timing
    input_bytes: int

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.ours.seconds

    @property
    def agrees(self) -> bool:
        ours, theirs = self.ours.answer, self.peer.answer
        return ours.size == theirs.size and self.workload.agree(ours, theirs)


def add_octave_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--octave",
        action="append",
        metavar="COMMAND",
        help="an Octave to compare with; repeat it to take the faster "
        "(default: $OCTAVE_EXECUTABLE, or octave)",
    )


def chosen_octaves(commands: list[str] | None) -> dict[str, str]:
    """The name of each, by its command."""
    commands = commands or [os.environ.get("OCTAVE_EXECUTABLE", "octave")]
    return {command: octave_name(command) for command in commands}


def octave_name(command: str) -> str:
    """Such as "Octave 10.3.0"."""
    try:
        arguments = [*shlex.split(command), "-qfH", "--eval", "disp(version)"]
        done = subprocess.run(arguments, capture_output=True, text=True, check=True, timeout=60)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        raise RunError(
            f"cannot run Octave as {command!r}; name one with --octave ({error})"
        ) from None
    return f"Octave {done.stdout.strip()}"


def compare(workload: Workload, octaves: dict[str, str]) -> Comparison:
    """`octaves` maps commands to names. The quickest of them is the peer."""
    child = [sys.executable, "-m", "benchmarks.child", workload.name]
    with tempfile.TemporaryDirectory(prefix="pyoctlike-benchmark-") as name:
        folder = Path(name)
        # Made elsewhere, since a child's peak memory starts from that of this process.
        run_process([*child, "inputs"], folder, {})
        ours = _quickest([("pyoctlike", [*child, "ours"])], workload, folder)
        if isinstance(workload.peer, str):
            script = _OCTAVE_SCRIPT.format(
                inputs=INPUTS_FILE,
                seconds=0 if workload.is_cold else SECONDS,
                code=workload.peer,
                result=RESULT_FILE,
            )
            (folder / "benchmark.m").write_text(script, encoding="utf-8")
            peers = [
                (who, [*shlex.split(command), "-qfH", "benchmark.m"])
                for command, who in octaves.items()
            ]
        else:
            peers = [(workload.peer.__name__.strip("_").replace("_", "-"), [*child, "peer"])]
        input_bytes = sum(path.stat().st_size for path in (folder / INPUTS_FOLDER).iterdir())
        return Comparison(workload, ours, _quickest(peers, workload, folder), input_bytes)


def numbl_time(comparison: Comparison, home: Path) -> str:
    """In milliseconds, or why there is none. `home` is where `npm install numbl` was run."""
    workload = comparison.workload
    if not workload.numbl_call:
        return ""
    command = ["node", str(_ROOT / "benchmarks" / "numbl.mjs"), str(home.resolve())]
    try:
        done = subprocess.run(
            [*command, *workload.numbl_call],
            capture_output=True,
            text=True,
            check=True,
            timeout=5 + 3 * comparison.peer.seconds,
        )
        seconds, *answer = map(float, done.stdout.split())
    except subprocess.TimeoutExpired as error:
        return f"over {error.timeout * 1000:,.0f} ms"
    except (OSError, ValueError, subprocess.CalledProcessError):
        return "fails"
    expected = comparison.peer.answer
    agrees = len(answer) == expected.size and workload.agree(np.array(answer), expected)
    return f"{seconds * 1000:,.0f} ms" + ("" if agrees else ", another answer")


def thread_variables(threads: int) -> dict[str, str]:
    return dict.fromkeys(_THREAD_VARIABLES, str(threads))


def _quickest(commands: list[tuple[str, list[str]]], workload: Workload, folder: Path) -> Timing:
    timings = []
    for who, command in commands:
        for threads in [1] if workload.is_cold else THREAD_SETTINGS:
            variables = thread_variables(threads) | {"PYOCTLIKE_CACHE": str(folder / "cache")}
            variables["BENCHMARK_PATH"] = os.pathsep.join(map(str, workload.octave_path))
            peak_bytes = run_process(command, folder, variables)
            result = np.fromfile(folder / RESULT_FILE)
            (folder / RESULT_FILE).unlink()
            timings.append(Timing(who, threads, float(result[0]), peak_bytes, result[1:]))
    return min(timings, key=lambda timing: timing.seconds)


def run_process(
    command: list[str], folder: Path, variables: dict[str, str], output: Any = subprocess.DEVNULL
) -> int:
    """Run a process to its end, and give its peak memory in bytes."""
    search_path = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
    inherited = {name: value for name, value in os.environ.items() if name not in _BLAS_CHOICES}
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**inherited, **variables, "PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as process:
        assert process.stderr is not None
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RunError(f"{shlex.join(command)} ended with {process.returncode}:\n{errors[-2000:]}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
