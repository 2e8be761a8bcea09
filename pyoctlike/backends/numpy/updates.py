"""Assignments to a number, as augmented ones."""

from __future__ import annotations

import ast

from pyoctlike.backends.numpy.code import parsed

_SYMBOLS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def _operation(text: str) -> tuple[str, str, str] | None:
    node = parsed(text)
    if not isinstance(node, ast.BinOp) or type(node.op) not in _SYMBOLS:
        return None
    left, right = (str(ast.get_source_segment(text, each)) for each in (node.left, node.right))
    return left, _SYMBOLS[type(node.op)], right


def as_update(name: str, text: str) -> str | None:
    """`n = n + 1` as `n += 1`."""
    parts = _operation(text) if text.startswith(f"{name} ") else None
    return f"{name} {parts[1]}= {parts[2]}" if parts and parts[0] == name else None


def in_two_steps(name: str, text: str) -> list[str]:
    """A sum that is too long for one line, as an assignment and an update."""
    parts = _operation(text)
    names = {each.id for each in ast.walk(ast.parse(text)) if isinstance(each, ast.Name)}
    if parts is None or parts[1] not in "+-" or name in names or min(map(len, parts[::2])) < 12:
        return [f"{name} = {text}"]
    return [f"{name} = {parts[0]}", f"{name} {parts[1]}= {parts[2]}"]
