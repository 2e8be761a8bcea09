"""The pauses at which a translation should show its figures, since they are about to be lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable

# A pause that is reached more often would open a window for every frame of an animation.
_MOST_VISITS = 10
# A file that is running, and a line of it.
Line = tuple[str, int]


class Pauses:
    """`plt.show()` closes the figures, so it may stand only where nothing is added afterwards."""

    def __init__(self) -> None:
        # Whether each figure was asked for by its number. Closing some would renumber the others.
        self.numbered: set[bool] = set()
        self._visits: Counter[Line] = Counter()
        # For each axes, the pauses that saw what it holds now, in order.
        self._watchers: dict[Hashable, list[Line]] = {}
        self._too_early: set[Line] = set()
        # The pauses that saw each plot which was then lost.
        self._lost: set[tuple[Line, ...]] = set()

    def note(self, place: Line, drawn_axes: Iterable[Hashable]) -> None:
        self._visits[place] += 1
        for axes in drawn_axes:
            self._watchers.setdefault(axes, []).append(place)

    def added_to(self, axes: Hashable) -> None:
        self._too_early.update(self._watchers.pop(axes, ()))

    def cleared(self, axes: Hashable) -> None:
        self._lost.add(tuple(self._watchers.pop(axes, ())))

    def last_chances(self) -> set[Line]:
        fit = {place for place, n in self._visits.items() if n <= _MOST_VISITS} - self._too_early
        found = ([place for place in each if place in fit] for each in self._lost)
        return {each[0] for each in found if each} if len(self.numbered) < 2 else set()
