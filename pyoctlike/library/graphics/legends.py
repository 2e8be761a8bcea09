"""Which objects a legend lists."""

from __future__ import annotations

from pyoctlike.library.graphics.objects import Node


def listable(axes: Node) -> list[Node]:
    """The objects that a legend can list, with those of `plotyy`'s other axes."""
    twins = [each for each in axes.parent.children if _are_twins(each, axes)] if axes.parent else []
    return [
        node
        for owner in twins or [axes]
        for node in owner.children
        if node.kind not in ("text", "image", "light") and node["handlevisibility"] == "on"
    ]


def _are_twins(one: Node, other: Node) -> bool:
    return "pair" in one.layout and one.layout["pair"] == other.layout.get("pair")


def legend_entries(key: Node) -> list[tuple[Node, str]]:
    """What a legend shows. Objects drawn after it join it, as in Octave."""
    assert key.parent is not None
    listed, by_handle = key.layout.get("listed"), {n.handle: n for n in listable(key.parent)}
    if listed is None:
        return [(node, node["displayname"]) for node in by_handle.values() if node["displayname"]]
    names = key["string"] if isinstance(key["string"], list) else [key["string"]]
    pairs = zip(listed, names, strict=False)
    entries = [(by_handle[handle], name) for handle, name in pairs if handle in by_handle]
    if key["autoupdate"] == "on":
        later = [node for node in by_handle.values() if node.serial > key.serial]
        entries += [(n, n["displayname"] or f"data{at}") for at, n in enumerate(later, 1)]
    return [(node, name) for node, name in entries if name]
