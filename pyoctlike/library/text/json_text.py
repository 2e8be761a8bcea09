"""JSON"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin
from pyoctlike.library.text.identifiers import name_maker
from pyoctlike.values import (
    EMPTY,
    Cell,
    Instance,
    Object,
    OctaveError,
    Struct,
    Text,
    Value,
    class_of,
    decode,
    elements,
    field_names,
    full_value,
    has_numbers,
    invalid_call,
    like,
    wrap,
)

# Outside strings, the short spelling that Octave reads too.
_SHORT_INFINITY = re.compile(r'("(?:[^"\\]|\\.)*")|Inf\b')
_INDENT = "  "


@builtin
def jsondecode(text: Value, *options: Value) -> Value:
    """jsondecode(text, ...): the value that a JSON text spells. Arrays become columns.

    "makeValidName", false keeps objects' keys as they are; other options are `makeValidName`'s.
    """
    if len(options) % 2:
        raise invalid_call("jsondecode")
    if not isinstance(text, Text):
        raise OctaveError("jsondecode: JSON input must be a character string")
    others, is_renaming = [], True
    for option, value in zip(options[::2], options[1::2], strict=True):
        if text_argument(option, "jsondecode", "option argument").lower() == "makevalidname":
            is_renaming = _flag(value, "jsondecode: 'makeValidName' value must be a bool")
        else:
            others += [option, value]
    rename = name_maker(others, "makeValidName") if is_renaming else str
    source = _SHORT_INFINITY.sub(lambda found: found[1] or "Infinity", str(text))
    try:
        return _value(json.loads(source, parse_int=float), rename)
    except json.JSONDecodeError as error:
        cause = "Invalid value" if error.msg == "Expecting value" else error.msg
        raise OctaveError(f"jsondecode: parse error at offset {error.pos + 1}: {cause}.") from None


def _flag(value: Value, complaint: str) -> bool:
    if not has_numbers(value) or isinstance(value, Text) or value.array.size != 1:
        raise OctaveError(complaint)
    return bool(value)


def _value(data: object, rename: Callable[[str], str]) -> Value:
    if isinstance(data, dict):
        return Struct({rename(key): _value(each, rename) for key, each in data.items()})
    if data is None or data == []:
        return EMPTY
    if not isinstance(data, list):
        return wrap(data)
    kinds = set(map(type, data))
    if kinds <= {float, type(None)} or kinds == {bool}:
        return wrap(np.array(data, bool if bool in kinds else float)[:, None])
    items = [_value(each, rename) for each in data]
    if kinds in ({dict}, {list}) and len(set(map(_form, items))) == 1:
        first = items[0]
        if not isinstance(first, Cell) and first.array.size:
            stacked = np.stack([each.array for each in items])
            lengths = (each for each in first.array.shape if each != 1)
            return like(first, stacked.reshape(len(items), *lengths, 1))
    return Cell(items, (len(items), 1))


def _form(value: Value) -> tuple[object, ...]:
    names = field_names(value) if isinstance(value, Struct) else ()
    return class_of(value), value.array.shape, *names


@builtin(result="text")
def jsonencode(value: Value, *options: Value) -> str:
    """jsonencode(x, ...): x as JSON. The options are "ConvertInfAndNaN" and "PrettyPrint"."""
    if len(options) % 2:
        raise invalid_call("jsonencode")
    settings = {"convertinfandnan": True, "prettyprint": False}
    for option, setting in zip(options[::2], options[1::2], strict=True):
        name = text_argument(option, "jsonencode", "option argument").lower()
        if name not in settings:
            raise OctaveError('jsonencode: Valid options are "ConvertInfAndNaN" and "PrettyPrint"')
        settings[name] = _flag(setting, "jsonencode: option value must be a logical scalar")
    margin = "\n" if settings["prettyprint"] else ""
    return _written(_plain(value), margin, settings["convertinfandnan"])


def _plain(value: Value) -> object:
    """As Python's dicts, lists, strings and numbers."""
    if type(value) is Instance and value._class_name == "containers.Map":
        keys, items = (elements(value.field(each)) for each in ("keys", "values"))
        names = (str(key) if isinstance(key, Text) else f"{float(key):g}" for key in keys)
        return dict(zip(names, map(_plain, items), strict=True))
    if type(value) is Instance:
        value = value._detail.as_struct(value)
    if isinstance(value, Cell):
        return list(map(_plain, elements(value)))
    if isinstance(value, Struct):
        records = [{key: _plain(item) for key, item in each.items()} for each in elements(value)]
        return records[0] if len(records) == 1 else records
    if isinstance(value, Object) or (array := full_value(value).array).dtype.kind == "c":
        raise OctaveError("jsonencode: unsupported type")
    if isinstance(value, Text):
        return _strings(array) if array.size else ""
    if array.size in (0, *array.shape):
        return array.item() if array.size == 1 else array.ravel().tolist()
    return array.tolist()


def _strings(chars: NDArray[Any]) -> object:
    if chars.ndim > 2:
        return [_strings(chars[..., at]) for at in range(chars.shape[-1])]
    if 1 in chars.shape:
        return decode(chars.tobytes())
    return [decode(row.tobytes()) for row in chars]


def _written(data: object, margin: str, hides_infinities: bool) -> str:
    if isinstance(data, float):
        if 1e-4 <= abs(data) < 1e16 and not data.is_integer():
            return float.__repr__(data)
        if not math.isfinite(data):
            return "null" if hides_infinities else json.dumps(data)
        if data.is_integer() and abs(data) < 2**63:
            return str(int(data))
        is_positional = 1e-6 <= abs(data) < 1e21
        if is_positional:
            return np.format_float_positional(data, trim="-")
        return np.format_float_scientific(data, trim="-", exp_digits=1).replace("+", "")
    if not isinstance(data, dict | list) or not data:
        return json.dumps(data, ensure_ascii=False)
    inner, colon = margin and margin + _INDENT, ": " if margin else ":"
    if isinstance(data, list):
        ends, parts = "[]", [_written(each, inner, hides_infinities) for each in data]
    else:
        keys = (json.dumps(key, ensure_ascii=False) + colon for key in data)
        texts = (_written(each, inner, hides_infinities) for each in data.values())
        ends, parts = "{}", [key + text for key, text in zip(keys, texts, strict=True)]
    return ends[0] + inner + f",{inner}".join(parts) + margin + ends[1]
