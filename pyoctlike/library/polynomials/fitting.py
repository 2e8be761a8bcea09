"""Evaluating and fitting polynomials."""

from __future__ import annotations

import numpy as np

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.data.reductions import floats, running
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.algebra import alike, coefficients, is_vector
from pyoctlike.library.statistics.spread import variance
from pyoctlike.values import (
    Matrix,
    OctaveError,
    Scalar,
    Struct,
    Value,
    field_names,
    from_array,
    has_numbers,
    numbers,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats, Mask, Numbers
from pyoctlike.values.matrix import BOOL, DOUBLE
from pyoctlike.values.operators import binary


def horner(terms: Elements, x: Floats) -> Floats:
    result = np.full_like(x, terms[0] if len(terms) else 0, np.result_type(terms, x))
    for term in terms[1:]:
        result *= x
        result += term
    return result


def _is_float(value: Value) -> bool:
    return has_numbers(value) and value.array.dtype.kind in "fc"


def _prediction_margin(x: Floats, count: int, fit: Value | None) -> Floats:
    if not isinstance(fit, Struct) or not {"R", "normr", "df"} <= set(field_names(fit)):
        raise OctaveError("polyval: S input must be a structure from polyfit")
    solved = binary("\\", fit.field("R").H, from_array(np.vander(x.ravel(), count)).H).array
    scale = fit.field("normr").array / np.sqrt(fit.field("df").array)
    return np.sqrt(1 + (np.abs(solved) ** 2).sum(axis=0)).reshape(x.shape) * scale.item()


@builtin(
    kernel="polyval",
    numpy="(vector, scalar) scalar: np.polyval({0}, {1}); "
    "(vector, row) row: np.polyval({0}, {1}); "
    "(vector, column) column: np.polyval({0}, {1}); "
    "(vector, table) matrix: np.polyval({0}, {1})",
)
def polyval(
    p: Value, x: Value, s: Value | None = None, mu: Value | None = None, *, nargout: int = 1
) -> Result:
    """polyval(p, x), polyval(p, x, [], mu), [y, dy] = polyval(p, x, s, mu): the polynomial at x."""
    if type(x) is Scalar and s is None and type(p) is Matrix and nargout < 2:
        row = p.array
        if row.dtype is DOUBLE and row.shape == (1, row.size) and row.size:
            value, *rest = row.tolist()[0]
            for term in rest:
                value = value * x.real + term
            return value
    if not _is_float(p) or not (is_vector(p) or is_empty(p)):
        raise OctaveError("polyval: P must be a numeric floating point vector")
    if not _is_float(x):
        raise OctaveError("polyval: X must be numeric floating point")
    terms, at = alike(p.array.ravel(), x.array)
    if mu is not None and not is_empty(mu):
        shift = floats(mu, "polyval").ravel().tolist()
        if len(shift) < 2:
            raise OctaveError("polyval: MU must be numeric floating point with 2 values")
        at = (at - shift[0]) / shift[1]
    values = horner(terms, at)
    return values if nargout < 2 else (values, _prediction_margin(at, len(terms), s))


@builtin
def polyvalm(p: Value, x: Value) -> Result:
    """polyvalm(p, X): the polynomial of a square matrix."""
    terms = coefficients(p, "polyvalm: first argument must be a vector", may_be_empty=True)
    terms, matrix = alike(terms, floats(x, "polyvalm"))
    if matrix.shape != (len(matrix), len(matrix)):
        raise OctaveError("polyvalm: second argument must be a square matrix")
    result, identity = np.zeros_like(matrix), np.eye(len(matrix), dtype=matrix.dtype)
    for at, term in enumerate(terms):
        result = (result @ matrix if at else result) + term * identity
    return result


def _terms_to_fit(n: Value, points: int) -> Mask:
    """Which coefficients are free, highest power first."""
    if is_vector(n) and n.array.dtype == BOOL:
        wanted = n.array.ravel()
    else:
        degree = numbers(n, "polyfit").real
        if degree.size != 1 or degree.item() < 0 or not float(degree.item()).is_integer():
            raise OctaveError("polyfit: N must be a non-negative integer")
        wanted = np.ones(int(degree.item()) + 1, bool)
    if wanted.sum() > points:
        warn("polyfit: degree of polynomial N is >= number of data points; solution is not unique")
    return wanted & (wanted[::-1].cumsum()[::-1] <= points)


@builtin(numpy="(vector, vector, count) row: np.polyfit({0}, {1}, {2})")
def polyfit(x: Value, y: Value, n: Value, *, nargout: int = 1) -> Result:
    """polyfit(x, y, n), [p, s, mu] = polyfit(...): the least-squares polynomial of degree n.

    s holds yf, X, R, C, df and normr; as in Octave, R is the factor of the pivoted columns of X.
    Asking for mu fits in (x - mu(1)) / mu(2).
    """
    at, values = alike(floats(x, "polyfit").ravel("F"), floats(y, "polyfit").ravel("F"))
    if len(at) != len(values):
        raise OctaveError("polyfit: X and Y must have the same number of points")
    is_free, mu = _terms_to_fit(n, len(at)), None
    if nargout > 2:
        squared, centre = variance(at, 0)
        mu = np.concatenate((centre, np.sqrt(squared)))[None]
        at = (at - mu[0, 0]) / mu[0, 1]
    factors = np.ones((len(is_free), len(at)), np.result_type(at, float))
    factors[1:] = at
    powers = running(np.multiply, factors, 0)[::-1][is_free].T.astype(at.dtype, copy=False)
    q, r = np.linalg.qr(powers)
    free = binary("\\", from_array(r), from_array(q.conj().T @ values[:, None])).array.ravel()

    def with_zeros(table: Numbers) -> Value:
        whole = np.zeros((len(table), len(is_free)), table.dtype)
        whole[:, is_free] = table
        return from_array(whole)

    if nargout < 2:
        return with_zeros(free[None])
    from scipy.linalg import qr

    fitted = powers @ free
    # Octave gives the factor of the pivoted columns.
    pivoted = qr(powers, mode="r", pivoting=True, check_finite=False)[0][: len(r)]
    inverse = binary("\\", from_array(r), from_array(np.eye(len(r), dtype=r.dtype))).array
    details = Struct(
        {
            "yf": fitted.reshape(y.array.shape, order="F"),
            "X": with_zeros(powers),
            "R": with_zeros(pivoted),
            "C": with_zeros(inverse @ inverse.conj().T),
            "df": len(at) - len(free),
            "normr": np.linalg.norm(values - fitted),
        }
    )
    return with_zeros(free[None]), details, mu
