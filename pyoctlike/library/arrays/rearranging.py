"""Reshaping, joining and rearranging."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along, axis_argument, first_long_axis
from pyoctlike.library.arguments.reading import integer_argument, is_empty, shape_arguments
from pyoctlike.library.arrays.constructors import array_of, blank
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    as_sparse,
    is_whole,
    sparse_values,
    stored_like,
    with_nonzeros,
)
from pyoctlike.runtime.interpreter import find_function
from pyoctlike.values import (
    Cell,
    OctaveError,
    Scalar,
    Sparse,
    Text,
    Value,
    concatenate,
    invalid_call,
    like,
    numbers,
    shape_of,
    size_text,
    trimmed,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.containers import filled

_BAD_RESIZE = "Invalid resizing operation or ambiguous assignment to an out-of-bounds array element"


def _from(source: Value, array: Elements) -> Value:
    """The value for an ndarray of the elements of `source`, stored as they were."""
    value = like(source, array)
    return stored_like(value, source) if isinstance(source, Sparse) else value


def _whole_numbers(value: Value, caller: str) -> list[int]:
    if type(value) is Scalar and abs(value.real) < 2.0**63:
        return [int(value.real)]
    listed = numbers(value, caller).real.ravel().tolist()
    for number in listed:
        if not abs(number) < 2.0**63:
            raise OctaveError(f"conversion of {number:g} to octave_idx_type value failed")
    return list(map(int, listed))


def _new_shape(count: int, sizes: Sequence[Value]) -> list[int]:
    lengths = [int(each.real) for each in sizes if type(each) is Scalar and 0 <= each.real < 1e15]
    if len(lengths) == len(sizes) > 1:
        return lengths
    if len(sizes) == 1:
        shape = _whole_numbers(sizes[0], "reshape")
        if len(shape) < 2:
            raise OctaveError("reshape: SIZE must have 2 or more dimensions")
        unknown = []
    else:
        given = [_whole_numbers(each, "reshape") for each in sizes]
        unknown = [axis for axis, each in enumerate(given) if not each]
        if len(unknown) > 1:
            raise OctaveError("reshape: only a single dimension can be unknown")
        shape = [each[0] if each else 1 for each in given]
    if min(shape) < 0:
        raise OctaveError("reshape: SIZE must be non-negative")
    if unknown:
        known = prod(shape)
        if known and count % known:
            raise OctaveError(
                f"reshape: SIZE is not divisible by the product of known dimensions (= {known})"
            )
        shape[unknown[0]] = count // known if known else 0
    return shape


@builtin(**SPARSE, numpy="reshape", kernel="reshape")
def reshape(a: Value, first: Value, *more: Value) -> Any:
    """reshape(a, m, n, ...), reshape(a, [m n ...]): the elements by columns; one size may be []."""
    old = shape_of(a)
    shape = _new_shape(prod(old), (first, *more))
    if prod(shape) != prod(old):
        raise OctaveError(
            f"reshape: can't reshape {size_text(old)} array to {size_text(shape)} array"
        )
    if isinstance(a, Sparse):
        return sparse_values().reshaped(a, (shape[0], prod(shape[1:])))
    return like(a, array_of(a, "reshape").reshape(trimmed(shape), order="F"))


def _resized(x: Value, array: Elements, shape: Sequence[int]) -> Elements:
    if array.ndim > len(shape):
        raise OctaveError(_BAD_RESIZE, "Octave:invalid-resize")
    array = with_dimensions(array, len(shape))
    result = filled(shape, Scalar(0)) if isinstance(x, Cell) else blank(like(x, array), shape)
    kept = tuple(slice(min(pair)) for pair in zip(array.shape, result.shape, strict=True))
    result[kept] = array[kept]
    return result


@builtin(**SPARSE)
def resize(x: Value, m: Value, *more: Value) -> Value:
    """resize(x, m), resize(x, m, n, ...), resize(x, [m n ...]): x cut or padded with zeros."""
    if any((numbers(each, "resize") < 0).any() for each in (m, *more)):
        raise OctaveError("resize: sizes must not be negative")
    return _from(x, _resized(x, array_of(x, "resize"), shape_arguments((m, *more), "resize")))


def _padded(name: str, x: Value, l: Value, c: Value | None, dim: Value | None) -> Value:
    array, axis = along(array_of(x, name), dim, name)
    if dim is None and max(array.shape) <= 1:
        axis = 0
    if shape_of(l) != (1, 1) or not numbers(l, name) >= 0:
        raise OctaveError(f"{name}: length L must be a positive scalar")
    if not is_empty(c) and c is not None and shape_of(c) != (1, 1):
        raise OctaveError(f"{name}: pad value C must be empty or a scalar")
    wanted, have = integer_argument(l, name, "L"), array.shape[axis]
    if wanted <= have:
        first = 0 if name == "postpad" else have - wanted
        return _from(x, array.take(range(first, first + wanted), axis))
    pad = Scalar(0) if c is None or is_empty(c) else c
    shape = (*array.shape[:axis], wanted - have, *array.shape[axis + 1 :])
    padding = like(pad, np.broadcast_to(array_of(pad, name)[0, :], shape))
    return concatenate(axis, [x, padding] if name == "postpad" else [padding, x], "cat")


@builtin(**SPARSE, numpy="(vector, count) same: np.pad({0}, (0, max({1} - len({0}), 0)))[:{1}]")
def postpad(x: Value, l: Value, c: Value | None = None, dim: Value | None = None) -> Value:
    """postpad(x, l, c, dim): x cut to length l, or with c (by default 0) appended."""
    return _padded("postpad", x, l, c, dim)


@builtin(**SPARSE)
def prepad(x: Value, l: Value, c: Value | None = None, dim: Value | None = None) -> Value:
    """prepad(x, l, c, dim): the last l elements of x, or x with c (by default 0) in front."""
    return _padded("prepad", x, l, c, dim)


@builtin(kernel="squeeze", **SPARSE, numpy="squeeze")
def squeeze(x: Value) -> Value:
    """squeeze(x): x without its dimensions of length 1; a matrix stays as it is."""
    shape = shape_of(x)
    if len(shape) == 2:
        return x
    return like(x, with_dimensions(x.array.squeeze(), 2))


def _permuted(name: str, a: Value, perm: Value) -> Value:
    array = array_of(a, name)
    order = [each - 1 for each in _whole_numbers(perm, name)]
    if len(order) < array.ndim:
        raise OctaveError(f"{name}: invalid permutation vector")
    if min(order) < 0 or max(order) >= len(order):
        raise OctaveError(f"{name}: permutation vector contains an invalid element")
    if len(set(order)) < len(order):
        raise OctaveError(f"{name}: permutation vector cannot contain identical elements")
    if name == "ipermute":
        order = np.argsort(order).tolist()
    return _from(a, with_dimensions(array, len(order)).transpose(order))


@builtin(**SPARSE, numpy="permute")
def permute(a: Value, perm: Value) -> Value:
    """permute(a, perm): a with its dimensions in the order perm."""
    return _permuted("permute", a, perm)


@builtin(**SPARSE)
def ipermute(a: Value, perm: Value) -> Value:
    """ipermute(a, perm): the inverse of permute."""
    return _permuted("ipermute", a, perm)


@builtin(**SPARSE)
def pagetranspose(a: Value) -> Value:
    """pagetranspose(a): a with each of its pages transposed."""
    return permute(a, [2, 1, *range(3, len(shape_of(a)) + 1)])


@builtin(**SPARSE)
def pagectranspose(a: Value) -> Value:
    """pagectranspose(a): a with each of its pages transposed and conjugated."""
    return find_function("conj")(pagetranspose(a))


@builtin
def shiftdim(x: Value, n: Value | None = None) -> Result:
    """shiftdim(x, n): dimensions rotated left by n. [y, n] = shiftdim(x) drops leading ones."""
    array = array_of(x, "shiftdim")
    if n is None:
        count = next((axis for axis, length in enumerate(array.shape) if length != 1), 0)
        return like(x, with_dimensions(array[(0,) * count], 2)), count
    count = integer_argument(n, "shiftdim", "N")
    if count < 0:
        return like(x, array[(None,) * -count]), count
    count %= array.ndim
    return like(x, array.transpose(np.roll(np.arange(array.ndim), -count))), count


@builtin(**SPARSE)
def vec(x: Value, dim: Value | None = None) -> Value:
    """vec(x): x(:). vec(x, dim): all the elements along that dimension."""
    axis = 0 if dim is None else axis_argument(dim, "vec")
    return _from(x, array_of(x, "vec").reshape((1,) * axis + (-1, 1), order="F"))


@builtin
def vech(x: Value) -> Value:
    """vech(x): the lower triangle of a square matrix, as a column."""
    array = array_of(x, "vech")
    if array.ndim > 2 or len(array) != array.shape[1]:
        raise OctaveError("vech: X must be square")
    return like(x, array.T[np.triu_indices(len(array))][:, None])


@builtin(**SPARSE, numpy="cat")
def cat(dim: Value, *parts: Value) -> Value:
    """cat(dim, a, b, ...): the arrays joined along a dimension."""
    return concatenate(axis_argument(dim, "cat"), parts, "cat")


@builtin(**SPARSE, numpy="concatenate ROW")
def horzcat(*parts: Value) -> Value:
    """horzcat(a, b, ...): [a, b, ...]."""
    return concatenate(1, parts, "horzcat")


@builtin(**SPARSE, numpy="concatenate COLUMN")
def vertcat(*parts: Value) -> Value:
    """vertcat(a, b, ...): [a; b; ...]."""
    return concatenate(0, parts, "vertcat")


def _flipped(x: Value, axis: int, caller: str) -> Value:
    array = x.array if isinstance(x, Sparse) else array_of(x, caller)
    if axis >= array.ndim:
        return x
    result = array[(slice(None),) * axis + (slice(None, None, -1),)]
    if isinstance(x, Sparse):
        return as_sparse(result)
    # Some of NumPy's functions round otherwise when they walk a vector backwards.
    return like(x, result.copy() if result.size in result.shape else result)


@builtin(
    **SPARSE,
    kernel="flip",
    numpy="(text) text: {0}[::-1]; "
    "(vector) kept same: {0}[::-1]; "
    "(table) kept matrix: np.flipud({0}); "
    "(table, 1) kept matrix: np.flipud({0}); "
    "(table, 2) kept matrix: np.fliplr({0})",
)
def flip(x: Value, dim: Value | None = None) -> Value:
    """flip(x), flip(x, dim): x in reverse order along a dimension."""
    axis = first_long_axis(shape_of(x)) if dim is None else axis_argument(dim, "flip")
    return _flipped(x, axis, "flip")


@builtin(
    **SPARSE,
    kernel="flip row",
    numpy="(text) text: {0}[::-1]; "
    "(row) kept row: {0}[::-1]; "
    "(table) kept matrix: np.fliplr({0}); "
    "(column) kept column: {0}; "
    "(scalar) kept scalar: {0}",
)
def fliplr(x: Value) -> Value:
    """fliplr(x): x with its columns in reverse order."""
    return _flipped(x, 1, "fliplr")


@builtin(
    **SPARSE,
    kernel="flip column",
    numpy="(column) kept column: {0}[::-1]; "
    "(table) kept matrix: np.flipud({0}); "
    "(row) kept row: {0}; "
    "(scalar) kept scalar: {0}",
)
def flipud(x: Value) -> Value:
    """flipud(x): x with its rows in reverse order."""
    return _flipped(x, 0, "flipud")


@builtin(
    **SPARSE,
    numpy="(table) kept matrix: np.rot90({0}); (table, count) kept matrix: np.rot90({0}, {1})",
)
def rot90(a: Value, k: Value | None = None) -> Value:
    """rot90(a), rot90(a, k): a turned counterclockwise by k quarter turns."""
    turns = 1 if k is None else integer_argument(k, "rot90", "K")
    return _from(a, np.rot90(array_of(a, "rot90"), turns))


@builtin(**SPARSE)
def rotdim(x: Value, n: Value | None = None, plane: Value | None = None) -> Value:
    """rotdim(x, n, plane): x turned by n quarter turns in the plane of two dimensions."""
    array = array_of(x, "rotdim")
    turns = 1 if n is None or is_empty(n) else integer_argument(n, "rotdim", "N")
    if plane is None:
        axes = [axis for axis, length in enumerate(array.shape) if length != 1][:2]
        axes = axes if len(axes) == 2 else [0, max(1, *axes, 1)]
    else:
        axes = sorted({each - 1 for each in _whole_numbers(plane, "rotdim")})
        if len(axes) != 2 or axes[0] < 0 or axes[1] >= array.ndim:
            raise OctaveError("rotdim: PLANE must be a 2-element integer vector defining a plane")
    return _from(x, np.rot90(array, turns, (axes[0], axes[1])))


@builtin(
    **SPARSE,
    kernel="circshift",
    numpy="(vector, count) kept same: np.roll({0}, {1}); "
    "(table, count) kept same: np.roll({0}, {1}, axis=0); "
    "(table, count, 2) kept same: np.roll({0}, {1}, axis=1); "
    "(row, count, 2) kept same: np.roll({0}, {1}); "
    '(text, count) text: "".join(np.roll(list({0}), {1})); '
    '(text, pair) text: "".join(np.roll(list({0}), int({1}[1]))); '
    "(row, pair) kept row: np.roll({0}, int({1}[1])); "
    "(column, pair) kept column: np.roll({0}, int({1}[0])); "
    "(table, pair) kept matrix: np.roll({0}, {1}.astype(int), axis=(0, 1))",
)
def circshift(x: Value, n: Value, dim: Value | None = None) -> Value:
    """circshift(x, n), circshift(x, n, dim): x shifted round by n, or by n(k) in dimension k."""
    array, steps = array_of(x, "circshift"), numbers(n, "circshift")
    if not array.size:
        return x
    if dim is not None and steps.size != 1:
        raise OctaveError("circshift: N must be a scalar when DIM is given")
    reach = steps.size if dim is None else axis_argument(dim, "circshift") + 1
    if 1 not in steps.shape or reach > array.ndim:
        raise OctaveError(
            "circshift: N must be a vector, no longer than the number of dimensions in X"
        )
    if not is_whole(steps) or not np.isfinite(steps).all():
        raise OctaveError("circshift: all values of N must be integers")
    shifts = _whole_numbers(n, "circshift")
    if len(shifts) == 1:
        array, axis = along(array, dim, "circshift")
        return _from(x, np.roll(array, shifts[0], axis))
    return _from(x, np.roll(array, shifts, tuple(range(len(shifts)))))


def _triangle(name: str, a: Value, options: Sequence[Value]) -> Value:
    packs = bool(options) and isinstance(options[-1], Text) and str(options[-1]) == "pack"
    if len(options) > 1 + packs:
        raise invalid_call(name)
    offset = integer_argument(options[0], name, "K") if len(options) > packs else 0
    compare = np.less_equal if name == "tril" else np.greater_equal
    if isinstance(a, Sparse):
        from pyoctlike.values.sparse_indexing import columns_of

        if packs:
            raise OctaveError(f'{name}: "pack" not implemented for sparse matrices')
        stored = a.array
        data = np.where(compare(columns_of(stored) - stored.indices, offset), stored.data, False)
        return with_nonzeros(a, data)
    array = array_of(a, name)
    if array.ndim > 2:
        raise OctaveError(f"{name}: need a 2-D matrix")
    if not packs and len(array) > 200:
        # Tall columns are copied faster one by one than through a mask.
        result = blank(a, array.shape)
        for column in range(array.shape[1]):
            edge = column - offset
            rows = slice(max(edge, 0), None) if name == "tril" else slice(max(edge + 1, 0))
            result[rows, column] = array[rows, column]
        return like(a, result)
    diagonal = np.arange(len(array)) + float(offset)
    kept = compare(np.arange(array.shape[1])[:, None], diagonal).T
    if packs:
        return like(a, array.T[kept.T][:, None])
    return like(a, np.where(kept, array, blank(a, (1, 1))))


@builtin(
    kernel="triangle lower",
    **SPARSE,
    numpy="(table) kept matrix: np.tril({0}); (table, count) kept matrix: np.tril({0}, {1})",
)
def tril(a: Value, *options: Value) -> Result:
    """tril(a), tril(a, k), tril(a, k, "pack"): the part on and below diagonal k."""
    return _triangle("tril", a, options)


@builtin(
    kernel="triangle upper",
    **SPARSE,
    numpy="(table) kept matrix: np.triu({0}); (table, count) kept matrix: np.triu({0}, {1})",
)
def triu(a: Value, *options: Value) -> Value:
    """triu(a), triu(a, k), triu(a, k, "pack"): the part on and above diagonal k."""
    return _triangle("triu", a, options)


@builtin(
    numpy="(vector, count) kept same: np.roll({0}, {1}); "
    "(table, count) kept same: np.roll({0}, {1}, axis=0)"
)
def shift(x: Value, count: Value, *dim: Value) -> Result:
    """shift(x, n), shift(x, n, dim): the old name of circshift."""
    return circshift(x, count, *dim)


@builtin
def flipdim(x: Value, *dim: Value) -> Value:
    """flipdim(x, dim): the old name of flip."""
    return flip(x, *dim)
