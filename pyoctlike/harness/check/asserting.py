"""One call of a Python function against a .m file, with a live Octave or its recorded answers."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from pyoctlike.harness.check import stand_ins
from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
from pyoctlike.harness.check.oracle import OctaveCaller
from pyoctlike.harness.check.program import Program, is_named, words_in
from pyoctlike.harness.check.replaying import Port
from pyoctlike.harness.check.rounding import NUDGES
from pyoctlike.harness.check.sources import Source, quoted
from pyoctlike.harness.check.verdicts import OTHER_SEED, PortVerdict
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.jobs import Answer, CannotRun, Job
from pyoctlike.harness.octave_command import find_octave
from pyoctlike.harness.processes import RealOctave, Side
from pyoctlike.harness.recording import Recording, read_recordings, write_recordings
from pyoctlike.harness.report import Row, Verdict
from pyoctlike.harness.snapshot import Array, CellArray, Description, StructArray
from pyoctlike.harness.snapshot_from_python import describe, is_octave_array
from pyoctlike.syntax import ParseError
from pyoctlike.values import Object, Value

MODES = LIVE, RECORD, RECORDED = "live", "record", "recorded"
_SEED = Array("double", np.array([[42.0]]))


class AssertionRunner:
    """Starts an Octave on first need, and keeps it until closed."""

    def __init__(self, octave: Side | None = None) -> None:
        self._octave = octave

    def close(self) -> None:
        if self._octave is not None:
            self._octave.close()
            self._octave = None

    def judge(
        self,
        callee: Callable[..., object],
        path: Path,
        arguments: Sequence[object],
        nargout: int | None = None,
        tolerance: float | None = None,
        answers: Path | None = None,
    ) -> Row:
        program = Program(path)
        try:
            source = Source(program.script, program.read(program.script))
        except ParseError as error:
            raise CannotRun(str(error)) from None
        if not source.tree.is_function_file:
            raise CannotRun(f"{path} is a script: it has no function to call")
        function = source.functions[0]
        files, setup = _needs(program)
        book = _AnswerBook(
            self, answers or program.script.with_suffix(".answers"), function.name, files
        )
        oracle = OctaveCaller(source, function, book.answer, setup, files | stand_ins.stand_ins())
        count = len(function.outputs) if nargout is None else nargout
        random: dict[str, Description] = dict.fromkeys(("rand", "randn", "rande"), _SEED)
        call = oracle.ask(Call(list(map(_for_octave, arguments)), (), count, random))
        row = Row(
            path.name,
            function.name,
            Verdict.CONFORMS,
            listings=(source.listing(function, path.name),),
        )
        if isinstance(call, str):
            verdict = Verdict.STALE if book.has_missed else Verdict.OCTAVE_FAILED
            return replace(row, verdict=verdict, detail=call)
        if book.mode == RECORD:
            # Another machine rounds otherwise, and may need what this one does not.
            for nudge in (None, *NUDGES):
                oracle.ask(call, nudge)
            if call.random:
                oracle.ask(replace(call, random=dict.fromkeys(call.random, OTHER_SEED)))
        port = Port(callee, function, by_name=False)

        def fresh() -> list[object]:
            return [_for_python(each, port.is_decorated) for each in arguments]

        rules = Rules(Tolerance(DEFAULT_TOLERANCE if tolerance is None else tolerance))
        judge = PortVerdict(
            oracle, rules, row, port.listing(os.path.basename), lambda _: port.trace(call, fresh())
        )
        try:
            return judge.verdict([call], [port.replay(call, fresh())])
        finally:
            book.save()

    def octave(self) -> Side | None:
        if self._octave is None and (command := find_octave()):
            self._octave = RealOctave(command)
        return self._octave


class _AnswerBook:
    """Octave's answers about one function. Each is named for the .m files as they then were."""

    def __init__(
        self, referee: AssertionRunner, path: Path, function: str, files: dict[str, bytes]
    ) -> None:
        self.mode = os.environ.get("PYOCTLIKE_ANSWERS") or LIVE
        if self.mode not in MODES:
            raise CannotRun(
                f"PYOCTLIKE_ANSWERS must be one of {', '.join(MODES)}, not {self.mode!r}"
            )
        self._octave = None if self.mode == RECORDED else referee.octave()
        if self._octave is None and self.mode == RECORD:
            raise CannotRun("only a live Octave can record answers, and none was found")
        self._path, self._function = path, function
        self._name = f"{function} {Job('', files).key}"
        self._recordings = read_recordings(path) if self.mode == RECORD or not self._octave else {}
        self.has_missed = False

    def answer(self, job: Job) -> Answer:
        if self._octave is not None:
            [answer] = self._octave.run([job])
            if self.mode == RECORD and not answer.breakdown and job.only == ("reply",):
                self._recordings[job.key] = Recording(
                    self._name, job.key, self._octave.version, answer
                )
            return answer
        if job.key in self._recordings:
            return self._recordings[job.key].answer
        self.has_missed = True
        names = {each.name for each in self._recordings.values()}
        if self._name in names:
            why = f"{self._path} has no answer for these arguments"
        elif any(map(self._is_outdated, names)):
            why = f"{self._path} is stale: {self._function}.m, or a file that it uses, has changed"
        else:
            why = f"No Octave is in use, and {self._path} holds no answer"
        return Answer(breakdown=f"{why}. With Octave, run the tests with PYOCTLIKE_ANSWERS=record.")

    def save(self) -> None:
        if self.mode == RECORD:
            kept = (each for each in self._recordings.values() if not self._is_outdated(each.name))
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_recordings(self._path, kept)

    def _is_outdated(self, name: str) -> bool:
        return name != self._name and name.startswith(f"{self._function} ")


def _needs(program: Program) -> tuple[dict[str, bytes], str]:
    """The files that the function may use, and code that goes to them. No others make it stale."""
    words = words_in(program.reached)
    data = [
        path
        for path in program.files
        if path.suffix not in (".m", ".py", ".answers") and is_named(path, words)
    ]
    data = [path for path in data if path.suffix[1:] in words or path.suffix in ("", ".mat")]
    paths = [*program.reached, *data]
    top = os.path.commonpath([path.parent for path in paths])

    def place(path: Path) -> str:
        return Path("program", path.relative_to(top)).as_posix()

    files = {place(path): path.read_bytes() for path in paths}
    # A checkout may change the line ends, which changes no answer.
    files |= {place(path): files[place(path)].replace(b"\r\n", b"\n") for path in program.reached}
    folders = [*map(place, program.code_folders), stand_ins.FOLDER]
    listed = ", ".join(f"[here, '/', {quoted(folder)}]" for folder in folders)
    return files, f"{stand_ins.add_path(listed)}cd({quoted(folders[0])});\n"


def _for_octave(value: object) -> Description:
    """A flat array or a list of numbers is a column."""
    if callable(value) and not (is_octave_array(value) or isinstance(value, Object)):
        raise TypeError(
            "Octave cannot call a Python function: wrap the call in a .m file of its own"
        )
    if isinstance(value, list) and value and _holds_numbers(value):
        value = np.array(value)
    return _with_columns(describe(value))


def _holds_numbers(listed: list[object]) -> bool:
    return all(
        _holds_numbers(x)
        if isinstance(x, list)
        else isinstance(x, int | float | complex | np.number)
        for x in listed
    )


def _with_columns(value: Description) -> Description:
    match value:
        case Array() if value.data.ndim == 1:
            return replace(value, data=value.data[:, None])
        case CellArray():
            return replace(value, items=list(map(_with_columns, value.items)))
        case StructArray():
            return replace(
                value, fields={k: list(map(_with_columns, v)) for k, v in value.fields.items()}
            )
    return value


def _for_python(value: object, is_decorated: bool) -> object:
    if isinstance(value, Value) and is_octave_array(value):
        return value.copy()
    if is_decorated and isinstance(column := _for_octave(value), Array):
        if np.asarray(value).ndim == 1:
            return column.data
    return copy.deepcopy(value)
