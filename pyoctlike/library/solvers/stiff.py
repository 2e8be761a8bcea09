"""Stiff and implicit differential equations"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.differential import (
    INVALID,
    Problem,
    column,
    numeric_vector,
    problem_from,
    slope_function,
    slope_vector,
    solution_of,
    step_settings,
)
from pyoctlike.library.solvers.implicit_steps import (
    ROSENBROCK,
    BackwardDifferences,
    Partials,
    Residual,
    Rosenbrock,
    differenced,
)
from pyoctlike.library.solvers.problem import Options, doubles, function_argument
from pyoctlike.optimize.arithmetic import EPS
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Sparse,
    Text,
    Value,
    elements,
    full_value,
    has_numbers,
    invalid_call,
    unsupported,
)
from pyoctlike.values.array_types import Floats
from pyoctlike.values.calls import Callee


def _square(value: Value, problem: Problem, name: str) -> Any:
    caller, size = problem.options.caller, problem.start.size
    matrix = value.array * 1.0 if isinstance(value, Sparse) else doubles(value, caller)
    if matrix.shape != (size, size):
        raise OctaveError(f'{caller}: "{name}" must be a square matrix of order {size}', INVALID)
    return matrix


def _is_matrix(value: Value) -> bool:
    return isinstance(value, Sparse) or (has_numbers(value) and not isinstance(value, Text))


def _matrix_option(problem: Problem, name: str) -> Callable[[float, Floats], Any] | None:
    """The Mass or the Jacobian, which is a matrix or a function that gives one."""
    options, given = problem.options, problem.options.given.get(name)
    if given is None:
        return None
    if _is_matrix(given):
        constant = _square(given, problem, name)
        return lambda t, y: constant
    function = function_argument(given, options.caller, "t, y")
    reads_state = name != "Mass" or options.word("MStateDependence") != "none"
    return lambda t, y: _square(
        function(float(t), *[column(y)] * reads_state, *problem.extra), problem, name
    )


def _parts(problem: Problem) -> tuple[Callable[[float, Floats], Any], ...]:
    """The right side and the mass."""
    caller, size = problem.options.caller, problem.start.size
    function, unit = function_argument(problem.fcn, caller, "t, y"), sparse.eye_array(size).tocsc()
    return (
        lambda t, y: slope_vector(function(float(t), column(y), *problem.extra), size, caller),
        _matrix_option(problem, "Mass") or (lambda t, y: unit),
    )


@builtin
def ode23s(*arguments: Value, nargout: int) -> Result:
    """[t, y] = ode23s(fcn, trange, init, options): as `ode45`, for stiff equations.

    The method is Rosenbrock's. It reads the options Jacobian and Mass.
    """
    problem = problem_from(arguments, "ode23s")
    (slope, mass), size = _parts(problem), problem.start.size
    stepper = Rosenbrock(ROSENBROCK, slope, *step_settings(problem))
    if _is_matrix(problem.options.given.get("Mass", EMPTY)):
        stepper.mass, stepper.jacobian = mass(0, problem.start), _matrix_option(problem, "Jacobian")
    else:
        stepper.mass = np.eye(size)
        stepper.slope = slope_function(problem.fcn, size, problem.options, problem.extra)
    return solution_of(problem, stepper, nargout)


def _backward(
    problem: Problem, residual: Residual, partials: Partials | None, slope: Floats
) -> BackwardDifferences:
    caller = problem.options.caller
    abs_tol, rel_tol, _, longest, nonnegative = step_settings(problem)
    if nonnegative.size:
        raise unsupported(f"{caller} with the option NonNegative")
    if (highest := problem.options.number("MaxOrder", 5)) not in range(1, 6):
        raise OctaveError(f"{caller}: MaxOrder must be from 1 to 5", INVALID)
    if slope.size != problem.start.size:
        raise OctaveError(f"{caller}: Y0 and YP0 must have the same length", INVALID)
    return BackwardDifferences(residual, partials, slope, abs_tol, rel_tol, longest, int(highest))


@builtin
def ode15s(*arguments: Value, nargout: int) -> Result:
    """[t, y] = ode15s(fcn, trange, init, options): as `ode45`, for stiff equations, by BDF.

    It reads the options Jacobian, MaxOrder and Mass, which may be singular.
    """
    problem = problem_from(arguments, "ode15s")
    (slope, mass), jacobian = _parts(problem), _matrix_option(problem, "Jacobian")
    t, y, given = problem.times[0], problem.start, problem.options.given

    def partials(t: float, y: Floats, rate: Floats) -> tuple[Any, Any]:
        least = step_settings(problem)[0] * 1e6
        by_state = jacobian(t, y) if jacobian else differenced(lambda x: slope(t, x), y, least)
        return -by_state, mass(t, y)

    first = slope(t, y)
    if "InitialSlope" in given:
        first = numeric_vector(given["InitialSlope"], "ode15s", "InitialSlope")
    elif "Mass" in given:
        from scipy.sparse.linalg import lsqr

        first = lsqr(mass(t, y), first, atol=1e-12, btol=1e-12)[0]
    stepper = _backward(problem, lambda t, y, yp: mass(t, y) @ yp - slope(t, y), partials, first)
    return solution_of(problem, stepper, nargout)


class _ImplicitOptions(Options):
    """The Events of an implicit equation get y' too."""

    stepper: BackwardDifferences

    def function(self, name: str) -> Callee | None:
        found = super().function(name)
        if found is None or name != "Events":
            return found

        def events(*arguments: Any, nargout: int = 1) -> Any:
            t, y, *extra = arguments
            step = self.stepper.last
            slope = self.stepper.start_slope if step is None else step.slope_at(t)
            return found(t, y, column(slope), *extra, nargout=nargout)

        return events


def _residual(fcn: Value, size: int, caller: str, extra: Sequence[Value] = ()) -> Residual:
    function = function_argument(fcn, caller, "t, y, yp")
    return lambda t, y, yp: slope_vector(
        function(float(t), column(y), column(yp), *extra), size, caller
    )


@builtin
def ode15i(fcn: Value, span: Value, y0: Value, yp0: Value, *more: Value, nargout: int) -> Result:
    """[t, y] = ode15i(fcn, trange, y0, yp0, options): solves fcn(t, y, y') = 0, by BDF.

    The option Jacobian gives the derivatives by y and by y', as two outputs or in a cell.
    """
    problem = problem_from((fcn, span, y0, *more), "ode15i")
    options = _ImplicitOptions(None, "ode15i")
    options.given, given = problem.options.given, problem.options.given.get("Jacobian")

    def partials(t: float, y: Floats, yp: Floats) -> tuple[Any, Any]:
        if isinstance(given, Cell):
            pair = elements(given)
        else:
            function = function_argument(options.given["Jacobian"], "ode15i", "t, y, yp")
            pair = function(float(t), column(y), column(yp), *problem.extra, nargout=2)
        if len(pair) != 2:
            raise OctaveError('ode15i: invalid value assigned to field "Jacobian"', INVALID)
        return _square(pair[0], problem, "Jacobian"), _square(pair[1], problem, "Jacobian")

    residual = _residual(fcn, problem.start.size, "ode15i", problem.extra)
    slope = numeric_vector(yp0, "ode15i", "YP0")
    options.stepper = _backward(problem, residual, None if given is None else partials, slope)
    return solution_of(problem._replace(options=options), options.stepper, nargout)


@builtin
def decic(fcn: Value, t0: Value, *more: Value) -> Result:
    """[y0, yp0, residual] = decic(fcn, t0, y0, fixed_y0, yp0, fixed_yp0): a start for `ode15i`.

    It changes the elements that are not marked as fixed, until fcn(t0, y0, yp0) is 0.
    """
    if len(more) not in (4, 5):
        raise invalid_call("decic")
    if not has_numbers(t0) or t0.array.size != 1:
        raise OctaveError("decic: T0 must be a numeric scalar value", INVALID)
    y, slope = numeric_vector(more[0], "decic", "Y0"), numeric_vector(more[2], "decic", "YP0")
    marks = [doubles(full_value(each), "decic").ravel() for each in (more[1], more[3])]
    if len(y) != len(slope) or any(len(each) not in (0, len(y)) for each in marks):
        raise OctaveError(
            "decic: length of Y0, FIXED_Y0, YP0, and FIXED_YP0 must be equal", INVALID
        )
    if not all(np.isin(each, (0, 1)).all() for each in marks):
        raise OctaveError("decic: FIXED_Y0 and FIXED_YP0 must be boolean vectors", INVALID)
    is_free = np.concatenate([each == 0 if len(each) else np.ones(len(y), bool) for each in marks])
    if (~is_free).sum() > len(y):
        raise OctaveError("decic: cannot fix more than length (Y0) components", INVALID)
    residual, both = _residual(fcn, len(y), "decic"), np.concatenate([y, slope])

    def unmet(free: Floats) -> Floats:
        both[is_free] = free
        return residual(t0.array.item(), *np.split(both.copy(), 2))

    from scipy.optimize import least_squares

    found = least_squares(unmet, both[is_free], xtol=1e-15, ftol=1e-15, gtol=1e-15)
    left = unmet(found.x)
    return both[: len(y), None], both[len(y) :, None], left[:, None]


def _by_residuals(caller: str, fcn: Value, start: Value, slope: Value, times: Value) -> Result:
    """Its function takes x, x' and t. A second one, for the Jacobian, is not needed."""
    first = elements(fcn)[0] if isinstance(fcn, Cell) and fcn.array.size else fcn
    function = function_argument(first, caller, "x, xdot, t")
    x, rate = numeric_vector(start, caller, "X_0"), numeric_vector(slope, caller, "XDOT_0")
    if len(x) != len(rate):
        raise OctaveError(f"{caller}: X and XDOT_0 must have the same size")
    wanted, rows = numeric_vector(times, caller, "T").tolist(), [(x, rate)]
    if (np.diff(wanted) * (wanted[-1] - wanted[0]) <= 0).any():
        raise OctaveError(f"{caller}: the times must rise, or fall, throughout")

    def residual(t: float, y: Floats, yp: Floats) -> Floats:
        return slope_vector(function(column(y), column(yp), float(t)), len(x), caller)

    tolerance, span = math.sqrt(EPS), abs(wanted[-1] - wanted[0])
    stepper = BackwardDifferences(residual, None, rate, tolerance, tolerance, span)
    length = stepper.first_length(wanted[0], x)
    for step in stepper.steps(wanted[0], wanted[-1], x, length) if span else ():
        while len(rows) < len(wanted) and (wanted[len(rows)] - step.t1) * (step.t1 - step.t0) <= 0:
            rows.append((step.at(np.array([t := wanted[len(rows)]]))[0], step.slope_at(t)))
    if len(rows) < len(wanted):
        raise OctaveError(f"{caller}: the step became too small before t = {wanted[len(rows)]:g}")
    states, rates = np.array(rows).swapaxes(0, 1)
    return states, rates, 3, "integration to tout completed by stepping past TOUT"


@builtin
def dassl(fcn: Value, x0: Value, xdot0: Value, t: Value) -> Result:
    """[x, xdot] = dassl(fcn, x0, xdot0, t): solves fcn(x, x', t) = 0, with a row for each time."""
    return _by_residuals("dassl", fcn, x0, xdot0, t)


@builtin
def daspk(fcn: Value, x0: Value, xdot0: Value, t: Value) -> Result:
    """[x, xdot] = daspk(fcn, x0, xdot0, t): as `dassl`."""
    return _by_residuals("daspk", fcn, x0, xdot0, t)
