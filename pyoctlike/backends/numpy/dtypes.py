"""Whether a value that Octave holds as doubles may be integers in Python.

Callers hand over `2` and arrays of integers, and NumPy keeps sums and products of those whole.
That does no harm until a fraction is stored in the result, which would cut it off.
"""

from __future__ import annotations

import ast
from collections.abc import Collection

from pyoctlike.backends.numpy.code import parsed
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes, root_name, steps_of, targets_of

# The functions that give integers for integers.
_KEEPING = """abs append arange array atleast_1d atleast_2d column_stack concatenate conj convolve
    copy cross cumsum delete diag diff dstack flip fliplr flipud fmax fmin fmod full hstack kron max
    maximum min minimum nanmax nanmin outer pad prod ravel real reshape roll rot90 sign sort sum
    tile toeplitz tril triu unique vstack ceil floor trunc len int""".split()  # noqa: SIM905


def may_be_integers(text: str, floats: Collection[str]) -> bool:
    """`floats` names the variables that surely hold floats."""

    def is_whole(node: ast.expr) -> bool:
        match node:
            case ast.Constant(value):
                return not isinstance(value, float | complex)
            case ast.Name(name):
                return name not in floats
            case ast.Attribute(ast.Name("np" | "math")):
                return False
            case ast.BinOp(left, operator, right):
                return type(operator) is not ast.Div and is_whole(left) and is_whole(right)
            case ast.Attribute(part) | ast.Subscript(part) | ast.UnaryOp(_, part):
                return is_whole(part)
            case ast.ListComp(part) | ast.Starred(part):
                return is_whole(part)
            case ast.List(parts) | ast.Tuple(parts):
                return all(map(is_whole, parts))
            case ast.IfExp(_, one, other):
                return is_whole(one) or is_whole(other)
            case ast.Call():
                return gives_whole(node)
        return True

    def gives_whole(call: ast.Call) -> bool:
        if classes := [each.value for each in call.keywords if each.arg == "dtype"]:
            return ast.unparse(classes[0]) in ("int", "bool")
        match call.func:
            case ast.Attribute(_, "astype"):
                return ast.unparse(call.args[0]) in ("int", "bool")
            case ast.Attribute(owner, "copy" | "item" | "ravel" | "reshape" | "transpose") if (
                ast.unparse(owner) != "np"
            ):
                return is_whole(owner)
            case ast.Name(name) | ast.Attribute(_, name):
                return name in _KEEPING and all(map(is_whole, call.args))
        return False

    return is_whole(parsed(text))


def is_stored_into(body: t.Block, part: t.Expression) -> bool:
    """Whether `body` writes elements into a field or a cell like this one, as `s(k).v(2) = x`."""

    def path(node: t.Expression) -> list[object]:
        steps = (each.name if isinstance(each, t.Field) else each.braces for each in steps_of(node))
        return [root_name(node), *steps]

    wanted = [*path(part), False]
    return any(path(each) == wanted for node in own_nodes(body) for each in targets_of(node))


def stores_elements(body: t.Block, name: str) -> bool:
    """Whether `body` writes elements into any field or cell of a variable."""
    return any(
        type(each) is t.Index and not each.braces and root_name(each) == name and steps_of(each)[1:]
        for node in own_nodes(body)
        for each in targets_of(node)
    )
