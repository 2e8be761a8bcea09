"""Octave's regular expressions, which are PCRE's, respelled for the `regex` package."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from pyoctlike.values import OctaveError, unsupported

_LONGEST_LOOKBEHIND = 10
# Spelled out, since they stay ASCII while case is folded by Unicode's rules.
_POSIX = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "word": "a-zA-Z0-9_",
    "upper": "A-Z",
    "lower": "a-z",
    "xdigit": "0-9a-fA-F",
    "space": r"\t-\r\x20",
    "blank": r"\t\x20",
    "punct": r"!-/:-@\[-`{-~",
    "cntrl": r"\x00-\x1f\x7f",
    "graph": "!-~",
    "print": r"\x20-~",
    "ascii": r"\x00-\x7f",
}
_SETS = {
    "d": _POSIX["digit"],
    "w": _POSIX["word"],
    "s": _POSIX["space"],
    "h": r"\t\x20\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    "v": r"\n-\r\x85\u2028\u2029",
}
_WORD = f"(?-i:[{_SETS['w']}])"
_OUTSIDE_SETS = {
    "<": f"(?<!{_WORD})",
    ">": f"(?!{_WORD})",
    "b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    "B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "z": r"\Z",
    "Z": r"(?=\n?\Z)",
    "N": r"[^\n]",
    "E": "",
} | {letter: f"\\{letter}" for letter in "AGKRX"}
_CONTROLS = dict(zip("abefnrt", "\a\b\x1b\f\n\r\t", strict=True))
_CODE = re.compile(
    r"x\{([0-9a-fA-F]{1,6})\}|x([0-9a-fA-F]{0,2})|o\{([0-7]{1,7})\}|o([0-7]{0,3})|([0-7]{1,3})"
)
_PROPERTY = re.compile(r"[pP](?:\{[^}]*\}|\w)")
_REFERENCE = re.compile(
    r"([1-9][0-9]*)|g(-?[0-9]+)|g\{(-?\w+)\}|k[<{'](\w+)[>}']|g[<'](?P<call>[-+]?\w+)[>']"
)
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)", re.DOTALL)
_REPEAT = re.compile(r"([*+?]|\{[0-9]+(?:,[0-9]*)?\})([?+]?)")
_COMMENT = re.compile(r"\(\?#[^)]*\)")
_SPACING = re.compile(r"[\t-\r ]+|#.*")
_POSIX_NAME = re.compile(r"\[:(\^?)([a-z]+):\]")
_WORD_EDGE = re.compile(r"\[:([<>]):\]\]")
# What may follow an opening parenthesis.
_NAMED = re.compile(r"\?(?:P?<|')(\w+)[>']")
_SWITCHES = re.compile(r"\?([imsxU]*)(?:-([imsxU]*))?([:)])")
_PLAIN_OPENING = re.compile(r"\?(?:<?[=!]|[>|]|\((?:[0-9]+|DEFINE)\)|(?=\(\?<?[=!]))")
_WHOLE = re.compile(r"(?:\?(?:R|[-+]?[0-9]+)|\*(?:F|FAIL|PRUNE|SKIP))\)")
_BY_NAME = re.compile(r"\?(&|P>|P=|\([<']?)(?!R[0-9]*\))(\w+)[>']?\)")
# PCRE has these too, and refuses any other opening that starts with ? or *.
_LEFT_OUT = re.compile(
    r"\?(?:[-^imnsxJUX]+(?=[:)])|C[0-9]*|\([A-Z]*|<?\*)|\*(?:[a-z_]*:|(?:ACCEPT|COMMIT|F|FAIL|MARK|PRUNE"
    r"|SKIP|THEN|UCP|UTF8?|CR|LF|CRLF|NUL|ANY|ANYCRLF|(?:BSR_|LIMIT_|NO_|NOTEMPTY)\w*)\b)"
)
_ATOMIC = ("(?=", "(?!", "(?<", "(?>")


class Pattern(NamedTuple):
    """`names` gives the groups of each named token: a name may be used more than once."""

    regex: regex.Pattern[str]
    names: dict[str, list[int]]


@dataclass
class _Group:
    """What held outside an open group. `most` is for (?|...), whose branches count alike."""

    switches: frozenset[str]
    count: int
    opening: str
    most: int = 0


def _literal(text: str) -> str:
    return "".join(c if c.isalnum() else f"\\U{ord(c):08x}" for c in text)


class _Respelling:
    def __init__(self, source: str, flags: int, has_word_boundaries: bool, caller: str) -> None:
        self.source, self.at, self.caller = source, 0, caller
        self.has_word_boundaries = has_word_boundaries
        self.switches = frozenset(s for s in "imsx" if flags & re.RegexFlag[s.upper()])
        self.count = 0
        self.names: dict[str, list[int]] = {}
        self.open: list[_Group] = []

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

    def whole(self) -> str:
        pieces = []
        while self.at < len(self.source):
            if self.take(_COMMENT) or ("x" in self.switches and self.take(_SPACING)):
                continue
            if quoted := self.take(_QUOTED):
                pieces += [self.cased(_literal(character)) for character in quoted[1]]
            elif repeat := self.take(_REPEAT):
                pieces.append(self.repeat(*repeat.groups()))
            else:
                pieces.append(self.piece(self.next()))
        if self.open:
            raise self.error("missing )")
        pattern = "".join(pieces)
        if "(?i:" in pattern and re.search(r"\[\^|\\[pP]", pattern):
            # `regex` would pool the characters that can start a match, and fold the case of all.
            return f"(?=.|)(?:{pattern})"
        return pattern

    def cased(self, piece: str) -> str:
        return f"(?i:{piece})" if "i" in self.switches else piece

    def repeat(self, count: str, manner: str) -> str:
        if count in "*+" and any(group.opening.startswith("(?<") for group in self.open):
            count = f"{{{int(count == '+')},{_LONGEST_LOOKBEHIND}}}"
        return count + ({"": "?", "?": ""}.get(manner, manner) if "U" in self.switches else manner)

    def piece(self, character: str) -> str:
        match character:
            case "(":
                return self.opening()
            case ")" if not self.open:
                self.at -= 1
                raise self.error("unmatched parentheses")
            case ")":
                closed = self.open.pop()
                self.switches = closed.switches
                self.count = max(self.count, closed.most)
            case "|" if self.open and self.open[-1].opening == "(?|":
                group = self.open[-1]
                group.most, self.count = max(group.most, self.count), group.count
            case "|":
                pass
            case ".":
                return "(?s:.)" if "s" in self.switches else "."
            case "^":
                return r"(?:\A|(?<=\n)(?!\Z))" if "m" in self.switches else "^"
            case "$":
                return "(?m:$)" if "m" in self.switches else "$"
            case "[":
                return self.bracketed()
            case "\\":
                return self.escape()
            case _:
                return self.cased(_literal(character))
        return character

    def opening(self) -> str:
        if whole := self.take(_WHOLE):
            is_atomic = any(group.opening.startswith(_ATOMIC) for group in self.open)
            if is_atomic and whole[0] in ("*PRUNE)", "*SKIP)"):
                # `regex` would give up only the group, where PCRE gives up the whole attempt.
                raise unsupported(f"'({whole[0]}' inside a lookaround or an atomic group")
            return f"({whole[0]}"
        outer, start = self.switches, "("
        if switches := self.take(_SWITCHES):
            self.switches, start = outer.union(switches[1]).difference(switches[2] or ""), "(?:"
            if switches[3] == ")":
                return ""
        elif plain := self.take(_PLAIN_OPENING):
            start += plain[0]
        elif by_name := self.take(_BY_NAME):
            kind, number = by_name[1], self.number_of(by_name[2])
            if kind[0] != "(":
                return self.cased(f"\\g<{number}>") if kind == "P=" else f"(?{number})"
            start = f"(?({number})"
        else:
            if named := self.take(_NAMED):
                self.names.setdefault(named[1], []).append(self.count + 1)
            elif left_out := self.take(_LEFT_OUT):
                raise unsupported(f"'({left_out[0]}' in a regular expression")
            elif self.source.startswith(("?", "*"), self.at):
                raise self.error(f"unrecognized character after ({self.next()}")
            self.count += 1
        self.open.append(_Group(outer, self.count, start))
        return start

    def number_of(self, reference: str) -> int:
        if reference in self.names:
            return self.names[reference][0]
        if not re.fullmatch("[-+]?[0-9]{1,9}", reference):
            raise self.error("reference to non-existent subpattern")
        return int(reference) + {"-": self.count + 1, "+": self.count}.get(reference[0], 0)

    def escape(self) -> str:
        letter = self.source[self.at : self.at + 1]
        if letter in _OUTSIDE_SETS and (letter != "b" or self.has_word_boundaries):
            return _OUTSIDE_SETS[self.next()]
        if found := _REFERENCE.match(self.source, self.at):
            number = self.number_of(found[found.lastindex or 0])
            # Other digits are a character's code.
            if not found[1] or number <= max(7, self.count):
                self.at = found.end()
                return f"(?{number})" if found["call"] else self.cased(f"\\g<{number}>")
        elif letter in ("g", "k"):
            raise self.error(f"\\{letter} is not followed by a group's name or number")
        elif letter == "C":
            raise unsupported("'\\C' in a regular expression")
        members, is_set = self.escaped()
        return f"[{members}]" if is_set else self.cased(members)

    def escaped(self) -> tuple[str, bool]:
        """What follows a backslash, and whether that is a set rather than one character."""
        if code := self.take(_CODE):
            number = int(code[code.lastindex or 0] or "0", 16 if code[0][0] == "x" else 8)
            if number > sys.maxunicode:
                raise self.error("character value is too large")
            return _literal(chr(number)), False
        if named := self.take(_PROPERTY):
            if re.fullmatch(r".\{\^?X(an|ps|sp|uc|wd)\}", named[0]):
                raise unsupported(f"'\\{named[0]}' in a regular expression")
            return f"\\{named[0].replace('L&', 'LC')}", True
        letter = self.next()
        if letter.lower() in _SETS:
            return f"[{'^' * letter.isupper()}{_SETS[letter.lower()]}]", True
        if letter == "c" and self.at < len(self.source) and self.source[self.at].isascii():
            return _literal(chr(ord(self.next().upper()) ^ 64)), False
        if not letter:
            raise self.error("\\ at end of pattern")
        if letter in "clpuLNPU":
            raise self.error(f"\\{letter} is not allowed")
        return _literal(_CONTROLS.get(letter, letter)), False

    def bracketed(self) -> str:
        if edge := self.take(_WORD_EDGE):
            return _OUTSIDE_SETS["b"] + (f"(?={_WORD})" if edge[1] == "<" else f"(?<={_WORD})")
        if _POSIX_NAME.match(self.source, self.at - 1):
            self.at -= 1
            raise self.error("POSIX named classes are supported only within a class")
        negation = self.next() if self.source.startswith("^", self.at) else ""
        characters, sets = "", ""
        can_start_range = in_range = False
        while not (self.source.startswith("]", self.at) and (characters or sets)):
            if can_start_range and re.match(r"-[^]]", self.source[self.at : self.at + 2]):
                characters += self.next()
                can_start_range, in_range = False, True
            member, is_set = self.member()
            if is_set and in_range:
                raise self.error("invalid range in character class")
            characters, sets = characters + member * (not is_set), sets + member * is_set
            if member:
                can_start_range, in_range = not is_set and not in_range, False
        self.at += 1
        if "i" not in self.switches or not characters:
            return f"[{negation}{characters}{sets}]"
        # Case is ignored in the characters alone.
        either = f"(?i:[{characters}])" + f"|[{sets}]" * bool(sets)
        return f"(?:(?!{either})(?s:.))" if negation else f"(?:{either})"

    def member(self) -> tuple[str, bool]:
        if quoted := self.take(_QUOTED):
            return _literal(quoted[1]), False
        if posix := self.take(_POSIX_NAME):
            name = "alpha" if "i" in self.switches and posix[2] in ("upper", "lower") else posix[2]
            if name not in _POSIX:
                raise self.error("unknown POSIX class name")
            return f"[{posix[1]}{_POSIX[name]}]", True
        if not (character := self.next()):
            raise self.error("missing terminating ] for character class")
        if character == "\\" and self.source.startswith("E", self.at):
            self.at += 1
            return "", False
        return self.escaped() if character == "\\" else (_literal(character), False)


@lru_cache(maxsize=512)
def compile_pattern(source: str, flags: int, has_word_boundaries: bool, caller: str) -> Pattern:
    """`flags` are those of `re`. In single-quoted patterns, `\\b` is a backspace instead."""
    respelling = _Respelling(source, flags, has_word_boundaries, caller)
    try:
        # Version 1 has sets within sets. Without -f, it would let "ss" match "ß".
        return Pattern(regex.compile(f"(?V1-f){respelling.whole()}"), respelling.names)
    except regex.error as error:
        respelling.at = min(max((error.pos or 0) - len("(?V1-f)"), 0), len(source))
        raise respelling.error(error.msg) from None
    except (OverflowError, RecursionError, ValueError):
        raise respelling.error("regular expression is too large") from None
