"""Norms, condition numbers and the trace."""

from __future__ import annotations

from math import inf, sqrt
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along_for_reduction
from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.data.reductions import total
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.linear_algebra.operands import matrix_argument, real_like
from pyoctlike.library.linear_algebra.singular_values import singular_values
from pyoctlike.values import (
    Diagonal,
    OctaveError,
    Scalar,
    Text,
    Value,
    has_numbers,
    linear,
    numbers,
    shape_of,
    type_name,
)
from pyoctlike.values.array_types import Floats, Numbers
from pyoctlike.values.diagonals import diagonal_of
from pyoctlike.values.matrix import DOUBLE, Matrix

_NAMED_NORMS = {"fro": 2.0, "inf": inf, "-inf": -inf}
_DIRECTIONS = {"rows": 1, "columns": 0, "cols": 0}


def _norms_along(a: Numbers, p: float, axis: int) -> Floats:
    # NumPy's sums round by the order in memory, which must not show.
    sizes = np.abs(a, order="F")
    if not a.shape[axis] or p == 1:
        return total(sizes, axis)
    if p == 0:
        return (sizes != 0).sum(axis, keepdims=True, dtype=sizes.dtype)
    if p == 2:
        plain = np.sqrt((sizes * sizes).sum(axis, keepdims=True))
        if ((plain > sqrt(np.finfo(plain.dtype).tiny) * 1e8) & (plain < inf)).all():
            return plain
    extreme = (sizes.max if p > 0 else sizes.min)(axis, keepdims=True)
    if abs(p) == inf:
        return extreme
    if p < 0:
        return np.full_like(extreme, inf)  # As Octave has it, whatever the elements.
    # Scaled, so that the powers neither overflow nor vanish.
    scale = np.where((extreme > 0) & (extreme < inf), extreme, 1)
    return scale * ((sizes / scale) ** p).sum(axis, keepdims=True) ** (1 / p)


def _vector_norm(a: Floats, p: float) -> Any:
    return _norms_along(a.ravel(order="F"), p, 0)[0]


def _dual(x: Floats, p: float) -> Floats:
    """The vector of unit dual norm that is most aligned with `x`."""
    y = np.sign(x) * (np.abs(x) / np.abs(x).max()) ** (p - 1)
    return y / _vector_norm(y, p / (p - 1))


def _induced_norm(a: Any, p: float) -> float:
    """Boyd's power method, from the direction that the 2-norm stretches most."""
    x = np.linalg.svd(a, full_matrices=False)[2][0].conj()
    x, estimate = x / _vector_norm(x, p), 0.0
    for _ in range(10_000):
        previous, estimate = estimate, _vector_norm(a @ x, p)
        if estimate <= previous:
            break
        x = _dual(a.T.conj() @ _dual(a @ x, p), p / (p - 1))
    return estimate


def _matrix_norm(a: Floats, p: float) -> np.number | float:
    if p in (1, inf):
        return linear.one_norm(a if p == 1 else a.T)
    if not p > 1:
        raise OctaveError("xnorm: p must be >= 1")
    if not linear.is_finite(a):
        return np.nan
    return singular_values(a)[0] if p == 2 else _induced_norm(a, p)


def _norm_options(options: tuple[Value, ...]) -> tuple[float, bool, int | None]:
    p, is_frobenius, axis = 2.0, False, None
    if len(options) == 2 and not is_empty(options[0]):
        words = [str(each).lower() if isinstance(each, Text) else "" for each in options]
        if words[0] in _NAMED_NORMS and words[1] not in _DIRECTIONS:
            raise OctaveError("norm: invalid combination of options")
        options = options if any(words) else options[:1]  # Of two numbers, the first counts.
    for option in options:
        word = str(option).lower() if isinstance(option, Text) else None
        if word is None and is_empty(option) and len(options) > 1:
            continue
        if word is None:
            if not has_numbers(option) or option.array.size != 1:
                raise OctaveError("norm: P must be a string or a scalar")
            p = number_argument(option, "norm")
        elif word in _DIRECTIONS:
            if axis is not None:
                raise OctaveError("norm: invalid combination of options")
            axis = _DIRECTIONS[word]
        elif word in _NAMED_NORMS:
            p, is_frobenius = _NAMED_NORMS[word], word == "fro"
        else:
            raise OctaveError(f"norm: unrecognized option: {word}")
    return p, is_frobenius, axis


@builtin(on_numbers=abs, result="norm", kernel="norm", numpy="norm")
def norm(x: Value, p: Value | None = None, direction: Value | None = None) -> Any:
    """norm(x, p), norm(a, p, "rows"), norm(a, p, "columns"): p is 2, a number, Inf or "fro"."""
    is_euclidean = p is None or (type(p) is Scalar and p.real == 2 and direction is None)
    if is_euclidean and type(x) is Matrix and (a := x.array).dtype is DOUBLE and a.size in a.shape:
        flat = a.ravel()
        if 1e-280 < (squares := float(flat.dot(flat))) < inf and a.ndim == 2:
            return sqrt(squares)
    if not has_numbers(x) or x.array.dtype.kind not in "fc":
        raise OctaveError(f"xnorm: wrong type argument '{type_name(x)}'")
    if (a := x.array).ndim > 2:
        raise OctaveError("norm: only valid for 2-D objects")
    order, is_frobenius, axis = _norm_options(tuple(o for o in (p, direction) if o is not None))
    if axis is not None:
        return _norms_along(a, order, axis)
    if not a.size:
        return real_like(0, a)
    is_vector = is_frobenius or 1 in a.shape
    return real_like(_vector_norm(a, order) if is_vector else _matrix_norm(a, order), a)


@builtin
def vecnorm(x: Value, p: Value | None = None, dim: Value | None = None) -> Result:
    """vecnorm(a, p, dim): the p-norm of each vector along a dimension."""
    if not has_numbers(x) or isinstance(x, Text):
        raise OctaveError("vecnorm: A must be a numeric matrix or vector")
    order = 2.0 if p is None or is_empty(p) else number_argument(p, "vecnorm", "P")
    if not order > 0 or (p is not None and p.array.dtype.kind == "c"):
        raise OctaveError("vecnorm: P must be positive real scalar or Inf")
    array, axis = along_for_reduction(numbers(x), dim, "vecnorm")
    return _norms_along(array if array.dtype.kind in "fc" else array.astype(float), order, axis)


@builtin(numpy="(matrix) float scalar: np.linalg.cond({0})")
def cond(matrix: Value, p: Value | None = None) -> Any:
    """cond(a), cond(a, p): the condition number in the 2-norm, or in another."""
    a = matrix_argument(matrix, "cond")
    if p is not None and (isinstance(p, Text) or number_argument(p, "cond", "P") != 2):
        if len(a) != a.shape[1]:
            raise OctaveError("cond: A must be a square matrix")
        return norm(a, p) * norm(linear.inverse(a)[0] if a.size else a, p)
    if not a.size:
        return 0.0
    if not np.isfinite(a).all():
        raise OctaveError("cond: A must not contain Inf or NaN values")
    s = singular_values(a)
    return real_like(s[0] / s[-1] if s[-1] else inf, a)


@builtin(result="number", kernel="trace", numpy="(matrix) kept scalar: np.trace({0})")
def trace(matrix: Value) -> Any:
    """trace(a): the sum of the diagonal of a matrix."""
    if len(shape_of(matrix)) > 2:
        raise OctaveError("trace: only valid on 2-D objects")
    if shape_of(matrix) == (1, 1) and is_numeric(matrix):
        return matrix
    if type(matrix) is Diagonal:
        return total(diagonal_of(matrix), 0)[0]
    return total(matrix_argument(matrix, "trace").diagonal(), 0)[0]
