"""What only the text of a written file can tell about its functions and calls."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator
from itertools import chain, islice
from types import CodeType, FrameType

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.values import unsupported
from pyoctlike.values.names import HELPERS, octave_field, octave_name


def _nodes(file: str) -> Iterator[ast.AST]:
    return ast.walk(ast.parse("".join(linecache.getlines(file)) if is_written_file(file) else ""))


def _variable(node: ast.expr) -> str:
    """The name in `x` or `GLOBAL.x`; empty for any other expression."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        is_held = node.value.id in ("GLOBAL", "WORKSPACE", "persistent", "outer_scope")
        return octave_field(node.attr) if is_held else ""
    return octave_name(node.id) if isinstance(node, ast.Name) else ""


def written_outputs(code: CodeType) -> list[str]:
    """A written function ends in a `return` of all its outputs."""
    for node in _nodes(code.co_filename):
        is_it = isinstance(node, ast.FunctionDef) and node.name == code.co_name
        if is_it and isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno + 1:
            last = node.body[-1]
            if not isinstance(last, ast.Return) or last.value is None:
                return []
            outputs = last.value.elts if isinstance(last.value, ast.Tuple) else [last.value]
            return [_variable(each) or "varargout" for each in outputs]
    raise unsupported("nargout of a function that is written in Python")


def written_arguments(caller: FrameType, callee: FrameType) -> set[tuple[str, ...]]:
    """For each call of `callee` on the line that `caller` is at, the variables that it passes."""
    return {
        tuple(map(_variable, node.args))
        for node in _nodes(caller.f_code.co_filename)
        if isinstance(node, ast.Call)
        and node.lineno == caller.f_lineno
        and getattr(node.func, "id", "") == callee.f_code.co_name
    }


def _place_of_call(frame: FrameType) -> tuple[int | None, ...]:
    return next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))


def _place(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def first_written_argument(frame: FrameType) -> str:
    """The variable that the call which `frame` is at passes first; empty if there is none."""
    place = _place_of_call(frame)
    for node in _nodes(frame.f_code.co_filename):
        if isinstance(node, ast.Call) and node.args and _place(node) == place:
            return _variable(node.args[0])
    return ""


def is_at_an_argument(frame: FrameType) -> bool:
    """Whether the call that `frame` is at is an argument of another, or an element of a cell."""
    place = _place_of_call(frame)
    for node in _nodes(frame.f_code.co_filename):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")):
            rows = (each.elts for each in node.args if isinstance(each, ast.List))
            listed = chain(*rows) if name == "cells" else () if name in HELPERS else node.args
            if place in map(_place, listed):
                return True
    return False
