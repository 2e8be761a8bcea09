"""The forms of chol, lu and qr for sparse matrices.

They factor the full matrix, and leave its columns in order where Octave seeks to reduce the fill.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyoctlike.library.linear_algebra.operands import row_permutation
from pyoctlike.values import (
    Sparse,
    Text,
    Value,
    from_array,
    full_value,
    operators,
    shape_of,
)
from pyoctlike.values.calls import Callee
from pyoctlike.values.sparse import to_sparse


def _is_word(value: Value, word: str) -> bool:
    return isinstance(value, Text) and str(value).lower() == word


def _in_order(count: int, options: Sequence[Value]) -> Value:
    if any(_is_word(each, "vector") for each in options):
        return from_array(np.arange(1.0, count + 1)[None])
    return to_sparse(row_permutation(np.arange(count)))


def _outputs(function: Callee, arguments: Sequence[Value], count: int) -> list[Value]:
    result = function(*map(full_value, arguments), nargout=max(count, 1))
    return list(result) if isinstance(result, tuple) else [result]


def chol(function: Callee, arguments: Sequence[Value], nargout: int) -> tuple[Value, ...]:
    kept = [each for each in arguments if not _is_word(each, "vector")]
    factor, *failure = _outputs(function, kept, min(nargout, 2))
    order = [_in_order(shape_of(arguments[0])[0], arguments)] if nargout > 2 else []
    return to_sparse(factor), *failure, *order


def lu(function: Callee, arguments: Sequence[Value], nargout: int) -> tuple[Value, ...]:
    if nargout > 4:
        sums = np.abs(full_value(arguments[0]).array).sum(axis=1)
        scale = to_sparse(from_array(np.diag(np.where(sums > 0, sums, 1))))
        return *lu(
            function, [operators.binary("\\", scale, arguments[0]), *arguments[1:]], 4
        ), scale
    # Pivoting on the largest element meets every threshold.
    matrix, *options = arguments
    words = [each for each in options if isinstance(each, Text)]
    found = _outputs(function, [matrix, *words], min(nargout, 3))
    found[:2] = map(to_sparse, found[:2])
    if nargout == 4:
        count = shape_of(matrix)[1]
        found.append(_in_order(count, words) if words else row_permutation(np.arange(count)))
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
    order = _in_order(shape_of(matrix)[1], [Text("vector")] if any(is_zero) else options)
    return q, to_sparse(r), order
