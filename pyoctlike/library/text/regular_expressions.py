"""Regular expressions"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from operator import eq, methodcaller
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import (
    TEXTS,
    as_text,
    cell_of,
    cell_of_rows,
    first_row,
    positions,
    string,
)
from pyoctlike.library.text.matches import Match, all_matches, matches_in, pieces_between
from pyoctlike.library.text.patterns import Pattern, compile_pattern
from pyoctlike.values import (
    EMPTY,
    Cell,
    DoubleQuoted,
    OctaveError,
    Text,
    Value,
    decode,
    elements,
    encode,
    from_array,
    struct_array,
)

_OUTPUTS = ("start", "end", "tokenextents", "match", "tokens", "names", "split")
_FLAGS = {
    "ignorecase": ("matchcase", re.IGNORECASE),
    "lineanchors": ("stringanchors", re.MULTILINE),
    "dotall": ("dotexceptnewline", re.DOTALL),
    "freespacing": ("literalspacing", re.VERBOSE),
}
_CLEARED = dict(_FLAGS.values())


class Options(NamedTuple):
    flags: int
    is_once: bool
    keeps_empty: bool
    outputs: tuple[str, ...]


@lru_cache(maxsize=256)
def _options(words: tuple[str, ...], caller: str) -> Options:
    # Octave reads only the start of an output's name, so "matches" is "match".
    words = tuple(
        word if word in _CLEARED else next(filter(word.startswith, _OUTPUTS), word)
        for word in words
    )
    flags = int(re.DOTALL | (re.IGNORECASE if caller == "regexpi" else 0))
    keeps_empty = False
    for word in words:
        if word in _FLAGS:
            flags |= int(_FLAGS[word][1])
        elif word in _CLEARED:
            flags &= ~int(_CLEARED[word])
        elif word in ("emptymatch", "noemptymatch"):
            keeps_empty = word == "emptymatch"
        elif word in ("warnings", "tokenize") and caller == "regexprep":
            pass  # They ask for what is done anyway.
        elif word not in (*_OUTPUTS, "once"):
            raise OctaveError(f"{caller}: unrecognized option")
    chosen = [word for word in words if word in _OUTPUTS]
    outputs = (*chosen, *(name for name in _OUTPUTS if name not in chosen))
    return Options(flags, "once" in words, keeps_empty, outputs)


def _read_options(options: Sequence[Value], caller: str) -> Options:
    if not all(isinstance(option, Text) for option in options):
        raise OctaveError(f"{caller}: optional arguments must be strings")
    return _options(tuple([str(option).lower() for option in options]), caller)


def _subject_text(subject: Value, caller: str) -> str:
    try:
        if type(subject) in TEXTS and len(subject.array) == 1:
            return subject.array.tobytes("F").decode()
        return first_row(as_text(subject, caller)).decode()
    except UnicodeDecodeError:
        raise OctaveError(f"{caller}: the input string is invalid UTF-8") from None


def _compiled(pattern: Value, options: Options, caller: str) -> Pattern:
    source = decode(first_row(as_text(pattern, caller)))
    return compile_pattern(source, options.flags, type(pattern) is DoubleQuoted, caller)


def _search(text: str, pattern: Pattern, options: Options) -> list[Match]:
    if options.is_once:
        return list(islice(matches_in(pattern.regex, text, options.keeps_empty), 1))
    return all_matches(pattern.regex, text, options.keeps_empty)


def _token_spans(match: Match) -> list[tuple[int, int]]:
    """Groups that took no part make no token, nor does one that spans the same as the last."""
    spans = match.regs
    return [
        span
        for at, span in enumerate(spans[1:], 1)
        if span[0] >= 0 and (at == 1 or span != spans[at - 1])
    ]


def _groups_are_tokens(found: list[Match], count: int) -> bool:
    """Whether `_token_spans` leaves out no group of any match."""
    last: list[tuple[int, int]] = []
    for group in range(1, count + 1):
        spans = list(map(methodcaller("span", group), found))
        if (-1, -1) in spans or any(map(eq, spans, last)):
            return False
        last = spans
    return True


class _Results:
    """The outputs of `regexp`, each made only if it is asked for."""

    def __init__(self, subject: Value, pattern: Value, options: Options, caller: str) -> None:
        self.text = _subject_text(subject, caller)
        self.pattern = _compiled(pattern, options, caller)
        self.found = _search(self.text, self.pattern, options)
        self.is_once = options.is_once
        self.offsets: Sequence[int] = range(len(self.text) + 1)
        if not self.text.isascii():
            self.offsets = list(accumulate((len(each.encode()) for each in self.text), initial=0))

    def _each(self, result: Callable[[Match], Value], nothing: Value) -> Value:
        if self.is_once:
            return result(self.found[0]) if self.found else nothing
        return cell_of(map(result, self.found))

    def _row(self, numbers: list[int]) -> Value:
        return positions(numbers) if numbers or self.is_once else from_array(np.zeros((1, 0)))

    def start(self) -> Value:
        return self._row([self.offsets[match.start()] + 1 for match in self.found])

    def end(self) -> Value:
        return self._row([self.offsets[match.end()] for match in self.found])

    def tokenextents(self) -> Value:
        def extents(match: Match) -> Value:
            rows = [(self.offsets[a] + 1, self.offsets[b]) for a, b in _token_spans(match)]
            return from_array(np.array(rows, np.float64).reshape(-1, 2))

        return self._each(extents, EMPTY)

    def match(self) -> Value:
        return self._each(lambda match: Text(match[0]), Text())

    def tokens(self) -> Value:
        def texts(match: Match) -> Value:
            tokens = [Text(self.text[a:b]) for a, b in _token_spans(match)]
            column = (len(tokens), 1) if tokens else (0, 0)
            return cell_of(tokens, column if self.is_once else None)

        return self._each(texts, Cell())

    def names(self) -> Value:
        names = self.pattern.names
        records = [
            {
                name: Text(next(filter(None, map(match.group, groups)), ""))
                for name, groups in names.items()
            }
            for match in self.found
        ]
        return struct_array(records, (1, len(records)) if records else (0, 0), list(names))

    def split(self) -> Value:
        pieces = list(map(Text, pieces_between(self.found, self.text)))
        return pieces[0] if self.is_once and not self.found else cell_of(pieces)


def _regexp(subject: Value, pattern: Value, options: Options, count: int, caller: str) -> Any:
    cells = [each for each in (subject, pattern) if isinstance(each, Cell)]
    if not cells:
        results = _Results(subject, pattern, options, caller)
        return tuple([getattr(results, name)() for name in options.outputs[:count]])
    shapes = {cell.array.shape for cell in cells} - {(1, 1)}
    if len(shapes) > 1:
        raise OctaveError(f"{caller}: cell array arguments must be scalar or equal size")
    shape = shapes.pop() if shapes else (1, 1)
    subjects, patterns = (_repeated(each, int(np.prod(shape))) for each in (subject, pattern))
    answers = [
        _regexp(*pair, options, count, caller) for pair in zip(subjects, patterns, strict=True)
    ]
    wanted = range(min(count, len(options.outputs)))
    return tuple(cell_of((answer[at] for answer in answers), shape) for at in wanted)


def _repeated(value: Value, count: int) -> list[Value]:
    items = elements(value) if isinstance(value, Cell) else [value]
    return items * count if len(items) == 1 else items


@builtin
def regexp(s: Value, pattern: Value, *options: Value, nargout: int) -> Result:
    """[start, end, tokenExtents, match, tokens, names, split] = regexp(s, pattern, ...): a search.

    An option that names an output brings it forward. The others are "once", "ignorecase",
    "lineanchors", "dotexceptnewline", "freespacing", "emptymatch" and their opposites.
    The syntax is PCRE's. Callouts, the X properties, tests for recursion, the switch J, single
    bytes and all verbs but FAIL, PRUNE and SKIP are refused by name.
    """
    return _regexp(s, pattern, _read_options(options, "regexp"), nargout or 1, "regexp")


@builtin
def regexpi(s: Value, pattern: Value, *options: Value, nargout: int) -> Result:
    """regexpi(s, pattern, ...): as `regexp`, but case is ignored."""
    return _regexp(s, pattern, _read_options(options, "regexpi"), nargout or 1, "regexpi")


_DOUBLE_QUOTED_PART = re.compile(r"\$([0-9])|\\([\\$])")
_SINGLE_QUOTED_PART = re.compile(
    r"\$([0-9])|\\(?:o?([0-7]{1,3})|o\{([0-7]{1,3})\}|x([0-9a-fA-F]{1,2})|x\{([0-9a-fA-F]{1,2})\}|(.))",
    re.DOTALL,
)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


@lru_cache(maxsize=512)
def _replacement(source: str, has_escapes: bool) -> list[str | int]:
    """Text and token numbers in turn."""
    parts: list[Any] = [""]
    done = 0
    for match in (_SINGLE_QUOTED_PART if has_escapes else _DOUBLE_QUOTED_PART).finditer(source):
        parts[-1] += source[done : match.start()]
        done, kind = match.end(), match.lastindex or 0
        if kind == 1:
            parts += [int(match[1]), ""]
        elif kind == match.re.groups:
            parts[-1] += _CONTROLS.get(match[kind], match[kind])
        else:
            parts[-1] += decode(bytes([int(match[kind], 8 if kind < 4 else 16) % 256]))
    parts[-1] += source[done:]
    return parts


def _replace(text: str, pattern: Pattern, parts: list[str | int], options: Options) -> str:
    if not (found := _search(text, pattern, options)):
        return text
    pieces = pieces_between(found, text)
    if len(parts) == 1:
        return str(parts[0]).join(pieces)
    are_groups = len(found) > 8 and _groups_are_tokens(found, pattern.regex.groups)
    result = [pieces[0]]
    for match, piece in zip(found, pieces[1:], strict=True):
        if are_groups:
            tokens = (match[0], *match.groups())
        else:
            tokens = (match[0], *[text[a:b] for a, b in _token_spans(match)])
        for part in parts:
            result.append(
                part if isinstance(part, str) else tokens[part] if part < len(tokens) else ""
            )
        result.append(piece)
    return "".join(result)


@builtin(numpy="regexprep")
def regexprep(s: Value, pattern: Value, replacement: Value, *options: Value) -> Value:
    """regexprep(s, pattern, replacement, ...): s with each match replaced; `$1` is the first token.

    A cell of patterns is applied in order. The options are those of `regexp`.
    """
    chosen = _read_options(options, "regexprep")
    patterns = _repeated(pattern, 1)
    replacements = _repeated(replacement, len(patterns))
    if len(patterns) != 1 and len(replacements) != len(patterns):
        raise OctaveError("regexprep: inconsistent cell array dimensions")
    steps = [
        (
            _compiled(each, chosen, "regexprep"),
            _replacement(
                decode(first_row(as_text(new, "regexprep"))), type(new) is not DoubleQuoted
            ),
        )
        for each, new in zip(patterns, replacements, strict=False)
    ]

    def replace(subject: Value) -> bytes:
        text = _subject_text(subject, "regexprep")
        for compiled, parts in steps:
            text = _replace(text, compiled, parts, chosen)
        return encode(text)

    if not isinstance(s, Cell):
        replaced = replace(s)
        return string(replaced) if steps else s
    texts = list(map(replace, elements(s)))
    return cell_of_rows(texts, string, s.array.shape) if steps else s


@builtin
def regexptranslate(operation: Value, s: Value) -> str:
    """regexptranslate("escape", s), regexptranslate("wildcard", s): text as a pattern."""
    kind = text_argument(operation, "regexptranslate", "operation OP").lower()
    text = text_argument(s, "regexptranslate", "S")
    if kind == "escape":
        return re.sub(r"[][(){}.*+?^$|\\]", r"\\\g<0>", text)
    if kind == "wildcard":
        return text.replace(".", "\\.").replace("*", ".*").replace("?", ".")
    raise OctaveError("regexptranslate: invalid operation OP")
