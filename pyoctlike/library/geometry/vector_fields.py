"""Vector fields."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.define import Result, builtin
from pyoctlike.values import OctaveError, Value, invalid_call, numbers


def _field(arguments: Sequence[Value], caller: str) -> tuple[list[Any], list[list[Any]]]:
    """The components, and `slopes[i][j]`: the derivative of component i along coordinate j."""
    arrays = [numbers(each, caller) for each in arguments]
    if len(arrays) not in (2, 3, 4, 6):
        raise invalid_call(caller)
    count = 3 if len(arrays) % 3 == 0 else 2
    grids, components = arrays[:-count], arrays[-count:]
    shape = components[0].shape
    if len(shape) != count or min(shape) < 2 or any(each.shape != shape for each in components):
        raise OctaveError(f"{caller}: the components must be {count}-D arrays of one size")
    slopes: list[list[Any]] = [[] for _ in components]
    for at, axis in enumerate((1, 0, 2)[:count]):
        places = np.arange(float(shape[axis]))
        if grids:
            is_full = grids[at].shape == shape
            places = (
                np.moveaxis(grids[at], axis, -1).ravel()[: shape[axis]] if is_full else grids[at]
            )
        if places.size != shape[axis]:
            raise OctaveError(f"{caller}: the coordinates do not match the components")
        # Differences of the neighbours on both sides, as Octave's gradient takes them.
        steps = np.expand_dims(np.gradient(places.ravel()), [a for a in range(count) if a != axis])
        for row, component in zip(slopes, components, strict=True):
            row.append(np.gradient(component, axis=axis) / steps)
    return components, slopes


@builtin
def divergence(*arguments: Value) -> Result:
    """divergence(u, v), divergence(x, y, u, v), and so in 3-D: the divergence of a vector field."""
    _, slopes = _field(arguments, "divergence")
    return sum(row[at] for at, row in enumerate(slopes))


@builtin
def curl(*arguments: Value, nargout: int) -> Result:
    """[cz, v] = curl(x, y, u, v), [cx, cy, cz, v] = curl(x, y, z, u, v, w): curl and its speed."""
    components, slopes = _field(arguments, "curl")
    about_z = slopes[1][0] - slopes[0][1]
    if len(components) == 2:
        return (about_z, about_z / 2) if nargout > 1 else about_z / 2
    turns = [slopes[2][1] - slopes[1][2], slopes[0][2] - slopes[2][0], about_z]
    along = sum(turn * each for turn, each in zip(turns, components, strict=True))
    speed = along / (2 * np.sqrt(sum(each**2 for each in components)))
    return (*turns, speed) if nargout > 1 else speed
