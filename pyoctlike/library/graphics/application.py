"""Data kept with graphics objects, their relatives, dates on axes, and progress"""

from __future__ import annotations

import sys
from collections.abc import Sequence

import numpy as np

from pyoctlike.library.arguments.reading import number_argument, text_argument, texts_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.graphics.objects import Node, create, graphics
from pyoctlike.library.graphics.reading import (
    handles_of,
    node_of,
    nodes_of,
    target_axes,
    without_word,
    word_of,
)
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Text,
    Value,
    elements,
    from_array,
    invalid_call,
)
from pyoctlike.values.array_types import Doubles

_BAR_WIDTH = 30
# Steps between ticks, in days, with the `datestr` format that suits each.
_DAY_STEPS = [
    *((n / 86400, 13) for n in (1, 2, 5, 10, 15, 30)),
    *((n / 1440, 15) for n in (1, 2, 3, 5, 10, 15, 30, 60, 120, 180, 360)),
    (0.5, 8),
    *((n, 6) for n in (1, 2, 5, 10, 15)),
]
_MONTH_STEPS = [(1, 6), (2, 12), (3, 27), (6, 27), *((12 * n, 10) for n in (1, 2, 5, 10, 20, 50))]
_MOST_STEPS = 7


def _data_of(handle: Value, caller: str) -> list[dict[str, Value]]:
    return [node.layout.setdefault("appdata", {}) for node in nodes_of(handle, caller)]


@command(keeps_sparse=True, effects="outside")
def setappdata(handle: Value, *pairs: Value) -> None:
    """setappdata(h, name, value, ...): keeps values with a graphics object, or with 0, the root."""
    if len(pairs) == 2 and isinstance(pairs[0], Cell):
        keys = elements(pairs[0])
        values = elements(pairs[1]) if isinstance(pairs[1], Cell) else [pairs[1]] * len(keys)
        if len(keys) != len(values):
            raise OctaveError("setappdata: number of NAME and VALUE arguments must match")
        pairs = tuple(each for pair in zip(keys, values, strict=True) for each in pair)
    if not pairs or len(pairs) % 2:
        raise invalid_call("setappdata")
    names = [text_argument(each, "setappdata", "NAME") for each in pairs[::2]]
    for data in _data_of(handle, "setappdata"):
        data.update(zip(names, pairs[1::2], strict=True))


@builtin(effects="outside")
def getappdata(handle: Value, name: Value | None = None) -> Result:
    """getappdata(h, name), getappdata(h): a value that `setappdata` kept, or all in a struct."""
    if len(found := _data_of(handle, "getappdata")) != 1:
        raise OctaveError("getappdata: H must be a scalar graphics handle")
    if name is None:
        return Struct(found[0])
    return found[0].get(text_argument(name, "getappdata", "NAME"), EMPTY).copy()


@builtin(effects="outside")
def isappdata(handle: Value, name: Value) -> Result:
    """isappdata(h, name): whether `setappdata` has kept such a value."""
    key = text_argument(name, "isappdata", "NAME")
    found = np.array([key in data for data in _data_of(handle, "isappdata")], bool)
    return found.reshape(handle.array.shape, order="F")


@command(effects="outside")
def rmappdata(handle: Value, name: Value, *others: Value) -> None:
    """rmappdata(h, name, ...): removes values that `setappdata` kept."""
    for data in _data_of(handle, "rmappdata"):
        for key in (text_argument(each, "rmappdata", "NAME") for each in (name, *others)):
            if data.pop(key, None) is None:
                raise OctaveError(f"rmappdata: appdata '{key}' is not present")


@builtin(effects="outside")
def ancestor(handle: Value, kinds: Value, option: Value | None = None) -> Result:
    """ancestor(h, type), ancestor(h, type, "toplevel"): the nearest object of a type around h."""
    wanted = [each.lower() for each in texts_argument(kinds, "ancestor", "TYPE")]

    def around(node: Node | None) -> list[Node]:
        return [node] * (node.kind in wanted) + around(node.parent) if node else []

    lines = [around(node)[:: 1 if option is None else -1] for node in nodes_of(handle, "ancestor")]
    found = [line[0].handle if line else EMPTY for line in lines]
    return Cell(found, (len(found), 1)) if len(found) > 1 else [*found, EMPTY][0]


@builtin(effects="outside")
def allchild(handle: Value) -> Result:
    """allchild(h): an object's children, with the hidden ones, the newest first."""
    nodes = nodes_of(handle, "allchild")
    found = [handles_of([*each.children[::-1], *each.attached.values()]) for each in nodes]
    return found[0] if len(found) == 1 else Cell(found, (len(found), 1))


def _date_ticks(first: float, last: float) -> tuple[Doubles, int]:
    """Round dates that cover the span, and their format."""
    for step, form in _DAY_STEPS:
        if last - first <= _MOST_STEPS * step:
            return np.arange(
                np.floor(first / step + 1e-6), np.ceil(last / step - 1e-6) + 1
            ) * step, form
    ends = require("datevec")(from_array(np.array([[first], [last]]))).array
    start, stop = ends[:, 0] * 12 + ends[:, 1] - 1 + [0, ends[1, 2:].sum() > 1]
    fitting = (each for each in _MONTH_STEPS if stop - start <= _MOST_STEPS * each[0])
    months, form = next(fitting, (1200 * np.ceil((stop - start) / 1200 / _MOST_STEPS), 10))
    counts = np.arange(start // months, np.ceil(stop / months) + 1)[None] * months
    return require("datenum")(*map(from_array, (counts // 12, counts % 12 + 1)), 1).array[0], form


def _data_span(axes: Node, axis: str, limits: Doubles) -> Doubles:
    held = [node.properties.get(f"{axis}data") for node in axes.walk()]
    data = np.concatenate([np.zeros(0), *(np.ravel(each) for each in held if each is not None)])
    data = data[np.isfinite(data)]
    return np.array([data.min(), data.max()]) if data.size and np.ptp(data) else limits


@command(effects="outside")
def datetick(*arguments: Value) -> None:
    """datetick(axis, format, "keeplimits", "keepticks"): labels an axis, by default x, by dates."""
    axes, rest = target_axes(arguments)
    keeps_limits, rest = without_word(rest, "keeplimits")
    keeps_ticks, rest = without_word(rest, "keepticks")
    is_named = bool(rest) and word_of(rest[0]) in ("x", "y", "z")
    axis, forms = word_of(rest[0]) if is_named else "x", rest[is_named:]
    if len(forms) > 1:
        raise invalid_call("datetick")
    limits, ticks = (require("get")(axes.handle, axis + x).array.ravel() for x in ("lim", "tick"))
    round_ticks, form = _date_ticks(*(limits if keeps_limits else _data_span(axes, axis, limits)))
    if not keeps_ticks:
        inside = (round_ticks >= limits[0]) & (round_ticks <= limits[1])
        ticks = round_ticks[inside] if keeps_limits else round_ticks
    if not (keeps_limits or keeps_ticks):
        limits = ticks[[0, -1]]
    labels = require("datestr")(from_array(ticks[:, None]), forms[0] if forms else form)
    changes = f"{axis}lim", from_array(limits[None]), f"{axis}tick", from_array(ticks[None])
    require("set")(axes.handle, *changes, f"{axis}ticklabel", labels, nargout=0)


def _progress_bar(rest: Sequence[Value]) -> tuple[Node, Sequence[Value]]:
    """A figure that is no child of the root, so that it is never drawn in or saved."""
    root = graphics().root
    if rest and not isinstance(rest[0], Text | Cell):
        if (named := node_of(rest[0], "figure")) is None or named["tag"] != "waitbar":
            raise OctaveError("waitbar: H must be a handle to a waitbar object")
        return named, rest[1:]
    if not rest and (bars := [each for each in root.attached.values() if each["tag"] == "waitbar"]):
        return bars[-1], rest
    role = f"waitbar {next(graphics().serials)}"
    return create("figure", root, {"tag": "waitbar", "visible": "off"}, role), rest


@builtin(traits="silent", effects="outside")
def waitbar(fraction: Value, *arguments: Value, nargout: int) -> float | None:
    """h = waitbar(fraction, message), waitbar(fraction, h, message): shows progress on a terminal.

    It opens no window, and writes nothing where standard error is no terminal.
    """
    if not 0 <= (done := number_argument(fraction, "waitbar", "FRAC")) <= 1:
        raise OctaveError("waitbar: FRAC must be between 0 and 1")
    bar, rest = _progress_bar(arguments)
    if len(rest) % 2:
        bar.layout["message"] = " ".join(texts_argument(rest[0], "waitbar", "MSG"))
    line = (
        f"[{'#' * int(done * _BAR_WIDTH):{_BAR_WIDTH}}] {done:4.0%} {bar.layout.get('message', '')}"
    )
    if (before := bar.layout.get("line", "")) != line and sys.stderr and sys.stderr.isatty():
        print(line.ljust(len(before)), end="\n" if done == 1 else "\r", file=sys.stderr, flush=True)
    bar.layout["line"] = line
    return bar.handle if nargout else None
