"""MAT files of version 7.3: HDF5 whose attributes give each node's MATLAB class."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import h5py
import numpy as np

from pyoctlike.library.storage import hdf5, octave_hdf5
from pyoctlike.library.storage.common import (
    Variable,
    element_count,
    sparse_value,
    struct_from_columns,
    text_from_codes,
)
from pyoctlike.library.storage.hdf5 import Node, Unreadable, member
from pyoctlike.library.storage.octave_types import handle_value
from pyoctlike.values import DTYPES, EMPTY, Cell, Struct, Text, Value, from_array, trimmed, warn

# The values of the attribute MATLAB_object_decode.
_FUNCTION_HANDLE, _OLD_OBJECT = 1, 2
# They hold the elements of cells, and the insides of objects.
_HIDDEN = ("#refs#", "#subsystem#")


def read(file: h5py.File, is_wanted: Callable[[str], bool]) -> Iterator[Variable]:
    names = {key: key for key in file if key not in _HIDDEN and is_wanted(key)}
    for name, value, node in hdf5.variables_in(file, names, partial(_value, file)):
        yield Variable(name, value, bool(node.attrs.get("MATLAB_global", 0)))


def _value(file: h5py.File, node: Node, place: str) -> Value:
    attributes = dict(node.attrs)
    if "MATLAB_class" not in attributes:
        return octave_hdf5.plain_value(node, place)
    kind = hdf5.text_of(attributes["MATLAB_class"])
    decoding = attributes.get("MATLAB_object_decode")
    if decoding == _FUNCTION_HANDLE:
        return _handle(file, node, place)
    if decoding == _OLD_OBJECT:
        warn(f"load: '{place}', an object of class {kind}, has been converted to a structure")
        kind = "struct"
    elif kind == "canonical empty":
        return EMPTY
    elif decoding or kind not in (*DTYPES, "char", "cell", "struct"):
        raise Unreadable(f"a MATLAB object of class {kind}")
    if attributes.get("MATLAB_empty"):
        return _empty(kind, hdf5.whole_numbers(node).tolist(), _field_names(file, attributes))
    if "MATLAB_sparse" in attributes:
        return _sparse(node, kind, int(attributes["MATLAB_sparse"]))
    if kind == "struct":
        return _struct(file, node, _field_names(file, attributes) or list(node), place)
    if kind == "cell":
        return Cell(*_referred(file, node, lambda at: f"{place}{{{at}}}"))
    array = hdf5.number_array(node)
    if kind == "char":
        return text_from_codes(array.ravel(order="F"), list(array.shape))
    return from_array(array if array.dtype.kind == "c" else array.astype(DTYPES[kind], copy=False))


def _empty(kind: str, shape: list[int], fields: list[str]) -> Value:
    """A struct without fields is stored as an empty too, whatever its size."""
    shape = list(trimmed(shape))
    if kind == "struct":
        return struct_from_columns({name: [] for name in fields}, shape)
    if element_count(shape):
        raise ValueError(f"an empty array has the size {shape}")
    if kind == "cell":
        return Cell([], shape)
    if kind == "char":
        return Text.of(np.zeros(shape, np.uint8))
    return from_array(np.zeros(shape, DTYPES[kind]))


def _sparse(group: Node, kind: str, height: int) -> Value:
    starts = hdf5.whole_numbers(member(group, "jc"))
    data: Any = np.zeros(0)
    rows = np.zeros(0, np.int64)
    if starts[-1]:
        data = hdf5.number_array(member(group, "data")).ravel()[: starts[-1]]
        rows = hdf5.whole_numbers(member(group, "ir"))[: starts[-1]]
    data = data.astype(bool if kind == "logical" else np.result_type(data, float))
    return sparse_value(data, rows, starts, (height, len(starts) - 1))


def _field_names(file: h5py.File, attributes: dict[str, Any]) -> list[str]:
    """In their order. A list that is too long for an attribute is a dataset of its own."""
    names = attributes.get("MATLAB_fields", ())
    if isinstance(names, h5py.Reference):
        names = file[names][()]
    return [hdf5.text_of(each.tobytes()) for each in names]


def _referred(
    file: h5py.File, node: Node, place_of: Callable[[int], str]
) -> tuple[list[Value], tuple[int, ...]]:
    references, reader = hdf5.in_octave_order(hdf5.contents(node)), partial(_value, file)
    values = [
        hdf5.part(partial(file.__getitem__, reference), place_of(at), reader)
        for at, reference in enumerate(references.ravel(order="F"), 1)
    ]
    return values, references.shape


def _struct(file: h5py.File, group: Node, names: list[str], place: str) -> Value:
    """Each field of a struct array is an array of references, which has no class of its own."""
    first = member(group, names[0]) if names else None
    is_array = isinstance(first, h5py.Dataset) and "MATLAB_class" not in first.attrs
    if not (first is not None and is_array and h5py.check_ref_dtype(first.dtype)):
        reader = partial(_value, file)
        return Struct(
            {n: hdf5.part(partial(member, group, n), f"{place}.{n}", reader) for n in names}
        )
    columns = {}
    for name in names:
        place_of = partial("{0}({2}).{1}".format, place, name)
        columns[name], shape = _referred(file, member(group, name), place_of)
    return struct_from_columns(columns, shape)


def _handle(file: h5py.File, group: Node, place: str) -> Value:
    """An anonymous function keeps its variables in a MATLAB object."""
    details = member(group, "function_handle")
    kind, name = (str(_value(file, member(details, key), place)) for key in ("type", "function"))
    if kind != "simple":
        raise Unreadable(f"a MATLAB function handle of the kind '{kind}'")
    return handle_value(name, {})
