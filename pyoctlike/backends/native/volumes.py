"""Three-dimensional arrays that the loop came with, by their elements or by parts of one page."""

from __future__ import annotations

from pyoctlike.backends.native import indexing
from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Int
from pyoctlike.backends.native.operands import Grid, Number, Numeric, Volume, address, load
from pyoctlike.backends.native.variables import Variable


def _page(volume: Volume, keys: list[indexing.Key]) -> tuple[Grid, Int]:
    """The page that the last subscript picks, and its offset."""
    if len(keys) != 3 or not isinstance(keys[2], Number):
        raise Unsupported("it indexes three dimensions other than within one page")
    page, (down, across, deep) = indexing.position(keys[2]), volume.steps
    page.code.guard(page.is_below(volume.shape[2]))
    data = address(volume.kind, volume.data, page * deep)
    grid = Grid(
        volume.kind, *volume.shape[:2], lambda i, j: load(volume.kind, data, i * down + j * across)
    )
    return grid, page * deep


def read(volume: Volume, keys: list[indexing.Key]) -> Numeric:
    return indexing.read(_page(volume, keys)[0], keys[:2])


def write(variable: Variable, volume: Volume, keys: list[indexing.Key], value: Numeric) -> None:
    page, offset = _page(volume, keys)
    indexing.write_within(variable, page, keys[:2], value, offset)
