"""How Python uses each step of a chain of indices, which it evaluates one at a time.

An object with a `subsref` must know at `x[1]` whether `.a` follows, and how many values are wanted.
"""

from __future__ import annotations

import ast
import linecache
from functools import lru_cache
from itertools import islice
from types import CodeType

from pyoctlike.values.chains import GOES_ON, IS_ASSIGNED, WrittenUse
from pyoctlike.values.names import is_pythons_attribute

_Step = ast.Attribute | ast.Subscript | ast.Call
# No two steps end at one place.
_End = tuple[int | None, int | None]


@lru_cache(maxsize=4096)
def use_at(code: CodeType, offset: int) -> WrittenUse | None:
    _, line, _, column = next(islice(code.co_positions(), offset // 2, None))
    linecache.checkcache(code.co_filename)
    return _uses("".join(linecache.getlines(code.co_filename))).get((line, column))


@lru_cache(maxsize=64)
def _uses(source: str) -> dict[_End, WrittenUse]:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # It is Octave's text, or has changed since.
        return {}
    uses: dict[_End, WrittenUse] = {}
    # Each node comes before those below it.
    given: dict[ast.AST, WrittenUse] = {}
    for node in ast.walk(tree):
        own = given.get(node, WrittenUse(0, 1))
        if isinstance(node, _Step):
            uses[node.end_lineno, node.end_col_offset] = own
        given.update(_uses_below(node, own))
    return uses


def _uses_below(node: ast.AST, own: WrittenUse) -> dict[ast.AST, WrittenUse]:
    match node:
        case ast.Assign([ast.Name()], value) | ast.NamedExpr(_, value):
            return {value: WrittenUse(IS_ASSIGNED, 1)}
        case (
            ast.Expr(value)
            | ast.Call(ast.Name("show"), [], [ast.keyword("ans", value)])
            | ast.Call(ast.Name("set_ans"), [value])
        ):
            return {value: WrittenUse(0, 0)}
        case ast.Call(ast.Name("take"), [ast.Constant(int(count)), value]):
            return {value: WrittenUse(0, count)}
        case ast.Call(ast.Name("take"), [ast.Call(ast.Name("wanted_outputs"), wanted), value]):
            return {value: WrittenUse(0, len(wanted))}
        case ast.Call(ast.Attribute(value, "copy")) | ast.Call(
            ast.Name("Matrix" | "wrap"), [value]
        ):
            return {value: WrittenUse(own.use, 1)}
        case ast.Attribute(_, name) if is_pythons_attribute(name) and name not in ("at", "field"):
            return {}
        case (
            ast.Attribute(value, ctx=ast.Load())
            | ast.Subscript(value, ctx=ast.Load())
            | ast.Call(value)
        ):
            return {value: WrittenUse(own.use | GOES_ON, 1)}
    return {}
