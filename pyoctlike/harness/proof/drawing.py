"""What Octave's calls and pyplot's draw, in terms that can be compared."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.spellings.styles import COLOUR_LETTERS, LEGEND_PROPERTIES
from pyoctlike.harness.proof.canvas import Canvas, Words
from pyoctlike.harness.proof.pauses import Line

_COLOURS = frozenset("krgbymcw")
_BAR_WIDTH = 0.8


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
    "barh",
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
    "zlim",
    "caxis",
    "clim",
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
    "xticklabels",
    "yticklabels",
)
_PROPERTIES = {"xtick": "xticks", "ytick": "yticks", "xlim": "xlim", "ylim": "ylim"}


def _mark(canvas: Canvas, name: str, data: list[Any], words: list[str]) -> None:
    if name in ("stem", "stairs", "bar", "barh"):
        data = _numbered(data)
    elif name in ("surf", "mesh", "contour", "contourf"):
        if len(data) == 1:
            data = [*(np.arange(1, size + 1) for size in np.shape(data[0])[::-1]), *data]
        data = _gridded([*data[:3], *map(np.unique, data[3:])])
    colours = [c for word in words if len(word) < 5 for c in word if c in _COLOURS]
    canvas.add(name, [each for each in data if np.size(each) or len(data) < 3], sorted(colours))


def _image(
    canvas: Canvas, data: list[Any], centres: list[float], first: int, place: Line | None
) -> None:
    """Without the `centres` of the outer pixels, they count from `first`."""
    rows, columns = np.atleast_2d(data[0]).shape[:2]
    counted = np.array([0, columns - 1, 0, rows - 1])
    is_scaled = bool(centres) and not np.allclose(centres, counted + 1)
    canvas.place_image(centres or list(counted + first), place)
    canvas.add("image", [each for each in data if np.size(each)] + [centres] * is_scaled)


def _octave_mark(canvas: Canvas, name: str, data: list[Any], rest: list[Any], place: Line) -> None:
    words = [each for each in rest if isinstance(each, str)]
    if name in ("bar", "barh"):
        canvas.place_bars(place)
    if name.startswith("im") and data:
        edges = data[:2] if name == "imagesc" and data[2:] else []
        centres = [np.ravel(each)[at] for each in edges if np.size(each) for at in (0, -1)]
        _image(canvas, data[len(edges) :], centres, 1, place)
    elif name in ("bar", "barh") and data:
        x, heights = _numbered(data[:2])
        width = min(np.diff(np.unique(x)), default=1) * (data[2] if data[2:] else _BAR_WIDTH)
        series = heights.T if np.squeeze(heights).ndim == 2 else [heights]
        for at, each in enumerate(series):
            offset = ((at + 0.5) / len(series) - 0.5) * width
            _mark(canvas, name, [x + offset, each, width / len(series)], words)
    else:
        if name == "quiver":
            named = {k.lower(): v for k, v in pairwise(rest) if isinstance(k, str)}
            data = data + [each for each in [named.get("color")] if isinstance(each, np.ndarray)]
        _mark(canvas, name, data, words)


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
        canvas.add("clim" if name == "caxis" else name, data[:1], is_mark=False)


def _leading(arguments: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    count = next((at for at, each in enumerate(arguments) if isinstance(each, str)), len(arguments))
    return list(arguments[:count]), list(arguments[count:])


def read_octave(
    canvas: Canvas, name: str, arguments: list[Any], place: Callable[[], Line]
) -> set[Event]:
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
            _octave_mark(canvas, name, data, rest, place())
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
    keys = [each.lower() for each in words] if name == "set" else [name.removesuffix("s")]
    if {"xticklabel", "yticklabel"}.intersection(keys):
        canvas.label_ticks()
    if name == "set":
        for key, value in zip(rest[::2], rest[1::2], strict=False):
            if (note := _PROPERTIES.get(str(key).lower())) and len(data) == 1:
                _note(canvas, note, [value], [])
    elif name == "hold":
        canvas.hold("".join(words))
    elif name in _NOTES:
        _note(canvas, name, data, words)
        events = {Event.NAMES_MIXTURE} if name == "legend" and canvas.holds_mixture() else set()
        return events | {Event.IN_SPACE if canvas.is_spatial() else Event.ON_FLAT_AXES}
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
    "set_zlim": "zlim",
    "legend_in_order": "legend",
}
_OF_LINES = {"label": "displayname", "markeredgewidth": "linewidth"}
_MARKERS = str.maketrans({"D": "d", "H": "h"})


def read_pyplot(
    canvas: Canvas, name: str, arguments: Sequence[Any], keywords: Mapping[str, Any], is_3d: bool
) -> None:
    if name == "legend" and arguments and canvas.holds_mixture():
        arguments = [["in another order", *arguments[0]]]
    name = _IN_OCTAVE.get(name, name) + "3" * (is_3d and name in ("plot", "scatter"))
    if name == "legend":
        arguments = arguments[0] if arguments else ()
    data, rest = _leading(arguments)
    if name in _LINES:
        properties = {_OF_LINES.get(k, k): v for k, v in keywords.items() if k != "fillstyle"}
        canvas.add(name, data, _style([each.translate(_MARKERS) for each in rest], properties))
    elif name == "imshow":
        if "vmin" in keywords and "cmap" not in keywords:
            data.append([keywords["vmin"], keywords["vmax"]])
        centres = []
        if "extent" in keywords:
            left, right, bottom, top = keywords["extent"]
            rows, columns = np.shape(data[0])[:2]
            across, down = (right - left) / columns / 2, (bottom - top) / rows / 2
            centres = [left + across, right - across, top + down, bottom - down]
        _image(canvas, data, centres, 0, None)
    elif name in _MARKS:
        if name == "quiver" and keywords.get("scale") == 1:
            # In Octave, a scale of 0 leaves the arrows their own lengths.
            data.append(0)
        if name in ("bar", "barh"):
            data.append(keywords.get("width" if name == "bar" else "height", _BAR_WIDTH))
        names = ("s", "c", "levels", "color", "colors")
        values = [keywords[key] for key in names if key in keywords]
        data += [each for each in values if not isinstance(each, str)]
        values += [v for key, v in keywords.items() if key.startswith(("facecolor", "edgecolor"))]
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
