"""How a scope uses its names, as far as that chooses a spelling."""

from __future__ import annotations

from collections import Counter

from pyoctlike.analysis.scope import Scope, Storage
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import spans_dimension, targets_of

OUTER_SCOPE = "outer_scope"
# The struct that holds each kind of variable that is not its scope's own.
HOLDERS = {Storage.GLOBAL: "GLOBAL", Storage.PERSISTENT: "persistent", Storage.SHARED: OUTER_SCOPE}
_CLASS_TESTS = {"class", "is_function_handle", "isa", "ischar", "isfloat", "isnumeric", "isreal"}


class Usage:
    def __init__(self, scope: Scope) -> None:
        # Names used in a way that suits only an array, or at least not a bare string.
        self.arrays: set[str] = set()
        self.indexed: set[str] = set()
        # Variables that start at a whole number and go on to values that Python's ints get wrong.
        self.accumulators: set[str] = set()
        assignments = Counter(scope.function.parameters if scope.function else ())
        for node in scope.nodes:
            if isinstance(node, t.Index | t.Field) and type(node.base) is t.Name:
                self.indexed.add(node.base.name)
                if type(node) is t.Index and any(map(spans_dimension, node.arguments)):
                    self.arrays.add(node.base.name)
            elif isinstance(node, t.Binary | t.Unary):
                names = [each.name for each in children(node) if type(each) is t.Name]
                self.indexed.update(names)
                if node.operator not in ("==", "!="):
                    self.arrays.update(names)
            for target in targets_of(node):
                if type(target) is t.Name:
                    assignments[target.name] += 1
                    if type(node) is t.Assignment and _accumulates(node):
                        self.accumulators.add(target.name)
        # A name that is assigned again may have been something else before.
        self.arrays -= {name for name, count in assignments.items() if count > 1}
        if scope.mentioned & _CLASS_TESTS:
            self.arrays.clear()


def _accumulates(assignment: t.Assignment) -> bool:
    """Anything but a plain number, or a count up or down by one."""
    operator, value = assignment.operator, assignment.value
    if operator is None and type(value) is t.Binary and type(value.left) is t.Name:
        if value.left.name == getattr(assignment.target, "name", None):
            operator, value = value.operator, value.right
    if operator is None:
        return type(value) is t.Binary
    return operator not in "+-" or type(value) is not t.Number
