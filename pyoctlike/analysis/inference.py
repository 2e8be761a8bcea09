"""The proven type of each definition and expression of a scope.

Types are seeded at literals and library calls, and spread along the flow until nothing changes.
They assume that each library function is the library's, and that a method which overloads `numel`,
`size`, `ischar` or the like gives the same kind of answer. Any other method may give an object.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.definitions import Definition, Origin
from pyoctlike.analysis.resolution import Resolved
from pyoctlike.analysis.results import RULES
from pyoctlike.analysis.types import NOTHING, UNKNOWN, Type, join, plain
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import ungrouped

_TESTS = {"==", "!=", "<", "<=", ">", ">=", "&", "|"}
_OPERATIONS = (t.Unary, t.Binary, t.Range)
# The rules of functions that only describe their arguments.
_DESCRIPTIONS = {"class_test", "count", "size", "test", "text"}


class Types:
    def __init__(self, resolved: Resolved) -> None:
        self.resolved = resolved
        self.flow, self.scope = resolved.flow, resolved.scope
        self._known: dict[t.Expression, Type] = {}
        read = (each for each in self.flow.definitions if each.is_read)
        self._defined = dict.fromkeys(read, NOTHING)
        is_changing = True
        while is_changing:
            is_changing = False
            self._known.clear()
            for definition, old in self._defined.items():
                if (new := join(old, self._made_by(definition))) != old:
                    self._defined[definition], is_changing = new, True

    def of_definition(self, definition: Definition) -> Type:
        return self._defined.get(definition, UNKNOWN)

    def of(self, node: t.Expression) -> Type:
        found = self._known.get(node)
        if found is None:
            rule = _RULES.get(type(node))
            found = rule(self, node) if rule else UNKNOWN
            if type(node) in _OPERATIONS and getattr(node, "operator", "") not in ("&&", "||"):
                operands: Any = children(node)
                found = ty.overloadable(found, *map(self.of, operands))
            self._known[node] = found
        return found

    def may_be_list(self, node: t.Expression) -> bool:
        return may_be_list(node)

    def _made_by(self, definition: Definition) -> Type:
        origin, node = definition.origin, definition.node
        before = NOTHING
        for source in definition.sources:
            before = join(before, self._defined[source])
        if origin is Origin.MERGE or origin is Origin.PRELUDE:
            return before
        if origin is Origin.VALUE:
            return self.of(node)
        if origin is Origin.UNDEFINED:
            # To read it is an error, unless a function has its name.
            return UNKNOWN if not definition.name or self.scope.find(definition.name) else NOTHING
        if origin is Origin.WRITE:
            # A plain name beside a list of targets takes any value.
            return UNKNOWN if type(node) is t.Name else self._after_write(node, before)
        if origin is Origin.LOOP and type(values := ungrouped(node.values)) is t.Range:
            return self.of(values)._replace(forms=ty.SCALAR)
        if origin is Origin.NO_ITERATION and type(ungrouped(node.values)) is t.Range:
            return plain(ty.DOUBLE, ty.ROW)
        if origin is Origin.OUTPUT and type(node) is t.MultipleAssignment and node.targets[1:]:
            callee = self.resolved.callee(node.value)
            return ty.COUNT if callee and callee.result == "size" else UNKNOWN
        is_list = origin is Origin.PARAMETER and definition.name == "varargin"
        return plain(ty.CELL) if is_list else UNKNOWN

    @staticmethod
    def _after_write(target: t.Expression, before: Type) -> Type:
        while isinstance(target, t.Index | t.Field) and type(target.base) is not t.Name:
            target = target.base
        if type(target) is t.Index and target.braces:
            return ty.overloadable(plain(ty.CELL), before)
        if before.classes in (ty.CELL, ty.STRUCT):
            return plain(before.classes)
        # An empty matrix may become a cell or a struct, but nothing becomes a handle.
        classes = ty.STRUCT if type(target) is t.Field else ty.NUMBERS | ty.CELL | ty.STRUCT
        return Type(classes | before.classes & ty.OBJECT)

    def _number(self, node: t.Number) -> Type:
        if node.integer_class:
            return plain(ty.INTEGER, ty.SCALAR)
        return Type(ty.DOUBLE, ty.SCALAR, node.imaginary, False, node.value % 1 != 0)

    def _string(self, node: t.String) -> Type:
        is_one = len(node.value) == 1 and node.value.isascii()
        return plain(ty.CHAR, ty.SCALAR if is_one else ty.ROW if node.value else ty.MATRIX)

    def _name(self, node: t.Name) -> Type:
        if node.name in self.scope.storage:
            return UNKNOWN
        if self.resolved.callee(node):
            return self._call(node, [])
        return self.of_definition(self.flow.reads[node])

    def _call(self, node: t.Expression, arguments: list[t.Expression]) -> Type:
        callee = self.resolved.callee(node)
        if not callee or not callee.result or len(arguments) < callee.fewest_arguments:
            return UNKNOWN
        # A list of values may stand for any number of arguments.
        given = [self.of(each) for each in arguments]
        spread = [UNKNOWN] * 3 if any(map(self.may_be_list, arguments)) else given
        result = NOTHING if NOTHING in given else RULES[callee.result](spread)
        is_closed = NOTHING in given or callee.result in _DESCRIPTIONS
        return result if is_closed else ty.overloadable(result, *given)

    def _index(self, node: t.Index) -> Type:
        if self.resolved.callee(node):
            return self._call(node, node.arguments)
        base, subscripts = self.of(node.base), [self.of(each) for each in node.arguments]
        if base == NOTHING or NOTHING in subscripts:
            return NOTHING
        if node.braces or base.classes & (ty.HANDLE | ty.OBJECT):
            return UNKNOWN
        return base._replace(forms=selected_forms(node, subscripts))

    def _unary(self, node: t.Unary) -> Type:
        operand = self.of(node.operand)
        if node.operator in ("'", ".'"):
            return operand._replace(forms=ty.transposed(operand.forms))
        if node.operator == "!":
            return Type(ty.LOGICAL, operand.forms, False, operand.may_be_sparse, False)
        return operand._replace(classes=ty.arithmetic_classes(operand))

    def _binary(self, node: t.Binary) -> Type:
        operator = node.operator
        if operator in ("&&", "||"):
            return ty.TRUTH
        a, b = self.of(node.left), self.of(node.right)
        if NOTHING in (a, b):
            return NOTHING
        either, forms = join(a, b), ty.broadcast(a.forms, b.forms)
        if operator in _TESTS:
            return Type(ty.LOGICAL, forms, False, either.may_be_sparse, False)
        scales = {"/": b.is_scalar, "\\": a.is_scalar, "^": a.is_scalar and b.is_scalar}
        if operator == "*":
            forms = ty.product(a.forms, b.forms)
        elif not scales.get(operator, True):
            forms = ty.ANY_FORM
        is_root = operator.endswith("^") and b.may_be_fraction
        return Type(
            ty.arithmetic_classes(a, b),
            forms,
            either.may_be_complex or is_root,
            either.may_be_sparse,
            either.may_be_fraction or operator not in ("+", "-", "*", ".*"),
        )

    def _range(self, node: t.Range) -> Type:
        limits = [self.of(each) for each in (node.start, node.step, node.stop) if each]
        classes = ty.arithmetic_classes(*limits) | limits[0].classes & limits[-1].classes & ty.CHAR
        return plain(classes, ty.ROW, any(each.may_be_fraction for each in limits[:-1]))

    def _brackets(self, node: t.Brackets) -> Type:
        if node.is_cell:
            return plain(ty.CELL)
        parts = [self.of(each) for row in node.rows for each in row]
        joined = plain(0 if parts else ty.DOUBLE)
        for part in parts:
            joined = join(joined, part)
        if len(parts) > 1 and joined.classes & (ty.LOGICAL | ty.CHAR):
            joined = joined._replace(
                classes=joined.classes | ty.DOUBLE * (joined.classes != ty.CHAR)
            )
        if not parts or not all(each.is_scalar for each in parts):
            return joined
        is_row, is_column = len(node.rows) == 1, len(node.rows) == len(parts)
        forms = ty.ROW * is_row | ty.COLUMN * is_column
        return joined._replace(forms=ty.SCALAR if is_row and is_column else forms or ty.MATRIX)

    def _table(self, node: t.NumberTable) -> Type:
        return reduce(join, map(self.of, node.names), plain(ty.DOUBLE, may_be_fraction=True))


def selected_forms(node: t.Index, subscripts: list[Type]) -> int:
    """The forms that indexing an array gives. A mask may pick nothing, and ":" everything."""
    picks_one = [each.is_scalar and each.is_only(ty.NUMERIC) for each in subscripts]
    if picks_one and all(picks_one):
        return ty.SCALAR
    if len(picks_one) == 2 and any(picks_one) and not any(map(may_be_list, node.arguments)):
        return ty.ROW if picks_one[0] else ty.COLUMN
    is_all = [type(each) for each in node.arguments] == [t.Colon]
    return ty.COLUMN if is_all else ty.ANY_FORM


def may_be_list(node: t.Expression) -> bool:
    """Whether an expression may give any number of values, as `c{:}` and `s.name` can."""
    node = ungrouped(node)
    return type(node) is t.Field or (type(node) is t.Index and node.braces)


_RULES: dict[type, Callable[[Types, Any], Type]] = {
    t.Number: Types._number,
    t.String: Types._string,
    t.Name: Types._name,
    t.Index: Types._index,
    t.Unary: Types._unary,
    t.Binary: Types._binary,
    t.Range: Types._range,
    t.Brackets: Types._brackets,
    t.NumberTable: Types._table,
    t.Group: lambda types, node: types.of(node.inner),
    t.Assignment: lambda types, node: types.of(types.flow.expanded.get(node, node.value)),
    t.End: lambda types, node: ty.COUNT,
    t.AnonymousFunction: lambda types, node: plain(ty.HANDLE, ty.SCALAR),
    t.FunctionHandle: lambda types, node: plain(ty.HANDLE, ty.SCALAR),
}
