"""Light, and how surfaces take it."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import command
from pyoctlike.library.graphics.limits import direction
from pyoctlike.library.graphics.objects import Node, create
from pyoctlike.library.graphics.properties import WHITE
from pyoctlike.library.graphics.reading import (
    data_count,
    node_of,
    read_properties,
    split_data,
    target_axes,
    word_of,
)
from pyoctlike.values import Cell, OctaveError, Value, invalid_call, unsupported

_REFLECTANCES = (
    "ambientstrength",
    "diffusestrength",
    "specularstrength",
    "specularexponent",
    "specularcolorreflectance",
)
_MATERIALS = {
    "shiny": (0.3, 0.6, 0.9, 20.0, 1.0),
    "dull": (0.3, 0.8, 0.0, 10.0, 1.0),
    "metal": (0.3, 0.3, 1.0, 25.0, 0.5),
    "default": (0.3, 0.6, 0.9, 10.0, 1.0),
}
# Azimuth and elevation, from those of the viewer.
_BESIDE_CAMERA = {"right": (30, 30), "left": (-30, 30), "headlight": (0, 0)}


def _faces(axes: Node) -> list[Node]:
    return [node for node in axes.children if node.kind in ("surface", "patch")]


def _is_mesh(node: Node) -> bool:
    return str(node["facecolor"]) == "none" or np.array_equal(node["facecolor"], WHITE)


def shine(axes: Node, azimuth: float, elevation: float, old: Node | None = None) -> float:
    """Adds a far light in a direction that is given as `view` takes it, or moves an old one."""
    node = old or create("light", axes, {})
    node.update(position=direction(azimuth, elevation), style="infinite")
    node.layout["stand-in"] = "camlight or lightangle", "position", node["position"]
    return node.handle


@command
def light(*arguments: Value) -> float:
    """light(), light("position", [x y z], name, value, ...): adds a light."""
    axes, rest = target_axes(arguments)
    return create("light", axes, read_properties("light", rest, "light")).handle


@command
def camlight(*arguments: Value) -> float:
    """camlight, camlight left, camlight headlight, camlight(az, el): a light beside the viewer."""
    old = node_of(arguments[0], "light") if arguments else None
    axes, rest = target_axes(arguments[old is not None :])
    if rest and word_of(rest[-1]) in ("local", "infinite"):
        rest = rest[:-1]
    if len(rest) == 2 == data_count(rest):
        offset = tuple(real_array(each, "camlight").item(0) for each in rest)
    elif len(rest) < 2 and (word := word_of(rest[0]) if rest else "right") in _BESIDE_CAMERA:
        offset = _BESIDE_CAMERA[word]
    else:
        raise invalid_call("camlight")
    azimuth, elevation = axes["view"] + offset
    return shine(axes, azimuth, elevation, old)


@command
def lightangle(*arguments: Value) -> float:
    """lightangle(az, el), lightangle(h, az, el): a light from that direction."""
    old = node_of(arguments[0], "light") if len(arguments) in (1, 3) else None
    if old and len(arguments) == 1:
        raise unsupported("reading a light's angles")
    axes, (azimuth, elevation), _ = split_data(arguments[old is not None :], "lightangle", (2,))
    return shine(axes or target_axes(())[0], azimuth.item(0), elevation.item(0), old)


@command
def lighting(*arguments: Value) -> None:
    """lighting flat, lighting gouraud, lighting none: whether surfaces take the light."""
    axes, rest = target_axes(arguments)
    if len(rest) != 1:
        raise invalid_call("lighting")
    mode = word_of(rest[0])
    if mode not in ("flat", "gouraud", "phong", "none"):
        raise OctaveError(f'lighting: invalid TYPE "{mode}"')
    for node in _faces(axes):
        node.update({"edgelighting" if _is_mesh(node) else "facelighting": mode})


@command
def material(*arguments: Value, nargout: int) -> Cell | None:
    """material shiny, material dull, material metal, material([ka kd ks]): how surfaces reflect."""
    if nargout and not arguments:
        return Cell(_MATERIALS, (len(_MATERIALS), 1))
    chosen = node_of(arguments[0], "surface", "patch") if len(arguments) == 2 else None
    if len(arguments) != 1 + (chosen is not None):
        raise invalid_call("material")
    if word := word_of(arguments[-1]):
        if word not in _MATERIALS:
            raise OctaveError(f"material: unknown material type '{word}'")
        if nargout:
            return Cell(_MATERIALS[word] if word != "default" else ["default"] * 5)
        values = list(_MATERIALS[word])
    else:
        values = real_array(arguments[-1], "material").ravel().tolist()
        if not 3 <= len(values) <= 5:
            raise OctaveError("material: incorrect number of elements in material vector")
    for node in [chosen] if chosen else _faces(target_axes(())[0]):
        node.update(dict(zip(_REFLECTANCES, values, strict=False)))
    return None


@command
def hidden(state: Value | None = None) -> str:
    """hidden on, hidden off, hidden(): whether a mesh hides what is behind it."""
    word = "" if state is None else word_of(state)
    if state is not None and word not in ("on", "off"):
        raise OctaveError('hidden: MODE must be "on" or "off"')
    for node in filter(_is_mesh, _faces(target_axes(())[0])):
        word = word or ("on" if str(node["facecolor"]) == "none" else "off")
        node.update(facecolor=WHITE if word == "on" else "none")
    return word or "on"
