"""Lists of values, such as `c{:}` and `s.name`, where brackets or a function join them."""

from __future__ import annotations

from pyoctlike.analysis import types as ty
from pyoctlike.backends.numpy import concatenation, indexing
from pyoctlike.backends.numpy.code import Code
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import unused_name
from pyoctlike.backends.numpy.kinds import EVERY, ROW, SCALAR, Form, Kind
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import root_name


def as_cells(context: Context, node: t.Expression) -> Code | None:
    """A row of cells that holds the values, if `node` may give several."""
    if not isinstance(node, t.Field | t.Index) or not context.is_variable(root_name(node)):
        return None
    if type(node) is t.Index and not node.braces:
        return None
    marks, base = context.marks(), context.value(node.base)
    if isinstance(node, t.Field):
        if base.kind.of == "struct" and base.kind.is_vector and isinstance(node.name, str):
            name = unused_name("each", base.raw)
            one = indexing.field(Code(name, base.kind.shaped(SCALAR)), node.name)
            kind = Kind("cell", ROW, ((EVERY, one.kind),))
            views = base.views if one.kind.is_mutable else frozenset()
            return Code(f"[{one.text} for {name} in {base.text}]", kind, views=views)
    elif base.kind.of == "cell":
        picks = indexing.subscripts(context, base, node.arguments)
        if any(each.style != indexing.ONE for each in picks):
            cells = indexing.index(base, picks)
            if cells.kind.is_vector:
                return cells.as_kind(cells.kind.shaped(ROW))
    context.undo(marks)
    return None


def joinable(context: Context, node: t.Expression, along: Form, whole: t.Expression) -> Code:
    seen = context.seen(whole)
    was_vector = seen is not None and not seen.type.forms & (ty.MATRIX | ty.N_D)
    cells = as_cells(context, node)
    return concatenation.spread(cells, along, was_vector) if cells else context.value(node)


def bracketed(context: Context, node: t.Brackets) -> Code:
    if not node.is_cell:
        return concatenation.brackets(
            [[joinable(context, each, ROW, node) for each in row] for row in node.rows]
        )
    if len(node.rows) == 1:
        lists = [as_cells(context, each) for each in node.rows[0]]
        if any(lists):
            parts = [
                cells or concatenation.cell([[context.value(each)]])
                for cells, each in zip(lists, node.rows[0], strict=True)
            ]
            return concatenation.joined(parts, ROW)
    return concatenation.cell([list(map(context.value, row)) for row in node.rows])
