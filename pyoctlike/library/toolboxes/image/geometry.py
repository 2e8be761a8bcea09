"""The image package: resizing, turning and cropping"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import ndimage

from pyoctlike.library.arguments.reading import number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import named, vector, word
from pyoctlike.library.toolboxes.image.intensity import in_class, pixels
from pyoctlike.values import OctaveError, Value, unsupported, with_dimensions
from pyoctlike.values.array_types import Doubles, Floats


def _cubic(offsets: Doubles) -> Doubles:
    """Keys's kernel."""
    x = abs(offsets)
    return np.where(
        x <= 1, 1.5 * x**3 - 2.5 * x**2 + 1, (-0.5 * x**3 + 2.5 * x**2 - 4 * x + 2) * (x <= 2)
    )


# Each kernel, and its width.
_KERNELS: dict[str, tuple[Callable[[Doubles], Floats], int]] = {
    **dict.fromkeys(("nearest", "box"), (lambda x: ((x >= -0.5) & (x < 0.5)) * 1.0, 1)),
    **dict.fromkeys(("linear", "bilinear", "triangle"), (lambda x: np.maximum(1 - abs(x), 0), 2)),
    **dict.fromkeys(("cubic", "bicubic"), (_cubic, 4)),
}


def _resized(
    data: Doubles, axis: int, length: int, scale: float, method: str, smooths: bool
) -> Doubles:
    kernel, width = _KERNELS[method]
    narrowing = min(scale, 1) if smooths else 1
    centres = (np.arange(length)[:, None] + 0.5) / scale + 0.5
    reach = int(np.ceil(width / narrowing / 2)) + 1
    places = np.floor(centres) + np.arange(-reach, reach + 1)
    # As in the package, these are not scaled to add up to exactly 1.
    weights = narrowing * kernel((centres - places) * narrowing)
    own = np.arange(data.shape[axis])
    mirrored = np.concatenate([own, own[::-1]]).take(places.astype(int) - 1, mode="wrap")
    lines = np.moveaxis(data, axis, -1)
    terms = (
        np.where(weight == 0, 0, lines[..., at] * weight)
        for at, weight in zip(mirrored.T, weights.T, strict=True)
    )
    return np.moveaxis(sum(terms, np.zeros(1)), -1, axis)


@builtin
def imresize(image: Value, size: Value, *options: Value) -> Result:
    """imresize(image, scale | [rows columns], method, "Antialiasing", flag): another size.

    The method is "nearest", "bilinear" or "bicubic", the default.
    """
    data, wanted = pixels(image, "imresize"), vector(size, "imresize")
    method = word(options[0], _KERNELS, "imresize") if len(options) % 2 else "cubic"
    flags = named(options[len(options) % 2 :], ["antialiasing"], "imresize")
    smooths = bool(flags.get("antialiasing", _KERNELS[method][1] > 1))
    if len(wanted) not in (1, 2) or (wanted <= 0).any() or not np.isfinite(wanted).any():
        raise OctaveError("imresize: SCALE or [M N] must be numeric positive values")
    if data.dtype.kind == "b" and _KERNELS[method][1] > 1:
        raise unsupported('imresize of a logical image, but for "nearest",')
    old = np.array(data.shape[:2])
    if len(wanted) == 1 or np.isnan(wanted).any():
        scales = np.full(2, wanted[0] if len(wanted) == 1 else np.nanmax(wanted / old))
        lengths = np.ceil(np.where(np.isnan(wanted) | (len(wanted) == 1), old * scales, wanted))
    else:
        scales, lengths = wanted / old, np.ceil(wanted)
    result = data.astype(float)
    for axis in (0, 1):
        result = _resized(result, axis, int(lengths[axis]), scales[axis], method, smooths)
    return in_class(result, data.dtype)


@builtin
def imrotate(
    image: Value, angle: Value, method: Value | None = None, box: Value | None = None
) -> Result:
    """imrotate(image, degrees, "nearest" | "bilinear", "loose" | "crop"): turns it to the left."""
    data, degrees = pixels(image, "imrotate"), number_argument(angle, "imrotate", "THETA") % 360
    known = ("nearest", "linear", "bilinear", "triangle")
    is_linear = method is not None and word(method, known, "imrotate") != "nearest"
    crops = box is not None and word(box, ("loose", "crop"), "imrotate") == "crop"
    if degrees % 90 == 0 and not (crops and degrees % 180 and len(data) != data.shape[1]):
        return np.rot90(data, int(degrees // 90)).copy()
    if degrees % 90 == 0 or data.ndim > 3 or (data.dtype.kind == "b" and is_linear):
        raise unsupported("this form of imrotate")
    cos, sin = np.cos(degrees * np.pi / 180), np.sin(degrees * np.pi / 180)
    back, last = np.array([[cos, sin], [-sin, cos]]), np.array(data.shape[:2]) - 1
    new_last = last if crops else np.floor(abs(back) @ last + 0.5).astype(int)
    offsets = np.indices(new_last + 1).T - new_last / 2
    places = (offsets @ back.T + last / 2).T
    planes = np.moveaxis(with_dimensions(data.astype(float), 3), 2, 0)
    turned = [ndimage.map_coordinates(each, places, order=int(is_linear)) for each in planes]
    return in_class(np.stack(turned, 2), data.dtype)


@builtin
def imcrop(image: Value, rectangle: Value) -> Result:
    """imcrop(image, [x y width height]): the part of an image inside a rectangle."""
    data, numbers = pixels(image, "imcrop"), vector(rectangle, "imcrop")
    if len(numbers) != 4:
        raise OctaveError("imcrop: RECT must be a 4 element vector")
    corners = np.floor(np.concatenate([numbers[:2], numbers[:2] + numbers[2:]]) + 0.5)
    left, top, right, bottom = corners.astype(int)
    if not (1 <= left <= right <= data.shape[1] and 1 <= top <= bottom <= len(data)):
        raise OctaveError("imcrop: RECT must lie inside the image")
    return data[top - 1 : bottom, left - 1 : right].copy()
