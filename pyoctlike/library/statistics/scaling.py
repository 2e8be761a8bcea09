"""Centring and scaling data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.location import average, middle
from pyoctlike.library.statistics.quantiles import interquartile
from pyoctlike.library.statistics.samples import as_float, numeric
from pyoctlike.library.statistics.spread import deviation, variance
from pyoctlike.values import OctaveError, Text, Value, aligned, invalid_call, numbers
from pyoctlike.values.array_types import Elements, Floats, Numbers

Measure = Callable[[Numbers, int], Numbers]
_CENTRES: dict[str, Measure] = {
    "mean": lambda array, axis: average(array, axis, True),
    "median": lambda array, axis: middle(array, axis, True),
}
_SCALES: dict[str, Measure] = {
    "std": lambda x, axis: np.sqrt(variance(x, axis, 1, (x == x).astype(x.real.dtype))[0]),
    "mad": lambda array, axis: deviation(array, axis, middle),
    "first": lambda array, axis: array.take([0], axis),
    "iqr": interquartile,
}
_METHODS = ("zscore", "norm", "scale", "range", "center", "medianiqr")


def _methods(options: Sequence[Value]) -> dict[str, Any]:
    """Each method that is named, with the word or array that follows it."""
    chosen: dict[str, Any] = {}
    last = None
    for option in options:
        word = str(option).lower() if isinstance(option, Text) else None
        if word in _METHODS and word not in chosen:
            chosen[word], last = None, word
        elif last is None:
            raise OctaveError(f"normalize: unknown method '{word}'")
        else:
            chosen[last], last = word or as_float(numbers(option, "normalize")), None
    if len(chosen) > 1 and set(chosen) != {"center", "scale"}:
        raise OctaveError("normalize: only 'center' and 'scale' may be combined")
    return chosen or {"zscore": None}


def _measure(
    table: dict[str, Measure], option: Floats | str | None, array: Numbers, axis: int
) -> Elements:
    if option is None:
        option = next(iter(table))
    if not isinstance(option, str):
        return aligned(option, array, "normalize")[0]
    if option not in table:
        raise OctaveError(f"normalize: unknown method option '{option}'")
    return table[option](array, axis) if array.size else array


@np.errstate(all="ignore")
def _centre_and_scale(
    chosen: dict[str, Any], array: Numbers, axis: int
) -> tuple[Elements | float, Elements | float]:
    method, option = next(iter(chosen.items()))
    if method in ("norm", "range") and isinstance(option, str):
        raise OctaveError(f"normalize: the option of '{method}' must be numeric")
    if method == "norm":
        if option is not None and not (option.size == 1 and option.item() > 0):
            raise OctaveError("normalize: 'norm' option must be a positive scalar or Inf")
        order = 2 if option is None else option.item()
        return 0.0, np.linalg.norm(np.where(array == array, array, 0), order, axis, True)
    if method == "range":
        if option is not None and option.shape != (1, 2):
            raise OctaveError("normalize: 'range' must be specified as a 2-element row vector")
        low, high = (0, 1) if option is None else option[0].tolist()
        least, most = (
            pick.reduce(array, axis, keepdims=True, initial=np.nan) for pick in (np.fmin, np.fmax)
        )
        scale = (most - least) / (high - low)
        return least - low * scale, scale
    if method == "medianiqr":
        if option is not None:
            raise OctaveError(f"normalize: unknown method '{option}'")
        chosen = {"center": "median", "scale": "iqr"}
    elif method == "zscore":
        if not (option is None or str(option) in ("std", "robust")):
            raise OctaveError("normalize: 'zscore' option must be 'std' or 'robust'")
        is_robust = option == "robust"
        chosen = {
            "center": "median" if is_robust else "mean",
            "scale": "mad" if is_robust else "std",
        }
    return (
        _measure(_CENTRES, chosen["center"], array, axis) if "center" in chosen else 0.0,
        _measure(_SCALES, chosen["scale"], array, axis) if "scale" in chosen else 1.0,
    )


@builtin
def normalize(x: Value, *options: Value) -> Result:
    """normalize(x), normalize(x, dim, method, option), [z, c, s] = normalize(...): (x - c) ./ s.

    Methods: "zscore" (the default), "norm", "scale", "range", "center" and "medianiqr".
    """
    has_dim = bool(options) and not isinstance(options[0], Text)
    array, axis = along(
        as_float(numeric(x, "normalize")), options[0] if has_dim else None, "normalize"
    )
    centre, scale = _centre_and_scale(_methods(options[has_dim:]), array, axis)
    return ((array - centre) / scale).astype(array.dtype), centre, scale


def _limit(given: Value, array: Elements) -> Elements:
    limit, stretched = aligned(as_float(numbers(given, "rescale")), array, "rescale")
    if np.broadcast_shapes(limit.shape, stretched.shape) != array.shape:
        raise OctaveError("rescale: a limit must be a scalar, or broadcast to the size of A")
    return limit


@builtin
def rescale(x: Value, *options: Value) -> Result:
    """rescale(A), rescale(A, l, u), rescale(..., "inputmin", m, "inputmax", M): A in a range."""
    array = as_float(numeric(x, "rescale"))
    if len(options) % 2:
        raise invalid_call("rescale")
    low: Any = 0.0
    high: Any = 1.0
    least, most = (pick.reduce(array, None, initial=np.nan) for pick in (np.fmin, np.fmax))
    for key, setting in zip(options[::2], options[1::2], strict=True):
        given = _limit(setting, array)
        if not isinstance(key, Text):
            low, high = _limit(key, array), given
        elif str(key) == "inputmin":
            least = given
        elif str(key) == "inputmax":
            most = given
        else:
            raise OctaveError(f"rescale: unknown option '{key}'")
    if not array.size:
        return array
    if np.any(low > high):
        raise OctaveError("rescale: lower bound L must be smaller than or equal to upper bound U")
    span = most - least
    shares = (np.clip(array, least, most) - least) / np.where(span == 0, 1, span)
    return (low + shares * (high - low)).astype(array.dtype)
