"""Choosing one width and number of decimals for the numbers that are printed together."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.values.array_types import Elements
from pyoctlike.values.host import state_of


@dataclass
class Settings:
    """What `format` and its kin set. `notation` is "", "e", "g", "bank", "rat" or a raw one.

    `fraction_text` is the library's, and comes with `format rat`.
    """

    style: str = "short"
    notation: str = ""
    precision: int = 5
    single_precision: int = 5
    is_compact: bool = False
    is_uppercase: bool = False
    struct_levels: int = 2
    splits_long_rows: bool = True
    shows_empty_dimensions: bool = True
    fraction_text: Any = None

    def reset(self) -> None:
        vars(self).update(vars(Settings()))


def settings() -> Settings:
    return state_of(Settings)


# These show a number's bytes.
RAW_NOTATIONS = ("hex", "native-hex", "bit", "native-bit")
_FRACTION_WIDTH = 9
_LONGEST_FRACTION = 11
_NA_BYTES = bytes.fromhex("7ff840f440000000")
NA: float = struct.unpack(">d", _NA_BYTES)[0]


def special_name(number: float) -> str:
    """The name of a number that is not finite."""
    if number == number:
        return "Inf" if number > 0 else "-Inf"
    return "NA" if struct.pack(">d", number) == _NA_BYTES else "NaN"


class Field(NamedTuple):
    """A width, and a conversion such as ".4f"."""

    width: int
    conversion: str

    def real(self, number: float) -> str:
        if number == 0:
            return "0".rjust(self.width)
        if self.conversion == "rat":
            return self._fraction(number).rjust(self.width)
        if number - number != 0:
            return special_name(number).rjust(self.width)
        return format(number, self.conversion).rjust(self.width)

    def quick_real(self, is_plain: bool) -> Callable[[float], str]:
        """`real`, for many numbers. Plain ones are finite, and none is zero."""
        if self.conversion == "rat":
            return self.real
        template, zero = f"%{self.width}{self.conversion}", self.real(0)
        if is_plain:
            return template.__mod__
        return lambda x: zero if not x else self.real(x) if x - x else template % x

    def _fraction(self, number: float) -> str:
        text = settings().fraction_text(number, self.width or _LONGEST_FRACTION)
        return (
            "*"
            if text == "0" or (self.width and len(text.lstrip("-")) > 6 and "/" not in text)
            else text
        )

    def complex(self, number: complex) -> str:
        imaginary = number.imag
        is_negative = imaginary == imaginary and math.copysign(1, imaginary) < 0
        second = (
            self if settings().notation in ("g", "rat") else Field(self.width - 1, self.conversion)
        )
        size = second.real(-imaginary if is_negative else imaginary)
        return f"{self.real(number.real)} {'-' if is_negative else '+'} {size}i"


def _digits(magnitude: float) -> int:
    """How many digits stand before the point: -1 for 0.01, and 0 for zero."""
    return math.floor(math.log10(magnitude)) + 1 if 0 < magnitude < math.inf else 0


def _places(digits: int, precision: int) -> tuple[int, int]:
    """The places before and after the point that show `precision` digits."""
    if digits > 0:
        return digits, precision - digits if precision > digits else precision
    return 1, precision - digits if digits else precision - 1


def _field(most: int, least: int, is_whole: bool, is_finite: bool, is_single: bool) -> Field:
    """The field, with room for a sign, for numbers that have from `least` to `most` digits."""
    notation, precision = settings().notation, _precision(is_single)
    if notation == "g":
        return Field(precision + 6, f".{precision}{'G' if settings().is_uppercase else 'g'}")
    if notation == "bank":
        return Field(max(most, least, 1) + 4, ".2f")
    if notation == "rat":
        return Field(_FRACTION_WIDTH, notation)
    if is_whole:
        needed = width = max(most, least, 1) + 1
        if not is_finite:
            width = max(width, 4)
        conversion = f".{width}g"
    else:
        before, after = map(max, _places(most, precision), _places(least, precision))
        needed, width, conversion = before + after, before + after + 2, f".{after}f"
    if notation or needed > _most_places(is_single):
        has_long_exponent = most > 100 or least < -99
        return _exponential(precision + 6 + has_long_exponent, precision)
    return Field(width, conversion)


def _precision(is_single: bool) -> int:
    return settings().single_precision if is_single else settings().precision


def _most_places(is_single: bool) -> int:
    """Numbers that need more places than this print with an exponent."""
    return min(_precision(is_single) * 3 // 2, 8 if is_single else 16)


def _exponential(width: int, precision: int) -> Field:
    return Field(width, f".{precision - 1}{'E' if settings().is_uppercase else 'e'}")


def _is_whole(number: float) -> bool:
    return number.is_integer() or not math.isfinite(number)


def _raw_format(dtype: np.dtype) -> tuple[int, Callable[[Any], str]]:
    notation, part = settings().notation, np.zeros(0, dtype).real.dtype
    stored = part.newbyteorder("=" if notation.startswith("native") else ">")
    spelling = "08b" if notation.endswith("bit") else "02X" if settings().is_uppercase else "02x"

    def real(number: float) -> str:
        return "".join(format(byte, spelling) for byte in np.array(number, stored).tobytes())

    text_of = (lambda z: f"{real(z.real)}  {real(z.imag)}i") if dtype.kind == "c" else real
    return len(text_of(0)), text_of


def scalar_text(array: Elements) -> str:
    """The text of an ndarray's only element."""
    if settings().notation in RAW_NOTATIONS:
        return _raw_format(array.dtype)[1](array.item())
    if array.dtype.kind in "biu":
        return _integer_format(array)[1](array.item()).strip()
    number, is_single = array.item(), array.dtype.char in "fF"
    notation, precision = settings().notation, _precision(is_single)
    if notation == "rat":
        field = Field(0, notation)
        return field.complex(number) if isinstance(number, complex) else field.real(number)
    if isinstance(number, complex):
        if notation == "bank":
            return _field(_digits(abs(number.real)), 0, False, True, is_single).real(number.real)
        parts = (number.real, number.imag)
        least, most = sorted(_digits(abs(part)) for part in parts)
        is_whole, is_finite = all(map(_is_whole, parts)), all(map(math.isfinite, parts))
        field = _field(most, least, is_whole, is_finite, is_single)
        return field.complex(number)
    digits = _digits(abs(number))
    if notation == "g":
        return _field(0, 0, False, True, is_single)._replace(width=precision).real(number)
    if not math.isfinite(number):
        return special_name(number).rjust(3)
    if notation == "bank":
        return Field(3, ".2f").real(number)
    if not notation and number.is_integer():
        if digits <= _most_places(is_single):
            return str(int(number))
        return _exponential(0, precision).real(number)
    field = _field(digits, digits, False, True, is_single)
    return Field(0 if number else field.width - 1, field.conversion).real(number)


def _digit_range(array: Elements) -> tuple[int, int]:
    sizes = np.abs(array[np.isfinite(array)])
    return (_digits(float(sizes.max())), _digits(float(sizes.min()))) if sizes.size else (0, 0)


def _all_whole(array: Elements) -> bool:
    """Octave asks this in single precision, so 2 + 1e-10 is whole among other whole numbers."""
    singles = array.astype(np.float32)
    return not (singles != np.floor(singles))[array == array].any()


def matrix_format(array: Elements) -> tuple[int, Callable[[Any], str]]:
    """The width of a column, and the function that gives an element's text."""
    if settings().notation in RAW_NOTATIONS:
        return _raw_format(array.dtype)
    if array.dtype.kind in "biu":
        return _integer_format(array)
    is_single, is_finite = array.dtype.char in "fF", bool(np.isfinite(array).all())
    if array.dtype.kind == "c" and settings().notation == "bank":
        width, text_of = matrix_format(array.real)
        return width, lambda number: text_of(number.real)
    if array.dtype.kind == "c":
        most, least = map(max, _digit_range(array.real), _digit_range(array.imag))
        is_whole = _all_whole(array.real) and _all_whole(array.imag)
        field = _field(most, least, is_whole, is_finite, is_single)
        spare = -6 if settings().notation == "rat" else 1
        return len(field.complex(0j)) + spare, field.complex
    # One Inf or NaN makes Octave overlook the sizes of all the other elements.
    most, least = _digit_range(array) if is_finite else (0, 0)
    field = _field(most, least, _all_whole(array), is_finite, is_single)
    return field.width, field.quick_real(is_finite and np.count_nonzero(array) == array.size)


def _integer_format(array: Elements) -> tuple[int, Callable[[Any], str]]:
    # The least number of a signed class has no absolute value, and takes no part in the width.
    sizes = np.abs(array)
    width = len(str(int(max(sizes.max(), 0)))) + int((sizes != array).any())
    decimals = ".00" if settings().notation == "bank" else ""
    return width + len(decimals), lambda number: f"{number:{width}d}{decimals}"


def range_format(start: float, step: float, stop: float) -> tuple[int, Callable[[Any], str]]:
    """A range is sized by its limits as they were written."""
    if settings().notation in RAW_NOTATIONS:
        return _raw_format(np.dtype(float))
    least, most = sorted((start, stop))
    is_whole = _is_whole(start) and _is_whole(step)
    most_digits, least_digits = _digits(abs(most)), _digits(abs(least))
    field = _field(most_digits, least_digits, is_whole, is_finite=True, is_single=False)
    if field.conversion.endswith(("e", "E", "f")) and settings().notation != "bank":
        field = field._replace(width=field.width + 1)
    return field.width, field.real
