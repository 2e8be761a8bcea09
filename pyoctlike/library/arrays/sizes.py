"""Sizes and subscripts."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.short_cuts import HOLDS_ARRAY
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Body, Result, builtin
from pyoctlike.library.elements.common import SPARSE
from pyoctlike.values import (
    FALSE,
    TRUE,
    Cell,
    Diagonal,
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
    elements,
    numbers,
    shape_of,
    size_text,
)
from pyoctlike.values.array_types import Floats
from pyoctlike.values.containers import storage_of
from pyoctlike.values.diagonals import diagonal_of

_BAD_INDEX = "subscripts must be either integers 1 to (2^63)-1 or logicals"


def _quick_size(a: Any) -> Value | None:
    if type(a) in HOLDS_ARRAY:
        return Matrix.of(np.array((a.array.shape,), np.float64))
    return Matrix.of(np.array((storage_of(a).shape,), np.float64)) if type(a) is Struct else None


_MEASURED_PLAINLY = {float, Matrix, Range, Struct}


def _quick_length_along(a: Any, dim: Any) -> float | None:
    if type(a) in HOLDS_ARRAY and type(dim) is float and (dim == 1.0 or dim == 2.0):
        return float(a.array.shape[dim == 2.0])
    if type(dim) is float and dim >= 1 and dim.is_integer() and type(a) in _MEASURED_PLAINLY:
        shape = (1, 1) if type(a) is float else shape_of(a)
        return float(shape[int(dim) - 1]) if dim <= len(shape) else 1.0
    return None


def _quick_numel(a: Value) -> float | None:
    if type(a) in HOLDS_ARRAY:
        return float(a.array.size)
    return float(storage_of(a).size) if type(a) is Struct else None


def _quick_length(a: Any) -> float | None:
    if type(a) in HOLDS_ARRAY:
        return float(a.array.size and max(a.array.shape))
    return float((held := storage_of(a)).size and max(held.shape)) if type(a) is Struct else None


def _quick_isempty(a: Any) -> Value | None:
    if type(a) in HOLDS_ARRAY:
        return FALSE if a.array.size else TRUE
    return (FALSE if storage_of(a).size else TRUE) if type(a) is Struct else None


def _size(a: Value) -> tuple[int, ...]:
    return a._detail.own_size(a) if type(a) is Instance and a._detail.own_size else shape_of(a)


def _reported_shape(a: Value) -> tuple[int, ...]:
    """What `size` gives, which a class may overload."""
    if type(a) is Instance and (method := a._detail.method("size")):
        return tuple(map(int, method(a, nargout=1).array.flat))
    return shape_of(a)


def _folded(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The shape as `count` subscripts see it: the last takes in all that remain."""
    if len(shape) == count:
        return shape
    return (*(shape + (1,) * count)[: count - 1], prod(shape[count - 1 :]))


@builtin(
    on_one=_quick_size,
    on_two=_quick_length_along,
    **SPARSE,
    result="size",
    kernel="size",
    numpy="size",
)
def size(a: Value, *dims: Value, nargout: int = 1) -> Any:
    """size(a), size(a, dim, ...), [rows, columns, ...] = size(a): the lengths of dimensions."""
    shape = _size(a)
    if not dims:
        return _folded(shape, nargout) if nargout > 1 else np.array([shape], np.float64)
    asked = [each for dim in dims for each in numbers(dim, "size").real.ravel(order="F").tolist()]
    for dim in asked:
        if dim % 1:
            raise OctaveError(f"conversion of {dim:g} to octave_idx_type value failed")
        if dim < 1:
            raise OctaveError(f"size: requested dimension DIM (= {dim:g}) out of range")
    if nargout > 1 and nargout != len(asked):
        raise OctaveError("size: nargout > 1 but does not match number of requested dimensions")
    lengths = tuple(shape[int(dim) - 1] if dim <= len(shape) else 1 for dim in asked)
    return lengths if nargout > 1 else np.array([lengths], np.float64)


@builtin(
    on_one=_quick_numel,
    on_numbers=lambda *_: 1,
    **SPARSE,
    result="count",
    kernel="numel",
    numpy="measure numel",
)
def numel(a: Value, *subscripts: Value) -> Result:
    """numel(a): the number of elements. numel(a, i, j, ...): how many a(i, j, ...) would have."""
    if not subscripts:
        return prod(shape_of(a))
    return prod(
        extent if isinstance(each, Text) and str(each) == ":" else prod(shape_of(each))
        for each, extent in zip(subscripts, _folded(shape_of(a), len(subscripts)), strict=True)
    )


@builtin(
    on_one=_quick_length,
    on_numbers=lambda _: 1,
    **SPARSE,
    result="count",
    kernel="length",
    numpy="measure length",
)
def length(a: Value) -> Any:
    """length(a): the length of the longest dimension, or 0 if a is empty."""
    shape = _size(a)
    return 0 if 0 in shape else max(shape)


@builtin(
    on_one=_quick_isempty,
    on_numbers=lambda _: False,
    **SPARSE,
    result="test",
    kernel="isempty",
    numpy="isempty",
)
def isempty(a: Value) -> bool:
    """isempty(a): whether a has no elements."""
    return 0 in _size(a)


@builtin(**SPARSE, result="count", kernel="extent rows", numpy="measure rows")
def rows(a: Value) -> Any:
    """rows(a): the number of rows."""
    return _reported_shape(a)[0]


@builtin(**SPARSE, result="count", kernel="extent columns", numpy="measure columns")
def columns(a: Value) -> Any:
    """columns(a): the number of columns."""
    return _reported_shape(a)[1]


def _about_shape(
    name: str, answer: Callable[[tuple[int, ...]], float], meaning: str
) -> tuple[Body, str]:
    return lambda a: answer(_reported_shape(a)), f"{name}(a): {meaning}."


def _two_dimensions(name: str, test: Callable[[int, int], bool], what: str) -> tuple[Body, str]:
    return _about_shape(name, lambda s: len(s) == 2 and test(*s), f"whether a's size is {what}")


ndims = builtin(
    "ndims",
    *_about_shape("ndims", len, "the number of dimensions"),
    **SPARSE,
    result="count",
    kernel="ndims",
    numpy="measure ndims",
)
height = builtin("height", *_about_shape("height", lambda s: s[0], "how many rows"), **SPARSE)
width = builtin("width", *_about_shape("width", lambda s: s[1], "how many columns"), **SPARSE)
isscalar = builtin(
    "isscalar",
    *_two_dimensions("isscalar", lambda m, n: m == 1 == n, "1x1"),
    **SPARSE,
    result="test",
    kernel="isscalar",
    numpy="form_test both",
)
isvector = builtin(
    "isvector",
    *_two_dimensions("isvector", lambda m, n: 1 in (m, n), "1xN or Nx1"),
    **SPARSE,
    result="test",
    kernel="isvector",
    numpy="form_test any",
)
isrow = builtin(
    "isrow",
    *_two_dimensions("isrow", lambda m, _: m == 1, "1xN"),
    **SPARSE,
    result="test",
    kernel="isrow",
    numpy="form_test first",
)
iscolumn = builtin(
    "iscolumn",
    *_two_dimensions("iscolumn", lambda _, n: n == 1, "Nx1"),
    **SPARSE,
    result="test",
    kernel="iscolumn",
    numpy="form_test second",
)
ismatrix = builtin(
    "ismatrix", *_two_dimensions("ismatrix", lambda *_: True, "MxN"), **SPARSE, result="test"
)
issquare = builtin(
    "issquare", *_two_dimensions("issquare", lambda m, n: m == n, "NxN"), **SPARSE, result="test"
)


@builtin(**SPARSE)
def size_equal(*arrays: Value) -> bool:
    """size_equal(a, b, ...): whether all have the same size."""
    return len(set(map(shape_of, arrays))) <= 1


@builtin(**SPARSE)
def sizeof(a: Value) -> Result:
    """sizeof(a): the number of bytes that the elements of a take."""
    return _bytes(a)


def _bytes(value: Value) -> int:
    if isinstance(value, Object):
        return 0
    if type(value) is Range:
        return 24
    if type(value) is Diagonal:
        return diagonal_of(value).nbytes
    if isinstance(value, Cell):
        return sum(map(_bytes, elements(value)))
    if isinstance(value, Struct):
        return sum(_bytes(item) for record in elements(value) for item in record.values())
    if isinstance(value, Sparse):
        array = value.array
        return array.nnz * (array.dtype.itemsize + 8) + 8 * (array.shape[1] + 1)
    return value.array.nbytes


def _extents(dims: Value, caller: str) -> tuple[int, ...]:
    lengths = numbers(dims, caller).real.ravel(order="F").tolist()
    if not lengths:
        raise OctaveError(f"{caller}: dimension vector DIMS must not be empty")
    if any(each < 0 or each % 1 for each in lengths):
        raise OctaveError(f"{caller}: dimension vector DIMS must contain integers")
    return tuple(map(int, lengths))


def _subscript_error(at: float, place: int, count: int, problem: str, kind: str) -> OctaveError:
    position = ",".join(f"{at:g}" if each == place else "_" for each in range(count))
    return OctaveError(f"index ({position}): {problem}", kind)


@builtin(kernel="sub2ind", numpy="sub2ind")
def sub2ind(dims: Value, first: Value, *more: Value) -> Result:
    """sub2ind(dims, i, j, ...): the linear index of a(i, j, ...) in an array of size dims."""
    subscripts = (first, *more)
    count, shape = len(subscripts), _extents(dims, "sub2ind")
    if not all(map(is_numeric, subscripts)):
        raise OctaveError("sub2ind: subscripts must be numeric")
    if len(set(map(shape_of, subscripts))) > 1:
        raise OctaveError("sub2ind: all subscripts must be of the same size")
    index: Any = 0.0
    for place, extent in reversed(list(enumerate(_folded(shape, count)))):
        at: Any = subscripts[place]
        is_fine = type(at) is Scalar and 1 <= at.real <= extent and at.is_integer()
        index *= extent
        index += at.real if is_fine else _checked(at, place, count, extent, shape)
        index -= place > 0
    return index


def _checked(subscript: Value, place: int, count: int, extent: int, shape: Any) -> Floats:
    array = subscript.array.real.astype(np.float64, copy=False)
    if array.min(initial=1) < 1 or (array != np.floor(array)).any():
        bad = array[(array != np.floor(array)) | (array < 1)][0]
        raise _subscript_error(bad, place, count, _BAD_INDEX, "Octave:invalid-index")
    if array.max(initial=0) > extent:
        problem = f"out of bound {extent} (dimensions are {size_text(shape)})"
        raise _subscript_error(array.max(), place, count, problem, "Octave:index-out-of-bounds")
    return array


@builtin(numpy="ind2sub")
def ind2sub(dims: Value, ind: Value, *, nargout: int = 1) -> Result:
    """[i, j, ...] = ind2sub(dims, ind): the subscripts of a linear index."""
    shape = _folded(_extents(dims, "ind2sub"), max(nargout, 1))
    array = numbers(ind, "ind2sub").real
    bad = (array != np.floor(array)) | (array < 1)
    if bad.any():
        raise OctaveError(f"ind2sub: invalid index {array[bad][0]:g}: {_BAD_INDEX}")
    if array.size and (0 in shape[:-1] or array.max() >= 2.0**63):
        raise OctaveError("ind2sub: index out of range", "Octave:index-out-of-bounds")
    rest, subscripts = array.astype(np.int64) - 1, []
    for extent in shape[:-1]:
        quotient = rest // extent
        subscripts.append(rest - quotient * extent + 1.0)
        rest = quotient
    return (*subscripts, rest + 1.0)
