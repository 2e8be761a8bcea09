"""Bessel, Airy, elliptic and Legendre functions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_empty,
    number_argument,
    text_argument,
)
from pyoctlike.library.data_types.predicates import kind_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    as_complex,
    floats,
    from_parts,
    in_class_of,
    of_common_size,
    reals,
)
from pyoctlike.library.elements.special import special
from pyoctlike.values import OctaveError, Value, warn
from pyoctlike.values.array_types import Elements, Floats


def _table_or_pairs(column: Elements, row: Floats, message: str) -> list[Any]:
    """A column and a row make a table; other arrays go element by element."""
    if column.ndim == 2 == row.ndim and column.shape[1] == 1 == len(row):
        return list(np.broadcast_arrays(column, row))
    return of_common_size([column, row], message)


def _is_scaled(opt: Value | None, caller: str) -> bool:
    if opt is None:
        return False
    if kind_of(opt) not in "fiub" or opt.array.size != 1 or opt.array.item() not in (0, 1):
        raise OctaveError(f"{caller}: OPT must be 0 (or false) or 1 (or true)")
    return bool(opt.array.item())


def _in_double(array: Elements) -> Any:
    return array.astype(np.result_type(array.dtype, np.float64), copy=False)


def _bessel(
    caller: str, function: str, alpha: Value, x: Value, opt: Value | None
) -> tuple[Elements, Elements]:
    compute = special(function + "e" * _is_scaled(opt, caller))
    given: list[Any] = [floats(x, caller), floats(alpha, caller).real]
    message = f"{caller}: the sizes of alpha and x must conform"
    z, order = (_in_double(each) for each in _table_or_pairs(given[0], given[1], message))
    result: Any = compute(order, z)
    if z.dtype.kind != "c" and (z < 0).any():
        result = np.where(z < 0, compute(order, as_complex(z)), result)
        if function in ("jv", "iv"):
            result = np.where(order % 1, result, np.real(result))
    if not z.all():
        result = np.where(z == 0, special(function)(order, z.real), result)
    if function == "iv" and not z.all():
        result = np.where((z == 0) & (order < 0) & (order % 1 != 0), np.inf, result)
    if function == "yv" and not z.all():
        result = np.where((z == 0) & (order < 0) & (order % 1 == 0.5), 0, result)
    size = np.maximum(np.abs(z), np.abs(order))
    overflows = np.isinf(result) & (z != 0)
    status = np.select([size > 2.0**30, overflows, size > 2.0**15], [4.0, 2.0, 3.0])
    return in_class_of(result, *given), status


@builtin(numpy="(scalar, array) last: scipy.special.jv({0}, {1})")
def besselj(alpha: Value, x: Value, opt: Value | None = None) -> Result:
    """besselj(alpha, x, opt): the Bessel function J; with opt, times exp(-abs(imag(x)))."""
    return _bessel("besselj", "jv", alpha, x, opt)


@builtin
def bessely(alpha: Value, x: Value, opt: Value | None = None) -> Result:
    """bessely(alpha, x, opt): the Bessel function Y; with opt, times exp(-abs(imag(x)))."""
    return _bessel("bessely", "yv", alpha, x, opt)


@builtin
def besseli(alpha: Value, x: Value, opt: Value | None = None) -> Result:
    """besseli(alpha, x, opt): the modified Bessel function I; with opt, over exp(abs(real(x)))."""
    return _bessel("besseli", "iv", alpha, x, opt)


@builtin
def besselk(alpha: Value, x: Value, opt: Value | None = None) -> Result:
    """besselk(alpha, x, opt): the modified Bessel function K; with opt, times exp(x)."""
    return _bessel("besselk", "kv", alpha, x, opt)


@builtin
def besselh(alpha: Value, k: Value, x: Value | None = None, opt: Value | None = None) -> Result:
    """besselh(alpha, x), besselh(alpha, k, x, opt): the Hankel function of kind 1 or 2."""
    kind = 1 if x is None else integer_argument(k, "besselh", "K")
    if kind not in (1, 2):
        raise OctaveError("besselh: K must be 1 or 2")
    return _bessel(f"besselh{kind}", f"hankel{kind}", alpha, k if x is None else x, opt)


@builtin
def airy(first: Value, z: Value | None = None, opt: Value | None = None) -> Result:
    """airy(z), airy(k, z, opt): Ai, Ai', Bi or Bi' for k from 0 to 3; with opt, scaled."""
    kind = 0 if z is None else integer_argument(first, "airy", "K")
    if not 0 <= kind <= 3:
        raise OctaveError("airy: K must be 0, 1, 2, or 3")
    given = floats(first if z is None else z, "airy")
    points = _in_double(given)
    if opt is not None and number_argument(opt, "airy", "OPT"):
        result = special("airye")(as_complex(points))[kind]
        result = np.where(
            (points.imag == 0) & ((points.real >= 0) | (kind > 1)), result.real, result
        )
    else:
        result = special("airy")(points)[kind]
    return in_class_of(result, given), np.zeros(given.shape)


def _by_means(m: NDArray[np.float64], tolerance: float) -> list[NDArray[np.float64]]:
    """Both complete integrals, by arithmetic and geometric means that stop at a tolerance."""
    a, b, lost = np.ones_like(m), np.sqrt(1 - m), m / 2
    for step in range(16):
        a, b, c = (a + b) / 2, np.sqrt(a * b), (a - b) / 2
        lost = lost + 2.0**step * c * c
        if (c / a < tolerance).all():
            break
    return [np.pi / (2 * a), np.pi / (2 * a) * (1 - lost)]


@builtin
def ellipke(m: Value, tol: Value | None = None) -> Result:
    """[k, e] = ellipke(m, tol): the complete elliptic integrals of the first and second kind."""
    if kind_of(m) == "c":
        raise OctaveError("ellipke: M must be a scalar or matrix")
    array = _in_double(floats(m, "ellipke"))
    if (array > 1).any():
        raise OctaveError("ellipke: M must be <= 1")
    exact = special("ellipk")(array), special("ellipe")(array)
    if tol is None or is_empty(tol):
        return exact
    if not (tolerance := number_argument(tol, "ellipke", "TOL")) > 0:
        raise OctaveError("ellipke: TOL must be a real scalar > 0")
    is_inside = (array >= 0) & (array < 1)
    for whole, rough in zip(exact, _by_means(array[is_inside], tolerance), strict=True):
        whole[is_inside] = rough
    return exact


@builtin
def ellipj(u: Value, m: Value, tol: Value | None = None) -> Result:
    """[sn, cn, dn, err] = ellipj(u, m): the Jacobi elliptic functions, for m from 0 to 1."""
    given = _in_double(floats(u, "ellipj")), _in_double(reals(m, "ellipj"))
    z, parameter = _table_or_pairs(*given, "ellipj: Invalid size combination for U and M")
    if ((parameter < 0) | (parameter > 1)).any():
        warn("ellipj: invalid M value, required value 0 <= M <= 1", "Octave:ellipj-invalid-m")
    s, c, d, _ = special("ellipj")(z.real, parameter)
    if z.dtype.kind == "c":
        # The addition formulas, with Jacobi's imaginary transformation.
        s1, c1, d1, _ = special("ellipj")(z.imag, 1 - parameter)
        divisor = c1**2 + parameter * (s * s1) ** 2
        s, c, d = (
            from_parts(s * d1, c * d * s1 * c1) / divisor,
            from_parts(c * c1, -s * d * s1 * d1) / divisor,
            from_parts(d * c1 * d1, -parameter * s * c * s1) / divisor,
        )
    return s, c, d, np.zeros(z.shape)


def _legendre_rows(degree: int, x: Any) -> Floats:
    """sqrt((n - m)! / (n + m)!) * P(n, m, x) without the sign, for m = 0..n: it cannot overflow."""
    orders = np.arange(degree + 1.0)[:, None]
    factors = np.sqrt((2 * orders[1:] - 1) / (2 * orders[1:]) * (1 - x * x))
    current = np.vstack([np.ones_like(x), np.cumprod(factors, axis=0)])
    previous = np.zeros_like(current)
    for n in range(1, degree + 1):
        m = orders[:n]
        raised = (2 * n - 1) * x * current[:n] - np.sqrt((n - 1) ** 2 - m * m) * previous[:n]
        previous[:n] = current[:n]
        current[:n] = raised / np.sqrt(n * n - m * m)
    return current


@builtin
def legendre(n: Value, x: Value, normalization: Value | None = None) -> Result:
    """legendre(n, x, normalization): the associated Legendre functions of orders 0 to n, by rows.

    The normalization is "unnorm" (the default), "sch" or "norm".
    """
    degrees = floats(n, "legendre")
    if degrees.size != 1 or kind_of(n) == "c" or degrees.item() < 0 or degrees.item() % 1:
        raise OctaveError("legendre: N must be a real non-negative integer")
    degree, given = int(degrees.item()), floats(x, "legendre")
    if given.dtype.kind == "c" or (np.abs(given) > 1).any():
        raise OctaveError("legendre: X must be real-valued vector in the range -1 <= X <= 1")
    style = "unnorm" if normalization is None else text_argument(normalization, "legendre").lower()
    rows = _legendre_rows(degree, _in_double(given).reshape(1, -1, order="F"))
    if style == "unnorm":
        for m in range(1, degree + 1):
            rows[m:] *= -np.sqrt((degree + m) * (degree - m + 1))
    elif style == "sch":
        rows[1:] *= np.sqrt(2)
    elif style == "norm":
        rows *= np.sqrt(degree + 0.5)
    else:
        raise OctaveError('legendre: NORMALIZATION option must be "unnorm", "norm", or "sch"')
    if given.ndim == 2 and 1 in given.shape:
        return rows
    return rows.reshape((degree + 1, *given.shape), order="F")
