"""Runs, spacing and smoothing"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import number_argument, real_array, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import OctaveError, Text, Value, has_numbers, numbers
from pyoctlike.values.array_types import Doubles


@builtin
def runlength(x: Value) -> Result:
    """[count, value] = runlength(x): the length and the value of each run of equal elements."""
    if not has_numbers(x) or isinstance(x, Text) or x.array.ndim > 2 or 1 not in x.array.shape:
        raise OctaveError("runlength: X must be a numeric vector")
    flat = x.array.ravel()
    ends = np.flatnonzero(np.append(flat[1:] != flat[:-1], flat.size > 0))
    return np.diff(ends, prepend=-1)[None] * 1.0, flat[ends][None]


@builtin
def isuniform(v: Value) -> Result:
    """[tf, delta] = isuniform(v): whether a vector is evenly spaced, and its step or NaN."""
    if not has_numbers(v) or v.array.dtype.kind == "c" or v.array.size not in v.array.shape:
        raise OctaveError("isuniform: V must be a real vector")
    flat = v.array.ravel().astype(v.array.dtype if v.array.dtype.kind == "f" else float)
    steps, unknown = np.diff(flat), flat.dtype.type(np.nan)
    if not len(steps):
        return False, unknown
    step, tolerance = steps.mean(), 4 * np.spacing(np.abs(flat).max())
    tolerance = np.finfo(flat.dtype).eps if abs(step) < tolerance else tolerance
    is_uniform = bool((np.abs(steps - step) <= tolerance).all())
    return is_uniform, step if is_uniform else unknown


def _three(given: Value | None, default: float, role: str) -> Doubles:
    values = np.array([default]) if given is None else real_array(given, "smooth3").ravel()
    if len(values) not in (1, 3):
        raise OctaveError(f"smooth3: {role} must either be a scalar or a vector of length 3")
    return np.resize(values, 3)


@builtin
def smooth3(
    data: Value, method: Value | None = None, size: Value | None = None, spread: Value | None = None
) -> Result:
    """smooth3(data, "box" | "gaussian", size, sigma): the weighted mean of each neighbourhood."""
    from scipy.ndimage import correlate1d

    smoothed, sides = numbers(data, "smooth3") * 1.0, _three(size, 3, "SZ")
    word = "box" if method is None else text_argument(method, "smooth3", "METHOD").lower()
    if smoothed.ndim != 3:
        raise OctaveError("smooth3: DATA must have 3 dimensions")
    if word not in ("b", "box", "g", "gaussian"):
        raise OctaveError(f"smooth3: invalid METHOD '{word}'")
    if (sides < 1).any() or (sides % 2 != 1).any():
        raise OctaveError("smooth3: SZ must consist of positive odd integers")
    for axis, (side, sigma) in enumerate(zip(sides, _three(spread, 0.65, "STD_DEV"), strict=True)):
        offsets = np.arange(side) - side // 2
        weights = np.exp(-((offsets / sigma) ** 2) / 2 * (word[0] == "g"))
        smoothed = correlate1d(smoothed, weights / weights.sum(), axis, mode="nearest")
    return smoothed


@builtin(traits="silent", effects="outside")
def sombrero(n: Value | None = None, *, nargout: int) -> Result:
    """sombrero(n), z = sombrero(n), [x, y, z] = sombrero(n): sin(r) / r on a grid from -8 to 8."""
    from pyoctlike.runtime.functions import require

    if not (count := 41 if n is None else number_argument(n, "sombrero", "N")) > 1:
        raise OctaveError("sombrero: number of grid lines N must be greater than 1")
    x, y = np.meshgrid(*[np.linspace(-8, 8, int(count))] * 2)
    z = np.sinc(np.hypot(x, y) / np.pi)
    if not nargout:
        require("surf")(x, y, z, nargout=0)
        return None
    return z if nargout == 1 else (x, y, z)
