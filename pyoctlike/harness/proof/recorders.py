"""Octave functions that note what they are given, and then do their work or stand in for it."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from pyoctlike.backends.numpy.facts import Event, Source
from pyoctlike.backends.numpy.files import is_known_solver
from pyoctlike.backends.numpy.spellings.plots import FPLOT_POINTS
from pyoctlike.harness.proof import drawing
from pyoctlike.harness.proof.pauses import Line
from pyoctlike.harness.proof.trace import Called, Data, Solved, Trace, data_of
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loader import load_file, read
from pyoctlike.runtime.missing import missing
from pyoctlike.runtime.probing import Probing
from pyoctlike.runtime.table import find_builtin
from pyoctlike.syntax import parse
from pyoctlike.values import Struct, Value, elements, from_array, wrap
from pyoctlike.values.calls import prepare, set_direct_calls
from pyoctlike.values.scalar import bare

SOLVERS = ("fmincg", "fminunc")
Body = Callable[..., Any]


def intercept(name: str, body: Body, passes: Callable[[], bool] = lambda: False) -> None:
    """Makes `name` mean `body(original, arguments, nargout)` in the running interpreter.

    A call for one output goes straight to the original if `passes` says so.
    """
    known: list[Any] = []

    def find() -> Any:
        path = functions.find_file(name, None)
        found = load_file(path) if path else find_builtin(name)
        if found is None:
            raise missing(name)
        known.append(found)
        search_path.current().undo.append(known.clear)
        return found

    def original(*arguments: object, nargout: int | None) -> Any:
        return (known[0] if known else find())(*arguments, nargout=nargout)

    def call(*arguments: object, nargout: int | None = 1) -> Any:
        return body(original, [wrap(each) for each in prepare(arguments)], nargout)

    def call_for_one(*arguments: object) -> Any:
        return known[0]._call(*arguments) if known and passes() else bare(call(*arguments))

    vars(call).update(octave_name=name)
    functions.define(name, set_direct_calls(call, call_for_one))


def place() -> Line:
    frame = next(user_frames())
    return frame.f_code.co_filename, frame.f_lineno


def as_list(result: object) -> list[Any]:
    return list(result) if type(result) is tuple else [] if result is None else [result]


def points(start: Data, end: Data) -> list[Any]:
    """Where a solver's objective is compared."""
    first, last = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    return [first, (first + last.reshape(first.shape)) / 2, last.reshape(first.shape)]


def _is_ours(solver: str) -> bool:
    """Whether a solver's file, if it has one, takes the very steps that the library's takes."""
    path = functions.find_file(solver, None)
    return path is None or _is_known(Path(path).name, read(path))


@cache
def _is_known(name: str, text: str) -> bool:
    return is_known_solver(Source(Path(name), text, parse(text, name)))


class Recorders:
    """With `pins`, each solver gives what it gave in that earlier run."""

    def __init__(self, trace: Trace, pins: Sequence[Solved] | None = None) -> None:
        self._trace, self._pins, self._started = trace, pins, 0.0
        self.events: set[tuple[Line, Event]] = set()

    def install(self, users: Iterable[str]) -> None:
        """`users` are the user's functions whose calls are to be recorded."""
        state_of(Probing).display = self._display
        bodies: dict[str, Body] = {name: self._drawing(name) for name in drawing.OCTAVE_NAMES}
        bodies |= {"disp": self._disp, "display": self._disp, "tic": self._tic, "toc": self._toc}
        bodies["pause"] = self._pause
        bodies |= {name: self._solving(name) for name in SOLVERS}
        for name, body in bodies.items():
            intercept(name, body)
        for name in users:
            intercept(name, self._calling(name), partial(self._trace.passes, name))

    def _display(self, name: str, value: Value) -> None:
        self._trace.printed.write(f"{name} = ")
        self._trace.printed.show(value)
        self._trace.printed.write("\n")

    def _disp(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        if nargout:
            return original(*arguments, nargout=nargout)
        self._trace.printed.show(arguments[0])
        self._trace.printed.write("\n")
        return None

    def _pause(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        if not arguments:
            self._trace.canvas.pause(place())
        return original(*arguments, nargout=nargout) if nargout else None

    def _tic(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        if nargout:
            return wrap(self._trace.read_clock())
        self._started = self._trace.read_clock()
        return None

    def _toc(self, original: Body, arguments: list[Value], nargout: int | None) -> Any:
        elapsed = self._trace.read_clock() - (
            arguments[0].array.item() if arguments else self._started
        )
        if nargout:
            return wrap(elapsed)
        print(f"Elapsed time is {elapsed:g} seconds")
        return None

    def _drawing(self, name: str) -> Body:
        def draw(original: Body, arguments: list[Value], nargout: int | None) -> Any:
            is_question = nargout and name in ("hist", "stairs", "axis", "xlim", "ylim")
            drawn, data = name, list(map(data_of, arguments))
            if name == "fplot" and callable(arguments[0]) and arguments[1:]:
                start, stop = arguments[1].array.ravel()[:2]
                x = np.linspace(start, stop, FPLOT_POINTS)
                y = [np.ravel(wrap(arguments[0](float(each))).array)[0] for each in x]
                drawn, data = "plot", [x, np.array(y), *data[2:]]
            if not is_question:
                events = drawing.read_octave(self._trace.canvas, drawn, data, place)
                self.events.update((place(), each) for each in events)
            if name == "figure" and nargout:
                return wrap(float(self._trace.canvas.current))
            return original(*arguments, nargout=nargout) if nargout else None

        return draw

    def _calling(self, name: str) -> Body:
        def call(original: Body, arguments: list[Value], nargout: int | None) -> Any:
            number = self._trace.sampled(name)
            if not number:
                return original(*arguments, nargout=nargout)
            given = list(map(data_of, arguments))
            result = original(*arguments, nargout=nargout)
            self._trace.calls[name, number] = Called(given, list(map(data_of, as_list(result))))
            return result

        return call

    def _solving(self, name: str) -> Body:
        def solve(original: Body, arguments: list[Value], nargout: int | None) -> Any:
            trace, count = self._trace, len(self._trace.solved)
            if (
                trace.is_in_solver
                or len(arguments) not in (2, 3)
                or (nargout or 1) > 3
                or not callable(arguments[0])
            ):
                return original(*arguments, nargout=nargout)
            options = (
                {key: data_of(each) for key, each in elements(arguments[2])[0].items()}
                if arguments[2:] and isinstance(arguments[2], Struct)
                else {}
            )
            has_gradient = name == "fmincg" or options.get("GradObj") == "on"
            trace.is_in_solver = True
            try:
                with redirect_stdout(io.StringIO()):
                    if self._pins is not None and count < len(self._pins):
                        outputs = [from_array(np.array(each)) for each in self._pins[count].outputs]
                    else:
                        solver = find_builtin(name) if _is_ours(name) else None
                        outputs = as_list((solver or original)(*arguments, nargout=3))
                    start, found = data_of(arguments[1]), list(map(data_of, outputs))
                    values = (
                        arguments[0](from_array(each), nargout=1 + has_gradient)
                        for each in points(start, found[0])
                    )
                    objective = [list(map(data_of, as_list(each))) for each in values]
            finally:
                trace.is_in_solver = False
            trace.solved.append(Solved(start, options, found, objective))
            return tuple(outputs[:nargout]) if (nargout or 1) > 1 else outputs[0]

        return solve
