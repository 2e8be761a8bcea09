"""The struct package, where it is installed: the compiled functions that optim calls"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import integer_argument, is_empty, texts_argument
from pyoctlike.library.containers.structs import cell2struct, struct2cell
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import EMPTY, Cell, OctaveError, Struct, Value, field_names, struct_array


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
    new = cell2struct(cell, names, integer_argument(dim, "cell2fields", "DIM"))
    if not isinstance(struct, Struct) or not (
        is_empty(struct) or struct.array.shape == new.array.shape
    ):
        raise OctaveError("cell2fields: structure has incorrect dimensions")
    order = list(dict.fromkeys([*field_names(struct), *field_names(new)]))
    blank = [dict.fromkeys(order, EMPTY)] * new.array.size
    old = blank if is_empty(struct) else struct.array.ravel("F")
    pairs = zip(old, new.array.ravel("F"), strict=True)
    return struct_array((before | after for before, after in pairs), new.array.shape, order)
