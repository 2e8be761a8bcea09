"""Converting images and colours"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    OctaveError,
    Sparse,
    Text,
    Value,
    cast,
    class_of,
    full_value,
    has_numbers,
    numbers,
    warn,
    with_dimensions,
)
from pyoctlike.values.array_types import Floats

_LUMINANCE = (0.298936, 0.587043, 0.114021)


def _fractions(image: Value, caller: str) -> Any:
    """The intensities from 0 to 1. Singles stay single."""
    if class_of(image) not in ("double", "single", "logical", "uint8", "uint16", "int16", "int8"):
        raise OctaveError(f"{caller}: IMG is of unsupported class '{class_of(image)}'")
    array = numbers(image, caller)
    if array.dtype.kind not in "iu":
        return array
    limits = np.iinfo(array.dtype)
    return (array.astype(float) - limits.min) / (limits.max - limits.min)


@builtin
def im2double(image: Value, kind: Value | None = None) -> Result:
    """im2double(img), im2double(img, "indexed"): an image as doubles from 0 to 1, or indices."""
    if kind is not None and str(kind).lower() != "indexed":
        raise OctaveError('im2double: second input argument must be the string "indexed"')
    if kind is not None and class_of(image) in ("uint8", "uint16"):
        return image.array + 1.0
    return cast(_fractions(image, "im2double"), np.dtype(float))


def _channels(image: Value, caller: str, role: str) -> tuple[Floats, int]:
    """The three channels of an image or a colormap, and the axis that they lay along."""
    array = _fractions(image, caller)
    axis = 1 if array.ndim == 2 else 2
    if array.ndim > 4 or array.shape[axis] != 3 or array.dtype.kind == "c":
        raise OctaveError(f"{caller}: {role} must be a colormap or {role} image")
    return np.moveaxis(array, axis, 0), axis


@builtin
def rgb2gray(image: Value) -> Result:
    """rgb2gray(img), rgb2gray(map): the luminance of an image or a colormap, in its class."""
    (red, green, blue), axis = _channels(image, "rgb2gray", "RGB")
    gray = red * _LUMINANCE[0] + green * _LUMINANCE[1] + blue * _LUMINANCE[2]
    gray = np.expand_dims(gray, axis)
    if image.array.dtype.kind not in "iu":
        return gray
    limits = np.iinfo(image.array.dtype)
    return cast(gray * (limits.max - limits.min) + limits.min, image.array.dtype)


@builtin
def rgb2hsv(image: Value) -> Result:
    """rgb2hsv(img), rgb2hsv(map): hue, saturation and value from red, green and blue."""
    channels, axis = _channels(image, "rgb2hsv", "RGB")
    red, green, blue = channels
    value, least = channels.max(axis=0), channels.min(axis=0)
    spread = value - least
    hue = np.select(
        [spread == 0, value == blue, value == green],
        [0 * red, 4 + (red - green) / spread, 2 + (blue - red) / spread],
        (green - blue) / spread,
    )
    hue = (hue + 6 * (hue < 0).astype(hue.dtype)) / 6
    return np.stack([hue, np.where(spread == 0, 0, 1 - least / value), value], axis)


@builtin
def hsv2rgb(image: Value) -> Result:
    """hsv2rgb(img), hsv2rgb(map): red, green and blue from hue, saturation and value."""
    (hue, saturation, value), axis = _channels(image, "hsv2rgb", "HSV")
    # Each channel is a trapezium around the circle of hues.
    turns = [(hue - start) % 1 for start in (2 / 3, 0, 1 / 3)]
    shares = [np.clip(np.minimum(6 * turn, 4 - 6 * turn), 0, 1) for turn in turns]
    return np.stack([value * (1 - saturation) + saturation * value * s for s in shares], axis)


def _colors_at(indexed: Value, colormap: Value, caller: str) -> Floats:
    """The colours of an indexed image, with the channel last."""
    colors = numbers(colormap, caller)
    if colors.ndim > 2 or colors.shape[1] != 3 or not colors.size or colors.dtype.kind != "f":
        raise OctaveError(f"{caller}: MAP must be a valid colormap")
    is_image = has_numbers(indexed) and not isinstance(indexed, Text)
    indices = indexed.array if is_image else np.array([[0.5]])
    if indices.dtype.kind not in "buf" or (indices != np.floor(indices)).any():
        raise OctaveError(f"{caller}: X must be an indexed image")
    indices = indices.astype(float) - (indices.dtype.kind == "f")
    if ((indices < 0) | (indices >= len(colors))).any():
        warn(f"{caller}: indexed image contains colors outside of colormap")
    return colors[np.clip(indices, 0, len(colors) - 1).astype(int)]


@builtin
def ind2rgb(indexed: Value, colormap: Value, *, nargout: int) -> Result:
    """rgb = ind2rgb(x, map), [r, g, b] = ind2rgb(x, map): an indexed image in colour."""
    channels = tuple(np.moveaxis(_colors_at(indexed, colormap, "ind2rgb"), -1, 0))
    if nargout > 1:
        return channels
    return np.concatenate([with_dimensions(channel, 3) for channel in channels], axis=2)


@builtin
def gray2ind(image: Value, count: Value | None = None) -> Result:
    """[x, map] = gray2ind(img, n): a gray image as indices into n shades, 64 by default."""
    usual = 2 if class_of(image) == "logical" else 64
    shades = usual if count is None else integer_argument(count, "gray2ind", "N")
    if not 1 <= shades <= 65536:
        raise OctaveError("gray2ind: N must be a positive integer in the range [1, 65536]")
    fractions = _fractions(image, "gray2ind")
    if fractions.dtype.kind == "c" or fractions.shape[2:3] > (1,):
        raise OctaveError("gray2ind: I must be a grayscale or binary image")
    if ((fractions < 0) | (fractions > 1)).any():
        raise OctaveError("gray2ind: floating point images may only contain values between 0 and 1")
    levels = fractions * (shades - 1)
    colormap = np.arange(shades)[:, None].repeat(3, axis=1) / max(shades - 1, 1)
    return cast(levels, np.dtype(np.uint8 if shades <= 256 else np.uint16)), colormap


@builtin(result="test")
def iscolormap(value: Value) -> bool:
    """iscolormap(x): whether x is a real matrix of floats with three columns."""
    is_real = has_numbers(value) and value.array.dtype.kind == "f"
    return is_real and value.array.shape[1:] == (3,)


@builtin(keeps_sparse=True)
def ind2gray(indexed: Value, colormap: Value) -> Result:
    """ind2gray(x, map): an indexed image in shades of gray, of the class of x."""
    is_image = class_of(indexed) in ("double", "single", "uint8", "uint16")
    if (
        not is_image
        or isinstance(indexed, Sparse)
        or indexed.array.shape[2:3] > (1,)
        or indexed.array.ndim > 4
    ):
        raise OctaveError("ind2gray: X must be an indexed image")
    if not iscolormap(colormap):
        raise OctaveError("ind2gray: MAP must be a valid colormap")
    weights, dtype = np.round(_LUMINANCE, 5), indexed.array.dtype
    gray = _colors_at(indexed, full_value(colormap), "ind2gray") @ weights
    return cast(gray * np.iinfo(dtype).max if dtype.kind == "u" else gray, dtype)
