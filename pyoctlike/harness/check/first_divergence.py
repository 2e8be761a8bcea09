"""The first variable of a function that goes wrong, from the values that each side gave it.

A port need not mirror its original: it may skip a step, or keep a matrix the other way round. So
a variable is blamed only if it ends up wrong, and feeds an output that is wrong.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.causes import OFF_BY_ONE, TRANSPOSED, likely_cause
from pyoctlike.harness.check.matching import agree, fitted, is_comparable, is_numeric, leaves
from pyoctlike.harness.check.probe_log import Step
from pyoctlike.harness.check.replaying import Version
from pyoctlike.harness.check.sources import ALL, Site
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.snapshot import Array, Description

# More values than this come from a loop, whose passes go together in order.
_LOOPED = 5


class Fault(NamedTuple):
    """`time` is the place of Python's value in its trace."""

    time: int
    octave: Version
    python: Version


def octave_versions(sites: Sequence[Site], steps: Sequence[Step]) -> list[Version]:
    versions, lines = [], {}
    for step in steps:
        site = sites[step.site]
        for name, value in step.values.items():
            if not site.is_exit and (ALL not in site.assigns or name not in lines):
                lines[name] = site.line
            if name in lines:
                versions.append(Version(name, lines[name], value))
    return versions


def numeric_context(named: Iterable[tuple[str, Description]]) -> dict[str, np.ndarray]:
    return {
        name: value.data for name, value in named if isinstance(value, Array) and is_numeric(value)
    }


def cause_of(
    expected: Description, actual: Description, context: dict[str, np.ndarray], rules: Rules
) -> str:
    """The likely cause for the first array, in a cell or struct too, that differs."""
    if not (is_numeric(expected) and is_numeric(actual)):
        expected, actual = fitted(expected, actual)
    got = dict(leaves(actual))
    for place, wanted in leaves(expected):
        pair = list(
            numeric_context([("wanted", wanted), ("got", got.get(place, expected))]).values()
        )
        if place in got and len(pair) == 2 and not agree(wanted, got[place], rules):
            return likely_cause(pair[0], pair[1], context)
    return ""


def find_faults(
    sites: Sequence[Site],
    octave: Sequence[Version],
    python: Sequence[Version],
    feeding: set[str],
    outputs: set[str],
    rules: Rules,
) -> list[Fault]:
    """The variables that go wrong, the first first. `feeding` also bears on the `outputs`."""
    theirs = {each.name: each.value for each in octave if is_comparable(each.value)}
    ours = {each.name: each.value for each in python}
    right = {name for name in theirs.keys() & ours.keys() if agree(theirs[name], ours[name], rules)}
    wrong = (theirs.keys() & ours.keys() & _sources(sites, feeding | outputs)) - right

    def is_convention(name: str) -> bool:
        """Whether it is only laid out, or counted, in Python's way, and used accordingly."""
        cause = cause_of(theirs[name], ours[name], {}, rules)
        if name in outputs or not cause.startswith((TRANSPOSED, OFF_BY_ONE)):
            return False
        if cause.startswith(TRANSPOSED) and theirs[name].shape != ours[name].shape:
            return True
        return any(name in site.reads and right.intersection(site.assigns) for site in sites)

    faults = [_fault(name, octave, python, rules) for name in wrong if not is_convention(name)]
    return sorted(faults, key=lambda fault: (fault.time, fault.octave.name))


def _sources(sites: Sequence[Site], names: set[str]) -> set[str]:
    """These names, and all that they are computed from."""
    while True:
        more = names.union(*(site.reads for site in sites if names.intersection(site.assigns)))
        if more == names:
            return names
        names = more


def _history(name: str, versions: Sequence[Version], rules: Rules) -> list[tuple[int, Version]]:
    """A variable's distinct values with their times, less the zeros that only make room."""
    history: list[tuple[int, Version]] = []
    for time, version in enumerate(versions):
        if version.name == name and not (
            history and agree(history[-1][1].value, version.value, rules)
        ):
            history.append((time, version))
    while (
        len(history) > 1
        and isinstance(first := history[0][1].value, Array)
        and not first.data.any()
    ):
        del history[0]
    return history


def _fault(name: str, octave: Sequence[Version], python: Sequence[Version], rules: Rules) -> Fault:
    theirs, ours = _history(name, octave, rules), _history(name, python, rules)

    def same(i: int, j: int) -> bool:
        return agree(theirs[j][1].value, ours[i][1].value, rules)

    shorter = min(len(ours), len(theirs))
    if len(ours) == len(theirs) or shorter >= _LOOPED:
        i = j = next((at for at in range(shorter) if not same(at, at)), -1)
    else:
        earlier = product(reversed(range(len(ours) - 1)), reversed(range(len(theirs) - 1)))
        i, j = next(((i + 1, j + 1) for i, j in earlier if same(i, j)), (0, 0))
        if len(ours) - i != len(theirs) - j:
            i = j = -1  # The steps do not pair up, so only the ends can be compared.
    if _is_half_filled(theirs[j][1].value, theirs[-1][1].value, ours[i][1].value):
        i = j = -1
    return Fault(ours[i][0], theirs[j][1], ours[i][1])


def _is_half_filled(early: Description, final: Description, ours: Description) -> bool:
    """Whether Octave has yet to fill elements that the port computes in one step."""
    named = zip(("early", "ours", "final"), (*fitted(early, ours), final), strict=True)
    arrays = numeric_context(named)
    if len(arrays) < 3 or len({each.shape for each in arrays.values()}) > 1:
        return False
    waiting = (arrays["early"] == 0) & (arrays["final"] != 0)
    return bool(waiting.any() and arrays["ours"][waiting].all())
