"""Accumulating values by subscript."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import integer_argument, is_empty
from pyoctlike.library.data.ordering import stable_order
from pyoctlike.library.data.reductions import floats, sum_
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    EMPTY,
    Cell,
    Handle,
    OctaveError,
    Text,
    Value,
    cast,
    common_dtype,
    concatenate,
    elements,
    from_array,
    handle_source,
    has_numbers,
    like,
    numbers,
    shape_of,
    trimmed,
)
from pyoctlike.values.array_types import Elements, Floats, Integers
from pyoctlike.values.containers import filled
from pyoctlike.values.errors import Unsupported

_PICKS = {"max": np.fmax, "min": np.fmin}


def _positions(subscripts: Value, caller: str) -> Integers:
    given = numbers(subscripts, caller).real
    positions = given.astype(np.intp)
    if positions.size and (positions.min() < 1 or (positions != given).any()):
        raise OctaveError(f"{caller}: indices must be positive integers")
    positions -= 1
    return positions


def _linear(subs: Value, sz: Value | None) -> tuple[Any, tuple[int, ...]]:
    """The place of each value in the result, by columns, and the result's shape."""
    if isinstance(subs, Cell):
        columns = [_positions(each, "accumarray").ravel("F") for each in elements(subs)]
        if len({len(column) for column in columns}) != 1:
            raise OctaveError("accumarray: dimension mismatch")
    elif len(shape_of(subs)) > 2:
        raise OctaveError("accumarray: SUBS must be a matrix, or a cell of vectors")
    else:
        columns = list(_positions(subs, "accumarray").T) or [np.zeros(0, np.intp)]
    needed = [int(column.max(initial=-1)) + 1 for column in columns]
    if sz is None or is_empty(sz):
        shape = needed if len(needed) > 1 else [needed[0], 1]
    else:
        shape = numbers(sz, "accumarray").real.ravel().astype(int).tolist()
        if len(columns) == 1:
            shape = shape if len(shape) > 1 else [*shape, 1]
            limits = [prod(shape)]
        else:
            limits = shape
        if len(limits) != len(needed):
            raise OctaveError("accumarray: dimensions mismatch")
        if any(need > limit for need, limit in zip(needed, limits, strict=True)):
            raise OctaveError("accumarray: index out of range")
    places = columns[0] if len(columns) == 1 else np.ravel_multi_index(columns, shape, order="F")
    return places, trimmed(shape)


def _function(given: Value | None, caller: str) -> tuple[str, Callable[..., Any]]:
    if given is None or is_empty(given):
        return "sum", sum_
    if not isinstance(given, Handle):
        raise OctaveError(f"{caller}: FCN must be a function handle")
    return handle_source(given).removeprefix("@"), given


def _groups(places: Integers) -> tuple[Integers, list[Integers]]:
    """The distinct places, and for each the positions at which it stands."""
    order = stable_order(places, 0)
    in_order = places[order]
    starts = np.flatnonzero(np.diff(in_order, prepend=-1))
    edges = pairwise([*starts.tolist(), len(order)])
    return in_order[starts], [order[start:stop] for start, stop in edges]


def _sums(places: Integers, values: Elements, count: int) -> Elements:
    if values.dtype == float:
        return np.bincount(places, values, count).astype(float, copy=False)
    sums = np.zeros(count, values.dtype)
    np.add.at(sums, places, values)
    return sums


def _by_function(
    function: Callable[..., Any], places: Integers, values: Floats, vals: Value
) -> Any:
    results = [function(like(vals, values[group][:, None])) for group in _groups(places)[1]]
    if any(shape_of(result) != (1, 1) for result in results):
        raise OctaveError("accumarray: FCN must give one value for each subscript")
    if results:
        return concatenate(0, results)
    # Without subscripts, only a trial tells whether the function gives cells.
    try:
        return Cell() if isinstance(function(EMPTY), Cell) else EMPTY
    except Unsupported:
        raise
    except OctaveError:
        return EMPTY


@builtin(
    effects="calls",
    numpy="(vector, 1) float column: np.bincount({0}.astype(int))[1:].astype(float); "
    "(vector, column) float column: np.bincount({0}.astype(int), {1})[1:]",
)
def accumarray(
    subs: Value,
    vals: Value,
    sz: Value | None = None,
    fcn: Value | None = None,
    fillval: Value | None = None,
    issparse: Value | None = None,
) -> Value:
    """accumarray(subs, vals, sz, fcn, fillval, issparse): sums vals into the places subs.

    fcn gets a column of the values for each place, and fillval goes where there are none.
    """
    places, shape = _linear(subs, sz)
    if not has_numbers(vals) and not isinstance(vals, Cell):
        raise OctaveError("accumarray: VALS must be an array")
    if vals.array.size not in (1, len(places)):
        raise OctaveError("accumarray: dimension mismatch")
    name, function = _function(fcn, "accumarray")
    fill = np.zeros(1) if fillval is None or is_empty(fillval) else numbers(fillval, "accumarray")
    if issparse is not None and issparse:
        if fill.any():
            raise OctaveError("accumarray: FILLVAL must be zero in the sparse case")
        if len(shape) > 2:
            raise OctaveError("accumarray: in the sparse case, needs 1 or 2 subscripts")
        used, groups = np.unique(places, return_inverse=True)
        results = accumarray(groups[:, None] + 1.0, vals, EMPTY, EMPTY if fcn is None else fcn)
        columns, rows = np.divmod(used[:, None], shape[0])
        return require("sparse")(rows + 1.0, columns + 1.0, results, *shape)
    values = floats(vals, "accumarray") if name == "sum" else vals.array
    values = np.broadcast_to(values.ravel("F"), places.shape)
    count, model = prod(shape), vals if isinstance(vals, Text) and name != "sum" else EMPTY
    if name == "sum":
        result = _sums(places, values, count)
    elif name in _PICKS and values.dtype.kind in "biuf":
        if values.dtype.kind == "b":
            values = values.astype(float)
        elif values.dtype.kind == "f":
            # As documented: a gap is NaN, unless zero could not have changed any result.
            is_harmless = not fill.any() and (_PICKS[name](values, 0) == values).all()
            fill = np.zeros(1) if is_harmless else np.full(1, np.nan)
        result = np.zeros(count, values.dtype)
        result[places] = values
        _PICKS[name].at(result, places, values)
    else:
        model = _by_function(function, places, values, vals)
        is_cell = isinstance(model, Cell)
        result = filled((count,), EMPTY) if is_cell else np.zeros(count, model.array.dtype)
        result[np.bincount(places, minlength=count) > 0] = model.array.ravel()
    if fill.flat[0] != 0 and not isinstance(model, Cell):
        result = result.astype(common_dtype(result.dtype, fill.dtype))
        result[np.bincount(places, minlength=count) == 0] = cast(fill, result.dtype).flat[0]
    return like(model, result.reshape(shape, order="F"))


@builtin
def accumdim(
    subs: Value,
    vals: Value,
    dim: Value | None = None,
    n: Value | None = None,
    fcn: Value | None = None,
    fillval: Value | None = None,
) -> Result:
    """accumdim(subs, vals, dim, n, fcn, fillval): sums the slices of vals into the places subs."""
    places = _positions(subs, "accumdim").ravel()
    is_default = dim is None or is_empty(dim) or not dim
    array, axis = along(floats(vals, "accumdim"), None if is_default else dim, "accumdim")
    if len(places) != array.shape[axis]:
        raise OctaveError("accumdim: dimension mismatch")
    needed = int(places.max(initial=-1)) + 1
    count = (0 if n is None or is_empty(n) else integer_argument(n, "accumdim", "N")) or needed
    if count < needed:
        raise OctaveError("accumdim: N index out of range")
    name, function = _function(fcn, "accumdim")
    slices = np.moveaxis(array, axis, 0)
    result = np.zeros((count, *slices.shape[1:]), array.dtype)
    if name == "sum" and slices.size == len(places):
        result = _sums(places, slices.ravel(), count).reshape(result.shape)
    elif name == "sum":
        np.add.at(result, places, slices)
    else:
        where = (EMPTY, axis + 1) if name in _PICKS else (axis + 1,)
        for place, group in zip(*_groups(places), strict=True):
            reduced = numbers(function(from_array(array.take(group, axis)), *where), "accumdim")
            if reduced.size != result[place].size:
                raise OctaveError("accumdim: FCN must reduce its argument along DIM")
            result[place] = reduced.reshape(slices.shape[1:])
    if fillval is not None and not is_empty(fillval):
        result[np.bincount(places, minlength=count) == 0] = numbers(fillval, "accumdim").flat[0]
    return np.moveaxis(result, 0, axis)
