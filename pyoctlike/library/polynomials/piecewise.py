"""Piecewise polynomials and splines."""

from __future__ import annotations

from math import prod
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.algebra import alike, is_vector
from pyoctlike.library.polynomials.cubics import hermite, monotone_slopes, spline_terms
from pyoctlike.values import OctaveError, Struct, Value, field_names
from pyoctlike.values.array_types import Elements


class Piecewise(NamedTuple):
    """`terms[k, i]` is the k-th coefficient, highest first, of all the curves on interval i."""

    breaks: Any
    terms: Any
    dim: tuple[int, ...] = (1,)

    def at(self, points: Any, side: str = "right") -> Any:
        """A row of the curves' values for each point. At a break, `side` chooses the interval."""
        inner = self.breaks[1:-1]
        if self.breaks[-1] < self.breaks[0]:
            pieces = (-inner).searchsorted(-points, side)
        else:
            pieces = inner.searchsorted(points, side)
        offsets = (points - self.breaks.take(pieces))[:, None]
        terms, offsets = alike(self.terms, offsets)
        result = terms[0].take(pieces, 0)
        for term in terms[1:]:
            result = result * offsets + term.take(pieces, 0)
        return result

    def struct(self, **more: Any) -> Struct:
        order, pieces, _ = self.terms.shape
        return Struct(
            form="pp",
            breaks=self.breaks[None],
            coefs=self.terms.reshape(order, -1).T,
            pieces=pieces,
            order=order,
            dim=np.array([self.dim], float),
            **more,
        )


def _assembled(breaks: Value, coefs: Value, dim: Value | None, caller: str) -> Piecewise:
    points, table = floats(breaks, caller).ravel(), floats(coefs, caller)
    shape = (1,) if dim is None else tuple(floats(dim, caller).ravel().astype(int).tolist())
    if len(points) < 2:
        raise OctaveError(f"{caller}: at least one interval is needed")
    count = (len(points) - 1) * prod(shape)
    if count < 1 or not table.size or table.size % count:
        raise OctaveError(f"{caller}: COEFS must have a row for each interval and curve")
    return Piecewise(points, table.ravel("F").reshape(-1, len(points) - 1, prod(shape)), shape)


def _piecewise(pp: Value, caller: str) -> Piecewise:
    fields = {"form", "breaks", "coefs", "dim"}
    if not (isinstance(pp, Struct) and pp.array.size == 1 and fields <= set(field_names(pp))):
        raise OctaveError(f"{caller}: first argument must be a pp-form structure")
    return _assembled(pp.field("breaks"), pp.field("coefs"), pp.field("dim"), caller)


def _values(curves: Piecewise, xi: Value, caller: str, points_first: bool = False) -> Elements:
    points = floats(xi, caller)
    values = curves.at(points.real.ravel("F"))
    if curves.dim == (1,):
        return values.reshape(points.shape, order="F")
    layout = (points.size,) if is_vector(xi) else points.shape
    if points_first:
        return values.reshape(layout + curves.dim, order="F")
    return values.T.reshape(curves.dim + layout, order="F")


@builtin
def mkpp(breaks: Value, coefs: Value, d: Value | None = None) -> Value:
    """mkpp(breaks, coefs), mkpp(breaks, coefs, d): a piecewise polynomial, with d curves."""
    return _assembled(breaks, coefs, d, "mkpp").struct()


@builtin
def unmkpp(pp: Value) -> Result:
    """[breaks, coefs, pieces, order, dim] = unmkpp(pp): the parts of a piecewise polynomial."""
    parts = _piecewise(pp, "unmkpp").struct()
    return tuple(parts.field(name) for name in ("breaks", "coefs", "pieces", "order", "dim"))


@builtin
def ppval(pp: Value, xi: Value) -> Result:
    """ppval(pp, xi): a piecewise polynomial's values at xi."""
    curves = _piecewise(pp, "ppval")
    assert isinstance(pp, Struct)
    return _values(curves, xi, "ppval", "orient" in field_names(pp) and str(pp.orient) == "first")


@builtin
def ppder(pp: Value, m: Value | None = None) -> Value:
    """ppder(pp), ppder(pp, m): the m-th derivative of a piecewise polynomial."""
    curves = _piecewise(pp, "ppder")
    terms = curves.terms
    times = 1 if m is None else integer_argument(m, "ppder", "M")
    if times >= len(terms):
        return Piecewise(curves.breaks[[0, -1]], np.zeros_like(terms[:1, :1]), curves.dim).struct()
    for _ in range(times):
        terms = terms[:-1] * np.arange(len(terms) - 1, 0, -1, dtype=terms.real.dtype)[:, None, None]
    return curves._replace(terms=terms).struct()


@builtin
def ppint(pp: Value, c: Value | None = None) -> Value:
    """ppint(pp), ppint(pp, c): the integral of a piecewise polynomial.

    As in Octave, the constant c is added on the first interval only.
    """
    curves = _piecewise(pp, "ppint")
    powers = np.arange(len(curves.terms), 0, -1, dtype=curves.terms.real.dtype)[:, None, None]
    terms = curves.terms / powers
    areas = (terms * np.diff(curves.breaks)[:, None] ** powers).sum(axis=0)
    start = np.zeros(1) if c is None else floats(c, "ppint").ravel("F")
    if start.size not in (1, areas.shape[1]):
        raise OctaveError("ppint: C must have one element, or one for each curve")
    constants = np.vstack((np.broadcast_to(start, areas.shape[1]), areas[:-1].cumsum(axis=0)))
    return curves._replace(terms=np.concatenate((terms, constants[None]))).struct()


def _samples(x: Value, y: Value, caller: str) -> tuple[Any, Any, tuple[int, ...]]:
    """The points, a row of values for each (and perhaps two of end slopes), and their shape."""
    points, values = alike(floats(x, caller).real.ravel("F"), floats(y, caller))
    if len(points) < 2:
        raise OctaveError(f"{caller}: requires at least 2 points")
    if is_vector(y):
        return points, values.reshape(-1, 1), (1,)
    table = values.reshape(prod(values.shape[:-1]), values.shape[-1], order="F")
    return points, table.T, values.shape[:-1]


@builtin(numpy="(vector, vector, array) last: scipy.interpolate.CubicSpline({0}, {1})({2})[()]")
def spline(x: Value, y: Value, xi: Value | None = None) -> Result:
    """spline(x, y), spline(x, y, xi): the not-a-knot cubic spline, or its values at xi.

    If y has two more elements than x, its first and last are the slopes at the ends.
    """
    points, values, dim = _samples(x, y, "spline")
    end_slopes = None
    if len(values) == len(points) + 2:
        end_slopes, values = values[[0, -1]], values[1:-1]
    if len(values) != len(points):
        raise OctaveError("spline: Y must have as many points as X, or two more")
    order = points.argsort(kind="stable")
    order = order[~np.isnan(values[order]).any(axis=1) & ~np.isnan(points[order])]
    if len(order) < 2 or (points[order[1:]] == points[order[:-1]]).any():
        raise OctaveError("spline: X values must be unique, and at least 2 not NaN")
    curves = Piecewise(*spline_terms(points[order], values[order], end_slopes), dim)
    return curves.struct() if xi is None else _values(curves, xi, "spline")


@builtin
def pchip(x: Value, y: Value, xi: Value | None = None) -> Result:
    """pchip(x, y), pchip(x, y, xi): the shape-preserving cubic, or its values at xi."""
    points, values, dim = _samples(x, y, "pchip")
    if len(values) != len(points):
        raise OctaveError("pchip: length of X and last dimension of Y must match")
    if points[1] < points[0]:
        points, values = points[::-1], values[::-1]
    if not (np.diff(points) > 0).all():
        raise OctaveError("pchip: X must be strictly monotonic")
    curves = Piecewise(points, hermite(points, values, monotone_slopes(points, values)), dim)
    return curves.struct() if xi is None else _values(curves, xi, "pchip")
