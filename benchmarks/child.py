"""The Python that runs in a process of its own, in a workload's scratch folder."""

import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.workload import Workload, all_workloads

# Unless it is cold, each side runs on until this time is used. Its quickest run counts.
SECONDS = 1.0
INPUTS_FOLDER = "inputs"
INPUTS_FILE = "inputs.mat"
RESULT_FILE = "result.bin"  # doubles: the time, then the answer by columns


def save_inputs(workload: Workload) -> None:
    from scipy.io import savemat

    inputs = workload.inputs()
    Path(INPUTS_FOLDER).mkdir()
    for name, value in inputs.items():
        np.save(Path(INPUTS_FOLDER, name), value)
    if inputs and isinstance(workload.peer, str):
        doubles = {name: float(v) if type(v) is int else v for name, v in inputs.items()}
        savemat(INPUTS_FILE, doubles, oned_as="column")


def time_side(workload: Workload, side: str) -> None:
    arrays = {path.stem: np.load(path) for path in Path(INPUTS_FOLDER).iterdir()}
    inputs = {name: array if array.ndim else array.item() for name, array in arrays.items()}
    function = getattr(workload, side)
    times: list[float] = []
    while not times or (not workload.is_cold and sum(times[1:]) < SECONDS):
        start = time.perf_counter()
        answer = function(**inputs)
        times.append(time.perf_counter() - start)
    np.append(min(times), np.ravel(answer, order="F")).astype(float).tofile(RESULT_FILE)


if __name__ == "__main__":
    name, job = sys.argv[1:]
    if job == "inputs":
        save_inputs(all_workloads()[name])
    else:
        time_side(all_workloads()[name], job)
