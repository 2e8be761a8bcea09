"""A sparse matrix that the loop came with, times a full one, added up in SciPy's order."""

from __future__ import annotations

from pyoctlike.backends.native import memory, operators
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Real
from pyoctlike.backends.native.operands import (
    Compressed,
    Grid,
    Numeric,
    Operand,
    narrowed,
    require_kind,
)
from pyoctlike.backends.native.sparse_parts import each_nonzero, stored_count


def product(left: Operand, right: Operand, flips: tuple[str, str]) -> Numeric:
    """Each factor comes with the transpose that is written on it, if any."""
    if not isinstance(left, Compressed) or not isinstance(right, Grid) or right.form != "array":
        raise Unsupported("it has a product other than of a sparse matrix by a full one")
    require_kind(right, "double")
    full = operators.transposed(right, True) if flips[1] else right
    assert isinstance(full, Grid)
    code = full.code
    rows, inner = (left.columns, left.rows) if flips[0] else (left.rows, left.columns)
    code.guard(inner.eq(full.rows) & (inner > 1))
    result, data = memory.scratch("double", rows, full.columns)
    code.spend((stored_count(left) + left.columns) * full.columns)
    factor = full if full.data else memory.copied(full)
    with code.counting(result.size) as at:
        data.at(at).store(code.real(0))
    with code.counting(full.columns) as page, each_nonzero(left) as (row, column, value):
        source, target = (row, column) if flips[0] else (column, row)
        total = data.at(target + page * rows)
        total.store(total.load(Real) + value * factor.at(source, page))
    return narrowed(result)
