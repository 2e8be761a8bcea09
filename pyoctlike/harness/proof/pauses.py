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
        self._last: set[Line] = set()

    def note(self, place: Line, drawn_axes: Iterable[Hashable]) -> None:
        self._visits[place] += 1
        for axes in drawn_axes:
            self._watchers.setdefault(axes, []).append(place)

    def added_to(self, axes: Hashable) -> None:
        self._too_early.update(self._watchers.pop(axes, ()))

    def cleared(self, axes: Hashable) -> None:
        self._last.update(self._watchers.pop(axes, [])[:1])

    def last_chances(self) -> set[Line]:
        found = self._last - self._too_early if len(self.numbered) < 2 else set()
        return {place for place in found if self._visits[place] <= _MOST_VISITS}
