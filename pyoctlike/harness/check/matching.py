"""Whether a port's value is Octave's, allowing for what is only Python's way of writing it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pyoctlike.harness.check.calls import Call, handle_parts
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.stand_ins import DRAWING
from pyoctlike.harness.comparison import Comparison, Difference, Rules, parts_of, summary
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    Object,
    Shape,
    SparseArray,
    StructArray,
)

# Room for another order of summation or another formula, and none for a mistake.
DEFAULT_TOLERANCE = 1e-10

# Stands, on both sides, for an output that the port does not give.
ABSENT = Object("nothing", {})

NOT_RETURNED = "not returned"

Pair = tuple[Description, Description]


def is_numeric(value: Description) -> bool:
    return isinstance(value, Array) and value.class_name != "char"


def is_vector(shape: Shape) -> bool:
    return len(shape) == 1 or (len(shape) == 2 and 1 in shape)


def is_whole(data: np.ndarray) -> bool:
    return data.dtype.kind != "c" and bool(
        np.all(np.isfinite(data) & (data == np.trunc(data * 1.0)))
    )


def is_comparable(value: Description) -> bool:
    """Functions and figures are not."""
    if isinstance(value, Array):
        return not (value.data.size and np.all(value.data == DRAWING))
    if isinstance(value, Object):
        return value.class_name == "containers.Map"
    return handle_parts(value) is None


def comparable_outputs(call: Call) -> list[int]:
    return [index for index, value in enumerate(call.outputs) if is_comparable(value)]


def fitted(expected: Description, actual: Description) -> Pair:
    """Both values in one class and layout, if they differ in no more than that.

    Numbers are numbers, whatever their type. A flat array or a list is a row or a column, any
    array of one element a scalar, and a dict a struct or a map, in any order.
    """
    if not is_comparable(expected):
        return expected, expected
    if isinstance(expected, Object) and isinstance(actual, StructArray):
        return fitted(_map_as_struct(expected), actual)
    if isinstance(expected, SparseArray) != isinstance(actual, SparseArray):
        expected, actual = _full(expected), _full(actual)
    if is_numeric(expected) and isinstance(actual, CellArray):
        actual = _stacked(actual)
    if is_numeric(expected) and is_numeric(actual):
        assert isinstance(expected, Array) and isinstance(actual, Array)
        return _in_one_class(expected, actual)
    if isinstance(expected, StructArray) and isinstance(actual, CellArray):
        actual = _as_struct_array(actual, list(expected.fields))
    if isinstance(expected, Array) and isinstance(actual, Array):
        return (
            (expected, expected)
            if expected.data.size == 0 == actual.data.size
            else (expected, actual)
        )
    if not _same_layout(expected.shape, actual.shape):
        return expected, actual
    if isinstance(expected, CellArray) and isinstance(actual, CellArray):
        wanted, got = _fitted_items(expected.items, actual.items)
        return CellArray(expected.shape, wanted), CellArray(expected.shape, got)
    if isinstance(expected, StructArray) and isinstance(actual, StructArray):
        if set(expected.fields) != set(actual.fields):
            return expected, actual
        both = {
            name: _fitted_items(each, actual.fields[name]) for name, each in expected.fields.items()
        }
        one, other = ({name: pair[side] for name, pair in both.items()} for side in (0, 1))
        return StructArray(expected.shape, one), StructArray(expected.shape, other)
    return expected, actual


def compare_loosely(
    name: str, expected: Description, actual: Description, rules: Rules
) -> Comparison:
    comparison = Comparison(rules, tolerance=rules.tolerance.relative)
    comparison.add_variable(name, *fitted(expected, actual))
    return comparison


def agree(expected: Description, actual: Description, rules: Rules) -> bool:
    return not compare_loosely("", expected, actual, rules).differences


def compare_outputs(
    function: MFunction, call: Call, outputs: Sequence[Description], rules: Rules
) -> Comparison:
    """A port must give the outputs that were asked for. Any more that it gives count too."""
    comparison = Comparison(rules, tolerance=rules.tolerance.relative)
    for index in comparable_outputs(call):
        name, expected = function.output(index), call.outputs[index]
        if index < len(outputs):
            comparison.add_variable(name, *fitted(expected, outputs[index]))
        elif index < max(call.nargout, 1):
            count = f"{len(outputs)} value{'s' * (len(outputs) != 1)}" if outputs else "None"
            comparison.differences.append(
                Difference(name, NOT_RETURNED, summary(expected), f"returns {count}")
            )
    return comparison


def leaves(value: Description, place: str = "") -> Iterator[tuple[str, Description]]:
    """The innermost values of cells and structs, each with the index that reaches it."""
    if not (parts := parts_of(value)):
        yield place, value
    for step, part in parts.items():
        yield from leaves(part, place + step)


def _same_layout(one: Shape, other: Shape) -> bool:
    same_count = math.prod(one) == math.prod(other)
    return one == other or (same_count and (0 in one or (is_vector(one) and is_vector(other))))


def _fitted_items(
    expected: list[Description], actual: list[Description]
) -> tuple[list[Description], list[Description]]:
    pairs = list(map(fitted, expected, actual))
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _in_one_class(expected: Array, actual: Array) -> Pair:
    wanted, got = expected.data, actual.data
    if wanted.size == got.size and (got.size <= 1 or (got.ndim == 1 and is_vector(wanted.shape))):
        got = got.reshape(wanted.shape)
    if wanted.dtype == got.dtype:
        return expected, replace(actual, data=got)
    is_single = expected.class_name == "single"
    dtype = np.dtype(np.float32 if is_single else np.float64)
    if np.iscomplexobj(wanted) or np.iscomplexobj(got):
        dtype = np.result_type(dtype, np.complex64)
    name = "single" if is_single else "double"
    return Array(name, wanted.astype(dtype, copy=False)), Array(name, got.astype(dtype, copy=False))


def _full(value: Description) -> Description:
    if not isinstance(value, SparseArray):
        return value
    data = np.zeros(math.prod(value.shape), value.data.dtype)
    data[value.positions] = value.data
    return Array(value.class_name, data.reshape(value.shape, order="F"))


def _stacked(listed: CellArray) -> Description:
    """A list of numbers, or of rows, as an array."""
    rows = [_stacked(item) if isinstance(item, CellArray) else item for item in listed.items]
    arrays = [row.data.squeeze() for row in rows if isinstance(row, Array) and is_numeric(row)]
    if len(arrays) < len(rows) or len({each.shape for each in arrays}) > 1:
        return listed
    return Array("double", np.array(arrays) * 1.0)


def _as_struct_array(listed: CellArray, names: list[str]) -> Description:
    records = [item.fields for item in listed.items if isinstance(item, StructArray)]
    if len(records) < len(listed.items) or any(set(each) != set(names) for each in records):
        return listed
    return StructArray(listed.shape, {name: [each[name][0] for each in records] for name in names})


def _map_as_struct(value: Object) -> StructArray:
    def key_text(key: Description) -> str:
        assert isinstance(key, Array)
        return key.data.tobytes().decode() if key.class_name == "char" else f"{key.data.item():g}"

    keys, values = (parts_of(value.properties[name]).values() for name in ("keys", "values"))
    return StructArray((1, 1), {key_text(k): [v] for k, v in zip(keys, values, strict=True)})
