"""What a run drew, on which axes, and over what, as Octave's calls or pyplot's say."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.spellings.styles import COLOUR_LETTERS, LEGEND_PROPERTIES
from pyoctlike.harness.proof.pauses import Line, Pauses

Words = tuple[str, ...]
_COLOURS = frozenset("krgbymcw")
_WHOLE = (1, 1, 1)


class Drawn(NamedTuple):
    """`where` is the figure, the subplot, and how much the axes held already."""

    what: str
    where: tuple[int, Hashable, int]
    arrays: list[Any]
    words: Words


class Canvas:
    def __init__(self) -> None:
        self.drawn: list[Drawn] = []
        self._figure = 0
        self._subplot: dict[int, Hashable] = {}
        self._counts: dict[tuple[int, Hashable], int] = {}
        self._held: set[tuple[int, Hashable]] = set()
        self._spatial: set[tuple[int, Hashable]] = set()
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

    def add(
        self, what: str, arrays: Sequence[Any], words: Sequence[str] = (), is_mark: bool = True
    ) -> None:
        axes = self._axes()
        count = self._counts.get(axes, 0)
        self.pauses.added_to(axes)
        what += " in three dimensions" * (is_mark and axes in self._spatial)
        self.drawn.append(
            Drawn(what, (*axes, count * is_mark), [np.array(each) for each in arrays], tuple(words))
        )
        self._counts[axes] = count + is_mark


def _label(text: str) -> str:
    return re.sub(r"[\\$]", "", text)


def _style(words: Sequence[str], properties: Mapping[str, Any]) -> Words:
    """The letters of a style in any order, and each property's value."""
    pairs = (
        f"{name} {value if isinstance(value, str) else np.ravel(value).astype(float).tolist()}"
        for name, value in properties.items()
    )
    return ("".join(sorted("".join(words))).strip(), *sorted(pairs))


def _numbered(data: list[Any]) -> list[Any]:
    if len(data) > 1:
        return (
            [data[0], np.full(np.size(data[0]), np.ravel(data[1])[0])]
            if np.size(data[1]) == 1
            else data
        )
    y = np.atleast_1d(np.squeeze(data[0]))
    return [y.real, y.imag] if np.iscomplexobj(y) else [np.arange(1, len(y) + 1), y]


def _gridded(data: list[Any]) -> list[Any]:
    is_vectors = len(data) > 2 and np.squeeze(data[0]).ndim == 1
    return [*np.meshgrid(np.ravel(data[0]), np.ravel(data[1])), *data[2:]] if is_vectors else data


_LINES = ("plot", "semilogx", "semilogy", "loglog")
_MARKS = (
    "stem",
    "stairs",
    "bar",
    "scatter",
    "scatter3",
    "plot3",
    "surf",
    "mesh",
    "contour",
    "contourf",
    "imagesc",
    "imshow",
    "hist",
    "fill",
    "area",
    "errorbar",
    "quiver",
)
_SPATIAL = ("scatter3", "plot3", "surf", "mesh")
_NOTES = (
    "title",
    "xlabel",
    "ylabel",
    "zlabel",
    "legend",
    "text",
    "axis",
    "xlim",
    "ylim",
    "xticks",
    "yticks",
)
OCTAVE_NAMES = (
    *_LINES,
    *_MARKS,
    *_NOTES,
    "line",
    "fplot",
    "figure",
    "subplot",
    "hold",
    "cla",
    "clf",
    "close",
    "set",
)
_PROPERTIES = {"xtick": "xticks", "ytick": "yticks", "xlim": "xlim", "ylim": "ylim"}


def _mark(canvas: Canvas, name: str, data: list[Any], words: list[str]) -> None:
    if name in ("stem", "stairs", "bar"):
        data = _numbered(data)
    elif name in ("surf", "mesh", "contour", "contourf"):
        if len(data) == 1:
            data = [*(np.arange(1, size + 1) for size in np.shape(data[0])[::-1]), *data]
        data = _gridded([*data[:3], *map(np.unique, data[3:])])
    colours = [c for word in words if len(word) < 5 for c in word if c in _COLOURS]
    canvas.add(
        "image" if name.startswith("im") else name,
        [each for each in data if np.size(each) or len(data) < 3],
        colours,
    )


def _note(canvas: Canvas, name: str, data: list[Any], words: list[str]) -> None:
    if name == "zlabel" and not canvas.is_spatial():
        return
    if name == "axis" and data and np.size(data[0]) == 2:
        name = "xlim"
    if name == "axis" and data and np.isinf(data[0]).any():
        for each, limits in zip(("xlim", "ylim"), np.reshape(data[0], (-1, 2)), strict=False):
            _note(canvas, each, [limits] * bool(np.isfinite(limits).any()), [])
        return
    if name in ("xlim", "ylim") and len(data) == 2:
        data = [[-np.inf if data[0] is None else data[0], np.inf if data[1] is None else data[1]]]
    if name == "legend" and words in (["boxon"], ["boxoff"]):
        return
    if name == "legend":
        count = next(
            (at for at, each in enumerate(words) if each.lower() in LEGEND_PROPERTIES), len(words)
        )
        canvas.add(
            name, [], [_label(each) for each in words[:count] if each != "show"], is_mark=False
        )
    elif name in _NOTES[:6]:
        canvas.add(
            name, data[:2] if name == "text" else [], list(map(_label, words[:1])), is_mark=False
        )
    elif data:
        canvas.add(name, data[:1], is_mark=False)


def _leading(arguments: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    count = next((at for at, each in enumerate(arguments) if isinstance(each, str)), len(arguments))
    return list(arguments[:count]), list(arguments[count:])


def read_octave(canvas: Canvas, name: str, arguments: list[Any]) -> set[Event]:
    """Says what the call did to what was there."""
    if name in _NOTES[:4] and arguments and isinstance(arguments[0], list):
        arguments = ["\n".join(map(str, arguments[0])), *arguments[1:]]
    arguments = [
        item for each in arguments for item in (each if isinstance(each, list) else [each])
    ]
    for at, each in enumerate(arguments if name in _LINES or name in _MARKS else ()):
        is_value = (
            at
            and isinstance(arguments[at - 1], str)
            and arguments[at - 1].lower().endswith("color")
        )
        if isinstance(each, str) and not is_value:
            arguments[at] = COLOUR_LETTERS.get(each, each)
    data, rest = _leading(arguments)
    words = [each for each in rest if isinstance(each, str)]
    if name in (*_LINES, *_MARKS, "line"):
        events = set() if name == "line" else canvas.replace(name in _SPATIAL)
        name = "plot" if name == "line" else name
        if name in _MARKS:
            _mark(canvas, name, data, words)
        while name in _LINES and data:
            data, rest = data[:2], data[2:] + rest
            has_style = (
                bool(rest) and isinstance(rest[0], str) and not re.search("[a-zA-Z]{5}", rest[0])
            )
            style, rest, properties = rest[:has_style], rest[has_style:], {}
            while len(rest) > 1 and isinstance(rest[0], str):
                properties[rest[0].lower()], rest = rest[1], rest[2:]
            canvas.add(name, _numbered(data), _style(style, properties))
            data, rest = _leading(rest)
        return events
    if name == "close":
        return {Event.REPLACES} if canvas.close(words == ["all"]) else set()
    if name == "set":
        for key, value in zip(rest[::2], rest[1::2], strict=False):
            if (note := _PROPERTIES.get(str(key).lower())) and len(data) == 1:
                _note(canvas, note, [value], [])
    elif name == "hold":
        canvas.hold("".join(words))
    elif name in _NOTES:
        _note(canvas, name, data, words)
        return {Event.IN_SPACE if canvas.is_spatial() else Event.ON_FLAT_AXES}
    else:
        _arrange(canvas, name, data)
    return {Event.COVERS} if name == "subplot" and canvas.covers() else set()


def _arrange(canvas: Canvas, name: str, data: list[Any]) -> None:
    if name == "figure":
        canvas.figure(int(np.ravel(data[0])[0]) if data else 0)
    elif name == "subplot" and data:
        canvas.subplot(data)
    elif name in ("cla", "clf"):
        if name == "clf" and data:
            canvas.figure(int(np.ravel(data[0])[0]))
        canvas.clear(name == "clf")


_IN_OCTAVE = {
    "step": "stairs",
    "fill_between": "area",
    "plot_surface": "surf",
    "plot_wireframe": "mesh",
    "set_zlabel": "zlabel",
}
_MARKERS = str.maketrans({"D": "d", "H": "h"})


def read_pyplot(
    canvas: Canvas, name: str, arguments: Sequence[Any], keywords: Mapping[str, Any], is_3d: bool
) -> None:
    name = _IN_OCTAVE.get(name, name) + "3" * (is_3d and name in ("plot", "scatter"))
    if name == "legend":
        arguments = arguments[0] if arguments else ()
    data, rest = _leading(arguments)
    if name in _LINES:
        properties = {
            "displayname" if k == "label" else k: v for k, v in keywords.items() if k != "fillstyle"
        }
        canvas.add(name, data, _style([each.translate(_MARKERS) for each in rest], properties))
    elif name in _MARKS:
        values = [
            keywords[key] for key in ("s", "c", "levels", "color", "colors") if key in keywords
        ]
        data += [each for each in values if not isinstance(each, str)]
        data += [keywords["width"]] if "width" in keywords else []
        if "vmin" in keywords and "cmap" not in keywords:
            data.append([keywords["vmin"], keywords["vmax"]])
        _mark(canvas, name, data, rest + [each for each in values if isinstance(each, str)])
    elif name in _NOTES:
        _note(canvas, name, data, rest)
    elif keywords.get("projection") == "3d":
        canvas.make_spatial(is_new=True)
    elif name == "close":
        canvas.close(rest == ["all"])
    elif name == "figure" and data and not isinstance(data[0], int | np.number):
        canvas.figure(data[0].number)
    else:
        _arrange(canvas, name, data)
