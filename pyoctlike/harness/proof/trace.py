"""What one run did, in terms that Octave code and Python code have in common."""

from __future__ import annotations

import io
from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyoctlike.harness.proof.canvas import Canvas
from pyoctlike.values import Cell, Object, Sparse, Struct, Text, Value, elements, rows_of

# None stands for what cannot be compared, such as a function.
Data = NDArray[Any] | str | list["Data"] | dict[str, "Data"] | None
# The numbers of the calls of each function that are compared.
_RECORDED = frozenset({2, 3, *(4**power for power in range(20))})


class Incomparable:
    """What Python holds where Octave has the number of something drawn."""


def _as_latin1(text: str) -> str:
    """A byte that is not UTF-8 stands for the character that Python reads it as."""
    return text if text.isascii() else text.translate({0xDC00 + k: k for k in range(128, 256)})


def data_of(value: object) -> Data:
    """A copy of a value of either language."""
    if value is None:
        return np.empty(0)
    if isinstance(value, Text):
        return _as_latin1("\n".join(rows_of(value)))
    if isinstance(value, Cell):
        return list(map(data_of, elements(value)))
    if isinstance(value, Struct):
        records: list[Data] = [{k: data_of(v) for k, v in each.items()} for each in elements(value)]
        return records[0] if len(records) == 1 else records
    if isinstance(value, Value):
        if isinstance(value, Object):
            return None
        # Nothing writes into an array that two values share.
        return value.array.toarray() if isinstance(value, Sparse) else value.array
    if isinstance(value, SimpleNamespace):
        return {name.rstrip("_"): data_of(each) for name, each in vars(value).items()}
    if isinstance(value, dict):
        return {name: data_of(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(data_of, value))
    if isinstance(value, np.ndarray | np.generic | int | float | complex | tuple):
        return np.array(float(value) if type(value) is int else value)
    if callable(value) or isinstance(value, io.IOBase | BaseException | Incomparable):
        return None
    return value if isinstance(value, str) else f"<{type(value).__name__}>"


class Shown(NamedTuple):
    """A value that was displayed. Each language has its own layout, so only the value counts."""

    data: Data


class Called(NamedTuple):
    arguments: list[Data]
    outputs: list[Data]
    # Python's arguments after the call, which must be as they were.
    afterwards: list[Data] | None = None


class Solved(NamedTuple):
    """A solver's run, with the objective's outputs at its start, its middle and its end."""

    start: Data
    options: Data
    outputs: list[Data]
    objective: list[list[Data]]


class Printed(io.StringIO):
    """Text, with the displayed values between it."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[tuple[int, Shown]] = []

    def show(self, value: object) -> None:
        data = data_of(value)
        if isinstance(data, str):
            self.write(f"{data} ")
        else:
            self.shown.append((self.tell(), Shown(data)))

    def parts(self) -> list[str | Shown]:
        text, done = _as_latin1(self.getvalue()), 0
        parts: list[str | Shown] = []
        for place, shown in self.shown:
            parts += [text[done:place], shown]
            done = place
        return [*parts, text[done:]]


@dataclass
class Trace:
    printed: Printed = field(default_factory=Printed)
    canvas: Canvas = field(default_factory=Canvas)
    # By the function's name and the number of the call, in the order in which they ended.
    calls: dict[tuple[str, int], Called] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    # The written functions that ran, by their Python names.
    python_calls: set[str] = field(default_factory=set)
    # Those that are lent the reference's rounding if they run.
    searches: set[str] = field(default_factory=set)
    solved: list[Solved] = field(default_factory=list)
    variables: dict[str, Data] = field(default_factory=dict)
    # Where in the printed text each of Python's prints began, with its file and line.
    prints: list[tuple[int, str, int]] = field(default_factory=list)
    # The numbers that Python put into text.
    formatted: list[float] = field(default_factory=list)
    # The contents of the files that it wrote.
    files: dict[str, bytes] = field(default_factory=dict)
    error: BaseException | None = None
    # The first error that left a written function. A `try` around the call may have hidden it.
    escaped: Exception | None = None
    seconds: float = 0.0
    # Calls are not recorded inside a solver, whose path is its own.
    is_in_solver: bool = False
    clock: float = 0.0

    def sampled(self, name: str) -> int:
        """The number of this call of a function if it is one to record, or else 0."""
        if self.is_in_solver:
            return 0
        count = self.counts[name] = self.counts[name] + 1
        return count if count in _RECORDED else 0

    def passes(self, name: str) -> bool:
        """Whether this call is not one to record. If so, it has been counted."""
        return self.is_in_solver or (
            self.counts[name] + 1 not in _RECORDED and not self.sampled(name)
        )

    def read_clock(self) -> float:
        """A clock that moves only when it is read, so that a loop which waits for it ends."""
        self.clock += 1 / 8
        return self.clock
