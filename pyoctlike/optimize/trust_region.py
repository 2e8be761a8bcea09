"""fminunc's algorithm: dogleg steps in a trust region, on a damped BFGS model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyoctlike.optimize.arithmetic import EPS, Array, divide, norm
from pyoctlike.optimize.differences import central_differences, forward_differences
from pyoctlike.optimize.model import QuadraticModel
from pyoctlike.optimize.objective import Objective

# Takes x, Octave's `optimValues` and the state, "init" or "iter". A true result stops the run.
Watcher = Callable[[Array, dict[str, Any], str], object]

# The exit flags.
LIMIT_REACHED = 0
SMALL_GRADIENT = 1
SMALL_STEP = 2
SMALL_REDUCTION = 3
STOPPED = -1
RADIUS_COLLAPSED = -3

_GROWTH = 1.4142  # not √2: the iterates show the difference


@dataclass(frozen=True)
class Settings:
    has_gradient: bool
    central: bool
    auto_scaling: bool
    check_values: bool
    max_iterations: float
    max_evaluations: float
    tol_fun: float
    tol_x: float
    typical_x: Array
    watcher: Watcher | None

    @classmethod
    def from_options(cls, options: Mapping[str, Any], size: int) -> "Settings":
        """Read options that are text, numbers, an array and a `Watcher`, and none of them empty."""

        def says(name: str, word: str) -> bool:
            value = options.get(name)
            return isinstance(value, str) and value.lower() == word

        typical_x = np.asarray(options.get("TypicalX", 1), dtype=float).ravel(order="F")
        if typical_x.size not in (1, size):
            raise ValueError(f"fminunc: TypicalX has {typical_x.size} values, but x0 has {size}")
        if not (np.isfinite(typical_x).all() and typical_x.all()):
            raise ValueError("fminunc: TypicalX must be finite and nonzero")
        return cls(
            has_gradient=says("GradObj", "on"),
            central=says("FinDiffType", "central"),
            auto_scaling=says("AutoScaling", "on"),
            check_values=says("FunValCheck", "on"),
            max_iterations=options.get("MaxIter", 400),
            max_evaluations=options.get("MaxFunEvals", 100 * size),
            tol_fun=options.get("TolFun", 1e-7),
            tol_x=options.get("TolX", 1e-7),
            typical_x=np.broadcast_to(typical_x, size),
            watcher=options.get("OutputFcn"),
        )


def minimize(
    objective: Objective, x0: Array, settings: Settings, *, final_gradient: bool = False
) -> "TrustRegion":
    """Run fminunc from the flat vector x0. `final_gradient` is for five outputs or more."""
    run = TrustRegion(objective, x0, settings)
    run.solve()
    if final_gradient and run.info in (STOPPED, SMALL_STEP, SMALL_REDUCTION):
        run.refresh_gradient()
    return run


class TrustRegion:
    """One run. Its results are `x`, `fval`, `info`, `output()`, `gradient` and `hessian()`."""

    def __init__(self, objective: Objective, x0: Array, settings: Settings) -> None:
        self.x = x0
        self.fval = objective.value(x0)
        self.info = LIMIT_REACHED
        self.gradient: Array | None = None  # stays None if the limits allow no round
        self.gradient_refreshed = False  # Octave then gives it in x0's shape, not as a column
        self._objective = objective
        self._settings = settings
        self._iterations = 1
        self._successes = 0
        self._evaluations = 0
        self._model = QuadraticModel(x0.size)
        self._scale = np.ones(x0.size) if settings.auto_scaling else 1 / settings.typical_x
        self._x_length = norm(self._scale * x0)
        self._radius = 0.1 * max(1.0, self._x_length)
        self._step = np.zeros(x0.size)
        self._last_ratio = 0.0
        self._shrink = 0.5

    def output(self) -> dict[str, int]:
        return {
            "iterations": self._iterations,
            "successful": self._successes,
            "funcCount": self._evaluations,
        }

    def hessian(self) -> Array:
        return self._model.hessian()

    def solve(self) -> None:
        settings = self._settings
        self._watch("init")
        while self._iterations < settings.max_iterations and self._may_go_on():
            self.fval, gradient, cost = self._differentiate()
            self._evaluations += cost
            self._learn(gradient)
            if norm(gradient) <= settings.tol_fun * self.x.size * self._x_length:
                self.info = SMALL_GRADIENT
            self._shrink = 0.5
            while self._iterations <= settings.max_iterations and self._may_go_on():
                if self._try_step(gradient):
                    break

    def refresh_gradient(self) -> None:
        """Bring the gradient and the model up to the final x, without counting the evaluations."""
        self.fval, gradient, _ = self._differentiate()
        self._learn(gradient)
        self.gradient_refreshed = True

    def _may_go_on(self) -> bool:
        return self._evaluations < self._settings.max_evaluations and self.info == LIMIT_REACHED

    def _differentiate(self) -> tuple[float, Array, int]:
        """The value and gradient at x, and the number of evaluations that they took."""
        x, value, settings = self.x, self._objective.value, self._settings
        if settings.has_gradient:
            return *self._objective.value_and_gradient(x), 1
        if settings.central:
            steps = EPS ** (1 / 3) * np.fmax(np.abs(x), settings.typical_x)
            return self.fval, central_differences(value, x, steps), 2 * x.size
        return self.fval, forward_differences(value, x, self.fval, settings.typical_x), x.size

    def _learn(self, gradient: Array) -> None:
        if self.gradient is not None:
            self._model.update(self._step, gradient, self.gradient)
            if self._settings.auto_scaling:
                self._scale = np.fmax(0.1 * self._scale, self._model.column_norms())
        self.gradient = gradient

    def _try_step(self, gradient: Array) -> bool:
        """Make one trial, and say whether it was accepted."""
        step = self._step = self._model.dogleg(gradient, self._scale, self._radius)
        length = norm(self._scale * step)
        if self._iterations == 1:
            self._radius = min(self._radius, length)
        trial = self.x + step
        value = self._objective.value(trial)
        self._evaluations += 1

        fval = self.fval
        reduction = (fval - value) / (abs(fval) + abs(value)) if value < fval else -1.0
        change = self._model.predicted_change(gradient, step)
        ratio = divide(reduction, -change / (abs(fval) + abs(fval + change))) if change < 0 else 0.0
        self._resize(ratio, length)
        if self.info == RADIUS_COLLAPSED:
            return False

        accepted = ratio >= 1e-4
        if accepted:
            self.x, self.fval = trial, value
            self._x_length = norm(self._scale * trial)
            self._successes += 1
        self._iterations += 1
        self._watch("iter")
        if accepted and self.info != STOPPED:
            if length <= self._settings.tol_x * self._x_length:
                self.info = SMALL_STEP
            elif reduction < self._settings.tol_fun:
                self.info = SMALL_REDUCTION
        return accepted

    def _resize(self, ratio: float, length: float) -> None:
        """Adapt the radius to the ratio of the actual reduction to the predicted one."""
        # With the constant first, max ignores a NaN, as Octave's does.
        if ratio < min(max(0.1, 0.8 * self._last_ratio), 0.9):
            self._radius *= self._shrink
            self._shrink **= _GROWTH
            if self._radius <= 10 * EPS * self._x_length:
                self.info = RADIUS_COLLAPSED
            return
        self._last_ratio = ratio
        self._shrink = 0.5
        if abs(1 - ratio) <= 0.1:
            self._radius = _GROWTH * length
        elif ratio >= 0.5:
            self._radius = max(self._radius, _GROWTH * length)

    def _watch(self, state: str) -> None:
        if self._settings.watcher is None:
            return
        values = {
            "iter": self._iterations,
            "funccount": self._evaluations,
            "fval": self.fval,
            "searchdirection": self._step.copy(),
        }
        if self._settings.watcher(self.x.copy(), values, state):
            self.info = STOPPED
