"""Iterative solvers for unsymmetric systems, and their preconditioners."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import Options
from pyoctlike.library.sparse.iterative import given_at, is_singular, linear_operator
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    Handle,
    OctaveError,
    Sparse,
    Text,
    Value,
    class_of,
    full_value,
    numbers,
    shape_of,
    unsupported,
    wrap,
)
from pyoctlike.values.array_types import Floats, Numbers

_norm = np.linalg.norm
_REASONS = {
    1: "the maximum number of iterations was reached",
    2: "the preconditioner matrix is singular",
    3: "it stagnates",
    4: "the method can't continue",
}


# The choices for each option. The first is the default.
_CHOICES: dict[str, dict[str, tuple[str, ...]]] = {
    "ilu": {"type": ("nofill", "crout", "ilutp"), "milu": ("off", "row", "col")},
    "ichol": {"type": ("nofill", "ict"), "michol": ("off", "on")},
}


class System:
    """The arguments `a, b, tol, maxit, m1, m2, x0, ...`."""

    def __init__(self, matrix: Value, right: Value, rest: tuple[Value, ...], caller: str) -> None:
        self.b = b = numbers(full_value(right), caller)
        is_function = isinstance(matrix, Handle | Text)
        if b.shape[1:] != (1,) or not (is_function or shape_of(matrix) == (len(b), len(b))):
            raise OctaveError(f"{caller}: A must be square, with as many rows as the column B")
        if not is_function and class_of(matrix) == "single":
            self.b = b = b.astype(np.complex64 if b.dtype.kind == "c" else np.float32)
        tol, most, start = given_at(rest, 0), given_at(rest, 1), given_at(rest, 4)
        self.tol = 1e-6 if tol is None else number_argument(tol, caller, "TOL")
        self.most = None if most is None else integer_argument(most, caller, "MAXIT")
        self.start = np.zeros_like(b) if start is None else numbers(full_value(start), caller)
        self.times = linear_operator(matrix, "*", rest[5:], caller)
        self._solvers = [linear_operator(each, "\\", rest[5:], caller) for each in rest[2:4]]
        self.is_singular = is_singular(self._solvers, b)
        if self.is_singular:
            self._solvers, self.most = [], 0

    def preconditioned(self, x: Numbers) -> Numbers:
        for solve in self._solvers:
            x = solve(x)
        return x


def _arnoldi(system: System, x: Floats, steps: int, goal: float) -> tuple[Floats, list[float]]:
    """One cycle of GMRES from x: where it ends, and the norm of the residual after each step."""
    residual = system.preconditioned(system.b - system.times(x))
    basis, norms = [residual / _norm(residual)], []
    hessenberg = np.zeros((steps + 1, steps), complex)
    for step in range(steps):
        image = system.preconditioned(system.times(basis[-1]))
        for at, each in enumerate(basis):
            hessenberg[at, step] = overlap = np.vdot(each, image)
            image = image - overlap * each
        hessenberg[step + 1, step] = length = _norm(image)
        small, first = hessenberg[: step + 2, : step + 1], np.eye(step + 2, 1) * _norm(residual)
        small = small if np.iscomplexobj(image) else small.real
        weights = np.linalg.lstsq(small, first, rcond=None)[0]
        norms.append(float(_norm(first - small @ weights)))
        if norms[-1] <= goal or not length:
            break
        basis.append(image / length)
    return x + np.hstack(basis[: len(norms)]) @ weights.astype(image.dtype), norms


@builtin(keeps_sparse=True)
def gmres(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = gmres(a, b, restart, tol, maxit, m1, m2, x0): GMRES."""
    system = System(matrix, right, rest[1:], "gmres")
    order, restart = len(system.b), given_at(rest, 0)
    cycle = order if restart is None else min(integer_argument(restart, "gmres", "RESTART"), order)
    if cycle < 1:
        raise OctaveError("gmres: RESTART must be positive")
    if system.most is None:
        most = min(10, order) if cycle == order else min(10 * cycle, order)
    else:
        is_whole = restart is None or integer_argument(restart, "gmres") == order
        most = min(system.most, order) if is_whole else system.most * cycle
    if not (size := float(_norm(system.preconditioned(system.b)))):
        return system.b, 0, 0, np.zeros((1, 2)), 0
    x, is_stuck = system.start, False
    history = [float(_norm(system.preconditioned(system.b - system.times(x))))]
    while history[-1] > system.tol * size and len(history) <= most:
        before = x
        x, norms = _arnoldi(system, x, min(cycle, most + 1 - len(history)), system.tol * size)
        history += norms
        if is_stuck := np.array_equal(x, before):
            break
    relative, done = history[-1] / size, len(history) - 1
    outer, inner = ((done - 1) // cycle + 1, (done - 1) % cycle + 1) if done else (0, 0)
    flag = 0 if relative <= system.tol else 2 if system.is_singular else 3 if is_stuck else 1
    if nargout < 2:
        name, place, number = "gmres", f"iteration {inner}", f"{inner}"
        if cycle < order:
            name, number = f"gmres ({cycle})", f"{outer}({inner})"
            place = f"outer iteration {outer} (inner iteration {inner})"
        write(
            f"{name} stopped at {place} without converging to the desired tolerance "
            f"{system.tol:.6g} because {_REASONS[flag]} \n"
            f"The iterated returned (number {number}) has relative residual {relative:.6g} \n"
            if flag
            else f"{name} converged at {place} to a solution with relative residual "
            f"{relative:.6g} \n"
        )
    return x, flag, relative, np.array([[outer, inner]], float), np.array(history)[:, None]


def report(caller: str, flag: int, tol: float, last: float, best: float, relative: float) -> None:
    write(
        f"{caller} stopped at iteration {last:g} without converging to the desired tolerance "
        f"{tol:e}\nbecause {_REASONS[flag]}.\n"
        f"The iterate returned (number {best:g}) has relative residual {relative:e}\n"
        if flag
        else f"{caller} converged at iteration {best:g} to a solution with relative residual "
        f"{relative:e}\n"
    )


@builtin(keeps_sparse=True)
def bicgstab(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = bicgstab(a, b, tol, maxit, m1, m2, x0): BiCGSTAB."""
    system = System(matrix, right, rest, "bicgstab")
    most = min(20, len(system.b)) if system.most is None else system.most
    if not (size := float(_norm(system.b))):
        return system.b, 0, 0, 0, 0
    x = best = system.start
    residual = shadow = direction = system.b - system.times(x)
    history, best_at, flag = [float(_norm(residual))], 0, 2 if system.is_singular else 1
    rho = np.vdot(shadow, residual)
    # An iteration is two half steps: one along the direction, and one that minimises the residual.
    while history[-1] > system.tol * size and len(history) <= 2 * most:
        if len(history) % 2:
            step = system.preconditioned(direction)
            image = along = system.times(step)
            length = alpha = rho / np.vdot(shadow, image)
        else:
            step = system.preconditioned(residual)
            image = system.times(step)
            length = np.vdot(image, residual) / np.vdot(image, image)
        if not np.isfinite(length) or not length:
            flag = 4
            break
        x, residual = x + length * step, residual - length * image
        history.append(float(_norm(residual)))
        if history[-1] <= history[best_at]:
            best, best_at = x, len(history) - 1
        if len(history) % 2:
            previous, rho = rho, np.vdot(shadow, residual)
            direction = residual + (rho / previous) * (alpha / length) * (
                direction - length * along
            )
    relative = history[best_at] / size
    flag = 0 if relative <= system.tol else flag
    if nargout < 2:
        report("bicgstab", flag, system.tol, (len(history) - 1) / 2, best_at / 2, relative)
    return best, flag, relative, best_at / 2, np.array(history)[:, None]


def _square(a: Value, caller: str) -> Any:
    if not isinstance(a, Sparse) or shape_of(a)[0] != shape_of(a)[1]:
        raise OctaveError(f"{caller}: A must be a sparse square matrix")
    return a.array * 1.0


def _incomplete(matrix: Any, settings: Options, complaint: str) -> Any:
    caller, words = settings.caller, []
    for name, choices in _CHOICES[caller].items():
        words.append(settings.word(name, choices[0]))
        if words[-1] not in choices:
            raise OctaveError(f"{caller}: invalid {name.upper()} specified")
    from pyoctlike.library.sparse import dropping

    if words == ["nofill", "off"]:
        return dropping.eliminated_in_pattern(matrix, complaint)
    if words[0] == "ilutp":
        raise unsupported('ilu with type "ilutp"')
    if not (tolerance := settings.number("droptol", 0)) >= 0:
        raise OctaveError(f"{caller}: DROPTOL must be a non-negative real scalar")
    large = dropping.large_for_lu if caller == "ilu" else dropping.large_for_cholesky
    keeps = dropping.in_pattern_of(matrix) if words[0] == "nofill" else large(matrix, tolerance)
    return dropping.eliminated_keeping(matrix, keeps, words[1].replace("on", "row"), complaint)


@builtin(keeps_sparse=True)
def ilu(a: Value, options: Value | None = None, *, nargout: int) -> Result:
    """[L, U] = ilu(a, opts): incomplete LU; opts may set type "crout", droptol and milu."""
    from scipy import sparse

    complaint = "ilu: encountered a pivot equal to 0"
    both = _incomplete(_square(a, "ilu"), Options(options, "ilu"), complaint)
    if nargout < 2:
        return wrap(both)
    identity = sparse.eye_array(both.shape[0])
    return wrap(sparse.tril(both, -1) + identity), wrap(sparse.triu(both)), wrap(identity)


@builtin(keeps_sparse=True)
def ichol(a: Value, options: Value | None = None) -> Value:
    """L = ichol(a, opts): incomplete Cholesky, by opts.type, droptol, michol, shape, diagcomp."""
    from scipy import sparse

    matrix, complaint = (
        _square(a, "ichol"),
        "ichol: negative pivot encountered",
    )
    settings = Options(options, "ichol")
    if (shape := settings.word("shape", "lower")) not in ("lower", "upper"):
        raise OctaveError('ichol: SHAPE must be "lower" or "upper"')
    if not (shift := settings.number("diagcomp", 0)) >= 0:
        raise OctaveError("ichol: DIAGCOMP must be a non-negative real scalar")
    below = sparse.tril(matrix if shape == "lower" else matrix.conj().T, -1)
    diagonal = sparse.diags_array(matrix.diagonal() * (1 + shift))
    both = _incomplete(below + diagonal + below.conj().T, settings, complaint)
    pivots = both.diagonal().real
    if (pivots < 0).any():
        raise OctaveError(complaint)
    lower = sparse.triu(both).conj().T @ sparse.diags_array(pivots**-0.5)
    return wrap(lower if shape == "lower" else lower.conj().T)
