"""optimset, optimget, fminunc and fmincg for plain NumPy values."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.optimize import conjugate_gradients, trust_region
from pyoctlike.optimize.arithmetic import Array
from pyoctlike.optimize.inputs import (
    PythonObjective,
    fmincg_budget,
    fminunc_options,
    is_empty,
    option_fields,
    starting_point,
)
from pyoctlike.optimize.options import (
    OPTION_NAMES,
    Record,
    advertised_defaults,
    resolve_name,
    updated,
)

Options = Mapping[str, object] | None


def optimset(*arguments: Any, **keywords: object) -> Record:
    """Make solver options from name/value pairs or keywords, on top of any leading options.

    `optimset(old, new)` takes the non-empty fields of `new`. `optimset()` gives every option,
    empty, and `optimset('fminunc')` the defaults that Octave advertises for that solver.
    """
    old: Mapping[str, Any] = {}
    if not arguments and not keywords:
        old = dict.fromkeys(OPTION_NAMES)
    elif arguments and isinstance(arguments[0], Mapping):
        old, arguments = arguments[0], arguments[1:]
    elif len(arguments) == 1 and isinstance(arguments[0], str):
        old, arguments = advertised_defaults(arguments[0]), ()

    if len(arguments) == 1 and isinstance(arguments[0], Mapping):
        pairs = [(name, value) for name, value in arguments[0].items() if not is_empty(value)]
    elif len(arguments) % 2:
        raise ValueError(
            f"optimset: names and values come in pairs; {arguments[-1]!r} is left over"
        )
    else:
        pairs = list(zip(arguments[::2], arguments[1::2], strict=True))
    for name, _ in pairs:
        _require_name(name, "optimset")

    problems: list[str] = []
    options = Record(updated(old, [*pairs, *keywords.items()], problems.append))
    _warn(problems)
    return options


def optimget(options: Options, name: str, default: object = None) -> Any:
    """The option that starts with `name`, in any case, or `default` if it is missing or empty."""
    _require_name(name, "optimget")
    problems: list[str] = []
    value = option_fields(options, "optimget").get(resolve_name(name, "optimget", problems.append))
    _warn(problems)
    return default if is_empty(value) else value


def _require_name(name: object, caller: str) -> None:
    if not isinstance(name, str):
        raise ValueError(f"{caller}: an option's name must be a string, not {name!r}")


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)


def fminunc(
    fcn: Callable[..., object],
    x0: ArrayLike,
    options: Options = None,
    *extra: object,
    nargout: int = 3,
) -> Any:
    """Minimise `fcn(x, *extra)` from x0 by Octave's trust-region method, step for step.

    Gives the first `nargout` of (x, fval, info, output, grad, hess); x alone for `nargout=1`.
    With GradObj on, `fcn(x)` returns (value, gradient). x and grad have the shape of x0.

    info is 1 for a small gradient, 2 for a small step, 3 for a small reduction, 0 at MaxIter or
    MaxFunEvals, -1 if OutputFcn stopped the run, and -3 if the trust region collapsed.
    """
    _require_outputs(nargout, 6, "fminunc")
    start, shape = starting_point(x0, "fminunc: x0")

    def shaped(vector: Array) -> Array:
        return vector.reshape(shape, order="F")

    given = fminunc_options(options)
    if callable(output_fcn := given.get("OutputFcn")):
        given["OutputFcn"] = _watcher(output_fcn, shaped)
    settings = trust_region.Settings.from_options(given, start.size)
    objective = PythonObjective(fcn, shape, "fminunc", extra=extra, checked=settings.check_values)
    run = trust_region.minimize(objective, start, settings, final_gradient=nargout >= 5)

    outputs = [shaped(run.x), run.fval, run.info, Record(run.output())]
    if nargout >= 5:
        if run.gradient is None:
            run.refresh_gradient()
        assert run.gradient is not None
        outputs.append(shaped(run.gradient))
    if nargout == 6:
        outputs.append(run.hessian())
    return _first(nargout, outputs)


def _require_outputs(nargout: int, most: int, caller: str) -> None:
    if nargout not in range(1, most + 1):
        raise ValueError(f"{caller}: nargout must be from 1 to {most}, not {nargout!r}")


def _first(nargout: int, outputs: Sequence[object]) -> object:
    return outputs[0] if nargout == 1 else tuple(outputs[: int(nargout)])


def _watcher(
    output_fcn: Callable[..., object], shaped: Callable[[Array], Array]
) -> trust_region.Watcher:
    def watch(x: Array, values: dict[str, Any], state: str) -> object:
        direction = shaped(values["searchdirection"])
        return output_fcn(shaped(x), Record(values, searchdirection=direction), state)

    return watch


def fmincg(
    f: Callable[..., object],
    x0: ArrayLike,
    options: Options = None,
    *extra: object,
    nargout: int = 3,
) -> Any:
    """Minimise `f(x, *extra)`, which returns (value, gradient), by the course's fmincg.

    Gives x in the shape of x0, the value after each successful line search, and the number of
    searches, or the first `nargout` of those. The only option is MaxIter (100); a negative one
    limits evaluations instead.
    """
    _require_outputs(nargout, 3, "fmincg")
    start, shape = starting_point(x0, "fmincg: x0")
    budget = fmincg_budget(options, "fmincg", conjugate_gradients.Budget())
    objective = PythonObjective(f, shape, "fmincg", extra=extra)
    on_terminal = sys.stdout is not None and sys.stdout.isatty()
    run = conjugate_gradients.minimize(objective, start, budget, _show if on_terminal else None)
    x = run.x.reshape(shape, order="F")
    return _first(nargout, (x, history_like(run.history, shape), run.count))


def _show(text: str) -> None:
    print(text, end="", flush=True)


def history_like(values: ArrayLike, shape: tuple[int, ...]) -> Array:
    """A history of costs: a column as in Octave, or flat if the parameters have a flat `shape`."""
    history = np.asarray(values, dtype=float)
    return history[:, None] if len(shape) > 1 else history
