"""The process that runs our side of each job, so that a hang or a crash costs one answer."""

from __future__ import annotations

import contextlib
import faulthandler
import json
import os
import platform
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import pyoctlike
from pyoctlike.harness import worker
from pyoctlike.harness.jobs import Answer, Raised
from pyoctlike.harness.snapshot import bytes_from, text_from
from pyoctlike.harness.snapshot_from_python import describe

Outcome = tuple[dict[str, Any], Raised | None]
TRACEBACK_FRAMES = 8
LONGEST_WAIT = 1e6  # In seconds. Windows's timers hold little more.


def _survive_gaps(*arguments: object, nargout: int = 0) -> None:
    from pyoctlike.runtime.failures import TestDriver
    from pyoctlike.runtime.interpreter import state_of

    state_of(TestDriver).survives_gaps = True


def run_octave_code(code: str) -> Outcome:
    from pyoctlike.runtime import functions
    from pyoctlike.runtime.session import Session
    from pyoctlike.values.calls import set_direct_calls
    from pyoctlike.values.errors import OctaveError

    session, raised = Session.restarted(), None
    functions.define("__survive_gaps__", set_direct_calls(_survive_gaps, _survive_gaps))
    try:
        session.run(code)
    except OctaveError as error:
        raised = Raised(error.identifier, error.message)
    return session.variables(), raised


def run_as_written(code: str) -> Outcome:
    from pyoctlike.harness.as_written import WrittenProgram
    from pyoctlike.runtime.session import Session
    from pyoctlike.values.errors import OctaveError

    script = Path("pyoctlike_case.m").absolute()
    # The first line makes it a script, whatever the code begins with.
    script.write_bytes(bytes_from(f"if false, end\n{code}"))
    program, raised = WrittenProgram(Session.restarted()), None
    try:
        program.run(script, script.parent)
    except OctaveError as error:
        raised = Raised(error.identifier, error.message)
    return program.variables(), raised


def run_python_code(code: str) -> Outcome:
    """Run code that uses the NumPy API, which refuses bad input with a ValueError."""
    names = {name: getattr(pyoctlike, name) for name in pyoctlike.__all__ if name in code}
    namespace: dict[str, Any] = {"np": np, **names}
    try:
        exec(compile(code, "<case>", "exec"), namespace)
    except ValueError as error:
        return namespace, Raised("", str(error))
    return namespace, None


def answer_job(folder: Path) -> Answer:
    is_python = (folder / worker.PYTHON_CODE).exists()
    source = folder / (worker.PYTHON_CODE if is_python else worker.OCTAVE_CODE)
    run = run_as_written if (folder / worker.AS_WRITTEN).exists() else run_octave_code
    run = run_python_code if is_python else run
    printed = folder / worker.PRINTED
    with (
        printed.open("w", encoding="utf-8", errors="surrogateescape", newline="") as stream,
        contextlib.redirect_stdout(stream),
        contextlib.chdir(folder / worker.WORK),
    ):
        variables, raised = run(text_from(source.read_bytes()))
    only = folder / worker.ONLY
    names = json.loads(only.read_text()) if only.exists() else variables.keys() - {"ans"}
    described = {name: describe(variables[name]) for name in names if name in variables}
    return Answer(variables=described, error=raised)


@contextlib.contextmanager
def _stack_written_on_hang(path: Path) -> Iterator[None]:
    with path.open("wb") as file:
        seconds = min(float(os.environ[worker.TIMEOUT]), LONGEST_WAIT)
        faulthandler.dump_traceback_later(seconds, file=file)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def run_jobs(batch: str, first: int, last: int) -> None:
    for number in range(first, last + 1):
        folder = Path(batch, str(number)).absolute()
        try:
            with _stack_written_on_hang(folder / worker.STACK):
                encoded = answer_job(folder).to_json()
        except (Exception, SystemExit):
            trace = traceback.format_exc(-TRACEBACK_FRAMES).rstrip()
            encoded = Answer(breakdown=f"Python crashed\n{trace}").to_json()
        worker.publish(folder / worker.ANSWER, json.dumps(encoded))


if __name__ == "__main__":
    faulthandler.enable(all_threads=False)
    worker.serve(lambda: (platform.python_version(), run_jobs))
