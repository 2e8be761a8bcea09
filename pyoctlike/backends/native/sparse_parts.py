"""The rows, columns and elements of a sparse matrix that the loop came with, and their nonzeros."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from pyoctlike.backends.native import indexing, memory
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Int, Real
from pyoctlike.backends.native.operands import Compressed, Grid, Number


@contextmanager
def each_nonzero(matrix: Compressed) -> Iterator[tuple[Int, Int, Real]]:
    """Its row, its column and its value, by columns."""
    code = matrix.rows.code
    code.spend(stored_count(matrix) + matrix.columns)
    with code.counting(matrix.columns) as column:
        start = matrix.starts.at(column).load(Int)
        with code.counting(matrix.starts.at(column + 1).load(Int) - start) as at:
            place = start + at
            yield matrix.places.at(place).load(Int), column, matrix.data.at(place).load(Real)


def stored_count(matrix: Compressed) -> Int:
    return matrix.starts.at(matrix.columns).load(Int) - matrix.starts.load(Int)


def read(matrix: Compressed, keys: list[indexing.Key]) -> Compressed:
    if len(keys) != 2 or any(isinstance(key, Grid) for key in keys):
        raise Unsupported("it takes other than a row, a column or an element of a sparse matrix")
    code, (down, across) = matrix.rows.code, keys
    if isinstance(across, Number):
        column = indexing.position(across)
        code.guard(column.is_below(matrix.columns))
        matrix = matrix._replace(starts=matrix.starts.at(column), columns=code.integer(1))
    return _row(matrix, indexing.position(down)) if isinstance(down, Number) else matrix


def _row(matrix: Compressed, wanted: Int) -> Compressed:
    code, one = wanted.code, wanted.code.integer(1)
    code.guard(wanted.is_below(matrix.rows))
    data, starts, places = (memory.scratch("double", one, matrix.columns + 1)[1] for _ in range(3))
    found = code.cell(code.integer(0))
    code.spend(stored_count(matrix) + matrix.columns)
    with code.counting(matrix.columns) as column:
        starts.at(column).store(before := found.get())
        start = matrix.starts.at(column).load(Int)
        with (
            code.counting(matrix.starts.at(column + 1).load(Int) - start) as at,
            code.when(matrix.places.at(start + at).load(Int).eq(wanted), is_rare=True),
        ):
            data.at(before).store(matrix.data.at(start + at).load(Real))
            places.at(before).store(code.integer(0))
            found.set(before + 1)
    starts.at(matrix.columns).store(found.get())
    return Compressed(data, starts, places, one, matrix.columns)


def full(matrix: Compressed) -> Grid:
    code = matrix.rows.code
    result, data = memory.scratch("double", matrix.rows, matrix.columns)
    with code.counting(result.size) as at:
        data.at(at).store(code.real(0))
    with each_nonzero(matrix) as (row, column, value):
        data.at(row + column * matrix.rows).store(value)
    return result
