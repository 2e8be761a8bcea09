"""Iterative solvers with short recurrences"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from pyoctlike.library.containers.applying import function_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.sparse.iterative import given_at, linear_operator
from pyoctlike.library.sparse.krylov import System, report
from pyoctlike.values import EMPTY, Handle, Text, Value, from_array, handle, operators
from pyoctlike.values.array_types import Numbers
from pyoctlike.values.calls import Callee

_ONE: Any = 1.0
_norm = np.linalg.norm


def _with_flag(given: Value, flag: str, caller: str) -> Value:
    """The function that gets `flag` after x. For "transp", a matrix is transposed."""
    if not isinstance(given, Handle | Text):
        return operators.unary("'", given) if flag == "transp" else given
    function: Callee = function_argument(given, caller)
    return handle(lambda x, *extra: function(x, Text(flag), *extra))


class _TwoSided(System):
    def __init__(self, matrix: Value, right: Value, rest: tuple[Value, ...], caller: str) -> None:
        plain = [_with_flag(each, "notransp", caller) for each in (matrix, *rest[2:4])]
        super().__init__(plain[0], right, (*rest[:2], *plain[1:], *rest[4:]), caller)
        adjoints = [_with_flag(each, "transp", caller) for each in (matrix, *rest[2:4])]
        self.adjoint_times = linear_operator(adjoints[0], "*", rest[5:], caller)
        self._adjoints = [linear_operator(each, "\\", rest[5:], caller) for each in adjoints[:0:-1]]

    def adjoint_preconditioned(self, x: Numbers) -> Numbers:
        for solve in self._adjoints:
            x = solve(x)
        return x


def _biconjugate(system: _TwoSided, x: Numbers, residual: Numbers) -> Iterator[tuple[Numbers, ...]]:
    shadow, direction, shadow_direction, rho = residual, 0 * x, 0 * x, _ONE
    while True:
        z = system.preconditioned(residual)
        previous, rho = rho, np.vdot(shadow, z)
        direction = z + rho / previous * direction
        shadow_direction = (
            system.adjoint_preconditioned(shadow) + np.conj(rho / previous) * shadow_direction
        )
        image = system.times(direction)
        length = rho / np.vdot(shadow_direction, image)
        x, residual = x + length * direction, residual - length * image
        shadow = shadow - np.conj(length) * system.adjoint_times(shadow_direction)
        yield x, residual


def _squared(system: System, x: Numbers, residual: Numbers) -> Iterator[tuple[Numbers, ...]]:
    """Sonneveld's iteration, in half steps."""
    shadow, q, direction, rho = residual, 0 * x, 0 * x, _ONE
    while True:
        previous, rho = rho, np.vdot(shadow, residual)
        u = residual + rho / previous * q
        direction = u + rho / previous * (q + rho / previous * direction)
        image = system.times(system.preconditioned(direction))
        length = rho / np.vdot(shadow, image)
        q = u - length * image
        for half in map(system.preconditioned, (u, q)):
            x, residual = x + length * half, residual - length * system.times(half)
            yield x, residual


def _conjugate_residuals(
    system: System, x: Numbers, residual: Numbers
) -> Iterator[tuple[Numbers, ...]]:
    """The Orthodir form, which does not break down on an indefinite matrix."""
    direction, earlier = system.preconditioned(residual), list[tuple[Numbers, Numbers]]()
    while True:
        image = system.times(direction)
        following = system.preconditioned(image)
        scale = np.sqrt(np.vdot(following, image))
        direction, image, following = direction / scale, image / scale, following / scale
        length = np.vdot(following, residual)
        x, residual = x + length * direction, residual - length * image
        yield x, residual
        earlier, product = [*earlier[-1:], (direction, following)], system.times(following)
        direction = following - sum(np.vdot(dual, product) * each for each, dual in earlier)


def _smoothed(
    steps: Iterator[tuple[Numbers, ...]], x: Numbers, residual: Numbers
) -> Iterator[tuple[Numbers, ...]]:
    """Zhou and Walker's smoothing, which makes QMR of BiCG and TFQMR of CGS."""
    total = _norm(residual) ** -2
    for new, new_residual in steps:
        weight = _norm(new_residual) ** -2
        total += weight
        share = weight / total if np.isfinite(weight) else 1.0
        x, residual = x + share * (new - x), residual + share * (new_residual - residual)
        yield x, residual


def _iterated(
    system: System,
    steps: Callable[[Numbers, Numbers], Iterator[tuple[Numbers, ...]]],
    caller: str,
    nargout: int,
    parts: int = 1,
) -> tuple[Numbers, int, float, int, Numbers]:
    """An iteration has `parts` steps."""
    if not (size := float(_norm(system.b))):
        return system.b, 0, 0, 0, np.zeros((1, 1))
    most = min(20, len(system.b)) if system.most is None else system.most
    best = last = system.start
    first = system.b - system.times(best)
    history, best_at, flag = [float(_norm(first))], 0, 2 if system.is_singular else 1
    for x, residual in islice(steps(best, first), parts * most * (history[0] > system.tol * size)):
        if not np.isfinite(left := float(_norm(residual))):
            flag = 4
            break
        history.append(left)
        if left <= history[best_at]:
            best, best_at = x, len(history) - 1
        if left <= system.tol * size or _norm(x - last) <= np.finfo(float).eps * _norm(x):
            flag = 3
            break
        last = x
    relative, count = history[best_at] / size, best_at // parts
    flag = 0 if relative <= system.tol else flag
    if nargout < 2:
        report(caller, flag, system.tol, (len(history) - 1) // parts, count, relative)
    return best, flag, relative, count, np.array(history)[:, None]


@builtin(keeps_sparse=True)
def bicg(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = bicg(a, b, tol, maxit, m1, m2, x0): biconjugate gradients.

    A function in place of a matrix gets x, and "notransp" or "transp".
    """
    system = _TwoSided(matrix, right, rest, "bicg")
    return _iterated(system, lambda x, r: _biconjugate(system, x, r), "bicg", nargout)


@builtin(keeps_sparse=True)
def qmr(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = qmr(a, b, ...): as `bicg`, with quasi-minimal residuals."""
    system = _TwoSided(matrix, right, rest, "qmr")
    return _iterated(system, lambda *at: _smoothed(_biconjugate(system, *at), *at), "qmr", nargout)


@builtin(keeps_sparse=True)
def cgs(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = cgs(a, b, ...): as `bicgstab`, by squared gradients."""
    system = System(matrix, right, rest, "cgs")
    return _iterated(
        system, lambda x, r: islice(_squared(system, x, r), 1, None, 2), "cgs", nargout
    )


@builtin(keeps_sparse=True)
def tfqmr(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = tfqmr(a, b, ...): as `qmr`, without the transpose."""
    system = System(matrix, right, rest, "tfqmr")
    return _iterated(system, lambda *at: _smoothed(_squared(system, *at), *at), "tfqmr", nargout, 2)


@builtin(keeps_sparse=True)
def pcr(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = pcr(a, b, tol, maxit, m, x0): conjugate residuals."""
    tol, most, solver, *others = rest + (EMPTY,) * (3 - len(rest))
    most = most if given_at(rest, 1) is not None else from_array(np.array([[20.0]]))
    system = System(matrix, right, (tol, most, solver, EMPTY, *others), "pcr")
    found = _iterated(system, lambda *at: _conjugate_residuals(system, *at), "pcr", nargout)
    return *found[:4], found[4].T
