"""The descents of solvers, for the report's plots."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.first_divergence import numeric_context
from pyoctlike.harness.check.matching import fitted, is_numeric, is_vector
from pyoctlike.harness.check.replaying import Replay
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.report import Curve
from pyoctlike.harness.snapshot import Array, Description

_FEWEST_POINTS = 5
_MOST_POINTS = 500


def points(values: Mapping[int, float] | Iterable[float]) -> tuple[tuple[int, float], ...]:
    pairs = list(values.items() if isinstance(values, Mapping) else enumerate(values, 1))
    finite = [(at, float(value)) for at, value in pairs if np.isfinite(value)]
    return tuple(finite[:: len(finite) // _MOST_POINTS + 1])


def call_curves(
    function: MFunction,
    descents: Mapping[str, Mapping[int, float]],
    calls: Sequence[Call],
    replays: Sequence[Replay],
) -> tuple[Curve, ...]:
    pairs = [pair for pair in zip(calls, replays, strict=True) if not pair[0].how]
    firsts = numeric_context(
        (str(call.number), each.outputs[0]) for call, each in pairs if each.outputs
    )
    ours = {int(number): value.real.item() for number, value in firsts.items() if value.size == 1}
    curves = [
        Curve(
            f"{function.output(0)}, as {solver} calls it",
            "call",
            points(values),
            points({number: ours[number] for number in values if number in ours}),
        )
        for solver, values in descents.items()
    ]
    for call, replay in pairs[-1:]:
        names = map(function.output, range(len(call.outputs)))
        curves += history_curves(zip(names, call.outputs, replay.outputs, strict=False))
    return tuple(curves)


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
