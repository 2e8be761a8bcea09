"""fmincg's algorithm: Polak–Ribière directions, searched by cubic and quadratic fits."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pyoctlike.optimize.arithmetic import Array, divide, inner, root, silently
from pyoctlike.optimize.objective import Objective

# Takes the move along the line since the previous probe; gives the value and the slope there.
Probe = Callable[[float], tuple[float, float]]
Writer = Callable[[str], object]

_SUFFICIENT_DECREASE = 0.01
_SLOPE_REDUCTION = 0.5
_EXTRA_PROBES = 20
_MAX_STEP_GROWTH = 100.0


@dataclass(frozen=True)
class Budget:
    """MaxIter: a number of line searches if positive, of evaluations if negative."""

    limit: float = 100
    first_step_numerator: float = 1


def minimize(
    objective: Objective, x0: Array, budget: Budget, write: Writer | None = None
) -> "ConjugateGradients":
    """Run fmincg from the flat vector x0, giving its progress text to `write`."""
    value, gradient = objective.value_and_gradient(x0)
    run = ConjugateGradients(x0, value, gradient, budget)
    point = x0

    def probe(move: float) -> tuple[float, float]:
        nonlocal point, gradient
        point = _along(point, move, run.direction)
        value, gradient = objective.value_and_gradient(point)
        return value, inner(gradient, run.direction)

    while run.running:
        point = run.x
        if run.search(probe) and write:
            write(f"Iteration {run.count:4d} | Cost: {_exponent_form(run.value)}\r")
        run.turn(point, gradient)
    if write:
        write("\n")
    return run


@silently
def _along(point: Array, move: float, direction: Array) -> Array:
    return point + move * direction


def _exponent_form(value: float) -> str:
    return f"{value:e}".replace("nan", "NaN").replace("inf", "Inf")


class ConjugateGradients:
    """One run, which its caller advances: while `running`, `search` and then `turn`.

    A search needs only values and slopes along `direction`, and a turn needs one gradient. So a
    caller that knows the objective's structure can probe cheaply, and advance several runs at once.
    The results are `x`, `history` and `count`.
    """

    direction: Array
    _gradient: Array
    _slope: float
    _step: float

    def __init__(self, x0: Array, value: float, gradient: Array, budget: Budget) -> None:
        self.x = x0
        self.value = value
        self.history: list[float] = []
        self._limit = abs(budget.limit)
        self._counts_evaluations = budget.limit < 0
        self.count = int(self._counts_evaluations)
        self._failures = 0  # in a row
        self._restart(gradient, budget.first_step_numerator)

    @property
    def running(self) -> bool:
        return self.count < self._limit and self._failures < 2

    def search(self, probe: Probe) -> bool:
        """Search from x along `direction`, and say whether the last probe found a fit point."""
        allowed: float = _EXTRA_PROBES
        if self._counts_evaluations:
            allowed = min(allowed, self._limit - self.count - 1)
        line = _LineSearch(probe, self.value, self._slope, self._step)
        found = line.run(allowed)
        self.count += line.probes if self._counts_evaluations else 1
        if found:
            self.value, self._step = line.here.value, line.step
            self.history.append(self.value)
        self._failures = 0 if found else self._failures + 1
        return found

    @silently
    def turn(self, point: Array, gradient: Array) -> None:
        """Choose the next direction, given the last point probed and the gradient there."""
        if self._failures:
            # The course's fmincg does restart from the gradient of the point that it abandons.
            self._restart(gradient, 1)
            return
        old = self._gradient
        beta = divide(inner(gradient, gradient) - inner(old, gradient), inner(old, old))
        direction = beta * self.direction - gradient
        slope = inner(gradient, direction)
        if slope > 0:
            direction, slope = -gradient, -inner(gradient, gradient)
        self._step *= min(_MAX_STEP_GROWTH, divide(self._slope, slope - sys.float_info.min))
        self.x, self.direction, self._gradient, self._slope = point, direction, gradient, slope

    def _restart(self, gradient: Array, numerator: float) -> None:
        self.direction = -gradient
        self._gradient = gradient
        self._slope = -inner(gradient, gradient)
        self._step = numerator / (1 - self._slope)


class _Sample(NamedTuple):
    value: float
    slope: float


class _LineSearch:
    """Look for a step that meets the Wolfe–Powell conditions."""

    def __init__(self, probe: Probe, value: float, slope: float, step: float) -> None:
        self._probe = probe
        self._start = self._anchor = self.here = _Sample(value, slope)
        self._offset = 0.0  # the anchor's step less the current one
        self._ceiling: float | None = None
        self.step = 0.0
        self.probes = 0
        self._move(step)

    def run(self, extra_probes: float) -> bool:
        start = self._start
        while True:
            value, slope = self.here
            overshot = (
                value > start.value + self.step * _SUFFICIENT_DECREASE * start.slope
                or slope > -_SLOPE_REDUCTION * start.slope
            )
            if not overshot and slope > _SLOPE_REDUCTION * start.slope:
                return True
            if self.probes > extra_probes:
                return False
            if overshot:
                self._ceiling = self.step
                self._move(self._interpolation())
            else:
                move = self._extrapolation()
                self._anchor, self._offset = self.here, 0.0
                self._move(move)

    def _move(self, move: float) -> None:
        self.step += move
        self._offset -= move
        self.probes += 1
        self.here = _Sample(*self._probe(move))

    def _cubic(self) -> tuple[float, float, float]:
        """Two coefficients of the cubic through both samples, and its discriminant's root."""
        here, anchor, offset = self.here, self._anchor, self._offset
        a = divide(6 * (here.value - anchor.value), offset) + 3 * (here.slope + anchor.slope)
        c = 3 * (anchor.value - here.value) - offset * (anchor.slope + 2 * here.slope)
        return a, c, root(c * c - a * here.slope * offset * offset)

    def _interpolation(self) -> float:
        here, anchor, offset = self.here, self._anchor, self._offset
        if here.value > self._start.value:
            rise = anchor.slope * offset + here.value - anchor.value
            move = offset - divide(0.5 * anchor.slope * offset * offset, rise)
        else:
            a, c, w = self._cubic()
            move = divide(w - c, a)
        if not math.isfinite(move):
            move = offset / 2
        return max(min(move, 0.1 * offset), 0.9 * offset)

    def _extrapolation(self) -> float:
        step, offset, ceiling = self.step, self._offset, self._ceiling
        _, c, w = self._cubic()
        move = divide(-self.here.slope * offset * offset, c + w)
        if not 0 <= move < math.inf or step + move > (3 * step if ceiling is None else ceiling):
            return 2 * step if ceiling is None else (ceiling - step) / 2
        if move < -0.1 * offset:
            return -0.1 * offset
        return move if ceiling is None else max(move, 0.9 * (ceiling - step))
