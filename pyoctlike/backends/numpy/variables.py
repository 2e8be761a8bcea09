"""The variables of one function. Assignments that reach one use share one kind.

A body is written again and again until nothing here changes, so each pass knows what the last one
learned further down.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable

from pyoctlike.backends.numpy.kinds import NONE, OPAQUE, Kind, join_all

# For each name, the assignments that may have given its value. None where nothing can arrive.
Reaching = dict[str, frozenset[Hashable]]
UNSET = "unset"
# The `written_until` of a global variable that is written into anywhere.
ALWAYS = 2**31


class Variable:
    def __init__(self, name: str, spelling: str) -> None:
        self.name, self.spelling = name, spelling
        self.kinds: dict[Hashable, Kind] = {}
        # Python holds Octave's value less this.
        self.offset = 0
        # Parameters, outputs, captured and written variables hold Octave's own values.
        self.keeps_values = False
        self.is_parameter = False
        # Whether it is a loop's counter, or stands in a subscript.
        self.is_position = False
        self.wants_int = False
        self.has_fractions = False
        self.is_opaque = False
        # Whether it may share memory with an argument.
        self.is_borrowed = False
        # How far into the text its last write can run, or 0.
        self.written_until = 0
        self.is_written_deeply = False
        # Whether two of its parts may be one object, or one of them part of another variable.
        self.shares_parts = False
        # The names of the variables whose memory it may share.
        self.sources: set[str] = {name}
        self.is_assigned_whole = False
        # Whether it is given a product of integers, of which another could pass 2**63.
        self.is_product = False
        # For each assignment, the least value that it can give, if that is known.
        self.least: dict[Hashable, int | None] = {}
        # For each assignment, whether Python may hold it as integers, and whether it subtracts.
        self.integers: dict[Hashable, bool] = {}
        self.differences: dict[Hashable, bool] = {}
        self.reads = 0
        # How often, in this pass, each constant stood beside it.
        self.spellings: Counter[int] = Counter()

    @property
    def kind(self) -> Kind:
        return OPAQUE if self.is_opaque else join_all(self.kinds.values())

    def note_spelling(self, shift: int) -> None:
        self.spellings[shift - self.offset] += 1

    def share(self, others: Iterable[Variable]) -> None:
        for each in others:
            self.is_borrowed |= each.is_borrowed
            self.sources |= each.sources - {""}

    def absorb(self, other: Variable) -> None:
        self.kinds |= other.kinds
        self.least |= other.least
        self.integers |= other.integers
        self.differences |= other.differences
        self.sources |= other.sources
        self.spellings += other.spellings
        self.reads += other.reads
        for fact in _FACTS:
            setattr(self, fact, max(getattr(self, fact), getattr(other, fact)))

    def facts(self) -> tuple[object, ...]:
        return (
            self.kind,
            self.offset,
            len(self.sources),
            any(self.integers.values()),
            any(self.differences.values()),
            *(getattr(self, fact) for fact in _FACTS),
        )


_FACTS = (
    *("keeps_values", "is_parameter", "wants_int", "has_fractions", "is_opaque"),
    *("is_position", "is_borrowed", "written_until", "is_written_deeply"),
    *("shares_parts", "is_assigned_whole", "is_product"),
)
# It stands among the views of a new container that may hold one object twice.
SHARED = Variable("", "")
SHARED.shares_parts = True


class Variables:
    def __init__(self) -> None:
        self._of: dict[Hashable, Variable] = {}
        self.reaching: Reaching | None = {}
        # What arrives at the top of each loop from its bottom.
        self.repeated: dict[Hashable, Reaching | None] = {}
        # The assignments that some use is reached by, in this pass.
        self.read: set[Hashable] = set()
        self.read_before: set[Hashable] = set()
        self.made: list[tuple[str, Hashable]] = []

    def start_pass(self) -> None:
        self.read_before = self.read
        self.reaching, self.read, self.made = {}, set(), []
        for variable in self.all():
            variable.reads = 0
            variable.spellings.clear()

    def all(self) -> list[Variable]:
        return list(dict.fromkeys(self._of.values()))

    def made_by(self, key: Hashable, name: str, spelling: str) -> Variable:
        if key not in self._of:
            self._of[key] = Variable(name, spelling)
        return self._of[key]

    def define(self, key: Hashable, variable: Variable, kind: Kind) -> None:
        variable.kinds[key] = kind
        self.made.append((variable.name, key))
        if self.reaching is not None:
            self.reaching[variable.name] = frozenset([key])

    def may_be_unset(self, name: str) -> bool:
        return UNSET in (self.reaching or {}).get(name, (UNSET,))

    def peek(self, name: str) -> list[Variable]:
        keys = (self.reaching or {}).get(name, frozenset()) - {UNSET}
        return list(dict.fromkeys(self._of[key] for key in keys))

    def kinds_here(self, name: str) -> list[Kind]:
        """Of the values that can arrive here, whatever the variable holds them as."""
        keys = (self.reaching or {}).get(name, frozenset()) - {UNSET}
        return [self._of[key].kinds.get(key, NONE) for key in keys]

    def kind_here(self, name: str) -> Kind:
        return join_all(self.kinds_here(name))

    def floats_in(self, text: str) -> set[str]:
        """The spellings of those that may stand in the text, and surely hold floats here."""
        return {
            each.spelling
            for name in self.reaching or ()
            if name in text
            for each in self.peek(name)
            if each.kind.of in ("float", "complex") and not any(each.integers.values())
        }

    def use(self, name: str) -> Variable | None:
        found = self.peek(name)
        if not found:
            return None
        self.read |= (self.reaching or {})[name]
        variable = self.unite(found)
        variable.reads += 1
        return variable

    def unite(self, variables: list[Variable]) -> Variable:
        first, *others = dict.fromkeys(variables)
        for other in others:
            first.absorb(other)
            self._of.update({key: first for key, each in self._of.items() if each is other})
        return first

    def saved(self) -> Reaching | None:
        return None if self.reaching is None else dict(self.reaching)

    def merge(self, ways: Iterable[Reaching | None]) -> None:
        live = [way for way in ways if way is not None]
        unset = frozenset([UNSET])
        merged = {
            name: frozenset().union(*(way.get(name, unset) for way in live))
            for name in dict.fromkeys(name for way in live for name in way)
        }
        self.reaching = merged if live else None

    def facts(self) -> object:
        return [each.facts() for each in self.all()], dict(self.repeated)

    def forget_sharing(self) -> bool:
        """What was found before the writes were known, and with them the copies, was too much."""
        doubtful = any(
            v.written_until and (v.is_borrowed or v.shares_parts or len(v.sources) > 1)
            for v in self.all()
        )
        for each in self.all() if doubtful else ():
            each.is_borrowed = each.shares_parts = False
            each.sources = {each.name}
        return doubtful

    def choose_offsets(self) -> None:
        """Counts from 0 wherever that leaves fewer `+ 1` and `- 1` in the text."""
        for each in self.all():
            may_shift = each.kind.of == "int" and not each.keeps_values
            may_shift &= each.is_position
            # At a tie, an array lets the positions that are taken from it count from 0 too.
            needed = max(each.spellings[0] + each.kind.is_scalar, 1)
            each.offset = int(may_shift and each.spellings[-1] >= needed)


# Memory that belongs to no variable of this function.
ELSEWHERE = Variable("", "")
ELSEWHERE.is_borrowed = True
