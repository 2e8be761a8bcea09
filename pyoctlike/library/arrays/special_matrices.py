"""Special matrices."""

from __future__ import annotations

from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pyoctlike.library.arguments.reading import integer_argument, number_argument
from pyoctlike.library.arrays.constructors import allocated, array_of
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    as_sparse,
    in_class_of,
    is_vector_shape,
    stored_like,
)
from pyoctlike.values import (
    OctaveError,
    Sparse,
    Value,
    cast,
    concatenate,
    like,
    numbers,
    shape_of,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats


def _order(n: Value, caller: str) -> int:
    if shape_of(n) != (1, 1):
        raise OctaveError(f"{caller}: N must be a scalar integer")
    order = max(integer_argument(n, caller, "N"), 0)
    allocated((order, order), np.float64)  # Refuses at once what could never be held.
    return order


def _magic(n: int) -> Floats:
    row, column = np.ogrid[1 : n + 1, 1 : n + 1]
    if n % 2:
        return n * ((row + column - (n + 3) // 2) % n) + (row + 2 * column - 2) % n + 1.0
    if n % 4 == 0:
        counting = (row - 1.0) * n + column
        return np.where(row % 4 // 2 == column % 4 // 2, n * n + 1 - counting, counting)
    # Strachey's method: four odd squares, with some columns exchanged between the halves.
    half, k = n // 2, (n - 2) // 4
    odd, area = _magic(half), half * half
    square = np.block([[odd, odd + 2 * area], [odd + 3 * area, odd + area]])
    swapped = np.zeros((half, n), bool)
    swapped[:, :k] = swapped[:, n - k + 1 :] = True
    swapped[k, [0, k]] = False, True
    top, bottom = square[:half], square[half:]
    top[swapped], bottom[swapped] = bottom[swapped], top[swapped]
    return square


@builtin(result="array", numpy="(count) matrix: magic_square({0})")
def magic(n: Value) -> Result:
    """magic(n): an n-by-n square whose rows, columns and diagonals have the same sum."""
    number = number_argument(n, "magic", "N")
    if not number > -1:
        raise OctaveError("magic: N must be non-negative")
    allocated((int(min(number, 2.0**40)),) * 2, np.float64)
    return np.array([[4.0, 3], [1, 2]]) if int(number) == 2 else _magic(int(number))


def _as_row(vector: Value, message: str) -> Elements:
    if not is_vector_shape(shape_of(vector)):
        raise OctaveError(message)
    return array_of(vector, message.partition(":")[0]).reshape(1, -1)


def _sliding(parts: list[Value], shape: tuple[int, int]) -> tuple[Value, Elements]:
    """The joined rows, and the matrix in which each row starts one element further along them."""
    line = concatenate(1, parts)
    if 0 in shape:
        return line, np.empty(shape, line.array.dtype)
    return line, sliding_window_view(line.array[0], shape[1])


def _differ(a: Elements, b: Elements) -> bool:
    return bool(a.size and b.size and a.dtype.kind != "O" and a.flat[0] != b.flat[0])


@builtin(**SPARSE, numpy="(vector, vector) kept matrix: scipy.linalg.toeplitz({0}, {1})")
def toeplitz(c: Value, r: Value | None = None) -> Value:
    """toeplitz(c), toeplitz(c, r): constant diagonals, from a first column and a first row."""
    if r is None:
        row = _as_row(c, "toeplitz: C must be a vector")
        column = row
        if row.dtype.kind == "c":
            column = np.hstack([row[:, :1], row[:, 1:].conj()])
    else:
        column, row = (_as_row(each, "toeplitz: C and R must be vectors") for each in (c, r))
        if _differ(column, row):
            warn("toeplitz: column wins diagonal conflict")
    parts = [like(c, column[:, ::-1]), like(c if r is None else r, row[:, 1:])]
    line, windows = _sliding(parts, (column.size, row.size))
    result = like(line, windows[::-1].copy(order="F"))
    return stored_like(result, c)


@builtin(
    numpy="(vector, vector) kept matrix: scipy.linalg.hankel({0}, {1}); "
    "(vector) kept matrix: scipy.linalg.hankel({0})"
)
def hankel(c: Value, r: Value | None = None) -> Value:
    """hankel(c), hankel(c, r): constant antidiagonals, from a first column and a last row."""
    if r is None:
        column = _as_row(c, "hankel: C must be a vector")
        row = np.zeros_like(column)
    else:
        column, row = (_as_row(each, "hankel: C and R must be vectors") for each in (c, r))
        if _differ(column[:, -1:], row):
            warn("hankel: column wins anti-diagonal conflict")
    parts = [like(c, column), like(c if r is None else r, row[:, 1:])]
    line, windows = _sliding(parts, (column.size, row.size))
    return like(line, windows.copy(order="F"))


@builtin(numpy="(vector) matrix: np.vander({0}.astype(float))")
def vander(c: Value, n: Value | None = None) -> Result:
    """vander(c), vander(c, n): the columns c.^(n-1), ..., c.^2, c, 1."""
    if not is_vector_shape(shape_of(c)):
        raise OctaveError("vander: polynomial C must be a vector")
    points = numbers(c, "vander").ravel()
    count = len(points) if n is None else max(integer_argument(n, "vander", "N"), 0)
    allocated((len(points), count), np.float64)
    powers = np.vander(points.astype(np.float64) if points.dtype.kind in "iu" else points, count)
    return cast(powers, points.dtype)


@builtin(numpy="(count) matrix: scipy.linalg.hilbert({0})")
def hilb(n: Value) -> Result:
    """hilb(n): the Hilbert matrix, 1 / (i + j - 1)."""
    steps = np.arange(float(_order(n, "hilb")))
    return in_class_of(1 / (steps + steps[:, None] + 1), n.array)


@builtin
def invhilb(n: Value) -> Result:
    """invhilb(n): the exact inverse of the Hilbert matrix."""
    order = _order(n, "invhilb")
    sizes = [(k + 1) * comb(order + k, k) * comb(order, k + 1) for k in range(order)]
    factors = np.array([size if size < 2**1023 else np.inf for size in sizes], np.float64)
    factors[1::2] *= -1
    steps = np.arange(order)
    return factors * factors[:, None] / (steps + steps[:, None] + 1)


@builtin
def pascal(n: Value, t: Value | None = None) -> Result:
    """pascal(n, t): the Pascal matrix; with t = -1 or 1 a Cholesky factor, 2 a cube root of I."""
    order, form = _order(n, "pascal"), 0 if t is None else integer_argument(t, "pascal", "T")
    if form not in (-1, 0, 1, 2):
        raise OctaveError(f"pascal: T must be -1, 0, 1, or 2, found {form}")
    lower = np.zeros((order, order), order="F")
    lower[:, :1] = 1
    for column in range(1, order):
        lower[column:, column] = np.cumsum(lower[column - 1 : -1, column - 1])
    if form == 0:
        return lower @ lower.T
    if form > 0:
        lower[:, 1::2] = 0 - lower[:, 1::2]
    return np.rot90(lower, -1) * (1 if order % 2 else -1) if form == 2 else lower


@builtin
def rosser() -> Result:
    """rosser(): a symmetric 8x8 matrix whose eigenvalues are hard to compute."""
    upper = np.zeros((8, 8))
    upper[np.triu_indices(8)] = [
        *(611, 196, -192, 407, -8, -52, -49, 29),
        *(899, 113, -192, -71, -43, -8, -44),
        *(899, 196, 61, 49, 8, 52),
        *(611, 8, 44, 59, -23),
        *(411, -599, 208, 208),
        *(411, 208, 208),
        *(99, -911),
        99,
    ]
    return upper + np.triu(upper, 1).T


def _paley(prime: int) -> Floats:
    """A Hadamard matrix of order 12 or 20, from the squares modulo 11 or 19, in Octave's order."""
    steps = np.arange(prime)
    signs = np.where(np.isin(steps, steps * steps % prime), -1, 1)
    at = steps - steps[:, None] if prime == 11 else -2 - steps - steps[:, None]
    matrix = np.ones((prime + 1, prime + 1))
    matrix[1:, 1:] = signs[at % prime]
    return matrix


@builtin
def hadamard(n: Value) -> Result:
    """hadamard(n): an orthogonal matrix of 1 and -1, for n = 2^k, 12 * 2^k or 20 * 2^k."""
    order = _order(n, "hadamard")
    odd = order // (order & -order) if order else 0
    if odd not in (1, 3, 5, 7) or (odd > 1 and order % 4):
        raise OctaveError("hadamard: N must be 2^k*p, for p = 1, 12, 20 or 28")
    if odd == 7:
        raise unsupported("hadamard of order 28 * 2^k")
    matrix = np.ones((1, 1)) if odd == 1 else _paley(4 * odd - 1)
    while len(matrix) < order:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix


@builtin
def wilkinson(n: Value) -> Result:
    """wilkinson(n): the tridiagonal matrix with pairs of nearly equal eigenvalues."""
    if shape_of(n) != (1, 1) or number_argument(n, "wilkinson") < 0:
        raise OctaveError("wilkinson: N must be a non-negative integer")
    order = _order(n, "wilkinson")
    middle = np.abs(np.arange(order) - (order - 1) / 2)
    return np.diag(middle) + np.eye(order, k=1) + np.eye(order, k=-1)


@builtin(**SPARSE, numpy="(matrix, matrix) kept matrix: scipy.linalg.block_diag({0}, {1})")
def blkdiag(first: Value, *more: Value) -> Result:
    """blkdiag(a, b, ...): the matrix with these blocks along its diagonal."""
    if not all(is_numeric(block) and len(shape_of(block)) == 2 for block in (first, *more)):
        raise OctaveError("blkdiag: all arguments must be numeric")
    blocks = [block.array for block in (first, *more)]
    if any(isinstance(block, Sparse) for block in (first, *more)):
        from scipy.sparse import block_diag

        return as_sparse(block_diag(blocks))
    dtype = np.result_type(np.float64, *blocks)
    result = allocated(
        [sum(block.shape[axis] for block in blocks) for axis in (0, 1)], dtype, np.zeros
    )
    top = left = 0
    for block in blocks:
        height, width = block.shape
        result[top : top + height, left : left + width] = block
        top, left = top + height, left + width
    return result
