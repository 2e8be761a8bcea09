"""Eigenvalues, and the Schur and Hessenberg forms."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import (
    in_one_precision,
    lapack,
    option_words,
    square_argument,
)
from pyoctlike.library.linear_algebra.singular_values import SAME_METHOD
from pyoctlike.values import OctaveError, Text, Value, invalid_call, kernels, linear
from pyoctlike.values.array_types import Floats, Numbers
from pyoctlike.values.diagonals import diagonal_matrix
from pyoctlike.values.errors import unsupported


def finite_square(value: Value, caller: str) -> Numbers:
    a = square_argument(value, caller)
    if not linear.is_finite(a):
        raise unsupported(f"{caller} of a matrix with Inf or NaN")
    return a


def _standard(a: Floats, nargout: int) -> tuple[Any, Any, Any]:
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


def _unbalanced(given: NDArray[np.inexact]) -> list[NDArray[np.inexact]]:
    """As `_standard`, without permuting or scaling first."""
    from pyoctlike.library.linear_algebra.raw_lapack import call_lapack

    a, n, is_real = np.array(given, order="F"), len(given), given.dtype.kind == "f"
    left, right, values = np.zeros_like(a), np.zeros_like(a), np.zeros((2, n), a.dtype)
    work, whole = np.zeros(64 * n, a.dtype), np.zeros((3, 2 * n), np.intc)
    unread = np.zeros((5, 2 * n), a.real.dtype)
    try:
        call_lapack(
            {"f": "s", "d": "d", "F": "c", "D": "z"}[a.dtype.char] + "geevx",
            *(b"N", b"V", b"V", b"N", n, a, n, *values[: 1 + is_real], left, n, right, n),
            *(*whole[:2], *unread[:4], work, len(work), whole[2] if is_real else unread[4]),
        )
    except NotImplementedError:
        raise unsupported('eig with "nobalance", for this matrix or this SciPy,') from None
    if not (is_real and values[1].any()):
        return [values[0], right, left]
    # A conjugate pair is stored as its real and imaginary parts.
    firsts, sides = np.flatnonzero(values[1] > 0), [right + 0j, left + 0j]
    for side in sides:
        side[:, firsts] += 1j * side[:, firsts + 1]
        side[:, firsts + 1] = side[:, firsts].conj()
    return [values[0] + 1j * values[1], *sides]


def _generalized(a: Floats, b: Floats, by_cholesky: bool) -> tuple[Floats, Floats, Floats]:
    from scipy import linalg

    if by_cholesky and linear.is_hermitian(a) and linear.cholesky_factor(b) is not None:
        eigenvalues, vectors = linalg.eigh(a, b, lower=False, driver="gv")
        return eigenvalues, vectors, vectors
    eigenvalues, *sides = linalg.eig(a, b, left=True)
    # LAPACK's own scaling, which SciPy replaces by unit length.
    left, right = (side / (np.abs(side.real) + np.abs(side.imag)).max(0) for side in sides)
    return eigenvalues, right, left


@builtin(traits="diagonal", numpy="eig")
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
    if "nobalance" in words and not linear.is_hermitian(arrays[0]):
        eigenvalues, right, left = _unbalanced(arrays[0])
    elif len(arrays) == 1:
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
def schur(matrix: Value, option: Value | None = None, *, nargout: int) -> Result:
    """[u, s] = schur(a, opt): u' * a * u = s; opt is "real", "complex", or "a" or "d" to order."""
    from scipy import linalg

    a = finite_square(matrix, "schur")
    words = option_words([] if option is None else [option], "schur", "real complex cplx a d u")
    order = "lhp" if "a" in words else "iuc" if "d" in words else None
    form = "complex" if "complex" in words or "cplx" in words else "real"
    s, u = linalg.schur(a, form, sort=order)[:2] if a.size else (a, a)
    return s if nargout < 2 else (u, s)


@builtin
def hess(matrix: Value, *, nargout: int) -> Result:
    """h = hess(a), [p, h] = hess(a): the Hessenberg form, with p * h * p' = a."""
    from scipy.linalg import hessenberg

    h, p = hessenberg(finite_square(matrix, "hess"), calc_q=True)
    return h if nargout < 2 else (p, h)


@builtin
def balance(matrix: Value, *options: Value, nargout: int) -> Result:
    """aa = balance(a), [dd, aa] = balance(a, opt): a scaled so that rows and columns are alike."""
    if options and not isinstance(options[0], Text):
        if square_argument(options[0], "balance", "B").shape != matrix.array.shape:
            raise OctaveError("nonconformant matrices")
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
