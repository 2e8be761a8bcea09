"""Discrete and empirical distributions"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.random.draws import rand
from pyoctlike.values import OctaveError, Value
from pyoctlike.values.array_types import Doubles, Floats


def _distribution(values: Value, weights: Value | None, caller: str) -> tuple[Doubles, Doubles]:
    """Without weights, each value counts once."""
    v = real_array(values, caller)
    if v.ndim > 2 or 1 not in v.shape or not v.size:
        raise OctaveError(f"{caller}: {'DATA' if weights is None else 'V'} must be a vector")
    p = np.ones(v.size) if weights is None else real_array(weights, caller).ravel()
    if len(p) != v.size:
        raise OctaveError(f"{caller}: P must be a vector with length (V) elements")
    if np.isnan(v).any() or not ((p >= 0).all() and p.any()):
        raise OctaveError(f"{caller}: P must be a nonzero, non-negative vector, and V have no NaN")
    return v.ravel(), p


def _evaluated(caller: str, points: Value, values: Value, weights: Value | None) -> Floats:
    x, (v, p) = real_array(points, caller), _distribution(values, weights, caller)
    is_single = any(e is not None and e.array.dtype == "f" for e in (points, values, weights))

    def rounded(numbers: Doubles) -> Doubles:
        return numbers.astype(np.float32).astype(float) if is_single else numbers

    x, v = rounded(x), rounded(v)
    v, places = np.unique(v, return_inverse=True)
    p = np.bincount(places, p).astype(float)
    totals = rounded(np.append(0, p.cumsum()) / p.sum())
    if caller.endswith("inv"):
        found = v[np.clip(totals.searchsorted(x) - 1, 0, len(v) - 1)]
        found = np.where((x >= 0) & (x <= 1), found, np.nan)
    elif caller.endswith("cdf"):
        found = totals[v.searchsorted(x, "right")]
    else:
        at = np.minimum(v.searchsorted(x), len(v) - 1)
        found = np.where(v[at] == x, p[at] / p.sum(), 0)
    return np.where(np.isnan(x), np.nan, found).astype(np.float32 if is_single else float)


def _drawn(caller: str, values: Value, weights: Value | None, sizes: tuple[Value, ...]) -> Result:
    p = _distribution(values, weights, caller)[1]
    shares = rand(*(sizes or values.array.shape)).array
    return values.array.ravel()[(p.cumsum() / p.sum())[:-1].searchsorted(shares, "right")]


@builtin
def discrete_pdf(x: Value, v: Value, p: Value) -> Result:
    """discrete_pdf(x, v, p): the probability of x, where the values v have the weights p."""
    return _evaluated("discrete_pdf", x, v, p)


@builtin
def discrete_cdf(x: Value, v: Value, p: Value) -> Result:
    """discrete_cdf(x, v, p): the probability of at most x."""
    return _evaluated("discrete_cdf", x, v, p)


@builtin
def discrete_inv(x: Value, v: Value, p: Value) -> Result:
    """discrete_inv(x, v, p): the least value up to which the probability is x or more."""
    return _evaluated("discrete_inv", x, v, p)


@builtin(effects="random")
def discrete_rnd(v: Value, p: Value, *sizes: Value) -> Result:
    """discrete_rnd(v, p, m, n): random choices among the values v, with the weights p."""
    return _drawn("discrete_rnd", v, p, sizes)


@builtin
def empirical_pdf(x: Value, data: Value) -> Result:
    """empirical_pdf(x, data): the share of the data that equals x."""
    return _evaluated("empirical_pdf", x, data, None)


@builtin
def empirical_cdf(x: Value, data: Value) -> Result:
    """empirical_cdf(x, data): the share of the data that is at most x."""
    return _evaluated("empirical_cdf", x, data, None)


@builtin
def empirical_inv(x: Value, data: Value) -> Result:
    """empirical_inv(x, data): the least datum up to which the share of the data is x or more."""
    return _evaluated("empirical_inv", x, data, None)


@builtin(effects="random")
def empirical_rnd(data: Value, *sizes: Value) -> Result:
    """empirical_rnd(data, m, n): random choices among the data."""
    return _drawn("empirical_rnd", data, None, sizes)
