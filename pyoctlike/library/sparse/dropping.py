"""Incomplete elimination that drops by pattern or by size, or makes up for what it drops."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from pyoctlike.values import OctaveError
from pyoctlike.values.array_types import Integers

# It gets an element's row, its column, and its value before it is divided by the pivot.
Keeps = Callable[[int, int, complex], bool]
_STEPS_AT_ONCE = 2**16


def eliminated_in_pattern(matrix: sparse.csc_array, complaint: str) -> sparse.csr_array:
    """Both triangular factors in one matrix, with no element where `matrix` has none."""
    both = matrix.tocsr().sorted_indices()
    rows = np.arange(both.shape[0]).repeat(np.diff(both.indptr))
    pivots = np.flatnonzero(both.indices == rows)
    if len(pivots) < both.shape[0]:
        raise OctaveError(complaint)
    data = both.data.tolist()
    try:
        for steps in _steps(both, rows, pivots):
            for target, factor, above in zip(*(each.data for each in steps), strict=True):
                if target == factor:
                    data[target] /= data[above]
                else:
                    data[target] -= data[factor] * data[above]
    except ZeroDivisionError:
        raise OctaveError(complaint) from None
    both.data = np.array(data, both.dtype)
    if not both.data[pivots].all():
        raise OctaveError(complaint)
    return both


def _steps(
    both: sparse.csr_array, rows: Integers, pivots: Integers
) -> Iterator[tuple[Integers, Integers, Integers]]:
    """Where each step's three elements are stored, which the pattern alone decides.

    An element below the diagonal meets its column's pivot, and then each element right of that.
    """
    columns, order = both.indices, both.shape[0]
    keys, widths = rows * order + columns, both.indptr[1:] - pivots
    below = np.flatnonzero(columns < rows)
    batch = _STEPS_AT_ONCE // widths.max(initial=1) + 1
    for start in range(0, len(below), batch):
        factors = below[start : start + batch]
        counts = widths[columns[factors]]
        above = (pivots[columns[factors]] - counts.cumsum() + counts).repeat(counts)
        above += np.arange(len(above))
        factors = factors.repeat(counts)
        wanted = rows[factors] * order + columns[above]
        # The last key is the last pivot's, so no search ends past it.
        targets = keys.searchsorted(wanted)
        kept = np.flatnonzero(keys[targets] == wanted)
        yield targets[kept], factors[kept], above[kept]


def in_pattern_of(matrix: sparse.csc_array) -> Keeps:
    pattern = set(zip(*(each.tolist() for each in matrix.nonzero()), strict=True))
    return lambda i, j, _: (i, j) in pattern


def large_for_lu(matrix: sparse.csc_array, tolerance: float) -> Keeps:
    least = (tolerance * np.sqrt(abs(matrix).power(2).sum(0))).tolist()
    return lambda _, j, value: abs(value) >= least[j]


def large_for_cholesky(matrix: sparse.csc_array, tolerance: float) -> Keeps:
    least = (tolerance * abs(sparse.tril(matrix)).sum(0)).tolist()
    return lambda i, j, value: abs(value) >= least[min(i, j)]


def eliminated_keeping(
    matrix: sparse.csc_array, keeps: Keeps, conserved: str, complaint: str
) -> sparse.csr_array:
    """Both factors in one matrix. If the "row" or "col" sums are conserved, the diagonal pays."""
    order, entries = matrix.shape[0], matrix.tocoo()
    pivots = matrix.diagonal().tolist()
    # What is right of each pivot, by column, and what is below it, by row.
    right: list[dict[int, complex]] = [{} for _ in range(order)]
    below: list[dict[int, complex]] = [{} for _ in range(order)]
    for i, j, value in zip(
        entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True
    ):
        if i != j:
            (right if i < j else below)[min(i, j)][max(i, j)] = value
    found = []
    for k in range(order):
        near = [(k, j, value) for j, value in right[k].items()]
        for i, j, value in near + [(i, k, value) for i, value in below[k].items()]:
            if not keeps(i, j, value):
                del (right if i < j else below)[k][max(i, j)]
                if conserved in ("row", "col"):
                    pivots[i if conserved == "row" else j] += value
        if not pivots[k]:
            raise OctaveError(complaint)
        found += [(k, k, pivots[k]), *((k, j, value) for j, value in right[k].items())]
        for i, value in below[k].items():
            found.append((i, k, factor := value / pivots[k]))
            for j, above in right[k].items():
                if i == j:
                    pivots[i] -= factor * above
                else:
                    line, at = (right[i], j) if i < j else (below[j], i)
                    line[at] = line.get(at, 0) - factor * above
    rows, columns, data = zip(*found, strict=True) if found else ((), (), ())
    return sparse.csr_array((data, (rows, columns)), matrix.shape, matrix.dtype)
