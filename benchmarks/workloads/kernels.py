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
# For each, a size at which Octave takes a few seconds, and the speed-up to reach.
_LOOPS = {
    "append_brackets": (9_000_000, 10),
    "append_element": (4_000_000, 10),
    "call_function": (1_500_000, 50),
    "call_handle": (1_500_000, 50),
    "call_recursive": (2_500_000, 25),
    "complex_scalars": (30_000_000, 25),
    "complex_transform": (1_200_000, 25),
    "element_lookup": (1_500_000, 50),
    "element_sort": (4_000_000, 50),
    "element_update": (2_500_000, 50),
    "index_vectors": (12_000_000, None),
    "integer_pixels": (20_000_000, 25),
    "rows_distance": (5_000_000, 25),
    "rows_nearest": (6_000_000, 25),
    "rows_write": (2_000_000, None),
    "scalar_collatz": (3_000_000, 50),
    "scalar_euler": (3_000_000, 50),
    "scalar_recurrence": (8_000_000, 50),
    "small_descent": (5_000_000, 8),
    "small_kalman": (5_000_000, 5),
    "sparse_assembly": (2_000_000, 1),
    "sparse_products": (6_000_000, 1),
    "struct_fields": (1_500_000, 25),
    "struct_particles": (300_000, 25),
    "structs_and_cells": (4_000_000, 25),
    "text_scan": (8_000_000, 25),
}
# The other kernels, and those that are run as `translate` writes them, are repeated at this size.
_SIZE = 200_000


def _call(name: str, size: int) -> Any:
    return getattr(pyoctlike.mfiles(_FOLDER), name)(size)


def _workload(name: str, size: int, target: float | None, is_cold: bool = False) -> Workload:
    return Workload(
        (_FOLDER / f"{name}.m").read_text().splitlines()[1].strip("% "),
        ours=partial(_call, name, size),
        peer=f"answer = {name}({size});",
        speedup_target=target,
        octave_path=(_FOLDER,),
        is_cold=is_cold,
        numbl_call=(str(_FOLDER), name, str(size)) if is_cold else (),
    )


@cache
def _written_folder() -> Path:
    """In the workload's scratch folder, which is the current one."""
    folder = Path(shutil.copytree(_FOLDER, Path("written").absolute(), dirs_exist_ok=True))
    translate_in_place(folder)
    return folder


def _call_as_written(name: str) -> Any:
    return to_python(load_file(str(_written_folder() / f"{name}.py"))(_SIZE))


def _as_written(name: str) -> Workload:
    """The Python that `translate` writes, with no rewriting."""
    compiled = _workload(name, _SIZE, 1)
    return replace(
        compiled, name=f"As written, {compiled.name}", ours=partial(_call_as_written, name)
    )


_BASIC_LOOPS = "scalar_recurrence element_lookup element_update rows_distance small_descent"
WORKLOADS = [
    _workload(name, *_LOOPS[name], is_cold=True) if name in _LOOPS else _workload(name, _SIZE, 1.5)
    for name in sorted(path.stem for path in _FOLDER.glob("*.m"))
]
WORKLOADS += map(_as_written, _BASIC_LOOPS.split())
