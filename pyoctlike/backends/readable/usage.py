"""How a scope uses its names, as far as that chooses a spelling."""

from __future__ import annotations

from collections.abc import Iterator

from pyoctlike.analysis.definitions import Definition
from pyoctlike.analysis.flow import Flow
from pyoctlike.analysis.scope import Scope
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, has_jump, own_nodes

_MAY_SKIP = ("&&", "||", "&", "|")
# A value, and whether the operand is its name or one of its fields.
_Operand = tuple[Definition, type]


class Usage:
    """Either spelling is right for these names, and one is nicer."""

    def __init__(self, scope: Scope) -> None:
        # Names that are used in a way that does not suit a bare string.
        self.indexed: set[str] = set()
        # Variables that start at a whole number and go on to values that Python's ints get wrong.
        self.accumulators: set[str] = set()
        for node in scope.nodes:
            if isinstance(node, t.Index | t.Field) and type(node.base) is t.Name:
                self.indexed.add(node.base.name)
            elif isinstance(node, t.Binary | t.Unary):
                self.indexed.update(each.name for each in children(node) if type(each) is t.Name)
            elif type(node) is t.Assignment and type(node.target) is t.Name and _accumulates(node):
                self.accumulators.add(node.target.name)


def _accumulates(assignment: t.Assignment) -> bool:
    """Anything but a plain number, or a count up or down by one."""
    operator, value = assignment.operator, assignment.value
    if operator is None and type(value) is t.Binary and type(value.left) is t.Name:
        if value.left.name == getattr(assignment.target, "name", None):
            operator, value = value.operator, value.right
    if operator is None:
        return type(value) is t.Binary
    return operator not in "+-" or type(value) is not t.Number


class Arithmetic:
    """The `reads` of a value that is an operand of arithmetic whenever they run.

    Such a value is no function handle, or the program would fail. Likewise the `single_structs`
    are no struct arrays, since a field of each is such an operand.
    """

    def __init__(self, flow: Flow) -> None:
        self._reaching = flow.reads
        self.reads: set[t.Name] = set()
        self.single_structs: set[t.Name] = set()
        self._block(flow.scope.body, set())

    def _block(self, body: t.Block, known: set[_Operand]) -> None:
        proven = [set(self._operands(each)) for each in body]
        start, known = 0, set(known)
        for at, statement in enumerate(body):
            if at == len(body) - 1 or has_jump([statement]):
                # What follows a jump need not run, and so proves nothing about what precedes it.
                known.update(*proven[start : at + 1])
                for each in body[start : at + 1]:
                    self._mark(each, known)
                start = at + 1

    def _mark(self, node: Node, known: set[_Operand]) -> None:
        if type(node) is t.Try:
            self._note(node, known)
        elif isinstance(node, t.Clause | t.For | t.While | t.DoUntil):
            for each in children(node):
                if isinstance(each, t.Expression):
                    self._note(each, known)
            self._block(node.body, known)
        elif isinstance(node, t.If | t.Switch):
            for each in children(node):
                self._mark(each, known)
        else:
            self._note(node, known)

    def _note(self, node: Node, known: set[_Operand]) -> None:
        names = (each for each in own_nodes([node]) if type(each) is t.Name)
        for name in names:
            if (reaching := self._reaching.get(name)) is not None:
                if (reaching, t.Name) in known:
                    self.reads.add(name)
                if (reaching, t.Field) in known:
                    self.single_structs.add(name)

    def _operands(self, statement: t.Statement) -> Iterator[_Operand]:
        waiting: list[Node] = []
        if isinstance(statement, t.Evaluate | t.For):
            waiting += (each for each in children(statement) if isinstance(each, t.Expression))
        while waiting:
            node = waiting.pop()
            if type(node) is t.AnonymousFunction:
                continue
            operator, parts = getattr(node, "operator", None), children(node)
            waiting += parts[:1] if operator in _MAY_SKIP else parts
            if isinstance(node, t.Binary | t.Unary) and operator not in ("==", "!=", *_MAY_SKIP):
                for part in parts:
                    if type(name := part.base if type(part) is t.Field else part) is t.Name:
                        yield self._reaching[name], type(part)
