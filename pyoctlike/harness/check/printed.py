"""Whether rounding explains why two printed texts differ."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from pyoctlike.harness.check.rounding import MARGIN

_NUMBER = re.compile(r"[-+]?(\d+)(?:\.(\d*))?(?:e([-+]?\d+))?")
_LINE = re.compile(r"[^\r\n]*[\r\n]|[^\r\n]+")


def printed_movement(expected: str, actual: str, others: Sequence[str]) -> float | None:
    """How far the numbers that Octave prints move in `others`, if that explains the difference.

    Lines may differ only in numbers, and only in those that Octave's own runs disagree on. From
    a line where those runs disagree in words, as when a solver stops early, nothing can be said.
    """
    if all(other == expected for other in others):
        return None
    largest = 0.0
    texts = (_LINE.findall(text) for text in (expected, actual, *others))
    for line, ours, *again in zip_longest(*texts, fillvalue=""):
        if any(_words(each) != _words(line) for each in again):
            break
        if ours == line:
            continue
        if _words(ours) != _words(line) or _numbers(ours) == _numbers(line):
            return None
        for match, got, *moved in zip(
            _NUMBER.finditer(line), *map(_numbers, (ours, *again)), strict=True
        ):
            wanted = float(match[0])
            move = max(abs(each - wanted) for each in moved)
            # The least change can tip the last digit of a fraction.
            last_digit = 10.0 ** (int(match[3] or 0) - len(match[2])) if match[2] else 0
            if abs(got - wanted) > MARGIN * move + 1.5 * last_digit:
                return None
            if got != wanted:
                largest = max(largest, move / max(abs(wanted), abs(got)))
    return largest


def _words(line: str) -> list[str]:
    return _NUMBER.sub(" # ", line).split()


def _numbers(line: str) -> list[float]:
    return [float(match[0]) for match in _NUMBER.finditer(line)]
