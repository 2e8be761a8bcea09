"""Orderings of sparse matrices"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from pyoctlike.library.define import builtin
from pyoctlike.values import OctaveError, Struct, Value, shape_of
from pyoctlike.values.array_types import Doubles
from pyoctlike.values.sparse import to_sparse


def _pattern(matrix: Value, caller: str) -> sparse.csc_array:
    """Ones where a square matrix or its transpose is not zero."""
    if shape_of(matrix) != shape_of(matrix)[::-1]:
        raise OctaveError(f"{caller}: S must be a square matrix")
    held = sparse.csc_array(to_sparse(matrix).array != 0)
    return (held + held.T).astype(float)


def _minimum_degree(pattern: sparse.csc_array) -> Doubles:
    """SuperLU orders as it factors, so it gets a matrix of this pattern that needs no pivoting."""
    from scipy.sparse.linalg import splu

    count = pattern.shape[0]
    if not count:
        return np.zeros((0, 0))
    if pattern.nnz == count**2:
        return np.arange(1.0, count + 1)[None]
    dominant = sparse.csc_array(pattern + (count + 1) * sparse.eye_array(count))
    factors = splu(dominant, "MMD_AT_PLUS_A", options={"SymmetricMode": True})
    return np.argsort(factors.perm_c)[None].astype(float) + 1


@builtin(keeps_sparse=True)
def amd(matrix: Value, knobs: Value | None = None) -> Doubles:
    """amd(s): an order p that keeps the factors of s(p, p) sparse. It need not be Octave's."""
    if knobs is not None and not isinstance(knobs, Struct):
        raise OctaveError("amd: OPTS argument must be a scalar structure")
    return _minimum_degree(_pattern(matrix, "amd"))


@builtin(keeps_sparse=True)
def symamd(matrix: Value, knobs: Value | None = None) -> Doubles:
    """symamd(s): as `amd`."""
    return _minimum_degree(_pattern(matrix, "symamd"))


@builtin(keeps_sparse=True)
def colamd(matrix: Value, knobs: Value | None = None) -> Doubles:
    """colamd(s): an order p that keeps the factors of s(:, p) sparse. It need not be Octave's."""
    held = sparse.csc_array(to_sparse(matrix).array != 0)
    return _minimum_degree((held.T @ held).astype(float))


@builtin(keeps_sparse=True)
def symrcm(matrix: Value) -> Doubles:
    """symrcm(s): an order p that narrows the band of s(p, p). It need not be Octave's."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    pattern = _pattern(matrix, "symrcm")
    if not pattern.shape[0]:
        return np.zeros((0, 0))
    if pattern.nnz == pattern.diagonal().astype(bool).sum():
        return np.arange(1.0, pattern.shape[0] + 1)[None]
    return reverse_cuthill_mckee(pattern.tocsr(), symmetric_mode=True)[None] + 1.0
