"""Rational approximations."""

from __future__ import annotations

import math

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument
from pyoctlike.library.data_types.predicates import is_float, is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import floats, from_parts
from pyoctlike.values import Matrix, OctaveError, Value, rows_of, text_from_rows
from pyoctlike.values.array_types import Floats
from pyoctlike.values.classes import round_half_away


def _convergents(x: Floats, tolerance: float) -> tuple[Floats, Floats, list[Floats]]:
    """Numerators and denominators, and the continued fractions' terms (NaN past their ends)."""
    n, d = round_half_away(x), np.ones_like(x)
    last_n, last_d = np.ones_like(x), np.zeros_like(x)
    terms, rest = [n], x - n
    while (going := (np.abs(x - n / d) >= tolerance) & (rest != 0)).any():
        flipped = 1 / rest
        term = np.where(going, round_half_away(flipped), np.nan)
        terms.append(term)
        rest = np.where(going, flipped - term, 0)
        n, last_n = np.where(going, n * term + last_n, n), n
        d, last_d = np.where(going, d * term + last_d, d), d
    infinite = np.isinf(x)
    return np.where(infinite, np.sign(x), n * np.sign(d)), np.where(infinite, 0, np.abs(d)), terms


def _expansions(terms: list[Floats]) -> list[str]:
    texts = []
    for first, *others in zip(*(term.ravel(order="F").tolist() for term in terms), strict=True):
        written = [f"{term:.0f}" for term in (first, *(each for each in others if each == each))]
        text = written.pop().replace("inf", "Inf").replace("nan", "NaN")
        for term in reversed(written):
            text = f"{term} + 1/{text if text.isdigit() else f'({text})'}"
        texts.append(text if written or text.endswith("Inf") else f"{text} ")
    return texts


@builtin
def rat(x: Value, tol: Value | None = None, *, nargout: int = 1) -> Result:
    """[n, d] = rat(x, tol): n ./ d within tol of x. rat(x): a continued fraction, as text."""
    if not is_float(x):
        raise OctaveError("rat: X must be a single or double array")
    array = x.array
    if tol is None:
        tolerance = 1e-6 * np.abs(array[np.isfinite(array)]).sum()
    elif not is_numeric(tol) or not (tolerance := number_argument(tol, "rat", "TOL")) >= 0:
        raise OctaveError("rat: TOL must be a numeric scalar >= 0")
    n, d, terms = _convergents(array.real, tolerance)
    if nargout < 2 and array.size == 1 and not array.any():
        return "0"
    if array.dtype.kind != "c":
        return (n, d.astype(np.float64)) if nargout > 1 else text_from_rows(_expansions(terms))
    other_n, other_d, other_terms = _convergents(array.imag, tolerance)
    if nargout > 1:
        whole = [np.maximum(each, 1).astype(np.int64) for each in (d, other_d)]
        common = np.lcm(*whole).astype(np.float64)
        return Matrix.of(from_parts(n * (common / d), other_n * (common / other_d))), common
    padded = (
        rows_of(text_from_rows(_expansions(each))) if part.size > 1 or part.any() else ["0"]
        for each, part in ((terms, array.real), (other_terms, array.imag))
    )
    pairs = zip(*padded, strict=True)
    return text_from_rows(f"complex ({real}, {imaginary})" for real, imaginary in pairs)


def _nearest(x: float) -> int:
    return int(math.copysign(math.floor(abs(x) + 0.5), x))


def fraction_text(x: float, length: int) -> str:
    """The closest fraction to `x` that can be written in `length` characters, with a sign."""
    if not math.isfinite(x):
        return "0/0" if x != x else "1/0" if x > 0 else "-1/0"
    n, d, last_n, last_d = _nearest(x), 1, 1, 0
    text, rest = str(n), x - n
    while rest and abs(1 / rest) < 2**31:
        term = _nearest(1 / rest)
        rest = 1 / rest - term
        n, last_n, d, last_d = n * term + last_n, n, d * term + last_d, d
        closer = f"{abs(n)}/{abs(d)}"
        if len(closer) >= length or max(abs(n), abs(d)) >= 2**31:
            break
        text = "-" * (x < 0) + closer
    return text


@builtin
def rats(x: Value, length: Value | None = None) -> Result:
    """rats(x), rats(x, len): x as text, each element a fraction of at most len (13) characters."""
    if not is_numeric(x):
        raise OctaveError("rats: X must be numeric")
    width = 13 if length is None else integer_argument(length, "rats", "LEN")
    array = floats(x, "rats")

    def field(number: float) -> str:
        text = fraction_text(number, width)
        return (
            text if len(text.lstrip("-")) < width and (text != "0" or not number) else "*"
        ).rjust(width)

    def element(number: complex) -> str:
        if array.dtype.kind != "c":
            return field(number.real)
        return f"{field(number.real)} {'-' if number.imag < 0 else '+'} {field(abs(number.imag))}i"

    if not array.size:
        return ""
    if array.size == 1 and not array.any():
        return "0"
    gap = "" if array.size == 1 else "  "
    table = array.reshape(len(array), -1, order="F").tolist()
    return text_from_rows("".join(gap + element(number) for number in row) for row in table)
