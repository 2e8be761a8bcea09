"""Run a batch of calls in one process, and go on after any call that has to be stopped."""

import os
import re
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.library.calls import HERE, Call
from benchmarks.measure import RunError, thread_variables

SIZES = SMALL, MEDIUM, LARGE = 16, 40_000, 250_000
MOST_SECONDS = 20
MOST_BYTES = 3e9

# The inputs of each size are made once, and are kept in a struct.
_CALL_FILE = """\
function [seconds__, y] = call_{number}(inputs__, repeats__)
  {unpacking}
  rand('state', 1); randn('state', 1);
  start__ = cputime();
  for repeat__ = 1:repeats__
    {statements};
  end
  seconds__ = (cputime() - start__) / repeats__;
end
"""


@dataclass
class Result:
    """By size. A call that is slow on one size is not tried on the next."""

    seconds: dict[int, float] = field(default_factory=dict)
    answers: dict[int, list[float]] = field(default_factory=dict)
    failure: str = ""


def write_calls(calls: list[Call], folder: Path) -> None:
    inputs = set(re.findall(r"inputs\.(\w+) =", (HERE / "sweep_inputs.m").read_text("utf-8")))
    for number, call in enumerate(calls):
        used = sorted(inputs.intersection(re.findall(r"\w+", call.text)))
        unpacking = " ".join(f"{name} = inputs__.{name};" for name in used)
        text = _CALL_FILE.format(number=number, unpacking=unpacking, statements=call.statements)
        (folder / f"call_{number}.m").write_text(text, encoding="utf-8")


def time_calls(command: list[str], count: int, calls_folder: Path, folder: Path) -> list[Result]:
    """Time the calls that `write_calls` wrote. `folder` is made for this side's own files."""
    folder.mkdir()
    log = folder / "log.txt"
    results = [Result() for _ in range(count)]
    first = 0
    while first < count:
        log.write_bytes(b"")
        code = f"sweep_driver({first}:{count - 1}, {list(SIZES)})"
        paths = ["--path", str(HERE), "--path", str(calls_folder)]
        ending = _run_guarded([*command, *paths, "--eval", code], log)
        last = _read_log(log, results)
        if last is None:
            raise RunError(f"{command[0]} made no call: {ending or 'it ended at once'}")
        results[last].failure = results[last].failure or ending
        first = last + 1
    return results


def _read_log(log: Path, results: list[Result]) -> int | None:
    """Gives the number of the last call that was begun."""
    number = None
    for line in log.read_text(encoding="utf-8", errors="replace").splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "begin":
            number = int(rest)
        elif number is not None and kind == "error":
            results[number].failure = rest
        elif number is not None and kind == "time":
            size, seconds, *answer = map(float, rest.replace("NA", "NaN").split())
            results[number].seconds[int(size)] = seconds
            results[number].answers[int(size)] = answer
    return number


def _run_guarded(command: list[str], log: Path) -> str:
    """Gives the reason if the process ended badly or was stopped."""
    with psutil.Popen(
        command,
        cwd=log.parent,
        env={**os.environ, **thread_variables(1)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                if time.time() - log.stat().st_mtime > MOST_SECONDS:
                    process.kill()
                    return f"stopped after {MOST_SECONDS} s"
                if process.memory_info().rss > MOST_BYTES:
                    process.kill()
                    return f"stopped at {MOST_BYTES / 1e9:g} GB"
            time.sleep(0.05)
        return f"ended with {process.returncode}" if process.returncode else ""
