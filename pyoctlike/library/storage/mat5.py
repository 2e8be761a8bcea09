"""MAT files of versions 5 to 7, as MathWorks' "MAT-File Format" describes them.

scipy.io takes longer to import than Octave takes to run a small script, so it is not used.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from pyoctlike.library.storage.common import (
    UNREADABLE,
    Cursor,
    Variable,
    cannot_save,
    element_count,
    in_order,
    joined,
    shaped,
    sparse_value,
    struct_from_columns,
    text_from_codes,
)
from pyoctlike.values import (
    EMPTY,
    Cell,
    Instance,
    Object,
    OctaveError,
    Sparse,
    Struct,
    Text,
    Value,
    decode,
    elements,
    encode,
    field_names,
    from_array,
    warn,
)
from pyoctlike.values.array_types import Elements, Numbers

# The types of data elements, and the classes of arrays.
_INT8, _INT32, _UINT32, _MATRIX, _COMPRESSED, _UTF8, _UTF16, _UTF32 = 1, 5, 6, 14, 15, 16, 17, 18
_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8"}
_TYPES |= {13: "u8", _UTF8: "u1", _UTF16: "u2", _UTF32: "u4"}
_CELL, _STRUCT, _OBJECT, _CHAR, _SPARSE = 1, 2, 3, 4, 5
_CLASSES = dict(enumerate(["f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"], 6))
_TYPE_CODES = {np.dtype(name): code for code, name in _TYPES.items() if code < _UTF8}
_CLASS_CODES = {np.dtype(name): code for code, name in _CLASSES.items()}
_IS_COMPLEX, _IS_GLOBAL, _IS_LOGICAL = 0x800, 0x400, 0x200

HEADER = b"MATLAB 5.0 MAT-file, written by pyoctlike".ljust(116) + bytes(8) + b"\x00\x01IM"

# The flags, two lengths and no name, each with its tag.
_PLAIN_HEADING = 40
_headings: dict[tuple[str, bytes], tuple[int, list[int], str]] = {}


class _MatlabObject(Exception):
    pass


def recognises(content: bytes) -> bool:
    return content[124:128] in (b"\x00\x01IM", b"\x01\x00MI")


def read(content: bytes) -> Iterator[Variable]:
    file = Cursor(content, "<" if content[126:128] == b"IM" else ">", len(HEADER))
    # Files that went through a text transfer may have a line end after their last variable.
    while content[file.at : file.at + 8].strip():
        source = file
        if _type_at(file) == _COMPRESSED:
            source = Cursor(zlib.decompress(_data_element(file)[1]), file.order)
        if _type_at(source) != _MATRIX:
            raise ValueError("it holds something other than a variable")
        try:
            variable = _next_variable(source)
        except _MatlabObject as skipped:
            warn(
                f"load: skipping over '{skipped}', a MATLAB object; save it as arrays or structs",
                UNREADABLE,
            )
            continue
        if variable.name:
            yield variable


def _data_element(source: Cursor) -> tuple[int, memoryview]:
    kind = source.integer()
    if size := kind >> 16:
        return kind & 0xFFFF, source.take(4)[:size]
    size = source.integer() & 0xFFFFFFFF
    body = source.take(size)
    source.at += 0 if kind == _COMPRESSED else -size % 8
    return kind, body


def _type_at(source: Cursor) -> int:
    return Cursor(source.content, source.order, source.at).integer() & 0xFFFF


def _next_variable(source: Cursor) -> Variable:
    size = source.integers(2)[1] & 0xFFFFFFFF
    start, source.at = source.at, source.at + size + -size % 8
    body = Cursor(source.content[start : start + size], source.order)
    if size and not body.has_more:
        raise ValueError("it ends too soon")
    variable = _variable(body)
    # Octave overstates the size of some small char arrays, and of whatever holds them.
    if isinstance(variable.value, Text | Cell | Struct | Instance):
        source.at = start + body.at
    elif start + size > len(source.content):
        raise ValueError("it ends too soon")
    return variable


def _numbers(source: Cursor) -> Numbers:
    kind, body = _data_element(source)
    if kind not in _TYPES:
        raise ValueError(f"it holds data of the unknown type {kind}")
    dtype = in_order(_TYPES[kind], source.order)
    return np.frombuffer(body, dtype, len(body) // dtype.itemsize)


def _integers(source: Cursor) -> Any:
    found = _numbers(source)
    if found.dtype.kind == "f":
        raise ValueError("a size or an index is not an integer")
    return found


def _variable(source: Cursor) -> Variable:
    if not source.has_more:
        return Variable("", EMPTY)
    # The elements of a cell or struct have few different headings.
    key = (source.order, bytes(source.content[:_PLAIN_HEADING]))
    if key in _headings:
        flags, shape, name = _headings[key]
        source.at = _PLAIN_HEADING
    else:
        flags = int(_integers(source)[0])
        shape = [] if flags & 0xFF == 17 else _integers(source).tolist()
        name = decode(_numbers(source).tobytes()).rstrip("\0")
        if source.at == _PLAIN_HEADING and len(_headings) < 1000:
            _headings[key] = flags, shape, name
    try:
        return Variable(name, _value(source, flags, shape), bool(flags & _IS_GLOBAL))
    except _MatlabObject:
        raise _MatlabObject(name) from None


def _value(source: Cursor, flags: int, shape: list[int]) -> Value:
    kind = flags & 0xFF
    if kind in (16, 17):
        raise _MatlabObject
    count = element_count(shape)
    if kind == _CELL:
        return Cell([_next_variable(source).value for _ in range(count)], shape)
    if kind in (_STRUCT, _OBJECT):
        class_name = decode(bytes(_data_element(source)[1])) if kind == _OBJECT else ""
        width, block = int(_integers(source)[0]), _numbers(source).tobytes()
        starts = range(0, len(block), max(width, 1))
        names = [decode(block[at : at + width].partition(b"\0")[0]) for at in starts]
        items = [_next_variable(source).value for _ in range(count * len(names))]
        found = struct_from_columns({n: items[i :: len(names)] for i, n in enumerate(names)}, shape)
        return _object(class_name, found) if class_name else found
    if kind == _CHAR:
        return text_from_codes(_integers(source), shape)
    # Octave labels a sparse logical as uint8; its row indices give it away.
    if kind == _SPARSE or (flags & _IS_LOGICAL and _type_at(source) == _INT32):
        rows, starts = _integers(source), _integers(source)
        used = int(starts[-1])
        if flags & _IS_LOGICAL:
            return sparse_value(np.ones(len(rows[:used]), bool), rows[:used], starts, shape)
        data = _numbers(source)[:used].astype(float)
        if flags & _IS_COMPLEX:
            data = joined(data, _numbers(source)[:used])
        return sparse_value(data, rows[:used], starts, shape)
    if kind not in _CLASSES:
        raise ValueError(f"it holds an array of the unknown class {kind}")
    array = shaped(_numbers(source), shape, bool if flags & _IS_LOGICAL else _CLASSES[kind])
    if flags & _IS_COMPLEX:
        array = joined(array, shaped(_numbers(source), shape, array.dtype))
    return from_array(array)


def _object(class_name: str, fields: Struct) -> Value:
    from pyoctlike.library.storage.objects import has_class, loaded_object

    if has_class(class_name):
        return loaded_object(class_name, fields)
    warn(f"load: an object of the class '{class_name[:40]}' has been converted to a struct")
    return fields


def write(variables: Iterable[Variable], *, compressed: bool) -> bytes:
    """The variables, without the header."""
    parts = []
    for name, value, is_global in variables:
        element = _matrix(value, name, _IS_GLOBAL * is_global)
        if compressed:
            packed = zlib.compress(element)
            element = struct.pack("<II", _COMPRESSED, len(packed)) + packed
        parts.append(element)
    return b"".join(parts)


def _tagged(kind: int, *parts: bytes) -> bytes:
    size = sum(map(len, parts))
    if size >= 2**32:
        raise OctaveError("save: a MAT file cannot hold a variable of over 4 GB; use -binary")
    if 0 < size <= 4:
        return struct.pack("<HH4s", kind, size, b"".join(parts))
    return b"".join([struct.pack("<II", kind, size), *parts, bytes(-size % 8)])


def _data(array: Elements) -> list[bytes]:
    if array.dtype.kind == "c":
        return _data(array.real) + _data(array.imag)
    array = array.view(np.uint8) if array.dtype.kind == "b" else array
    little = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return [_tagged(_TYPE_CODES[array.dtype], little.tobytes(order="F"))]


def _matrix(value: Value, name: str = "", flags: int = 0) -> bytes:
    class_name = []
    if type(value) is Instance:
        from pyoctlike.library.storage.objects import saved_fields

        class_name, value = [_tagged(_INT8, encode(value._class_name))], saved_fields(value)
    elif isinstance(value, Object):
        raise cannot_save(value, "a MAT file")
    array, capacity = value.array, 0
    shape: tuple[int, ...] = array.shape
    flags |= {"c": _IS_COMPLEX, "b": _IS_LOGICAL}.get(array.dtype.kind, 0)
    if isinstance(value, Cell):
        kind, parts = _CELL, [_matrix(item) for item in elements(value)]
    elif isinstance(value, Struct):
        names = [encode(each) for each in field_names(value)]
        width = max([63, *map(len, names)]) + 1
        kind = _OBJECT if class_name else _STRUCT
        parts = [*class_name, _tagged(_INT32, struct.pack("<i", width))]
        parts.append(_tagged(_INT8, *(each.ljust(width, b"\0") for each in names)))
        parts += [_matrix(item) for record in elements(value) for item in record.values()]
    elif isinstance(value, Text):
        content = array.tobytes(order="F")
        kind, parts = _CHAR, [_tagged(_UTF8, content)]
        text = content.decode(errors="replace")
        if shape == (1, len(content)) and not text.isascii() and text.encode() == content:
            units = text.encode("utf-16-le")
            shape, parts = (1, len(units) // 2), [_tagged(_UTF16, units)]
    elif isinstance(value, Sparse):
        array = value.array.sorted_indices()
        kind, capacity = _SPARSE, max(array.nnz, 1)
        parts = _data(array.indices.astype(np.int32)) + _data(array.indptr.astype(np.int32))
        parts += _data(array.data)
    else:
        kind = _CLASS_CODES[np.dtype("u1") if array.dtype.kind == "b" else array.real.dtype]
        parts = _data(array)
    return _tagged(_MATRIX, _heading(flags | kind, capacity, shape, name), *parts)


@lru_cache(maxsize=256)
def _heading(flags: int, capacity: int, shape: tuple[int, ...], name: str) -> bytes:
    return (
        _tagged(_UINT32, struct.pack("<II", flags, capacity))
        + _tagged(_INT32, np.array(shape, "<i4").tobytes())
        + _tagged(_INT8, encode(name))
    )
