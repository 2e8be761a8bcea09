"""Steps for stiff equations: a Rosenbrock pair, and backward differences for F(t, y, y') = 0."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse

from pyoctlike.library.solvers.runge_kutta import Pair, Stepper
from pyoctlike.optimize.arithmetic import EPS
from pyoctlike.values.array_types import Floats

# Matrices here are ndarrays or SciPy's sparse arrays.
Residual = Callable[[float, Floats, Floats], Floats]
Partials = Callable[[float, Floats, Floats], tuple[Any, Any]]

ROSENBROCK = Pair(2, [], [[], [], []], [])
_DIAGONAL, _E32 = 1 / (2 + math.sqrt(2)), 6 + math.sqrt(2)
_HIGHEST_ORDER, _NEWTON_STEPS = 5, 4
_HARMONIC = np.append(0, np.cumsum(1 / np.arange(1, _HIGHEST_ORDER + 1)))


def differenced(function: Callable[[Floats], Floats], x: Floats, least: Floats | float) -> Floats:
    """The Jacobian by forward differences. Elements below `least` get a step as if of that size."""
    here, steps = function(x), math.sqrt(EPS) * np.maximum(np.abs(x), least)
    return np.column_stack([(function(x + row) - here) / row.sum() for row in np.diag(steps)])


def _solver(first: Any, weight: float, second: Any) -> Callable[[Floats], Floats]:
    """Solves with first + weight * second. A singular matrix gives NaN, which fails the step."""
    if sparse.issparse(first) and sparse.issparse(second):
        from scipy.sparse.linalg import splu

        try:
            return splu(sparse.csc_array(first + weight * second)).solve
        except RuntimeError:
            return lambda right: right * np.nan
    matrix = np.asarray(first + weight * second)
    factors, pivots, _ = linalg.get_lapack_funcs("getrf", (matrix,))(matrix)
    return lambda right: linalg.lu_solve((factors, pivots), right, check_finite=False)


@dataclass
class Rosenbrock(Stepper):
    """Shampine and Reichelt's pair of orders 2 and 3, for mass * y' = slope(t, y)."""

    mass: Any = None
    jacobian: Callable[[float, Floats], Any] | None = None

    def attempt(self, t: float, y: Floats, slope: Floats, h: float) -> tuple[Any, Any, Any]:
        here, moment = self.slope(t, y), math.sqrt(EPS) * max(abs(t), abs(h))
        if self.jacobian is None:
            jacobian = differenced(lambda x: self.slope(t, x), y, self.abs_tol / self.rel_tol)
        else:
            jacobian = self.jacobian(t, y)
        drift = h * _DIAGONAL * (self.slope(t + moment, y) - here) / moment
        solve = _solver(self.mass, -h * _DIAGONAL, jacobian)
        k1 = solve(here + drift)
        middle = self.slope(t + h / 2, y + h / 2 * k1)
        k2 = solve(middle - self.mass @ k1) + k1
        new = y + h * k2
        right = self.slope(t + h, new) - _E32 * (self.mass @ k2 - middle)
        k3 = solve(right - 2 * (self.mass @ k1 - here) + drift)
        # The slopes at the ends of the method's own parabola.
        bend = (k1 - k2) / (1 - 2 * _DIAGONAL)
        return new, new + h / 6 * (k1 - 2 * k2 + k3), np.array([k2 + bend, k2 - bend])


def _weights(shares: Floats, order: int) -> Floats:
    """Of each backward difference, in the polynomial so many steps after its last point."""
    at = np.arange(order)
    factors = np.cumprod((shares[:, None] + at) / (at + 1), axis=1)
    return np.hstack([np.ones((len(shares), 1)), factors])


class PolynomialStep(NamedTuple):
    """An accepted step, with the backward differences at its end."""

    t0: float
    t1: float
    y1: Any
    differences: Any

    def at(self, times: Any) -> Any:
        shares = (times - self.t1) / (self.t1 - self.t0)
        return _weights(shares, len(self.differences) - 1) @ self.differences

    def slope_at(self, t: float) -> Floats:
        reach = 1e-4 * (self.t1 - self.t0)
        before, after = self.at(np.array([t - reach, t + reach]))
        return (after - before) / (2 * reach)


@dataclass
class BackwardDifferences:
    """The BDF formulas of orders 1 to 5, with a step that changes by interpolation."""

    residual: Residual
    # The derivatives of the residual by y and by y', if the user gives them.
    partials: Partials | None
    start_slope: Floats
    abs_tol: Any
    rel_tol: float
    longest: float
    highest: int = _HIGHEST_ORDER
    rejections: int = 0
    calls: int = 0
    last: PolynomialStep | None = None
    _jacobians: tuple[Any, ...] = field(default=(), repr=False)

    def _size(self, error: Floats, y: Floats) -> float:
        scaled = error / (self.abs_tol + self.rel_tol * np.abs(y))
        return float(np.linalg.norm(scaled)) / math.sqrt(len(y))

    def first_length(self, t: float, y: Floats) -> float:
        steepness = self._size(self.start_slope, y)
        return min(1e-2 * self.longest, 0.5 / steepness if steepness else math.inf)

    def _differentiate(self, t: float, y: Floats, slope: Floats, h: float) -> None:
        if self.partials is not None:
            self._jacobians = self.partials(t, y, slope)
            return
        least = np.maximum(np.abs(h * slope), self.abs_tol / math.sqrt(EPS) * 1e-2)
        by_state = differenced(lambda x: self.residual(t, x, slope), y, least)
        reach = np.maximum(np.abs(y), least) / abs(h)
        self._jacobians = by_state, differenced(lambda x: self.residual(t, y, x), slope, reach)
        self.calls += 2 * len(y) + 2

    def _correction(
        self,
        t: float,
        guess: Floats,
        history: Floats,
        rate: float,
        solve: Callable[[Floats], Floats],
    ) -> Floats | None:
        """Newton's method for the d with which y = guess + d and y' = history + rate * d fit."""
        total, before = np.zeros_like(guess), math.inf
        for _ in range(_NEWTON_STEPS):
            self.calls += 1
            change = solve(-self.residual(t, guess + total, history + rate * total))
            size, total = self._size(change, guess), total + change
            if not size < 0.9 * before:
                return None
            ratio = size / before
            if size < 1e-4 or (ratio and ratio / (1 - ratio) * size < 0.03):
                return total
            before = size
        return None

    def steps(self, t: float, end: float, y: Floats, length: float) -> Iterator[PolynomialStep]:
        """The accepted steps, until the end is reached or they have become too small."""
        direction, order, alike, is_fresh = math.copysign(1, end - t), 1, 0, True
        h = direction * min(length, self.longest, abs(end - t))
        table = np.zeros((_HIGHEST_ORDER + 3, len(y)), np.result_type(y, self.start_slope))
        table[0], table[1] = y, h * self.start_slope
        self._differentiate(t, y, self.start_slope, h)
        solve, factor = None, 1.0
        while True:
            factor = min(factor, self.longest / abs(h), (end - t) / h)
            if factor != 1:
                back = -np.arange(order + 1.0)
                spaced = _weights(factor * back, order) @ table[: order + 1]
                table[: order + 1] = _weights(back, order) @ spaced
                h, alike, solve = h * factor, 0, None
            if not abs(h) > 4 * math.ulp(t):
                return
            later = end if abs(end - t) <= abs(h) + 16 * math.ulp(end) else t + h
            guess, rate = table[: order + 1].sum(axis=0), _HARMONIC[order] / h
            history = _HARMONIC[1 : order + 1] @ table[1 : order + 1] / h
            solve = solve or _solver(self._jacobians[0], rate, self._jacobians[1])
            correction = self._correction(later, guess, history, rate, solve)
            if correction is None:
                factor, solve = 0.25 if is_fresh else 1.0, None
                self.rejections += is_fresh
                self._differentiate(t, table[0], history, h * factor)
                is_fresh = True
                continue
            error = self._size(correction, guess + correction) / (order + 1)
            if error > 1:
                factor = max(0.1, 0.8 * error ** (-1 / (order + 1)))
                self.rejections += 1
                continue
            table[order + 2], table[order + 1] = correction - table[order + 1], correction
            table[: order + 2] = np.cumsum(table[order + 1 :: -1], axis=0)[::-1]
            self.last = PolynomialStep(t, later, table[0].copy(), table[: order + 1].copy())
            yield self.last
            if later == end:
                return
            t, alike, is_fresh, factor = later, alike + 1, False, 1.0
            if alike > order:
                orders = range(max(order - 1, 1), min(order + 1, self.highest) + 1)
                errors = {k: self._size(table[k + 1], table[0]) / (k + 1) for k in orders}
                gains = {k: (4 * each + EPS) ** (-1 / (k + 1)) for k, each in errors.items()}
                order = max(gains, key=gains.__getitem__)
                factor, solve = min(5.0, gains[order]), None
