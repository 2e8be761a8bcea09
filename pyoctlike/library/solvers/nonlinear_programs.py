"""Nonlinear programming"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.linear_programs import qp
from pyoctlike.library.solvers.problem import function_argument
from pyoctlike.optimize.arithmetic import EPS
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Value,
    elements,
    from_array,
    full_value,
    has_numbers,
    warn,
)
from pyoctlike.values.array_types import Doubles

_CONVERGED, _UPDATE_FAILED, _AT_LIMIT, _SMALL_STEP = 101, 102, 103, 104
_ROOT_EPS = math.sqrt(EPS)
_norm = np.linalg.norm


class _Mapping:
    """A user's function of x with a vector of results, and the derivatives that it comes with."""

    def __init__(self, given: Value, role: str) -> None:
        parts = elements(given) if isinstance(given, Cell) else [] if is_empty(given) else [given]
        if any(has_numbers(each) and each.array.dtype.kind == "f" for each in parts):
            raise OctaveError(f"sqp: invalid {role} function")
        self.functions = [function_argument(each, "sqp") for each in parts]

    def derivative(self, order: int, x: Doubles) -> Doubles:
        return real_array(full_value(self.functions[order](from_array(x[:, None].copy()))), "sqp")

    def __call__(self, x: Doubles) -> Doubles:
        return self.derivative(0, x).ravel("F") if self.functions else np.zeros(0)

    def jacobian(self, x: Doubles, here: Doubles) -> Doubles:
        if not here.size:
            return np.zeros((0, len(x)))
        if len(self.functions) > 1:
            found = self.derivative(1, x)
            if found.size != len(here) * len(x) or (len(here) > 1 and len(found) != len(here)):
                raise OctaveError(f"sqp: a gradient must be {len(here)}x{len(x)}")
            return found.reshape(len(here), len(x))
        # A fixed step would be lost in the rounding of a large x.
        steps = np.maximum(_ROOT_EPS, 1e3 * np.spacing(np.abs(x)))
        return np.column_stack([(self(x + row) - here) / row.sum() for row in np.diag(steps)])


class _Point(NamedTuple):
    x: Doubles
    cost: float
    equalities: Doubles
    # They hold where they are not negative. The bounds come last.
    inequalities: Doubles

    @property
    def violation(self) -> float:
        return float(np.abs(self.equalities).sum() - np.minimum(self.inequalities, 0).sum())


def _bound(given: Value, count: int, default: float, role: str) -> Doubles:
    if is_empty(given):
        return np.full(count, default)
    if not has_numbers(given) or given.array.size not in (1, count):
        raise OctaveError(f"sqp: invalid {role} bound")
    return np.resize(real_array(given, "sqp"), count)


class _Problem:
    def __init__(
        self, objective: _Mapping, equal: _Mapping, above: _Mapping, low: Doubles, high: Doubles
    ) -> None:
        self.objective, self.equal, self.above, self.calls = objective, equal, above, 0
        floors, unit = np.concatenate([low, -high]), np.eye(len(low))
        self.bound_rows = np.vstack([unit, -unit])[floors > -np.inf]
        self.floors = floors[floors > -np.inf]

    def at(self, x: Doubles) -> _Point:
        self.calls += 1
        if (cost := self.objective(x)).size != 1:
            raise OctaveError("sqp: the objective function must give one number")
        slack = np.concatenate([self.above(x), self.bound_rows @ x - self.floors])
        return _Point(x, cost.item(), self.equal(x), slack)

    def slopes(self, point: _Point) -> tuple[Doubles, Doubles]:
        """The cost's gradient, and a row for that of each constraint."""
        x, own = point.x, point.inequalities[: len(point.inequalities) - len(self.floors)]
        rows = self.equal.jacobian(x, point.equalities), self.above.jacobian(x, own)
        gradient = self.objective.jacobian(x, np.array([point.cost]))[0]
        return gradient, np.vstack([*rows, self.bound_rows])

    def hessian(self, x: Doubles) -> Doubles | None:
        if len(self.objective.functions) < 3:
            return None
        given = self.objective.derivative(2, x)
        if given.shape != (len(x), len(x)):
            raise OctaveError(f"sqp: the Hessian must be {len(x)}x{len(x)}")
        return given


def _convexified(model: Doubles) -> Doubles:
    """With positive curvature, each step leads downhill."""
    values, vectors = np.linalg.eigh((model + model.T) / 2)
    least = 1e-14 * (np.abs(values).max() or 1e14)
    return model if values[0] > least else vectors * np.maximum(np.abs(values), least) @ vectors.T


def _quadratic_step(
    point: _Point, model: Doubles, gradient: Doubles, rows: Doubles
) -> tuple[Doubles, Doubles]:
    """The step and its multipliers. Linear constraints that conflict are met only in part."""
    from scipy.optimize import linprog

    count, size = len(point.equalities), len(point.x)
    needs = -np.concatenate([point.equalities, point.inequalities])

    def solved(start: Doubles) -> tuple[Doubles, Doubles] | None:
        parts = start[:, None], model, gradient[:, None], rows[:count], needs[:count, None]
        bounded = needs[count:, None], rows[count:]
        step, _, info, prices = qp(
            *map(from_array, parts), EMPTY, EMPTY, *map(from_array, bounded), EMPTY, nargout=4
        )
        is_solved = prices.array.size == len(needs) and info.field("info").array.item() in (0, 3)
        return (step.array.ravel(), prices.array.ravel()) if is_solved else None

    if found := solved(np.zeros(size)):
        return found
    warn("sqp: QP subproblem is infeasible", "Octave:SQP-QP-subproblem")
    both = np.vstack([rows, -rows[:count]]), np.concatenate([needs, -needs[:count]])
    weights = np.append(np.zeros(size), np.ones(len(both[1])))
    limits = [(None, None)] * size + [(0, None)] * len(both[1])
    nearest = linprog(weights, -np.hstack([both[0], np.eye(len(both[1]))]), -both[1], bounds=limits)
    start = nearest.x[:size] if nearest.success else np.zeros(size)
    reached = rows @ start
    needs = np.concatenate([reached[:count], np.minimum(reached, needs)[count:]])
    return solved(start) or (start, np.ones(len(needs)))


def _along(
    at: Callable[[Doubles], _Point], point: _Point, step: Doubles, slope: float, penalty: float
) -> _Point:
    """Backtracks until the cost, with a penalty on the violation, has fallen enough."""
    merit, rate = point.cost + penalty * point.violation, slope - penalty * point.violation
    length = 1.0
    while True:
        trial = at(point.x + length * step)
        if trial.cost + penalty * trial.violation <= merit + 0.25 * length * rate:
            return trial
        length *= 0.45
        if not length * _norm(step) > EPS * (_norm(point.x) + EPS):
            return point


def _damped_bfgs(model: Doubles, moved: Doubles, change: Doubles) -> Doubles:
    """Powell's damping keeps the model positive definite."""
    image = model @ moved
    curvature, seen = moved @ image, moved @ change
    if seen < 0.2 * curvature:
        share = 0.8 * curvature / (curvature - seen)
        change = share * change + (1 - share) * image
    return model - np.outer(image, image) / curvature + np.outer(change, change) / (moved @ change)


def _minimized(
    problem: _Problem, x: Doubles, most: float, tolerance: float
) -> tuple[_Point, int, int, Doubles]:
    """Nocedal and Wright's line search SQP. Gives the point, code, count and multipliers."""
    point = problem.at(x)
    gradient, rows = problem.slopes(point)
    model, prices, count = np.eye(len(x)), np.full(len(rows), 100.0), len(point.equalities)
    iteration = 0
    while (iteration := iteration + 1) < most:
        if not all(np.isfinite(each).all() for each in (gradient, rows, point.violation)):
            raise OctaveError("sqp: the objective or a constraint is not finite near x")
        unmet = gradient - rows.T @ prices, point.equalities, prices[count:] * point.inequalities
        is_feasible = (point.inequalities >= 0).all() and (prices[count:] >= 0).all()
        if is_feasible and max(map(_norm, unmet)) < tolerance:
            return point, _CONVERGED, iteration, prices
        model = _convexified(model if (given := problem.hessian(point.x)) is None else given)
        step, prices = _quadratic_step(point, model, gradient, rows)
        penalty = np.abs(prices).max(initial=0) + _ROOT_EPS
        new = _along(problem.at, point, step, float(gradient @ step), penalty)
        moved = new.x - point.x
        if _norm(moved) < tolerance * _norm(point.x) or not moved.any():
            return point, _SMALL_STEP, iteration, prices
        new_gradient, new_rows = problem.slopes(new)
        change = new_gradient - gradient - (new_rows - rows).T @ prices
        point, gradient, rows = new, new_gradient, new_rows
        if given is None and not np.isfinite(model := _damped_bfgs(model, moved, change)).all():
            return point, _UPDATE_FAILED, iteration, prices
    return point, _AT_LIMIT, iteration, prices


@builtin
def sqp(x0: Value, phi: Value, *more: Value) -> Result:
    """[x, obj, info, iter, nf, lambda] = sqp(x0, phi, g, h, lb, ub, maxiter, tol): minimises phi.

    The constraints are g(x) = 0, h(x) >= 0 and lb <= x <= ub. In place of a function, a cell may
    hold it and its derivatives. `info` is 101 at a solution, 102 if the model's update failed, 103
    after `maxiter` iterations, and 104 if the step has become too small. Near the solution rounding
    decides between 101 and 104, so that and the two counts need not be Octave's.
    """
    if len(more) > 6 or len(more) == 3:
        raise OctaveError("Invalid call to sqp", "Octave:invalid-fun-call")
    g, h, lb, ub, most, tolerance = [*more, *[EMPTY] * 6][:6]
    if not has_numbers(x0) or x0.array.size not in x0.array.shape or is_empty(x0):
        raise OctaveError("sqp: X0 must be a vector")
    x, objective = real_array(x0, "sqp").ravel(), _Mapping(phi, "objective")
    if not objective.functions:
        raise OctaveError("sqp: invalid objective function")
    low, high = _bound(lb, len(x), -np.inf, "lower"), _bound(ub, len(x), np.inf, "upper")
    if (low > high).any():
        raise OctaveError("sqp: upper bound smaller than lower bound")
    limit = 100.0 if is_empty(most) else number_argument(most, "sqp", "MAXITER")
    if not (limit > 0 and limit == np.floor(limit)):
        raise OctaveError("sqp: invalid number of maximum iterations")
    tol = _ROOT_EPS if is_empty(tolerance) else number_argument(tolerance, "sqp", "TOLERANCE")
    if not tol > 0:
        raise OctaveError("sqp: invalid value for TOLERANCE")
    constraints = _Mapping(g, "equality constraint"), _Mapping(h, "inequality constraint")
    problem = _Problem(objective, *constraints, low, high)
    point, code, iterations, prices = _minimized(problem, x, limit, tol)
    return point.x[:, None], point.cost, code, iterations, problem.calls, prices[:, None]
