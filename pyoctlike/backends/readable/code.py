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


def is_simple(text: str) -> bool:
    """A name, a number or a chain of attributes, which formatters write close to `**`."""
    return text.lstrip("-+~").replace(".", "").replace("_", "").replace("e-", "").isalnum()


def is_simple_bound(text: str) -> bool:
    """A name or a number, which formatters write close to a slice's colon."""
    text = text.lstrip("-+~")
    return text.isidentifier() or (text[0].isdigit() and is_simple(text))
