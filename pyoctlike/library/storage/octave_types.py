"""The types that Octave's own text and binary formats name, such as "float complex matrix"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pyoctlike.library.storage.common import cannot_save, struct_from_columns, weightless_count
from pyoctlike.runtime import functions
from pyoctlike.values import (
    DTYPES,
    Cell,
    Diagonal,
    DoubleQuoted,
    Object,
    Permutation,
    Scalar,
    Struct,
    Text,
    Unset,
    Value,
    elements,
    field_names,
    from_array,
    type_name,
    unsupported,
    wrap,
)
from pyoctlike.values.array_types import Elements, Floats
from pyoctlike.values.containers import object_array
from pyoctlike.values.handles import captured_variables
from pyoctlike.values.names import octave_name

CELL_ELEMENT = "<cell-element>"
ANONYMOUS = "@<anonymous>"
# What `find` gives. It wraps one ordinary variable.
LAZY_INDEX = "lazy_index"
_SYNONYMS = {"bool": "bool scalar", "null_matrix": "matrix", "range": "double_range"}
_FORMS = {"scalar", "matrix", "diagonal matrix", "sparse matrix", "permutation matrix"}
_FORMS |= {"double_range", "cell", "struct", "scalar struct", "function handle", "class"}


def saved_type(value: Value) -> str:
    if type(value) is Scalar:
        return "scalar"
    if type(value) is Text:
        return "sq_string"
    name = type_name(value)
    if isinstance(value, Object) and name not in ("function handle", "class"):
        raise cannot_save(value, "Octave's format")
    # Octave loads an empty range as 0x0.
    return "matrix" if name == "double_range" and not value.array.size else name


@lru_cache(maxsize=128)
def form_and_dtype(name: str) -> tuple[str, np.dtype]:
    """A type's layout in the file, and the dtype of its numbers."""
    if name.removeprefix("null_") in ("string", "sq_string"):
        return "string", DTYPES["uint8"]
    words = _SYNONYMS.get(name, name).split()
    dtype = DTYPES["double"]
    for word in list(words):
        class_name = {"float": "single", "bool": "logical"}.get(word, word)
        if class_name in DTYPES or word == "complex":
            dtype = np.result_type(dtype, np.complex64) if word == "complex" else DTYPES[class_name]
            words.remove(word)
    if " ".join(words) not in _FORMS:
        raise unsupported(f"loading a value of type '{name[:40]}'")
    return " ".join(words), dtype


def text_value(codes: Elements, name: str) -> Text:
    return (Text if "sq_" in name else DoubleQuoted).of(codes)


def diagonal_value(diagonal: Any, shape: list[int]) -> Value:
    weightless_count(max(shape))
    array = np.zeros(shape, diagonal.dtype)
    array[np.diag_indices(min(shape))] = diagonal
    return Diagonal.of(array) if array.size > 1 else from_array(array)


def permutation_value(order: Any, by_columns: bool) -> Value:
    """`order` counts from 0."""
    if sorted(order.tolist()) != list(range(len(order))):
        raise ValueError("a permutation is not one")
    array = np.eye(len(order))[order.astype(int)]
    return Permutation.of(array.T if by_columns else array)


def range_parts(value: Any) -> Floats:
    """The base, the limit and the increment."""
    start, step, stop, _ = value._detail
    return np.array([start, stop, step], float)


def struct_members(struct: Any) -> Mapping[str, Value]:
    """A scalar struct is saved as its fields, and a struct array as a cell for each field."""
    return elements(struct)[0] if struct.array.shape == (1, 1) else _columns(struct)


def object_members(instance: Any) -> Mapping[str, Value]:
    from pyoctlike.library.storage.objects import saved_fields

    return _columns(saved_fields(instance))


def object_value(class_name: str, members: Mapping[str, Value]) -> Value:
    from pyoctlike.library.storage.objects import loaded_object

    return loaded_object(class_name, struct_value(members, (1, 1), "struct"))


def _columns(struct: Struct) -> Mapping[str, Value]:
    records, shape = elements(struct), struct.array.shape
    return {
        name: Cell.of(object_array([record[name] for record in records], shape))
        for name in field_names(struct)
    }


def struct_value(members: Mapping[str, Value], shape: Sequence[int], form: str) -> Struct:
    if form == "scalar struct":
        return Struct(members)
    cells = {n: each if isinstance(each, Cell) else Cell([each]) for n, each in members.items()}
    # Old files give the size only through the cells.
    shape = next((cell.array.shape for cell in cells.values()), shape)
    return struct_from_columns({name: elements(cell) for name, cell in cells.items()}, shape)


def captured_by(handle: Any) -> dict[str, Value]:
    found = captured_variables(handle).items()
    kinds = (Value, float, int, complex, str)
    return {
        octave_name(name): wrap(value)
        for name, value in found
        if isinstance(value, kinds) and not isinstance(value, Unset)
    }


def handle_value(source: str, captured: Mapping[str, Value]) -> Value:
    """Makes the handle without running any of the file's text."""
    if captured:
        source = f"@({', '.join(captured)}) {source}"
    names = captured or ([] if source.startswith("@") else source.split("."))
    if not all(map(str.isidentifier, names)) or not _is_inert(source, 2 if captured else 1):
        raise ValueError(f"'{source[:60]}' is not a function handle")
    made = functions.require("str2func")(source)
    return made(*captured.values()) if captured else made


def _is_inert(source: str, depth: int) -> bool:
    """Whether this is a name, or anonymous functions `depth` deep with nothing around them."""
    from pyoctlike.syntax import ParseError, parse, tree

    if not source.startswith("@"):
        return True
    try:
        (statement,) = parse(source).body
    except (ParseError, ValueError):
        return False
    node = statement.expression if isinstance(statement, tree.Evaluate) else None
    if depth == 2 and isinstance(node, tree.AnonymousFunction):
        node = node.body
    return isinstance(node, tree.AnonymousFunction)
