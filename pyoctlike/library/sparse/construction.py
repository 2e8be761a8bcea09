"""Making sparse matrices."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, shape_arguments
from pyoctlike.library.containers.applying import function_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import sparse_values, with_nonzeros
from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import (
    OctaveError,
    Sparse,
    Structured,
    Text,
    Value,
    class_of,
    from_array,
    full_value,
    has_numbers,
    invalid_call,
    is_integer,
    numbers,
    shape_of,
    type_name,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats, Integers
from pyoctlike.values.errors import unsupported
from pyoctlike.values.subscripts import resolve


def _from_entries(data: Elements, rows: Integers, columns: Integers, shape: Sequence[int]) -> Any:
    return sparse_values().from_entries(data, rows, columns, tuple(shape))


def _empty(shape: Sequence[int]) -> Any:
    return sparse_values().all_zeros(tuple(shape))


def _dimensions(rows: Value, columns: Value, caller: str) -> tuple[int, int]:
    lengths = [
        integer_argument(full_value(each), caller, "a dimension") for each in (rows, columns)
    ]
    if min(lengths) < 0:
        raise OctaveError(f"{caller}: dimensions M and N must be non-negative")
    if max(lengths) >= 2**63 or lengths[1] >= 2**40:
        raise MemoryError
    return lengths[0], lengths[1]


def _storable(value: Value) -> Value:
    if not isinstance(value, Sparse) and (not has_numbers(value) or isinstance(value, Text)):
        raise OctaveError(f"sparse: wrong type argument '{type_name(value)}'")
    return value


def _from_triplets(arguments: list[Value], keeps_last: bool) -> Value:
    subscripts = resolve(arguments[:2], (0, 0))
    lists = [each.positions() for each in subscripts]
    lists.append(_storable(full_value(arguments[2])).array.ravel(order="F"))
    count, *others = set(map(len, lists)) - {1} or {1}
    if others:
        raise OctaveError("sparse: dimension mismatch")
    rows, columns, data = [each if len(each) == count else each.repeat(count) for each in lists]
    shape = subscripts[0].extent, subscripts[1].extent
    if len(arguments) > 3:
        needed, shape = shape, _dimensions(arguments[3], arguments[4], "sparse")
        for name, index, bound in zip(("row", "column"), needed, shape, strict=True):
            if index > bound:
                raise OctaveError(f"sparse: {name} index {index}out of bound {bound}")
    if keeps_last:
        last = len(data) - 1 - np.unique((columns * shape[0] + rows)[::-1], return_index=True)[1]
        rows, columns, data = rows[last], columns[last], data[last]
    if data.dtype.kind in "iuf":
        data = data.astype(float, copy=False)
    result = _from_entries(data, rows, columns, shape)
    if len(arguments) > 5:
        result._detail = integer_argument(arguments[5], "sparse", "NZMAX")
    return result


@builtin(keeps_sparse=True)
def sparse(first: Value, *rest: Value) -> Any:
    """sparse(a), sparse(m, n), sparse(i, j, values, m, n, "unique"): a sparse matrix."""
    if not rest:
        if is_integer(_storable(first)):
            raise OctaveError(f"sparse: wrong type argument '{type_name(first)}'")
        if class_of(first) == "single":
            warn("sparse: input array cast to double", "Octave:sparse:double-conversion")
        return sparse_values().to_sparse(first)
    if len(rest) == 1:
        return _empty(_dimensions(first, rest[0], "sparse"))
    arguments = [first, *rest]
    option = str(arguments.pop()) if len(rest) > 2 and isinstance(rest[-1], Text) else "sum"
    if option not in ("unique", "sum", "summation"):
        raise OctaveError(f"sparse: invalid option: {option}")
    if len(arguments) not in (3, 5, 6):
        raise invalid_call("sparse")
    return _from_triplets(arguments, option == "unique")


@builtin(kernel="full")
def full(matrix: Value) -> Any:
    """full(s): a sparse, diagonal or permutation matrix, or a range, as an ordinary one."""
    is_plain = not has_numbers(matrix) or isinstance(matrix, Text) or matrix.array.dtype.kind == "c"
    return matrix if is_plain and not isinstance(matrix, Structured) else matrix.array


@builtin(keeps_sparse=True, result="test")
def issparse(value: Value) -> bool:
    """issparse(x): whether x is a sparse matrix."""
    return isinstance(value, Sparse)


@builtin
def speye(rows: Value | None = None, columns: Value | None = None) -> Result:
    """speye(n), speye(m, n), speye([m n]): a sparse identity matrix."""
    shape = shape_arguments([each for each in (rows, columns) if each is not None], "speye")
    if len(shape) > 2 or (columns is not None and shape_of(columns) != (1, 1)):
        raise OctaveError("speye: M and N must be scalar dimensions")
    places = np.arange(min(shape))
    return _from_entries(np.ones(len(places)), places, places, shape)


@builtin
def spalloc(rows: Value, columns: Value | None = None, room: Value | None = None) -> Value:
    """spalloc(m, n, nz): a sparse matrix of zeros that expects nz nonzeros."""
    result = _empty(_dimensions(rows, rows if columns is None else columns, "spalloc"))
    result._detail = 0 if room is None else integer_argument(room, "spalloc", "NZ")
    if result._detail < 0:
        raise OctaveError("spalloc: M, N, or NZ must be non-negative")
    return result


@builtin(keeps_sparse=True)
def nzmax(matrix: Value) -> Result:
    """nzmax(s): how many nonzeros a matrix has room for."""
    if isinstance(matrix, Sparse):
        return max(int(matrix.array.nnz), getattr(matrix, "_detail", None) or 1)
    return prod(shape_of(matrix))


@builtin(keeps_sparse=True)
def spfun(function: Value, matrix: Value) -> Value:
    """spfun(f, s): f of the nonzeros of s, in a sparse matrix of the same pattern."""
    callee, stored = function_argument(function, "spfun"), sparse_values().to_sparse(matrix)

    def apply(nonzeros: Value) -> Value:
        result = _storable(full_value(callee(nonzeros, nargout=1))).array.reshape(-1, 1, order="F")
        if len(result) not in (1, stored.array.nnz):
            raise OctaveError("sparse: dimension mismatch")
        return from_array(result.repeat(stored.array.nnz, 0) if len(result) == 1 else result)

    return sparse_values().map_stored(apply, stored)


@builtin(keeps_sparse=True)
def spones(matrix: Value) -> Value:
    """spones(s): a sparse matrix with a 1 for each nonzero of s."""
    stored = sparse_values().to_sparse(matrix)
    return with_nonzeros(stored, np.ones(len(stored.array.data)))


@builtin(keeps_sparse=True)
def spconvert(table: Value) -> Value:
    """spconvert(m): a sparse matrix from rows of i, j, value and perhaps an imaginary part."""
    if isinstance(table, Sparse):
        return table
    a = numbers(table, "spconvert")
    if a.ndim > 2 or a.shape[1] not in (3, 4):
        raise OctaveError("spconvert: argument must be sparse or real matrix with 3 or 4 columns")
    data = a[:, 2:3] + 1j * a[:, 3:] if a.shape[1] == 4 else a[:, 2:]
    return _from_triplets([from_array(each) for each in (a[:, :1], a[:, 1:2], data)], False)


def _diagonals(matrix: Any, wanted: Integers | None) -> tuple[Floats, Floats]:
    """Each diagonal as a column, at the positions of its columns, or of its rows if wide."""
    entries = matrix.tocoo()
    offsets = entries.col - entries.row
    wanted = np.unique(offsets) if wanted is None else wanted
    places = entries.col if matrix.shape[0] >= matrix.shape[1] else entries.row
    result = np.zeros((min(matrix.shape), len(wanted)), np.result_type(matrix.dtype, float))
    for column, offset in enumerate(wanted):
        on_it = offsets == offset
        result[places[on_it], column] = entries.data[on_it]
    return result, wanted[:, None].astype(float)


@builtin(keeps_sparse=True)
def spdiags(
    first: Value, d: Value | None = None, third: Value | None = None, n: Value | None = None
) -> Result:
    """[b, d] = spdiags(a), spdiags(a, d), spdiags(v, d, a), spdiags(v, d, m, n): by diagonals."""
    offsets: Any = None
    if d is not None:
        offsets = numbers(full_value(d), "spdiags").ravel(order="F").astype(np.int64)
    if third is None:
        return _diagonals(sparse_values().to_sparse(first).array, offsets)
    base = None if n is not None else sparse_values().to_sparse(third).array.tocoo()
    shape = _dimensions(third, n, "spdiags") if n is not None else shape_of(third)[:2]
    v = numbers(full_value(first), "spdiags")
    if v.ndim > 2 or v[:, len(offsets) :].any():
        raise OctaveError("spdiags: D must have an element for each column of V")
    places, which = np.nonzero(v)
    if shape[0] >= shape[1]:
        rows, columns = places - offsets[which], places
    else:
        rows, columns = places, places + offsets[which]
    inside = (rows >= 0) & (rows < shape[0]) & (columns >= 0) & (columns < shape[1])
    entries = [v[places, which][inside], rows[inside], columns[inside]]
    if base is not None:
        kept = ~np.isin(base.col - base.row, offsets)
        old = base.data, base.row, base.col
        entries = [np.concatenate([a, b[kept]]) for a, b in zip(entries, old, strict=True)]
    return _from_entries(entries[0], entries[1], entries[2], shape)


def _draw(name: str, *arguments: int) -> Floats:
    generator: Any = find_builtin(name)
    return generator(*arguments).array.ravel()


def _random(caller: str, generator: str, arguments: Sequence[Value]) -> Result:
    if len(arguments) == 1:
        pattern = sparse_values().to_sparse(arguments[0]).array.tocoo()
        return _from_entries(
            _draw(generator, pattern.nnz, 1), pattern.row, pattern.col, pattern.shape
        )
    if len(arguments) not in (3, 4):
        raise invalid_call(caller)
    shape = _dimensions(arguments[0], arguments[1], caller)
    if not 0 <= (density := number_argument(arguments[2], caller, "D")) <= 1:
        raise OctaveError(f"{caller}: density D must be between 0 and 1")
    if len(arguments) == 4:
        wanted = numbers(arguments[3], caller)
        if wanted.size == 1 and not 0 <= wanted.item() <= 1:
            raise OctaveError(f"{caller}: reciprocal condition number RC must be between 0 and 1")
        raise unsupported(f"{caller} with a condition number")
    count = int(density * prod(shape) + 0.5)
    places = _draw("randperm", prod(shape), count).astype(np.int64) - 1
    columns, rows = np.divmod(places, max(shape[0], 1))
    return _from_entries(_draw(generator, count, 1), rows, columns, shape)


@builtin(keeps_sparse=True, effects="random")
def sprand(*arguments: Value) -> Result:
    """sprand(m, n, density), sprand(s): a sparse matrix of uniform random nonzeros."""
    return _random("sprand", "rand", arguments)


@builtin(keeps_sparse=True, effects="random")
def sprandn(*arguments: Value) -> Result:
    """sprandn(m, n, density), sprandn(s): a sparse matrix of normal random nonzeros."""
    return _random("sprandn", "randn", arguments)
