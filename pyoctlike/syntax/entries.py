"""Telling when the lines that are typed at a prompt are enough to run."""

from __future__ import annotations

from pyoctlike.syntax.lexer import BLOCK_ENDS, Lexer, Token

_OPENS_BLOCK = {"if", "for", "parfor", "while", "do", "switch", "try", "unwind_protect", "spmd"}
_OPENS_BLOCK |= {"function"}
_CLOSES_BLOCK = {word for word in BLOCK_ENDS if word.startswith("end")} | {"until"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ENDS_STATEMENT = ("\n", "comment", "blank")


class Entry:
    """Lines, of which only the last statement is read again as more come.

    A block with a mistake in it still lasts until its `end`, so that no part of it runs alone.
    """

    def __init__(self, text: str = "") -> None:
        self.lines: list[str] = []
        self.open_blocks = 0
        self._open_comments = 0
        self._statement: list[str] = []
        # What the unfinished statement cannot end without.
        self._awaited = ""
        for line in text.splitlines():
            self.add(line)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_complete(self) -> bool:
        return not (self.open_blocks or self._open_comments or self._statement)

    def add(self, line: str) -> None:
        self.lines.append(line)
        if line.strip() in ("%{", "#{"):
            self._open_comments += 1
        elif self._open_comments:
            self._open_comments -= line.strip() in ("%}", "#}")
        else:
            self._statement.append(line)
            if self._awaited in line:
                self._read_statement()

    def _read_statement(self) -> None:
        *tokens, last = Lexer("\n".join([*self._statement, ""])).scan()
        self._awaited = "" if last.kind == "error" else _awaited_bracket(tokens)
        is_continued = bool(tokens) and tokens[-1].kind not in _ENDS_STATEMENT
        if last.kind == "error":
            is_continued = self._ends_inside_text(last)
        if self._awaited or is_continued:
            return
        self._statement.clear()
        if self.open_blocks and [each.text for each in tokens] == ["arguments", "\n"]:
            self.open_blocks += 1
        change = sum((each.kind in _OPENS_BLOCK) - (each.kind in _CLOSES_BLOCK) for each in tokens)
        self.open_blocks = max(0, self.open_blocks + change)

    def _ends_inside_text(self, fault: Token) -> bool:
        """Whether a text in double quotes goes on in the next line, where a quote would end it."""
        last = Lexer("\n".join([*self._statement, '"', ""])).scan()[-1]
        return last.kind != "error" or (last.line, last.column) > (fault.line, fault.column)


def has_code(text: str) -> bool:
    """Whether it is more than comments and blank lines."""
    return any(each.kind not in (*_ENDS_STATEMENT, "eof") for each in Lexer(text + "\n").scan())


def _awaited_bracket(tokens: list[Token]) -> str:
    """What closes the outermost bracket that is open."""
    awaited: list[str] = []
    for token in tokens:
        if token.kind in _CLOSING:
            awaited.append(_CLOSING[token.kind])
        elif token.kind in _CLOSING.values() and (not awaited or awaited.pop() != token.kind):
            return ""
    return awaited[0] if awaited else ""
