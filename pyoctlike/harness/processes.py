"""The two sides of a comparison, each a supervised process that runs batches of jobs.

    with RealOctave("octave") as octave, Python() as python:
        ours = python.submit(jobs)           # starts at once, beside Octave
        for theirs, ours in zip(octave.submit(jobs), ours): ...

A job that hangs, prompts or ends the process gets an answer with a `breakdown`, and a new
process takes the next job. Closing a side leaves no process and no file.
"""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Self

from pyoctlike.harness import worker
from pyoctlike.harness.jobs import Answer, CannotRun, Job
from pyoctlike.harness.octave_command import join_command, oct2py_settings, resolved, scratch_parent
from pyoctlike.harness.snapshot import bytes_from, text_from, without_stacks

DEFAULT_TIMEOUT = 30.0
START_TIMEOUT = 120.0
POLL_INTERVAL = 0.005
STACK_DELAY = 0.5
LOG_LINES = 14
# Stands for the job's folder, which differs from run to run, in printed text and messages.
SCRATCH = "<scratch>"
# Ctrl-C is for us, and we end the worker in order. Windows has this flag in place of sessions.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
# A user's settings for their own use of oct2py, such as its timeout, are not for our batches.
_OCT2PY_SETTINGS = ("OCT2PY_", "OCTAVE_CLI_OPTIONS")


class Side:
    """Runs one batch at a time. `timeout` is the seconds allowed to each job."""

    name: str
    module: str
    # Where scratch folders must lie for this side to see them, if not in the usual place.
    scratch_parent: Path | None = None

    def __init__(self, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.timeout = timeout
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process.poll() is None:
            worker.kill_descendants(self._process.pid)
            self._process.kill()
        with contextlib.suppress(OSError, ValueError):
            self._process.communicate()
        self._scratch.cleanup()

    @property
    def version(self) -> str:
        self._wait_until_started()
        return (self._home / worker.VERSION).read_text(encoding="utf-8")

    def run(self, jobs: Sequence[Job]) -> list[Answer]:
        return list(self.submit(jobs))

    def submit(self, jobs: Sequence[Job]) -> Iterator[Answer]:
        """Start on the jobs now, and give their answers in order as they come."""
        return self._collect(jobs, self._send(jobs))

    def _environment(self) -> dict[str, str]:
        return {}

    def _failure_to_start(self) -> str:
        return f"{self.name} did not start"

    def _locate_hang(self, folder: Path) -> str:
        return ""

    def _start(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(
            prefix="pyoctlike-", dir=self.scratch_parent, ignore_cleanup_errors=True
        )
        self._home = Path(self._scratch.name).resolve()
        # The worker's folder is another, so the import path goes to it in absolute form.
        import_path = os.pathsep.join(map(os.path.abspath, sys.path))
        environment = {
            "TMPDIR": str(self._home),
            "PYTHONPATH": import_path,
            "PYTHONIOENCODING": "utf-8:backslashreplace",
        }
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(_OCT2PY_SETTINGS)
        }
        with (self._home / "log").open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", self.module, self._home],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=self._home,
                env=inherited | environment | self._environment(),
                start_new_session=True,
                creationflags=_OWN_GROUP,
            )

    def _wait_until_started(self) -> None:
        if not self._wait_for(self._home / worker.VERSION, START_TIMEOUT):
            cause = self._log().rpartition("\n")[2] or f"no answer in {START_TIMEOUT:g} s"
            raise CannotRun(f"{self._failure_to_start()}: {cause}")

    def _send(self, jobs: Sequence[Job]) -> Path:
        batch = Path(tempfile.mkdtemp(dir=self._home))
        for number, job in enumerate(jobs):
            _lay_out(job, batch / str(number))
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # If it has ended, collecting the answers says why.
            self._process.stdin.write(json.dumps([batch.name, 0, len(jobs) - 1]).encode() + b"\n")
            self._process.stdin.flush()
        return batch

    def _collect(self, jobs: Sequence[Job], batch: Path) -> Iterator[Answer]:
        first = 0
        for index, job in enumerate(jobs):
            self._wait_until_started()  # That time does not count against a job.
            folder = batch / str(index - first)
            if self._wait_for(folder / worker.ANSWER, self.timeout):
                yield _read_answer(job, folder)
                continue
            breakdown = self._explain_silence(folder)
            self.close()
            self._start()
            first = index + 1
            batch = self._send(jobs[first:])
            yield Answer(breakdown=breakdown)

    def _explain_silence(self, folder: Path) -> str:
        if self._process.poll() is not None:
            return f"{self.name} exited or crashed\n{self._log()}".rstrip()
        waited = f"{self.name} gave no answer in {self.timeout:g} s: it hangs, or waits for input"
        return f"{waited}\n{self._locate_hang(folder)}".rstrip()

    def _wait_for(self, path: Path, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not _can_be_read(path):
            if self._process.poll() is not None or time.monotonic() > deadline:
                return _can_be_read(path)
            time.sleep(POLL_INTERVAL)
        return True

    def _log(self) -> str:
        return _summary(self._home / "log")


def _can_be_read(path: Path) -> bool:
    """Windows shows a renamed file a moment before it lets another process open it."""
    try:
        path.open("rb").close()
    except (FileNotFoundError, PermissionError):
        return False
    return True


def _summary(log: Path) -> str:
    """The job's own frames of the last stack in a log, or else the log's last lines."""
    text = text_from(log.read_bytes()).replace("\r\n", "\n")
    _, dumped, stack = text.rpartition("(most recent call first):\n")
    # faulthandler spells a path in ASCII.
    harness = os.path.join("pyoctlike", "harness", "")
    frames = takewhile(lambda frame: harness not in frame, stack.splitlines()[:LOG_LINES])
    return "\n".join(frames if dumped else text.splitlines()[-LOG_LINES:])


class RealOctave(Side):
    name = "Octave"
    module = "pyoctlike.harness.octave_worker"

    def __init__(self, command: str, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._words = resolved(command)
        self.command = join_command(self._words)
        self.scratch_parent = scratch_parent(self._words)
        super().__init__(timeout)

    def _environment(self) -> dict[str, str]:
        return {
            **oct2py_settings(self._words),
            "OCT2PY_LOAD_OCTAVERC": "false",
            "OCT2PY_EXTRA_CLI_OPTIONS": "--no-history --norc",
            "OCT2PY_TEMP_DIR": ".",
        }

    def _failure_to_start(self) -> str:
        return f"{self.command} did not start as Octave"


class Python(Side):
    name = "Python"
    module = "pyoctlike.harness.python_worker"

    def _environment(self) -> dict[str, str]:
        return {"MPLBACKEND": "Agg", worker.TIMEOUT: str(self.timeout)}

    def _locate_hang(self, folder: Path) -> str:
        # The worker's own clock, which runs about level with ours, makes it write its stack.
        time.sleep(STACK_DELAY)
        stack = folder / worker.STACK
        return _summary(stack) if stack.exists() else ""


def _lay_out(job: Job, folder: Path) -> None:
    (folder / worker.WORK).mkdir(parents=True)
    source = worker.PYTHON_CODE if job.is_python else worker.OCTAVE_CODE
    (folder / source).write_bytes(bytes_from(job.code + "\n"))
    if job.as_written:
        (folder / worker.AS_WRITTEN).touch()
    if job.only is not None:
        (folder / worker.ONLY).write_text(json.dumps(job.only))
    for name, data in job.files.items():
        path = folder / worker.WORK / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _read_answer(job: Job, folder: Path) -> Answer:
    def without_scratch(text: str) -> str:
        work = folder / worker.WORK
        return text.replace(str(work), SCRATCH).replace(work.as_posix(), SCRATCH)

    # Not strict: Octave's side leaves control characters as they are.
    encoded = json.loads(text_from((folder / worker.ANSWER).read_bytes()), strict=False)
    answer = Answer.from_json(encoded)
    if error := answer.error:
        answer = replace(answer, error=error._replace(message=without_scratch(error.message)))
    printed = text_from((folder / worker.PRINTED).read_bytes()) if job.only is None else ""
    variables = {
        name: without_stacks(value)
        for name, value in answer.variables.items()
        if job.only is None or name in job.only
    }
    shutil.rmtree(folder, ignore_errors=True)
    return replace(answer, printed=without_scratch(printed), variables=variables)
