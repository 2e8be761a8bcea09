"""Expressions to text, as Octave's func2str writes them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pyoctlike.syntax import literals, tree

_ESCAPED = str.maketrans(
    {character: f"\\{letter}" for letter, character in literals.ESCAPES.items()}
    | {"\0": "\\0", "\\": "\\\\", '"': '\\"'}
)
_INTEGER_MARKS = re.compile(r"^0.|_|[su][0-9]+$")

# Finished text, or an expression and whether it stands directly inside [] or {}.
_Piece = str | tuple[tree.Expression, bool]


def unparse(expression: tree.Expression) -> str:
    """The text that Octave shows for an anonymous function, or for an expression inside one."""
    waiting: list[_Piece] = [(expression, False)]
    if isinstance(expression, tree.AnonymousFunction):
        # Only the outermost function has a space before its body.
        waiting = [(expression.body, False), f"{_heading(expression)} "]
    text: list[str] = []
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, str):
            text.append(piece)
        else:
            waiting += reversed(_pieces(*piece))
    return "".join(text)


def _heading(function: tree.AnonymousFunction) -> str:
    return f"@({', '.join(function.parameters)})"


def _listed(items: Sequence[tree.Expression], in_matrix: bool, between: str = ", ") -> list[_Piece]:
    pieces: list[_Piece] = []
    for item in items:
        pieces += (between, (item, in_matrix))
    return pieces[1:]


def _pieces(node: tree.Expression, in_matrix: bool) -> list[_Piece]:
    match node:
        case tree.Name() | tree.Number() | tree.String() | tree.FunctionHandle():
            return [_word(node)]
        case tree.Colon():
            return [":"]
        case tree.End():
            return ["end"]
        case tree.Ignored():
            return ["~"]
        case tree.Group():
            return ["(", (node.inner, False), ")"]
        case tree.Range():
            parts = [part for part in (node.start, node.step, node.stop) if part is not None]
            return _listed(parts, in_matrix, ":")
        case tree.Unary(operator="'" | ".'"):
            return [(node.operand, in_matrix), node.operator]
        case tree.Unary():
            return [node.operator, (node.operand, in_matrix)]
        case tree.Binary():
            return [(node.left, in_matrix), f" {node.operator} ", (node.right, in_matrix)]
        case tree.Index():
            opening, closing = "{}" if node.braces else "()"
            opening = opening if in_matrix else f" {opening}"
            return [(node.base, in_matrix), opening, *_listed(node.arguments, False), closing]
        case tree.Field(name=str(name)):
            return [(node.base, in_matrix), f".{name}"]
        case tree.Field(name=tree.Brackets() as name):
            return [(node.base, in_matrix), ".(", (name, False), ")"]
        case tree.Field(name=tree.Expression() as name):
            return [(node.base, in_matrix), ".((", (name, False), "))"]
        case tree.Brackets():
            return _matrix(node)
        case tree.AnonymousFunction():
            return [_heading(node), (node.body, in_matrix)]
        case tree.Assignment(is_increment=True):
            pieces: list[_Piece] = [f"{node.operator}" * 2, (node.target, in_matrix)]
            return pieces[::-1] if node.yields_old else pieces
        case tree.Assignment():
            return [(node.target, in_matrix), f" {node.operator or ''}= ", (node.value, in_matrix)]
        case tree.MultipleAssignment():
            return ["[", *_listed(node.targets, True), "] = ", (node.value, in_matrix)]
    raise TypeError(f"not an expression: {node!r}")


def _word(node: tree.Name | tree.Number | tree.String | tree.FunctionHandle) -> str:
    if isinstance(node, tree.Number):
        return _INTEGER_MARKS.sub("", node.text) if node.integer_class else node.text
    if isinstance(node, tree.String):
        return f'"{node.value.translate(_ESCAPED)}"' if node.double_quoted else f"'{node.value}'"
    return node.name if isinstance(node, tree.Name) else f"@{node.name}"


def _matrix(node: tree.Brackets) -> list[_Piece]:
    pieces: list[_Piece] = []
    for row in node.rows:
        pieces += ("; ", *_listed(row, True))
    opening, closing = "{}" if node.is_cell else "[]"
    return [opening, *pieces[1:], closing]
