"""Check a hand-written gradient against central differences."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.optimize.arithmetic import Array, divide, norm
from pyoctlike.optimize.differences import central_differences
from pyoctlike.optimize.inputs import PythonObjective, starting_point

_STEP = 1e-4  # the course's


def computeNumericalGradient(J: Callable[..., object], theta: ArrayLike) -> Array:
    """The gradient of J at theta, in theta's shape. J returns a cost, or (cost, gradient)."""
    point, shape = starting_point(theta, "theta")
    objective = PythonObjective(J, shape, "computeNumericalGradient")
    gradient = central_differences(objective.value, point, np.full(point.size, _STEP))
    return gradient.reshape(shape, order="F")


def checkGradient(J: Callable[..., object], theta: ArrayLike) -> float:
    """‖numerical − claimed‖ / ‖numerical + claimed‖, where J returns (cost, claimed gradient).

    On well-scaled data and away from a minimum, a right gradient gives less than about 1e-7.
    """
    point, shape = starting_point(theta, "theta")
    _, claimed = PythonObjective(J, shape, "checkGradient").value_and_gradient(point)
    numerical = computeNumericalGradient(J, theta).ravel(order="F")
    gap = norm(numerical - claimed)
    return divide(gap, norm(numerical + claimed)) if gap else 0.0
