"""The test blocks of a file, and what each expects. Only lines that start with `%!` are read."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pyoctlike.values import decode, encode


class Kind(StrEnum):
    ASSERTION = "assertions"
    TEST = "tests"
    ERROR = "errors"
    WARNING = "warnings"
    SHARED = "shared"
    FUNCTION = "function"
    DEMO = "demo"
    UNKNOWN = "unknown"


COUNTED_KINDS = (Kind.ASSERTION, Kind.TEST, Kind.ERROR, Kind.WARNING)
BLOCK_FUNCTION = "block__"
_BUG_NUMBER = re.compile(r"\A\s*<([^>\n]*)>")
_EXPECTATION = re.compile(r"\s*(?:<([^>]*)>|id=(\S+))?(.*)", re.DOTALL)


class Outcome(NamedTuple):
    """The error that a block raised, or else its last warning."""

    raised: bool
    identifier: str
    message: str


@dataclass(frozen=True, eq=False)
class Block:
    kind: Kind
    line: int
    # As it is written, without the `%!`.
    text: str
    code: str
    # What an error or a warning must match.
    pattern: str = ""
    identifier: str = ""
    shared: tuple[str, ...] = ()
    # What `testif` asks of Octave's build, and of the system that it runs on.
    features: tuple[str, ...] = ()
    condition: str = ""
    # A bug's number excuses a failure, as `xtest` does, unless a star marks the bug as fixed.
    bug: str = ""
    may_fail: bool = False

    @property
    def key(self) -> str:
        """Names the block without quoting it, wherever in its file it moves."""
        return hashlib.sha256(encode(self.pattern + self.code)).hexdigest()[:6]

    @property
    def defined(self) -> list[str]:
        """The name of the function that it defines, if it does."""
        return re.findall(r"\Afunction\b(?:[^=(\n]*=)?\s*(\w+)", self.code)

    def definition_and_call(self, shared: tuple[str, ...]) -> tuple[str, str]:
        """A block runs as a function, which takes the shared variables and gives them back."""
        if self.kind == Kind.FUNCTION:
            return self.code, ";"
        names = ", ".join(shared)
        keeps = shared and self.kind not in (Kind.ERROR, Kind.WARNING)
        call = f"[{names}] = " * bool(keeps) + f"{BLOCK_FUNCTION}({names})"
        return f"function {call}\n{self.code}\nendfunction", f"{call};"

    def has_expected_words(self, outcome: Outcome) -> bool:
        """As in Octave, the pattern sees what follows the first "error:" or "warning:"."""
        import regex

        if self.identifier and self.identifier != outcome.identifier:
            return False
        words = outcome.message.split("error:" if outcome.raised else "warning:", 1)[-1].strip()
        try:
            return bool(regex.search(self.pattern, words, regex.DOTALL))
        except regex.error:
            return False


def read_blocks(path: Path) -> list[Block]:
    texts: list[tuple[int, list[str]]] = []
    for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if line.startswith(b"%!"):
            text = decode(line[2:])
            if text[:1].strip():
                texts.append((number, [text]))
            elif texts:
                texts[-1][1].append(text)
    blocks = (_block(number, "\n".join(lines).rstrip()) for number, lines in texts)
    return [block for block in blocks if block]


def _block(line: int, text: str) -> Block | None:
    rest = re.sub(r"\A[a-z]*", "", text)
    word = text[: len(text) - len(rest)]
    heading, _, body = rest.partition("\n")
    heading = re.split("[#%]", heading)[0]
    bug, code = "".join(_BUG_NUMBER.findall(rest)), _BUG_NUMBER.sub("", rest)
    made = partial(Block, line=line, text=text)
    match word:
        case "assert" | "fail":
            return made(
                Kind.ASSERTION if word == "assert" else Kind.TEST, code=word + code, bug=bug
            )
        case "test" | "xtest":
            return made(Kind.TEST, code=code, bug=bug, may_fail=word == "xtest")
        case "testif":
            [(heading, bug)] = re.findall(r"\A(.*?)(?:<(\*?\w+)>)?\s*\Z", heading)
            features, _, condition = heading.partition(";")
            needed = tuple(re.findall(r"\w+", features))
            return made(Kind.TEST, code=body, features=needed, condition=condition.strip(), bug=bug)
        case "error" | "warning":
            [(pattern, identifier, code)] = _EXPECTATION.findall(rest)[:1]
            kind = Kind.ERROR if word == "error" else Kind.WARNING
            return made(kind, code=code, pattern=pattern, identifier=identifier)
        case "shared":
            return made(Kind.SHARED, code=body, shared=tuple(re.findall(r"\w+", heading)))
        case "function":
            body = text.removesuffix("endfunction").rstrip()
            return made(Kind.FUNCTION, code=f"{body}\nendfunction")
        case "demo":
            return made(Kind.DEMO, code=rest)
    is_inert = word == "endfunction" or text.startswith("#")
    return None if is_inert else made(Kind.UNKNOWN, code="")
