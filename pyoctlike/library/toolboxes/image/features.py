"""The image package: edges, regions, restoration and matching"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import ndimage, signal

from pyoctlike.library.arguments.reading import is_empty, number_argument, texts_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import number_or, table, vector, word
from pyoctlike.library.toolboxes.image.intensity import (
    fractions_of,
    from_fractions,
    in_class,
    pixels,
)
from pyoctlike.values import EMPTY, Cell, OctaveError, Text, Value, struct_array, unsupported
from pyoctlike.values.array_types import Doubles, Mask, Numbers

_GRADIENTS = {
    "sobel": np.array([[1, 2, 1], [0, 0, 0], [-1, -2, -1]]) / 8,
    "prewitt": np.array([[1, 1, 1], [0, 0, 0], [-1, -1, -1]]) / 6,
}
_DIRECTIONS = ("horizontal", "vertical", "both")


def _plane(image: Value, caller: str) -> Doubles:
    if (data := fractions_of(image, caller)).ndim > 2:
        raise unsupported(f"{caller} of an image with several planes")
    return data.astype(float)


def _is_ridge(strength: Doubles, axis: int) -> Mask:
    neighbours = np.expand_dims([True, False, True], 1 - axis)
    return strength > ndimage.maximum_filter(strength, footprint=neighbours, mode="constant")


@builtin
def edge(
    image: Value, method: Value | None = None, threshold: Value = EMPTY, *options: Value
) -> Result:
    """[bw, threshold] = edge(image, "sobel" | "prewitt", threshold, direction, "nothinning")."""
    data = _plane(image, "edge")
    kernel = _GRADIENTS["sobel" if method is None else word(method, _GRADIENTS, "edge")]
    words = {word(each, (*_DIRECTIONS, "thinning", "nothinning"), "edge") for each in options}
    kernels = [kernel] * ("vertical" not in words) + [kernel.T] * ("horizontal" not in words)
    strength = np.sum([ndimage.correlate(data, each, mode="nearest") ** 2 for each in kernels], 0)
    level = number_or(threshold, 2 * np.sqrt(strength.mean()), "edge")
    strength[strength <= level**2] = 0
    if "nothinning" in words:
        return strength > 0, level
    return _is_ridge(strength, 0) | _is_ridge(strength, 1), level


@builtin
def wiener2(image: Value, *options: Value) -> Result:
    """[j, noise] = wiener2(image, [m n], noise): smooths where the local variance is small."""
    data = _plane(image, "wiener2")
    sizes = [each for each in options[:1] if each.array.size > 1 or len(options) > 1]
    window = vector(sizes[0], "wiener2") if sizes and not is_empty(sizes[0]) else np.array([3, 3])
    if len(options) > 2 or len(window) != 2 or (window < 1).any() or (window % 2 != 1).any():
        raise unsupported("wiener2, but for a neighbourhood of two odd sides,")
    mean, square = (
        ndimage.uniform_filter(x, window.astype(int), mode="constant") for x in (data, data**2)
    )
    variance = square - mean**2
    noise = number_or(
        options[-1] if len(options) > len(sizes) else None, variance.mean(), "wiener2"
    )
    share = np.maximum(variance - noise, 0) / np.maximum(
        np.maximum(variance, noise), np.finfo(float).tiny
    )
    return from_fractions(mean + share * (data - mean), image.array.dtype), noise


@builtin
def deconvwnr(image: Value, spread: Value, ratio: Value = EMPTY) -> Result:
    """deconvwnr(image, psf, nsr): undoes a blur by Wiener's filter, for that share of noise."""
    data, psf = _plane(image, "deconvwnr"), table(spread, "deconvwnr")
    if (np.array(psf.shape) > data.shape).any():
        raise OctaveError("deconvwnr: PSF must not be larger than the image")
    padded = np.pad(psf, [(0, n - m) for n, m in zip(data.shape, psf.shape, strict=True)])
    response = np.fft.fft2(np.roll(padded, [-(n // 2) for n in psf.shape], (0, 1)))
    power = np.abs(response) ** 2 + number_or(ratio, 0, "deconvwnr")
    restored = np.fft.ifft2(np.fft.fft2(data) * response.conj() / np.where(power, power, 2.0**-52))
    return from_fractions(restored.real, image.array.dtype)


@builtin
def normxcorr2(template: Value, image: Value) -> Result:
    """normxcorr2(template, image): the correlation coefficient at each place of the template."""
    a, b = (pixels(each, "normxcorr2").astype(float) for each in (template, image))
    if a.ndim > 2 or b.ndim > 2:
        raise unsupported("normxcorr2 in more than two dimensions")
    a, b, ones = a - a.mean(), b - b.mean(), np.ones(a.shape)
    spread = signal.correlate(b**2, ones) - signal.correlate(b, ones) ** 2 / a.size
    is_flat = spread <= 1e-13 * (b**2).max() * a.size
    found = signal.correlate(b, a) / np.sqrt(np.where(is_flat, np.inf, spread) * (a**2).sum())
    return np.nan_to_num(found, posinf=0, neginf=0)


@builtin
def impyramid(image: Value, direction: Value) -> Result:
    """impyramid(image, "reduce" | "expand"): the next level of Burt and Adelson's pyramid."""
    data, weights = pixels(image, "impyramid"), np.array([1, 4, 6, 4, 1]) / 16
    level, reduces = (
        data.astype(float),
        word(direction, ("reduce", "expand"), "impyramid") == "reduce",
    )
    for _ in range(2):
        if reduces:
            level = ndimage.correlate1d(level, weights, 0, mode="nearest")[::2]
        else:
            level = signal.upfirdn(2 * weights, level, 2, axis=0)[2:-2]
        level = level.swapaxes(0, 1)
    return in_class(level, data.dtype)


def _moments(points: Doubles) -> Numbers:
    """The variances along the two main axes, of pixels that are unit squares."""
    return np.linalg.eigvalsh(np.cov(points.T, bias=True) + np.eye(2) / 12)


def _box(points: Doubles) -> Numbers:
    return np.concatenate([points.min(axis=0) - 0.5, np.ptp(points, axis=0) + 1])[None]


def _image(points: Doubles) -> Mask:
    x, y = (points - points.min(axis=0)).astype(int).T
    image = np.zeros((y.max() + 1, x.max() + 1), bool)
    image[y, x] = True
    return image


# Each gets a region's [x, y] in rows, and the height of the image.
_MEASURES: dict[str, Callable[[Doubles, int], object]] = {
    "Area": lambda p, _: len(p),
    "BoundingBox": lambda p, _: _box(p),
    "Centroid": lambda p, _: p.mean(axis=0)[None],
    "Eccentricity": lambda p, _: float(np.sqrt(1 - np.divide(*_moments(p)))),
    "EquivDiameter": lambda p, _: float(np.sqrt(4 * len(p) / np.pi)),
    "Extent": lambda p, _: float(len(p) / _box(p)[0, 2:].prod()),
    "Image": lambda p, _: _image(p),
    "MajorAxisLength": lambda p, _: float(4 * np.sqrt(_moments(p)[1])),
    "MinorAxisLength": lambda p, _: float(4 * np.sqrt(_moments(p)[0])),
    "PixelIdxList": lambda p, height: (p[:, :1] - 1) * height + p[:, 1:],
    "PixelList": lambda p, _: p,
}


@builtin
def regionprops(regions: Value, *properties: Value) -> Result:
    """regionprops(bw, "Area", ...), regionprops(labels, ...): measures each region of a plane.

    It knows Area, BoundingBox, Centroid, Eccentricity, EquivDiameter, Extent, Image,
    MajorAxisLength, MinorAxisLength, PixelIdxList and PixelList.
    """
    labels = pixels(regions, "regionprops")
    if labels.ndim > 2 or not all(isinstance(each, Text | Cell) for each in properties):
        raise unsupported("regionprops in three dimensions, or with a gray image,")
    if labels.dtype.kind == "b":
        labels = _in_order_of_first_pixels(labels != 0)
    elif (labels < 0).any() or (labels % 1).any():
        raise OctaveError("regionprops: L must be non-negative integers only")
    known = {name.lower(): [name] for name in _MEASURES} | {"basic": [*_MEASURES][:3]}
    asked = [text for each in properties for text in texts_argument(each, "regionprops")] or [
        "basic"
    ]
    names = [name for text in asked for name in known[word(Text(text), known, "regionprops")]]
    x, y = np.nonzero(labels.T)
    numbers = labels[y, x].astype(int)
    sizes = np.bincount(numbers, minlength=1)[1:]
    if not sizes.all():
        raise unsupported("regionprops with a label that has no pixels")
    points = np.column_stack([x, y])[numbers.argsort(kind="stable")] + 1.0
    parts = np.split(points, sizes.cumsum())[:-1]
    records = [{name: _MEASURES[name](each, len(labels)) for name in names} for each in parts]
    return struct_array(records, (len(records), 1), list(dict.fromkeys(names)))


def _in_order_of_first_pixels(plane: Mask) -> Doubles:
    return ndimage.label(plane.T, np.ones((3, 3)))[0].T


def _neighbours(plane: Mask) -> Doubles:
    return ndimage.correlate(plane * 1.0, np.ones((3, 3)), mode="constant") - plane


def _dilated(plane: Mask) -> Mask:
    return ndimage.binary_dilation(plane, np.ones((3, 3)))


def _eroded(plane: Mask) -> Mask:
    return ndimage.binary_erosion(plane, np.ones((3, 3)), border_value=1)


def _is_enclosed(plane: Mask) -> Mask:
    return ndimage.binary_erosion(plane, [[0, 1, 0], [1, 0, 1], [0, 1, 0]])


_OPERATIONS: dict[str, Callable[[Mask], Mask]] = {
    "bothat": lambda b: _eroded(_dilated(b)) & ~b,
    "clean": lambda b: b & (_neighbours(b) > 0),
    "close": lambda b: _eroded(_dilated(b)),
    "dilate": _dilated,
    "erode": _eroded,
    "fill": lambda b: b | _is_enclosed(b),
    "majority": lambda b: _neighbours(b) + b >= 5,
    "open": lambda b: _dilated(_eroded(b)),
    "remove": lambda b: b & ~_is_enclosed(b),
    "tophat": lambda b: b & ~_dilated(_eroded(b)),
}


@builtin
def bwmorph(image: Value, operation: Value, times: Value | None = None) -> Result:
    """bwmorph(bw, operation, n): repeats an operation on each pixel's 3x3 neighbourhood.

    It knows bothat, clean, close, dilate, erode, fill, majority, open, remove and tophat.
    """
    plane, name = _plane(image, "bwmorph") != 0, word(operation, _OPERATIONS, "bwmorph")
    left = 1 if times is None else number_argument(times, "bwmorph", "N")
    left = min(left, 1 if name.endswith("hat") else plane.size)
    while left > 0 and not np.array_equal(changed := _OPERATIONS[name](plane), plane):
        plane, left = changed, left - 1
    return plane
