"""Partial fractions."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.data.ordering import stable_order
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.algebra import (
    coefficients,
    divided,
    product,
    roots_of,
    with_roots,
    without_leading_zeros,
)
from pyoctlike.values import EMPTY, OctaveError, Value
from pyoctlike.values.array_types import Elements, Floats, Integers, Numbers

_SAME_POLE = 1e-3


def _multiplicities(
    poles: Elements, tolerance: float, by_size: bool, *, zero_attracts: bool = False
) -> tuple[Any, Any]:
    """Each pole's count within its group of near-equal ones, and the order that groups them.

    With `zero_attracts`, the tolerance is absolute for a pole at zero, and not for its leader.
    """
    waiting = stable_order(np.abs(poles), 0, True) if by_size else np.arange(len(poles))
    counts: list[int] = []
    order: list[int] = []
    while len(waiting):
        leader = poles[waiting[0]]
        scale = np.where(poles[waiting] == 0, 1, abs(leader)) if zero_attracts else abs(leader) or 1
        is_near = np.abs(poles[waiting] - leader) < tolerance * scale
        is_near[0] = True
        counts += range(1, is_near.sum() + 1)
        order += waiting[is_near].tolist()
        waiting = waiting[~is_near]
    return np.array(counts, int), np.array(order, int)


@builtin
def mpoles(p: Value, tol: Value | None = None, reorder: Value | None = None) -> Result:
    """[multiplicity, index] = mpoles(p, tol, reorder): groups the poles that are nearly equal."""
    poles = coefficients(p, "mpoles: P must be a numeric vector", may_be_empty=True)
    tolerance = (
        _SAME_POLE if tol is None or is_empty(tol) else number_argument(tol, "mpoles", "TOL")
    )
    if not tolerance > 0:
        raise OctaveError("mpoles: TOL must be a real scalar greater than 0")
    counts, order = _multiplicities(
        poles, tolerance, is_empty(reorder) or bool(reorder), zero_attracts=True
    )
    return counts[:, None].astype(poles.real.dtype), order[:, None] + 1.0


def _numerators(poles: Elements, powers: Integers) -> Any:
    """Over the common denominator, the numerator of each 1 / (s - pole)^power, as a column."""
    columns = np.zeros((len(poles), len(poles)), poles.dtype)
    for at, power in enumerate(powers):
        nearest = np.abs(poles - poles[at]).argsort(kind="stable")[:power]
        columns[power - 1 :, at] = with_roots(np.delete(poles, nearest))
    return columns


def _cleaned(numbers: Elements, tolerance: Floats | float) -> Any:
    """Without the real and imaginary parts that are only rounding."""
    real, imaginary = (
        np.where(np.abs(part) < tolerance, 0, part) for part in (numbers.real, numbers.imag)
    )
    return real + 1j * imaginary if imaginary.any() else real


@np.errstate(all="ignore")
def _expansion(top: Any, bottom: Any) -> tuple[Any, ...]:
    top, bottom = without_leading_zeros(top), without_leading_zeros(bottom)
    if not (bottom.any() and np.isfinite(bottom).all()):
        raise OctaveError("residue: A must be finite and not zero")
    top, bottom = top / bottom[0], bottom / bottom[0]
    if len(bottom) == 1:
        return EMPTY, EMPTY, top[None], EMPTY
    direct, rest = divided(top, bottom)
    poles = roots_of(bottom)
    noise = 1e-8 * np.abs(poles).max()
    powers, order = _multiplicities(_cleaned(poles, 1e-4 * noise), _SAME_POLE, True)
    starts = np.flatnonzero(powers == 1)
    sizes = np.diff(starts, append=len(powers))
    poles = _cleaned(np.repeat(np.add.reduceat(poles[order], starts) / sizes, sizes), 1e-4 * noise)
    wanted = np.append(np.zeros(len(poles)), rest)[-len(poles) :]
    residues = np.linalg.solve(_numerators(poles, powers), wanted)
    residues = _cleaned(residues, 1e-14 * np.abs(residues).max())
    k = direct[None] if len(top) >= len(bottom) else EMPTY
    return residues[:, None], poles[:, None], k, powers[:, None].astype(float)


@np.errstate(all="ignore")
def _quotient(
    residues: Any, poles: Any, direct: Any, powers: Any = None
) -> tuple[Numbers, Numbers]:
    if len(residues) != len(poles) or (powers is not None and len(powers) != len(poles)):
        raise OctaveError("residue: R, P and E must have the same length")
    if powers is None:
        powers, order = _multiplicities(poles, _SAME_POLE, False)
        residues, poles = residues[order], poles[order]
    elif not np.isin(powers, np.arange(1, len(poles) + 1)).all():
        raise OctaveError("residue: E must hold the multiplicities of the poles")
    bottom = with_roots(poles)
    top = np.polyadd(_numerators(poles, powers.astype(int)) @ residues, product(direct, bottom))
    # The coefficients may differ vastly in size, so each is measured against its own terms.
    sizes = np.abs(_numerators(poles, powers.astype(int))) @ np.abs(residues)
    top = _cleaned(top, 1e-14 * np.polyadd(sizes, np.abs(product(direct, bottom))))
    return without_leading_zeros(top)[None], bottom[None]


@builtin
def residue(first: Value, second: Value, k: Value | None = None, e: Value | None = None) -> Any:
    """[r, p, k, e] = residue(b, a), [b, a] = residue(r, p, k, e): partial fractions, and back."""
    given = [
        coefficients(each, "residue: arguments must be vectors", may_be_empty=True)
        for each in (first, second, k, None if is_empty(e) else e)
        if each is not None
    ]
    return _expansion(*given) if k is None else _quotient(*given)
