"""Writing a translation, proving it, and repairing it until the proof holds."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.profile import Seen
from pyoctlike.analysis.types import join
from pyoctlike.backends.numpy.context import Written
from pyoctlike.backends.numpy.facts import Event, Observations, Place, Repairs, Source
from pyoctlike.backends.numpy.modules import Module, modules
from pyoctlike.backends.numpy.program import Program
from pyoctlike.harness.check.sources import source_text
from pyoctlike.harness.proof import blame
from pyoctlike.harness.proof.subject import Candidate, Outcome, Subject
from pyoctlike.syntax import ParseError, parse, walk
from pyoctlike.syntax import tree as t

# After so many attempts, a script that still differs falls back as a whole.
_MOST_ATTEMPTS = 24
# And after so many statements have fallen back on suspicion alone.
_MOST_GUESSES = 4


@dataclass
class Proof:
    program: Program
    modules: list[Module]
    candidates: dict[Source, Candidate]
    outcomes: dict[Source, Outcome]
    subjects: dict[Source, Subject]
    # What each failed attempt found.
    history: list[str] = field(default_factory=list)


class Prover:
    def __init__(
        self, subjects: Sequence[Subject], progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self._progress = progress
        self._sources: dict[Path, Source | None] = {}
        self._observations, self._repairs = Observations(), Repairs()
        self._all = subjects
        self._guesses: Counter[Source] = Counter()
        self._watched: dict[Source, set[str]] = {}
        self._listings: dict[Path, set[str]] = {}
        self._folders = list(
            dict.fromkeys(
                each
                for subject in subjects
                for each in (subject.program.folder, *subject.reference.folders)
            )
        )
        self.subjects = {
            source: each for each in subjects if (source := self._source(each.program.script, each))
        }
        for subject in subjects:
            self._observations.loads |= subject.reference.loads
            self._observations.events |= subject.reference.events

    def _source(self, path: Path, owner: Subject | None = None) -> Source | None:
        if path not in self._sources:
            text = source_text(owner.program.read(path) if owner else path.read_bytes())
            try:
                source = self._sources[path] = Source(path, text, parse(text, str(path)))
            except ParseError:
                self._sources[path] = None
                return None
            for subject in self._all:
                found = subject.reference.profile.of_file(
                    str(subject.scratch.of(path)), source.tree
                )
                for node, seen in found.items():
                    self._observations.seen[node] = _merged(
                        self._observations.seen.get(node, seen), seen
                    )
        return self._sources[path]

    def _find(self, name: str, caller: Path) -> Source | None:
        for folder in (
            caller.parent / "private",
            *[caller.parent] * (caller.parent.name == "private"),
            *self._folders,
        ):
            if f"{name}.m" in self._listing(folder):
                return self._source(folder / f"{name}.m")
        return None

    def _listing(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            self._listings[folder] = set(os.listdir(folder)) if folder.is_dir() else set()
        return self._listings[folder]

    @deep_trees()
    def write(self) -> tuple[Program, list[Module]]:
        program = Program(list(self.subjects), self._find, self._observations, self._repairs)
        return program, modules(program)

    def candidate(self, program: Program, written: list[Module], script: Source) -> Candidate:
        subject, main = self.subjects[script], program.mains[script]
        own = [each for each in written if each.script in (None, script)]
        names = {
            name: program.octave_name(function)
            for function, texts in program.functions.items()
            for name in texts
        }
        copies = {
            Path(name): path
            for path, name in subject.reference.data.items()
            if not os.path.isabs(name)
        }
        reached = [] if isinstance(main, str) else program.called_by(main)
        if not reached or any(reasons for each in reached for reasons in each.statements.values()):
            code = [*subject.reference.code, *(each.path for each in program.sources.values())]
            code = [each for each in code if not reached or each != script.path]
            copies |= {_place(each): each for each in code}
        return Candidate(own, names, main.variables if isinstance(main, Written) else {}, copies)

    def prove(self) -> Proof:
        history: list[str] = []
        known: dict[tuple[str, ...], Outcome] = {}
        attempts = dict.fromkeys(self.subjects, 0)
        while True:
            self._progress("writing")
            program, written = self.write()
            proof = Proof(program, written, {}, {}, self.subjects, history)
            for script, subject in self.subjects.items():
                candidate = proof.candidates[script] = self.candidate(program, written, script)
                main = program.mains[script]
                reached = [] if isinstance(main, str) else program.called_by(main)
                key = (
                    candidate.modules[-1].name,
                    candidate.modules[-1].text,
                    *("\n".join(each.lines.texts) for each in reached),
                )
                if key not in known or not known[key].holds:
                    self._progress(f"proving {script.path.name}")
                    known[key] = subject.prove(candidate, resizes=bool(reached))
                outcome = proof.outcomes[script] = known[key]
                if not outcome.holds and reached:
                    attempts[script] += 1
                    why = self._repair(program, candidate, script, outcome, attempts[script])
                    history.append(f"{script.path.name}: {why}")
                    break
            else:
                return proof

    def _repair(
        self, program: Program, candidate: Candidate, script: Source, outcome: Outcome, attempt: int
    ) -> str:
        """Makes the smallest part that can explain the failure fall back, and says why."""
        repairs, error = self._repairs, outcome.error
        reason = (
            outcome.difference.text
            if outcome.difference
            else f"in NumPy it raised {type(error).__name__}: {error}"
        )
        reason = " ".join(reason.split())[:150]
        statements = blame.running(program, candidate, error) if error else []
        blamed = outcome.difference.function if outcome.difference else ""
        functions = [each for each in program.functions if program.octave_name(each) == blamed]
        for statement in statements:
            functions += [
                each for each in program.functions if any(node is statement for node in walk(each))
            ]
        widened = [
            each for each in functions if program.is_widened(each) and each not in repairs.apart
        ]
        first = statements[0] if statements else None
        if attempt > _MOST_ATTEMPTS:
            repairs.scripts[script.path] = reason
        elif isinstance(error, ArithmeticError) and first and first not in repairs.dividing_by_zero:
            repairs.dividing_by_zero.add(first)
        elif (
            isinstance(error, IndexError | ValueError)
            and first
            and _is_store(first)
            and first not in repairs.growing
        ):
            repairs.growing.add(first)
        elif isinstance(error, IndexError | ValueError) and first and first not in repairs.misfits:
            repairs.misfits.add(first)
        elif turns := self._new_turns(program, script):
            self._observations.events |= turns
        elif widened:
            repairs.apart.add(widened[0])
        elif first and first not in repairs.statements and isinstance(error, Exception):
            repairs.statements[first] = reason
        elif fresh := [each for each in functions if each not in repairs.functions]:
            repairs.functions[fresh[0]] = reason
        elif suspect := self._next_suspect(program, candidate, script, outcome):
            repairs.statements[suspect] = reason
        else:
            repairs.scripts[script.path] = reason
        return f"{reason} (line {first.line})" if first else reason

    def _new_turns(self, program: Program, script: Source) -> set[tuple[Place, Event]]:
        names = program.may_turn - self._watched.setdefault(script, set())
        self._watched[script] |= names
        return self.subjects[script].turns(names) - self._observations.events if names else set()

    def _next_suspect(
        self, program: Program, candidate: Candidate, script: Source, outcome: Outcome
    ) -> t.Statement | None:
        self._guesses[script] += 1
        if outcome.difference is None or self._guesses[script] > _MOST_GUESSES:
            return None
        found = blame.suspects(program, candidate, script, outcome)
        return next((each for each in found if each not in self._repairs.statements), None)


def _merged(a: Seen, b: Seen) -> Seen:
    facts = (a.has_nan or b.has_nan, a.is_square and b.is_square, a.is_list or b.is_list)
    sizes = (max(a.largest, b.largest), max(a.most_elements, b.most_elements))
    return Seen(join(a.type, b.type), max(a.count, b.count), *facts, *sizes)


def _place(path: Path) -> Path:
    """Code that falls back is found beside the written files, wherever it came from."""
    folders = [path.parent.name] * (path.parent.name == "private" or path.parent.name[:1] in "@+")
    return Path(*folders, path.name)


def _is_store(statement: t.Statement) -> bool:
    node = getattr(statement, "expression", None)
    return type(node) is t.Assignment and type(node.target) is not t.Name
