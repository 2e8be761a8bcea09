"""Source text, and errors that point into it."""

from __future__ import annotations

from os import PathLike

_SHOWN_WIDTH = 160


def read_source(path: str | PathLike[str]) -> str:
    """The text of an .m file, whatever its line ends and the encoding of its comments."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


class ParseError(Exception):
    """Text that is not Octave. Lines and columns count from 1."""

    def __init__(
        self, message: str, file: str = "", line: int = 0, column: int = 0, source_line: str = ""
    ) -> None:
        super().__init__(message, file, line, column, source_line)
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.source_line = source_line

    def __str__(self) -> str:
        place = f"line {self.line}, column {self.column}"
        if self.file:
            place = f"{self.file}, {place}"
        offset = max(self.column - 1, 0)
        first = max(0, min(offset - _SHOWN_WIDTH // 2, len(self.source_line) - _SHOWN_WIDTH))
        # A tab becomes one space, so that the caret stands under the right character.
        shown = "".join(
            character if character.isprintable() else " "
            for character in self.source_line[first : first + _SHOWN_WIDTH]
        )
        caret = " " * (offset - first) + "^"
        return f"parse error: {place}: {self.message}\n  {shown}\n  {caret}"
