"""Tests of a matrix's structure."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import epsilon, matrix_argument
from pyoctlike.values import (
    EMPTY,
    Diagonal,
    OctaveError,
    Sparse,
    Text,
    Value,
    from_array,
    has_numbers,
    linear,
    wrap,
)


def _is_matrix(value: Value) -> bool:
    if isinstance(value, Sparse):
        return True
    return has_numbers(value) and not isinstance(value, Text) and value.array.ndim == 2


def _mirrors(caller: str, value: Value, options: tuple[Value | None, ...]) -> bool:
    sign, tolerance = 1, 0.0
    for option in options:
        if isinstance(option, Text):
            if str(option) not in ("skew", "nonskew"):
                raise OctaveError(f'{caller}: SKEWOPT must be "skew" or "nonskew"')
            sign = -1 if str(option) == "skew" else 1
        elif option is not None and not (tolerance := number_argument(option, caller, "TOL")) >= 0:
            raise OctaveError(f"{caller}: TOL must be a scalar >= 0")
    if caller == "issymmetric":
        if not has_numbers(value) and not isinstance(value, Sparse):
            raise OctaveError("issymmetric: A must be a numeric, logical, or character matrix")
        value = from_array(value.array) if isinstance(value, Text) else value
    if not _is_matrix(value) or value.array.shape[0] != value.array.shape[1]:
        return False
    a = value.array if value.array.dtype.kind in "fc" else value.array.astype(float)
    mirrored = a.T.conj() if caller == "ishermitian" else a.T
    mirrored = mirrored if sign > 0 else -mirrored
    if not tolerance or not a.shape[0]:
        return not (a != mirrored).sum()
    return bool(abs(a - mirrored).sum(1).max() <= tolerance * abs(a).sum(1).max())


@builtin(keeps_sparse=True, numpy="(matrix) bool scalar: np.array_equal({0}, {0}.T)")
def issymmetric(matrix: Value, first: Value | None = None, second: Value | None = None) -> bool:
    """issymmetric(a, tol), issymmetric(a, "skew", tol): whether a equals a.', or -a.'."""
    return _mirrors("issymmetric", matrix, (first, second))


@builtin(keeps_sparse=True)
def ishermitian(matrix: Value, first: Value | None = None, second: Value | None = None) -> bool:
    """ishermitian(a, tol), ishermitian(a, "skew", tol): whether a equals a', or -a'."""
    return _mirrors("ishermitian", matrix, (first, second))


def _bandwidths(matrix: Value) -> tuple[int, int]:
    rows, columns = matrix.array.nonzero()
    return int((rows - columns).max(initial=0)), int((columns - rows).max(initial=0))


@builtin(keeps_sparse=True)
def isdiag(matrix: Value) -> bool:
    """isdiag(a): whether a has nothing off its diagonal."""
    return type(matrix) is Diagonal or (_is_matrix(matrix) and _bandwidths(matrix) == (0, 0))


@builtin(keeps_sparse=True)
def istriu(matrix: Value) -> bool:
    """istriu(a): whether a has nothing below its diagonal."""
    return _is_matrix(matrix) and not _bandwidths(matrix)[0]


@builtin(keeps_sparse=True)
def istril(matrix: Value) -> bool:
    """istril(a): whether a has nothing above its diagonal."""
    return _is_matrix(matrix) and not _bandwidths(matrix)[1]


@builtin(keeps_sparse=True)
def isbanded(matrix: Value, lower: Value, upper: Value) -> Result:
    """isbanded(a, lower, upper): whether a's nonzeros lie within those diagonals."""
    below, above = (integer_argument(each, "isbanded", "a bandwidth") for each in (lower, upper))
    if below < 0 or above < 0:
        raise OctaveError("isbanded: LOWER and UPPER must be non-negative integers")
    if _is_matrix(matrix) and 0 in matrix.array.shape:
        return EMPTY
    return _is_matrix(matrix) and all(map(int.__le__, _bandwidths(matrix), (below, above)))


@builtin(keeps_sparse=True)
def bandwidth(matrix: Value, side: Value | None = None) -> Result:
    """[lower, upper] = bandwidth(a), bandwidth(a, "lower"): the diagonals in use."""
    if not _is_matrix(matrix):
        raise OctaveError("bandwidth: A must be a 2-D numeric or logical matrix")
    if side is None:
        return _bandwidths(matrix)
    if (word := text_argument(side, "bandwidth", "TYPE")) not in ("lower", "upper"):
        raise OctaveError('bandwidth: TYPE must be "lower" or "upper"')
    return _bandwidths(matrix)[word == "upper"]


@builtin
def isdefinite(matrix: Value, tol: Value | None = None) -> bool:
    """isdefinite(a, tol): whether a is Hermitian and positive definite, by a margin of tol."""
    if not _is_matrix(matrix) or not matrix.array.size:
        return False
    a = matrix_argument(matrix, "isdefinite")
    if tol is None:
        margin = 100 * epsilon(a) * float(np.linalg.norm(a))
    elif not (margin := number_argument(tol, "isdefinite", "TOL")) >= 0:
        raise OctaveError("isdefinite: TOL must be a scalar >= 0")
    if not _mirrors("ishermitian", matrix, (wrap(margin),)):
        return False
    return linear.cholesky_factor((a + a.T.conj()) / 2 - margin * np.eye(len(a))) is not None
