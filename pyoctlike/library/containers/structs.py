"""Structs."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from math import prod
from operator import delitem, itemgetter

import numpy as np

from pyoctlike.library.arguments.reading import (
    is_cellstr,
    number_argument,
    text_argument,
    texts_argument,
)
from pyoctlike.library.containers.cells import cell_of
from pyoctlike.library.data_types.predicates import kind_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    FALSE,
    TRUE,
    Cell,
    Instance,
    Object,
    OctaveError,
    Struct,
    Text,
    Value,
    class_of,
    elements,
    field_names,
    first_value,
    has_numbers,
    invalid_call,
    shape_of,
    stored,
    struct_array,
    trimmed,
    type_name,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.chains import Step, follow
from pyoctlike.values.columns import Columns
from pyoctlike.values.containers import (
    ValueList,
    columns_of,
    filled,
    known_fields,
    object_array,
    struct_of_columns,
)
from pyoctlike.values.paths import DELETE, write
from pyoctlike.values.substructs import steps_described_by

_PRIVATE_TOO = (
    "struct: converting a classdef object into a struct overrides the access restrictions defined "
    "for properties. All properties are returned, including private and protected ones."
)


def _from_columns(columns: Mapping[str, Elements], shape: Sequence[int]) -> Struct:
    """A struct array that adopts each field's values, a flat ndarray."""
    return struct_of_columns(Columns(columns, trimmed(shape)))


def _with_fields(source: Struct, names: Sequence[str]) -> Struct:
    if columns := columns_of(source):
        return struct_of_columns(columns.only(names))
    records = elements(source)
    if len(records) == 1:
        return Struct.of(filled((1, 1), {name: records[0][name] for name in names}))
    fields = {
        name: np.fromiter(map(itemgetter(name), records), object, len(records)) for name in names
    }
    return _from_columns(fields, source.array.shape)


@builtin(keeps_sparse=True, result="struct", traits="new", numpy="struct")
def struct(*pairs: Value) -> Value:
    """struct(name, value, ...): a struct; values that are cells make a struct array."""
    if len(pairs) == 1:
        if isinstance(pairs[0], Struct):
            return pairs[0]
        if type(source := pairs[0]) is Instance:
            if type_name(source) == "object":
                warn(_PRIVATE_TOO, "Octave:classdef-to-struct")
            return source._detail.as_struct(source)
        if isinstance(pairs[0], Object) and hasattr(pairs[0], "_properties"):
            raise unsupported(f"struct of a {class_of(pairs[0])}")
        if class_of(pairs[0]) == "double" and pairs[0].array.shape == (0, 0):
            return struct_array([], (0, 0), [])
    if len(pairs) % 2 or not all(
        isinstance(name, Text) and len(name.array) <= 1 for name in pairs[::2]
    ):
        raise OctaveError('struct: additional arguments must occur as "field", VALUE pairs')
    record: dict[str, Value] = {}
    varying: dict[str, Elements] = {}
    shape, sized_by = (1, 1), 0
    for at in range(1, len(pairs), 2):
        name, value = str(pairs[at - 1]), pairs[at]
        varying.pop(name, None)
        if type(value) is not Cell:
            record[name] = stored(value)
        elif value.array.size == 1:
            record[name] = value.array.item()
        elif sized_by and value.array.shape != shape:
            raise OctaveError(
                f"struct: dimensions of parameter {sized_by} do not match those of "
                f"parameter {at + 1}"
            )
        else:
            shape, sized_by = value.array.shape, sized_by or at + 1
            record[name], varying[name] = value, value.array.ravel("F")
    if not sized_by:
        return Struct.of(filled((1, 1), record))
    columns = {
        name: varying[name] if name in varying else filled((prod(shape),), item)
        for name, item in record.items()
    }
    return _from_columns(columns, shape)


@builtin(numpy="fields")
def fieldnames(source: Value) -> Value:
    """fieldnames(s): a column of the names of a struct's fields, or an object's properties."""
    if isinstance(source, Struct):
        names = field_names(source)
    elif isinstance(source, Object) and hasattr(source, "_properties"):
        names = list(source._properties)
    else:
        raise OctaveError("fieldnames: Invalid input argument")
    return cell_of(list(map(Text, names)), (len(names), 1))


@builtin(keeps_sparse=True, numpy="fields")
def numfields(source: Value) -> Result:
    """numfields(s): how many fields a struct has."""
    if not isinstance(source, Struct):
        raise OctaveError("numfields: argument must be a struct")
    return len(field_names(source))


def _has_field(source: object, name: object) -> Value | None:
    if type(source) is Struct and type(name) is Text:
        return TRUE if str(name) in known_fields(source) else FALSE
    return None


@builtin(on_two=_has_field, keeps_sparse=True, numpy="isfield")
def isfield(source: Value, name: Value) -> Result:
    """isfield(s, name), isfield(s, names): whether s is a struct with such a field."""
    if not isinstance(source, Struct):
        return False
    known = known_fields(source)
    if isinstance(name, Cell):
        found = [isinstance(each, Text) and str(each) in known for each in elements(name)]
        return np.array(found, bool).reshape(name.array.shape, order="F")
    return isinstance(name, Text) and str(name) in known


@builtin(numpy="rmfield")
def rmfield(source: Value, names: Value) -> Value:
    """rmfield(s, name), rmfield(s, names): s without those fields."""
    if not isinstance(source, Struct):
        raise OctaveError("rmfield: first argument must be a struct")
    if not isinstance(names, Text) and not is_cellstr(names):
        raise OctaveError("rmfield: second argument must be a cellstr or character string")
    kept = dict.fromkeys(field_names(source))
    gone = texts_argument(names, "rmfield")
    if isinstance(names, Text):
        gone = [name.rstrip() for name in gone]
    for name in gone:
        if name not in kept:
            raise OctaveError(f"rmfield: structure does not contain field {name}")
        del kept[name]
    if columns_of(source) or not source.array.size:
        return _with_fields(source, list(kept))
    records = list(map(dict.copy, elements(source)))
    for name in gone:
        deque(map(delitem, records, repeat(name)), 0)
    return Struct.of(object_array(records, source.array.shape))


@builtin
def struct2cell(source: Value) -> Value:
    """struct2cell(s): the values of s, a field a row, with s's dimensions after the first."""
    if not isinstance(source, Struct):
        raise OctaveError("struct2cell: argument must be of type structure")
    shape = (len(known_fields(source)), *shape_of(source))
    if (columns := columns_of(source)) and columns.fields:
        rows = np.stack(list(columns.fields.values()), 1).T
        return Cell.of(rows.reshape(trimmed(shape), order="F"))
    return cell_of(list(chain.from_iterable(map(dict.values, elements(source)))), shape)


@builtin
def cell2struct(source: Value, fields: Value, dim: Value | None = None) -> Value:
    """cell2struct(c, fields, dim): a struct array whose fields run along a dimension of c."""
    if not isinstance(source, Cell):
        raise OctaveError("cell2struct: argument CELL must be of type cell")
    if not (isinstance(fields, Text) and len(fields.array) <= 1) and not is_cellstr(fields):
        raise OctaveError("cell2struct: FIELDS must be a cell array of strings or a scalar string")
    if dim is not None and (kind_of(dim) not in "fiu" or dim.array.size != 1):
        raise OctaveError("cell2struct: DIM must be a real scalar")
    number = 1.0 if dim is None else number_argument(dim, "cell2struct")
    if not 1 <= number < 64:
        raise OctaveError("cell2struct: DIM must be a valid dimension")
    axis = int(number) - 1
    names = texts_argument(fields, "cell2struct")
    array = source.array.reshape(source.array.shape + (1,) * (axis + 1 - source.array.ndim))
    if array.shape[axis] != len(names):
        raise OctaveError("cell2struct: number of FIELDS does not match dimension")
    shape = (*array.shape[:axis], *array.shape[axis + 1 :], 1)
    columns = np.moveaxis(array, axis, 0).reshape(len(names), prod(shape), order="F")
    if prod(shape) == 1:
        return Struct.of(filled((1, 1), dict(zip(names, columns[:, 0].tolist(), strict=True))))
    # Each is a copy, so that a field that is removed frees its values.
    return _from_columns(dict(zip(names, map(np.copy, columns), strict=True)), shape)


@builtin
def orderfields(source: Value, order: Value | None = None) -> Result:
    """[t, p] = orderfields(s, order): fields sorted, or ordered by a struct, names or positions."""
    if not isinstance(source, Struct):
        raise OctaveError("orderfields: S1 must be a struct")
    names = field_names(source)
    if order is None:
        wanted = sorted(names)
    elif isinstance(order, Struct):
        wanted = field_names(order)
        if sorted(wanted) != sorted(names):
            raise OctaveError("orderfields: structures S1 and S2 do not have the same fields")
    elif is_cellstr(order):
        wanted = texts_argument(order, "orderfields")
        if sorted(wanted) != sorted(names):
            raise OctaveError("orderfields: CELLSTR list does not match structure fields")
    elif has_numbers(order) and not isinstance(order, Text):
        positions = order.array.real.ravel(order="F").tolist()
        if sorted(positions) != list(range(1, len(names) + 1)):
            raise OctaveError("orderfields: invalid permutation vector P")
        wanted = [names[int(at) - 1] for at in positions]
    else:
        raise OctaveError("orderfields: second argument must be structure, cellstr or positions")
    places = {name: at for at, name in enumerate(names, 1)}
    permutation = np.array([places[name] for name in wanted], float).reshape(-1, 1)
    return _with_fields(source, wanted), permutation


def _written(target: Value, steps: Sequence[Step], value: Value) -> Value:
    if not steps:
        return value
    box = target.copy()
    write(box, steps, _as_written(steps, value))
    return stored(box)


def _as_written(steps: Sequence[Step], value: Value) -> object:
    deletes = steps[-1][0] == "(" and class_of(value) == "double" and shape_of(value) == (0, 0)
    return DELETE if deletes else stored(value)


def _field_steps(path: Sequence[Value], caller: str) -> list[Step]:
    if not all(isinstance(each, Text | Cell) for each in path):
        raise OctaveError(f"{caller}: invalid index")
    return [
        (".", str(each)) if isinstance(each, Text) else ("(", tuple(elements(each)))
        for each in path
    ]


@builtin(numpy="getfield")
def getfield(source: Value, first: Value, *path: Value) -> Result:
    """getfield(s, name, {i, j}, name, ...): s.(name)(i, j).(name) and so on."""
    return stored(first_value(follow(source, _field_steps((first, *path), "getfield"))))


@builtin(keeps_sparse=True)
def setfield(source: Value, first: Value, second: Value, *rest: Value) -> Value:
    """setfield(s, name, {i, j}, ..., value): a copy of s with s.(name)(i, j)... set to value."""
    arguments = (first, second, *rest)
    return _written(source, _field_steps(arguments[:-1], "setfield"), arguments[-1])


@builtin
def substruct(*pairs: Value) -> Value:
    """substruct(type, subs, ...): the description of an index, for subsref and subsasgn."""
    if not pairs or len(pairs) % 2:
        raise invalid_call("substruct")
    records = []
    for kind, subs in zip(pairs[::2], pairs[1::2], strict=True):
        bracket = text_argument(kind, "substruct", "TYPE")
        if bracket not in ("()", "{}", "."):
            raise OctaveError('substruct: TYPE must be one of "()", "{}", or "."')
        if not isinstance(subs, Text if bracket == "." else Cell):
            wanted = "character string" if bracket == "." else "cell array"
            raise OctaveError(f"substruct: for TYPE == {bracket}, SUBS must be a {wanted}")
        records.append({"type": kind, "subs": subs})
    return struct_array(records, (1, len(records)), ["type", "subs"])


@builtin(keeps_sparse=True)
def subsref(value: Value, index: Value, *, nargout: int) -> Result:
    """subsref(x, idx): x indexed as the struct array idx describes; see substruct."""
    steps = steps_described_by(index, "subsref")
    if type(value) is Instance and steps:
        found = value._detail.select_plainly(value, steps, nargout)
    else:
        found = follow(value, steps, nargout)
    if type(found) is not ValueList:
        return found if found is None or type(found) is tuple else stored(found)
    if len(listed := tuple(map(stored, found))) > 1 and nargout < 2:
        raise unsupported("subsref giving several values in the place of one")
    return listed


@builtin(keeps_sparse=True)
def subsasgn(target: Value, index: Value, value: Value) -> Value:
    """subsasgn(x, idx, value): a copy of x with value assigned where idx describes."""
    steps = steps_described_by(index, "subsasgn")
    if type(target) is Instance and steps:
        target._detail.assign_plainly(box := target.copy(), steps, _as_written(steps, value))
        return box
    return _written(target, steps, value)
