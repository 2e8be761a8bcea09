"""Embedded Runge–Kutta pairs, with Hairer's choice of the first step and of each next one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.optimize.arithmetic import EPS
from pyoctlike.values.array_types import Floats

Slope = Callable[[float, Floats], Floats]
_MOST_REJECTIONS = 5000


class Pair(NamedTuple):
    """A tableau whose last stage is at the new point. `middle` gives the value at half a step."""

    order: int
    times: Sequence[float]
    stages: Sequence[Sequence[float]]
    estimate: Sequence[float]
    middle: Sequence[float] | None = None


BOGACKI_SHAMPINE = Pair(
    3,
    [1 / 2, 3 / 4, 1],
    [[1 / 2], [0, 3 / 4], [2 / 9, 1 / 3, 4 / 9]],
    [7 / 24, 1 / 4, 1 / 3, 1 / 8],
)
DORMAND_PRINCE = Pair(
    5,
    [1 / 5, 3 / 10, 4 / 5, 8 / 9, 1, 1],
    [
        [1 / 5],
        [3 / 40, 9 / 40],
        [44 / 45, -56 / 15, 32 / 9],
        [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
        [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
        [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
    ],
    [5179 / 57600, 0, 7571 / 16695, 393 / 640, -92097 / 339200, 187 / 2100, 1 / 40],
    [
        6025192743 / 30085553152,
        0,
        51252292925 / 65400821598,
        -2691868925 / 45128329728,
        187940372067 / 1594534317056,
        -1776094331 / 19743644256,
        11237099 / 235043384,
    ],
)


class Step(NamedTuple):
    """An accepted step. `slopes` has a row for each stage."""

    pair: Pair
    t0: float
    t1: float
    y0: Any
    y1: Any
    slopes: Any

    def at(self, times: Any) -> Any:
        """A row for each time, from the cubic through both ends, or the quartic with the middle."""
        h = self.t1 - self.t0
        s = ((times - self.t0) / h)[:, None]
        rise, first, last = self.y1 - self.y0, h * self.slopes[0], h * self.slopes[-1]
        bend = (1 - s) * (first - rise) + s * (rise - last)
        if self.pair.middle is not None:
            excess = 0.5 * h * np.dot(self.pair.middle, self.slopes) - rise / 2 - (first - last) / 8
            bend = bend + 16 * s * (1 - s) * excess
        return (1 - s) * self.y0 + s * self.y1 + s * (1 - s) * bend


@dataclass
class Stepper:
    pair: Pair
    slope: Slope
    abs_tol: Any
    rel_tol: float
    by_norm: bool
    longest: float
    nonnegative: Any
    rejections: int = 0

    def _size(self, error: Floats, new: Floats, old: Floats) -> float:
        if self.by_norm:
            larger = max(np.linalg.norm(new), np.linalg.norm(old))
            return np.linalg.norm(error) / max(np.max(self.abs_tol), self.rel_tol * larger)
        scale = np.maximum(self.abs_tol, self.rel_tol * np.maximum(np.abs(new), np.abs(old)))
        return (np.abs(error) / scale).max()

    def first_length(self, t: float, y: Floats) -> float:
        slope = self.slope(t, y)
        size, steepness = self._size(y, y, y), self._size(slope, slope, slope)
        probe = 0.01 * size / steepness if min(size, steepness) >= 1e-5 else 1e-6
        change = self.slope(t + probe, y + probe * slope) - slope
        worst = max(steepness, self._size(change, change, change) / probe)
        if worst <= 1e-15:
            return min(100 * probe, max(1e-6, probe * 1e-3))
        return min(100 * probe, (1e-2 / worst) ** (1 / (self.pair.order + 1)))

    @cached_property
    def _weights(self) -> list[Floats]:
        return [np.array(stage) for stage in self.pair.stages]

    def attempt(self, t: float, y: Floats, slope: Floats, h: float) -> tuple[Any, Any, Any]:
        """The state after a step, another estimate of it, and the stages' slopes."""
        pair, weights = self.pair, self._weights
        slopes = np.empty((len(weights) + 1, y.size), np.result_type(y, slope))
        slopes[0] = slope
        for stage, (share, row) in enumerate(zip(pair.times, weights, strict=True), 1):
            new = y + (h * row).dot(slopes[:stage])
            found = self.slope(t + share * h, new)
            slopes = slopes.astype(complex) if found.dtype > slopes.dtype else slopes
            slopes[stage] = found
        return new, y + h * np.dot(pair.estimate, slopes), slopes

    def steps(self, t: float, end: float, y: Floats, length: float) -> Iterator[Step]:
        """The accepted steps, until the end is reached or they have become too small."""
        pair, direction = self.pair, math.copysign(1, end - t)
        power = 1 / (pair.order + 1)
        slope, lost, in_a_row = self.slope(t, y), 0.0, 0
        length = min(length, self.longest, abs(end - t))
        while in_a_row < _MOST_REJECTIONS:
            h = direction * length
            new, rough, slopes = self.attempt(t, y, slope, h)
            if self.nonnegative.size:
                for values in (new, rough):
                    values[self.nonnegative] = np.abs(values[self.nonnegative])
            error = self._size(new - rough, new, y)
            if error <= 1:
                # Kahan's summation keeps the time from drifting over many steps.
                later = t + (h - lost)
                lost = (later - t) - (h - lost)
                later = end if length >= abs(end - t) else later
                yield Step(pair, t, later, y, new, slopes)
                t, y, slope, in_a_row = later, new, slopes[-1], 0
                if direction * t >= direction * end:
                    return
            else:
                self.rejections, in_a_row = self.rejections + 1, in_a_row + 1
            length *= min(1.5, max(0.8, 0.38**power * (1 / (error + EPS)) ** power))
            length = min(length, self.longest)
            if not length > math.ulp(t):
                return
            length = min(length, abs(end - t))
