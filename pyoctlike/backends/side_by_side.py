"""Each Octave line next to its Python."""

from __future__ import annotations

import textwrap
from itertools import zip_longest

from pyoctlike.backends.readable.model import Translation


def paired_lines(source: str, translation: Translation) -> list[tuple[int, str, list[str]]]:
    """Each source line with its number and its Python; line 0 holds the imports."""
    python: dict[int, list[str]] = {}
    for text, origin in zip(translation.text.split("\n"), translation.origins, strict=False):
        if text:
            python.setdefault(origin, []).append(text)
    numbered = enumerate(["", *source.removesuffix("\n").split("\n")])
    return [
        (number, text.expandtabs(4).rstrip(), python.get(number, [])) for number, text in numbered
    ]


def side_by_side(source: str, translation: Translation, width: int) -> str:
    pairs = paired_lines(source, translation)
    column = min(max(len(text) for _, text, _ in pairs), max((width - 8) // 2, 30))
    rows = []
    for number, octave, python in pairs:
        printable = "".join(each if each.isprintable() else " " for each in octave)
        left = textwrap.wrap(printable, column, subsequent_indent="    ") or [""]
        for at, (ours, theirs) in enumerate(zip_longest(left, python, fillvalue="")):
            label = str(number) if number and not at else ""
            rows.append(f"{label:>4} {ours:{column}} | {theirs}".rstrip())
    return "\n".join(rows)
