"""Systems of nonlinear equations"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.define import builtin
from pyoctlike.library.solvers.problem import (
    Options,
    asks_for_defaults,
    default_options,
    doubles,
    function_argument,
)
from pyoctlike.optimize.arithmetic import EPS, divide, norm
from pyoctlike.optimize.model import QuadraticModel
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Struct,
    Value,
    from_array,
    full_value,
    invalid_call,
    linear,
    unsupported,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.calls import Function

_GROWTH = 1.4142


class _GaussNewtonModel(QuadraticModel):
    """fminunc's model, with the Jacobian as its factor."""

    def __init__(self, jacobian: Any) -> None:
        self._factor = jacobian
        is_square = len(jacobian) == jacobian.shape[1]
        inverse, reciprocal_condition = linear.inverse(jacobian) if is_square else (jacobian, 0.0)
        self._inverse = inverse if reciprocal_condition > 1e-8 else np.linalg.pinv(jacobian)


class _System:
    """The user's equations on flat real vectors: complex ones are real and imaginary halves."""

    def __init__(self, function: Function, start: Elements, options: Options) -> None:
        self._function, self._options, self._shape = function, options, start.shape
        self.calls = 1
        first = self._call(from_array(start))
        self.result_shape = first.shape
        self._is_complex = options.word("ComplexEqn") == "on" or "c" in (
            start.dtype.kind + first.dtype.kind
        )
        self.start, self.first_residual = self._flat(start), self._flat(first)
        typical = options.given.get("TypicalX")
        sizes = 1.0 if typical is None else doubles(typical, "fsolve").real.ravel(order="F")
        self.typical = np.resize(sizes, self.start.size)

    def _flat(self, array: Elements) -> Any:
        flat = array.ravel(order="F")
        return np.concatenate([flat.real, flat.imag]) if self._is_complex else flat.real

    def shaped(self, flat: Any, shape: tuple[int, int] | None = None) -> Value:
        if self._is_complex:
            flat = flat[: len(flat) // 2] + 1j * flat[len(flat) // 2 :]
        return from_array(flat.reshape(shape or self._shape, order="F"))

    def _call(self, x: Value) -> Any:
        result = doubles(full_value(self._function(x)), "fsolve")
        self._options.check(result.real if self._options.word("ComplexEqn") == "on" else result)
        return result

    def residual(self, x: Any) -> Any:
        self.calls += 1
        result = self._call(self.shaped(x))
        if result.size != np.prod(self.result_shape):
            raise OctaveError("fsolve: the function must always give the same number of values")
        # A real problem that strays into complex values is pushed back by their magnitudes.
        return self._flat(result if self._is_complex or result.dtype.kind != "c" else abs(result))

    def jacobian(self, x: Any, residual: Numbers) -> Any:
        if self._options.word("Jacobian") == "on":
            self.calls += 1
            given = doubles(full_value(self._function(self.shaped(x), nargout=2)[1]), "fsolve")
            if self._is_complex:
                given = np.block([[given.real, -given.imag], [given.imag, given.real]])
            if given.shape != (residual.size, x.size):
                raise OctaveError("fsolve: the Jacobian must have a row for each equation")
            return given.real
        sizes = np.fmax(np.abs(x), self.typical)
        if self._options.word("FinDiffType") == "central":
            moves = np.diag(EPS ** (1 / 3) * sizes)
            rises = [self.residual(x + move) - self.residual(x - move) for move in moves]
            return np.column_stack(rises) / ((x + moves.diagonal()) - (x - moves.diagonal()))
        steps = EPS**0.5 * np.where(x < 0, -sizes, sizes)
        rises = [self.residual(x + move) - residual for move in np.diag(steps)]
        return np.column_stack(rises) / ((x + steps) - x)


class _Run:
    """Powell's dogleg method. `info` has fsolve's meanings."""

    def __init__(self, system: _System, options: Options) -> None:
        self.system, self.x, self.residual = system, system.start, system.first_residual
        self.jacobian: Any = EMPTY
        self.info, self.iterations, self.successes = 0, 1, 0
        self._tol_f, self._tol_x = options.number("TolFun", 1e-6), options.number("TolX", 1e-6)
        self._watcher = options.function("OutputFcn")
        self._scale = 1 / system.typical
        self._radius = 0.0
        most_steps = options.number("MaxIter", 400)
        most_calls = options.number("MaxFunEvals", 100 * self.x.size)
        self._watch("init", np.zeros(self.x.size))
        while not self.info and self.iterations < most_steps and system.calls < most_calls:
            self.jacobian = system.jacobian(self.x, self.residual)
            if not np.isfinite(self.jacobian).all():
                self.info = -3
                break
            if not np.abs(self.jacobian).sum(0).max() > EPS * np.abs(self.x).sum():
                self.info = -2
                break
            if options.word("AutoScaling") == "on":
                lengths = np.linalg.norm(self.jacobian, axis=0)
                floor = lengths == 0 if self.iterations == 1 else 0.1 * self._scale
                self._scale = np.fmax(floor, lengths)
            self._radius = self._radius or max(self._length, 1)
            self.info = int(self._is_solved)
            if not self.info and system.calls < most_calls:
                self._try_step(_GaussNewtonModel(self.jacobian))

    @property
    def _length(self) -> float:
        return norm(self._scale * self.x)

    @property
    def _is_solved(self) -> bool:
        return norm(self.residual) <= self._tol_f * self.x.size * self._length

    def _try_step(self, model: QuadraticModel) -> None:
        step = model.dogleg(self.residual @ self.jacobian, self._scale, self._radius)
        length, size = norm(self._scale * step), norm(self.residual)
        if self.iterations == 1:
            self._radius = min(self._radius, length)
        residual = self.system.residual(self.x + step)
        gain = 1 - (norm(residual) / size) ** 2 if norm(residual) < size else -1.0
        expected = norm(self.residual + self.jacobian @ step)
        ratio = divide(gain, 1 - (expected / size) ** 2) if expected < size else 0.0
        self._resize(ratio, length)
        if self.info:
            return
        if accepted := ratio >= 1e-4:
            self.x, self.residual = self.x + step, residual
            self.successes += 1
        self.iterations += 1
        self._watch("iter", step)
        if not self.info and self._is_solved:
            self.info = 1
        elif not self.info and accepted:
            self.info = 2 if length <= self._tol_x * self._length else 3 * (gain < self._tol_f)

    def _resize(self, ratio: float, length: float) -> None:
        if ratio < 0.1:
            self._radius /= 2
            if self._radius <= 10 * EPS * self._length:
                self.info = -3
        elif abs(1 - ratio) <= 0.1:
            self._radius = _GROWTH * length
        elif ratio >= 0.5:
            self._radius = max(self._radius, _GROWTH * length)

    def _watch(self, state: str, step: Any) -> None:
        if self._watcher is not None:
            values = Struct(
                iter=self.iterations,
                funccount=self.system.calls,
                fval=norm(self.residual),
                searchdirection=self.system.shaped(step, (-1, 1)),
            )
            if self._watcher(self.system.shaped(self.x, (-1, 1)), values, state):
                self.info = -1


@builtin(effects="calls")
def fsolve(fcn: Value, x0: Value | None = None, settings: Value = EMPTY) -> Any:
    """[x, fval, info, output, jacobian] = fsolve(fcn, x0, options): solves fcn(x) = 0 near x0.

    info is 1 for a small residual, 2 for a small step, 3 for a small gain, 0 at a limit, -1 if
    OutputFcn stopped it, -2 if the Jacobian vanished, and -3 if the trust region collapsed.
    """
    if x0 is None and asks_for_defaults(fcn):
        return default_options("fsolve")
    if x0 is None or not (start := doubles(x0, "fsolve")).size:
        raise invalid_call("fsolve")
    options = Options(settings, "fsolve")
    if options.word("Updating") == "on":
        raise unsupported("fsolve's option Updating")
    system = _System(function_argument(fcn, "fsolve"), start, options)
    run = _Run(system, options)
    output = Struct(iterations=run.iterations, successful=run.successes, funcCount=system.calls)
    fval = system.shaped(run.residual, system.result_shape)
    return system.shaped(run.x), fval, run.info, output, run.jacobian
