"""Matching numbers within a tolerance."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_empty, number_argument, text_argument
from pyoctlike.library.data.ordering import row_order
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import EMPTY, Cell, OctaveError, Text, Value, has_numbers
from pyoctlike.values.array_types import Floats, Integers


def _properties(pairs: Sequence[Value], caller: str) -> dict[str, Value]:
    if len(pairs) % 2:
        raise OctaveError(f"{caller}: PROPERTY/VALUE arguments must be passed in pairs")
    names = [text_argument(key, caller, "PROPERTY").lower() for key in pairs[::2]]
    for name in set(names) - {"byrows", "datascale", "outputallindices"}:
        raise OctaveError(f"{caller}: unknown property '{name}'")
    return dict(zip(names, pairs[1::2], strict=True))


def _leaders(rows: Floats, reach: Floats) -> Integers:
    """For each of the sorted rows, the first one within reach that leads a group."""
    leaders = np.full(len(rows), -1)
    stops = rows[:, 0].searchsorted(rows[:, 0] + reach[0], "right").tolist()
    for at, stop in enumerate(stops):
        if leaders.item(at) < 0:
            if stop > at + 1:
                near = rows[at:stop]
                is_near = ((np.abs(near - near[0]) <= reach) | (near == near[0])).all(axis=1)
                leaders[at:stop][is_near & (leaders[at:stop] < 0)] = at
            leaders[at] = at
    return leaders


@builtin
def uniquetol(x: Value, *options: Value, nargout: int = 1) -> Result:
    """uniquetol(A, tol), [c, ia, ic] = uniquetol(...): the elements distinct within a tolerance.

    Properties: "ByRows", "DataScale" and "OutputAllIndices".
    """
    if not has_numbers(x) or x.array.dtype.kind != "f":
        raise OctaveError("uniquetol: A must be a real floating point array")
    tolerance = 1e-6 if x.array.dtype == np.float32 else 1e-12
    if options and not isinstance(options[0], Text):
        tolerance, options = number_argument(options[0], "uniquetol", "TOL"), options[1:]
    settings = _properties(options, "uniquetol")
    by_rows = bool(settings.get("byrows", False))
    if by_rows and x.array.ndim > 2:
        raise OctaveError('uniquetol: A must be a 2-D array when "ByRows" is true')
    rows = x.array if by_rows else x.array.reshape(-1, 1, order="F")
    if not rows.size:
        ones = np.ones((len(rows), 1))
        return rows.T if not by_rows and len(x.array) == 1 else rows, ones, ones
    scale = np.where(np.isfinite(rows), np.abs(rows), 0).max(axis=0)
    if "datascale" in settings:
        scale = floats(settings["datascale"], "uniquetol").real.ravel()
        if len(scale) not in (1, rows.shape[1]) or not (scale >= 0).all():
            raise OctaveError("uniquetol: invalid DataScale")
    order = row_order(rows)
    leaders, groups = np.unique(_leaders(rows[order], tolerance * scale), return_inverse=True)
    found, belongs = rows[order[leaders]], np.empty((len(rows), 1))
    belongs[order, 0] = groups + 1
    places: Any = order[leaders, None] + 1.0
    if nargout > 1 and settings.get("outputallindices", False):
        by_group = belongs.argsort(0, "stable") + 1.0
        places = Cell(np.split(by_group, np.bincount(groups).cumsum()[:-1]), (len(leaders), 1))
    is_row = not by_rows and x.array.shape == (1, x.array.size)
    return found.T if is_row else found, places, belongs


def _within(rows: Floats, among: Floats, reach: Floats) -> list[list[int]]:
    """For each row, those that differ from it by at most `reach` in each column."""
    from scipy.spatial import KDTree

    # The tree needs finite numbers, and finds more than it must; the last test is exact.
    def placed(each: Floats) -> Floats:
        return np.clip(np.nan_to_num(each.real / np.where(reach > 0, reach, 1e-100)), -1e150, 1e150)

    slack = 1 + 4 * np.spacing(np.abs(placed(rows)).max(axis=1))
    near = KDTree(placed(among)).query_ball_point(placed(rows), slack, np.inf, return_sorted=True)
    own, others = np.arange(len(rows)).repeat([*map(len, near)]), np.concatenate(near).astype(int)
    a, b = rows[own], among[others]
    is_close = ((np.abs(a - b) <= reach) | (a == b)).all(axis=1)
    ends = np.bincount(own[is_close], minlength=len(rows)).cumsum()
    return [each.tolist() for each in np.split(others[is_close] + 1, ends[:-1])]


@builtin
def ismembertol(a: Value, s: Value, *options: Value) -> Result:
    """[found, places] = ismembertol(a, s, tol): which elements of a are near one of s.

    The tolerance is relative to the largest size. The properties are those of `uniquetol`.
    """
    if not all(has_numbers(each) and not isinstance(each, Text) for each in (a, s)):
        raise OctaveError("ismembertol: A and S must contain numeric values")
    tolerance = 1e-6
    if options and not isinstance(options[0], Text):
        tolerance, options = number_argument(options[0], "ismembertol", "TOL"), options[1:]
    settings = _properties(options, "ismembertol")
    by_rows = bool(settings.get("byrows", False))
    rows, among = (
        x.array * 1.0 if by_rows else x.array.reshape(-1, 1, order="F") * 1.0 for x in (a, s)
    )
    if rows.ndim > 2 or rows.shape[1:] != among.shape[1:]:
        raise OctaveError("ismembertol: number of columns in A and S must match for 'ByRows'")
    both = np.abs(np.vstack([rows, among]))
    scale = np.where(np.isfinite(both), both, 0).max(axis=0, initial=0)
    if "datascale" in settings:
        scale = floats(settings["datascale"], "ismembertol").real.ravel()
        if len(scale) not in (1, rows.shape[1]):
            raise OctaveError("ismembertol: invalid DataScale")
    is_trivial = not (rows.size and among.size)
    near = [[]] * len(rows) if is_trivial else _within(rows, among, tolerance * scale)
    shape = (len(rows), 1) if by_rows else a.array.shape
    # Of several near ones, Octave names the first row, but the smallest element.
    rank = (lambda at: at) if by_rows else (lambda at: among[at - 1, 0].real)
    chosen = [min(each, key=rank, default=0) for each in near]
    firsts = np.array(chosen, float).reshape(shape, order="F")
    if settings.get("outputallindices", False):
        return firsts > 0, Cell(
            [np.array([x], float) if x else EMPTY for x in near], (len(near), 1)
        )
    return firsts > 0, firsts


def _nearest(wanted: complex, by_real_part: Iterable[complex], reach: float) -> complex:
    near = takewhile(lambda other: other.real - wanted.real <= reach, by_real_part)
    return min(near, key=lambda other: abs(other - wanted), default=np.nan)


def _paired(numbers: Floats, tolerance: float) -> Floats:
    is_real = np.abs(numbers.imag) <= tolerance * np.abs(numbers)
    rest = numbers[~is_real]
    waiting, pairs = deque(rest[rest.real.argsort(kind="stable")].tolist()), []
    while waiting:
        first = waiting.popleft()
        reach = tolerance * abs(first)
        partner = _nearest(first.conjugate(), waiting, reach)
        if not abs(partner - first.conjugate()) <= reach:
            raise OctaveError("cplxpair: could not pair all complex numbers")
        waiting.remove(partner)
        pairs += sorted((first, partner), key=np.imag)
    return np.append(pairs, np.sort(numbers[is_real].real)).astype(numbers.dtype)


@builtin
def cplxpair(z: Value, tol: Value | None = None, dim: Value | None = None) -> Result:
    """cplxpair(z), cplxpair(z, tol, dim): conjugate pairs by real part, then the real numbers."""
    array, axis = along(floats(z, "cplxpair"), dim, "cplxpair")
    if array.ndim > z.array.ndim:
        raise OctaveError("cplxpair: invalid dimension DIM")
    tolerance = 100 * float(np.finfo(array.dtype).eps)
    if tol is not None and not is_empty(tol):
        tolerance = number_argument(tol, "cplxpair", "TOL")
    if not 0 <= tolerance < 1:
        raise OctaveError("cplxpair: TOL must be a scalar number in the range 0 <= TOL < 1")
    return np.apply_along_axis(_paired, axis, array, tolerance) if array.size else array
