"""Eigenvalues, and the Schur and Hessenberg forms."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.define import builtin
from pyoctlike.library.linear_algebra.operands import (
    in_one_precision,
    lapack,
    option_words,
    square_argument,
)
from pyoctlike.library.linear_algebra.singular_values import SAME_METHOD
from pyoctlike.values import OctaveError, Text, Value, invalid_call, kernels, linear
from pyoctlike.values.diagonals import diagonal_matrix
from pyoctlike.values.errors import unsupported


def finite_square(value: Value, caller: str) -> Any:
    a = square_argument(value, caller)
    if not linear.is_finite(a):
        raise OctaveError(f"{caller}: matrix contains Inf or NaN values")
    return a


def _standard(a: Any, nargout: int) -> tuple[Any, Any, Any]:
    """The eigenvalues, and as many of the right and left vectors as `nargout` calls for."""
    if linear.is_hermitian(a):
        if nargout < 2:
            return kernels.eigvalsh_upper(a), None, None
        if len(a) <= SAME_METHOD and a.dtype.char in "dD":
            eigenvalues, vectors = kernels.eigh_upper(a)
        else:
            from scipy.linalg import eigh

            eigenvalues, vectors = eigh(a, lower=False, driver="ev", check_finite=False)
        return eigenvalues, vectors, vectors
    if nargout < 2:
        return np.linalg.eigvals(a), None, None
    if nargout == 2:
        return *np.linalg.eig(a), None
    from scipy.linalg import eig as both_sides

    eigenvalues, left, right = both_sides(a, left=True)
    return eigenvalues, right, left


def _generalized(a: Any, b: Any, by_cholesky: bool) -> tuple[Any, Any, Any]:
    from scipy import linalg

    if by_cholesky and linear.is_hermitian(a) and linear.cholesky_factor(b) is not None:
        eigenvalues, vectors = linalg.eigh(a, b, lower=False, driver="gv")
        return eigenvalues, vectors, vectors
    eigenvalues, *sides = linalg.eig(a, b, left=True)
    # LAPACK's own scaling, which SciPy replaces by unit length.
    left, right = (side / (np.abs(side.real) + np.abs(side.imag)).max(0) for side in sides)
    return eigenvalues, right, left


@builtin
def eig(matrix: Value, *options: Value, nargout: int) -> Any:
    """eig(a), eig(a, b), [v, d, w] = eig(...): eigenvalues, with right and left eigenvectors."""
    if len(options) > 3:
        raise invalid_call("eig")
    arrays = [square_argument(matrix, "eig")]
    if options and not isinstance(options[0], Text):
        arrays.append(square_argument(options[0], "eig", "B"))
        options = options[1:]
    if not (arrays[0].size and arrays[-1].size):
        return (np.zeros((0, 0)),) * 3
    if not all(map(linear.is_finite, arrays)):
        raise OctaveError("EIG: matrix contains Inf or NaN values")
    words = option_words(options, "eig", "vector matrix balance nobalance chol qz")
    for one, other in (("balance", "nobalance"), ("vector", "matrix")):
        if one in words and other in words:
            raise OctaveError(f'eig: "{one}" and "{other}" options are mutually exclusive')
    for word in words:
        if word in (("chol", "qz") if len(arrays) == 1 else ("balance", "nobalance")):
            problem = "algebraic" if len(arrays) == 1 else "generalized"
            raise OctaveError(f'eig: invalid "{word}" option for {problem} eigenvalue problem')
    if len(arrays) == 1:
        eigenvalues, right, left = _standard(arrays[0], nargout)
    elif arrays[0].shape != arrays[1].shape:
        raise OctaveError("EIG requires same size matrices")
    else:
        a, b = in_one_precision(*arrays)
        eigenvalues, right, left = _generalized(a, b, "qz" not in words)
    if nargout < 2:
        return diagonal_matrix(eigenvalues) if "matrix" in words else eigenvalues[:, None]
    return right, eigenvalues[:, None] if "vector" in words else diagonal_matrix(eigenvalues), left


@builtin
def schur(matrix: Value, option: Value | None = None, *, nargout: int) -> Any:
    """[u, s] = schur(a, opt): u' * a * u = s; opt is "real", "complex", or "a" or "d" to order."""
    from scipy import linalg

    a = finite_square(matrix, "schur")
    words = option_words([] if option is None else [option], "schur", "real complex cplx a d u")
    order = "lhp" if "a" in words else "iuc" if "d" in words else None
    form = "complex" if "complex" in words or "cplx" in words else "real"
    s, u = linalg.schur(a, form, sort=order)[:2] if a.size else (a, a)
    return s if nargout < 2 else (u, s)


@builtin
def hess(matrix: Value, *, nargout: int) -> Any:
    """h = hess(a), [p, h] = hess(a): the Hessenberg form, with p * h * p' = a."""
    from scipy.linalg import hessenberg

    h, p = hessenberg(finite_square(matrix, "hess"), calc_q=True)
    return h if nargout < 2 else (p, h)


@builtin
def balance(matrix: Value, *options: Value, nargout: int) -> Any:
    """aa = balance(a), [dd, aa] = balance(a, opt): a scaled so that rows and columns are alike."""
    if options and not isinstance(options[0], Text):
        raise unsupported("balance of two matrices")
    a = finite_square(matrix, "balance")
    words = option_words(options, "balance", "noperm s noscal p")
    permutes, scales = not {"noperm", "s"} & set(words), not {"noscal", "p"} & set(words)
    if not a.size:
        return (a,) * 3
    balanced, low, high, record, _ = lapack("gebal", a)(a, scale=scales, permute=permutes)
    order = np.arange(len(a))
    for row in [*range(len(a) - 1, high, -1), *range(low)]:
        other = int(record[row]) - 1
        order[[row, other]] = order[[other, row]]
    factors = np.ones_like(record)
    factors[low : high + 1] = record[low : high + 1]
    if nargout < 3:
        transform = np.eye(len(a), dtype=factors.dtype)[:, order] * factors
        return balanced if nargout < 2 else (transform, balanced)
    return factors[:, None], order[:, None] + 1.0, balanced
