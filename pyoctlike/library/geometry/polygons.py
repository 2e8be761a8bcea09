"""Polygons."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.dimensions import along_for_reduction
from pyoctlike.library.data.reductions import floats, total
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import OctaveError, Value


@builtin
def polyarea(x: Value, y: Value, dim: Value | None = None) -> Result:
    """polyarea(x, y), polyarea(x, y, dim): the area of the polygon with these vertices."""
    across, up = floats(x, "polyarea"), floats(y, "polyarea")
    if across.shape != up.shape:
        raise OctaveError("polyarea: X and Y must have the same shape")
    across, axis = along_for_reduction(across, dim, "polyarea")
    up = up.reshape(across.shape)
    return np.abs(total(across * (np.roll(up, -1, axis) - np.roll(up, 1, axis)), axis)) / 2


@builtin
def inpolygon(x: Value, y: Value, xv: Value, yv: Value) -> Result:
    """[in, on] = inpolygon(x, y, xv, yv): whether points are in a polygon, and on its edge."""
    across, up, *corners = (floats(each, "inpolygon") for each in (x, y, xv, yv))
    if across.shape != up.shape or any(map(np.iscomplexobj, (across, up))):
        raise OctaveError("inpolygon: X and Y must be real arrays of the same size")
    if corners[0].size != corners[1].size or any(map(np.iscomplexobj, corners)):
        raise OctaveError("inpolygon: XV and YV must be real vectors of the same size")
    vertices = np.column_stack([each.ravel() for each in corners])
    is_in, is_on = np.zeros(across.shape, bool), np.zeros(across.shape, bool)
    for (x0, y0), (x1, y1) in zip(vertices, np.roll(vertices, 1, 0), strict=True):
        side = (x1 - x0) * (up - y0) - (across - x0) * (y1 - y0)
        is_in ^= ((y0 <= up) != (y1 <= up)) & (side * (y1 - y0) > 0)
        is_between = ((up - y0) * (up - y1) <= 0) & ((across - x0) * (across - x1) <= 0)
        is_on |= (side == 0) & is_between
    return is_in | is_on, is_on
