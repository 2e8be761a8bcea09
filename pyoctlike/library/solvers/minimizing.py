"""Minimising with gradients, and solver options"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.problem import (
    Options,
    asks_for_defaults,
    default_options,
    doubles,
    function_argument,
    one_number,
    option_numbers,
    struct_fields,
)
from pyoctlike.library.text.chars import cell_of
from pyoctlike.optimize import conjugate_gradients, trust_region
from pyoctlike.optimize.objective import ObjectiveValueError, check_values
from pyoctlike.optimize.options import OPTION_NAMES, resolve_name, updated
from pyoctlike.runtime import functions
from pyoctlike.runtime.failures import catchable
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    EMPTY,
    Cell,
    OctaveError,
    Struct,
    Text,
    Value,
    field_names,
    from_array,
    full_value,
    invalid_call,
    numbers,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Doubles, Elements, Numbers
from pyoctlike.values.calls import Function


@contextmanager
def _as_octave_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise OctaveError(str(error)) from None


class KnownOptions:
    def __init__(self) -> None:
        self.names = list(OPTION_NAMES)


def _option_names() -> list[str]:
    return state_of(KnownOptions).names


def _defaults_of(solver: str) -> Struct:
    """A solver in a file gives its own when it is called with "defaults"."""
    if not functions.find_file(solver, functions.caller_file()):
        return default_options(solver)
    try:
        if isinstance(defaults := functions.require(solver)(Text("defaults")), Struct):
            return defaults
    except OctaveError as error:
        catchable(error)
    raise OctaveError(f"optimset: no defaults for function '{solver}'")


def _register_options(*solvers: Value) -> Cell:
    known = state_of(KnownOptions)
    for solver in solvers:
        # A solver makes its defaults with optimset, from names that are not known yet.
        before, known.names = known.names, []
        try:
            new = field_names(_defaults_of(text_argument(solver, "__all_opts__")))
        finally:
            known.names = before
        known.names = sorted(
            {each.lower(): each for each in (*new, *before)}.values(), key=str.lower
        )
    return cell_of(map(Text, known.names))


builtin(
    "__all_opts__",
    _register_options,
    "__all_opts__(solver, ...): makes the options of a package's solvers known to optimset.",
)


@builtin(numpy="optimset")
def optimset(*arguments: Value, nargout: int) -> Struct | None:
    """optimset(name, value, ...), optimset(old, ...), optimset(old, new): solver options.

    optimset("fminunc") gives that solver's defaults, and optimset() every option, empty.
    """
    if not arguments:
        if nargout:
            return Struct(dict.fromkeys(_option_names(), EMPTY))
        names = "".join(f"  {name}\n" for name in _option_names())
        write(f"\nAll possible optimization options:\n\n{names}\n")
        return None
    if len(arguments) == 1 and isinstance(arguments[0], Text):
        return _defaults_of(str(arguments[0]))
    old: Any = {}
    if isinstance(arguments[0], Struct):
        old, arguments = struct_fields(arguments[0], "optimset"), arguments[1:]
        if len(arguments) == 1 and isinstance(arguments[0], Struct):
            new = Options(arguments[0], "optimset").given
            arguments = tuple(each for name, value in new.items() for each in (Text(name), value))
    if len(arguments) % 2:
        raise invalid_call("optimset")
    names_given = [text_argument(name, "optimset", "an option's name") for name in arguments[::2]]
    pairs = zip(names_given, arguments[1::2], strict=True)
    if not _option_names():
        return Struct(old | dict(pairs))
    with _as_octave_errors():
        return Struct(updated(old, pairs, warn, _option_names()))


@builtin
def optimget(options: Value, name: Value, default: Value = EMPTY) -> Value:
    """optimget(options, name, default): an option, or the default if it is missing or empty."""
    if not isinstance(options, Struct) or not isinstance(name, Text):
        raise invalid_call("optimget")
    with _as_octave_errors():
        key = resolve_name(str(name), "optimget", warn, _option_names())
    return Options(options, "optimget").given.get(key, default)


class _Objective:
    """An Octave function of an array, as the solvers' function of a flat vector."""

    def __init__(
        self,
        function: Function,
        start: Numbers,
        caller: str,
        extra: Sequence[Value] = (),
        checked: bool = False,
    ) -> None:
        if not start.size or start.dtype.kind == "c":
            raise unsupported(f"{caller} from a complex or empty starting point")
        self._function, self._caller, self._extra, self._checked = function, caller, extra, checked
        self._shape, self._is_single = start.shape, start.dtype == np.float32
        self.start = start.astype(float).ravel(order="F")

    def shaped(self, x: Doubles) -> Value:
        array = x.reshape(self._shape, order="F")
        return from_array(array.astype(np.float32) if self._is_single else array)

    def value(self, x: Doubles) -> float:
        return self._real(self._function(self.shaped(x), *self._extra))

    def value_and_gradient(self, x: Doubles) -> tuple[float, Doubles]:
        value, slope = self._function(self.shaped(x), *self._extra, nargout=2)
        gradient = doubles(full_value(slope), self._caller)
        if gradient.size != x.size:
            raise OctaveError(
                f"{self._caller}: the gradient has {gradient.size} elements, but x has {x.size}",
                "Octave:nonconformant-args",
            )
        return self._real(value, gradient), gradient.real.ravel(order="F")

    def _real(self, value: Value, gradient: Elements | None = None) -> float:
        number = one_number(full_value(value), self._caller)
        if self._checked:
            try:
                check_values(number, gradient)
            except ObjectiveValueError as error:
                raise OctaveError(str(error), error.identifier) from None
        # Octave orders complex numbers by their magnitudes.
        return abs(number) if type(number) is complex else number


def _column(vector: Any) -> Doubles:
    return np.reshape(vector, (-1, 1))


def _settings(options: Options, size: int) -> trust_region.Settings:
    plain: dict[str, Any] = {name: options.word(name) for name in options.given}
    for name in plain.keys() & {"MaxFunEvals", "MaxIter", "TolFun", "TolX"}:
        plain[name] = options.number(name, 0)
    if "TypicalX" in plain:
        plain["TypicalX"] = numbers(options.given["TypicalX"], "fminunc")
    if watch := options.function("OutputFcn"):
        plain["OutputFcn"] = lambda x, values, state: watch(
            from_array(_column(x)),
            Struct(values | {"searchdirection": _column(values["searchdirection"])}),
            state,
        )
    with _as_octave_errors():
        return trust_region.Settings.from_options(plain, size)


@builtin(effects="calls", numpy="solver scalar")
def fminunc(fcn: Value, x0: Value | None = None, options: Value = EMPTY, *, nargout: int) -> Result:
    """[x, fval, info, output, grad, hess] = fminunc(fcn, x0, options): a minimum near x0.

    With the option GradObj on, fcn gives its gradient as a second output.
    """
    if x0 is None:
        if asks_for_defaults(fcn):
            return default_options("fminunc")
        raise invalid_call("fminunc")
    start = numbers(x0, "fminunc")
    settings = _settings(Options(options, "fminunc"), start.size)
    function = function_argument(fcn, "fminunc")
    objective = _Objective(function, start, "fminunc", checked=settings.check_values)
    run = trust_region.minimize(objective, objective.start, settings, final_gradient=nargout >= 5)
    outputs = (objective.shaped(run.x), run.fval, run.info, Struct(run.output()))
    if nargout < 5 or run.gradient is None:
        return outputs
    gradient = objective.shaped(run.gradient) if run.gradient_refreshed else _column(run.gradient)
    return *outputs, gradient, run.hessian()


@builtin(effects="calls", numpy="solver column")
def fmincg(f: Value, x0: Value, options: Value = EMPTY, *extra: Value) -> Result:
    """[x, costs, count] = fmincg(f, x0, options, ...): minimises by conjugate gradients.

    f gives a value and its gradient. MaxIter (100) limits line searches, or evaluations if it
    is negative. Further arguments are passed to f.
    """
    limit = struct_fields(options, "fmincg").get("MaxIter")
    if limit is None:
        budget = conjugate_gradients.Budget()
    else:
        parts = [0.0] if is_empty(limit) else option_numbers(limit, "MaxIter", "fmincg")
        budget = conjugate_gradients.Budget(*(parts if len(parts) == 2 else [min(parts)]))
    objective = _Objective(function_argument(f, "fmincg"), numbers(x0, "fmincg"), "fmincg", extra)
    run = conjugate_gradients.minimize(objective, objective.start, budget, write)
    return objective.shaped(run.x), _column(run.history) if run.history else EMPTY, run.count
