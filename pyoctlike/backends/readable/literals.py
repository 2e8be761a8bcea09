"""Numbers, strings, ranges and brackets as Python text."""

from __future__ import annotations

import re
from itertools import chain
from typing import TYPE_CHECKING, TypeGuard

from pyoctlike.backends.literals import number_text, string_text
from pyoctlike.backends.readable.code import SUM, Code
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.literals import number

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions

# Python reads these as Octave does. It has no integer -0.
_SPELLED_ALIKE = re.compile(r"0|-?[1-9]\d{0,14}|-?\d+\.\d+(?:[eE][-+]?\d+)?")


class Literals:
    def __init__(self, expressions: Expressions) -> None:
        self._call, self._text = expressions.call_helper, expressions.text

    def number(self, node: t.Number) -> Code:
        if node.integer_class:
            return self.integer(node.integer_class, int(node.value))
        return Code(number_text(node) + ("j" if node.imaginary else ""))

    def integer(self, integer_class: str, value: int) -> Code:
        if abs(value) < 2**53:
            return self._call(integer_class, str(value))
        # A double cannot carry all 64 bits.
        high, low = divmod(abs(value), 2**32)
        sign = "-" if value < 0 else "+"
        start = self._call(integer_class, f"{sign}{high}".lstrip("+")).text
        return Code(f"{start} * {2**32} {sign} {low}", SUM)

    def string(self, node: t.String) -> Code:
        text = string_text(node.value)
        is_marked = node.double_quoted and "\\" in node.value
        return self._call("DoubleQuoted", text) if is_marked else Code(text)

    def range(self, node: t.Range) -> Code:
        limits = (node.start, node.step, node.stop)
        return self._call("colon", *(self._text(each) for each in limits if each is not None))

    def brackets(self, node: t.Brackets) -> Code:
        # The whole is double-quoted if all its parts are, which matters only beside a backslash.
        strings = [each for row in node.rows for each in row if type(each) is t.String]
        marks_quotes = not node.is_cell and any(
            "\\" in each.value and each.double_quoted for each in strings
        )

        def element(part: t.Expression) -> str:
            if marks_quotes and type(part) is t.String and part.double_quoted:
                return self._call("DoubleQuoted", string_text(part.value)).text
            return self._text(part)

        rows = (f"[{', '.join(map(element, row))}]" for row in node.rows)
        return self._call("cells" if node.is_cell else "mat", *rows)

    def table(self, node: t.NumberTable) -> Code:
        names = {each.name: each for each in node.names}

        def parsed(word: str) -> t.Expression:
            if word[0] in "+-":
                return t.Unary(word[0], parsed(word[1:]))
            return names.get(word) or number(word, node.line, 0)

        spelled = {
            word: self._text(parsed(word))
            for word in dict.fromkeys(chain.from_iterable(node.rows))
            if not _SPELLED_ALIKE.fullmatch(word)
        }
        rows = (f"[{', '.join(map(spelled.get, row, row))}]" for row in node.rows)
        return self._call("mat", *rows)


def is_single_quoted(node: t.Expression) -> TypeGuard[t.String]:
    return type(node) is t.String and not node.double_quoted


def single_quoted_parts(node: t.Expression) -> list[str]:
    """The strings of `['a' 'b']`, unless an escape might span two of them."""
    if type(node) is not t.Brackets or node.is_cell or len(node.rows) != 1:
        return []
    parts = [each.value for each in node.rows[0] if is_single_quoted(each)]
    is_whole = len(parts) == len(node.rows[0]) and not any(each.endswith("\\") for each in parts)
    return parts if is_whole else []
