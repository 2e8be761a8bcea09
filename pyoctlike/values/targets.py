"""Targets whose subscripts are worked out at once, before the value, as in Octave."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import EllipsisType

from pyoctlike.values.base import Array, Value, become
from pyoctlike.values.calls import Outputs
from pyoctlike.values.containers import EMPTY, Unset
from pyoctlike.values.conversion import stored, wrap
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.operators import binary
from pyoctlike.values.paths import (
    DELETE,
    Path,
    Steps,
    optional_target,
    parts_of,
    peek,
    places,
    read,
    write,
)
from pyoctlike.values.subscripts import holds_end, settled, spread_key

Place = tuple[object, Steps]


class Targets:
    """Each is an `into(...)` path, None for `~`, or `...` for a variable that Python assigns."""

    def __init__(self, *targets: Path | EllipsisType | None) -> None:
        self._targets = [_fixed(each) if type(each) is Path else (each, ()) for each in targets]
        self._plain: list[Value] = []
        self._places: list[Place] | None = None

    def assign(self, value: object) -> Value:
        """`target = value`, which gives the value."""
        write(*self._targets[0], kept := stored(value))
        return kept

    def defined(self) -> Targets:
        """Raises unless the variable exists, since `x(k) += 1` calls no function in its place."""
        root, steps = self._targets[0]
        if type(read(root, steps[:1]) if hasattr(type(root), "_captured") else root) is Unset:
            raise OctaveError("in computed assignment A(index) OP= X, A must be defined first")
        return self

    def update(self, operator: str, value: object, gives_old: bool = False) -> Value:
        """`target += value` and its kin."""
        old = stored(read(*self._targets[0]))
        new = self.assign(binary(operator, old, value))
        return old if gives_old else new

    def delete(self) -> Value:
        write(*self._targets[0], DELETE)
        return EMPTY

    def _spread(self) -> list[Place]:
        if self._places is None:
            self._places = [(root, x) for root, steps in self._targets for x in places(root, steps)]
        return self._places

    @property
    def count(self) -> int:
        """How many outputs to ask for: `c{1:n}` takes n."""
        found = self._spread()
        dropped = tuple(at for at, (root, _) in enumerate(found) if root is None)
        return Outputs(len(found), dropped) if dropped else len(found)

    def take(self, outputs: object) -> Value:
        """Writes what a call gave, and gives the first of it that is not ignored."""
        found, (root, steps) = self._spread(), self._targets[0]
        # The variables must not seem shared afterwards.
        self._targets, self._places = [], None
        if not found:
            found = [(root, each) for each in optional_target(steps, outputs is not None)]
        given = outputs if isinstance(outputs, tuple) else (outputs,) * len(found)
        for (root, steps), output in zip(found, given, strict=True):
            if steps:
                write(root, steps, stored(output))
            elif root is ...:
                self._plain.append(wrap(output))
            elif isinstance(root, Array):
                become(root, wrap(output))
        kept = next((at for at, (root, _) in enumerate(found) if root is not None), 0)
        return wrap(given[kept]) if given else EMPTY

    def next_plain(self) -> Value:
        """The output for the next `...`."""
        return self._plain.pop(0)


def _fixed(path: Path) -> Place:
    root, steps = parts_of(path)
    fixed: Steps = ()
    for bracket, key in steps:
        if bracket != ".":
            keys = key if type(key) is tuple else (key,)
            if holds_end(keys):
                keys = tuple(settled(keys, peek(root, fixed)))
            key = tuple(map(_kept, spread_key(keys, EMPTY)))
        fixed += ((bracket, key),)
    return root, fixed


def _kept(key: object) -> object:
    if type(key) is slice:
        return slice(_kept(key.start), _kept(key.stop))
    return None if key is None else stored(key)


def assign_outputs(targets: Sequence[Path | None], call: Callable[[int], object]) -> None:
    """Octave's `[c{1:n}] = f(x)`, where the targets decide how many outputs are asked for.

    Each target is an `into(...)` path, or None to drop an output.
    """
    fixed = Targets(*targets)
    fixed.take(call(fixed.count))


def wanted_outputs(*wanted: bool) -> Outputs:
    """The `nargout` of `[~, b] = f()` is `wanted_outputs(False, True)`."""
    return Outputs(len(wanted), tuple(at for at, each in enumerate(wanted) if not each))
