"""Complex matrices that the loop came with, an element at a time."""

from __future__ import annotations

from pyoctlike.backends.native import complex_numbers, indexing, memory
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Int, Pointer, Real
from pyoctlike.backends.native.operands import ComplexArray, Number, Numeric, require_kind
from pyoctlike.backends.native.variables import Variable


def _place(array: ComplexArray, row: Int, column: Int) -> Pointer:
    return array.data.at((row * array.steps[0] + column * array.steps[1]) * 2)


def _element(array: ComplexArray, keys: list[indexing.Key]) -> Pointer:
    places, rows = indexing.one_element(keys, *array.shape, "a complex array"), array.shape[0]
    if keys[1:]:
        return _place(array, *places)
    return _place(array, places[0].apply("urem", rows), places[0].apply("udiv", rows))


def read(array: ComplexArray, keys: list[indexing.Key]) -> Number:
    place = _element(array, keys)
    return complex_numbers.made(place.load(Real), place.at(1).load(Real))


def write(
    variable: Variable, array: ComplexArray, keys: list[indexing.Key], value: Numeric
) -> None:
    if not isinstance(value, Number):
        raise Unsupported("it writes several elements of a complex array at once")
    require_kind(value, "double", "complex")
    place, code = _element(array, keys), variable.code
    imaginary = value.imaginary or code.real(0)
    variable.is_written = True
    for at, part in enumerate((value.real, imaginary)):
        memory.log_write(place.at(at), 8)
        place.at(at).store(part)
    with code.when(imaginary.eq(0)):
        _guard_stays_complex(array)


def _guard_stays_complex(array: ComplexArray) -> None:
    """An array that loses its last imaginary part becomes one of doubles."""
    code = array.data.code
    found = code.name()
    with code.counting(array.shape[1]) as column, code.counting(array.shape[0]) as row:
        code.burn(1)
        code.unless(_place(array, row, column).at(1).load(Real).eq(0), found)
    code.jump(code.exit())
    code.go_on(found)
