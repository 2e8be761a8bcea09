"""Running a port's own script or notebook, and comparing how it ends with how Octave's does."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.loading import register
from pyoctlike.harness.check.matching import compare_loosely, is_numeric
from pyoctlike.harness.check.names import counterpart, plain_name
from pyoctlike.harness.check.port_files import cells_of
from pyoctlike.harness.check.reference import Reference
from pyoctlike.harness.check.remote import call_in
from pyoctlike.harness.check.replaying import explained, snapshot
from pyoctlike.harness.check.solvers import SOLVERS, solves
from pyoctlike.harness.check.sources import Site
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.processes import Python
from pyoctlike.harness.report import Row, Verdict
from pyoctlike.harness.snapshot import Array, Description
from pyoctlike.syntax import tree, walk
from pyoctlike.syntax.traversal import root_name

# Two solvers stop at different points, and all that follows from their results differs a little.
AFTER_SOLVER = 1e-2
_TOKEN = re.compile(r"([^\W\d]\w*)|([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
_LABEL_WORDS = 4
_SHOWN = 5


class Ending(NamedTuple):
    variables: dict[str, Description]
    printed: str
    raised: str


def script_of(name: str, files: Sequence[Path], original: Path) -> Path:
    """The file called `name`, or else the one named like the .m script, or the only one."""
    if name:
        found = [path for path in files if path.as_posix().endswith(f"/{Path(name).as_posix()}")]
    else:
        found = [path for path in files if plain_name(path.stem) == plain_name(original.stem)]
        found = found or list(files)
    if len(found) != 1:
        what = repr(name) if name else f"named like {original.name}"
        raise CannotRun(f"the port has no one script {what}: give its name, as in --script main.py")
    return found[0]


def run_script(path: Path) -> Ending:
    """In the worker."""
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv, builtins.input = [str(path)], lambda prompt="": ""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(path)
    np.random.seed(0)
    printed, raised = io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(printed):
            for cell in cells_of(path):
                if raised := cell.problem:
                    break
                register(cell)
                exec(compile(cell.text, cell.filename, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        if not isinstance(error, SystemExit) or error.code:
            raised = explained(error)
    found = {name: snapshot(value) for name, value in vars(module).items() if name[0] != "_"}
    variables = {name: each for name, each in found.items() if each and is_numeric(each)}
    return Ending(variables, printed.getvalue(), raised)


def compare_script(
    reference: Reference, path: Path, folder: Path, rules: Rules, timeout: float
) -> list[Row]:
    with Python(timeout) as python:  # A fresh one, in which imports run whole files.
        ending, breakdown = call_in(python, folder, run_script, path)
    if ending is None or ending.raised:
        verdict = Verdict.RAISED if ending else Verdict.PYTHON_BROKE
        return [Row("", "the script", verdict, detail=ending.raised if ending else breakdown)]
    solved = _after_solver(reference)
    return [_variables(reference, ending, rules, solved), _printed(reference, ending, solved)]


def _statements(reference: Reference) -> Iterator[tree.Statement]:
    source = reference.program.sources.get(reference.program.script)
    return (x for x in walk(source.tree) if isinstance(x, tree.Statement)) if source else iter(())


def _after_solver(reference: Reference) -> set[str]:
    """The script's variables that depend on what a solver found."""
    functions = list(reference.run.samples)
    solvers = {*SOLVERS, *(each.name for each in functions if solves(each, functions))}
    sites: list[Site] = []
    if source := reference.program.sources.get(reference.program.script):
        source.probed(sites)
    names = set(solvers)
    for site in sites:
        if site.reads & names:
            names.update(site.assigns)
    return names - solvers


def _variables(reference: Reference, ending: Ending, rules: Rules, solved: set[str]) -> Row:
    theirs, other = reference.run.ending.variables, reference.other_ending
    counters = {root_name(x.target) for x in _statements(reference) if isinstance(x, tree.For)}
    loose = Rules(Tolerance(max(AFTER_SOLVER, rules.tolerance.relative)))
    compared, left_out = {}, []
    for name, value in theirs.items():
        if not is_numeric(value) or name in counters:
            continue
        ours = counterpart(name, ending.variables, theirs)
        again = other.variables.get(name, value) if other else value
        if ours is None or compare_loosely(name, value, again, rules).differences:
            left_out.append(name)
            continue
        found = ending.variables[ours]
        assert isinstance(value, Array) and isinstance(found, Array)
        if 1 in found.shape:
            found = replace(found, data=found.data.ravel())
        comparison = compare_loosely(name, value, found, loose if name in solved else rules)
        if value.data.size != found.data.size:  # The name has been put to another use.
            left_out.append(name)
        else:
            compared[name] = comparison
    note = f"{len(compared)} compared" + f"; not {', '.join(left_out)}" * bool(left_out)
    row = Row("", "the script's variables", Verdict.NOT_COMPARABLE, note=note)
    if not compared:
        return row
    worst = max(compared.values(), key=lambda each: each.error / each.tolerance)
    row = replace(row, error=worst.error, tolerance=worst.tolerance, verdict=Verdict.CONFORMS)
    if wrong := [str(x) for each in compared.values() for x in each.differences]:
        return replace(row, verdict=Verdict.DIFFERS, detail="\n".join(wrong))
    if any(each.error > rules.tolerance.relative for each in compared.values()):
        return replace(row, verdict=Verdict.OTHER_SOLVER)
    return row


def _labelled(text: str) -> dict[str, list[list[str]]]:
    """The runs of numbers in a text, under the last few words before each, in its line."""
    runs: dict[str, list[list[str]]] = {}
    run: list[str] | None = None
    words: list[str] = []
    for line in text.splitlines():
        for at, (word, number) in enumerate(_TOKEN.findall(line)):
            if word:
                words = [*(words if at and run is None else []), word.lower()]
                run = None
                continue
            if run is None:
                run = []
                runs.setdefault(" ".join(words[-_LABEL_WORDS:]), []).append(run)
            run.append(number)
    return runs


def _last_digit(number: str) -> float:
    digits, _, exponent = number.lower().partition("e")
    return float(f"1e{int(exponent or 0) - len(digits.partition('.')[2])}")


def _printed(reference: Reference, ending: Ending, solved: set[str]) -> Row:
    """Numbers are paired by the words before them, since a port prints other things too."""
    theirs, ours = _labelled(reference.run.ending.printed), _labelled(ending.printed)
    again = _labelled(reference.other_ending.printed) if reference.other_ending else theirs
    compared, wrong = 0, []
    for label, runs in theirs.items():
        if again.get(label) != runs or len(ours.get(label, ())) != len(runs):
            continue
        for wanted, got in zip(runs, ours[label], strict=True):
            if len(wanted) == len(got):
                compared += len(wanted)
                slack = AFTER_SOLVER * max(abs(float(x)) for x in wanted) if solved else 0.0
                if not all(_is_same(*pair, slack) for pair in zip(wanted, got, strict=True)):
                    wrong.append(
                        f"after {label!r}:\n  Octave: {' '.join(wanted)}\n  Python: {' '.join(got)}"
                    )
    total = sum(len(run) for runs in theirs.values() for run in runs)
    verdict = Verdict.CONFORMS if compared else Verdict.NOT_COMPARABLE
    return Row(
        "",
        "the script's printed numbers",
        Verdict.DIFFERS if wrong else verdict,
        note=f"{compared} of {total} compared" + f", to {AFTER_SOLVER:.0%}" * bool(solved),
        detail="\n".join(wrong[:_SHOWN]),
    )


def _is_same(one: str, other: str, slack: float) -> bool:
    """To the last digit of whichever has fewer. A whole number is exact beside another."""
    steps = [_last_digit(each) for each in (one, other) if re.search(r"\.\d*[1-9]|[eE]", each)]
    return abs(float(one) - float(other)) <= 0.51 * sum(steps) + slack
