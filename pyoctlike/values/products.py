"""The product of two matrices of doubles, rounded as Octave's is.

BLAS rounds by the order in memory, and a search such as fmincg's turns on the last bit. Octave
holds a matrix by columns, hands over the `X'` of a product as X itself, and gives `X' * X` and
`X * X'` to a kernel of their own.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values import gram

# Above this many elements, a copy costs more than the last bit is worth.
_SMALL = 100_000
SHORT_COLUMN = 1000


def product(left: Any, right: Any, flips_left: bool = False, flips_right: bool = False) -> Any:
    """Each factor is a float or a two-dimensional ndarray, to be transposed if it `flips`.

    A result of one element is a float. Sizes that do not agree raise ValueError.
    """
    if type(left) is float:
        return left * (transposed(right) if flips_right else right)
    if type(right) is float:
        return (left.T if flips_left else left) * right
    if flips_left != flips_right and left.shape == right.shape and 1 not in left.shape:
        if (left.flags.f_contiguous or left.size <= _SMALL) and _is_same_matrix(left, right):
            if (result := gram.of(left, flips_left)) is not None:
                return result
    if not left.flags.f_contiguous and left.size <= _SMALL:
        left = left.copy("F")
    if not right.flags.f_contiguous and right.size <= _SMALL:
        right = right.copy("F")
    if flips_right:
        right = right.T
    if right.shape[1] != 1:
        first = left if flips_left else left.T
        if first.shape[1] * right.shape[1] <= _SMALL:
            return right.T.dot(first).T
        # NumPy writes the next step of a formula over a large array, if that is not a view.
        result = np.empty((first.shape[1], right.shape[1]), order="F")
        right.T.dot(first, result.T)
        return result
    if flips_left and left is right and 0 < left.size < SHORT_COLUMN:
        # NumPy uses that kernel only for wider factors.
        wide = left.repeat(2, 1)
        return wide.T.dot(wide).item(0)
    result = (left.T if flips_left else left).dot(right)
    return result.item() if result.size == 1 else result


def negated_product(left: Any, right: Any, flips_right: bool) -> Any:
    """`-left * right`. Each term has the same bits whichever factor takes the sign."""
    if type(left) is not float is not type(right) and left.flags.forc:
        if left.size > _SMALL >= right.size:
            return product(left, -right, False, flips_right)
    return product(-left, right, False, flips_right)


def _is_same_matrix(left: NDArray[np.float64], right: NDArray[np.float64]) -> bool:
    return left is right or (
        left.strides == right.strides
        and np.may_share_memory(left, right)
        and left.ctypes.data == right.ctypes.data
    )


def transposed(factor: Any) -> Any:
    return factor if type(factor) is float else factor.T
