"""Elementwise work on large arrays, a block at a time, so that what lies between stays in cache."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from pyoctlike.values.array_types import Elements

# In elements. The C library hands out a block's worth of memory without asking the system.
_BLOCK, LARGE = 15_000, 100_000


def in_blocks(compute: Callable[..., Any], *arrays: Elements) -> Any:
    """`compute(*arrays)`, each of whose elements comes from the same place in each array."""
    first = arrays[0]
    if first.size < LARGE:
        return compute(*arrays)
    order: Literal["C", "F"] = "F" if first.flags.f_contiguous else "C"
    if not all(each.shape == first.shape and each.flags[order] for each in arrays):
        return compute(*arrays)
    flat = [each.ravel(order) for each in arrays]
    result = np.empty(first.shape, compute(*[each[:1] for each in flat]).dtype, order)
    target = result.ravel(order)
    for start in range(0, first.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        target[block] = compute(*[each[block] for each in flat])
    return result
