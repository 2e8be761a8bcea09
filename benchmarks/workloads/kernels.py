"""The .m functions of benchmarks/kernels, each run unedited on both sides."""

import shutil
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pyoctlike
from benchmarks.workload import Workload
from pyoctlike.harness.as_written import translate_in_place
from pyoctlike.runtime.loader import load_file
from pyoctlike.values import to_python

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


@cache
def _written_folder() -> Path:
    """In the workload's scratch folder, which is the current one."""
    folder = Path(shutil.copytree(_FOLDER, Path("written").absolute(), dirs_exist_ok=True))
    translate_in_place(folder)
    return folder


def _call_as_written(name: str) -> Any:
    return to_python(load_file(str(_written_folder() / f"{name}.py"))(_SIZE))


def _as_written(path: Path) -> Workload:
    """The Python that `translate` writes, with no rewriting."""
    compiled = _workload(path)
    ours = partial(_call_as_written, path.stem)
    return replace(compiled, name=f"As written, {compiled.name}", ours=ours, speedup_target=1)


_BASIC_LOOPS = "scalar_recurrence element_lookup element_update rows_distance small_descent"
WORKLOADS = [_workload(path) for path in sorted(_FOLDER.glob("*.m"))]
WORKLOADS += [_as_written(_FOLDER / f"{name}.m") for name in _BASIC_LOOPS.split()]
