"""Graphics handles and their properties."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import text_argument, texts_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics import limits
from pyoctlike.library.graphics.color_tables import colormap_of
from pyoctlike.library.graphics.objects import LABELS, Node, graphics, label_of, remove, select
from pyoctlike.library.graphics.properties import (
    DEFAULTS,
    NOTHING,
    PIXELS_IN,
    TYPES,
    Floats,
    Held,
    as_result,
    full_name,
    parsed,
)
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    as_columns,
    handles_of,
    is_data,
    named_values,
    nodes_of,
    word_of,
)
from pyoctlike.library.graphics.shapes import parts
from pyoctlike.library.graphics.tracing import retrace
from pyoctlike.values import (
    Cell,
    OctaveError,
    Struct,
    Value,
    from_array,
    invalid_call,
    unsupported,
    wrap,
)
from pyoctlike.values.errors import Unsupported

_CURRENT = {"root": "currentfigure", "figure": "currentaxes"}


def _is_stand_in(node: Node, name: str) -> bool:
    """Whether it still holds what we draw with, where Octave holds other numbers."""
    _, key, value = node.layout.get("stand-in", ("", "", None))
    return key == name and node[name] is value


def held_value(node: Node, name: str) -> Held:
    """A property, worked out if it is automatic."""
    if name not in DEFAULTS[node.kind]:
        return "auto" if node[name.removesuffix("mode")] is None else "manual"
    if _is_stand_in(node, name):
        raise unsupported(f"reading the {name} that {node.layout['stand-in'][0]} works out")
    if name not in node.properties and (derived := _derived(node, name)) is not None:
        return derived
    if node[name] is not None:
        return node[name]
    if name == "paperposition":
        size = limits.figure_pixels(node) / PIXELS_IN["inches"]
        inches = np.append((DEFAULTS["figure"]["papersize"] - size) / 2, size)
        return inches / limits.paper_unit(node)
    if name == "position" and node.kind != "axes":
        raise unsupported(f"reading the automatic position of a {node.kind}")
    if name == "colormap":
        return colormap_of(node)
    if name == "position":
        return limits.position(node) * limits.unit_scale(node)
    if name == "outerposition":
        return np.array([0.0, 0, 1, 1]) * limits.unit_scale(node)
    if name == "clim":
        return np.array(limits.color_limits(node))
    if name.endswith("aspectratio"):
        return np.ones(3)
    if name == "ticks":
        return limits.ticks(node, "y", limits.color_limits(node.parent or node))
    axis = name[0]
    if name.endswith("lim"):
        return np.array(limits.limits(node, axis))
    places = limits.ticks(node, axis)
    return places if name.endswith("tick") else limits.tick_labels(node, axis, places)


def _derived(node: Node, name: str) -> Floats | None:
    """What follows from other properties, where this one has not been set."""
    parent = node.parent
    if node.kind == "patch" and name in ("xdata", "ydata", "zdata"):
        return next(iter(parts(node)), node)[name]
    if node.kind == "patch" and name in ("faces", "vertices") and node["xdata"].size:
        columns = [node[axis + "data"] for axis in "xyz" if node[axis + "data"].size]
        if name == "vertices":
            return np.column_stack([each.ravel(order="F") for each in columns])
        return np.arange(1.0, columns[0].size + 1).reshape(-1, len(as_columns(columns[0])))
    if name == "position" and node.kind == "figure":
        return node[name] / limits.unit_scale(node, "pixels") * limits.unit_scale(node)
    if name == "screensize" and node["units"] != "pixels":
        return np.array([0.0, 0, 1, 1]) * limits.unit_scale(node)
    if name == "position" and node.kind == "text" and parent and parent.kind == "axes":
        role = next((role for role, each in parent.attached.items() if each is node), None)
        return limits.label_place(parent, role) if role and node["units"] == "data" else None
    return None


def _listed_children(node: Node) -> list[Node]:
    return [each for each in reversed(node.children) if each["handlevisibility"] == "on"]


def _default_property(name: str, caller: str) -> tuple[str, str]:
    """The kind and the property in a name such as `defaultaxesfontsize`."""
    for kind in DEFAULTS:
        if name.startswith(prefix := "default" + kind):
            return kind, full_name(kind, name.removeprefix(prefix), caller)
    raise OctaveError(f"{caller}: invalid default property specification {name}")


def _label_role(node: Node, name: str) -> str | None:
    if node.kind == "colorbar" and name == "label":
        return "ylabel"
    return name if name in LABELS and TYPES[node.kind] == "axes" else None


def _property(node: Node, spelling: str) -> Held:
    name = spelling.lower()
    if name == "type":
        return TYPES[node.kind]
    if name == "children":
        return handles_of(_listed_children(node))
    if name in ("parent", _CURRENT.get(node.kind)):
        related = node.parent if name == "parent" else node.current
        return related.handle if related else NOTHING
    if name == "number" and node.kind == "figure":
        return node.handle
    if role := _label_role(node, name):
        return label_of(node, role).handle
    if name.startswith("default"):
        kind, name = _default_property(name, "get")
        return as_result(held_value(Node(kind, node), name))
    return as_result(held_value(node, full_name(node.kind, spelling, "get")))


def _value(node: Node, name: str) -> Value:
    found = _property(node, name)
    return from_array(found) if isinstance(found, np.ndarray) else wrap(found)


@builtin
def get(h: Value, name: Value | None = None) -> Value | Floats:
    """get(h, name), get(h): a property of graphics objects, or a struct of all of them."""
    nodes = nodes_of(h, "get")
    if not nodes:
        return NOTHING
    if name is None:
        if len(nodes) > 1:
            raise OctaveError("get: without a property name, H must be a single handle")
        names = sorted([*DEFAULTS[nodes[0].kind], "children", "parent", "type"])
        if nodes[0].kind in ("legend", "colorbar") and nodes[0]["position"] is None:
            names.remove("position")
        names = [each for each in names if not _is_stand_in(nodes[0], each)]
        return Struct({each: _value(nodes[0], each) for each in names})
    names = texts_argument(name, "get", "second argument")
    found = [_value(node, each) for each in names for node in nodes]
    is_single = len(found) == 1 and not isinstance(name, Cell)
    return found[0] if is_single else Cell(found, (len(nodes), len(names)))


def assign(node: Node, arguments: Arguments, caller: str = "set") -> None:
    for spelling, value in named_values(arguments, caller):
        name = spelling.lower()
        if name.startswith("default"):
            kind, name = _default_property(name, caller)
            if name in DEFAULTS[kind]:
                node.inherited.setdefault(kind, {})[name] = parsed(kind, name, value)
        elif name == _CURRENT.get(node.kind):
            for chosen in nodes_of(value, caller):
                if chosen.parent is not node or chosen.kind not in ("figure", "axes"):
                    raise OctaveError(f"{caller}: invalid value for {name} property")
                select(chosen)
        elif role := _label_role(node, name):
            label_of(node, role).update(string=parsed("text", "string", value))
        elif name == "type":
            raise OctaveError(f'{caller}: "{name}" is read-only')
        elif name in ("parent", "children"):
            raise unsupported(f'{caller}: changing an object\'s "{name}"')
        else:
            _assign_own(node, full_name(node.kind, spelling, caller), value)


def _assign_own(node: Node, name: str, value: Value) -> None:
    if name not in DEFAULTS[node.kind]:
        set_mode(node, name.removesuffix("mode"), word_of(value))
        return
    if node.kind == "bar" and name == "barlayout":
        raise unsupported("changing the layout of bars that are drawn")
    changes = {name: parsed(node.kind, name, value)}
    if name == "units" and node.kind in ("figure", "axes"):
        factor = limits.unit_scale(node, str(changes[name])) / limits.unit_scale(node)
        places = node.properties.keys() & {"position", "outerposition"}
        changes |= {each: node[each] * factor for each in places if node[each] is not None}
    node.update(changes)
    if node.kind == "contour" and name in ("xdata", "ydata", "zdata", "levellist"):
        retrace(node)


def set_mode(node: Node, name: str, mode: str) -> None:
    """Makes a property automatic, or fixes it at its present value."""
    if mode not in ("auto", "manual"):
        raise OctaveError(f'set: invalid value for radio property "{name}mode" (value = {mode})')
    node.update({name: None if mode == "auto" else held_value(node, name)})


@command(numpy="set")
def set_(h: Value, *properties: Value) -> None:
    """set(h, name, value, ...), set(h, struct): changes properties of graphics objects."""
    if not properties:
        raise invalid_call("set")
    for node in nodes_of(h, "set"):
        assign(node, properties)


def delete_handles(h: Value) -> None:
    """What `delete` does with numbers."""
    if not is_data(h) or not _are(h).all():
        raise OctaveError(
            "delete: first argument must be a filename or graphics handle",
            "Octave:delete:unsupported-object",
        )
    for node in nodes_of(h, "delete"):
        remove(node)


def _are(h: Value, type_name: str | None = None) -> NDArray[np.bool_]:
    if not is_data(h) or h.array.dtype.kind in "bc":
        return np.zeros((1, 1), bool)
    handles = [
        key for key, node in graphics().by_handle.items() if type_name in (None, TYPES[node.kind])
    ]
    return np.isin(h.array, handles)


@builtin
def ishghandle(h: Value) -> NDArray[np.bool_]:
    """ishghandle(h): whether each element is a graphics handle."""
    return _are(h)


@builtin
def ishandle(h: Value) -> NDArray[np.bool_]:
    """ishandle(h): whether each element is a graphics handle."""
    return _are(h)


@builtin
def isgraphics(h: Value, type_name: Value | None = None) -> NDArray[np.bool_]:
    """isgraphics(h), isgraphics(h, type): whether each is a graphics handle, of that type."""
    return _are(h, None if type_name is None else text_argument(type_name, "isgraphics", "TYPE"))


@builtin
def isfigure(h: Value) -> NDArray[np.bool_]:
    """isfigure(h): whether each element is the handle of a figure."""
    return _are(h, "figure")


@builtin
def isaxes(h: Value) -> NDArray[np.bool_]:
    """isaxes(h): whether each element is the handle of axes."""
    return _are(h, "axes")


def _descendants(nodes: list[Node], depth: float, with_hidden: bool) -> Iterator[Node]:
    """Generation by generation, the newest first."""
    while nodes and depth >= 0:
        yield from nodes
        nodes = [
            child
            for node in nodes
            for child in (*reversed(node.children), *node.attached.values())
            if with_hidden
            or (child["handlevisibility"] == "on" and child.kind != "text")
            or child in _listed_children(node)
        ]
        depth -= 1


def _has(node: Node, name: str, wanted: Value | None) -> bool:
    from pyoctlike.library.data_types.equality import are_equal

    try:
        found = _value(node, name)
    except Unsupported:
        if wanted is not None:
            raise
        return name.lower() in DEFAULTS[node.kind]
    except OctaveError:  # it has no such property
        return False
    if (
        wanted is not None
        and name.lower().endswith("color")
        and name.lower() in DEFAULTS[node.kind]
    ):
        return np.array_equal(
            node[name.lower()], np.asarray(parsed(node.kind, name.lower(), wanted))
        )
    return wanted is None or are_equal(found, wanted)


def _find(arguments: Arguments, caller: str, with_hidden: bool) -> Handles:
    has_start = bool(arguments) and is_data(arguments[0])
    start = nodes_of(arguments[0], caller) if has_start else [graphics().root]
    depth, is_negated = np.inf, False
    alternatives: list[list[tuple[str, Value | None, bool]]] = [[]]
    remaining = iter(arguments[has_start:])
    for argument in remaining:
        word = text_argument(argument, caller, "a property name").lower()
        if word == "flat":
            depth = 0
        elif word == "-or":
            alternatives.append([])
        elif word == "-not":
            is_negated = True
        elif word != "-and":
            value = next(remaining, None)
            if word in ("-regexp", "-xor", "-function", "-method"):
                raise unsupported(f"{caller}'s option '{word}'")
            if value is None:
                raise OctaveError(f"{caller}: '{word}' lacks its value")
            if word == "-depth":
                depth = value.array.item()
                continue
            name, wanted = (str(value), None) if word == "-property" else (word, value)
            alternatives[-1].append((name, wanted, is_negated))
            is_negated = False
    found = [
        node
        for node in _descendants(start, depth, with_hidden)
        if any(all(_has(node, n, v) != no for n, v, no in tests) for tests in alternatives)
    ]
    return handles_of(found) if found else NOTHING


@builtin
def findobj(*arguments: Value) -> Handles:
    """findobj(name, value, ...), findobj(h, ...): the objects that have these properties."""
    return _find(arguments, "findobj", with_hidden=False)


@builtin
def findall(*arguments: Value) -> Handles:
    """findall(h, name, value, ...): like findobj, with labels and hidden objects too."""
    return _find(arguments, "findall", with_hidden=True)
