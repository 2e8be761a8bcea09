"""The structure of sparse matrices"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from pyoctlike.library.arguments.reading import is_empty, number_argument, real_array, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import EMPTY, OctaveError, Sparse, Value, from_array, numbers
from pyoctlike.values.array_types import Doubles, Integers
from pyoctlike.values.sparse import adopt, floats, to_sparse


def _pattern(matrix: Value) -> sparse.csc_array:
    return sparse.csc_array(to_sparse(matrix).array != 0)


def _numbered(places: Sequence[int] | Integers) -> Doubles:
    return np.array(places, float)[None] + 1


def _matched_rows(pattern: sparse.csc_array) -> Integers:
    """The row of each column in a largest matching, or -1. A full diagonal is kept."""
    height, width = pattern.shape
    if pattern.diagonal().all():
        return np.where(np.arange(width) < height, np.arange(width), -1)
    return csgraph.maximum_bipartite_matching(pattern.tocsr(), "row")


@builtin(keeps_sparse=True)
def sprank(matrix: Value) -> int:
    """sprank(s): the largest rank that a matrix with these nonzeros can have."""
    return int((_matched_rows(_pattern(matrix)) >= 0).sum())


def _reached(
    pattern: sparse.csc_array, partners: Integers, is_unmatched: NDArray[np.bool_]
) -> Integers:
    """The columns on alternating paths from the unmatched ones. `partners` is each row's column."""
    (rows, columns), count = pattern.nonzero(), pattern.shape[1]
    starts, is_matched = np.flatnonzero(is_unmatched), partners[rows] >= 0
    sources = np.concatenate([columns[is_matched], np.full(len(starts), count)])
    targets = np.concatenate([partners[rows[is_matched]], starts])
    graph = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (count + 1,) * 2)
    reached = np.sort(csgraph.breadth_first_order(graph, count, return_predecessors=False)[1:])
    return reached[~is_unmatched[reached]]


def _triangular_blocks(square: sparse.csc_array) -> tuple[Integers, Integers]:
    """The order that makes it block upper triangular, and where each block starts."""
    from graphlib import TopologicalSorter

    count, labels = csgraph.connected_components(square, connection="strong")
    sorter = TopologicalSorter[int](dict.fromkeys(labels.tolist(), ()))
    for earlier, later in set(zip(*(labels[x].tolist() for x in square.nonzero()), strict=True)):
        if earlier != later:
            sorter.add(later, earlier)
    ranks = np.argsort([*sorter.static_order()])[labels]
    sizes = np.bincount(ranks, minlength=count)
    return ranks.argsort(kind="stable"), sizes.cumsum() - sizes


@builtin(keeps_sparse=True)
def dmperm(matrix: Value, *, nargout: int) -> Result:
    """p = dmperm(a), [p, q, r, s, cc, rr] = dmperm(a): a matching, or a block triangular form.

    Alone, p(j) is the row matched to column j, or 0. Otherwise the blocks of a(p, q) start at the
    rows r and the columns s, and Dulmage and Mendelsohn's coarse blocks at rr and cc.
    """
    pattern = _pattern(matrix)
    row_of, (height, width) = _matched_rows(pattern), pattern.shape
    if nargout < 2:
        return _numbered(row_of)
    column_of = np.full(height, -1)
    column_of[row_of[row_of >= 0]] = np.flatnonzero(row_of >= 0)
    wide = _reached(pattern, column_of, row_of < 0)
    tall = column_of[_reached(pattern.T, row_of, column_of < 0)]
    square = np.setdiff1d(np.flatnonzero(row_of >= 0), np.concatenate([wide, tall]))
    starts = square
    if len(square):
        order, starts = _triangular_blocks(pattern[row_of[square]][:, square])
        square = square[order]
    columns = [np.flatnonzero(row_of < 0), wide, square, tall]
    rows = [row_of[wide], row_of[square], row_of[tall], np.flatnonzero(column_of < 0)]
    cc, rr = (np.cumsum([0, *map(len, parts)]) for parts in (columns, rows))
    first, has_last = [0] * bool(cc[2]), bool(rr[2] < height)
    r = [*first, *(starts + rr[1]), *[rr[2]] * has_last, height]
    s = [*first, *(starts + cc[2]), *[cc[3]] * has_last, width]
    orders = _numbered(np.concatenate(rows)), _numbered(np.concatenate(columns))
    return *orders, _numbered(r), _numbered(s), _numbered(cc), _numbered(rr)


def _upper_triangle(matrix: Value, kind: str, caller: str) -> sparse.csc_array:
    pattern = _pattern(matrix)
    if kind in ("c", "r"):
        pattern = pattern.T @ pattern if kind == "c" else pattern @ pattern.T
    elif pattern.shape[0] != pattern.shape[1]:
        raise OctaveError(f"{caller}: S must be a square matrix")
    return sparse.triu(pattern.T if kind == "l" else pattern, 1, "csc")


def _parents(upper: sparse.csc_array) -> list[int]:
    """Liu's algorithm, with -1 for a root."""
    parents, ancestors = [-1] * upper.shape[1], [-1] * upper.shape[1]
    rows = upper.indices.tolist()
    for column, (start, stop) in enumerate(pairwise(upper.indptr.tolist())):
        for node in rows[start:stop]:
            while -1 < node < column:
                if ancestors[node] == -1:
                    parents[node] = column
                ancestors[node], node = column, ancestors[node]
    return parents


def _postorder(parents: Sequence[int]) -> list[int]:
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for node, parent in enumerate(parents):
        children[parent].append(node)
    order, waiting = [], children[-1]
    while waiting:
        order.append(waiting.pop())
        waiting += children[order[-1]]
    return order[::-1]


def _kind(given: Value, allowed: str, caller: str) -> str:
    word = "sym" if is_empty(given) else text_argument(given, caller, "TYP")
    if word[0].lower() not in allowed:
        raise OctaveError(f'{caller}: unrecognized TYP "{word}"')
    return word[0].lower()


@builtin(keeps_sparse=True)
def etree(matrix: Value, kind: Value = EMPTY, *, nargout: int) -> Result:
    """[parents, places] = etree(s), etree(s, "col"): the elimination tree, and a postorder."""
    if not isinstance(matrix, Sparse):
        raise OctaveError("etree: S must be a sparse square matrix")
    parents = _parents(_upper_triangle(matrix, _kind(kind, "sc", "etree"), "etree"))
    if nargout < 2:
        return _numbered(parents)
    return _numbered(parents), _numbered(np.argsort(_postorder(parents)))


@builtin(keeps_sparse=True)
def symbfact(matrix: Value, kind: Value = EMPTY, mode: Value = EMPTY, *, nargout: int) -> Result:
    """[count, h, parent, post, r] = symbfact(s, typ, "lower"): the pattern of a Cholesky factor.

    `typ` is "sym", "lo", "col" for s' * s, or "row" for s * s'.
    """
    upper = _upper_triangle(matrix, _kind(kind, "scrl", "symbfact"), "symbfact")
    if not is_empty(mode) and text_argument(mode, "symbfact", "MODE")[0] not in "lL":
        raise OctaveError(f'symbfact: unrecognized MODE "{mode}"')
    parents, by_rows = _parents(upper), upper.tocsr()
    inherited: dict[int, set[int]] = {}
    counts, columns, depths = [], [], [1] * len(parents)
    indices = by_rows.indices.tolist()
    for row, (start, stop) in enumerate(pairwise(by_rows.indptr.tolist())):
        later = inherited.pop(row, None) or set()
        later.update(indices[start:stop])
        later.discard(row)
        counts.append(len(later) + 1)
        if nargout > 4:
            columns += [row, *later]
        if (parent := parents[row]) >= 0:
            if inherited.setdefault(parent, later) is not later:
                inherited[parent] |= later
            if depths[parent] <= depths[row]:
                depths[parent] = depths[row] + 1
    found = np.array(counts, float)[None], max(depths, default=0), _numbered(parents)
    if nargout < 4:
        return found
    if nargout < 5:
        return *found, _numbered(_postorder(parents))
    parts = np.ones(len(columns), bool), columns, np.cumsum([0, *counts])
    factor = sparse.csr_array(parts, upper.shape)
    return *found, _numbered(_postorder(parents)), adopt(factor if is_empty(mode) else factor.T)


@builtin(keeps_sparse=True)
def colperm(matrix: Value) -> Result:
    """colperm(s): the order of the columns by their numbers of nonzeros."""
    return _numbered(np.diff(_pattern(matrix).indptr).argsort(kind="stable"))


@builtin(keeps_sparse=True)
def spaugment(matrix: Value, scale: Value | None = None) -> Value:
    """spaugment(a, c): [c * eye(m), a; a', 0], whose system solves least squares."""
    a = floats(to_sparse(matrix))
    c = abs(a).max() / 1000 if scale is None else number_argument(scale, "spaugment", "C")
    return adopt(sparse.block_array([[c * sparse.eye_array(a.shape[0]), a], [a.T.conj(), None]]))


@builtin(keeps_sparse=True)
def spstats(matrix: Value, bins: Value | None = None) -> Result:
    """[count, mean, var] = spstats(s), spstats(x, bins): of the nonzeros in each column, or bin."""
    if bins is None:
        a = floats(to_sparse(matrix)).tocoo()
        data, labels, width = a.data, a.col, a.shape[1]
    else:
        data, labels = numbers(matrix, "spstats").ravel("F"), real_array(bins, "spstats").ravel("F")
        labels, width = labels.astype(int) - 1, int(labels.max(initial=0))
    counts = np.bincount(labels, minlength=width) * 1.0
    totals = np.zeros(width, data.dtype)
    np.add.at(totals, labels, data)
    squares = np.bincount(labels, np.abs(data - (totals / counts)[labels]) ** 2, width)
    return tuple(adopt(each[None]) for each in (counts, totals / counts, squares / (counts - 1)))


@builtin(keeps_sparse=True, effects="random")
def sprandsym(first: Value, density: Value | None = None) -> Value:
    """sprandsym(n, d), sprandsym(s): a symmetric sparse matrix of normal random numbers."""
    if density is None:
        lower = sparse.tril(_pattern(first), format="coo")
        order, rows, columns = lower.shape[0], lower.row, lower.col
    else:
        n, share = (number_argument(each, "sprandsym") for each in (first, density))
        if n < 0 or not n.is_integer():
            raise OctaveError("sprandsym: N must be a non-negative integer")
        if not 0 <= share <= 1:
            raise OctaveError("sprandsym: density D must be between 0 and 1")
        order, wanted = int(n), int(n * n * share + 0.5)
        pairs = min((wanted - int(n * share + 0.5) + 1) // 2, order * (order - 1) // 2, wanted // 2)
        draw = require("randperm")
        places = draw(order * (order - 1) // 2, pairs).array.ravel() - 1
        below = np.floor((1 + np.sqrt(1 + 8 * places)) / 2)
        diagonal = draw(order, wanted - 2 * pairs).array.ravel() - 1
        rows = np.concatenate([below, diagonal]).astype(int)
        columns = np.concatenate([places - below * (below - 1) / 2, diagonal]).astype(int)
    data = require("randn")(len(rows), 1).array.ravel()
    half = sparse.csc_array((data, (rows, columns)), (order, order))
    return adopt(half + sparse.tril(half, -1).T)


@builtin(keeps_sparse=True, traits="silent", effects="outside")
def gplot(matrix: Value, places: Value, style: Value | None = None, *, nargout: int) -> Result:
    """gplot(a, xy, style), [x, y] = gplot(a, xy): draws the graph whose adjacency matrix is a."""
    (columns, rows), xy = _pattern(matrix).T.nonzero(), real_array(places, "gplot")
    if xy.ndim != 2 or xy.shape[1] < 2 or len(xy) < max(matrix.array.shape):
        raise OctaveError("gplot: XY must have a row of two coordinates for each node")
    gaps = np.full(len(rows), np.nan)
    x, y = (np.column_stack([xy[rows, k], xy[columns, k], gaps]).reshape(-1, 1) for k in (0, 1))
    if nargout:
        return x, y
    require("plot")(from_array(x), from_array(y), "-" if style is None else style, nargout=0)
    return None
