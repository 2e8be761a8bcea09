"""The result of a comparison run, as data. `formats` turns it into text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

ALL_CONFORM, SOMETHING_DIFFERS, COULD_NOT_RUN = 0, 1, 2


class Verdict(StrEnum):
    CONFORMS = "conforms"
    DELIBERATE = "differs on purpose"
    SENSITIVE = "sensitive to rounding"
    OTHER_SOLVER = "another solver"
    IN_PART = "conforms in part"
    KNOWN_GAPS = "has known gaps"
    DIFFERS = "differs"
    RAISED = "raised"
    CHANGES_ARGUMENTS = "changes its arguments"
    MISSING = "missing"
    PYTHON_BROKE = "Python crashed or hung"
    OCTAVE_BROKE = "Octave crashed or hung"
    STALE = "no recorded answer"
    OCTAVE_FAILED = "failed in Octave"
    NOT_COMPARABLE = "not comparable"
    CANNOT_DRAW = "fails to draw"
    NOT_PORTED = "not ported yet"
    NEVER_CALLED = "never called"

    @property
    def passes(self) -> bool:
        """Whether it leaves the run a pass, as what is skipped does."""
        agreed = (Verdict.CONFORMS, Verdict.DELIBERATE, Verdict.SENSITIVE, Verdict.KNOWN_GAPS)
        return self.is_skipped or self in (*agreed, Verdict.OTHER_SOLVER, Verdict.IN_PART)

    @property
    def is_skipped(self) -> bool:
        unchecked = (Verdict.NOT_COMPARABLE, Verdict.CANNOT_DRAW, Verdict.NOT_PORTED)
        return self in (*unchecked, Verdict.NEVER_CALLED)

    @property
    def is_comparison(self) -> bool:
        """A run needs one of these to pass or to fail."""
        return not self.is_skipped and self != Verdict.OCTAVE_FAILED


@dataclass(frozen=True)
class Listing:
    """Some lines of a file. `marked` is the number of the one at fault, or 0."""

    language: str
    title: str
    first_line: int
    lines: tuple[str, ...]
    marked: int = 0

    @property
    def marked_line(self) -> str:
        at = self.marked - self.first_line
        text = self.lines[at].strip() if 0 <= at < len(self.lines) else ""
        return f"{self.title}:{self.marked}: {text}"


@dataclass(frozen=True)
class Curve:
    """A solver's progress on each side, as points. `axis` says what is counted."""

    title: str
    axis: str
    octave: tuple[tuple[int, float], ...]
    python: tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Row:
    group: str
    name: str
    verdict: Verdict
    error: float | None = None
    tolerance: float | None = None
    # A few words beside the verdict.
    note: str = ""
    # For a failure: both sides, and code that reproduces it.
    detail: str = ""
    snippet: str = ""
    # Whether a short table may count this row under its group, if it passes.
    foldable: bool = False
    listings: tuple[Listing, ...] = ()
    curves: tuple[Curve, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.group}: {self.name}"


@dataclass(frozen=True)
class Report:
    title: str
    versions: dict[str, str]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    # What a row is about.
    subject: str = "case"
    # Whether each group is a port, to be given one row of a table.
    by_port: bool = False

    @property
    def failures(self) -> list[Row]:
        return [row for row in self.rows if not row.verdict.passes]

    @property
    def exit_code(self) -> int:
        if not any(row.verdict.is_comparison for row in self.rows):
            return COULD_NOT_RUN
        if self.failures:
            return SOMETHING_DIFFERS
        compared = {row.group for row in self.rows if row.verdict.is_comparison}
        is_one_unchecked = self.by_port and any(row.group not in compared for row in self.rows)
        return COULD_NOT_RUN if is_one_unchecked else ALL_CONFORM


def tally(rows: Iterable[Row]) -> str:
    """Such as "conforms: 40, differs: 2"."""
    counts = Counter(row.verdict for row in rows)
    return ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict if verdict in counts)


def python_versions() -> dict[str, str]:
    import platform
    from importlib.metadata import version

    packages = {name: version(name) for name in ("pyoctlike", "numpy", "scipy", "oct2py")}
    return {"Python": platform.python_version(), **packages}
