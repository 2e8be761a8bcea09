"""Axis limits, ticks and colour limits, where the user has left them automatic."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import DEFAULTS, PIXELS_IN, Floats
from pyoctlike.library.graphics.shapes import image_edges, parts

Span = tuple[float, float]
_ROUNDING = 1e-10
_STEPS = ((math.sqrt(2), 1), (math.sqrt(10), 2), (math.sqrt(50), 5), (math.inf, 10))
_LARGEST = 1e300
_SCREEN = DEFAULTS["root"]["screensize"][2:]


def is_3d(axes: Node) -> bool:
    return bool(axes["view"][1] != 90)


def direction(azimuth: float, elevation: float) -> Floats:
    """The unit vector towards a viewer at these angles."""
    turn, rise = np.radians([azimuth, elevation])
    return np.array([np.sin(turn) * np.cos(rise), -np.cos(turn) * np.cos(rise), np.sin(rise)])


def primitives(axes: Node) -> list[Node]:
    return [piece for node in axes.children if node["visible"] == "on" for piece in parts(node)]


def _span(arrays: Iterable[Floats], is_log: bool = False) -> Span | None:
    values = np.concatenate([np.zeros(0), *(array.ravel() for array in arrays)])
    values = values[(abs(values) < _LARGEST) & ((values > 0) | (not is_log))]
    return (float(values.min()), float(values.max())) if values.size else None


def _coordinates(node: Node, axis: str) -> Floats:
    if node.kind == "image" and axis != "z":
        return image_edges(node, axis)
    if node.kind == "contour" and axis == "z":
        return node["levellist"] if node["zlevelmode"] == "auto" else np.zeros(0)
    return node[axis + "data"]


def data_span(axes: Node, axis: str) -> Span | None:
    drawn = (node for node in primitives(axes) if node.kind not in ("text", "light"))
    arrays = (_coordinates(node, axis) for node in drawn if node[axis + "liminclude"] == "on")
    return _span(arrays, axes[axis + "scale"] == "log")


def tick_step(low: float, high: float) -> float:
    rough = (high - low) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    return power * next(step for bound, step in _STEPS if rough / power < bound)


def _outwards(low: float, high: float, step: float) -> Span:
    return step * math.floor(low / step + _ROUNDING), step * math.ceil(high / step - _ROUNDING)


def _widened(low: float, high: float) -> Span:
    if high - low > max(1e-12 * abs(high), 1 / _LARGEST):
        return low, high
    margin = abs(low) / 10 if abs(low) > 1 / _LARGEST else 1.0
    return low - margin, high + margin


def _filling_the_box(axes: Node, axis: str) -> Span | None:
    """Where the shapes of both the data's units and the box are set, the free limits give way."""
    units, box = axes["dataaspectratio"], axes["plotboxaspectratio"]
    names = "xyz" if is_3d(axes) else "xy"
    if units is None or box is None or axis not in names:
        return None
    if any(node.kind == "contour" for node in axes.children) and axes["xlimitmethod"] == "tight":
        return None  # Octave's contour fixes both limits.
    lengths = dict(zip("xyz", (units * box).tolist(), strict=True))
    fixed = {name: _span([axes[name + "lim"]]) for name in names if axes[name + "lim"] is not None}
    spans = fixed or {name: data_span(axes, name) for name in names}
    own = data_span(axes, axis)
    is_linear = all(axes[name + "scale"] != "log" and 0 < lengths[name] < np.inf for name in names)
    if own is None or len(fixed) > 1 or not is_linear:
        return None
    scale = max(((s[1] - s[0]) / lengths[name] for name, s in spans.items() if s), default=0)
    middle, reach = sum(own) / 2, scale * lengths[axis] / 2
    return _widened(middle - reach, middle + reach)


def _automatic(axes: Node, axis: str) -> Span:
    span, method = data_span(axes, axis), axes[axis + "limitmethod"]
    is_log = axes[axis + "scale"] == "log"
    if span is None:
        return (0.1, 1.0) if is_log else (0.0, 1.0)
    low, high = _widened(*span)
    if method == "tight":
        return low, high
    if is_log:
        first, last = _outwards(math.log10(low), math.log10(high), 1)
        return 10.0**first, 10.0 ** max(last, first + 1)
    if method == "padded":
        return low - 0.07 * (high - low), high + 0.07 * (high - low)
    # The wider limits may call for a longer step, and so be widened once more.
    for _ in range(2):
        low, high = _outwards(low, high, tick_step(low, high))
    return low, high


def limits(axes: Node, axis: str) -> Span:
    """An end that is infinite, or not positive on a log scale, counts as automatic."""
    given = axes[axis + "lim"]
    if given is None and axes.kind == "colorbar" and axes.parent:
        is_upright = axes["location"].removesuffix("outside") not in ("north", "south")
        return color_limits(axes.parent) if axis == "xy"[is_upright] else (0.0, 1.0)
    if given is None:
        leader = axes.links.get(axis + "lim", [axes])[0]
        return _filling_the_box(leader, axis) or _automatic(leader, axis)
    is_usable = (abs(given) < _LARGEST) & ((given > 0) | (axes[axis + "scale"] != "log"))
    if not is_usable.all():
        given = np.where(is_usable, given, data_span(axes, axis) or _automatic(axes, axis))
    return _widened(*sorted(given.tolist()))


def ticks(axes: Node, axis: str, span: Span | None = None) -> Floats:
    if axes[axis + "tick"] is not None:
        return axes[axis + "tick"]
    low, high = span or limits(axes, axis)
    is_log = axes[axis + "scale"] == "log"
    if is_log:
        low, high = math.log10(low), math.log10(high)
    step = math.ceil((high - low) / 10) if is_log else tick_step(low, high)
    first, last = math.ceil(low / step - _ROUNDING), math.floor(high / step + _ROUNDING)
    places = np.arange(first, last + 1.0) * step
    return 10.0**places if is_log else places


def tick_labels(axes: Node, axis: str, places: Floats) -> list[str]:
    if axes[axis + "ticklabel"] is not None:
        return axes[axis + "ticklabel"]
    if axes[axis + "scale"] == "log":
        return [_power_label(place) for place in places]
    for digits in range(6, 17):
        labels = [f"{place + 0.0:.{digits}g}" for place in places]
        if len(set(labels)) == len(labels):
            break
    return labels


def _power_label(place: float) -> str:
    mantissa, _, exponent = f"{place:e}".partition("e")
    return f"10^{{{int(exponent)}}}" if float(mantissa) == 1 else f"{place:g}"


def _color_values(node: Node) -> Floats:
    if node.kind == "contour":
        return node["levellist"]
    cdata = node.properties.get("cdata")
    if cdata is None or cdata.ndim > 2 or node["cdatamapping"] == "direct":
        return np.zeros(0)
    return np.zeros(0) if node.kind == "scatter" and cdata.shape[1] == 3 else cdata


def color_limits(axes: Node) -> Span:
    given = axes["clim"]
    if given is not None and np.isfinite(given).all():
        low, high = given.tolist()
    else:
        low, high = _span(map(_color_values, primitives(axes))) or (0.0, 1.0)
    return (low, high) if low < high else (low - 1, low + 1)


def grid_cell(axes: Node) -> tuple[int, int, range, range]:
    """The rows and columns of the subplot grid, and those that the axes cover."""
    return axes.layout.get("cell", (1, 1, range(1), range(1)))


def position(axes: Node) -> Floats:
    """Left, bottom, width and height, as parts of the figure."""
    if axes["position"] is not None:
        return axes["position"] / unit_scale(axes)
    rows, columns, down, across = grid_cell(axes)
    x_gap, y_gap = 0.2 / columns + 12 / 560, 0.2 / rows + 12 / 420
    x_step, y_step = (0.775 + x_gap) / columns, (0.815 + y_gap) / rows
    corner = [0.13 + across.start * x_step, 0.11 + (rows - down.stop) * y_step]
    inner = np.array([*corner, len(across) * x_step - x_gap, len(down) * y_step - y_gap])
    if axes["outerposition"] is None:
        return inner
    outer = axes["outerposition"] / unit_scale(axes)
    return inner * np.tile(outer[2:], 2) + [*outer[:2], 0, 0]


def unit_scale(node: Node, units: str = "") -> Floats:
    """What a position, as parts of the screen or figure around it, is multiplied by in `units`."""
    units = units or node["units"]
    if units == "normalized":
        return np.ones(4)
    figure = node.ancestor("figure")
    pixels = _SCREEN if figure is None or figure is node else figure_pixels(figure)
    return np.tile(pixels, 2) / PIXELS_IN[units]


def figure_pixels(figure: Node) -> Floats:
    if "position" not in figure.properties:
        return figure["position"][2:]
    return (figure["position"] / unit_scale(figure))[2:] * _SCREEN


def label_place(axes: Node, role: str) -> Floats:
    """About where the title or an axis label stands, in the data's units."""
    shares = {"title": (0.5, 1.02), "xlabel": (0.5, -0.08)}.get(role, (-0.08, 0.5))
    place = []
    for axis, share in zip("xy", shares, strict=True):
        low, high = limits(axes, axis)[:: -1 if axes[axis + "dir"] == "reverse" else 1]
        is_log = axes[axis + "scale"] == "log"
        place.append(low * (high / low) ** share if is_log else low + share * (high - low))
    return np.array([*place, 0.0])


def paper_unit(figure: Node) -> Floats:
    """The inches in a unit of the figure's `paperposition`."""
    if figure["paperunits"] == "normalized":
        return np.tile(DEFAULTS["figure"]["papersize"], 2)
    return np.full(4, PIXELS_IN[figure["paperunits"]] / PIXELS_IN["inches"])
