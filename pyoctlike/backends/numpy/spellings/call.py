"""One call of a library function, as the rules see it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from pyoctlike.backends.numpy.code import NOTHING, Code
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.fallback import free_names
from pyoctlike.backends.numpy.kinds import NotPlain
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import ungrouped


@dataclass
class Call:
    """`count` outputs are asked for, and those that are `used` are read."""

    context: Context
    name: str
    node: t.Expression
    nodes: list[t.Expression]
    count: int
    used: frozenset[int] | None = None
    # What follows the rule's name in the record.
    word: str = ""

    @cached_property
    def arguments(self) -> list[Code]:
        return list(map(self.context.value, self.nodes))

    def uses(self, output: int) -> bool:
        return output < max(self.count, 1) and (self.used is None or output in self.used)

    def twice(self, at: int, wanted: str = "values") -> Code:
        """An argument, in a form that can be written more than once."""
        return self.context.named(self.arguments[at], wanted, self.nodes[at])

    def output_name(self, at: int, otherwise: str) -> str:
        """For an output that is computed ahead: the variable that gets it, if that is safe."""
        match getattr(self.context.statement, "expression", None):
            case t.MultipleAssignment(targets=targets, value=value) if value is self.node:
                target = targets[at]
                if type(target) is t.Name and target.name not in free_names(value):
                    return self.context.spelled(target.name)
        return self.context.fresh(otherwise)

    @property
    def gave_complex(self) -> bool:
        seen = self.context.seen(self.node)
        return seen is not None and seen.type.may_be_complex

    @property
    def met_nan(self) -> bool:
        found = (self.context.seen(ungrouped(each)) for each in self.nodes)
        return any(each.has_nan for each in found if each)

    def did(self, event: Event) -> bool:
        place = self.context.source.path, self.node.line
        return (place, event) in self.context.program.observations.events

    def unspelled(self) -> NotPlain:
        return NotPlain(f"this form of {self.name} has no NumPy spelling")

    def lines(self, *texts: str) -> Code:
        """Statements that give no value."""
        if self.count or (len(texts) > 1 and not self.context.may_hoist):
            raise NotPlain(f"the value of {self.name} has no plain form")
        self.context.before += texts[:-1]
        return replace(NOTHING, raw=texts[-1]) if texts else NOTHING


# It gives None for a form of the call that it does not spell.
Rule = Callable[[Call], Code | list[Code] | None]
RULES: dict[str, Rule] = {}
# Spellings for where only the truth of the result matters.
CONDITIONS: dict[str, Callable[[Call], Code | None]] = {}


def rule(function: Rule) -> Rule:
    RULES[function.__name__.removesuffix("_")] = function
    return function
