"""`X' * X` and `X * X'`, rounded as Octave's are.

Both Octave and NumPy have BLAS compute one triangle and mirror it, but NumPy takes the lower, and
a few of its elements round otherwise. NumPy offers no choice and SciPy's BLAS is slow to import,
so this calls the OpenBLAS that NumPy's wheels carry.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np

from pyoctlike.values.array_types import Doubles
from pyoctlike.values.openblas import openblas_function

_BY_COLUMNS, _UPPER, _PLAIN, _TRANSPOSED = 102, 121, 111, 112
_BLOCK = 64
_BELOW_DIAGONAL = np.tri(_BLOCK, k=-1, dtype=bool)


@cache
def _dsyrk() -> Callable[..., None] | None:
    if (kernel := openblas_function("cblas_dsyrk")) is None:
        return None
    flag, length, factor = ctypes.c_int, ctypes.c_int64, ctypes.c_double
    kernel.argtypes = [flag] * 3 + [length] * 2 + [factor, ctypes.c_void_p, length] * 2
    kernel.restype = None
    return kernel


def of(x: Doubles, of_columns: bool) -> Doubles | None:
    """`x' * x` if `of_columns`, else `x * x'`. None where NumPy has another BLAS."""
    if not x.size or (kernel := _dsyrk()) is None:
        return None
    if not (x.flags.f_contiguous and x.flags.aligned):
        x = x.copy("F")
    order, depth = x.shape[::-1] if of_columns else x.shape
    result = np.empty((order, order), order="F")
    form = (_BY_COLUMNS, _UPPER, _TRANSPOSED if of_columns else _PLAIN)
    kernel(*form, order, depth, 1.0, x.ctypes.data, len(x), 0.0, result.ctypes.data, order)
    for start in range(0, order, _BLOCK):
        stop = min(start + _BLOCK, order)
        block = result[start:stop, start:stop]
        np.copyto(block, block.T, where=_BELOW_DIAGONAL[: len(block), : len(block)])
        if stop < order:
            result[stop:, start:stop] = result[start:stop, stop:].T
    return result
