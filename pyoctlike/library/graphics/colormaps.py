"""Colormaps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import Body, builtin, command
from pyoctlike.library.graphics.color_tables import colormap_of, viridis_table
from pyoctlike.library.graphics.objects import current_figure, graphics
from pyoctlike.library.graphics.properties import COLOR_ORDER, Floats
from pyoctlike.library.graphics.reading import Handles, is_data, node_of, word_of
from pyoctlike.runtime import functions
from pyoctlike.values import OctaveError, Value, invalid_call

_DEFAULT_LENGTH = 256


@command(numpy="colormap")
def colormap(*arguments: Value) -> Handles:
    """colormap(map), colormap(name), colormap(h, ...), map = colormap(): the figure's colours."""
    owner = node_of(arguments[0], "figure", "axes") if arguments else None
    rest = arguments[owner is not None :]
    owner = owner or current_figure()
    if len(rest) > 1:
        raise invalid_call("colormap")
    if rest:
        owner.update(colormap=checked_colormap(rest[0]))
        for axes in owner.children if owner.kind == "figure" else ():
            axes.properties.pop("colormap", None)
    return colormap_of(owner).copy()


def checked_colormap(value: Value) -> Floats:
    if name := word_of(value):
        make = functions.find("viridis" if name == "default" else name)
        if make is None:
            raise OctaveError(f"colormap: failed to set MAP <{name}>")
        value = make()
    if not is_data(value) or value.array.shape[1:] != (3,) or not value.array.size:
        raise OctaveError("colormap: MAP must be a real-valued N x 3 ([R,G,B]) matrix")
    table = real_array(value, "colormap")
    if not ((table >= 0) & (table <= 1)).all():
        raise OctaveError("colormap: all MAP values must be in the range [0,1]")
    return table


def _sized(name: str, make: Callable[[int], Floats]) -> Body:
    def body(n: Value | None = None) -> Floats:
        if n is None:
            figure = graphics().root.current
            table = figure["colormap"] if figure else None
            return make(_DEFAULT_LENGTH if table is None else len(table))
        if not is_data(n) or n.array.size != 1 or not float(n.array.item().real).is_integer():
            raise OctaveError(f"{name}: N must be a scalar integer")
        count = int(n.array.item().real)
        return make(count) if count > 0 else np.zeros((0, 3))

    return body


def _ramp(n: int) -> Floats:
    return np.arange(n) / max(n - 1, 1)


def _rgb(*channels: Floats | float) -> Floats:
    return np.clip(np.column_stack(np.broadcast_arrays(*channels)), 0.0, 1.0)


def _resampled(table: Floats, n: int) -> Floats:
    places = np.linspace(0, len(table) - 1, n) if n > 1 else [len(table) - 1]
    return _rgb(*(np.interp(places, np.arange(len(table)), channel) for channel in table.T))


def _repeated(colors: Floats | Sequence[Sequence[float]]) -> Callable[[int], Floats]:
    return lambda n: np.array(colors, float)[np.arange(n) % len(colors)]


def _between(first: list[float], last: list[float]) -> Callable[[int], Floats]:
    return lambda n: first + _ramp(n)[:, None] * np.subtract(last, first)


def gray_table(n: int) -> Floats:
    return _rgb(*[_ramp(n)] * 3)


def _turbo(n: int) -> Floats:
    from matplotlib import colormaps

    return _resampled(colormaps["turbo"](np.arange(256))[:, :3], n)


def _jet(n: int) -> Floats:
    if n <= 2:
        return np.array([[0.0, 0, 1], [0, 1, 1]])[-n:]
    quarter = -(-n // 4)
    # Each channel is a trapezoid, a quarter of the map after the one before.
    green = np.arange(1, n + 1) - (-(-quarter // 2) - (n % 4 == 1))
    places = (green - quarter, green, green + quarter)
    return _rgb(*(np.minimum(at, 4 * quarter - at - quarter) / quarter for at in places))


def _hsv(n: int) -> Floats:
    hue = 6 * np.arange(n) / n
    return _rgb(abs(hue - 3) - 1, 2 - abs(hue - 2), 2 - abs(hue - 4))


def _hot(n: int) -> Floats:
    third, at = 3 * n // 8, np.arange(1.0, n + 1)
    return (
        _rgb(at / third, at / third - 1, (at - 2 * third) / (n - 2 * third))
        if third
        else (_rgb(1.0, 1.0, at / n))
    )


def _bone(n: int) -> Floats:
    return (7 * gray_table(n) + _hot(n)[:, ::-1]) / 8


def _copper(n: int) -> Floats:
    return _rgb(*(_ramp(n) * share for share in (1.25, 0.7812, 0.4975)))


def _pink(n: int) -> Floats:
    return np.sqrt((2 * gray_table(n) + _hot(n)) / 3)


def _ocean(n: int) -> Floats:
    third, from_end = max(n // 3, 1), np.arange(n)[::-1]
    return _rgb(1 - from_end / third, 1 - from_end / (2 * third), _ramp(n)) * (n > 1)


def _rainbow(n: int) -> Floats:
    stops = np.linspace(0, 1, 6)
    return _rgb(*(np.interp(_ramp(n), stops, channel) for channel in np.transpose(_SPECTRUM)))


def _lines(n: int) -> Floats:
    figure = graphics().root.current
    axes = figure and figure.current
    order = axes["colororder"] if axes else COLOR_ORDER
    return _repeated(order if n > 1 else [[0, 0, 1]])(n)


_SPECTRUM: list[list[float]] = [
    [1, 0, 0],
    [1, 0.5, 0],
    [1, 1, 0],
    [0, 1, 0],
    [0, 0, 1],
    [2 / 3, 0, 1],
]
_MAPS: dict[str, tuple[Callable[[int], Any], str]] = {
    "viridis": (lambda n: _resampled(viridis_table(), n), "purple through green to yellow"),
    "turbo": (_turbo, "dark blue through green to dark red, evenly"),
    "jet": (_jet, "dark blue through cyan and yellow to dark red"),
    "hsv": (_hsv, "the circle of hues"),
    "gray": (gray_table, "black to white"),
    "hot": (_hot, "black through red and yellow to white"),
    "cool": (_between([0, 1, 1], [1, 0, 1]), "cyan to magenta"),
    "bone": (_bone, "grays with a tinge of blue"),
    "copper": (_copper, "black to light copper"),
    "spring": (_between([1, 0, 1], [1, 1, 0]), "magenta to yellow"),
    "summer": (_between([0, 0.5, 0.4], [1, 1, 0.4]), "green to yellow"),
    "autumn": (_between([1, 0, 0], [1, 1, 0]), "red to yellow"),
    "winter": (_between([0, 0, 1], [0, 1, 0.5]), "blue to green"),
    "pink": (_pink, "sepia tones"),
    "ocean": (_ocean, "black through blue to white"),
    "rainbow": (_rainbow, "red through green to violet"),
    "lines": (_lines, "the colours of successive lines, repeated"),
    "prism": (_repeated(_SPECTRUM), "six colours of the spectrum, repeated"),
    "flag": (_repeated([[1, 0, 0], [1, 1, 1], [0, 0, 1], [0, 0, 0]]), "red, white, blue, black"),
    "white": (_repeated([[1, 1, 1]]), "all white"),
}


def _definition(name: str) -> tuple[Body, str]:
    make, looks = _MAPS[name]
    return _sized(name, make), f"{name}(), {name}(n): a colormap of n colours: {looks}."


viridis = builtin("viridis", *_definition("viridis"))
turbo = builtin("turbo", *_definition("turbo"))
jet = builtin("jet", *_definition("jet"))
hsv = builtin("hsv", *_definition("hsv"), numpy="hsv")
gray = builtin("gray", *_definition("gray"))
hot = builtin("hot", *_definition("hot"))
cool = builtin("cool", *_definition("cool"))
bone = builtin("bone", *_definition("bone"))
copper = builtin("copper", *_definition("copper"))
spring = builtin("spring", *_definition("spring"))
summer = builtin("summer", *_definition("summer"))
autumn = builtin("autumn", *_definition("autumn"))
winter = builtin("winter", *_definition("winter"))
pink = builtin("pink", *_definition("pink"))
ocean = builtin("ocean", *_definition("ocean"))
rainbow = builtin("rainbow", *_definition("rainbow"))
lines = builtin("lines", *_definition("lines"), numpy="(count) float matrix: line_colors({0})")
prism = builtin("prism", *_definition("prism"))
flag = builtin("flag", *_definition("flag"))
white = builtin("white", *_definition("white"))
