"""Octave's regular expressions, which are PCRE's, as Python's."""

from __future__ import annotations

import re
import sys
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from pyoctlike.values import OctaveError, unsupported

_LONGEST_LOOKBEHIND = 10
_DEEPEST_NESTING = 100
_POSIX = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "word": "a-zA-Z0-9_",
    "upper": "A-Z",
    "lower": "a-z",
    "xdigit": "0-9a-fA-F",
    "space": r"\t-\r ",
    "blank": r"\t ",
    "punct": r"!-/:-@\[-`{-~",
    "cntrl": r"\x00-\x1f\x7f",
    "graph": "!-~",
    "print": " -~",
    "ascii": r"\x00-\x7f",
}
# Spelled out, since they stay ASCII while case is folded by Unicode's rules.
_SETS = {
    "d": _POSIX["digit"],
    "w": _POSIX["word"],
    "s": _POSIX["space"],
    "h": _POSIX["blank"],
    "D": r"\x00-/:-\U0010ffff",
    "W": r"\x00-/:-@\[-\^`{-\U0010ffff",
    "S": r"\x00-\x08\x0e-\x1f!-\U0010ffff",
}
_WORD = f"[{_POSIX['word']}]"
_ANCHORS = {
    "<": f"(?<!{_WORD})",
    ">": f"(?!{_WORD})",
    "b": r"(?a:\b)",
    "B": r"(?a:\B)",
    "A": r"\A",
    "z": r"\Z",
    "Z": r"(?=\n?\Z)",
    "R": r"(?:\r\n|[\n-\r])",
}
_CONTROLS = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True))
_CODE = re.compile(
    r"x\{([0-9a-fA-F]{1,6})\}|x([0-9a-fA-F]{1,2})|o\{([0-7]{1,7})\}|o([0-7]{1,3})"
    r"|(0[0-7]{0,2}|[1-3][0-7]{2})"
)
_PROPERTY = re.compile(r"([pP])(?:\{(\w+)\}|(\w))")
_REFERENCE = re.compile(r"([1-9][0-9]?)|k[<{'](\w+)[>}']")
_REPEAT = re.compile(r"(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})[?+]?")
_OPENING = re.compile(r"\?(?:P?<(\w+)>|'(\w+)'|(<[=!]|[=!>])|([imsx]*)(?:-([imsx]*))?([:)]))")
_POSIX_NAME = re.compile(r"\[:([a-z]+):\]")


class Pattern(NamedTuple):
    """`names` gives the groups of each named token: a name may be used more than once."""

    regex: re.Pattern[str]
    names: dict[str, list[int]]


@cache
def _category_ranges(prefix: str, is_wanted: bool) -> str:
    runs = groupby(
        range(sys.maxunicode + 1), lambda code: unicodedata.category(chr(code)).startswith(prefix)
    )
    spans = [list(codes) for belongs, codes in runs if belongs == is_wanted]
    return "".join(f"\\U{span[0]:08x}-\\U{span[-1]:08x}" for span in spans)


class _Translation:
    def __init__(self, source: str, has_word_boundaries: bool, caller: str) -> None:
        self.source, self.at, self.caller = source, 0, caller
        self.has_word_boundaries = has_word_boundaries
        self.group_count = 0
        self.names: dict[str, list[int]] = {}

    def error(self, problem: str) -> OctaveError:
        return OctaveError(f"{self.caller}: {problem} at position {self.at} of expression")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.source, self.at)
        if match:
            self.at = match.end()
        return match

    def next(self) -> str:
        character = self.source[self.at : self.at + 1]
        self.at += len(character)
        return character

    def alternatives(self, depth: int, is_spaced: bool) -> list[list[str]]:
        """The pieces of each alternative, up to the end or a closing parenthesis."""
        if depth > _DEEPEST_NESTING:
            raise self.error("parentheses are too deeply nested")
        branches: list[list[str]] = [[]]
        # Python has no `(?i)` in mid-pattern: it becomes `(?i:...)` to the end of the group.
        switches: list[str] = []
        while self.at < len(self.source) and self.source[self.at] != ")":
            if repeat := self.take(_REPEAT):
                branches[-1].append(repeat[0])
                continue
            character = self.next()
            if character == "|":
                branches[-1].append(")" * len(switches))
                branches.append(switches.copy())
            elif is_spaced and character == "#":
                self.at = (self.source + "\n").index("\n", self.at)
            elif character == "(" and self.source.startswith("?#", self.at):
                self.at = (self.source + ")").index(")", self.at) + 1
            elif character == "(":
                opening = self.take(_OPENING)
                if opening and opening[6] == ")":
                    is_spaced = _spacing(opening, is_spaced)
                    switches.append(_scoped_flags(opening))
                    branches[-1].append(switches[-1])
                else:
                    branches[-1].append(self.group(opening, depth, is_spaced))
            elif not (is_spaced and character.isspace()):
                branches[-1].append(self.atom(character))
        branches[-1].append(")" * len(switches))
        return branches

    def group(self, opening: re.Match[str] | None, depth: int, is_spaced: bool) -> str:
        if opening is None and self.source.startswith("?", self.at):
            raise unsupported(f"the group '({self.source[self.at : self.at + 2]}' in a pattern")
        start = "("
        if opening is None or (name := opening[1] or opening[2]):
            self.group_count += 1
            if opening:
                self.names.setdefault(name, []).append(self.group_count)
        elif opening[3]:
            start = f"(?{opening[3]}"
        else:
            start, is_spaced = _scoped_flags(opening), _spacing(opening, is_spaced)
        branches = self.alternatives(depth + 1, is_spaced)
        if not self.next():
            raise self.error("missing )")
        if start.startswith("(?<"):
            return _lookbehind(start, branches)
        return f"{start}{_joined(branches)})"

    def atom(self, character: str) -> str:
        if character == "[":
            return self.bracketed()
        if character != "\\":
            return character if character in ".^$" else re.escape(character)
        letter = self.source[self.at : self.at + 1]
        if letter in _ANCHORS and (letter != "b" or self.has_word_boundaries):
            return _ANCHORS[self.next()]
        if letter == "Q":
            quoted = self.source[self.at + 1 :].partition("\\E")[0]
            self.at += len(quoted) + 3
            return re.escape(quoted)
        if not _CODE.match(self.source, self.at) and (reference := self.take(_REFERENCE)):
            number = reference[1] or self.names.get(reference[2], [self.group_count + 1])[0]
            return f"(?:\\{number})"
        members, is_set = self.escaped()
        return f"[{members}]" if is_set else members

    def escaped(self) -> tuple[str, bool]:
        """What follows a backslash, and whether that is a set rather than one character."""
        if code := self.take(_CODE):
            number = int(code[code.lastindex or 0], 16 if code[0][0] == "x" else 8)
            if number > sys.maxunicode:
                raise self.error("character value is too large")
            return re.escape(chr(number)), False
        if named := self.take(_PROPERTY):
            category = named[2] or named[3]
            if len(category) > 2 or category[0] not in "CLMNPSZ":
                raise unsupported(f"the property '{category}' in a pattern")
            return _category_ranges(category, named[1] == "p"), True
        letter = self.next()
        if not letter:
            raise self.error("\\ at end of pattern")
        if letter in _SETS:
            return _SETS[letter], True
        return re.escape(_CONTROLS.get(letter, letter)), False

    def bracketed(self) -> str:
        start = "[^" if self.source.startswith("^", self.at) else "["
        self.at += len(start) - 1
        parts: list[str] = []
        can_start_range = in_range = False
        while True:
            if posix := self.take(_POSIX_NAME):
                if posix[1] not in _POSIX:
                    raise self.error("unknown POSIX class name")
                member, is_set = _POSIX[posix[1]], True
            elif not (character := self.next()):
                raise self.error("missing terminating ] for character class")
            elif character == "]" and parts:
                return f"{start}{''.join(parts)}]"
            elif character == "-" and can_start_range:
                parts.append("-")
                can_start_range, in_range = False, True
                continue
            else:
                member, is_set = (
                    self.escaped() if character == "\\" else (re.escape(character), False)
                )
            if is_set and in_range:
                parts[-1] = "\\-"
            parts.append(member)
            can_start_range, in_range = not is_set and not in_range, False


def _spacing(opening: re.Match[str], is_spaced: bool) -> bool:
    return "x" in opening[4] or (is_spaced and "x" not in (opening[5] or ""))


def _scoped_flags(opening: re.Match[str]) -> str:
    on, off = opening[4].replace("x", ""), (opening[5] or "").replace("x", "")
    return f"(?{on}-{off}:" if off else f"(?{on}:"


def _joined(branches: list[list[str]]) -> str:
    return "|".join(map("".join, branches))


def _lookbehind(start: str, branches: list[list[str]]) -> str:
    """Python wants one length a lookbehind, so each length gets its own, as far as Octave goes."""
    fixed = []
    for pieces in branches:
        at = next((at for at, piece in enumerate(pieces) if piece in ("*", "+")), None)
        if at is None:
            fixed.append(pieces)
        else:
            counts = range(pieces[at] == "+", _LONGEST_LOOKBEHIND + 1)
            fixed += [[*pieces[:at], f"{{{count}}}", *pieces[at + 1 :]] for count in counts]
    tests = (f"{start}{''.join(pieces)})" for pieces in fixed)
    return f"(?:{('|' if start == '(?<=' else '').join(tests)})"


@lru_cache(maxsize=512)
def compile_pattern(source: str, flags: int, has_word_boundaries: bool, caller: str) -> Pattern:
    """`flags` are those of `re`. In single-quoted patterns, `\\b` is a backspace instead."""
    translation = _Translation(source, has_word_boundaries, caller)
    branches = translation.alternatives(0, bool(flags & re.VERBOSE))
    if translation.at < len(source):
        raise translation.error("unmatched parentheses")
    try:
        with warnings.catch_warnings(action="ignore"):
            return Pattern(re.compile(_joined(branches), flags & ~re.VERBOSE), translation.names)
    except re.error as error:
        translation.at = min(error.pos or 0, len(source))
        raise translation.error(error.msg) from None
    except (OverflowError, RecursionError, ValueError):
        raise translation.error("regular expression is too large") from None


def matches_in(
    regex: re.Pattern[str], text: str, keeps_empty: bool = False
) -> Iterator[re.Match[str]]:
    """Unlike Python's, the search goes on from the next character after an empty match."""
    at = 0
    while at <= len(text):
        for match in regex.finditer(text, at):
            if not match[0]:
                break
            yield match
        else:
            return
        if keeps_empty:
            yield match
        at = match.end() + 1


def pieces_between(matches: Iterable[re.Match[str]], text: str) -> list[str]:
    pieces, done = [], 0
    for match in matches:
        pieces.append(text[done : match.start()])
        done = match.end()
    return [*pieces, text[done:]]
