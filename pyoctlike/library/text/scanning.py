"""Formatted input"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import row
from pyoctlike.library.text.escapes import resolved
from pyoctlike.values import EMPTY, OctaveError, Scalar, Text, Value, from_array, numbers
from pyoctlike.values.display.numbers import NA

_PIECE = re.compile(
    rb"(\s+)|([^%\s]+)|%(\*?)([0-9]{0,9})(?:\.[0-9]*)?([hlL]?)([diouxXfeEgGsc%]|\[\^?\]?[^\]]*\])"
)
_FLOAT = (
    rb"[-+]{0,2}+(?:(?>[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:(?![eE])|[eE][-+]?[0-9]++)|(?i:inf|nan?))"
)
_DECIMAL = rb"[-+]?[0-9]+"
_WHOLE = {
    "d": (_DECIMAL, 10),
    "u": (_DECIMAL, 10),
    "o": (rb"[-+]?[0-7]+", 8),
    "x": (rb"[-+]?(?:0[xX])?+[0-9a-fA-F]+", 16),
    "i": (rb"[-+]?(?:0[xX][0-9a-fA-F]+|0[0-7]*|[0-9]+)", 0),
}
_BLANKS = re.compile(rb"\s*")
_IN_NUMBERS = frozenset(b"0123456789+-.eEiInNfFaA")
_FEW = 200


class Step(NamedTuple):
    """One piece of a template: `body` is its pattern, and `read` makes an item of the match.

    For a whole number, `width` limits the characters and `limit` the size.
    """

    body: bytes
    read: Callable[[bytes], Any] | None = None
    skips_blanks: bool = False
    is_number: bool = False
    is_starred: bool = False
    width: int = 0
    limit: float = math.inf

    def source(self, captures: bool) -> bytes:
        blanks = rb"\s*+" if self.skips_blanks else b""
        return blanks + (b"((?>%s))" if captures else b"(?>%s)") % self.body


@lru_cache(maxsize=1024)
def _matcher(step: Step) -> Callable[..., re.Match[bytes] | None]:
    return re.compile(step.source(captures=True)).match


def _read_float(text: bytes) -> float:
    try:
        return float(text)
    except ValueError:
        unsigned = text.lstrip(b"+-")
        if unsigned.lower() == b"na":
            return NA
        return float(unsigned) * (-1) ** text.removesuffix(unsigned).count(b"-")


def _read_integer(base: int, bits: int, is_signed: bool, text: bytes) -> float:
    """Like C++, it saturates, but wraps a negative number where there is no sign."""
    digits = text.lstrip(b"+-")
    if not base:
        base = 16 if digits[1:2] in (b"x", b"X") else 8 if digits.startswith(b"0") else 10
    number = int(text, base) if len(text) < 99 else int(digits.lstrip(b"0xX")[:99] or b"0", base)
    if is_signed:
        return float(min(max(number, -(1 << bits - 1)), (1 << bits - 1) - 1))
    return float(number % (1 << bits) if abs(number) < 1 << bits else (1 << bits) - 1)


def _set_members(written: bytes) -> bytes:
    is_negated = written.startswith(b"^")
    members: set[int] = set()
    for first, last, single in re.findall(rb"(?s)(.)-(.)|(.)", written[is_negated:]):
        span = range(first[0], last[0] + 1) if first else single
        members.update(span or first + b"-" + last)
    return re.escape(bytes(sorted(set(range(256)) - members if is_negated else members)))


def _conversion(width: int, modifier: bytes, kind: bytes) -> Step:
    letter = chr(kind[0]).lower()
    if letter in "feg":
        return Step(_FLOAT, _read_float, skips_blanks=True, is_number=True)
    if letter in _WHOLE:
        body, base = _WHOLE[letter]
        bits = {b"h": 16, b"": 32}.get(modifier, 64)
        read = partial(_read_integer, base, bits, letter in "di")
        return Step(body, read, True, True, width=width, limit=2.0 ** (bits - 1))
    repeat = b"{1,%d}" % width if width else b"" if letter == "c" else b"+"
    if letter == "[":
        members = _set_members(kind[1:-1])
        return Step(b"[%s]%s" % (members, repeat) if members else b"(?!)", bytes)
    return Step((rb"\S" if letter == "s" else rb"[\s\S]") + repeat, bytes, letter == "s")


@lru_cache(maxsize=256)
def _steps(source: bytes, caller: str) -> list[Step]:
    steps, at = [], 0
    while at < len(source):
        match = _PIECE.match(source, at)
        if match is None:
            raise OctaveError(f"{caller}: invalid format specified")
        at = match.end()
        blanks, literal, star, width, modifier, kind = match.groups()
        if blanks:
            steps.append(Step(_BLANKS.pattern))
        elif literal or kind == b"%":
            steps.append(Step(re.escape(literal or kind), skips_blanks=not literal))
        else:
            step = _conversion(int(width or 0), modifier, kind)
            steps.append(step._replace(read=None, is_starred=True) if star else step)
    return steps


class _Reading(NamedTuple):
    items: list[Any]
    position: int
    has_failed: bool


def _read(data: bytes, at: int, steps: list[Step], most: float, repeats: bool = True) -> _Reading:
    """Takes the steps again and again, until one fails or there are `most` items."""
    items: list[Any] = []
    start, end = at, len(data)
    while True:
        round_start = at
        for step in steps:
            read, width = step.read, step.width
            if read and len(items) >= most:
                return _Reading(items, at, False)
            match = _matcher(step)(data, at, _end_of(_BLANKS, data, at) + width if width else end)
            if match is None:
                stop = _end_of(_BLANKS, data, at) if step.is_number else at
                return _Reading(items, stop, at < end or at == start)
            if read:
                items.append(read(match[1]))
            at = match.end()
        if at in (end, round_start) or len(items) >= most or not repeats:
            break
    return _Reading(items, at, False)


def _end_of(pattern: re.Pattern[bytes], data: bytes, at: int) -> int:
    match = pattern.match(data, at)
    return match.end() if match else at


def _read_in_bulk(data: bytes, at: int, steps: list[Step], most: float) -> _Reading:
    """Takes all whole rounds but the last at once. `_read` knows how the rest ends."""
    readers = [step for step in steps if step.read]
    if not readers or min(most, len(data) - at) < _FEW or any(step.width for step in steps):
        return _read(data, at, steps, most)
    rounds = b"*" if most > len(data) else b"{0,%d}" % ((most - 1) // len(readers))
    whole_round = b"".join(step.source(captures=False) for step in steps)
    stop = _end_of(re.compile(rb"(?:%s(?=[\s\S]))%s+" % (whole_round, rounds)), data, at)
    items = _separate_numbers(data[at:stop], steps)
    if items is None:
        pattern = re.compile(b"".join(step.source(bool(step.read)) for step in steps))
        found = pattern.findall(data, at, stop)
        items = found if len(readers) == 1 else list(chain.from_iterable(found))
        for place, step in enumerate(readers):
            if step.read and step.is_number:
                items[place :: len(readers)] = map(step.read, items[place :: len(readers)])
    rest = _read(data, stop, steps, most - len(items))
    return rest._replace(items=items + rest.items)


def _separate_numbers(text: bytes, steps: list[Step]) -> list[Any] | None:
    """The numbers in text that the steps match, if splitting it is sure to give the same."""
    readers = {step.body for step in steps if step.read}
    marks = b"".join(step.body for step in steps if not step.read and step.body != _BLANKS.pattern)
    is_delimited = all(not a.read or not b.read for a, b in pairwise([*steps, steps[0]]))
    if not readers <= {_FLOAT, _DECIMAL} or (len(readers) > 1 and not is_delimited):
        return None
    if not _IN_NUMBERS.isdisjoint(marks) or any(step.is_starred for step in steps):
        return None
    try:
        items = list(map(float, text.translate(bytes.maketrans(marks, b" " * len(marks))).split()))
    except ValueError:
        return None
    if _DECIMAL not in readers:
        return items
    array = np.array(items)
    # Whole numbers saturate or wrap, and have no negative zero.
    is_signed = all(not step.read or step.read(b"-1") < 0 for step in steps)
    fits = is_signed and not (np.abs(array) >= min(step.limit for step in steps)).any()
    return items if fits and not np.signbit(array[array == 0]).any() else None


def _size(size: Value | None, caller: str) -> list[float]:
    if size is None:
        return [math.inf]
    if type(size) is Scalar and 0 <= size.real < math.inf:
        return [int(size.real + 0.5)]
    lengths = numbers(size, caller).real.ravel().tolist()
    if len(lengths) not in (1, 2):
        raise OctaveError(f"{caller}: invalid SIZE specification")
    for problem, is_there in {
        "NaN": any(map(math.isnan, lengths)),
        "negative value": min(lengths) < 0,
        "infinite value": len(lengths) == 2 and lengths[0] == math.inf,
    }.items():
        if is_there:
            raise OctaveError(f"{caller}: {problem} invalid as size specification")
    return [length if length == math.inf else int(length + 0.5) for length in lengths]


def _arranged(items: list[Any], lengths: list[float], is_text: bool) -> Value:
    if len(items) == 1 == lengths[0] and type(items[0]) is float:
        return Scalar(items[0])
    if is_text:
        array = row(b"".join(items)).array.ravel()
    elif bytes in set(map(type, items)):
        array = np.array([x for item in items for x in (item if type(item) is bytes else [item])])
        array = array.astype(np.float64)
    else:
        array = np.array(items, np.float64)
    if is_text and len(lengths) == 1:
        return Text.of(array.reshape(1, -1))
    height = int(min(lengths[0], array.size))
    width = -(-array.size // height) if height else 1
    if missing := height * width - array.size:
        array = np.concatenate([array, np.zeros(missing, array.dtype)])
    return (Text.of if is_text else from_array)(array.reshape(height, width, order="F"))


def scan(
    data: bytes, start: int, template: Value, size: Value | None, caller: str
) -> tuple[tuple[Any, ...], int]:
    """Reads `data` from `start`. Gives the outputs of `fscanf`, and where it stopped.

    The outputs are the values, their count and a message; if `size` is "C", each value is an
    output of its own.
    """
    if not isinstance(template, Text):
        raise OctaveError(f"{caller}: format TEMPLATE must be a string")
    steps = _steps(resolved(template), caller)
    failure = f"{caller}: format failed to match"
    if isinstance(size, Text):
        items, position, _ = _read(data, start, steps, math.inf, repeats=False)
        missing = sum(bool(step.read or step.is_starred) for step in steps) - len(items)
        is_short = len(items) < sum(bool(step.read) for step in steps)
        values = [row(item) if type(item) is bytes else item for item in items]
        return (*values, *[EMPTY] * missing, len(items), failure if is_short else ""), position
    lengths = _size(size, caller)
    most = math.prod(lengths) if all(lengths) else 0
    if not most or not steps:
        return (EMPTY, 0, ""), start
    items, position, has_failed = _read_in_bulk(data, start, steps, most)
    is_text = not any(step.is_number for step in steps)
    return (_arranged(items, lengths, is_text), len(items), failure if has_failed else ""), position


@builtin
def sscanf(s: Value, template: Value, size: Value | None = None) -> Result:
    """[values, count, message, position] = sscanf(s, template, size): reads a string.

    The template is used as often as the text, or `size`, allows. With "C" for a size, it is used
    once, and each value is an output of its own.
    """
    if not isinstance(s, Text):
        raise OctaveError("sscanf: argument STRING must be a string")
    outputs, position = scan(s.array.tobytes("F"), 0, template, size, "sscanf")
    return outputs if isinstance(size, Text) else (*outputs, position + 1)
