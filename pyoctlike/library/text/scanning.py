"""Formatted input"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.define import builtin
from pyoctlike.library.text.chars import row
from pyoctlike.library.text.escapes import resolved
from pyoctlike.values import EMPTY, OctaveError, Text, Value, from_array, numbers
from pyoctlike.values.display.numbers import NA

_PIECE = re.compile(
    rb"(\s+)|([^%\s]+)|%(\*?)([0-9]{0,9})(?:\.[0-9]*)?([hlL]?)([diouxXfeEgGsc%]|\[\^?\]?[^\]]*\])"
)
_FLOAT = rb"([-+]?[-+]?(?:(?>[0-9]+\.?[0-9]*|\.[0-9]+)(?>[eE][-+]?[0-9]+|(?![eE]))|(?i:inf|nan?)))"
_DIGITS = {
    "d": (rb"[0-9]+", 10),
    "u": (rb"[0-9]+", 10),
    "o": (rb"[0-7]+", 8),
    "x": (rb"(?:0[xX])?+[0-9a-fA-F]+", 16),
    "i": (rb"0[xX][0-9a-fA-F]+|0[0-7]*|[0-9]+", 0),
}
_BLANKS = re.compile(rb"\s*")
_PLAIN_NUMBERS = re.compile(rb"[-+.0-9eE\s]*")


class Step(NamedTuple):
    """One piece of a template. `read` makes an item of what it matched, if it gives one.

    `width` limits the characters that a whole number may take.
    """

    pattern: re.Pattern[bytes]
    read: Callable[[bytes], Any] | None = None
    is_number: bool = False
    width: int = 0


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
        return Step(re.compile(rb"\s*" + _FLOAT), _read_float, True)
    if letter in _DIGITS:
        digits, base = _DIGITS[letter]
        bits = {b"h": 16, b"": 32}.get(modifier, 64)
        read = partial(_read_integer, base, bits, letter in "di")
        return Step(re.compile(rb"\s*([-+]?(?:%s))" % digits), read, True, width)
    repeat = b"{1,%d}" % width if width else b"" if letter == "c" else b"+"
    if letter == "[":
        members = _set_members(kind[1:-1])
        return Step(re.compile(b"([%s]%s)" % (members, repeat) if members else b"(?!)"), bytes)
    return Step(re.compile((rb"\s*(\S%s)" if letter == "s" else rb"(?s)(.%s)") % repeat), bytes)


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
            steps.append(Step(_BLANKS))
        elif literal or kind == b"%":
            steps.append(Step(re.compile(re.escape(literal) if literal else rb"\s*%")))
        else:
            step = _conversion(int(width or 0), modifier, kind)
            steps.append(step._replace(read=None) if star else step)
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
        for pattern, read, is_number, width in steps:
            if read and len(items) >= most:
                return _Reading(items, at, False)
            match = pattern.match(data, at, _after_blanks(data, at) + width if width else end)
            if match is None:
                stop = _after_blanks(data, at) if is_number else at
                return _Reading(items, stop, at < end or at == start)
            if read:
                items.append(read(match[1]))
            at = match.end()
        if at in (end, round_start) or len(items) >= most or not repeats:
            break
    return _Reading(items, at, False)


def _after_blanks(data: bytes, at: int) -> int:
    return _BLANKS.match(data, at).end()  # type: ignore[union-attr]


def _read_plain_numbers(data: bytes, at: int, steps: list[Step]) -> _Reading | None:
    """The quick way through text that is only numbers and blanks, for a template of `%f`s."""
    is_plain = all(step.read is _read_float or step.pattern is _BLANKS for step in steps)
    if not is_plain or not any(step.read for step in steps):
        return None
    if not _PLAIN_NUMBERS.fullmatch(data, at):
        return None
    words = data[at:].rsplit(None, 1)
    try:
        items = list(map(float, words[0].split())) if len(words) == 2 else []
    except ValueError:
        return None
    # The last round is left to the general route, which knows where it stops and why.
    count = sum(bool(step.read) for step in steps)
    left = len(items) % count + 1
    if len(items) < left:
        return None
    rest = _read(data, at + len(data[at:].rsplit(None, left)[0]), steps, math.inf)
    return rest._replace(items=items[: len(items) - left + 1] + rest.items)


def _size(size: Value | None, caller: str) -> list[float]:
    lengths = [math.inf] if size is None else numbers(size, caller).real.ravel().tolist()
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
    array = np.concatenate([array, np.zeros(height * width - array.size, array.dtype)])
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
        missing = sum(bool(step.read or step.pattern.groups) for step in steps) - len(items)
        is_short = len(items) < sum(bool(step.read) for step in steps)
        values = [row(item) if type(item) is bytes else item for item in items]
        return (*values, *[EMPTY] * missing, len(items), failure if is_short else ""), position
    lengths = _size(size, caller)
    most = math.prod(lengths) if all(lengths) else 0
    if not most or not steps:
        return (EMPTY, 0, ""), start
    reading = _read_plain_numbers(data, start, steps) if most == math.inf else None
    items, position, has_failed = reading or _read(data, start, steps, most)
    is_text = not any(step.is_number for step in steps)
    return (_arranged(items, lengths, is_text), len(items), failure if has_failed else ""), position


@builtin
def sscanf(s: Value, template: Value, size: Value | None = None) -> Any:
    """[values, count, message, position] = sscanf(s, template, size): reads a string.

    The template is used as often as the text, or `size`, allows. With "C" for a size, it is used
    once, and each value is an output of its own.
    """
    if not isinstance(s, Text):
        raise OctaveError("sscanf: argument STRING must be a string")
    outputs, position = scan(s.array.tobytes("F"), 0, template, size, "sscanf")
    return outputs if isinstance(size, Text) else (*outputs, position + 1)
