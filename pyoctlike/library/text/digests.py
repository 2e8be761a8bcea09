"""Hashes and base64"""

from __future__ import annotations

import binascii
import hashlib

import numpy as np

from pyoctlike.library.arguments.reading import shape_arguments, text_argument
from pyoctlike.library.define import builtin
from pyoctlike.values import OctaveError, Text, Value, from_array, has_numbers, unsupported

_HASHES = ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")


@builtin(result="text")
def hash_(function: Value, text: Value) -> str:
    """hash(function, text): the "md5", "sha1" or "sha224" to "sha512" of a text, in hexadecimal."""
    name = text_argument(function, "hash", "HFUN").lower()
    if name in ("md2", "md4"):
        raise unsupported(f"the hash function '{name}'")
    if name not in _HASHES:
        raise OctaveError(f"hash function '{name}' not supported")
    text_argument(text, "hash", "STR")
    return hashlib.new(name, text.array[:1].tobytes(), usedforsecurity=False).hexdigest()


def _encoded(value: Value) -> str:
    return binascii.b2a_base64(value.array.tobytes("F"), newline=False).decode()


def _decoded(text: Value, caller: str) -> bytes:
    try:
        return binascii.a2b_base64(text_argument(text, caller, "S"), strict_mode=True)
    except ValueError:
        raise OctaveError(f"{caller}: input was not valid base64") from None


@builtin(result="text")
def base64_encode(value: Value) -> str:
    """base64_encode(x): the bytes of a numeric array, as base64."""
    if not has_numbers(value) or isinstance(value, Text) or value.array.dtype == bool:
        raise OctaveError("base64_encode: encoding is supported only for numeric arrays")
    return _encoded(value)


@builtin
def base64_decode(text: Value, size: Value | None = None) -> Value:
    """base64_decode(text), base64_decode(text, size): the doubles that `base64_encode` wrote."""
    data = _decoded(text, "base64_decode")
    if len(data) % 8:
        raise OctaveError("base64_decode: incorrect input argument")
    found = np.frombuffer(data, np.float64).copy()
    shape = (1, found.size) if size is None else shape_arguments([size], "base64_decode")
    if np.prod(shape) != found.size:
        raise OctaveError("base64_decode: the size does not fit the number of elements")
    return from_array(found.reshape(shape, order="F"))


@builtin(result="text")
def matlab_net_base64encode(value: Value) -> str:
    """matlab.net.base64encode(x): a text or a vector of bytes, as base64."""
    if not has_numbers(value) or 1 not in value.array.shape or value.array.ndim > 2:
        raise OctaveError("base64encode: IN must be a numeric or character vector")
    if value.array.dtype != np.uint8:
        numbers = value.array.real
        if ((numbers < 0) | (numbers > 255) | (numbers % 1 != 0)).any():
            raise OctaveError("base64encode: IN must consist of integers from 0 to 255")
        value = from_array(numbers.astype(np.uint8))
    return _encoded(value)


@builtin
def matlab_net_base64decode(text: Value) -> Value:
    """matlab.net.base64decode(text): the row of uint8 that a base64 text stands for."""
    return from_array(np.frombuffer(_decoded(text, "base64decode"), np.uint8)[None].copy())
