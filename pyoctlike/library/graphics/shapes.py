"""The lines and patches that compound objects, such as stems and bars, are made of."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pyoctlike.library.graphics.objects import Node, part
from pyoctlike.library.graphics.properties import Floats, Held, Properties

_PLAIN: Properties = {"marker": "none"}


def parts(node: Node) -> list[Node]:
    """The object as primitives. Data whose sizes disagree, midway through `set`, gives none."""
    if node.kind not in _MAKERS:
        return [node]
    try:
        return _MAKERS[node.kind](node)
    except ValueError:
        return []


def _piece(kind: str, whole: Node, x: Floats, y: Floats, **changes: Held) -> Node:
    return part(kind, whole.properties | {"xdata": x, "ydata": y} | changes)


def _flat(node: Node, *names: str) -> list[Floats]:
    return [node[name].ravel(order="F") for name in names]


def _joined(*points: Floats) -> Floats:
    """Coordinates that run through `points` once for each element, with a gap after each run."""
    return np.column_stack(np.broadcast_arrays(*points, np.nan)).ravel()


def steps(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    return np.repeat(x, 2, axis=0)[1:], np.repeat(y, 2, axis=0)[:-1]


def _stair(node: Node) -> list[Node]:
    return [_piece("line", node, *steps(*_flat(node, "xdata", "ydata")))]


def _stem(node: Node) -> list[Node]:
    x, y, z = _flat(node, "xdata", "ydata", "zdata")
    base = node["basevalue"]
    heads = _piece("line", node, x, y, linestyle="none", marker=node["marker"])
    if z.size:
        zdata = _joined(base, z)
        return [_piece("line", node, _joined(x, x), _joined(y, y), zdata=zdata, **_PLAIN), heads]
    return [_piece("line", node, _joined(x, x), _joined(base, y), **_PLAIN), heads]


def _errorbar(node: Node) -> list[Node]:
    x, y, below, above, left, right = _flat(
        node, "xdata", "ydata", "ldata", "udata", "xldata", "xudata"
    )
    pieces = [_piece("line", node, x, y)]
    style: Properties = {"linestyle": "-", **_PLAIN}
    if below.size:
        pieces.append(_piece("line", node, *_capped(x, y - below, y + above), **style))
    if left.size:
        pieces.append(_piece("line", node, *_capped(y, x - left, x + right)[::-1], **style))
    return pieces


def _capped(at: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Bars from `low` to `high` with a cap at each end: the coordinates across, and along."""
    cap = 0.01 * np.ptp(at[np.isfinite(at)])
    across = _joined(at - cap, at + cap, at, at, at - cap, at + cap)
    return across, _joined(low, low, low, high, high, high)


def _quiver(node: Node) -> list[Node]:
    x, y, u, v = _flat(node, "xdata", "ydata", "udata", "vdata")
    start, arrow = x + 1j * y, u + 1j * v
    is_finite = np.isfinite(start) & np.isfinite(arrow)
    start, arrow = start[is_finite], arrow[is_finite]
    longest = abs(arrow).max()
    spacing = np.hypot(np.ptp(start.real), np.ptp(start.imag)) / np.sqrt(2 * start.size)
    if node["autoscale"] == "on" and longest and spacing:
        arrow = arrow * node["autoscalefactor"] * spacing / longest
    tip = start + arrow
    shafts = _joined(start, tip)
    pieces = [_piece("line", node, shafts.real, shafts.imag, **_PLAIN)]
    if node["showarrowhead"] == "on":
        back = arrow * node["maxheadsize"]
        heads = _joined(tip - back * (1 + 0.4j), tip, tip - back * (1 - 0.4j))
        pieces.append(_piece("line", node, heads.real, heads.imag, linestyle="-", **_PLAIN))
    for piece in pieces:
        piece["ydata"][np.isnan(piece["xdata"])] = np.nan
    if node["showarrowhead"] == "on" and node.layout.get("is_filled"):
        corners = heads.reshape(-1, 4)[:, :3].T
        colors = dict.fromkeys(("facecolor", "edgecolor"), node["color"])
        pieces.append(_piece("patch", node, corners.real, corners.imag, **colors, **_PLAIN))
    return [*pieces, _piece("line", node, x, y, linestyle="none")]


def bar_corners(node: Node) -> tuple[Floats, Floats]:
    """A column of four corners for each bar. `layout` places the series among its fellows."""
    x, y = _flat(node, "xdata", "ydata")
    index, count = node.layout.get("series", (0, 1))
    gaps = np.diff(np.unique(x))
    room = gaps.min() if gaps.size else 1.0
    width = node["barwidth"]
    half = room * width / 2
    if count > 1 and node.layout.get("is_touching"):
        half *= width / count
        x = x + (2 * index + 1 - count) * half
    elif count > 1:
        # In Octave, a narrower width both draws a group together and parts its bars.
        x = x + (index - (count - 1) / 2) * half * (1 + width) / count
        half *= (3 * width - 1) / 2 / count
    if node.layout.get("starts_at_x"):
        x = x + count * half
    floor = node.layout.get("floor")
    low = np.full(y.shape, node["basevalue"]) if floor is None else floor
    high = y if floor is None else floor + y
    along = np.array([x - half, x - half, x + half, x + half])
    across = np.array([low, high, high, low])
    return (across, along) if node["horizontal"] == "on" else (along, across)


def _bar(node: Node) -> list[Node]:
    return [_piece("patch", node, *bar_corners(node))]


def _area(node: Node) -> list[Node]:
    x, y = _flat(node, "xdata", "ydata")
    floor = node.layout.get("floor")
    low = np.full(y.shape, node["basevalue"]) if floor is None else floor
    high = np.nan_to_num(y) + (0 if floor is None else floor)
    return [_piece("patch", node, np.r_[x, x[::-1]][:, None], np.r_[high, low[::-1]][:, None])]


def _rectangle(node: Node) -> list[Node]:
    left, bottom, width, height = node["position"]
    curvature = np.clip(node["curvature"], 0, 1)
    sides = (width, height) if curvature.size == 2 else (min(width, height),) * 2
    rx, ry = curvature * sides / 2
    angles = np.linspace(0, np.pi / 2, 16) + np.arange(4)[:, None] * np.pi / 2
    x = left + np.array([[width - rx], [rx], [rx], [width - rx]]) + rx * np.cos(angles)
    y = bottom + np.array([[height - ry], [height - ry], [ry], [ry]]) + ry * np.sin(angles)
    return [_piece("patch", node, x.reshape(-1, 1), y.reshape(-1, 1), facecolor=node["facecolor"])]


def _patch(node: Node) -> list[Node]:
    faces, vertices = node["faces"], node["vertices"]
    if not faces.size or not vertices.size:
        return [node]
    if np.nanmin(faces) < 1 or np.nanmax(faces) > len(vertices) or vertices.shape[1] < 2:
        return []
    corners = np.where(np.isnan(faces), faces[:, :1], faces).astype(int).T - 1
    x, y, *z = (column[corners] for column in vertices.T)
    colors = node["facevertexcdata"]
    if len(colors) == len(vertices) != len(faces):
        colors = colors[corners].mean(axis=0)
    cdata = colors[None] if colors.shape[1:] == (3,) else colors.T
    return [_piece("patch", node, x, y, zdata=z[0] if z else node["zdata"], cdata=cdata)]


_MAKERS: dict[str, Callable[[Node], list[Node]]] = {
    "stair": _stair,
    "stem": _stem,
    "errorbar": _errorbar,
    "quiver": _quiver,
    "bar": _bar,
    "area": _area,
    "rectangle": _rectangle,
    "patch": _patch,
}


def image_edges(node: Node, axis: str) -> Floats:
    """From the outer edge of the first pixel to that of the last."""
    count = node["cdata"].shape[axis == "x"]
    given = node[axis + "data"][np.isfinite(node[axis + "data"])]
    first = given[0] if given.size else 1.0
    last = given[-1] if given.size > 1 else first + count - 1
    half = (last - first) / (count - 1) / 2 if count > 1 and last != first else 0.5
    return np.array([first - half, last + half])
