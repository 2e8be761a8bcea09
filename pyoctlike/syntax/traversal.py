"""Visiting the nodes of a tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pyoctlike.syntax import tree

Node = tree.Expression | tree.Statement | tree.File


def _present(*parts: Node | str | None) -> list[Node]:
    return [part for part in parts if part is not None and not isinstance(part, str)]


_CHILDREN: dict[type, Callable[[Any], list[Node]]] = {
    tree.Group: lambda node: [node.inner],
    tree.Range: lambda node: _present(node.start, node.step, node.stop),
    tree.Unary: lambda node: [node.operand],
    tree.Binary: lambda node: [node.left, node.right],
    tree.Index: lambda node: [node.base, *node.arguments],
    tree.Field: lambda node: _present(node.base, node.name),
    tree.Brackets: lambda node: [element for row in node.rows for element in row],
    tree.NumberTable: lambda node: [*node.names],
    tree.AnonymousFunction: lambda node: [*node.defaults.values(), node.body],
    tree.Assignment: lambda node: [node.target, node.value],
    tree.MultipleAssignment: lambda node: [*node.targets, node.value],
    tree.Evaluate: lambda node: [node.expression],
    tree.Clause: lambda node: _present(node.test) + node.body,
    tree.If: lambda node: [*node.clauses],
    tree.Switch: lambda node: [node.subject, *node.clauses],
    tree.For: lambda node: _present(node.target, node.key, node.values) + node.body,
    tree.While: lambda node: [node.test, *node.body],
    tree.DoUntil: lambda node: [*node.body, node.test],
    tree.Try: lambda node: [*node.body, *_present(node.error_name), *node.handler],
    tree.UnwindProtect: lambda node: [*node.body, *node.cleanup],
    tree.Declare: lambda node: [value for _, value in node.names if value is not None],
    tree.Function: lambda node: [*node.defaults.values(), *node.body],
    tree.File: lambda node: [*node.body],
}


def children(node: Node) -> list[Node]:
    """The statements and expressions directly inside `node`, in the order of the source."""
    find = _CHILDREN.get(type(node))
    return find(node) if find else []


def root_of(target: tree.Expression) -> tree.Expression:
    """What a chain of indices and fields starts from."""
    while isinstance(target, tree.Index | tree.Field):
        target = target.base
    return target


def root_name(target: tree.Expression) -> str:
    """The `a` of `a(1).b`; empty if the chain starts from no name."""
    root = root_of(target)
    return root.name if isinstance(root, tree.Name) else ""


def walk(node: Node) -> Iterator[Node]:
    """`node` and all below it, parents first. The depth of the tree is no limit."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        if find := _CHILDREN.get(type(node)):
            waiting += reversed(find(node))


def own_nodes(roots: Sequence[Node]) -> Iterator[Node]:
    """As `walk`, for several roots, but without entering the functions defined among them."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        yield node
        if type(node) is not tree.Function and (find := _CHILDREN.get(type(node))):
            waiting += reversed(find(node))


def has_jump(body: tree.Block) -> bool:
    return any(type(each) is tree.Jump for each in own_nodes(body))


def cleanup_depth(statement: tree.UnwindProtect) -> int:
    """A number that is larger than that of any `unwind_protect` inside it."""
    return sum(type(each) is tree.UnwindProtect for each in own_nodes([statement]))


def ungrouped(node: tree.Expression) -> tree.Expression:
    while type(node) is tree.Group:
        node = node.inner
    return node


def targets_of(node: Node) -> list[tree.Expression]:
    """What an assignment, a loop or a `catch` assigns to."""
    if type(node) is tree.Assignment:
        return [node.target]
    if type(node) is tree.MultipleAssignment:
        return node.targets
    if type(node) is tree.For:
        return [node.target] if node.key is None else [node.target, node.key]
    return [node.error_name] if type(node) is tree.Try and node.error_name else []


def steps_of(target: tree.Expression) -> list[tree.Index | tree.Field]:
    """The indices and fields of a chain, from its root outwards."""
    steps = []
    while isinstance(target, tree.Index | tree.Field):
        steps.append(target)
        target = target.base
    return steps[::-1]


def called_name(node: tree.Expression) -> tree.Name | None:
    """The `f` of `f` or `f(...)`."""
    if type(node) is tree.Index and not node.braces:
        node = node.base
    return node if type(node) is tree.Name else None


def spans_dimension(argument: Node) -> bool:
    """Whether an argument holds a `:` or an `end` of its own, as an index does."""
    if type(argument) in (tree.Colon, tree.End):
        return True
    is_compound = isinstance(argument, tree.Range | tree.Binary | tree.Group)
    return is_compound and any(map(spans_dimension, children(argument)))


def is_deletion(assignment: tree.Assignment) -> bool:
    """Only a literal `[]` or `''`, assigned to parentheses, deletes."""
    target, value = assignment.target, assignment.value
    if type(target) is not tree.Index or target.braces or assignment.operator:
        return False
    if type(value) is tree.Brackets:
        return not value.rows and not value.is_cell
    return type(value) is tree.String and not value.value


def loops_and_functions(
    file: tree.File,
) -> list[tree.For | tree.While | tree.DoUntil | tree.Function]:
    """The loops and the functions, in the order of the source."""
    sites: list[tree.For | tree.While | tree.DoUntil | tree.Function] = []
    waiting: list[Node] = [file]
    while waiting:
        node = waiting.pop()
        if isinstance(node, tree.For | tree.While | tree.DoUntil | tree.Function):
            sites.append(node)
        waiting += (each for each in reversed(children(node)) if isinstance(each, tree.Statement))
    return sites
