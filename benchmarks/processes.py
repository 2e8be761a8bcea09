"""Whole processes: start-up, the example, and a student's course scripts if a folder is given."""

import re
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.measure import (
    THREAD_SETTINGS,
    Comparison,
    RunError,
    Timing,
    run_process,
    thread_variables,
)
from benchmarks.workload import REFERENCES, Workload, within
from pyoctlike.records import function_names, record_of

_SEEDS = "rand('state', 1); randn('state', 1); "
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
# Repeats fill the first time. A program that outlasts the second runs only on all cores.
_LEAST_SECONDS, _LONG_SECONDS = 0.5, 3.0


@dataclass(frozen=True)
class Program:
    name: str
    code: str
    folder: Path
    speedup_target: float | None = None
    is_cold: bool = False


def programs(courses: list[Path]) -> Iterator[Program]:
    yield Program("Process: --eval 1", "1", REFERENCES, 0.8)
    yield Program("Process: the example, cached", "ripeness", REFERENCES / "example", 0.8)
    for course in courses:
        for script in course_scripts(course):
            name = f"{course_name(course)}{script.stem}"
            yield Program(name, _SEEDS + script.stem, script.parent, is_cold=True)


def course_scripts(course: Path) -> list[Path]:
    return [each for each in sorted(course.rglob("ex*.m")) if re.fullmatch(r"ex\d\w*", each.stem)]


def course_name(course: Path) -> str:
    """What the name of each of its scripts starts with."""
    return f"Course {course.resolve().name}: "


def compare_program(program: Program, octaves: dict[str, str]) -> Comparison:
    with tempfile.TemporaryDirectory(prefix="pyoctlike-benchmark-") as scratch:
        write_no_ops(Path(scratch))
        arguments = ["--path", scratch, "--eval", program.code]
        ours = _quickest(
            {"pyoctlike": [sys.executable, "-m", "pyoctlike", "run"]}, arguments, program
        )
        peers = {who: [*shlex.split(command), "-qfH"] for command, who in octaves.items()}
        peer = _quickest(peers, arguments, program)
    # Accuracies after long fmincg runs differ by up to a percent between Octave's own versions.
    workload = Workload(
        program.name, float, "", agree=within(0.015), speedup_target=program.speedup_target
    )
    return Comparison(workload, ours, peer, 0)


def course_total(course: Path, comparisons: list[Comparison]) -> Comparison:
    def summed(timings: list[Timing]) -> Timing:
        seconds = sum(each.seconds for each in timings)
        return Timing(
            "the faster each", 0, seconds, max(each.peak_bytes for each in timings), np.ones(1)
        )

    agrees = all(each.agrees for each in comparisons)
    name = f"{course_name(course)}all {len(comparisons)} scripts"
    workload = Workload(name, float, "", agree=lambda *_: agrees, speedup_target=5)
    sides = summed([each.ours for each in comparisons]), summed([each.peer for each in comparisons])
    return Comparison(workload, *sides, 0)


def write_no_ops(folder: Path) -> None:
    """Plots and prompts do nothing on either side, so that only the computing is timed."""
    for name in function_names():
        entry = record_of(name)
        if entry.role == "command" and ("graphics." in entry.module or name in ("pause", "clc")):
            body = "for k = 1:nargout, varargout{k} = 0; end"
            (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n{body}\n")
    (folder / "input.m").write_text("function r = input(varargin)\nr = '';\n")


def _quickest(commands: dict[str, list[str]], arguments: list[str], program: Program) -> Timing:
    """Among those that can run it: one Octave may refuse what another accepts."""
    timings, refusals = [], []
    for who, command in commands.items():
        try:
            for threads in THREAD_SETTINGS[::-1]:
                spent = 0.0
                while spent < _LEAST_SECONDS:
                    timings.append(_timed(who, [*command, *arguments], threads, program))
                    spent += timings[-1].seconds
                if spent > _LONG_SECONDS:
                    break
        except RunError as error:
            refusals.append(error)
    if not timings:
        raise refusals[0]
    return min(timings, key=lambda timing: timing.seconds)


def _timed(who: str, command: list[str], threads: int, program: Program) -> Timing:
    with (
        tempfile.TemporaryFile("w+", errors="replace") as printed,
        tempfile.TemporaryDirectory() as cache,
    ):
        variables = thread_variables(threads)
        if program.is_cold:
            variables["PYOCTLIKE_CACHE"] = cache
        start = time.perf_counter()
        peak = run_process(command, program.folder, variables, printed)
        seconds = time.perf_counter() - start
        printed.seek(0)
        return Timing(who, threads, seconds, peak, _stable_numbers(printed.read()))


def _stable_numbers(printed: str) -> np.ndarray:
    """fmincg amplifies rounding, so what follows its first search is left out, but accuracies."""
    before, _, after = printed.partition("| Cost:")
    numbers = _NUMBER.findall(before) + re.findall(r"Accuracy: *([\d.]+)", after)
    return np.arcsinh(np.array(numbers, float))
