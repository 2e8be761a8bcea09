"""The image package: classes, intensities and thresholds"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.files.colors import im2double, rgb2gray
from pyoctlike.library.random.draws import rand, randn
from pyoctlike.library.toolboxes.arguments import count, number_or, refuse_plot, word
from pyoctlike.values import OctaveError, Value, cast, class_of, numbers, unsupported
from pyoctlike.values.array_types import Doubles, Elements, Integers, Numbers


def pixels(image: Value, caller: str) -> Numbers:
    """The elements, in the image's own class."""
    if numbers(image, caller).dtype.kind == "c" or is_empty(image) or class_of(image) == "char":
        raise unsupported(f"{caller} of text, or of a complex or empty image,")
    return image.array


def in_class(array: Numbers, dtype: np.dtype) -> Elements:
    return array != 0 if dtype.kind == "b" else cast(array, dtype)


def fractions_of(image: Value, caller: str) -> Doubles:
    if class_of(image) not in ("double", "single", "logical", "uint8", "uint16"):
        raise unsupported(f"{caller} of an image of class {class_of(image)}")
    pixels(image, caller)
    return im2double(image).array


def _white(dtype: np.dtype) -> int:
    return np.iinfo(dtype).max if dtype.kind == "u" else 1


def from_fractions(fractions: Doubles, dtype: np.dtype) -> Numbers:
    return cast(fractions * _white(dtype), dtype)


def _gray(image: Value) -> Value:
    return rgb2gray(image) if numbers(image).shape[2:] == (3,) else image


def _pair(value: Value, caller: str) -> Doubles:
    limits = numbers(value, caller).astype(float).ravel()
    if len(limits) != 2:
        raise unsupported(f"{caller} with limits that are not one pair")
    return limits


@builtin
def im2uint8(image: Value) -> Result:
    """im2uint8(image): the image as uint8, from 0 to 255."""
    return from_fractions(fractions_of(image, "im2uint8"), np.dtype(np.uint8))


@builtin
def im2uint16(image: Value) -> Result:
    """im2uint16(image): the image as uint16, from 0 to 65535."""
    return from_fractions(fractions_of(image, "im2uint16"), np.dtype(np.uint16))


@builtin(numpy="(table) matrix: stretched({0})")
def mat2gray(matrix: Value, limits: Value | None = None) -> Result:
    """mat2gray(m), mat2gray(m, [black white]): a matrix scaled to lie between 0 and 1."""
    data = pixels(matrix, "mat2gray").astype(float)
    low, high = (np.nanmin(data), np.nanmax(data)) if limits is None else _pair(limits, "mat2gray")
    if np.isnan(data).any():
        raise unsupported("mat2gray of NaN")
    return np.clip(data if low == high else (data - low) / (high - low), 0, 1)


@builtin(numpy="(table, scalar) bool matrix: {0} > {1}")
def im2bw(image: Value, threshold: Value | None = None) -> Result:
    """im2bw(image), im2bw(image, level): where the image is brighter than a level from 0 to 1."""
    if threshold is not None and (class_of(threshold) == "char" or threshold.array.size > 1):
        raise unsupported("im2bw with a colormap or a method")
    level = number_or(threshold, 0.5, "im2bw")
    if not 0 <= level <= 1:
        raise OctaveError("im2bw: THRESHOLD must be a string or a scalar in the interval [0 1]")
    gray = _gray(image)
    if class_of(gray) == "logical":
        return gray
    fractions_of(gray, "im2bw")
    return gray.array > level * _white(gray.array.dtype)


def _levels(fractions: Doubles, bins: int) -> Integers:
    return np.floor(np.clip(np.nan_to_num(fractions), 0, 1) * (bins - 1) + 0.5).astype(int)


@builtin
def imhist(image: Value, n: Value | None = None, *, nargout: int) -> Result:
    """[counts, levels] = imhist(image, n): the histogram of a gray image, in n bins."""
    refuse_plot("imhist", nargout)
    fractions, dtype = fractions_of(image, "imhist"), image.array.dtype
    bins = (2 if dtype.kind == "b" else 256) if n is None else count(n, "imhist", "N", 2)
    counts = np.bincount(_levels(fractions, bins).ravel(), minlength=bins).astype(float)
    return counts[:, None], np.linspace(0, _white(dtype), bins)[:, None]


@builtin
def histeq(image: Value, n: Value | None = None) -> Result:
    """histeq(image), histeq(image, n): the gray image with its n-bin histogram made level."""
    bins = 64 if n is None else count(n, "histeq", "N", 2)
    if pixels(image, "histeq").ndim > 2:
        raise unsupported("histeq of a colour image")
    levels = _levels(mat2gray(image).array, bins)
    return (np.cumsum(np.bincount(levels.ravel())) / levels.size)[levels]


@builtin
def graythresh(image: Value, method: Value | None = None) -> Result:
    """level = graythresh(image): Otsu's threshold, from 0 to 1, for `im2bw`."""
    if method is not None:
        word(method, ["otsu"], "graythresh")
    if class_of(image) in ("double", "single") and min(image.array.shape[:2]) == 1:
        raise unsupported("graythresh of a histogram")
    bins = 65536 if class_of(image) == "uint16" else 256
    counts = np.bincount(_levels(fractions_of(_gray(image), "graythresh"), bins).ravel())
    below, moment = np.cumsum(counts, dtype=float), np.cumsum(counts * np.arange(len(counts)))
    between = (moment[-1] * below - moment * below[-1]) ** 2 / (below * (below[-1] - below))
    if np.isnan(between).all():
        return 0.0
    return np.flatnonzero(between == np.nanmax(between)).mean() / (bins - 1)


@builtin
def imadjust(
    image: Value,
    given: Value | None = None,
    wanted: Value | None = None,
    gamma: Value | None = None,
) -> Result:
    """imadjust(image, [low high], [new_low new_high], gamma): rescales its levels."""
    if given is None or class_of(image) == "logical":
        raise unsupported("imadjust without limits, or of a logical image,")
    (low, high), (bottom, top) = (
        (0, 1) if each is None or is_empty(each) else _pair(each, "imadjust")
        for each in (given, wanted)
    )
    if not (0 <= low < high <= 1 and 0 <= min(bottom, top) <= max(bottom, top) <= 1):
        raise OctaveError("imadjust: limits must be on the range [0 1], and the first must rise")
    if (power := number_or(gamma, 1, "imadjust")) < 0:
        raise OctaveError("imadjust: GAMMA must be a non-negative floating point")
    part = (np.clip(fractions_of(image, "imadjust"), low, high) - low) / (high - low)
    adjusted = bottom + (top - bottom) * part**power
    return from_fractions(adjusted, image.array.dtype)


@builtin
def imcomplement(image: Value) -> Result:
    """imcomplement(image): the negative of an image."""
    data = pixels(image, "imcomplement")
    return 1 - data if data.dtype.kind == "f" else np.invert(data)


@builtin(numpy="(table, table) matrix: abs({0} - {1})")
def imabsdiff(a: Value, b: Value) -> Result:
    """imabsdiff(a, b): the absolute difference of two images of one size and class."""
    first, second = pixels(a, "imabsdiff"), pixels(b, "imabsdiff")
    if (first.shape, first.dtype) != (second.shape, second.dtype):
        raise unsupported("imabsdiff of images that differ in size or class")
    return cast(abs(first.astype(float) - second), numbers(a).dtype)


@builtin(effects="random")
def imnoise(
    image: Value, kind: Value, first: Value | None = None, second: Value | None = None
) -> Result:
    """imnoise(image, "gaussian", mean, variance), imnoise(image, "salt & pepper", density): noise.

    imnoise(image, "speckle", variance) multiplies by it.
    """
    name = word(kind, ("gaussian", "salt & pepper", "speckle"), "imnoise")
    if class_of(image) == "logical":
        raise unsupported("imnoise of a logical image")
    data = fractions_of(image, "imnoise")
    if name == "gaussian":
        spread = np.sqrt(number_or(second, 0.01, "imnoise"))
        noisy = data + (number_or(first, 0, "imnoise") + randn(*data.shape).array * spread)
    elif name == "speckle":
        noisy = data * (1 + randn(*data.shape).array * np.sqrt(number_or(first, 0.04, "imnoise")))
    else:
        draws, half = rand(*data.shape).array, number_or(first, 0.05, "imnoise") / 2
        noisy = np.where(draws >= 1 - half, 1, np.where(draws <= half, 0, data))
    return from_fractions(noisy, image.array.dtype)
