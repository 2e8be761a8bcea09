"""The places where a variable gets its value, and what each may amount to."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from enum import Enum, auto
from typing import Any


class Origin(Enum):
    UNDEFINED = auto()
    INHERITED = auto()  # from the workspace that a script starts in
    OUTSIDE = auto()  # whatever `load`, `eval` or a script may have left
    PARAMETER = auto()
    VALUE = auto()  # `x = node`
    OUTPUT = auto()  # one of several targets, or a caught error
    LOOP = auto()
    NO_ITERATION = auto()  # the variable of a loop that never ran
    WRITE = auto()  # `x(...) = ...`
    DECLARED = auto()  # `global x`, under the key of `_link`
    MERGE = auto()
    PRELUDE = auto()  # a place where the variable can be made ready for writes


# What a definition may amount to. A parameter is OMITTED if the caller left it out.
ASSIGNED, UNDEFINED, OUTSIDE, MUTATED, OMITTED = 1, 2, 4, 8, 16
_OWN_FLAGS = {
    Origin.UNDEFINED: UNDEFINED,
    Origin.INHERITED: ASSIGNED | OUTSIDE,
    Origin.OUTSIDE: OUTSIDE,
    Origin.PARAMETER: ASSIGNED | OMITTED,
    Origin.MERGE: 0,
    Origin.PRELUDE: 0,
}
_PASSES_ON = (Origin.MERGE, Origin.PRELUDE, Origin.OUTSIDE)


class Definition:
    """`is_mutated` means that a write reaches it, so it must be an array that no other name holds.

    A prelude `makes_box` if the variable may be missing there, or come from outside.
    """

    __slots__ = ("flags", "is_mutated", "is_read", "makes_box", "name", "node", "origin", "sources")

    def __init__(
        self, name: str, origin: Origin, node: Any = None, sources: Iterable[Definition] = ()
    ) -> None:
        self.name = name
        self.origin = origin
        self.node = node
        self.sources = list(sources)
        self.flags = _OWN_FLAGS.get(origin, ASSIGNED)
        self.is_mutated = False
        self.makes_box = False
        self.is_read = False


def settle(
    definitions: Sequence[Definition], used: Iterable[Definition], stored: Container[str]
) -> None:
    """Draws the conclusions. `stored` are the variables that live outside the scope."""
    _spread_flags(definitions)
    _box([d.sources[0] for d in definitions if d.origin is Origin.WRITE], stored)
    _spread_flags(definitions)
    # One prelude can spare those after it.
    for prelude in [each for each in definitions if each.makes_box]:
        if not prelude.sources[0].flags & (UNDEFINED | OUTSIDE):
            prelude.makes_box = False
            _box(list(prelude.sources), stored)
    _spread_flags(definitions)
    pending = list(used)
    while pending:
        definition = pending.pop()
        if not definition.is_read:
            definition.is_read = True
            pending += definition.sources


def _box(pending: list[Definition], stored: Container[str]) -> None:
    while pending:
        definition = pending.pop()
        if definition.is_mutated or definition.name in stored:
            continue
        definition.is_mutated = True
        if definition.origin is Origin.PRELUDE and definition.flags & (UNDEFINED | OUTSIDE):
            definition.makes_box = True
        elif definition.origin in (Origin.MERGE, Origin.PRELUDE):
            pending += definition.sources


def _spread_flags(definitions: Sequence[Definition]) -> None:
    joins = []
    for definition in definitions:
        own = ASSIGNED if definition.makes_box else _OWN_FLAGS.get(definition.origin, ASSIGNED)
        definition.flags = own | (MUTATED if definition.is_mutated else 0)
        if definition.origin in _PASSES_ON and not definition.makes_box:
            joins.append(definition)
    is_changing = True
    while is_changing:
        is_changing = False
        for definition in joins:
            flags = definition.flags
            for source in definition.sources:
                flags |= source.flags
            is_changing |= flags != definition.flags
            definition.flags = flags
