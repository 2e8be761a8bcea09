"""Lines of Python, each with the Octave line that it came from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pyoctlike.backends.layout import wrap
from pyoctlike.backends.literals import comment_text
from pyoctlike.syntax import tree as t

WIDTH = 88
INDENT = 4


class Lines:
    def __init__(self, indent: int = 0) -> None:
        self.texts: list[str] = []
        self.origins: list[int] = []
        self.indent = indent
        self._statements = 0

    def raw(self, text: str, origin: int = 0) -> None:
        self.texts.append(" " * self.indent + text if text else "")
        self.origins.append(origin)

    def comments(self, comments: Sequence[t.Comment]) -> None:
        for comment in comments:
            self.raw(comment_text(comment.text), comment.line)

    def blank(self, origin: int = 0) -> None:
        """An empty line, unless there is one already or a block has only just opened."""
        if self.texts and self.texts[-1] and not self._has_just_opened():
            self.raw("", origin)

    def _has_just_opened(self) -> bool:
        last = self.texts[-1]
        return bool(last) and len(last) - len(last.lstrip()) < self.indent

    def gap(self, count: int) -> None:
        """Exactly `count` empty lines, unless nothing comes before."""
        self.trim()
        for _ in range(count if self.texts else 0):
            self.raw("")

    def trim(self) -> None:
        while self.texts and not self.texts[-1]:
            self.texts.pop()
            self.origins.pop()

    def statement(self, code: str, origin: int, comments: Sequence[str] = ()) -> None:
        """A comment stays on the line if it fits there, and goes above otherwise."""
        physical = wrap(code, self.indent, WIDTH)
        remarks = [comment_text(comment) for comment in comments]
        if len(remarks) == 1 == len(physical) and len(physical[0]) + len(remarks[0]) + 2 <= WIDTH:
            physical = [f"{physical[0]}  {remarks.pop()}"]
        for remark in remarks:
            self.raw(remark, origin)
        self.texts += physical
        self.origins += [origin] * len(physical)
        self._statements += 1

    @contextmanager
    def block(self, header: str, origin: int, comments: Sequence[str] = ()) -> Iterator[None]:
        self.statement(header, origin, comments)
        before = self._statements
        self.indent += INDENT
        yield
        self.trim()
        if self._statements == before:
            self.statement("pass", origin)
        self.indent -= INDENT

    def extend(self, other: Lines) -> None:
        self.texts += other.texts
        self.origins += other.origins
        self._statements += other._statements
