"""Cells, structs, and the lists of values that they give.

What a container holds is never written in place while anything else can see it: a stored
array is a `copy()`, and a struct's records are copied before a write if they are shared.
"""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import floor
from operator import itemgetter
from sys import getrefcount
from types import CodeType
from typing import Any, NoReturn

import numpy as np

from pyoctlike.values import upward
from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import (
    SOLE_ARRAY,
    Array,
    Operand,
    Value,
    get_array,
    get_detail,
    set_array,
    set_detail,
    unshare,
)
from pyoctlike.values.columns import Columns
from pyoctlike.values.end_keyword import NO_ARRAY, End
from pyoctlike.values.errors import MissingField, OctaveError, undefined
from pyoctlike.values.host import find_function
from pyoctlike.values.matrix import Matrix, Text
from pyoctlike.values.names import octave_field
from pyoctlike.values.scalar import NUMBERS

Record = dict[str, Value]
EMPTY = Matrix.of(np.zeros((0, 0)))
_OBJECT = np.dtype(object)


def object_array(items: Sequence[Any], shape: Sequence[int]) -> Any:
    """`items`, by columns, as an ndarray of objects that NumPy does not look into."""
    return np.fromiter(items, object, len(items)).reshape(shape, order="F")


def filled(shape: Sequence[int], item: Any) -> Any:
    array = np.empty(shape, _OBJECT, "F")
    array.fill(item)
    return array


def elements(container: Value) -> list[Any]:
    """A cell's values, or a struct's records, by columns."""
    return container.array.ravel("F").tolist()


class ValueList(Operand):
    """What `c{:}` or `s.name` gives when it is not exactly one value.

    Calls, brackets and indices spread it, as in Octave. Python's `*` and `for` work on it too.
    """

    __slots__ = ("_are_outputs", "_items")

    def __init__(self, items: Sequence[Value], are_outputs: bool = False) -> None:
        """Of a method's outputs, a condition takes the first. Any other list is false.

        `items` may be a flat ndarray of stored values, which is then shared.
        """
        self._items, self._are_outputs = items, are_outputs

    def __iter__(self) -> Iterator[Value]:
        items = self._items
        return iter(items.tolist() if type(items) is np.ndarray else items)

    def __getitem__(self, key: Any) -> NoReturn:
        raise OctaveError("a cs-list cannot be further indexed")

    def __call__(self, *arguments: object, nargout: int = 1) -> NoReturn:
        raise OctaveError("a cs-list cannot be further indexed")

    def __getattr__(self, name: str) -> NoReturn:
        raise MissingField("a cs-list cannot be further indexed")

    def __bool__(self) -> bool:
        return self._are_outputs and bool(upward.first_value(self))

    def _as_row(self) -> Cell:
        """What braces make of it. What comes out of a container is fit to go into one."""
        if type(self._items) is np.ndarray:
            return Cell.of(self._items[None])
        if self._are_outputs or not self._items or float in set(map(type, self._items)):
            return Cell(self._items)
        return Cell.of(object_array(self._items, (1, -1)))

    def copy(self) -> Any:
        return upward.first_value(self).copy()

    def __repr__(self) -> str:
        return f"ValueList({list(self._items)})"


def one_or_list(items: Sequence[Value]) -> Any:
    """As in Octave, `x = c{:}` or `x = s.name` takes the first of several values.

    Whether `s` is a struct array shows only now, so the caller's next instruction is the test.
    """
    if len(items) == 1:
        return items[0]
    frame: Any = sys._getframe(1)
    while frame.f_globals is globals():
        frame = frame.f_back
    listed = ValueList(items)
    is_users = not frame.f_globals.get("__name__", "").startswith("pyoctlike.")
    is_assigned = is_users and frame.f_lasti in _offsets_before_stores(frame.f_code)
    return upward.first_value(listed) if is_assigned else listed


@lru_cache(maxsize=1024)
def _offsets_before_stores(code: CodeType) -> frozenset[int]:
    import dis

    offsets: set[int] = set()
    instructions = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    for before, after in pairwise(instructions):
        if after.opname.startswith(("STORE_FAST", "STORE_NAME", "STORE_GLOBAL", "STORE_DEREF")):
            offsets.update(range(before.offset, after.offset, 2))
    return frozenset(offsets)


class Cell(Array):
    """A cell array. `c[i]` is Octave's `c(i)`, a cell; `c.at[i]` is `c{i}`, the contents."""

    __slots__ = ()

    def __new__(cls, items: Iterable[Any] = (), shape: Sequence[int] | None = None) -> Any:
        """`items` fill `shape` by columns; without a shape they make a row, or 0x0 if none."""
        array, cell = np.fromiter(map(upward.stored, items), _OBJECT), object.__new__(cls)
        if shape is None:
            cell.array = array[None] if len(array) else array.reshape(0, 0)
        else:
            cell.array = array.reshape(upward.trimmed(shape), order="F")
        return cell

    @property
    def at(self) -> Contents:
        contents = object.__new__(Contents)
        contents.cell = self
        return contents


class Contents:
    """The braces of a cell."""

    __slots__ = ("cell",)
    cell: Any

    def __getitem__(self, key: Any) -> Any:
        if type(key) in NUMBERS and 1 <= key.real <= self.cell.array.size and key.real % 1 == 0:
            return self.cell.array.T.item(floor(key.real) - 1)
        if type(key) is slice and key.start is key.stop is key.step is None:
            return one_or_list(elements(self.cell))
        selected = upward.read(self.cell, key)
        return one_or_list(elements(selected))

    def __setitem__(self, key: Any, value: Any) -> None:
        upward.write_contents(self.cell, key, value)


class Struct(Array):
    """A struct or struct array. Fields are attributes; `s.field(name)` is Octave's `s.(name)`.

    Each element is a record, a dict; all have the same keys in the same order. An array that was
    made from whole fields has `Columns` in `_detail` until its first write, and makes its records
    when `array` is first read.
    """

    __slots__ = ()

    def __new__(cls, fields: Mapping[str, Any] | None = None, /, **named: Any) -> Any:
        record = {name: upward.stored(value) for name, value in (fields or {}).items()}
        record.update({octave_field(name): upward.stored(value) for name, value in named.items()})
        return cls.of(filled((1, 1), record))

    def copy(self) -> Struct:
        try:
            array = get_array(self)
        except AttributeError:
            return struct_of_columns(self._detail)
        twin = object.__new__(Struct)
        set_array(twin, array)
        if array.size != 1:
            set_detail(twin, columns_of(self) if array.size else self._detail)
        return twin

    def field(self, name: Any) -> Any:
        key = name if type(name) is str else dynamic_field_name(name)
        try:
            try:
                return get_array(self).item()[key]
            except (AttributeError, ValueError):
                pass
            if columns := columns_of(self):
                return one_or_list(columns.fields[key])
            if key in known_fields(self):
                return one_or_list(list(map(itemgetter(key), elements(self))))
        except KeyError:
            pass
        raise MissingField(f"structure has no member '{key}'", "Octave:invalid-indexing")

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "array":
            set_array(self, self._detail.records())
            return get_array(self)
        if attribute.startswith("_") and not attribute.endswith("___"):
            raise AttributeError(attribute)
        name = octave_field(attribute)
        value = self.field(name)
        # Python reaches __getattr__ slowly, so a name that has worked gets a property.
        setattr(Struct, attribute, property(lambda struct: struct.field(name)))
        return value

    def __setattr__(self, attribute: str, value: Any) -> None:
        # It is stored first, since it may be this very struct.
        upward.write_field(self, octave_field(attribute), upward.stored(value))

    def __dir__(self) -> list[str]:
        return field_names(self)

    def __reduce__(self) -> Any:
        return struct_array, (elements(self), self.array.shape, field_names(self))


def dynamic_field_name(name: Any) -> str:
    if not isinstance(name, str | Text):
        raise OctaveError("dynamic structure field names must be strings")
    return str(name)


def known_fields(struct: Struct) -> Collection[str]:
    """The names of its fields, uncopied."""
    try:
        array = get_array(struct)
    except AttributeError:
        return struct._detail.fields
    return array.item(0) if array.size else struct._detail


def field_names(struct: Struct) -> list[str]:
    return list(known_fields(struct))


def storage_of(struct: Struct) -> Elements | Columns:
    """What tells its `shape` and `size`, without making the records."""
    try:
        return get_array(struct)
    except AttributeError:
        return struct._detail


def columns_of(struct: Struct) -> Columns | None:
    """Its values by field, if it has them so."""
    columns = None
    try:
        columns = get_detail(struct)
        return columns if type(columns) is Columns and get_array(struct) is columns.made else None
    except AttributeError:
        return columns


def struct_of_columns(columns: Columns) -> Struct:
    """Only an array of several elements stays by field."""
    result = object.__new__(Struct)
    if columns.size < 2:
        set_array(result, columns.records())
    set_detail(result, columns if columns.size > 1 else list(columns.fields))
    return result


def struct_like(struct: Struct, records: Any) -> Struct:
    """A struct with the fields of `struct` that holds the ndarray `records`."""
    result = object.__new__(Struct)
    set_array(result, records)
    if not records.size:
        set_detail(result, field_names(struct))
    return result


def struct_array(
    records: Iterable[Mapping[str, Any]], shape: Sequence[int], names: Sequence[str]
) -> Struct:
    """`records` fill `shape` by columns. Each has a value for each of `names`."""
    contents = [{name: upward.stored(record[name]) for name in names} for record in records]
    result = Struct.of(object_array(contents, upward.trimmed(shape)))
    set_detail(result, list(names))
    return result


def own_record(struct: Array, at: int) -> Record:
    """The record at a zero-based position, safe to write into."""
    unshare(struct)
    if struct.array.size == 1 and getrefcount(struct.array.item()) == SOLE_ARRAY:
        return struct.array.item()
    flat = struct.array.T.flat
    if getrefcount(flat[at]) != SOLE_ARRAY:
        flat[at] = flat[at].copy()
    return flat[at]


class Unset(Array):
    """A variable that has no value yet. Writing into it gives it one.

    Until then its name means the function of that name, and is an error if there is none.
    """

    __slots__ = ()

    def __new__(cls, name: str) -> Any:
        marker = object.__new__(cls)
        marker._detail = name
        return marker

    def copy(self) -> Unset:
        return Unset(self._detail)

    def __getattr__(self, attribute: str) -> NoReturn:
        error = undefined(self._detail)
        raise MissingField(error.message, error.identifier)

    @property
    def at(self) -> Any:
        return self().at

    def __bool__(self) -> bool:
        return bool(self())

    def __getitem__(self, key: Any) -> Any:
        result = self(*upward.as_arguments(key))
        if type(result) is End:
            raise OctaveError(NO_ARRAY)
        return result

    def __call__(self, *arguments: Any, **nargout: int) -> Any:
        return find_function(self._detail)(*arguments, **nargout)

    def __repr__(self) -> str:
        return f"Unset({self._detail!r})"

    __str__ = __repr__


class Object(Value):
    """A value of a class of its own that copies refer to, such as an MException.

    Subclasses override `__getitem__`, `__setitem__`, `field` and `_set_field` as they need.
    """

    __slots__ = ()
    _class_name = "object"

    def _size(self) -> tuple[int, ...]:
        return (1, 1)

    def _text(self, name: str | None) -> str:
        """What echoing the variable `name` prints, or `disp` if there is no name."""
        body = f"  <object {self._class_name}>\n"
        return body if name is None else f"{name} =\n\n{body}\n"

    def field(self, name: Any) -> Any:
        raise MissingField(f"invalid use of class object: unknown property '{name}'")

    def _concatenate(self, axis: int, parts: Sequence[Value]) -> Value:
        raise OctaveError(f"concatenation operator not implemented for '{upward.type_name(self)}'")

    def _holder_of(self, name: str) -> tuple[Record, str] | None:
        """The dict and key under which a field can be written into in place, if there is one."""
        return None

    def _set_field(self, name: str, value: Value) -> None:
        raise OctaveError(f"invalid use of class object: cannot set property '{name}'")

    def __getitem__(self, key: Any) -> Any:
        raise OctaveError(f"'()' undefined for arguments of type '{self._class_name}'")

    def __setitem__(self, key: Any, value: Any) -> None:
        self[key]

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return self.field(octave_field(attribute))
