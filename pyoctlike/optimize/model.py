"""fminunc's quadratic model: a damped BFGS matrix, and the dogleg step on it."""

import math

import numpy as np

from pyoctlike.optimize.arithmetic import Array, divide, inner, norm, root, silently

# The two factors count as each other's inverse while a round trip through both is this exact.
_ROUND_TRIP_TOLERANCE = 1e-4


class QuadraticModel:
    """The matrix B = FᵀF, held as the factor F and its inverse.

    Octave keeps F triangular, which takes a loop of rotations to update and a triangular solve to
    use. The same B follows from one rank-one update of a full F and one of its inverse. That is
    O(n²) in whole-array operations, as well conditioned, and needs nothing from SciPy.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._reset()

    def _reset(self) -> None:
        self._factor = np.eye(self._size)
        self._inverse = np.eye(self._size)

    @silently
    def hessian(self) -> Array:
        return self._factor.T @ self._factor

    @silently
    def column_norms(self) -> Array:
        return np.sqrt(np.einsum("ij,ij->j", self._factor, self._factor))

    @silently
    def predicted_change(self, gradient: Array, step: Array) -> float:
        image = self._factor @ step
        return inner(gradient, step) + inner(image, image) / 2

    @silently
    def update(self, step: Array, gradient: Array, previous_gradient: Array) -> None:
        """Learn from a step. If rounding or a NaN spoils the update, start again from B = I."""
        change = gradient - previous_gradient
        image = self._factor @ step
        curvature = inner(image, image)
        weight = 0.8 / max(0.8, 1 - divide(inner(step, change), curvature))
        pushed = image @ self._factor
        damped = weight * change + (1 - weight) * pushed
        new_curvature = inner(step, damped)
        consistent = norm(self._inverse @ image - step) <= _ROUND_TRIP_TOLERANCE * norm(step)
        if not (consistent and 0 < curvature < math.inf and 0 < new_curvature < math.inf):
            self._reset()
            return
        length, new_length = math.sqrt(curvature), math.sqrt(new_curvature)
        unit, secant = image / length, damped / new_length
        _add_outer(self._factor, unit, secant - pushed / length)
        _add_outer(self._inverse, step / new_length, unit - secant @ self._inverse)

    @silently
    def dogleg(self, gradient: Array, scale: Array, radius: float) -> Array:
        """The step towards the model's minimum whose scaled length is at most `radius`."""
        newton = -(self._inverse @ (gradient @ self._inverse))
        newton_length = norm(scale * newton)
        if not newton_length > radius:
            return newton
        scaled_gradient = gradient / scale
        steepness = norm(scaled_gradient)
        descent = scaled_gradient / -steepness / scale
        image = self._factor @ descent
        cauchy_length = divide(steepness, inner(image, image))
        if not cauchy_length < radius:
            return radius * descent
        cauchy = cauchy_length * descent
        # Go from the Cauchy step towards the Newton step, as far as the boundary.
        onward = newton - cauchy
        onward /= norm(scale * onward)
        along = inner(scale * cauchy, scale * onward) / radius
        room = 1 - (cauchy_length / radius) ** 2
        return cauchy + radius * divide(room, along + root(along * along + room)) * onward


def _add_outer(matrix: Array, column: Array, row: Array) -> None:
    """matrix += column·rowᵀ, in bands whose temporaries stay in the processor's cache."""
    band = max(1, 16_000 // row.size)
    for start in range(0, column.size, band):
        rows = slice(start, start + band)
        matrix[rows] += np.dot(column[rows, None], row[None, :])
