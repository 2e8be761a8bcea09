"""The types that a run has observed, by node."""

from __future__ import annotations

from pyoctlike.analysis.types import NOTHING, Type, join
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk

# A file, and the number that `numbered_nodes` gives a node of it.
Site = tuple[str, int]


def numbered_nodes(tree: t.File) -> dict[object, int]:
    """The expressions of a file, by numbers that are the same each time that it is parsed."""
    return {node: at for at, node in enumerate(walk(tree)) if isinstance(node, t.Expression)}


class Profile:
    """An assigned name has the type of what it was given. A node that never ran has none."""

    def __init__(self) -> None:
        self._types: dict[Site, Type] = {}

    def note(self, site: Site, seen: Type) -> None:
        self._types[site] = join(self._types.get(site, NOTHING), seen)

    def of_file(self, file: str, tree: t.File) -> dict[object, Type]:
        numbered = numbered_nodes(tree).items()
        return {node: self._types[file, at] for node, at in numbered if (file, at) in self._types}
