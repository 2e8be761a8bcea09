"""The kinds of graphics objects, their properties, and the values that those take.

A property is held as a str, a list of str, a float, an ndarray or, for user data, a value.
"""

from __future__ import annotations

import os
import re
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import is_empty, real_array, texts_argument
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    elements,
    has_numbers,
    rows_of,
    unsupported,
)

Floats = NDArray[np.float64]
Held = str | list[str] | float | Floats | Value | None
Properties = dict[str, Any]

NOTHING = np.zeros((0, 0))
PIXELS_IN = {"pixels": 1.0, "points": 96 / 72, "inches": 96.0, "centimeters": 96 / 2.54}
COLOR_ORDER = np.array(
    [
        [0, 0.447, 0.741],
        [0.85, 0.325, 0.098],
        [0.929, 0.694, 0.125],
        [0.494, 0.184, 0.556],
        [0.466, 0.674, 0.188],
        [0.301, 0.745, 0.933],
        [0.635, 0.078, 0.184],
    ]
)
_COLOR_NAMES = ("black", "blue", "green", "cyan", "red", "magenta", "yellow", "white")
COLORS = {
    spelling: np.array([bits >> 2, bits >> 1 & 1, bits & 1], float)
    for bits, names in enumerate(zip("kbgcrmyw", _COLOR_NAMES, strict=True))
    for spelling in names
}
BLACK, WHITE, _DARK_GRAY = COLORS["k"], COLORS["w"], np.full(3, 0.15)


def _all(names: str, default: object) -> Properties:
    return dict.fromkeys(names.split(), default)


def _each_axis(**defaults: object) -> Properties:
    return {axis + name: value for axis in "xyz" for name, value in defaults.items()}


# These concern the mouse, the keyboard, the window or the page, and so are only held.
_HELD_ONLY: dict[str, Properties] = {
    "any": _all("buttondownfcn contextmenu uicontextmenu userdata", NOTHING)
    | _all("hittest interruptible selectionhighlight", "on")
    | {"busyaction": "queue", "pickableparts": "visible", "selected": "off"},
    "figure": _all("keypressfcn keyreleasefcn resizefcn sizechangedfcn", NOTHING)
    | _all("windowbuttondownfcn windowbuttonmotionfcn windowbuttonupfcn", NOTHING)
    | _all("windowkeypressfcn windowkeyreleasefcn windowscrollwheelfcn", NOTHING)
    | _all("doublebuffer graphicssmoothing resize", "on")
    | _all("windowstate windowstyle", "normal")
    | {"dockcontrols": "off", "filename": "", "menubar": "figure", "pointer": "arrow"}
    | {"renderer": "opengl", "toolbar": "auto", "paperorientation": "portrait"}
    | {"papersize": np.array([8.5, 11]), "papertype": "usletter"},
    "axes": _all("activepositionproperty positionconstraint", "outerposition")
    | {"looseinset": np.array([0.13, 0.11, 0.095, 0.075])},
    "data": _each_axis(datasource="") | {"erasemode": "normal"},
    "text": {"editing": "off", "fontsmoothing": "on"},
}
# Any other value of these is refused.
_FIXED: Properties = _all("createfcn deletefcn", NOTHING) | {
    "alphadatamapping": "none",
    "closerequestfcn": "closereq",
    "fontunits": "points",
    "integerhandle": "on",
}


def _fixed(names: str) -> Properties:
    return {name: _FIXED[name] for name in names.split()}


_ANY = _HELD_ONLY["any"] | _fixed("createfcn deletefcn") | {"tag": ""}
_ANY |= _all("visible handlevisibility clipping", "on")
_FONT = _HELD_ONLY["text"] | _fixed("fontunits") | _all("fontweight fontangle", "normal")
_FONT |= {"fontsize": 10.0, "fontname": "*", "interpreter": "tex"}
_LIT: Properties = {
    "facelighting": "flat",
    "edgelighting": "none",
    "backfacelighting": "reverselit",
}
_LIT |= {"ambientstrength": 0.3, "diffusestrength": 0.6, "specularstrength": 0.9}
_LIT |= {"specularexponent": 10.0, "specularcolorreflectance": 1.0}
_STROKE = {"linestyle": "-", "linewidth": 0.5}
_DATA = _ANY | _HELD_ONLY["data"] | _STROKE | _each_axis(data=NOTHING, liminclude="on")
_DATA |= {"displayname": "", "linejoin": "round"}
_MARKED = _DATA | {
    "marker": "none",
    "markersize": 6.0,
    "markeredgecolor": "auto",
    "markerfacecolor": "none",
}
_LINE = _MARKED | {"color": BLACK}
_MAPPED = {"cdata": NOTHING, "cdatamapping": "scaled"}
_FACES = _MARKED | _MAPPED | _LIT | {"facecolor": "flat", "edgecolor": BLACK}
_FACES |= _all("facealpha edgealpha", 1.0)
_BASE = {"basevalue": 0.0, "showbaseline": "on"}
_AXES = (
    _ANY
    | _FONT
    | _HELD_ONLY["axes"]
    | _each_axis(lim=None, tick=None, ticklabel=None, scale="linear", dir="normal", grid="off")
    | _each_axis(minorgrid="off", minortick="off", color=_DARK_GRAY, limitmethod="tickaligned")
    | _each_axis(ticklabelrotation=0.0)
    | _all("clim dataaspectratio plotboxaspectratio position outerposition colormap", None)
    | {"box": "off", "color": WHITE, "linewidth": 0.5, "nextplot": "replace", "tickdir": "in"}
    | {"colororder": COLOR_ORDER, "colororderindex": 1.0, "view": np.array([0.0, 90.0])}
    | {"gridalpha": 0.15, "gridcolor": _DARK_GRAY, "gridlinestyle": "-", "units": "normalized"}
    | {"xaxislocation": "bottom", "yaxislocation": "left", "ticklabelinterpreter": "tex"}
    | {"minorgridalpha": 0.25, "minorgridcolor": np.full(3, 0.1), "minorgridlinestyle": ":"}
    | {"layer": "bottom", "projection": "orthographic", "ticklength": np.array([0.01, 0.025])}
    | {"linestyleorder": "-", "linestyleorderindex": 1.0}
    | {"titlefontweight": "bold", "titlefontsizemultiplier": 1.1, "labelfontsizemultiplier": 1.1}
)

# None stands for a value that is worked out when needed; its `...mode` is then "auto".
DEFAULTS: dict[str, Properties] = {
    "root": _ANY | {"screensize": np.array([1.0, 1, 1920, 1080]), "units": "pixels"},
    "figure": _ANY
    | _HELD_ONLY["figure"]
    | _fixed("closerequestfcn integerhandle")
    | {"inverthardcopy": "on", "paperposition": None, "paperunits": "inches"}
    | {"color": WHITE, "colormap": None, "name": "", "numbertitle": "on", "nextplot": "add"}
    | {"position": np.array([300.0, 200, 560, 420]), "units": "pixels"},
    "axes": _AXES,
    "colorbar": _AXES | {"location": "eastoutside", "tag": "colorbar", "ticks": None},
    "legend": _ANY
    | _FONT
    | _STROKE
    | {"string": [], "location": "northeast", "orientation": "vertical", "numcolumns": 1.0}
    | {"autoupdate": "on", "textposition": "right", "position": None, "units": "normalized"}
    | {"box": "on", "color": WHITE, "edgecolor": _DARK_GRAY, "textcolor": BLACK, "tag": "legend"},
    "text": _ANY
    | _FONT
    | _STROKE
    | {"string": "", "position": np.zeros(3), "color": BLACK, "rotation": 0.0, "units": "data"}
    | {"horizontalalignment": "left", "verticalalignment": "middle", "margin": 3.0}
    | _all("backgroundcolor edgecolor", "none"),
    "line": _LINE,
    "stair": _LINE,
    "stem": _LINE | _BASE | {"marker": "o"},
    "errorbar": _LINE | _all("ldata udata xldata xudata", NOTHING),
    "quiver": _LINE
    | _all("udata vdata", NOTHING)
    | {"autoscale": "on", "autoscalefactor": 0.9, "showarrowhead": "on", "maxheadsize": 0.2},
    "arrow": _LINE | {"headstyle": "vback2", "headlength": 10.0, "headwidth": 10.0},
    "scatter": _MARKED
    | _MAPPED
    | {"marker": "o", "markeredgecolor": "flat", "sizedata": NOTHING}
    | _all("markerfacealpha markeredgealpha", 1.0),
    "patch": _FACES | _all("faces vertices facevertexcdata", NOTHING),
    "bar": _FACES | _BASE | {"barwidth": 0.8, "barlayout": "grouped", "horizontal": "off"},
    "area": _FACES | _BASE,
    "rectangle": _FACES
    | {"facecolor": "none", "position": np.array([0.0, 0, 1, 1]), "curvature": np.zeros(2)},
    "surface": _FACES | {"meshstyle": "both"},
    "light": _ANY | {"color": WHITE, "position": np.array([1.0, 0, 1]), "style": "infinite"},
    "image": _DATA
    | _MAPPED
    | _fixed("alphadatamapping")
    | {"alphadata": np.ones((1, 1)), "cdatamapping": "direct"},
    "contour": _DATA
    | _all("levellist contourmatrix", NOTHING)
    | {"linecolor": "auto", "fill": "off", "showtext": "off", "zlevelmode": "none"}
    | {"labelspacing": 144.0},
}
_GROUPS = "stair stem errorbar quiver arrow scatter bar area rectangle contour"
TYPES = {kind: kind for kind in DEFAULTS} | _all(_GROUPS, "hggroup")
TYPES |= _all("legend colorbar", "axes")

_COMPASS = "north south east west northeast northwest southeast southwest best"
LOCATIONS = [place + side for side in ("", "outside") for place in _COMPASS.split()] + ["none"]
_CHOICES = {
    "linestyle": ["-", "--", ":", "-.", "none"],
    "marker": [*"+o*.x|_sd^v><ph", "square", "diamond", "pentagram", "hexagram", "none"],
    "nextplot": ["add", "replace", "replacechildren", "new"],
    "fontweight": ["normal", "bold"],
    "fontangle": ["normal", "italic", "oblique"],
    "interpreter": ["tex", "latex", "none"],
    "horizontalalignment": ["left", "center", "right"],
    "verticalalignment": ["top", "cap", "middle", "baseline", "bottom"],
    "handlevisibility": ["on", "off", "callback"],
    "tickdir": ["in", "out", "both"],
    "location": LOCATIONS,
    "orientation": ["vertical", "horizontal"],
    "layer": ["bottom", "top"],
    "linejoin": ["round", "miter", "chamfer"],
    "meshstyle": ["both", "row", "column"],
    "projection": ["orthographic", "perspective"],
    "style": ["infinite", "local"],
    "textposition": ["left", "right"],
    "barlayout": ["grouped", "stacked"],
    "units": ["data", "normalized", "characters", *PIXELS_IN],
    "paperunits": ["normalized", "inches", "centimeters", "points"],
    **_all("facelighting edgelighting", ["none", "flat", "gouraud", "phong"]),
    "cdatamapping": ["scaled", "direct"],
    "xaxislocation": ["bottom", "top", "origin"],
    "yaxislocation": ["left", "right", "origin"],
    **_each_axis(scale=["linear", "log"], dir=["normal", "reverse"]),
    **_each_axis(limitmethod=["tickaligned", "tight", "padded"]),
}
_CHOICES["gridlinestyle"] = _CHOICES["minorgridlinestyle"] = _CHOICES["linestyle"]
_CHOICES["titlefontweight"] = _CHOICES["fontweight"]
_SYNONYMS = {
    ("axes", "innerposition"): "position",
    ("figure", "innerposition"): "position",
    ("figure", "outerposition"): "position",
}
_ALL_HELD_ONLY = frozenset(name for group in _HELD_ONLY.values() for name in group)
# Words that Octave takes, and that would have no effect here.
_REFUSED_WORDS = {
    ("figure", "nextplot"): ("new", "replace", "replacechildren"),
    ("text", "units"): ("characters", *PIXELS_IN),
    ("legend", "units"): ("data", "characters", *PIXELS_IN),
    **{(kind, "units"): ("data", "characters") for kind in ("root", "figure", "axes", "colorbar")},
}
_LENGTHS = _each_axis(lim=(2,)) | {
    "clim": (2,),
    "view": (2,),
    "ticklength": (2,),
    "curvature": (1, 2),
}
_LENGTHS |= _all("dataaspectratio plotboxaspectratio", (3,))


def color_named(name: str) -> Floats | None:
    """The red, green and blue of a name, a letter or `#rrggbb`, or None."""
    if re.fullmatch(r"#[0-9a-fA-F]{6}", name):
        return np.array(list(bytes.fromhex(name[1:]))) / 255
    return COLORS.get(name.lower())


def label_lines(value: Value, caller: str) -> list[str]:
    """The lines of text for a string, a char matrix, numbers, or a cell of those."""
    if isinstance(value, Cell):
        return [line for item in elements(value) for line in label_lines(item, caller) or [""]]
    if isinstance(value, Text):
        rows = rows_of(value)
        return [row.rstrip() for row in rows] if len(rows) > 1 else rows
    return [f"{number:.5g}" for number in real_array(value, caller).ravel(order="F")]


@cache
def _lacking() -> dict[str, list[str]]:
    """By kind, the properties that only Octave has."""
    with open(os.path.join(os.path.dirname(__file__), "lacking.txt"), encoding="utf-8") as file:
        paragraphs = [each.split() for each in file.read().split("\n\n")]
    return {kind.removesuffix(":"): names for kind, *names in paragraphs}


def full_name(kind: str, name: str, caller: str) -> str:
    """The property that `name` spells or, as in Octave, abbreviates."""
    known = DEFAULTS[kind]
    lowered = _SYNONYMS.get((kind, name.lower()), name.lower())
    if lowered in known or known.get(lowered.removesuffix("mode"), 0) is None:
        return lowered
    if lowered in _lacking().get(kind, ()):
        raise unsupported(f'the {TYPES[kind]} property "{lowered}"')
    matches = [each for each in known if each.startswith(lowered)]
    if len(matches) != 1:
        problem = "ambiguous" if matches else "unknown"
        raise OctaveError(f"{caller}: {problem} {TYPES[kind]} property {name}")
    return matches[0]


def parsed(kind: str, name: str, value: Value) -> Held:
    """What is held for a property when the user gives `value`."""
    default = DEFAULTS[kind][name]
    if name in _ALL_HELD_ONLY:
        return value.copy()
    if name in _FIXED:
        if is_empty(value) or (isinstance(value, Text) and str(value).lower() == str(default)):
            return default
        raise unsupported(f'setting the {TYPES[kind]} property "{name}"')
    if name == "linestyleorder":
        specs = "|".join(label_lines(value, "set")).split("|")
        return specs if len(specs) > 1 else specs[0]
    if name.endswith("color"):
        return _color(name, value)
    if name == "string" or name.endswith("ticklabel"):
        lines = label_lines(value, "set")
        if name == "string":
            return "".join(lines) if len(lines) < 2 and not isinstance(value, Cell) else lines
        return lines[0].split("|") if isinstance(value, Text) and len(lines) == 1 else lines
    if isinstance(default, str):
        word = _word(name, value, default)
        if word in _REFUSED_WORDS.get((kind, name), ()):
            raise unsupported(f'the value "{word}" of the {TYPES[kind]} property "{name}"')
        return word
    if not has_numbers(value) or isinstance(value, Text):
        shape = "double" if isinstance(default, float) else "array"
        raise OctaveError(f'set: invalid value for {shape} property "{name}"')
    return _numeric(kind, name, value, default)


def _numeric(kind: str, name: str, value: Value, default: Held) -> float | Floats:
    if name == "cdata" and kind == "image":
        return value.array.real.copy()
    array = real_array(value, "set")
    if isinstance(default, float):
        if array.size != 1 or not (name in _SIGNED or 0 <= array.item() < np.inf):
            raise OctaveError(f'set: invalid value for double property "{name}"')
        return array.item()
    if name in ("colororder", "colormap"):
        if array.ndim != 2 or array.shape[1] != 3 or not array.size:
            raise OctaveError(f'set: invalid value for array property "{name}"')
        return array
    lengths = _LENGTHS.get(name)
    if name.endswith("position"):
        lengths = {"text": (2, 3), "light": (3,)}.get(kind, (4,))
    if lengths and array.size not in lengths:
        raise OctaveError(f'set: invalid value for array property "{name}"')
    if kind == "text" and array.size == 2:
        return np.append(array, 0.0)
    return array.ravel() if lengths or name.endswith(("tick", "ticks")) else array


_SIGNED = {"rotation", "basevalue", *_each_axis(ticklabelrotation=0)}


def _color(name: str, value: Value) -> str | Floats:
    if isinstance(value, Text):
        word = str(value).lower()
        color = word if word in ("none", "auto", "flat", "interp") else color_named(word)
        if color is None:
            raise OctaveError(f'invalid value for color property "{name}" (value = {value})')
        return color
    if has_numbers(value) and value.array.size == 3:
        color = real_array(value, "set").ravel()
        if ((color >= 0) & (color <= 1)).all():
            return color
    raise OctaveError(f'invalid value for color property "{name}"')


def _word(name: str, value: Value, default: str) -> str:
    choices = _CHOICES.get(name) or (["on", "off"] if default in ("on", "off") else None)
    if choices is None:
        return "" if is_empty(value) else texts_argument(value, "set", name)[0]
    if has_numbers(value) and not isinstance(value, Text) and "on" in choices:
        return "on" if value.array.any() else "off"
    word = texts_argument(value, "set", name)[0].lower()
    matches = [word] if word in choices else [each for each in choices if each.startswith(word)]
    if len(matches) != 1:
        raise OctaveError(f'set: invalid value for radio property "{name}" (value = {word})')
    return matches[0]


def as_result(held: Held) -> Held:
    """What `get` gives for a held value."""
    if isinstance(held, list):
        return Cell(held, (len(held), 1) if held else (0, 0))
    if isinstance(held, np.ndarray):
        return np.array(held, ndmin=2) if held.size else NOTHING.copy()
    return held.copy() if isinstance(held, Value) else held
