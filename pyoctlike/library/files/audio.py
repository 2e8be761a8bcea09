"""Sound files"""

from __future__ import annotations

import os
import struct
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.files.disk import path_argument, read_file, write_file
from pyoctlike.values import OctaveError, Struct, Text, Value, invalid_call, numbers, unsupported
from pyoctlike.values.array_types import Floats

_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_ENCODINGS = {(_PCM, 8), (_PCM, 16), (_PCM, 24), (_PCM, 32), (_FLOAT, 32), (_FLOAT, 64)}


class _Sound(NamedTuple):
    """`samples` has a column for each channel, from -1 to 1."""

    samples: Any
    rate: int
    bits: int
    is_float: bool


def _read_wav(name: str, caller: str) -> _Sound:
    content = read_file(name, caller)
    if content[:4] != b"RIFF" or content[8:12] != b"WAVE":
        raise unsupported(f"reading '{name}', which is not a WAV file,")
    chunks: dict[bytes, bytes] = {}
    at = 12
    while at + 8 <= len(content):
        tag, size = struct.unpack_from("<4sI", content, at)
        chunks.setdefault(tag, content[at + 8 : at + 8 + size])
        at += 8 + size + size % 2
    layout = chunks.get(b"fmt ", b"").ljust(26, b"\0")
    encoding, channels, rate, _, _, bits, _, inner = struct.unpack_from("<HHIIHH8sH", layout)
    encoding = inner if encoding == _EXTENSIBLE else encoding
    if b"data" not in chunks or not channels or not rate:
        raise OctaveError(f"{caller}: '{name}' is damaged: it has no format or no samples")
    if (encoding, bits) not in _ENCODINGS:
        raise unsupported(f"reading '{name}', whose samples are compressed,")
    width = bits // 8
    count = len(chunks[b"data"]) // (width * channels) * channels
    raw = np.frombuffer(chunks[b"data"], np.uint8, count * width)
    if encoding == _FLOAT:
        samples = raw.view(f"<f{width}").astype(float)
    elif bits == 8:
        samples = (raw - 128.0) / 128
    elif bits == 24:
        samples = np.pad(raw.reshape(-1, 3), ((0, 0), (1, 0))).view("<i4") / 2**31
    else:
        samples = raw.view(f"<i{width}") / 2 ** (bits - 1)
    return _Sound(samples.reshape(-1, channels), rate, bits, encoding == _FLOAT)


@builtin(numpy="audioread")
def audioread(file: Value, *arguments: Value) -> Result:
    """[y, fs] = audioread(file, [first last], "native"): a WAV file, a column a channel."""
    if len(arguments) > 2:
        raise invalid_call("audioread")
    samples, rate, bits, is_float = _read_wav(path_argument(file, "audioread"), "audioread")
    for argument in arguments:
        if not isinstance(argument, Text):
            limits = np.minimum(numbers(argument, "audioread").real.ravel(), 2**53).tolist()
            limits = [len(samples) if limit == 2**53 else limit for limit in limits]
            if len(limits) != 2 or not 1 <= limits[0] <= limits[1] <= len(samples):
                raise OctaveError("audioread: invalid RANGE")
            samples = samples[int(limits[0]) - 1 : int(limits[1])]
    if not any(isinstance(each, Text) and str(each) == "native" for each in arguments):
        return samples, rate
    if is_float:
        return samples.astype(f"f{bits // 8}"), rate
    if bits == 8:
        return (samples * 128 + 128).astype(np.uint8), rate
    return (samples * 2 ** (bits - 1)).astype(np.int16 if bits == 16 else np.int32), rate


@builtin
def audioinfo(file: Value) -> Struct:
    """audioinfo(file): a WAV file's channels, rate, length and bits."""
    name = path_argument(file, "audioinfo")
    samples, rate, bits, _ = _read_wav(name, "audioinfo")
    return Struct(
        Filename=os.path.realpath(name),
        CompressionMethod="",
        NumChannels=samples.shape[1],
        SampleRate=rate,
        TotalSamples=len(samples),
        Duration=len(samples) / rate,
        BitsPerSample=bits,
        BitRate=-1,
        Title="",
        Artist="",
        Comment="",
    )


def _encoded(samples: Floats, bits: int, encoding: int) -> bytes:
    if encoding == _FLOAT:
        return samples.astype("<f4").tobytes()
    scaled = np.minimum(np.rint(samples * 2**31), 2**31 - 1)
    words = np.ascontiguousarray(scaled, "<i4").view(np.uint8).reshape(-1, 4)[:, 4 - bits // 8 :]
    return (words ^ 128 if bits == 8 else words).tobytes()


@command(effects="outside")
def audiowrite(file: Value, sound: Value, rate: Value, *options: Value) -> None:
    """audiowrite(file, y, fs, "BitsPerSample", n): writes a WAV file of 8, 16, 24 or 32 bits."""
    name = path_argument(file, "audiowrite")
    if not name.lower().endswith(".wav"):
        raise unsupported(f"writing '{name}', which is not a WAV file,")
    if len(options) % 2:
        raise OctaveError("audiowrite: invalid number of arguments")
    bits = 16
    for option, value in zip(options[::2], options[1::2], strict=True):
        if text_argument(option, "audiowrite").lower() != "bitspersample":
            raise unsupported(f"audiowrite's option {option}")
        bits = integer_argument(value, "audiowrite", "BitsPerSample")
    if (_PCM, bits) not in _ENCODINGS:
        raise OctaveError("audiowrite: wrong bit value specified")
    samples = numbers(sound, "audiowrite").real
    encoding = _FLOAT if bits == 32 and samples.dtype.kind not in "iu" else _PCM
    if samples.dtype.kind in "iu":
        samples = samples / 2 ** (8 * samples.itemsize - 1) - (samples.dtype.kind == "u")
    samples = samples.T if len(samples) == 1 else samples
    channels, frequency = samples.shape[1], integer_argument(rate, "audiowrite", "FS")
    if samples.ndim > 2 or not 0 < channels <= 1024 or not 0 < frequency * channels < 2**30:
        raise OctaveError("audiowrite: Y must have a column for each channel, and FS be positive")
    data = _encoded(np.clip(np.nan_to_num(samples.astype(float)), -1, 1), bits, encoding)
    frame = channels * bits // 8
    layout = struct.pack(
        "<IHHIIHH", 16, encoding, channels, frequency, frequency * frame, frame, bits
    )
    body = (
        b"WAVEfmt " + layout + b"data" + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
    )
    write_file(name, b"RIFF" + struct.pack("<I", len(body)) + body, "audiowrite")
