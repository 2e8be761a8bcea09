"""Cholesky, LU and QR factorisations."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import (
    in_one_precision,
    lapack,
    matrix_argument,
    option_words,
    row_permutation,
    square_argument,
)
from pyoctlike.values import OctaveError, Text, Value, invalid_call, linear
from pyoctlike.values.array_types import Elements, Floats, Numbers


def _cholesky(a: Elements) -> tuple[Floats, int]:
    """The upper factor as far as it goes, and the order at which it fails, or 0."""
    try:
        upper = linear.cholesky_upper(a)
        if not np.count_nonzero(np.isnan(upper.diagonal())):
            return upper, 0
    except np.linalg.LinAlgError:
        pass
    upper, failed = lapack("potrf", a)(a)
    failed = failed or int(np.isnan(upper.diagonal()).argmax()) + 1
    return upper[: failed - 1, : failed - 1], failed


@builtin(
    kernel="chol",
    numpy="(scalar) scalar: np.sqrt({0}); "
    "(matrix) matrix: scipy.linalg.cholesky({0}); "
    "(matrix, 'lower') matrix: scipy.linalg.cholesky({0}, lower=True); "
    "(real) matrix, int scalar: cholesky_or_failure({0})",
)
def chol(matrix: Value, *options: Value, nargout: int) -> Any:
    """[r, p] = chol(a), chol(a, "lower"): the Cholesky factor, with r' * r = a; p > 0 if none."""
    a = matrix_argument(matrix, "chol")
    if len(a) != a.shape[1] and a.size:
        raise OctaveError("chol: requires square matrix")
    words = [text_argument(option, "chol").lower() for option in options]
    if set(words) - {"vector", "lower", "upper"}:
        raise OctaveError('chol: optional argument must be one of "vector", "lower", or "upper"')
    if "vector" in words:
        raise OctaveError('chol: A must be sparse for the "vector" option')
    if nargout > 2:
        raise OctaveError("chol: using three output arguments, matrix A must be sparse")
    a, is_lower = a if a.size else a.reshape(0, 0), words[-1:] == ["lower"]
    upper, failed = _cholesky(a.T.conj() if is_lower else a)
    if failed and nargout < 2:
        raise OctaveError("chol: input matrix must be positive definite")
    return upper.T.conj() if is_lower else upper, failed


@builtin
def cholinv(matrix: Value) -> Result:
    """cholinv(a): the inverse of a positive definite matrix, by its Cholesky factor."""
    upper, failed = _cholesky(square_argument(matrix, "cholinv"))
    if failed:
        raise OctaveError("cholinv: A must be positive definite")
    return linear.inverse_from_cholesky(upper)


@builtin
def chol2inv(factor: Value) -> Result:
    """chol2inv(r): the inverse of r' * r, from the upper Cholesky factor r."""
    upper = np.triu(square_argument(factor, "chol2inv", "R"))
    if not upper.diagonal().all():
        return np.full_like(upper, np.inf)
    return linear.inverse_from_cholesky(upper)


@builtin
def cholupdate(
    factor: Value, vector: Value, operation: Value | None = None, *, nargout: int
) -> Result:
    """[r1, err] = cholupdate(r, u, op): the Cholesky factor of r' * r + u * u', or with "-"."""
    r, u = in_one_precision(*(matrix_argument(each, "cholupdate") for each in (factor, vector)))
    if r.shape != (len(r), len(r)) or u.shape != (len(r), 1):
        raise OctaveError("cholupdate: dimension mismatch between R and X")
    words = option_words([] if operation is None else [operation], "cholupdate", "+ -")
    sign = -1 if "-" in words else 1
    r, u = np.triu(r), u[:, 0].conj()
    failure = 2 if sign < 0 and not r.diagonal().all() else 0
    updated = r.copy()
    for k in range(0 if failure else len(r)):
        pivot, row = updated[k, k], updated[k].copy()
        squared = abs(pivot) ** 2 + sign * abs(u[k]) ** 2
        if squared <= 0 and sign < 0:
            failure = 1
            break
        if size := np.sqrt(squared):
            updated[k, k:] = (np.conj(pivot) * row[k:] + sign * np.conj(u[k]) * u[k:]) / size
            u = (pivot * u - u[k] * row) / size
    if failure and nargout < 2:
        reason = "downdate violates positiveness" if failure == 1 else "singular matrix"
        raise OctaveError(f"cholupdate: {reason}")
    return r if failure else updated, failure


@builtin(numpy="lu")
def lu(matrix: Value, *options: Value, nargout: int) -> Any:
    """[l, u, p] = lu(a), lu(a, "vector"), [l, u] = lu(a): the factors with l * u = p * a."""
    a = matrix_argument(matrix, "lu")
    as_vector = "vector" in option_words(options, "lu", "vector")
    if not a.size:
        return (a.reshape(0, 0),) * 3
    factors, swaps, _ = lapack("getrf", a)(a)
    if nargout < 2:
        return factors
    order = list(range(len(a)))
    for row, other in enumerate(swaps.tolist()):
        order[row], order[other] = order[other], order[row]
    lower, upper = np.tril(factors[:, : len(swaps)], -1), np.triu(factors[: len(swaps)])
    np.fill_diagonal(lower, 1)
    if nargout == 2:
        return lower[np.argsort(order)], upper
    return lower, upper, np.array([order]).T + 1.0 if as_vector else row_permutation(order)


def _is_flag(value: Value) -> bool:
    return isinstance(value, Text) or (value.array.size == 1 and not value.array.any())


@builtin(numpy='(matrix) matrix, matrix: np.linalg.qr({0}, mode="complete")')
def qr(matrix: Value, *options: Value, nargout: int) -> Any:
    """[q, r, p] = qr(a), qr(a, 0), qr(a, "econ"), [c, r] = qr(a, b): q * r = a * p, c = q' * b."""
    a, b = matrix_argument(matrix, "qr"), None
    if len(options) > 2:
        raise invalid_call("qr")
    if options and not isinstance(options[0], Text):
        b = matrix_argument(options[0], "qr", "B")
        b, options = (None, options) if _is_flag(options[0]) else (b, options[1:])
    if b is not None and len(b) != len(a):
        raise OctaveError("qr: A and B must have the same number of rows")
    if not all(map(_is_flag, options)):
        raise invalid_call("qr")
    texts = [each if isinstance(each, Text) else Text("0") for each in options]
    words = option_words(texts, "qr", "0 econ vector matrix")
    is_economy = "0" in words or "econ" in words
    if nargout < 2:
        # R, with the reflections that make Q below it.
        reflections, scales = np.linalg.qr(a, "raw")
        below = np.tril(reflections.T, -1)
        below[:, : len(scales)] *= scales
        return np.triu(reflections.T) + below
    if nargout == 2:
        q, r = np.linalg.qr(a, "reduced" if is_economy else "complete")
        return q if b is None else q.T.conj() @ b, r
    if b is not None:
        raise OctaveError("qr: too many output arguments for dense A with B")
    from scipy.linalg import qr as pivoted_qr

    q, r, order = pivoted_qr(
        a, mode="economic" if is_economy else "full", pivoting=True, check_finite=False
    )
    if "0" in words or "vector" in words:
        return q, r, (order[None] + 1).astype(a.real.dtype)
    return q, r, row_permutation(order).T


def _rotation(x: Elements, y: Floats) -> Numbers:
    x, y = in_one_precision(x, y)
    cosine, sine, _ = lapack("lartg", x)(x.item(), y.item())
    return np.array([[cosine, sine], [-np.conj(sine), cosine]], x.dtype)


@builtin
def givens(x: Value, y: Value, *, nargout: int) -> Result:
    """g = givens(x, y), [c, s] = givens(x, y): the rotation that zeroes y in [x; y]."""
    pair = [matrix_argument(each, "givens") for each in (x, y)]
    if any(each.size != 1 for each in pair):
        raise OctaveError("givens: X and Y must be scalar values")
    rotation = _rotation(*pair)
    return rotation if nargout < 2 else (rotation[0, 0], rotation[0, 1])


@builtin
def planerot(vector: Value) -> Result:
    """[g, y] = planerot(x): the rotation g of a two-element column with g * x = [y(1); 0]."""
    x = matrix_argument(vector, "planerot", "X")
    if x.size != 2:
        raise OctaveError("planerot: X must be a 2-element vector")
    x = x.reshape(2, 1)
    rotation = _rotation(x[0], x[1])
    return rotation, rotation @ x
