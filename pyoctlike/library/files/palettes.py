"""Indexed images and their colormaps"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.files.colors import im2double
from pyoctlike.runtime.functions import require
from pyoctlike.values import OctaveError, Value, invalid_call, numbers, trimmed
from pyoctlike.values.array_types import Doubles, Integers, Numbers


def _as_indices(places: Integers, count: int, *classes: type[np.unsignedinteger]) -> Numbers:
    """Integers count from 0, and doubles from 1."""
    fitting = [each for each in classes if count <= np.iinfo(each).max + 1]
    return places.astype(fitting[0]) if fitting else places + 1.0


def _distinct(colors: Numbers) -> tuple[Doubles, Integers]:
    """The colours along the last axis, sorted, and the place of each among them."""
    table, places = np.unique(colors.reshape(-1, 3), axis=0, return_inverse=True)
    return table.astype(float), places.reshape(trimmed(colors.shape[:-1]))


@builtin
def rgb2ind(image: Value, *others: Value) -> Result:
    """[x, map] = rgb2ind(rgb), rgb2ind(r, g, b): an indexed image with all the same colours."""
    if len(others) not in (0, 2):
        raise invalid_call("rgb2ind")
    planes = [im2double(each).array for each in (image, *others)]
    if not others:
        if planes[0].ndim not in (3, 4) or planes[0].shape[2] != 3:
            raise OctaveError("rgb2ind: argument is not an RGB image")
        planes = np.split(planes[0], 3, axis=2)
    if len({each.shape for each in planes}) > 1:
        raise OctaveError("rgb2ind: R, G, and B must have the same size")
    table, places = _distinct(np.stack(planes, axis=-1))
    return _as_indices(places, len(table), np.uint8, np.uint16), table


@builtin
def cmunique(image: Value, colormap: Value | None = None) -> Result:
    """[y, map] = cmunique(x, map), cmunique(rgb): an indexed image whose map repeats no colour."""
    if colormap is None:
        colors = im2double(image).array
        table, places = _distinct(colors if colors.ndim == 3 else np.stack([colors] * 3, axis=-1))
    else:
        old = numbers(image, "cmunique").astype(int) - (image.array.dtype.kind == "f")
        if (
            not require("iscolormap")(colormap)
            or not np.isin(old, range(len(colormap.array))).all()
        ):
            raise OctaveError("cmunique: MAP must be a valid colormap, with a row for each index")
        table, renumbered = _distinct(colormap.array[None])
        places = renumbered[0][old]
    return _as_indices(places, len(table), np.uint8), table


@builtin(traits="silent", effects="outside")
def brighten(first: Value, second: Value | None = None, *, nargout: int) -> Result:
    """brighten(beta), map = brighten(map, beta): a colormap made brighter or, below 0, darker."""
    beta = number_argument(first if second is None else second, "brighten", "BETA")
    if not -1 < beta < 1:
        raise OctaveError("brighten: BETA must be a scalar in the range (-1,1)")
    is_map = second is not None and first.array.size > 1
    owner = [first] * (second is not None and not is_map)
    old = real_array(first if is_map else require("colormap")(*owner), "brighten")
    new = old ** (1 - beta if beta > 0 else 1 / (1 + beta))
    if nargout:
        return new
    require("colormap")(*owner, new, nargout=0)
    return None


@builtin(effects="outside")
def cubehelix(n: Value | None = None, *shape: Value) -> Result:
    """cubehelix(n, start, turns, hue, gamma): Green's colormap, whose brightness rises evenly."""
    if len(shape) > 4:
        raise invalid_call("cubehelix")
    count = len(require("gray")().array) if n is None else integer_argument(n, "cubehelix", "N")
    given = [number_argument(each, "cubehelix") for each in shape]
    start, turns, hue, gamma = given + [0.5, -1.5, 1, 1][len(given) :]
    shares = np.linspace(0, 1, max(count, 0))[:, None]
    angles, levels = 2 * np.pi * (start / 3 + 1 + turns * shares), shares**gamma
    across = np.cos(angles) * [-0.14861, -0.29227, 1.97294] + np.sin(angles) * [
        1.78277,
        -0.90649,
        0,
    ]
    return np.clip(levels + hue * levels * (1 - levels) / 2 * across, 0, 1)
