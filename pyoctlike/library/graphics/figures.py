"""Figures, axes and subplots."""

from __future__ import annotations

import os
import re

import numpy as np

from pyoctlike.library.arguments.reading import real_array, text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.graphics import limits, objects, session
from pyoctlike.library.graphics.handles import assign
from pyoctlike.library.graphics.objects import (
    Node,
    create,
    current_figure,
    graphics,
    remove,
    select,
)
from pyoctlike.library.graphics.properties import (
    DEFAULTS,
    PIXELS_IN,
    WHITE,
    Floats,
)
from pyoctlike.library.graphics.reading import (
    Arguments,
    data_count,
    is_data,
    node_of,
    split_axes,
    target_axes,
    without_word,
    word_of,
)
from pyoctlike.values import OctaveError, Scalar, Text, Value, invalid_call, unsupported


@command(numpy="figure")
def figure(*arguments: Value) -> float:
    """figure(), figure(n), figure(..., name, value): opens a figure, or makes it current."""
    number = None
    if len(arguments) == 1 and isinstance(arguments[0], Text) and str(arguments[0]).isdecimal():
        arguments = (Scalar(float(str(arguments[0]))),)  # `figure 2`
    if arguments and is_data(arguments[0]):
        given, arguments = real_array(arguments[0], "figure"), arguments[1:]
        number = given.item() if given.size == 1 else np.nan if given.size else None
        if number is not None and not (number >= 1 and number.is_integer()):
            raise OctaveError("figure: N must be figure handle or figure number")
    node = graphics().by_handle.get(number or -1) or objects.new_figure(number)
    assign(select(node), arguments, "figure")
    return node.handle


@builtin
def gcf() -> float:
    """gcf(): the current figure, opened if there is none."""
    return current_figure().handle


@builtin
def gca() -> float:
    """gca(): the current axes, made if there are none."""
    return objects.current_axes().handle


@builtin
def groot() -> float:
    """groot(): the root object, 0, which holds the figures and the default properties."""
    return graphics().root.handle


@command(numpy="close")
def close(*arguments: Value) -> float:
    """close(), close(h), close(name), close all: closes figures."""
    _, rest = without_word(arguments, "force", "hidden")
    if len(rest) > 1:
        raise invalid_call("close")
    figures = graphics().root.children
    if not rest:
        chosen = [each for each in figures if each is graphics().root.current]
    elif word := word_of(rest[0]):
        chosen = [each for each in figures if word in ("all", each["name"].lower())]
    else:
        handles = set(rest[0].array.ravel().tolist()) if is_data(rest[0]) else {np.nan}
        bars = graphics().root.attached.values()
        chosen = [each for each in (*figures, *bars) if each.handle in handles]
        if handles and not chosen:
            raise OctaveError(
                'close: first argument must be "all", a figure handle, or a figure name'
            )
    for each in chosen:
        remove(each)
    return 1.0


@command(numpy="clf")
def clf(*arguments: Value) -> float:
    """clf(), clf(h), clf(..., "reset"): empties a figure."""
    reset, rest = without_word(arguments, "reset")
    node = node_of(rest[0], "figure") if rest else current_figure()
    if node is None or len(rest) > 1:
        raise invalid_call("clf")
    objects.clear(node, reset=reset)
    return node.handle


@command(numpy="pyplot plt.cla()")
def cla(*arguments: Value) -> None:
    """cla(), cla(h), cla(..., "reset"): empties axes."""
    node, rest = target_axes(arguments)
    reset, rest = without_word(rest, "reset")
    if rest:
        raise invalid_call("cla")
    objects.clear(node, reset=reset)


@command
def axes(*arguments: Value) -> float:
    """axes(name, value, ...), axes(h): makes new axes, or makes those current."""
    node, rest = split_axes(arguments)
    parent = None
    if len(rest) > 1 and word_of(rest[0]) == "parent":
        parent, rest = node_of(rest[1], "figure"), rest[2:]
    if len(rest) == 1 and is_data(rest[0]):
        raise OctaveError("axes: H must be a scalar axes handle")
    node = select(node or create("axes", parent or current_figure(), {}))
    assign(node, rest, "axes")
    return node.handle


@command
def newplot() -> float:
    """newplot(): the current axes, emptied unless they are held."""
    return objects.new_plot(None).handle


@command(numpy="subplot")
def subplot(*arguments: Value) -> float:
    """subplot(rows, columns, index), subplot(rci), subplot(h): selects axes in a grid."""
    replace, rest = without_word(arguments, "replace")
    _, rest = without_word(rest, "align")
    count = data_count(rest)
    if (count == 1 and node_of(rest[0], "axes")) or (rest and word_of(rest[0]) == "position"):
        return axes(*rest)
    cell = _grid_cell([real_array(each, "subplot").ravel() for each in rest[:count]])
    parent = current_figure()
    wanted = Node("axes", None)
    wanted.layout["cell"] = cell
    found = None
    for other in [each for each in parent.children if each.kind == "axes"]:
        if other.layout.get("cell") == cell and not replace:
            found = found or other
        elif _overlap(other, wanted):
            remove(other)
    if found is None:
        found = create("axes", parent, {"box": "off"})
        found.layout["cell"] = cell
    assign(select(found), rest[count:], "subplot")
    return found.handle


def _grid_cell(numbers: list[Floats]) -> tuple[int, int, range, range]:
    if len(numbers) == 1 and numbers[0].size == 1 and 111 <= numbers[0].item() <= 999:
        numbers = [np.array([float(digit)]) for digit in str(int(numbers[0].item()))]
    if len(numbers) != 3:
        raise invalid_call("subplot")
    if numbers[0].size != 1 or numbers[1].size != 1 or not np.isfinite(np.hstack(numbers)).all():
        raise OctaveError("subplot: ROWS and COLS must be scalars")
    rows, columns, index = round(numbers[0].item()), round(numbers[1].item()), numbers[2].round()
    if rows < 1 or not index.size or index.min() < 1 or index.max() > rows * columns:
        raise OctaveError("subplot: INDEX value must be >= 1 and <= ROWS*COLS")
    down, across = np.divmod(index.astype(int) - 1, columns)
    return rows, columns, range(down.min(), down.max() + 1), range(across.min(), across.max() + 1)


def _overlap(one: Node, other: Node) -> bool:
    first, second = limits.grid_cell(one), limits.grid_cell(other)
    if first[:2] == second[:2] and one["position"] is None:
        return bool(set(first[2]) & set(second[2]) and set(first[3]) & set(second[3]))
    a, b = limits.position(one), limits.position(other)
    return bool(((a[:2] < b[:2] + b[2:]) & (b[:2] < a[:2] + a[2:])).all())


@command(numpy="nothing")
def hold(*arguments: Value) -> None:
    """hold on, hold off, hold(), hold(h, ...): whether new plots are added to what is there."""
    node, rest = target_axes(arguments)
    if len(rest) > 1:
        raise invalid_call("hold")
    state = word_of(rest[0]) if rest else "off" if objects.is_held(node) else "on"
    if state not in ("on", "off", "all"):
        raise OctaveError("hold: invalid hold STATE")
    node.properties["nextplot"] = "replace" if state == "off" else "add"


@builtin
def ishold(h: Value | None = None) -> bool:
    """ishold(), ishold(h): whether the axes are held."""
    node = current_figure() if h is None else node_of(h, "axes", "figure")
    if node is None:
        raise OctaveError("ishold: H must be an axes or figure graphics handle")
    held = node.current if node.kind == "figure" else node
    return held is not None and objects.is_held(held)


@command(numpy="nothing")
def drawnow(option: Value | None = None) -> None:
    """drawnow(): brings the windows up to date."""
    session.refresh()


@command
def refresh(h: Value | None = None) -> None:
    """refresh(), refresh(h): draws the windows again."""
    session.refresh()


@command(numpy="nothing")
def shg() -> None:
    """shg(): shows the current figure."""
    current_figure().update(visible="on")
    session.refresh()


_FORMATS = {name: name for name in ("png", "jpg", "pdf", "svg", "eps", "ps", "tif", "webp")}
_FORMATS |= {"jpeg": "jpg", "tiff": "tif", "pdfwrite": "pdf", "pdfcrop": "pdf", "pngcairo": "png"}
_FORMATS |= {base + tail: base for base in ("eps", "ps") for tail in ("c", "2", "c2")}
_PRINTED_DPI = 150
# These choose a renderer, or place the picture on a page. The file here is the picture alone.
_PAGE_OPTIONS = {"-bestfit", "-fillpage", "-landscape", "-portrait", "-loose", "-tight", "-color"}
_PAGE_OPTIONS |= {"-image", "-vector", "-opengl", "-painters", "-svgconvert", "-nosvgconvert"}


def _write(node: Node, name: str, device: str, options: Arguments, caller: str) -> None:
    from pyoctlike.library.files.disk import write_file
    from pyoctlike.library.graphics.rendering.figures import file_content

    extension = os.path.splitext(name)[1][1:].lower()
    device = device or extension or "pdf"
    if device not in _FORMATS:
        raise unsupported(f"{caller}: the format '{device}'")
    dpi, size = _PRINTED_DPI, None
    for option in map(str, options):
        if match := re.fullmatch(r"-r([1-9]\d{1,3})", option):
            dpi = int(match[1])
        elif match := re.fullmatch(r'"?-S([1-9]\d{1,3}) ?[,x] ?([1-9]\d{1,3})"?', option):
            size = (int(match[1]), int(match[2]))
        elif option == "-r0":
            dpi = round(PIXELS_IN["inches"])
        elif option not in _PAGE_OPTIONS:
            raise unsupported(f"{caller}'s option '{option}'")
    if size is None and node["paperposition"] is not None:
        inches = (node["paperposition"] * limits.paper_unit(node))[2:]
        node = node.snapshot()
        node.update(units="inches", position=np.append([0.0, 0], inches))
    if node["inverthardcopy"] == "on" and "color" in node.properties:
        node = node.snapshot()
        node.update(color=WHITE)
    content = file_content(node, _FORMATS[device], dpi, size)
    name = os.path.expanduser(name if extension else f"{name}.{_FORMATS[device]}")
    write_file(name, content, caller)


@command(numpy="save_figure")
def print_(*arguments: Value) -> None:
    """print(file), print(h, file, "-dpng", "-r300", "-S640,480"): writes a figure to a file."""
    node, name, device, options = graphics().root.current, "", "", []
    for argument in arguments:
        if is_data(argument):
            node = node_of(argument, "figure")
            continue
        text = text_argument(argument, "print")
        if text.startswith("-d"):
            device = text[2:].lower()
        elif re.fullmatch(r"-f\d+", text):
            node = graphics().by_handle.get(float(text[2:]))
        elif text.startswith("-"):
            options.append(argument)
        else:
            name = text
    if node is None or node is graphics().root:
        raise OctaveError("print: no figure to print")
    if not name:
        raise unsupported("print: sending to a printer")
    _write(node, name, device, options, "print")


@command(numpy="save_figure")
def saveas(h: Value, file: Value, fmt: Value | None = None) -> None:
    """saveas(h, file), saveas(h, file, format): writes the figure that holds h to a file."""
    node = node_of(h, *DEFAULTS)
    node = node and node.ancestor("figure")
    if node is None:
        raise OctaveError("saveas: H must be a graphics handle")
    device = "" if fmt is None else text_argument(fmt, "saveas", "FMT").lower()
    _write(node, text_argument(file, "saveas", "FILENAME"), device, (), "saveas")
