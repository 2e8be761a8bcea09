"""Run a section's blocks on either side, by the same Octave code, and say how each ended."""

from __future__ import annotations

import re
from pathlib import Path

from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.octave_tests.selection import LACKS_FUNCTION, Section, Trial
from pyoctlike.harness.snapshot import bytes_from
from pyoctlike.library.self_tests.blocks import Block, Kind, Outcome
from pyoctlike.runtime.failures import INTERNAL

FAILS_IN_OCTAVE = "fail in Octave itself"
OTHER_WORDS = "the message has other words"
_WRONG_VALUE = "a result differs"
_REFUSED = "a form is refused"
_CRASH = "Python crashed or hung"
_GENERATORS = ("rand", "randn", "rande", "randg", "randp")
_MARK, _SEPARATOR = "\x1e\x1f", "\x1f\x1f"

# A step is a definition and a call. Its outcome is printed between marks, among what it prints.
_DRIVER = r"""
steps__ = ostrsplit(fileread("steps"), char(0));
unlink("steps");
if exist("__survive_gaps__"), __survive_gaps__(); end
for step__ = reshape(steps__, 2, [])
  try
    lastwarn("", "");
    eval(step__{1});
    eval(step__{2});
    [message__, identifier__] = lastwarn();
    outcome__ = {"ended", identifier__, message__};
  catch problem__
    outcome__ = {"raised", problem__.identifier, problem__.message};
  end
  fputs(stdout, ["\x1e\x1f", strjoin(outcome__, "\x1f\x1f"), "\x1e\x1f"]);
end
"""


def job_for(section: Section, package: str = "") -> Job:
    steps = [part for trial in _to_run(section) for part in _step(trial.block, section.shared)]
    code = "".join(f"{name} = [];\n" for name in section.shared) + _DRIVER + "clear"
    code = f"pkg load {package}\n{code}" if package else code
    return Job(code, {"steps": bytes_from("\0".join(steps)), **_beside(section.trials[0].path)})


def _beside(path: Path) -> dict[str, bytes]:
    """A test of the language that has a folder of its own needs the classes and functions there."""
    if path.suffix != ".tst" or path.parent.name == "fixed":
        return {}
    files = (each for each in path.parent.rglob("*") if each.is_file() and each.suffix != ".tst")
    return {each.relative_to(path.parent).as_posix(): each.read_bytes() for each in files}


def _to_run(section: Section) -> list[Trial]:
    return [trial for trial in section.trials if not trial.left_out]


def _step(block: Block, shared: tuple[str, ...]) -> tuple[str, str]:
    definition, call = block.definition_and_call(shared)
    before = [f'{name}("state", 1);' for name in _GENERATORS if "rand" in block.code]
    return definition, " ".join([*before, call])


def judge(section: Section, theirs: Answer, ours: Answer, lacking: frozenset[str]) -> None:
    """Fill in what became of each trial that ran."""
    expected, found = _outcomes(theirs), _outcomes(ours)
    for at, trial in enumerate(_to_run(section)):
        if at >= len(expected) or _problem(trial.block, expected[at]):
            trial.left_out = FAILS_IN_OCTAVE
        elif at >= len(found):
            trial.problem, trial.detail = _CRASH, ours.breakdown or str(ours.error)
        elif lacks := _lacked(found[at], lacking):
            trial.left_out, trial.lacks = LACKS_FUNCTION, lacks
        elif problem := _problem(trial.block, found[at]):
            trial.problem, trial.detail = problem, found[at].message
            if trial.block.kind in (Kind.ERROR, Kind.WARNING):
                trial.detail = f"Octave: {expected[at].message}\nPython: {trial.detail or '-'}"


def _outcomes(answer: Answer) -> list[Outcome]:
    records = (each.split(_SEPARATOR, 2) for each in answer.printed.split(_MARK)[1::2])
    return [Outcome(how == "raised", identifier, message) for how, identifier, message in records]


def _lacked(outcome: Outcome, lacking: frozenset[str]) -> frozenset[str]:
    """A function that was named in a string shows only when it is called."""
    missing = r"\A'(\w+)' (?:undefined|\(.*\) is not supported)|invalid function NAME: (\w+)"
    return lacking & set(map("".join, re.findall(missing, outcome.message)))


def _problem(block: Block, outcome: Outcome) -> str:
    if outcome.identifier == INTERNAL:
        return _CRASH
    if outcome.raised and block.kind != Kind.ERROR:
        is_assertion = outcome.message.lower().startswith(("assert", "expected "))
        return _WRONG_VALUE if is_assertion else _REFUSED
    if block.kind == Kind.ERROR and not outcome.raised:
        return "bad input is accepted"
    if block.kind == Kind.WARNING and not outcome.message:
        return "there is no warning"
    return "" if block.has_expected_words(outcome) else OTHER_WORDS
