"""Octave text to Python text: tree, then names, then kinds, then lines."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pyoctlike.translate.model import Callee, Problem, Surroundings, Translation

__all__ = ["Callee", "Problem", "Surroundings", "Translation", "translate"]


@contextmanager
def deep_trees() -> Iterator[None]:
    """A sum of thousands of terms is a tree as deep as that."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 30_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@deep_trees()
def translate(source: str, surroundings: Surroundings, file: str = "") -> Translation:
    """Raises `pyoctlike.syntax.ParseError` for text that is not Octave. Nothing is executed."""
    # Imported here because a program that is already translated needs only the model.
    from pyoctlike.syntax import parse
    from pyoctlike.translate.files import FileWriter

    tree = parse(source, file, surroundings.variables)
    if not file:
        tree.is_function_file = False
    own_name = os.path.splitext(os.path.basename(file))[0]
    return FileWriter(tree, surroundings, own_name).write()
