"""The program's data with other numbers of rows, so that no observed size can hide in the text."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from math import isqrt
from pathlib import Path
from typing import Any

import numpy as np

_MOST_ROWS, _MOST_PIXEL_ROWS = 127, 48
# A table no taller than this is also tried with nearly all its rows.
_SHORT = 1000
_PRIME = "a prime number of rows"
# Gives the new contents of the files that change.
Changed = Callable[[], dict[Path, bytes]]
# How many rows to keep, of so many rows and columns.
RowCount = Callable[[int, int], int]


def _read(path: Path, format: str) -> dict[str, Any]:
    """Each table of a file. That of a text file is an array of its lines."""
    if format == "mat":
        from scipy.io import loadmat

        found = {k: v for k, v in loadmat(path, mat_dtype=True).items() if not k.startswith("__")}
        return (
            found
            if all(isinstance(v, np.ndarray) and v.dtype.kind in "bf" for v in found.values())
            else {}
        )
    lines = [each for each in path.read_bytes().splitlines() if each.strip()]
    return {"": np.array(lines, dtype=object)} if format in ("commas", "spaces") and lines else {}


def _columns(table: Any) -> int:
    return table.shape[1] if table.ndim > 1 else len(table[0].replace(b",", b" ").split())


def _first_prime(candidates: range, otherwise: int) -> int:
    return next((n for n in candidates if all(n % k for k in range(2, isqrt(n) + 1))), otherwise)


def _nearly_all(rows: int, _columns: int = 0) -> int:
    return _first_prime(range(rows - 1, 1, -1), rows)


def _few(rows: int, columns: int) -> int:
    """A table that is far taller than wide stays twice as tall, or it would be near singular."""
    if _MOST_ROWS <= columns < rows // 4:
        return _first_prime(range(2 * columns, rows), rows)
    return _nearly_all(min(rows, _MOST_ROWS + 1))


def _square(_rows: int, columns: int) -> int:
    return max(columns, 2)


def _shrunk(path: Path) -> bytes:
    """A picture with a prime number of rows, and fewer columns than that."""
    from PIL import Image

    file = io.BytesIO()
    with Image.open(path) as picture:
        rows = _nearly_all(min(picture.height, _MOST_PIXEL_ROWS))
        size = _nearly_all(min(picture.width, rows)), rows
        picture.resize(size, Image.Resampling.NEAREST).save(file, picture.format)
    return file.getvalue()


def _cut(tables: dict[str, Any], count_rows: RowCount) -> bytes:
    tallest = max(tables.values(), key=lambda table: (len(table), _columns(table)))
    rows = count_rows(len(tallest), _columns(tallest))
    kept = np.linspace(0, len(tallest) - 1, min(rows, len(tallest))).round().astype(int)
    tables = {k: v[kept] if len(v) == len(tallest) else v for k, v in tables.items()}
    if "" in tables:
        return b"\n".join(tables[""]) + b"\n"
    from scipy.io import savemat

    file = io.BytesIO()
    savemat(file, tables)
    return file.getvalue()


def other_sizes(files: Mapping[Path, str]) -> list[tuple[str, list[Changed]]]:
    """A description of each size, with the ways to reach it, to be tried in turn.

    A file of weights cannot lose rows, so one way changes only the tallest table's file.
    """
    tables = {path: found for path, format in files.items() if (found := _read(path, format))}
    pictures = [path for path, format in files.items() if format == "image"]

    def way(paths: list[Path], count_rows: RowCount, shrinks: bool = True) -> Changed:
        return lambda: (
            {path: _cut(tables[path], count_rows) for path in paths}
            | {path: _shrunk(path) for path in pictures * shrinks}
        )

    if not tables:
        return [(_PRIME, [way([], _few)])] * bool(pictures)
    heights = {path: max(map(len, each.values())) for path, each in tables.items()}
    tallest = max(heights, key=heights.__getitem__)
    choices = [list(tables), [tallest]][: min(len(tables), 2)]
    primes = [way(each, _few) for each in choices]
    if _MOST_ROWS < heights[tallest] <= _SHORT:
        primes.append(way(choices[0], _nearly_all))
    primes += [way(choices[0], _few, shrinks=False)] * bool(pictures)
    squares = [way(each, _square) for each in choices]
    is_narrow = max(map(_columns, tables[tallest].values())) <= _MOST_ROWS
    return [(_PRIME, primes), *[("as many rows as columns", squares)] * is_narrow]
