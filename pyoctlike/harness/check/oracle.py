"""Asking real Octave to make one call: as it was, with nudged inputs, or step by step."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.calls import Call, handle_parts, items, members, numbers
from pyoctlike.harness.check.probe_log import TAKE_TRAIL, TRAIL, Plan, Step, read_trail
from pyoctlike.harness.check.rounding import Nudge
from pyoctlike.harness.check.sources import ENTRY, MFunction, Site, Source, quoted
from pyoctlike.harness.jobs import Answer, Job
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    SparseArray,
    StructArray,
    bytes_from,
)


class NotPortable(Exception):
    """A value that cannot be made anew on the other side."""


class Solved(NamedTuple):
    """For each solve, Octave's objective at the start, at its own result and at the port's."""

    outputs: list[Description]
    start: np.ndarray
    octave: np.ndarray
    python: np.ndarray


@dataclass(frozen=True)
class OctaveCaller:
    """One .m function. `setup` is Octave code that puts its neighbours, or `files`, on the path.

    `is_stand_in` if another program answers than the one that made the calls.
    """

    source: Source
    function: MFunction
    run: Callable[[Job], Answer]
    setup: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    edit: Callable[[bytes], bytes] = bytes
    is_stand_in: bool = False

    def ask(self, call: Call, nudge: Nudge | None = None) -> Call | str:
        """The call with Octave's outputs, or what went wrong."""
        answer = self._answer(call, nudge, None)
        if answer.breakdown or answer.error:
            return answer.error.message if answer.error else answer.breakdown
        return _answered(call, answer.variables["reply"])

    def ask_all(self, calls: Sequence[Call]) -> list[Call | str]:
        """In one job, as its start costs more than most calls. They share any persistents."""
        writer = self._writer(None, None)
        try:
            asks = [
                f"try, replies{{{number}}} = {_asking(call, writer)} end\n"
                for number, call in enumerate(calls, 1)
            ]
        except NotPortable as problem:
            return [str(problem)] * len(calls)
        code = f"{self._start()}replies = cell(1, {len(calls)});\n{''.join(asks)}"
        answer = self.run(Job(code, writer.files, only=("replies",)))
        if answer.breakdown or answer.error:
            return list(map(self.ask, calls))
        return [
            _answered(call, reply) if isinstance(reply, StructArray) else "Octave refuses the call"
            for call, reply in zip(calls, items(answer.variables["replies"]), strict=True)
        ]

    def with_solutions(self, call: Call, solutions: Sequence[np.ndarray]) -> Solved | None:
        """Make the call, with these in place of what its solvers find. See `solvers`."""
        given = CellArray((1, len(solutions)), [Array("double", x[:, None]) for x in solutions])
        writer = _Writer(dict(self.files), None)
        setup = f"{self.setup}cd(here); pyoctlike_solve({writer.code(given)});\n"
        caller = replace(self, setup=setup, files=writer.files)
        answer = caller._answer(call, None, None, "reply.values = pyoctlike_solve();")
        if answer.breakdown or answer.error:
            return None
        reply = members(answer.variables["reply"])
        values = np.reshape(numbers(reply["values"]), (3, -1), order="F")
        return (
            Solved(items(reply["outputs"]), *values) if values.size == 3 * len(solutions) else None
        )

    def trail(self, call: Call) -> tuple[list[Site], list[Step]]:
        sites: list[Site] = []
        answer = self._answer(call, None, sites)
        return sites, read_trail(answer)[1]

    def _answer(
        self, call: Call, nudge: Nudge | None, sites: list[Site] | None, after: str = ""
    ) -> Answer:
        writer, code = self._writer(nudge, sites), self._start()
        try:
            ask = _asking(call, writer)
        except NotPortable as problem:
            return Answer(breakdown=str(problem))
        if sites is None:
            return self.run(Job(f"{code}reply = {ask}{after}", writer.files, only=("reply",)))
        code = f"{Plan(len(sites)).start()}{code}reply = {ask}{TAKE_TRAIL}"
        return self.run(Job(code, writer.files, only=(TRAIL,)))

    def _start(self) -> str:
        return f"here = pwd(); addpath(here);\n{self.setup}"

    def _writer(self, nudge: Nudge | None, sites: list[Site] | None) -> _Writer:
        entry = self.edit(bytes_from(self.source.entry(self.function, sites)))
        return _Writer({**self.files, f"{ENTRY}.m": entry}, nudge)


def _asking(call: Call, writer: _Writer) -> str:
    arguments = writer.code(CellArray((1, len(call.arguments)), list(call.arguments)))
    states = StructArray((1, 1), {name: [state] for name, state in call.random.items()})
    random = replace(writer, nudge=None).code(states)
    count = max(len(call.outputs), call.nargout)
    return f"pyoctlike_ask({ENTRY}(), {arguments}, {count}, {random});\n"


def _answered(call: Call, reply: Description) -> Call:
    fields = members(reply)
    drew = numbers(fields["drew"])[0]
    return replace(call, outputs=items(fields["outputs"]), random=call.random if drew else {})


@dataclass
class _Writer:
    """Writes values as Octave expressions, with their elements in files."""

    files: dict[str, bytes]
    nudge: Nudge | None

    def code(self, value: Description) -> str:
        if handle := handle_parts(value):
            text, captured = handle
            maker = f"@({', '.join(captured)}) {text}"
            return f"feval({', '.join([maker, *map(self.code, captured.values())])})"
        match value:
            case Array():
                return self._array(value.class_name, value.data)
            case SparseArray():
                subscripts = np.unravel_index(value.positions, value.shape, order="F")
                parts = [self._elements(each[:, None] + 1.0) for each in subscripts]
                parts.append(self._array(value.class_name, value.data[:, None]))
                return f"sparse({', '.join([*parts, *map(str, value.shape)])})"
            case CellArray():
                return self._cell(value.items, value.shape)
            case StructArray() if value.fields:
                pairs = (
                    f"{quoted(k)}, {self._cell(v, value.shape)}" for k, v in value.fields.items()
                )
                return f"struct({', '.join(pairs)})"
            case StructArray():
                return f"repmat(struct(), {list(value.shape)})"
        if value.class_name != "containers.Map":
            raise NotPortable(f"a value of class {value.class_name} cannot be handed over")
        keys, values = (self.code(value.properties[name]) for name in ("keys", "values"))
        return f"containers.Map({keys}, {values}, 'UniformValues', false)"

    def _cell(self, values: list[Description], shape: tuple[int, ...]) -> str:
        # Between braces, an empty cell would vanish.
        listed = ", ".join(map(self.code, values))
        return f"reshape(feval(@(varargin) varargin{', ' * bool(values)}{listed}), {list(shape)})"

    def _array(self, class_name: str, data: np.ndarray) -> str:
        if class_name in ("char", "logical"):
            return f"{class_name}({self._elements(data.astype(np.uint8))})"
        code = self._elements(data.real)
        if np.iscomplexobj(data):
            code = f"complex({code}, {self._elements(data.imag)})"
        if self.nudge is None:
            return code
        return f"pyoctlike_nudge({code}, {self.nudge.seed}, {int(self.nudge.exact_too)})"

    def _elements(self, data: np.ndarray) -> str:
        name = f"pyoctlike_{len(self.files)}.bin"
        self.files[name] = data.tobytes("F")
        return f"pyoctlike_read([here, '/{name}'], '{data.dtype.name}', {list(data.shape)})"
