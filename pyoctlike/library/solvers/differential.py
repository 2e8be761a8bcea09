"""Ordinary differential equations"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import Options, doubles, function_argument, struct_fields
from pyoctlike.library.solvers.runge_kutta import (
    BOGACKI_SHAMPINE,
    DORMAND_PRINCE,
    Pair,
    Slope,
    Step,
    Stepper,
)
from pyoctlike.library.solvers.zeros import zero_between
from pyoctlike.runtime.functions import require
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    OctaveError,
    Struct,
    Value,
    from_array,
    full_value,
    has_numbers,
    invalid_call,
    warn,
)
from pyoctlike.values.array_types import Doubles, Elements, Floats, Numbers

if TYPE_CHECKING:
    from pyoctlike.library.solvers.implicit_steps import BackwardDifferences, PolynomialStep

_OPTION_NAMES = {
    name.lower(): name
    for name in """AbsTol BDF Events InitialSlope InitialStep JConstant JPattern Jacobian
    MStateDependence Mass MassSingular MaxOrder MaxStep MvPattern NonNegative NormControl OutputFcn
    OutputSel Refine RelTol Stats Vectorized""".split()  # noqa: SIM905
}
INVALID = "Octave:invalid-input-arg"


class Problem(NamedTuple):
    fcn: Value
    times: Doubles
    start: Any
    options: Options
    # Further arguments for the user's functions.
    extra: Sequence[Value]


def _full_name(name: str) -> str:
    """An option may be named by its first letters."""
    if name.lower() in _OPTION_NAMES:
        return _OPTION_NAMES[name.lower()]
    matches = [full for key, full in _OPTION_NAMES.items() if key.startswith(name.lower())]
    if len(matches) > 1:
        listed = ", ".join(f"'{each}'" for each in matches)
        raise OctaveError(f"argument '{name}' matches more than one Parameter: {listed}.")
    if not matches:
        warn(f'odeset: unknown option "{name}"', INVALID)
    return matches[0] if matches else name


@builtin
def odeset(*arguments: Value) -> Struct:
    """odeset(name, value, ...), odeset(old, ...), odeset(old, new): options for `ode45`."""
    pairs: list[tuple[str, Value]] = []
    while arguments and isinstance(arguments[0], Struct):
        pairs += struct_fields(arguments[0], "odeset").items()
        arguments = arguments[1:]
    if len(arguments) % 2:
        raise OctaveError("odeset: FIELD/VALUE arguments must occur in pairs")
    names = [text_argument(name, "odeset", "All FIELD names") for name in arguments[::2]]
    options: dict[str, Value] = dict.fromkeys(_OPTION_NAMES.values(), EMPTY)
    for name, value in (*pairs, *zip(names, arguments[1::2], strict=True)):
        options[_full_name(name)] = value
    return Struct(options)


@builtin
def odeget(options: Value, name: Value, default: Value = EMPTY) -> Value:
    """odeget(options, name, default): an option of `odeset`, or the default if it is empty."""
    key = text_argument(name, "odeget", "FIELD")
    fields = {field.lower(): value for field, value in struct_fields(options, "odeget").items()}
    if key.lower() not in fields:
        message = f'odeget: Unrecognized property name "{key}".'
        raise OctaveError(message, "Octave:odeget:InvalidPropName")
    return default if is_empty(fields[key.lower()]) else fields[key.lower()]


def column(vector: Elements) -> Value:
    return from_array(vector.reshape(-1, 1))


def slope_vector(value: Value, size: int, caller: str) -> Any:
    flat = doubles(full_value(value), caller).ravel(order="F")
    if flat.size not in (1, size):
        raise OctaveError(f"{caller}: the function gave {flat.size} slopes for {size} variables")
    return flat if flat.size == size else flat.repeat(size)


def slope_function(fcn: Value, size: int, options: Options, extra: Sequence[Value]) -> Slope:
    caller = options.caller
    function, mass = function_argument(fcn, caller, "t, y"), options.given.get("Mass")

    def slope(t: float, y: Floats) -> Floats:
        return slope_vector(function(float(t), column(y), *extra), size, caller)

    def slope_with_mass(t: float, y: Floats) -> Floats:
        matrix: Any = mass
        if not has_numbers(full_value(matrix)):
            state = () if options.word("MStateDependence") == "none" else (column(y),)
            matrix = function_argument(matrix, caller)(float(t), *state, *extra)
        return slope_vector(require("mldivide")(matrix, column(slope(t, y))), size, caller)

    return slope if mass is None else slope_with_mass


def _indices(options: Options, name: str, size: int) -> Any:
    given = doubles(options.given.get(name, EMPTY), options.caller).real.ravel()
    if not np.isin(given, np.arange(1, size + 1)).all():
        raise OctaveError(f"{options.caller}: {name} must hold indices of the variables", INVALID)
    return given.astype(int) - 1


def step_settings(problem: Problem) -> tuple[Any, float, bool, float, Any]:
    """AbsTol, RelTol, NormControl, MaxStep and NonNegative."""
    options, times, size = problem.options, problem.times, problem.start.size
    for name in ("AbsTol", "RelTol", "MaxStep", "InitialStep", "Refine"):
        if not options.number(name, 1) > 0:
            raise OctaveError(f"{options.caller}: {name} must be positive", INVALID)
    abs_tol = options.given.get("AbsTol")
    if abs_tol is not None and abs_tol.array.size not in (1, size):
        raise OctaveError(
            f"{options.caller}: AbsTol must have one value, or one a variable", INVALID
        )
    return (
        1e-6 if abs_tol is None else doubles(abs_tol, options.caller).real.ravel(),
        options.number("RelTol", 1e-3),
        options.word("NormControl") == "on",
        options.number("MaxStep", 0.1 * abs(times[-1] - times[0])),
        _indices(options, "NonNegative", size),
    )


class _Events:
    """Finds where the user's event values change sign, between the ends of each step."""

    def __init__(self, options: Options, t: float, y: Elements, extra: Sequence[Value]) -> None:
        self._function, self._extra = options.function("Events"), extra
        self.found: list[tuple[float, Any, int]] = []
        self._is_first_step = True
        if self._function is not None:
            self._last = self._evaluate(t, y)[0]

    def _evaluate(self, t: float, y: Elements) -> Sequence[Any]:
        assert self._function is not None
        outputs = self._function(float(t), column(y), *self._extra, nargout=3)
        values, *others = (doubles(each, "Events").real.ravel() for each in outputs)
        return values, *(np.resize(each, values.size) for each in others)

    def stop_within(self, step: Step | PolynomialStep) -> tuple[float, Any] | None:
        """Records the step's events, up to a terminal one, whose time and state it gives."""
        if self._function is None:
            return None

        def state(t: float) -> Numbers:
            return step.at(np.array([t]))[0]

        def time_of(index: int) -> float:
            return zero_between(lambda t: self._evaluate(t, state(t))[0][index], step.t0, step.t1)

        before = self._last
        self._last, is_terminal, direction = self._evaluate(step.t1, step.y1)
        may_stop, self._is_first_step = not self._is_first_step, False
        crossed = (np.sign(before) != np.sign(self._last)) & (before != 0 if may_stop else True)
        wanted = (direction == 0) | (direction == np.sign(self._last - before))
        events = [(time_of(index), index) for index in np.flatnonzero(crossed & wanted).tolist()]
        for t, index in sorted(events, reverse=bool(step.t1 < step.t0)):
            self.found.append((t, state(t), index + 1))
            if is_terminal[index] and t != step.t0:
                return t, state(t)
        return None

    def outputs(self) -> tuple[Any, Any, Any]:
        if not self.found:
            return EMPTY, EMPTY, EMPTY
        times, states, indices = zip(*self.found, strict=True)
        return np.array(times)[:, None], np.array(states), np.array(indices, float)[:, None]


def numeric_vector(value: Value, caller: str, role: str) -> Any:
    array = doubles(value, caller) if has_numbers(value) else np.zeros((0, 0))
    if not array.size or array.size not in array.shape:
        raise OctaveError(f"{caller}: {role} must be a numeric vector", INVALID)
    return array.ravel()


def problem_from(arguments: Sequence[Value], caller: str) -> Problem:
    if len(arguments) < 3:
        raise invalid_call(caller)
    fcn, span, init, *extra = arguments
    has_options = extra and (isinstance(extra[0], Struct) or is_empty(extra[0]))
    options = Options(extra.pop(0) if has_options else None, caller)
    times, start = numeric_vector(span, caller, "TRANGE").real, numeric_vector(init, caller, "INIT")
    if len(times) < 2 or not np.isfinite(times).all():
        raise OctaveError(f"{caller}: TRANGE must contain at least 2 finite elements", INVALID)
    if times[0] == times[1]:
        raise OctaveError(f"{caller}: invalid time span, TRANGE(1) == TRANGE(2)", INVALID)
    return Problem(fcn, times, start, options, extra)


def _solve(caller: str, pair: Pair, arguments: Sequence[Value], nargout: int) -> Result:
    problem = problem_from(arguments, caller)
    slope = slope_function(problem.fcn, problem.start.size, problem.options, problem.extra)
    return solution_of(problem, Stepper(pair, slope, *step_settings(problem)), nargout)


def solution_of(problem: Problem, stepper: Stepper | BackwardDifferences, nargout: int) -> Result:
    _, times, start, options, extra = problem
    caller = options.caller
    events = _Events(options, times[0], start, extra)
    ends, shown = _follow(stepper, times, start, options, events, extra)

    count = len(ends[0]) - 1
    if isinstance(stepper, Stepper):
        calls = len(stepper.pair.stages) * (count + stepper.rejections) + 1
    else:
        calls = stepper.calls
    if options.word("Stats") == "on":
        write(f"Number of successful steps: {count}\n")
        write(f"Number of failed attempts:  {stepper.rejections}\n")
        write(f"Number of function calls:   {calls}\n")
    if not nargout:
        require("plot")(column(shown[0]), from_array(shown[1]), "-o", nargout=0)
        return None
    if nargout > 1:
        return shown[0][:, None], shown[1], *events.outputs()
    solution: dict[str, Any] = {"x": ends[0][None], "y": ends[1].T, "solver": caller}
    if "Events" in options.given:
        found = [from_array(each.T) if events.found else each for each in events.outputs()]
        solution |= dict(zip(("xe", "ye", "ie"), found, strict=True))
    if options.word("Stats") == "on":
        solution["stats"] = {"nsteps": count, "nfailed": stepper.rejections, "nfevals": calls}
        solution["stats"] |= dict.fromkeys(("npds", "ndecomps", "nlinsols"), 0)
    return Struct(solution)


def _follow(
    stepper: Stepper | BackwardDifferences,
    times: Any,
    start: Any,
    options: Options,
    events: _Events,
    extra: Sequence[Value],
) -> list[tuple[Any, Any]]:
    """The times and states at the ends of the steps, and those that the user asked for."""
    parts = math.ceil(options.number("Refine", 4 if options.caller == "ode45" else 1))
    fractions, direction = np.arange(1, parts + 1) / parts, np.sign(times[-1] - times[0])
    ordered = direction * times
    watch = options.function("OutputFcn")
    chosen = _indices(options, "OutputSel", start.size) if "OutputSel" in options.given else ...
    if watch:
        watch(column(times), column(start[chosen]), "init", *extra, nargout=0)
    ends, shown = [(times[:1], start[None])], [(times[:1], start[None])]
    length = options.number("InitialStep", 0) or stepper.first_length(times[0], start)
    for step in stepper.steps(float(times[0]), float(times[-1]), start, float(length)):
        stop = events.stop_within(step)
        t, y = stop or (step.t1, step.y1)
        ends.append((np.array([t]), y[None]))
        if len(times) > 2:
            wanted = times[
                slice(*np.searchsorted(ordered, direction * np.array([step.t0, t]), "right"))
            ]
            wanted = np.append(wanted, t) if stop and t not in wanted else wanted
        else:
            wanted = np.append(step.t0 + fractions[:-1] * (t - step.t0), t)
        states = step.at(wanted)
        states[wanted == t] = y
        shown.append((wanted, states))
        points = zip(wanted.tolist(), states, strict=True)
        if (watch and any(watch(at, column(s[chosen]), EMPTY, *extra) for at, s in points)) or stop:
            break
    else:
        if (reached := ends[-1][0][0]) != times[-1]:
            warn(
                "Solving was not successful.  The iterative integration loop exited at time "
                f"t = {reached:f} before the endpoint at tend = {times[-1]:f} was reached.  "
                "This may happen if the stepsize becomes too small.",
                "integrate_adaptive:unexpected_termination",
            )
    if watch:
        watch(EMPTY, EMPTY, "done", *extra, nargout=0)
    return [tuple(map(np.concatenate, zip(*rows, strict=True))) for rows in (ends, shown)]


@builtin
def ode45(*arguments: Value, nargout: int) -> Result:
    """[t, y, te, ye, ie] = ode45(fcn, trange, init, options): solves y' = fcn(t, y).

    The method is Dormand and Prince's. One output is a struct of the steps, and none plots them.
    """
    return _solve("ode45", DORMAND_PRINCE, arguments, nargout)


@builtin
def ode23(*arguments: Value, nargout: int) -> Result:
    """[t, y] = ode23(fcn, trange, init, options): as `ode45`, by Bogacki and Shampine's pair."""
    return _solve("ode23", BOGACKI_SHAMPINE, arguments, nargout)
