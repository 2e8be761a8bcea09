"""The last line of a written file, which tells whether anyone has edited it."""

from __future__ import annotations

import linecache
import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

_SEAL = "# Written by pyoctlike translate, which replaces it only while unedited ({:08x}).\n"


def sealed(text: str) -> str:
    return f"{text}\n{_SEAL.format(zlib.crc32(text.encode()))}"


def is_unedited(path: Path) -> bool:
    text = path.read_text(encoding="utf-8", errors="replace")
    return text == sealed(text[: max(text.rfind("\n#"), 0)])


def is_written_file(path: str) -> bool:
    """Whether it came from `translate`, edited since or not."""
    return any(line.startswith(_SEAL.partition("(")[0]) for line in linecache.getlines(path))
