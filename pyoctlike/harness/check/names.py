"""Which Python name stands for an Octave one, and how near two names are."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from pyoctlike.values.names import python_name

NEAR = 0.5
_MISSPELT = 0.85
_SHORTEST_STEM = 3


def plain_name(name: str) -> str:
    """What `costFunction` and `cost_function`, or `lambda` and `lambda_`, have in common."""
    return name.replace("_", "").lower()


def counterpart(
    name: str, python_names: Iterable[str], octave_names: Iterable[str] = ()
) -> str | None:
    """The Python name for an Octave one. Where Octave has both `x` and `X`, case counts."""
    known = list(python_names)
    if exact := [each for each in (python_name(name), name) if each in known]:
        return exact[0]
    taken = set(map(python_name, octave_names))
    alike = [each for each in known if plain_name(each) == plain_name(name) and each not in taken]
    return alike[0] if alike else None


def nearness(one: str, other: str) -> float:
    """From 0 to 1: the share of words in common, where `reg` counts for `regularized`."""
    fewer, more = sorted(map(_words, (one, other)), key=len)
    shared = sum(any(_same_stem(word, each) for each in more) for word in fewer)
    spelling = SequenceMatcher(None, plain_name(one), plain_name(other)).ratio()
    return max(shared / (len(more) or 1), spelling if spelling >= _MISSPELT else 0.0)


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", name)]


def _same_stem(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))
