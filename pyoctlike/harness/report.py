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
    DIFFERS = "differs"
    PYTHON_BROKE = "Python crashed or hung"
    OCTAVE_BROKE = "Octave crashed or hung"
    STALE = "no recorded answer"

    @property
    def passes(self) -> bool:
        return self in (Verdict.CONFORMS, Verdict.DELIBERATE)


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

    @property
    def title(self) -> str:
        return f"{self.group}: {self.name}"


@dataclass(frozen=True)
class Report:
    title: str
    versions: dict[str, str]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[Row]:
        return [row for row in self.rows if not row.verdict.passes]

    @property
    def exit_code(self) -> int:
        if not self.rows:
            return COULD_NOT_RUN
        return SOMETHING_DIFFERS if self.failures else ALL_CONFORM


def tally(rows: Iterable[Row]) -> str:
    """Such as "conforms: 40, differs: 2"."""
    counts = Counter(row.verdict for row in rows)
    return ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict if verdict in counts)


def python_versions() -> dict[str, str]:
    import platform
    from importlib.metadata import version

    packages = {name: version(name) for name in ("pyoctlike", "numpy", "scipy", "oct2py")}
    return {"Python": platform.python_version(), **packages}
