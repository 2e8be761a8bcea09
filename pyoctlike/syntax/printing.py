"""Expressions to text, as Octave's func2str writes them.

The text is for showing. Like Octave's it does not always parse back to the same expression:
`[]` shows as `{}`, `0x1F` as `1F`, and the quote in `'it''s'` is not doubled.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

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
    defaults = {name: f" = {unparse(value)}" for name, value in function.defaults.items()}
    return f"@({', '.join(name + defaults.get(name, '') for name in function.parameters)})"


def _listed(items: Sequence[tree.Expression], in_matrix: bool, between: str = ", ") -> list[_Piece]:
    pieces: list[_Piece] = []
    for item in items:
        pieces += (between, (item, in_matrix))
    return pieces[1:]


def _pieces(node: tree.Expression, in_matrix: bool) -> list[_Piece]:
    match node:
        case tree.Superclass():
            return [f"{node.name}@{node.class_name}"]
        case tree.ClassQuery():
            return [f"?{node.name}"]
        case tree.Name() | tree.Number() | tree.String() | tree.FunctionHandle():
            return [_word(node)]
        case tree.Colon():
            return [":"]
        case tree.End():
            return ["end"]
        case tree.Ignored():
            return ["~"]
        case tree.Group():
            return _grouped(node.inner)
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
        case tree.Field(name=tree.Expression() as name):
            return [(node.base, in_matrix), ".(", *_grouped(name), ")"]
        case tree.Brackets():
            return _matrix(node)
        case tree.NumberTable():
            return [f"[{'; '.join(map(', '.join, node.rows))}]"]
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


def _grouped(inner: tree.Expression) -> list[_Piece]:
    """Octave forgets the parentheses around brackets that are not constant."""
    core = inner
    while isinstance(core, tree.Group):
        core = core.inner
    if isinstance(core, tree.Brackets) and _constant(core) is None:
        return [(core, False)]
    return ["(", (inner, False), ")"]


def _matrix(node: tree.Brackets) -> list[_Piece]:
    if not node.rows:
        return ["{}"]
    pieces: list[_Piece] = []
    for row in node.rows:
        pieces += ("; ", *_listed(row, True))
    opening, closing = "{}" if node.is_cell else "[]"
    pieces = [opening, *pieces[1:], closing]
    return pieces if _constant(node) is None else ["(", *pieces, ")"]


class _Constant(NamedTuple):
    kind: str
    rows: int
    columns: int


def _constant(node: tree.Expression) -> _Constant | None:
    """What Octave works out while parsing: literals, and brackets that join them cleanly."""
    match node:
        case tree.Number():
            return _Constant("number", 1, 1)
        case tree.String():
            kind = "escaped text" if node.double_quoted else "text"
            return _Constant(kind, min(len(node.value), 1), len(node.value))
        case tree.Group():
            return _constant(node.inner)
        case tree.Range(tree.Number() as start, tree.Number() | None as by, tree.Number() as stop):
            step = by.value if by else 1
            steps = (stop.value - start.value) / step if step else -1
            return _Constant("number", 1, int(max(0, min(2.0**63, steps + 1))))
        case tree.Brackets():
            return _joined(node)
    return None


def _joined(node: tree.Brackets) -> _Constant | None:
    rows: list[list[_Constant]] = []
    for row in node.rows:
        constants = [constant for element in row if (constant := _constant(element))]
        if len(constants) < len(row):
            return None
        rows.append(constants)
    if node.is_cell:
        widths = {len(row) for row in rows}
        return _Constant("cell", len(rows), max(widths, default=0)) if len(widths) < 2 else None
    rows = [filled for row in rows if (filled := [part for part in row if part.rows])]
    kinds = {part.kind for row in rows for part in row}
    widths = {sum(part.columns for part in row) for row in rows}
    if (
        len(kinds) > 1
        or len(widths) > 1
        or any(part.rows != row[0].rows for row in rows for part in row)
    ):
        return None
    return _Constant(min(kinds, default="number"), sum(row[0].rows for row in rows), sum(widths))
