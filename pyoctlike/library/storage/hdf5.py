"""What the formats built on HDF5 share. HDF5 lists an array's dimensions in reverse."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import h5py
import numpy as np

from pyoctlike.library.storage.common import UNREADABLE, joined
from pyoctlike.values import EMPTY, Value, decode, trimmed, warn
from pyoctlike.values.array_types import Elements

Node: TypeAlias = h5py.Group | h5py.Dataset
# It gets a node, and its place in Octave's spelling, such as "s.a{2}".
NodeReader = Callable[[Node, str], Value]


class Unreadable(Exception):
    """A node that is no Octave value. The text says what it is."""


def member(group: h5py.Group, name: str) -> Node:
    if isinstance(group.get(name, getlink=True), h5py.ExternalLink):
        raise Unreadable("a link to another file")
    node = group.get(name)
    if node is None:
        raise Unreadable("missing from the file")
    if not isinstance(node, Node):
        raise Unreadable("the definition of an HDF5 type")
    return node


def variables_in(
    file: h5py.File, names: dict[str, str], reader: NodeReader
) -> Iterator[tuple[str, Value, Node]]:
    """`names` maps the file's names to Octave's. What cannot be read is skipped, and named."""
    for key, name in names.items():
        try:
            node = member(file, key)
            yield name, reader(node, name), node
        except Unreadable as what:
            warn(f"load: skipping over '{name}', which is {what}", UNREADABLE)


def part(find: Callable[[], Node], place: str, reader: NodeReader) -> Value:
    """A field or an element. One that cannot be read does not take its neighbours with it."""
    try:
        return reader(find(), place)
    except Unreadable as what:
        warn(f"load: leaving '{place}' empty, as it is {what}", UNREADABLE)
        return EMPTY


def contents(node: Node) -> Any:
    """A dataset as an ndarray, in HDF5's order."""
    if not isinstance(node, h5py.Dataset):
        raise ValueError(f"{node.name} is a group where data belongs")
    if node.external or node.is_virtual:
        raise Unreadable("stored in other files")
    return np.zeros((0, 0)) if node.shape is None else np.asarray(node[()])


def number_array(node: Node) -> Elements:
    array = contents(node)
    if array.dtype.names in (("real", "imag"), ("r", "i")):
        real, imaginary = (array[name] for name in array.dtype.names)
        if real.dtype.kind != "f":
            raise Unreadable("an array of complex integers")
        array = joined(real.astype(real.dtype.newbyteorder("=")), imaginary)
    if array.dtype.kind not in "biufc":
        raise Unreadable(f"data of the type {array.dtype}")
    return in_octave_order(array.astype(array.dtype.newbyteorder("="), copy=False))


def in_octave_order(array: Any) -> Any:
    array = array.T if array.ndim > 1 else array.reshape(1, -1)
    return array.reshape(trimmed(array.shape))


def whole_numbers(node: Node) -> Any:
    return number_array(node).ravel(order="F").astype(np.int64)


def text_of(stored: object) -> str:
    return decode(bytes(stored).rstrip(b"\0")) if isinstance(stored, bytes) else str(stored)
