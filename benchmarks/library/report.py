"""What the timings say."""

import math
import statistics
import textwrap
from dataclasses import dataclass

import numpy as np
from tabulate import tabulate

from benchmarks.library.calls import Call
from benchmarks.library.timing import LARGE, MEDIUM, SMALL, Result

# Smaller gaps are only named, not tabled.
_LEAST_GAP_SECONDS = 1e-3


@dataclass(frozen=True)
class Row:
    call: Call
    ours: Result
    octaves: list[Result]

    def peer(self, size: int) -> float:
        """The time of the faster Octave."""
        times = [each.seconds[size] for each in self.octaves if size in each.seconds]
        return max(min(times, default=math.nan), 1e-8)

    def ratio(self, size: int) -> float:
        return self.ours.seconds.get(size, math.nan) / self.peer(size)

    @property
    def size(self) -> int:
        """The largest that both sides ran, or 0."""
        return max((n for n in self.ours.seconds if not math.isnan(self.ratio(n))), default=0)

    @property
    def gap(self) -> float:
        return self.ours.seconds[self.size] - self.peer(self.size)

    @property
    def is_slow(self) -> bool:
        return self.size > SMALL and self.ratio(self.size) > 2

    @property
    def growth(self) -> float:
        """How much more our time grows than Octave's, from the medium input to the large one."""
        return self.ratio(LARGE) / self.ratio(MEDIUM)

    @property
    def grows_faster(self) -> bool:
        """More than Octave's time does, and than twice the input does."""
        if not self.growth > 2 or self.ours.seconds[LARGE] < 5 * _LEAST_GAP_SECONDS:
            return False
        return self.ours.seconds[LARGE] / self.ours.seconds[MEDIUM] > 2 * LARGE / MEDIUM

    @property
    def agrees(self) -> bool:
        """With one of the Octaves, at each size."""
        for size, ours in self.ours.answers.items():
            theirs = [each.answers[size] for each in self.octaves if size in each.answers]
            if theirs and self.call.is_comparable and not any(_close(ours, x) for x in theirs):
                return False
        return True

    @property
    def failure(self) -> str:
        if all(each.failure for each in self.octaves):
            return f"in Octave: {self.octaves[0].failure}"
        return self.ours.failure and f"in pyoctlike: {self.ours.failure}"


def _close(a: list[float], b: list[float]) -> bool:
    return len(a) == len(b) and np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True)


def report(rows: list[Row], uncalled: list[str], lists_all: bool) -> str:
    timed = [row for row in rows if row.size]
    timed.sort(key=lambda row: -row.ratio(row.size))
    slow = [row for row in timed if row.is_slow]
    parts = {
        "All calls": _table(timed if lists_all else []),
        "Over twice Octave's time on a large input": _table(
            [row for row in slow if row.gap >= _LEAST_GAP_SECONDS]
        ),
        "The same, but by less than a millisecond": _names(
            [row.call.function for row in slow if row.gap < _LEAST_GAP_SECONDS]
        ),
        "Growing faster": _table([row for row in timed if row.grows_faster]),
        "Answers that DIFFER": "\n".join(row.call.text for row in rows if not row.agrees),
        "Answers not compared (calls.txt says why)": _names(
            [row.call.function for row in rows if not row.call.is_comparable]
        ),
        "Calls that failed": "\n".join(f"{x.call.text}: {x.failure}" for x in rows if x.failure),
        "Functions with no call": _names(uncalled),
    }
    summary = f"{len(timed)} calls of {len({row.call.function for row in timed})} functions."
    for label, ratios in (
        ("small", [row.ratio(SMALL) for row in timed]),
        ("large", [row.ratio(row.size) for row in timed if row.size > SMALL]),
    ):
        if ratios:
            summary += f" Median time over Octave's on {label} inputs: "
            summary += f"{statistics.median(ratios):.2f}."
    return "".join(f"## {title}\n\n{text}\n\n" for title, text in parts.items() if text) + summary


def _names(names: list[str]) -> str:
    return textwrap.fill(" ".join(sorted(set(names))), 100)


def _table(rows: list[Row]) -> str:
    cells = [
        {
            "Call": textwrap.shorten(row.call.text, 60, placeholder=" ..."),
            "n": row.size,
            "pyoctlike, ms": row.ours.seconds[row.size] * 1000,
            "Octave, ms": row.peer(row.size) * 1000,
            "Ratio": row.ratio(row.size),
            "Growth": row.growth,
            "Ratio, small": row.ratio(SMALL),
        }
        for row in rows
    ]
    return tabulate(cells, headers="keys", tablefmt="github", floatfmt=".2f")
