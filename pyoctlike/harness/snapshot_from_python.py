"""Describe Python's values, whether Octave's own kinds or plain NumPy, for comparison."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np

from pyoctlike import values
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    Object,
    SparseArray,
    StructArray,
    describe_text,
)

# The same as in driver/pyoctlike_describe.m. Other objects are compared by class alone.
_PROPERTIES = {
    "MException": ("identifier", "message"),
    "containers.Map": ("KeyType", "ValueType", "keys", "values"),
}


def describe(value: Any) -> Description:
    return _describe_octave(value) if isinstance(value, values.Value) else _describe_plain(value)


def is_octave_array(value: Any) -> bool:
    """Cells and structs are too, but not handles, maps and other objects."""
    return isinstance(value, values.Value) and not isinstance(value, values.Handle | values.Object)


def _describe_octave(value: Any) -> Description:
    class_name = values.class_of(value)
    if isinstance(value, values.Handle):
        return Object(class_name, {"text": describe_text(values.handle_source(value))})
    if isinstance(value, values.Object):
        names = _PROPERTIES.get(class_name, ())
        return Object(class_name, {name: describe(value.field(name)) for name in names})
    array = value.array
    if isinstance(value, values.Sparse):
        stored = array.tocoo()
        stored.sum_duplicates()
        positions = stored.row.astype(np.int64) + stored.col.astype(np.int64) * array.shape[0]
        return SparseArray(class_name, array.shape, positions, stored.data)
    if isinstance(value, values.Cell):
        return CellArray(array.shape, [describe(item) for item in array.ravel("F")])
    if isinstance(value, values.Struct):
        records = array.ravel("F")
        names = tuple(values.field_names(value))
        columns = {name: [describe(record[name]) for record in records] for name in names}
        return StructArray(array.shape, columns)
    return Array(class_name, np.array(array))


def _describe_plain(value: Any) -> Description:
    """Python's conventions: None is [], int is double, a list or tuple is a row of cells."""
    if value is None:
        return Array("double", np.zeros((0, 0)))
    if isinstance(value, str):
        return describe_text(value)
    if type(value) in (int, Fraction, Decimal):
        value = float(value)
    elif isinstance(value, SimpleNamespace):
        value = vars(value)
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return StructArray((1, 1), {str(name): [describe(item)] for name, item in value.items()})
    if isinstance(value, list | tuple):
        return CellArray((1, len(value)), [describe(item) for item in value])
    if hasattr(value, "tocsc"):
        return describe(values.wrap(value))
    array = np.array(value)
    if array.ndim and array.dtype.kind in "OU":
        shape = array.shape if array.ndim > 1 else (1, array.size)
        return CellArray(shape, [describe(item) for item in array.ravel("F")])
    if array.dtype == np.int_:
        array = array.astype(float)
    if array.dtype not in values.classes.CLASS_NAMES:
        return Object(type(value).__name__, {})
    return Array(
        values.classes.CLASS_NAMES[array.dtype], array if array.ndim else array[None, None]
    )
