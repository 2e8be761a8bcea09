"""The descents of solvers, for the report's plots."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from pyoctlike.harness.check.matching import fitted, is_numeric, is_vector
from pyoctlike.harness.report import Curve
from pyoctlike.harness.snapshot import Array, Description

_FEWEST_POINTS = 5
_MOST_POINTS = 500


def points(values: Mapping[int, float] | Iterable[float]) -> tuple[tuple[int, float], ...]:
    pairs = list(values.items() if isinstance(values, Mapping) else enumerate(values, 1))
    finite = [(at, float(value)) for at, value in pairs if np.isfinite(value)]
    return tuple(finite[:: len(finite) // _MOST_POINTS + 1])


def history_curves(named: Iterable[tuple[str, Description, Description]]) -> tuple[Curve, ...]:
    """A curve for each history of costs: a vector that falls in Octave, ever more slowly."""
    curves = []
    for name, *pair in named:
        sides = [
            side.data.real.ravel() * 1.0
            for side in fitted(*pair)
            if isinstance(side, Array) and is_numeric(side) and is_vector(side.shape)
        ]
        if len(sides) == 2 and sides[0].size >= _FEWEST_POINTS and np.isfinite(sides[0]).all():
            falls = -np.diff(sides[0])
            if falls.min() >= 0 and falls[: falls.size // 2].mean() > 2 * falls[-1]:
                curves.append(Curve(name, "step", *map(points, sides)))
    return tuple(curves)
