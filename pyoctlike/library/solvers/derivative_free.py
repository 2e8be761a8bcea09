"""Minimising without gradients"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import (
    Options,
    asks_for_defaults,
    default_options,
    doubles,
    function_argument,
    real_function,
    struct_fields,
)
from pyoctlike.optimize.arithmetic import EPS, divide
from pyoctlike.runtime.output import write
from pyoctlike.values import EMPTY, OctaveError, Struct, Value, from_array, invalid_call
from pyoctlike.values.array_types import Floats

_GOLDEN = 0.5 * (3 - math.sqrt(5))


class _Brent:
    """Brent's localmin. x is the best point, w the second best, and v the one before w."""

    def __init__(self, value: Callable[[float], float], a: float, b: float, tol_x: float) -> None:
        self.value, self.a, self.b, self._tol_x = value, a, b, tol_x
        self.x = self._w = self._v = a + _GOLDEN * (b - a)
        self.f = self._fw = self._fv = value(self.x)
        self._step = self._earlier_step = 0.0

    @property
    def tolerance(self) -> float:
        return 2 * EPS * abs(self.x) + self._tol_x / 3

    @property
    def has_converged(self) -> bool:
        return abs(self.x - 0.5 * (self.a + self.b)) <= 2 * self.tolerance - 0.5 * (self.b - self.a)

    def _choose_step(self) -> str:
        a, b, x, tolerance = self.a, self.b, self.x, self.tolerance
        middle = 0.5 * (a + b)
        if abs(self._earlier_step) > tolerance:
            r, q = (x - self._w) * (self.f - self._fv), (x - self._v) * (self.f - self._fw)
            p = (x - self._v) * q - (x - self._w) * r
            p, q = -p if q > r else p, abs(2 * (q - r))
            limit, self._earlier_step = self._earlier_step, self._step
            if abs(p) < abs(0.5 * q * limit) and q * (a - x) < p < q * (b - x):
                self._step = p / q
                if min(x + self._step - a, b - (x + self._step)) < 2 * tolerance:
                    self._step = tolerance if middle >= x else -tolerance
                return "parabolic"
        self._earlier_step = a - x if x >= middle else b - x
        self._step = _GOLDEN * self._earlier_step
        return "golden"

    def advance(self) -> tuple[float, float, str]:
        procedure = self._choose_step()
        u = self.x + max(abs(self._step), self.tolerance) * (1 if self._step >= 0 else -1)
        fu = self.value(u)
        if fu < self.f:
            self.a, self.b = (self.a, self.x) if u < self.x else (self.x, self.b)
            self._v, self._fv, self._w, self._fw = self._w, self._fw, self.x, self.f
            self.x, self.f = u, fu
        else:
            self.a, self.b = (u, self.b) if u < self.x else (self.a, u)
            if fu <= self._fw or self._w == self.x:
                self._v, self._fv, self._w, self._fw = self._w, self._fw, u, fu
            elif fu <= self._fv or self._v in (self.x, self._w):
                self._v, self._fv = u, fu
        return u, fu, procedure


@builtin(effects="calls")
def fminbnd(
    fcn: Value, low: Value | None = None, high: Value | None = None, settings: Value = EMPTY
) -> Result:
    """[x, fval, info, output] = fminbnd(fcn, a, b, options): a minimum between a and b."""
    if low is None and asks_for_defaults(fcn):
        return default_options("fminbnd")
    if low is None or high is None:
        raise invalid_call("fminbnd")
    a, b = number_argument(low, "fminbnd", "A"), number_argument(high, "fminbnd", "B")
    if a > b:
        message = "fminbnd: the lower bound cannot be greater than the upper one"
        raise OctaveError(message, "Octave:invalid-input-arg")
    options = Options(settings, "fminbnd")
    tol_x, most_steps = options.number("TolX", 1e-4), options.number("MaxIter", 500)
    most_calls = options.number("MaxFunEvals", 500)
    watch, display = options.function("OutputFcn"), options.word("Display", "notify")
    search = _Brent(real_function(function_argument(fcn, "fminbnd"), options), a, b, tol_x)
    trials: list[tuple[float, float, str]] = []
    info = 0
    while not info and len(trials) < most_steps and len(trials) + 1 < most_calls:
        if search.has_converged:
            info = 1
            break
        trials.append(search.advance())
        values = {"funccount": len(trials) + 1, "fval": search.f, "iteration": len(trials)}
        info = -1 if watch and watch(search.x, Struct(values), "iter") else 0
    if display == "iter":
        write("\n Fcn-count     x          f(x)         Procedure\n")
        for count, (x, f, procedure) in enumerate(trials, 1):
            label = procedure if count > 1 else "initial"
            write(f"{count:5d}        {x:7.5f}    {f'{f:9.6f}'[:-1]}\t{label}\n")
        write("\n")
    if display in ("iter", "final") or (display == "notify" and info != 1):
        write(f"{_fminbnd_verdict(info, tol_x, search.f)}\n")
    output = Struct(
        iterations=len(trials),
        funcCount=len(trials) + 1,
        algorithm="golden section search, parabolic interpolation",
        bracket=[search.a, search.b],
    )
    return search.x, search.f, info, output


def _fminbnd_verdict(info: int, tol_x: float, value: float) -> str:
    if info == 1:
        return (
            "Optimization terminated:\n the current x satisfies the termination criteria "
            f"using OPTIONS.TolX of {tol_x:e}\n"
        )
    if info == -1:
        return "Optimization terminated by user.\n"
    return (
        "Exiting: Maximum number of iterations has been exceeded\n"
        f"         - increase MaxIter option.\n         Current function value: {value:.6f}\n"
    )


class _Simplex:
    """Nelder and Mead's search from a regular simplex, as in Higham's NMSMAX. Best is first."""

    def __init__(self, value: Callable[[Any], float], start: Any) -> None:
        self._value, self.calls, self.procedure = value, 0, "initial"
        n = start.size
        scale, root = max(np.abs(start).max(), 1) / (n * math.sqrt(2)), math.sqrt(n + 1) - 1
        self.points = np.tile(start + scale * root, (n + 1, 1))
        self.points[0] = start
        self.points[range(1, n + 1), range(n)] = start + scale * (root + n)
        self.values = np.array([self._at(point) for point in self.points])
        self._sort()

    def _at(self, point: Floats) -> float:
        self.calls += 1
        return self._value(point.copy())

    def _sort(self) -> None:
        order = np.argsort(-self.values, kind="stable")[::-1]
        self.points, self.values = self.points[order], self.values[order]

    def sizes(self) -> tuple[float, float]:
        best = self.points[0]
        size = np.abs(self.points[1:] - best).sum(axis=1).max() / max(1, np.abs(best).sum())
        return size, np.abs(self.values[1:] - self.values[0]).max()

    def advance(self) -> None:
        points, values = self.points, self.values
        centre = points[:-1].sum(axis=0) / (len(points) - 1)
        new = 2 * centre - points[-1]
        value, self.procedure = self._at(new), "reflect"
        if value < values[-2]:
            if value < values[0] and (further := self._at(2 * new - centre)) < values[0]:
                new, value, self.procedure = 2 * new - centre, further, "expand"
        else:
            new = 0.5 * (new if value < values[-1] else points[-1]) + 0.5 * centre
            value, self.procedure = self._at(new), "contract"
            if not value < values[-2]:
                points[1:] = (points[0] + points[1:]) / 2
                values[1:] = [self._at(point) for point in points[1:]]
                new, value, self.procedure = points[-1], values[-1], "shrink"
        points[-1], values[-1] = new, value
        self._sort()


def _problem_fields(problem: Value) -> tuple[Value, Value, Value]:
    if not isinstance(problem, Struct):
        raise OctaveError("fminsearch: PROBLEM must be a structure")
    fields = struct_fields(problem, "fminsearch")
    if str(fields.get("solver")) != "fminsearch":
        raise OctaveError('fminsearch: problem.solver must be set to "fminsearch"')
    return problem.field("objective"), problem.field("x0"), fields.get("options", EMPTY)


@builtin(effects="calls")
def fminsearch(fcn: Value, x0: Value | None = None, settings: Value = EMPTY) -> Result:
    """[x, fval, flag, output] = fminsearch(fcn, x0, options): a minimum by Nelder and Mead."""
    if x0 is None:
        if asks_for_defaults(fcn):
            return default_options("fminsearch")
        fcn, x0, settings = _problem_fields(fcn)
    options, start = Options(settings, "fminsearch"), doubles(x0, "fminsearch")
    if not start.size:
        raise OctaveError("fminsearch: X0 must not be empty")
    function = function_argument(fcn, "fminsearch")

    def shaped(point: Floats) -> Value:
        return from_array(point.reshape(start.shape, order="F"))

    value = real_function(lambda point: function(shaped(point)), options)
    simplex = _Simplex(value, start.ravel(order="F"))
    info, steps, message = _search(simplex, options, shaped)
    display = options.word("Display", "notify")
    if display in ("iter", "final") or (display == "notify" and info != 1):
        write(message)
    output = Struct(
        iterations=steps,
        funcCount=simplex.calls,
        algorithm="Nelder-Mead simplex direct search",
        message=message,
    )
    return shaped(simplex.points[0]), float(simplex.values[0]), info, output


def _search(simplex: _Simplex, options: Options, shaped: Any) -> tuple[int, int, str]:
    size = len(simplex.values) - 1
    most_steps, most_calls = (options.number(n, 200 * size) for n in ("MaxIter", "MaxFunEvals"))
    tol_x, tol_f = options.number("TolX", 1e-4), options.number("TolFun", 1e-4)
    watch, is_shown = options.function("OutputFcn"), options.word("Display") == "iter"
    steps, previous = 0, float(simplex.values[0])

    def is_stopped(state: str) -> bool:
        if watch is None:
            return False
        values = Struct(
            iteration=steps,
            funccount=simplex.calls,
            fval=simplex.values[0],
            procedure=simplex.procedure,
        )
        return bool(watch(shaped(simplex.points[0].copy()), values, state))

    info, message = -1, "Stopped by OutputFcn\n"
    is_running = not is_stopped("init")
    while is_running:
        steps += 1
        if steps > most_steps:
            info, message = 0, "Exceeded maximum iterations\n"
            break
        if is_shown:
            best = float(simplex.values[0])
            gain = 100 * divide(previous - best, abs(previous) + EPS)
            how = f"{simplex.procedure},".replace("initial,", "initial ,").ljust(9)
            write(f"Iter. {steps:2d},  how = {how}  nf = {simplex.calls:3d},  ")
            write(f"f = {best:9.4e}  ({gain:2.1f}%)\n")
            previous = best
        if simplex.calls >= most_calls:
            info, message = 0, "Exceeded maximum number of function evaluations\n"
            break
        extent, spread = simplex.sizes()
        if extent <= tol_x and spread <= tol_f:
            info = 1
            message = (
                f"Algorithm converged.  Simplex size {extent:9.4e} <= {tol_x:9.4e} "
                f"and step in function value {spread:9.4e} <= {tol_f:9.4e}\n"
            )
            break
        if is_running := not is_stopped("iter"):
            simplex.advance()
    is_stopped("done")
    return info, steps, message
