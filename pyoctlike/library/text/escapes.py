"""Escape sequences"""

from __future__ import annotations

import re

from pyoctlike.library.define import builtin
from pyoctlike.library.text.chars import first_row, string
from pyoctlike.values import DoubleQuoted, OctaveError, Text, Value, warn

_LETTERS = dict(zip(b"abfnrtv\\'\"", b"\a\b\f\n\r\t\v\\'\"", strict=True))
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))", re.DOTALL)
_SPELLINGS = {code: bytes([92, letter]) for letter, code in _LETTERS.items() if letter != 39}
_SPELLINGS[0] = b"\\0"
_SPECIAL = re.compile(b"[%s]" % re.escape(bytes(_SPELLINGS)))


def _resolve(match: re.Match[bytes]) -> bytes:
    octal, hexadecimal, other = match.groups()
    if other is None:
        return bytes([(int(octal, 8) if octal else int(hexadecimal, 16)) % 256])
    if other[0] in _LETTERS:
        return bytes([_LETTERS[other[0]]])
    if other == b"x":
        warn("malformed hex escape sequence '\\x' -- converting to '\\0'")
        return b"\0"
    shown = other.decode("latin-1")
    warn(f"unrecognized escape sequence '\\{shown}' -- converting to '{shown}'")
    return other


def unescape(text: bytes) -> bytes:
    return _ESCAPE.sub(_resolve, text) if b"\\" in text else text


def resolved(text: Value) -> bytes:
    """The first row, with the escapes of single-quoted text resolved."""
    return first_row(text) if type(text) is DoubleQuoted else unescape(first_row(text))


@builtin
def do_string_escapes(text: Value) -> Value:
    """do_string_escapes(s): s with escapes such as \\n turned into what they stand for."""
    if not isinstance(text, Text):
        raise OctaveError("do_string_escapes: STRING argument must be of type string")
    return string(unescape(first_row(text)))


@builtin
def undo_string_escapes(text: Value) -> Value:
    """undo_string_escapes(s): s with special characters written as escapes."""
    if not isinstance(text, Text):
        raise OctaveError("undo_string_escapes: STRING argument must be a string")
    return string(_SPECIAL.sub(lambda found: _SPELLINGS[found[0][0]], first_row(text)))
