"""The matrices of `gallery` that draw random numbers, from `rand` and `randn`."""

from __future__ import annotations

import math

import numpy as np
from scipy import linalg, sparse

from pyoctlike.library.arrays.named_matrices import (
    Array,
    Sparse,
    chosen,
    counting,
    house,
    two_sizes,
)
from pyoctlike.library.random.draws import rand, randn
from pyoctlike.optimize.arithmetic import EPS

# The mass matrix of one eight-node serendipity element, times 45, is [[A, B], [B', A]].
_WATHEN_A = np.array([[6, -6, 2, -8], [-6, 32, -6, 20], [2, -6, 6, -6], [-8, 20, -6, 32]])
_WATHEN_B = np.array([[3, -8, 2, -6], [-8, 16, -8, 20], [2, -8, 3, -8], [-6, 20, -8, 16]])


def cycol(size: Array, k: int | None = None) -> Array:
    rows, columns = two_sizes(size)
    period = max(int(columns / 4 + 0.5), 1) if k is None else k
    return randn(rows, period).array[:, np.arange(columns) % period]


def krylov(a: Array, x: Array | None = None, j: int | None = None) -> Array:
    if a.size == 1:
        a = randn(a.item()).array
    if a.shape != (len(a), len(a)) or (x is not None and x.size != len(a)):
        raise ValueError("A must be square, and X as long as its side")
    columns = [np.ones(len(a)) if x is None else x.ravel()]
    while len(columns) < (len(a) if j is None else j):
        columns.append(a @ columns[-1])
    return np.column_stack(columns)


def randhess(x: Array) -> Array:
    if x.size == 1:
        angles = 2 * np.pi * rand(x.item() - 1, 1).array.ravel()
        last = randn().array.item()
    else:
        angles, last = x.ravel()[:-1], x.flat[-1]
    matrix = np.diag([*np.ones(len(angles)), np.sign(last) or 1])
    for at in reversed(range(len(angles))):
        cosine, sine = np.cos(angles[at]), np.sin(angles[at])
        matrix[at : at + 2] = np.array([[cosine, sine], [-sine, cosine]]) @ matrix[at : at + 2]
    return matrix


def rando(size: Array, k: float = 1) -> Array:
    scale, step, least = chosen(k, {1: (2, 1, 0), 2: (2, 2, -1), 3: (3, 1, -1)})
    return np.floor(scale * rand(*two_sizes(size)).array) * step + least


def _reflect(block: Array, x: Array) -> None:
    """Applies to the block's rows the reflection that maps the column x to the first axis."""
    v, beta = house(x)
    block -= beta * v @ (v.T @ block)


def _turned(matrix: Array) -> Array:
    """Times an orthogonal matrix of the Haar distribution, by Stewart's reflections."""
    matrix, signs = matrix.copy(), np.ones(len(matrix))
    for at in reversed(range(len(matrix) - 1)):
        x = randn(len(matrix) - at, 1).array
        signs[at] = -(np.sign(x[0, 0]) or 1)
        _reflect(matrix[at:], x)
    signs[-1] = np.sign(randn().array.item())
    return signs[:, None] * matrix


def _banded(matrix: Array, below: int, above: int) -> Array:
    """The same singular values within a band. The wider side is cleared last."""
    if below > above:
        return _banded(matrix.T, above, below).T
    for at in range(min(matrix.shape)):
        for side, start in (matrix, at + below), (matrix.T, at + above):
            if start < len(side) - 1 and at < side.shape[1]:
                _reflect(side[start:, at:], side[start:, at : at + 1].copy())
                side[start + 1 :, at] = 0
    return matrix


def randsvd(
    size: Array,
    kappa: float = math.sqrt(1 / EPS),
    mode: int = 3,
    below: int | None = None,
    above: int | None = None,
) -> Array:
    rows, columns = two_sizes(size)
    count, is_definite, kappa = min(rows, columns), kappa < 0, abs(kappa)
    if count == 1:
        vector = randn(rows, columns).array
        return vector / np.linalg.norm(vector)
    shares = np.arange(count) / (count - 1)
    spectra = {
        1: lambda: np.where(shares == 0, 1, 1 / kappa),
        2: lambda: np.where(shares == 1, 1 / kappa, 1),
        3: lambda: kappa**-shares,
        4: lambda: 1 - shares * (1 - 1 / kappa),
        5: lambda: kappa ** -rand(count, 1).array.ravel(),
    }
    if abs(mode) not in spectra:
        raise ValueError(f"unknown MODE '{mode}'")
    values = spectra[abs(mode)]()[:: -1 if mode < 0 else 1]
    if is_definite:
        q = _turned(np.eye(count))
        matrix = q.T @ (values[:, None] * q)
        return (matrix + matrix.T) / 2
    matrix = linalg.diagsvd(values, rows, columns)
    below = max(rows, columns) if below is None else below
    above = below if above is None else above
    return _banded(_turned(_turned(matrix.T).T), below, above) if below or above else matrix


def toeppd(
    n: int, m: int | None = None, w: Array | None = None, theta: Array | None = None
) -> Array:
    count = n if m is None else m
    weights, rates = (rand(count, 1).array if each is None else each for each in (w, theta))
    if not weights.size == rates.size == count:
        raise ValueError("W and THETA must be vectors of length M")
    return linalg.toeplitz(np.cos(2 * np.pi * np.outer(np.arange(n), rates)) @ weights.ravel())


def wathen(nx: int, ny: int, k: float = 0) -> Sparse:
    order = 3 * nx * ny + 2 * nx + 2 * ny + 1
    densities = 100 * rand(nx, ny).array.ravel()
    i, j = (each.ravel() for each in np.meshgrid(counting(nx), counting(ny), indexing="ij"))
    top, side = 3 * j * nx + 2 * i + 2 * j, (3 * j - 1) * nx + 2 * j + i - 2
    bottom = top - 3 * nx - 4
    around = [top, top - 1, top - 2, side, bottom, bottom + 1, bottom + 2, side + 1]
    nodes = np.column_stack(around).astype(int)
    element = np.block([[_WATHEN_A, _WATHEN_B], [_WATHEN_B.T, _WATHEN_A]]) / 45
    places = nodes.repeat(8, axis=1).ravel(), np.tile(nodes, 8).ravel()
    matrix = sparse.csc_array((np.outer(densities, element).ravel(), places), (order, order))
    if chosen(k, {0: False, 1: True}):
        return sparse.diags_array(1 / matrix.diagonal()) @ matrix
    return matrix
