"""The names and defaults of solver options. Values pass through unread, whatever their type."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from pyoctlike.optimize.arithmetic import EPS

Warn = Callable[[str], None]
_Value = TypeVar("_Value")

OPTION_NAMES = (
    "AutoScaling",
    "ComplexEqn",
    "Display",
    "FinDiffType",
    "FunValCheck",
    "GradObj",
    "Jacobian",
    "MaxFunEvals",
    "MaxIter",
    "OutputFcn",
    "TolFun",
    "TolX",
    "TypicalX",
    "Updating",
)

# What optimset('solver') gives, with None for []. fminunc's true tolerances are ten times tighter.
_ADVERTISED_DEFAULTS: dict[str, dict[str, str | float | None]] = {
    "fminbnd": {
        "Display": "notify",
        "FunValCheck": "off",
        "MaxFunEvals": 500,
        "MaxIter": 500,
        "OutputFcn": None,
        "TolX": 1e-4,
    },
    "fminsearch": {
        "Display": "notify",
        "FunValCheck": "off",
        "MaxFunEvals": None,
        "MaxIter": None,
        "OutputFcn": None,
        "TolFun": 1e-4,
        "TolX": 1e-4,
    },
    "fminunc": {
        "AutoScaling": "off",
        "FunValCheck": "off",
        "FinDiffType": "forward",
        "GradObj": "off",
        "MaxFunEvals": None,
        "MaxIter": 400,
        "OutputFcn": None,
        "TolFun": 1e-6,
        "TolX": 1e-6,
        "TypicalX": None,
    },
    "fsolve": {
        "AutoScaling": "off",
        "ComplexEqn": "off",
        "FunValCheck": "off",
        "FinDiffType": "forward",
        "Jacobian": "off",
        "MaxFunEvals": None,
        "MaxIter": 400,
        "OutputFcn": None,
        "Updating": "off",
        "TolFun": 1e-6,
        "TolX": 1e-6,
        "TypicalX": None,
    },
    "fzero": {
        "Display": "notify",
        "FunValCheck": "off",
        "MaxFunEvals": math.inf,
        "MaxIter": math.inf,
        "OutputFcn": None,
        "TolX": EPS,
    },
    "lsqnonneg": {"MaxIter": 100_000},
}


class Record(dict[str, Any]):
    """A dict whose items are also attributes: `o['MaxIter']` is `o.MaxIter`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"no field '{name}'; the fields are {list(self)}")
        return self[name]

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def copy(self) -> "Record":
        return Record(self)


def advertised_defaults(solver: str) -> dict[str, str | float | None]:
    if solver not in _ADVERTISED_DEFAULTS:
        raise ValueError(f"optimset: no defaults for function '{solver}'")
    return dict(_ADVERTISED_DEFAULTS[solver])


def resolve_name(key: str, caller: str, warn: Warn, names: Iterable[str] = OPTION_NAMES) -> str:
    """The one option that starts with `key`, in any case. An unknown key warns and stays as is."""
    matches = [name for name in names if name.lower().startswith(key.lower())]
    matches = [name for name in matches if len(name) == len(key)] or matches
    if len(matches) > 1:
        raise ValueError(f"{caller}: ambiguous option: '{key}' ({', '.join(matches)})")
    if not matches:
        warn(f"{caller}: unrecognized option: '{key}'")
        return key
    return matches[0]


def updated(
    old: Mapping[str, _Value],
    pairs: Iterable[tuple[str, _Value]],
    warn: Warn,
    names: Sequence[str] = OPTION_NAMES,
) -> dict[str, _Value]:
    """A copy of `old`, whose keys go unchecked, with each pair stored under its resolved name."""
    return {**old, **{resolve_name(key, "optimset", warn, names): value for key, value in pairs}}
