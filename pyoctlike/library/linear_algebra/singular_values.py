"""Singular values, rank and subspaces."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import (
    epsilon,
    matrix_argument,
    real_like,
)
from pyoctlike.values import OctaveError, Text, Value, kernels, linear
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.diagonals import diagonal_matrix

# LAPACK's divide and conquer, which NumPy calls, hands orders up to this one to Octave's method.
SAME_METHOD = 25
_LARGE = 100


def singular_values(a: Elements) -> Floats:
    if not linear.is_finite(a):
        raise OctaveError("svd: cannot take SVD of matrix containing Inf or NaN values")
    return kernels.singular_values(a)


def singular_value_decomposition(a: Any, full: bool, octave_signs: bool = True) -> Any:
    """U, the singular values and V'."""
    if not linear.is_finite(a):
        raise OctaveError("svd: cannot take SVD of matrix containing Inf or NaN values")
    is_same = len(a) == a.shape[1] <= SAME_METHOD and a.dtype.char == "d"
    if is_same and full:
        return kernels.full_svd(a)
    if is_same or not octave_signs or not a.size:
        return np.linalg.svd(a, full)
    if min(a.shape) >= _LARGE and a.dtype.char == "d":
        from pyoctlike.library.linear_algebra.svd_signs import quick_decomposition

        if (factors := quick_decomposition(a, full)) is not None:
            return factors
    from scipy.linalg import svd as scipy_svd

    return scipy_svd(a, full, check_finite=False, lapack_driver="gesvd")


@builtin(traits="diagonal", numpy="svd")
def svd(matrix: Value, economy: Value | None = None, *, nargout: int) -> Any:
    """s = svd(a), [u, s, v] = svd(a), svd(a, "econ"): the singular value decomposition."""
    a = matrix_argument(matrix, "svd")
    if nargout < 2:
        return singular_values(a)[:, None]
    full = economy is None or (not isinstance(economy, Text) and len(a) <= a.shape[1])
    u, s, vh = singular_value_decomposition(a, full)
    return u, diagonal_matrix(s, a.shape if full else None), vh.T.conj()


def _rank(a: Elements, s: Floats, tol: Value | None, caller: str) -> int:
    if tol is None:
        return int(np.count_nonzero(s > max(a.shape) * s.max(initial=0) * epsilon(a)))
    return int(np.count_nonzero(s > number_argument(tol, caller, "TOL")))


@builtin(result="count", numpy="(matrix) int scalar: np.linalg.matrix_rank({0})")
def rank(matrix: Value, tol: Value | None = None) -> Any:
    """rank(a), rank(a, tol): how many singular values exceed the tolerance."""
    a = matrix_argument(matrix, "rank")
    return _rank(a, singular_values(a), tol, "rank")


@builtin(numpy='(matrix) matrix: scipy.linalg.null_space({0}, lapack_driver="gesvd")')
def null(matrix: Value, tol: Value | None = None) -> Result:
    """null(a), null(a, tol): an orthonormal basis of the null space."""
    a = matrix_argument(matrix, "null")
    if isinstance(tol, Text):
        raise OctaveError("null: option for rational not yet implemented")
    _, s, vh = singular_value_decomposition(a, full=len(a) <= a.shape[1])
    basis = vh[_rank(a, s, tol, "null") :].T.conj()
    return np.where(np.abs(basis) < epsilon(a), 0, basis)


@builtin
def orth(matrix: Value, tol: Value | None = None) -> Result:
    """orth(a), orth(a, tol): an orthonormal basis of the range."""
    a = matrix_argument(matrix, "orth")
    if not a.size:
        return np.zeros((0, 0))
    u, s, _ = singular_value_decomposition(a, full=False)
    return -u[:, : _rank(a, s, tol, "orth")]


@builtin
def subspace(first: Value, second: Value) -> Result:
    """subspace(a, b): the largest principal angle between the spans of two sets of columns."""
    from scipy.linalg import subspace_angles

    a, b = matrix_argument(first, "subspace"), matrix_argument(second, "subspace", "B")
    if len(a) != len(b):
        raise OctaveError("subspace: column dimensions of A and B must match")
    if not singular_values(a).any() or not singular_values(b).any():
        return 0.0
    return real_like(subspace_angles(a, b).max(), a)
