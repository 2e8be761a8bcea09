"""NumPy stores a matrix by rows and Octave by columns, which tells in a loop over large columns."""

from __future__ import annotations

from collections import Counter

from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.kinds import MATRIX
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes, root_name, targets_of

# Reading so many elements from all over a matrix takes seconds. Short columns lie in the cache.
_MANY_ELEMENTS, _LONG_COLUMN = 10**8, 500


def store_by_columns(context: Context, loop: t.Statement) -> None:
    """Before a loop that reads a matrix mostly by columns, and never changes it."""
    if not isinstance(loop, t.For | t.While | t.DoUntil):
        return
    nodes = list(own_nodes([loop]))
    saved: Counter[str] = Counter()
    for node in nodes:
        seen = context.seen(node) if type(node) is t.Index else None
        if seen and seen.most_elements >= _LONG_COLUMN:
            match node:
                case t.Index(t.Name(name), [t.Colon(), _]):
                    saved[name] += seen.count * seen.most_elements
                case t.Index(t.Name(name), [_, t.Colon()]):
                    saved[name] -= seen.count * seen.most_elements
    changed = {root_name(each) for node in nodes for each in targets_of(node)}
    for name, count in saved.items():
        kinds = [each.kind for each in context.variables.peek(name)]
        is_matrix = bool(kinds) and all(each.is_number and each.form is MATRIX for each in kinds)
        is_set = is_matrix and not context.variables.may_be_unset(name)
        if count > _MANY_ELEMENTS and is_set and name not in changed:
            text = f"{context.spelled(name)} = np.asfortranarray({context.spelled(name)})"
            context.lines.statement(text, context.origin, [" the loop reads it by columns"])
