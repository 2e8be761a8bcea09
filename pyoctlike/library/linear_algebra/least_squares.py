"""Least squares and estimates of norms"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.data_types.predicates import kind_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    Handle,
    OctaveError,
    Value,
    invalid_call,
    linear,
    numbers,
    shape_of,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Numbers

# Up to this order, finding all singular values is quicker than importing SciPy.
_LARGE = 800
_SMALL = 100


def _system(x: Value, y: Value, caller: str) -> tuple[Any, Any]:
    design, observed = numbers(x, caller), numbers(y, caller)
    if design.ndim != 2 or observed.ndim != 2:
        raise OctaveError(f"{caller}: X and Y must be 2-D matrices or vectors")
    if len(design) != len(observed):
        raise OctaveError(f"{caller}: number of rows of X and Y must be equal")
    if not np.isfinite(design).all():
        raise unsupported(f"{caller} with Inf or NaN in the model's matrix")
    return design, observed


def _fitted(design: Any, observed: Any) -> tuple[Numbers, int]:
    """The coefficients and the rank: by the normal equations, where they lose few digits."""
    if design.dtype.char == "d" and design.size and observed.size:
        gram = design.T @ design
        if linear.reciprocal_condition_of(gram) > 1e-3:
            return np.linalg.solve(gram, design.T @ observed), len(gram)
    beta, _, rank, _ = np.linalg.lstsq(design, observed, rcond=None)
    return beta, int(rank)


@builtin
def ols(y: Value, x: Value, *, nargout: int) -> Result:
    """[beta, sigma, r] = ols(y, x): ordinary least squares, its covariance and its residuals."""
    design, observed = _system(x, y, "ols")
    beta, rank = _fitted(design, observed)
    if nargout < 2:
        return (beta,)
    residuals = observed - design @ beta
    return beta, residuals.conj().T @ residuals / np.float64(len(design) - rank), residuals


@builtin
def lscov(a: Value, b: Value, v: Value | None = None, algorithm: Value | None = None) -> Result:
    """[x, stdx, mse, S] = lscov(a, b, v): least squares with weights, or a covariance, v."""
    design, observed = _system(a, b, "lscov")
    if algorithm is not None:
        warn("lscov: algorithm selection input ALG is not yet implemented, using default")
    if v is not None and not is_empty(v):
        given = numbers(v, "lscov")
        if given.size == len(design):
            whiten = np.diag(np.sqrt(given.ravel()))
        elif given.shape == (len(design),) * 2 and (np.linalg.eigvalsh(given) > 0).all():
            whiten = np.linalg.inv(np.linalg.cholesky(given))
        elif given.shape == (len(design),) * 2:
            raise unsupported("lscov with a V that is not positive definite")
        else:
            raise OctaveError("lscov: V must be a weight a row, or a positive definite matrix")
        design, observed = whiten @ design, whiten @ observed
    inverse = np.linalg.pinv(design)
    x = inverse @ observed
    squares = (np.abs(observed - design @ x) ** 2).sum(0, keepdims=True)
    mse = squares / np.float64(len(design) - design.shape[1])
    spread = inverse @ inverse.conj().T
    covariance = spread * mse if mse.size == 1 else spread[:, :, None] * mse
    return x, np.sqrt(np.diag(spread).real[:, None] * mse), mse, covariance


def _matrix(a: Value, caller: str) -> Any:
    matrix = numbers(a, caller)
    if matrix.ndim != 2 or not matrix.size:
        raise OctaveError(f"{caller}: A must be a 2-D matrix")
    if not np.isfinite(matrix).all():
        raise unsupported(f"{caller} of a matrix with Inf or NaN")
    return matrix


def _dominant_singular_value(a: Any) -> float | None:
    """By the power method, if that reaches full precision in a few steps."""
    if a.dtype.char != "d":
        return None
    x = 1 + linear.probes(a.shape[1], a.dtype)[:, 0]
    for _ in range(20):
        x = x / np.linalg.norm(x)
        image = a @ x
        square, following = image @ image, image @ a
        # The error of the value is the square of this residual.
        if 1e-100 < square < 1e100 and np.linalg.norm(following - square * x) < 1e-10 * square:
            return float(np.sqrt(square))
        x = following
    return None


@builtin
def normest(a: Value, tolerance: Value | None = None, *, nargout: int) -> Result:
    """normest(a), normest(a, tol): the 2-norm, which is computed rather than estimated."""
    matrix = np.zeros((1, 1)) if is_empty(a) else _matrix(a, "normest")
    if tolerance is not None and (kind_of(tolerance) == "c" or shape_of(tolerance) != (1, 1)):
        raise OctaveError("normest: TOL must be a real scalar")
    if nargout > 1:
        raise unsupported("normest's count of iterations")
    if min(matrix.shape) > _SMALL and (norm := _dominant_singular_value(matrix)):
        return norm
    if min(matrix.shape) > _LARGE and matrix.dtype.char in "dD" and matrix.any():
        from pyoctlike.values.sparse_linear import largest_singular_value

        return largest_singular_value(matrix)
    return np.linalg.norm(matrix, 2)


@builtin
def condest(a: Value, *options: Value, nargout: int) -> Result:
    """[c, v] = condest(a): the 1-norm condition number, which is computed rather than estimated.

    v is the unit vector that a shrinks most.
    """
    if isinstance(a, Handle):
        raise unsupported("condest of a function")
    # The options only serve an estimate: its number of columns, and a quicker way to solve.
    if len(options) > 5:
        raise invalid_call("condest")
    matrix = _matrix(a, "condest")
    if len(matrix) != matrix.shape[1]:
        raise OctaveError("condest: A must be square")
    condition = np.linalg.cond(matrix, 1).real
    if nargout < 2 or condition == np.inf:
        return condition, np.zeros((0, 0))
    inverse = np.linalg.inv(matrix)
    sizes = np.abs(inverse).sum(0)
    return condition, inverse[:, [sizes.argmax()]] / sizes.max()
