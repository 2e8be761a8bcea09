"""Octave's floating-point rules: a division by zero or an overflow gives a value, silently."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RealArray = NDArray[np.floating | np.integer | np.bool_]

EPS = 2.0**-52

# A decorator for our own arithmetic. It never surrounds a call of the user's objective.
silently = np.errstate(all="ignore")


def divide(numerator: float, denominator: float) -> float:
    if denominator:
        return numerator / denominator
    return numerator * math.copysign(math.inf, denominator)


def root(value: float) -> float:
    """The square root, or NaN where there is no real one."""
    return math.sqrt(value) if value >= 0 else math.nan


def inner(first: Array, second: Array) -> float:
    # Unlike dot, vdot raises no floating-point warnings.
    return float(np.vdot(first, second))


def norm(vector: Array) -> float:
    squares = inner(vector, vector)
    if 1e-290 < squares < 1e290:
        return math.sqrt(squares)
    return math.hypot(*vector.tolist())  # slower, but cannot overflow or underflow
