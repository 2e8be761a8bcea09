"""Limits, ticks and the look of axes."""

from __future__ import annotations

import re

import numpy as np

from pyoctlike.library.arguments.reading import number_argument, real_array
from pyoctlike.library.define import Body, builtin, command
from pyoctlike.library.graphics import limits
from pyoctlike.library.graphics.handles import held_value, set_mode
from pyoctlike.library.graphics.objects import Node, create, remove
from pyoctlike.library.graphics.properties import (
    BLACK,
    LOCATIONS,
    Floats,
    Held,
    Properties,
    as_result,
    parsed,
)
from pyoctlike.library.graphics.reading import (
    Arguments,
    is_data,
    nodes_of,
    read_properties,
    target_axes,
    without_word,
    word_of,
)
from pyoctlike.values import Cell, OctaveError, Value, invalid_call, unsupported, warn

VIEW_3D = np.array([-37.5, 30.0])
TIGHT = {axis + "limitmethod": "tight" for axis in "xyz"}
EQUAL = {"dataaspectratio": np.ones(3)}
_FREE = {axis + "lim": None for axis in "xyz"}
_AXIS_WORDS: dict[str, Properties] = {
    "on": {"visible": "on"},
    "off": {"visible": "off"},
    "ij": {"ydir": "reverse"},
    "xy": {"ydir": "normal"},
    "square": {"dataaspectratio": None, "plotboxaspectratio": np.ones(3)},
    "normal": {"dataaspectratio": None, "plotboxaspectratio": None},
    "vis3d": {"plotboxaspectratio": np.ones(3)},
    "fill": {},
    "image": EQUAL | TIGHT | _FREE | {"plotboxaspectratio": None},
    "tight": TIGHT | _FREE,
    "padded": dict.fromkeys(TIGHT, "padded") | _FREE,
    "tickaligned": dict.fromkeys(TIGHT, "tickaligned") | _FREE,
    "auto": dict.fromkeys(TIGHT, "tickaligned") | _FREE,
    "nolabel": {axis + "ticklabel": [] for axis in "xyz"},
}


@command(numpy="axis")
def axis(*arguments: Value) -> Floats | None:
    """axis([x1 x2 y1 y2 ...]), axis equal, axis off, ..., limits = axis(): limits and look."""
    axes, rest = target_axes(arguments)
    if not rest:
        names = "xyz" if limits.is_3d(axes) else "xy"
        return np.hstack([limits.limits(axes, name) for name in names])[None]
    for argument in rest:
        if is_data(argument):
            _set_limits(axes, real_array(argument, "axis").ravel(order="F"))
        else:
            _apply_word(axes, word_of(argument))
    return None


def _set_limits(axes: Node, ends: Floats) -> None:
    if ends.size not in (2, 4, 6, 8):
        raise OctaveError("axis: LIMITS vector must have 2, 4, 6, or 8 elements")
    for at in range(0, ends.size, 2):
        if ends[at] >= ends[at + 1]:
            raise OctaveError(f"axis: LIMITS({at + 1}) must be less than LIMITS({at + 2})")
    axes.update(dict(zip(("xlim", "ylim", "zlim", "clim"), ends.reshape(-1, 2), strict=False)))


def _apply_word(axes: Node, word: str) -> None:
    if word in _AXIS_WORDS:
        axes.update(_AXIS_WORDS[word])
    elif word == "equal":
        width, height = limits.position(axes)[2:] * limits.unit_scale(axes, "pixels")[2:]
        box = np.ones(3) if limits.is_3d(axes) else np.array([width, height, min(width, height)])
        axes.update(EQUAL, plotboxaspectratio=box)
    elif word == "manual":
        for name in "xyz":
            set_mode(axes, name + "lim", "manual")
    elif match := re.fullmatch(r"(auto|tic|label) ?([xyz]*)", word):
        kind, chosen = match[1], match[2] or "xyz"
        for name in "xyz":
            if name in chosen:
                axes.update({name + {"auto": "lim", "tic": "tick"}.get(kind, "ticklabel"): None})
            elif kind != "auto":
                axes.update(
                    {name + "tick": np.zeros(0)} if kind == "tic" else {name + "ticklabel": []}
                )
    else:
        warn(f"axis: unknown option '{word}'")


def _accessor(caller: str, name: str, what: str) -> tuple[Body, str]:
    def body(*arguments: Value) -> Held:
        axes, rest = target_axes(arguments)
        if not rest:
            return as_result(held_value(axes, name))
        word = word_of(rest[0])
        if len(rest) > 1:
            if not name.endswith("label"):
                raise invalid_call(caller)
            rest = [Cell(rest)]
        elif word == "mode":
            return held_value(axes, name + "mode")
        if word in ("auto", "manual"):
            set_mode(axes, name, word)
        elif word in ("tight", "padded", "tickaligned") and name in _FREE:
            axes.update({name: None, name + "itmethod": word})
        else:
            _set_given(axes, name, rest[0], caller)
        return None

    return body, f'{caller}(), {caller}(values), {caller}("auto"): gets or sets {what}.'


def _set_given(axes: Node, name: str, value: Value, caller: str) -> None:
    if name.endswith("lim"):
        if not is_data(value) or value.array.size != 2:
            raise OctaveError(f"{caller}: LIMITS must be a 2-element vector")
        if value.array.item(0).real >= value.array.item(1).real:
            raise OctaveError(f"{caller}: axis limits must be increasing")
    axes.update({name: parsed("axes", name, value)})
    if name.endswith("label"):
        set_mode(axes, name.removesuffix("label"), "manual")


xlim = command(
    "xlim", *_accessor("xlim", "xlim", "the limits of the x axis"), numpy="setting plt.xlim"
)
ylim = command(
    "ylim", *_accessor("ylim", "ylim", "the limits of the y axis"), numpy="setting plt.ylim"
)
zlim = command(
    "zlim",
    *_accessor("zlim", "zlim", "the limits of the z axis"),
    numpy="setting plt.gca().set_zlim",
)
xticks = command(
    "xticks", *_accessor("xticks", "xtick", "the ticks of the x axis"), numpy="setting plt.xticks"
)
yticks = command(
    "yticks", *_accessor("yticks", "ytick", "the ticks of the y axis"), numpy="setting plt.yticks"
)
zticks = command("zticks", *_accessor("zticks", "ztick", "the ticks of the z axis"))
xticklabels = command(
    "xticklabels", *_accessor("xticklabels", "xticklabel", "the x tick labels"), numpy="tick_labels"
)
yticklabels = command(
    "yticklabels", *_accessor("yticklabels", "yticklabel", "the y tick labels"), numpy="tick_labels"
)
zticklabels = command("zticklabels", *_accessor("zticklabels", "zticklabel", "the z tick labels"))
caxis = command(
    "caxis",
    *_accessor("caxis", "clim", "the values at the colormap's ends"),
    numpy="setting plt.clim",
)
clim = command(
    "clim",
    *_accessor("clim", "clim", "the values at the colormap's ends"),
    numpy="setting plt.clim",
)
daspect = command(
    "daspect", *_accessor("daspect", "dataaspectratio", "the ratio of the data units")
)
pbaspect = command(
    "pbaspect", *_accessor("pbaspect", "plotboxaspectratio", "the ratio of the box's sides")
)


def _switch(arguments: Arguments, is_on: bool, caller: str) -> str:
    """The state that is asked for; with no argument, the opposite of the present one."""
    state = word_of(arguments[0]) if arguments else "off" if is_on else "on"
    if len(arguments) > 1 or state not in ("on", "off"):
        raise invalid_call(caller)
    return state


@command(numpy="switch plt.grid")
def grid(*arguments: Value) -> None:
    """grid on, grid off, grid minor, grid(): grid lines."""
    axes, rest = target_axes(arguments)
    is_minor, rest = without_word(rest, "minor")
    name = "minorgrid" if is_minor else "grid"
    state = _switch(rest, axes["x" + name] == "on", "grid")
    names = ("grid", "minorgrid") if state == "off" and not is_minor else (name,)
    axes.update({letter + each: state for letter in "xyz" for each in names})


@command(numpy="switch plt.box")
def box(*arguments: Value) -> None:
    """box on, box off, box(): the frame around the axes."""
    axes, rest = target_axes(arguments)
    axes.update(box=_switch(rest, axes["box"] == "on", "box"))


def _view(*arguments: Value, nargout: int) -> Held | tuple[float, ...]:
    axes, rest = target_axes(arguments)
    if not rest:
        return tuple(axes["view"].tolist()) if nargout > 1 else as_result(axes["view"])
    angles = np.hstack([real_array(each, "view").ravel() for each in rest])
    if angles.size == 1 and angles[0] in (2, 3):
        angles = VIEW_3D if angles[0] == 3 else np.array([0.0, 90.0])
    elif angles.size == 3:
        x, y, z = angles
        angles = np.degrees(
            [np.arctan2(x, 0.0 - y) if x or y else 0, np.arctan2(z, np.hypot(x, y))]
        )
    if angles.size != 2 or not np.isfinite(angles).all():
        raise invalid_call("view")
    axes.update(view=angles)
    return None


view = command(
    "view",
    _view,
    "view(azimuth, elevation), view(2), view(3), view(): the viewpoint.",
    numpy="view",
)


@command(numpy="nothing")
def shading(*arguments: Value) -> None:
    """shading flat, shading interp, shading faceted: how surfaces and patches are coloured."""
    axes, rest = target_axes(arguments)
    if len(rest) != 1:
        raise invalid_call("shading")
    mode = word_of(rest[0])
    if mode not in ("flat", "interp", "faceted"):
        raise OctaveError(f'shading: Invalid MODE "{mode}"')
    for node in axes.children:
        if node.kind in ("surface", "patch") and str(node["facecolor"]) in ("flat", "interp"):
            face = "interp" if mode == "interp" else "flat"
            node.update(facecolor=face, edgecolor=BLACK if mode == "faceted" else "none")


@command(numpy="pyplot plt.colorbar()")
def colorbar(*arguments: Value) -> float | None:
    """colorbar(), colorbar(location), colorbar off: a scale of the colormap beside the axes."""
    _, rest = without_word(arguments, "peer")
    axes, rest = target_axes(rest)
    word = word_of(rest[0]) if rest else ""
    if word in ("off", "delete", "hide"):
        if "colorbar" in axes.attached:
            remove(axes.attached["colorbar"])
        return None
    is_place = word in LOCATIONS
    properties = read_properties("colorbar", rest[is_place:], "colorbar")
    place = {"location": word} if is_place else {}
    return create("colorbar", axes, place | properties, "colorbar").handle


def _turn_labels(arguments: tuple[Value, ...], axis: str) -> float | None:
    axes, rest = target_axes(arguments)
    name = f"{axis}ticklabelrotation"
    if rest:
        axes.update({name: number_argument(rest[0], f"{axis}tickangle", "ANGLE")})
    return None if rest else axes[name]


@builtin
def xtickangle(*arguments: Value) -> float | None:
    """xtickangle(), xtickangle(degrees): gets or sets the slant of the x tick labels."""
    return _turn_labels(arguments, "x")


@builtin
def ytickangle(*arguments: Value) -> float | None:
    """ytickangle(), ytickangle(degrees): gets or sets the slant of the y tick labels."""
    return _turn_labels(arguments, "y")


@command
def linkaxes(handles: Value, which: Value | None = None) -> None:
    """linkaxes(handles), linkaxes(handles, "x"), linkaxes(handles, "off"): shares the limits."""
    group = nodes_of(handles, "linkaxes")
    if any(each.kind != "axes" for each in group):
        raise OctaveError("linkaxes: HAX must be a vector of axes handles")
    letters = "xy" if which is None else word_of(which)
    if letters not in ("x", "y", "xy", "off"):
        raise OctaveError(f"linkaxes: unrecognized OPTSTR '{letters}'")
    for axes in group:
        for name, former in axes.links.items():
            if former[0] is not axes:
                axes.properties[name] = held_value(axes, name)
            former.remove(axes)
        axes.links = {}
    for name in (letter + "lim" for letter in letters.removeprefix("off")):
        shared = list(group)
        for axes in group:
            axes.links[name] = shared
            axes.update({name: group[0][name]})


@command
def zoom(*arguments: Value) -> None:
    """zoom(factor): narrows the limits about their middle. `zoom on` is left to the toolbar."""
    rest = arguments[len(arguments) > 1 :]
    if rest and is_data(rest[0]):
        factor = real_array(rest[0], "zoom").ravel()
        if factor.size not in (1, 2) or not ((factor > 0) & (factor < np.inf)).all():
            raise OctaveError("zoom: FACTOR must be greater than 1")
        axes, _ = target_axes(())
        for name, each in zip("xy", np.broadcast_to(factor, 2), strict=True):
            ends = np.array(limits.limits(axes, name))
            axes.update({name + "lim": ends.mean() + (ends - ends.mean()) / each})
    elif rest and word_of(rest[0]) == "out":
        raise unsupported("zoom out")
