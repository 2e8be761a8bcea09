"""The kernels of one site, each for the kinds of value that it has met there."""

from __future__ import annotations

from collections import Counter
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from pyoctlike.backends.native.compiler import compile_kernel
from pyoctlike.backends.native.interface import GROWS, Kernel, Place
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.native.effort import Build
from pyoctlike.runtime.native.entering import Entry, Plan
from pyoctlike.runtime.native.surroundings import Assumption, File, Surroundings, Workspace
from pyoctlike.runtime.workspace import Held

if TYPE_CHECKING:
    from pyoctlike.runtime.loops import Run, Site

_MOST_ATTEMPTS = 6
# In seconds: the bytecode's time between two attempts, and an iteration that is mostly NumPy's.
_BETWEEN_ATTEMPTS, _LONG_ITERATION = 0.05, 500e-6
# Beyond a cheap kernel's seconds, one that may prove useless counts this many times more.
_CHEAP, _DOUBT = 0.05, 8


class Version(NamedTuple):
    plan: Plan
    build: Build
    assumptions: list[Assumption]


class Outcome(NamedTuple):
    work: int = 0
    result: Held | None = None
    has_ended: bool = False
    seconds: float = inf


class Versions:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._places = {name: place for place, name in enumerate(site.variables)}
        self.versions: list[Version] = []
        self._attempts = self._fruitless = 0
        self._expects_growth = self.makes_matrices = False
        # For the profile: iterations or calls that ran natively, failed guards, the last refusal.
        self.work = 0
        self.failures: Counter[Place] = Counter()
        self.refusal: Place | None = None
        # The seconds of compiling that native code has not yet saved.
        self.debt = 0.0

    def enter(self, held: list[Held], run: Run | None) -> Outcome:
        workspace, started = Workspace(self._places, held), perf_counter()
        # Guards that fail at once, again and again, may expect what is no longer so.
        is_stale = self._fruitless in (3, 9)
        chosen = None if is_stale else self._choose(workspace)
        if chosen is None:
            self._compile(workspace)
            started, chosen = perf_counter(), self._choose(workspace)
        if chosen is None:
            self._fruitless += is_stale
            return Outcome()
        version, entry = chosen
        failure = entry.run(version.build, run)
        work = entry.done - run.done if run else 0 if failure else entry.calls
        self.work += work
        self.makes_matrices |= entry.has_made_matrix
        self._fruitless = self._fruitless + 1 if failure and work < 2 else 0
        if failure:
            self.failures[failure] += 1
            if failure.reason == GROWS and self._attempts < _MOST_ATTEMPTS:
                self._expects_growth = True
                self.versions.remove(version)
        seconds = perf_counter() - started
        self.debt = max(self.debt - max(work * self._site.pace - seconds, 0), 0)
        return Outcome(work, entry.result, failure is None, seconds)

    def _choose(self, workspace: Workspace) -> tuple[Version, Entry] | None:
        for version in self.versions:
            if all(holds(workspace) for holds in version.assumptions):
                entry = Entry(version.plan, workspace)
                if entry.load():
                    return version, entry
        return None

    def _compile(self, workspace: Workspace) -> None:
        site = self._site
        if self._attempts >= _MOST_ATTEMPTS:
            if not self.versions:
                site.retire()
            return
        self._attempts += 1
        try:
            self._attempt(workspace)
        except Exception as fault:
            # The bytecode can always run the loop, so a fault of ours need not end the program.
            if site.tier.is_forced:
                raise
            file = site.names[UNIT].program.file
            self.refusal = Place(file, site.line, f"the compiler failed ({fault!r})")
            site.retire()

    def _attempt(self, workspace: Workspace) -> None:
        site = self._site
        surroundings = Surroundings(workspace, self._expects_growth)
        home = File(site.names, surroundings)
        kernel = compile_kernel(home.site(site.place), home, surroundings)
        if isinstance(kernel, Kernel) and not kernel.has_inner_loop and not site.tier.is_forced:
            if site.pace > _LONG_ITERATION:
                kernel = Place(home.file, site.line, "its time goes to large arrays, in NumPy")
        if isinstance(kernel, Place):
            # It may be only that a variable has no value yet.
            self.refusal = kernel
            site.wait = (
                0
                if site.tier.is_forced
                else int(_BETWEEN_ATTEMPTS * self._attempts / max(site.pace, 1e-8))
            )
            return
        build = Build(kernel, site.at_stake, site.tier.is_forced)
        cost = build.cost
        if kernel.has_refused_branch:
            cost += _DOUBT * max(cost - _CHEAP, 0)
        # A program whose kernels have not paid must show more before it gets another.
        cost += 2 * sum(each.versions.debt for each in site.tier.hot if each.versions)
        if cost > site.at_stake and not site.tier.is_forced:
            self.refusal = Place(
                home.file, site.line, "compiling would take longer than it has run"
            )
            site.wait = int(max(cost - site.at_stake, cost / 2) / max(site.pace, 1e-8))
            return
        try:
            build.load()
        except (ImportError, OSError) as error:
            self.refusal = Place(home.file, site.line, f"llvmlite cannot be used ({error})")
            site.tier.is_off = True
            site.retire()
            return
        site.tier.has_compiled = True
        self.debt += build.cost
        plan = Plan(kernel, self._places)
        self.versions.insert(0, Version(plan, build, [*surroundings.assumptions.values()]))
