"""A piece of Python text, and how tightly it binds."""

from __future__ import annotations

from typing import NamedTuple

LAMBDA, OR, AND, NOT, COMPARISON, BIT_OR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)
PRECEDENCE = {"|": BIT_OR, "&": BIT_AND, "+": SUM, "-": SUM, "**": POWER}
PRECEDENCE |= dict.fromkeys("*/@", PRODUCT)


class Code(NamedTuple):
    """`is_grouped` remembers the author's parentheses."""

    text: str
    precedence: int = ATOM
    is_grouped: bool = False

    def above(self, precedence: int) -> str:
        """The text, fit to stand where at least `precedence` is needed."""
        is_kept = self.is_grouped and self.precedence < ATOM
        return f"({self.text})" if self.precedence < precedence or is_kept else self.text
