"""Making arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import (
    is_empty,
    number_argument,
    shape_arguments,
    split_class,
)
from pyoctlike.library.arguments.short_cuts import on_lengths
from pyoctlike.library.data_types.predicates import kind_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    SPARSE,
    as_sparse,
    float_pair,
    floats,
    from_parts,
    is_vector_shape,
    sparse_values,
    stored_like,
)
from pyoctlike.values import (
    DTYPES,
    Cell,
    Diagonal,
    Matrix,
    Object,
    OctaveError,
    Scalar,
    Sparse,
    Text,
    Value,
    from_array,
    full_value,
    has_numbers,
    invalid_call,
    like,
    numbers,
    operators,
    shape_of,
    trimmed,
    type_name,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements, Floats, Kernel
from pyoctlike.values.containers import EMPTY, filled
from pyoctlike.values.diagonals import diagonal_matrix, diagonal_of

# No machine has this much memory, though an overcommitting system may promise it.
_MOST_BYTES = 2**40


def allocated(shape: Sequence[int], dtype: Any, make: Kernel = np.empty) -> Any:
    if prod(shape) * np.dtype(dtype).itemsize > _MOST_BYTES:
        raise MemoryError
    try:
        return make(shape, dtype, "F")
    except ValueError:
        raise MemoryError from None


def array_of(value: Value, caller: str) -> Any:
    """The elements of a value of any class that can be rearranged."""
    if isinstance(value, Object) and type_name(value) != "class":
        raise OctaveError(f"{caller}: wrong type argument '{type_name(value)}'")
    return full_value(value).array


def boxed(value: Value) -> Any:
    """A value that can be written into: a 1x1 Matrix in place of a Scalar."""
    return value.copy() if isinstance(value, Scalar) else value


def filled_like(
    arguments: Sequence[Value], shape: Sequence[int], element: Any, dtype: np.dtype
) -> Value:
    """An array of one element, sparse if the arguments end with `"like"` and a sparse value."""
    array = allocated(shape, dtype, np.empty if element else np.zeros)
    if element:
        array.fill(element)
    if len(arguments) > 1 and isinstance(arguments[-1], Sparse):
        return stored_like(array, arguments[-1])
    return Matrix.of(array)


def _ones(shape: tuple[int, int], order: Any) -> Floats:
    array = np.empty(shape, order=order)
    array.fill(1)
    return array


def _is_like(arguments: Sequence[Value]) -> bool:
    return len(arguments) > 1 and isinstance(arguments[-2], Text) and str(arguments[-2]) == "like"


def _numbers(name: str, element: int, arguments: Sequence[Value]) -> Value:
    if _is_like(arguments) and kind_of(arguments[-1]) in "SO":
        raise OctaveError(f"{name}: invalid data type specified")
    lengths, dtype = split_class(arguments, name)
    return filled_like(arguments, shape_arguments(lengths, name), element, dtype)


@builtin(
    on_two=on_lengths(np.zeros),
    **SPARSE,
    result="filled",
    traits="new",
    kernel="filled zeros",
    numpy="filled_with np.zeros",
)
def zeros(*arguments: Value) -> Any:
    """zeros(n), zeros(m, n, ...), zeros([m n ...]), zeros(..., class): an array of zeros."""
    return _numbers("zeros", 0, arguments)


@builtin(
    on_two=on_lengths(_ones),
    **SPARSE,
    result="filled",
    traits="new",
    kernel="filled ones",
    numpy="filled_with np.ones",
)
def ones(*arguments: Value) -> Any:
    """ones(n), ones(m, n, ...), ones([m n ...]), ones(..., class): an array of ones."""
    return _numbers("ones", 1, arguments)


def _logicals(name: str, element: bool, arguments: Sequence[Value]) -> Value:
    lengths = arguments
    if _is_like(arguments):
        if kind_of(arguments[-1]) != "b":
            raise OctaveError(f'{name}: input followed by "like" must be logical')
        lengths = arguments[:-2]
    elif arguments and isinstance(arguments[-1], Text):
        if str(arguments[-1]) != "logical":
            raise OctaveError(f"{name}: invalid data type '{arguments[-1]}'")
        lengths = arguments[:-1]
    return filled_like(arguments, shape_arguments(lengths, name), element, DTYPES["logical"])


@builtin(
    **SPARSE,
    result="filled_test",
    traits="new",
    is_constant=True,
    kernel="filled true",
    numpy="constant True",
)
def true(*arguments: Value) -> Value:
    """true, true(n), true(m, n, ...): an array of logical ones."""
    return _logicals("true", True, arguments)


@builtin(
    **SPARSE,
    result="filled_test",
    traits="new",
    is_constant=True,
    kernel="filled false",
    numpy="constant False",
)
def false(*arguments: Value) -> Value:
    """false, false(n), false(m, n, ...): an array of logical zeros."""
    return _logicals("false", False, arguments)


# Loops ask for these, which need none of the checks.
_SMALL_ORDERS = frozenset(range(2, 100))
# No diagonal is ever written into, so these are shared.
_ones_of_order = cache(np.ones)


def _small_identity(order: float, columns: float | None = None) -> Value:
    if order not in _SMALL_ORDERS or columns not in (None, order):
        raise ValueError
    return Diagonal.holding(_ones_of_order(count := int(order)), (count, count))


@builtin(
    on_numbers=_small_identity,
    result="array",
    traits="diagonal new",
    kernel="eye",
    numpy="eye",
)
def eye(*arguments: Value) -> Any:
    """eye(n), eye(m, n), eye([m n]), eye(..., class): an identity matrix."""
    lengths, dtype = split_class(arguments, "eye")
    if len(lengths) > 2:
        raise invalid_call("eye")
    shape = shape_arguments(lengths, "eye")
    if len(shape) > 2:
        raise OctaveError("eye (A): use eye (size (A)) instead")
    if dtype.kind == "f":
        entries = allocated((min(shape),), dtype)
        entries.fill(1)
        return boxed(diagonal_matrix(entries, tuple(shape)))
    array = allocated(shape, dtype, np.zeros)
    array.T.flat[: min(shape) * shape[0] : shape[0] + 1] = 1
    return Matrix.of(array)


def blank(source: Value, shape: Sequence[int]) -> Elements:
    """An ndarray of what Octave pads `source` with: zeros, or empty matrices."""
    if source.array.dtype.kind != "O":
        return allocated(shape, source.array.dtype, np.zeros)
    if isinstance(source, Cell):
        return filled(shape, EMPTY)
    return filled(shape, dict.fromkeys(dir(source), EMPTY))


def _whole_scalar(value: Value, message: str) -> int:
    if not has_numbers(value) or value.array.size != 1 or value.array.item().real % 1:
        raise OctaveError(message)
    return int(value.array.item().real)


def _sparse_diag(v: Sparse, offset: int) -> Value:
    from pyoctlike.values.sparse_indexing import positions
    from pyoctlike.values.sparse_kernels import diagonal

    array = v.array
    if not is_vector_shape(array.shape):
        return as_sparse((array.diagonal(offset) if offset else diagonal(array))[:, None])
    places, order = positions(array), prod(array.shape) + abs(offset)
    rows, columns = places + max(-offset, 0), places + max(offset, 0)
    return sparse_values().from_entries(array.data, rows, columns, (order, order))


@builtin(
    traits="diagonal",
    **SPARSE,
    kernel="diag",
    numpy="(scalar) kept scalar: {0}; "
    "(vector) kept matrix: np.diag({0}); "
    "(table) kept column: np.diag({0}); "
    "(vector, count) kept matrix: np.diag({0}, {1}); "
    "(table, count) kept column: np.diag({0}, {1})",
)
def diag(v: Value, k: Value | None = None, n: Value | None = None) -> Result:
    """diag(v), diag(v, k), diag(v, m, n): a matrix with v on a diagonal. diag(M, k): a diagonal."""
    offset = 0 if k is None else _whole_scalar(k, "diag: K must be a scalar integer")
    if isinstance(v, Sparse) and n is None:
        return _sparse_diag(v, offset)
    if type(v) is Diagonal and not offset and n is None and min(v.shape) > 1:
        return diagonal_of(v)[:, None].copy()
    array = array_of(v, "diag")
    if array.ndim > 2:
        raise OctaveError("Matrix must be 2-dimensional")
    if n is not None:
        if 1 not in array.shape:
            raise OctaveError("diag: V must be a vector")
        shape = (max(offset, 0), max(_whole_scalar(n, "diag: N must be a scalar integer"), 0))
        array, offset = array.ravel()[: min(shape)], 0
    elif array.shape == (0, 0):
        return like(v, array)
    elif 1 not in array.shape:
        return like(v, array.diagonal(offset)[:, None].copy())
    else:
        shape = (array.size + abs(offset),) * 2
    if offset == 0 and array.dtype.kind in "fc":
        return diagonal_matrix(array.flatten(), shape)
    result, step = blank(v, shape), shape[1] + 1
    first = offset if offset >= 0 else -offset * shape[1]
    result.flat[first : first + array.size * step : step] = array.ravel()
    return like(v, result)


def _spaced(start: Value, stop: Value, count: Value | None, default: int) -> Floats:
    if count is None:
        wanted = float(default)
    else:
        wanted = 1.0 if is_empty(count) else number_argument(count, "linspace", "N")
    n = int(min(wanted, 2.0**62)) if wanted > 0 else 0
    if not (is_vector_shape(shape_of(start)) and is_vector_shape(shape_of(stop))):
        raise OctaveError("linspace: START, END must be scalars or vectors")
    a, b = (floats(value, "linspace").reshape(-1, 1) for value in (start, stop))
    if len(a) != len(b) and 1 not in (len(a), len(b)):
        raise OctaveError("linspace: vectors must be of equal length")
    a, b = float_pair(a, b, "linspace")
    if "c" in (a.dtype.kind, b.dtype.kind):
        return from_parts(*(_between(part(a), part(b), n, a == -b) for part in (np.real, np.imag)))
    return _between(a, b, n, a == -b)


def _between(
    a: NDArray[np.floating], b: NDArray[np.floating], n: int, is_symmetric: NDArray[np.bool_]
) -> NDArray[np.floating]:
    step = np.where(a == b, 0, (b - a) / max(n - 1, 1))
    step[np.isinf(step)] = np.nan
    result = allocated((len(step), n), step.dtype)
    # Each half is measured from its own end, so that a symmetric range is exactly so.
    half = (n + 1) // 2
    offsets = np.multiply(np.arange(half, dtype=step.real.dtype), step, out=result[:, :half])
    np.subtract(b, offsets[:, : n - half][:, ::-1], out=result[:, half:])
    offsets += a
    if n % 2:
        result[:, n // 2, None] = np.where(
            is_symmetric, 0, np.where(step == step, (a + b) / 2, step)
        )
    result[:, :1], result[:, -1:] = a, b
    return result


@builtin(
    result="array",
    traits="new",
    numpy="(scalar, scalar) row: np.linspace({0}, {1}, 100); "
    "(scalar, scalar, several) row: np.linspace({0}, {1}, {2}); "
    "(scalar, scalar, count) row: linspace({0}, {1}, {2})",
)
def linspace(start: Value, stop: Value, n: Value | None = None) -> Any:
    """linspace(start, stop, n): a row of n (by default 100) evenly spaced numbers."""
    return boxed(from_array(_spaced(start, stop, n, 100)))


@builtin(
    numpy="(scalar, scalar) row: np.logspace({0}, {1}); "
    "(scalar, scalar, count) row: np.logspace({0}, {1}, {2})"
)
def logspace(a: Value, b: Value, n: Value | None = None) -> Value:
    """logspace(a, b, n): n (by default 50) numbers from 10^a to 10^b, or to pi if b is pi."""
    if shape_of(a) != (1, 1) or shape_of(b) != (1, 1):
        raise OctaveError("logspace: arguments A, B, and N must be scalars")
    if numbers(b, "logspace") == np.pi:
        b = from_array(np.log10(b.array))
    return operators.binary(".^", 10, from_array(_spaced(a, b, n, 50)))


def tiled(array: Elements, counts: Sequence[int]) -> Elements:
    array = with_dimensions(array, len(counts))
    counts = (*counts, *(1,) * (array.ndim - len(counts)))
    pairs = list(zip(array.shape, counts, strict=True))
    result = allocated(trimmed([length * count for length, count in pairs]), array.dtype)
    if result.size:
        # Each dimension is split in two, and the array is broadcast over the second of each.
        blocks = result.reshape([each for pair in pairs for each in pair], order="F")
        blocks[...] = array[(slice(None), None) * array.ndim]
    return result


@builtin(**SPARSE, traits="new", numpy="repmat", kernel="repmat")
def repmat(a: Value, m: Value, *more: Value) -> Result:
    """repmat(a, m), repmat(a, m, n, ...), repmat(a, [m n ...]): a, tiled."""
    given: list[float] = []
    for each in (m, *more):
        if isinstance(each, float):
            given.append(each.real)
        else:
            array = numbers(each, "repmat").real
            # Of a matrix of counts, only the first column is read, and after it one last count.
            if each is not m and min(shape_of(m)) > 1:
                array = array[-1:, -1:]
            given += (array[:, 0] if min(array.shape) > 1 else array).ravel(order="F").tolist()
    for count in given:
        # Octave drops a count's fraction only when it repeats one element.
        if not abs(count) < 2.0**63 or (count % 1 and shape_of(a) != (1, 1)):
            raise OctaveError(f"conversion of {count:g} to int64_t value failed")
    counts = [max(int(count), 0) for count in given]
    counts = counts * 2 if len(counts) == 1 and not more else counts + [1] * (2 - len(counts))
    if isinstance(a, Sparse) and len(counts) == 2:
        from scipy.sparse import kron

        return as_sparse(kron(np.ones(counts, a.array.dtype), a.array, "csc").astype(a.array.dtype))
    if isinstance(a, Object) and set(counts) == {1}:
        return a
    return boxed(like(a, tiled(array_of(a, "repmat"), counts)))


@builtin(
    **SPARSE,
    numpy="(row, count) kept row: np.repeat({0}, {1}); "
    "(column, count) kept column: np.repeat({0}, {1}); "
    "(scalar, count) kept row: np.repeat({0}, {1})",
)
def repelem(x: Value, first: Value, *more: Value) -> Value:
    """repelem(x, r), repelem(x, r1, r2, ...): each element repeated, along each dimension."""
    array = array_of(x, "repelem")
    given = [numbers(each, "repelem") for each in (first, *more)]
    if not all(is_vector_shape(each.shape) for each in given):
        raise OctaveError("repelem: all input arguments must be vectors")
    if not more:
        if not is_vector_shape(array.shape):
            raise OctaveError("repelem: when called with only two inputs X must be a vector")
        given = [np.ones(1), *given] if len(array) == 1 else given
    array = with_dimensions(array, len(given))
    for axis, counts in enumerate(given):
        if counts.size not in (1, array.shape[axis]) or not (counts >= 0).all():
            raise OctaveError("repelem: R must be a scalar or have one count for each element")
        array = np.repeat(array, counts.ravel().astype(np.intp), axis)
    return stored_like(like(x, array), x)


@builtin
def repelems(x: Value, r: Value) -> Value:
    """repelems(x, r): a row in which element r(1, j) of x stands r(2, j) times."""
    table, source = numbers(r, "repelems"), array_of(x, "repelems").ravel(order="F")
    if table.ndim != 2 or len(table) != 2:
        raise OctaveError("repelems: R must be a matrix with two rows")
    at, counts = table.astype(np.intp)
    if (counts < 0).any():
        raise OctaveError("repelems: second row must contain non-negative numbers")
    if ((at < 1) | (at > source.size)).any():
        raise OctaveError("repelems: index out of range")
    return like(x, np.repeat(source[at - 1], counts)[None])


def _grids(caller: str, vectors: Sequence[Value], axes: Sequence[int]) -> tuple[Any, ...]:
    if not all(is_vector_shape(shape_of(vector)) or is_empty(vector) for vector in vectors):
        raise OctaveError(f"{caller}: arguments must be vectors")
    lines = [array_of(vector, caller).ravel() for vector in vectors]
    shape = [lines[axis].size for axis in axes]
    grids = []
    for vector, line, axis in zip(vectors, lines, axes, strict=True):
        grid = allocated(shape, line.dtype)
        grid[...] = line.reshape([-1 if each == axis else 1 for each in range(len(shape))])
        grids.append(like(vector, with_dimensions(grid, 2)))
    return tuple(grids)


@builtin(numpy="meshgrid")
def meshgrid(
    x: Value, y: Value | None = None, z: Value | None = None, *, nargout: int = 1
) -> Result:
    """[xx, yy] = meshgrid(x, y), [xx, yy, zz] = meshgrid(x, y, z): x along rows, y down columns."""
    y = x if y is None else y
    if nargout < 3 and z is None:
        return _grids("meshgrid", (x, y), (1, 0))
    return _grids("meshgrid", (x, y, y if z is None else z), (1, 0, 2))


@builtin(numpy='meshgrid indexing="ij"')
def ndgrid(x: Value, *more: Value, nargout: int = 1) -> Result:
    """[y1, y2, ...] = ndgrid(x1, x2, ...): grids in which xk runs along dimension k."""
    vectors = (x, *more) if more else (x,) * max(nargout, 1)
    if nargout > len(vectors):
        raise OctaveError("ndgrid: wrong number of input arguments")
    return _grids("ndgrid", vectors, range(len(vectors)))
