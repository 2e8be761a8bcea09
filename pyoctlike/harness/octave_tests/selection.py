"""Which function each block tests, and which blocks are left out before anything runs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyoctlike.library.self_tests.blocks import Block, Kind, read_blocks
from pyoctlike.records import record_of
from pyoctlike.runtime.missing import reason_left_out
from pyoctlike.syntax import ParseError, parse, tree, walk
from pyoctlike.syntax.traversal import root_name

LACKS_FUNCTION = "use a function that we lack"
_CONDITIONAL = "depend on the system"
_OUTSIDE = "open a figure, wait, quit, or show Octave's packages or source"
_REACH_OUTSIDE = {"exit", "figure", "input", "kbhit", "keyboard", "pause", "pkg", "quit", "sound"}
_REACH_OUTSIDE |= {"soundsc", "type", "waitforbuttonpress"}
_EVALUATORS = {"eval", "evalc", "evalin", "fail", "feval", "inline", "str2func", "str2num"}
_NEIGHBOURS = 8
_BLOCKS_A_SECTION = 100


@dataclass(eq=False)
class Trial:
    """A block, and what becomes of it. `problem` and `detail` say how it failed here."""

    path: Path
    block: Block
    function: str
    left_out: str = ""
    lacks: frozenset[str] = frozenset()
    problem: str = ""
    detail: str = ""


@dataclass
class Section:
    """Trials that run in order in one workspace, where they share these variables."""

    shared: tuple[str, ...] = ()
    trials: list[Trial] = field(default_factory=list)


@dataclass(frozen=True)
class _Names:
    used: set[str]
    bound: set[str]


def sections_of(
    path: Path, functions: set[str], lacking: frozenset[str], package: str = ""
) -> Iterator[Section]:
    blocks = [each for each in read_blocks(path) if each.kind not in (Kind.DEMO, Kind.UNKNOWN)]
    names = [_names_in(block.code) for block in blocks]
    subjects = _subjects([each.used & functions for each in names], min(functions))
    definitions: list[Trial] = []
    section = Section()
    # Functions and shared variables that come from a block that is left out.
    spoilt: dict[str, Trial] = {}
    for block, own, subject in zip(blocks, names, subjects, strict=True):
        is_full = not section.shared and len(section.trials) >= _BLOCKS_A_SECTION
        if block.kind == Kind.SHARED or is_full:
            yield section
            spoilt = {name: each for name, each in spoilt.items() if name not in section.shared}
            section = Section(block.shared, list(definitions))
        trial = Trial(path, block, subject)
        called = own.used - own.bound - set(section.shared)
        trial.lacks = frozenset(
            n
            for n in called
            if n in lacking or (not package and reason_left_out(n) and not record_of(n))
        )
        if inherited := next((spoilt[name] for name in sorted(own.used & spoilt.keys())), None):
            trial.left_out, trial.lacks = inherited.left_out, inherited.lacks
        elif called & _REACH_OUTSIDE:
            trial.left_out = _OUTSIDE
        elif trial.lacks or block.condition:
            trial.left_out = LACKS_FUNCTION if trial.lacks else _CONDITIONAL
        if block.kind == Kind.FUNCTION:
            definitions.append(trial)
        if trial.left_out:
            made = own.bound & set(section.shared) | set(block.shared)
            spoilt |= dict.fromkeys(block.defined or made, trial)
        section.trials.append(trial)
    yield section


def _subjects(candidates: Sequence[set[str]], subject: str) -> Iterator[str]:
    """One file tests many compiled functions, in turn: take the one most typical of the place."""
    everywhere = Counter(name for names in candidates for name in names)
    for at, names in enumerate(candidates):
        sides = candidates[max(at - _NEIGHBOURS, 0) : at + 1], candidates[at : at + _NEIGHBOURS + 1]
        scores = {
            name: max(sum(name in each for each in side) for side in sides) ** 2 / everywhere[name]
            for name in sorted(names)
        }
        subject = max(scores, key=scores.__getitem__, default=subject)
        yield subject


def _names_in(code: str) -> _Names:
    try:
        nodes = list(walk(parse(code)))
    except ParseError:
        return _Names(set(re.findall(r"\w+", code)), set())
    used, bound, texts = set[str](), set[str](), []
    for node in nodes:
        match node:
            case tree.Name() | tree.FunctionHandle():
                used.add(node.name)
            case tree.String():
                texts.append(node.value)
            case tree.Assignment() | tree.For():
                bound.add(root_name(node.target))
            case tree.MultipleAssignment():
                bound.update(map(root_name, node.targets))
            case tree.AnonymousFunction():
                bound.update(node.parameters)
            case tree.Function():
                bound.update(node.parameters, node.outputs)
            case tree.Declare():
                bound.update(name for name, _ in node.names)
    if used & _EVALUATORS:
        used.update(re.findall(r"(\w+) ?\(", " ".join(texts)))
    return _Names(used, bound)
