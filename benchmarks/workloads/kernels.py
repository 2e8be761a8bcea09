"""The .m functions of benchmarks/kernels, each run unedited on both sides."""

from functools import partial
from pathlib import Path
from typing import Any

import pyoctlike
from benchmarks.workload import Workload

_FOLDER = Path(__file__).resolve().parent.parent / "kernels"
_SIZE = 200_000
# By the first words of each function's help line.
_TARGETS = {
    "Scalar loop": 8,
    "Element loop": 4,
    "Calls": 4,
    "Appending": 2,
    "Rows": 1.5,
    "Small matrices": 1.2,
    "Elementwise": 1.5,
}


def _call(name: str) -> Any:
    return getattr(pyoctlike.mfiles(_FOLDER), name)(_SIZE)


def _workload(path: Path) -> Workload:
    title = path.read_text().splitlines()[1].strip("% ")
    return Workload(
        title,
        ours=partial(_call, path.stem),
        peer=f"answer = {path.stem}({_SIZE});",
        speedup_target=_TARGETS.get(title.partition(":")[0]),
        octave_path=(_FOLDER,),
    )


WORKLOADS = [_workload(path) for path in sorted(_FOLDER.glob("*.m"))]
