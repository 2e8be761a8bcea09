"""Functions of a matrix, and the Kronecker product."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import (
    epsilon,
    real_like,
    square_argument,
)
from pyoctlike.values import (
    Diagonal,
    OctaveError,
    Permutation,
    Value,
    from_array,
    linear,
    numbers,
    operators,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.diagonals import diagonal_matrix

_FEW = 16


def _of_diagonal(function: Callable[[Any], Any], a: Floats) -> Value:
    return diagonal_matrix(function(a.diagonal()))


def _is_diagonal(a: Elements) -> bool:
    return linear.is_upper(a) and linear.is_upper(a.T)


@builtin(numpy="(matrix) matrix: scipy.linalg.expm({0})")
def expm(matrix: Value) -> Result:
    """expm(a): the matrix exponential."""
    a = square_argument(matrix, "expm")
    if _is_diagonal(a):
        result = _of_diagonal(np.exp, a)
        return result if type(matrix) is Diagonal else from_array(result.array)
    from scipy.linalg import expm as exponential

    return exponential(a) if np.isfinite(a).all() else np.full_like(a, np.nan)


@builtin(numpy="(table) matrix: scipy.linalg.logm({0})")
def logm(matrix: Value, most: Value | None = None, *, nargout: int) -> Result:
    """logm(a): the principal matrix logarithm."""
    a = square_argument(matrix, "logm")
    if most is not None or nargout > 1:
        raise unsupported("limiting or counting logm's square roots")
    if _is_diagonal(a):
        result = _of_diagonal(np.emath.log, a)
        return result if type(matrix) is Diagonal else from_array(result.array)
    if not np.isfinite(a).all():
        return np.full_like(a, np.nan)
    if linear.is_hermitian(a):
        eigenvalues, vectors = np.linalg.eigh(a)
        if eigenvalues[0] > 0:
            return (vectors * np.log(eigenvalues)) @ vectors.T.conj()
    eigenvalues = np.linalg.eigvals(a)
    if ((eigenvalues.real < 0) & (np.abs(eigenvalues.imag) <= epsilon(a))).any():
        warn(
            "logm: principal matrix logarithm is not defined for matrices with negative "
            "eigenvalues; computing non-principal logarithm",
            "Octave:logm:non-principal",
        )
    return _quietly("logm", a)


def _quietly(name: str, a: Floats) -> Floats:
    """SciPy's matrix function in the precision of `a`, without SciPy's own warnings."""
    import warnings

    from scipy import linalg

    with warnings.catch_warnings(action="ignore"):
        result = getattr(linalg, name)(a)
    return result.astype(a.dtype.char.upper() if result.dtype.kind == "c" else a.dtype)


def _square_root(a: NDArray[np.inexact]) -> NDArray[np.inexact]:
    """NaN if there is none."""
    if linear.is_hermitian(a):
        eigenvalues, vectors = np.linalg.eigh(a)
        # The root of an eigenvalue that is only rounding would cost half the digits.
        is_noise = np.abs(eigenvalues) <= len(a) * epsilon(a) * np.abs(eigenvalues).max()
        if is_noise.any():
            return (vectors * np.emath.sqrt(np.where(is_noise, 0, eigenvalues))) @ vectors.T.conj()
    root = _quietly("sqrtm", a)
    if not np.abs(root @ root - a).max() < np.abs(a).max() / 100 and np.linalg.det(a) == 0:
        warn("sqrtm: matrix is singular, may not have a square root", "Octave:sqrtm:SingularMatrix")
        return np.full(a.shape, complex(np.nan, np.nan), np.result_type(a, np.complex64))
    return root


@builtin(numpy="(table) matrix: scipy.linalg.sqrtm({0})")
def sqrtm(matrix: Value, *, nargout: int) -> Result:
    """[s, err] = sqrtm(a): the principal square root, and its relative residual."""
    a = square_argument(matrix, "sqrtm")
    if _is_diagonal(a):
        root = _of_diagonal(np.emath.sqrt, a).array
    elif not np.isfinite(a).all():
        root = np.full_like(a, np.nan)
    else:
        root = _square_root(a)
    result = Diagonal.of(root) if type(matrix) is Diagonal else root
    if nargout < 2:
        return result
    return result, real_like(np.linalg.norm(root @ root - a) / np.linalg.norm(a), a)


def _outer_blocks(a: Floats, b: Floats) -> Floats:
    if b.size > _FEW or a.size < _FEW * b.size:
        blocks = a[:, None, :, None] * b[None, :, None, :]
    else:
        # NumPy is slow over short inner loops.
        blocks = np.empty((len(a), len(b), a.shape[1], b.shape[1]), np.result_type(a, b))
        for (row, column), factor in np.ndenumerate(b):
            np.multiply(a, factor, out=blocks[:, row, :, column])
    return blocks.reshape(len(a) * len(b), a.shape[1] * b.shape[1])


def _kronecker(left: Value, right: Value) -> Value:
    a, b = numbers(left, "kron"), numbers(right, "kron")
    if a.ndim > 2 or b.ndim > 2:
        raise OctaveError("kron: A and B must both be two-dimensional")
    a, b = (each if each.dtype.kind in "fc" else each.astype(float) for each in (a, b))
    product = from_array(operators.in_common_class(_outer_blocks, a, b))
    kind = type(left)
    if kind is type(right) and kind in (Diagonal, Permutation) and len(b) == b.shape[1]:
        return kind.of(product.array)  # type: ignore[attr-defined]
    return product


@builtin(numpy="(matrix, matrix) kept matrix: np.kron({0}, {1})")
def kron(first: Value, second: Value, *others: Value) -> Any:
    """kron(a, b, ...): the Kronecker product, with a block a(i, j) * b for each element of a."""
    return reduce(_kronecker, (second, *others), first)
