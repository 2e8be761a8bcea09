"""Inverses, determinants and linear systems."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.define import Result, alias, builtin
from pyoctlike.library.linear_algebra.operands import (
    epsilon,
    in_one_precision,
    lapack,
    matrix_argument,
    real_like,
    square_argument,
)
from pyoctlike.library.linear_algebra.singular_values import singular_value_decomposition
from pyoctlike.values import (
    Diagonal,
    OctaveError,
    Permutation,
    Struct,
    Value,
    class_of,
    field_names,
    from_array,
    has_numbers,
    linear,
    operators,
    type_name,
)
from pyoctlike.values.diagonals import diagonal_matrix, diagonal_of


def _numeric(value: Value, caller: str) -> Value:
    if class_of(value) in ("char", "logical"):
        raise OctaveError(f"{caller}: wrong type argument '{type_name(value)}'")
    return value


def _is_square_diagonal(matrix: Value) -> bool:
    return type(matrix) is Diagonal and 0 < matrix.shape[0] == matrix.shape[1]


@builtin(
    on_numbers=lambda number: 1 / number,
    result="array",
    numpy="(scalar) scalar: 1 / {0}; (matrix) matrix: np.linalg.inv({0})",
    kernel="inv",
)
def inv(matrix: Value, *, nargout: int) -> Any:
    """[x, rcond] = inv(a): the inverse of a square matrix, and its reciprocal condition number."""
    is_diagonal = _is_square_diagonal(matrix)
    a = diagonal_of(matrix) if is_diagonal else square_argument(_numeric(matrix, "inv"), "inv")
    if not a.size:
        return a, real_like(np.inf, a)
    if type(matrix) is Permutation:
        return matrix.T, 1.0
    if is_diagonal:
        sizes = np.abs(a)
        condition = float(sizes.min() / sizes.max()) if sizes.all() else 0.0
        inverted: Any = diagonal_matrix(1 / a if sizes.all() else sizes + np.inf)
    else:
        inverted, condition = linear.inverse(a)
        if a.size == 1:
            inverted = 1 / a if a.any() or a.dtype.kind == "f" else inverted
        elif condition == 0 and not (linear.is_upper(a) or linear.is_upper(a.T)):
            inverted = np.full_like(a, np.inf)
    if nargout < 2 and linear.is_singular(condition, a.dtype):
        linear.warn_singular(condition)
    return inverted, real_like(condition, a)


inverse = alias("inverse", inv)


@builtin(numpy="(matrix) matrix: scipy.linalg.pinv({0})")
def pinv(matrix: Value, tol: Value | None = None) -> Any:
    """pinv(a), pinv(a, tol): the pseudoinverse; singular values under tol count as zero."""
    is_diagonal = type(matrix) is Diagonal
    a = diagonal_of(matrix) if is_diagonal else matrix_argument(_numeric(matrix, "pinv"), "pinv")
    cutoff = 0.0 if tol is None else number_argument(tol, "pinv", "TOL")
    if cutoff < 0:
        raise OctaveError("pinv: tolerance must be greater than zero")
    if not a.size or type(matrix) is Permutation:
        return matrix.T if a.size else a.reshape(0, 0)
    if type(matrix) is Diagonal:
        sizes = np.abs(a)
        kept = (sizes >= (cutoff or max(matrix.shape) * sizes.max() * epsilon(a))) & (sizes > 0)
        return diagonal_matrix(np.where(kept, 1 / a, 0), matrix.shape[::-1])
    if not linear.is_finite(a):
        return np.full_like(a.T, np.nan)
    u, s, vh = singular_value_decomposition(a, full=False, octave_signs=False)
    cutoff = cutoff or max(a.shape) * s[0] * epsilon(a) or np.finfo(s.dtype).tiny
    rank = np.count_nonzero(s >= cutoff)
    return (vh[:rank].T.conj() * (1 / s[:rank])) @ u[:, :rank].T.conj()


def _eliminated_determinant(rows: list[list[Any]]) -> complex:
    result = 1.0
    while rows:
        sizes = [abs(row[0]) for row in rows]
        if at := sizes.index(max(sizes)):
            rows[0], rows[at], result = rows[at], rows[0], -result
        pivot, *top = rows[0]
        if not pivot:
            return 0.0
        result *= pivot
        factors = [row[0] * (1 / pivot) for row in rows[1:]]
        rows = [
            [x - factor * y for x, y in zip(row[1:], top, strict=True)]
            for factor, row in zip(factors, rows[1:], strict=True)
        ]
    return result


def _determinant(a: Any) -> Any:
    if linear.is_upper(a) or linear.is_upper(a.T):
        return np.multiply.reduce(a.diagonal())
    if not linear.is_finite(a):
        return a.dtype.type(0)  # Octave takes such a matrix for singular.
    if (lower := linear.cholesky_factor(a)) is not None:
        return np.multiply.reduce(lower.diagonal().real) ** 2
    if len(a) < linear.BY_HAND:
        return a.dtype.type(_eliminated_determinant(a.tolist()))
    return np.linalg.det(a)


@builtin(
    on_numbers=float, result="number", kernel="det", numpy="(matrix) scalar: np.linalg.det({0})"
)
def det(matrix: Value, *, nargout: int) -> Any:
    """[d, rcond] = det(a): the determinant, and the reciprocal condition number."""
    if nargout < 2 and _is_square_diagonal(matrix):
        return np.multiply.reduce(diagonal_of(matrix))
    a = square_argument(matrix, "det")
    if not a.size:
        return 1.0, 1.0
    if nargout < 2:
        return _determinant(a)
    return _determinant(a), real_like(linear.reciprocal_condition_of(a), a)


@builtin
def rcond(matrix: Value) -> Any:
    """rcond(a): LAPACK's estimate of the reciprocal condition number in the 1-norm."""
    a = square_argument(matrix, "rcond")
    if not a.size or not linear.is_finite(a):
        return real_like(0 if a.size else np.inf, a)
    if (lower := linear.cholesky_factor(a)) is not None:
        return real_like(lapack("pocon", a)(lower, linear.one_norm(a), uplo="L")[0], a)
    factors, _, zero_pivot = lapack("getrf", a)(a)
    return real_like(0 if zero_pivot else lapack("gecon", a)(factors, linear.one_norm(a))[0], a)


@builtin(numpy="(table, column) column: np.linalg.solve({0}, {1})")
def linsolve(matrix: Value, right: Value, options: Value | None = None, *, nargout: int) -> Result:
    """[x, r] = linsolve(a, b, opts): a \\ b; opts may set LT, UT, POSDEF or TRANSA."""
    if not has_numbers(matrix) or not has_numbers(right):
        raise OctaveError("linsolve: A and B must be numeric")
    a, chosen = matrix_argument(matrix, "linsolve"), []
    if options is not None:
        if not isinstance(options, Struct):
            raise OctaveError("linsolve: OPTS must be a structure")
        chosen = [name for name in field_names(options) if options.field(name)]
    used = np.tril(a) if "LT" in chosen else np.triu(a) if "UT" in chosen else a
    if "POSDEF" in chosen and used is a and len(a) == a.shape[1]:
        mirrored = np.tril(a) + np.tril(a, -1).T.conj()
        used = a if linear.cholesky_factor(mirrored) is None else mirrored
    system = from_array(used.T.conj() if "TRANSA" in chosen else used)
    solution = operators.binary("\\", system, right)
    if nargout < 2:
        return solution
    return solution, rcond(matrix) if len(a) == a.shape[1] else 0.0


@builtin(numpy="(matrix) matrix: row_echelon({0})")
def rref(matrix: Value, tol: Value | None = None) -> Result:
    """[r, k] = rref(a, tol): the reduced row echelon form, and its pivot columns."""
    a = matrix_argument(matrix, "rref").copy()
    if tol is None or is_empty(tol):
        cutoff = epsilon(a) * max(a.shape) * np.abs(a).sum(1).max(initial=0)
    else:
        cutoff = number_argument(tol, "rref", "TOL")
    pivots: list[float] = []
    for column in range(a.shape[1]):
        if (row := len(pivots)) == len(a):
            break
        best = row + np.abs(a[row:, column]).argmax()
        if abs(a[best, column]) <= cutoff:
            a[row:, column] = 0
            continue
        pivots.append(column + 1.0)
        a[[row, best], column:] = a[[best, row], column:]
        pivot_row = a[row, column:] / a[row, column]
        a[:, column:] -= np.outer(a[:, column], pivot_row)
        a[row, column:] = pivot_row
    return a, np.array([pivots])


@builtin
def sylvester(first: Value, second: Value, third: Value) -> Result:
    """sylvester(a, b, c): the x that solves a * x + x * b = c."""
    from scipy.linalg import solve_sylvester

    a, b, c = in_one_precision(
        square_argument(first, "sylvester"),
        square_argument(second, "sylvester", "B"),
        matrix_argument(third, "sylvester", "C"),
    )
    if c.shape != (len(a), len(b)):
        raise OctaveError("nonconformant matrices")
    if not c.size or not all(np.isfinite(each).all() for each in (a, b, c)):
        return np.full_like(c, np.nan)
    return solve_sylvester(a, b, c)
