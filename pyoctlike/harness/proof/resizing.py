"""The program's data with other numbers of rows, so that no observed size can hide in the text."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

_MOST_ROWS = 127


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


def _prime_below(count: int) -> int:
    candidates = range(min(count - 1, _MOST_ROWS), 1, -1)
    return next((n for n in candidates if all(n % k for k in range(2, n))), count)


def _resized(tables: dict[str, Any], is_square: bool) -> bytes:
    tallest = max(tables.values(), key=lambda table: (len(table), _columns(table)))
    rows = max(_columns(tallest), 2) if is_square else _prime_below(len(tallest))
    kept = np.linspace(0, len(tallest) - 1, min(rows, len(tallest))).round().astype(int)
    tables = {k: v[kept] if len(v) == len(tallest) else v for k, v in tables.items()}
    if "" in tables:
        return b"\n".join(tables[""]) + b"\n"
    from scipy.io import savemat

    file = io.BytesIO()
    savemat(file, tables)
    return file.getvalue()


def other_sizes(files: Mapping[Path, str]) -> Iterator[list[tuple[str, dict[Path, bytes]]]]:
    """For each size, the ways to try in turn: a description, and the files' new contents.

    A file of weights cannot lose rows, so the second way changes only the tallest table's file.
    """
    tables = {path: found for path, format in files.items() if (found := _read(path, format))}
    if not tables:
        return
    tallest = max(tables, key=lambda path: max(map(len, tables[path].values())))
    choices = [list(tables), [tallest]][: min(len(tables), 2)]
    for words, is_square in (("a prime number of rows", False), ("as many rows as columns", True)):
        if not is_square or max(map(_columns, tables[tallest].values())) <= _MOST_ROWS:
            yield [
                (words, {path: _resized(tables[path], is_square) for path in each})
                for each in choices
            ]
