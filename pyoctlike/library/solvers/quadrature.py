"""Adaptive rules for integrals. An integrand gives a row of values for each of its points."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.values.array_types import Doubles, Floats

Integrand = Callable[[Floats], Floats]

# The 15-point Kronrod rule and the 7-point Gauss rule within it, from the middle outwards.
_NODES = [0, 0.2077849550078985, 0.4058451513773972, 0.5860872354676911, 0.7415311855993944]
_NODES += [0.8648644233597691, 0.9491079123427585, 0.9914553711208126]
_KRONROD = [0.2094821410847278, 0.2044329400752989, 0.1903505780647854, 0.1690047266392679]
_KRONROD += [0.1406532597155259, 0.1047900103222502, 0.06309209262997855, 0.02293532201052922]
_GAUSS = [0.4179591836734694, 0, 0.3818300505051189, 0, 0.2797053914892767, 0]
_GAUSS += [0.1294849661688697, 0]
_POINTS = np.array([-node for node in _NODES[:0:-1]] + _NODES)
_WEIGHTS = np.array([rule[:0:-1] + rule for rule in (_KRONROD, _GAUSS)])
_MOST_CALLS = 10_000


class Estimate(NamedTuple):
    value: Any
    error: float
    effort: int
    has_converged: bool = True


def _stretch(t: Doubles, a: complex, b: complex) -> tuple[Floats, Floats]:
    """Maps (-1, 1) onto (a, b), flat at both ends to weaken singularities; gives x and dx/dt."""
    side = np.where(t < 0, 1 + t, 1 - t)
    near = side * side * (3 - side) / 4  # the share of the way from the nearer end
    slope = 0.75 * (1 - t * t)
    if np.isfinite(a) and np.isfinite(b):
        return np.where(t < 0, a + (b - a) * near, b - (b - a) * near), (b - a) * slope
    if np.isfinite(a) or np.isfinite(b):
        end, direction = (a, np.sign(b)) if np.isfinite(a) else (b, np.sign(a))
        ratio = (1 + t) / (1 - t)
        dx = 4 * ratio / (1 - t) ** 2 * (direction if np.isfinite(a) else -direction)
        return end + direction * ratio * ratio, dx
    return np.sign(b) * t / (1 - t * t), np.sign(b) * (1 + t * t) / (1 - t * t) ** 2


def gauss_kronrod(
    integrand: Integrand,
    path: Sequence[complex],
    abs_tol: float,
    rel_tol: float,
    most: float = 650,
    first: int = 10,
) -> Estimate:
    """Shampine's vectorised method, along the straight pieces between the points of `path`.

    Each piece starts as `first` intervals, and may grow to `most`.
    """
    pieces = [(a, b) for a, b in pairwise(path) if a != b]
    if not pieces:
        return Estimate(np.zeros_like(integrand(np.array(path[:1]))[0]), 0.0, 1)
    parts = [
        _piece(integrand, a, b, abs_tol / len(pieces), rel_tol, most, first) for a, b in pieces
    ]
    values, errors, counts, verdicts = zip(*parts, strict=True)
    return Estimate(sum(values), sum(errors), sum(counts), all(verdicts))


def _piece(
    integrand: Integrand,
    a: complex,
    b: complex,
    abs_tol: float,
    rel_tol: float,
    most: float,
    first: int,
) -> Estimate:
    half = 1 / first
    centres = np.linspace(half - 1, 1 - half, first)
    settled, settled_error, count = 0.0, 0.0, 0
    previous = None
    while True:
        x, dx = _stretch((centres[:, None] + half * _POINTS).ravel(), a, b)
        values = integrand(x) * dx[:, None]
        count += x.size
        fine, coarse = half * np.moveaxis(_WEIGHTS @ values.reshape(len(centres), 15, -1), 1, 0)
        errors = np.abs(fine - coarse).max(axis=1, initial=0)
        total, error = settled + fine.sum(axis=0), settled_error + float(errors.sum())
        tolerance = max(abs_tol, rel_tol * np.abs(total).max(initial=0))
        estimate = Estimate(total, error, count, error <= tolerance)
        if not math.isfinite(error):
            # Halving has come so near a singularity that a point has landed on it.
            return previous or estimate
        is_done = errors <= tolerance * half
        open_centres = centres[~is_done]
        if estimate.has_converged or not 0 < 2 * len(open_centres) <= most or half < 1e-14:
            return estimate
        settled, settled_error = settled + fine[is_done].sum(axis=0), error - errors[~is_done].sum()
        half, previous = half / 2, estimate
        centres = (open_centres[:, None] + [-half, half]).ravel()


def simpson(integrand: Integrand, a: float, b: float, tolerance: float) -> Estimate:
    """Adaptive Simpson with extrapolation, from three unequal parts. `effort` counts points."""
    h = 0.13579 * (b - a)
    points = np.array([a, a + h, a + 2 * h, (a + b) / 2, b - 2 * h, b - h, b])
    values = integrand(points)
    for end, inward in ((0, b - a), (-1, a - b)):
        if not np.isfinite(values[end]).all():
            values[end] = integrand(points[[end]] + 2.0**-52 * inward)[0]
    pending = [(points[at], points[at + 2], *values[at : at + 3]) for at in (4, 2, 0)]
    total, count = 0.0, 7
    while pending:
        left, right, first, middle, last = pending.pop()
        centre, width = (left + right) / 2, right - left
        second, fourth = integrand(np.array([(left + centre) / 2, (centre + right) / 2]))
        count += 2
        coarse = width / 6 * (first + 4 * middle + last)
        fine = width / 12 * (first + 4 * second + 2 * middle + 4 * fourth + last)
        better = fine + (fine - coarse) / 15
        can_halve = count < _MOST_CALLS and left != centre != right
        if np.abs(better - fine).max(initial=0) > tolerance and can_halve:
            pending += [
                (centre, right, middle, fourth, last),
                (left, centre, first, second, middle),
            ]
        else:
            total += better
    return Estimate(total, 0.0, count, count < _MOST_CALLS)


def lobatto(integrand: Integrand, a: float, b: float, tolerance: float) -> Estimate:
    """Gander and Gautschi's adaptive Lobatto rule. `effort` counts calls."""
    offsets = np.array(
        [-math.sqrt(2 / 3), -1 / math.sqrt(5), 0, 1 / math.sqrt(5), math.sqrt(2 / 3)]
    )
    pending = [(a, b, *integrand(np.array([a, b])))]
    total, count = 0.0, 1
    while pending:
        left, right, first, last = pending.pop()
        half = (right - left) / 2
        inner = (left + right) / 2 + offsets * half
        y = [first, *integrand(inner), last]
        count += 1
        coarse = half / 6 * (first + last + 5 * (y[2] + y[4]))
        fine = 77 * (first + last) + 432 * (y[1] + y[5]) + 625 * (y[2] + y[4]) + 672 * y[3]
        fine = half / 1470 * fine
        can_split = count < _MOST_CALLS and left != inner[0] and inner[-1] != right
        if count == 2 or (np.abs(fine - coarse).max(initial=0) >= tolerance and can_split):
            x = [left, *inner, right]
            pending += [(x[at], x[at + 1], y[at], y[at + 1]) for at in reversed(range(6))]
        else:
            total += fine
    return Estimate(total, 0.0, count, count < _MOST_CALLS)
