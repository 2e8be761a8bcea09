"""Maps from keys to values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.containers.cells import cell_of, single_elements
from pyoctlike.library.containers.methods import WithMethods, method_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    DTYPES,
    Cell,
    Matrix,
    OctaveError,
    Scalar,
    Text,
    Value,
    cast,
    class_of,
    elements,
    encode,
    from_array,
    has_numbers,
    stored,
    warn,
    wrap,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.calls import as_arguments, prepare
from pyoctlike.values.scalar import NUMBERS

_KEY_TYPES = ("char", "double", "single", "int32", "uint32", "int64", "uint64")
_VALUE_TYPES = ("any", "char", *DTYPES)


def _error(problem: str) -> OctaveError:
    return OctaveError(f"containers.Map: {problem}")


def _is_number(value: Value) -> bool:
    return has_numbers(value) and not isinstance(value, Text) and value.array.size == 1


class _AllValues(Cell):
    """What `m.values` gives: a cell, unless `({keys})` follows it."""

    __slots__ = ()

    def copy(self) -> Cell:
        return Cell.of(self.array)

    def __getitem__(self, key: Value) -> Any:
        keys = key[0] if type(key) is tuple and len(key) == 1 else key
        return self._detail._call_values(keys) if isinstance(keys, Cell) else self.copy()[key]


class Map(WithMethods):
    """A containers.Map. Copies refer to the same one."""

    __slots__ = ("_contents", "_key_type", "_value_type")
    _class_name = "containers.Map"
    _properties = ("KeyType", "ValueType", "Count")
    _methods = ("keys", "values", "isKey", "remove", "length", "isempty")

    def __init__(self, key_type: str, value_type: str) -> None:
        self._contents: dict[Any, Value] = {}
        self._key_type, self._value_type = key_type, value_type

    def _size(self) -> tuple[int, ...]:
        return (len(self._contents), 1)

    def _text(self, name: str | None) -> str:
        body = (
            "  containers.Map object with properties:\n\n"
            f"    Count     : {len(self._contents)}\n"
            f"    KeyType   : {self._key_type}\n"
            f"    ValueType : {self._value_type}\n\n"
        )
        return body if name is None else f"{name} =\n\n{body}\n"

    def field(self, name: Any) -> Any:
        """A method that needs no arguments is called at once; `()` after it changes nothing."""
        name = str(name)
        if name in ("isKey", "remove"):
            return self._bound(name)
        if name == "values":
            everything = _AllValues.of(self._call_values().array)
            everything._detail = self
            return everything
        if name in self._methods:
            return wrap(method_of(self, name)())
        if name == "Count":
            return Matrix.of(np.array([[len(self._contents)]], np.uint64))
        if name not in self._properties:
            raise _error(f"unknown property '{name}'")
        return Text(self._key_type if name == "KeyType" else self._value_type)

    def _set_field(self, name: str, value: Value) -> None:
        raise _error("properties are read-only")

    @property
    def at(self) -> Any:
        raise _error("only '()' indexing is supported")

    def _as_key(self, key: Value) -> Any:
        """The key in the dict; None for a value that cannot be one."""
        if self._key_type == "char":
            return str(key) if isinstance(key, Text) else None
        if not _is_number(key):
            return None
        number = cast(key.array.real, DTYPES[self._key_type]).item()
        return number if number == number else np.nan

    def _checked_key(self, key: Any) -> Any:
        kind = type(key)
        if self._key_type == "char":
            if kind is str:
                return key
        elif kind in NUMBERS and self._key_type == "double" and key.real == key.real:
            return float(key.real)
        given = prepare(as_arguments(key))
        if not given or (found := self._as_key(given[0])) is None:
            raise _error("specified key type does not match the type of this container")
        return found

    def _checked_value(self, value: Value) -> Value:
        wanted = self._value_type
        if wanted == "any" or (wanted == "double" and type(value) is Scalar):
            return value
        if not (isinstance(value, Text) if wanted == "char" else _is_number(value)):
            raise _error("specified value type does not match the type of this container")
        return value if wanted == "char" else from_array(cast(value.array, DTYPES[wanted]))

    def __getitem__(self, key: Any) -> Any:
        key = self._checked_key(key)
        if key not in self._contents:
            raise _error(f"specified key <{_key_text(key)}> does not exist")
        return stored(self._contents[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._contents[self._checked_key(key)] = self._checked_value(stored(value))

    def __delitem__(self, key: Any) -> None:
        self[key] = np.zeros((0, 0))

    def _sorted_keys(self) -> list[Any]:
        return sorted(self._contents, key=encode if self._key_type == "char" else None)

    def _listed(self, keys: Value) -> tuple[list[Any], tuple[int, ...]]:
        if isinstance(keys, Cell):
            return [self._as_key(key) for key in elements(keys)], keys.array.shape
        if has_numbers(keys) and not isinstance(keys, Text):
            return [self._as_key(key) for key in single_elements(keys)], keys.array.shape
        return [self._as_key(keys)], (1, 1)

    def _call_keys(self) -> Result:
        names = self._sorted_keys()
        if self._key_type == "char":
            return cell_of(list(map(Text, names)), (1, len(names)))
        numbers = from_array(np.array([names], DTYPES[self._key_type]))
        return cell_of(single_elements(numbers), (1, len(names)))

    def _call_values(self, keys: Value | None = None) -> Any:
        if keys is not None and not isinstance(keys, Cell):
            raise _error("input argument 'keySet' must be a cell")
        names, shape = (
            (self._sorted_keys(), self._size()[::-1]) if keys is None else self._listed(keys)
        )
        for name in names:
            if name not in self._contents:
                raise _error(f"key <{_key_text(name)}> does not exist")
        return cell_of([self._contents[name] for name in names], shape)

    def _call_isKey(self, keys: Value) -> Elements | bool:
        if isinstance(keys, Scalar | Text):
            return self._as_key(keys) in self._contents
        names, shape = self._listed(keys)
        return np.array([name in self._contents for name in names], bool).reshape(shape, order="F")

    def _call_remove(self, keys: Value) -> Any:
        for name in self._listed(keys)[0]:
            self._contents.pop(name, None)
        return self

    def _call_length(self) -> Any:
        return len(self._contents)

    def _call_isempty(self) -> Any:
        return not self._contents

    @staticmethod
    def _concatenate(axis: int, parts: Sequence[Value]) -> Value:
        if not all(isinstance(part, Map) for part in parts):
            raise _error("only maps can be joined to a map")
        maps: Any = parts
        names = [key for each in maps for key in elements(each._call_keys())]
        contents = [item for each in maps for item in elements(each._call_values())]
        # Numeric keys take the first map's type.
        if maps[0]._key_type != "char" and all(map(_is_number, names)):
            return _filled(Map(maps[0]._key_type, _common_value_type(contents)), names, contents)
        return _from_lists(names, contents, is_uniform=True)


def _key_text(key: Any) -> str:
    return f"{key:g}" if isinstance(key, float) else str(key)


def _common_key_type(names: Sequence[Value]) -> str:
    classes = set(map(class_of, names))
    if len(classes) > 1:
        if not all(map(_is_number, names)):
            raise _error("when using multiple key types, all types must be numeric")
        warn("containers.Map: all keys will be converted to double")
    elif not classes <= {"char", *DTYPES}:
        raise _error("unsupported KeyType")
    if not classes:
        return "char"
    return name if len(classes) == 1 and (name := classes.pop()) in _KEY_TYPES else "double"


def _common_value_type(contents: Sequence[Value]) -> str:
    classes = set(map(class_of, contents))
    if classes == {"char"} or (len(classes) == 1 and all(map(_is_number, contents))):
        return classes.pop()
    return "any"


def _from_lists(names: Sequence[Value], contents: Sequence[Value], is_uniform: bool) -> Map:
    if len(names) != len(contents):
        raise _error("the number of keys and values must match")
    value_type = _common_value_type(contents) if is_uniform else "any"
    return _filled(Map(_common_key_type(names), value_type), names, contents)


def _filled(result: Map, names: Sequence[Value], contents: Sequence[Value]) -> Map:
    for name, item in zip(names, contents, strict=True):
        result[name] = item
    return result


def _typed(settings: dict[str, Value]) -> Map:
    if set(settings) != {"keytype", "valuetype"}:
        raise _error("missing parameter name 'KeyType' or 'ValueType'")
    for name, allowed in (("KeyType", _KEY_TYPES), ("ValueType", _VALUE_TYPES)):
        if not isinstance(given := settings[name.lower()], Text) or str(given) not in allowed:
            raise _error(f"unsupported {name}")
    return Map(str(settings["keytype"]), str(settings["valuetype"]))


def _word(value: Value) -> str:
    return str(value).lower() if isinstance(value, Text) else ""


@builtin(keeps_sparse=True)
def containers_Map(*arguments: Value) -> Result:
    """containers.Map(keys, values), containers.Map("KeyType", k, "ValueType", v): a new map."""
    if not arguments:
        return Map("char", "any")
    if len(arguments) not in (2, 4):
        raise _error("incorrect number of inputs specified")
    names, contents, *option = arguments
    if option and _word(option[0]) != "uniformvalues":
        return _typed({_word(names): contents, _word(option[0]): option[1]})
    listed = _as_list(names, not isinstance(names, Text))
    contents_listed = _as_list(contents, len(listed) != 1 and not isinstance(contents, Text))
    if option and not _is_number(option[1]):
        raise _error("'UniformValues' must be a logical scalar")
    if option and option[1] and len(set(map(class_of, contents_listed))) > 1:
        raise _error(
            "when 'UniformValues' is true, all values must be scalars of the same data type"
        )
    return _from_lists(listed, contents_listed, is_uniform=not option or bool(option[1]))


def _as_list(value: Value, is_several: bool) -> list[Value]:
    if isinstance(value, Cell):
        return elements(value)
    return single_elements(value) if is_several else [value]


@builtin
def keys(source: Value) -> Any:
    """keys(m): a row of a map's keys, in sorted order."""
    return method_of(source, "keys")()


@builtin
def values(source: Value, *wanted: Value) -> Any:
    """values(m), values(m, keys): a map's values in the order of its keys, or for these keys."""
    return method_of(source, "values")(*wanted)


@builtin
def isKey(source: Value, key: Value) -> Any:
    """isKey(m, key), isKey(m, keys): whether a map has a key."""
    return method_of(source, "isKey")(key)


@builtin
def remove(source: Value, key: Value) -> Any:
    """remove(m, key), remove(m, keys): takes keys out of a map, and gives the map."""
    return method_of(source, "remove")(key)
