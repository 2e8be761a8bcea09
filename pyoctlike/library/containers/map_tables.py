"""The keys and values that a containers.Map holds."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyoctlike.library.containers.cells import cell_of, single_elements
from pyoctlike.values import (
    DTYPES,
    Cell,
    DoubleQuoted,
    Object,
    OctaveError,
    Scalar,
    Struct,
    Text,
    Value,
    cast,
    elements,
    encode,
    from_array,
    has_numbers,
    stored,
    wrap,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.calls import as_arguments, prepare
from pyoctlike.values.scalar import NUMBERS

# None stands for a value that cannot be a key.
Key = str | float | None
_PLAIN_KEYS = {"char": str, "double": float}


def map_error(problem: str) -> OctaveError:
    return OctaveError(f"containers.Map: {problem}")


def is_number(value: Value) -> bool:
    return has_numbers(value) and not isinstance(value, Text) and value.array.size == 1


class Table(Object):
    __slots__ = ("contents", "key_type", "plain_key", "value_type")

    def __init__(self, key_type: str, value_type: str) -> None:
        self.contents: dict[Any, Value] = {}
        self.key_type, self.value_type = key_type, value_type
        # The type of Python's whose values are keys as they stand.
        self.plain_key = _PLAIN_KEYS.get(key_type)

    def _as_key(self, key: Any) -> Key:
        kind = type(key)
        if self.key_type == "char":
            return str(key) if kind is str or isinstance(key, Text) else None
        if kind in NUMBERS and self.key_type == "double":
            number = float(key.real)
        elif is_number(key := wrap(key)):
            number = cast(key.array.real, DTYPES[self.key_type]).item()
        else:
            return None
        return number if number == number else np.nan

    def _checked_key(self, key: object) -> Key:
        if type(key) is self.plain_key and key == key:
            return key  # type: ignore[return-value]
        if type(key) in _ONE_KEY and (found := self._as_key(key)) is not None:
            return found
        if not (given := prepare(as_arguments(key))):
            raise map_error("no key specified")
        if (found := self._as_key(given[0])) is None:
            raise map_error("specified key type does not match the type of this container")
        return found

    def _checked_value(self, value: Value) -> Value:
        wanted = self.value_type
        if wanted == "any" or (wanted == "double" and type(value) is Scalar):
            return value
        if not (isinstance(value, Text) if wanted == "char" else is_number(value)):
            raise map_error("specified value type does not match the type of this container")
        return value if wanted == "char" else from_array(cast(value.array, DTYPES[wanted]))

    def __getitem__(self, key: object) -> Value:
        found = self.contents.get(name := self._checked_key(key))
        if found is None:
            raise map_error(f"specified key <{_key_text(name)}> does not exist")
        return stored(found)

    def __setitem__(self, key: object, value: object) -> None:
        self.contents[self._checked_key(key)] = self._checked_value(stored(value))

    def _sorted_keys(self) -> list[Any]:
        if self.key_type == "char":
            return sorted(self.contents, key=encode)
        # NaN comes last. Among the others it would leave them unsorted.
        numbers = sorted(key for key in self.contents if key is not np.nan)
        return numbers + [np.nan] * (np.nan in self.contents)

    def _listed(self, keys: Value) -> tuple[list[Key], tuple[int, ...]]:
        if isinstance(keys, Cell):
            return [self._as_key(key) for key in elements(keys)], keys.array.shape
        if has_numbers(keys) and not isinstance(keys, Text):
            return [self._as_key(key) for key in single_elements(keys)], keys.array.shape
        return [self._as_key(keys)], (1, 1)

    def keys(self) -> Cell:
        names = self._sorted_keys()
        if self.key_type == "char":
            return cell_of(list(map(Text, names)), (1, len(names)))
        numbers = from_array(np.array([names], DTYPES[self.key_type]))
        return cell_of(single_elements(numbers), (1, len(names)))

    def values(self, keys: Value | None = None) -> Cell:
        if keys is not None and not isinstance(keys, Cell):
            raise map_error("input argument 'keySet' must be a cell")
        names, shape = (
            (self._sorted_keys(), (1, len(self.contents))) if keys is None else self._listed(keys)
        )
        for name in names:
            if name not in self.contents:
                raise map_error(f"key <{_key_text(name)}> does not exist")
        return cell_of([self.contents[name] for name in names], shape)

    def has(self, key: object) -> bool:
        return self._as_key(key) in self.contents

    def has_each(self, keys: Value) -> Elements:
        names, shape = self._listed(keys)
        return np.array([name in self.contents for name in names], bool).reshape(shape, order="F")

    def remove(self, keys: Value) -> None:
        for name in self._listed(keys)[0]:
            self.contents.pop(name, None)

    def as_struct(self) -> Struct:
        """A number names its field by its bytes, in hexadecimal."""
        if self.key_type == "char":
            return Struct(self.contents)
        dtype = DTYPES[self.key_type].newbyteorder(">")
        return Struct({np.array(k, dtype).tobytes().hex(): x for k, x in self.contents.items()})


_ONE_KEY = NUMBERS | {str, Text, DoubleQuoted}


def _key_text(key: Key) -> str:
    return f"{key:g}" if isinstance(key, float) else str(key)
