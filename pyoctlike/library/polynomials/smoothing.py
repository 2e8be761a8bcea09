"""Splines fitted to noisy data"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, real_array, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.piecewise import Piecewise
from pyoctlike.runtime.functions import require
from pyoctlike.values import OctaveError, Value, invalid_call, unsupported
from pyoctlike.values.array_types import Doubles


def _breaks(given: Value, x: Doubles) -> Doubles:
    """A number of pieces shares the points out evenly."""
    if given.array.size > 1:
        return np.unique(real_array(given, "splinefit"))
    if (pieces := integer_argument(given, "splinefit", "P")) < 1:
        raise OctaveError("splinefit: P must be positive")
    return np.unique(np.quantile(x, np.linspace(0, 1, pieces + 1)))


@builtin
def splinefit(points: Value, values: Value, places: Value, *options: Value) -> Result:
    """splinefit(x, y, breaks, "order", n, "periodic", true): the spline nearest to the data.

    In place of the breaks, a number of pieces may stand.
    """
    from scipy.interpolate import BSpline
    from scipy.special import factorial

    if len(options) % 2:
        raise invalid_call("splinefit")
    names = [text_argument(each, "splinefit", "a property").lower() for each in options[::2]]
    settings = dict(zip(names, options[1::2], strict=True))
    for name in names:
        if name not in ("order", "periodic", "robust", "beta", "constraints"):
            raise OctaveError(f"splinefit: unrecognized property '{name}'")
    if "constraints" in settings or settings.get("robust"):
        raise unsupported("splinefit with constraints, or a robust one,")
    x, y = real_array(points, "splinefit").ravel(), real_array(values, "splinefit")
    if y.size != len(x) and y.shape[-1] != len(x):
        raise OctaveError("splinefit: the last dimension of Y must be as long as X")
    shape, columns = y.shape[:-1] if y.size > len(x) else (1,), y.reshape(-1, len(x), order="F").T
    is_known = np.isfinite(x) & np.isfinite(columns).all(axis=1)
    x, columns = x[is_known], columns[is_known]
    degree = integer_argument(settings["order"], "splinefit", "ORDER") if "order" in settings else 3
    if not len(x) or degree < 0 or len(breaks := _breaks(places, x)) < 2:
        raise OctaveError("splinefit: it needs points, two breaks and an order of 0 or more")
    pieces, period = len(breaks) - 1, breaks[-1] - breaks[0]
    turns, within = np.divmod(np.arange(-degree, pieces + degree + 1), pieces)
    knots, shared = breaks[within] + turns * period, np.eye(pieces + degree)
    if settings.get("periodic"):
        x = breaks[0] + (x - breaks[0]) % period
        shared = np.eye(pieces)[np.arange(pieces + degree) % pieces]
    design = BSpline.design_matrix(x, knots, degree, extrapolate=True) @ shared
    spline = BSpline(knots, shared @ np.linalg.lstsq(design, columns, rcond=None)[0], degree)
    terms = [spline(breaks[:-1], k) / factorial(k) for k in range(degree, -1, -1)]
    return Piecewise(breaks, np.array(terms), shape).struct()


@builtin
def ppjumps(pp: Value) -> Result:
    """ppjumps(pp): by how much a piecewise polynomial jumps at each inner break."""
    breaks, table, pieces, order, shape = (x.array for x in require("unmkpp")(pp, nargout=5))
    terms = table.reshape(int(pieces.item()), -1, int(order.item()))
    powers = np.diff(breaks.ravel())[:, None, None] ** np.arange(order.item())[::-1]
    jumps = terms[1:, :, -1] - (terms * powers).sum(axis=2)[:-1]
    return jumps.T.reshape((*shape.astype(int).ravel(), len(jumps)), order="F")
