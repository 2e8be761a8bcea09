"""Zeros of a function of one variable"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pyoctlike.library.arguments.reading import real_array
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import (
    Options,
    asks_for_defaults,
    default_options,
    function_argument,
    real_function,
)
from pyoctlike.optimize.arithmetic import EPS, divide
from pyoctlike.runtime.output import write
from pyoctlike.values import EMPTY, OctaveError, Struct, Value, invalid_call

# From a single start, a change of sign is looked for at these relative distances.
_SEARCH = (-0.01, 0.025, -0.05, 0.1, -0.25, 0.5, -1, 2.5, -5, 10, -50, 100, -500, 1000)
_VERDICTS = {
    1: "Algorithm converged.",
    0: "Maximum number of iterations or function evaluations reached.",
    -1: "Algorithm has been terminated by user.",
    -5: "Algorithm seemingly converged to a singular point.",
}


class _Point(NamedTuple):
    x: float
    f: float


def _straddle(a: _Point, b: _Point) -> bool:
    return a.f <= 0 <= b.f or b.f <= 0 <= a.f


class _Bracket:
    """Alefeld, Potra and Shi's Algorithm 748. `d` and `e` are the last points that it dropped."""

    def __init__(self, a: _Point, b: _Point, tolerance: float) -> None:
        self.a, self.b = (a, a) if a.f == 0 else (b, b) if b.f == 0 else (a, b)
        self.d = self.e = self.best
        self._tolerance = tolerance

    @property
    def best(self) -> _Point:
        return self.a if abs(self.a.f) < abs(self.b.f) else self.b

    @property
    def width(self) -> float:
        return self.b.x - self.a.x

    @property
    def enough(self) -> float:
        return 2 * (2 * abs(self.best.x) * EPS + self._tolerance)

    @property
    def middle(self) -> float:
        return 0.5 * (self.a.x + self.b.x)

    def inside(self, x: float) -> float:
        margin = 0.7 * self.enough
        if self.width <= 2 * margin:
            return self.middle
        # A NaN, from an infinite value at an end, goes to the upper end as it does in Octave.
        return max(self.a.x + margin, min(self.b.x - margin, x))

    def narrow(self, c: _Point) -> None:
        self.e = self.d
        if c.f == 0:
            self.a = self.b = c
        elif _straddle(self.a, c):
            self.d, self.b = self.b, c
        elif _straddle(c, self.b):
            self.d, self.a = self.a, c
        else:
            raise OctaveError("fzero: zero point is not bracketed", "Octave:fzero:bracket")

    def guesses(self) -> Iterator[float]:
        """Each guess is made after the one before it has narrowed the bracket."""
        width, low, high = self.width, abs(self.a.f), abs(self.b.f)
        yield self._secant(1) if low <= 1e3 * high and high <= 1e3 * low else self.middle
        while True:
            if self.width > width / 2:
                yield self.middle
            width = self.width
            yield self._interpolation(2)
            yield self._interpolation(3)
            x = self._secant(2)
            yield self.middle if abs(x - self.best.x) > self.width / 2 else x

    def _secant(self, times: int) -> float:
        return self.best.x - divide(times * self.width, self.b.f - self.a.f) * self.best.f

    def _interpolation(self, newton_steps: int) -> float:
        a, b, d = self.a, self.b, self.d
        points = (a, b, d, self.e)
        if len({point.f for point in points}) == 4:
            # The inverse cubic through all four points, by Neville's scheme, measured from a.
            table = [point.x - a.x for point in points]
            for span in (1, 2, 3):
                table = [
                    divide(far.f * here - near.f * there, far.f - near.f)
                    for here, there, near, far in zip(
                        table, table[1:], points, points[span:], strict=False
                    )
                ]
            if a.x <= a.x + table[0] <= b.x:
                return a.x + table[0]
        slope = divide(b.f - a.f, b.x - a.x)
        bend = divide(divide(d.f - b.f, d.x - b.x) - slope, d.x - a.x)
        x = a.x - divide(a.f, slope)
        for _ in range(newton_steps):
            derivative = slope + bend * (2 * x - a.x - b.x)
            if bend == 0 or derivative == 0:
                return a.x - divide(a.f, slope)
            x -= (a.f + (slope + bend * (x - b.x)) * (x - a.x)) / derivative
        return x


def zero_between(value: Callable[[float], float], a: float, b: float) -> float:
    """A zero, to full precision, of a function that changes sign between a and b."""
    low, high = sorted(_Point(x, value(x)) for x in (a, b))
    bracket = _Bracket(low, high, EPS)
    guesses = bracket.guesses()
    while bracket.width > bracket.enough and _straddle(bracket.a, bracket.b):
        x = bracket.inside(next(guesses))
        bracket.narrow(_Point(x, value(x)))
    return bracket.best.x


def _first_bracket(starts: list[float], at: Callable[[float], _Point]) -> list[_Point]:
    a = at(starts[0])
    if len(starts) > 1:
        others = starts[1:2]
    else:
        centre = a.x if abs(a.x) >= 0.001 else 0.1 if a.x == 0 else math.copysign(0.1, a.x)
        others = [centre + centre * distance for distance in _SEARCH]
    for b in map(at, others):
        if _straddle(a, b):
            return sorted((a, b))
    raise OctaveError("fzero: not a valid initial bracketing", "Octave:fzero:bracket")


@builtin(effects="calls", numpy="over_interval scipy.optimize.brentq({0}, {1}, {2}, xtol=1e-15)")
def fzero(fcn: Value, x0: Value | None = None, settings: Value = EMPTY) -> Result:
    """[x, fval, info, output] = fzero(fcn, x0, options): a zero in the bracket x0, or near x0.

    info is 1 on success, 0 at a limit, -1 if OutputFcn stopped it, and -5 at a singular point.
    """
    if x0 is None and asks_for_defaults(fcn):
        return default_options("fzero")
    if x0 is None or not (starts := real_array(x0, "fzero").ravel().tolist()):
        raise invalid_call("fzero")
    options = Options(settings, "fzero")
    value = real_function(function_argument(fcn, "fzero"), options)
    watch, display = options.function("OutputFcn"), options.word("Display", "notify")
    tolerance = max(options.number("TolX", EPS), 0)
    most_steps, most_calls = (options.number(n, math.inf) for n in ("MaxIter", "MaxFunEvals"))
    calls = steps = 0

    def at(x: float) -> _Point:
        nonlocal calls
        calls += 1
        return _Point(x, value(x))

    def show(point: _Point, procedure: str) -> None:
        if display == "iter":
            write(f"{calls:5d}  {point.x:13.6g} {point.f:13.6g}        {procedure}\n")

    a, b = _first_bracket(starts, at)
    bracket = _Bracket(a, b, tolerance)
    last, info = bracket.best, 0
    if display == "iter":
        write(f"\nSearch for a zero in the interval [{a.x:g}, {b.x:g}]:\n")
        write(" Fcn-count    x          f(x)             Procedure\n")
    show(last, "initial")
    guesses = bracket.guesses()
    while not info and bracket.width > bracket.enough and steps < most_steps and calls < most_calls:
        last = at(bracket.inside(next(guesses)))
        steps += 1
        show(last, "interpolation")
        bracket.narrow(last)
        if watch and watch(last.x, Struct(funccount=calls, fval=last.f, iteration=steps), "iter"):
            info = -1
    if not info and bracket.width <= bracket.enough:
        slopes = [divide(q.f - p.f, q.x - p.x) for p, q in ((bracket.a, bracket.b), (a, b))]
        info = -5 if abs(divide(*slopes)) > max(1e6, 0.5 / (EPS + tolerance)) else 1
    if display in ("iter", "final") or (display == "notify" and info != 1):
        write(f"\n{_VERDICTS[info]}\n\n")
    output = Struct(
        iterations=steps,
        funcCount=calls,
        algorithm="bisection, interpolation",
        bracketx=[bracket.a.x, bracket.b.x],
        brackety=[bracket.a.f, bracket.b.f],
    )
    return last.x, last.f, info, output
