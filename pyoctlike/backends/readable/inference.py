"""The kind of each definition and expression in a scope."""

from __future__ import annotations

from typing import Any

from pyoctlike.analysis.flow import Definition, Origin
from pyoctlike.backends.literals import is_whole_literal, number_text
from pyoctlike.backends.readable import builtin_facts as facts
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.kinds import (
    ARRAY,
    INFINITY,
    NOTHING,
    SCALAR,
    UNKNOWN,
    Kind,
    Plan,
    join,
)
from pyoctlike.backends.readable.meanings import CALL_COUNTS, Meanings
from pyoctlike.backends.readable.usage import Usage
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, ungrouped

# No loop will ever run for more iterations than this.
_MOST_ITERATIONS = 1e13
_ROUNDS_BEFORE_WIDENING = 2
_SORTS = {"cell": "cell", "struct": "struct"}


class Inference:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self.flow = meanings.flow
        self.scope = meanings.scope
        self.usage = Usage(self.scope)
        self._defined: dict[Definition, Kind] = {}
        self._known: dict[t.Expression, Kind] = {}
        self._plans: dict[t.Expression, Plan] = {}
        self._solve([each for each in self.flow.definitions if each.is_read])

    def _solve(self, definitions: list[Definition]) -> None:
        self._defined = dict.fromkeys(definitions, NOTHING)
        rounds, is_changing = 0, True
        while is_changing:
            rounds, is_changing = rounds + 1, False
            self._known.clear()
            self._plans.clear()
            for definition in definitions:
                old = self._defined[definition]
                new = join(old, self._of_definition(definition))
                if new != old:
                    if rounds >= _ROUNDS_BEFORE_WIDENING and old.may_be_bare:
                        low = -INFINITY if new.low < old.low else new.low
                        high = INFINITY if new.high > old.high else new.high
                        new = new._replace(low=low, high=high)
                    self._defined[definition], is_changing = new, True

    def _of_definition(self, definition: Definition) -> Kind:
        origin, node = definition.origin, definition.node
        sources = NOTHING
        for source in definition.sources:
            sources = join(sources, self._defined[source])
        if origin is Origin.VALUE:
            kind = self.as_assigned(definition)
        elif origin is Origin.MERGE or (origin is Origin.PRELUDE and not definition.makes_box):
            return sources
        elif origin is Origin.PRELUDE:
            return Kind(sort=self.new_container(definition) or "")
        elif origin is Origin.UNDEFINED:
            return UNKNOWN if not definition.name or self.scope.find(definition.name) else NOTHING
        elif origin is Origin.OUTSIDE:
            return join(sources, UNKNOWN)
        elif origin is Origin.WRITE:
            return self._after_write(node, sources)
        elif origin is Origin.LOOP:
            kind = self._loop_variable(node)
        elif origin is Origin.OUTPUT and self._is_size_call(node):
            kind = SCALAR
        elif origin is Origin.PARAMETER and definition.name == "varargin":
            kind = Kind(sort="cell")
        else:
            kind = ARRAY if origin is Origin.NO_ITERATION else UNKNOWN
        return kind.wrapped() if definition.is_mutated and kind.forms else kind

    def as_assigned(self, definition: Definition) -> Kind:
        """The kind of `x = value`, which is spelled to suit what becomes of `x`."""
        kind, value = self.of(definition.node), ungrouped(definition.node)
        if type(value) is t.String and definition.name in self.usage.indexed:
            return kind.wrapped()
        if (
            definition.is_read
            and definition.name in self.usage.accumulators
            and is_whole_literal(value)
        ):
            return kind.floated()
        return kind

    def new_container(self, prelude: Definition) -> str | None:
        """ "cell" or "struct", if the write that follows at once makes one from nothing."""
        if prelude.sources[0].origin is not Origin.UNDEFINED or prelude.node is None:
            return None
        return _written_sort(prelude.node)

    def _after_write(self, target: t.Expression, before: Kind) -> Kind:
        if not before.forms:
            return NOTHING
        sort = _written_sort(target)
        if sort == "cell" or before.sort in ("cell", "struct"):
            return Kind(sort=sort if sort == "cell" else before.sort)
        # An empty matrix may have become a cell or a struct, but it cannot be a function.
        return Kind(sort=(sort or "array") if before.sort == "array" else "")

    def _is_size_call(self, node: Any) -> bool:
        if type(node) is not t.MultipleAssignment or len(node.targets) < 2:
            return False
        name = called_name(node.value)
        return name is not None and self.meanings.builtin(name) == "size"

    def _loop_variable(self, loop: t.For) -> Kind:
        values = ungrouped(loop.values)
        if type(values) is not t.Range:
            return UNKNOWN
        start, stop = self.of(values.start), self.of(values.stop)
        step = kinds.number(1, kinds.INT) if values.step is None else self.of(values.step)
        if not (start.forms and step.forms and stop.forms):
            return NOTHING
        known = [not each.forms & (kinds.OURS | kinds.STR) for each in (start, step, stop)]
        low, high = -INFINITY, INFINITY
        if known[0] and known[1]:
            low = start.low + min(step.low, 0) * _MOST_ITERATIONS
            high = start.high + max(step.high, 0) * _MOST_ITERATIONS
            if known[2]:
                low, high = (
                    max(low, min(start.low, stop.low)),
                    min(high, max(start.high, stop.high)),
                )
        # Integers, singles and chars among the limits give our own values.
        return Kind(kinds.FLOAT | (0 if all(known) else kinds.OURS), True, "array", low, high)

    # Expressions

    def of(self, node: t.Expression) -> Kind:
        kind = self._known.get(node)
        if kind is None:
            kind = self._known[node] = _RULES.get(type(node), _unknown)(self, node)
        return kind

    def plan(self, node: t.Binary | t.Unary) -> Plan:
        if node not in self._plans:
            if isinstance(node, t.Unary):
                plan = kinds.plan_unary(node.operator, self.of(node.operand))
                if node.operator == "-" and is_whole_literal(node.operand):
                    plan = (
                        plan if not plan.left else Plan("-", kinds.number(0, kinds.FLOAT), "float")
                    )
            else:
                literals = is_whole_literal(node.left), is_whole_literal(node.right)
                left, right = self.of(node.left), self.of(node.right)
                plan = kinds.plan_binary(node.operator, left, right, literals)
            self._plans[node] = plan
        return self._plans[node]

    def _operation(self, node: t.Binary | t.Unary) -> Kind:
        return kinds.TRUTH if node.operator in ("&&", "||") else self.plan(node).kind

    def _number(self, node: t.Number) -> Kind:
        if node.integer_class:
            return SCALAR
        if node.imaginary:
            return kinds.IMAGINARY
        return kinds.number(node.value, kinds.INT if number_text(node).isdigit() else kinds.FLOAT)

    def _string(self, node: t.String) -> Kind:
        is_marked = node.double_quoted and "\\" in node.value
        is_scalar = len(node.value) == 1 and node.value.isascii()
        return Kind(kinds.OURS if is_marked else kinds.STR, is_scalar, "array")

    def _name(self, node: t.Name) -> Kind:
        name = node.name
        if not self.meanings.is_variable(node):
            builtin = self.meanings.builtin(node)
            if builtin in ("true", "false"):
                return kinds.TRUTH
            return kinds.IMAGINARY if builtin in ("i", "j", "I", "J") else self._call(builtin, [])
        if name in self.scope.storage:
            return UNKNOWN
        if name in CALL_COUNTS and name not in self.scope.assigned:
            return SCALAR
        kind = self._defined.get(self.flow.reads[node], UNKNOWN)
        if not kind.sort and name in self.usage.arrays and self.flow.reads[node] in self._defined:
            return kind._replace(sort="array")
        return kind

    def _index(self, node: t.Index) -> Kind:
        if node.braces:
            return UNKNOWN
        if type(node.base) is t.Name and not self.meanings.is_variable(node.base):
            return self._call(self.meanings.builtin(node.base), node.arguments)
        base = self.of(node.base)
        if not base.forms:
            return NOTHING
        if base.sort != "array":
            return UNKNOWN
        if any(self.of(each).is_mask for each in node.arguments):
            return UNKNOWN
        return SCALAR if node.arguments and self._are_scalars(node.arguments) else UNKNOWN

    def _are_scalars(self, nodes: list[t.Expression]) -> bool:
        return all(
            self.of(each).is_scalar and not self.of(each).forms & kinds.STR for each in nodes
        )

    def _call(self, builtin: str | None, arguments: list[t.Expression]) -> Kind:
        if builtin is None:
            return UNKNOWN
        count = len(arguments)
        if (
            builtin in facts.ALWAYS_SCALAR
            or (builtin in facts.SCALAR_WITHOUT_ARGUMENTS and not count)
            or (builtin in facts.SCALAR_FOR_SCALARS and self._are_scalars(arguments))
            or (builtin in ("max", "min") and count == 2 and self._are_scalars(arguments))
            or (builtin == "size" and count == 2 and self._are_scalars(arguments[1:]))
            or (builtin == "norm" and (count == 1 or self._are_scalars(arguments[1:])))
            or (builtin in facts.SCALAR_FOR_A_COLUMN and count == 1 and _is_column(arguments[0]))
            or (builtin == "isa" and count == 2 and type(arguments[1]) is t.String)
        ):
            return SCALAR._replace(
                is_mask=builtin.startswith("is") or builtin in ("all", "any", "xor")
            )
        return ARRAY if builtin in facts.GIVE_ARRAYS else Kind(sort=_SORTS.get(builtin, ""))

    def _brackets(self, node: t.Brackets) -> Kind:
        if node.is_cell:
            return Kind(sort="cell")
        is_array = all(
            self.of(each).sort in ("array", "nothing") for row in node.rows for each in row
        )
        return ARRAY if is_array else UNKNOWN

    def _assignment(self, node: t.Assignment) -> Kind:
        definition = self.flow.made_by.get(node.target)
        if definition is None or definition.origin is not Origin.VALUE:
            return self.of(node.value)
        kind = self.as_assigned(definition)
        return kind.wrapped() if definition.is_mutated and kind.forms else kind


def _written_sort(target: t.Expression) -> str | None:
    """What the first step of a write makes of its variable."""
    while isinstance(target, t.Index | t.Field) and type(target.base) is not t.Name:
        target = target.base
    if type(target) is t.Field:
        return "struct"
    return "cell" if type(target) is t.Index and target.braces else None


def _is_column(node: t.Expression) -> bool:
    is_index = type(node) is t.Index and not node.braces
    return is_index and [type(each) for each in getattr(node, "arguments", ())] == [t.Colon]


def _unknown(inference: Inference, node: t.Expression) -> Kind:
    return UNKNOWN


_RULES: dict[type, Any] = {
    t.Number: Inference._number,
    t.String: Inference._string,
    t.Name: Inference._name,
    t.Binary: Inference._operation,
    t.Unary: Inference._operation,
    t.Index: Inference._index,
    t.Brackets: Inference._brackets,
    t.Assignment: Inference._assignment,
    t.Group: lambda inference, node: inference.of(node.inner),
    t.End: lambda inference, node: SCALAR,
    t.Range: lambda inference, node: ARRAY,
    t.AnonymousFunction: lambda inference, node: Kind(sort="handle"),
    t.FunctionHandle: lambda inference, node: Kind(sort="handle"),
}
