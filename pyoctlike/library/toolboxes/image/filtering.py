"""The image package: filters and morphology"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.signal.filters import convolved
from pyoctlike.library.toolboxes.arguments import count, number_or, table, vector, word
from pyoctlike.library.toolboxes.image.elements import FlatElement, getnhood
from pyoctlike.library.toolboxes.image.intensity import in_class, pixels
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    cast,
    class_of,
    has_numbers,
    numbers,
    unsupported,
    with_dimensions,
)
from pyoctlike.values.array_types import Doubles, Elements, Mask, Numbers

_PATTERNS = {
    "circular": "wrap",
    "replicate": "edge",
    "symmetric": "symmetric",
    "reflect": "reflect",
}
# For each number of neighbours: the dimensions, and in how many a neighbour may differ.
_CONNECTIVITIES = {4: (2, 1), 8: (2, 2), 6: (3, 1), 18: (3, 2), 26: (3, 3)}


def _padded(
    data: Numbers, widths: Sequence[tuple[int, int]], padding: Value | None, caller: str
) -> Numbers:
    data = with_dimensions(data, max(data.ndim, len(widths)))
    every = [*widths, *[(0, 0)] * (data.ndim - len(widths))]
    if isinstance(padding, Text) and word(padding, (*_PATTERNS, "zeros"), caller) != "zeros":
        return np.pad(data, every, _PATTERNS[str(padding).lower()])  # type: ignore[call-overload]
    if padding is not None and numbers(padding, caller).dtype.kind == "c":
        raise unsupported(f"{caller} with a complex padding")
    fill = 0 if padding is None or isinstance(padding, Text) else number_argument(padding, caller)
    return np.pad(data, every, constant_values=in_class(np.array([fill], float), data.dtype)[0])


def _lengths(value: Value, caller: str, least: int) -> list[int]:
    lengths = vector(value, caller)
    if not len(lengths) or (lengths < least).any() or (lengths % 1).any():
        raise OctaveError(f"{caller}: a size must be of integers, each at least {least}")
    return lengths.astype(int).tolist()


def _words_and_padding(
    options: Sequence[Value], words: Sequence[str]
) -> tuple[set[str], Value | None]:
    spelt = [str(each).lower() if isinstance(each, Text) else "" for each in options]
    others = [each for each, text in zip(options, spelt, strict=True) if text not in words]
    return set(spelt), others[-1] if others else None


@builtin(numpy="padarray")
def padarray(array: Value, size: Value, *options: Value) -> Result:
    """padarray(a, size, value | pattern, "pre" | "post" | "both"): an array with a border.

    The patterns are "zeros", "circular", "replicate", "symmetric" and "reflect".
    """
    words, padding = _words_and_padding(options, ("pre", "post", "both"))
    lengths = _lengths(size, "padarray", 0)
    widths = [(n * ("post" not in words), n * ("pre" not in words)) for n in lengths]
    return _padded(pixels(array, "padarray"), widths, padding, "padarray")


@builtin(
    numpy='(table, matrix) matrix: scipy.signal.correlate2d({0}, {1}, "same"); '
    "(table, matrix, 'symmetric') matrix: scipy.signal.correlate2d({0}, {1}, \"same\", "
    '"symm"); '
    "(table, matrix, 'circular') matrix: scipy.signal.correlate2d({0}, {1}, \"same\", "
    '"wrap")'
)
def imfilter(image: Value, kernel: Value, *options: Value) -> Result:
    """imfilter(image, kernel, padding, "same" | "full", "corr" | "conv"): a linear filter."""
    words, padding = _words_and_padding(options, ("same", "full", "corr", "conv"))
    data, weights = pixels(image, "imfilter"), table(kernel, "imfilter")
    if data.ndim > 3:
        raise unsupported("imfilter of more than three dimensions")
    if "full" in words and (padding is not None or not weights.size % 2):
        raise unsupported('imfilter with "full", and a padding or a kernel with an even side,')
    widths = [(n - 1, n - 1) if "full" in words else ((n - 1) // 2, n // 2) for n in weights.shape]
    planes = with_dimensions(_padded(data, widths, padding, "imfilter").astype(float), 3)
    weights = weights if "conv" in words else weights[::-1, ::-1]
    results = [convolved(plane, weights, "valid") for plane in np.moveaxis(planes, 2, 0)]
    return in_class(np.stack(results, 2), data.dtype)


@builtin(
    numpy="('average', count) matrix: np.full(({1}, {1}), 1 / {1}**2); "
    "('gaussian', count, scalar) matrix: gaussian_kernel({1}, {2})"
)
def fspecial(kind: Value, first: Value | None = None, second: Value | None = None) -> Result:
    """fspecial("average" | "gaussian" | "log", size, sigma), fspecial(kind): a kernel.

    The other kinds are "sobel", "prewitt", and "laplacian" and "unsharp", which take alpha.
    """
    known = ("average", "gaussian", "log", "sobel", "prewitt", "laplacian", "unsharp")
    name = word(kind, known, "fspecial")
    if name in ("sobel", "prewitt"):
        return np.outer([1.0, 0, -1], [1, 1 + (name == "sobel"), 1])
    if name in ("laplacian", "unsharp"):
        a = number_or(first, 0.2, "fspecial")
        if not 0 <= a <= 1:
            raise OctaveError("fspecial: second argument must be between 0 and 1")
        kernel = np.array([[a, 1 - a, a], [1 - a, -4, 1 - a], [a, 1 - a, a]]) / (1 + a)
        return kernel if name == "laplacian" else np.pad([[1.0]], 1) - kernel
    size = [5 if name == "log" else 3] if first is None else _lengths(first, "fspecial", 1)
    if len(size) > 2:
        raise unsupported("fspecial in more than two dimensions")
    if name == "average":
        return np.full((size[0], size[-1]), 1 / (size[0] * size[-1]))
    variance = np.float64(number_or(second, 0.5, "fspecial")) ** 2
    squares = np.add.outer(*((np.arange(n) - (n - 1) / 2) ** 2 for n in (size[0], size[-1])))
    bell = np.exp(-squares / (2 * variance))
    bell /= bell.sum()
    return bell * (squares - 2 * variance) / (2 * np.pi * variance**3) if name == "log" else bell


@builtin(numpy='(table) kept same: scipy.ndimage.median_filter({0}, 3, mode="constant")')
def medfilt2(image: Value, *options: Value) -> Result:
    """medfilt2(image), medfilt2(image, [m n], padding): the median of each neighbourhood."""
    data, size, rest = pixels(image, "medfilt2"), [3, 3], list(options)
    if rest and has_numbers(rest[0]) and not isinstance(rest[0], Text) and rest[0].array.size > 1:
        size = [] if class_of(rest[0]) == "logical" else _lengths(rest.pop(0), "medfilt2", 1)
    if data.ndim > 2 or len(size) != 2 or len(rest) > 1 or not size[0] * size[1] % 2:
        raise unsupported("medfilt2, but for a gray image and a rectangle of odd sides,")
    if np.isnan(data).any():
        raise unsupported("medfilt2 of NaN")
    padded = _padded(data, [(n // 2, n // 2) for n in size], rest[0] if rest else None, "medfilt2")
    inside = tuple(slice(n // 2, n // 2 + m) for n, m in zip(size, data.shape, strict=True))
    return ndimage.median_filter(padded, size)[inside].copy()


def _neighbourhood(element: Value, caller: str) -> Value:
    """That of a `strel`, which we or the installed package's own files have made."""
    if isinstance(element, FlatElement):
        return getnhood(element)
    if class_of(element) != "strel":
        raise OctaveError(f"{caller}: SE must be a strel object or matrix of 1's and 0's")
    if float(require("numel")(element)) != 1 or not require("isflat")(element):
        raise unsupported(f"{caller} with a sequence of strels, or one that is not flat,")
    mask, parts = require("getnhood")(element), require("getsequence")(element)
    if float(require("numel")(parts)) != 1 and not mask.array.all():
        raise unsupported(f"{caller} with a strel that is applied in parts, such as an octagon,")
    return mask


def _extreme(caller: str, data: Elements, element: Value, *, dilates: bool) -> Elements:
    """The greatest or least of each neighbourhood."""
    if not has_numbers(element):
        element = _neighbourhood(element, caller)
    mask = element.array != 0
    if (element.array != mask).any():
        raise OctaveError(f"{caller}: SE must be a strel object or matrix of 1's and 0's")
    if not mask.any() or data.dtype in (np.int64, np.uint64) or np.isnan(data).any():
        raise unsupported(f"{caller} of NaN or of 64-bit integers, or with an empty element,")
    rank = max(data.ndim, mask.ndim)
    values, mask = with_dimensions(data.astype(float), rank), with_dimensions(mask, rank)
    # The centre of an even side is the first of its middle two.
    mask = np.pad(mask, [(1 - n % 2, 0) for n in mask.shape])
    if dilates:
        result = ndimage.grey_dilation(values, footprint=mask, mode="constant", cval=-np.inf)
    else:
        result = ndimage.grey_erosion(values, footprint=mask, mode="constant", cval=np.inf)
    return result > 0 if data.dtype.kind == "b" else cast(result, data.dtype)


def _morphed(
    caller: str, image: Value, element: Value, *steps: bool, shape: Value | None = None
) -> Elements:
    if shape is not None:
        word(shape, ["same"], caller)
    data: Elements = pixels(image, caller)
    for dilates in steps:
        data = _extreme(caller, data, element, dilates=dilates)
    return data


@builtin
def imerode(image: Value, element: Value, shape: Value | None = None) -> Result:
    """imerode(image, element): the least of each neighbourhood, given as a matrix of 0 and 1."""
    return _morphed("imerode", image, element, False, shape=shape)


@builtin
def imdilate(image: Value, element: Value, shape: Value | None = None) -> Result:
    """imdilate(image, element): the greatest of each neighbourhood."""
    return _morphed("imdilate", image, element, True, shape=shape)


@builtin
def imopen(image: Value, element: Value) -> Result:
    """imopen(image, element): erosion, and then dilation."""
    return _morphed("imopen", image, element, False, True)


@builtin
def imclose(image: Value, element: Value) -> Result:
    """imclose(image, element): dilation, and then erosion."""
    return _morphed("imclose", image, element, True, False)


def _excess(larger: Elements, smaller: Elements) -> Elements:
    difference = larger.astype(float) - smaller
    return difference > 0 if larger.dtype.kind == "b" else cast(difference, larger.dtype)


@builtin
def imtophat(image: Value, element: Value) -> Result:
    """imtophat(image, element): the image less its opening."""
    return _excess(pixels(image, "imtophat"), _morphed("imtophat", image, element, False, True))


@builtin
def imbothat(image: Value, element: Value) -> Result:
    """imbothat(image, element): the image's closing less the image."""
    return _excess(_morphed("imbothat", image, element, True, False), pixels(image, "imbothat"))


def _plane_and_neighbours(
    image: Value, n: Value | None, default: int, caller: str
) -> tuple[Mask, Mask]:
    data, number = pixels(image, caller), default if n is None else number_argument(n, caller, "N")
    if data.ndim > 2 or number not in (4, 8):
        raise unsupported(f"{caller}, but for a plane and 4 or 8 neighbours,")
    return data != 0, ndimage.generate_binary_structure(2, int(number) // 4)


def _labelled(plane: Mask, *, touches_at_corners: bool) -> tuple[Doubles, int]:
    """Joins runs down the columns. Which run names an object decides the package's numbering."""
    height = len(plane) + 1
    flat = np.pad(plane, [(0, 1), (0, 0)]).ravel("F")
    starts, ends = np.flatnonzero(np.diff(flat, prepend=False)).reshape(-1, 2).T
    firsts = np.searchsorted(ends, starts - height - touches_at_corners, "right")
    lasts = np.searchsorted(starts, ends - height + touches_at_corners)
    parents = list(range(len(starts)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for run, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
        for touched in range(first, last):
            # The later run names the object, unless one pixel touches it and the one before.
            if touches_at_corners and touched > first and starts[touched] == ends[touched - 1] + 1:
                parents[root(touched)] = root(run)
            else:
                parents[root(run)] = root(touched)
    roots, numbers = np.unique([root(run) for run in range(len(starts))], return_inverse=True)
    labels = np.zeros(plane.shape)
    labels.T[plane.T] = np.repeat(numbers + 1, ends - starts)
    return labels, len(roots)


@builtin
def bwlabel(image: Value, n: Value | None = None) -> Result:
    """[labels, count] = bwlabel(bw), bwlabel(bw, 4 | 8): numbers the connected objects."""
    plane, neighbours = _plane_and_neighbours(image, n, 8, "bwlabel")
    return _labelled(plane, touches_at_corners=bool(neighbours.all()))


@builtin
def conndef(first: Value, kind: Value | None = None) -> Result:
    """conndef(4 | 8 | 6 | 18 | 26), conndef(ndims, "minimal" | "maximal"): which pixels touch."""
    if kind is not None:
        rank = count(first, "conndef", "NDIMS")
        reach = 1 if word(kind, ("minimal", "maximal"), "conndef") == "minimal" else rank
    elif first.array.size > 1:
        raise unsupported("conndef of a mask")
    elif (number := number_argument(first, "conndef")) in _CONNECTIVITIES:
        rank, reach = _CONNECTIVITIES[int(number)]
    else:
        raise OctaveError("conndef: CONN must be in the set [4 6 8 18 26]")
    return with_dimensions(
        ndimage.generate_binary_structure(rank, reach).astype(float), max(rank, 2)
    )


@builtin
def bwperim(image: Value, n: Value | None = None) -> Result:
    """bwperim(bw), bwperim(bw, 4 | 8): the pixels at the edges of objects."""
    plane, neighbours = _plane_and_neighbours(image, n, 4, "bwperim")
    return plane & ~ndimage.binary_erosion(plane, neighbours)


def _ordered(image: Value, domain: Value, method: Value, offsets: Value, n: Value) -> Result:
    caller = "__spatial_filtering__"
    word(method, ["ordered"], caller)
    data, mask = pixels(image, caller), pixels(domain, caller) != 0
    rank = count(n, caller, "N")
    if (
        offsets.array.any()
        or data.ndim != mask.ndim
        or np.isnan(data).any()
        or rank > mask.sum()
        or data.dtype in (np.int64, np.uint64)
    ):
        raise unsupported("this form of the image package's ordered filters")
    ranked = ndimage.rank_filter(data, rank - 1, footprint=mask)
    sides = zip(mask.shape, data.shape, strict=True)
    return ranked[tuple(slice(side // 2, whole - (side - 1) // 2) for side, whole in sides)].copy()


builtin(
    "__spatial_filtering__",
    _ordered,
    '__spatial_filtering__(a, domain, "ordered", 0, n): the compiled part of `ordfilt2`.',
)
