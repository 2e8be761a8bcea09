"""Polynomials."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument, text_argument
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.signal.recursion import filtered
from pyoctlike.runtime.functions import require
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Value,
    cast,
    common_dtype,
    has_numbers,
    invalid_call,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.matrix import DOUBLE


def is_vector(value: Value) -> bool:
    return has_numbers(value) and value.array.ndim == 2 and 1 in value.array.shape


def coefficients(value: Value, complaint: str, may_be_empty: bool = False) -> Any:
    """The elements of a vector, as floats in one dimension."""
    if not (is_vector(value) or (may_be_empty and has_numbers(value) and not value.array.size)):
        raise OctaveError(complaint)
    return floats(value, "").ravel()


def alike(*arrays: Any) -> list[Any]:
    """The arrays in one precision: single if any is."""
    if len({array.dtype for array in arrays}) == 1:
        return list(arrays)
    dtype = common_dtype(*(array.real.dtype for array in arrays))
    return [cast(array, dtype) for array in arrays]


def oriented(vector: Elements, model: Value) -> Elements:
    return vector[None] if len(model.array) == 1 else vector[:, None]


def product(a: Numbers, b: Numbers) -> Any:
    return np.convolve(a, b) if len(a) and len(b) else a[:0]


def divided(numerator: Any, divisor: Any) -> tuple[Any, Any]:
    """The quotient, and a remainder as long as the numerator."""
    count = len(numerator) - len(divisor) + 1
    quotient = np.zeros(max(count, 1), np.result_type(numerator, divisor))
    if count < 1:
        return quotient, numerator
    rest = numerator.astype(quotient.dtype)
    if count > 1000:
        quotient = filtered(np.ones(1, quotient.dtype), divisor, numerator[:count])[0]
    else:
        for at in range(count):
            quotient[at] = rest[at] / divisor[0]
            rest[at : at + len(divisor)] -= quotient[at] * divisor
    return quotient, numerator - np.convolve(divisor, quotient)


def without_leading_zeros(p: Elements, tolerance: float = 0) -> Any:
    kept = np.flatnonzero(~(np.abs(p) <= tolerance))
    return p[kept[0] :] if len(kept) else np.zeros(1, p.dtype)


def derivative(p: Elements) -> Numbers:
    return (
        p[:-1] * np.arange(len(p) - 1, 0, -1, dtype=p.real.dtype)
        if len(p) > 1
        else np.zeros(1, p.dtype)
    )


def _companion(p: Any) -> Numbers:
    matrix = np.eye(len(p) - 1, k=-1, dtype=p.dtype)
    matrix[:1] = -p[1:] / p[0]
    return matrix


def roots_of(p: Any) -> Any:
    """The roots of a polynomial that is not all zeros."""
    kept = np.flatnonzero(p / np.abs(p).max())
    found = np.linalg.eigvals(_companion(p[kept[0] : kept[-1] + 1]))
    return np.append(found, np.zeros(len(p) - 1 - kept[-1], found.dtype))


def with_roots(zeros: Any) -> Numbers:
    p = np.zeros(len(zeros) + 1, zeros.dtype)
    p[0] = 1
    for count, zero in enumerate(zeros, 1):
        p[1 : count + 1] -= zero * p[:count]
    is_real = p.dtype.kind == "c" and (np.sort(zeros) == np.sort(zeros.conj())).all()
    return p.real if is_real else p


@builtin(numpy="(vector) complex column: np.roots({0})")
def roots(p: Value) -> Result:
    """roots(p): a column of the polynomial's roots."""
    if not is_vector(p) and not is_empty(p):
        raise invalid_call("roots")
    terms = floats(p, "roots").ravel()
    if not np.isfinite(terms).all():
        raise OctaveError("roots: inputs must not contain Inf or NaN")
    return roots_of(cast(terms, DOUBLE))[:, None] if terms.any() else EMPTY


@builtin(numpy="(vector) row: np.poly({0}); (table) row: np.poly({0})")
def poly(x: Value) -> Result:
    """poly(r), poly(A): the polynomial with roots r, or a matrix's characteristic polynomial."""
    array = floats(x, "poly")
    if array.size and not is_vector(x):
        if array.shape != (len(array), len(array)):
            raise OctaveError("poly: input matrix must be square")
        array = require("eig")(x).array
    return with_roots(array.ravel())[None]


@builtin
def compan(p: Value) -> Result:
    """compan(p): the companion matrix, whose eigenvalues are the polynomial's roots."""
    terms = coefficients(p, "compan: C must be a vector")
    return _companion(terms) if len(terms) else EMPTY


@builtin(
    numpy="(row, vector) row: scipy.signal.deconvolve({0}, {1})[0]; "
    "(row, vector) row, row: scipy.signal.deconvolve({0}, {1})"
)
def deconv(y: Value, a: Value) -> Result:
    """deconv(y, a), [b, r] = deconv(y, a): polynomial division, with y = conv(a, b) + r."""
    numerator, divisor = alike(
        *(coefficients(each, "deconv: Y and A must be vectors") for each in (y, a))
    )
    if not divisor[:1].any():
        raise OctaveError("filter: the first element of A must be nonzero")
    return tuple(oriented(part, y) for part in divided(numerator, divisor))


@builtin
def polyreduce(p: Value) -> Result:
    """polyreduce(p): the polynomial without its leading zeros."""
    return oriented(
        without_leading_zeros(coefficients(p, "polyreduce: C must be a non-empty vector")), p
    )


def _common_divisor(a: Elements, b: Elements, tolerance: float) -> Any:
    while len(b) > 1 and len(a) > 1:
        remainder = without_leading_zeros(divided(a, b / b[0])[1][1 - len(b) :], tolerance)
        if not remainder.any():
            return b / b[0]
        a, b = b / b[0], remainder
    return np.ones(1, a.dtype)


@builtin
def polygcd(b: Value, a: Value, tol: Value | None = None) -> Result:
    """polygcd(b, a), polygcd(b, a, tol): the greatest common divisor of two polynomials."""
    pair = alike(*(coefficients(each, "polygcd: B and A must be vectors") for each in (b, a)))
    tolerance = (
        np.finfo(pair[0].dtype).eps ** 0.5 if tol is None else number_argument(tol, "polygcd")
    )
    first, second = map(without_leading_zeros, pair)
    return _common_divisor(first, second, tolerance)[None]


@builtin(numpy="(vector) row: np.polyder({0})")
def polyder(p: Value, other: Value | None = None, *, nargout: int = 1) -> Result:
    """polyder(p), polyder(a, b), [q, d] = polyder(b, a): the derivative of p, a * b or b / a."""
    top = coefficients(p, "polyder: argument must be a vector")
    if other is None:
        return derivative(top)[None]
    top, bottom = alike(top, coefficients(other, "polyder: argument must be a vector"))
    if nargout < 2:
        return derivative(product(top, bottom))[None]
    with np.errstate(invalid="ignore"):
        q = np.polysub(product(derivative(top), bottom), product(top, derivative(bottom)))
    q, d = without_leading_zeros(q), without_leading_zeros(product(bottom, bottom))
    shared = _common_divisor(q, d, np.finfo(q.dtype).eps ** 0.5) if q.any() else d
    q, d = divided(q, shared)[0], divided(d, shared)[0]
    return (q / d[0])[None], (d / d[0])[None]


@builtin(numpy="(vector) row: np.polyint({0})")
def polyint(p: Value, k: Value | None = None) -> Result:
    """polyint(p), polyint(p, k): the polynomial's integral, with constant k."""
    terms = coefficients(p, "polyint: argument must be a vector", may_be_empty=True)
    constant = np.zeros(1) if k is None else floats(k, "polyint").ravel()
    if constant.size != 1:
        raise OctaveError("polyint: the constant of integration must be a scalar")
    if not terms.size:
        return EMPTY
    return np.concatenate(
        alike(terms / np.arange(len(terms), 0, -1, dtype=terms.real.dtype), constant)
    )[None]


@builtin
def polyaffine(f: Value, mu: Value) -> Result:
    """polyaffine(f, mu): the polynomial g with g(x) = f((x - mu(1)) / mu(2))."""
    terms = coefficients(f, "polyaffine: F must be a vector")
    shift = coefficients(mu, "polyaffine: MU must be a two-element vector")
    if shift.size != 2:
        raise OctaveError("polyaffine: MU must be a two-element vector")
    result = terms[:1]
    for term in terms[1:]:
        result = np.convolve(result, np.array([1, -shift[0]]) / shift[1])
        result[-1] += term
    return oriented(result, f)


@builtin
def polyout(p: Value, variable: Value | None = None, *, nargout: int = 1) -> Any:
    """polyout(c), polyout(c, x), text = polyout(...): writes the polynomial out, in x."""
    terms = coefficients(p, "polyout: first argument must be a vector").tolist()
    name = "s" if variable is None else text_argument(variable, "polyout", "second argument")
    text, num2str = "", require("num2str")
    for power, term in zip(range(len(terms) - 1, -1, -1), terms, strict=True):
        if text:
            text, term = (f"{text} - ", -term) if term.real < 0 else (f"{text} + ", term)
        text += f"{num2str(term, 5)}" + (f"*{name}^{power}" if power else "")
    return text if nargout else write(text + "\n")
