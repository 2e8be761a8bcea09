"""Which Octave statements may be why a run of the written Python failed."""

from __future__ import annotations

import traceback
from pathlib import Path

from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.numpy.program import Program
from pyoctlike.harness.proof.subject import Candidate, Outcome
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes, root_name, targets_of


def _origin(program: Program, candidate: Candidate, file: str, line: int) -> list[t.Statement]:
    return [
        program.origins[origin - 1][1]
        for module in candidate.modules
        if module.name == Path(file).stem
        for origin in module.origins[line - 1 : line]
        if origin
    ]


def running(program: Program, candidate: Candidate, error: BaseException) -> list[t.Statement]:
    """Those that were running when Python raised, innermost first."""
    return [
        statement
        for frame, line in traceback.walk_tb(error.__traceback__)
        if line and "__keep__" in frame.f_globals
        for statement in _origin(program, candidate, frame.f_code.co_filename, line)
    ][::-1]


def suspects(
    program: Program, candidate: Candidate, script: Source, outcome: Outcome
) -> list[t.Statement]:
    """Those that set the first variable to differ, and then the one that printed otherwise."""
    setting: dict[str, list[t.Statement]] = {}
    for statement in own_nodes(script.tree.body):
        if type(statement) is t.Evaluate:
            for name in map(root_name, targets_of(statement.expression)):
                if name in outcome.variables:
                    setting.setdefault(name, []).append(statement)
    # The last to set a variable is the likeliest to have made what it ends with.
    found = min(setting.values(), key=lambda each: each[-1].line, default=[])[::-1]
    offset = outcome.difference.offset if outcome.difference else None
    printed = [each for each in outcome.trace.prints if offset is not None and each[0] <= offset]
    return found + (_origin(program, candidate, *printed[-1][1:]) if printed else [])
