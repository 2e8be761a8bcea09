"""The form that each definition and expression of a scope takes in Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.definitions import Definition, Origin
from pyoctlike.analysis.inference import Types
from pyoctlike.backends.literals import is_whole_literal, number_text
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.facts import Facts
from pyoctlike.backends.readable.kinds import INFINITY, NOTHING, OUR_VALUE, Kind, Plan, join
from pyoctlike.backends.readable.names import Names
from pyoctlike.backends.readable.usage import Arithmetic, Usage
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import steps_of, ungrouped
from pyoctlike.values.instances import OPERATOR_METHODS

# No loop will ever run for more iterations than this.
_MOST_ITERATIONS = 1e13
_ROUNDS_BEFORE_WIDENING = 2


def new_container(prelude: Definition) -> int:
    """CELL or STRUCT, if the write that follows at once makes one from nothing."""
    if prelude.sources[0].origin is not Origin.UNDEFINED or prelude.node is None:
        return 0
    first = next(iter(steps_of(prelude.node)), None)
    return ty.STRUCT if type(first) is t.Field else ty.CELL * getattr(first, "braces", False)


class _WrittenTypes(Types):
    """With what preludes make, and what arithmetic shows of its operands."""

    def __init__(self, names: Names, facts: Facts, scope_name: str) -> None:
        self._arithmetic = Arithmetic(names.flow)
        self._facts, self._scope_name = facts, scope_name
        self._of_operands = ty.NUMBERS | ty.OBJECT * bool(facts.dispatched)
        super().__init__(names)

    def may_be_list(self, node: t.Expression) -> bool:
        is_one = type(node) is t.Field and node.base in self._arithmetic.single_structs
        return not is_one and super().may_be_list(node)

    def _is_array(self, node: t.Expression) -> bool:
        """Whether it is indexed with a colon or an `end`, and the program gives it no handle."""
        is_spanned = type(node) is t.Name and node.name in self.scope.subscripted
        return is_spanned and not self._facts.handles.may_be(node, self._scope_name)

    def of(self, node: t.Expression) -> ty.Type:
        found = super().of(node)
        if not found.classes & ty.NUMBERS:
            return found
        if node in self._arithmetic.reads:
            return found._replace(classes=found.classes & self._of_operands)
        ruled_out = ty.OBJECT * (not self._facts.has_objects) | ty.HANDLE * self._is_array(node)
        return found._replace(classes=found.classes & ~ruled_out)

    def _made_by(self, definition: Definition) -> ty.Type:
        if definition.origin is Origin.PRELUDE and definition.makes_box:
            return ty.plain(made) if (made := new_container(definition)) else ty.UNKNOWN
        return super()._made_by(definition)


_SPELLED_ALIKE = (("*", ".*"), ("/", "./"), ("^", ".^"), ("<", ">"), ("<=", ">="), ("==",), ("!=",))


class Inference:
    def __init__(self, names: Names, facts: Facts, scope_name: str) -> None:
        self._methods = facts.dispatched
        self.names = names
        self.flow, self.scope = names.flow, names.scope
        self.usage = Usage(self.scope)
        self._types = _WrittenTypes(names, facts, scope_name)
        self._defined: dict[Definition, Kind] = {}
        self._known: dict[t.Expression, Kind] = {}
        self._plans: dict[t.Expression, Plan] = {}
        self._solve([each for each in self.flow.definitions if each.is_read])

    def type_of(self, node: t.Expression) -> ty.Type:
        found = self._types.of(node)
        return found if found.classes and found.forms else ty.UNKNOWN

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
        origin = definition.origin
        sources = NOTHING
        for source in definition.sources:
            sources = join(sources, self._defined[source])
        if origin is Origin.MERGE or (origin is Origin.PRELUDE and not definition.makes_box):
            return sources
        if origin is Origin.OUTSIDE:
            return join(sources, OUR_VALUE)
        if origin is Origin.UNDEFINED and definition.name and not self.scope.find(definition.name):
            return NOTHING
        if definition.is_mutated:
            return OUR_VALUE
        if origin is Origin.VALUE:
            return self.as_assigned(definition)
        return self._loop_variable(definition.node) if origin is Origin.LOOP else OUR_VALUE

    def as_assigned(self, definition: Definition) -> Kind:
        """The kind of `x = value`, which is spelled to suit what becomes of `x`."""
        kind, value = self.of(definition.node), ungrouped(definition.node)
        if type(value) is t.String and definition.name in self.usage.indexed:
            return OUR_VALUE
        if (
            definition.is_read
            and definition.name in self.usage.accumulators
            and is_whole_literal(value)
        ):
            return kind.floated()
        return kind

    def _loop_variable(self, loop: t.For) -> Kind:
        values = ungrouped(loop.values)
        if type(values) is not t.Range:
            return OUR_VALUE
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
        return Kind(kinds.FLOAT | (0 if all(known) else kinds.OURS), low, high)

    # Expressions

    def of(self, node: t.Expression) -> Kind:
        kind = self._known.get(node)
        if kind is None:
            rule = _RULES.get(type(node))
            kind = self._known[node] = rule(self, node) if rule else OUR_VALUE
        return kind

    def is_scalar(self, node: t.Expression) -> bool:
        return self.type_of(node).is_scalar

    def may_overload(self, node: t.Binary, operand: t.Expression) -> bool:
        """Whether the operand may be an object, and a class has a method for such an operator."""
        alike = (each for group in _SPELLED_ALIKE if node.operator in group for each in group)
        is_overloaded = any(OPERATOR_METHODS[each] in self._methods for each in alike)
        return is_overloaded and self.type_of(operand).may_be_object

    def plan(self, node: t.Binary | t.Unary) -> Plan:
        if node not in self._plans:
            if isinstance(node, t.Unary):
                operand = node.operand
                plan = kinds.plan_unary(node.operator, self.of(operand), self.is_scalar(operand))
                if node.operator == "-" and is_whole_literal(operand) and plan.left:
                    plan = Plan("-", kinds.number(0, kinds.FLOAT), "float")
            else:
                left, right = node.left, node.right
                # Python's `*` would reach an object's `times`, where Octave's reaches `mtimes`.
                is_plain = not self.may_overload(node, left) and not self.may_overload(node, right)
                scalars = (is_plain and self.is_scalar(each) for each in (left, right))
                spelling = kinds.spell(node.operator, *scalars)
                literals = is_whole_literal(left), is_whole_literal(right)
                plan = kinds.plan_binary(spelling, self.of(left), self.of(right), literals)
            self._plans[node] = plan
        return self._plans[node]

    def _operation(self, node: t.Binary | t.Unary) -> Kind:
        return kinds.TRUTH if node.operator in ("&&", "||") else self.plan(node).kind

    def _number(self, node: t.Number) -> Kind:
        if node.integer_class:
            return OUR_VALUE
        if node.imaginary:
            return kinds.IMAGINARY
        return kinds.number(node.value, kinds.INT if number_text(node).isdigit() else kinds.FLOAT)

    def _string(self, node: t.String) -> Kind:
        return OUR_VALUE if node.double_quoted and "\\" in node.value else Kind(kinds.STR)

    def _name(self, node: t.Name) -> Kind:
        if callee := self.names.callee(node):
            if self.names.builtin(node) in ("true", "false"):
                return kinds.TRUTH
            return kinds.IMAGINARY if callee.result == "imaginary" else OUR_VALUE
        if node.name in self.scope.storage or not self.names.reads_as_variable(node):
            return OUR_VALUE
        return self._defined.get(self.flow.reads[node], OUR_VALUE)

    def _assignment(self, node: t.Assignment) -> Kind:
        made = self.flow.made_by.get(node.target)
        if made is None or made.origin is not Origin.VALUE or made.name in self.scope.storage:
            return OUR_VALUE
        kind = OUR_VALUE if made.is_mutated else self.as_assigned(made)
        return join(kind, self.of(node.target)) if node.yields_old else kind


_RULES: dict[type, Callable[[Inference, Any], Kind]] = {
    t.Number: Inference._number,
    t.String: Inference._string,
    t.Name: Inference._name,
    t.Binary: Inference._operation,
    t.Unary: Inference._operation,
    t.Assignment: Inference._assignment,
    t.Group: lambda inference, node: inference.of(node.inner),
}
