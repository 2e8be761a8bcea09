"""The forms of chol, lu and qr for sparse matrices.

SuperLU does the work of chol and lu. It needs a regular square matrix, so the full matrix is
factored in its place where that fails, as it is for qr.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.library.linear_algebra.operands import option_words, row_permutation
from pyoctlike.library.sparse.orderings import amd
from pyoctlike.values import (
    OctaveError,
    Scalar,
    Sparse,
    Text,
    Value,
    from_array,
    full_value,
    operators,
    shape_of,
)
from pyoctlike.values.array_types import Integers
from pyoctlike.values.calls import Callee
from pyoctlike.values.sparse import adopt, floats, to_sparse
from pyoctlike.values.sparse_linear import SMALL


def _is_word(value: Value, word: str) -> bool:
    return isinstance(value, Text) and str(value).lower() == word


def _as_asked(order: Integers, options: Sequence[Value]) -> Value:
    """A vector, or the sparse matrix Q for which A * Q has A's columns in this order."""
    if any(_is_word(each, "vector") for each in options):
        return from_array(order[None] + 1.0)
    return adopt(sparse.eye_array(len(order), format="csc")[:, order])


def _is_large(matrix: Value) -> bool:
    return math.prod(shape_of(matrix)) > SMALL


def _superlu(matrix: sparse.csc_array, ordering: str, threshold: float) -> Any:
    from scipy.sparse.linalg import splu

    if matrix.shape[0] != matrix.shape[1] or not matrix.nnz or not np.isfinite(matrix.data).all():
        return None
    options = {"SymmetricMode": ordering != "COLAMD"}
    try:
        return splu(sparse.csc_array(matrix), ordering, threshold, options=options)
    except RuntimeError:
        return None


def _outputs(function: Callee, arguments: Sequence[Value], count: int) -> list[Value]:
    result = function(*map(full_value, arguments), nargout=max(count, 1))
    return list(result) if isinstance(result, tuple) else [result]


def _cholesky(hermitian: sparse.csc_array) -> tuple[Value, Value]:
    """Elimination without pivoting, whose pivots are all positive if there is such a factor."""
    count, found = hermitian.shape[0], _superlu(hermitian, "NATURAL", 0)
    if found is None:
        return adopt(sparse.csc_array((0, count))), Scalar(1)
    pivots = found.U.diagonal().real
    is_good = (pivots > 0) & (found.perm_r == np.arange(count))
    done = count if is_good.all() else int(is_good.argmin())
    upper = sparse.diags_array(pivots[:done] ** -0.5) @ found.U.tocsr()[:done]
    return adopt(upper), Scalar(done < count)


def chol(function: Callee, arguments: Sequence[Value], nargout: int) -> tuple[Value, ...]:
    matrix, *options = arguments
    kept = [each for each in options if not _is_word(each, "vector")]
    is_lower, order = any(_is_word(each, "lower") for each in options), None
    if shape_of(matrix) == shape_of(matrix)[::-1] and (nargout > 2 or _is_large(matrix)):
        function(Scalar(1), *kept)  # It checks the options.
        upper = sparse.triu(floats(matrix).T.conj() if is_lower else floats(matrix), format="csc")
        matrix = adopt(upper + sparse.triu(upper, 1).T.conj())
        if nargout > 2:
            order = amd(matrix).array.ravel().astype(int) - 1
            matrix = adopt(matrix.array[order][:, order])
    if _is_large(matrix) and shape_of(matrix) == shape_of(matrix)[::-1]:
        factor, *failure = _cholesky(matrix.array)
        if failure[0] and nargout < 2:
            raise OctaveError("chol: input matrix must be positive definite")
        factor = adopt(factor.array.T.conj()) if is_lower else factor
    else:
        factor, *failure = _outputs(function, [matrix, *kept], min(nargout, 2))
    return to_sparse(factor), *failure, *([] if order is None else [_as_asked(order, options)])


def _permutation(order: Integers, is_vector: bool, *, of_columns: bool) -> Value:
    if is_vector:
        return from_array(order[:, None] + 1.0)
    rows = np.argsort(order) if of_columns else order
    # A permutation matrix holds all its elements.
    return row_permutation(rows) if len(order) ** 2 <= SMALL else _as_asked(np.argsort(rows), ())


def _ordering(a: sparse.csc_array) -> str:
    """A pattern that is nearly symmetric, with a full diagonal, is best ordered as such."""
    if a.shape[0] != a.shape[1] or not a.diagonal().all():
        return "COLAMD"
    return (
        "MMD_AT_PLUS_A" if 2 * (a != 0).multiply(a.T != 0).nnz >= a.nnz + a.shape[0] else "COLAMD"
    )


def _sparse_lu(
    matrix: Value, is_vector: bool, threshold: float, nargout: int
) -> tuple[Value, ...] | None:
    a = floats(to_sparse(matrix))
    found = _superlu(a, _ordering(a), threshold) if nargout > 3 else _superlu(a, "NATURAL", 1)
    if found is None:
        return None
    if nargout < 2:
        return (adopt(sparse.tril(found.L, -1) + found.U),)
    if nargout == 2:
        return adopt(found.L[found.perm_r]), adopt(found.U)
    rows = _permutation(np.argsort(found.perm_r), is_vector, of_columns=False)
    columns = _permutation(np.argsort(found.perm_c), is_vector, of_columns=True)
    return adopt(found.L), adopt(found.U), rows, columns


def lu(function: Callee, arguments: Sequence[Value], nargout: int) -> tuple[Value, ...]:
    if nargout > 4:
        a = floats(to_sparse(arguments[0]))
        sums = np.where((sums := abs(a).sum(axis=1)) > 0, sums, 1)
        scaled = adopt(sparse.diags_array(1 / sums) @ a)
        return *lu(function, [scaled, *arguments[1:]], 4), adopt(sparse.diags_array(sums))
    matrix, *options = arguments
    words = [each for each in options if isinstance(each, Text)]
    is_vector = "vector" in option_words(words, "lu", "vector")
    limits = [full_value(x).array.max(initial=0) for x in options if not isinstance(x, Text)]
    if nargout > 3 or _is_large(matrix):
        if factors := _sparse_lu(matrix, is_vector, min(max([0.1, *limits]), 1), nargout):
            return factors
    # Pivoting on the largest element meets every threshold.
    found = _outputs(function, [matrix, *words], min(nargout, 3))
    found[:2] = map(to_sparse, found[:2])
    if nargout == 4:
        found.append(_permutation(np.arange(shape_of(matrix)[1]), is_vector, of_columns=True))
    return tuple(found)


def qr(function: Callee, arguments: Sequence[Value], nargout: int) -> object:
    matrix, *options = arguments
    if not isinstance(matrix, Sparse):
        return NotImplemented
    is_zero = [shape_of(each) == (1, 1) and not full_value(each).array.any() for each in options]
    if nargout < 2 and options and not (isinstance(options[0], Text) or is_zero[0]):
        solution = operators.binary("\\", full_value(matrix), full_value(options[0]))
        return to_sparse(solution) if isinstance(options[0], Sparse) else solution
    q, r = _outputs(function, arguments, 2)
    if nargout < 2:
        return to_sparse(r)
    order = _as_asked(np.arange(shape_of(matrix)[1]), [Text("vector")] if any(is_zero) else options)
    return q, to_sparse(r), order
