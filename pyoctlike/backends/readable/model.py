"""What the translator gives back."""

from __future__ import annotations

from typing import NamedTuple


class Problem(NamedTuple):
    """Something that cannot be translated, or the `missing` function that nothing defines."""

    line: int
    message: str
    missing: str | None = None


class Translation(NamedTuple):
    """`origins[k]` is the Octave line behind line `k + 1` of `text`, or 0 if there is none."""

    text: str
    origins: list[int]
    is_script: bool
    problems: list[Problem]
    # What the scripts that it calls will find in their workspace.
    variables: frozenset[str]
    global_names: frozenset[str]
