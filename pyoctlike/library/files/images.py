"""Image files"""

from __future__ import annotations

import io
import os
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.files.disk import path_argument, write_file
from pyoctlike.runtime import search_path
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Text,
    Value,
    elements,
    has_numbers,
    numbers,
    saturate,
    struct_array,
    unsupported,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Numbers

# These formats do not say whether an image is gray, so Octave looks at its pixels.
_TIFF_COMPRESSIONS = {"deflate": "tiff_adobe_deflate", "lzw": "tiff_lzw", "rle": "packbits"}
_GRAY_BY_CONTENT = ("BMP", "JPEG", "PPM")


def _format_for(extension: str) -> str | None:
    from PIL import Image

    Image.preinit()
    key = f".{extension.lower().removeprefix('.')}"
    return Image.EXTENSION.get(key) or Image.registered_extensions().get(key)


def _image_path(file: Value, rest: list[Value], caller: str) -> str:
    """Takes an extension off the front of `rest`, if it has one."""
    name = path_argument(file, caller, "FILENAME")
    names = [name]
    if rest and isinstance(rest[0], Text) and _format_for(str(rest[0])):
        names.append(f"{name}.{rest.pop(0)}")
    path = next(filter(None, map(search_path.find_data_file, names)), None)
    if path is None:
        raise OctaveError(f"{caller}: unable to find file '{name}'")
    return path


@contextmanager
def _opened(path: str, caller: str) -> Iterator[Any]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.format == "EPS":  # Pillow would start Ghostscript.
                raise unsupported(f"reading the PostScript file '{path}'")
            yield image
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise OctaveError(f"{caller}: unable to read '{path}': {error}") from None


def _options(arguments: Sequence[Value], known: Sequence[str], caller: str) -> dict[str, Value]:
    if len(arguments) % 2:
        raise OctaveError(f"{caller}: no pair for all arguments (odd number left)")
    names = [text_argument(name, caller, "an option's name").lower() for name in arguments[::2]]
    for name in names:
        if name not in known:
            raise OctaveError(f"{caller}: invalid or unsupported PARAMETER '{name}'")
    return dict(zip(names, arguments[1::2], strict=True))


def _deep_png(image: Any) -> Any:
    """Pillow keeps the first byte of 16-bit colour, so the second is read in another pass."""
    with _opened(image.filename, "imread") as again:
        again.tile = [(*tile[:3], tile[3].replace(";16B", ";16L")) for tile in again.tile]
        return np.asarray(image).astype(np.uint16) << 8 | np.asarray(again)


def _frame(image: Any) -> tuple[Elements, Floats | None, Integers | None]:
    """The pixels, the colormap and the transparency; the last two may be None."""
    if image.mode == "P" and not (image.format == "PNG" and "transparency" in image.info):
        return np.asarray(image), np.reshape(image.getpalette(), (-1, 3)) / 255, None
    if image.mode in ("P", "PA", "YCbCr"):
        image = image.convert("RGB" if image.mode == "YCbCr" else "RGBA")
    is_deep = image.format == "PNG" and image.tile and image.tile[0][3] in ("RGB;16B", "RGBA;16B")
    pixels, alpha = _deep_png(image) if is_deep else np.asarray(image), None
    if image.mode.startswith("I"):
        pixels = saturate(pixels, np.dtype(np.uint16))
    if image.mode in ("LA", "RGBA"):
        pixels, alpha = pixels[..., :-1], pixels[..., -1]
    elif image.mode == "RGB" and image.format in _GRAY_BY_CONTENT:
        pixels = pixels[..., 0] if (pixels == pixels[..., :1]).all() else pixels
    if image.format in ("BMP", "GIF") and image.mode in ("1", "L"):
        # These formats hold gray as a palette.
        shades = np.linspace(0, 1, 2 if image.mode == "1" else 256)
        indices = pixels.view(np.uint8) != 0 if image.mode == "1" else pixels
        return indices, np.tile(shades[:, None], 3), None
    if pixels.dtype == bool:
        return pixels.view(np.uint8) != 0, None, None
    # Octave takes an image of only black and full colour to be one bit deep.
    is_shallow = pixels.dtype == np.uint8 and image.format != "JPEG"
    if is_shallow and all(((p == 0) | (p == 255)).all() for p in (pixels, alpha) if p is not None):
        return pixels != 0, None, None if alpha is None else alpha != 0
    return pixels, None, alpha


def _region(value: Value, shape: Sequence[int]) -> tuple[slice, ...]:
    if not isinstance(value, Cell) or value.array.size != 2:
        raise OctaveError("imread: value for PixelRegion must be a 2 element cell array")
    slices = []
    for item, length in zip(elements(value), shape, strict=False):
        bounds = [int(bound) for bound in saturate(numbers(item, "imread"), np.dtype("i4")).ravel()]
        if len(bounds) not in (2, 3) or min(bounds) < 1 or bounds[-1] > length:
            raise OctaveError("imread: PixelRegion needs [start, stop] within the image")
        slices.append(slice(bounds[0] - 1, bounds[-1], bounds[1] if len(bounds) == 3 else 1))
    return tuple(slices)


@builtin(numpy="imread")
def imread(file: Value, *arguments: Value) -> Result:
    """[img, map, alpha] = imread(file, ext, index, ...): reads an image file.

    The options are Index or Frames (numbers, or "all") and PixelRegion.
    """
    rest = list(arguments)
    path = _image_path(file, rest, "imread")
    if rest and not isinstance(rest[0], Text):
        rest.insert(0, Text("index"))
    options = _options(rest, ("frames", "index", "info", "pixelregion"), "imread")
    index = options.get("index", options.get("frames"))
    with _opened(path, "imread") as image:
        if isinstance(index, Text):
            if str(index).lower() != "all":
                raise OctaveError("imread: invalid index/frame specified")
            wanted = list(range(1, getattr(image, "n_frames", 1) + 1))
        else:
            wanted = [1] if index is None else numbers(index, "imread").real.ravel().tolist()
        frames = []
        for number in wanted or [0]:
            if number != 1 and number not in range(1, getattr(image, "n_frames", 1) + 1):
                raise OctaveError("imread: invalid index/frame specified")
            image.seek(int(number) - 1)
            frames.append(_frame(image.convert("RGB") if _mixes_modes(image, wanted) else image))
        pixels, colormap, alpha = frames[0]
        if len(frames) > 1:
            planes = [with_dimensions(each[0], 3) for each in frames]
            if not all(plane.dtype == bool for plane in planes):
                planes = [p * np.uint8(255) if p.dtype == bool else p for p in planes]
            pixels = np.stack(planes, axis=3)
    region = _region(options["pixelregion"], pixels.shape) if "pixelregion" in options else ()
    return (
        np.asfortranarray(pixels[region]),
        EMPTY if colormap is None else colormap,
        EMPTY if alpha is None else alpha[region],
    )


def _mixes_modes(image: Any, wanted: list[int]) -> bool:
    """Pillow gives the first frame of a GIF with its palette, and the others in colour."""
    return image.format == "GIF" and len(wanted) > 1


@builtin
def imfinfo(file: Value, *extension: Value) -> Value:
    """imfinfo(file): a struct for each frame, with the image's format, size and kind of colour."""
    path = _image_path(file, list(extension), "imfinfo")
    records = []
    with _opened(path, "imfinfo") as image:
        changed = time.strftime("%d-%b-%Y %H:%M:%S", time.localtime(os.path.getmtime(path)))
        for number in range(getattr(image, "n_frames", 1)):
            image.seek(number)
            pixels, colormap, _ = _frame(image)
            planes = with_dimensions(pixels, 3).shape[2]
            kind = {1: "grayscale", 3: "truecolor"}.get(planes, "CMYK")
            records.append(
                {
                    "Filename": os.path.abspath(path),
                    "FileModDate": changed,
                    "FileSize": os.path.getsize(path),
                    "Format": image.format,
                    "Width": image.width,
                    "Height": image.height,
                    "BitDepth": 1 if pixels.dtype == bool else 8 * pixels.itemsize,
                    "ColorType": kind if colormap is None else "indexed",
                    "Colormap": EMPTY if colormap is None else colormap,
                }
            )
    return struct_array(records, (len(records), 1), list(records[0]))


def _samples(array: Elements) -> Any:
    if array.dtype.kind == "f":
        return saturate(array * 255, np.dtype(np.uint8))
    if array.dtype not in (np.bool_, np.uint8, np.uint16):
        raise OctaveError(f"imwrite: images of class {array.dtype} are not supported")
    return array


def _picture(plane: Any, colormap: Numbers | None, alpha: Value | None, format_name: str) -> Any:
    from PIL import Image

    if colormap is not None:
        indices = plane[..., 0] - 1 if plane.dtype.kind == "f" else plane[..., 0].astype(float)
        indices = np.clip(np.nan_to_num(indices), 0, len(colormap) - 1).astype(int)
        palette = np.clip(colormap * 255, 0, 255).astype(np.uint8)
        if len(palette) > 256 or format_name in ("JPEG", "PPM"):
            return Image.fromarray(palette[indices])
        picture = Image.fromarray(indices.astype(np.uint8))
        picture.putpalette(palette.tobytes())
        return picture
    samples = _samples(plane)
    is_gray = samples.shape[2] == 1 and alpha is None
    if samples.dtype == np.uint16 and format_name in ("BMP", "GIF", "JPEG"):
        samples = _samples(samples / 65535)
    elif samples.dtype == np.uint16 and not is_gray:
        raise unsupported("writing colour of 16 bits (convert the image to uint8 or double)")
    elif samples.dtype == bool and not is_gray:
        samples = samples * np.uint8(255)
    samples = np.ascontiguousarray(samples[..., 0] if samples.shape[2] == 1 else samples)
    picture = Image.fromarray(samples)
    if plane.shape[2] == 4:
        picture = Image.frombytes("CMYK", picture.size, samples.tobytes())
    if alpha is not None:
        picture.putalpha(Image.fromarray(np.ascontiguousarray(_samples(alpha.array))).convert("L"))
    return picture


@command(effects="outside")
def imwrite(image: Value, first: Value, *arguments: Value) -> None:
    """imwrite(img, file, ext, ...), imwrite(img, map, file, ...): writes an image file.

    The options are Alpha, Quality, Compression, DelayTime, LoopCount and WriteMode.
    """
    rest, colormap = [first, *arguments], None
    if not isinstance(first, Text) and arguments:
        colormap = numbers(rest.pop(0), "imwrite").real
        if colormap.ndim > 2 or colormap.shape[1] != 3 or not colormap.size:
            raise OctaveError("imwrite: invalid MAP for indexed image")
    name = path_argument(rest.pop(0), "imwrite", "FILENAME")
    extension = str(rest.pop(0)) if len(rest) % 2 else os.path.splitext(name)[1]
    known = ("alpha", "compression", "delaytime", "loopcount", "quality", "writemode")
    options: dict[str, Any] = _options(rest, known, "imwrite")
    format_name = _format_for(extension)
    if format_name is None:
        raise OctaveError(f"imwrite: no image format is known for '{name}'")
    if not has_numbers(image) or not image.array.size:
        raise OctaveError("imwrite: invalid empty or non-numeric image")
    array = with_dimensions(image.array.real, 4)
    if array.ndim > 4 or array.shape[2] not in (1, 3, 4):
        raise OctaveError("imwrite: IMG 3rd dimension must be 1, 3, or 4")
    try:
        pictures = [
            _picture(plane, colormap, options.get("alpha"), format_name)
            for plane in np.moveaxis(array, 3, 0)
        ]
        content = _encoded(pictures, name, format_name, options)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise OctaveError(f"imwrite: unable to write '{name}' as {format_name}: {error}") from None
    write_file(name, content, "imwrite")


def _encoded(pictures: list[Any], name: str, format_name: str, options: dict[str, Any]) -> bytes:
    from PIL import ImageSequence

    settings: dict[str, Any] = {}
    delays = [1000 * float(options.get("delaytime", 0.5))] * len(pictures)
    mode = str(options.get("writemode", "overwrite")).lower()
    if mode not in ("append", "overwrite"):
        raise OctaveError('imwrite: value for WriteMode option must be "append" or "overwrite"')
    compression = str(options.get("compression", "none")).lower()
    if format_name == "TIFF" and compression in _TIFF_COMPRESSIONS:
        settings["compression"] = _TIFF_COMPRESSIONS[compression]
    elif compression != "none":
        raise unsupported(f"writing {format_name} with the compression '{compression}'")
    if mode == "append" and os.path.isfile(name):
        with _opened(name, "imwrite") as old:
            earlier = [frame.copy() for frame in ImageSequence.Iterator(old)]
            settings["loop"] = old.info.get("loop", 0)
        pictures = earlier + pictures
        delays = [frame.info.get("duration", 500) for frame in earlier] + delays
    if format_name == "JPEG":
        settings["quality"] = int(options.get("quality", 75))
    elif format_name == "GIF":
        loops = float(options.get("loopcount", settings.get("loop", 0)))
        settings = {"loop": int(loops % 65536) if loops < np.inf else 0}
        settings["duration"] = delays if len(delays) > 1 else delays[0]
        settings["optimize"] = False
    if len(pictures) > 1:
        settings |= {"save_all": True, "append_images": pictures[1:]}
    pictures[0].save(buffer := io.BytesIO(), format_name, **settings)
    return buffer.getvalue()
