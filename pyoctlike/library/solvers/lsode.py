"""Stiff differential equations"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.solvers.differential import column, slope_vector
from pyoctlike.library.solvers.problem import doubles, function_argument
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    elements,
    full_value,
    rows_of,
    unsupported,
    wrap,
)
from pyoctlike.values.array_types import Doubles

_DEFAULTS = {
    "absolute tolerance": 2.0**-26,
    "relative tolerance": 2.0**-26,
    "integration method": "stiff",
    "initial step size": -1,
    "maximum order": -1,
    "maximum step size": -1,
    "minimum step size": 0,
    "step limit": 100_000,
    "jacobian type": "full",
    "lower jacobian subdiagonals": 0,
    "upper jacobian subdiagonals": 0,
}
_METHODS = {"stiff": "stiff", "bdf": "stiff", "non-stiff": "non-stiff", "adams": "non-stiff"}


class _ChangedOptions(dict[str, Value]):
    """Those that `lsode_options` has set."""


def _setting(name: str) -> Any:
    return state_of(_ChangedOptions).get(name, wrap(_DEFAULTS[name]))


def _shown(value: Value) -> str:
    if isinstance(value, Text):
        return str(value)
    return " ".join(f"{each:g}" for each in doubles(value, "lsode_options").real.ravel())


@builtin
def lsode_options(keyword: Value | None = None, value: Value | None = None) -> Result:
    """lsode_options(keyword), lsode_options(keyword, value): reads or sets an option of `lsode`."""
    if keyword is None:
        rows = [("keyword", "value"), ("-------", "-----")]
        rows += [(name, _shown(_setting(name))) for name in _DEFAULTS]
        listing = "".join(f"  {name:50}  {text}\n" for name, text in rows)
        write(f"\nOptions for LSODE include:\n\n{listing}\n")
        return None
    words = text_argument(keyword, "lsode_options", "keyword").lower().split()
    names = [name for name in _DEFAULTS if all(map(str.startswith, name.split(), words))]
    if len(names) != 1:
        raise OctaveError(f"lsode_options: no match for '{keyword}'")
    if value is None:
        return _setting(names[0])
    if names[0] == "integration method":
        if str(value) not in _METHODS:
            raise OctaveError(
                'lsode_options: method must be "stiff", "bdf", "non-stiff", or "adams"'
            )
        value = Text(_METHODS[str(value)])
    elif names[0] == "jacobian type" and str(value) != "full":
        if str(value) in ("banded", "diagonal"):
            raise unsupported(f'lsode\'s Jacobian type "{value}"')
        raise OctaveError('lsode_options: jacobian type must be "full", "banded", or "diagonal"')
    state_of(_ChangedOptions)[names[0]] = value
    return None


@builtin(effects="calls")
def lsode(fcn: Value, x0: Value, t: Value, t_crit: Value | None = None, *, nargout: int) -> Result:
    """[x, istate, msg] = lsode(fcn, x0, t, t_crit): x' = fcn(x, t), a row of x for each time.

    fcn may be a cell of the function and its Jacobian. istate is 2 on success.
    """
    from scipy.integrate import odeint

    parts = elements(fcn) if isinstance(fcn, Cell) else [fcn]
    if isinstance(fcn, Text):
        parts = [Text(row) for row in rows_of(fcn)]
    if len(parts) not in (1, 2):
        raise OctaveError("lsode: incorrect number of elements in cell array")
    slope, *jacobian = (function_argument(part, "lsode", "x, t") for part in parts)
    start, times = doubles(x0, "lsode").real.ravel(order="F"), doubles(t, "lsode").real.ravel()

    def setting(name: str) -> Any:
        return np.maximum(doubles(_setting(name), "lsode").real, 0).squeeze()

    def derivatives(x: Doubles, time: float) -> Any:
        return doubles(full_value(jacobian[0](column(x.copy()), time)), "lsode").real

    try:
        with warnings.catch_warnings(action="ignore"):
            states, facts = odeint(
                lambda x, time: slope_vector(slope(column(x.copy()), time), x.size, "lsode").real,
                start,
                times,
                Dfun=derivatives
                if jacobian and str(_setting("integration method")) == "stiff"
                else None,
                full_output=True,
                atol=setting("absolute tolerance"),
                rtol=setting("relative tolerance"),
                tcrit=None if t_crit is None else doubles(t_crit, "lsode").real.ravel(),
                h0=float(setting("initial step size")) * (1 if times[-1] >= times[0] else -1),
                mxordn=int(setting("maximum order")) or 12,
                mxords=int(setting("maximum order")) or 5,
                hmax=float(setting("maximum step size")),
                hmin=float(setting("minimum step size")),
                mxstep=int(min(setting("step limit"), 2**31 - 1)),
            )
    except (ValueError, RuntimeError, IndexError) as error:
        raise OctaveError(f"lsode: {error}") from None
    if facts["message"].startswith(("Integration successful", "Nothing was done")):
        return states, 2, "successful exit"
    if nargout < 2:
        raise OctaveError(f"lsode: {facts['message']}")
    return np.zeros((0, 0)), -1, facts["message"]
