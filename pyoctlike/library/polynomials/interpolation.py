"""Interpolation."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.arrays.constants import NA
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import from_parts
from pyoctlike.library.polynomials.algebra import alike, is_vector
from pyoctlike.library.polynomials.cubics import hermite, monotone_slopes, secants, spline_terms
from pyoctlike.library.polynomials.piecewise import Piecewise
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    cast,
    invalid_call,
    is_integer,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Mask, Numbers

_STEPPED = ("nearest", "previous", "next")
_SMOOTH = ("pchip", "cubic", "spline")


def _split(arguments: Sequence[Value]) -> tuple[Sequence[Value], list[str], Value | None]:
    """The arrays before the first word, the words, and the number after them."""
    count = next(
        (at for at, each in enumerate(arguments) if isinstance(each, Text)), len(arguments)
    )
    words = [str(each).lower() for each in arguments[count:] if isinstance(each, Text)]
    after = [each for each in arguments[count:] if not isinstance(each, Text)]
    return arguments[:count], words, after[-1] if after else None


def _method_and_filler(
    arguments: Sequence[Value], caller: str
) -> tuple[Sequence[Value], str, Value | None]:
    """On a grid, the arrays are followed by a method at most, and then by one number."""
    data, words, filler = _split(arguments)
    if len(words) > 1:
        raise OctaveError(f"{caller}: EXTRAP must be a numeric scalar")
    if not data or len(arguments) > len(data) + 2:
        raise invalid_call(caller)
    return data, words[0].removeprefix("*") if words else "linear", filler


def _curves(method: str, x: Numbers, y: Numbers) -> Piecewise:
    if method == "nearest":
        return Piecewise(np.concatenate((x[:1], (x[:-1] + x[1:]) / 2, x[-1:])), y[None])
    if method in _STEPPED:
        x, y = (x, y) if method == "previous" else (x[::-1], y[::-1])
        return Piecewise(np.append(x, 2 * x[-1] - x[-2]), y[None])
    if method == "spline":
        return Piecewise(*spline_terms(x, y))
    if method != "linear":
        return Piecewise(x, hermite(x, y, monotone_slopes(x, y)))
    terms = np.array([secants(x, y)[1], y[:-1]])
    is_wide = x[1:] != x[:-1]
    if is_wide.all():
        return Piecewise(x, terms)
    return Piecewise(np.append(x[:-1][is_wide], x[-1]), terms[:, is_wide])


def _filled(values: Elements, is_outside: Mask, filler: Value | None, caller: str) -> Elements:
    if not is_outside.any():
        return values
    missing = NA("single") if values.dtype.char in "fF" else NA
    number = floats(missing if filler is None else filler, caller)
    if filler is None and values.dtype.kind == "c":
        number = from_parts(number, number)
    if number.size != 1:
        if caller == "interp1" and number.size == is_outside.sum():
            raise unsupported("interp1 with a value for each point outside")
        raise OctaveError(f"{caller}: EXTRAP must be a scalar")
    values = cast(values, np.result_type(values, 1j)) if number.dtype.kind == "c" else values
    values[is_outside] = number.flat[0]
    return values


def _in_order(x: Any, y: Floats, method: str) -> tuple[Numbers, Numbers]:
    if len(x) < 2 or len(y) < 2:
        raise OctaveError("interp1: minimum of 2 points required in each dimension")
    if len(x) != len(y):
        raise OctaveError("interp1: X and Y must have the same number of points")
    if (x[1:] > x[:-1]).all():
        return x, y
    order = np.arange(len(x))[::-1] if (x[1:] <= x[:-1]).all() else x.argsort(kind="stable")
    x, y = x[order], y[order]
    repeats = x[1:] == x[:-1]
    if repeats.any() and method not in ("linear", "nearest"):
        raise OctaveError(f"interp1: discontinuities not supported for METHOD '{method}'")
    if repeats.all():
        raise OctaveError("interp1: X must have at least 2 distinct points")
    if (repeats[1:] & repeats[:-1]).any():
        warn("interp1: multiple discontinuities at the same X value")
    return x, y


@builtin(
    numpy="(vector, vector, array) last: scipy.interpolate.interp1d({0}, {1}, "
    "bounds_error=False)({2})[()]; "
    "(vector, vector, array, 'linear') last: scipy.interpolate.interp1d({0}, {1}, "
    "bounds_error=False)({2})[()]; "
    "(vector, vector, array, 'spline') last: scipy.interpolate.CubicSpline({0}, {1}, "
    "extrapolate=False)({2})[()]; "
    "(vector, vector, array, 'pchip') last: scipy.interpolate.PchipInterpolator({0}, "
    "{1}, extrapolate=False)({2})[()]; "
    "(vector, vector, array, 'cubic') last: scipy.interpolate.PchipInterpolator({0}, "
    "{1}, extrapolate=False)({2})[()]"
)
def interp1(first: Value, *more: Value) -> Result:
    """interp1(x, y, xi), interp1(y, xi), interp1(..., method, extrap), interp1(x, y, method, "pp").

    Methods: "linear" (the default), "nearest", "previous", "next", "pchip", "cubic", "spline".
    Outside x the result is NA, or the number extrap, or with "extrap" the curve continued.
    """
    data, words, filler = _split((first, *more))
    words = [word.removeprefix("-") if word in ("-left", "-right") else word for word in words]
    wants_curves = "pp" in words
    if len(data) == 4 and filler is None:
        data, filler = data[:3], data[3]
    samples = data[:2] if wants_curves else data[:-1]
    if len(samples) not in (1, 2):
        raise invalid_call("interp1")
    named = [word for word in words if word not in ("pp", "extrap", "left", "right")]
    method = named[-1].removeprefix("*") if named else "linear"
    if method not in ("linear", *_STEPPED, *_SMOOTH):
        raise OctaveError(f"interp1: invalid METHOD '{method}'")
    y = floats(samples[-1], "interp1")
    dim = (1,) if is_vector(samples[-1]) else y.shape[1:]
    y = y.reshape(-1, 1) if dim == (1,) or not y.size else y.reshape(len(y), -1, order="F")
    x = floats(samples[0], "interp1").real.ravel() if len(samples) == 2 else np.arange(len(y)) + 1.0
    is_falling = len(x) > 1 and x[-1] < x[0] and (x[1:] <= x[:-1]).all()
    sides = [word for word in words if word in ("left", "right")]
    is_left = sides[-1] == "left" if sides else is_falling
    if is_falling:
        method = {"previous": "next", "next": "previous"}.get(method, method)
    x, y = alike(x, y)
    x, y = _in_order(x, y, method)
    curves = _curves(method, x, y)._replace(dim=dim)
    if wants_curves:
        return curves.struct(orient="first")
    points = floats(data[-1], "interp1").real
    flat = points.ravel("F").astype(np.result_type(points, x) if x.dtype == float else x.dtype)
    values = curves.at(flat, "left" if is_left and method in ("linear", "nearest") else "right")
    # Of "extrap" and a number, the later one counts.
    if "extrap" not in words or (more and filler is more[-1]):
        values = _filled(values, ~((flat >= x[0]) & (flat <= x[-1])), filler, "interp1")
    if is_integer(samples[-1]) or points.dtype == np.float32:
        values = cast(values, samples[-1].array.dtype if is_integer(samples[-1]) else points.dtype)
    layout = (points.size,) if is_vector(data[-1]) else points.shape
    return values.reshape(points.shape if dim == (1,) else layout + dim, order="F")


@np.errstate(all="ignore")
def _grid(data: Sequence[Value]) -> tuple[Elements, Elements, Elements, Elements, Elements]:
    """x and y rising, z to match, and the places wanted."""
    if len(data) not in (1, 2, 3, 5):
        raise invalid_call("interp2")
    arrays = [floats(each, "interp2") for each in data]
    z = arrays[2 if len(data) == 5 else 0]
    if z.ndim > 2 or min(z.shape) < 2:
        raise OctaveError("interp2: Z must be a numeric 2-D matrix")
    y, x = (np.arange(1.0, length + 1) for length in z.shape)
    if len(data) < 3:
        parts = 2 ** (integer_argument(data[1], "interp2", "N") if len(data) == 2 else 1)
        xi, yi = (np.arange(parts, each[-1] * parts + 1) / parts for each in (x, y))
        return x, y, z, xi[None], yi[:, None]
    if len(data) == 5:
        x = arrays[0].ravel() if is_vector(data[0]) else arrays[0][:1].ravel()
        y = arrays[1].ravel() if is_vector(data[1]) else arrays[1][:, :1].ravel()
        if (len(y), len(x)) != z.shape:
            raise OctaveError("interp2: X and Y size must match the dimensions of Z")
        if x[1] < x[0]:
            x, z = x[::-1], z[:, ::-1]
        if y[1] < y[0]:
            y, z = y[::-1], z[::-1]
        if not ((np.diff(x) > 0).all() and (np.diff(y) > 0).all()):
            raise OctaveError("interp2: X and Y must be strictly monotonic")
    xi, yi = arrays[-2].real, arrays[-1].real
    if xi.shape != yi.shape:
        if not (is_vector(data[-2]) and is_vector(data[-1])):
            raise OctaveError("interp2: XI and YI must be matrices of equal size")
        xi, yi = xi.reshape(1, -1), yi.reshape(-1, 1)
    return x, y, z, xi, yi


@np.errstate(all="ignore")
def _cell_of(grid: Any, points: Numbers) -> tuple[Integers, Floats, Floats]:
    """The interval that each point lies in, its width, and how far along it the point is."""
    cells = grid[1:-1].searchsorted(points, "right")
    widths = np.diff(grid).take(cells)
    return cells, widths, (points - grid.take(cells)) / widths


@np.errstate(all="ignore")
def _slopes(method: str, x: Any, y: Elements) -> Numbers:
    if method == "pchip" or len(x) == 2:
        return monotone_slopes(x, y)
    if method == "cubic" or len(x) == 3:
        return np.gradient(y, x, axis=0, edge_order=2)
    cubic, square, slope, _ = spline_terms(x, y)[1]
    last = x[-1] - x[-2]
    return np.vstack((slope, (3 * cubic[-1] * last + 2 * square[-1]) * last + slope[-1]))


def _hermite_weights(widths: Floats, t: Floats) -> list[tuple[Floats, Floats]]:
    """For each end of an interval, the weights of its value and of its slope."""
    far = t * t * (3 - 2 * t)
    return [(1 - far, widths * t * (1 - t) ** 2), (far, widths * t * t * (t - 1))]


def _surface(method: str, x: Elements, y: Floats, z: Any, xi: Floats, yi: Floats) -> Any:
    (j, widths, s), (i, heights, t) = _cell_of(x, xi), _cell_of(y, yi)
    if method == "nearest":
        return z[i + (t >= 0.5), j + (s >= 0.5)]
    if method == "linear":
        top, bottom = (z[row, j] + s * (z[row, j + 1] - z[row, j]) for row in (i, i + 1))
        return top + t * (bottom - top)
    along_x, along_y = _slopes(method, x, z.T).T, _slopes(method, y, z)
    twist = (_slopes(method, y, along_x) + _slopes(method, x, along_y.T).T) / 2
    result = 0
    for down, (row_value, row_slope) in enumerate(_hermite_weights(heights, t)):
        for right, (value, slope) in enumerate(_hermite_weights(widths, s)):
            corner = (i + down, j + right)
            result += row_value * (value * z[corner] + slope * along_x[corner])
            result += row_slope * (value * along_y[corner] + slope * twist[corner])
    return result


@builtin
def interp2(first: Value, *more: Value) -> Result:
    """interp2(x, y, z, xi, yi), interp2(z, xi, yi), interp2(z, n), interp2(..., method, extrap).

    Interpolation on a grid. Methods: "linear" (the default), "nearest", "pchip", "cubic", "spline".
    """
    data, method, filler = _method_and_filler((first, *more), "interp2")
    if method not in ("linear", "nearest", *_SMOOTH):
        raise OctaveError(f"interp2: invalid METHOD '{method}'")
    x, y, z, xi, yi = alike(*_grid(data))
    values = _surface(method, x, y, z, xi, yi)
    if method == "spline" and filler is None:
        return values
    is_outside = (xi < x[0]) | (xi > x[-1]) | (yi < y[0]) | (yi > y[-1])
    return _filled(values, is_outside, filler, "interp2")


def _axes_and_points(data: Sequence[Value], swaps: bool, caller: str) -> tuple[Any, Any, Any]:
    """The values, and for each of their axes its grid and the places wanted."""
    arrays = alike(*(floats(each, caller) for each in data))
    has_grids = len(data) == 2 * arrays[len(data) // 2].ndim + 1 != arrays[0].ndim + 1
    values = arrays[len(data) // 2 if has_grids else 0]
    count = values.ndim
    if min(values.shape) < 2 or (swaps and count != 3):
        raise OctaveError(f"{caller}: V must have 2 or more points in each dimension")
    order = [1, 0, 2] if swaps else range(count)
    grids = [np.arange(1.0, length + 1) for length in values.shape]
    if len(data) < 3:
        parts = 2 ** (integer_argument(data[1], caller, "M") if len(data) == 2 else 1)
        return values, grids, np.ix_(*(np.arange(parts, len(g) * parts + 1) / parts for g in grids))
    if not has_grids and len(data) != count + 1:
        raise invalid_call(caller)
    for axis, at in enumerate(order if has_grids else ()):
        given = arrays[at].real
        if given.shape == values.shape:
            given = np.moveaxis(given, axis, -1)[(0,) * (count - 1)]
        grids[axis] = given.ravel()
        if given.size != values.shape[axis]:
            raise OctaveError(f"{caller}: the grid must match the dimensions of V")
        if grids[axis][1] < grids[axis][0]:
            grids[axis], values = grids[axis][::-1], np.flip(values, axis)
    points = [arrays[at - count].real for at in order]
    if len({each.shape for each in points}) == 1:
        return values, grids, points
    if not all(map(is_vector, data[-count:])):
        raise OctaveError(f"{caller}: the points must be vectors, or arrays of one size")
    return values, grids, np.ix_(*(each.ravel() for each in points))


def _tensor_spline(values: Floats, grids: Sequence[Floats], points: Any) -> Floats:
    from scipy.interpolate import NdBSpline, make_interp_spline

    terms, knots, degrees = values, [], [min(len(grid) - 1, 3) for grid in grids]
    for axis, (grid, degree) in enumerate(zip(grids, degrees, strict=True)):
        spline = make_interp_spline(grid, terms, degree, axis=axis, check_finite=False)
        terms = np.moveaxis(spline.c, 0, axis)
        knots.append(spline.t)
    places = np.stack(np.broadcast_arrays(*points), -1).real
    return NdBSpline(tuple(knots), terms, tuple(degrees))(places).astype(values.dtype)


def _in_many_dimensions(caller: str, arguments: Sequence[Value]) -> Elements:
    data, method, filler = _method_and_filler(arguments, caller)
    if method in ("pchip", "cubic"):
        raise OctaveError(f"interpn: {method} interpolation not yet implemented")
    if method not in ("linear", "nearest", "spline"):
        raise OctaveError(f"{caller}: invalid METHOD '{method}'")
    values, grids, points = _axes_and_points(data, caller == "interp3", caller)
    cells, _, shares = zip(*map(_cell_of, grids, points), strict=True)
    if method == "spline":
        result = _tensor_spline(values, grids, points)
        if filler is None:
            return result
    elif method == "nearest":
        result = values[tuple(cell + (t >= 0.5) for cell, t in zip(cells, shares, strict=True))]
    else:
        result = np.zeros(1, values.dtype)
        for corner in np.ndindex((2,) * values.ndim):
            weight = prod(t if far else 1 - t for far, t in zip(corner, shares, strict=True))
            at_corner = values[tuple(map(np.add, cells, corner))]
            result = result + np.where(weight == 0, 0, weight * at_corner).astype(values.dtype)
    is_outside = np.zeros(result.shape, bool)
    for grid, places in zip(grids, points, strict=True):
        is_outside |= (places < grid[0]) | (places > grid[-1])
    return _filled(result, is_outside, filler, caller)


@builtin
def interpn(first: Value, *more: Value) -> Result:
    """interpn(x1, x2, ..., v, y1, y2, ...), interpn(v, y1, y2, ...), interpn(v, m): on an ndgrid.

    A method, "linear", "nearest" or "spline", and a value for outside the grid may follow.
    """
    return _in_many_dimensions("interpn", (first, *more))


@builtin
def interp3(first: Value, *more: Value) -> Result:
    """interp3(x, y, z, v, xi, yi, zi), interp3(v, xi, yi, zi), interp3(v, n): on a meshgrid.

    A method, "linear", "nearest" or "spline", and a value for outside the grid may follow.
    """
    return _in_many_dimensions("interp3", (first, *more))
