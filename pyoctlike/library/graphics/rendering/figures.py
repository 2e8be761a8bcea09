"""Drawing a whole figure: its layout, its title and its annotations."""

from __future__ import annotations

import io
import logging
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import FancyArrowPatch, Patch, Polygon

from pyoctlike.library.graphics import limits
from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import PIXELS_IN
from pyoctlike.library.graphics.rendering import styles
from pyoctlike.library.graphics.rendering.axes import draw_axes
from pyoctlike.library.graphics.rendering.styles import color_or
from pyoctlike.library.graphics.shapes import parts

PIXELS_PER_INCH = PIXELS_IN["inches"]
_ROOM = (220, 140)
_SMALLEST, _LARGEST = 100, 4000
# Fitting the layout to the labels is slow, and a larger grid has no room for labels anyway.
_MOST_FITTED_AXES = 24
_SETTINGS: Any = {"text.usetex": False, "text.parse_math": True, "agg.path.chunksize": 10000}
_SETTINGS |= {"grid.color": "0.87"}


@contextmanager
def drawing() -> Iterator[None]:
    """matplotlib's remarks, as on a missing glyph or a tight layout, are not the program's."""
    log = logging.getLogger("matplotlib")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), matplotlib.rc_context(_SETTINGS):
            yield
    finally:
        log.setLevel(level)


def size_in_inches(figure: Node, pixels: Sequence[float] | None = None) -> tuple[float, float]:
    size = limits.figure_pixels(figure) if pixels is None else np.array(pixels, float)
    if pixels is None and "position" not in figure.properties:
        # Many subplots would leave no room between their labels.
        cells = [limits.grid_cell(node) for node in figure.children]
        needed = [(_ROOM[0] * cell[1], _ROOM[1] * cell[0]) for cell in cells]
        size = np.minimum(np.array([size, *needed]).max(axis=0), 2 * size)
    width, height = (min(_LARGEST, max(_SMALLEST, each)) / PIXELS_PER_INCH for each in size)
    return width, height


def file_content(
    figure: Node, form: str, dpi: float, pixels: Sequence[float] | None = None
) -> bytes:
    with drawing():
        target = Figure(size_in_inches(figure, pixels))
        draw_figure(figure, target)
        content = io.BytesIO()
        target.savefig(content, format=form, dpi=dpi if pixels is None else PIXELS_PER_INCH)
    return content.getvalue()


def draw_figure(figure: Node, target: Figure, *, is_window: bool = False) -> None:
    target.set_facecolor(color_or(figure["color"], "white"))
    all_axes = [node for node in figure.children if node.kind == "axes"]
    is_fitted = len(all_axes) <= _MOST_FITTED_AXES and all(
        axes["position"] is None and axes["outerposition"] is None for axes in all_axes
    )
    fitting = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.05)
    target.set_layout_engine(fitting if is_fitted else "none")
    # One grid that is fine enough for all, since subplots of different grids may be mixed.
    cells = [limits.grid_cell(axes) for axes in all_axes]
    rows, columns = math.lcm(*(c[0] for c in cells)), math.lcm(*(c[1] for c in cells))
    grid = target.add_gridspec(rows, columns) if is_fitted else None
    for axes in all_axes:
        style: styles.Keywords = (
            {"projection": "3d", "computed_zorder": False} if limits.is_3d(axes) else {}
        )
        if grid is None:
            made = target.add_axes(abs(limits.position(axes)).tolist(), **style)
        else:
            own_rows, own_columns, down, across = limits.grid_cell(axes)
            place = grid[_scaled(down, rows // own_rows), _scaled(across, columns // own_columns)]
            made = target.add_subplot(place, **style)
        draw_axes(axes, made, is_window=is_window)
    if heading := figure.attached.get("title"):
        large = {} if "fontsize" in heading.properties else {"fontsize": 12}
        target.suptitle(styles.string_of(heading), **styles.font_style(heading) | large)
    for node in figure.children:
        if node.kind != "axes" and node["visible"] == "on":
            _draw_annotation(node, target)


def _scaled(cells: range, factor: int) -> slice:
    return slice(cells.start * factor, cells.stop * factor)


def _draw_annotation(node: Node, target: Figure) -> None:
    if node.kind == "text":
        x, y, _ = node["position"]
        target.text(x, y, styles.string_of(node), **styles.text_style(node))
        return
    style = {"linewidth": styles.line_width(node), "linestyle": node["linestyle"]}
    if node.kind == "rectangle":
        (outline,) = parts(node)
        corners = list(zip(outline["xdata"].ravel(), outline["ydata"].ravel(), strict=True))
        face, edge = color_or(node["facecolor"], "none"), color_or(node["edgecolor"], "black")
        if face != "none":
            face = to_rgba(face, min(node["facealpha"], 1))
        shape: Patch = Polygon(corners, facecolor=face, edgecolor=edge, **style)
    else:
        heads = {"line": "-", "doublearrow": "<|-|>"}.get(node.layout["shape"], "-|>")
        if node["headstyle"] == "none":
            heads = "-"
        elif heads != "-":
            heads += f",head_length={node['headlength'] / 25},head_width={node['headwidth'] / 50}"
        start, *_, end = zip(node["xdata"].ravel(), node["ydata"].ravel(), strict=False)
        color = color_or(node["color"], "black")
        shape = FancyArrowPatch(
            start, end, arrowstyle=heads, mutation_scale=14, color=color, **style
        )
    shape.set_transform(target.transFigure)
    target.add_artist(shape)
