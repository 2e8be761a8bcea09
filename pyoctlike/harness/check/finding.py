"""Finding what stands for a .m function, by name or by what it computes, in the worker."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from pyoctlike.harness.check import mapping
from pyoctlike.harness.check.calls import Call, handle_parts
from pyoctlike.harness.check.convention_search import (
    BRIEF,
    THOROUGH,
    ConventionSearch,
    Fit,
    Part,
    Subject,
)
from pyoctlike.harness.check.conventions import FEWER_OUTPUTS
from pyoctlike.harness.check.first_divergence import numeric_context
from pyoctlike.harness.check.loading import CannotLoad, NoFunction, load
from pyoctlike.harness.check.matching import ABSENT, agree, comparable_outputs
from pyoctlike.harness.check.names import NEAR, counterpart, nearness, plain_name
from pyoctlike.harness.check.port_files import Definition
from pyoctlike.harness.check.replaying import Port, Replay, Version, explained
from pyoctlike.harness.check.solvers import watch_scipy
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.style_search import is_quick
from pyoctlike.harness.check.styles import Converter
from pyoctlike.harness.check.trial_limits import Abandoned, offline
from pyoctlike.harness.report import Listing
from pyoctlike.values.names import python_name

# More numbers than this do not agree by chance, nor does one with more decimals than that.
_FEW_NUMBERS, _FEW_DECIMALS = 10, 4


@dataclass
class Trial:
    """`parts` have the outputs that each gives, and come with any that fails first.

    `replays` go with the calls at `taken`. With no parts, `failure` says why, if it is a fault.
    """

    parts: list[tuple[Part, frozenset[int]]] = field(default_factory=list)
    taken: list[int] = field(default_factory=list)
    replays: list[Replay] = field(default_factory=list)
    # The outputs that no part gives, and that need not be given.
    absent: frozenset[int] = frozenset()
    listings: list[Listing] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failure: str = ""


def named_like(
    function: MFunction, definitions: Sequence[Definition], script: Path, others: Iterable[str]
) -> list[Definition]:
    """Of several, those in a file that is named like the .m file, or else like the script."""
    taken = set(others) - {function.name}
    stems = [plain_name(path.stem) for path in (function.path, script)]

    def rank(each: Definition) -> tuple[object, ...]:
        elsewhere = [plain_name(each.path.stem) != stem for stem in stems]
        is_apart = not any(stems[1] in plain_name(part) for part in each.path.parts[-3:])
        is_indirect = each.is_import or each.is_computed
        where = each.name != python_name(function.name), len(each.path.parts)
        return is_indirect, bool(each.owner), *elsewhere, is_apart, *where[: 2 * (not each.cell)]

    found = [each for each in definitions if counterpart(function.name, [each.name], taken)]
    best = min(map(rank, found), default=None)
    return [each for each in found if rank(each) == best]


def find_port(
    subject: Subject,
    calls: Sequence[Call],
    named: Sequence[Definition],
    others: Sequence[Definition],
    are_parts: bool,
) -> Trial:
    """`named` are the forms of the function's namesake or, if `are_parts`, what the user names."""
    os.chdir(subject.home)
    if subject.watches_scipy:
        watch_scipy()
    return _Finder(subject, calls).find(named, others, are_parts)


def trace_port(subject: Subject, part: Part, call: Call) -> list[Version]:
    os.chdir(subject.home)
    callee = load(part.definition, subject.home)
    port = Port(callee, subject.function, convention=part.convention, home=subject.home)
    return port.trace(call, Converter(part.style, subject.folders).arguments(call))


class _Finder:
    def __init__(self, subject: Subject, calls: Sequence[Call]) -> None:
        self._subject, self._function, self._calls = subject, subject.function, calls
        self._searches: dict[Definition, ConventionSearch] = {}
        self._trial = Trial()
        self._namesakes: Sequence[Definition] = ()
        self._outputs = sorted({at for call in calls for at in comparable_outputs(call)})
        self._asked = [at for at in self._outputs if at < max(1, *(x.nargout for x in calls))]

    def find(
        self, named: Sequence[Definition], others: Sequence[Definition], are_parts: bool
    ) -> Trial:
        chosen: dict[int, Fit] = {}
        self._namesakes = named
        fits = sorted(filter(None, map(self._named, named)), key=lambda fit: fit.faults)
        if not are_parts:
            fits = self._in_force(fits)
        if are_parts and self._trial.failure:
            return self._trial
        for fit in fits[::-1] if are_parts else fits[:1]:
            chosen |= dict.fromkeys(fit.errors or self._outputs or [0], fit)
        if not are_parts:
            self._trial.remarks += [
                f"Another form, {each.part.definition.located}, does not give what "
                f"{self._function.name} does."
                for each in fits[1:]
                if fits[0].matches and not each.matches and each.part.definition.cell
            ]
        has_handles = any(handle_parts(x) for call in self._calls for x in call.arguments)
        if not self._trial.failure or chosen:
            if not has_handles and not are_parts:
                self._complete(chosen, others)
        if chosen and self._outputs and self._outputs[0] not in chosen:
            # To return only a later output is to return the wrong one.
            definition = next(iter(chosen.values())).part.definition
            with self._guard(definition):
                fit = self._search(definition).direct()
            chosen = dict.fromkeys(self._outputs, fit)
        return self._replayed(chosen) if chosen else self._trial

    def _guard(self, definition: Definition) -> AbstractContextManager[None]:
        """A function that was only found may reach outside in a call that its trial left out."""
        return nullcontext() if definition in self._namesakes else offline(definition.located)

    def _in_force(self, fits: Sequence[Fit]) -> list[Fit]:
        """Without the right forms that a later cell replaces with a wrong one."""
        kept = []
        for fit in fits:
            form = fit.part.definition
            later = [each for each in fits if each.part.definition.replaces(form)]
            last = max(later, key=lambda each: each.part.definition.cell, default=fit)
            if last is fit or last.matches:
                kept.append(fit)
            elif fit.matches:
                self._trial.remarks.append(
                    f"{form.located} is right, but cell {last.part.definition.cell} replaces it. "
                    f"If you mean the earlier form, add to {mapping.FILE}:\n"
                    f"{mapping.lines_to_add(self._function.name, 'python', form.located)}"
                )
        return kept

    def _search(self, definition: Definition) -> ConventionSearch:
        if definition not in self._searches:
            callee = load(definition, self._subject.home)
            search = ConventionSearch(self._subject, definition, callee, self._calls)
            self._searches[definition] = search
        return self._searches[definition]

    def _named(self, definition: Definition) -> Fit | None:
        try:
            search = self._search(definition)
        except NoFunction:
            return None
        except (Exception, SystemExit) as error:
            self._trial.failure = str(error) if isinstance(error, CannotLoad) else explained(error)
            return None
        takes = search.port.takes(self._calls[0])
        direct = search.direct() if takes or not self._outputs else None
        if direct and (direct.matches or not self._outputs or direct.part.style.octave_values):
            return direct
        if direct and direct.answers and self._subject.solves:
            return direct
        try:
            other = search.conventional(THOROUGH, with_forms=not takes or self._subject.solves)
        except Abandoned:
            other = None
        direct = direct or (None if other else search.direct())
        if direct and other:
            is_better = other.matches or (
                other.answers and not direct.answers and not direct.passed
            )
            is_further = other.passed > direct.passed and not other.part.dropped
            return other if is_better or is_further else direct
        return direct or other

    def _complete(self, chosen: dict[int, Fit], others: Sequence[Definition]) -> None:
        """Add the functions that give what is still lacking, rightly or wrongly."""
        lacking = [at for at in self._asked if at not in chosen]
        if not lacking:
            return
        is_telling = any(map(self._is_telling, lacking))
        count = len(self._calls[0].arguments)

        def closeness(each: Definition) -> float:
            return max(self._nearness(each, at) for at in lacking)

        def is_settled(at: int) -> bool:
            fit = self._best(at, fits, chosen)
            return bool(fit and fit.matches and not fit.part.dropped)

        fits: list[Fit] = []
        current = [x for x in others if not any(each.replaces(x) for each in others)]
        for each in sorted(current, key=lambda x: (-closeness(x), abs(x.parameters - count))):
            is_near = closeness(each) >= NEAR
            if all(map(is_settled, lacking)) or not (is_near or is_telling):
                break
            try:
                fit = self._search(each).conventional(THOROUGH if closeness(each) > NEAR else BRIEF)
            except (Exception, SystemExit, Abandoned) as reason:
                if is_near and isinstance(reason, Abandoned):
                    self._trial.remarks.append(f"{each.located} was left out, as it {reason}.")
                continue
            fits += [fit] if fit else []
        for at in lacking:
            if at not in chosen and (fit := self._best(at, fits, chosen)):
                for given in fit.errors or [at]:
                    # What is wrong in it stays wrong, though another function has it right.
                    if given not in chosen or (chosen[given].matches and not fit.matches):
                        chosen[given] = fit
            elif not chosen:
                return  # Without the first output, the others prove too little.

    def _nearness(self, definition: Definition, at: int) -> float:
        """To the function's name or, if it has several outputs, to that of one."""
        names = [self._function.name, *[self._function.output(at)] * (len(self._asked) > 1)]
        return max(nearness(definition.name, name) for name in names)

    def _best(self, at: int, fits: Sequence[Fit], chosen: dict[int, Fit]) -> Fit | None:
        """`fits` come with the nearest names first. A right one must not hide a wrong one."""
        scopes = {fit.part.definition.scope for fit in chosen.values()}
        owners = {owner for _, owner in scopes}
        fits = [fit for fit in fits if not owners or fit.part.definition.owner in owners]

        def is_near(fit: Fit) -> bool:
            return self._nearness(fit.part.definition, at) >= NEAR

        if not self._is_telling(at):
            fits = [fit for fit in fits if self._nearness(fit.part.definition, at) > NEAR]
        giving = [fit for fit in fits if at in fit.errors]

        def is_suspect(fit: Fit) -> bool:
            if fit.matches or fit.part.dropped:
                return False
            if not fit.answers and not fit.passed:
                is_broken = at in fit.errors or bool(fit.raised)
                return is_broken and self._nearness(fit.part.definition, at) > NEAR
            # Right in part, or beside a function that gives another output.
            is_beside = fit.part.definition.scope in scopes and not fit.part.has_extras
            is_related = fit.passed > 1 or is_beside
            return at in fit.errors and (is_near(fit) or is_related)

        suspects = sorted(filter(is_suspect, fits), key=lambda fit: not fit.answers)
        for fit in (each for each in giving if each.matches and not each.part.dropped):
            scope = fit.part.definition.scope
            for other in fits[: fits.index(fit)]:
                is_rival = other.part.definition.scope in {scope, *scopes} and is_near(other)
                is_form = other.part.definition.name == fit.part.definition.name
                if is_rival and not is_form and any(other is each for each in suspects):
                    return other
            return fit
        if self._subject.solves:
            suspects.sort(key=lambda fit: fit.faults)
        partial = (each for each in giving if each.matches and is_near(each))
        return next(iter([*suspects, *partial]), None)

    def _is_telling(self, at: int) -> bool:
        """Whether an output is such that no other function gives it by chance."""
        if any(call.random for call in self._calls):
            return False
        outputs = [
            (str(number), output)
            for number, call in enumerate(self._calls)
            for output in call.outputs[at : at + 1]
            # Many functions hand an argument back as it is.
            if not any(agree(output, each, self._subject.rules) for each in call.arguments)
        ]
        arrays = [each.ravel() for each in numeric_context(outputs).values()]
        values = np.concatenate([np.zeros(0), *arrays])
        values = values[np.isfinite(values)]
        is_round = np.allclose(values, values.round(_FEW_DECIMALS), rtol=1e-12, atol=0)
        return not is_round or (values.size > _FEW_NUMBERS and np.unique(values).size > 1)

    def _replayed(self, chosen: dict[int, Fit]) -> Trial:
        trial = self._trial
        trial.failure = ""
        fits = list({id(fit): fit for _, fit in sorted(chosen.items())}.values())
        fits.sort(key=lambda fit: fit.matches)
        trial.parts = [
            (fit.part, frozenset(at for at in chosen if chosen[at] is fit)) for fit in fits
        ]
        trial.absent = frozenset(self._outputs) - chosen.keys()
        # With Octave's name and parameters, it claims to return what Octave's function does.
        is_whole_port = len(fits) == 1 and fits[0].part.convention is None
        if is_whole_port and FEWER_OUTPUTS not in self._subject.allowed:
            trial.absent = frozenset()
        is_failing = False
        for number, call in sorted(enumerate(self._calls), key=lambda pair: not is_quick(pair[1])):
            if all(fit.part.takes(call) for fit in fits) and (is_quick(call) or not is_failing):
                replay = self._replay(call, is_whole_port and not trial.absent)
                trial.taken.append(number)
                trial.replays.append(replay)
                is_failing |= bool(replay.raised)
        for part, _ in trial.parts:
            search = self._searches[part.definition]
            listing = search.port.listing(lambda file: os.path.relpath(file, self._subject.home))
            trial.listings += [listing] if listing else []
            if part.convention is None and len(fits) == 1:
                trial.remarks += search.styles(None).about_other_vectors(part.style)
                trial.remarks += search.styles(None).about_octave_values(part.style)
        return trial

    def _replay(self, call: Call, is_whole_port: bool) -> Replay:
        """The parts' replays as one."""
        merged = Replay([ABSENT] * len(call.outputs))
        for part, outputs in self._trial.parts:
            search = self._searches[part.definition].styles(part.convention)
            with self._guard(part.definition):
                replay = search.replay(part.style, call)
            if is_whole_port or replay.raised or replay.excuse or not replay.outputs:
                return replay
            for at in outputs:
                if at < min(len(merged.outputs), len(replay.outputs)):
                    merged.outputs[at] = replay.outputs[at]
            merged.changed += replay.changed
            merged.solutions += replay.solutions
            merged.drew |= replay.drew
        return merged
