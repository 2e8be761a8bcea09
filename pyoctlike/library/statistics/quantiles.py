"""Quantiles, ranks and counts in bins."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along, first_axis_over_one
from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.data.ordering import comparable, sorted_along
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.samples import as_float, grouping, numeric, split_flags
from pyoctlike.values import EMPTY, OctaveError, Text, Value, has_numbers, numbers, warn
from pyoctlike.values.array_types import Elements, Floats, Numbers

# Hyndman and Fan's methods 4 to 9 put the quantile at place (n + stretch) * p + offset.
_CONTINUOUS = {4: (0, 0), 5: (0, 0.5), 6: (1, 0), 7: (-1, 1), 8: (1 / 3, 1 / 3), 9: (0.25, 0.375)}
_TIE_RULES = ("fractional", "competition", "modified", "ordinal", "dense")


def quantiles(array: Elements, axis: int, p: Floats, method: float = 5) -> Floats:
    """The quantiles `p` of the numbers along an axis, NaN aside."""
    in_order = sorted_along(np.moveaxis(as_float(array), axis, -1), -1)
    counts = (in_order == in_order).sum(-1, keepdims=True)

    def at(places: Any) -> Any:
        within = np.clip(np.nan_to_num(places), 1, np.maximum(counts, 1))
        return np.take_along_axis(in_order, within.astype(np.intp) - 1, -1)

    places = counts * p
    if not in_order.shape[-1]:
        result = places * np.nan
    elif method == 1:
        result = at(np.ceil(places))
    elif method == 2:
        result = (at(np.ceil(places)) + at(np.floor(places + 1))) / 2
    elif method == 3:
        result = at(np.rint(places))
    elif method in _CONTINUOUS:
        stretch, offset = _CONTINUOUS[int(method)]
        places = (counts + stretch) * p + offset
        below = np.clip(np.floor(places), 1, np.maximum(counts - 1, 1))
        share = np.clip(places - below, 0, 1)
        result = (1 - share) * at(below) + share * at(below + 1)
    else:
        raise OctaveError(f"quantile: Unknown METHOD, '{method:g}'")
    result = np.where(p < 0, -np.inf, np.where(p > 1, np.inf, result))
    return np.moveaxis(result.astype(in_order.dtype), -1, axis)


def _quantiles_of(
    x: Value, p: Value | None, whole: int, dim: Value | None, method: float, caller: str
) -> Floats:
    wanted = "a non-empty numeric vector or matrix"
    if not numeric(x, caller, wanted).size:
        raise OctaveError(f"{caller}: X must be {wanted}")
    if p is None or is_empty(p):
        shares = np.linspace(0, 1, 5)[None]
    elif not has_numbers(p) or isinstance(p, Text) or 1 not in p.array.shape:
        raise OctaveError(f"{caller}: P must be a numeric vector")
    else:
        shares = p.array.real.astype(float) / whole
    array, axis = along(x.array, dim, caller)
    result = quantiles(array, axis, shares.ravel(), method)
    return (
        result.reshape(shares.shape)
        if array.shape[axis] == array.size and array.ndim == 2
        else result
    )


@builtin(
    numpy='(vector, scalar) scalar: np.nanquantile({0}, {1}, method="hazen"); '
    '(vector, vector) last: np.nanquantile({0}, {1}, method="hazen")'
)
def quantile(
    x: Value, p: Value | None = None, dim: Value | None = None, method: Value | None = None
) -> Result:
    """quantile(x, p), quantile(x, p, dim, method): quantiles, by method 1 to 9 (default 5)."""
    chosen = 5 if method is None else number_argument(method, "quantile", "METHOD")
    return _quantiles_of(x, p, 1, dim, chosen, "quantile")


@builtin(
    numpy='(vector, scalar) scalar: np.nanpercentile({0}, {1}, method="hazen"); '
    '(vector, vector) last: np.nanpercentile({0}, {1}, method="hazen")'
)
def prctile(x: Value, p: Value | None = None, dim: Value | None = None) -> Result:
    """prctile(x), prctile(x, p), prctile(x, p, dim): quantiles, with p in percent."""
    return _quantiles_of(x, p, 100, dim, 5, "prctile")


@np.errstate(all="ignore")
def interquartile(array: Elements, axis: int) -> Floats:
    return np.diff(quantiles(array, axis, np.array([0.25, 0.75])), axis=axis)


@builtin
def iqr(x: Value, *options: Value) -> Result:
    """iqr(x), iqr(x, dim | vecdim | "all"): the distance between the outer quartiles."""
    array = numeric(x, "iqr")
    dims, flags = split_flags(options, ("all",), 1, "iqr")
    groups = grouping(array.shape, dims[0] if dims else None, flags, "iqr")
    return interquartile(groups.gather(array), groups.axis)


def ranked(array: Numbers, axis: int, rule: str = "fractional") -> Floats:
    samples = np.moveaxis(array, axis, -1)
    order = comparable(samples).argsort(-1, "stable")
    in_order = np.take_along_axis(samples, order, -1)
    places = np.arange(1.0, samples.shape[-1] + 1)
    is_edge = np.ones((*samples.shape[:-1], len(places) + 1), bool)
    is_edge[..., 1:-1] = in_order[..., 1:] != in_order[..., :-1]
    first = np.maximum.accumulate(is_edge[..., :-1] * places, -1)
    last = np.minimum.accumulate(np.where(is_edge[..., 1:], places, np.inf)[..., ::-1], -1)[
        ..., ::-1
    ]
    by_rule = ((first + last) / 2, first, last, places, is_edge[..., :-1].cumsum(-1))
    result = np.empty(samples.shape)
    np.put_along_axis(result, order, by_rule[_TIE_RULES.index(rule)], -1)
    return np.moveaxis(result, -1, axis)


@builtin
def ranks(x: Value, dim: Value | None = None, rtype: Value | None = None) -> Result:
    """ranks(x), ranks(x, dim, rtype): each element's place in sorted order.

    Ties are "fractional" (0, the default), "competition", "modified", "ordinal" or "dense" (4).
    """
    rule = "fractional"
    if isinstance(rtype, Text):
        rule = str(rtype)
    elif rtype is not None:
        rule = dict(enumerate(_TIE_RULES)).get(number_argument(rtype, "ranks", "RTYPE"), "")  # type: ignore[call-overload]
    if rule not in _TIE_RULES:
        raise OctaveError("ranks: unknown RTYPE")
    return ranked(*along(numeric(x, "ranks"), None if is_empty(dim) else dim, "ranks"), rule)


@builtin(
    numpy="(row, vector) row: bin_counts({0}, {1}); (column, vector) column: bin_counts({0}, {1})"
)
def histc(x: Value, edges: Value, dim: Value | None = None, *, nargout: int = 1) -> Result:
    """histc(x, edges), histc(x, edges, dim), [n, bin] = histc(...): counts between edges.

    The last count is of the elements that equal the last edge.
    """
    array, limits = numbers(x, "histc"), numbers(edges, "histc").ravel("F")
    if "c" in (array.dtype.kind, limits.dtype.kind):
        role = "X argument" if array.dtype.kind == "c" else "EDGES"
        raise OctaveError(f"histc: {role} must be real-valued, not complex")
    if not limits.size:
        warn("histc: empty EDGES specified")
        return EMPTY, EMPTY
    if (limits[1:] < limits[:-1]).any():
        warn("histc: edge values not sorted on input")
        limits = np.sort(limits)
    if dim is None:
        axis = first_axis_over_one(array.shape)
    else:
        array, axis = along(array, dim, "histc")
    bins = limits.searchsorted(array, "right")
    bins[~(array <= limits[-1])] = 0
    samples = np.moveaxis(bins, axis, -1)
    others, width = samples.shape[:-1], len(limits) + 1
    starts = width * np.arange(prod(others)).reshape(*others, 1)
    counts = np.bincount((samples + starts).ravel(), minlength=width * starts.size)
    counts = np.moveaxis(counts.reshape(*others, width)[..., 1:], -1, axis).astype(float)
    return counts if nargout < 2 else (counts, bins.astype(float))
