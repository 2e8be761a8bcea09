"""Octave's values: matrices, cells, structs and handles, with their indexing and operators.

A value is a `Scalar` (one double or logical), an `Array` (`Matrix`, `Text`, `Cell`, `Struct`,
`Sparse`) or an `Object` (`Handle` and others). A user's object, an `Instance`, is both an
Array and an Object. Scalars and arrays have `.array`, an ndarray of two or more dimensions, in any
memory order, that other values may share: never write into it.
"""

import warnings

from pyoctlike.values import upward  # It must come first.

# isort: split
from pyoctlike.values import assignment, calls, conversion, indexing, operators, paths, scalar
from pyoctlike.values.base import Array, Value
from pyoctlike.values.calls import function, take
from pyoctlike.values.classes import (
    DTYPES,
    Sparse,
    aligned,
    cast,
    class_of,
    common_dtype,
    dtype_of,
    full_value,
    has_numbers,
    is_integer,
    logicals,
    numbers,
    saturate,
    shape_of,
    trimmed,
    type_name,
    with_dimensions,
)
from pyoctlike.values.concatenation import cells, concatenate, mat
from pyoctlike.values.containers import (
    EMPTY,
    Cell,
    Object,
    Struct,
    Unset,
    ValueList,
    elements,
    field_names,
    struct_array,
)
from pyoctlike.values.conversion import (
    first_value,
    from_array,
    like,
    rows_of,
    stored,
    text_from_rows,
    to_python,
    wrap,
)
from pyoctlike.values.end_keyword import End, end
from pyoctlike.values.errors import OctaveError, invalid_call, size_text, unsupported, warn
from pyoctlike.values.handles import Anonymous, Handle, handle, handle_source, method_handle
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import (
    Diagonal,
    DoubleQuoted,
    Matrix,
    Permutation,
    Structured,
    Text,
    decode,
    encode,
)
from pyoctlike.values.paths import into
from pyoctlike.values.ranges import Range, colon, each
from pyoctlike.values.scalar import FALSE, TRUE, Logical, Scalar

# Octave divides by zero and overflows in silence. Only our own modules are silenced.
warnings.filterwarnings("ignore", category=RuntimeWarning, module=r"pyoctlike\.")
