"""Titles, labels, legends and annotations."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import Body, command
from pyoctlike.library.graphics.legends import listable
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_axes,
    current_figure,
    label_of,
    remove,
)
from pyoctlike.library.graphics.properties import (
    DEFAULTS,
    LOCATIONS,
    Floats,
    Held,
    Properties,
    label_lines,
    parsed,
)
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    data_count,
    handles_of,
    is_data,
    named_values,
    node_of,
    nodes_of,
    read_properties,
    split_axes,
    target_axes,
    word_of,
)
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    invalid_call,
    unsupported,
    warn,
)


def _set_label(owner: Node, role: str, arguments: Arguments, caller: str) -> float:
    if len(arguments) % 2 == 0:
        raise invalid_call(caller)
    properties = read_properties("text", arguments[1:], caller)
    label = label_of(owner, role)
    label.update(properties, string=parsed("text", "string", arguments[0]))
    return label.handle


def _labeller(role: str, what: str) -> tuple[Body, str]:
    def body(*arguments: Value) -> float:
        if arguments and (key := node_of(arguments[0], "legend")):
            return _set_label(key, role, arguments[1:], role)
        axes, rest = target_axes(arguments)
        return _set_label(axes, role, rest, role)

    return body, f"{role}(text), {role}(text, name, value, ...), {role}(h, ...): {what}."


title = command("title", *_labeller("title", "the title of the axes"), numpy="caption plt.title")
xlabel = command("xlabel", *_labeller("xlabel", "labels the x axis"), numpy="caption plt.xlabel")
ylabel = command("ylabel", *_labeller("ylabel", "labels the y axis"), numpy="caption plt.ylabel")
zlabel = command(
    "zlabel", *_labeller("zlabel", "labels the z axis"), numpy="caption plt.gca().set_zlabel"
)


@command(numpy="caption plt.suptitle")
def sgtitle(*arguments: Value) -> float:
    """sgtitle(text), sgtitle(text, name, value, ...): a title above all subplots."""
    figure = node_of(arguments[0], "figure") if len(arguments) > 1 else None
    rest = arguments[figure is not None :]
    return _set_label(figure or current_figure(), "title", rest, "sgtitle")


@command(numpy="text")
def text(*arguments: Value) -> Handles:
    """text(x, y, string), text(x, y, z, string), text(..., name, value): text at points."""
    axes, rest = split_axes(arguments)
    count = data_count(rest[:3])
    if count == 0:
        properties = read_properties("text", rest, "text")
        return create("text", axes or current_axes(), properties).handle
    if count == 1 or len(rest) == count:
        raise invalid_call("text")
    coordinates = [real_array(each, "text").ravel(order="F") for each in rest[:count]]
    if len({each.size for each in coordinates}) > 1:
        raise OctaveError("text: X, Y, and Z must have the same number of elements")
    points = np.column_stack([*coordinates, np.zeros(coordinates[0].size)][:3])
    strings: Sequence[Held] = [parsed("text", "string", rest[count])]
    if len(points) > 1:
        lines = label_lines(rest[count], "text") or [""]
        strings = lines * len(points) if len(lines) == 1 else lines
    if points.size and len(strings) != len(points):
        raise OctaveError("text: invalid combination of points and text strings")
    properties = read_properties("text", rest[count + 1 :], "text")
    axes = axes or current_axes()
    return handles_of(
        [
            create("text", axes, {"position": point, "string": string} | properties)
            for point, string in zip(points, strings, strict=False)
        ]
    )


_LEGEND_WORDS = {
    "show": {"visible": "on"},
    "on": {"visible": "on"},
    "hide": {"visible": "off"},
    "boxon": {"box": "on"},
    "boxoff": {"box": "off"},
    "left": {"textposition": "left"},
    "right": {"textposition": "right"},
}
_NUMBERED_PLACES = ("northeastoutside", "best", "northeast", "northwest", "southwest", "southeast")


@command(numpy="legend")
def legend(*arguments: Value) -> float | None:
    """legend(label, ...), legend(h, labels), legend(..., "location", place), legend off: a key."""
    axes, rest = split_axes(arguments)
    chosen = None
    if rest and is_data(rest[0]):
        chosen, rest = nodes_of(rest[0], "legend"), rest[1:]
        axes = axes or (chosen[0].ancestor("axes") if chosen else None)
    axes = axes or current_axes()
    key = axes.attached.get("legend")
    word = word_of(rest[0]) if len(rest) == 1 else ""
    if word == "off":
        if key:
            remove(key)
        return None
    if word == "toggle":
        word = "hide" if key and key["visible"] == "on" else "show"
    names, properties = ([], _LEGEND_WORDS[word]) if word in _LEGEND_WORDS else _read_legend(rest)
    if names or chosen or key is None:
        key = _new_legend(axes, listable(axes) if chosen is None else chosen, names, key)
    key.update(properties)
    return key.handle


def _read_legend(arguments: Arguments) -> tuple[list[str], Properties]:
    place = {}
    if len(arguments) > 1 and is_data(arguments[-1]) and word_of(arguments[-2]) not in _KNOWN:
        number = real_array(arguments[-1], "legend")
        if number.size != 1 or number.item() not in range(-1, 5):
            raise OctaveError("legend: invalid position specified")
        place, arguments = {"location": _NUMBERED_PLACES[int(number.item()) + 1]}, arguments[:-1]
    count = next(
        (at for at in range(len(arguments) - 1) if _starts_properties(arguments, at)),
        len(arguments),
    )
    if not all(isinstance(each, Text | Cell) for each in arguments[:count]):
        raise OctaveError("legend: expecting argument to be a string or a cell array of strings")
    names = [name for each in arguments[:count] for name in label_lines(each, "legend") or [""]]
    return names, place | read_properties("legend", arguments[count:], "legend")


_KNOWN = DEFAULTS["legend"].keys()


def _starts_properties(arguments: Arguments, at: int) -> bool:
    """A label may be spelled like a property, as in `legend("position", "velocity")`."""
    name, value = word_of(arguments[at]), arguments[at + 1]
    if name not in _KNOWN or (len(arguments) - at) % 2:
        return False
    if name == "location":
        return word_of(value) in LOCATIONS or at > 0
    try:
        parsed("legend", name, value)
    except OctaveError as error:
        return error.identifier == "pyoctlike:unsupported"
    return at > 0 or name not in ("string", "tag", "units", "fontname")


def _new_legend(axes: Node, nodes: list[Node], names: list[str], old: Node | None) -> Node:
    nodes = [node for node in nodes if "displayname" in DEFAULTS[node.kind]]
    if len(names) > len(nodes):
        warn("legend: ignoring extra labels")
    if not names:
        nodes = [node for node in nodes if node["displayname"]] or nodes
        names = [node["displayname"] or f"data{at}" for at, node in enumerate(nodes, 1)]
    nodes, names = nodes[: len(names)], names[: len(nodes)]
    for node, name in zip(nodes, names, strict=True):
        node.update(displayname=name)
    key = create("legend", axes, (old.properties if old else {}) | {"string": names}, "legend")
    key.layout["listed"] = [node.handle for node in nodes]
    return key


@command
def annotation(*arguments: Value) -> float:
    """annotation(kind, x, y), annotation(kind, [x y w h], ...): a mark in the figure's units.

    The kinds are line, arrow, doublearrow, textarrow, textbox, rectangle and ellipse.
    """
    figure = node_of(arguments[0], "figure") if arguments else None
    rest = arguments[figure is not None :]
    if not rest:
        raise invalid_call("annotation")
    shape, figure = word_of(rest[0]), figure or current_figure()
    count = data_count(rest[1:])
    given = [real_array(each, "annotation").ravel() for each in rest[1 : count + 1]]
    place = np.hstack(given) if given else np.array([0.3, 0.3, 0.1, 0.1])
    if place.size != 4:
        raise OctaveError("annotation: the position must be X and Y of 2 elements, or [X Y W H]")
    if count == 2:
        place = np.array([place[0], place[2], place[1] - place[0], place[3] - place[2]])
    pairs = named_values(rest[count + 1 :], "annotation")
    named = {name.lower(): value for name, value in pairs}
    return _annotate(figure, shape, place, named).handle


_ANNOTATION_KINDS = {
    **dict.fromkeys(("line", "arrow", "doublearrow"), ("arrow",)),
    **dict.fromkeys(("rectangle", "ellipse"), ("rectangle",)),
    "textbox": ("text",),
    "textarrow": ("arrow", "text"),
}


def _annotate(figure: Node, shape: str, place: Floats, named: dict[str, Value]) -> Node:
    if shape not in _ANNOTATION_KINDS:
        raise unsupported(f"annotation: the kind '{shape}'")
    if "position" in named:
        place = np.asarray(parsed("rectangle", "position", named.pop("position")))
    if shape in ("rectangle", "ellipse") and "color" in named:
        named["edgecolor"] = named.pop("color")
    for name, value in named.items():
        is_known = any(name in DEFAULTS[kind] for kind in _ANNOTATION_KINDS[shape])
        is_usual = (name, word_of(value)) in (("units", "normalized"), ("fitboxtotext", "on"))
        if (not is_known or name == "units") and not is_usual:
            raise unsupported(f'annotation: the property "{name}" of a {shape}')

    def add(kind: str, **own: Held) -> Node:
        given = {n: parsed(kind, n, value) for n, value in named.items() if n in DEFAULTS[kind]}
        node = create(kind, figure, own | given)
        node.layout["shape"] = shape
        return node

    x, y, width, height = place
    if shape in ("rectangle", "ellipse"):
        return add("rectangle", position=place, curvature=np.full(2, float(shape == "ellipse")))
    if shape == "textbox":
        corner = np.array([x, y + height, 0])
        return add("text", position=corner, verticalalignment="top", edgecolor=np.zeros(3))
    arrow = add("arrow", xdata=np.array([x, x + width]), ydata=np.array([y, y + height]))
    if shape == "textarrow":
        side = "right" if width > 0 else "left"
        add("text", position=np.array([x, y, 0]), horizontalalignment=side)
    return arrow
