"""Complex matrices, as their two parts. One that loses its imaginary part fails a guard."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.backends.native import complex_numbers, concatenation, indexing, memory, operators
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Code, Int, Real
from pyoctlike.backends.native.operands import (
    ComplexArray,
    Grid,
    Number,
    Numeric,
    Storable,
    as_grid,
    each_place,
    guard_modest,
    refuse_diagonal,
    require_kind,
    settled,
)
from pyoctlike.backends.native.variables import Variable


def parts(value: Storable) -> tuple[Numeric, Numeric]:
    """The real one and the imaginary one."""
    if isinstance(value, ComplexArray):
        return value.part(0), value.part(1)
    value = settled(value)
    require_kind(value, "double", "complex")
    refuse_diagonal(value)
    if isinstance(value, Number):
        return Number("double", value.real), Number(
            "double", value.imaginary or value.real.code.real(0)
        )
    return value, Grid("double", value.rows, value.columns, lambda i, j: value.code.real(0))


def laid_out(real: Numeric, imaginary: Numeric) -> ComplexArray:
    """A copy by columns, as NumPy and BLAS take it."""
    first, second = as_grid(real), as_grid(imaginary)
    code, rows = first.code, first.rows
    guard_modest(rows, first.columns)
    data = memory.reserved(code.integer(memory.new_buffers(code)), first.size * 16)
    array = ComplexArray(data, (rows, first.columns), (code.integer(1), rows))
    with each_place(first) as (row, column):
        for at, part in enumerate((first, second)):
            data.at(array.offset(row, column) + at).store(part.at(row, column))
    return array


def checked(array: ComplexArray) -> Number | ComplexArray:
    """A result, which must be finite and not real."""
    real, imaginary = array.part(0), array.part(1)
    code = real.code
    if real.size.known == 1:
        return complex_numbers.made(array.data.load(Real), array.data.at(1).load(Real))
    is_finite, is_complex = code.cell(code.flag(True)), code.cell(code.flag(False))
    with each_place(real) as place:
        is_finite.set(
            is_finite.get() & real.at(*place).is_finite() & imaginary.at(*place).is_finite()
        )
        is_complex.set(is_complex.get() | imaginary.at(*place).ne(0))
    code.guard(is_finite.get() & is_complex.get() & (real.size > 1))
    return array


def made(real: Numeric, imaginary: Numeric) -> Number | ComplexArray:
    if isinstance(real, Number) and isinstance(imaginary, Number):
        return complex_numbers.made(real.real, imaginary.real)
    return checked(laid_out(settled(real), settled(imaginary)))


def by_parts(array: ComplexArray, compute: Callable[[Numeric], Numeric]) -> Number | ComplexArray:
    return made(*map(compute, parts(array)))


def conjugate(array: ComplexArray) -> Number | ComplexArray:
    return made(array.part(0), operators.negated(array.part(1)))


def transposed(array: ComplexArray, conjugates: bool) -> Number | ComplexArray:
    turned = ComplexArray(array.data, array.shape[::-1], array.steps[::-1])
    return conjugate(turned) if conjugates else made(*parts(turned))


def joined(code: Code, rows: list[list[Storable]]) -> Number | ComplexArray:
    split = [list(map(parts, row)) for row in rows]
    real, imaginary = ([[each[at] for each in row] for row in split] for at in (0, 1))
    return made(concatenation.joined(code, real), concatenation.joined(code, imaginary))


def read(array: ComplexArray, keys: list[indexing.Key]) -> Number | ComplexArray:
    return by_parts(array, lambda part: indexing.read(part, keys))


def write(
    variable: Variable, array: ComplexArray, keys: list[indexing.Key], value: Storable
) -> None:
    """Within its bounds."""
    code, rows, one = variable.code, array.shape[0], variable.code.integer(1)
    real, imaginary = parts(value)
    if isinstance(real, Grid):
        # It may be the array itself.
        real, imaginary = parts(laid_out(real, imaginary))
    first, second = as_grid(real), as_grid(imaginary)
    if len(keys) not in (1, 2) or any(key and key.kind == "logical" for key in keys):
        raise Unsupported("it writes into a complex array through a mask, or adds a dimension")
    down = indexing.subscript(keys[0], rows if keys[1:] else rows * array.shape[1])
    across = indexing.subscript(keys[1] if keys[1:] else None, array.shape[1] if keys[1:] else one)
    if isinstance(real, Grid):
        is_line = first.is_vector and 1 in (down.length.known, across.length.known)
        code.guard(first.size.eq(down.length * across.length))
        if keys[1:] and not is_line:
            code.guard(first.rows.eq(down.length) & first.columns.eq(across.length))
    put, stays_complex = variable.writer("double"), code.cell(code.flag(False))
    code.spend(down.length * across.length)
    with code.counting(across.length) as j, code.counting(down.length) as i:
        row, column, at = down.at(i), across.at(j), i + j * down.length
        offset = array.offset(row, column) if keys[1:] else _linear_offset(array, row)
        put(offset, first.linear(at))
        put(offset + 1, part := second.linear(at))
        stays_complex.set(part.ne(0))
    with code.when(~stays_complex.get()):
        _guard_stays_complex(array.part(1))


def _linear_offset(array: ComplexArray, position: Int) -> Int:
    rows = array.shape[0]
    return array.offset(position.apply("urem", rows), position.apply("udiv", rows))


def _guard_stays_complex(imaginary: Grid) -> None:
    code = imaginary.code
    found = code.name()
    with code.counting(imaginary.columns) as column, code.counting(imaginary.rows) as row:
        code.burn(1)
        code.unless(imaginary.at(row, column).eq(0), found)
    code.jump(code.exit())
    code.go_on(found)
