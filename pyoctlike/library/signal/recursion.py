"""Running a rational filter over data, in transposed direct form II."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Elements, Floats


def filtered(
    b: Floats, a: Elements, x: Any, state: Elements | None = None
) -> tuple[Elements, Elements]:
    """The output along axis 0 of `x`, and the final state. All are floats of one precision."""
    order = max(len(a), len(b)) - 1
    dtype = np.result_type(b, a, x, *(() if state is None else (state,)))
    weights = np.zeros((2, order + 1), dtype)
    weights[0, : len(b)], weights[1, : len(a)] = b / a[0], a / a[0]
    # SciPy divides by it again, and `a[0] / a[0]` need not be 1.
    weights[1, 0] = 1
    state = np.zeros((order, *x.shape[1:]), dtype) if state is None else state.astype(dtype)
    if not x.size or not order:
        return weights[0, 0] * x, state
    if len(a) == 1 and x.size == len(x):
        whole = np.convolve(x.ravel(), weights[0])
        whole[:order] += state.ravel()
        return whole[: len(x)].reshape(x.shape), whole[len(x) :].reshape(state.shape)
    return _recursion()(*weights, x, 0, state)


@cache
def _recursion() -> Callable[..., tuple[Elements, Elements]]:
    """The compiled routine behind SciPy's `lfilter`, or that function if it is not to be had.

    It is loaded by itself, since importing scipy.signal takes longer than most scripts.
    """
    package = find_spec("scipy")
    places = package.submodule_search_locations if package else None
    folders = [os.path.join(place, "signal") for place in places or ()]
    spec = PathFinder.find_spec("scipy.signal._sigtools", folders)
    if spec and spec.loader:
        with suppress(ImportError, AttributeError):
            spec.loader.exec_module(module := module_from_spec(spec))
            return module._linear_filter
    from scipy.signal import lfilter

    return lfilter
