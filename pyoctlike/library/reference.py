"""The function reference, `docs/functions.md`."""

from __future__ import annotations

import inspect
import re
import sys

from pyoctlike.records import dotted_name
from pyoctlike.runtime import table

_INTRODUCTION = """\
# Functions

The {count} functions of `pyoctlike.octave`, by topic. `help(name)` in Python has each one's full
text, from which this page is generated.
"""


def _summary(help_text: str) -> str:
    """The first paragraph, with the call forms before its colon set as code."""
    text = " ".join(inspect.cleandoc(help_text).partition("\n\n")[0].split()).replace("|", "\\|")
    forms, colon, meaning = text.partition(": ")
    plain = re.sub(
        r"`[^`]*`|([*_<\[])", lambda found: "\\" + found[1] if found[1] else found[0], meaning
    )
    return f"`{forms.replace('`', '')}`: {plain}" if colon else f"`{text.replace('`', '')}`"


def reference() -> str:
    rows: dict[str, list[str]] = {}
    modules = {name: vars(each)["record"].module for name, each in table.defined.items()}
    for name in sorted(modules, key=lambda name: (modules[name], name)):
        function = table.defined[name]
        title = (
            (sys.modules[f"pyoctlike.library.{modules[name]}"].__doc__ or "")
            .split("\n")[0]
            .removesuffix(".")
        )
        shown = dotted_name(name)
        rows.setdefault(title, []).append(f"| `{shown}` | {_summary(function.__doc__ or '')} |")
    sections = (
        "\n".join([f"## {title}", "", "| Name | Use |", "|---|---|", *lines, ""])
        for title, lines in rows.items()
    )
    return "\n".join([_INTRODUCTION.format(count=len(modules)), *sections])
