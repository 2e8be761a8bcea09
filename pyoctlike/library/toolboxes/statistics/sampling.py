"""The statistics package: random numbers"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, shape_arguments
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.random.draws import rand, rande, randg, randi, randn, randp, randperm
from pyoctlike.library.toolboxes.arguments import count, named, signal_axis, table, vector
from pyoctlike.library.toolboxes.statistics.distributions import covariance_factor, of_common_size
from pyoctlike.values import OctaveError, Value, from_array, numbers, unsupported
from pyoctlike.values.array_types import Doubles, Integers, Mask
from pyoctlike.values.calls import Function

_random = builtin(effects="random")


def _parameters(
    caller: str, given: Sequence[Value], sizes: Sequence[Value]
) -> tuple[list[Doubles], tuple[int, ...]]:
    parameters = of_common_size(given, caller)
    own = np.broadcast_shapes(*(each.shape for each in parameters))
    shape = shape_arguments(sizes, caller) if sizes or not own else own
    if own and own != shape:
        raise OctaveError(f"{caller}: the parameters must be scalar or of size SZ")
    _require(caller, np.isfinite(sum(parameters)))
    return parameters, shape


def _require(caller: str, is_in_range: Mask) -> None:
    if not is_in_range.all():
        raise unsupported(f"{caller} with a parameter outside its range")


def _drawn(generator: Function, parameter: Doubles, shape: tuple[int, ...]) -> Doubles:
    given = from_array(np.atleast_2d(parameter))
    return (generator(given) if parameter.ndim else generator(given, *shape)).array


@builtin(effects="random", numpy="drawn 2 {0} + {1} * rng.standard_normal({2})")
def normrnd(mu: Value, sigma: Value, *sizes: Value) -> Result:
    """normrnd(mu, sigma, rows, columns, ...): normal random numbers."""
    (mean, spread), shape = _parameters("normrnd", (mu, sigma), sizes)
    _require("normrnd", spread >= 0)
    return mean + spread * randn(*shape).array


@builtin(effects="random", numpy="drawn 2 np.exp({0} + {1} * rng.standard_normal({2}))")
def lognrnd(mu: Value, sigma: Value, *sizes: Value) -> Result:
    """lognrnd(mu, sigma, rows, columns, ...): lognormal random numbers."""
    (mean, spread), shape = _parameters("lognrnd", (mu, sigma), sizes)
    _require("lognrnd", spread > 0)
    return np.exp(mean + spread * randn(*shape).array)


@builtin(effects="random", numpy="drawn 2 {0} + ({1} - {0}) * rng.random({2})")
def unifrnd(a: Value, b: Value, *sizes: Value) -> Result:
    """unifrnd(a, b, rows, columns, ...): uniform random numbers between a and b."""
    (low, high), shape = _parameters("unifrnd", (a, b), sizes)
    _require("unifrnd", low <= high)
    return low + (high - low) * rand(*shape).array


@builtin(effects="random", numpy="drawn 1 np.ceil({0} * rng.random({1}))")
def unidrnd(n: Value, *sizes: Value) -> Result:
    """unidrnd(n, rows, columns, ...): random integers from 1 to n."""
    (most,), shape = _parameters("unidrnd", (n,), sizes)
    _require("unidrnd", (most > 0) & (most % 1 == 0))
    return np.ceil(most * rand(*shape).array)


@_random
def exprnd(mu: Value, *sizes: Value) -> Result:
    """exprnd(mu, rows, columns, ...): exponential random numbers with the mean mu."""
    (mean,), shape = _parameters("exprnd", (mu,), sizes)
    _require("exprnd", mean > 0)
    return mean * rande(*shape).array


@_random
def gamrnd(a: Value, b: Value, *sizes: Value) -> Result:
    """gamrnd(a, b, rows, columns, ...): gamma random numbers with the shape a and the scale b."""
    (form, scale), shape = _parameters("gamrnd", (a, b), sizes)
    _require("gamrnd", (form > 0) & (scale > 0))
    return scale * _drawn(randg, np.broadcast_arrays(form, scale)[0].copy(), shape)


@_random
def chi2rnd(df: Value, *sizes: Value) -> Result:
    """chi2rnd(df, rows, columns, ...): chi-squared random numbers."""
    (degrees,), shape = _parameters("chi2rnd", (df,), sizes)
    _require("chi2rnd", degrees > 0)
    return 2 * _drawn(randg, degrees / 2, shape)


@_random
def betarnd(a: Value, b: Value, *sizes: Value) -> Result:
    """betarnd(a, b, rows, columns, ...): beta random numbers."""
    forms, shape = _parameters("betarnd", (a, b), sizes)
    _require("betarnd", np.minimum(*forms) > 0)
    first, second = (_drawn(randg, each.copy(), shape) for each in np.broadcast_arrays(*forms))
    return first / (first + second)


@_random
def poissrnd(mean: Value, *sizes: Value) -> Result:
    """poissrnd(lambda, rows, columns, ...): Poisson random numbers."""
    (rate,), shape = _parameters("poissrnd", (mean,), sizes)
    _require("poissrnd", rate >= 0)
    return _drawn(randp, rate, shape)


@_random
def binornd(n: Value, p: Value, *sizes: Value) -> Result:
    """binornd(n, p, rows, columns, ...): binomial random numbers, for one n."""
    (trials, chance), shape = _parameters("binornd", (n, p), sizes)
    _require("binornd", (trials > 0) & (trials % 1 == 0) & (chance >= 0) & (chance <= 1))
    if trials.ndim:
        raise unsupported("binornd with an array of N")
    total = math.prod(shape)
    draws = rand(total, int(trials)).array.T if chance.ndim else rand(int(trials), total).array
    return (draws < chance.ravel("F")).sum(0, dtype=float).reshape(shape, order="F")


@_random
def mvnrnd(mu: Value, sigma: Value, n: Value | None = None) -> Result:
    """mvnrnd(mu, sigma), mvnrnd(mu, sigma, n): multivariate normal random rows."""
    means = table(mu, "mvnrnd")
    if means.shape[1] == 1 and numbers(sigma).shape[1] == len(means):
        means = means.T
    factor = covariance_factor(sigma, means.shape[1], "mvnrnd")
    rows = len(means) if n is None or is_empty(n) else count(n, "mvnrnd", "N")
    if len(means) not in (1, rows):
        raise OctaveError("mvnrnd: N must be the number of rows of MU")
    return randn(rows, len(factor)).array @ factor + means


def weighted_choice(weights: Doubles, number: int) -> Integers:
    return np.searchsorted(np.cumsum(weights / weights.sum())[:-1], rand(1, number).array.ravel())


@_random
def randsample(v: Value, k: Value, replace: Value | None = None, w: Value | None = None) -> Result:
    """randsample(n, k), randsample(v, k, true), randsample(v, k, true, w): k random elements."""
    items = vector(v, "randsample")
    if len(items) == 1:
        items = np.arange(1.0, count(v, "randsample", "N") + 1)
    number, repeats = count(k, "randsample", "K", 0), replace is not None and bool(replace)
    if w is not None and not is_empty(w):
        weights = vector(w, "randsample")
        if len(weights) != len(items) or (weights < 0).any() or not weights.sum() > 0:
            raise OctaveError("randsample: W must have a weight for each element")
        if not repeats:
            raise unsupported("randsample with weights and without replacement")
        chosen = weighted_choice(weights, number)
    elif repeats:
        chosen = (rand(1, number).array.ravel() * len(items)).astype(int)
    elif number > len(items):
        raise OctaveError("randsample: K must not exceed the size of the population")
    else:
        chosen = randperm(len(items), number).array.ravel().astype(int) - 1
    return items[chosen][None] if len(v.array) == 1 else items[chosen][:, None]


@_random
def datasample(data: Value, k: Value, *pairs: Value) -> Result:
    """[y, at] = datasample(data, k, "Replace", flag): k random elements, or rows of a matrix."""
    if len(pairs) % 2:
        raise unsupported("datasample along a given dimension")
    repeats, items = (
        named(pairs, ["replace"], "datasample").get("replace", True),
        table(data, "datasample"),
    )
    axis, number = signal_axis(items), count(k, "datasample", "K")
    if not repeats and number > items.shape[axis]:
        raise OctaveError("datasample: K must not exceed the number of available elements")
    size = items.shape[axis]
    chosen = (randi(size, number, 1) if repeats else randperm(size, number)).array
    return items.take(chosen.ravel().astype(int) - 1, axis), chosen
