"""The values of numbers and strings as they are written. A bad one raises ValueError."""

from __future__ import annotations

import re

from pyoctlike.syntax.tree import Expression, Group, Number, Unary

NUMBER_PATTERN = r"""
    (?: 0[xX][0-9a-fA-F][0-9a-fA-F_]* | 0[bB][01][01_]* ) (?:[su](?:8|16|32|64))?
  | (?: [0-9][0-9_]* (?: \.(?![*/\\^']) (?:[0-9][0-9_]*)? )? | \.[0-9][0-9_]* )
    (?: [eEdD][+-]?[0-9][0-9_]* )? [ijIJ]?
"""
ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

_SINGLE_QUOTED = re.compile(r"'(?:[^'\n]++|'')*+'")
_DOUBLE_QUOTED = re.compile(r'"(?:[^"\\\n.]++|\.\.\.[ \t]*+\n|\.|\\[\s\S]|"")*+"')
_ESCAPE = re.compile(r'""|\.\.\.[ \t]*+\n|\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|([\s\S]))')
_HIGH_BYTES = re.compile("[\udc80-\udcff]+")
_INTEGER = re.compile(r"0([xb])([0-9a-f]+)(?:([su])([0-9]+))?")


def number(text: str, line: int, column: int) -> Number:
    """The node for text that matches `NUMBER_PATTERN`."""
    if text.isdigit():
        return Number(text, float(text), line=line, column=column)
    plain = text.replace("_", "").lower()
    if integer := _INTEGER.fullmatch(plain):
        value, integer_class = _integer(*integer.groups())
        return Number(text, value, False, integer_class, line=line, column=column)
    magnitude = float(plain.rstrip("ij").replace("d", "e"))
    return Number(text, magnitude, plain[-1] in "ij", line=line, column=column)


def _integer(base: str, digits: str, sign: str | None, size: str | None) -> tuple[int, str]:
    digit_bits = 4 if base == "x" else 1
    written_bits = len(digits) * digit_bits
    bits = int(size) if size else next((n for n in (8, 16, 32) if written_bits <= n), 64)
    if written_bits > bits:
        raise ValueError(f"too many digits for an integer of {bits} bits")
    value = int(digits, 2**digit_bits)
    if sign != "s":
        return value, f"uint{bits}"
    return (value - 2**bits if value >> (bits - 1) else value), f"int{bits}"


def string(text: str, start: int) -> tuple[str, int]:
    """The value of the string whose quote is at `start`, and the offset after it."""
    quote = text[start]
    match = (_SINGLE_QUOTED if quote == "'" else _DOUBLE_QUOTED).match(text, start)
    if match is None:
        raise ValueError(f"unterminated string: no closing {quote} on this line")
    body = match[0][1:-1]
    if quote == "'":
        return body.replace("''", "'"), match.end()
    return _HIGH_BYTES.sub(_join_bytes, _ESCAPE.sub(_unescape, body)), match.end()


def _unescape(match: re.Match[str]) -> str:
    octal, hexadecimal, character = match.groups()
    if octal or hexadecimal:
        code = int(octal, 8) if octal else int(hexadecimal[-2:], 16)
        if code > 255:
            raise ValueError(f"the octal escape \\{octal} is above \\377")
        return chr(code if code < 128 else 0xDC00 + code)
    if match[0].endswith("\n"):
        return ""
    return ESCAPES.get(character, character) if character else '"'


def _join_bytes(match: re.Match[str]) -> str:
    """Escaped bytes that spell a UTF-8 character are that character."""
    return match[0].encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")


def table_rows(text: str) -> list[list[str]]:
    """The words of each row of a `NumberTable`."""
    lines = re.sub("[%#].*", "", text).replace(",", " ").replace(";", "\n").split("\n")
    return list(filter(None, map(str.split, lines)))


def table_names(rows: list[list[str]]) -> list[str]:
    """Those among the words of a `NumberTable`, each once and without its sign."""
    words = (word.removeprefix("-") for word in set().union(*rows))
    return sorted({word for word in words if word[0].isalpha()})


def exact_integer(node: Expression) -> int | None:
    """The value of plain digits, which keep all 64 bits on their way into a built-in function."""
    if type(node) is Group:
        return exact_integer(node.inner)
    if type(node) is Unary and node.operator in "+-":
        inner = exact_integer(node.operand)
        return -inner if inner and node.operator == "-" else inner
    digits = node.text.replace("_", "") if type(node) is Number else ""
    return int(digits) if digits.isdigit() and len(digits) <= 20 else None
