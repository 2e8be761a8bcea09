"""What the solvers ask of the function that they minimise, and FunValCheck."""

import cmath
from typing import Protocol

import numpy as np

from pyoctlike.optimize.arithmetic import Array


class Objective(Protocol):
    """A function of a flat vector, called with one output or two exactly when Octave would be.

    It must neither write into `x` nor later change a gradient that it has returned.
    """

    def value(self, x: Array) -> float: ...

    def value_and_gradient(self, x: Array) -> tuple[float, Array]: ...


class ObjectiveValueError(ValueError):
    """A value that FunValCheck refuses. `identifier` is that of Octave's error."""

    def __init__(self, kind: str, identifier: str) -> None:
        super().__init__(f"fminunc: {kind} value encountered")
        self.identifier = f"Octave:fminunc:{identifier}"


def check_values(value: complex, gradient: object = None) -> None:
    """FunValCheck, for an objective to apply to its results before it converts them to real."""
    if np.iscomplexobj(value) or np.iscomplexobj(np.asarray(gradient)):
        raise ObjectiveValueError("non-real", "notreal")
    if cmath.isnan(value):
        raise ObjectiveValueError("NaN", "isnan")
    if cmath.isinf(value):
        raise ObjectiveValueError("Inf", "isinf")
