"""Numbers in other bases"""

from __future__ import annotations

import math
import string

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import (
    WHITESPACE,
    byte_rows,
    cell_bytes,
    cell_of,
    first_row,
    padded,
    row,
)
from pyoctlike.values import (
    DTYPES,
    Cell,
    OctaveError,
    Text,
    Value,
    concatenate,
    elements,
    has_numbers,
    type_name,
)
from pyoctlike.values.array_types import Elements, Floats

_SYMBOLS = (string.digits + string.ascii_uppercase).encode()


def _symbols(base: Value, caller: str) -> bytes:
    if isinstance(base, Text):
        symbols = first_row(base)
        if len(set(symbols)) < len(symbols):
            raise OctaveError(f"{caller}: symbols representing digits must be unique")
        if set(symbols) & set(WHITESPACE):
            raise OctaveError(f"{caller}: whitespace characters are not valid symbols")
        if len(symbols) > 1:
            return symbols
    elif not has_numbers(base) or base.array.size != 1:
        raise OctaveError(f"{caller}: cannot convert from several bases at once")
    elif base.array.item() in range(2, 37):
        return _SYMBOLS[: int(base.array.item().real)]
    kind = "an integer " if caller == "dec2base" else ""
    raise OctaveError(f"{caller}: BASE must be {kind}between 2 and 36, or a string of symbols")


def _whole_numbers(d: Value, scale: int) -> Elements:
    """A flat ndarray of int64 or, if they do not fit, of Python's integers."""
    if isinstance(d, Cell):
        d = concatenate(0, elements(d))
    if isinstance(d, Text) or not has_numbers(d) or d.array.dtype.kind == "c":
        raise OctaveError("dec2base: input must be real numbers")
    flat = d.array.ravel(order="F")
    if not np.isfinite(flat).all():
        raise OctaveError("dec2base: input must be finite")
    if scale == 1 and np.abs(flat.astype(np.float64)).max(initial=0) < 2.0**56:
        return flat.astype(np.int64)
    ratios = [number.as_integer_ratio() for number in flat.tolist()]
    return np.array([abs(n) * scale // d * (-1 if n < 0 else 1) for n, d in ratios], object)


def _width(least: int, most: int, base: int) -> int:
    """Negative numbers are complements, so then the first digit must tell the sign."""
    width = 1
    while base**width <= max(most, -least):
        width += 1
    half = base // 2 * base ** (width - 1)
    return width + (least < 0 and (base**width + least < half or most >= half))


def _in_base(
    d: Value, symbols: bytes, length: Value | None, decimals: int = 0, byte_digits: int = 0
) -> Text:
    """With `byte_digits`, negative numbers are padded to 1, 2, 4 or 8 bytes."""
    base = len(symbols)
    wholes = _whole_numbers(d, base**decimals)
    if not wholes.size:
        return Text()
    least = int(wholes.min())
    width = max(_width(least, int(wholes.max()), base), decimals + 1)
    if least < 0 and byte_digits:
        width = byte_digits << max(math.ceil(math.log2(width / byte_digits)), 0)
    if length is not None:
        if (least_width := integer_argument(length, "dec2base", "LEN")) < 0:
            raise OctaveError("dec2base: LEN must be a non-negative integer")
        width = max(width, least_width + decimals)
    digits = np.empty((width, wholes.size), np.uint8)
    for place in reversed(range(width)):
        digits[place], wholes = wholes % base, wholes // base
    text = np.frombuffer(symbols, np.uint8)[digits.T]
    return Text.of(np.insert(text, width - decimals, ord("."), axis=1) if decimals else text)


@builtin
def dec2base(
    d: Value, base: Value, length: Value | None = None, decimals: Value | None = None
) -> Value:
    """dec2base(d, base, length, decimals): a row of digits for each number.

    `base` is from 2 to 36, or a string of the symbols. Negative numbers give complements.
    """
    places = 0 if decimals is None else max(integer_argument(decimals, "dec2base", "DECIMALS"), 0)
    return _in_base(d, _symbols(base, "dec2base"), length, places)


@builtin(
    numpy="(count) text: np.binary_repr({0}); (count, count) text: np.binary_repr({0}).zfill({1})"
)
def dec2bin(d: Value, length: Value | None = None) -> Value:
    """dec2bin(d), dec2bin(d, length): a row of binary digits for each number."""
    return _in_base(d, _SYMBOLS[:2], length, byte_digits=8)


@builtin
def dec2hex(d: Value, length: Value | None = None) -> Value:
    """dec2hex(d), dec2hex(d, length): a row of hexadecimal digits for each number."""
    return _in_base(d, _SYMBOLS[:16], length, byte_digits=2)


def _from_base(s: Value, symbols: bytes, ignores_case: bool = True) -> Floats:
    if not isinstance(s, Text):
        s = padded(cell_bytes(s, "base2dec: STR must be a string or cellstring"))
    worth = np.full(256, np.nan)
    worth[list(symbols.lower() if ignores_case else symbols)] = range(len(symbols))
    worth[list(symbols)] = range(len(symbols))
    total = np.zeros(len(s.array))
    for column in s.array.reshape(len(total), s.array[:1].size).T:
        is_blank = (column == ord(" ")) | (column == 0)
        total = np.where(is_blank, total, total * len(symbols) + worth[column])
    return total.reshape(len(total), 1)


@builtin
def base2dec(s: Value, base: Value) -> Result:
    """base2dec(s, base): the number that each row of digits stands for, or NaN."""
    return _from_base(s, _symbols(base, "base2dec"), not isinstance(base, Text))


@builtin(numpy='(text) int scalar: int({0}.replace(" ", ""), 2)')
def bin2dec(s: Value) -> Result:
    """bin2dec(s): the number that each row of binary digits stands for, or NaN."""
    return _from_base(s, _SYMBOLS[:2])


@builtin
def hex2dec(s: Value) -> Result:
    """hex2dec(s): the number that each row of hexadecimal digits stands for, or NaN."""
    return _from_base(s, _SYMBOLS[:16])


@builtin
def num2hex(x: Value, option: Value | None = None) -> Value:
    """num2hex(x), num2hex(x, "cell"): the bits of each number, in hexadecimal."""
    if not has_numbers(x) or x.array.dtype.kind == "b":
        raise OctaveError(f"num2hex: wrong type argument '{type_name(x)}'")
    array = x.array
    if array.dtype.kind == "c":
        raise OctaveError("num2hex: N must be real")
    if option is not None and text_argument(option, "num2hex") != "cell":
        raise OctaveError("num2hex: invalid second argument")
    digits = array.astype(array.dtype.newbyteorder(">")).tobytes("F").hex().encode()
    text = Text.of(np.ndarray((array.size, 2 * array.itemsize), np.uint8, digits))
    return text if option is None else cell_of(map(row, byte_rows(text)), array.shape)


@builtin
def hex2num(s: Value, class_name: Value | None = None) -> Result:
    """hex2num(s), hex2num(s, class): the number that has the bits of each row of digits."""
    name = "double" if class_name is None else text_argument(class_name, "hex2num", "CLASS")
    if name == "logical" or name not in (*DTYPES, "char"):
        raise OctaveError(f"hex2num: unrecognized CLASS '{name}'")
    dtype = DTYPES.get(name, DTYPES["uint8"])
    width = 2 * dtype.itemsize
    complaint = "hex2num: S must be a string or cellstring"
    rows = byte_rows(s) if isinstance(s, Text) else cell_bytes(s, complaint)
    if max(map(len, rows), default=0) > width:
        raise OctaveError(f"hex2num: S must be no more than {width} characters")
    digits = b"".join([each.ljust(width, b"0") for each in rows])
    if invalid := digits.translate(None, string.hexdigits.encode()):
        raise OctaveError(f"hex2num: invalid character '{chr(invalid[0])}' found in string S")
    array = np.frombuffer(bytes.fromhex(digits.decode()), dtype.newbyteorder(">")).astype(dtype)
    array = array.reshape(s.array.shape if isinstance(s, Cell) else (len(rows), 1), order="F")
    return Text.of(array) if name == "char" else array
