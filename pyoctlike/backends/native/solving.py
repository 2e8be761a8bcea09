"""`\\`, `/`, `inv`, `det` and `chol` of a tiny matrix, by the LAPACK calls of `values.linear`."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.backends.native import memory, operators, products
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Flag, Int, Pointer, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Number,
    Numeric,
    as_grid,
    each_place,
    fill,
    guard_all,
    holds_for_all,
    narrowed,
    refuse_diagonal,
    require_kind,
    settled,
)
from pyoctlike.values.linear import BY_HAND, TINY_ORDER


def right_quotient(b: Numeric, a: Numeric) -> Numeric:
    solution = left_quotient(operators.transposed(a, False), operators.transposed(b, False))
    return operators.transposed(solution, False)


def left_quotient(a: Numeric, b: Numeric) -> Numeric:
    """Only where the matrix is so plainly regular that there is no warning to give."""
    if not isinstance(a, Grid) or not isinstance(b, Grid) or a.is_vector:
        raise Unsupported("it divides by a vector, or a number by a matrix")
    for each in (a, b):
        require_kind(each, "double")
        refuse_diagonal(each)
    code, order = a.code, a.rows
    code.guard(
        order.eq(a.columns)
        & order.eq(b.rows)
        & (order > 1)
        & (order <= TINY_ORDER)
        & (b.columns > 0)
    )
    matrix = memory.copied(a)
    result, data = memory.scratch("double", order, b.columns)
    code.burn(result.size * order * order)
    is_upper, is_lower, is_symmetric = _structure(matrix)
    determinant = code.cell(code.real(0))
    with code.when(is_upper | ~(is_lower | is_symmetric)):
        solution, pivots = _by_lu(matrix, b)
        fill(data, solution)
        determinant.set(pivots)
    with code.when(~is_upper & (is_lower | is_symmetric)):
        # A lower triangle is solved upside down. So is the first of Cholesky's two.
        lower = memory.copied(matrix)
        with code.when(~is_lower):
            _factor(lower)
        triangle = _lower_triangle(lower)
        # The bytecode gives Cholesky's solver a lone column twice.
        is_doubled = b.columns.eq(1) & ~is_lower
        width = is_doubled.choose(code.integer(2), b.columns)
        sides = Grid(
            "double",
            order,
            width,
            lambda i, j: b.at(order - 1 - i, is_doubled.choose(code.integer(0), j)),
        )
        turned = Grid(
            "double", order, order, lambda i, j: triangle.at(order - 1 - i, order - 1 - j)
        )
        first, pivots = _by_lu(turned, sides)
        forward = Grid("double", order, width, lambda i, j: first.at(order - 1 - i, j))
        determinant.set(is_lower.choose(pivots, pivots * pivots))
        with code.when(is_lower):
            fill(data, Grid("double", order, b.columns, forward.at))
        with code.when(~is_lower):
            second, _ = _by_lu(as_grid(operators.transposed(triangle, False)), forward)
            fill(data, Grid("double", order, b.columns, second.at))
    _guard_regular(matrix, determinant.get())
    return result


def inverse(a: Numeric) -> Numeric:
    if not isinstance(a, Grid) or a.is_vector:
        raise Unsupported("it inverts what is not a square matrix")
    refuse_diagonal(a)
    code, order = a.code, a.rows
    code.guard(order.eq(a.columns) & (order > 1) & (order <= TINY_ORDER))
    matrix = memory.copied(a)
    result, data = memory.scratch("double", order, order)
    is_upper, is_lower, is_symmetric = _structure(matrix)
    is_turned, is_factored = ~is_upper & (is_lower | is_symmetric), ~is_upper & is_symmetric
    lower = memory.copied(matrix)
    with code.when(is_factored):
        _factor(lower)
    triangle = _lower_triangle(lower)
    source = Grid(
        "double", order, order, lambda i, j: is_turned.choose(triangle.at(j, i), matrix.at(i, j))
    )
    solution, pivots = _by_lu(source, Grid("double", order, order, lambda i, j: i.eq(j).real()))
    fill(
        data,
        Grid(
            "double",
            order,
            order,
            lambda i, j: is_turned.choose(solution.at(j, i), solution.at(i, j)),
        ),
    )
    with code.when(is_factored):
        products.square_by_rows(memory.copied(result), data)
    _guard_regular(matrix, is_factored.choose(pivots * pivots, pivots))
    return result


def cholesky(a: Numeric) -> list[Numeric]:
    """The upper factor, and the 0 that says that there is one."""
    matrix = memory.copied(as_grid(settled(a)))
    code, zero = matrix.code, matrix.code.real(0)
    refuse_diagonal(matrix)
    code.guard(matrix.rows.eq(matrix.columns) & (matrix.rows - 1).is_below(TINY_ORDER))
    _factor(matrix, b"U")
    upper = Grid(
        "double", matrix.rows, matrix.columns, lambda i, j: (i <= j).choose(matrix.at(i, j), zero)
    )
    guard_all(upper, Real.is_finite)
    return [narrowed(upper), Number("double", zero)]


def determinant(a: Numeric) -> Numeric:
    if isinstance(a, Number):
        return a
    matrix = memory.copied(a)
    code, order = matrix.code, matrix.rows
    code.guard(order.eq(matrix.columns) & (order > 1) & (order <= TINY_ORDER))
    is_upper, is_lower, is_symmetric = _structure(matrix)
    is_factored, pivots = is_symmetric & ~(is_upper | is_lower), code.cell(code.real(1))
    guard_all(matrix, Real.is_finite)
    with code.when(is_factored):
        _factor(matrix)
    with code.when(is_upper | is_lower | is_symmetric), code.counting(order) as at:
        pivots.set(pivots.get() * matrix.at(at, at))
    with code.when(is_factored):
        pivots.set(operators.power_of_numbers(pivots.get(), code.real(2)))
    with code.when(~(is_upper | is_lower | is_symmetric)):
        code.guard(order < BY_HAND)
        pivots.set(_eliminated(matrix))
    return Number("double", pivots.get())


def _eliminated(matrix: Grid) -> Real:
    """The determinant, by elimination in place."""
    code, order, data = matrix.code, matrix.rows, memory.data_of(matrix)
    result = code.cell(code.real(1))
    with code.counting(order) as k:
        best, left = code.cell(k), order - k
        with code.counting(left) as i:
            is_larger = abs(matrix.at(k + i, k)) > abs(matrix.at(best.get(), k))
            best.set(is_larger.choose(k + i, best.get()))
        with code.counting(order) as j:
            upper, lower = matrix.at(k, j), matrix.at(best.get(), j)
            data.at(best.get() + j * order).store(upper)
            data.at(k + j * order).store(lower)
        pivot = matrix.at(k, k)
        code.guard(pivot.ne(0))
        result.set(best.get().eq(k).choose(result.get(), -result.get()) * pivot)
        with code.counting(left - 1) as i, code.counting(left - 1) as j:
            row, column = k + i + 1, k + j + 1
            factor = matrix.at(row, k) * (code.real(1) / pivot)
            rest = matrix.at(row, column) - factor * matrix.at(k, column)
            code.guard(rest.is_finite())
            data.at(row + column * order).store(rest)
    return result.get()


def _structure(matrix: Grid) -> tuple[Flag, Flag, Flag]:
    """Whether it is upper triangular, lower triangular, and symmetric."""
    return (
        _holds(matrix, lambda i, j: (i <= j) | matrix.at(i, j).eq(0)),
        _holds(matrix, lambda i, j: (j <= i) | matrix.at(i, j).eq(0)),
        _holds(matrix, lambda i, j: matrix.at(i, j).eq(matrix.at(j, i))),
    )


def _lower_triangle(matrix: Grid) -> Grid:
    zero = matrix.code.real(0)
    return Grid(
        "double", matrix.rows, matrix.columns, lambda i, j: (j <= i).choose(matrix.at(i, j), zero)
    )


def _holds(matrix: Grid, test: Callable[[Int, Int], Flag]) -> Flag:
    flags = Grid("logical", matrix.rows, matrix.columns, lambda i, j: test(i, j).real())
    return holds_for_all(flags, lambda each: each.ne(0))


def _lapack(name: str, *arguments: Int | Pointer) -> None:
    """Fortran takes all by reference, and then tells of its success."""
    code = arguments[0].code
    status = code.cell(code.integer(0))
    places = [each if isinstance(each, Pointer) else code.cell(each).address for each in arguments]
    code.do(code.module.symbol(f"blas.{name}_"), *places, status.address)
    code.guard(status.get().eq(0))


def _by_lu(a: Grid, b: Grid) -> tuple[Grid, Real]:
    """The solution, and the product of the pivots."""
    code, order = a.code, a.rows
    factors, solution = memory.copied(a), memory.copied(b)
    assert factors.data and solution.data
    swaps = code.stack("i64", TINY_ORDER)
    _lapack("dgesv", order, b.columns, factors.data, order, swaps, solution.data, order)
    pivots = code.cell(code.real(1))
    with code.counting(order) as at:
        pivots.set(pivots.get() * factors.at(at, at))
    return solution, pivots.get()


def _factor(matrix: Grid, triangle: bytes = b"L") -> None:
    """Cholesky's factor, in place."""
    assert matrix.data
    letter = matrix.code.integer(int.from_bytes(triangle * 8))
    _lapack("dpotrf", letter, matrix.rows, matrix.data, matrix.rows)


def _guard_regular(matrix: Grid, determinant: Real) -> None:
    """The bytecode's bound on the condition number, with a wide margin for rounding."""
    code, order = matrix.code, matrix.rows.real()
    squares = code.cell(code.real(0))
    with each_place(matrix) as (row, column):
        squares.set(squares.get() + matrix.at(row, column) * matrix.at(row, column))
    mean = squares.get() / order
    bound = code.cell(abs(determinant) / order)
    with code.counting(matrix.rows):
        bound.set(bound.get() / mean.exactly("sqrt"))
    code.guard((mean > 1e-11) & (mean < 1e11) & (bound.get() > 1e5 * 2.0**-53))
