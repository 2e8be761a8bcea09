"""Converting between classes."""

from __future__ import annotations

from math import isfinite
from typing import Any

import numpy as np

from pyoctlike import values
from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.data_types.predicates import NA_BITS, is_na, kind_of
from pyoctlike.library.define import Body, Result, builtin
from pyoctlike.library.elements.common import SPARSE, as_sparse, with_nonzeros
from pyoctlike.values import (
    DTYPES,
    Diagonal,
    Matrix,
    OctaveError,
    Scalar,
    Sparse,
    Text,
    Value,
    class_of,
    from_array,
    full_value,
    logicals,
    type_name,
    typed_scalar,
)
from pyoctlike.values.array_types import Numbers
from pyoctlike.values.diagonals import diagonal_matrix, diagonal_of


def converted(x: Value, name: str) -> Value:
    """`x` as a value of the numeric or logical class `name`."""
    dtype = DTYPES[name]
    if type(x) is Scalar and dtype in typed_scalar.DTYPES and isfinite(x):
        return typed_scalar.element_of(x.real, dtype)
    if name == "logical":
        if kind_of(x) in "OS":
            raise OctaveError(f"logical: wrong type argument '{type_name(x)}'")
    elif kind_of(x) == "O" or (kind_of(x) == "c" and dtype.kind != "f"):
        raise OctaveError(f"invalid conversion from {type_name(x)} to {name}")
    if isinstance(x, Sparse) and name in ("double", "logical"):
        return with_nonzeros(x, converted(Matrix.of(x.array.data[None]), name).array.ravel())
    if type(x) is Diagonal and dtype.kind == "f":
        return diagonal_matrix(converted(Matrix.of(diagonal_of(x)[None]), name).array[0], x.shape)
    array = full_value(x).array
    if name == "logical":
        return from_array(logicals(x))
    result = values.cast(array, dtype)
    if array.dtype.kind == "f" == dtype.kind and array.dtype != dtype:
        missing = is_na(array)
        if missing.any():
            result[missing] = NA_BITS[dtype.itemsize].view(dtype)
    return from_array(result)


def _to_integer(name: str) -> tuple[Body, str]:
    return lambda x: converted(x, name), f"{name}(x): x rounded, and clamped to the class's range."


@builtin(on_numbers=float, **SPARSE, result="elementwise", kernel="convert double", numpy="double")
def double(x: Value) -> Value:
    """double(x): x in double precision."""
    return converted(x, "double")


@builtin
def single(x: Value) -> Value:
    """single(x): x in single precision."""
    return converted(x, "single")


@builtin(**SPARSE, kernel="convert logical", numpy="logical")
def logical(x: Value) -> Value:
    """logical(x): true where x is not zero."""
    return converted(x, "logical")


int8 = builtin("int8", *_to_integer("int8"), kernel="convert int8", numpy="integer_class")
int16 = builtin("int16", *_to_integer("int16"), kernel="convert int16", numpy="integer_class")
int32 = builtin("int32", *_to_integer("int32"), kernel="convert int32", numpy="integer_class")
int64 = builtin("int64", *_to_integer("int64"))
uint8 = builtin("uint8", *_to_integer("uint8"), kernel="convert uint8", numpy="integer_class")
uint16 = builtin("uint16", *_to_integer("uint16"), kernel="convert uint16", numpy="integer_class")
uint32 = builtin("uint32", *_to_integer("uint32"), kernel="convert uint32", numpy="integer_class")
uint64 = builtin("uint64", *_to_integer("uint64"))


@builtin(**SPARSE)
def cast(x: Value, kind: Value, model: Value | None = None) -> Result:
    """cast(x, class), cast(x, "like", y): x converted to a class, or to the class of y."""
    name = text_argument(kind, "cast", "TYPE")
    if model is not None:
        if name != "like":
            raise values.invalid_call("cast")
        name = class_of(model)
    if name not in DTYPES and name != "char":
        raise OctaveError(f"cast: type conversion to '{name}' is not supported")
    if kind_of(x) == "O":
        raise OctaveError(f"cast: type conversion from '{class_of(x)}' is not supported")
    if name == "char":
        return Text.of(values.cast(full_value(x).array, DTYPES["uint8"]))
    result = converted(x, name)
    if model is None:
        return result
    array = full_value(result).array
    if "c" in (kind_of(model), kind_of(x)) and array.dtype.kind in "fc":
        array = array.astype(np.result_type(array.dtype, np.complex64))
    return as_sparse(array) if isinstance(model, Sparse) else Matrix.of(array)


_STORAGE: dict[str, Any] = DTYPES | {
    "char": np.dtype(np.uint8),
    "double complex": np.dtype(np.complex128),
    "single complex": np.dtype(np.complex64),
}


def _reinterpreted(caller: str, data: Numbers, kind: Value, is_row: bool) -> Numbers | Value:
    name = text_argument(kind, caller, "CLASS")
    if name not in _STORAGE or name == "logical":
        raise OctaveError(f"{caller}: cannot convert to {name} class")
    if data.nbytes % _STORAGE[name].itemsize:
        raise OctaveError(f"{caller}: incorrect number of input values to make output value")
    flat = np.ascontiguousarray(data.ravel(order="F")).view(_STORAGE[name])
    array = flat.reshape((0, 0) if data.shape == (0, 0) else (1, -1) if is_row else (-1, 1))
    return Text.of(array) if name == "char" else array


def _stored_data(x: Value, caller: str) -> Numbers:
    if kind_of(x) == "O":
        raise OctaveError(f"{caller}: invalid input CLASS: {class_of(x)}")
    return x.array


@builtin
def typecast(x: Value, kind: Value) -> Result:
    """typecast(x, class): the bytes of x, read as another class."""
    array = _stored_data(x, "typecast")
    return _reinterpreted("typecast", array, kind, len(array) == 1)


@builtin
def bitpack(x: Value, kind: Value) -> Result:
    """bitpack(bits, class): the values whose bits, lowest first, are the logical array."""
    if kind_of(x) != "b":
        raise OctaveError("bitpack: first argument must be a logical array")
    if x.array.size % 8:
        raise OctaveError("bitpack: incorrect number of bits to make up output value")
    data = np.packbits(x.array.ravel(order="F"), bitorder="little")
    return _reinterpreted("bitpack", data, kind, len(x.array) == 1)


@builtin
def bitunpack(x: Value) -> Result:
    """bitunpack(x): the bits of x, lowest first, as a logical array."""
    array = _stored_data(x, "bitunpack")
    bits = np.unpackbits(np.frombuffer(array.tobytes("F"), np.uint8), bitorder="little")
    return bits.astype(bool).reshape((1, -1) if len(array) == 1 else (-1, 1))


@builtin
def swapbytes(x: Value) -> Result:
    """swapbytes(x): x with the bytes of each element in reverse order."""
    if kind_of(x) not in "fiu":
        raise OctaveError(f"swapbytes: invalid object of class '{class_of(x)}'")
    return x.array.byteswap()
