"""Comments that become docstrings, or that move with the function below them."""

from __future__ import annotations

from pyoctlike.backends.lines import Lines
from pyoctlike.backends.literals import docstring_lines
from pyoctlike.syntax import tree as t


def has_own_help(function: t.Function) -> bool:
    return bool(function.body) and type(function.body[0]) is t.Comment


def take_help(body: t.Block) -> list[t.Comment]:
    """Removes the block of comments that `body` starts with."""
    comments: list[t.Comment] = []
    while body and type(first := body[0]) is t.Comment:
        comments.append(first)
        del body[0]
    return comments


def take_introductions(body: t.Block) -> dict[t.Function, list[t.Comment]]:
    """Removes the comments that stand right above each function."""
    introductions: dict[t.Function, list[t.Comment]] = {}
    kept: t.Block = []
    for statement in body:
        if type(statement) is t.Function:
            above = introductions[statement] = []
            while kept and isinstance(kept[-1], t.Comment | t.Blank):
                if type(last := kept.pop()) is t.Comment:
                    above.insert(0, last)
        kept.append(statement)
    body[:] = kept
    return introductions


def write_docstring(lines: Lines, comments: list[t.Comment]) -> None:
    texts = docstring_lines([comment.text for comment in comments]) if comments else []
    for at, text in enumerate(texts):
        lines.raw(text, comments[min(at, len(comments) - 1)].line)
