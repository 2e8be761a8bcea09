"""Kinds of character"""

from __future__ import annotations

import string
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from pyoctlike.library.define import alias, builtin
from pyoctlike.library.text.chars import is_among, map_cell
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    decode,
    encode,
    from_array,
    has_numbers,
    type_name,
)

_NO_BREAK_SPACES = "\xa0\u2007\u202f"


def _test(name: str, members: str, categories: tuple[str, ...] = ()) -> Callable[[Value], Any]:
    """`members` are ASCII. Other characters go by how their Unicode category starts."""
    codes = members.encode()

    def belongs(character: str) -> bool:
        if character.isascii():
            return character in members
        category = "P" if character in _NO_BREAK_SPACES else unicodedata.category(character)
        return category.startswith(categories)

    def test(s: Value) -> Value:
        if isinstance(s, Cell):
            return map_cell(test, s)
        if not isinstance(s, Text):
            if not has_numbers(s):
                raise OctaveError(f"{name}: not defined for {type_name(s)}")
            return from_array(np.isin(s.array, list(codes)))
        array = s.array
        if not categories or (data := array.tobytes()).isascii():
            return from_array(is_among(array, codes))
        # Each byte of a character gets that character's answer.
        flags = b"".join(bytes([belongs(each)]) * len(encode(each)) for each in decode(data))
        return from_array(np.frombuffer(flags, bool).reshape(array.shape).copy())

    return test


_ALNUM = string.ascii_letters + string.digits
_GRAPHIC = _ALNUM + string.punctuation
_ASCII = "".join(map(chr, range(128)))
_VISIBLE = ("L", "M", "N", "P", "S")

isalpha = builtin(
    "isalpha",
    _test("isalpha", string.ascii_letters, ("L",)),
    "isalpha(s): true for letters.",
    kernel="belongs ascii_letters",
    numpy="each_character {0}.isalpha()",
)
isletter = alias("isletter", isalpha)
isdigit = builtin(
    "isdigit",
    _test("isdigit", string.digits),
    "isdigit(s): true for 0 to 9.",
    kernel="belongs digits",
    numpy="each_character {0}.isdigit()",
)
isxdigit = builtin(
    "isxdigit", _test("isxdigit", string.hexdigits), "isxdigit(s): true for hexadecimal digits."
)
isalnum = builtin(
    "isalnum",
    _test("isalnum", _ALNUM, ("L", "Nd")),
    "isalnum(s): true for letters and digits.",
    kernel="belongs ascii_letters digits",
)
isspace = builtin(
    "isspace",
    _test("isspace", string.whitespace, ("Z",)),
    "isspace(s): true for white space.",
    kernel="belongs whitespace",
    numpy="each_character {0}.isspace()",
)
isupper = builtin(
    "isupper",
    _test("isupper", string.ascii_uppercase, ("Lu",)),
    "isupper(s): true for capitals.",
    kernel="belongs ascii_uppercase",
    numpy="each_character {0}.isupper()",
)
islower = builtin(
    "islower",
    _test("islower", string.ascii_lowercase, ("Ll",)),
    "islower(s): true for small letters.",
    kernel="belongs ascii_lowercase",
    numpy="each_character {0}.islower()",
)
ispunct = builtin(
    "ispunct",
    _test("ispunct", string.punctuation, ("P", "S")),
    "ispunct(s): true for punctuation.",
    kernel="belongs punctuation",
)
iscntrl = builtin(
    "iscntrl",
    _test("iscntrl", _ASCII[:32] + _ASCII[127], ("Cc", "Zl", "Zp")),
    "iscntrl(s): true for control characters.",
)
isgraph = builtin(
    "isgraph", _test("isgraph", _GRAPHIC, _VISIBLE), "isgraph(s): true for visible characters."
)
isprint = builtin(
    "isprint",
    _test("isprint", _GRAPHIC + " ", (*_VISIBLE, "Zs")),
    "isprint(s): true for visible characters and spaces.",
)
isascii = builtin("isascii", _test("isascii", _ASCII), "isascii(s): true for codes below 128.")


@builtin
def isstring(x: Value) -> bool:
    """isstring(x): false, as Octave has char arrays but no string objects."""
    return False
