"""What ports are held against: the program's run in Octave, a recording of it, or our own run."""

from __future__ import annotations

import gzip
import hashlib
import json
import zlib
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Self

from pyoctlike.harness.check.calls import Call, Run, Sample, record_calls
from pyoctlike.harness.check.oracle import OctaveCaller
from pyoctlike.harness.check.own_run import OwnRun
from pyoctlike.harness.check.program import SEED, Program, Scratch, Stop, is_named, words_in
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.variations import varied_calls
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.jobs import Answer, CannotRun, Job, Raised
from pyoctlike.harness.processes import Side
from pyoctlike.harness.snapshot import from_json, to_json

_FORMAT = "pyoctlike check recording 1"
_UNSTEADY = {"rand", "randn", "randi", "randperm", "rande", "toc", "time", "clock", "cputime"}


class Reference:
    """`other_ending` is how the script ends from another random seed, if it may end otherwise."""

    run: Run

    def __init__(self, program: Program, octave: Side | None, rules: Rules, timeout: float) -> None:
        self.program, self._octave, self._rules, self._timeout = program, octave, rules, timeout
        self.notes: list[str] = []
        self.version = ""
        self.other_ending: Answer | None = None
        self._is_recorded = False
        self._answers: dict[str, Answer] = {}
        self._stack = ExitStack()
        parent = octave.scratch_parent if octave else None
        self._scratch = self._stack.enter_context(Scratch(program, parent))

    def __enter__(self) -> Self:
        self._scratch.lay_out()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @cached_property
    def _side(self) -> Side:
        return self._octave or self._stack.enter_context(OwnRun(self._timeout))

    @property
    def made_files(self) -> Path:
        """The copy of the script's folder, with whatever the script saved there."""
        return self._scratch.of(self.program.folder)

    def make(self, with_ending: bool) -> None:
        """Run the program, and ask about calls that it never makes."""
        why = "No Octave was found"
        if self._octave:
            self.run = record_calls(self._scratch, self._octave, with_ending)
            self.version = self._octave.version
            if self._is_unparsed():
                why = f"Octave {self.version} cannot parse this program"
                self._octave, self.version = None, ""
                self._scratch.lay_out()
        if not self._octave:
            self.run = record_calls(self._scratch, self._side, with_ending)
            self.notes.append(f"{why}, so pyoctlike's own run of it is the reference.")
        has_state = any(self.program.sources[x.path].keeps_state(x) for x in self.run.samples)
        for function, sample in self.run.samples.items():
            oracle = self.oracle(function)
            sample.calls += varied_calls(oracle, sample.calls, self._rules, has_state)
        if with_ending and not _UNSTEADY.isdisjoint(words_in(self._files())):
            code = self._scratch.running().replace(SEED, SEED.replace("42", "43"))
            [self.other_ending] = self._side.run([Job(code)])

    def oracle(self, function: MFunction) -> OctaveCaller:
        return OctaveCaller(
            self.program.sources[function.path],
            function,
            self._answer,
            self._scratch.setup(self.program.code_folders),
            edit=self._scratch.redirected,
            is_stand_in=self._is_recorded,
        )

    def save(self, path: Path) -> None:
        stop = self.run.stop
        recording = {
            "format": _FORMAT,
            "program": self._fingerprint(),
            "version": self.version,
            "notes": self.notes,
            "stop": stop and [stop.error, stop.path and self.program.title(stop.path), stop.line],
            "breakdown": self.run.breakdown,
            "endings": [x and x.to_json() for x in (self.run.ending, self.other_ending)],
            "samples": {
                self._key(function): [list(map(_encoded, sample.calls)), sample.descents]
                for function, sample in self.run.samples.items()
                if sample.calls
            },
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(recording).encode(), 3, mtime=0))

    def read(self, path: Path) -> None:
        data = path.read_bytes()
        try:
            recording = json.loads(gzip.decompress(data))
            if recording["format"] != _FORMAT:
                raise ValueError
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
            raise CannotRun(f"{path} is no recording that `check --record` made") from None
        if recording["program"] != self._fingerprint():
            raise CannotRun(
                f"{path} is not of {self.program.title()} as it is now: the script, or a file that "
                "it uses, is another. Make it again with --record."
            )
        samples = {}
        for function in (x for source in self.program.sources.values() for x in source.functions):
            calls, descents = recording["samples"].get(self._key(function), [[], {}])
            samples[function] = Sample(
                [
                    Call(
                        list(map(from_json, arguments)),
                        list(map(from_json, outputs)),
                        nargout,
                        {name: from_json(state) for name, state in random.items()},
                        number,
                        seconds,
                        frozenset(varied),
                        how,
                    )
                    for arguments, outputs, nargout, random, number, seconds, varied, how in calls
                ],
                {name: {int(at): x for at, x in each.items()} for name, each in descents.items()},
            )
        stop = None
        if recording["stop"]:
            error, file, line = recording["stop"]
            stop = Stop(Raised(*error), file and self.program.folder / file, line)
        ending, self.other_ending = (x and Answer.from_json(x) for x in recording["endings"])
        self.run = Run(samples, stop, recording["breakdown"], ending or Answer())
        self.version, self._is_recorded = recording["version"], True
        self.notes += [
            *recording["notes"],
            f"The calls come from {path}. pyoctlike's own run answered any further question, "
            "about rounding, a solver or the first wrong variable.",
        ]

    def _answer(self, job: Job) -> Answer:
        """Several ports may raise the same question."""
        if job.key not in self._answers:
            [self._answers[job.key]] = self._side.run([job])
        return self._answers[job.key]

    def _is_unparsed(self) -> bool:
        """Whether Octave stopped at syntax, such as `.+`, that pyoctlike still reads."""
        if self.run.stop is None or not self.program.unreadable.keys().isdisjoint(self._files()):
            return False
        return self.run.stop.error.message.startswith(("parse error", "syntax error"))

    def _files(self) -> list[Path]:
        return [path for path in self.program.reached if path.exists()]

    def _key(self, function: MFunction) -> str:
        return f"{Path(self.program.title(function.path)).as_posix()}:{function.line}"

    def _fingerprint(self) -> str:
        program, words = self.program, words_in(self._files())
        data = [x for x in program.files if is_named(x, words) and x.suffix[1:] in words - {"m"}]
        digest = hashlib.sha256()
        for path in sorted([*program.reached, *data], key=lambda path: path.name):
            # A checkout may change the line ends.
            digest.update(hashlib.sha256(program.read(path).replace(b"\r\n", b"\n")).digest())
        return digest.hexdigest()


def _encoded(call: Call) -> list[object]:
    arguments, outputs = (list(map(to_json, each)) for each in (call.arguments, call.outputs))
    random = {name: to_json(state) for name, state in call.random.items()}
    rest = call.number, call.seconds, sorted(call.varied), call.how
    return [arguments, outputs, call.nargout, random, *rest]
