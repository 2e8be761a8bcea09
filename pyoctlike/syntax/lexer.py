"""Text to tokens.

All that depends on white space is settled here: the commas implied inside brackets, quote against
transpose, and command syntax. The parser sees no spaces.
"""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from dataclasses import dataclass

from pyoctlike.syntax import literals

BLOCK_ENDS = frozenset(
    {"end", "endif", "endfor", "endparfor", "endwhile", "endswitch", "endfunction", "endspmd"}
    | {"end_try_catch", "end_unwind_protect", "endarguments", "endclassdef", "endmethods"}
    | {"endproperties", "endevents", "endenumeration"}
    | {"else", "elseif", "case", "otherwise", "catch", "unwind_protect_cleanup", "until"}
)
KEYWORDS = BLOCK_ENDS | (
    {"if", "for", "parfor", "while", "do", "switch", "try", "unwind_protect", "spmd", "function"}
    | {"break", "continue", "return", "global", "persistent", "classdef", "__FILE__", "__LINE__"}
)

_BEFORE_STATEMENT = frozenset(
    {"\n", ";", ",", "else", "otherwise", "try", "catch", "do"}
    | {"unwind_protect", "unwind_protect_cleanup"}
)
_NEVER_COMMANDS = frozenset({"e", "pi", "I", "i", "J", "j", "Inf", "inf", "NaN", "nan"})
_VALUE_KEYWORDS = frozenset({"index end", "__FILE__", "__LINE__"})
_SPELLINGS = {
    "~": "!", "~=": "!=", ".+": "+", ".-": "-", "**": "^", ".**": ".^",
    ".+=": "+=", ".-=": "-=", "**=": "^=", ".**=": ".^=",
}  # fmt: skip

_SPACE = r"[ \t\f\x1a]"
_OPERATOR = r"(?: \+\+ | -- | && | \|\| | \.?(?:\*\*|[-+*/\\^])=? | [<>=!~&|]=? | [:@?] | \.'? )"
_TOKEN = re.compile(
    rf"""{_SPACE}*+ (?:
        (?P<name> [A-Za-z_][A-Za-z0-9_]* )
      | (?P<separator> [,;] )
      | (?P<opening> [(\[{{] )
      | (?P<closing> [)\]}}] )
      | (?P<newline> (?:[%\#].*)? \n )
      | (?P<number> {literals.NUMBER_PATTERN} )
      | (?P<continuation> (?: \.\.\..* | \\ {_SPACE}*+ (?:[%\#].*)? ) \n )
      | (?P<operator> {_OPERATOR} )
      | (?P<quote> ['"] )
      | (?P<other> . )
    )""",
    re.VERBOSE,
)
# What follows a name at the start of a statement, if that name is a command.
_COMMAND_AHEAD = re.compile(
    rf"""(?: {_SPACE} | \.\.\..*\n )++
    (?! [\n,;%\#()\[\]{{}}] | [=\\](?!=) | \.' | [^\x00-\x7f\w] | \Z
      | (?![.@]{_SPACE}) (?>{_OPERATOR}) {_SPACE} )""",
    re.VERBOSE,
)
_PLAIN_NUMBER = r"[-+]? (?: \d++ \.?+ \d*+ | \.\d++ ) (?: [eE][-+]?\d++ )?+"
_TABLE, _TABLE_WITH_NAMES = (
    re.compile(
        rf"""\[ ( (?: [ \t;\n]++ | [%\#] (?![{{}}]) .*+
          | (?: {element} ) (?= [ \t,;\n\]%\#] ) [ \t]*+ ,?+
        )*+ ) \] (?! {_SPACE}*+ = [^=] )""",
        re.VERBOSE | re.ASCII,
    )
    for element in (_PLAIN_NUMBER, rf"{_PLAIN_NUMBER} | -? [A-Za-z]\w*+")
)
_LONG_TABLE, _LONG_TABLE_WITH_NAMES = 400, 10_000
_NOT_IN_TABLES = KEYWORDS | {"nargin", "nargout"}
_COMMAND_PIECE = re.compile(rf"\.\.\..*\n|{_SPACE}+|\w+|[\s\S]")
_BLOCK_COMMENT_MARK = re.compile(rf"{_SPACE}*+[%#]([{{}}]){_SPACE}*+\n")

# What the innermost open bracket does to white space.
_MATRIX = "matrix"  # spaces part elements, and newlines rows
_PARENTHESES = "parentheses"  # both are ignored
_PARAMETERS = "parameters"  # the same, after an @
_BRACE_INDEX = "brace index"  # spaces are ignored
_HANDLE_BODY = "handle body"  # in a matrix, spaces are ignored until the element ends


@dataclass(slots=True)
class Token:
    """An operator's or keyword's `kind` is its usual spelling.

    The others are name, command, number, string, escaped string, index end, comment, blank, table,
    eof and error, whose `text` is the message. A string's `text` is its value.
    """

    kind: str
    text: str
    line: int
    column: int


class Lexer:
    """Splits text whose every line ends in a line feed."""

    def __init__(self, text: str, packs_numbers: bool = False) -> None:
        self.text = text
        self._packs_numbers = packs_numbers
        self.tokens: list[Token] = []
        # Comments that share a line or a statement with code, as (line, text).
        self.side_comments: deque[tuple[int, str]] = deque()
        self._line = 1
        self._line_start = 0
        self._start = 0
        self._nesting: list[str] = []

    def scan(self) -> list[Token]:
        """All tokens. A fault is the last token, so that the parser can report an earlier one."""
        try:
            self._scan()
        except ValueError as error:
            self._add("error", str(error), self._start)
        else:
            last_line_start = self.text.rfind("\n", 0, -1) + 1
            self.tokens.append(Token("eof", "", self._line - 1, len(self.text) - last_line_start))
        return self.tokens

    def _add(self, kind: str, text: str, start: int) -> None:
        self.tokens.append(Token(kind, text, self._line, start - self._line_start + 1))

    def _scan(self) -> None:
        text, nesting, append, match_token = (
            self.text,
            self._nesting,
            self.tokens.append,
            _TOKEN.match,
        )
        position = 0
        previous = "\n"
        after_value = continued = False
        while match := match_token(text, position):
            group = match.lastgroup or ""
            word = match[group]
            end = match.end()
            self._start = start = end - len(word)
            inside = nesting[-1] if nesting else None
            if (
                inside is _MATRIX
                and after_value
                and (start > position or continued)
                and _starts_element(group, word, text[end : end + 1])
            ):
                self._add(",", ",", start)
                after_value = False
            position = end
            kind = word
            if group == "name":
                after_value = True
                if word in KEYWORDS and previous != ".":
                    kind = "index end" if inside and word == "end" else word
                    after_value = kind in _VALUE_KEYWORDS
                elif (
                    not inside
                    and previous in _BEFORE_STATEMENT
                    and _COMMAND_AHEAD.match(text, end)
                    and word not in _NEVER_COMMANDS
                ):
                    self._add("command", word, start)
                    position = self._command_words(end)
                    previous = "command"
                    continue
                else:
                    kind = "name"
            elif group == "operator":
                kind = _SPELLINGS.get(word, word)
                after_value = after_value and kind in ("++", "--", ".'")
            elif group == "separator":
                if inside is _HANDLE_BODY:
                    self._leave_handle_body()
                after_value = False
            elif word == "[" and self._packs_numbers and (after := self._table(start)):
                position, previous, after_value, continued = after, "]", True, False
                continue
            elif group == "opening":
                if word == "(":
                    nesting.append(_PARAMETERS if previous == "@" else _PARENTHESES)
                else:
                    nesting.append(_BRACE_INDEX if word == "{" and after_value else _MATRIX)
                after_value = False
            elif group == "closing":
                after_value = self._close()
            elif group == "number":
                kind, after_value = "number", True
                if word[-1] == "." and text.startswith("..", end) and text[end + 2] != ".":
                    raise ValueError("put a space between a number and the '...' after it")
            elif group == "newline":
                count = len(self.tokens)
                position = self._end_line(word, start, continued)
                if len(self.tokens) > count:
                    previous, after_value = "\n", False
                continue
            elif group == "continuation":
                self._continue_line(word, end)
                continued = True
                continue
            elif group == "other":
                raise ValueError(_stray_character(word))
            elif word == '"' or not after_value:
                column, line = start - self._line_start + 1, self._line
                value, position = self._string(start)
                previous = "string" if word == "'" else "escaped string"
                append(Token(previous, value, line, column))
                after_value, continued = True, False
                continue
            append(Token(kind, word, self._line, start - self._line_start + 1))
            previous, continued = kind, False

    def _leave_handle_body(self) -> None:
        if self._nesting and self._nesting[-1] is _HANDLE_BODY:
            self._nesting.pop()

    def _close(self) -> bool:
        """Close the innermost bracket, and tell whether that completes a value."""
        self._leave_handle_body()
        nesting = self._nesting
        if not nesting or nesting.pop() is not _PARAMETERS:
            return True
        if nesting and nesting[-1] is _MATRIX:
            nesting.append(_HANDLE_BODY)
        return False

    def _string(self, start: int) -> tuple[str, int]:
        self._start = start
        value, end = literals.string(self.text, start)
        if newlines := self.text.count("\n", start, end):
            self._line += newlines
            self._line_start = self.text.rindex("\n", start, end) + 1
        return value, end

    def _next_line(self, start: int) -> None:
        self._line += 1
        self._line_start = start

    def _continue_line(self, word: str, end: int) -> None:
        remark = word.removeprefix("...").removeprefix("\\").strip()
        if remark:
            self.side_comments.append(
                (self._line, remark[1:] if remark[0] in "%#" else f" {remark}")
            )
        self._next_line(end)

    def _end_line(self, word: str, start: int, continued: bool) -> int:
        """Take a newline and the comment before it, and give the offset at which to go on."""
        end = start + len(word)
        has_comment = word != "\n"
        alone = not self.text[self._line_start : start].strip(" \t\f\x1a")
        between_statements = not self._nesting and (not self.tokens or not continued)
        mark = _BLOCK_COMMENT_MARK.match(word) if has_comment else None
        opens_block = mark is not None and mark[1] == "{"
        if has_comment and not opens_block:
            self._comment(word[1:-1], start, alone and between_statements)
        if alone and between_statements:
            if not has_comment:
                self._add("blank", "", start)
        elif not (alone and has_comment):
            self._leave_handle_body()
            if not self._nesting or self._nesting[-1] in (_MATRIX, _BRACE_INDEX):
                self._add("\n", "\n", start)
                between_statements = not self._nesting
        self._next_line(end)
        return self._block_comment(end, between_statements) if opens_block else end

    def _comment(self, text: str, start: int, is_statement: bool) -> None:
        if is_statement:
            self._add("comment", text, start)
        else:
            self.side_comments.append((self._line, text))

    def _block_comment(self, position: int, between_statements: bool) -> int:
        depth = 1
        while depth and position < len(self.text):
            end = self.text.index("\n", position) + 1
            if mark := _BLOCK_COMMENT_MARK.match(self.text, position):
                depth += 1 if mark[1] == "{" else -1
            if depth:
                self._comment(self.text[position : end - 1], position, between_statements)
            self._next_line(end)
            position = end
        return position

    def _table(self, start: int) -> int:
        """Adds long brackets of plain numbers as one token, and gives the offset after them."""
        found = _TABLE.match(self.text, start)
        if found is None and len(self.text) - start >= _LONG_TABLE_WITH_NAMES:
            found = self._table_with_names(start)
        if found is None or found.end() - start < _LONG_TABLE:
            return 0
        self._add("table", found[1], start)
        if "%" in found[1] or "#" in found[1]:
            for line, text in enumerate(found[1].split("\n"), self._line):
                if comment := re.search("[%#](.*)", text):
                    self.side_comments.append((line, comment[1]))
        if lines := found[1].count("\n"):
            self._line += lines
            self._line_start = self.text.rfind("\n", start, found.end()) + 1
        return found.end()

    def _table_with_names(self, start: int) -> re.Match[str] | None:
        found = _TABLE_WITH_NAMES.match(self.text, start)
        if found is None or found.end() - start < _LONG_TABLE_WITH_NAMES:
            return None
        rows = literals.table_rows(found[1])
        is_even = len(set(map(len, rows))) == 1
        return found if is_even and _NOT_IN_TABLES.isdisjoint(literals.table_names(rows)) else None

    def _command_words(self, position: int) -> int:
        """Add the words of `hold on` as strings, and give the offset at which the command ends."""
        parts: list[str] = []
        place = (0, 0)
        depth = 0
        while True:
            match = _COMMAND_PIECE.match(self.text, position)
            piece = match[0] if match else "\n"
            finished = piece in "\n;%#" or (piece == "," and not depth)
            is_continuation = piece.startswith("...")
            if finished or is_continuation or (piece[0] in " \t\f\x1a" and not depth):
                if word := "".join(parts):
                    self.tokens.append(Token("string", word, *place))
                parts.clear()
                if finished:
                    return position
                position += len(piece)
                if is_continuation:
                    depth = 0
                    self._continue_line(piece, position)
                continue
            if not parts:
                place = (self._line, position - self._line_start + 1)
            if piece in "'\"" and not depth:
                piece, position = self._string(position)
            else:
                depth += (piece in "([{") - (piece in ")]}")
                position += len(piece)
            parts.append(piece)


def _starts_element(group: str, word: str, following: str) -> bool:
    """Whether this token, after a value and a space in a matrix, begins the next element."""
    if group == "operator":
        return word in ("@", "?", "!", "~") or (
            word in ("+", "-", "++", "--") and following not in " \t"
        )
    return group in ("name", "number", "opening", "quote")


def _stray_character(character: str) -> str:
    if character == "\ufffd":
        return "a byte that is not UTF-8 outside comments and strings: save the file as UTF-8"
    if character == "\0":
        return "a NUL byte: this is a binary or UTF-16 file; save it as UTF-8 text"
    if character.isascii() and character.isprintable():
        return f"invalid character '{character}'"
    described = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".rstrip()
    category = unicodedata.category(character)
    if category in ("Pi", "Pf") or character in "´′":
        return f"curly quote ({described}), as pasted from a web page: type ' or \" instead"
    if category in ("Zs", "Cf"):
        return f"non-breaking or invisible space ({described}): type a plain space instead"
    if category == "Pd" or character == "−":
        return f"typographic dash ({described}): type - instead"
    return f"invalid character ({described}) outside comments and strings"
