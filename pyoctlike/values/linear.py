"""The matrix operators `\\` and `^`, on two-dimensional ndarrays of floats.

All of it runs on NumPy's LAPACK: SciPy's is slow to import, and has a thread pool of its own.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from math import prod
from typing import Any

import numpy as np

from pyoctlike.values import kernels, openblas
from pyoctlike.values.array_types import Elements, Floats, Mask, Numbers
from pyoctlike.values.errors import OctaveError, warn
from pyoctlike.values.matrix import DOUBLE

Solver = Callable[[Floats], Floats]

# Up to this order, a second factorisation costs less than the Python that would avoid it.
_SMALL = 48
TINY_ORDER = 10
# Below this order a determinant is eliminated by hand, which gives LAPACK's digits without SciPy.
BY_HAND = 9


def warn_singular(reciprocal_condition: float) -> None:
    if reciprocal_condition == 0 or reciprocal_condition != reciprocal_condition:
        warn("matrix singular to machine precision", "Octave:singular-matrix")
    else:
        message = f"matrix singular to machine precision, rcond = {reciprocal_condition:g}"
        warn(message, "Octave:nearly-singular-matrix")


def is_singular(reciprocal_condition: float, dtype: Any) -> bool:
    return not reciprocal_condition > (2.0**-24 if dtype.char in "fF" else 2.0**-53)


def one_norm(a: Elements) -> float:
    sums = np.add.reduce(np.abs(a))
    return sums.item(sums.argmax())


def is_finite(a: Elements) -> bool:
    return np.count_nonzero(np.isfinite(a)) == a.size


def is_hermitian(a: Elements) -> bool:
    if a.shape != (len(a), len(a)) or (len(a) > 1 and a.item(1, 0) != a.item(0, 1).conjugate()):
        return False
    if a.dtype is DOUBLE and len(a) <= TINY_ORDER:
        return a.tolist() == a.T.tolist()
    return not np.count_nonzero(a != a.T.conj())


def is_upper(a: Elements) -> bool:
    """Whether a square matrix has nothing below its diagonal."""
    order = len(a)
    if order < 2 or a.item(order - 1, 0) or a.item(1, 0):
        return order < 2
    if order <= _SMALL:
        return order == 2 or not np.count_nonzero(a[_below_diagonal(order)])
    half = order // 2
    return not a[half:, :half].any() and is_upper(a[:half, :half]) and is_upper(a[half:, half:])


@lru_cache(maxsize=_SMALL)
def _below_diagonal(order: int) -> Mask:
    return np.tri(order, k=-1, dtype=bool)


def solve_upper(a: Any, b: Numbers) -> Floats:
    """Back substitution by halves. LU leaves a small upper triangle as it is."""
    if len(a) <= _SMALL:
        return kernels.solve(a, b)
    if (solution := openblas.solve_triangular(a, b, is_upper=True)) is not None:
        return solution
    half = len(a) // 2
    last = solve_upper(a[half:, half:], b[half:])
    return np.concatenate([solve_upper(a[:half, :half], b[:half] - a[:half, half:] @ last), last])


def solve_lower(a: Any, b: Numbers) -> Floats:
    if len(a) <= _SMALL:
        return kernels.solve(a[::-1, ::-1], b[::-1])[::-1].copy()
    if (solution := openblas.solve_triangular(a, b, is_upper=False)) is not None:
        return solution
    half = len(a) // 2
    first = solve_lower(a[:half, :half], b[:half])
    return np.concatenate([first, solve_lower(a[half:, half:], b[half:] - a[half:, :half] @ first)])


def _solve_factored(lower: Any, b: Floats) -> Floats:
    if b.shape[1] == 1:
        # LAPACK rounds a lone column differently here than in Cholesky's own solver.
        return _solve_factored(lower, b.repeat(2, 1))[:, :1].copy()
    return solve_upper(lower.T.conj(), solve_lower(lower, b))


def _triangular_solver(a: Elements) -> Solver | None:
    solver = solve_upper if is_upper(a) else solve_lower if is_upper(a.T) else None
    return partial(solver, a) if solver and np.count_nonzero(a.diagonal()) == len(a) else None


def _is_plainly_regular(a: Any, determinant: float) -> bool:
    """Guggenheimer's bound on the condition number, which settles most tiny matrices."""
    flat = a.ravel("K")
    mean_square = float(flat.dot(flat) if a.dtype is DOUBLE else np.vdot(a, a).real) / len(a)
    if not 1e-12 < mean_square < 1e12:
        return False
    return not is_singular(abs(determinant) / mean_square ** (len(a) / 2) / (100 * len(a)), a.dtype)


def cholesky_factor(a: Elements) -> Numbers | None:
    """The lower factor of a positive definite matrix, or else None."""
    if not a.item(0).real > 0 or not is_hermitian(a):
        return None
    try:
        return kernels.cholesky_lower(a)
    except np.linalg.LinAlgError:
        return None


def cholesky_upper(a: Elements) -> Floats:
    """NumPy's takes longer to turn a large matrix round than to factor it."""
    factor = openblas.cholesky_upper(a) if len(a) > _SMALL else None
    return kernels.cholesky_upper(a) if factor is None else factor


def invert_upper(a: Any) -> Numbers:
    if len(a) <= _SMALL:
        return kernels.inv(a)
    half = len(a) // 2
    result = np.zeros_like(a)
    first = result[:half, :half] = invert_upper(a[:half, :half])
    last = result[half:, half:] = invert_upper(a[half:, half:])
    result[:half, half:] = -(first @ a[:half, half:]) @ last
    return result


def inverse_from_cholesky(upper: Elements) -> Numbers:
    """The inverse of `upper' * upper`, exactly Hermitian."""
    inverted = invert_upper(upper)
    result = inverted @ inverted.T.conj()
    return (result + result.T.conj()) / 2 if result.dtype.kind == "c" else result


def inverse(a: Elements) -> tuple[Any, float]:
    """The inverse and the reciprocal condition number; all Inf and 0 if there is none."""
    try:
        if is_upper(a):
            inverted = invert_upper(a)
        elif is_upper(a.T):
            inverted = invert_upper(a.T).T
        elif (lower := cholesky_factor(a)) is not None:
            inverted = inverse_from_cholesky(lower.T.conj())
        else:
            inverted = kernels.inv(a)
    except np.linalg.LinAlgError:
        return np.full_like(a, np.inf), 0.0
    return inverted, _reciprocal(one_norm(a), one_norm(inverted))


def _reciprocal(size: float, inverse_size: float) -> float:
    if np.inf in (size, inverse_size) or not inverse_size:
        return 0.0
    return 1 / inverse_size / size


def reciprocal_condition_of(a: Elements) -> float:
    try:
        return _reciprocal(one_norm(a), one_norm(kernels.inv(a)))
    except np.linalg.LinAlgError:
        return 0.0


def probes(order: int, dtype: np.dtype) -> Floats:
    """Two columns with no pattern that a matrix is likely to share."""
    return np.sin(np.arange(1.0, 2 * order + 1) ** 2).reshape(order, 2).astype(dtype)


def _determinant(a: Elements, triangular: Solver | None, lower: Numbers | None) -> float:
    if triangular:
        return prod(a.diagonal().tolist())
    if lower is None:
        return kernels.det(a).item()
    root = prod(lower.diagonal().tolist())
    return root * root


def _solve_square(a: Elements, b: Any) -> Floats | None:
    """By substitution, Cholesky or LU, as Octave chooses; None if only least squares will do."""
    lower = None
    solver = triangular = _triangular_solver(a)
    if solver is None:
        lower = cholesky_factor(a)
        solver = partial(kernels.solve, a) if lower is None else partial(_solve_factored, lower)
    try:
        if len(a) <= _SMALL:
            solution = solver(b)
            if len(a) <= TINY_ORDER and _is_plainly_regular(a, _determinant(a, triangular, lower)):
                return solution
        else:
            # Two more columns tell, at no cost, that a matrix is far from singular.
            extra = probes(len(a), b.dtype)
            solved = solver(np.concatenate([b, extra], 1))
            solution = solved[:, :-2].copy(order="F")
            at_most = _reciprocal(one_norm(a), one_norm(solved[:, -2:]) / one_norm(extra))
            if not is_singular(at_most / (100 * len(a)), a.dtype):
                return solution
    except np.linalg.LinAlgError:
        warn_singular(0.0)
        return None
    if is_singular(reciprocal_condition := reciprocal_condition_of(a), a.dtype):
        warn_singular(reciprocal_condition)
        if lower is not None and reciprocal_condition > 0:
            return kernels.solve(a, b)
        return solution if triangular or reciprocal_condition > 0 else None
    return solution


def solve(a: Any, b: Any) -> Any:
    """`a \\ b`: the solution, or the least-squares one of least norm."""
    if a.size and b.size:
        if len(a) == a.shape[1] and (solution := _solve_square(a, b)) is not None:
            return solution
        if is_finite(a):
            return _least_squares(a, b)
    fill = np.nan if b.size and np.isnan(a).any() else 0
    return np.full((a.shape[1], b.shape[1]), fill, np.result_type(a, b))


def _least_squares(a: Any, b: Floats) -> Floats:
    cutoff = np.finfo(a.dtype).eps / 2
    if is_finite(b):
        return np.linalg.lstsq(a, b, rcond=cutoff)[0]
    return np.linalg.pinv(a, cutoff) @ b


def not_square_power() -> OctaveError:
    return OctaveError(
        "for x^y, only square matrix arguments are permitted and one argument must be "
        "scalar.  Use .^ for elementwise power."
    )


def power(base: Any, exponent: Any) -> Any:
    """`base ^ exponent`, where one is a number and the other a square matrix."""
    square = exponent if base.size == 1 else base
    if 1 not in (base.size, exponent.size) or square.shape != (len(square),) * 2:
        raise not_square_power()
    if not square.size:
        return square
    if square is base and exponent.dtype.kind == "f" and exponent.item().is_integer():
        count = int(exponent.item())
        if count < 0:
            base, reciprocal_condition = inverse(base)
            if is_singular(reciprocal_condition, base.dtype):
                warn_singular(reciprocal_condition)
        return np.linalg.matrix_power(base, abs(count))
    if not is_finite(square):
        raise OctaveError("failed to diagonalize matrix")
    has_orthogonal_vectors = is_hermitian(square)
    eigenvalues, vectors = (np.linalg.eigh if has_orthogonal_vectors else np.linalg.eig)(square)
    eigenvalues = eigenvalues + 0j
    powers = eigenvalues ** exponent.item() if square is base else base.item() ** eigenvalues
    result = (vectors * powers) @ (
        vectors.T.conj() if has_orthogonal_vectors else inverse(vectors)[0]
    )
    is_real = square is exponent and np.isrealobj(base) and np.isrealobj(square) and base > 0
    return result.real if is_real else result
