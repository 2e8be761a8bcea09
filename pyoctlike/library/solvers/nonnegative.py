"""Least squares without negative coefficients."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, real_array
from pyoctlike.library.define import builtin
from pyoctlike.library.linear_algebra.operands import epsilon, matrix_argument, square_argument
from pyoctlike.library.solvers.problem import Options, asks_for_defaults, default_options
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Struct,
    Value,
    from_array,
    invalid_call,
    unsupported,
)
from pyoctlike.values.array_types import Doubles

_MOST_STEPS = 100_000


def _lawson_hanson(
    c: Doubles, d: Doubles, x: Doubles, tolerance: float, most: float
) -> tuple[Doubles, Doubles, int]:
    """The solution, its multipliers, and the number of least-squares problems that it took."""
    is_free, steps, prices = x > 0, 0, np.zeros_like(x)
    while steps < most:
        steps += 1
        trial = np.zeros_like(x)
        trial[is_free] = np.linalg.lstsq(c[:, is_free], d, rcond=None)[0]
        if (falling := np.flatnonzero(trial < 0)).size:
            shares = x[falling] / (x[falling] - trial[falling])
            x = x + shares.min() * (trial - x)
            blocked = falling[shares == shares.min()]
            x[blocked], is_free[blocked] = 0, False
            continue
        x = trial
        prices = np.where(is_free, 0, c.T @ (d - c @ x))
        if not (prices > tolerance).any():
            # Octave solves once more where C is not wide, and counts that.
            return x, prices, steps + (len(c) >= c.shape[1] and steps < most)
        is_free[prices.argmax()] = True
    return x, np.where(is_free, 0, prices), steps


@builtin
def lsqnonneg(
    matrix: Value,
    right: Value | None = None,
    start: Value = EMPTY,
    settings: Value = EMPTY,
    *,
    nargout: int,
) -> object:
    """[x, resnorm, residual, flag, output, lambda] = lsqnonneg(c, d, x0, options): x >= 0.

    It minimises norm(c * x - d). The options are MaxIter and TolX.
    """
    if right is None:
        if asks_for_defaults(matrix):
            return default_options("lsqnonneg")
        raise invalid_call("lsqnonneg")
    c, d = matrix_argument(matrix, "lsqnonneg", "C"), matrix_argument(right, "lsqnonneg", "D")
    if d.shape != (len(c), 1):
        raise OctaveError("lsqnonneg: D must be a column with as many rows as C")
    if not all(each.dtype.kind == "f" and np.isfinite(each).all() for each in (c, d)):
        raise unsupported("lsqnonneg with complex numbers, Inf or NaN")
    options, count = Options(settings, "lsqnonneg"), c.shape[1]
    x = (
        np.zeros(count)
        if is_empty(start)
        else np.maximum(real_array(start, "lsqnonneg").ravel(), 0)
    )
    if len(x) != count:
        raise OctaveError("lsqnonneg: X0 must have an element for each column of C")
    more: tuple[object, ...] = ()
    if nargout < 4 and c.size and not (x.any() or options.given):
        from scipy.optimize import nnls

        x = nnls(c, d[:, 0], maxiter=_MOST_STEPS)[0]
    else:
        noise = 10 * epsilon(c) * np.abs(c).sum(0).max(initial=0) * max(c.shape)
        most = options.number("MaxIter", _MOST_STEPS)
        x, prices, steps = _lawson_hanson(c, d[:, 0], x, options.number("TolX", noise), most)
        output = Struct(algorithm="nnls", iterations=steps)
        more = (steps if steps < most else 0, output, prices[:, None])
    residual = d - c @ x[:, None]
    return x[:, None], float(np.vdot(residual, residual)), residual, *more


@builtin
def pqpnonneg(
    matrix: Value, linear: Value | None = None, start: Value = EMPTY, settings: Value = EMPTY
) -> object:
    """[x, value, flag, output, lambda] = pqpnonneg(c, d, x0, options): minimises for x >= 0.

    The function is x' * c * x / 2 + d' * x, with c symmetric and positive definite.
    """
    if linear is None:
        if asks_for_defaults(matrix):
            return default_options("lsqnonneg")
        raise invalid_call("pqpnonneg")
    c, d = square_argument(matrix, "pqpnonneg", "C"), matrix_argument(linear, "pqpnonneg", "D")
    if d.shape != (len(c), 1):
        raise OctaveError("pqpnonneg: D must be a column with as many rows as C")
    try:
        lower = np.linalg.cholesky(c)
    except np.linalg.LinAlgError:
        raise OctaveError("pqpnonneg: C must be symmetric positive definite") from None
    # The same function, but for a constant, is half of norm(lower' * x + lower \ d)^2.
    factors = from_array(lower.T), from_array(-np.linalg.solve(lower, d))
    x, _, _, flag, output, prices = lsqnonneg(*factors, start, settings, nargout=6)
    output = Struct(algorithm="nnls-pqp", iterations=output.field("iterations"))
    return x, (x.array.T @ (c @ x.array / 2 + d)).item(), flag, output, prices
