"""The process that holds real Octave, through oct2py.

Importing oct2py starts an Octave, changes the environment, reads standard input at prompts and
swallows Ctrl-C. In a process of its own, none of that reaches the user's program.
"""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from pyoctlike.harness.worker import RunJobs, serve

DRIVER = Path(__file__).parent / "driver"


def start() -> tuple[str, RunJobs]:
    import oct2py

    if not hasattr(oct2py, "octave"):
        sys.exit("check that it runs by itself, with --eval 'disp(version)'")
    octave = oct2py.octave
    # oct2py cuts non-ASCII arguments short, so paths go as relative names.
    shutil.copytree(DRIVER, "driver")
    octave.eval("addpath(fullfile(pwd, 'driver')); crash_dumps_octave_core(false);")

    def run_jobs(folder: str, first: int, last: int) -> None:
        try:
            octave.feval("pyoctlike_run_jobs", folder, first, last, nout=0, verbose=False)
        except oct2py.Oct2PyError as error:
            sys.exit(str(error))

    return octave.feval("version"), run_jobs


if __name__ == "__main__":
    serve(start)
