"""Time series, delays and companding"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import OctaveError, Value
from pyoctlike.values.array_types import Doubles

_SPENCER = np.array([-3, -6, -5, 3, 21, 46, 67, 74, 67, 46, 21, 3, -5, -6, -3]) / 320


def _series(given: Value, caller: str, role: str) -> Doubles:
    array = real_array(given, caller)
    if array.ndim > 2 or 1 not in array.shape or not array.size:
        raise OctaveError(f"{caller}: {role} must be a vector")
    return array.ravel()


def _columns(given: Value, caller: str) -> Doubles:
    array = real_array(given, caller)
    if array.ndim > 2 or array.size < 2:
        raise OctaveError(f"{caller}: X must be a vector or a matrix")
    return array.T if len(array) == 1 else array


@builtin
def sinewave(m: Value, n: Value | None = None, shift: Value | None = None) -> Result:
    """sinewave(m, n, d): m samples of a sine with the period n, shifted by d."""
    count = number_argument(m, "sinewave", "M")
    period = count if n is None else number_argument(n, "sinewave", "N")
    start = 0 if shift is None else number_argument(shift, "sinewave", "D")
    return np.sin((np.arange(np.floor(count)) + start) * 2 * np.pi / period)[None]


@builtin
def spencer(x: Value) -> Result:
    """spencer(x): Spencer's moving average of 15 points of each column, with 0 at the ends."""
    columns = _columns(x, "spencer")
    if len(columns) < len(_SPENCER):
        raise OctaveError("spencer: X must have at least 15 points")
    windows = np.lib.stride_tricks.sliding_window_view(columns, len(_SPENCER), axis=0)
    return np.pad(windows @ _SPENCER, [(7, 7), (0, 0)])


@builtin
def hurst(x: Value) -> Result:
    """hurst(x): the Hurst exponent of each column, by the rescaled range."""
    columns = _columns(x, "hurst")
    ranges = np.ptp((columns - columns.mean(axis=0)).cumsum(axis=0), axis=0)
    return (np.log(ranges / columns.std(axis=0, ddof=1)) / np.log(len(columns)))[None]


@builtin
def fractdiff(x: Value, order: Value) -> Result:
    """fractdiff(x, d): the fractional differences (1 - L)^d * x, for d > -1."""
    series, d = _series(x, "fractdiff", "X"), number_argument(order, "fractdiff", "D")
    if not d > -1:
        raise OctaveError("fractdiff: D must be > -1")
    lags = np.arange(1, len(series))
    weights = np.append(1, np.cumprod((lags - 1 - d) / lags))
    return np.convolve(series, weights)[: len(series)].reshape(x.array.shape)


@builtin
def autoreg_matrix(y: Value, lags: Value) -> Result:
    """autoreg_matrix(y, k): a column of ones, and then y delayed by 1 to k samples."""
    series, k = _series(y, "autoreg_matrix", "Y"), integer_argument(lags, "autoreg_matrix", "K")
    delayed = (np.pad(series, (lag, 0))[: len(series)] for lag in range(1, k + 1))
    return np.column_stack([np.ones(len(series)), *delayed])


@builtin
def yulewalker(covariances: Value) -> Result:
    """[a, v] = yulewalker(c): the AR coefficients and noise variance for the autocovariances c."""
    from scipy.linalg import solve_toeplitz

    c = _series(covariances, "yulewalker", "C")
    try:
        a = solve_toeplitz(c[:-1], c[1:])
    except (np.linalg.LinAlgError, ValueError):
        raise OctaveError("yulewalker: C must hold two or more autocovariances") from None
    return a[:, None], c[0] - a @ c[1:]


@builtin
def padecoef(delay: Value, order: Value | None = None) -> Result:
    """[num, den] = padecoef(T, n): the ratio of polynomials of degree n nearest to exp(-s * T)."""
    period = number_argument(delay, "padecoef", "T")
    n = 1 if order is None else number_argument(order, "padecoef", "N")
    for role, number in ("T", period), ("N", n):
        if not 0 <= number < np.inf:
            raise OctaveError(f"padecoef: {role} must be a non-negative scalar")
    k = np.arange(round(n), 0, -1)
    terms = np.append(1, np.cumprod(k * (2 * len(k) - k + 1) / (len(k) - k + 1)))
    powers = np.append(k, 0)
    return (terms * (-period) ** powers)[None], (terms * period**powers)[None]
