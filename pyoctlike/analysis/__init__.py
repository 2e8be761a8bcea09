"""What a tree means: its scopes, the flow of its variables, what each name is, and their types."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deep_trees() -> Iterator[None]:
    """Room for passes that recurse: a sum of thousands of terms is a tree as deep as that."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 30_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
