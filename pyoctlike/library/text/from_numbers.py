"""Numbers as text"""

from __future__ import annotations

import math
import re
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import WHITESPACE, padded, string, trim_columns
from pyoctlike.library.text.escapes import resolved
from pyoctlike.library.text.templates import format_numbers
from pyoctlike.values import (
    OctaveError,
    Scalar,
    Text,
    Value,
    class_of,
    decode,
    has_numbers,
    invalid_call,
    is_integer,
    numbers,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.classes import round_half_away

_BLANKS_BEFORE_I = re.compile(rb"( +)i")


def _magnitude(largest: float) -> int:
    return max(math.floor(math.log10(largest)), 0) if largest else 0


def _magnitude_of(array: Elements) -> int:
    return _magnitude(float(np.abs(array[np.isfinite(array)].astype(np.float64)).max(initial=0)))


def _whole_width(array: Elements) -> int:
    return max(_magnitude_of(array) + 3, 0 if np.isfinite(array).all() else 5)


def _digits(magnitude: int, is_whole: bool) -> int:
    return 16 if is_whole else min(magnitude + 5, 16)


def _default_conversion(array: Elements, is_complex: bool) -> str:
    magnitude = _magnitude_of(array)
    if not (array != np.floor(array))[array == array].any() and (is_complex or magnitude < 16):
        width = magnitude + 3 if is_complex else _whole_width(array)
        return f"%{width}d" if array.dtype.kind in "iu" else f"%{width}.{width}g"
    digits = _digits(magnitude, is_whole=False)
    return f"%{digits + 7}.{digits}g"


def _table(array: Numbers, conversion: str, is_complex: bool = False) -> Text:
    """A row of text for each row of numbers, without the blanks that all rows share."""
    array = array.reshape(len(array), -1, order="F")
    count = array.shape[1] // (1 + is_complex)
    template = (conversion * count).rstrip(decode(WHITESPACE)) + "\n"
    text = format_numbers(template, array.T).removesuffix(b"\n")
    if is_complex:
        text = _BLANKS_BEFORE_I.sub(rb"i\1", text)
    return trim_columns(padded(text.split(b"\n")) if text else string(b""))


@builtin(result="text", numpy="num2str")
def num2str(x: Value, how: Value | None = None) -> Any:
    """num2str(x), num2str(x, precision), num2str(x, template): numbers as rows of text."""
    if how is None and type(x) is Scalar and math.isfinite(number := x.real):
        return string(b"%.*g" % (_digits(_magnitude(abs(number)), number.is_integer()), number))
    if isinstance(x, Text):
        return x
    if not has_numbers(x):
        raise OctaveError("num2str: X must be a numeric, logical, or character array")
    array = numbers(x)
    if not array.size:
        return ""
    is_complex = array.dtype.kind == "c"
    if is_complex:
        array = array.reshape(len(array), -1, order="F")
        array = np.stack([array.real, array.imag], axis=2).reshape(len(array), -1)
    if how is None:
        conversion = _default_conversion(array, is_complex)
    elif isinstance(how, Text):
        conversion = decode(resolved(how))
    else:
        digits = float(how.array.item().real) if has_numbers(how) and how.array.size == 1 else -1.0
        if digits < 0 or not digits.is_integer():
            raise OctaveError("num2str: PRECISION must be a scalar integer >= 0")
        conversion = f"%{digits:.0f}d" if is_integer(x) else f"%{digits + 7:.0f}.{digits:.0f}g"
    if is_complex:
        conversion += conversion.replace("%", "%-+", 1).rstrip() + "i"
    return _table(array, conversion, is_complex)


@builtin(numpy="(scalar) text: str(int(round_half_away({0})))")
def int2str(x: Value) -> Result:
    """int2str(x): numbers, rounded to whole ones, as rows of text."""
    if isinstance(x, Text):
        return x
    if not has_numbers(x):
        raise OctaveError("int2str: N must be a numeric, logical, or character array")
    array = round_half_away(numbers(x).real.astype(np.float64))
    return _table(array, f"%{_whole_width(array)}.0f") if array.size else ""


@builtin(numpy="mat2str")
def mat2str(x: Value, digits: Value | None = None, option: Value | None = None) -> str:
    """mat2str(x), mat2str(x, digits), mat2str(..., "class"): a matrix as Octave code."""
    if not has_numbers(x) or isinstance(x, Text):
        raise invalid_call("mat2str")
    array = x.array
    if array.ndim > 2:
        raise OctaveError("mat2str: X must be two dimensional")
    if isinstance(digits, Text):
        digits, option = None, digits
    if digits is not None and digits.array.size > 2:
        raise OctaveError("mat2str: N must have only 1 or 2 elements")
    code = ";".join(_written_rows(array, digits)) if array.size else ""
    code = code if array.size == 1 else f"[{code}]"
    is_classed = isinstance(option, Text) and str(option) == "class"
    return f"{class_of(x)}({code})" if is_classed else code


def _written_rows(array: Elements, digits: Value | None) -> list[str]:
    if array.dtype.kind == "b":
        return [" ".join("true" if flag else "false" for flag in row) for row in array.tolist()]
    counts = [15]
    if digits is not None and not is_empty(digits):
        counts = numbers(digits, "mat2str").real.ravel().clip(0, 1000).astype(int).tolist()
    conversion, width = f"%.{counts[0]}g", array.shape[1]
    if array.dtype.kind == "c":
        conversion += f"%+.{counts[-1]}gi"
        array = np.stack([array.real, array.imag], axis=2).reshape(len(array), -1)
    return decode(format_numbers(" ".join([conversion] * width) + "\n", array.T)).splitlines()
