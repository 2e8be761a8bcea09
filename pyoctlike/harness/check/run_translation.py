"""Running the user's program in our translation, compiled or as written, in the worker."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyoctlike.harness.as_written import WrittenProgram
from pyoctlike.harness.check.probe_log import Step
from pyoctlike.harness.check.program import SEED
from pyoctlike.harness.check.sources import ALL
from pyoctlike.harness.jobs import Raised
from pyoctlike.harness.snapshot import Description, text_from, without_stacks
from pyoctlike.harness.snapshot_from_python import describe
from pyoctlike.runtime import functions
from pyoctlike.runtime.failures import as_octave_error
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.session import Session
from pyoctlike.values.calls import set_direct_calls


@dataclass
class Outcome:
    """`places` lead to the error, innermost first, and `sites` lists the site of every step."""

    printed: str = ""
    variables: dict[str, Description] = field(default_factory=dict)
    error: Raised | None = None
    places: list[tuple[str, int]] = field(default_factory=list)
    sites: list[int] = field(default_factory=list)
    steps: dict[int, Step] = field(default_factory=dict)


def run_translated(
    script: Path, folders: Sequence[Path], wanted: Container[int] | None = None
) -> Outcome:
    """`wanted` are the steps to keep, if the files have probes."""
    os.chdir(script.parent)
    session, outcome, printed = Session.restarted(map(str, folders)), Outcome(), io.BytesIO()

    def probe(site: float, *names: Any, nargout: int = 0) -> None:
        outcome.sites.append(int(site) - 1)
        if (number := len(outcome.sites)) in (wanted or ()):
            workspace = caller_workspace()
            asked = workspace.names() if ALL in map(str, names) else map(str, names)
            values = _described({name: workspace.get(name) for name in asked})
            outcome.steps[number] = Step(number, int(site) - 1, printed.tell(), values)

    probe.octave_name = "pyoctlike_probe"  # type: ignore[attr-defined]
    functions.define("pyoctlike_probe", set_direct_calls(probe, probe))
    _record(outcome, printed, session, lambda: session.run_file(str(script)))
    outcome.variables = _described(session.variables()) if wanted is None else {}
    return outcome


def run_written(script: Path, folders: Sequence[Path], root: Path) -> Outcome:
    """Runs the files that `translate` writes for `root`, a scratch folder with the program."""
    os.chdir(script.parent)
    session, outcome = Session.restarted(map(str, folders)), Outcome()
    program = WrittenProgram(session)
    _record(outcome, io.BytesIO(), session, lambda: program.run(script, root))
    outcome.variables = _described(program.variables())
    return outcome


def _record(
    outcome: Outcome, printed: io.BytesIO, session: Session, run: Callable[[], None]
) -> None:
    stream = io.TextIOWrapper(printed, "utf-8", "surrogateescape", newline="", write_through=True)
    try:
        with contextlib.redirect_stdout(stream):
            session.run(SEED)
            run()
    except Exception as exception:
        error = as_octave_error(exception)
        outcome.error = Raised(error.identifier, error.message)
        outcome.places = [(frame.file, frame.line) for frame in error.stack]
    outcome.printed = text_from(printed.getvalue())


def _described(variables: dict[str, Any]) -> dict[str, Description]:
    return {
        name: without_stacks(describe(value))
        for name, value in variables.items()
        if value is not None and name != "ans"
    }
