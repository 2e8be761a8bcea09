"""The cubics through samples: rising points `x`, and a row of `y` for each."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.values.array_types import Elements, Floats, Numbers


def secants(x: Any, y: Any) -> tuple[Numbers, Numbers]:
    """The width of each interval, as a column, and the slopes across it."""
    widths = (x[1:] - x[:-1])[:, None]
    return widths, (y[1:] - y[:-1]) / widths


def hermite(x: Numbers, y: Elements, slopes: Numbers) -> Floats:
    """The four coefficients, for each interval, of the cubic with these values and slopes."""
    widths, across = secants(x, y)
    left, right = (slopes[:-1] - across) / widths, (slopes[1:] - across) / widths
    return np.array([(left + right) / widths, -2 * left - right, slopes[:-1], y[:-1]])


def _end_slope(widths: Numbers, across: Numbers) -> Floats:
    slope = ((2 * widths[0] + widths[1]) * across[0] - widths[0] * across[1]) / widths[:2].sum()
    overshoots = (across[0] * across[1] < 0) & (np.abs(slope) > 3 * np.abs(across[0]))
    return np.where(slope * across[0] <= 0, 0, np.where(overshoots, 3 * across[0], slope))


def monotone_slopes(x: Elements, y: Elements) -> Numbers:
    """Fritsch and Butland's slopes, with which the cubic never overshoots its data."""
    if y.dtype.kind == "c":
        return monotone_slopes(x, y.real) + 1j * monotone_slopes(x, y.imag)
    widths, across = secants(x, y)
    if len(x) == 2:
        return across[[0, 0]]
    before, after = 2 * widths[1:] + widths[:-1], widths[1:] + 2 * widths[:-1]
    harmonic = (before + after) / (before / across[:-1] + after / across[1:])
    inner = np.where(across[:-1] * across[1:] > 0, harmonic, 0)
    return np.vstack((_end_slope(widths, across), inner, _end_slope(widths[::-1], across[::-1])))


def _not_a_knot(widths: Numbers, across: Numbers) -> tuple[float, float, Floats]:
    """The equation at one end: the weights of the end slope and its neighbour, and their sum."""
    span = widths[0] + widths[1]
    known = ((widths[0] + 2 * span) * widths[1] * across[0] + widths[0] ** 2 * across[1]) / span
    return widths[1, 0], span[0], known


def spline_terms(
    x: Numbers, y: Elements, end_slopes: Floats | None = None
) -> tuple[Numbers, Numbers]:
    """The breaks and coefficients of a spline. Too few points make one line or parabola."""
    widths, across = secants(x, y)
    if end_slopes is None and len(x) == 2:
        return x, np.array([across, y[:1]])
    if end_slopes is None and len(x) == 3:
        curve = (across[1:] - across[:1]) / (x[2] - x[0])
        return x[[0, 2]], np.array([curve, across[:1] - curve * widths[0], y[:1]])
    from scipy.linalg import solve_banded

    bands, known = np.zeros((3, len(x)), x.dtype), np.empty_like(y)
    bands[0, 2:], bands[2, :-2] = widths[:-1, 0], widths[1:, 0]
    bands[1, 1:-1] = 2 * (widths[:-1, 0] + widths[1:, 0])
    known[1:-1] = 3 * (widths[1:] * across[:-1] + widths[:-1] * across[1:])
    if end_slopes is None:
        bands[1, 0], bands[0, 1], known[0] = _not_a_knot(widths, across)
        bands[1, -1], bands[2, -2], known[-1] = _not_a_knot(widths[::-1], across[::-1])
    else:
        bands[1, [0, -1]], known[[0, -1]] = 1, end_slopes
    return x, hermite(x, y, solve_banded((1, 1), bands, known, check_finite=False))
