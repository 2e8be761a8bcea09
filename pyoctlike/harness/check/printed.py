"""Whether rounding explains why two printed texts differ."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from pyoctlike.harness.check.rounding import MARGIN

_NUMBER = re.compile(r"[-+]?\d+(?:\.(\d*))?(?:e([-+]?\d+))?")
_LINE = re.compile(r"[^\r\n]*[\r\n]|[^\r\n]+")


def printed_movement(expected: str, actual: str, others: Sequence[str]) -> float | None:
    """How far what Octave prints moves in `others`, if that explains the difference.

    The words must be the same, and a number may differ only as Octave's own does. A solver's log
    is a run of lines with the same words. If Octave's own varies in length, ours need only begin
    like it.
    """
    kinds, theirs = _runs(expected)
    our_kinds, ours = _runs(actual)
    again = [runs for their_kinds, runs in map(_runs, others) if their_kinds == kinds]
    if our_kinds != kinds or all(runs == theirs for runs in again):
        return None
    logs: dict[str, float] = {}
    for kind, run, *moved in zip(kinds, theirs, *again, strict=True):
        for other in moved:
            if change := abs(len(other) - len(run)) / max(len(other), len(run)):
                logs[kind] = max(logs.get(kind, 0), change)
    moves: list[float | None] = []
    for kind, run, our_run, *moved in zip(kinds, theirs, ours, *again, strict=True):
        if kind in logs and run != our_run:
            moves += [logs[kind], _line_movement(run[0], our_run[0], [each[0] for each in moved])]
        elif len(run) != len(our_run):
            return None
        elif run != our_run:
            lines = zip(run, our_run, *moved, strict=True)
            moves += [_line_movement(line, our_line, rest) for line, our_line, *rest in lines]
    return None if None in moves else max(filter(None, moves), default=0.0)


def _runs(text: str) -> tuple[list[str], list[list[str]]]:
    """The words of each run of like lines, and its lines."""

    def words(line: str) -> str:
        return " ".join(_NUMBER.sub(" # ", line).split())

    runs = [(kind, list(lines)) for kind, lines in groupby(_LINE.findall(text), words)]
    return [kind for kind, _ in runs], [lines for _, lines in runs]


def _line_movement(line: str, ours: str, others: Sequence[str]) -> float | None:
    if _numbers(ours) == _numbers(line):
        return 0.0 if ours == line else None
    largest = 0.0
    columns = zip(_NUMBER.finditer(line), *map(_numbers, (ours, *others)), strict=False)
    for match, got, *moved in columns:
        wanted = float(match[0])
        move = max(abs(each - wanted) for each in moved)
        # The least change can tip the last digit of a fraction.
        last_digit = float(f"1e{int(match[2] or 0) - len(match[1])}") if match[1] else 0
        if abs(got - wanted) > MARGIN * move + 1.5 * last_digit:
            return None
        if got != wanted:
            largest = max(largest, max(move, last_digit) / max(abs(wanted), abs(got)))
    return largest


def _numbers(line: str) -> list[float]:
    return [float(match[0]) for match in _NUMBER.finditer(line)]
