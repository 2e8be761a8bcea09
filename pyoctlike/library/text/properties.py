"""Characters by property, and erasing"""

from __future__ import annotations

import re
from typing import Any

from pyoctlike.library.arguments.reading import is_cellstr, text_argument, texts_argument
from pyoctlike.library.define import builtin
from pyoctlike.library.text.chars import byte_rows, is_among, map_cell, padded, string
from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import Cell, OctaveError, Text, Value, encode, from_array, invalid_call

_SAME_NAME = "alpha alnum ascii cntrl digit graph lower print punct space upper xdigit"
_TESTS = {name: name for name in _SAME_NAME.split()}
_TESTS |= {"alphanum": "alnum", "graphic": "graph", "wspace": "space"}


def _call(name: str, *arguments: Value, nargout: int = 1) -> Value:
    function: Any = find_builtin(name)
    return function(*arguments, nargout=nargout)


@builtin
def isstrprop(
    s: Value, property_name: Value, option: Value | None = None, flag: Value | None = None
) -> Value:
    """isstrprop(s, "digit"): which characters are "alpha", "digit", "upper", "space" and so on."""
    test = _TESTS.get(text_argument(property_name, "isstrprop", "PROP"))
    if test is None:
        raise OctaveError("isstrprop: invalid string property")
    if option is not None and flag is None:
        raise invalid_call("isstrprop")
    if option is not None and str(option).lower() != "forcecelloutput":
        raise OctaveError("isstrprop: only accepted option is 'ForceCellOutput'")
    found = _call(f"is{test}", s)
    return Cell([found]) if flag else found


@builtin
def strchr(s: Value, characters: Value, *options: Value, nargout: int) -> Value:
    """strchr(s, chars), strchr(s, chars, n, direction): where any of the characters stand."""
    if not isinstance(s, Text):
        raise OctaveError("strchr: STR argument must be a string or string array")
    found = is_among(s.array, encode(text_argument(characters, "strchr", "CHARS argument")))
    return _call("find", from_array(found), *options, nargout=max(nargout, 1))


@builtin
def erase(s: Value, patterns: Value) -> Value:
    """erase(s, pattern), erase(s, {patterns}): the text without those parts."""
    if not isinstance(s, Text) and not is_cellstr(s):
        raise OctaveError("erase: STR must be a string or cell array of strings")
    parts = (encode(each) for each in texts_argument(patterns, "erase", "PTN"))
    pattern = re.compile(b"|".join(re.escape(each) for each in parts if each))

    def erased(text: Value) -> Text:
        rows = [pattern.sub(b"", each) for each in byte_rows(text)]
        return padded(rows) if len(rows) > 1 else string(b"".join(rows))

    return map_cell(erased, s) if isinstance(s, Cell) else erased(s)
