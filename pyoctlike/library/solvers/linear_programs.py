"""Linear and quadratic programming"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, real_array, text_argument
from pyoctlike.library.arrays.constants import NA
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import Options, asks_for_defaults
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Struct,
    Text,
    Value,
    from_array,
    invalid_call,
    numbers,
    unsupported,
)
from pyoctlike.values.array_types import Doubles, Numbers

_GLPK_OPTIMAL = 5
_QP_UNBOUNDED, _QP_AT_LIMIT, _QP_INFEASIBLE = 2, 3, 6


def _vector(given: Value | None, count: int, default: float, caller: str, role: str) -> Any:
    if given is None or is_empty(given):
        return np.full(count, default)
    vector = numbers(given, caller).real.ravel().astype(float)
    if vector.size != count or np.isnan(vector).any():
        raise OctaveError(f"{caller}: {role} must be a real vector of {count} elements")
    return vector


def _rows(given: Value | None, count: int, caller: str, role: str) -> Any:
    if given is None or is_empty(given):
        return np.zeros((0, count))
    matrix = real_array(given, caller)
    if matrix.shape[1:] != (count,) or not np.isfinite(matrix).all():
        raise OctaveError(f"{caller}: {role} must be a finite matrix of {count} columns")
    return matrix


def _letters(given: Value | None, count: int, allowed: str, role: str) -> Any:
    """The first of `allowed` is the default."""
    if given is None or is_empty(given):
        return np.full(count, allowed[0])
    is_column = isinstance(given, Text) and len(given.array) > 1
    letters = text_argument(given.T if is_column else given, "glpk", role)
    if len(letters) != count or set(letters) - set(allowed):
        raise OctaveError(f"glpk: {role} must be {count} of the letters {allowed}")
    return np.array(list(letters))


def _highs_options(param: Value | None) -> dict[str, float]:
    """GLPK's limits and tolerances. Its choices of method lead to the same optimum."""
    if not (is_empty(param) or isinstance(param, Struct)):
        raise OctaveError("glpk: PARAM must be a structure")
    options = Options(param, "glpk")
    for name in sorted(options.given.keys() & {"objll", "objul", "tolint", "tolobj", "tolpiv"}):
        raise unsupported(f'glpk\'s parameter "{name}"')
    if options.number("msglev", 1) > 1 or options.number("save", 0):
        raise unsupported("glpk's report of its progress, or its copy of the problem,")
    return {
        "maxiter": int(min(options.number("itlim", np.inf), 2**31 - 1)),
        "time_limit": options.number("tmlim", np.inf) / 1000,
        "primal_feasibility_tolerance": max(options.number("tolbnd", 1e-7), 1e-10),
        "dual_feasibility_tolerance": max(options.number("toldj", 1e-7), 1e-10),
    }


@builtin
def glpk(c: Value, a: Value, b: Value, *more: Value) -> Result:
    """[x, value, errnum, extra] = glpk(c, a, b, lb, ub, ctype, vartype, sense, param).

    Solves a linear program. Of several equally good solutions, it may find another than
    Octave does.
    """
    from scipy.optimize import linprog

    if len(more) > 6:
        raise invalid_call("glpk")
    lb, ub, ctype, vartype, sense, param = [*more, *[None] * 6][:6]
    cost = _rows(from_array(numbers(c, "glpk").reshape(1, -1)), c.array.size, "glpk", "C").ravel()
    matrix = _rows(a, len(cost), "glpk", "A")
    limits = _vector(b, len(matrix), 0, "glpk", "B")
    if np.isinf(limits).any() or not cost.size:
        raise OctaveError("glpk: B must be finite, and C must not be empty")
    bounds = [_vector(lb, len(cost), 0, "glpk", "LB"), _vector(ub, len(cost), np.inf, "glpk", "UB")]
    # An infinite bound is no bound, whatever its sign.
    bounds = [
        np.where(np.isinf(each), sign * np.inf, each)
        for sign, each in zip((-1, 1), bounds, strict=True)
    ]
    kinds = _letters(ctype, len(matrix), "SUDLF", "CTYPE")
    is_whole = _letters(vartype, len(cost), "CI", "VARTYPE") == "I"
    maximises = sense is not None and not is_empty(sense) and number_argument(sense, "glpk") < 0
    direction = -1.0 if maximises else 1.0
    # "D" bounds a row on both sides, so it stands twice.
    is_equal, above, below = kinds == "S", np.isin(kinds, list("UD")), np.isin(kinds, list("LD"))
    found = linprog(
        direction * cost,
        np.vstack([matrix[above], -matrix[below]]),
        np.append(limits[above], np.where(kinds == "D", limits, -limits)[below]),
        matrix[is_equal],
        limits[is_equal],
        np.column_stack(bounds),
        integrality=is_whole,
        options=_highs_options(param),
    )
    if found.success:
        x, code, status = np.where(is_whole, found.x.round(), found.x) + 0.0, 0, _GLPK_OPTIMAL
    else:
        # GLPK's codes for a limit, for no feasible solution, and for one without bound.
        limit = 9 if "Time limit" in found.message else 8
        x, code, status = np.full(len(cost), NA.real), {1: limit, 2: 10}.get(found.status, 11), -1
    extra = {}
    if not is_whole.any():
        prices, reduced = np.full(len(matrix), NA.real), x
        if found.success:
            upper, lower = np.split(found.ineqlin.marginals, [above.sum()])
            prices[:] = 0
            prices[above], prices[is_equal] = upper, found.eqlin.marginals
            prices[below] -= lower
            reduced = found.lower.marginals + found.upper.marginals
        for name, each in (("lambda", prices), ("redcosts", reduced)):
            extra[name] = from_array(direction * each[:, None] + 0.0)
    value = cost @ x if found.success else NA.real
    return x[:, None], value, code, Struct({**extra, "time": 0, "status": status})


def _active_set(
    hessian: Numbers,
    linear: Numbers,
    rows: Doubles,
    floors: Doubles,
    equalities: int,
    x: Numbers,
    options: Options,
) -> tuple[Numbers, Numbers, int, int]:
    """From a feasible x, with `rows @ x >= floors`, of which the first few hold with equality.

    Gives the last point, its multipliers, the number of iterations, and qp's code.
    """
    from scipy.linalg import null_space

    active, tolerance = list(range(equalities)), 1e-10
    most = int(min(options.number("MaxIter", max(200, 50 * (len(x) + len(rows)))), 2**31))
    prices = np.zeros(len(rows))
    for iteration in range(1, most + 1):
        slope = hessian @ x + linear
        free = null_space(rows[active]) if active else np.eye(len(x))
        reduced, downhill = free.T @ hessian @ free, -free.T @ slope
        newton = np.linalg.lstsq(reduced, downhill, rcond=None)[0] if free.size else downhill
        # Where there is no curvature, only a constraint ends the step.
        flat = downhill - reduced @ newton
        is_flat = np.linalg.norm(flat) > tolerance * (1 + np.linalg.norm(slope))
        step = free @ (flat if is_flat else newton)
        is_short = np.abs(step).max() < options.number("TolX", 0) and not is_flat
        if is_short or np.linalg.norm(step) <= tolerance * (1 + np.linalg.norm(x)):
            prices = np.zeros(len(rows))
            prices[active] = np.linalg.lstsq(rows[active].T, slope, rcond=None)[0]
            if prices[equalities:].min(initial=0) >= -tolerance:
                return x, prices, iteration, _QP_AT_LIMIT * (iteration == most)
            active.remove(equalities + int(prices[equalities:].argmin()))
            continue
        rates = rows @ step
        is_closing = rates < -tolerance * np.linalg.norm(step) * np.linalg.norm(rows, axis=1)
        is_closing[active] = False
        room = np.where(is_closing, (floors - rows @ x) / np.where(is_closing, rates, 1), np.inf)
        length = min(room.min(initial=np.inf), np.inf if is_flat else 1.0)
        if length == np.inf:
            return x, prices, iteration, _QP_UNBOUNDED
        x = x + max(length, 0) * step
        if is_flat or length < 1:
            active.append(int(room.argmin()))
    return x, prices, most, _QP_AT_LIMIT


def _convex(h: Value, count: int) -> Numbers:
    hessian = _rows(h, count, "qp", "H")
    hessian = (hessian + hessian.T) / 2
    if np.linalg.eigvalsh(hessian).min(initial=0) < -1e-9 * np.abs(hessian).max(initial=0):
        raise unsupported("qp with an H that is not positive semidefinite")
    return hessian


def _from_feasible_point(
    x0: Value,
    h: Value,
    q: Value,
    a: Value,
    b: Value,
    inner: Value,
    low: Value,
    most: Value,
    tolerance: Value,
) -> Result:
    count = numbers(x0, "qp").size
    equal, above = _rows(a, count, "qp", "A"), _rows(inner, count, "qp", "A_IN")
    floors = [_vector(b, len(equal), 0, "qp", "B"), _vector(low, len(above), 0, "qp", "A_LB")]
    x, prices, steps, code = _active_set(
        _convex(h, count),
        _vector(q, count, 0, "qp", "Q"),
        np.vstack([equal, above]),
        np.hstack(floors),
        len(equal),
        _vector(x0, count, 0, "qp", "X0"),
        Options(Struct(MaxIter=most, TolX=tolerance), "qp"),
    )
    return x[:, None], prices[:, None], code, steps


builtin(
    "__qp__",
    _from_feasible_point,
    "__qp__(x0, H, q, A, b, Ain, low, maxit, tol): `qp` from a feasible point, as optim calls it.",
)


@builtin
def qp(x0: Value, h: Value | None = None, *more: Value) -> Result:
    """[x, value, info, lambda] = qp(x0, H, q, A, b, lb, ub, low, Ain, high): a convex program.

    Minimises x'*H*x/2 + q'*x, where A*x = b, lb <= x <= ub and low <= Ain*x <= high.
    A last argument holds the options MaxIter and TolX.
    """
    from scipy.optimize import linprog

    if h is None and asks_for_defaults(x0):
        return Struct(MaxIter=200, TolX=2.0**-26)
    has_options = bool(more) and isinstance(more[-1], Struct)
    given, options = (
        more[: len(more) - has_options],
        Options(more[-1] if has_options else None, "qp"),
    )
    if h is None or len(given) > 8:
        raise invalid_call("qp")
    q, a, b, lb, ub, low, inner, high = [*given, *[None] * 8][:8]
    count = len(numbers(h, "qp"))
    if not count:
        raise OctaveError("qp: H must not be empty")
    hessian = _convex(h, count)
    linear, equal = _vector(q, count, 0, "qp", "Q"), _rows(a, count, "qp", "A")
    rows, floors = [equal], [_vector(b, len(equal), 0, "qp", "B")]
    for matrix, least, most in (
        (np.eye(count), lb, ub),
        (_rows(inner, count, "qp", "A_IN"), low, high),
    ):
        below = _vector(least, len(matrix), -np.inf, "qp", "a lower bound")
        above = _vector(most, len(matrix), np.inf, "qp", "an upper bound")
        # Bounds that meet are an equality.
        is_fixed = below == above
        equal = rows[0] = np.vstack([equal, matrix[is_fixed]])
        floors[0] = np.append(floors[0], below[is_fixed])
        matrix, limits = matrix[~is_fixed], np.column_stack([below, -above])[~is_fixed].ravel()
        rows.append(np.stack([matrix, -matrix], 1).reshape(-1, count)[limits > -np.inf])
        floors.append(limits[limits > -np.inf])
    x, bounded = _vector(x0, count, 0, "qp", "X0"), (np.vstack(rows[1:]), np.hstack(floors[1:]))
    if (bounded[0] @ x < bounded[1]).any() or (equal @ x != floors[0]).any():
        start = linprog(np.zeros(count), -bounded[0], -bounded[1], equal, floors[0], (None, None))
        if not start.success:
            info = Struct({"solveiter": 0, "info": _QP_INFEASIBLE})
            return x[:, None], x @ hessian @ x / 2 + linear @ x, info, np.zeros((0, 0))
        x = start.x
    found, prices, steps, code = _active_set(
        hessian, linear, np.vstack(rows), np.hstack(floors), len(equal), x, options
    )
    if code == _QP_UNBOUNDED:
        found, steps = x, 0
    info = Struct({"solveiter": steps, "info": code})
    value = found @ hessian @ found / 2 + linear @ found
    return found[:, None], value, info, EMPTY if code == _QP_UNBOUNDED else prices[:, None]
