"""The test blocks of a file. Only lines that start with `%!` are read."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pyoctlike.harness.snapshot import bytes_from, text_from


class Kind(StrEnum):
    ASSERTION = "assertions"
    TEST = "tests"
    ERROR = "errors"
    WARNING = "warnings"
    SHARED = "shared"
    FUNCTION = "function"


COUNTED_KINDS = (Kind.ASSERTION, Kind.TEST, Kind.ERROR, Kind.WARNING)
_BUG_NUMBER = re.compile(r"\A\s*<[^>\n]*>")
_EXPECTATION = re.compile(r"\s*(?:<([^>]*)>|id=(\S+))?(.*)", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Block:
    kind: Kind
    line: int
    code: str
    # What an error or a warning must match.
    pattern: str = ""
    identifier: str = ""
    shared: tuple[str, ...] = ()
    # Whether `testif` ties it to the system that it runs on.
    is_conditional: bool = False

    @property
    def key(self) -> str:
        """Names the block without quoting it, wherever in its file it moves."""
        return hashlib.sha256(bytes_from(self.pattern + self.code)).hexdigest()[:6]


def read_blocks(path: Path) -> list[Block]:
    texts: list[tuple[int, list[str]]] = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if line.startswith(b"%!"):
            text = text_from(line[2:])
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
    match word:
        case "assert":
            return Block(Kind.ASSERTION, line, word + _BUG_NUMBER.sub("", rest))
        case "fail":
            return Block(Kind.TEST, line, word + _BUG_NUMBER.sub("", rest))
        case "test" | "xtest":
            return Block(Kind.TEST, line, _BUG_NUMBER.sub("", rest))
        case "testif":
            return Block(Kind.TEST, line, body, is_conditional=";" in heading)
        case "error" | "warning":
            [(pattern, identifier, code)] = _EXPECTATION.findall(rest)[:1]
            kind = Kind.ERROR if word == "error" else Kind.WARNING
            return Block(kind, line, code, pattern, identifier)
        case "shared":
            return Block(Kind.SHARED, line, body, shared=tuple(re.findall(r"\w+", heading)))
        case "function":
            body = text.removesuffix("endfunction").rstrip()
            return Block(Kind.FUNCTION, line, f"{body}\nendfunction")
    return None  # A demonstration, a comment, or the end of a function.
