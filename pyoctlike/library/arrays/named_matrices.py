"""The matrices of `gallery` that have a formula, from Higham's collection of test matrices.

Each takes the arguments that follow its name: a size as an `int`, a number, or an `Array`.
"""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import numpy as np
from scipy import linalg, sparse, special

from pyoctlike.optimize.arithmetic import EPS

Array: TypeAlias = np.ndarray
Sparse: TypeAlias = sparse.csc_array


def counting(n: int) -> Array:
    return np.arange(1.0, n + 1)


def _grid(n: int) -> tuple[Array, Array]:
    """The rows' and the columns' numbers."""
    return counting(n)[:, None], counting(n)[None]


def _points(x: Array) -> Array:
    """A vector, for which one number n stands for 1:n."""
    return counting(int(x.item().real)) if x.size == 1 else x.ravel("F")


def two_sizes(size: Array) -> tuple[int, int]:
    if size.size not in (1, 2):
        raise ValueError("N must be a 1 or 2 element integer")
    return int(size.flat[0]), int(size.flat[-1])


def chosen(k: float, choices: dict[int, Any]) -> Any:
    if k not in choices:
        raise ValueError(f"unknown K '{k:g}'")
    return choices[int(k)]


def _bands(n: int, bands: dict[int, Any]) -> Sparse:
    inside = {offset: each for offset, each in bands.items() if abs(offset) < n}
    parts = [np.broadcast_to(each, n - abs(offset)) * 1.0 for offset, each in inside.items()]
    if not n:
        return sparse.csc_array((0, 0))
    return sparse.diags_array(parts, offsets=list(inside), shape=(n, n), format="csc")


def cauchy(x: Array, y: Array | None = None) -> Array:
    rows, columns = _points(x), _points(x if y is None else y)
    if len(rows) != len(columns):
        raise ValueError("X and Y must be vectors of same length")
    return 1 / (rows[:, None] + columns)


def chebspec(n: int, k: float = 0) -> Array:
    dropped = chosen(k, {0: 0, 1: 1})
    degree = n - 1 + dropped
    x = np.cos(np.arange(degree + 1) * (np.pi / max(degree, 1)))
    weights = (-1.0) ** np.arange(degree + 1)
    weights[[0, -1]] *= 2
    matrix = weights[:, None] / weights / (x[:, None] - x + np.eye(degree + 1))
    end = (2 * degree**2 + 1) / 6
    np.fill_diagonal(matrix, [end, *(-x[1:-1] / (2 * (1 - x[1:-1] ** 2))), -end])
    return matrix[dropped:, dropped:]


def chebvand(first: Array, second: Array | None = None) -> Array:
    points = first if second is None else second
    points = np.linspace(0, 1, int(points.item())) if points.size == 1 else points.ravel("F")
    height = len(points) if second is None else int(first.item())
    return np.polynomial.chebyshev.chebvander(points, height - 1).T


def chow(n: int, alpha: float = 1, delta: float = 0) -> Array:
    i, j = _grid(n)
    return np.tril(alpha ** np.maximum(i - j + 1, 0), 1) + delta * np.eye(n)


def circul(v: Array) -> Array:
    return linalg.circulant(_points(v)).T


def clement(n: int, k: float = 0) -> Array:
    up = counting(n - 1)
    above, below = chosen(k, {0: (up, up[::-1]), 1: (np.sqrt(up * up[::-1]),) * 2})
    return np.diag(above, 1) + np.diag(below, -1)


def compar(a: Array, k: float = 0) -> Array:
    size = np.abs(a)
    others = np.where(np.eye(len(a), a.shape[1]) > 0, 0, size)
    matrix = -others
    if chosen(k, {0: False, 1: True}):
        matrix = -others.max(axis=1, keepdims=True) * np.ones(a.shape)
        matrix = matrix if np.triu(a, 1).any() else np.tril(matrix)
        matrix = matrix if np.tril(a, -1).any() else np.triu(matrix)
    np.fill_diagonal(matrix, size.diagonal())
    return matrix


def condex(n: int, k: float = 4, theta: float = 100) -> Array:
    t = theta
    if chosen(k, {1: 1, 2: 2, 3: 3, 4: 4}) == 1:
        core = np.array([[1, -1, -2 * t, 0], [0, 1, t, -t], [0, 1, 1 + t, -t - 1], [0, 0, 0, t]])
    elif k == 2:
        core = np.array([[1, 1 - 2 / t**2, -2], [0, 1 / t, -1 / t], [0, 0, 1]])
    elif k == 3:
        core = triw(np.array([n])).T
        core[-1, -1] = -1
    else:
        steps = np.arange(n)
        probes = np.column_stack([np.ones(n), steps == 0, (-1.0) ** steps * (1 + steps / (n - 1))])
        basis = linalg.orth(probes)
        core = np.eye(n) + t * (np.eye(n) - basis @ basis.T)
    return linalg.block_diag(core * 1.0, np.eye(max(n - len(core), 0)))


def dorr(n: int, theta: float = 0.01, *, nargout: int) -> Sparse | tuple[Array, ...]:
    h = 1 / (n + 1)
    drift, is_first_half = (0.5 - counting(n) * h) / h, counting(n) <= (n + 1) // 2
    below = -theta / h**2 + np.where(is_first_half, 0, drift)
    above = -theta / h**2 - np.where(is_first_half, drift, 0)
    bands = {-1: below[1:], 0: -(below + above), 1: above[:-1]}
    return tuple(each[:, None] for each in bands.values()) if nargout > 1 else _bands(n, bands)


def dramadah(n: int, k: float = 1) -> Array:
    at = np.arange(n)
    columns = {1: np.isin(at % 4, (0, 3)), 2: at == 0, 3: at % 2 == 0}
    rows = {1: np.isin(at, (0, 1, 3)), 2: (at == 0) | (at % 2 == 1), 3: at < 2}
    return linalg.toeplitz(chosen(k, columns), chosen(k, rows)) * 1.0


def fiedler(c: Array) -> Array:
    return np.abs(_points(c)[:, None] - _points(c))


def forsythe(n: int, alpha: float = math.sqrt(EPS), eigenvalue: float = 0) -> Array:
    matrix = jordbloc(n, eigenvalue).astype(np.result_type(alpha, eigenvalue, float))
    matrix[-1, 0] = alpha
    return matrix


def frank(n: int, k: float = 0) -> Array:
    matrix = np.triu(minij(n), -1)
    return chosen(k, {0: matrix[::-1, ::-1].T, 1: matrix})


def gcdmat(n: int) -> Array:
    return np.gcd(*(each.astype(int) for each in _grid(n))) * 1.0


def gearmat(n: int, i: int | None = None, j: int | None = None) -> Array:
    i, j = n if i is None else i, -n if j is None else j
    if not (0 < abs(i) <= n and 0 < abs(j) <= n):
        raise ValueError("I and J must be nonzero integers, and at most N in size")
    matrix = np.eye(n, k=1) + np.eye(n, k=-1)
    matrix[0, abs(i) - 1], matrix[-1, n - abs(j)] = np.sign(i), np.sign(j)
    return matrix


def grcar(n: int, k: int = 3) -> Array:
    return np.tril(np.triu(np.ones((n, n))), k) - np.eye(n, k=-1)


def hanowa(n: int, d: float = -1) -> Array:
    if n % 2:
        raise ValueError("N must be even")
    same, rising = d * np.eye(n // 2), np.diag(counting(n // 2))
    return np.block([[same, -rising], [rising, same]])


def house(x: Array) -> tuple[Array, float]:
    if x.shape[1] != 1:
        raise ValueError("X must be a column vector")
    size, v = np.linalg.norm(x), x.copy()
    if not size:
        return v, 1.0
    size = size * (np.sign(v[0, 0]) or 1)
    v[0] += size
    return v, 1 / (np.conj(size) * v[0, 0])


def invhess(x: Array, y: Array | None = None) -> Array:
    below = _points(x)
    above = -below[:-1] if y is None else y.ravel("F")
    if len(above) != len(below) - 1:
        raise ValueError("Y must be a vector of length -1 than X")
    i, j = _grid(len(below))
    return np.where(i >= j, below, np.append(above, 0)[:, None])


def invol(n: int) -> Array:
    matrix, scale = linalg.hilbert(n), -float(n)
    matrix[:, :1] *= scale
    for i in range(1, n):
        scale = -(n + i) * (n - i) * scale / (i * i)
        matrix[i] *= scale
    return matrix


def ipjfact(n: int, k: float = 0, *, nargout: int) -> Array | tuple[Array, float]:
    power = chosen(k, {0: 1.0, 1: -1.0})
    matrix = special.factorial(np.add(*_grid(n))) ** power
    if nargout < 2:
        return matrix
    lower = special.factorial(np.arange(n))
    if power > 0:
        return matrix, np.prod(lower * special.factorial(counting(n) + 1))
    sign = (-1) ** (n * (n - 1) // 2)
    return matrix, sign * np.prod(lower / special.factorial(counting(n) + n))


def jordbloc(n: int, eigenvalue: float = 1) -> Array:
    return eigenvalue * np.eye(n) + np.eye(n, k=1)


def kahan(size: Array, theta: float = 1.2, perturbation: float = 25) -> Array:
    rows, columns = two_sizes(size)
    upper = np.eye(columns) - np.cos(theta) * np.triu(np.ones((columns, columns)), 1)
    matrix = np.sin(theta) ** np.arange(columns)[:, None] * upper
    matrix += perturbation * EPS * np.diag(counting(columns)[::-1])
    return np.pad(matrix, ((0, max(rows - columns, 0)), (0, 0)))[:rows]


def kms(n: int, rho: float = 0.5) -> Array:
    return linalg.toeplitz(np.conj(rho ** np.arange(n * 1.0)))


def lauchli(n: int, mu: float = math.sqrt(EPS)) -> Array:
    return np.vstack([np.ones(n), mu * np.eye(n)])


def lehmer(n: int) -> Array:
    return minij(n) / np.maximum(*_grid(n))


def lesp(n: int) -> Array:
    i = counting(n)
    return _bands(n, {-1: 1 / i[1:], 0: -(2 * i + 3), 1: i[1:]}).toarray()


def lotkin(n: int) -> Array:
    return np.vstack([np.ones((1, n)), linalg.hilbert(n)[1:]])


def minij(n: int) -> Array:
    return np.minimum(*_grid(n))


def moler(n: int, alpha: float = -1) -> Array:
    upper = triw(np.array([n]), alpha)
    return upper.T.conj() @ upper


def neumann(size: Array) -> tuple[Sparse, Sparse]:
    first, second = two_sizes(size)
    if size.size == 1:
        first = second = math.isqrt(first)
        if first**2 != size.item():
            raise ValueError("N must be a perfect square")
    line = tridiag(np.array([first])).tolil()
    line[0, 1] = line[-1, -2] = -2
    others = sparse.eye_array(second)
    return sparse.kron(line, others) + sparse.kron(others, line), line


def orthog(n: int, k: float = 1) -> Array:
    i, j = _grid(n)
    turns = 2 * np.pi * (i - 1) * (j - 1) / n
    formulas = {
        1: lambda: np.sqrt(2 / (n + 1)) * np.sin(i * j * np.pi / (n + 1)),
        2: lambda: 2 / np.sqrt(2 * n + 1) * np.sin(2 * i * j * np.pi / (2 * n + 1)),
        3: lambda: np.exp(1j * turns) / np.sqrt(n),
        4: lambda: linalg.helmert(n, full=True),
        5: lambda: (np.cos(turns) + np.sin(turns)) / np.sqrt(n),
        -1: lambda: np.cos((i - 1) * (j - 1) * np.pi / (n - 1)),
        -2: lambda: np.cos((i - 1) * (j - 0.5) * np.pi / n),
    }
    return chosen(k, formulas)()


def parter(n: int) -> Array:
    return 1 / (np.subtract(*_grid(n)) + 0.5)


def pei(n: int, alpha: float = 1) -> Array:
    return alpha * np.eye(n) + 1


def poisson(n: int) -> Sparse:
    line = _bands(n, {-1: -1, 0: 2, 1: -1})
    return sparse.kronsum(line, line) if n else line


def prolate(n: int, w: float = 0.25) -> Array:
    steps = counting(n - 1)
    return linalg.toeplitz([2 * w, *(np.sin(2 * np.pi * w * steps) / (np.pi * steps))])


def redheff(n: int) -> Array:
    i, j = _grid(n)
    return (j == 1) | (j % i == 0)


def riemann(n: int) -> Array:
    i, j = _grid(n)
    return np.where((j + 1) % (i + 1) == 0, i, -1)


def ris(n: int) -> Array:
    return 0.5 / (n - np.add(*_grid(n)) + 1.5)


def smoke(n: int, k: float = 0) -> Array:
    roots = np.exp(2j * np.pi / n) ** counting(n - 1)
    matrix = np.diag([*roots, 1]) + np.eye(n, k=1)
    if chosen(k, {0: True, 1: False}):
        matrix[-1, 0] = 1
    return matrix


def toeppen(
    n: int, a: float = 1, b: float = -10, c: float = 0, d: float = 10, e: float = 1
) -> Sparse:
    return _bands(n, dict(enumerate([a, b, c, d, e], -2)))


def tridiag(first: Array, *rest: Array) -> Sparse:
    if len(rest) == 2:
        below, middle, above = (each.ravel("F") for each in (first, *rest))
        if not len(below) == len(above) == len(middle) - 1:
            raise ValueError("X and Z must have one element less than Y")
        return _bands(len(middle), {-1: below, 0: middle, 1: above})
    if len(rest) not in (0, 3) or any(each.size != 1 for each in (first, *rest)):
        raise ValueError("N, or N, C, D and E, must be scalars")
    numbers = [each.item() for each in rest] or [-1, 2, -1]
    return _bands(int(first.item()), dict(enumerate(numbers, -1)))


def triw(size: Array, alpha: float = -1, k: int | None = None) -> Array:
    rows, columns = two_sizes(size)
    matrix = np.eye(rows, columns) + alpha * np.triu(np.ones((rows, columns)), 1)
    return np.tril(matrix, columns if k is None else k)


def wilk(n: int) -> tuple[Array, ...]:
    if n == 3:
        return np.array([[1e-10, 0.9, -0.4], [0, 0.9, -0.4], [0, 0, 1e-10]]), np.eye(3)[:, 2:]
    if n == 4:
        lower = np.diag([0.9143e-4, 0.7156e-4, 0.9504e-4, 0.7123e-4])
        lower[np.tril_indices(4, -1)] = 0.8762, 0.7943, 0.8143, 0.8017, 0.6123, 0.7165
        return lower, np.array([[0.6524], [0.3127], [0.4186], [0.7853]])
    if n == 5:
        return (linalg.hilbert(6)[:5, 1:] * 1.8144,)
    if n == 21:
        return (_bands(21, {-1: 1, 0: np.abs(np.arange(-10, 11)), 1: 1}).toarray(),)
    raise ValueError(f"unknown N '{n}'")
