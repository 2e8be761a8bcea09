"""The calls that a program makes to its own functions in real Octave."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict

from pyoctlike.harness.check.program import Scratch, Stop
from pyoctlike.harness.check.sources import MFunction, quoted
from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.processes import Side
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    StructArray,
    from_json,
    text_from,
    text_of,
)

# driver/pyoctlike_leave.m ends each entry of the log with this, which text may not hold by chance.
_END_OF_ENTRY = b"}\x1e\x00\x1e"
_HANDLE_FIELDS = ["pyoctlike_handle", "captured"]


class _Entry(TypedDict, total=False):
    """An argument is None if it is the same as in the call before."""

    id: int
    number: int
    asked: int
    solver: str
    value: str
    seconds: float
    arguments: list[list[object] | None]
    outputs: list[object]
    random: list[object]


@dataclass(frozen=True, eq=False)
class Call:
    """`random` holds the generators' states before a call that drew from them.

    In a call that the script never makes, the arguments at `varied` were changed, as `how` says.
    """

    arguments: Sequence[Description]
    outputs: Sequence[Description] = ()
    nargout: int = 1
    random: dict[str, Description] = field(default_factory=dict)
    number: int = 1
    seconds: float = 0.0
    varied: frozenset[int] = frozenset()
    how: str = ""


@dataclass
class Sample:
    """Some of one function's calls and, by solver, the value of each call that a solver made."""

    calls: list[Call] = field(default_factory=list)
    descents: dict[str, dict[int, float]] = field(default_factory=dict)


@dataclass
class Run:
    """`ending` has the script's variables and printed text, if those were wanted."""

    samples: dict[MFunction, Sample]
    stop: Stop | None
    breakdown: str
    ending: Answer = field(default_factory=Answer)


def handle_parts(value: Description) -> tuple[str, dict[str, Description]] | None:
    """For a function handle: its text, and the variables that it has captured."""
    if not isinstance(value, StructArray) or list(value.fields) != _HANDLE_FIELDS:
        return None
    [text], [captured] = value.fields.values()
    return "@" + text_of(text).removeprefix("@"), members(captured)


def members(value: Description) -> dict[str, Description]:
    """The fields of a 1x1 struct."""
    assert isinstance(value, StructArray)
    return {name: items[0] for name, items in value.fields.items()}


def items(value: Description) -> list[Description]:
    assert isinstance(value, CellArray)
    return value.items


def numbers(value: Description) -> list[float]:
    assert isinstance(value, Array)
    return list(value.data.ravel("F").tolist())


def record_calls(scratch: Scratch, octave: Side, with_ending: bool = False) -> Run:
    """Run the program. The calls made before an error, a hang or a crash still count."""
    sources = scratch.program.sources
    functions = [function for source in sources.values() for function in source.functions]
    numbered = {function: number for number, function in enumerate(functions, 1)}
    scratch.rewrite({path: source.watched(numbered) for path, source in sources.items()})
    log = scratch.home / "calls"
    log.touch()
    code = f"pyoctlike_enter(); pyoctlike_leave({quoted(log)});\n{scratch.running()}"
    # The driver describes every variable that is left, which takes time.
    briefly = Job(f"{code}builtin('clear', '-x', 'pyoctlike_stop');", only=("pyoctlike_stop",))
    [answer] = octave.run([Job(code) if with_ending else briefly])
    scratch.rewrite({path: source.text for path, source in sources.items()})
    samples = {function: Sample() for function in functions}
    for entry in _entries(log):
        function = functions[entry["id"] - 1]
        sample = samples[function]
        if "solver" in entry:
            sample.descents.setdefault(entry["solver"], {})[entry["number"]] = float(entry["value"])
        if "arguments" in entry:
            sample.calls.append(_call(entry, function, sample.calls))
    log.unlink()
    stop = scratch.read_stop(answer.variables.get("pyoctlike_stop"))
    return Run(samples, Stop(answer.error) if answer.error else stop, answer.breakdown, answer)


def _entries(log: Path) -> Iterator[_Entry]:
    data, start = log.read_bytes(), 0
    while (stop := data.find(_END_OF_ENTRY, start)) >= 0:
        yield json.loads(text_from(data[start : stop + 1]), strict=False)
        start = stop + len(_END_OF_ENTRY)


def _call(entry: _Entry, function: MFunction, earlier: list[Call]) -> Call:
    arguments = [
        earlier[-1].arguments[index] if encoded is None else from_json(encoded)
        for index, encoded in enumerate(entry["arguments"])
    ]
    outputs, asked = items(from_json(entry["outputs"])), entry["asked"]
    call = Call(
        arguments,
        outputs,
        asked,
        members(from_json(entry["random"])),
        entry["number"],
        entry["seconds"],
    )
    # What such a function was not asked for may be left half done.
    if function.mentions & {"nargout", "isargout"}:
        return replace(call, outputs=outputs[:asked])
    return call
