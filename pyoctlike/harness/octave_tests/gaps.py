"""The list of Octave's test blocks that are known to fail here."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from pathlib import Path

from pyoctlike.harness.cases import CASES
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.octave_tests.selection import Trial

GAPS = CASES / "octave_test_gaps.txt"
_HEADING = """\
# The blocks of Octave 10.3's own tests that fail here: function | reason | hashes of the blocks.
# `pyoctlike conformance octave-tests --record` brings the hashes up to date, and keeps the reasons.
"""

# The reason, by function and block.
Gaps = dict[tuple[str, str], str]


def read_gaps(path: Path) -> Gaps:
    gaps: Gaps = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            parts = [part.strip() for part in line.split("|")]
            if len(parts) != 3 or not all(parts):
                raise CannotRun(f"{path}:{number}: expected FUNCTION | REASON | HASHES")
            gaps |= {(parts[0], key): parts[1] for key in parts[2].split()}
    return gaps


def updated(gaps: Gaps, trials: Iterable[Trial], functions: Collection[str]) -> Gaps:
    """After a run of these functions, or of all. A new gap's reason is its kind of failure."""
    problems = {
        (trial.function, trial.block.key): trial.problem for trial in trials if trial.problem
    }
    others = {key: gaps[key] for key in gaps if functions and key[0] not in functions}
    return others | {key: gaps.get(key, problem) for key, problem in problems.items()}


def write_gaps(path: Path, gaps: Gaps) -> None:
    rows: dict[tuple[str, str], list[str]] = {}
    for (function, key), reason in sorted(gaps.items()):
        rows.setdefault((function, reason), []).append(key)
    lines = (" | ".join([*row, " ".join(rows[row])]) + "\n" for row in sorted(rows))
    path.write_text(_HEADING + "".join(lines), encoding="utf-8")
