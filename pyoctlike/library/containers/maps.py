"""Maps from keys to values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.backends.bytecode.program import Attributes
from pyoctlike.library.containers.cells import single_elements
from pyoctlike.library.containers.map_tables import Table, is_number, map_error
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.classes.common import IndexingMethod
from pyoctlike.runtime.classes.library import LibraryClass, record_of_one
from pyoctlike.runtime.classes.members import as_function
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import (
    DTYPES,
    EMPTY,
    FALSE,
    TRUE,
    Cell,
    DoubleQuoted,
    Instance,
    Matrix,
    Text,
    Value,
    class_of,
    elements,
    paths,
    stored,
    warn,
)
from pyoctlike.values.chains import Selection, Steps, call_and_follow, follow
from pyoctlike.values.containers import filled

_NAME = "containers.Map"
_KEY_TYPES = ("char", "double", "single", "int32", "uint32", "int64", "uint64")
_VALUE_TYPES = ("any", "char", *DTYPES)
_TEXTS = {name: Text(name) for name in _VALUE_TYPES}


_READ_ONLY: Attributes = {"SetAccess": "private"}
# What a dot can reach.
_AS_PROPERTIES = ("KeyType", "ValueType", "Count")
_AS_METHODS = ("keys", "values", "isKey", "remove", "length", "isempty")
# `map` holds the `Table`, and reads as a struct.
_PROPERTIES = dict.fromkeys((*_AS_PROPERTIES, "map", "numeric_keys"), _READ_ONLY)


def _table(source: Value, method: str = "") -> Table:
    table: Any = record_of_one(source, _NAME, method)["map"]
    return table


def _count(source: Value) -> Value:
    return Matrix.of(np.array([[len(_table(source).contents)]], np.uint64))


def _select(source: Instance, steps: Steps, nargout: int | None) -> Selection:
    """Its `subsref`."""
    bracket, key = steps[0]
    if bracket == "(":
        found = _table(source)[key]
    elif bracket == "{":
        raise map_error("only '()' indexing is supported")
    elif key == "Count":
        found = _count(source)
    elif key in _AS_METHODS:
        method: Any = source._detail.method(key)
        return call_and_follow(method, [source], steps[1:], nargout or 1)
    elif key in _AS_PROPERTIES:
        found = source.array.item()[key]
    else:
        raise map_error(f"unknown property '{key}'")
    return follow(found, steps[1:], nargout) if len(steps) > 1 else found


def _assign(box: Instance, steps: Steps, value: object) -> None:
    """Its `subsasgn`."""
    bracket, key = steps[0]
    if bracket == ".":
        raise map_error("properties are read-only")
    if bracket == "{":
        raise map_error("only '()' indexing is supported for assigning values")
    table = _table(box)
    if len(steps) > 1:
        paths.write(inner := table[key].copy(), steps[1:], value)
        value = inner
    table[key] = EMPTY if value is paths.DELETE else value


class _AllValues(Cell):
    """What Python's `m.values` gives: a cell, unless `({keys})` follows it."""

    __slots__ = ()

    def copy(self) -> Cell:
        return Cell.of(self.array)

    def __getitem__(self, key: Value) -> Any:
        keys = key[0] if type(key) is tuple and len(key) == 1 else key
        return self._detail.values(keys) if isinstance(keys, Cell) else self.copy()[key]


class MapClass(LibraryClass):
    """Its own objects take short cuts past the methods that its subclasses inherit."""

    def __init__(self) -> None:
        general = ("size", "length", "isempty")
        methods: dict[str, Any] = {name: find_builtin(name) for name in general}
        methods |= dict.fromkeys(("horzcat", "vertcat"), as_function(_joined))
        methods |= {"keys": keys, "values": values, "isKey": isKey, "remove": remove}
        methods |= {"subsref": IndexingMethod(_select), "subsasgn": IndexingMethod(_assign)}
        methods["numArgumentsFromSubscript"] = as_function(lambda varargin: 1)
        super().__init__(_NAME, _PROPERTIES, methods)
        self.properties["Count"].getter = as_function(_count)
        self.properties["map"].getter = as_function(lambda source: _table(source).as_struct())
        self.own_size = lambda source: (len(_table(source).contents), 1)
        self.set_constructor(as_function(Map))

    def holding(self, table: Table) -> Instance:
        return Instance.holding(self, filled((1, 1), _record(table)))

    def stored_field(self, instance: Instance, name: str) -> Value | None:
        return _count(instance) if name == "Count" else None

    def element(self, instance: Instance, key: object) -> Value:
        table = instance.array.item()["map"]
        if type(key) is table.plain_key and (found := table.contents.get(key)) is not None:
            return stored(found)
        return table[key]

    def set_element(self, box: Instance, key: object, value: object) -> None:
        table = box.array.item()["map"]
        if type(key) is table.plain_key and table.value_type == "any" and key == key:
            table.contents[key] = stored(value)
        else:
            table[key] = value

    def select(
        self, instance: Instance, steps: Steps, nargout: int | None, is_assigned: bool = False
    ) -> Selection:
        return _select(instance, steps, nargout)

    select_plainly = select
    assign = assign_plainly = staticmethod(_assign)

    def bound(self, instance: Instance, name: str) -> Value | None:
        """A method that needs no arguments is called at once; `()` after it changes nothing."""
        if name in ("isKey", "remove"):
            return self.method_handle(instance, name)
        if name != "values":
            return _select(instance, ((".", name),), 1)
        everything = _AllValues.of(_table(instance).values().array)
        everything._detail = _table(instance)
        return everything

    def text(self, instance: Instance) -> str:
        table = _table(instance)
        return (
            "  containers.Map object with properties:\n\n"
            f"    Count     : {len(table.contents)}\n"
            f"    KeyType   : {table.key_type}\n"
            f"    ValueType : {table.value_type}\n\n"
        )

    def concatenate(self, axis: int, parts: Sequence[Value]) -> Value:
        return _joined(Cell(parts))


def _record(table: Table) -> dict[str, Value]:
    return {
        "KeyType": _TEXTS[table.key_type],
        "ValueType": _TEXTS[table.value_type],
        "map": table,
        "numeric_keys": FALSE if table.key_type == "char" else TRUE,
    }


def Map(made: Instance, varargin: Cell) -> Instance:
    """The constructor, as a subclass calls it."""
    made.array.item().update(_record(_new_table(elements(varargin))))
    return made


def _joined(varargin: Cell) -> Instance:
    parts = elements(varargin)
    if not all(type(each) is Instance and each._detail.is_a(_NAME) for each in parts):
        raise map_error("only maps can be joined to a map")
    tables = list(map(_table, parts))
    names = [key for each in tables for key in elements(each.keys())]
    contents = [item for each in tables for item in elements(each.values())]
    # Numeric keys take the first map's type.
    if tables[0].key_type != "char" and all(map(is_number, names)):
        table = _filled(Table(tables[0].key_type, _common_value_type(contents)), names, contents)
    else:
        table = _from_lists(names, contents, is_uniform=True)
    return state_of(MapClass).holding(table)


def _common_key_type(names: Sequence[Value]) -> str:
    classes = set(map(class_of, names))
    if len(classes) > 1:
        if not all(map(is_number, names)):
            raise map_error("when using multiple key types, all types must be numeric")
        warn("containers.Map: all keys will be converted to double")
    elif not classes <= {"char", *DTYPES}:
        raise map_error("unsupported KeyType")
    if not classes:
        return "char"
    return name if len(classes) == 1 and (name := classes.pop()) in _KEY_TYPES else "double"


def _common_value_type(contents: Sequence[Value]) -> str:
    classes = set(map(class_of, contents))
    if classes == {"char"} or (len(classes) == 1 and all(map(is_number, contents))):
        return classes.pop()
    return "any"


def _from_lists(names: Sequence[Value], contents: Sequence[Value], is_uniform: bool) -> Table:
    if len(names) != len(contents):
        raise map_error("the number of keys and values must match")
    value_type = _common_value_type(contents) if is_uniform else "any"
    return _filled(Table(_common_key_type(names), value_type), names, contents)


def _filled(result: Table, names: Sequence[Value], contents: Sequence[Value]) -> Table:
    for name, item in zip(names, contents, strict=True):
        result[name] = item
    return result


def _typed(settings: dict[str, Value]) -> Table:
    if set(settings) != {"keytype", "valuetype"}:
        raise map_error("missing parameter name 'KeyType' or 'ValueType'")
    for name, allowed in (("KeyType", _KEY_TYPES), ("ValueType", _VALUE_TYPES)):
        if not isinstance(given := settings[name.lower()], Text) or str(given) not in allowed:
            raise map_error(f"unsupported {name}")
    return Table(str(settings["keytype"]), str(settings["valuetype"]))


def _word(value: Value) -> str:
    return str(value).lower() if isinstance(value, Text) else ""


@builtin(keeps_sparse=True)
def containers_Map(*arguments: Value) -> Result:
    """containers.Map(keys, values), containers.Map("KeyType", k, "ValueType", v): a new map."""
    return state_of(MapClass).holding(_new_table(arguments))


containers_Map.defines = MapClass


def _new_table(arguments: Sequence[Value]) -> Table:
    if not arguments:
        return Table("char", "any")
    if len(arguments) not in (2, 4):
        raise map_error("incorrect number of inputs specified")
    names, contents, *option = arguments
    if option and _word(option[0]) != "uniformvalues":
        return _typed({_word(names): contents, _word(option[0]): option[1]})
    listed = _as_list(names, not isinstance(names, Text))
    contents_listed = _as_list(contents, len(listed) != 1 and not isinstance(contents, Text))
    if option and not is_number(option[1]):
        raise map_error("'UniformValues' must be a logical scalar")
    if option and option[1] and len(set(map(class_of, contents_listed))) > 1:
        raise map_error(
            "when 'UniformValues' is true, all values must be scalars of the same data type"
        )
    return _from_lists(listed, contents_listed, is_uniform=not option or bool(option[1]))


def _as_list(value: Value, is_several: bool) -> list[Value]:
    if isinstance(value, Cell):
        return elements(value)
    return single_elements(value) if is_several else [value]


@builtin(traits="method")
def keys(source: Value) -> Cell:
    """keys(m): a row of a map's keys, in sorted order."""
    return _table(source, "keys").keys()


@builtin(traits="method")
def values(source: Value, wanted: Value | None = None) -> Cell:
    """values(m), values(m, keys): a map's values in the order of its keys, or for these keys."""
    return _table(source, "values").values(wanted)


def _has_one_key(source: Any, key: Any) -> Value | None:
    if type(source) is Instance and type(source._detail) is MapClass:
        if type(key) in (float, str, Text, DoubleQuoted):
            return TRUE if source.array.item()["map"].has(key) else FALSE
    return None


@builtin(on_two=_has_one_key, traits="method")
def isKey(source: Value, key: Value) -> Result:
    """isKey(m, key), isKey(m, keys): whether a map has a key."""
    return _table(source, "isKey").has_each(key)


@builtin(traits="method")
def remove(source: Value, key: Value) -> Value:
    """remove(m, key), remove(m, keys): takes keys out of a map, and gives the map."""
    _table(source, "remove").remove(key)
    return source
