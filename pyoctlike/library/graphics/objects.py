"""The tree of graphics objects: the root, figures, axes and what is drawn in them."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from pyoctlike.library.graphics.properties import DEFAULTS
from pyoctlike.runtime.resets import on_reset

Properties = dict[str, Any]
LABELS = ("title", "xlabel", "ylabel", "zlabel")
_serials = itertools.count()


class Node:
    """A graphics object. `node[name]` is a property.

    `children` are in drawing order. `attached` holds labels, the legend and the colorbar, by
    role. `layout` is what a drawing function worked out that is no property, such as the place
    of a subplot. `inherited` holds the `default...` properties, by kind.
    """

    def __init__(self, kind: str, parent: Node | None, handle: float | None = None) -> None:
        self.kind = kind
        self.parent = parent
        self.serial = next(_serials)
        # As in Octave, only figures have whole numbers, so that data is not taken for a handle.
        self.handle = -self.serial - 1.318309886183791 if handle is None else handle
        self.children: list[Node] = []
        self.attached: dict[str, Node] = {}
        self.layout: dict[str, Any] = {}
        self.inherited: dict[str, Properties] = {}
        self.current: Node | None = None
        self.properties: Properties = self.initial_properties()
        self.origin: object = None
        self.is_pictured = False
        self.has_changed = True

    def __getitem__(self, name: str) -> Any:
        own = self.properties
        return own[name] if name in own else DEFAULTS[self.kind][name]

    def initial_properties(self) -> Properties:
        found: Properties = {}
        ancestor = self.parent
        while ancestor:
            if ancestor.inherited:
                found = ancestor.inherited.get(self.kind, {}) | found
            ancestor = ancestor.parent
        return found

    def update(self, properties: Properties | None = None, **named: Any) -> None:
        self.properties.update(properties or (), **named)
        if figure := self.ancestor("figure"):
            figure.has_changed = True

    def ancestor(self, kind: str) -> Node | None:
        node: Node | None = self
        while node and node.kind != kind:
            node = node.parent
        return node

    def walk(self) -> Iterator[Node]:
        yield self
        for child in (*self.children, *self.attached.values()):
            yield from child.walk()

    def snapshot(self, parent: Node | None = None) -> Node:
        """A copy that later drawing does not reach. Held arrays are never written into."""
        twin = copy.copy(self)
        twin.parent, twin.properties, twin.layout = parent, {**self.properties}, {**self.layout}
        twin.children = [child.snapshot(twin) for child in self.children]
        twin.attached = {role: node.snapshot(twin) for role, node in self.attached.items()}
        return twin


class Observer:
    """Is told of each new object, and of each figure or axes that is about to be emptied."""

    def __init__(self) -> None:
        self.created: Callable[[Node], None] = lambda node: None
        self.discarding: Callable[[Node], None] = lambda node: None


root = Node("root", None, 0.0)
by_handle: dict[float, Node] = {0.0: root}
observer = Observer()


def part(kind: str, properties: Properties) -> Node:
    """An object outside the tree: a piece of a compound one."""
    node = Node(kind, None)
    node.properties = properties
    return node


def create(
    kind: str, parent: Node, properties: Properties, role: str = "", handle: float | None = None
) -> Node:
    node = Node(kind, parent, handle)
    by_handle[node.handle] = node
    if role:
        if role in parent.attached:
            remove(parent.attached[role])
        parent.attached[role] = node
    else:
        parent.children.append(node)
    node.update(properties)
    observer.created(node)
    return node


def remove(node: Node) -> None:
    parent = node.parent
    if parent is None or node.handle not in by_handle:
        return
    if node.kind in ("figure", "axes"):
        observer.discarding(node)
    _forget(node)
    if node in parent.children:
        parent.children.remove(node)
    parent.attached = {role: each for role, each in parent.attached.items() if each is not node}
    if parent.current is node:
        parent.current = next((c for c in reversed(parent.children) if c.kind == node.kind), None)
    parent.update()


def _forget(node: Node) -> None:
    for each in node.walk():
        by_handle.pop(each.handle, None)


def clear(node: Node, *, reset: bool) -> None:
    """Empties a figure or axes. `reset` also takes labels and properties away."""
    observer.discarding(node)
    attached = node.attached if reset or node.kind == "figure" else {}
    for each in (*node.children, *attached.values()):
        _forget(each)
    attached.clear()
    node.children, node.current = [], None
    if reset:
        kept = ("position", "outerposition", "units", "visible" if node.kind == "figure" else "")
        own = node.properties
        node.properties = node.initial_properties() | {n: own[n] for n in kept if n in own}
    node.properties.pop("colororderindex", None)
    node.update()


def select(node: Node) -> Node:
    """Makes a figure or axes the current one."""
    if node.parent:
        node.parent.current = node
        select(node.parent)
    return node


def new_figure(number: float | None = None) -> Node:
    number = number or next(float(n) for n in itertools.count(1) if n not in by_handle)
    return select(create("figure", root, {}, handle=number))


def current_figure() -> Node:
    return root.current or new_figure()


def current_axes() -> Node:
    figure = current_figure()
    return figure.current or select(create("axes", figure, {}))


def is_held(axes: Node) -> bool:
    return axes["nextplot"] == "add"


def new_plot(axes: Node | None, **settings: Any) -> Node:
    """The axes to draw in: unless they are held, emptied and given `settings`."""
    axes = axes or current_axes()
    if not is_held(axes):
        clear(axes, reset=axes["nextplot"] != "replacechildren")
        axes.update(settings)
    return axes


def next_color(axes: Node) -> Any:
    order, index = axes["colororder"], int(axes["colororderindex"])
    axes.properties["colororderindex"] = float(index % len(order) + 1)
    return order[(index - 1) % len(order)]


def label_of(axes: Node, role: str) -> Node:
    """The title or an axis label, made when first asked for."""
    return axes.attached.get(role) or create("text", axes, {"horizontalalignment": "center"}, role)


@on_reset
def _reset() -> None:
    by_handle.clear()
    by_handle[0.0] = root
    root.children, root.current, root.inherited, root.properties = [], None, {}, {}
