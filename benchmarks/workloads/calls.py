"""One call of a .m function from Python."""

from functools import cache
from typing import Any

import numpy as np

import pyoctlike
from benchmarks.workload import REFERENCES, Workload
from benchmarks.workloads.solvers import two_classes

_FILES = pyoctlike.mfiles(REFERENCES)


@cache
def _octave() -> Any:
    from oct2py import octave

    octave.addpath(str(REFERENCES))
    return octave


@cache
def _our_octave() -> Any:
    from pyoctlike.oct2py import octave

    octave.addpath(str(REFERENCES))
    return octave


def through_mfiles(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.append(*_FILES.costSlope(np.ones((3, 1)), X, y, 1, nargout=2))


def oct2py(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.append(*_octave().costSlope(np.ones((3, 1)), X, y[:, None], 1, nout=2))


def small_through_mfiles() -> float:
    return _FILES.sigmoid(0.5)


def oct2py_() -> float:
    return _octave().sigmoid(0.5)


def through_our_oct2py() -> float:
    return _our_octave().sigmoid(0.5)


WORKLOADS = [
    Workload("oct2py: one call of sigmoid", through_our_oct2py, oct2py_, speedup_target=100),
    Workload("mfiles: one call of sigmoid", small_through_mfiles, oct2py_, speedup_target=200),
    Workload(
        "mfiles: one call of costSlope, 100 × 3",
        through_mfiles,
        oct2py,
        inputs=lambda: two_classes(100, 3),
        speedup_target=200,
    ),
]
