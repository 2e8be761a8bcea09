"""What only the text of a written file can tell about its functions and calls."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from types import CodeType, FrameType

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.records import record_of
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


def written_arguments(caller: FrameType, callee: FrameType) -> list[str] | None:
    """The variables that the call which `caller` is at passes to `callee`; "" for an expression.

    None if its text cannot be read.
    """
    end = _place_of_call(caller)[1::2]
    nodes = [x for x in _nodes(caller.f_code.co_filename) if isinstance(x, ast.expr)]
    name = callee.f_code.co_name
    for node in (each for each in nodes if _place(each)[1::2] == end):
        match node:
            case ast.Call(ast.Name("show")):
                return [_name_being_shown(callee, caller)]
            case ast.Call(ast.Name("feval"), [_, *given]) | ast.Call(
                ast.Attribute(_, "initialize_"), [_, *given]
            ):
                return list(map(_variable, given))
            case ast.Call(ast.Name(called), given) if called == name or not record_of(called):
                return list(map(_variable, given))
            case ast.Subscript(ast.Name(), ast.Tuple(given)):
                return list(map(_variable, given))
            case ast.Subscript(ast.Name(), one):
                return [_variable(one)]
    return [] if nodes else None


def _name_being_shown(frame: FrameType, caller: FrameType) -> str:
    """`frame` is that of a `display` method, which `show` in `caller` has led to."""
    while frame.f_back is not None and frame.f_back is not caller:
        frame = frame.f_back
    return frame.f_locals["name"]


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
    return _is_at_one_of(frame, _listed_in)


def _listed_in(node: ast.AST) -> Iterable[ast.expr]:
    match node:
        case ast.Call(ast.Name("cells"), rows):
            return chain(*(each.elts for each in rows if isinstance(each, ast.List)))
        case ast.Call(callee, given) if getattr(callee, "id", "") not in HELPERS:
            return given
        case ast.Subscript(_, ast.Tuple(given)):
            return given
    return [node.slice] if isinstance(node, ast.Subscript) else ()


def is_at_a_lambdas_body(frame: FrameType) -> bool:
    return _is_at_one_of(frame, lambda node: [node.body] if isinstance(node, ast.Lambda) else ())


def _is_at_one_of(frame: FrameType, parts_of: Callable[[ast.AST], Iterable[ast.expr]]) -> bool:
    end = _place_of_call(frame)[1::2]
    parts = chain.from_iterable(map(parts_of, _nodes(frame.f_code.co_filename)))
    steps = (each for each in parts if isinstance(each, ast.Call | ast.Subscript))
    return any(_place(each)[1::2] == end for each in steps)
