"""Gradients by finite differences."""

from collections.abc import Callable

import numpy as np

from pyoctlike.optimize.arithmetic import EPS, Array, divide

Value = Callable[[Array], float]


def _moved(x: Array, index: int, coordinate: float) -> Array:
    point = x.copy()
    point[index] = coordinate
    return point


def forward_differences(value: Value, x: Array, fval: float, typical_x: Array) -> Array:
    """Step away from zero in each coordinate, where `fval` is the value at x."""
    steps = EPS**0.5 * np.where(x < 0, -1, 1) * np.fmax(np.abs(x), typical_x)
    return np.array(
        [
            divide(value(_moved(x, index, here + step)) - fval, (here + step) - here)
            for index, (here, step) in enumerate(zip(x.tolist(), steps.tolist(), strict=True))
        ]
    )


def central_differences(value: Value, x: Array, steps: Array) -> Array:
    return np.array(
        [
            divide(
                value(_moved(x, index, here + step)) - value(_moved(x, index, here - step)),
                (here + step) - (here - step),
            )
            for index, (here, step) in enumerate(zip(x.tolist(), steps.tolist(), strict=True))
        ]
    )
