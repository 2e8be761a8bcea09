"""Judging a port that minimises with another solver than Octave's function does.

Octave makes the call again with the port's solutions in place of its own. That shows whether both
minimise the same objective, whether the port gets as low, and whether all else in it is right.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.loading import Deferred
from pyoctlike.harness.check.matching import compare_outputs, fitted, is_numeric
from pyoctlike.harness.check.oracle import OctaveCaller, Solved
from pyoctlike.harness.check.sources import MFunction, Source
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.snapshot import Array, Description, bytes_from

SOLVERS = ("fminunc", "fmincg", "fminsearch")
# How much higher a minimum may be, as a share of the way down from the start.
SHORTFALL = 1e-3
# The same where the port's objective is not seen, so that a slightly wrong one cannot pass.
UNSEEN_SHORTFALL = 1e-7
_SAME = 1e-8
_SCIPY = ("minimize", "fmin", "fmin_cg", "fmin_bfgs", "fmin_ncg", "fmin_tnc", "fmin_l_bfgs_b")
_PREFIX = "pyoctlike_"


class Solution(NamedTuple):
    """What one of SciPy's solvers found, and the port's objective there."""

    point: np.ndarray
    value: float


def solves(function: MFunction, functions: Sequence[MFunction]) -> bool:
    """Whether it calls a solver, by itself or through others."""
    names = {function.name}
    while more := {x for each in functions if each.name in names for x in each.mentions} - names:
        names |= more
    return function.name not in SOLVERS and not names.isdisjoint(SOLVERS)


class _ScipyWatch:
    def __init__(self) -> None:
        self.found: list[Solution] | None = None

    def watching(self, solver: Callable[..., object]) -> Callable[..., object]:
        @wraps(solver)
        def watched(*arguments: object, **keywords: object) -> object:
            result = solver(*arguments, **keywords)
            is_ports = isinstance(sys._getframe(1).f_builtins, Deferred)
            if self.found is not None and is_ports:
                with suppress(Exception):
                    given = inspect.signature(solver).bind(*arguments, **keywords).arguments
                    more = given.get("args", ())
                    point = np.array(_first(getattr(result, "x", result)), float).ravel()
                    objective = next(iter(given.values()))
                    value = objective(point.copy(), *(more if isinstance(more, tuple) else [more]))
                    self.found.append(Solution(point, np.asarray(_first(value), float).item()))
            return result

        return watched


_watch = cache(_ScipyWatch)


def _first(value: object) -> object:
    return value[0] if isinstance(value, tuple | list) else value


@cache
def watch_scipy() -> None:
    """To be called before a port imports its solvers."""
    optimize = import_module("scipy.optimize")
    for name in _SCIPY:
        setattr(optimize, name, _watch().watching(getattr(optimize, name)))


@contextmanager
def watching_scipy(found: list[Solution]) -> Iterator[None]:
    _watch().found = found
    try:
        yield
    finally:
        _watch().found = None


@dataclass
class SolverJudge:
    oracle: OctaveCaller
    sources: Mapping[Path, Source]
    rules: Rules

    def judge(
        self, call: Call, outputs: Sequence[Description], solutions: Sequence[Solution]
    ) -> float | str:
        """By how much the port's minimum is higher, or else why it does not pass."""
        for points in (
            [[each.point for each in solutions]] if solutions else _guesses(call, outputs)
        ):
            if not call.random and (solved := self._caller().with_solutions(call, points)):
                return self._weigh(call, outputs, solutions, solved)
        return "Its solver's results cannot stand for Octave's: they differ in number or in size."

    def _weigh(
        self,
        call: Call,
        outputs: Sequence[Description],
        solutions: Sequence[Solution],
        solved: Solved,
    ) -> float | str:
        scales = np.maximum(np.abs(solved.start), np.abs(solved.python))
        for each, theirs, scale in zip(solutions, solved.python, scales, strict=False):
            if not abs(each.value - theirs) <= _SAME * scale:
                return (
                    f"It minimises another objective: at its solution, its own is "
                    f"{each.value:.10g} and Octave's is {theirs:.10g}."
                )
        descents = np.maximum(solved.start - solved.octave, _SAME * scales) + sys.float_info.min
        shortfalls = (solved.python - solved.octave) / descents
        if not (shortfalls <= (SHORTFALL if solutions else UNSEEN_SHORTFALL)).all():
            at = shortfalls.argmax()
            return (
                f"Its solver stops short: from {solved.start[at]:.6g}, Octave's objective falls to "
                f"{solved.octave[at]:.6g} in Octave, and to {solved.python[at]:.6g} in Python."
            )
        # What the port does not give stays out.
        expected = [
            new if is_numeric(old) else old
            for old, new in zip(call.outputs, solved.outputs, strict=False)
        ]
        rules = Rules(Tolerance(max(self.rules.tolerance.relative, _SAME)))
        rest = compare_outputs(
            self.oracle.function, replace(call, outputs=expected), outputs, rules
        )
        if rest.differences:
            return (
                "The solver is not the cause. Given the port's own solutions, Octave still "
                f"returns something else:\n{rest.differences[0]}\nWith Octave's solutions:"
            )
        return float(shortfalls.max())

    def _caller(self) -> OctaveCaller:
        """One for which the program's files call driver/pyoctlike_solve.m."""
        files = {
            f"{_PREFIX}{name}.m": f"function varargout = {_PREFIX}{name}(varargin)\n"
            f"[varargout{{1:max(nargout, 1)}}] = pyoctlike_solve('{name}', varargin{{:}});\n"
            for name in SOLVERS
        }
        changed = {
            path: source.prefixed(SOLVERS, _PREFIX)
            for path, source in self.sources.items()
            if any(solves(each, [each]) for each in source.functions)
        }
        files |= {path.name: source.text for path, source in changed.items()}
        source = changed.get(self.oracle.source.path, self.oracle.source)
        function = source.functions[self.oracle.source.functions.index(self.oracle.function)]
        data = {name: self.oracle.edit(bytes_from(text)) for name, text in files.items()}
        return replace(self.oracle, source=source, function=function, files=data)


def _guesses(call: Call, outputs: Sequence[Description]) -> Iterator[list[np.ndarray]]:
    """A solver that we cannot watch shows its solutions as the first output, or as its rows."""
    if call.outputs and outputs:
        _, first = fitted(call.outputs[0], outputs[0])
        if isinstance(first, Array) and is_numeric(first) and first.data.ndim == 2:
            yield [first.data.ravel("F") * 1.0]
            if min(first.shape) > 1:
                yield list(first.data * 1.0)
