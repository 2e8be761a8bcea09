"""Generalized eigenvalues, and the order of Schur forms"""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import linalg

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.eigenvalues import eig, finite_square
from pyoctlike.library.linear_algebra.operands import (
    in_one_precision,
    lapack,
    matrix_argument,
    square_argument,
)
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    from_array,
    has_numbers,
    invalid_call,
    numbers,
    unsupported,
)
from pyoctlike.values.array_types import Floats, Numbers

_REGIONS = {
    ("S", "udi"): lambda z: np.abs(z) < 1,
    ("B", "udo"): lambda z: np.abs(z) >= 1,
    ("-", "lhp"): lambda z: z.real < 0,
    ("+", "rhp"): lambda z: z.real >= 0,
}


def _alike(caller: str, *matrices: Value) -> list[Floats]:
    if not all(map(has_numbers, matrices)) or any(isinstance(each, Text) for each in matrices):
        raise OctaveError(f"{caller}: the matrices must be numeric")
    arrays = in_one_precision(*(finite_square(each, caller) for each in matrices))
    if len({each.shape for each in arrays}) > 1:
        raise OctaveError(f"{caller}: the matrices must be square and of equal size")
    return arrays


def _to_one(vectors: Floats) -> Floats:
    return vectors / (np.abs(vectors.real) + np.abs(vectors.imag)).max(axis=0)


@builtin
def qz(first: Value, second: Value, form: Value | None = None, *, nargout: int) -> Result:
    """[aa, bb, q, z, v, w] = qz(a, b, form): triangular aa = q * a * z and bb = q * b * z.

    With the form "real" in place of "complex", aa of real matrices may have 2x2 blocks.
    """
    if form is not None and not isinstance(form, Text):
        raise OctaveError("qz: OPT must be a string")
    if (word := "complex" if form is None else str(form)) not in ("real", "complex"):
        raise OctaveError('qz: OPT must be "real" or "complex"')
    a, b = _alike("qz", first, second)
    if not a.size:
        return (a,) * 6
    aa, bb, q, z = linalg.qz(a, b, "complex" if a.dtype.kind == "c" else word)
    vectors = linalg.eig(aa, bb, left=True)[:0:-1] if nargout > 4 else []
    return aa, bb, q.T.conj(), z, *(_to_one(x @ y) for x, y in zip((z, q), vectors, strict=False))


@builtin
def qzhess(first: Value, second: Value) -> Result:
    """[aa, bb, q, z] = qzhess(a, b): Hessenberg aa = q * a * z and triangular bb = q * b * z."""
    a, b = _alike("qzhess", first, second)
    q, b = np.linalg.qr(b)
    q = q.T.conj()
    a, z, rotation = q @ a, np.eye(len(a), dtype=a.dtype), lapack("lartg", a)
    for column in range(len(a) - 2):
        for row in range(len(a) - 1, column + 1, -1):
            pair = slice(row - 1, row + 1)
            cosine, sine, _ = rotation(a[row - 1, column], a[row, column])
            turn = np.array([[cosine, sine], [-np.conj(sine), cosine]])
            a[pair], b[pair], q[pair] = turn @ a[pair], turn @ b[pair], turn @ q[pair]
            cosine, sine, _ = rotation(b[row, row], b[row, row - 1])
            turn = np.array([[cosine, np.conj(sine)], [-sine, cosine]])
            for each in a, b, z:
                each[:, pair] = each[:, pair] @ turn
    return np.triu(a, -1), np.triu(b), q, z


def _diagonal_eigenvalues(a: Floats, b: Floats, caller: str) -> Numbers:
    blocks = np.flatnonzero(a.diagonal(-1))
    is_real = a.dtype.kind == "f"
    if np.tril(a, -2 if is_real else -1).any() or (np.diff(blocks) == 1).any():
        shape = "quasi upper-triangular" if is_real else "upper-triangular when it is complex"
        raise OctaveError(f"{caller}: A must be {shape}")
    if np.tril(b, -1).any():
        raise OctaveError(f"{caller}: B must be upper triangular")
    found = (a.diagonal() / b.diagonal()).astype(np.result_type(a, np.complex64))
    for at in blocks:
        pair = linalg.eigvals(a[at : at + 2, at : at + 2], b[at : at + 2, at : at + 2])
        found[at : at + 2] = pair
    return found


@builtin
def ordeig(first: Value, second: Value | None = None) -> Result:
    """ordeig(s), ordeig(aa, bb): the eigenvalues of a Schur or QZ form, along its diagonal."""
    a, *b = _alike("ordeig", first, *([] if second is None else [second]))
    return _diagonal_eigenvalues(a, b[0] if b else np.eye(len(a), dtype=a.dtype), "ordeig")[:, None]


@builtin
def ordschur(vectors: Value, form: Value, select: Value) -> Result:
    """[u, s] = ordschur(u, s, select): moves the selected eigenvalues to the top left."""
    chosen = numbers(select, "ordschur").ravel() != 0
    if any(each.array.shape != (len(chosen),) * 2 for each in (vectors, form)):
        raise OctaveError("ordschur: SELECT must have same length as the sides of U and S")
    u, s = _alike("ordschur", vectors, form)
    if not s.size:
        return u, s
    s, u, *_, failure = lapack("trsen", s)(chosen, s, u, job="N")
    if failure:
        raise OctaveError("ordschur: trsen failed")
    return u, s


@builtin
def ordqz(aa: Value, bb: Value, left: Value, right: Value, select: Value) -> Result:
    """[aa, bb, q, z] = ordqz(aa, bb, q, z, select): moves eigenvalues to the top left.

    `select` marks them, or ranks them with the largest first, or is "udi", "udo", "lhp" or "rhp".
    """
    a, b, q, z = _alike("ordqz", aa, bb, left, right)
    eigenvalues, q = _diagonal_eigenvalues(a, b, "ordqz"), q.T.conj()
    if isinstance(select, Text):
        inside = next((test for names, test in _REGIONS.items() if str(select) in names), None)
        if inside is None:
            raise OctaveError("ordqz: unknown KEYWORD", "Octave:ordqz:unknown-keyword")
        ranks = inside(eigenvalues) * 1.0
    elif len(ranks := numbers(select, "ordqz").real.ravel() * 1.0) != len(a):
        raise OctaveError("ordqz: SELECT must have an element for each eigenvalue")
    for at in np.flatnonzero(a.diagonal(-1)):
        ranks[at : at + 2] = ranks[at : at + 2].max()
    for least in np.unique(ranks)[:0:-1]:
        chosen = ranks >= least
        found = lapack("tgsen", a)(chosen, a, b, q, z, ijob=0, lwork=4 * len(a) + 16, liwork=1)
        if found[-1]:
            raise OctaveError("ordqz: failed to reorder eigenvalues")
        (a, b), (q, z) = found[:2], found[-7:-5]
        ranks = np.concatenate([ranks[chosen], ranks[~chosen]])
    return a, b, q.T.conj(), z


@builtin
def rsf2csf(vectors: Value, form: Value) -> Result:
    """[u, t] = rsf2csf(ur, tr): the complex Schur form of a real one."""
    u, t = _alike("rsf2csf", vectors, form)
    if t.dtype.kind == "c":
        raise OctaveError("rsf2csf: UR and TR must be real matrices")
    u, t = (each.astype(np.result_type(each, np.complex64)) for each in (u, t))
    for at in np.flatnonzero(t.diagonal(-1)):
        # SciPy's rotation is another, which gives other signs and another order than Octave's.
        pair, above, below = slice(at, at + 2), t[at, at + 1].real, t[at + 1, at].real
        if t[at, at] != t[at + 1, at + 1] or not above * below < 0:
            raise OctaveError("rsf2csf: TR must be a real Schur form, as schur gives it")
        cosine, sine = np.sqrt(above / (above - below)), np.sqrt(below / (below - above))
        rotation = np.array([[cosine, 1j * sine], [1j * sine, cosine]], t.dtype)
        u[:, pair], t[:, pair] = u[:, pair] @ rotation, t[:, pair] @ rotation
        t[pair] = rotation.conj() @ t[pair]
        t[at + 1, at] = 0
    return u, t


@builtin
def polyeig(*coefficients: Value, nargout: int) -> Result:
    """z = polyeig(c0, c1, ...), [v, z] = polyeig(...): solves (c0 + c1 * z + ...) * v = 0."""
    if not coefficients:
        raise invalid_call("polyeig")
    arrays = [matrix_argument(each, "polyeig") for each in coefficients]
    if any(len(each) != each.shape[1] for each in arrays):
        raise OctaveError("polyeig: coefficients must be square matrices")
    if len({each.shape for each in arrays}) > 1:
        raise OctaveError("polyeig: coefficients must have the same dimensions")
    if len(arrays) == 1:
        return (np.zeros((0, 0)),) * 2
    order, inner = len(arrays[0]), len(arrays[0]) * (len(arrays) - 2)
    a = np.vstack([np.eye(inner, inner + order, order), -np.hstack(arrays[:-1])])
    pencil = from_array(a), from_array(linalg.block_diag(np.eye(inner), arrays[-1]))
    if nargout < 2:
        return eig(*pencil)
    vectors, values = (each.array for each in eig(*pencil, "vector", nargout=2))
    # Each block is a multiple of the vector. At an infinite eigenvalue only the last is not zero.
    vectors = np.where(np.isfinite(values.T), vectors[:order], vectors[-order:])
    return vectors / vectors[np.abs(vectors).argmax(axis=0), np.arange(len(values))], values


@builtin(traits="diagonal")
def condeig(matrix: Value, *, nargout: int) -> Any:
    """c = condeig(a), [v, lambda, c] = condeig(a): the condition number of each eigenvalue."""
    square_argument(matrix, "condeig")
    right, values, left = eig(matrix, nargout=3)
    v, w = right.array, left.array
    sizes = np.linalg.norm(v, axis=0) * np.linalg.norm(w, axis=0) if v.size else np.zeros(0)
    conditions = (sizes / np.abs((w.conj() * v).sum(axis=0)))[:, None] if v.size else v
    return conditions if nargout < 2 else (right, values, conditions)


@builtin
def gsvd(first: Value, second: Value, *, nargout: int) -> Result:
    """s = gsvd(a, b), [u, v, x, c, s] = gsvd(a, b): a = u * c * x' and b = v * s * x'."""
    a, b = in_one_precision(matrix_argument(first, "gsvd"), matrix_argument(second, "gsvd", "B"))
    if not (a.size and b.size):
        raise OctaveError("gsvd: A and B cannot be empty matrices")
    if a.shape[1] != b.shape[1]:
        raise OctaveError("gsvd: A and B must have the same number of columns")
    if not np.isfinite(both := np.vstack([a, b])).all():
        raise OctaveError("gsvd: A or B cannot contain Inf or NaN values")
    basis, sizes, turn = linalg.svd(both)
    rank = int((sizes > max(both.shape) * np.spacing(sizes[0])).sum())
    if rank in (0, len(both)):
        raise unsupported("gsvd where [A; B] is zero, or its rows are independent,")
    left, middle, right = linalg.cossin(basis, p=len(a), q=rank)
    u, v, w = left[: len(a), : len(a)], left[len(a) :, len(a) :], right[:rank, :rank]
    c, s = middle[: len(a), :rank].real, middle[len(a) :, :rank].real
    if nargout < 2:
        return np.sort(np.linalg.norm(c, axis=0) / np.linalg.norm(s, axis=0))[:, None]
    return u, v, (w @ (sizes[:rank, None] * turn[:rank])).T.conj(), c, s
