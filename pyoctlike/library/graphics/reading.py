"""Reading the arguments of drawing functions: handles, data, line specs and properties."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.graphics import session
from pyoctlike.library.graphics.objects import Node, current_axes, graphics
from pyoctlike.library.graphics.properties import (
    COLORS,
    DEFAULTS,
    Floats,
    Properties,
    full_name,
    parsed,
)
from pyoctlike.values import (
    Cell,
    OctaveError,
    Scalar,
    Struct,
    Text,
    Value,
    elements,
    has_numbers,
    invalid_call,
)

Arguments = Sequence[Value]
Handles = float | Floats
# Of a function that draws, or gives its data when it is asked for outputs.
Outputs = Handles | tuple[Handles, ...] | None
_SPEC_PART = re.compile(
    r"(?P<linestyle>--|-\.|-|:)|;(?P<displayname>[^;]*);"
    r"|(?P<color>black|blue|cyan|green|magenta|red|white|yellow|[kbgcrmyw])"
    r"|(?P<marker>square|diamond|pentagram|hexagram|[+o*.x|_sd^v><ph@])| "
)

session.start()


def is_data(value: Value) -> bool:
    return has_numbers(value) and not isinstance(value, Text)


def data_count(arguments: Arguments) -> int:
    """How many arguments are numbers before the first that is not."""
    return next((at for at, each in enumerate(arguments) if not is_data(each)), len(arguments))


def word_of(value: Value) -> str:
    """An option in lower case; empty for anything but text."""
    return str(value).lower() if isinstance(value, Text) and len(value.array) == 1 else ""


def node_of(value: Value, *kinds: str) -> Node | None:
    """The object, if `value` is the handle of one of these kinds."""
    if not is_data(value) or value.array.size != 1:
        return None
    node = graphics().by_handle.get(value.array.item())
    return node if node and node.kind in kinds else None


def nodes_of(value: Value, caller: str) -> list[Node]:
    if not is_data(value):
        raise OctaveError(f"{caller}: H must be a graphics handle")
    handles = real_array(value, caller).ravel(order="F").tolist()
    for handle in handles:
        if handle not in graphics().by_handle:
            raise OctaveError(f"{caller}: invalid handle (= {handle:g})")
    return [graphics().by_handle[handle] for handle in handles]


def handles_of(nodes: Sequence[Node]) -> Handles:
    if len(nodes) == 1:
        return Scalar(nodes[0].handle)
    return np.array([node.handle for node in nodes]).reshape(len(nodes), 1)


def split_axes(arguments: Arguments) -> tuple[Node | None, Arguments]:
    """Takes off the axes to draw in: a first argument, or a "parent" property."""
    if arguments and (axes := node_of(arguments[0], "axes", "colorbar")):
        return axes, arguments[1:]
    for at in range(len(arguments) - 1):
        if word_of(arguments[at]) == "parent" and (axes := node_of(arguments[at + 1], "axes")):
            return axes, (*arguments[:at], *arguments[at + 2 :])
    return None, arguments


def target_axes(arguments: Arguments) -> tuple[Node, Arguments]:
    axes, rest = split_axes(arguments)
    return axes or current_axes(), rest


def split_data(
    arguments: Arguments, caller: str, counts: Sequence[int]
) -> tuple[Node | None, list[Floats], Arguments]:
    """The axes, the leading arrays, of which there must be one of `counts`, and the rest."""
    axes, rest = split_axes(arguments)
    count = data_count(rest)
    if count not in counts:
        raise invalid_call(caller)
    return axes, [real_array(each, caller) for each in rest[:count]], rest[count:]


def without_word(arguments: Arguments, *words: str) -> tuple[bool, Arguments]:
    rest = [each for each in arguments if word_of(each) not in words]
    return len(rest) < len(arguments), rest


@lru_cache(maxsize=256)
def line_spec(text: str) -> Properties | None:
    """The properties that a spec such as `"r--o;key;"` sets, or None if it is not one."""
    found: Properties = {}
    at = 0
    while at < len(text):
        match = _SPEC_PART.match(text, at)
        if match is None:
            return None
        if match.lastgroup:
            found[match.lastgroup] = match[match.lastgroup].replace("@", "+")
        at = match.end()
    if "color" in found:
        found["color"] = COLORS[found["color"]]
    if "marker" in found:
        found.setdefault("linestyle", "none")
    elif "linestyle" in found:
        found["marker"] = "none"
    return found


def named_values(arguments: Arguments, caller: str) -> list[tuple[str, Value]]:
    """The pairs in `name, value, ...`, in structs, and in `{names}, {values}`."""
    pairs: list[tuple[str, Value]] = []
    remaining = iter(arguments)
    for name in remaining:
        if isinstance(name, Struct):
            pairs += [pair for record in elements(name) for pair in record.items()]
            continue
        value = next(remaining, None)
        if value is None or not isinstance(name, Text | Cell):
            raise OctaveError(f"{caller}: properties must appear followed by a value")
        if isinstance(name, Text):
            pairs.append((str(name), value))
        elif isinstance(value, Cell) and name.array.size == value.array.size:
            pairs += zip(map(str, elements(name)), elements(value), strict=True)
        else:
            raise OctaveError(f"{caller}: invalid combination of property names and values")
    return pairs


def read_properties(kind: str, arguments: Arguments, caller: str) -> Properties:
    found = {}
    for spelling, value in named_values(arguments, caller):
        name = full_name(kind, spelling, caller)
        if name in DEFAULTS[kind]:
            found[name] = parsed(kind, name, value)
    return found


def read_style(kind: str, arguments: Arguments, caller: str, color: str = "color") -> Properties:
    """An optional line spec, whose colour goes to the property `color`, and then properties."""
    spec = line_spec(str(arguments[0])) if arguments and isinstance(arguments[0], Text) else None
    style = {color if name == "color" else name: value for name, value in (spec or {}).items()}
    return style | read_properties(kind, arguments[spec is not None :], caller)


def is_vector(array: Floats) -> bool:
    return array.ndim == 2 and 1 in array.shape


def as_columns(array: Floats) -> Floats:
    """A series in each column: a row is one series."""
    return array.T if len(array) == 1 else array.reshape(len(array), -1 if array.size else 0)


def counting(count: int) -> Floats:
    return np.arange(1.0, count + 1)


def x_and_columns(data: list[Floats], caller: str) -> tuple[Floats, Floats]:
    """For `(y)` or `(x, y)`: two arrays of one shape with a series in each column."""
    y = as_columns(data[-1])
    x = as_columns(data[0]) if len(data) > 1 else counting(len(y))[:, None]
    if x.shape[1] == 1 and len(x) != len(y) and len(x) == y.shape[1]:
        y = y.T
    if not x.size and not y.size:
        return y, y
    if len(x) != len(y) or x.shape[1] not in (1, y.shape[1]):
        raise OctaveError(f"{caller}: inconsistent sizes for X and Y")
    return np.broadcast_to(x, y.shape), y


def grid_data(data: list[Floats], caller: str) -> tuple[Floats, Floats, Floats]:
    """For `(z)` or `(x, y, z)`: x and y as a row and a column, or as matrices like z."""
    z = data[-1]
    if z.ndim != 2:
        raise OctaveError(f"{caller}: Z must be a 2-D matrix")
    x, y = data[:2] if len(data) == 3 else (counting(z.shape[1])[None], counting(len(z))[None])
    if is_vector(x) and is_vector(y):
        if (y.size, x.size) != z.shape:
            raise OctaveError(
                f"{caller}: rows (Z) must be the same as length (Y) "
                "and columns (Z) must be the same as length (X)"
            )
        return x.reshape(1, -1), y.reshape(-1, 1), z
    if not x.shape == y.shape == z.shape:
        raise OctaveError(f"{caller}: X, Y, and Z must have the same dimensions")
    return x, y, z
