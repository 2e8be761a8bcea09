"""Octave's properties as matplotlib's keywords."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from numpy.typing import ArrayLike

from pyoctlike.library.graphics.color_tables import colormap_of
from pyoctlike.library.graphics.limits import color_limits
from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.rendering.tex import shown_text

Keywords = dict[str, Any]
# A name, one colour, or a colour in each row.
Colors = str | tuple[float, ...] | Floats
# matplotlib's own font is wider than Helvetica, which Octave's sizes are meant for.
FONT_SCALE = 0.9
# Octave draws no line thinner than a pixel.
_THINNEST = 0.75
_MARKERS = {"*": (8, 2, 0), "none": "None", "p": "*", "h": (6, 1, 0), "d": "d"}


def marker_of(node: Node) -> Any:
    letter = "none" if node["marker"] == "none" else node["marker"][0]
    return _MARKERS.get(letter, letter)


def marker_scale(node: Node) -> float:
    """Octave's point is a third of the marker size; matplotlib's is a half."""
    return 2 / 3 if node["marker"] == "." else 1.0


def line_width(node: Node) -> float:
    return max(node["linewidth"], _THINNEST)


def color_or(color: str | Floats, automatic: Colors) -> Any:
    """A colour, "none", or `automatic` for the words that leave the choice to the object."""
    if isinstance(color, str):
        return color if color == "none" else automatic
    return tuple(color)


def line_style(node: Node) -> Keywords:
    color = color_or(node["color"], "black")
    edge = color_or(node["markeredgecolor"], color)
    return {
        "color": color,
        "linestyle": node["linestyle"],
        "linewidth": line_width(node),
        "solid_joinstyle": node["linejoin"].replace("chamfer", "bevel"),
        "marker": marker_of(node),
        "markersize": node["markersize"] * marker_scale(node),
        "markeredgewidth": line_width(node),
        "markeredgecolor": edge,
        "markerfacecolor": edge
        if node["marker"] == "."
        else color_or(node["markerfacecolor"], color),
    }


def font_style(node: Node) -> Keywords:
    size = FONT_SCALE * node["fontsize"]
    style = {"fontsize": size, "fontweight": node["fontweight"], "fontstyle": node["fontangle"]}
    # A font that is not installed gives way to the usual one.
    return style | (
        {"fontfamily": [node["fontname"], "sans-serif"]} if node["fontname"] != "*" else {}
    )


def string_of(node: Node) -> str:
    return shown_text(node["string"], node["interpreter"])


def text_style(node: Node) -> Keywords:
    vertical = node["verticalalignment"]
    style: Keywords = font_style(node) | {
        "color": color_or(node["color"], "black"),
        "rotation": node["rotation"],
        "rotation_mode": "anchor",
        "horizontalalignment": node["horizontalalignment"],
        "verticalalignment": {"middle": "center", "cap": "top"}.get(vertical, vertical),
    }
    face, edge = color_or(node["backgroundcolor"], "none"), color_or(node["edgecolor"], "none")
    if (face, edge) != ("none", "none"):
        style["bbox"] = {"facecolor": face, "edgecolor": edge, "linewidth": line_width(node)}
        style["bbox"] |= {"pad": node["margin"], "linestyle": node["linestyle"]}
    return style


class Palette(ScalarMappable):
    """The colormap and colour limits of one axes."""

    def __init__(self, axes: Node) -> None:
        self.table = np.clip(colormap_of(axes), 0, 1)
        super().__init__(Normalize(*color_limits(axes)), ListedColormap(self.table))

    def colors(self, values: ArrayLike, mapping: str = "scaled") -> Floats:
        """Red, green, blue and opacity, along a new last axis. NaN is clear."""
        if mapping == "scaled":
            return self.to_rgba(np.asarray(values, float).ravel()).reshape(*np.shape(values), 4)
        values = np.asarray(values)
        rows = np.nan_to_num(values - 1) if values.dtype.kind == "f" else values
        return self.cmap(np.clip(rows.astype(float), 0, len(self.table) - 1).astype(int))
