"""`*`, by the calls of BLAS that `values.products` makes through NumPy."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.native import memory, operators
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Code, Flag, Int, Module, Pointer, Real, Word
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    combined,
    guard_modest,
    narrowed,
    require_kind,
)
from pyoctlike.values.products import SHORT_COLUMN

_BY_ROWS, _BY_COLUMNS, _PLAIN, _TRANSPOSED, _UPPER = 101, 102, 111, 112, 121


def scaled(symbol: str, a: Numeric, b: Numeric) -> Numeric:
    """`.*` or `./` for a `*` or `/` with one number, which keeps a diagonal matrix diagonal."""
    grid = a if isinstance(a, Grid) else b
    if not isinstance(grid, Grid) or grid.form != "diagonal":
        return operators.elementwise(symbol, a, b)
    require_kind(b if grid is a else a, "double")
    left, right = (replace(grid, form="array") if each is grid else each for each in (a, b))
    full = as_grid(operators.elementwise(symbol, left, right))
    return operators.on_diagonal(grid, lambda at: full.at(at, at))


def product(left: Numeric, right: Numeric, flips: tuple[str, str]) -> Numeric:
    """Each factor comes with the transpose that is written on it, if any."""
    a, b = (
        operators.transposed(each, flip == "'") if flip else each
        for each, flip in zip((left, right), flips, strict=True)
    )
    if isinstance(a, Number) or isinstance(b, Number):
        return scaled(".*", a, b)
    assert isinstance(left, Grid) and isinstance(right, Grid)
    code = a.code
    for each in (left, right):
        require_kind(each, "double")
        if each.form == "range":
            raise Unsupported("it has a range as a factor of a matrix product")
        guard_modest(each.rows, each.columns)
    code.guard(a.columns.eq(b.rows))
    if "diagonal" in (a.form, b.form):
        return _by_diagonal(a, b)
    code.module.symbol("blas.cblas_dgemm")
    if a.columns.known == 1 == b.rows.known:
        code.guard((a.rows > 1) & (b.columns > 1))
        column, row = (each if each.data else memory.copied(each) for each in (a, b))
        # BLAS adds the product to zero, which leaves no -0.
        return combined(column, row, "double", lambda x, y: x * y + 0.0)
    first, second = memory.data_of(left), memory.data_of(right)
    is_same = False
    if bool(flips[0]) != bool(flips[1]) and left.origin and right.origin:
        is_same = _is_same(left, right, first, second, bool(flips[0]))
    result, data = memory.scratch("double", a.rows, b.columns)
    code.burn(result.size * a.columns)
    if "product" not in code.module.definitions:
        _define_product(code.module)
    facts = map(code.flag, (*map(bool, flips), is_same))
    extents = a.rows, b.columns, a.columns
    code.guard(code.call(Flag, "product", first, second, data, *extents, *facts))
    if is_same and flips[0]:
        _mend_square_length(first, data, a.rows, a.columns)
    return narrowed(result)


def _is_same(left: Grid, right: Grid, first: Pointer, second: Pointer, flips_left: bool) -> bool:
    """Whether this is `X' * X` or `X * X'`, which have kernels of their own.

    The bytecode takes those for any two names of one array, so equal factors fail a guard.
    """
    code = left.code
    is_whole = left.is_whole and right.is_whole
    if is_whole and left.origin is right.origin:
        if left.is_strided:
            code.guard(left.columns.ne(1))
        return True
    if left.is_vector and not (is_whole and flips_left):
        return False
    with code.when(left.rows.eq(right.rows) & left.columns.eq(right.columns) & (left.size > 1)):
        alike = code.name()
        with code.counting(left.size) as at:
            code.unless(first.at(at).load(Int).eq(second.at(at).load(Int)), alike)
        code.jump(code.exit())
        code.go_on(alike)
    return False


def _by_diagonal(a: Grid, b: Grid) -> Grid:
    a.code.guard((a.size > 1) & (b.size > 1))
    if a.form == b.form:
        return operators.on_diagonal(a, lambda at: b.at(at, at) * a.at(at, at))
    if a.form == "diagonal":
        return Grid("double", b.rows, b.columns, lambda i, j: b.at(i, j) * a.at(i, i))
    return Grid("double", a.rows, a.columns, lambda i, j: a.at(i, j) * b.at(j, j))


def _option(code: Code, value: int) -> Word:
    return Word(code, str(value))


def inner_product(first: Pointer, second: Pointer, length: Int) -> Real:
    code, one = length.code, length.code.integer(1)
    return (
        code.call(Real, code.module.symbol("blas.cblas_ddot"), length, first, one, second, one)
        + 0.0
    )


def _mend_square_length(column: Pointer, result: Pointer, width: Int, length: Int) -> None:
    """`x' * x` of a short column is an element of the product of two copies side by side."""
    code, two = length.code, length.code.integer(2)
    with code.when(width.eq(1) & (length > 1) & (length < SHORT_COLUMN)):
        _, wide = memory.scratch("double", two, length)
        with code.counting(length * 2) as at:
            wide.at(at).store(column.at(at.apply("lshr", 1)).load(Real))
        square = code.stack("double", 4)
        for corner in range(4):
            square.at(corner).store(code.real(0))
        form = (_option(code, each) for each in (_BY_ROWS, _UPPER, _TRANSPOSED))
        factors = code.real(1), wide, two, code.real(0), square, two
        code.do(code.module.symbol("blas.cblas_dsyrk"), *form, two, length, *factors)
        result.store(square.load(Real))


def square_by_rows(transpose: Grid, result: Pointer) -> None:
    """NumPy's `x @ x.T` of a square `x` that lies by rows, as the columns of `transpose` do."""
    code, order = transpose.code, transpose.rows
    form = (_option(code, each) for each in (_BY_ROWS, _UPPER, _PLAIN))
    factors = code.real(1), memory.data_of(transpose), order, code.real(0), result, order
    code.do(code.module.symbol("blas.cblas_dsyrk"), *form, order, order, *factors)
    with code.counting(order) as column, code.counting(column) as row:
        result.at(row + column * order).store(result.at(column + row * order).load(Real))


def _define_product(module: Module) -> None:
    """An m x k matrix by a k x n one. It gives false where the bytecode must decide."""
    code = Code(module)
    a, b, c = (Pointer(code, f"%{name}") for name in "abc")
    m, n, k = (Int(code, f"%{name}") for name in "mnk")
    flips_a, flips_b, is_same = (Flag(code, f"%{name}") for name in ("fa", "fb", "same"))
    one, zero, unit, done = code.real(1), code.real(0), code.integer(1), code.flag(True)
    order = _option(code, _BY_COLUMNS)

    def form(is_transposed: Flag) -> Word:
        return is_transposed.choose(_option(code, _TRANSPOSED), _option(code, _PLAIN))

    def blas(name: str, *arguments: Word | Int | Real | Pointer) -> None:
        code.do(module.symbol(f"blas.cblas_{name}"), order, *arguments)

    with code.when(m.eq(1) & n.eq(1) & (k > 1)):
        c.store(inner_product(a, b, k))
        code.give(done)
    with code.counting(m * n) as at:
        c.at(at).store(zero)
    with code.when((m * n * k).eq(0)):
        code.give(done)
    with code.when(k.eq(1)):
        # A factor may be one number, and then the sign of a zero turns on how it was made.
        with code.counting(n) as column, code.counting(m) as row:
            c.at(row + column * m).store(a.at(row).load(Real) * b.at(column).load(Real))
        with code.counting(m * n) as at, code.when(c.at(at).load(Real).eq(0)):
            code.give(code.flag(False))
        code.give(done)
    a_rows, b_rows = flips_a.choose(k, m), flips_b.choose(n, k)
    with code.when(n.eq(1)):
        blas(
            "dgemv",
            form(flips_a),
            a_rows,
            flips_a.choose(m, k),
            one,
            a,
            a_rows,
            b,
            unit,
            zero,
            c,
            unit,
        )
        code.give(done)
    with code.when(m.eq(1)):
        blas(
            "dgemv",
            form(~flips_b),
            b_rows,
            flips_b.choose(k, n),
            one,
            b,
            b_rows,
            a,
            unit,
            zero,
            c,
            unit,
        )
        code.give(done)
    with code.when(is_same):
        blas("dsyrk", _option(code, _UPPER), form(flips_a), m, k, one, a, a_rows, zero, c, m)
        with code.counting(n) as column, code.counting(column) as row:
            c.at(column + row * m).store(c.at(row + column * m).load(Real))
        code.give(done)
    blas("dgemm", form(flips_a), form(flips_b), m, n, k, one, a, a_rows, b, b_rows, zero, c, m)
    code.give(done)
    code.define(
        "product", "i1", "ptr %a, ptr %b, ptr %c, i64 %m, i64 %n, i64 %k, i1 %fa, i1 %fb, i1 %same"
    )
