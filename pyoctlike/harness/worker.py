"""What both worker processes share: their protocol with `processes`, and how they end.

A worker starts in a scratch folder of its own, which is also its argument, and announces its
version there. Then it reads one request a line: a folder, and the first and last of the numbered
job folders in it. It leaves an answer in each.
"""

from __future__ import annotations

import contextlib
import json
import os
import queue
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import psutil

# driver/pyoctlike_run_jobs.m knows these names too.
OCTAVE_CODE, PYTHON_CODE, ONLY = "pyoctlike_job.m", "job.py", "only.json"
WORK, PRINTED, ANSWER, VERSION = "work", "printed", "answer.json", "version"
AS_WRITTEN = "as-written"
# Python's side leaves its stack in a job's folder after the seconds in this environment variable.
STACK, TIMEOUT = "stack", "PYOCTLIKE_JOB_TIMEOUT"

RunJobs = Callable[[str, int, int], object]


def publish(path: Path, text: str) -> None:
    """Write a file that another process waits for: it appears whole or not at all."""
    draft = path.with_suffix(".draft")
    draft.write_text(text, encoding="utf-8", newline="")
    draft.replace(path)


def kill_descendants(pid: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def serve(start: Callable[[], tuple[str, RunJobs]]) -> NoReturn:
    """Serve requests until the parent goes. `start` gives the version and the job runner."""
    _, home = sys.argv
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    # The jobs must not read the requests, so they get an empty standard input.
    channel = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        for line in channel:
            requests.put(line)
        # The parent was killed. An Octave in an endless loop would not notice.
        kill_descendants(os.getpid())
        os.chdir(os.path.dirname(home))  # Windows removes no folder that is in use.
        shutil.rmtree(home, ignore_errors=True)
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    version, run_jobs = start()
    publish(Path(VERSION), version)
    while True:
        run_jobs(*json.loads(requests.get()))
