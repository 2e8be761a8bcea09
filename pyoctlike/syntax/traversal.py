"""Visiting the nodes of a tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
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
    tree.AnonymousFunction: lambda node: [node.body],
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
