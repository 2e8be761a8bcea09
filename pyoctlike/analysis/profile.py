"""What a run has observed of its values, by node."""

from __future__ import annotations

from dataclasses import dataclass

from pyoctlike.analysis.types import NOTHING, Type
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import called_name, root_name, targets_of, ungrouped

# A file, and the number that `probed_nodes` gives a node of it.
Site = tuple[str, int]
# The type of any other operator's result follows from those of its operands.
_PROBED_OPERATORS = ("/", "\\", "^", ".^")


def probed_nodes(tree: t.File) -> dict[object, int]:
    """The expressions worth observing, by numbers that are the same each time that it is parsed.

    These are calls, indices, fields, brackets, assigned names, the arguments of calls, and the
    operators and operands whose values decide how they are computed.
    """
    nodes = list(walk(tree))
    variables = {root_name(each) for node in nodes for each in targets_of(node)}
    variables.update(name for node in nodes for name in getattr(node, "parameters", ()))
    probed: set[object] = set()
    for node in nodes:
        probed.update(each for each in targets_of(node) if type(each) is t.Name)
        if isinstance(node, t.Index | t.Field | t.Brackets):
            probed.add(node)
        if type(node) is t.Index and (name := called_name(node)) and name.name not in variables:
            probed.update(map(ungrouped, node.arguments))
        elif type(node) is t.Name and node.name not in variables:
            probed.add(node)
        elif type(node) is t.Binary and node.operator in _PROBED_OPERATORS:
            probed.add(node)
            if node.operator in ("/", "\\"):
                probed.add(ungrouped(node.right if node.operator == "/" else node.left))
    # These are never evaluated as values.
    probed -= {node.base for node in nodes if isinstance(node, t.Index | t.Field)}
    probed -= {ungrouped(node.expression) for node in nodes if type(node) is t.Evaluate}
    probed -= {each for node in nodes for each in targets_of(node) if type(each) is not t.Name}
    return {node: at for at, node in enumerate(nodes) if node in probed}


@dataclass(slots=True)
class Seen:
    """An assigned name has what it was given. A node that runs often is only sampled.

    So a large `count` is rough.
    """

    type: Type = NOTHING
    count: int = 0
    has_nan: bool = False
    is_square: bool = True
    is_list: bool = False
    largest: float = 0.0
    most_elements: int = 0


class Profile:
    def __init__(self) -> None:
        self.sites: dict[Site, Seen] = {}

    def of_file(self, file: str, tree: t.File) -> dict[object, Seen]:
        """A node that never ran has no entry."""
        numbered = probed_nodes(tree).items()
        return {node: self.sites[file, at] for node, at in numbered if (file, at) in self.sites}
