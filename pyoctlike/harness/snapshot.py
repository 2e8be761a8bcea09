"""Values described in terms that belong to neither Octave nor Python, and their JSON form.

In JSON a value is `[header, payload]`, such as `["complex double 1x2", "1 0 2 -1"]`. Elements
are in column order. driver/pyoctlike_describe.m writes the same form.
"""

from __future__ import annotations

import base64
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

Shape = tuple[int, ...]
# Longer arrays are written as their bytes: nobody reads them, and decimals are slow.
MOST_DECIMAL_ELEMENTS = 2000
_DTYPES = {"double": "float64", "single": "float32", "logical": "bool", "char": "uint8"}


@dataclass(frozen=True, eq=False)
class Array:
    """Numbers, logicals or characters. A one-dimensional one stands for a row or a column."""

    class_name: str
    data: np.ndarray

    @property
    def shape(self) -> Shape:
        return self.data.shape


@dataclass(frozen=True, eq=False)
class SparseArray:
    """The non-zero elements, and their positions in column order from 0."""

    class_name: str
    shape: Shape
    positions: np.ndarray
    data: np.ndarray


@dataclass(frozen=True, eq=False)
class CellArray:
    shape: Shape
    items: list[Description]
    class_name = "cell"


@dataclass(frozen=True, eq=False)
class StructArray:
    """For each field, in order, its value in every element."""

    shape: Shape
    fields: dict[str, list[Description]]
    class_name = "struct"


@dataclass(frozen=True, eq=False)
class Object:
    """A handle, an exception, a map or the like, by the properties that can be compared."""

    class_name: str
    properties: dict[str, Description]
    shape = (1, 1)


Description = Array | SparseArray | CellArray | StructArray | Object


def text_from(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape")


def bytes_from(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def describe_text(text: str) -> Array:
    codes = np.frombuffer(bytes_from(text), np.uint8)
    return Array("char", codes.reshape((1, -1) if text else (0, 0)))


def text_of(value: Description) -> str:
    """The text of a row of characters."""
    assert isinstance(value, Array)
    return text_from(value.data.tobytes())


def kind_of(value: Description) -> str:
    """The class, after "sparse" and "complex" where they apply."""
    is_complex = isinstance(value, Array | SparseArray) and np.iscomplexobj(value.data)
    return "sparse " * isinstance(value, SparseArray) + "complex " * is_complex + value.class_name


def size_of(value: Description) -> str:
    return "x".join(map(str, value.shape))


def is_caught_error(value: Description) -> bool:
    """Whether this is the struct that `catch err` gives."""
    if not isinstance(value, StructArray):
        return False
    return value.shape == (1, 1) and list(value.fields) == ["message", "identifier", "stack"]


def without_stacks(value: Description) -> Description:
    """Blank the call stack of each caught error: it lists the files of whatever ran the code."""
    if isinstance(value, CellArray):
        return CellArray(value.shape, list(map(without_stacks, value.items)))
    if not isinstance(value, StructArray):
        return value
    fields = {name: list(map(without_stacks, items)) for name, items in value.fields.items()}
    if is_caught_error(value):
        fields["stack"] = [StructArray((0, 0), {})]
    return StructArray(value.shape, fields)


def to_json(value: Description) -> list[Any]:
    payload: Any
    match value:
        case Array(class_name="char"):
            payload = text_from(value.data.tobytes("F"))
        case Array():
            payload = _numbers_to_json(value.data)
        case SparseArray():
            payload = [_numbers_to_json(value.positions), _numbers_to_json(value.data)]
        case CellArray():
            payload = [to_json(item) for item in value.items]
        case StructArray():
            payload = {name: list(map(to_json, items)) for name, items in value.fields.items()}
        case Object():
            properties = {name: to_json(item) for name, item in value.properties.items()}
            return [f"object {value.class_name} 1x1", properties]
    return [f"{kind_of(value)} {size_of(value)}", payload]


def from_json(encoded: list[Any]) -> Description:
    header, payload = encoded
    *qualities, class_name, size = header.split()
    shape = tuple(map(int, size.split("x")))
    if "object" in qualities:
        return Object(class_name, {name: from_json(item) for name, item in payload.items()})
    if class_name == "cell":
        return CellArray(shape, [from_json(item) for item in payload])
    if class_name == "struct":
        fields = {name: list(map(from_json, items)) for name, items in payload.items()}
        return StructArray(shape, fields)
    dtype = np.dtype(_DTYPES.get(class_name, class_name))
    if "complex" in qualities:
        dtype = np.result_type(dtype, np.complex64)
    if "sparse" in qualities:
        positions = _numbers_from_json(payload[0], np.dtype(np.int64))
        return SparseArray(class_name, shape, positions, _numbers_from_json(payload[1], dtype))
    if class_name == "char":
        elements = np.frombuffer(bytes_from(payload), dtype)
    else:
        elements = _numbers_from_json(payload, dtype)
    return Array(class_name, elements.reshape(shape, order="F"))


def _numbers_to_json(data: np.ndarray) -> str | dict[str, str]:
    if math.prod(data.shape) > MOST_DECIMAL_ELEMENTS:
        return {"base64": base64.b64encode(data.tobytes("F")).decode()}
    parts = data.flatten("F").view(np.uint8 if data.dtype == bool else data.real.dtype)
    return " ".join(repr(part).removesuffix(".0") for part in parts.tolist())


def _numbers_from_json(payload: str | dict[str, str], dtype: np.dtype) -> np.ndarray:
    if isinstance(payload, dict):
        return np.frombuffer(base64.b64decode(payload["base64"]), dtype)
    parse = float if dtype.kind in "fc" else int
    part_type = np.empty(0, dtype).real.dtype
    return np.array([parse(word) for word in payload.split()], part_type).view(dtype)
