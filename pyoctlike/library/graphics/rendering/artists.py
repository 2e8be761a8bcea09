"""Drawing what is in the axes: lines, markers, patches, surfaces, images, contours and text."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.collections import Collection, LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection

from pyoctlike.library.graphics import limits
from pyoctlike.library.graphics.objects import Node, part
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.rendering import styles
from pyoctlike.library.graphics.rendering.lighting import lit
from pyoctlike.library.graphics.rendering.styles import Colors, Keywords, Palette, color_or
from pyoctlike.library.graphics.shapes import image_edges, parts
from pyoctlike.library.graphics.tracing import curves_of
from pyoctlike.values import warn


class Painter:
    """Draws the children of Octave's `axes` into matplotlib's `target`, each over the last."""

    def __init__(self, axes: Node, target: Any, *, is_window: bool) -> None:
        self.axes = axes
        self.target = target
        self.is_3d = limits.is_3d(axes)
        self.is_window = is_window
        self.spans = {name: limits.limits(axes, name) for name in "xyz"[: 2 + self.is_3d]}
        self.palette = Palette(axes)
        self.layer = 1.0

    def paint(self) -> None:
        # A loop may have drawn thousands of short lines; those of one style become one artist.
        drawn = [node for node in limits.primitives(self.axes) if node.kind != "light"]
        for (style, clipping), nodes in groupby(drawn, _shared_look):
            before = set(self.target.get_children()) if clipping == "off" else None
            if style:
                self.lines(list(nodes), style)
            else:
                for node in nodes:
                    getattr(self, node.kind)(node)
            for artist in () if before is None else set(self.target.get_children()) - before:
                artist.set(clip_on=False, in_layout=False)
        stems = [node for node in self.axes.children if node.kind == "stem"]
        if stems and stems[0]["showbaseline"] == "on" and not self.is_3d:
            self.target.axhline(stems[0]["basevalue"], color="black", linewidth=0.75, zorder=1)

    def on_top(self) -> Keywords:
        self.layer += 1e-6
        return {"zorder": self.layer}

    def points(self, node: Node) -> Floats:
        """The coordinates, along the last axis."""
        x, y, z = node["xdata"], node["ydata"], node["zdata"]
        coordinates = [x, y, z if z.size else np.zeros(x.shape)][: 2 + self.is_3d]
        if node.kind in ("line", "scatter"):
            coordinates = [each.ravel(order="F") for each in coordinates]
        elif node.kind == "patch":
            coordinates = [each.T if len(each) == 1 else each for each in coordinates]
        elif node.kind == "surface" and z.ndim == 2 and (y.size, x.size) == z.shape:
            coordinates[:2] = x.reshape(1, -1), y.reshape(-1, 1)
        try:
            return np.stack(np.broadcast_arrays(*coordinates), axis=-1)
        except ValueError:
            warn(f"a {node.kind} whose coordinates differ in size is not drawn")
            return np.zeros((0, len(coordinates)))

    def lines(self, nodes: list[Node], style: Keywords) -> None:
        gap = np.full((1, 2 + self.is_3d), np.nan)
        points = np.vstack([each for node in nodes for each in (self.points(node), gap)])
        self.target.plot(*points.T, **style, **self.clipping(points), **self.on_top())

    def clipping(self, points: Floats) -> Keywords:
        """As in Octave, a marker on the border is drawn whole. A window may be zoomed, though."""
        low, high = np.array(list(self.spans.values())).T
        is_clipped = self.is_window or bool(((points < low) | (points > high)).any())
        return {"clip_on": is_clipped, "in_layout": False}

    def scatter(self, node: Node) -> None:
        points, colors, sizes = (
            self.points(node),
            _scatter_colors(node, self.palette),
            node["sizedata"],
        )
        if not len(points) or {len(colors), sizes.size} - {1, len(points)}:
            return
        face, edge = (color_or(node[f"marker{of}color"], colors) for of in ("face", "edge"))
        face, edge = _faded(face, node["markerfacealpha"]), _faded(edge, node["markeredgealpha"])
        marker = MarkerStyle(styles.marker_of(node))
        if node["marker"] == "." or not marker.is_filled():
            colored = {"facecolors": face if isinstance(edge, str) else edge}
        else:
            colored = {"facecolors": face, "edgecolors": edge}
        style = {"marker": marker, **colored, **self.on_top()}
        style |= {"depthshade": False} if self.is_3d else self.clipping(points)
        areas = abs(sizes.ravel()) * styles.marker_scale(node) ** 2
        self.target.scatter(*points.T, s=areas, linewidths=styles.line_width(node), **style)

    def polygons(self, node: Node, corners: Floats, colors: Floats, width: float) -> None:
        """`corners` has a row for each face, and `colors` one for each face or for all."""
        is_whole = np.asarray(np.isfinite(corners).all(axis=2))
        if node.kind == "patch" and not is_whole.all():
            corners = np.where(is_whole[..., None], corners, corners[:, :1])
            is_whole = np.asarray(np.isfinite(corners).all(axis=2))
        is_kept = is_whole.all(axis=1)
        if not is_kept.any():
            return
        colors = colors[is_kept] if len(colors) == len(corners) else colors[:1]
        has_edges = node["linestyle"] != "none" and color_or(node["edgecolor"], "") != "none"
        has_edges = has_edges and node.properties.get("meshstyle", "both") == "both"
        face, edge = (self.shaded(node, of, colors, corners[is_kept]) for of in ("face", "edge"))
        style = {
            "facecolors": face,
            "edgecolors": edge if has_edges else "none",
            "linestyles": node["linestyle"] if has_edges else "-",
            "linewidths": width,
            "antialiaseds": has_edges or node.kind == "patch",
            **self.on_top(),
        }
        make: Callable[..., Collection] = Poly3DCollection if self.is_3d else PolyCollection
        shapes = make(corners[is_kept], **style)
        self.target.add_collection(shapes, autolim=False)

    def shaded(self, node: Node, of: str, mapped: Floats, corners: Floats) -> Colors:
        """The colours of the faces or the edges, with their light and transparency."""
        colors = color_or(node[of + "color"], mapped)
        if self.is_3d and node[of + "lighting"] != "none" and not isinstance(colors, str):
            ratio = self.axes["dataaspectratio"]
            sides = np.ptp(list(self.spans.values()), axis=1) if ratio is None else ratio
            colors = lit(np.atleast_2d(colors), corners, node, self.axes, sides)
        return _faded(colors, node[of + "alpha"])

    def markers(self, node: Node, points: Floats) -> None:
        """At the corners of a patch or a surface."""
        if node["marker"] != "none":
            color = color_or(node["edgecolor"], "black")
            look = {"color": "k" if color == "none" else color, "linestyle": "none"}
            style = styles.line_style(part("line", node.properties | look))
            self.target.plot(*points.reshape(-1, points.shape[-1]).T, **style, **self.on_top())

    def wires(self, node: Node, points: Floats, colors: Floats) -> None:
        """The edges of a surface along its rows only, or its columns."""
        if node["meshstyle"] == "column":
            points, colors = points.swapaxes(0, 1), colors.swapaxes(0, 1)
        segments = np.stack([points[:, :-1], points[:, 1:]], 2).reshape(-1, 2, points.shape[2])
        mapped = np.vstack([colors, colors[-1:]]).reshape(len(segments), -1)
        style = {"linewidths": styles.line_width(node), "linestyles": node["linestyle"]}
        style |= {"colors": _faded(color_or(node["edgecolor"], mapped), node["edgealpha"])}
        make = Line3DCollection if self.is_3d else LineCollection
        self.target.add_collection(make(list(segments), **style, **self.on_top()), autolim=False)

    def patch(self, node: Node) -> None:
        points = self.points(node)
        if points.size and points.ndim == 3:
            colors = _patch_colors(node, self.palette)
            self.polygons(node, points.transpose(1, 0, 2), colors, styles.line_width(node))
            self.markers(node, points)

    def surface(self, node: Node) -> None:
        points, cdata = self.points(node), node["cdata"]
        if points.ndim != 3 or min(points.shape[:2]) < 2 or cdata.shape[:2] != points.shape[:2]:
            return
        is_smooth = str(node["facecolor"]) == "interp"
        values = np.mean(_corners(cdata), axis=0) if is_smooth else cdata[:-1, :-1]
        colors = self.palette.colors(values) if cdata.ndim == 2 else np.clip(values, 0, 1)
        # On a fine grid, lines of a whole pixel would hide the faces.
        width = node["linewidth"] * min(1, 30 / max(points.shape))
        is_plain = color_or(node["edgecolor"], "") == "none" and np.isfinite(points).all()
        is_plain = is_plain and node["facealpha"] >= 1 and node["marker"] == "none"
        if is_plain and not self.is_3d and str(node["facecolor"]) in ("flat", "interp"):
            self.target.pcolormesh(points[..., 0], points[..., 1], colors, **self.on_top())
            return
        corners = np.stack(_corners(points), axis=2).reshape(-1, 4, points.shape[2])
        self.polygons(node, corners, colors.reshape(len(corners), -1), width)
        if node["meshstyle"] != "both" and node["linestyle"] != "none":
            self.wires(node, points, colors)
        self.markers(node, points)

    def image(self, node: Node) -> None:
        pixels = node["cdata"]
        if not pixels.size or self.is_3d or pixels.shape[2:] not in ((), (3,)):
            return
        if pixels.ndim == 3:
            full = np.iinfo(pixels.dtype).max if pixels.dtype.kind in "iu" else 1
            pixels = np.clip(np.nan_to_num(pixels / full), 0, 1)
        else:
            known = np.nan_to_num(pixels, nan=-np.inf, neginf=-np.inf, posinf=np.inf)
            pixels = self.palette.colors(known, node["cdatamapping"])
        opacity = node["alphadata"]
        if opacity.shape in ((1, 1), pixels.shape[:2]) and (opacity < 1).any():
            pixels = np.dstack(
                [pixels[..., :3], np.broadcast_to(opacity.clip(0, 1), pixels.shape[:2])]
            )
        extent = (*image_edges(node, "x"), *image_edges(node, "y"))
        style = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
        if max(pixels.shape) > 300:
            style["interpolation"] = "antialiased"
        self.target.imshow(pixels, extent=extent, **style, **self.on_top())

    def contour(self, node: Node) -> None:
        if node["fill"] == "on" and not self.is_3d:
            self.bands(node)
        curves = [each for each in curves_of(node["contourmatrix"]) if len(each[1])]
        if not curves or node["linestyle"] == "none":
            return
        levels, paths = zip(*curves, strict=True)
        colors = color_or(node["linecolor"], self.palette.colors(levels))
        style = {"linewidths": styles.line_width(node), "linestyles": node["linestyle"]}
        if self.is_3d:
            floor = None if node["zlevelmode"] == "auto" else self.spans["z"][0]
            paths = tuple(np.insert(p, 2, at if floor is None else floor, 1) for at, p in curves)
        shapes = (Line3DCollection if self.is_3d else LineCollection)(paths, colors=colors, **style)
        shapes.set(**(self.on_top() if not self.is_3d or floor is None else {"zorder": 0.9}))
        self.target.add_collection(shapes, autolim=False)
        look = {"fontsize": 8.0, "horizontalalignment": "center"} | node.layout.get(
            "label_look", {}
        )
        label, wanted = styles.text_style(part("text", look)), node.layout.get("labelled_levels")
        for level, path in zip(levels, paths, strict=True) if node["showtext"] == "on" else ():
            if wanted is None or level in wanted:
                self.target.text(*path[len(path) // 2], f"{level:.4g}", clip_on=True, **label)

    def bands(self, node: Node) -> None:
        x, y, z = np.broadcast_arrays(node["xdata"], node["ydata"], node["zdata"])
        levels = np.unique(node["levellist"])
        if levels.size and np.isfinite(z).any():
            colors = self.palette.colors(np.append(-np.inf, levels))
            reach = abs(np.append(z[np.isfinite(z)], levels)).max() * 2 + 1
            self.target.contourf(x, y, z, [-reach, *levels, reach], colors=colors, **self.on_top())

    def text(self, node: Node) -> None:
        place, style = node["position"], styles.text_style(node)
        if not np.isfinite(place).all():
            return
        if node["units"] == "normalized":
            write = self.target.text2D if self.is_3d else self.target.text
            artist = write(
                *place[:2], styles.string_of(node), transform=self.target.transAxes, **style
            )
        else:
            artist = self.target.text(*place[: 2 + self.is_3d], styles.string_of(node), **style)
        artist.set_in_layout(False)

    def sample(self, node: Node) -> Any:
        """What stands for the object in a legend."""
        if node.kind == "scatter":
            color = tuple(_scatter_colors(node, self.palette)[0])
            face, edge = (color_or(node[f"marker{of}color"], color) for of in ("face", "edge"))
            marker = styles.marker_of(node)
            return Line2D([], [], linestyle="none", marker=marker, mfc=face, mec=edge, mew=0.75)
        if node.kind == "contour":
            color = color_or(node["linecolor"], self.palette.colors(node["levellist"].sum()))
            return Line2D([], [], color=color, lw=styles.line_width(node), ls=node["linestyle"])
        if node.kind in ("line", "stair", "stem", "errorbar", "quiver"):
            return Line2D([], [], **styles.line_style(node))
        color = _patch_colors(next(iter(parts(node)), node), self.palette)[0]
        face, edge = color_or(node["facecolor"], color), color_or(node["edgecolor"], color)
        return Patch(facecolor=face, edgecolor=edge, linewidth=0.75)


def _shared_look(node: Node) -> tuple[Keywords | None, str]:
    return styles.line_style(node) if node.kind == "line" else None, node["clipping"]


def _faded(colors: Colors, alpha: float) -> Colors:
    if alpha >= 1 or isinstance(colors, str):
        return colors
    return to_rgba_array(colors) * [1, 1, 1, alpha]


def _corners(grid: Floats) -> list[Floats]:
    return [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]


def _scatter_colors(node: Node, palette: Palette) -> Floats:
    cdata = node["cdata"]
    if cdata.shape[1:] == (3,) and cdata.size:
        return np.clip(np.nan_to_num(cdata), 0, 1)
    return palette.colors(cdata.ravel() if cdata.size else [0.0])


def _patch_colors(node: Node, palette: Palette) -> Floats:
    cdata = node["cdata"]
    if not cdata.size:
        return np.zeros((1, 3))
    if cdata.shape[2:] == (3,):
        return np.clip(cdata.mean(axis=0), 0, 1)
    if node["xdata"].shape[1] == 1:
        cdata = cdata.reshape(-1, 1)
    return palette.colors(cdata.mean(axis=0).ravel(), node["cdatamapping"])
