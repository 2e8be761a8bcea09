"""Drawing the axes themselves: limits, ticks, grid, labels, legend and colorbar."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.ticker import AutoMinorLocator, MaxNLocator

from pyoctlike.library.graphics import limits
from pyoctlike.library.graphics.legends import legend_entries
from pyoctlike.library.graphics.objects import Node, part
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.rendering import styles
from pyoctlike.library.graphics.rendering.artists import Painter
from pyoctlike.library.graphics.rendering.styles import FONT_SCALE, Keywords, color_or
from pyoctlike.library.graphics.rendering.tex import shown_text

_SIDES = {"north": "top", "south": "bottom", "east": "right", "west": "left"}
_OUTSIDE = {
    "north": ("lower center", (0.5, 1.08)),
    "south": ("upper center", (0.5, -0.12)),
    "east": ("center left", (1, 0.5)),
    "west": ("center right", (-0.12, 0.5)),
    "northwest": ("upper right", (-0.12, 1)),
    "southwest": ("lower right", (-0.12, 0)),
    "southeast": ("lower left", (1, 0)),
}
_PLACED_LABELS: dict[str, Keywords] = {
    "title": {"verticalalignment": "bottom", "fontweight": "bold"},
    "xlabel": {"verticalalignment": "top"},
    "ylabel": {"verticalalignment": "bottom", "rotation": 90.0},
}
# The points of a tick, for each unit of `ticklength`.
_TICK_SCALE = 350
_POINTS_FOR_A_TICK = {"x": 22, "y": 12, "z": 12}


def draw_axes(axes: Node, target: Any, *, is_window: bool) -> None:
    painter = Painter(axes, target, is_window=is_window)
    spans = painter.spans
    target.set_autoscale_on(False)
    for name in spans:
        if axes[name + "scale"] == "log":
            getattr(target, f"set_{name}scale")("log")
    painter.paint()
    for name, span in spans.items():
        _draw_axis(axes, target, name, span, is_window)
    (_frame_3d if painter.is_3d else _frame_2d)(axes, target, spans)
    if axes["visible"] == "off":
        target.set_axis_off()
    for role, node in axes.attached.items():
        if node["visible"] == "off":
            continue
        if role == "legend":
            _draw_legend(node, painter)
        elif role == "colorbar":
            _draw_colorbar(node, painter)
        elif "position" in node.properties and not painter.is_3d:
            painter.text(part("text", _PLACED_LABELS.get(role, {}) | node.properties))
        elif hasattr(target, f"set_{role}"):
            getattr(target, f"set_{role}")(styles.string_of(node), **_label_style(axes, node, role))


def _label_style(axes: Node, label: Node, role: str) -> Keywords:
    """Labels follow the axes in what they have not set themselves."""
    style = styles.font_style(label)
    own, is_title = label.properties, role == "title"
    if "fontsize" not in own:
        multiplier = axes["titlefontsizemultiplier" if is_title else "labelfontsizemultiplier"]
        style["fontsize"] = FONT_SCALE * axes["fontsize"] * multiplier
    if is_title and "fontweight" not in own:
        style["fontweight"] = axes["titlefontweight"]
    if "rotation" in own:
        style["rotation"] = own["rotation"]
    if "fontname" not in own and "fontfamily" in (inherited := styles.font_style(axes)):
        style["fontfamily"] = inherited["fontfamily"]
    if box := styles.text_style(label).get("bbox"):
        style["bbox"] = box
    color = label["color"] if is_title or "color" in own else axes[role[0] + "color"]
    return style | {"color": color_or(color, "black")}


def _draw_axis(axes: Node, target: Any, name: str, span: limits.Span, is_window: bool) -> None:
    axis = getattr(target, name + "axis")
    places = limits.ticks(axes, name, span)
    is_linear = axes[name + "scale"] == "linear"
    is_automatic = axes[name + "tick"] is None and axes[name + "ticklabel"] is None
    if is_automatic:
        places = _thinned(places, target, name)
    if is_automatic and is_linear and is_window:
        # Ticks must follow when the user zooms.
        axis.set_major_locator(MaxNLocator(max(len(places) - 1, 2), steps=[1, 2, 5, 10]))
    else:
        axis.set_ticks(places, _tick_texts(axes, name, places))
    getattr(target, f"set_{name}lim")(span[::-1] if axes[name + "dir"] == "reverse" else span)
    has_minor_grid = axes[name + "minorgrid"] == "on" or (
        not is_linear and axes[name + "grid"] == "on"
    )
    if is_linear and (has_minor_grid or axes[name + "minortick"] == "on"):
        axis.set_minor_locator(AutoMinorLocator())
    axis.set_tick_params(
        which="both",
        direction={"both": "inout"}.get(axes["tickdir"], axes["tickdir"]),
        colors=color_or(axes[name + "color"], "black"),
        labelsize=FONT_SCALE * axes["fontsize"],
        labelrotation=axes[name + "ticklabelrotation"],
    )
    axis.set_tick_params(which="minor", label1On=False)
    axis.set_tick_params(length=_TICK_SCALE * axes["ticklength"][0])
    for label in axis.get_ticklabels():
        label.set(**styles.font_style(axes))
    if limits.is_3d(axes):
        return
    if axes[name + "grid"] == "on":
        color, alpha = color_or(axes["gridcolor"], "black"), min(axes["gridalpha"], 1)
        axis.grid(color=color, alpha=alpha, linestyle=axes["gridlinestyle"], linewidth=0.75)
    if has_minor_grid:
        color, alpha = color_or(axes["minorgridcolor"], "black"), min(axes["minorgridalpha"], 1)
        dashes = axes["minorgridlinestyle"]
        axis.grid(which="minor", color=color, alpha=alpha, linestyle=dashes, linewidth=0.75)


def _tick_texts(axes: Node, name: str, places: Floats) -> list[str]:
    labels = limits.tick_labels(axes, name, places) or [""]
    interpreter = axes["ticklabelinterpreter"]
    return [shown_text(labels[at % len(labels)], interpreter) for at in range(len(places))]


def _thinned(places: Floats, target: Any, name: str) -> Floats:
    """Every second or third tick, in a subplot too small for all their labels."""
    box = target.get_window_extent()
    room = (box.width if name == "x" else box.height) * 72 / target.figure.dpi
    stride = int(np.ceil((len(places) - 1) * _POINTS_FOR_A_TICK[name] / max(room, 1))) or 1
    # A stride that reaches the last tick keeps both ends labelled.
    stride = next((s for s in range(stride, len(places)) if (len(places) - 1) % s == 0), stride)
    return places[int(abs(places).argmin()) % stride :: stride] if len(places) > 3 else places


def _frame_2d(axes: Node, target: Any, spans: dict[str, limits.Span]) -> None:
    target.set_facecolor(color_or(axes["color"], "white"))
    target.set_axisbelow(axes["layer"] == "bottom")
    is_boxed = axes["box"] == "on"
    # A line that runs along the frame must show.
    if all(node.kind in ("line", "stair", "stem", "text") for node in axes.children):
        target.spines[:].set_zorder(0.8)
    for name, usual, other in (("x", "bottom", "top"), ("y", "left", "right")):
        side = other if axes[name + "axislocation"] == other else usual
        axis = getattr(target, name + "axis")
        axis.set_label_position(side)
        for each in (usual, other):
            is_shown = is_boxed or each == side
            axis.set_tick_params(which="both", **{each: is_shown})
            axis.set_tick_params(**{"label" + each: each == side})
            color = color_or(axes[name + "color"], "black")
            target.spines[each].set(visible=is_shown, color=color, lw=styles.line_width(axes))
        if axes[name + "axislocation"] == "origin":
            target.spines[usual].set_position("zero")
    if _is_ratio(ratio := axes["dataaspectratio"]):
        target.set_aspect(ratio[0] / ratio[1])
    elif _is_ratio(ratio := axes["plotboxaspectratio"]):
        target.set_box_aspect(ratio[1] / ratio[0])


def _is_ratio(ratio: Floats) -> bool:
    return ratio is not None and bool(((ratio > 0) & np.isfinite(ratio)).all())


def _frame_3d(axes: Node, target: Any, spans: dict[str, limits.Span]) -> None:
    azimuth, elevation = axes["view"]
    target.view_init(elevation, azimuth - 90)
    target.set_proj_type("ortho" if axes["projection"] == "orthographic" else "persp")
    target.grid(axes["xgrid"] == "on")
    for axis in (target.xaxis, target.yaxis, target.zaxis):
        axis.set_pane_color((1, 1, 1, 0))
        axis.set_tick_params(pad=1)
    if _is_ratio(ratio := axes["dataaspectratio"]):
        target.set_box_aspect(np.ptp(list(spans.values()), axis=1) / ratio)
    else:
        ratio = axes["plotboxaspectratio"]
        target.set_box_aspect(ratio if _is_ratio(ratio) else None, zoom=0.95)


def _draw_legend(key: Node, painter: Painter) -> None:
    entries = legend_entries(key)
    if not entries:
        return
    compass = key["location"].removesuffix("outside")
    place: Keywords
    if key["position"] is not None:
        place = {"loc": "center", "bbox_to_anchor": tuple(key["position"])}
        place["bbox_transform"] = painter.target.figure.transFigure
    elif compass != key["location"]:
        corner, anchor = _OUTSIDE.get(compass, ("upper left", (1, 1)))
        place = {"loc": corner, "bbox_to_anchor": anchor}
    else:
        vertical = {"north": "upper", "south": "lower"}.get(compass[:5], "center")
        horizontal = {"east": "right", "west": "left"}.get(compass[-4:], "center")
        place = {"loc": "best" if compass in ("best", "none") else f"{vertical} {horizontal}"}
    is_row = key["orientation"] == "horizontal"
    drawn = painter.target.legend(
        [painter.sample(node) for node, _ in entries],
        [shown_text(name, key["interpreter"]) for _, name in entries],
        ncols=len(entries) if is_row else max(int(key["numcolumns"]), 1),
        fontsize=FONT_SCALE * key.properties.get("fontsize", 0.9 * painter.axes["fontsize"]),
        labelcolor=color_or(key["textcolor"], "black"),
        frameon=key["box"] == "on",
        facecolor=color_or(key["color"], "white"),
        edgecolor=color_or(key["edgecolor"], "black"),
        framealpha=None,
        fancybox=False,
        markerfirst=key["textposition"] == "right",
        **place,
    )
    drawn.get_frame().set(linewidth=styles.line_width(key), alpha=None)
    drawn.set_in_layout(key["position"] is None)
    for text in drawn.get_texts():
        text.set(**styles.font_style(key) | {"fontsize": text.get_fontsize()})
    if heading := key.attached.get("title"):
        drawn.set_title(styles.string_of(heading))


def _draw_colorbar(scale: Node, painter: Painter) -> None:
    side = _SIDES.get(scale["location"].removesuffix("outside"), "right")
    figure, name = painter.target.figure, "y" if side in ("left", "right") else "x"
    place: Keywords = {"ax": painter.target}
    if scale["position"] is not None:
        place = {"cax": figure.add_axes(abs(limits.position(scale)))}
    bar = figure.colorbar(painter.palette, location=side, **place)
    bar.ax.tick_params(direction="in", labelsize=FONT_SCALE * scale["fontsize"])
    span = limits.limits(scale, name)
    places = limits.ticks(scale, name, span) if scale["ticks"] is None else scale["ticks"]
    bar.set_ticks(places, labels=_tick_texts(scale, name, places))
    getattr(bar.ax, f"set_{name}lim")(span[::-1] if scale[name + "dir"] == "reverse" else span)
    for role, label in scale.attached.items():
        write = bar.ax.set_title if role == "title" else bar.set_label
        write(styles.string_of(label), **styles.font_style(label))
