"""The report's rows for one port: a verdict on each function that the program calls."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from pyoctlike.harness.check import finding, mapping, stand_ins
from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.convention_search import Doubt, Part, Subject
from pyoctlike.harness.check.conventions import ARGUMENT_FORMS, DOUBTFUL, FEWER_OUTPUTS, Filler
from pyoctlike.harness.check.curves import call_curves
from pyoctlike.harness.check.finding import Trial
from pyoctlike.harness.check.matching import ABSENT, agree, comparable_outputs
from pyoctlike.harness.check.names import nearness, plain_name
from pyoctlike.harness.check.port_files import (
    SUFFIXES,
    Definition,
    cells_of,
    definitions_in,
    top_package,
)
from pyoctlike.harness.check.program import Scratch, existing_folder, files_in, words_in
from pyoctlike.harness.check.reference import Reference
from pyoctlike.harness.check.remote import call_in
from pyoctlike.harness.check.replaying import Version
from pyoctlike.harness.check.reproduction import SavedCall
from pyoctlike.harness.check.solvers import SolverJudge, solves
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.verdicts import PortVerdict
from pyoctlike.harness.check.whole_script import compare_script, script_of
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.processes import Side
from pyoctlike.harness.report import Row, Verdict
from pyoctlike.harness.snapshot import Description
from pyoctlike.values.names import python_name


class PortChecker:
    """The port runs in a scratch copy of its own, in the worker `python`."""

    def __init__(
        self,
        reference: Reference,
        port: Path,
        python: Side,
        rules: Rules,
        progress: Callable[[str], None],
    ) -> None:
        self._reference, self._program = reference, reference.program
        self._python, self._rules, self._progress = python, rules, progress
        self._samples = reference.run.samples
        self._folder = existing_folder(port.parent if port.is_file() else port)
        self._mapping = mapping.read_mapping(self._folder)
        top = top_package(self._folder)
        code = [x for x in files_in([top], set(), every_folder=True) if x.suffix in SUFFIXES]
        own = [self._folder / port.name] if port.is_file() else code
        self._own = [path for path in own if path.is_relative_to(self._folder)]
        words = words_in(path for path in code if path.suffix == ".py" or path in own)
        self._names_scipy = "scipy" in words  # It takes a second to import.
        files = [*code, *self._own, *files_in([self._folder], words)]
        self._scratch = Scratch(self._program, None, self._folder, files)
        self._home = self._scratch.of(self._folder)
        self._trials: dict[MFunction, Trial] = {}
        self._remarks: dict[MFunction | None, list[str]] = {}

    def __enter__(self) -> Self:
        self._scratch.lay_out()
        self._scratch.lend_data(self._folder, self._reference.made_files)
        self._cells = {copy: cells_of(copy) for copy in map(self._scratch.of, self._own)}
        self._definitions = definitions_in(self._cells)
        return self

    def __exit__(self, *details: object) -> None:
        self._scratch.__exit__(*details)

    @property
    def remarks(self) -> list[str]:
        return [self._tidy(remark) for each in self._remarks.values() for remark in each]

    def rows(self, strict: bool) -> list[Row]:
        called = [function for function, sample in self._samples.items() if sample.calls]
        rows: dict[MFunction, Row] = {}
        for done, function in enumerate(_callees_first(called), 1):
            self._progress(f"{function.name} ({done} of {len(called)})")
            rows[function] = self._row(function, DOUBTFUL - {FEWER_OUTPUTS})
        while doubted := self._unconfirmed(rows):
            function, name = doubted
            allowed = {x.name for x in self._doubts(function)} - {name}
            row = self._row(function, frozenset(allowed))
            advice = (
                f'It would be right under the convention "{name}", but that can also be a bug, and '
                f"no other function of the port confirms it. If you mean it, add to {mapping.FILE}:"
                f"\n{mapping.lines_to_add(function.name, 'conventions', [name])}"
            )
            if row.verdict.passes:
                row = replace(row, verdict=Verdict.DIFFERS)
            rows[function] = replace(row, detail=f"{row.detail}\n{advice}".strip())
        self._release_borrowed(rows)
        for function in self._samples:
            if function not in rows and (
                function.name == function.path.stem or self._named(function)
            ):
                rows[function] = Row("", function.name, Verdict.NEVER_CALLED)
        self._remarks[None] = list(self._about_the_port(rows))
        demanded = {x: self._demanded(x, rows[x], strict) for x in self._samples if x in rows}
        return sorted(_with_callees_blamed(demanded), key=lambda row: not row.verdict.is_comparison)

    def script_rows(self, name: str) -> list[Row]:
        path = script_of(name, list(self._cells), self._program.script)
        self._progress(f"running {path.name}")
        rows = compare_script(
            self._reference, path, self._scratch.home, self._rules, self._python.timeout
        )
        return [replace(row, detail=self._tidy(row.detail)) for row in rows]

    def _named(self, function: MFunction) -> list[Definition]:
        names = (each.name for each in self._samples)
        return finding.named_like(function, self._definitions, self._program.script, names)

    def _candidates(self, function: MFunction) -> tuple[list[Definition], list[Definition]]:
        """Those that are named for it, and all others."""
        entry = self._mapping.of(function.name)
        if entry.adapter:
            path = self._home / f"pyoctlike_adapter_{function.name}.py"
            text = mapping.adapter_source(
                function.name, entry.adapter, self._definitions, self._home
            )
            path.write_text(text, encoding="utf-8")
            return [Definition(f"adapter_for_{function.name}", path)], []
        if entry.python:
            return [mapping.meant_by(name, self._definitions) for name in entry.python], []
        named = self._named(function)
        files = list(dict.fromkeys(x.path for x in named if not x.is_import and not x.owner))
        if len(files) > 1:
            first, *rest = (path.relative_to(self._home).as_posix() for path in files)
            self._remarks[function].append(
                f"Only the {named[0].name} of {first} was checked, "
                f"not that of {' or '.join(rest)}. To choose, give --port one file."
            )
        chosen = [x for x in named[::-1] if x.owner or x.path == named[0].path]
        others = [x for x in self._definitions if x.returns and not x.problem and x not in named]
        return chosen, others

    def _subject(self, function: MFunction, allowed: frozenset[str]) -> Subject:
        entry = self._mapping.of(function.name)
        constants = self._program.sources[function.path].constants(function)
        callees = [
            part.definition
            for other, trial in self._trials.items()
            for part, _ in trial.parts
            if other.name in function.mentions
        ]
        extras: dict[str, Filler] = {each.name: each for each in callees}
        return Subject(
            function,
            self._home,
            list(map(str, self._scratch.search_path(self._program.code_folders))),
            Rules(Tolerance(entry.tolerance)) if entry.tolerance else self._rules,
            allowed | entry.conventions,
            extras | constants,
            solves(function, list(self._samples)),
            self._names_scipy
            and any(x.calls and solves(f, list(self._samples)) for f, x in self._samples.items()),
        )

    def _row(self, function: MFunction, allowed: frozenset[str]) -> Row:
        row, self._remarks[function] = Row("", function.name, Verdict.NOT_PORTED), []
        self._trials.pop(function, None)
        subject, calls = self._subject(function, allowed), self._samples[function].calls
        named, others = self._candidates(function)
        has_outputs = any(map(comparable_outputs, calls))
        if not named and not has_outputs:
            return row
        are_parts = bool(self._mapping.of(function.name).python)
        trial, breakdown = call_in(
            self._python,
            self._scratch.home,
            finding.find_port,
            subject,
            calls,
            named,
            others,
            are_parts,
        )
        if trial is None:
            return replace(row, verdict=Verdict.PYTHON_BROKE, detail=self._tidy(breakdown))
        if trial.failure:
            row = replace(row, verdict=Verdict.RAISED, note="on import", detail=trial.failure)
        elif trial.parts:
            self._trials[function] = trial
            row = self._judged(subject, trial)
        if row.verdict.passes:
            self._remarks[function] += trial.remarks
            return row
        if row.verdict == Verdict.RAISED and not has_outputs and self._draws(function):
            row = replace(row, verdict=Verdict.CANNOT_DRAW)
        return replace(row, detail=self._tidy("\n".join([row.detail, *trial.remarks])))

    def _draws(self, function: MFunction) -> bool:
        callees = (each for each in self._samples if each.name in function.mentions)
        return any(stand_ins.draws(each.mentions) for each in (function, *callees))

    def _judged(self, subject: Subject, trial: Trial) -> Row:
        function, program = subject.function, self._program
        sample = self._samples[function]
        calls = [_without(sample.calls[at], trial.absent) for at in trial.taken]
        part, own_outputs = trial.parts[0]

        def trace(call: Call) -> list[Version]:
            home = self._scratch.home
            return call_in(self._python, home, finding.trace_port, subject, part, call).value or []

        listing = program.sources[function.path].listing(function, program.title(function.path))
        row = Row(
            "",
            function.name,
            Verdict.CONFORMS,
            note=_note(function, calls, trial),
            listings=(listing, *trial.listings),
            curves=call_curves(function, sample.descents, calls, trial.replays),
        )
        oracle = self._reference.oracle(function)
        solver = SolverJudge(oracle, program.sources, subject.rules) if subject.solves else None
        python = next(iter(trial.listings), None)
        judge = PortVerdict(oracle, subject.rules, row, python, trace, solver=solver)
        row = judge.verdict(calls, trial.replays)
        if judge.failing is None:
            return self._passed(function, row, trial)
        if len(trial.replays[calls.index(judge.failing)].outputs) in range(
            1, judge.failing.nargout
        ):
            lines = mapping.lines_to_add(function.name, "conventions", [FEWER_OUTPUTS])
            advice = f"If it is meant to return less, add to {mapping.FILE}:\n{lines}"
            row = replace(row, detail=f"{row.detail}\n{advice}")
        if part.definition.path not in self._cells:
            return row  # An adapter's file goes with the scratch copy.
        call = judge.failing
        if len(trial.parts) > 1:
            call = _without(call, frozenset(range(len(call.outputs))) - own_outputs)
        folders = list(map(str, program.code_folders))
        saved = SavedCall(
            function, call, part.style, folders, subject.rules, self._users(part), self._folder
        )
        body = (node for cell in self._cells[part.definition.path] for node in cell.body)
        actions = (node.value if isinstance(node, ast.Expr) else node for node in body)
        is_script = any(isinstance(x, ast.Call | ast.For | ast.While | ast.With) for x in actions)
        return replace(row, snippet=saved.snippet(is_importable=not is_script))

    def _passed(self, function: MFunction, row: Row, trial: Trial) -> Row:
        calls = self._samples[function].calls
        asked = max(1, *(call.nargout for call in calls))
        given = max(len(replay.outputs) for replay in trial.replays)
        outputs = {at for call in calls for at in comparable_outputs(call)}
        missing = sorted(at for at in outputs if given and (at >= given or at in trial.absent))
        if unasked := [function.output(at) for at in missing if at >= asked]:
            self._remarks[function].append(
                f"Not compared, as the program never asks for it: {' and '.join(unasked)} of "
                f"{function.name}."
            )
        if lacking := [function.output(at) for at in missing if at < asked]:
            row = replace(row, note=f"gives no {' or '.join(lacking)}; {row.note}")
        dropped = [
            call.arguments[at]
            for part, _ in trial.parts
            for at in part.dropped
            for call in calls
            if at < len(call.arguments)
        ]
        if (
            lacking or any(x.class_name != "logical" for x in dropped)
        ) and row.verdict.is_comparison:
            return replace(row, verdict=Verdict.IN_PART)
        return row

    def _users(self, part: Part) -> Part:
        """With the paths of the user's own files."""

        def moved(each: Definition) -> Definition:
            return each._replace(path=self._scratch.original(str(each.path)) or each.path)

        if convention := part.convention:
            wiring = (
                (x, moved(y) if isinstance(y, Definition) else y) for x, y in convention.wiring
            )
            convention = replace(convention, wiring=tuple(wiring))
        return replace(part, definition=moved(part.definition), convention=convention)

    def _doubts(self, function: MFunction) -> list[Doubt]:
        trial = self._trials.get(function, Trial())
        return [doubt for part, _ in trial.parts for doubt in part.doubts]

    def _unconfirmed(self, rows: dict[MFunction, Row]) -> tuple[MFunction, str] | None:
        """A doubtful convention needs another function that has it for the same data.

        One of the two must take the data in. A function that only passes on what another returns,
        bug and all, confirms nothing.
        """

        def data(function: MFunction, doubt: Doubt) -> tuple[str, list[Description]]:
            calls = self._samples[function].calls
            sides = (call.arguments if doubt.is_argument else call.outputs for call in calls)
            name = function.parameter if doubt.is_argument else function.output
            return name(doubt.at), [x for side in sides for x in side[doubt.at : doubt.at + 1]]

        def confirms(function: MFunction, doubt: Doubt, other: MFunction, theirs: Doubt) -> bool:
            if theirs.name != doubt.name or not (doubt.is_argument or theirs.is_argument):
                return False
            calls = other.name in function.mentions or function.name in other.mentions
            shared = {x.definition for x, _ in self._trials[function].parts} & {
                x.definition for x, _ in self._trials[other].parts
            }
            if shared or (calls and doubt.is_argument == theirs.is_argument):
                return False
            (name, values), (their_name, their_values) = data(function, doubt), data(other, theirs)
            is_same = any(agree(x, y, self._rules) for x in values for y in their_values)
            return name == their_name or is_same

        def forms_taken(function: MFunction) -> set[str]:
            parts = (part for part, _ in self._trials.get(function, Trial()).parts)
            names = {name for part in parts if part.convention for _, name in part.convention.forms}
            return {name for name in names if ARGUMENT_FORMS[name].doubtful_if_silent}

        for function in rows:
            passing = [other for other in rows if other != function and rows[other].verdict.passes]
            settled = self._mapping.of(function.name).conventions.union(*map(forms_taken, passing))
            for doubt in self._doubts(function):
                if doubt.name not in settled and not any(
                    confirms(function, doubt, other, theirs)
                    for other in rows
                    for theirs in self._doubts(other)
                    if other != function
                ):
                    return function, doubt.name
        return None

    def _release_borrowed(self, rows: dict[MFunction, Row]) -> None:
        """A function that is another one's port is no wrong port of this one."""
        for function, row in rows.items():
            parts = [part for part, _ in self._trials.get(function, Trial()).parts]
            entry = self._mapping.of(function.name)
            is_wrong = row.verdict in (Verdict.DIFFERS, Verdict.RAISED)
            if not is_wrong or not parts or entry.python or self._named(function):
                continue
            definition = parts[0].definition
            near = nearness(definition.name, function.name)
            for other in self._samples:
                owned = [part.definition for part, _ in self._trials.get(other, Trial()).parts]
                is_its_port = definition in owned and rows[other].verdict.passes
                is_its_name = plain_name(other.name) == plain_name(definition.name)
                is_nearer = nearness(definition.name, other.name) > near
                if len(parts) == 1 and (
                    is_its_port or is_its_name or (is_nearer and definition in owned)
                ):
                    rows[function] = Row("", function.name, Verdict.NOT_PORTED)

    def _demanded(self, function: MFunction, row: Row, strict: bool) -> Row:
        entry = self._mapping.of(function.name)
        if row.verdict not in (Verdict.NOT_PORTED, Verdict.IN_PART) or not (
            strict or entry.required
        ):
            return row
        why = "--strict" if strict else mapping.FILE
        lack = "part of it" if row.verdict == Verdict.IN_PART else "it"
        detail = f"The script calls it, the port lacks {lack}, and {why} requires it."
        return replace(row, verdict=Verdict.MISSING, detail=detail)

    def _about_the_port(self, rows: dict[MFunction, Row]) -> Iterator[str]:
        for cells in self._cells.values():
            if problem := next((cell.problem for cell in cells if cell.problem), ""):
                yield f"Left out: {problem}"
        if unknown := self._mapping.functions.keys() - {each.name for each in self._samples}:
            yield f"{mapping.FILE} has {', '.join(sorted(unknown))}, which this program has not."
        for function, row in rows.items():
            calls = self._samples[function].calls
            if row.verdict == Verdict.NOT_PORTED and any(map(comparable_outputs, calls)):
                given = ", ".join(map(python_name, function.parameters))
                yield (
                    f"If the port has {function.name} after all, name it in {mapping.FILE}:\n"
                    f"{mapping.lines_to_add(function.name, 'python', 'its_name')}"
                    f'  # or: adapter = "lambda {given}: ..."'
                )
                break

    def _tidy(self, text: str) -> str:
        return self._scratch.as_users(text.replace(f"{self._home}{os.sep}", ""))


def _without(call: Call, outputs: frozenset[int]) -> Call:
    kept = [ABSENT if at in outputs else each for at, each in enumerate(call.outputs)]
    return replace(call, outputs=kept) if outputs else call


def _note(function: MFunction, calls: Sequence[Call], trial: Trial) -> str:
    """How much was compared, and what was assumed."""
    varied = sum(bool(call.how) for call in calls)
    made = len(calls) - varied
    parts = sorted(trial.parts, key=lambda pair: min(pair[1], default=0))
    words = [f"{made} call{'s' * (made > 1)}" + f" and {varied} varied" * bool(varied)]
    found = [part.definition for part, _ in parts]
    if any(x.cell or plain_name(x.title) != plain_name(function.name) for x in found):
        words.append(f"as {' and '.join(each.located for each in found)}")
    words += [part.style.told(function) for part, _ in parts]
    words += [x for part, _ in parts if part.convention for x in part.convention.told(function)]
    return "; ".join(dict.fromkeys(words))


def _callees_first(functions: Sequence[MFunction]) -> list[MFunction]:
    """A port may hand one of its functions to another, so that one must be known by then."""
    ordered: dict[MFunction, None] = {}

    def add(function: MFunction, callers: frozenset[MFunction]) -> None:
        if function not in ordered and function not in callers:
            for each in functions:
                if each.name in function.mentions:
                    add(each, callers | {function})
            ordered[function] = None

    for function in functions:
        add(function, frozenset())
    return list(ordered)


def _with_callees_blamed(rows: dict[MFunction, Row]) -> list[Row]:
    """A function may be right in itself, and differ only through one that it calls."""
    failing = {
        function.name
        for function, row in rows.items()
        if not row.verdict.passes and row.verdict != Verdict.MISSING
    }
    blamed = []
    for function, row in rows.items():
        callees = sorted(failing & function.mentions - {function.name, *function.parameters})
        if callees and function.name in failing:
            advice = f"It calls {' and '.join(callees)}: mend that first, as it fails too."
            row = replace(row, detail=f"{advice}\n{row.detail}")
        blamed.append((len(callees) * (not row.verdict.passes), row))
    return [row for _, row in sorted(blamed, key=lambda pair: pair[0])]
