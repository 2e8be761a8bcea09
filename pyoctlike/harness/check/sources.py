"""The user's .m files, with our recorders and probes put in. No line changes its number."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from pyoctlike.harness.report import Listing
from pyoctlike.harness.snapshot import bytes_from, text_from
from pyoctlike.syntax import children, parse, tree, walk
from pyoctlike.syntax.lexer import BLOCK_ENDS, Lexer
from pyoctlike.syntax.traversal import Node, root_name

ALL = "*"
ENTRY = "pyoctlike_entry"
_OPENERS = {"if", "for", "parfor", "while", "do", "switch", "try", "unwind_protect", "spmd"}
_CLOSERS = {kind for kind in BLOCK_ENDS if kind.startswith("end")} | {"until"}
_TERMINATORS = BLOCK_ENDS | {";", ",", "\n", "eof", "function"}
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_MAKE_VARIABLES = {"load", "eval"}
_READ_ONLY_SIZES = {"size", "length", "numel", "rows", "columns", "ndims"}

Insertion = tuple[int, str]


@dataclass(frozen=True)
class MFunction:
    """`mentions` holds every name in its body."""

    name: str
    path: Path
    line: int
    last_line: int
    parameters: tuple[str, ...]
    outputs: tuple[str, ...]
    mentions: frozenset[str]

    def parameter(self, index: int) -> str:
        return _nth(self.parameters, index)

    def output(self, index: int) -> str:
        return _nth(self.outputs, index)


@dataclass(frozen=True)
class Site:
    """A place that is probed: after a statement or, if `is_exit`, where a function returns."""

    path: Path
    line: int
    assigns: tuple[str, ...] = ()
    reads: frozenset[str] = frozenset()
    is_exit: bool = False


def quoted(text: object) -> str:
    """Any text as an Octave expression."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda match: f"\\{ord(match[0]):03o}", str(text)) + '"'


def source_text(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", text_from(data).removeprefix("\ufeff").rstrip("\x1a")) + "\n"


class Source:
    """One file. Raises ParseError if it is not Octave."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.text = path, source_text(data)
        self.tree = parse(self.text, path.name)
        self._tokens = Lexer(self.text).scan()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        self._starts = [self._offset(token.line, token.column) for token in self._tokens]
        self._starts[-1] = len(self.text)
        self._depths = list(accumulate(_DEPTH.get(token.kind, 0) for token in self._tokens))
        nodes = [node for node in walk(self.tree) if isinstance(node, tree.Function)]
        self._nodes = {self._function(node): node for node in nodes}
        self.functions = list(self._nodes)
        self._spans = dict(zip(self.functions, self._function_spans(), strict=True))

    def watched(self, numbers: dict[MFunction, int]) -> str:
        """The text, in which each function reports its calls under its number."""
        insertions = []
        for function in self.functions:
            call = f"pyoctlike_call_{numbers[function]}"
            about = f"{numbers[function]}, {_cell(function.parameters)}, nargin, nargout"
            insertions.append(
                (self._after_header(function), f", {call} = pyoctlike_enter({about}); ")
            )
            leave = (
                f", if builtin('exist', '{call}', 'var') && ~isnumeric({call}), "
                f"pyoctlike_leave({call}, {_cell(function.outputs)}); end; "
            )
            insertions += [(self._starts[index], leave) for index in self._exits(function)]
        return self._with(insertions)

    def probed(self, sites: list[Site]) -> str:
        """The text with a probe after each statement. The probes' sites are added to `sites`."""
        return self._with(list(self._probes(self.tree, sites)))

    def entry(self, function: MFunction, sites: list[Site] | None = None) -> str:
        """A function file that gives a handle to `function`, which may be a local one.

        With `sites`, that function is probed, also where it returns.
        """
        insertions: list[Insertion] = []
        if sites is not None:
            insertions += self._probes(self._nodes[function], sites)
            for index in self._exits(function):
                sites.append(Site(self.path, self._tokens[index].line, is_exit=True))
                insertions.append((self._starts[index], f", {_probe(len(sites), [ALL])}"))
        has_end = self._tokens[self._spans[function][1]].kind in _CLOSERS
        pieces, reached = [f"function h = {ENTRY}()\nh = @{function.name};\n" + "end" * has_end], 0
        for first, last in self._spans.values():
            if first >= reached:  # Otherwise it is nested in the one before.
                reached = last
                pieces.append(self._with(insertions, self._starts[first], self._starts[last]))
                pieces.append("end" * has_end)
        return "\n".join(pieces) + "\n"

    def listing(self, function: MFunction, title: str) -> Listing:
        lines = self.text.split("\n")[function.line - 1 : function.last_line]
        return Listing("Octave", title, function.line, tuple(lines))

    def steering(self, function: MFunction) -> frozenset[str]:
        """The names that decide which of a function's statements run."""
        nodes = list(walk(self._nodes[function]))
        heads = [getattr(node, part, None) for node in nodes for part in ("test", "subject")]
        heads += [node.values for node in nodes if isinstance(node, tree.For)]
        return frozenset(name for head in heads if head for name in _values_read(head))

    def constants(self, function: MFunction) -> dict[str, float]:
        """The variables that a function sets to a plain number, as in `degree = 6`."""
        found: dict[str, float] = {}
        for node in walk(self._nodes[function]):
            if isinstance(node, tree.Assignment) and isinstance(node.target, tree.Name):
                if isinstance(node.value, tree.Number):
                    number = float(node.value.value)
                    found[node.target.name] = int(number) if number.is_integer() else number
        return found

    def prefixed(self, names: Container[str], prefix: str) -> Source:
        """The file with a prefix to each use of these names."""
        places = zip(self._starts, self._tokens, strict=True)
        found = [(at, prefix) for at, each in places if each.kind == "name" and each.text in names]
        return Source(self.path, bytes_from(self._with(found)))

    def keeps_state(self, function: MFunction) -> bool:
        return any(isinstance(node, tree.Declare) for node in walk(self._nodes[function]))

    def _function(self, node: tree.Function) -> MFunction:
        named = tree.Name | tree.FunctionHandle
        mentions = frozenset(each.name for each in walk(node) if isinstance(each, named))
        lines = node.line, node.last_line
        return MFunction(
            node.name, self.path, *lines, tuple(node.parameters), tuple(node.outputs), mentions
        )

    def _offset(self, line: int, column: int) -> int:
        return self._line_starts[line - 1] + column - 1

    def _with(self, insertions: Iterable[Insertion], start: int = 0, stop: int = -1) -> str:
        stop = len(self.text) if stop < 0 else stop
        pieces, reached = [], start
        for offset, text in sorted(insertions, key=lambda insertion: insertion[0]):
            if start < offset <= stop:
                pieces += [self.text[reached:offset], text]
                reached = offset
        return "".join([*pieces, self.text[reached:stop]])

    def _function_spans(self) -> list[tuple[int, int]]:
        """For each function, its first token and the one that ends it."""
        if not self.functions:
            return []
        firsts = [at for at, token in enumerate(self._tokens) if token.kind == "function"]
        ends, opened = {}, []
        for at, token in enumerate(self._tokens):
            if token.kind in _OPENERS or token.kind == "function":
                opened.append(at)
            elif token.kind in _CLOSERS and opened:
                ends[opened.pop()] = at
        following = [*firsts[1:], len(self._tokens) - 1]
        return [(at, ends.get(at, after)) for at, after in zip(firsts, following, strict=True)]

    def _after_header(self, function: MFunction) -> int:
        def after_brackets(at: int) -> int:
            return self._depths.index(0, at) + 1

        at = after_brackets(self._spans[function][0] + 1)  # The outputs, or else the name.
        while self._tokens[at].kind in ("=", "."):
            at += 2
        return self._starts[after_brackets(at) if self._tokens[at].kind == "(" else at]

    def _exits(self, function: MFunction) -> list[int]:
        first, last = self._spans[function]
        nested = [span for span in self._spans.values() if first < span[0] < last]
        returns = [at for at in range(first, last) if self._tokens[at].kind == "return"]
        return [at for at in returns if not any(a < at < b for a, b in nested)] + [last]

    def _probes(self, root: Node, sites: list[Site]) -> Iterator[Insertion]:
        for statement in walk(root):
            if not isinstance(statement, tree.Evaluate):
                continue
            expression = statement.expression
            at = bisect_left(self._starts, self._offset(expression.line, expression.column))
            while self._depths[at] or self._tokens[at].kind not in _TERMINATORS:
                at += 1
            assigns = _assigned(expression)
            sites.append(Site(self.path, statement.line, assigns, _values_read(expression)))
            is_separated = self._tokens[at].kind in (";", ",")
            probe = _probe(len(sites), assigns)
            yield (self._starts[at] + 1, probe) if is_separated else (self._starts[at], f",{probe}")


def _nth(names: tuple[str, ...], index: int) -> str:
    last = len(names) - 1
    if names and names[last] in ("varargin", "varargout") and index >= last:
        return f"{names[last]}{{{index - last + 1}}}"
    return names[index] if index <= last else f"#{index + 1}"


def _cell(names: Iterable[str]) -> str:
    return "{" + ", ".join(f"'{name}'" for name in names) + "}"


def _probe(number: int, names: Iterable[str]) -> str:
    return f" pyoctlike_probe({number}" + "".join(f", '{name}'" for name in names) + "); "


def _assigned(expression: tree.Expression) -> tuple[str, ...]:
    if root_name(expression) in _MAKE_VARIABLES:
        return (ALL,)
    targets = []
    for node in walk(expression):
        if isinstance(node, tree.Assignment):
            targets.append(node.target)
        elif isinstance(node, tree.MultipleAssignment):
            targets += node.targets
    return tuple(dict.fromkeys(filter(None, map(root_name, targets))))


def _values_read(expression: tree.Expression) -> frozenset[str]:
    """The names in an expression, but for those whose size alone is asked."""
    names: set[str] = set()
    waiting: list[Node] = [expression]
    while waiting:
        node = waiting.pop()
        if isinstance(node, tree.Name):
            names.add(node.name)
        elif not (isinstance(node, tree.Index) and root_name(node) in _READ_ONLY_SIZES):
            waiting += children(node)
    return frozenset(names)
