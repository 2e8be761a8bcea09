"""Nested writes, such as `s(i).f{j}(k) = v`: the path is recorded, then written once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partialmethod
from itertools import product
from sys import getrefcount
from typing import Any

import numpy as np

from pyoctlike.values.assignment import assign, target_subscripts
from pyoctlike.values.base import (
    SOLE_ARRAY,
    Array,
    Value,
    become,
    cannot_index,
    is_unshared,
    set_array,
    set_detail,
    unshare,
)
from pyoctlike.values.chains import SEVERAL, Several, Step
from pyoctlike.values.classes import has_numbers, type_name
from pyoctlike.values.containers import (
    EMPTY,
    Cell,
    Object,
    Record,
    Struct,
    Unset,
    dynamic_field_name,
    field_names,
    filled,
    own_record,
    struct_array,
)
from pyoctlike.values.conversion import from_array, stored, wrap
from pyoctlike.values.errors import OctaveError, Unsupported
from pyoctlike.values.fast.write import append
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import Matrix
from pyoctlike.values.names import octave_field
from pyoctlike.values.operators import binary
from pyoctlike.values.scalar import NUMBERS
from pyoctlike.values.subscripts import Subscript, folded, spread_key

Steps = tuple[Step, ...]
DELETE = object()
_state = object.__getattribute__


class Path:
    """Every attribute but `at` and `field` is a field, so the state hides in one slot."""

    __slots__ = ("_state",)

    def __getattribute__(self, attribute: str) -> Any:
        root, steps, bracket = _state(self, "_state")
        if attribute == "at":
            return _path(root, steps, "{")
        if attribute == "field":
            return _FieldNamed(root, steps)
        if attribute.startswith("__") and not attribute.endswith("___"):
            return _state(self, attribute)
        return _path(root, (*steps, (".", octave_field(attribute))), bracket)

    def __getitem__(self, key: Any) -> Path:
        root, steps, bracket = _state(self, "_state")
        return _path(root, (*steps, (bracket, key)), "(")

    def __setattr__(self, attribute: str, value: Any) -> None:
        root, steps, _ = _state(self, "_state")
        write(root, (*steps, (".", octave_field(attribute))), stored(value))

    def __setitem__(self, key: Any, value: Any) -> None:
        root, steps, bracket = _state(self, "_state")
        write(root, (*steps, (bracket, key)), stored(value))

    def _combined(self, symbol: str, other: Any) -> Any:
        root, steps, _ = _state(self, "_state")
        return binary(symbol, read(root, steps), other)

    # For `into(s).a[i] += 1`: Python then assigns what these give.
    __iadd__, __isub__ = partialmethod(_combined, "+"), partialmethod(_combined, "-")
    __imul__, __itruediv__ = partialmethod(_combined, ".*"), partialmethod(_combined, "./")
    __imatmul__, __ipow__ = partialmethod(_combined, "*"), partialmethod(_combined, ".^")
    __iand__, __ior__ = partialmethod(_combined, "&"), partialmethod(_combined, "|")

    def __delitem__(self, key: Any) -> None:
        root, steps, bracket = _state(self, "_state")
        write(root, (*steps, (bracket, key)), DELETE)


class _FieldNamed:
    """`into(s).field[name]` is Octave's `s.(name)` as a target."""

    __slots__ = ("root", "steps")

    def __init__(self, root: Any, steps: Steps) -> None:
        self.root, self.steps = root, steps

    def __getitem__(self, name: Any) -> Path:
        return _path(self.root, (*self.steps, (".", dynamic_field_name(name))), "(")

    def __setitem__(self, name: Any, value: Any) -> None:
        write(self.root, (*self.steps, (".", dynamic_field_name(name))), stored(value))


_set_state = Path.__dict__["_state"].__set__


def _path(root: Any, steps: tuple[Step, ...], bracket: str) -> Path:
    path = object.__new__(Path)
    _set_state(path, (root, steps, bracket))
    return path


def into(variable: Any) -> Any:
    """Starts a nested write: `into(s)[i].name.at[j] = v` is Octave's `s(i).name{j} = v`."""
    return _path(variable, (), "(")


def parts_of(path: Path) -> tuple[Any, Steps]:
    """Its variable, and its steps."""
    return _state(path, "_state")[:2]


def write(box: Any, steps: Sequence[Step], value: Any) -> None:
    bracket, key = steps[0]
    rest = steps[1:]
    if isinstance(box, Object):
        if type(box) is Instance:
            box._detail.assign(box, steps, value)
        else:
            _write_object(box, bracket, key, rest, value)
    elif not isinstance(box, Array):
        raise TypeError("a single number cannot be written into; write `x = x.copy()` first")
    elif bracket == ".":
        write_field(box, key, value, rest)
    elif bracket == "{":
        write_contents(box, key, value, rest)
    elif not rest:
        _write_elements(box, key, value)
    elif rest[0][0] == ".":
        _write_record(box, key, rest[0][1], value, rest[1:])
    elif rest[0][0] == "{":
        part = box[key].copy()
        write(part, rest, value)
        box[key] = part
    else:
        raise OctaveError("()() is not a valid target of an assignment")


def _write_elements(box: Any, key: Any, value: Any) -> None:
    if value is DELETE:
        del box[key]
    else:
        box[key] = value


def _write_object(box: Object, bracket: str, key: Any, rest: Sequence[Step], value: Any) -> None:
    if bracket == "{":
        raise cannot_index(box, bracket)
    if bracket == "." and (holder := box._holder_of(key)):
        write_in_record(*holder, value, rest)
        return
    if rest:
        inner = (box.field(key) if bracket == "." else box[key]).copy()
        write(inner, rest, value)
        value = stored(inner)
    if bracket == ".":
        box._set_field(key, value)
    else:
        _write_elements(box, key, value)


def _is_blank(box: Array) -> bool:
    return type(box) is Unset or (has_numbers(box) and not box.array.size)


def _update(holder: Any, place: Any, rest: Sequence[Step], value: Any) -> None:
    """Writes into what `holder[place]` holds: in place, if nothing else can see it."""
    if getrefcount(holder[place]) == SOLE_ARRAY and isinstance(holder[place], Array):
        write(holder[place], rest, value)
    else:
        holder[place] = _written(holder[place].copy(), rest, value)


def _written(inner: Any, rest: Sequence[Step], value: Any) -> Value:
    write(inner, rest, value)
    if type(inner) is Matrix and inner.array.size == 1:
        return from_array(inner.array)
    return inner


def _fresh(rest: Sequence[Step], value: Any) -> Value:
    return _written(Unset("the target"), rest, value) if rest else stored(value)


def write_in_record(record: Record, name: str, value: Any, rest: Sequence[Step]) -> None:
    if rest and name in record:
        _update(record, name, rest, value)
    else:
        record[name] = _fresh(rest, value)


def write_field(box: Any, name: str, value: Any, rest: Sequence[Step] = ()) -> None:
    if type(box) is not Struct or not box.array.size:
        if not _is_blank(box) and not (type(box) is Struct and not field_names(box)):
            raise _not_one_struct(box)
        become(box, Struct({name: _fresh(rest, value)}))
    elif box.array.size == 1:
        write_in_record(own_record(box, 0), name, value, rest)
    else:
        raise _not_one_struct(box)


def _not_one_struct(box: Array) -> OctaveError:
    if box.array.size == 1 and has_numbers(box):
        return cannot_index(box, ".")
    return OctaveError(
        "invalid dot name structure assignment because the structure array is empty.  "
        "Specify a subscript on the structure array to resolve."
    )


def _locate(box: Array, key: Any) -> tuple[int | None, Any]:
    """The zero-based position of the one element that `key` picks, or None past the bounds.

    Also gives the key in plain numbers, so that `end` is not worked out again after growth.
    """
    if type(key) is tuple and len(key) == 1 and type(key[0]) is int:
        key = float(key[0])
    if type(key) in NUMBERS and 1 <= key.real <= box.array.size and key.real % 1 == 0:
        return int(key.real) - 1, key
    if type(key) is float and key == box.array.size + 1:
        return None, (int(key),)
    if type(key) is tuple and len(key) == 2 == box.array.ndim:
        (row, column), (rows, columns) = key, box.array.shape
        if type(row) is type(column) is float and 1 <= row <= rows and 1 <= column <= columns:
            if row % 1 == 0 == column % 1:
                return (int(column) - 1) * rows + int(row) - 1, key
    keys = spread_key(key, box)
    subscripts = target_subscripts(box, keys)
    if any(each.count != 1 and (each.shape is not None or box.array.size) for each in subscripts):
        raise _not_one_struct(Cell())
    plain = tuple(max(each.extent, 1) for each in subscripts)
    position = 0
    for index, extent in reversed(
        list(zip(plain, folded(box.array.shape, len(keys)), strict=True))
    ):
        if index > extent:
            return None, plain
        position = position * extent + index - 1
    return position, plain


def write_contents(box: Any, key: Any, value: Any, rest: Sequence[Step] = ()) -> None:
    if type(box) is not Cell:
        if not _is_blank(box):
            raise cannot_index(box, "{")
        cell = Cell()
        write_contents(cell, key, value, rest)
        become(box, cell)
        return
    position, key = _locate(box, key)
    if position is None and key == (1,) and not any(box.array.shape):
        set_array(box, filled((1, 1), _fresh(rest, value)))
        return
    if position is None:
        content = _fresh(rest, value)
        is_next = key == (box.array.size + 1,) and is_unshared(box)
        if not (is_next and append(box, box.array, key[0], content)):
            assign(box, key, Cell.of(filled((1, 1), content)))
        return
    whole = None if rest else stored(value)
    unshare(box)
    shape = box.array.shape
    place = divmod(position, shape[0])[::-1] if len(shape) == 2 else _unravel(position, shape)
    if rest:
        _update(box.array, place, rest, value)
    else:
        box.array[place] = whole


def _unravel(position: int, shape: Sequence[int]) -> Any:
    return np.unravel_index(position, shape, order="F")


def _write_record(box: Any, key: Any, name: str, value: Any, rest: Sequence[Step]) -> None:
    """`box(key).name rest = value`."""
    if type(box) is not Struct:
        if not _is_blank(box):
            raise OctaveError(
                f"in indexed assignment of {type_name(box)}, last rhs index must be ()"
            )
        struct = struct_array([], (0, 0), [])
        _write_record(struct, key, name, value, rest)
        become(box, struct)
        return
    position, key = _locate(box, key)
    if position is not None and name in box.array.flat[0]:
        write_in_record(own_record(box, position), name, value, rest)
        return
    content = _fresh(rest, value)
    names = field_names(box)
    if name not in names:
        names.append(name)
        for at in range(box.array.size):
            own_record(box, at)[name] = EMPTY
        if not box.array.size:
            set_detail(box, names)
    if position is None:
        assign(box, key, Struct.of(filled((1, 1), dict.fromkeys(names, EMPTY) | {name: content})))
    else:
        own_record(box, position)[name] = content


def places(root: Any, steps: Steps) -> list[Steps]:
    """A path that ends in `{...}`, `(...).name` or an array's `.name`, as one path a value."""
    if not steps or steps[-1][0] == "(":
        return [steps]
    for at in range(len(steps)):
        owner = peek(root, steps[:at]) if at else root
        if type(owner) is Instance and (count := owner._detail.values_taken(owner, steps[at:])):
            return [steps] if count == 1 else [(*steps, (SEVERAL, Several(count)))] * count
    if steps[-1][0] == "." and (len(steps) == 1 or steps[-2][0] != "("):
        holder = peek(root, steps[:-1])
        if not isinstance(holder, Struct | Instance) or holder.array.size == 1:
            return [steps]
        steps = (*steps[:-1], ("(", slice(None)), steps[-1])
    at = len(steps) - (1 if steps[-1][0] == "{" else 2)
    bracket, key = steps[at]
    indexed = peek(root, steps[:at])
    subscripts: list[Subscript] = target_subscripts(indexed, spread_key(key, indexed))
    positions = [(each.positions() + 1).tolist() for each in subscripts]
    # By columns, so the first subscript changes fastest.
    keys = (each[::-1] for each in product(*reversed(positions)))
    return [(*steps[:at], (bracket, each), *steps[at + 1 :]) for each in keys]


def optional_target(steps: Steps, has_output: bool) -> list[Steps]:
    """Asked for none, a function may still give one, as in `[varargout{1:nargout}] = f(x)`."""
    return [(*steps[:-1], ("{", 1))] if has_output and steps[-1][0] == "{" else []


def read(root: Any, steps: Sequence[Step]) -> Any:
    for at, (bracket, key) in enumerate(steps):
        if type(root) is Instance:
            return root._select(steps[at:], 1, is_assigned=True)
        root = root.field(key) if bracket == "." else (root.at if bracket == "{" else root)[key]
    return root


def peek(root: Any, steps: Sequence[Step]) -> Any:
    """What a path holds now; empty if it leads nowhere yet."""
    if type(root) is Unset:
        return EMPTY
    try:
        return wrap(read(wrap(root), steps))
    except Unsupported:
        raise
    except (OctaveError, AttributeError):
        return EMPTY
