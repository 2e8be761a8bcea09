"""Octave's HDF5 files, where a value is a group of a "type" and a "value", and other programs'."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import h5py
import numpy as np

from pyoctlike.library.storage import hdf5
from pyoctlike.library.storage import octave_types as types
from pyoctlike.library.storage.common import Variable, element_count, sparse_value
from pyoctlike.library.storage.hdf5 import Node, Unreadable, member
from pyoctlike.values import (
    Cell,
    OctaveError,
    Struct,
    Value,
    colon,
    elements,
    encode,
    from_array,
    handle_source,
    text_from_rows,
    trimmed,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.errors import Unsupported

_IS_VALUE, _IS_EMPTY, _IS_GLOBAL = "OCTAVE_NEW_FORMAT", "OCTAVE_EMPTY_MATRIX", "OCTAVE_GLOBAL"
_RANGE = np.dtype([("base", float), ("limit", float), ("increment", float)])
_CAPTURED = "symbol table"


def read(file: h5py.File, is_wanted: Callable[[str], bool]) -> Iterator[Variable]:
    names = {key: name for key, name in _valid_names(file).items() if is_wanted(name)}
    for name, value, node in hdf5.variables_in(file, names, _value):
        yield Variable(name, value, _IS_GLOBAL in node.attrs)


def _valid_names(group: h5py.Group) -> dict[str, str]:
    """Other programs' names need not be Octave's. Two that come out alike are told apart."""
    names, taken = {}, set(group)
    for key in group:
        name = re.sub(r"\A(?=\d)|\W", "_", key, flags=re.ASCII)
        while name != key and name in taken:
            name += "_"
        taken.add(name)
        names[key] = name
    return names


def _members(group: h5py.Group, names: Mapping[str, str], place: str) -> dict[str, Value]:
    return {
        name: hdf5.part(partial(member, group, key), f"{place}.{name}", _value)
        for key, name in names.items()
    }


def plain_value(node: Node, place: str) -> Value:
    """A node that neither Octave nor MATLAB has labelled."""
    if isinstance(node, h5py.Group):
        return Struct(_members(node, _valid_names(node), place))
    if h5py.check_string_dtype(node.dtype) and node.ndim < 2:
        return text_from_rows(map(hdf5.text_of, hdf5.contents(node).ravel().tolist()))
    array = hdf5.number_array(node)
    return from_array(array.astype({"f": float, "c": complex}.get(array.dtype.kind, array.dtype)))


def _string(group: Node, name: str) -> str:
    return hdf5.text_of(hdf5.contents(member(group, name)).item())


def _value(node: Node, place: str) -> Value:
    if _IS_VALUE not in node.attrs:
        return plain_value(node, place)
    name = _string(node, "type")
    try:
        form, dtype = types.form_and_dtype(name)
    except Unsupported:
        raise Unreadable(f"a value of the type '{name[:40]}'") from None
    held = member(node, "value")
    is_empty = _IS_EMPTY in node.attrs
    shape = trimmed(hdf5.whole_numbers(held).tolist()) if is_empty else ()
    if is_empty and element_count(shape):
        raise ValueError(f"an empty array has the size {list(shape)}")
    match form:
        case "cell" if is_empty:
            return Cell([], shape)
        case "cell":
            return _cell(held, place)
        case "struct" | "scalar struct":
            return types.struct_value(_members(held, {k: k for k in held}, place), (1, 1), form)
        case "class":
            fields = member(held, "value")
            members = _members(fields, {k: k for k in fields}, place)
            return types.object_value(_string(held, "classname"), members)
        case "double_range":
            base, limit, increment = hdf5.contents(held).item()
            return colon(base, increment, limit)
        case "sparse matrix" if is_empty:
            return sparse_value(np.zeros(0, dtype), *_no_entries(shape[1]), shape)
        case "sparse matrix":
            size = [hdf5.whole_numbers(member(held, key)).item() for key in ("nr", "nc")]
            rows, starts = (hdf5.whole_numbers(member(held, key)) for key in ("ridx", "cidx"))
            data = hdf5.number_array(member(held, "data")).ravel().astype(dtype)
            return sparse_value(data[: starts[-1]], rows[: starts[-1]], starts, size)
        case "function handle" if _string(held, "nm") != types.ANONYMOUS:
            return types.handle_value(_string(held, "nm"), {})
        case "function handle":
            table = held.get(_CAPTURED, {})
            captured = {key: _value(member(table, key), place) for key in table}
            return types.handle_value(_string(held, "fcn"), captured)
    array = (
        np.zeros(shape, dtype) if is_empty else hdf5.number_array(held).astype(dtype, copy=False)
    )
    return types.text_value(array, name) if form == "string" else from_array(array)


def _no_entries(width: int) -> tuple[Any, Any]:
    return np.zeros(0, np.int64), np.zeros(width + 1, np.int64)


def _cell(group: Node, place: str) -> Cell:
    shape = hdf5.whole_numbers(member(group, "dims")).tolist()[::-1]
    keys = sorted((key for key in group if key != "dims"), key=lambda key: int(key[1:]))
    if len(keys) != element_count(shape):
        raise ValueError(f"{len(keys)} elements do not fill a cell of size {shape}")
    places = enumerate(keys, 1)
    items = [hdf5.part(partial(member, group, k), f"{place}{{{at}}}", _value) for at, k in places]
    return Cell(items, trimmed(shape))


def write(variables: Iterable[Variable], *, as_floats: bool) -> bytes:
    """The whole file."""
    content = io.BytesIO()
    with h5py.File(content, "w") as file:
        for name, value, is_global in {each.name: each for each in variables}.values():
            _write(file, name, value, as_floats)
            if is_global:
                file[name].attrs[_IS_GLOBAL] = np.uint8(1)
    return content.getvalue()


def _write_string(group: h5py.Group, name: str, text: str) -> None:
    """Octave needs the closing zero, and a type that promises it."""
    content = np.array(encode(text), f"S{len(encode(text)) + 1}")
    kind = h5py.h5t.C_S1.copy()
    kind.set_size(content.itemsize)
    group.create_dataset(name, (), h5py.Datatype(kind))[()] = content


def _stored(array: Elements, as_floats: bool) -> Any:
    if as_floats and array.dtype.kind in "fc":
        narrow = array.astype(np.float32 if array.dtype.kind == "f" else np.complex64)
        array = narrow if (np.isinf(narrow) == np.isinf(array)).all() else array
    array = np.ascontiguousarray(array.T)
    if array.dtype.kind == "c":
        return array.view([("real", array.real.dtype), ("imag", array.real.dtype)])
    return array.view(np.uint8) if array.dtype.kind == "b" else array


def _write(parent: h5py.Group, key: str, value: Any, as_floats: bool) -> None:
    name = types.saved_type(value).replace("diagonal ", "").replace("permutation ", "")
    form, dtype = types.form_and_dtype(name)
    if key == "." or "/" in key or not key:
        raise OctaveError(f"save: HDF5 cannot hold the name '{key}'")
    group = parent.create_group(key)
    group.attrs[_IS_VALUE] = np.uint8(1)
    _write_string(group, "type", name)
    members: Mapping[str, Value] = {}
    if form == "function handle":
        held, source = group.create_group("value"), handle_source(value)
        _write_string(held, "nm", types.ANONYMOUS if source.startswith("@") else source)
        if source.startswith("@"):
            _write_string(held, "fcn", source)
            if members := types.captured_by(value):
                held.attrs["SYMBOL_TABLE"] = np.int64(len(members))
                held = held.create_group(_CAPTURED)
    elif form == "class":
        _write_string(held := group.create_group("value"), "classname", value._class_name)
        held, members = held.create_group("value"), types.object_members(value)
    elif form in ("struct", "scalar struct"):
        held, members = group.create_group("value"), types.struct_members(value)
        if not members and form == "struct":
            raise OctaveError("save: HDF5 cannot hold a struct array without fields")
    elif 0 in value.array.shape:
        group.attrs[_IS_EMPTY] = np.uint8(1)
        group["value"] = np.array(value.array.shape, np.int64)
    elif form == "cell":
        held, items = group.create_group("value"), elements(value)
        held["dims"] = np.array(value.array.shape[::-1], np.int64)
        members = {f"_{at:0{len(str(len(items)))}}": item for at, item in enumerate(items)}
    elif form == "sparse matrix":
        held, matrix = group.create_group("value"), value.array.sorted_indices()
        held["nr"], held["nc"], held["nz"] = np.array([*matrix.shape, matrix.nnz], np.int64)
        held["cidx"] = matrix.indptr.astype(np.int64)[:, None]
        held["ridx"] = matrix.indices.astype(np.int64)[:, None]
        held["data"] = _stored(matrix.data[None, :], as_floats)
    elif form == "double_range":
        group["value"] = np.array(tuple(types.range_parts(value)), _RANGE)
        group["value"].attrs["OCTAVE_RANGE_NELEM"] = np.int64(value.array.size)
    elif form == "scalar":
        scalar = value.array.astype(float) if dtype.kind == "b" else value.array
        group["value"] = _stored(scalar, False).reshape(())
    else:
        array = value.array.view(np.int8) if form == "string" else value.array
        group["value"] = _stored(array, as_floats)
    for field, item in members.items():
        _write(held, field, item, as_floats)
