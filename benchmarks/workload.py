"""What a benchmark is made of."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import workloads

Agreement = Callable[[np.ndarray, np.ndarray], bool]

REFERENCES = Path(__file__).resolve().parent.parent / "octave_ref"


def within(tolerance: float) -> Agreement:
    """The answers differ by at most `tolerance` times the peer's largest value."""

    def agree(ours: np.ndarray, theirs: np.ndarray) -> bool:
        scale = np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
        return np.allclose(ours, theirs, rtol=0, atol=tolerance * scale, equal_nan=True)

    return agree


@dataclass(frozen=True)
class Workload:
    """One job, done here and by a peer. Only `ours` and `peer` are timed."""

    name: str
    # Takes the inputs as keywords, and returns the answer: a number, or an array of them.
    ours: Callable[..., Any]
    # Octave code that finds the inputs as variables and sets `answer`, or a rival like `ours`.
    peer: str | Callable[..., Any]
    # Named numbers and arrays. A flat array reaches Octave as a column.
    inputs: Callable[[], dict[str, Any]] = dict
    # Takes both answers, flattened by columns and of equal length.
    agree: Agreement = within(1e-9)  # noqa: RUF009
    speedup_target: float | None = None
    memory_target: float | None = None  # our peak, as a multiple of the size of the inputs
    octave_path: tuple[Path, ...] = (REFERENCES,)
    # Whether each side runs only once, on one thread and with nothing cached. Compiling counts.
    is_cold: bool = False
    # For numbl.mjs: a folder, a function in it, and its argument.
    numbl_call: tuple[str, ...] = ()


def all_workloads() -> dict[str, Workload]:
    modules = pkgutil.iter_modules(workloads.__path__, f"{workloads.__name__}.")
    return {
        workload.name: workload
        for module in modules
        for workload in importlib.import_module(module.name).WORKLOADS
    }
