"""Questions about a value's class and elements."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_cellstr,
    text_argument,
    texts_argument,
)
from pyoctlike.library.arguments.short_cuts import on_doubles
from pyoctlike.library.define import Body, Result, alias, builtin
from pyoctlike.library.elements.common import SPARSE, is_whole, mapped
from pyoctlike.values import (
    Cell,
    Handle,
    Instance,
    Matrix,
    Object,
    OctaveError,
    Range,
    Scalar,
    Sparse,
    Struct,
    Text,
    Value,
    class_of,
    dtype_of,
    has_numbers,
    is_integer,
    shape_of,
)
from pyoctlike.values.array_types import Floats, Mask
from pyoctlike.values.scalar import Logical

# The bits of NA, a NaN that marks a missing value, by the size of the float.
NA_BITS: dict[int, Any] = {8: np.uint64(0x7FF840F440000000), 4: np.uint32(0x7FC207A2)}


def kind_of(value: Value) -> str:
    """NumPy's letter for a numeric or logical value's kind; "S" for text, "O" for the rest."""
    kind = type(value)
    if kind is Scalar or kind is Range:
        return "f"
    if kind is Logical:
        return "b"
    if isinstance(value, Text):
        return "S"
    return dtype_of(value).kind if isinstance(value, Matrix | Sparse) else "O"


def is_numeric(value: Value) -> bool:
    return kind_of(value) in "fciu"


def is_float(value: Value) -> bool:
    return kind_of(value) in "fc"


def is_real(value: Value) -> bool:
    return kind_of(value) not in "cO"


def _question(name: str, test: Callable[[Value], bool], what: str) -> tuple[Body, str]:
    return lambda x: test(x), f"{name}(x): whether x is {what}."


def _of_type(kind: type) -> Callable[[Value], bool]:
    return lambda x: isinstance(x, kind)


def _of_kind(kind: str) -> Callable[[Value], bool]:
    return lambda x: kind_of(x) == kind


def _is_object(x: Value) -> bool:
    return isinstance(x, Object) and not isinstance(x, Handle)


isnumeric = builtin(
    "isnumeric",
    *_question("isnumeric", is_numeric, "made of numbers"),
    **SPARSE,
    result="test",
    kernel="class numeric",
    numpy="class_test int float complex shape pixels",
)
isfloat = builtin(
    "isfloat",
    *_question("isfloat", is_float, "double or single"),
    **SPARSE,
    result="test",
    numpy="class_test int float complex shape",
)
isinteger = builtin(
    "isinteger", *_question("isinteger", is_integer, "int8 to uint64"), **SPARSE, result="test"
)
isreal = builtin(
    "isreal",
    *_question("isreal", is_real, "real, logical or text"),
    **SPARSE,
    result="test",
    kernel="class real",
    numpy="(array) bool scalar: np.all(np.isreal({0}))",
)
iscomplex = builtin(
    "iscomplex", *_question("iscomplex", _of_kind("c"), "complex"), **SPARSE, result="test"
)
islogical = builtin(
    "islogical",
    *_question("islogical", _of_kind("b"), "logical"),
    **SPARSE,
    result="test",
    numpy="class_test bool",
    kernel="class logical",
)
isbool = alias("isbool", islogical)
ischar = builtin(
    "ischar",
    *_question("ischar", _of_type(Text), "a char array"),
    **SPARSE,
    result="test",
    kernel="class char",
    numpy="class_test str",
)
iscell = builtin(
    "iscell",
    *_question("iscell", _of_type(Cell), "a cell array"),
    **SPARSE,
    result="test",
    numpy="class_test cell",
)
isstruct = builtin(
    "isstruct",
    *_question("isstruct", _of_type(Struct), "a struct"),
    **SPARSE,
    result="test",
    numpy="class_test struct",
)
isobject = builtin("isobject", *_question("isobject", _is_object, "an object"), **SPARSE)
is_function_handle = builtin(
    "is_function_handle",
    *_question("is_function_handle", _of_type(Handle), "a function handle"),
    **SPARSE,
    result="test",
    numpy="class_test handle",
)


@builtin(**SPARSE)
def class_(x: Value, name: Value | None = None, *parents: Value) -> str | Value:
    """class(x): the name of the class of x, such as "double" or "cell".

    In the constructor in `@name`, class(s, name, parent, ...) makes an object of a struct.
    """
    if name is None:
        return class_of(x)
    from pyoctlike.runtime.classes.old_style import construct

    if not isinstance(x, Struct):
        raise OctaveError("class: S must be a valid structure")
    return construct(x, text_argument(name, "class", "ID (class name)"), parents)


_GROUPS: dict[str, Callable[[Value], bool]] = {
    "numeric": is_numeric,
    "float": is_float,
    "integer": is_integer,
}


def belongs_to(x: Value, name: str) -> bool:
    if type(x) is Instance:
        return x._detail.is_a(name)
    return _GROUPS[name](x) if name in _GROUPS else class_of(x) == name


@builtin(**SPARSE, result="class_test", numpy="isa")
def isa(x: Value, classname: Value) -> Result:
    """isa(x, classname): whether x is of a class, or is "numeric", "float" or "integer"."""
    if isinstance(classname, Text) and len(classname.array) == 1:
        return belongs_to(x, str(classname))
    if not isinstance(classname, Text) and not is_cellstr(classname):
        raise OctaveError("isa: CLASSNAME must be a string or cell array of strings")
    answers = [belongs_to(x, name) for name in texts_argument(classname, "isa")]
    shape = shape_of(classname) if isinstance(classname, Cell) else (len(answers), 1)
    return np.array(answers, bool).reshape(shape, order="F")


def is_na(array: Floats) -> Mask:
    if array.dtype.kind == "c":
        return is_na(array.real) | is_na(array.imag)
    bits = NA_BITS[array.itemsize]
    return array.view(bits.dtype) == bits


@builtin(
    on_one=on_doubles(np.isnan),
    on_numbers=math.isnan,
    **SPARSE,
    result="elementwise_test",
    kernel="isnan",
    numpy="(array) bool same: np.isnan({0})",
)
def isnan(x: Value) -> Result:
    """isnan(x): true where an element is NaN or NA."""
    return mapped("isnan", np.isnan, x, np.isnan)


@builtin(**SPARSE)
def isna(x: Value) -> Result:
    """isna(x): true where an element is NA, the mark of a missing value."""
    return mapped("isna", is_na, x)


@builtin(
    on_numbers=math.isinf,
    **SPARSE,
    result="elementwise_test",
    kernel="isinf",
    numpy="(array) bool same: np.isinf({0})",
)
def isinf(x: Value) -> Result:
    """isinf(x): true where an element is Inf or -Inf."""
    return mapped("isinf", np.isinf, x, np.isinf)


@builtin(
    on_numbers=math.isfinite,
    **SPARSE,
    result="elementwise_test",
    kernel="isfinite",
    numpy="(array) bool same: np.isfinite({0})",
)
def isfinite(x: Value) -> Any:
    """isfinite(x): true where an element is neither infinite nor NaN."""
    return mapped("isfinite", np.isfinite, x, np.isfinite)


@builtin
def isindex(ind: Value, n: Value | None = None) -> bool:
    """isindex(ind), isindex(ind, n): whether ind is a valid index, of at most n."""
    limit = 2**63 if n is None else integer_argument(n, "isindex", "N")
    if not has_numbers(ind) or kind_of(ind) == "c":
        return False
    array = np.flatnonzero(ind.array.T) + 1 if kind_of(ind) == "b" else ind.array
    return is_whole(array) and bool(((array >= 1) & (array <= float(limit))).all())


@builtin
def isstr(x: Value) -> bool:
    """isstr(x): the old name of ischar."""
    return isinstance(x, Text)
