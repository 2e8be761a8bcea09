"""pyoctlike in Octave's place, for where there is no Octave that can run the program."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyoctlike.harness.check.sources import quoted
from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.octave_worker import DRIVER
from pyoctlike.harness.processes import Python

# The driver lists a struct's fields with this function of Octave's, which the library lacks.
_FIELD_NAMES = {
    "driver/__fieldnames__.m": b"function names = __fieldnames__(s)\nnames = fieldnames(s);\n"
}


class OwnRun(Python):
    def submit(self, jobs: Sequence[Job]) -> Iterator[Answer]:
        setup = f"addpath({quoted(DRIVER)}, [pwd(), '/driver']);\n"
        own = [replace(x, code=setup + x.code, files={**x.files, **_FIELD_NAMES}) for x in jobs]
        return super().submit(own)
