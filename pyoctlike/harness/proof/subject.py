"""One script under proof: its scratch copy, its reference runs, and runs of its translation."""

from __future__ import annotations

import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pyoctlike.analysis.types import MATRIX, ROW
from pyoctlike.backends.numpy.facts import Event, Place
from pyoctlike.backends.numpy.modules import Module
from pyoctlike.harness.check import stand_ins
from pyoctlike.harness.check.program import Scratch
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.proof.differences import Difference, differing_variables, first_difference
from pyoctlike.harness.proof.recorders import SOLVERS
from pyoctlike.harness.proof.reference import Reference, run_reference
from pyoctlike.harness.proof.replay import replay
from pyoctlike.harness.proof.resizing import Changed, other_sizes
from pyoctlike.harness.proof.trace import Trace
from pyoctlike.runtime.failures import as_octave_error
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk

# A wrapper between such a function and its caller would change what it sees.
_SEES_CALLER = {"inputname", "evalin", "assignin", "isargout", "print_usage", "narginchk"}
# A program that computes more values than this is tried on one other size only.
_MANY_STEPS = 300_000


@dataclass
class Candidate:
    """A translation of one script, and all that goes into the folder with it."""

    modules: list[Module]
    # The Octave name of each function, by its Python name.
    functions: dict[str, str]
    variables: dict[str, tuple[str, int]]
    # Each file that is copied, by its place in the folder.
    copies: dict[Path, Path]


@dataclass
class Outcome:
    difference: Difference | None = None
    error: BaseException | None = None
    # What it was proven on, besides its own data.
    sizes: list[str] = field(default_factory=list)
    trace: Trace = field(default_factory=Trace)
    # The script's variables that ended otherwise.
    variables: list[str] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return self.difference is None and self.error is None


class Subject:
    def __init__(self, scratch: Scratch, timeout: float) -> None:
        self.scratch, self.program, self._timeout = scratch, scratch.program, timeout
        self.reference = self._run({}, observes=True)
        self._resized: dict[Changed, Trace] = {}
        self._disturbed: dict[int, list[Trace]] = {}
        if self.reference.trace.error is not None:
            raise CannotRun(self._failure(self.reference.trace.error))

    @cached_property
    def _users(self) -> list[str]:
        """The functions, each in a file of its own, whose calls are compared."""
        names = []
        for path in self.program.reached:
            source = self.program.sources.get(path)
            if (
                source
                and source.tree.is_function_file
                and path.parent.name != "private"
                and path.parent.name[:1] not in "@+"
            ):
                if not any(
                    type(each) is t.Name and each.name in _SEES_CALLER for each in walk(source.tree)
                ):
                    names.append(path.stem)
        return [name for name in names if name not in SOLVERS]

    def _failure(self, problem: BaseException) -> str:
        title = self.program.title()
        if not isinstance(problem, Exception):
            return f"{title} did not end within {self._timeout:g} s; allow more with --timeout"
        error = as_octave_error(problem)
        places = ((self.scratch.original(each.file), each.line) for each in error.stack)
        where = next((f"{self.program.title(path)}:{line}: " for path, line in places if path), "")
        return f"{title} stops in its own run: {where}{self.scratch.as_users(error.message)}"

    def _run(
        self,
        changed: Mapping[Path, bytes],
        observes: bool = False,
        disturbed: tuple[int, Trace] | None = None,
    ) -> Reference:
        self.scratch.lay_out(clocks=True)
        for path, contents in changed.items():
            self.scratch.of(path).write_bytes(contents)
        seconds = self._timeout if observes else self._patience
        pinned = disturbed and (disturbed[0], disturbed[1].solved)
        return run_reference(
            self.scratch, self._users, seconds, observes=observes, disturbed=pinned
        )

    def turns(self, names: Collection[str]) -> set[tuple[Place, Event]]:
        """Where these functions were given one row. The profile only samples, and can miss that."""
        self.scratch.lay_out(clocks=True)
        found = run_reference(self.scratch, self._users, self._patience, turning=names).events
        return {each for each in found if each[1] is Event.TURNS}

    @property
    def _patience(self) -> float:
        return min(10 + 8 * self.reference.trace.seconds, 2 * self._timeout)

    @cached_property
    def _sizes(self) -> list[tuple[str, list[Changed]]]:
        steps = sum(each.count for each in self.reference.profile.sites.values())
        return other_sizes(self.reference.tables)[: 1 if steps > _MANY_STEPS else None]

    def _compare(
        self, candidate: Candidate, changed: Mapping[Path, bytes], reference: Trace
    ) -> Outcome:
        folder = self.scratch.home / "written"
        shutil.rmtree(folder, ignore_errors=True)
        # Deep enough that files and folders which are named by way of `..` stay inside.
        folder = folder.joinpath(*["in"] * len(self.program.folder.parts))
        folder.mkdir(parents=True)
        for place, source in candidate.copies.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(changed.get(source) or self.program.read(source))
        users = {
            python: name for python, name in candidate.functions.items() if name in self._users
        }
        path = [self.scratch.home / stand_ins.FOLDER]
        ours = replay(
            candidate.modules,
            folder,
            path,
            reference.solved,
            users,
            self._users,
            candidate.variables,
            self._patience,
            not changed,
        )
        if ours.error is not None:
            return Outcome(error=ours.error)
        others = self._disturbed.setdefault(id(reference), [])
        difference = first_difference(reference, ours, candidate.variables, others)
        if difference and changed and self._degenerates(changed):
            return Outcome(difference._replace(is_unstable=True))
        while difference and difference.is_numeric and len(others) < 2:
            others.append(self._run(changed, disturbed=(len(others), reference)).trace)
            difference = first_difference(reference, ours, candidate.variables, others)
        if difference is None:
            return Outcome(trace=ours)
        if ours.escaped:
            return Outcome(error=ours.escaped)
        return Outcome(difference, trace=ours, variables=differing_variables(reference, ours))

    def _degenerates(self, changed: Mapping[Path, bytes]) -> bool:
        """Whether the cut data leaves one row where there was always a matrix, or brings NaN.

        Octave's `mean` then turns, and its `min` skips. Such a run says nothing about sizes.
        """
        before = self.reference.profile.sites
        now = self._run(changed, observes=True).profile.sites
        return any(
            (seen.has_nan and not before[site].has_nan)
            or (before[site].type.forms == MATRIX and bool(seen.type.forms & ROW))
            for site, seen in now.items()
            if site in before
        )

    def _on_other_size(self, candidate: Candidate, ways: list[Changed]) -> Outcome | None:
        """From the first way that says something about sizes, if any does."""
        for way in ways:
            changed = way()
            if way not in self._resized:
                self._resized[way] = self._run(changed).trace
            if self._resized[way].error is None:
                outcome = self._compare(candidate, changed, self._resized[way])
                if outcome.difference and outcome.difference.is_unstable:
                    continue
                if outcome.error is None or not self._degenerates(changed):
                    return outcome
        return None

    def prove(self, candidate: Candidate, resizes: bool = True) -> Outcome:
        outcome = self._compare(candidate, {}, self.reference.trace)
        for words, ways in self._sizes if outcome.holds and resizes else ():
            other = self._on_other_size(candidate, ways)
            if other is None:
                continue
            if not other.holds:
                if other.difference:
                    other.difference = other.difference._replace(
                        text=f"on {words}, {other.difference.text}"
                    )
                return other
            outcome.sizes.append(words)
        return outcome
