"""Integrals of functions"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, text_argument
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers import quadrature
from pyoctlike.library.solvers.problem import doubles, function_argument, one_number
from pyoctlike.values import (
    EMPTY,
    Handle,
    Object,
    OctaveError,
    Text,
    Value,
    cast,
    class_of,
    from_array,
    handle_source,
    has_numbers,
    invalid_call,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Floats, Numbers

# Octave's rules usually do far better than their tolerances ask, and programs print those digits.
_MARGIN = 1e-4
_QUAD2D_CALLS = 5000
_RULES = ("quad", "quadcc", "quadgk", "quadl", "quadv")


class _Integrand:
    """A user's function, called on all points at once unless it gives an array for each."""

    def __init__(
        self,
        function: Callable[..., Value],
        caller: str,
        *,
        one_by_one: bool = False,
        as_row: bool = False,
    ) -> None:
        self._function, self._caller, self._one_by_one = function, caller, one_by_one
        self._layout = (1, -1) if as_row else (-1, 1)
        self.shape: tuple[int, ...] = (1, 1)

    def __call__(self, points: Floats) -> Any:
        if not self._one_by_one:
            values = doubles(self._function(from_array(points.reshape(self._layout))), self._caller)
            if values.size == points.size:
                return values.reshape(-1, 1)
            if values.size != 1:
                raise OctaveError(
                    f"{self._caller}: integrand function must return a single, real-valued "
                    "vector the same length as the input"
                )
            self._one_by_one = True
        results = [doubles(self._function(x), self._caller) for x in points.tolist()]
        self.shape = results[0].shape
        if any(result.shape != self.shape for result in results):
            raise OctaveError(f"{self._caller}: the integrand must always have the same size")
        return np.array([result.ravel() for result in results])

    def result(self, estimate: quadrature.Estimate, *limits: Value) -> Any:
        if not estimate.has_converged:
            warn(
                f"{self._caller}: Error tolerance not met.  Estimated error: {estimate.error:.1e}",
                f"Octave:{self._caller}:warning-termination",
            )
        array = np.reshape(estimate.value, self.shape)
        return cast(array, np.dtype(np.float32)) if "single" in map(class_of, limits) else array


def _limit(value: Value, caller: str) -> Any:
    if not has_numbers(value) or value.array.size != 1:
        raise OctaveError(f"{caller}: the limits of integration must be scalars")
    return one_number(value, caller)


def _path(a: Value, b: Value, through: Value, caller: str) -> list[complex]:
    first, last = _limit(a, caller), _limit(b, caller)
    points = doubles(through, caller).ravel(order="F").tolist()
    if not any(isinstance(point, complex) for point in (first, last, *points)):
        inside = (point for point in points if min(first, last) < point < max(first, last))
        points = sorted(inside, reverse=first > last)
    return [first, *points, last]


def _named(arguments: Sequence[Value], known: str, caller: str) -> dict[str, Value]:
    if len(arguments) % 2:
        raise OctaveError(f"{caller}: property/value options must occur in pairs")
    names = [text_argument(name, caller, "property PROP").lower() for name in arguments[::2]]
    for name in names:
        if name not in known.split():
            raise OctaveError(f"{caller}: unknown property '{name}'")
    return dict(zip(names, arguments[1::2], strict=True))


def _number(value: Value | None, default: float, caller: str, role: str = "TOL") -> float:
    if value is None or is_empty(value):
        return default
    if not (is_numeric(value) and value.array.size == 1 and value.array.item().real >= 0):
        raise OctaveError(f"{caller}: {role} value must be a numeric scalar >= 0")
    return number_argument(value, caller)


def _tolerance_pair(value: Value, defaults: tuple[float, float], caller: str) -> list[float]:
    given = doubles(value, caller).real.ravel().tolist()
    if len(given) > 2 or any(not tolerance >= 0 for tolerance in given):
        raise OctaveError(f"{caller}: TOL must be one or two numbers >= 0")
    return [*given, *defaults[len(given) :]]


def _refuse_trace(trace: Value, caller: str) -> None:
    if not is_empty(trace) and trace:
        raise unsupported(f"{caller}'s trace")


def _precisely(integrand: Any, path: list[Any], abs_tol: float, rel_tol: float) -> Any:
    found = quadrature.gauss_kronrod(
        integrand, path, abs_tol * _MARGIN**0.5, max(rel_tol * _MARGIN, 1e-14), 2000
    )
    allowed = max(abs_tol, rel_tol * np.abs(found.value).max(initial=0))
    return found._replace(has_converged=found.error <= allowed)


@builtin(effects="calls", numpy="over_interval scipy.integrate.quad({0}, {1}, {2})[0]")
def integral(f: Value, a: Value, b: Value, *arguments: Value) -> Result:
    """[q, err] = integral(f, a, b, name, value, ...): the integral of f from a to b.

    The limits may be infinite or complex. The names are AbsTol, RelTol, Waypoints and ArrayValued.
    """
    options = _named(arguments, "abstol reltol waypoints arrayvalued", "integral")
    function = function_argument(f, "integral")
    integrand = _Integrand(function, "integral", one_by_one=bool(options.get("arrayvalued")))
    estimate = _precisely(
        integrand,
        _path(a, b, options.get("waypoints", EMPTY), "integral"),
        _number(options.get("abstol"), 1e-10, "integral", "AbsTol"),
        _number(options.get("reltol"), 1e-6, "integral", "RelTol"),
    )
    return integrand.result(estimate, a, b, options.get("waypoints", EMPTY)), estimate.error


@builtin
def quadcc(f: Value, a: Value, b: Value, tol: Value = EMPTY, sing: Value = EMPTY) -> Result:
    """[q, err, points] = quadcc(f, a, b, [abstol reltol], sing): as `integral`."""
    if any(np.iscomplexobj(doubles(each, "quadcc")) for each in (a, b, sing)):
        raise OctaveError("quadcc: the limits of integration and singularities must be real")
    integrand = _Integrand(function_argument(f, "quadcc"), "quadcc")
    tolerances = _tolerance_pair(tol, (1e-10, 1e-6), "quadcc")
    estimate = _precisely(integrand, _path(a, b, sing, "quadcc"), *tolerances)
    return integrand.result(estimate, a, b), estimate.error, estimate.effort


@builtin(effects="calls", numpy="over_interval scipy.integrate.quad({0}, {1}, {2})[0]")
def quadgk(f: Value, a: Value, b: Value, *arguments: Value) -> Result:
    """[q, err] = quadgk(f, a, b, name, value, ...): an integral by Gauss and Kronrod's rule.

    The names are AbsTol, RelTol, WayPoints, ArrayValued and MaxIntervalCount.
    """
    if arguments and not isinstance(arguments[0], Text):
        if len(arguments) > 2:
            raise invalid_call("quadgk")
        named = zip((Text("abstol"), Text("trace")), arguments, strict=False)
        arguments = tuple(each for pair in named for each in pair)
    options = _named(
        arguments, "abstol reltol waypoints arrayvalued maxintervalcount trace", "quadgk"
    )
    _refuse_trace(options.get("trace", EMPTY), "quadgk")
    function = function_argument(f, "quadgk")
    integrand = _Integrand(function, "quadgk", one_by_one=bool(options.get("arrayvalued")))
    estimate = quadrature.gauss_kronrod(
        integrand,
        _path(a, b, options.get("waypoints", EMPTY), "quadgk"),
        _number(options.get("abstol"), 1e-10, "quadgk", "AbsTol"),
        _number(options.get("reltol"), 1e-6, "quadgk", "RelTol"),
        _number(options.get("maxintervalcount"), 650, "quadgk"),
    )
    return integrand.result(estimate, a, b), estimate.error


@builtin(effects="calls", numpy="over_interval scipy.integrate.quad({0}, {1}, {2})[0]")
def quad(f: Value, a: Value, b: Value, tol: Value = EMPTY, sing: Value = EMPTY) -> Result:
    """[q, ier, nfev, err] = quad(f, a, b, [abstol reltol], sing): an integral by QUADPACK."""
    from scipy import integrate

    function = function_argument(f, "quad")
    first, *points, last = (point.real for point in _path(a, b, sing, "quad"))
    if points and math.isinf(first - last):
        raise OctaveError("quad: singularities not allowed with infinite limits")
    abs_tol, rel_tol = _tolerance_pair(tol, (2.0**-26, 2.0**-26), "quad")
    value, error, facts, *trouble = integrate.quad(
        lambda x: one_number(function(x), "quad").real,
        first,
        last,
        epsabs=abs_tol or 5e-324,
        epsrel=rel_tol,
        limit=200 + len(points),
        points=points or None,
        full_output=1,
    )
    causes = ("maximum number", "occurrence of roundoff", "bad integrand", "not converge", "diverg")
    code = next((n for n, cause in enumerate(causes, 1) if trouble and cause in trouble[0]), 0)
    is_single = "single" in map(class_of, (a, b))
    return np.float32(value) if is_single else value, code, facts["neval"], error


def _by_rule(
    caller: str, f: Value, a: Value, b: Value, tol: Value, extra: Sequence[Value]
) -> tuple[Numbers, int]:
    function = function_argument(f, caller)
    integrand = _Integrand(
        lambda x: function(x, *extra), caller, one_by_one=caller == "quadv", as_row=True
    )
    rule = quadrature.simpson if caller == "quadv" else quadrature.lobatto
    estimate = rule(integrand, _limit(a, caller), _limit(b, caller), _number(tol, 1e-6, caller))
    return integrand.result(estimate, a, b), estimate.effort


@builtin
def quadv(
    f: Value, a: Value, b: Value, tol: Value = EMPTY, trace: Value = EMPTY, *extra: Value
) -> Result:
    """[q, nfev] = quadv(f, a, b, tol, trace, ...): by Simpson's rule; f may give arrays."""
    _refuse_trace(trace, "quadv")
    return _by_rule("quadv", f, a, b, tol, extra)


@builtin
def quadl(
    f: Value, a: Value, b: Value, tol: Value = EMPTY, trace: Value = EMPTY, *extra: Value
) -> Result:
    """[q, nfev] = quadl(f, a, b, tol, trace, ...): an integral by Lobatto's rule."""
    _refuse_trace(trace, "quadl")
    return _by_rule("quadl", f, a, b, tol, extra)


class _OneAtATime(Exception):
    """These innermost integrals cannot be taken together."""


def _along_lines(
    f: Callable[..., Value],
    outer: Floats,
    paths: Floats,
    abs_tol: float,
    rel_tol: float,
    caller: str,
) -> Floats:
    """The innermost integral for each row of outer variables, with one call of f for all."""
    starts, widths = paths[:, 0], paths[:, 1] - paths[:, 0]
    if not np.isfinite(widths).all():
        raise _OneAtATime

    def integrand(shares: Floats) -> Floats:
        grids = np.broadcast_arrays(*outer.T, starts + shares[:, None] * widths)
        values = doubles(f(*(from_array(grid.reshape(-1, 1)) for grid in grids)), caller)
        if values.size != grids[0].size:
            raise _OneAtATime
        return values.reshape(grids[0].shape) * widths

    # Lines that are each rough in another place would all be refined everywhere.
    estimate = quadrature.gauss_kronrod(integrand, [0.0, 1.0], abs_tol, rel_tol, 20)
    if not estimate.has_converged:
        raise _OneAtATime
    return estimate.value[:, None]


def _iterated(
    caller: str, f: Callable[..., Value], limits: Sequence[Value], options: dict[str, Value]
) -> tuple[Numbers, float]:
    """Integrates over each variable in turn. An inner limit may be a function of the outer ones."""
    abs_tol = _number(options.get("abstol"), 1e-10, caller, "AbsTol")
    rel_tol = _number(options.get("reltol"), 1e-6, caller, "RelTol")
    is_vectorized = bool(options.get("vectorized", True))
    # A call for each point of the usual first grid would be millions in three dimensions.
    first = 10 if is_vectorized or len(limits) < 6 else 2

    def path_at(outer: tuple[float, ...]) -> list[Any]:
        pair = limits[2 * len(outer) :][:2]
        path = [_limit(e(*outer) if outer and isinstance(e, Object) else e, caller) for e in pair]
        if any(isinstance(end, complex) for end in path):
            raise OctaveError(f"{caller}: the limits of integration must be real")
        return path

    def over(outer: tuple[float, ...]) -> quadrature.Estimate:
        path = path_at(outer)

        def innermost(last: object) -> Value:
            size = last.array.shape if isinstance(last, Value) else (1, 1)
            return f(*(from_array(np.full(size, each)) for each in outer), last)

        def inner(points: Floats) -> Floats:
            lines = [(*outer, x) for x in points.tolist()]
            if is_vectorized and 2 * len(outer) + 4 == len(limits):
                with suppress(_OneAtATime):
                    varies = any(isinstance(end, Object) for end in limits[-2:])
                    paths = np.array(list(map(path_at, lines if varies else lines[:1])))
                    return _along_lines(f, np.array(lines), paths, abs_tol, rel_tol, caller)
            return np.array([over(line).value for line in lines])

        if 2 * len(outer) + 2 < len(limits):
            return quadrature.gauss_kronrod(inner, path, abs_tol, rel_tol, first=first)
        integrand = _Integrand(innermost, caller, one_by_one=not is_vectorized)
        return quadrature.gauss_kronrod(integrand, path, abs_tol, rel_tol, first=first)

    estimate = over(())
    return _Integrand(f, caller).result(estimate), estimate.error


def _multiple(
    caller: str, f: Value, limits: Sequence[Value], arguments: Sequence[Value]
) -> tuple[Numbers, float]:
    own = "singular maxfunevals failureplot" if caller == "quad2d" else "method"
    options = _named(arguments, f"abstol reltol vectorized {own}", caller)
    most = _number(options.get("maxfunevals"), _QUAD2D_CALLS, caller, "MaxFunEvals")
    if not most or most % 1:
        raise OctaveError(f"{caller}: MaxFunEvals must be a positive integer")
    if most < _QUAD2D_CALLS:
        raise unsupported(f"{caller} with a MaxFunEvals below {_QUAD2D_CALLS}")
    if options.get("failureplot"):
        raise unsupported(f"{caller}'s FailurePlot")
    method = text_argument(options.get("method", Text("auto")), caller, "METHOD")
    if method.lower() not in ("auto", "tiled", "iterated"):
        raise OctaveError(f"{caller}: unrecognized method '{method}'")
    for name in ("vectorized", "singular"):
        if name in options and not (has_numbers(options[name]) and options[name].array.size == 1):
            raise OctaveError(f"{caller}: {name.title()} must be a logical value")
    variables = "x, y" if len(limits) == 4 else "x, y, z"
    return _iterated(caller, function_argument(f, caller, variables), limits, options)


@builtin
def integral2(f: Value, xa: Value, xb: Value, ya: Value, yb: Value, *arguments: Value) -> Result:
    """[q, err] = integral2(f, xa, xb, ya, yb, ...): a double integral. ya, yb may depend on x."""
    return _multiple("integral2", f, (xa, xb, ya, yb), arguments)


@builtin
def quad2d(
    f: Value, xa: Value, xb: Value, ya: Value, yb: Value, *arguments: Value, nargout: int
) -> Result:
    """[q, err] = quad2d(f, xa, xb, ya, yb, ...): as `integral2`."""
    if nargout > 2:
        raise unsupported("quad2d's count of iterations")
    return _multiple("quad2d", f, (xa, xb, ya, yb), arguments)


@builtin
def integral3(
    f: Value, xa: Value, xb: Value, ya: Value, yb: Value, za: Value, zb: Value, *arguments: Value
) -> Result:
    """integral3(f, xa, xb, ya, yb, za, zb, ...): a triple integral."""
    return _multiple("integral3", f, (xa, xb, ya, yb, za, zb), arguments)[0]


def _over_box(caller: str, f: Value, limits: Sequence[Value], rest: Sequence[Value]) -> Numbers:
    function = function_argument(f, caller, "x, y" if len(limits) == 4 else "x, y, z")
    if len(rest) > 1 and not is_empty(rule := rest[1]):
        # Each of Octave's own rules gives the same integral, within the tolerance.
        name = handle_source(rule).removeprefix("@") if isinstance(rule, Handle) else str(rule)
        if name not in _RULES:
            raise unsupported(f"{caller} with an integrator of your own")
    options = {"abstol": rest[0]} if rest else {}
    return _iterated(caller, lambda *point: function(*point, *rest[2:]), limits, options)[0]


@builtin
def dblquad(f: Value, xa: Value, xb: Value, ya: Value, yb: Value, *rest: Value) -> Result:
    """dblquad(f, xa, xb, ya, yb, tol, quadf, ...): an integral over a rectangle."""
    return _over_box("dblquad", f, (xa, xb, ya, yb), rest)


@builtin
def triplequad(
    f: Value, xa: Value, xb: Value, ya: Value, yb: Value, za: Value, zb: Value, *rest: Value
) -> Result:
    """triplequad(f, xa, xb, ya, yb, za, zb, tol, quadf, ...): an integral over a box."""
    return _over_box("triplequad", f, (xa, xb, ya, yb, za, zb), rest)
