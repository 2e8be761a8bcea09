"""Building and trimming strings"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, is_cellstr, text_argument
from pyoctlike.library.define import Result, alias, builtin
from pyoctlike.library.text.chars import (
    TEXTS,
    WHITESPACE,
    as_text,
    byte_rows,
    cell_bytes,
    cell_of_rows,
    first_row,
    is_among,
    map_cell,
    padded,
    row,
    string,
    trim_columns,
)
from pyoctlike.library.text.escapes import unescape
from pyoctlike.values import (
    Cell,
    DoubleQuoted,
    Handle,
    OctaveError,
    Text,
    Value,
    concatenate,
    decode,
    elements,
    encode,
    has_numbers,
    invalid_call,
    shape_of,
    type_name,
)


def _all_rows(values: Sequence[Value], caller: str) -> list[bytes]:
    """The rows of the strings, nested cells included. Anything empty is one empty row."""
    rows: list[bytes] = []
    for value in values:
        if type(value) in TEXTS and len(array := value.array) == 1:
            rows.append(array.tobytes("F"))
        elif isinstance(value, Cell):
            rows += _all_rows(elements(value), caller) or [b""]
        elif isinstance(value, Handle):
            rows.append(encode(value._as_char()))
        else:
            rows += byte_rows(as_text(value, caller)) or [b""]
    return rows


@builtin(kernel="convert char", numpy="char")
def char(*values: Value) -> Value:
    """char(x), char(s1, s2, ...), char(c): codes as characters, or strings as padded rows."""
    if len(values) == 1 and has_numbers(values[0]):
        return as_text(values[0], "char")
    if len(values) == 1 and isinstance(values[0], Cell):
        values = tuple(elements(values[0]))
    return padded(_all_rows(values, "char"))


@builtin
def strvcat(*values: Value) -> Value:
    """strvcat(s1, s2, ...): as `char`, but empty strings are left out."""
    return padded([each for each in _all_rows(values, "strvcat") if each])


def _strcat_part(value: Value) -> tuple[list[bytes], tuple[int, ...]]:
    if isinstance(value, Cell):
        return [first_row(as_text(item, "strcat")) for item in elements(value)], value.array.shape
    if not has_numbers(value):
        raise OctaveError("strcat: inputs must be strings or cells of strings")
    rows = [each.rstrip(b" ") for each in byte_rows(as_text(value, "strcat"))] or [b""]
    return rows, (len(rows), 1)


@builtin(numpy="strcat")
def strcat(*values: Value) -> Result:
    """strcat(s1, s2, ...): strings joined side by side; outside cells, trailing blanks go."""
    if not values:
        return ""
    parts = [_strcat_part(value) for value in values]
    shapes = {shape for _, shape in parts} - {(1, 1)}
    if len(shapes) > 1:
        raise OctaveError("strcat: arguments must be the same size, or be scalars")
    shape = shapes.pop() if shapes else (1, 1)
    count = int(np.prod(shape))
    columns = [texts if len(texts) == count else texts * count for texts, _ in parts]
    joined = list(map(b"".join, zip(*columns, strict=True)))
    if any(isinstance(value, Cell) for value in values):
        return cell_of_rows(joined, string, shape)
    return padded(joined)


@builtin
def cstrcat(*values: Value) -> Result:
    """cstrcat(s1, s2, ...): strings joined side by side, with their trailing blanks."""
    if not all(isinstance(value, Text) for value in values):
        raise OctaveError("cstrcat: arguments must be character strings")
    return concatenate(1, list(values)) if values else ""


@builtin(numpy="strjoin")
def strjoin(strings: Value, delimiter: Value | None = None) -> Value:
    """strjoin(c), strjoin(c, delimiter): a cell's strings as one, with a delimiter between."""
    if not is_cellstr(strings):
        raise invalid_call("strjoin")
    parts = cell_bytes(strings, "")
    if delimiter is None or isinstance(delimiter, Text):
        return string((b" " if delimiter is None else unescape(first_row(delimiter))).join(parts))
    if not is_cellstr(delimiter):
        raise invalid_call("strjoin")
    joints = cell_bytes(delimiter, "")
    if len(joints) == 1 or not parts:
        return string(b"".join(joints).join(parts))
    if len(joints) != len(parts) - 1:
        raise OctaveError(
            "strjoin: the number of delimiters does not match the number of strings",
            "Octave:strjoin:cellstring_delimiter_mismatch",
        )
    return string(b"".join(map(bytes.__add__, parts, [*joints, b""])))


@builtin(numpy='(count) text: " " * {0}')
def blanks(n: Value) -> Value:
    """blanks(n): a string of n spaces."""
    count = float(n.array.item().real) if has_numbers(n) and n.array.size == 1 else -1.0
    if count < 0 or not count.is_integer():
        raise OctaveError("blanks: N must be a non-negative integer")
    return string(b" " * int(count))


@builtin
def newline() -> Value:
    """newline: the character that ends a line."""
    return DoubleQuoted("\n")


@builtin(numpy="(text) text: {0}.strip()")
def strtrim(s: Value) -> Value:
    """strtrim(s): a string, or each in a cell, without white space at either end."""
    if isinstance(s, Cell):
        return map_cell(strtrim.__wrapped__, s)
    if not isinstance(s, Text):
        raise OctaveError("strtrim: S argument must be a string or cellstring")
    return trim_columns(s)


@builtin(numpy="(text) text: {0}.rstrip()")
def deblank(s: Value) -> Value:
    """deblank(s): a string, or each in a cell, without white space and nulls at its end."""
    if 0 in shape_of(s):
        return s
    if isinstance(s, Cell):
        return map_cell(deblank.__wrapped__, s)
    if not isinstance(s, Text):
        raise OctaveError("deblank: S argument must be a string or cellstring")
    return trim_columns(s, WHITESPACE + b"\0", leading=False)


def _recased(s: Value, change: Callable[[str], str], caller: str) -> Value:
    is_row = type(s) in TEXTS and len(array := s.array) == 1 and array.ndim == 2
    if is_row and (data := array.tobytes()).isascii():
        return row(change(data.decode()).encode(), type(s))  # type: ignore[arg-type]
    if isinstance(s, Cell):
        return map_cell(lambda item: _recased(item, change, caller), s)
    if not isinstance(s, Text):
        if not has_numbers(s):
            raise OctaveError(f"{caller}: not defined for {type_name(s)}")
        return s
    rows = s.array.swapaxes(1, -1)
    data = rows.tobytes()
    changed = encode(change(decode(data)))
    if len(changed) != len(data):
        # An array cannot change its size, so only the ASCII letters can change.
        changed = encode(change(data.decode("ascii", "surrogateescape")))
    return type(s).of(np.ndarray(rows.shape, np.uint8, changed).swapaxes(1, -1))


@builtin(numpy="(text) text: {0}.upper()", kernel="recased upper")
def toupper(s: Value) -> Value:
    """upper(s), toupper(s): a string, or each in a cell, in upper case."""
    return _recased(s, str.upper, "toupper")


@builtin(numpy="(text) text: {0}.lower()", kernel="recased lower")
def tolower(s: Value) -> Value:
    """lower(s), tolower(s): a string, or each in a cell, in lower case."""
    return _recased(s, str.lower, "tolower")


upper = alias("upper", toupper)
lower = alias("lower", tolower)


@builtin
def strjust(s: Value, side: Value | None = None) -> Value:
    """strjust(s), strjust(s, side): each row moved to the "right", "left" or "center"."""
    if not isinstance(s, Text) or s.array.ndim > 2:
        raise OctaveError("strjust: S must be a string or 2-D character matrix")
    where = "right" if side is None else text_argument(side, "strjust", "POS").lower()
    if not s.array.size:
        return s
    width, halves = s.array.shape[1], {"left": 0, "right": 2}.get(where, 1)
    is_seen = ~is_among(s.array, b" \0")
    before, after = (each.argmax(1, keepdims=True) for each in (is_seen, is_seen[:, ::-1]))
    sources = np.arange(width) + before - (before + after) * halves // 2
    is_kept = (sources >= before) & (sources < width - after) & is_seen.any(1, keepdims=True)
    moved = np.take_along_axis(s.array, sources * is_kept, 1)
    return Text.of(np.where(is_kept, moved, np.uint8(ord(" "))))


@builtin
def substr(s: Value, offset: Value, length: Value | None = None) -> Value:
    """substr(s, offset), substr(s, offset, n): n characters from an offset; n < 0 drops -n."""
    if not isinstance(s, Text):
        raise OctaveError("substr: S must be a string or string array")
    width, first = s.array.shape[1], integer_argument(offset, "substr", "OFFSET")
    if not 1 <= abs(first) <= width:
        raise OctaveError(f"substr: OFFSET = {first} out of range")
    first += (width + 1) * (first < 0)
    count = width - first + 1 if length is None else integer_argument(length, "substr", "LEN")
    last = width + count if count < 0 else first + count - 1
    if last > width:
        raise OctaveError(f"substr: length LEN = {count} out of range")
    if last < first and count:
        raise OctaveError("substr: No overlap with chosen values of OFFSET and LEN")
    return type(s).of(s.array[:, first - 1 : last])


@builtin
def strtrunc(s: Value, n: Value) -> Value:
    """strtrunc(s, n): a string, or each in a cell, cut to at most n characters."""
    count = integer_argument(n, "strtrunc", "N")
    if count < 0:
        raise OctaveError("strtrunc: N must be a positive integer (N >= 0)")
    if not isinstance(s, Text) and not is_cellstr(s):
        raise OctaveError("strtrunc: S must be a character string or a cell array of strings")

    def cut(text: Value) -> Value:
        return Text.of(text.array[:, :count])

    return cut(s) if isinstance(s, Text) else map_cell(cut, s)


@builtin
def untabify(s: Value, width: Value | None = None, trims: Value | None = None) -> Value:
    """untabify(s), untabify(s, width, deblank): tabs as spaces, with stops every 8 columns."""
    if isinstance(s, Cell):
        return map_cell(lambda item: untabify.__wrapped__(item, width, trims), s)
    if not isinstance(s, Text):
        raise OctaveError("untabify: T must be a string or cellstring")
    stop = 8 if width is None else integer_argument(width, "untabify", "TW")
    spaced = padded([each.expandtabs(stop) for each in byte_rows(s)])
    return deblank(spaced) if trims else spaced


@builtin
def setstr(x: Value) -> Value:
    """setstr(x): the old name of char."""
    return char(x)
