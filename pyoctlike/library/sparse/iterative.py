"""Iterative solvers for large systems and eigenproblems."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, is_empty, number_argument
from pyoctlike.library.containers.applying import function_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.eigenvalues import eig
from pyoctlike.library.linear_algebra.singular_values import singular_value_decomposition
from pyoctlike.library.linear_algebra.structure import issymmetric
from pyoctlike.library.solvers.problem import Options
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    Handle,
    OctaveError,
    Sparse,
    Struct,
    Text,
    Value,
    class_of,
    field_names,
    from_array,
    full_value,
    numbers,
    operators,
    shape_of,
    warn,
)
from pyoctlike.values.array_types import Floats, Integers, Numbers
from pyoctlike.values.diagonals import diagonal_matrix
from pyoctlike.values.errors import diagnostics, unsupported

Operator = Callable[[Numbers], Numbers]

# Up to this order, finding all the eigenvalues is quicker and surer than iterating for a few.
_DIRECT = 500

# For each choice: the key that sorts the wanted eigenvalues first, and ARPACK's name for it.
_CHOICES: dict[str, tuple[Operator, str]] = {
    "lm": (lambda z: -np.abs(z), "LM"),
    "sm": (np.abs, "SM"),
    "la": (lambda z: -z.real, "LR"),
    "sa": (np.real, "SR"),
    "lr": (lambda z: -z.real, "LR"),
    "sr": (np.real, "SR"),
    "li": (lambda z: -z.imag, "LI"),
    "si": (np.imag, "SI"),
    "be": (np.real, "BE"),
}


def _array(value: Value, caller: str) -> Any:
    return value.array * 1.0 if isinstance(value, Sparse) else numbers(value, caller)


def linear_operator(value: Value, symbol: str, extra: tuple[Value, ...], caller: str) -> Operator:
    """`value * x` or `value \\ x` on columns, or what a function gives for them."""
    if isinstance(value, Handle | Text):
        function = function_argument(value, caller)
        return lambda x: full_value(function(from_array(x), *extra, nargout=1)).array
    if is_empty(value):
        return lambda x: x
    return lambda x: full_value(operators.binary(symbol, value, from_array(x))).array


def is_singular(solvers: Sequence[Operator], x: Numbers) -> bool:
    """Whether a preconditioner warns that it is singular."""
    states, identifier = diagnostics().warning_states, "Octave:singular-matrix"
    former, states[identifier] = states.get(identifier), "error"
    try:
        for solve in solvers:
            x = solve(x)
    except OctaveError as error:
        if error.identifier != identifier:
            raise
        return True
    finally:
        del states[identifier]
        states.update({identifier: former} if former else {})
    return False


def given_at(arguments: tuple[Value, ...], at: int) -> Any:
    return None if at >= len(arguments) or is_empty(arguments[at]) else arguments[at]


@builtin(keeps_sparse=True)
def pcg(matrix: Value, right: Value, *rest: Value, nargout: int) -> Result:
    """[x, flag, relres, iter, resvec] = pcg(a, b, tol, maxit, m1, m2, x0): conjugate gradients."""
    if nargout > 5:
        raise unsupported("pcg's estimate of the eigenvalues")
    b = numbers(full_value(right), "pcg")
    tol, most, start = given_at(rest, 0), given_at(rest, 1), given_at(rest, 4)
    tol = 1e-6 if tol is None else number_argument(tol, "pcg", "TOL")
    most = min(20, len(b)) if most is None else integer_argument(most, "pcg", "MAXIT")
    if b.shape != (len(b), 1):
        raise OctaveError("pcg: B must be a column vector")
    if not isinstance(matrix, Handle | Text) and shape_of(matrix) != (len(b), len(b)):
        raise OctaveError("pcg: A must be a square matrix with as many rows as B")
    if any(class_of(each) == "single" for each in (matrix, *rest[2:5])):
        b = b.astype(np.complex64 if b.dtype.kind == "c" else np.float32)
    times = linear_operator(matrix, "*", rest[5:], "pcg")
    preconditioners = [linear_operator(each, "\\", rest[5:], "pcg") for each in rest[2:4]]
    if not (size := float(np.linalg.norm(b))):
        return b, 0, 0, 0, 0
    x = best = np.zeros_like(b) if start is None else numbers(full_value(start), "pcg")
    residual = b - times(x)
    history, best_at, flag = [float(np.linalg.norm(residual))], 0, 1
    direction, rho = np.zeros_like(b), 1.0
    if is_singular(preconditioners, residual):
        flag, most = 2, 0
    while history[-1] > tol * size and len(history) <= most:
        z = residual
        for solve in preconditioners:
            z = solve(z)
        previous, rho = rho, np.vdot(z, residual)
        direction = z + (rho / previous) * direction
        image = times(direction)
        curvature = np.vdot(direction, image)
        if not all(
            each.real > 0 and abs(each.imag) <= max(tol, 1e-8) * each.real
            for each in (curvature, rho)
        ):
            flag = 4
            break
        step = (rho / curvature) * direction
        x, residual = x + step, residual - (rho / curvature) * image
        history.append(float(np.linalg.norm(residual)))
        if history[-1] <= history[best_at]:
            best, best_at = x, len(history) - 1
        if np.linalg.norm(step) <= np.finfo(float).eps * np.linalg.norm(x):
            flag = 3
            break
    relative = history[best_at] / size
    flag = 0 if relative <= tol else flag
    if nargout < 2:
        _report(flag, tol, len(history), best_at, relative)
    return best, flag, relative, best_at, np.array(history)[:, None]


def _report(flag: int, tol: float, last: int, best: int, relative: float) -> None:
    if not flag:
        write(f"pcg converged at iteration {best} with relative residual {relative:.6g}\n")
        return
    reason, noun = {
        1: ("the maximum number of iteration was reached, ", "iterated"),
        2: ("the preconditioned matrix is singular.", "iterated"),
        3: ("the method stagnated. ", "iterate"),
        4: ("the (preconditioned) matrix is not positive definite. ", "iterate"),
    }[flag]
    write(
        f"pcg stopped at iteration {last} without converging to the desired tolerance {tol:.6g} "
        f"because {reason}\n"
        f"The {noun} returned (number {best}) has relative residual {relative:.6g} \n"
    )


def _start(order: int) -> Any:
    """A fixed first vector, so that results repeat."""
    return np.cos(np.arange(order) ** 2) + 1.5


def _effort(options: Value | None, count: int, order: int) -> dict[str, object]:
    """ARPACK's settings. A matrix that is solved whole takes no iterations, and needs none."""
    settings = Options(options, "eigs")
    if settings.number("disp", 0):
        raise unsupported("the progress report of eigs")
    start = _start(order)
    if "v0" in settings.given:
        start = numbers(full_value(settings.given["v0"]), "eigs").ravel()
        if start.size != order:
            raise OctaveError("eigs: opts.v0 must be n-by-1")
    effort = {"v0": start, "tol": settings.number("tol", 0)}
    if "maxit" in settings.given:
        effort["maxiter"] = int(min(settings.number("maxit", 0), 2**31 - 1))
    if "p" in settings.given:
        effort["ncv"] = vectors = int(min(settings.number("p", 0), order))
        if vectors <= count < order:
            raise OctaveError("eigs: opts.p must be greater than k and less than or equal to n")
    return effort


def _arnoldi(
    a: object, b: object, count: int, sigma: Any, is_symmetric: bool, effort: dict[str, object]
) -> tuple[Floats, Floats]:
    from scipy.sparse import linalg

    shift = 0.0 if sigma == "sm" else None if isinstance(sigma, str) else sigma
    which = "LM" if shift is not None else _CHOICES[sigma][1]
    inverse = None
    if shift is not None and isinstance(a, linalg.LinearOperator):
        inverse = a  # With a shift, the function given solves the shifted system.
    solver = linalg.eigsh if is_symmetric else linalg.eigs
    which = which.replace("R", "A") if is_symmetric else which
    try:
        return solver(a, count, b, shift, which, OPinv=inverse, **effort)
    except linalg.ArpackNoConvergence as partial:
        return partial.eigenvalues, partial.eigenvectors
    except (RuntimeError, ValueError) as error:
        raise OctaveError(f"eigs: {error}") from None


def _chosen(eigenvalues: Floats, count: int, sigma: float | str) -> Integers:
    key = _CHOICES[sigma][0](eigenvalues) if isinstance(sigma, str) else abs(eigenvalues - sigma)
    order = np.argsort(key, kind="stable")
    if sigma == "be" and len(order) > count:
        return np.concatenate([order[: count // 2], order[len(order) - (count + 1) // 2 :]])
    return order[:count]


@builtin(keeps_sparse=True, traits="diagonal")
def eigs(matrix: Value, *rest: Value, nargout: int) -> Any:
    """[v, d, flag] = eigs(a, b, k, sigma, opts), eigs(f, n, ...): k eigenvalues, such as "lm"."""
    is_function = isinstance(matrix, Handle | Text)
    if is_function:
        if not rest:
            raise OctaveError("eigs: incorrect number of arguments")
        order, rest = integer_argument(rest[0], "eigs", "N"), rest[1:]
    elif shape_of(matrix) != (order := shape_of(matrix)[0], order):
        raise OctaveError("eigs: argument must be square")
    second = None
    if rest and shape_of(rest[0]) != (1, 1):
        second, rest = given_at(rest, 0), rest[1:]
    count = min(integer_argument(rest[0], "eigs", "K") if rest else 6, order)
    sigma: Any = "lm"
    if len(rest) > 1 and isinstance(rest[1], Text):
        sigma = str(rest[1]).lower()
    elif len(rest) > 1:
        if shape_of(rest[1]) != (1, 1):
            raise OctaveError("eigs: SIGMA must be a scalar or a string")
        sigma = numbers(full_value(rest[1]), "eigs").item()
    if isinstance(sigma, str) and sigma not in _CHOICES:
        raise OctaveError(f"eigs: unrecognized value for SIGMA: {sigma}")
    if count < 0:
        raise OctaveError("eigs: K must be a non-negative integer")
    if len(rest) > 2 and not isinstance(rest[2], Struct):
        raise OctaveError("eigs: OPTS argument must be a structure")
    options: Any = rest[2] if len(rest) > 2 else Struct()
    flags = {name: bool(options.field(name)) for name in _FLAGS if name in field_names(options)}
    if second is not None and flags.get("cholB"):
        second = second.H @ second
        if "permB" in field_names(options):
            back = from_array(
                numbers(options.field("permB"), "eigs").reshape(1, -1).argsort() + 1.0
            )
            second = second[back, back]
    if is_function:
        is_symmetric = flags.get("issym", False)
    else:
        a = _array(matrix, "eigs")
        is_symmetric = a.dtype.kind == "f" and not (a != a.T).sum()
    wrong = ("lr", "sr", "li", "si") if is_symmetric else ("la", "sa", "be")
    if sigma in wrong and (second is None or issymmetric(second)):
        kind = "real symmetric" if is_symmetric else "unsymmetric"
        raise OctaveError(f"eigs: invalid sigma value for {kind} problem")
    effort = _effort(options, count, order)
    if is_function:
        eigenvalues, vectors = _of_function(matrix, order, second, count, sigma, flags, effort)
    elif order <= _DIRECT or count >= order - 1:
        pencil = [matrix] if second is None else [matrix, second]
        vectors, eigenvalues = (each.array for each in eig(*pencil, "vector", nargout=2))
        if second is not None and 2 * count < order:
            # Where Octave iterates, it makes each vector of length 1 under B.
            squares = (vectors.conj() * (_array(second, "eigs") @ vectors)).sum(0).real
            vectors = vectors / np.sqrt(np.where(squares > 0, squares, 1))
    else:
        b = None if second is None else _array(second, "eigs")
        eigenvalues, vectors = _arnoldi(a, b, count, sigma, is_symmetric, effort)
    ranked = eigenvalues.ravel()
    if sigma in ("li", "si") and (
        flags.get("isreal", True) if is_function else a.dtype.kind == "f"
    ):
        ranked = 1j * np.abs(ranked.imag)  # Conjugates count alike.
    chosen = _chosen(ranked, count, sigma)
    is_shifted = sigma == "sm" or not isinstance(sigma, str)
    if is_shifted and is_symmetric and 2 * count < order:
        chosen = chosen[np.argsort(-eigenvalues.ravel()[chosen].real)]
    missing = count - len(chosen)
    if missing and nargout < 3:
        message = f"eigs: Only {len(chosen)} of the {count} requested eigenvalues converged"
        warn(message, "Octave:eigs:UnconvergedEigenvalues")
    eigenvalues = np.pad(eigenvalues.ravel()[chosen], (0, missing), constant_values=np.nan)
    if nargout < 2:
        return eigenvalues[:, None]
    vectors = np.pad(vectors[:, chosen], ((0, 0), (0, missing)), constant_values=np.nan)
    return vectors, diagonal_matrix(eigenvalues), int(missing > 0)


_FLAGS = ("issym", "isreal", "cholB")


def _of_function(
    function: Value,
    order: int,
    second: Any,
    count: int,
    sigma: str,
    flags: dict[str, bool],
    effort: dict[str, object],
) -> tuple[Floats, Floats]:
    from scipy.sparse.linalg import LinearOperator

    if count >= order - 1:
        raise OctaveError("eigs: Invalid number of eigenvalues to extract (must be 0 < k < n-1)")
    times, is_real = linear_operator(function, "*", (), "eigs"), flags.get("isreal", True)
    a = LinearOperator(
        (order, order),
        lambda x: times(x.reshape(-1, 1).copy()),
        dtype=float if is_real else complex,
    )
    b = None if second is None else _array(second, "eigs")
    return _arnoldi(a, b, count, sigma, is_real and flags.get("issym", False), effort)


@builtin(keeps_sparse=True, traits="diagonal")
def svds(
    matrix: Value,
    k: Value | None = None,
    sigma: Value | None = None,
    options: Value | None = None,
    *,
    nargout: int,
) -> Result:
    """[u, s, v, flag] = svds(a, k, sigma): the k largest singular values, or those near sigma."""
    if options is not None and not isinstance(options, Struct):
        raise OctaveError("svds: OPTS must be a structure")
    if (a := _array(matrix, "svds")).ndim > 2:
        raise OctaveError("svds: A must be a 2-D matrix")
    count = min(6 if k is None else integer_argument(k, "svds", "K"), *a.shape)
    if isinstance(sigma, Text) and str(sigma) != "L":
        raise OctaveError("svds: SIGMA must be a positive real value or the string 'L'")
    settings = Options(options, "svds")
    if settings.number("disp", 0):
        raise unsupported("the progress report of svds")
    is_largest = sigma is None or isinstance(sigma, Text)
    if is_largest and min(a.shape) > max(_DIRECT, count + 1):
        from scipy.sparse.linalg import ArpackNoConvergence
        from scipy.sparse.linalg import svds as iterate

        most = int(min(settings.number("maxit", 10 * min(a.shape)), 2**31 - 1))
        try:
            u, s, vh = iterate(a, count, v0=_start(min(a.shape)), maxiter=most)
        except ArpackNoConvergence:
            raise unsupported(f"the partial result of svds, after {most} iterations,") from None
    else:
        u, s, vh = singular_value_decomposition(numbers(full_value(matrix)), False, False)
    target = "lm" if sigma is None or is_largest else number_argument(sigma, "svds", "SIGMA")
    chosen = _chosen(s, count, target)
    chosen = chosen[np.argsort(-s[chosen], kind="stable")]
    if nargout < 2:
        return s[chosen, None]
    return u[:, chosen], diagonal_matrix(s[chosen]), vh[chosen].T.conj(), False
