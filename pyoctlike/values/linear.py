"""The matrix operators `\\` and `^`, on two-dimensional ndarrays of floats."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.values.errors import OctaveError, warn


def warn_singular(reciprocal_condition: float) -> None:
    if reciprocal_condition == 0 or reciprocal_condition != reciprocal_condition:
        warn("matrix singular to machine precision", "Octave:singular-matrix")
    else:
        message = f"matrix singular to machine precision, rcond = {reciprocal_condition:g}"
        warn(message, "Octave:nearly-singular-matrix")


def inverse(a: Any) -> tuple[Any, float]:
    """The inverse and the reciprocal condition number; all Inf and 0 if there is none."""
    try:
        inverted = np.linalg.inv(a)
    except np.linalg.LinAlgError:
        return np.full_like(a, np.inf), 0.0
    return inverted, float(1 / (np.abs(a).sum(0).max() * np.abs(inverted).sum(0).max()))


def solve(a: Any, b: Any) -> Any:
    """`a \\ b`: the solution, or the least-squares one of least norm."""
    dtype = np.result_type(a, b)
    if not a.size or not b.size:
        return np.zeros((a.shape[1], b.shape[1]), dtype)
    if a.shape[0] == a.shape[1]:
        _, reciprocal_condition = inverse(a)
        if reciprocal_condition + 1 != 1 and reciprocal_condition == reciprocal_condition:
            return np.linalg.solve(a, b)
        warn_singular(reciprocal_condition)
    if not np.isfinite(a).all():
        return np.full((a.shape[1], b.shape[1]), np.nan, dtype)
    return np.linalg.lstsq(a, b, rcond=np.finfo(dtype).eps / 2)[0]


def solve_diagonal(a: Any, b: Any) -> Any:
    """`a \\ b` for a diagonal `a`, whose zeros give zeros."""
    divisors = a.diagonal()[:, None]
    result = np.zeros((a.shape[1], b.shape[1]), np.result_type(a, b))
    result[: len(divisors)] = np.where(divisors == 0, 0, b[: len(divisors)] / divisors)
    return result


def power(base: Any, exponent: Any) -> Any:
    """`base ^ exponent`, where one is a number and the other a square matrix."""
    square = exponent if base.size == 1 else base
    if 1 not in (base.size, exponent.size) or square.shape != (len(square),) * 2:
        raise OctaveError(
            "for x^y, only square matrix arguments are permitted and one argument must be "
            "scalar.  Use .^ for elementwise power."
        )
    if not square.size:
        return square
    if square is base and exponent.dtype.kind == "f" and exponent.item().is_integer():
        count = int(exponent.item())
        if count < 0:
            base, reciprocal_condition = inverse(base)
            if reciprocal_condition + 1 == 1:
                warn_singular(reciprocal_condition)
        return np.linalg.matrix_power(base, abs(count))
    eigenvalues, vectors = np.linalg.eig(square)
    eigenvalues = eigenvalues + 0j
    powers = eigenvalues ** exponent.item() if square is base else base.item() ** eigenvalues
    result = (vectors * powers) @ np.linalg.inv(vectors)
    is_real = square is exponent and np.isrealobj(base) and np.isrealobj(square) and base > 0
    return result.real if is_real else result
