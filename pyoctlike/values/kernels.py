"""Functions of `numpy.linalg`, without the checks that cost more than a small matrix does.

Each gives what NumPy's function gives, and raises what it raises.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Floats
from pyoctlike.values.matrix import DOUBLE

_SMALL = 32 * 32


def _direct(name: str, checked: Callable[..., Any]) -> Callable[..., Any]:
    """Calls the ufunc that `checked` wraps, unless this NumPy keeps it under another name."""
    kernel = getattr(getattr(np.linalg, "_umath_linalg", None), name, None)

    def call(a: Floats, *more: Floats) -> Any:
        if a.dtype is DOUBLE and 0 < a.size <= _SMALL:
            result = kernel(a, *more)  # type: ignore[misc]
            first = result[0] if type(result) is tuple else result
            # The ufunc tells of a failure by filling its result with NaN.
            if first.size and (element := first.item(0)) == element:
                return result
        return checked(a, *more)

    return call if kernel else checked


solve = _direct("solve", np.linalg.solve)
inv = _direct("inv", np.linalg.inv)
det = _direct("det", np.linalg.det)
cholesky_lower = _direct("cholesky_lo", np.linalg.cholesky)
cholesky_upper = _direct("cholesky_up", partial(np.linalg.cholesky, upper=True))
eigvalsh_upper = _direct("eigvalsh_up", partial(np.linalg.eigvalsh, UPLO="U"))
eigh_upper = _direct("eigh_up", partial(np.linalg.eigh, UPLO="U"))
singular_values = _direct("svd", partial(np.linalg.svd, compute_uv=False))
full_svd = _direct("svd_f", np.linalg.svd)
