"""Breaking a long line of Python into short ones, in black's manner."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_STEP = 4
_TOKEN = re.compile(
    r"""[a-zA-Z]{0,2} (?: '''(?:[^\\]|\\.)*?''' | \"\"\"(?:[^\\]|\\.)*?\"\"\"
                        | '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )
      | \.?\d (?:[eE][-+]|[\w.])*+ | \w+
      | (?:\*\*|//|<<|>>|[-+*/%@&|^<>=!:])=? (?<!-(?=>)) | -> | \S""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?\.?\d(?:[eE][-+]|[\w.])*+,?")
_TABLE = re.compile(r"([^=]+ = mat\()\[((?:[-+\w.]++(?:, |\], \[))*+[-+\w.]++)\]\)")
_LONG_TABLE = 2000
_COMPREHENSION, _COMMA, _TERNARY = range(3)
_OPERATORS = "if else, or, and, < <= == != >= > in is not, |, ^, &, << >>, + -, * / // % @, **"
_LEVELS = {
    operator: level
    for level, operators in enumerate(_OPERATORS.split(","), start=_TERNARY)
    for operator in operators.split()
}
# Between strings that stand side by side.
_STRINGS = max(_LEVELS.values()) + 1
_QUOTES = "'\""
_ASSIGNMENTS = frozenset(f"{sign}=" for sign in ["", *"+-*/%@&|^", "**", "//", "<<", ">>"])
_NOT_VALUES = frozenset(keyword.kwlist) - {"True", "False", "None"}
# After these words, parentheses would be wrong or would change the meaning.
_BRACKETS_ONLY = _NOT_VALUES - {"return", "from", "lambda", "not", "await"} | {"@"}


def wrap(line: str, indent: int, width: int = 88) -> list[str]:
    """The physical lines for one logical `line` that has no comment and no indentation.

    A line stays too long only where it holds nothing to break, such as one long string.
    """
    if indent + len(line) <= width:
        return [" " * indent + _joined_strings(line)]
    if len(line) > _LONG_TABLE and (table := _TABLE.fullmatch(line)):
        if indent + len(table[1]) <= width:
            return _table(table[1], table[2], indent, width)
    return [_joined_strings(each) for each in _Layout(line, width).lines(indent)]


def _table(head: str, rows: str, indent: int, width: int) -> list[str]:
    """A row a line, or on lines of its own. Millions of numbers cannot be tokens."""
    lines, margin = [" " * indent + head], " " * (indent + _STEP)
    filled = re.compile(rf"\S.{{0,{max(width - indent - 2 * _STEP - 2, 0)}}},|[^ ]+")
    for row in rows.split("], ["):
        if len(margin) + len(row) + 3 <= width:
            lines.append(f"{margin}[{row}],")
        else:
            parts = (margin + " " * _STEP + each for each in filled.findall(f"{row},"))
            lines += [f"{margin}[", *parts, f"{margin}],"]
    return [*lines, " " * indent + ")"]


def _joined_strings(line: str) -> str:
    """Plain strings that stand side by side on one line become one."""
    if '" "' not in line:
        return line
    for left, right in reversed(list(pairwise(_TOKEN.finditer(line)))):
        if left[0][0] == '"' == right[0][0] and not left[0].startswith('"""'):
            line = line[: left.end() - 1] + line[right.start() + 1 :]
    return line


@dataclass(slots=True)
class _Span:
    """The tokens from `first` up to `stop`, and text that is added around them."""

    first: int
    stop: int
    indent: int
    prefix: str = ""
    suffix: str = ""
    # Inside brackets a line may break at operators; elsewhere only by opening a bracket.
    enclosed: bool = False
    # All that a pair of brackets holds, so that it may be split at commas and gain a last one.
    whole: bool = False
    explode: bool = False


class _Layout:
    def __init__(self, line: str, width: int) -> None:
        self.line = line
        self.width = width
        matches = list(_TOKEN.finditer(line))
        self.tokens = [match[0] for match in matches]
        self.starts = [match.start() for match in matches]
        self.ends = [match.end() for match in matches]
        self.closings: dict[int, int] = {}
        openings = []
        for index, token in enumerate(self.tokens):
            if token in ("(", "[", "{"):
                openings.append(index)
            elif token in (")", "]", "}"):
                self.closings[openings.pop()] = index

    def lines(self, indent: int) -> list[str]:
        lines: list[str] = []
        waiting = self._statement(_Span(0, len(self.tokens), indent))[::-1]
        while waiting:
            span = waiting.pop()
            parts = self._split(span) if span.explode or not self._fits(span) else None
            if parts:
                waiting += reversed(parts)
            else:
                text = self._text(span.first, span.stop)
                lines.append(" " * span.indent + span.prefix + text + span.suffix)
        return lines

    def _text(self, first: int, stop: int) -> str:
        return self.line[self.starts[first] : self.ends[stop - 1]] if first < stop else ""

    def _fits(self, span: _Span) -> bool:
        length = self.ends[span.stop - 1] - self.starts[span.first] if span.first < span.stop else 0
        return span.indent + len(span.prefix) + length + len(span.suffix) <= self.width

    def _outermost(self, first: int, stop: int) -> Iterator[int]:
        """The tokens that no bracket in this range holds; of a pair of brackets, the first."""
        while first < stop:
            yield first
            first = self.closings.get(first, first) + 1

    def _follows_value(self, index: int) -> bool:
        before = self.tokens[index - 1] if index else "("
        return (before[-1].isalnum() or before[-1] in "_.)]}'\"") and before not in _NOT_VALUES

    # Statements: where parentheses may be added

    def _statement(self, line: _Span) -> list[_Span]:
        if message := self._around_message(line):
            return message
        value = self._value_range()
        if value is None:
            return [line]
        first, stop = value
        indent = line.indent
        lines = []
        head = _Span(0, first, indent, suffix=" (" if first else "(")
        if first and self.tokens[first - 1] == "=" and not self._fits(head):
            targets = self._target_list(first - 1, indent)
            if targets is None:
                return [line]
            lines = targets
            line = _Span(first - 1, line.stop, indent, prefix=") ")
            head = _Span(first - 1, first, indent, prefix=") ", suffix=" (")
            if self._fits(line):
                return [*lines, line]
        level, cuts = self._delimiters(_Span(first, stop, indent, whole=True))
        body = _Span(
            first, stop, indent + _STEP, enclosed=True, whole=True, explode=level == _COMMA
        )
        if self.tokens[0] == "from" and not cuts:
            body.suffix = ","
        if len(cuts) == 1 and level not in (_COMMA, _STRINGS):
            # One operator gets no parentheses of its own if the last bracket can open instead.
            last = [*self._outermost(first, stop)][-1]
            if last + 1 < self.closings.get(last, 0) and self._head_fits(line, last):
                return lines + self._open(line, last)
            # Nor if its left side starts with a parenthesis, and the rest fits after a bracket.
            opening = self._bracket_to_open(line, first) if self.tokens[first] == "(" else None
            if opening is not None and self._head_fits(line, opening):
                parts = self._open(line, opening)
                if self._fits(parts[-1]):
                    return lines + parts
        if not cuts and self.tokens[0] != "from":
            opening = self._bracket_to_open(line, first)
            if opening is not None and (self._head_fits(line, opening) or not self._fits(body)):
                return lines + self._open(line, opening)
            if not self._fits(body):
                return [*lines, line]
        return [*lines, head, body, _Span(stop, line.stop, indent, prefix=")")]

    def _around_message(self, line: _Span) -> list[_Span] | None:
        """An `assert` keeps its test whole if it can, and breaks its message."""
        commas = [each for each in self._outermost(0, line.stop) if self.tokens[each] == ","]
        if self.tokens[:1] != ["assert"] or not commas:
            return None
        head = _Span(0, commas[0] + 1, line.indent, suffix=" (")
        body = _Span(head.stop, line.stop, line.indent + _STEP, enclosed=True)
        tail = _Span(line.stop, line.stop, line.indent, prefix=")")
        return [head, body, tail] if self._fits(head) else None

    def _value_range(self) -> tuple[int, int] | None:
        """The tokens of the statement that could stand in parentheses, if any."""
        tokens, stop = self.tokens, len(self.tokens)
        if not tokens:
            return None
        outermost = list(self._outermost(0, stop))
        words = [tokens[index] for index in outermost]
        if tokens[-1] == ":" and tokens[0] in ("if", "elif", "while", "match", "for", "case"):
            marker = {"for": "in", "case": "if"}.get(tokens[0])
            return (outermost[words.index(marker)] + 1 if marker in words else 1), stop - 1
        if tokens[0] in _BRACKETS_ONLY or ";" in words or tokens[-1] in (":", "*"):
            return None
        if tokens[0] == "from":
            return None if tokens[-1] == ")" else (tokens.index("import") + 1, stop)
        first = 1 if tokens[0] == "return" else 0
        for index, word in zip(outermost, words, strict=True):
            if word == "lambda":
                break
            if word in _ASSIGNMENTS:
                first = index + 1
        return (first, stop) if first < stop else None

    def _target_list(self, stop: int, indent: int) -> list[_Span] | None:
        """The lines of `a, b` in `a, b = value` up to the closing parenthesis, if it has commas."""
        words = {self.tokens[index] for index in self._outermost(0, stop)}
        if "," not in words or "=" in words:
            return None
        targets = _Span(0, stop, indent + _STEP, enclosed=True, whole=True, explode=True)
        return [_Span(0, 0, indent, prefix="("), targets]

    # Spans: at delimiters if possible, else at brackets

    def _split(self, span: _Span) -> list[_Span] | None:
        if span.enclosed:
            level, cuts = self._delimiters(span)
            if (
                cuts
                and level not in (_COMMA, _COMPREHENSION)
                and self.tokens[span.first] == "lambda"
            ):
                return self._around_lambda_body(span)
            if cuts:
                return self._at_delimiters(span, level, cuts)
        opening = self._bracket_to_open(span, span.first)
        return None if opening is None else self._open(span, opening)

    def _around_lambda_body(self, span: _Span) -> list[_Span]:
        outermost = self._outermost(span.first, span.stop)
        first = next(index for index in outermost if self.tokens[index] == ":") + 1
        stop = span.stop - (self.tokens[span.stop - 1] == ",")
        head = _Span(first, first, span.indent, f"{span.prefix}{self._text(span.first, first)} (")
        body = _Span(first, stop, span.indent + _STEP, enclosed=True)
        return [head, body, _Span(stop, span.stop, span.indent, ")", span.suffix)]

    def _delimiters(self, span: _Span) -> tuple[int | None, list[int]]:
        """The loosest kind of delimiter in `span`, and the tokens that would start lines."""
        cuts: dict[int, list[int]] = {}
        lambdas = 0
        in_comprehension = False
        for index in self._outermost(span.first, span.stop):
            token = self.tokens[index]
            if token == "lambda" or lambdas:
                lambdas += (token == "lambda") - (token == ":")
            elif token == "for" or (in_comprehension and token == "if"):
                in_comprehension = True
                if index > span.first:
                    cuts.setdefault(_COMPREHENSION, []).append(index)
            elif token == ",":
                if span.whole and index + 1 < span.stop:
                    cuts.setdefault(_COMMA, []).append(index + 1)
            elif (
                token[-1] in _QUOTES
                and index > span.first
                and self.tokens[index - 1][-1] in _QUOTES
            ):
                cuts.setdefault(_STRINGS, []).append(index)
            elif in_comprehension and token == "in":
                continue
            elif token in _LEVELS and index > span.first and self._follows_value(index):
                cuts.setdefault(_LEVELS[token], []).append(index)
        level = min(cuts, default=None)
        return level, [] if level is None else cuts[level]

    def _at_delimiters(self, span: _Span, level: int | None, cuts: list[int]) -> list[_Span]:
        edges = pairwise([span.first, *cuts, span.stop])
        parts = [_Span(first, stop, span.indent, enclosed=True) for first, stop in edges]
        parts[-1].suffix = span.suffix
        if level != _COMMA:
            return parts
        if self.tokens[span.stop - 1] != ",":
            parts[-1].suffix = ","
        if all(self._is_number(part) for part in parts):
            return self._filled(parts)
        return parts

    def _is_number(self, span: _Span) -> bool:
        return bool(_NUMBER.fullmatch(self.line, self.starts[span.first], self.ends[span.stop - 1]))

    def _filled(self, parts: list[_Span]) -> list[_Span]:
        lines = parts[:1]
        for part in parts[1:]:
            longer = _Span(lines[-1].first, part.stop, part.indent, suffix=part.suffix)
            if self._fits(longer):
                lines[-1] = longer
            else:
                lines.append(part)
        return lines

    def _head_fits(self, span: _Span, opening: int) -> bool:
        return self._fits(_Span(span.first, opening + 1, span.indent, span.prefix))

    def _bracket_to_open(self, span: _Span, first: int) -> int | None:
        """The last bracket from `first` on that opens within the width, or else the first.

        A short subscript is opened only if there is nothing better.
        """
        chosen = None
        for index in self._outermost(first, span.stop):
            if not index + 1 < self.closings.get(index, 0) < span.stop:
                continue
            if chosen is not None and not self._head_fits(span, index):
                break
            if chosen is None or self.closings[index] - index >= min(
                self.closings[chosen] - chosen, 4
            ):
                chosen = index
        return chosen

    def _open(self, span: _Span, opening: int) -> list[_Span]:
        closing = self.closings[opening]
        body = _Span(opening + 1, closing, span.indent + _STEP, enclosed=True, whole=True)
        level, cuts = self._delimiters(body)
        if level == _COMMA:
            is_literal = not self._follows_value(opening)
            has_rows = all(self.tokens[index] == "[" for index in (body.first, *cuts))
            body.explode = is_literal or has_rows
        # The head is finished text, so that it is not broken again.
        head = _Span(
            span.first, span.first, span.indent, span.prefix + self._text(span.first, opening + 1)
        )
        return [head, body, _Span(closing, span.stop, span.indent, suffix=span.suffix)]
