"""The figures of a run: what is drawn on which axes, and over what."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.backends.numpy.facts import Event
from pyoctlike.harness.proof.pauses import Line, Pauses

Words = tuple[str, ...]
_WHOLE = (1, 1, 1)
# pyplot's legend takes these after all else.
_NAMED_LAST = ("bar", "barh", "stem", "errorbar")


class Drawn(NamedTuple):
    """`where` is the figure, the subplot, and how much the axes held already."""

    what: str
    where: tuple[int, Hashable, int]
    arrays: list[Any]
    words: Words
    is_mark: bool


class Canvas:
    def __init__(self) -> None:
        self.drawn: list[Drawn] = []
        self._figure = 0
        self._subplot: dict[int, Hashable] = {}
        self._counts: dict[tuple[int, Hashable], int] = {}
        self._held: set[tuple[int, Hashable]] = set()
        self._spatial: set[tuple[int, Hashable]] = set()
        # The centres of the outer pixels of each image that is on show, and where it was drawn.
        self._images: dict[tuple[int, Hashable], tuple[list[float], Line | None]] = {}
        self._bars: dict[tuple[int, Hashable], Line] = {}
        # What later calls have shown of earlier ones.
        self.events: set[tuple[Line | None, Event]] = set()
        self.is_in_use = False
        self.pauses = Pauses()

    @property
    def current(self) -> int:
        return self._figure

    def _axes(self) -> tuple[int, Hashable]:
        self._figure, self.is_in_use = self._figure or 1, True
        return self._figure, self._subplot.setdefault(self._figure, _WHOLE)

    def contents(self) -> str:
        return ", ".join(sorted(f"{n} in {axes}" for axes, n in self._counts.items() if n))

    def pause(self, place: Line) -> None:
        self.pauses.note(place, [axes for axes, count in self._counts.items() if count])

    def covers(self) -> bool:
        """Octave removes the whole figure's axes to make room for a subplot. Says if it did."""
        figure, place = self._axes()
        if place == _WHOLE or not self._counts.get((figure, _WHOLE)):
            return False
        self.clear(whole_figure=True)
        self._subplot[figure] = place
        return True

    def figure(self, number: int = 0) -> None:
        self.pauses.numbered.add(bool(number))
        self._figure = number or next(n for n in range(1, 10**6) if n not in self._subplot)
        self._axes()

    def subplot(self, numbers: Sequence[Any]) -> None:
        place = tuple(int(each) for array in numbers for each in np.ravel(array))
        place = (*place[:2], min(place[2:]), max(place[2:])) if place[3:] else place
        self._subplot[self._axes()[0]] = (
            tuple(map(int, str(place[0]))) if len(place) == 1 else place
        )

    def clear(self, whole_figure: bool = False) -> bool:
        """Says whether the axes held anything."""
        axes = self._axes()
        for each in [k for k in self._counts if k == axes or (whole_figure and k[0] == axes[0])]:
            self.pauses.cleared(each)
            self._images.pop(each, None)
            self._bars.pop(each, None)
        held = bool(self._counts.pop(axes, 0))
        if whole_figure:
            self._counts = {key: count for key, count in self._counts.items() if key[0] != axes[0]}
            self._held = {key for key in self._held if key[0] != axes[0]}
            self._spatial = {key for key in self._spatial if key[0] != axes[0]}
            self._subplot[axes[0]] = _WHOLE
        return held

    def close(self, every: bool) -> bool:
        """Says whether anything was open."""
        was_open = bool(self._subplot)
        for number in list(self._subplot) if every else [self._figure] * was_open:
            self._figure = number
            self.clear(whole_figure=True)
            del self._subplot[self._figure]
        self._figure = max(self._subplot, default=0)
        return was_open

    def hold(self, word: str) -> None:
        axes = self._axes()
        is_on = word in ("on", "all") or (not word and axes not in self._held)
        (self._held.add if is_on else self._held.discard)(axes)

    def replace(self, is_spatial: bool) -> set[Event]:
        """What Octave does before it draws."""
        axes = self._axes()
        events = {Event.REPLACES} if axes not in self._held and self.clear() else set()
        if is_spatial:
            if axes[1] != _WHOLE or axes in self._held:
                events.add(Event.SHARES_FIGURE)
            self._spatial.add(axes)
        elif events and axes in self._spatial:
            events.add(Event.FLATTENS)
            self._spatial.remove(axes)
        return events

    def is_spatial(self) -> bool:
        return self._axes() in self._spatial

    def make_spatial(self, is_new: bool) -> None:
        """What pyplot does. New axes fill the figure, and hide what was there."""
        if is_new:
            self.subplot(_WHOLE)
        if is_new or self._axes() not in self._spatial:
            self.clear()
        self._spatial.add(self._axes())

    def place_image(self, centres: list[float], place: Line | None) -> None:
        self._images[self._axes()] = centres, place

    def place_bars(self, place: Line) -> None:
        """Octave puts a tick under each, unless they join another plot."""
        if self._axes() not in self._held:
            self._bars[self._axes()] = place

    def label_ticks(self) -> None:
        self.events.add((self._bars.get(self._axes()), Event.GETS_LABELS))

    def holds_mixture(self) -> bool:
        """Whether pyplot's legend would not take what the axes hold in the order of drawing."""
        axes = self._axes()
        own = [each for each in self.drawn if each.is_mark and each.where[:2] == axes]
        names = [each.what for each in own[len(own) - self._counts.get(axes, 0) :]]
        is_last = [each in _NAMED_LAST for each in names]
        return is_last != sorted(is_last) or any(each.startswith("contour") for each in names)

    def add(
        self, what: str, arrays: Sequence[Any], words: Sequence[str] = (), is_mark: bool = True
    ) -> None:
        axes = self._axes()
        count = self._counts.get(axes, 0)
        self.pauses.added_to(axes)
        if count and axes in self._images and what != "clim" and any(map(np.size, arrays)):
            # Octave counts pixels from 1 and pyplot from 0, which now shows.
            centres, place = self._images[axes]
            arrays = [*arrays, centres]
            self.events.add((place, Event.SHARES_AXES))
        what += " in three dimensions" * (is_mark and axes in self._spatial)
        copies = [np.array(each) for each in arrays]
        self.drawn.append(Drawn(what, (*axes, count * is_mark), copies, tuple(words), is_mark))
        self._counts[axes] = count + is_mark
