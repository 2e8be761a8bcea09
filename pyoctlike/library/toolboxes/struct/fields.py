"""The struct package, where it is installed: the compiled functions that optim calls"""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.dimensions import axis_argument
from pyoctlike.library.arguments.reading import is_empty, text_argument, texts_argument
from pyoctlike.library.containers.structs import cell2struct, struct2cell
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Value,
    field_names,
    struct_array,
    trimmed,
)


@builtin
def fields2cell(struct: Value, names: Value) -> Result:
    """fields2cell(s, names): as `struct2cell`, for these fields alone."""
    if not isinstance(struct, Struct):
        raise OctaveError("fields2cell: first argument must be a structure")
    known, wanted = list(field_names(struct)), texts_argument(names, "fields2cell", "NAMES")
    if absent := [name for name in wanted if name not in known]:
        raise OctaveError(f"fields2cell: field '{absent[0]}' not present")
    return Cell.of(struct2cell(struct).array[[known.index(name) for name in wanted]])


@builtin
def cell2fields(cell: Value, names: Value, dim: Value, struct: Value) -> Result:
    """cell2fields(c, names, dim, s): s with these fields set, as `cell2struct` would make them."""
    new, axis = cell2struct(cell, names, dim), axis_argument(dim, "cell2fields")
    shape = trimmed([1 if at == axis else length for at, length in enumerate(cell.array.shape)])
    if not isinstance(struct, Struct) or (field_names(struct) and struct.array.shape != shape):
        raise OctaveError("cell2fields: structure has incorrect dimensions")
    old = (struct if field_names(struct) else new).array.ravel("F")
    order = list(dict.fromkeys([*field_names(struct), *field_names(new)]))
    pairs = zip(old, new.array.ravel("F"), strict=True)
    return struct_array((before | after for before, after in pairs), shape, order)


@builtin
def structcat(dim: Value, *structs: Value) -> Result:
    """structcat(dim, s, ...): as `cat`, with [] for each field that a struct lacks."""
    given = [each for each in structs if isinstance(each, Struct)]
    if len(given) != len(structs) or not given:
        raise OctaveError("structcat: arguments except the first must be structures")
    # The package sorts the fields, but for those that only the last struct has.
    names = sorted({name for each in given[:-1] or given for name in field_names(each)})
    order = list(dict.fromkeys([*names, *sorted(field_names(given[-1]))]))
    blank = dict.fromkeys(order, EMPTY)
    filled = (
        struct_array((blank | one for one in each.array.ravel("F")), each.array.shape, order)
        for each in given
    )
    return require("cat")(dim, *filled)


@builtin
def fieldempty(struct: Value, name: Value) -> Result:
    """fieldempty(s, name): for each element of s, whether that field is empty."""
    field = text_argument(name, "fieldempty", "NAME")
    if not isinstance(struct, Struct) or field not in field_names(struct):
        raise OctaveError(f"fieldempty: no such field {field}")
    return np.vectorize(lambda one: is_empty(one[field]), [bool])(struct.array)
