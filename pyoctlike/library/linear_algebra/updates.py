"""Updating factorizations"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.factorizations import chol, lu
from pyoctlike.library.linear_algebra.operands import in_one_precision, matrix_argument
from pyoctlike.values import OctaveError, Value, from_array
from pyoctlike.values.array_types import Floats, Integers


def _matrices(caller: str, *given: Value) -> list[Floats]:
    arrays = in_one_precision(*(matrix_argument(each, caller) for each in given))
    if len(arrays) > 1 and caller.startswith(("qr", "lu")) and arrays[0].shape[1] != len(arrays[1]):
        raise OctaveError(f"{caller}: dimension mismatch")
    return arrays


def _places(given: Value, count: int, caller: str) -> Integers:
    places = real_array(given, caller).ravel()
    if not np.isin(places, np.arange(1, count + 1)).all() or len(set(places)) < len(places):
        raise OctaveError(f"{caller}: index out of range")
    return places.astype(int) - 1


def _is_row(orientation: Value | None, caller: str) -> bool:
    if orientation is not None and str(orientation) not in ("col", "row"):
        raise OctaveError(f'{caller}: ORIENT must be "col" or "row"')
    return orientation is not None and str(orientation) == "row"


def _factored_like(q: Floats, matrix: Floats) -> tuple[Floats, Floats]:
    q, r = np.linalg.qr(matrix, "complete" if len(q) == q.shape[1] else "reduced")
    return q, r


def _shifted(count: int, first: Value, last: Value, caller: str) -> Integers:
    """The order in which the i-th element has moved to the j-th place."""
    i, j = (_places(each, count, caller).item() for each in (first, last))
    return np.insert(np.delete(np.arange(count), i), j, i)


def _columns(*vectors: Floats) -> list[Floats]:
    return [each.T if len(each) == 1 else each for each in vectors]


@builtin
def qrupdate(left: Value, right: Value, first: Value, second: Value) -> Result:
    """[q, r] = qrupdate(q, r, u, v): the QR factors of q * r + u * v'."""
    q, r, u, v = _matrices("qrupdate", left, right, first, second)
    u, v = _columns(u, v)
    if (len(u), len(v), u.shape[1]) != (len(q), r.shape[1], v.shape[1]):
        raise OctaveError("qrupdate: Q and R dimensions don't match")
    return _factored_like(q, q @ r + u @ v.T.conj())


@builtin
def qrinsert(
    left: Value, right: Value, at: Value, new: Value, orient: Value | None = None
) -> Result:
    """[q, r] = qrinsert(q, r, j, x, "col"): the QR factors with x as the j-th column, or "row"."""
    q, r, x = _matrices("qrinsert", left, right, new)
    is_row = _is_row(orient, "qrinsert")
    old = (q @ r).T if is_row else q @ r
    places = _places(at, old.shape[1] + at.array.size, "qrinsert")
    if x.size != len(old) * len(places):
        raise OctaveError("qrinsert: dimension mismatch")
    matrix = np.empty((len(old), old.shape[1] + len(places)), old.dtype)
    matrix[:, places] = x.reshape(len(old), -1)
    matrix[:, np.delete(np.arange(matrix.shape[1]), places)] = old
    return _factored_like(q, matrix.T if is_row else matrix)


@builtin
def qrdelete(left: Value, right: Value, at: Value, orient: Value | None = None) -> Result:
    """[q, r] = qrdelete(q, r, j, "col"): the QR factors without the j-th column, or "row"."""
    q, r = _matrices("qrdelete", left, right)
    matrix, axis = q @ r, 0 if _is_row(orient, "qrdelete") else 1
    return _factored_like(q, np.delete(matrix, _places(at, matrix.shape[axis], "qrdelete"), axis))


@builtin
def qrshift(left: Value, right: Value, i: Value, j: Value) -> Result:
    """[q, r] = qrshift(q, r, i, j): the QR factors with the i-th column moved to the j-th place."""
    q, r = _matrices("qrshift", left, right)
    return _factored_like(q, q @ r[:, _shifted(r.shape[1], i, j, "qrshift")])


def _upper(factor: Value, caller: str) -> Floats:
    r = matrix_argument(factor, caller, "R")
    if len(r) != r.shape[1]:
        raise OctaveError(f"{caller}: R must be a square matrix")
    return np.triu(r)


def _triangle(columns: Floats) -> Floats:
    """The Cholesky factor of columns' * columns."""
    r = np.linalg.qr(columns)[1]
    return np.where(r.diagonal().real < 0, -1, 1).astype(r.dtype)[:, None] * r + 0.0


@builtin
def choldelete(factor: Value, at: Value) -> Result:
    """choldelete(r, j): the Cholesky factor of r' * r without its j-th row and column."""
    r = _upper(factor, "choldelete")
    return _triangle(np.delete(r, _places(at, len(r), "choldelete"), 1))


@builtin
def cholshift(factor: Value, i: Value, j: Value) -> Result:
    """cholshift(r, i, j): the Cholesky factor with the i-th row and column moved to the j-th."""
    r = _upper(factor, "cholshift")
    return _triangle(r[:, _shifted(len(r), i, j, "cholshift")])


@builtin
def cholinsert(factor: Value, at: Value, column: Value, *, nargout: int) -> Result:
    """[r, info] = cholinsert(r, j, u): the Cholesky factor with u as the j-th row and column."""
    r, u = in_one_precision(_upper(factor, "cholinsert"), matrix_argument(column, "cholinsert"))
    if u.shape != (len(r) + 1, 1):
        raise OctaveError("cholinsert: dimension mismatch between R and X")
    if not 0 <= (j := integer_argument(at, "cholinsert", "J") - 1) <= len(r):
        raise OctaveError("cholinsert: index J out of range")
    matrix = np.insert(np.insert(r.T.conj() @ r, j, 0, 0), j, u[:, 0], 1)
    matrix[j] = u[:, 0].conj()
    updated, failed = chol(from_array(matrix), nargout=2)
    code = 3 if u[j, 0].imag else 2 if not r.diagonal().all() else int(bool(failed))
    if code and nargout < 2:
        reasons = "insertion violates positiveness", "singular matrix"
        raise OctaveError(f"cholinsert: {(*reasons, 'diagonal element must be real')[code - 1]}")
    return r if code else updated, code


@builtin
def luupdate(lower: Value, upper: Value, first: Value, second: Value, *more: Value) -> Any:
    """[l, u] = luupdate(l, u, x, y), [l, u, p] = luupdate(l, u, p, x, y): adds x * y.' to a."""
    l, u, *order, x, y = _matrices("luupdate", lower, upper, first, second, *more[:1])
    if (len(x), len(y), x.shape[1]) != (len(l), u.shape[1], y.shape[1]):
        raise OctaveError("luupdate: dimension mismatch")
    if order:
        return lu(from_array(order[0].T @ l @ u + x @ y.T), nargout=3)
    matrix, count = l @ u + x @ y.T, len(u)
    for k in range(count):
        matrix[k + 1 :, k] /= matrix[k, k]
        matrix[k + 1 :, k + 1 :] -= np.outer(matrix[k + 1 :, k], matrix[k, k + 1 :])
    unit = np.eye(len(l), count, dtype=l.dtype)
    return np.tril(matrix[:, :count], -1) + unit, np.triu(matrix[:count])
