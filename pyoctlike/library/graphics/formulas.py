"""Plots of functions."""

from __future__ import annotations

import re
from collections.abc import Callable

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, real_array
from pyoctlike.library.define import command
from pyoctlike.library.graphics.curves import draw_lines, plot3
from pyoctlike.library.graphics.objects import create, current_axes, label_of
from pyoctlike.library.graphics.polar_plots import polar
from pyoctlike.library.graphics.properties import Floats
from pyoctlike.library.graphics.reading import (
    Arguments,
    Handles,
    Outputs,
    is_data,
    nodes_of,
    split_axes,
)
from pyoctlike.library.graphics.surfaces import contour, mesh, surf
from pyoctlike.runtime import functions
from pyoctlike.runtime.failures import catchable
from pyoctlike.values import (
    Handle,
    OctaveError,
    Scalar,
    Text,
    Value,
    from_array,
    handle_source,
    invalid_call,
    unsupported,
    wrap,
)
from pyoctlike.values.calls import Function

_MOST_POINTS = 2**18
_POINTS = 500
_GRID_POINTS = 120


def _formula_function(given: Value, caller: str) -> tuple[Function, str, int]:
    """What to call, its formula, and its number of variables."""
    if isinstance(given, Text):
        text = str(given)
        if text in ("circ", "animate"):
            raise unsupported(f"{caller}'s option '{text}'")
        if text.isidentifier() and (named := functions.find(text)):
            return named, text, 1
        body = re.sub(r"(?<!\.)([*/^])", r".\1", re.sub(r"(.*?)==?(.*)", r"\1 - (\2)", text))
        names = set(re.findall(r"\b[A-Za-z_]\w*", body))
        names = {name for name in names if name in "xyt" or not functions.find(name)} or {"x"}
        source = f"@({', '.join(sorted(names))}) {body}"
        return functions.require("str2func")(source), text, len(names)
    if not isinstance(given, Handle):
        raise OctaveError(f"{caller}: FCN must be a function handle, inline function, or string")
    match = re.fullmatch(r"@\((.*?)\) *(.*)", handle_source(given), re.DOTALL)
    return (given, match[2], match[1].count(",") + 1) if match else (given, handle_source(given), 1)


def _sampled(function: Function, x: Floats, caller: str) -> Floats:
    """A row of values for each point; point by point if the function takes no vectors."""
    try:
        values = real_array(function(from_array(x[:, None])), caller)
        if len(values) == x.size:
            return values
    except OctaveError as error:
        catchable(error)
    return np.array([real_array(function(Scalar(each)), caller).ravel() for each in x])


def _refined(
    function: Function, ends: Floats, count: int, tolerance: float
) -> tuple[Floats, Floats]:
    """Halves the step until a grid foretells the next within `tolerance`, or stops improving."""
    x = np.linspace(ends[0], ends[1], count // 2 + 1)
    y, former = _sampled(function, x, "fplot"), np.inf
    while True:
        places = np.linspace(0, len(x) - 1, count)
        foretold = np.column_stack([np.interp(places, np.arange(len(x)), each) for each in y.T])
        x = np.linspace(ends[0], ends[1], count)
        y = _sampled(function, x, "fplot")
        error = np.fmax.reduce(abs(y - foretold) / abs(y + foretold), None, initial=0) / 2
        if error < tolerance or abs(error - former) < tolerance / 2 or count >= _MOST_POINTS:
            return x, y
        count, former = 2 * count - 1, error


def _fplot(*arguments: Value, nargout: int) -> Outputs:
    axes, rest = split_axes(arguments)
    if not rest:
        raise invalid_call("fplot")
    function, formula, _ = _formula_function(rest[0], "fplot")
    ends, count, tolerance, rest = np.array([-5.0, 5.0]), 8, 2e-3, rest[1:]
    if rest and is_data(rest[0]):
        ends, rest = real_array(rest[0], "fplot").ravel(), rest[1:]
    if ends.size not in (2, 4):
        raise OctaveError("fplot: LIMITS must be a real vector with 2 or 4 elements")
    while rest and is_data(rest[0]):
        number, rest = real_array(rest[0], "fplot").max(initial=0), rest[1:]
        if number.is_integer():
            count = max(int(number), 2)
        else:
            tolerance = number
    x, y = _refined(function, ends, count, tolerance)
    if nargout > 1:
        return x[:, None], y
    axes = axes or current_axes()
    drawn = draw_lines([Scalar(axes.handle), from_array(x[:, None]), from_array(y), *rest], "fplot")
    lines = nodes_of(wrap(drawn), "fplot")
    for at, node in enumerate(lines, 1):
        if not node["displayname"]:
            node.update(displayname=formula if len(lines) == 1 else f"{formula}(:,{at})")
    axes.update(dict(zip(("xlim", "ylim"), ends.reshape(-1, 2), strict=False)))
    create("legend", axes, {"interpreter": "none"}, "legend")
    return drawn


fplot = command(
    "fplot",
    _fplot,
    "fplot(f, [a b]), fplot(f, [a b], spec), [x, y] = fplot(...): a graph of f.",
    numpy="fplot",
)


@command
def ezplot(*arguments: Value) -> Handles:
    """ezplot(f), ezplot(f, [a b]), ezplot(fx, fy): f(x), f(x, y) = 0, or (fx(t), fy(t))."""
    axes, rest = split_axes(arguments)
    given = [_formula_function(each, "ezplot") for each in rest if not is_data(each)]
    if len(given) not in (1, 2):
        raise invalid_call("ezplot")
    domains = [each for each in rest if is_data(each) and each.array.size > 1]
    ends = real_array(domains[0], "ezplot").ravel() if domains else np.array([-2, 2]) * np.pi
    axes = axes or current_axes()
    function, _, variables = given[0]
    count = _point_count(rest, _GRID_POINTS if variables == 2 else _POINTS, "ezplot")
    if variables == 2:
        across, down = (np.linspace(ends[at], ends[at + 1], count) for at in (0, -2))
        x, y = map(from_array, np.meshgrid(across, down))
        drawn = contour(axes.handle, x, y, function(x, y), [0, 0], nargout=2)[1]
    else:
        t = np.linspace(ends[0], ends[1], count)
        columns = [t[:, None], *(_sampled(each[0], t, "ezplot") for each in given)][-2:]
        drawn = draw_lines([Scalar(axes.handle), *map(from_array, columns)], "ezplot")
        if len(given) == 1:
            axes.update(xlim=ends[:2])
    formulas = ", ".join(formula for _, formula, _ in given)
    label_of(axes, "title").update(string=formulas.replace(".^", "^").replace(".*", "*"))
    label_of(axes, "xlabel").update(string="x")
    return drawn


def _point_count(arguments: Arguments, default: int, caller: str) -> int:
    counts = [each for each in arguments if is_data(each) and each.array.size == 1]
    count = integer_argument(counts[0], caller, "N") if counts else default
    if count < 2:
        raise OctaveError(f"{caller}: N must be at least 2")
    return count


def _on_grid(
    arguments: tuple[Value, ...], caller: str, ends: list[float], axes: int
) -> list[Value]:
    """The grid, and the values there of each function that is given."""
    if split_axes(arguments)[0]:
        raise unsupported(f"{caller} with an axes handle")
    given = [_formula_function(each, caller) for each in arguments if not is_data(each)]
    domains = [real_array(each, caller).ravel() for each in arguments if is_data(each)]
    domain = next((each for each in domains if each.size > 1), np.array(ends))
    count = _point_count(arguments, 60 if axes > 1 else _POINTS, caller)
    if not given:
        raise invalid_call(caller)
    sides = [np.linspace(domain[at], domain[at + 1], count) for at in (0, -2)[:axes]]
    grids = [from_array(np.atleast_2d(each)) for each in np.meshgrid(*sides)]
    return [*grids, *(function(*grids[:taken]) for function, _, taken in given)]


def _titled(drawn: Floats, arguments: tuple[Value, ...], caller: str) -> Handles:
    formulas = (_formula_function(each, caller)[1] for each in arguments if not is_data(each))
    label_of(current_axes(), "title").update(string=", ".join(formulas))
    return drawn


def _over_plane(draw: Callable[..., Floats], arguments: tuple[Value, ...], caller: str) -> Handles:
    grids = _on_grid(arguments, caller, [-2 * np.pi, 2 * np.pi], 2)
    return _titled(draw(*grids[-3:]), arguments, caller)


@command
def ezsurf(*arguments: Value) -> Handles:
    """ezsurf(f), ezsurf(f, domain), ezsurf(fx, fy, fz): f(x, y), or a parametric surface."""
    return _over_plane(surf, arguments, "ezsurf")


@command
def ezmesh(*arguments: Value) -> Handles:
    """ezmesh(f), ezmesh(f, domain), ezmesh(fx, fy, fz): as ezsurf, in wire."""
    return _over_plane(mesh, arguments, "ezmesh")


@command
def ezcontour(*arguments: Value) -> Handles:
    """ezcontour(f), ezcontour(f, domain): level curves of f(x, y)."""
    return _over_plane(lambda *grids: contour(*grids, nargout=2)[1], arguments, "ezcontour")


@command
def ezplot3(*arguments: Value) -> Handles:
    """ezplot3(fx, fy, fz), ezplot3(fx, fy, fz, [a b]): a parametric curve in three dimensions."""
    curve = _on_grid(arguments, "ezplot3", [0, 2 * np.pi], 1)
    return _titled(plot3(*curve[1:]), arguments, "ezplot3")


@command
def ezpolar(*arguments: Value) -> Handles:
    """ezpolar(f), ezpolar(f, [a b]): the curve whose radius is f(theta)."""
    return _titled(polar(*_on_grid(arguments, "ezpolar", [0, 2 * np.pi], 1)), arguments, "ezpolar")
