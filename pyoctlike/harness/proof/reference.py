"""Running the Octave code in a scratch copy, and what that tells the writer."""

from __future__ import annotations

import os
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from pyoctlike.analysis.profile import Profile
from pyoctlike.backends.numpy.facts import Event, Loaded, Place
from pyoctlike.backends.numpy.kinds import join
from pyoctlike.backends.numpy.stored import kind_of
from pyoctlike.harness.check import stand_ins
from pyoctlike.harness.check.program import Scratch
from pyoctlike.harness.proof.pauses import Line
from pyoctlike.harness.proof.recorders import Body, Recorders, intercept, place
from pyoctlike.harness.proof.running import running
from pyoctlike.harness.proof.trace import Solved, Trace, data_of
from pyoctlike.runtime import search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loader import LoadedFiles
from pyoctlike.runtime.probing import Probing
from pyoctlike.values import Matrix, Struct, Text, Value, elements, from_array, shape_of

_READERS = (
    "csvread",
    "dlmread",
    "fileread",
    "importdata",
    "imread",
    "textread",
    "audioread",
)
_DISTURBANCES = (1 - 2.3e-16, 1.0, 1 + 2.3e-16)


@dataclass
class Reference:
    """All paths are the user's, not those of the copies."""

    trace: Trace = field(default_factory=Trace)
    profile: Profile = field(default_factory=Profile)
    loads: dict[Place, dict[str, Loaded]] = field(default_factory=dict)
    events: set[tuple[Place, Event]] = field(default_factory=set)
    code: list[Path] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    # The files that it read, and those of them that hold tables of numbers.
    data: dict[Path, str] = field(default_factory=dict)
    tables: dict[Path, str] = field(default_factory=dict)


def _format(path: str) -> str:
    with open(path, "rb") as file:
        head = file.read(4096)
    # One of version 4 starts with a small integer of four bytes.
    if head.startswith(b"MATLAB 5") or b"\0\0" in (head[:2], head[2:4]):
        return "mat"
    if head.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        return "image"
    is_bare = head.isascii() and not set(head) & set(b"%#;\0")
    return "other" if not is_bare else "commas" if b"," in head else "spaces"


def _disturber(seed: int) -> Any:
    """Moves each fraction by about a unit in its last place, as other rounding might."""
    chance, generator = random.Random(seed), np.random.default_rng(seed)
    # One draw costs more than all the rest for a small array, so those share a stock.
    stock = generator.choice(_DISTURBANCES, 4096)

    def factors(count: int) -> Any:
        if count > len(stock) // 2:
            return generator.choice(_DISTURBANCES, count)
        start = int(chance.random() * (len(stock) - count))
        return stock[start : start + count]

    def disturb(value: Any) -> Any:
        if type(value) is float and not value.is_integer():
            return value * chance.choice(_DISTURBANCES)
        if (
            type(value) is Matrix
            and value.array.dtype.kind in "fc"
            and value.array.dtype.itemsize > 4
        ):
            array = value.array
            moved = array * factors(array.size).reshape(array.shape)
            return from_array(np.where(array == np.rint(array), array, moved))
        return value

    return disturb


class _Run:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch, self.reference = scratch, Reference()
        self.events: set[tuple[Line, Event]] = set()

    def _users(self, path: str) -> Path | None:
        return self._scratch.original(os.path.abspath(path))

    def _note_file(self, arguments: list[Value], format: str = "") -> str | None:
        names = [
            str(each)
            for each in arguments
            if isinstance(each, Text) and not str(each).startswith("-")
        ]
        for name in [names[0], f"{names[0]}.mat"] if names else ():
            if (path := search_path.find_data_file(name)) and os.path.isfile(path):
                if (original := self._users(path)) and original.is_file():
                    self.reference.data[original] = name
                    if format:
                        self.reference.tables[original] = _format(path)
                return name
        return None

    def read(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        self._note_file(arguments)
        return original(*arguments, nargout=nargout)

    def open(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        if name := self._note_file(arguments):
            try:
                Path(search_path.find_data_file(name) or name).read_bytes().decode()
            except UnicodeDecodeError:
                self.events.add((place(), Event.OPENS_LATIN1))
        return original(*arguments, nargout=nargout)

    def note_turn(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        if arguments and (shape := shape_of(arguments[0]))[0] == 1 < shape[1]:
            self.events.add((place(), Event.TURNS))
        return original(*arguments, nargout=nargout)

    def read_table(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        self._note_file(arguments, "table")
        return original(*arguments, nargout=nargout)

    def load(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        found, name = original(*arguments, nargout=1), self._note_file(arguments, "table")
        file, line = place()
        if name and (caller := self._users(file)):
            values = elements(found)[0] if isinstance(found, Struct) else {Path(name).stem: found}
            kinds = {key: kind_of(value) for key, value in values.items() if value is not None}
            files = self.reference.loads.setdefault((caller, line), {})
            for key, kind in files[name].variables.items() if name in files else ():
                kinds[key] = join(kinds.get(key, kind), kind)
            files[name] = Loaded(name, _format(search_path.find_data_file(name) or name), kinds)
        return found if nargout else original(*arguments, nargout=nargout)


def run_reference(
    scratch: Scratch,
    users: Sequence[str],
    seconds: float,
    *,
    observes: bool = False,
    disturbed: tuple[int, Sequence[Solved]] | None = None,
    turning: Collection[str] = (),
) -> Reference:
    """The copy must have been laid out. A `disturbed` run has a seed, and its solvers' results.

    Each call of a function in `turning` is watched for a single row.
    """
    run, program = _Run(scratch), scratch.program
    reference, trace = run.reference, run.reference.trace
    recorders = Recorders(trace, disturbed and disturbed[1])
    folders = [scratch.home / stand_ins.FOLDER, *map(scratch.of, program.search_path)]
    with running(trace, scratch.of(program.folder), folders, seconds) as session:
        probing = state_of(Probing)
        probing.profile = reference.profile if observes or disturbed else None
        probing.disturb = disturbed and _disturber(disturbed[0])
        recorders.install(users)
        for name in turning:
            intercept(name, run.note_turn)
        if observes:
            intercept("load", run.load)
            intercept("fopen", run.open)
            for name in _READERS:
                intercept(name, run.read_table if name in ("csvread", "imread") else run.read)
        try:
            session.run_file(str(scratch.of(program.script)))
        finally:
            trace.variables = {name: data_of(value) for name, value in session.variables().items()}
            reference.code = list(filter(None, map(scratch.original, state_of(LoadedFiles).units)))
            reference.folders = list(filter(None, map(scratch.original, search_path.searched())))
    pauses = {(each, Event.ENDS_FIGURES) for each in trace.canvas.pauses.last_chances()}
    drawn = {(line, event) for line, event in trace.canvas.events if line}
    for (file, line), event in recorders.events | run.events | pauses | drawn:
        if path := scratch.original(file):
            reference.events.add(((path, line), event))
    return reference
