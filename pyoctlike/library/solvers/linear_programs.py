"""Linear and quadratic programming"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, real_array, text_argument
from pyoctlike.library.define import builtin
from pyoctlike.values import OctaveError, Struct, Text, Value, from_array, numbers, unsupported

_GLPK_OPTIMAL = 5
_QP_INFEASIBLE = 6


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


@builtin
def glpk(c: Value, a: Value, b: Value, *more: Value) -> tuple[Any, ...]:
    """[x, value, errnum, extra] = glpk(c, a, b, lb, ub, ctype, vartype, sense): a linear program.

    Of several equally good solutions, it may find another than Octave does.
    """
    from scipy.optimize import linprog

    lb, ub, ctype, vartype, sense = [*more, *[None] * 5][:5]
    cost = _rows(from_array(numbers(c, "glpk").reshape(1, -1)), c.array.size, "glpk", "C").ravel()
    matrix = _rows(a, len(cost), "glpk", "A")
    limits = _vector(b, len(matrix), 0, "glpk", "B")
    if np.isinf(limits).any() or not cost.size:
        raise OctaveError("glpk: B must be finite, and C must not be empty")
    bounds = [_vector(lb, len(cost), 0, "glpk", "LB"), _vector(ub, len(cost), np.inf, "glpk", "UB")]
    kinds = _letters(ctype, len(matrix), "SUDLF", "CTYPE")
    is_whole = _letters(vartype, len(cost), "CI", "VARTYPE") == "I"
    direction = 1.0 if sense is None or is_empty(sense) else number_argument(sense, "glpk", "SENSE")
    if direction not in (1, -1):
        raise OctaveError("glpk: SENSE must be 1 or -1")
    signs = np.where(kinds == "L", -1.0, 1.0)
    is_equal, is_bound = kinds == "S", np.isin(kinds, list("UDL"))
    signed = matrix * signs[:, None], limits * signs
    found = linprog(
        direction * cost,
        *(each[is_bound] for each in signed),
        *(each[is_equal] for each in signed),
        np.column_stack(bounds),
        integrality=is_whole,
    )
    if not found.success:
        # GLPK's codes for no feasible solution, and for one without bound.
        code = 10 if found.status == 2 else 11
        return np.full((len(cost), 1), np.nan), np.nan, code, Struct({"time": 0, "status": -1})
    x, extra = np.where(is_whole, found.x.round(), found.x) + 0.0, {}
    if not is_whole.any():
        prices = np.zeros(len(matrix))
        prices[is_bound], prices[is_equal] = found.ineqlin.marginals, found.eqlin.marginals
        reduced = found.lower.marginals + found.upper.marginals
        for name, each in (("lambda", prices * signs), ("redcosts", reduced)):
            extra[name] = from_array(direction * each[:, None] + 0.0)
    return x[:, None], cost @ x, 0, Struct({**extra, "time": 0, "status": _GLPK_OPTIMAL})


def _active_set(
    hessian: Any, linear: Any, rows: Any, floors: Any, equalities: int, x: Any
) -> tuple[Any, Any, int]:
    """From a feasible x, with `rows @ x >= floors`, of which the first few hold with equality."""
    from scipy.linalg import null_space

    active, tolerance = list(range(equalities)), 1e-10
    for iteration in range(1, 50 * (len(x) + len(rows))):
        slope = hessian @ x + linear
        free = null_space(rows[active]) if active else np.eye(len(x))
        reduced, downhill = free.T @ hessian @ free, -free.T @ slope
        newton = np.linalg.lstsq(reduced, downhill, rcond=None)[0] if free.size else downhill
        # Where there is no curvature, only a constraint ends the step.
        flat = downhill - reduced @ newton
        is_flat = np.linalg.norm(flat) > tolerance * (1 + np.linalg.norm(slope))
        step = free @ (flat if is_flat else newton)
        if np.linalg.norm(step) <= tolerance * (1 + np.linalg.norm(x)):
            prices = np.zeros(len(rows))
            prices[active] = np.linalg.lstsq(rows[active].T, slope, rcond=None)[0]
            if prices[equalities:].min(initial=0) >= -tolerance:
                return x, prices, iteration
            active.remove(equalities + int(prices[equalities:].argmin()))
            continue
        rates = rows @ step
        is_closing = rates < -tolerance * np.linalg.norm(step) * np.linalg.norm(rows, axis=1)
        is_closing[active] = False
        room = np.where(is_closing, (floors - rows @ x) / np.where(is_closing, rates, 1), np.inf)
        length = min(room.min(initial=np.inf), np.inf if is_flat else 1.0)
        if length == np.inf:
            raise OctaveError("qp: the objective has no lower bound")
        x = x + max(length, 0) * step
        if is_flat or length < 1:
            active.append(int(room.argmin()))
    raise OctaveError("qp: the active constraints did not settle")


@builtin
def qp(x0: Value, h: Value, *more: Value) -> tuple[Any, ...]:
    """[x, value, info, lambda] = qp(x0, H, q, A, b, lb, ub, low, Ain, high): a convex program.

    Minimises x'*H*x/2 + q'*x, where A*x = b, lb <= x <= ub and low <= Ain*x <= high.
    """
    from scipy.optimize import linprog

    given = [each for each in more if not isinstance(each, Struct)]
    q, a, b, lb, ub, low, inner, high = [*given, *[None] * 8][:8]
    count = len(numbers(h, "qp"))
    if not count:
        raise OctaveError("qp: H must not be empty")
    hessian = _rows(h, count, "qp", "H")
    hessian = (hessian + hessian.T) / 2
    if np.linalg.eigvalsh(hessian).min(initial=0) < -1e-9 * np.abs(hessian).max(initial=0):
        raise unsupported("qp with an H that is not positive semidefinite")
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
    x, prices, steps = _active_set(
        hessian, linear, np.vstack(rows), np.hstack(floors), len(equal), x
    )
    info = Struct({"solveiter": steps, "info": 0})
    return x[:, None], x @ hessian @ x / 2 + linear @ x, info, prices[:, None]
