"""Character encodings"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import as_text, bytes_argument, positions, row
from pyoctlike.values import OctaveError, Text, Value, decode, encode
from pyoctlike.values.array_types import Integers


def _recoded(text: Value, codepage: Value | None, caller: str, to_native: bool) -> Integers:
    """An ndarray of the bytes in the other encoding: a column if `text` is one."""
    array = text.array
    if array.size and (array.ndim > 2 or 1 not in array.shape):
        raise OctaveError(f"{caller}: the text must be a vector")
    name = ("" if codepage is None else text_argument(codepage, caller, "CODEPAGE")) or "utf-8"
    source, target = ("utf-8", name) if to_native else (name, "utf-8")
    try:
        result = row(array.tobytes().decode(source, "replace").encode(target, "replace")).array
    except (LookupError, ValueError):
        raise OctaveError(f"{caller}: unknown codepage '{name}'") from None
    return array if not array.size else result.T if len(array) > 1 else result


@builtin
def unicode2native(s: Value, codepage: Value | None = None) -> Result:
    """unicode2native(s, codepage): a string's bytes in an encoding, as uint8."""
    if not isinstance(s, Text):
        raise OctaveError("unicode2native: UTF8_STR must be a character vector")
    return np.array(_recoded(s, codepage, "unicode2native", to_native=True))


@builtin
def native2unicode(data: Value, codepage: Value | None = None) -> Value:
    """native2unicode(bytes, codepage): the string that bytes in an encoding stand for."""
    if isinstance(data, Text):
        return data
    return Text.of(_recoded(as_text(data, "native2unicode"), codepage, "native2unicode", False))


@builtin
def unicode_idx(s: Value) -> Result:
    """unicode_idx(s): for each byte of a string, the number of the character that it is in."""
    first = bytes_argument(s, "unicode_idx: argument must be a string")
    text = decode(s.array.tobytes() if len(s.array) > 1 else first)
    places = np.arange(1.0, len(text) + 1)
    if not text.isascii():
        places = places.repeat([len(encode(character)) for character in text])
    return places.reshape(s.array.shape) if len(s.array) > 1 else positions(places)
