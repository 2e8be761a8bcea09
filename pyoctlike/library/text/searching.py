"""Searching and replacing in strings"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, is_cellstr, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import (
    MANY,
    byte_rows,
    bytes_argument,
    cell_bytes,
    cell_of,
    first_row,
    map_cell,
    padded,
    positions,
    string,
)
from pyoctlike.library.text.recent_cells import remembered
from pyoctlike.values import Cell, OctaveError, Text, Value, invalid_call
from pyoctlike.values.array_types import Floats, Integers, Mask

_LONG = 2000


def _starts(text: bytes, pattern: bytes, overlaps: bool = True) -> Any:
    """Where `pattern` begins in `text`, from 1."""
    if not pattern or len(pattern) > len(text):
        return []
    if len(text) > _LONG and len(pattern) < 100 and (overlaps or len(pattern) == 1):
        codes = np.frombuffer(text, np.uint8)
        candidates = np.flatnonzero(codes[: len(text) - len(pattern) + 1] == pattern[0])
        for offset in range(1, len(pattern)):
            candidates = candidates[codes[candidates + offset] == pattern[offset]]
        return candidates + 1
    found, step, at = [], 1 if overlaps else len(pattern), text.find(pattern)
    while at >= 0:
        found.append(at + 1)
        at = text.find(pattern, at + step)
    return found


def _flags(options: Sequence[Value], caller: str, **flags: bool) -> dict[str, bool]:
    if len(options) % 2:
        raise invalid_call(caller)
    for name, value in zip(options[::2], options[1::2], strict=True):
        key = text_argument(name, caller, "option").lower()
        if key not in flags:
            raise OctaveError(f"{caller}: unknown option: {key}")
        flags[key] = bool(value)
    return flags


@builtin(numpy="strfind")
def strfind(s: Value, pattern: Value, *options: Value) -> Value:
    """strfind(s, pattern), strfind(..., "overlaps", false): where a pattern starts in a string.

    For a cell of strings, or with "forcecelloutput", the result is a cell.
    """
    flags = _flags(options, "strfind", overlaps=True, forcecelloutput=False)
    if not isinstance(s, Text | Cell):
        raise OctaveError("strfind: first argument must be a string or cell array of strings")
    if isinstance(pattern, Cell):
        return map_cell(lambda each: strfind(s, each, *options), pattern)
    if not isinstance(pattern, Text):
        raise OctaveError("strfind: PATTERN must be a string or cell array of strings")
    wanted, overlaps, nowhere = pattern.array.tobytes("F"), flags["overlaps"], positions([])

    def search(text: Value) -> Any:
        if not isinstance(text, Text):
            raise OctaveError("strfind: each element of CELLSTR must be a string")
        data = text.array.tobytes("F")
        return positions(_starts(data, wanted, overlaps)) if wanted in data else nowhere

    if isinstance(s, Cell):
        return map_cell(search, s)
    return cell_of([search(s)]) if flags["forcecelloutput"] else search(s)


def _replaced(text: bytes, old: bytes, new: bytes, overlaps: bool) -> bytes:
    if not overlaps:
        return text.replace(old, new)
    parts, done = [], 0
    for start in _starts(text, old):
        parts.append(text[done : start - 1])
        done = start - 1 + len(old)
    return new.join([*parts, text[done:]])


@builtin(numpy="(text, char, text) text: {0}.replace({1}, {2})")
def strrep(s: Value, old: Value, new: Value, *options: Value) -> Value:
    """strrep(s, old, new), strrep(..., "overlaps", false): s with each `old` replaced by `new`."""
    overlaps = _flags(options, "strrep", overlaps=True)["overlaps"]
    complaint = "strrep: PTN and REP arguments must be strings or cell arrays of strings"
    pattern, replacement = bytes_argument(old, complaint), bytes_argument(new, complaint)

    overlaps = overlaps and pattern[:1] in pattern[1:]

    def replace(text: Value) -> Value:
        if not isinstance(text, Text):
            raise OctaveError("strrep: each element of S must be a string")
        if len(text.array) == 1:
            data = text.array.tobytes("F")
            if not pattern or pattern not in data:
                return text
            return string(_replaced(data, pattern, replacement, overlaps), type(text))
        rows = byte_rows(text)
        if not pattern or not any(pattern in each for each in rows):
            return text
        results = [_replaced(each, pattern, replacement, overlaps) for each in rows]
        width = max(map(len, results))
        return padded([each.ljust(width, b"\0") for each in results])

    if not isinstance(s, Text | Cell):
        raise OctaveError("strrep: S must be a string or cell array of strings")
    return map_cell(replace, s) if isinstance(s, Cell) else replace(s)


def _strings(value: Value, complaint: str) -> tuple[list[bytes], tuple[int, ...]]:
    """A cell's strings, or a char array's rows without trailing blanks, and their shape."""
    if isinstance(value, Text):
        rows = [each.rstrip(b" ") for each in byte_rows(value)] or [b""]
        return rows, (len(rows), 1)
    return cell_bytes(value, complaint), value.array.shape


@remembered
def _joined(cell: Value, complaint: str) -> tuple[Integers, Integers, Integers]:
    """The codes of all a cell's strings, where each string stops, and its length."""
    texts = cell_bytes(cell, complaint)
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    return np.frombuffer(b"".join(texts), np.uint8), lengths.cumsum(), lengths


def _cell_has_end(cell: Value, ends: Sequence[bytes], at_start: bool, complaint: str) -> Mask:
    """For each string, by columns, whether it starts, or else ends, with one of `ends`."""
    codes, stops, lengths = _joined(cell, complaint)
    found = np.zeros(len(lengths), bool)
    for end in ends:
        which = np.flatnonzero(lengths >= len(end))
        starts = (stops - (lengths if at_start else len(end)))[which]
        for offset, code in enumerate(end):
            kept = np.flatnonzero(codes[offset:][starts] == code)
            which, starts = which[kept], starts[kept]
        found[which] = True
    return found


def _is_worth_joining(texts: Value, ends: Sequence[bytes]) -> bool:
    is_few = sum(map(len, ends)) + len(ends) < 32
    return isinstance(texts, Cell) and is_few and texts.array.size > 5 * MANY


def _index(s: Value, t: Value, find: Callable[[bytes, bytes], int], caller: str) -> Floats:
    complaint = f"{caller}: S must be a string, string array, or cellstr"
    is_row = isinstance(s, Text) and len(s.array) == 1
    texts, shape = ([first_row(s)], (1, 1)) if is_row else _strings(s, complaint)
    pattern = bytes_argument(t, f"{caller}: T must be a string")
    found = [find(text, pattern) + 1 if pattern else 0 for text in texts]
    return np.array(found, np.float64).reshape(shape, order="F")


@builtin
def index(s: Value, t: Value, direction: Value | None = None) -> Result:
    """index(s, t), index(s, t, "last"): where t first, or last, starts in s; 0 if nowhere."""
    which = "first" if direction is None else text_argument(direction, "index").lower()
    if which not in ("first", "last"):
        raise OctaveError('index: DIRECTION must be either "first" or "last"')
    return _index(s, t, bytes.find if which == "first" else bytes.rfind, "index")


@builtin
def rindex(s: Value, t: Value) -> Result:
    """rindex(s, t): where t last starts in s; 0 if nowhere."""
    return _index(s, t, bytes.rfind, "index")


@builtin
def findstr(s: Value, t: Value, overlap: Value | None = None) -> Result:
    """findstr(s, t), findstr(s, t, overlap): where the shorter string starts in the longer."""
    texts = [bytes_argument(each, "findstr: arguments must be strings") for each in (t, s)]
    shorter, longer = sorted(texts, key=len)
    return positions(_starts(longer, shorter, overlap is None or bool(overlap)))


@builtin
def strmatch(s: Value, candidates: Value, exact: Value | None = None) -> Result:
    """strmatch(s, c), strmatch(s, c, "exact"): the indices of the strings that start with s."""
    if isinstance(s, Cell) and not s.array.size:
        return positions([])
    if isinstance(s, Cell) and s.array.size == 1:
        s = s.array.item()
    given = bytes_argument(s, "strmatch: S must be a string")
    start = given.rstrip(b" \0") or given
    is_prefix = start and not (isinstance(exact, Text) and str(exact) == "exact")
    complaint = "strmatch: A must be a string or cell array of strings"
    if is_prefix and _is_worth_joining(candidates, [start]):
        return positions(np.flatnonzero(_cell_has_end(candidates, [start], True, complaint)) + 1).T
    texts, _ = _strings(candidates, complaint)
    if isinstance(candidates, Text):
        texts = byte_rows(candidates) or texts
    if is_prefix:
        matches = bytes(map(bytes.startswith, texts, repeat(start)))
    else:
        matches = bytes(text.rstrip(b" \0") == start.rstrip(b" \0") for text in texts)
    return positions(np.flatnonzero(np.frombuffer(matches, bool)) + 1).T


def _has_end(s: Value, patterns: Value, options: Sequence[Value], caller: str) -> Mask:
    complaint = f"{caller}: STR must be a string or cell array of strings"
    texts, shape = _strings(s, complaint)
    ends, _ = _strings(patterns, f"{caller}: PATTERN must be a string or cell array of strings")
    if len(options) not in (0, 2):
        raise invalid_call(caller)
    if options and not "ignorecase".startswith(str(options[0]).lower() or "?"):
        raise OctaveError(f'{caller}: third input must be "IgnoreCase"')
    if options and (isinstance(options[1], Text | Cell) or options[1].array.size != 1):
        raise OctaveError(f'{caller}: "IgnoreCase" value must be a logical scalar')
    if options and options[1]:
        texts, ends = [each.lower() for each in texts], [each.lower() for each in ends]
    elif _is_worth_joining(s, ends):
        return _cell_has_end(s, ends, caller == "startsWith", complaint).reshape(shape, order="F")
    test = bytes.startswith if caller == "startsWith" else bytes.endswith
    wanted = ends[0] if len(ends) == 1 else tuple(ends)
    return np.ndarray(shape, bool, bytes(map(test, texts, repeat(wanted))), order="F")


@builtin(numpy="(text, text) bool scalar: {0}.startswith({1})")
def startsWith(s: Value, patterns: Value, *options: Value) -> Result:
    """startsWith(s, pattern), startsWith(..., "IgnoreCase", true): whether s starts so."""
    return _has_end(s, patterns, options, "startsWith")


@builtin(numpy="(text, text) bool scalar: {0}.endswith({1})")
def endsWith(s: Value, patterns: Value, *options: Value) -> Result:
    """endsWith(s, pattern), endsWith(..., "IgnoreCase", true): whether s ends so."""
    return _has_end(s, patterns, options, "endsWith")


@builtin
def validatestring(s: Value, choices: Value, *context: Value) -> str:
    """validatestring(s, choices, function, variable, position): the choice that s abbreviates."""
    if not isinstance(s, Text) or len(s.array) != 1:
        raise OctaveError("validatestring: STR must be a single character string")
    if not is_cellstr(choices):
        raise OctaveError("validatestring: STRARRAY must be a cellstr")
    names = [str(each) for each in context if isinstance(each, Text)]
    places = [integer_argument(x, "validatestring") for x in context if not isinstance(x, Text)]
    if len(names) > 2 or len(places) > 1:
        raise invalid_call("validatestring")
    known = [str(each) for each in choices.array.ravel(order="F")]
    start = str(s).lower()
    matches = [each for each in known if each.lower().startswith(start)]
    shortest = min(matches, key=len, default=None)
    if shortest is not None and all(each.lower().startswith(shortest.lower()) for each in matches):
        return shortest
    details = [f"variable {name}" for name in names[1:]] + [f"argument #{n}" for n in places if n]
    subject = f"'{s}' ({', '.join(details)})" if details else f"'{s}'"
    problem = "matches multiple possible values:" if matches else "does not match any of"
    listed = ", ".join(f"'{each}'" for each in matches or known)
    raise OctaveError(f"{names[0] if names else 'validatestring'}: {subject} {problem}\n{listed}")
