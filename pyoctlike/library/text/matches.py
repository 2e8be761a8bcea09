"""Going through a text's matches as Octave does."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import regex

Match: TypeAlias = "re.Match[str] | regex.Match[str]"


def matches_in(
    pattern: re.Pattern[str] | regex.Pattern[str], text: str, keeps_empty: bool = False
) -> Iterator[Match]:
    """Unlike Python's, the search goes on from the next character after an empty match, and
    ends with a match that reaches the end.
    """
    at = 0
    while at <= len(text):
        for match in pattern.finditer(text, at):
            if not match[0]:
                break
            yield match
            if match.end() == len(text):
                return
        else:
            return
        if keeps_empty:
            yield match
        at = match.end() + 1


def all_matches(
    pattern: re.Pattern[str] | regex.Pattern[str], text: str, keeps_empty: bool = False
) -> list[Match]:
    """Without an empty match, they are Python's own."""
    found: list[Match] = []
    for match in pattern.finditer(text):
        if not match[0]:
            return list(matches_in(pattern, text, keeps_empty))
        found.append(match)
    return found


def pieces_between(matches: Iterable[Match], text: str) -> list[str]:
    pieces, done = [], 0
    for match in matches:
        pieces.append(text[done : match.start()])
        done = match.end()
    return [*pieces, text[done:]]
