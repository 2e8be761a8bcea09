"""Which values may be diagonal matrices, followed from where they are made.

Python's `*` with a scalar keeps such a matrix diagonal, as Octave's `*` does and its `.*` does not.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from pyoctlike.backends.readable.spread import FunctionHandles, Scopes, Spread
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, called_name, root_name, root_of, targets_of

# The rules of results that may have the form of an argument, or hold one.
_PASSING = ("", "array", "elementwise", "struct")


class Diagonals(Spread):
    """A handle counts as diagonal if it may give such a matrix."""

    def __init__(
        self, scopes: Scopes, handles: FunctionHandles, may_hold_one: Callable[[str], bool]
    ) -> None:
        """`may_hold_one` tells of a data file, by the name that the program gives it."""
        self._handles, self._may_hold_one = handles, may_hold_one
        nodes = [node for _, node in scopes.passages]
        self._assigned = {getattr(each, "value", None) for each in nodes}
        self._saved = {
            _file_of(each) for each in nodes if type(each) is t.Index and _calls("save", each)
        }
        super().__init__(scopes)

    def _follow(self, node: Node, scope: str) -> None:
        super()._follow(node, scope)
        if type(node) is t.Index and _calls("load", node):
            if node in self._assigned or not self._loads_one(node):
                return
            names = self._scopes.names[scope]
            self._mark(scope, *(each for each in names if not self._library(each, scope)))

    def _loads_one(self, call: t.Index) -> bool:
        if any(type(each) is t.String and each.value == "-ascii" for each in call.arguments):
            return False
        file = _file_of(call)
        return not file or not self._saved.isdisjoint({"", file}) or self._may_hold_one(file)

    def _receivers(
        self, node: t.Assignment | t.MultipleAssignment, scope: str
    ) -> list[t.Expression]:
        """Of the factors that the library gives, only the second is diagonal."""
        targets, name = targets_of(node), called_name(node.value)
        is_factors = targets[1:] and name and self._is_maker(name.name, scope)
        return targets[1:2] if is_factors else targets

    def may_be(self, node: Node, scope: str) -> bool:
        if isinstance(node, t.Name | t.FunctionHandle):
            return self._holds(node.name, scope) or self._is_maker(node.name, scope)
        if type(node) is t.Field or (type(node) is t.Index and node.braces):
            return self.may_be(root_of(node), scope) or self.may_be(node.base, scope)
        if type(node) is t.Index:
            return self._indexed(node, scope)
        if type(node) is t.Binary:
            sides = (self.may_be(each, scope) for each in (node.left, node.right))
            if node.operator in ("+", "-"):
                return all(sides)
            return node.operator in ("*", "/", "\\", "^") and any(sides)
        if isinstance(node, t.Range | t.NumberTable) or (
            type(node) is t.Brackets and not node.is_cell
        ):
            return False
        return any(self.may_be(each, scope) for each in children(node))

    def _is_maker(self, name: str, scope: str) -> bool:
        callee = self._library(name, scope)
        return callee is not None and "diagonal" in callee.traits

    def _indexed(self, node: t.Index, scope: str) -> bool:
        name = getattr(called_name(node), "name", "")
        callee = self._library(name, scope)
        if callee is None:
            is_call = name in self._functions or self._handles.may_be(node.base, scope)
            is_block = len(node.arguments) == 2 and all(
                isinstance(each, t.Colon | t.Range)
                or (scope, root_name(each), t.Range) in self._scopes.given
                for each in node.arguments
            )
            return (is_call or is_block) and self.may_be(node.base, scope)
        if name == "load":
            return self._loads_one(node)
        given: list[Node] = [*node.arguments]
        if "calls" in callee.effects or "handle" in callee.traits:
            given += [t.FunctionHandle(x.value) for x in node.arguments[:1] if type(x) is t.String]
        passes = callee.result in _PASSING and any(self.may_be(x, scope) for x in given)
        return passes or "diagonal" in callee.traits or self._is_evaluated(node, scope)


def _calls(name: str, node: t.Index) -> bool:
    return getattr(called_name(node), "name", "") == name


def _file_of(call: t.Index) -> str:
    """The file that `load` or `save` names; "" if only the run can tell."""
    words = (each.value if type(each) is t.String else "" for each in call.arguments)
    return next((each for each in words if not each.startswith("-")), "").removesuffix(".mat")


def may_hold_diagonal(file: Path) -> bool:
    """Only Octave's own formats keep one, and they name its type. A compressed file may."""
    try:
        content = file.read_bytes()
    except OSError:
        return True
    return content.startswith(b"\x1f\x8b") or b"diagonal matrix" in content
