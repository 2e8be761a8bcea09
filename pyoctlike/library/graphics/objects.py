"""The tree of graphics objects: the root, figures, axes and what is drawn in them."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pyoctlike.library.graphics.host import is_notebook
from pyoctlike.library.graphics.properties import DEFAULTS, Floats, Held, Properties
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LABELS = ("title", "xlabel", "ylabel", "zlabel")


class Node:
    """A graphics object. `node[name]` is a property.

    `children` are in drawing order. `attached` holds labels, the legend and the colorbar, by
    role. `layout` is what a drawing function worked out that is no property, such as the place
    of a subplot. `inherited` holds the `default...` properties, by kind. `links` holds, for a
    limit such as `xlim`, the axes that share it; the first one's data decides it.
    """

    def __init__(
        self, kind: str, parent: Node | None, handle: float = 0.0, serial: int = 0
    ) -> None:
        self.kind = kind
        self.parent = parent
        self.handle = handle
        self.serial = serial
        self.children: list[Node] = []
        self.attached: dict[str, Node] = {}
        self.layout: dict[str, Any] = {}
        self.inherited: dict[str, Properties] = {}
        self.links: dict[str, list[Node]] = {}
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

    def update(self, properties: Properties | None = None, **named: Held) -> None:
        self.properties.update(properties or (), **named)
        for name, group in self.links.items():
            if name in named or name in (properties or ()):
                for other in group:
                    other.properties[name] = self.properties[name]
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

    def snapshot(self, parent: Node | None = None, *, is_linked: bool = True) -> Node:
        """A copy that later drawing does not reach. Held arrays are never written into."""
        twin = copy.copy(self)
        twin.parent, twin.properties, twin.layout = parent, {**self.properties}, {**self.layout}
        twin.children = [child.snapshot(twin) for child in self.children]
        twin.attached = {role: node.snapshot(twin) for role, node in self.attached.items()}
        links = self.links.items() if is_linked else ()
        twin.links = {name: [group[0].snapshot(is_linked=False)] for name, group in links}
        return twin


class Graphics:
    """All that graphics remembers between calls."""

    def __init__(self) -> None:
        self.serials = itertools.count(1)
        # Where pictures are saved, and matplotlib's window for each figure that has one.
        self.folder: str | None = None
        self.windows: dict[Node, Figure] = {}
        self.root = Node("root", None)
        self.by_handle = {0.0: self.root}
        # By figure and origin: the serial number at which the picture was begun, and the picture.
        self.pictures: dict[tuple[int, object], tuple[int, Node]] = {}


def graphics() -> Graphics:
    return state_of(Graphics)


def part(kind: str, properties: Properties) -> Node:
    """An object outside the tree: a piece of a compound one."""
    node = Node(kind, None)
    node.properties = properties
    return node


def create(
    kind: str, parent: Node, properties: Properties, role: str = "", handle: float | None = None
) -> Node:
    serial = next(graphics().serials)
    # As in Octave, only figures have whole numbers, so that data is not taken for a handle.
    node = Node(kind, parent, handle or -serial - 1.318309886183791, serial)
    graphics().by_handle[node.handle] = node
    if role:
        if role in parent.attached:
            remove(parent.attached[role])
        parent.attached[role] = node
    else:
        parent.children.append(node)
    node.update(properties)
    _note_origin(node)
    return node


def remove(node: Node) -> None:
    parent = node.parent
    if parent is None or node.handle not in graphics().by_handle:
        return
    if node.kind in ("figure", "axes"):
        keep_picture(node)
    _forget(node)
    if node in parent.children:
        parent.children.remove(node)
    parent.attached = {role: each for role, each in parent.attached.items() if each is not node}
    if parent.current is node:
        parent.current = next((c for c in reversed(parent.children) if c.kind == node.kind), None)
    parent.update()


def _forget(node: Node) -> None:
    for each in node.walk():
        graphics().by_handle.pop(each.handle, None)


def clear(node: Node, *, reset: bool) -> None:
    """Empties a figure or axes. `reset` also takes labels and properties away."""
    keep_picture(node)
    attached = node.attached if reset or node.kind == "figure" else {}
    for each in (*node.children, *attached.values()):
        _forget(each)
    attached.clear()
    node.children, node.current = [], None
    if reset:
        kept = ("position", "outerposition", "units", "visible" if node.kind == "figure" else "")
        own = node.properties
        node.properties = node.initial_properties() | {n: own[n] for n in kept if n in own}
    for name in ("colororderindex", "linestyleorderindex"):
        node.properties.pop(name, None)
    node.update()


def select(node: Node) -> Node:
    """Makes a figure or axes the current one."""
    if node.parent:
        node.parent.current = node
        select(node.parent)
    return node


def new_figure(number: float | None = None) -> Node:
    number = number or next(float(n) for n in itertools.count(1) if n not in graphics().by_handle)
    return select(create("figure", graphics().root, {}, handle=number))


def current_figure() -> Node:
    return graphics().root.current or new_figure()


def current_axes() -> Node:
    figure = current_figure()
    return figure.current or select(create("axes", figure, {}))


def is_held(axes: Node) -> bool:
    return axes["nextplot"] == "add"


def new_plot(axes: Node | None, **settings: Held) -> Node:
    """The axes to draw in: unless they are held, emptied and given `settings`."""
    axes = axes or current_axes()
    if not is_held(axes):
        clear(axes, reset=axes["nextplot"] != "replacechildren")
        axes.update(settings)
    return axes


def next_color(axes: Node) -> Floats:
    order, index = axes["colororder"], int(axes["colororderindex"])
    axes.properties["colororderindex"] = float(index % len(order) + 1)
    if index % len(order) == 0:
        axes.properties["linestyleorderindex"] = axes["linestyleorderindex"] + 1
    return order[(index - 1) % len(order)]


def label_of(axes: Node, role: str) -> Node:
    """The title or an axis label, made when first asked for."""
    return axes.attached.get(role) or create("text", axes, {"horizontalalignment": "center"}, role)


def _keeps_pictures() -> bool:
    return graphics().folder is not None or is_notebook()


def _note_origin(node: Node) -> None:
    if _keeps_pictures():
        node.origin = tuple((each.f_code, each.f_lineno) for each in user_frames())


def _drawn(node: Node) -> list[Node]:
    """What has been drawn in a figure or axes."""
    if node.kind == "axes":
        return node.children
    return [each for c in node.children for each in (c.children if c.kind == "axes" else [c])]


def keep_picture(wiped: Node) -> None:
    """Copies the figure, if `wiped` holds something that no picture shows yet."""
    figure = wiped.ancestor("figure")
    if figure is None or not _keeps_pictures():
        return
    is_new = any(not node.is_pictured for node in _drawn(wiped))
    drawn = _drawn(figure)
    if not is_new and not (wiped is figure and figure.has_changed and drawn and is_notebook()):
        return
    first = min([n for n in drawn if not n.is_pictured] or drawn, key=lambda node: node.serial)
    graphics().pictures[figure.serial, first.origin] = (first.serial, figure.snapshot())
    figure.has_changed = False
    for node in drawn:
        node.is_pictured = True
