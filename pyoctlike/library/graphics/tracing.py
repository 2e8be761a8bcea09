"""Following the level curves of a grid, in the order and direction that Octave gives them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import Floats

# The sides of a cell, clockwise as the matrix is printed. A cell's mask has a bit for each.
_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
_EXITS = [
    [
        next((s for turn in (1, 2, 3) if mask >> (s := (side + turn * way) % 4) & 1), side)
        for side, way in enumerate((1, -1, 1, -1))
    ]
    for mask in range(16)
]


def _starts(masks: Floats) -> Iterator[tuple[int, int | None]]:
    """Cells and the side to enter by: curves that end on the border first, then closed ones."""
    cells = np.arange(masks.size).reshape(masks.shape)[1:-1, 1:-1]
    for borders, sides in (
        (cells[[0, -1]].T, (_TOP, _BOTTOM)),
        (cells[:, [0, -1]], (_LEFT, _RIGHT)),
    ):
        for at in np.flatnonzero(masks.flat[borders]).tolist():
            yield borders.item(at), sides[at % 2]
    for cell in np.flatnonzero(masks).tolist():
        yield cell, None


def _walks(masks: Floats) -> tuple[list[int], list[int]]:
    """The sides that all the curves cross, as 4 * cell + side, and where each curve begins."""
    width = masks.shape[1]
    moves = (-width, 1, width, -1)
    left = bytearray(masks.tobytes())
    crossed: list[int] = []
    begins = []
    for first, entry in _starts(masks):
        while left[first] and (entry is None or left[first] >> entry & 1):
            cell = first
            side = left[cell].bit_length() - 1 if entry is None else entry
            begins.append(len(crossed))
            crossed.append(4 * cell + side)
            while left[cell] >> side & 1:
                mask = left[cell] ^ 1 << side
                side = _EXITS[mask][side]
                left[cell] = mask & ~(1 << side)
                crossed.append(4 * cell + side)
                cell, side = cell + moves[side], side ^ 2
    return crossed, begins


def level_curves(x: Floats, y: Floats, z: Floats, level: float) -> list[Floats]:
    """Each curve as two rows, x and y. `x` and `y` have the shape of `z`."""
    above = z >= level
    along, down = above[:, 1:] != above[:, :-1], above[1:] != above[:-1]
    if (gaps := np.isnan(z)).any():
        along &= ~(gaps[:, 1:] | gaps[:, :-1])
        down &= ~(gaps[1:] | gaps[:-1])
    # A frame of empty cells ends each walk at the border.
    masks = np.zeros((len(z) + 1, z.shape[1] + 1), np.uint8)
    for side, is_crossed in enumerate((along[:-1], down[:, 1:], along[1:], down[:, :-1])):
        masks[1:-1, 1:-1] |= is_crossed.view(np.uint8) << side
    # Beside a NaN, a curve may enter a cell that it cannot leave.
    masks[masks & (masks - 1) == 0] = 0
    crossed, begins = _walks(masks)
    if not crossed:
        return []
    cells, side_of = np.divmod(crossed, 4)
    row, column = np.divmod(cells, masks.shape[1])
    one = (row - (side_of != _BOTTOM), column - (side_of != _RIGHT))
    other = (row - (side_of == _TOP), column - (side_of == _LEFT))
    share = np.nan_to_num((level - z[one]) / (z[other] - z[one]), nan=0.5)
    points = np.array([each[one] + share * (each[other] - each[one]) for each in (x, y)])
    return np.split(points, begins[1:], axis=1)


def contour_matrix(x: Floats, y: Floats, z: Floats, levels: Floats) -> Floats:
    """Each curve's points, after a column that holds its level and their count."""
    x, y, z = np.broadcast_arrays(x, y, z)
    columns = [
        block
        for level in levels.tolist()
        for curve in level_curves(x, y, z, level)
        for block in ([[level], [curve.shape[1]]], curve)
    ]
    return np.hstack(columns) if columns else np.zeros((2, 0))


def outline_matrix(x: Floats, y: Floats, z: Floats, levels: Floats) -> Floats:
    """As `contour_matrix`, but a curve that meets the border goes on along it until it closes."""
    x, y = (np.pad(np.broadcast_to(each, z.shape), 1, "edge") for each in (x, y))
    return contour_matrix(x, y, np.pad(z, 1, constant_values=-1e300), np.unique(levels))


def retrace(node: Node) -> None:
    """Follows a contour's changed data or levels. Sizes that disagree, midway, give no curves."""
    x, y, z = node["xdata"], node["ydata"], node["zdata"]
    if (y.size, x.size) == z.shape:
        x, y = x.reshape(1, -1), y.reshape(-1, 1)
    elif not x.shape == y.shape == z.shape:
        node.update(contourmatrix=np.zeros((2, 0)))
        return
    node.update(contourmatrix=contour_matrix(x, y, z, np.unique(node["levellist"])))


def curves_of(matrix: Floats) -> Iterator[tuple[float, Floats]]:
    """The level and the points, one in each row, of each curve in a contour matrix."""
    at = 0
    while len(matrix) == 2 and at < matrix.shape[1]:
        end = at + 1 + max(int(matrix[1, at]), 0)
        yield matrix[0, at], matrix[:, at + 1 : end].T
        at = end
