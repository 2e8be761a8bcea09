"""Python's values on their way into a solver: arrays, option values and objectives."""

import copy
import math
import numbers
import warnings
from collections.abc import Callable, Mapping

import numpy as np

from pyoctlike.optimize.arithmetic import Array, RealArray
from pyoctlike.optimize.conjugate_gradients import Budget
from pyoctlike.optimize.objective import check_values
from pyoctlike.optimize.options import OPTION_NAMES, Record, resolve_name

_NUMERIC_OPTIONS = ("MaxFunEvals", "MaxIter", "TolFun", "TolX")
_WORDS = dict.fromkeys(("AutoScaling", "FunValCheck", "GradObj"), ("off", "on"))
_WORDS["FinDiffType"] = ("forward", "central")


def numeric_array(value: object, name: str) -> RealArray:
    """An array of real numbers, of the type that they came in. It may share `value`'s memory."""
    if type(value) is not np.ndarray:
        if hasattr(value, "tocsr"):
            raise ValueError(f"{name} is sparse, which is not supported: pass .toarray()")
        if hasattr(value, "mask") and np.ma.is_masked(value):
            raise ValueError(f"{name} has masked values: drop or fill them")
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and value is not None:
            array = array.astype(float)  # pandas gives objects for columns of mixed types
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a rectangular array of real numbers, with none missing ({error})"
        ) from None
    if array.dtype.kind not in "biuf":
        found = {"c": "complex numbers", "U": "text", "O": "None"}.get(
            array.dtype.kind, array.dtype
        )
        raise ValueError(f"{name} must hold real numbers, not {found}")
    return array


def float_array(value: object, name: str) -> Array:
    return numeric_array(value, name).astype(float, copy=False)


def require_finite(array: RealArray, name: str) -> None:
    """Name the first NaN or Inf, if there is one. Clean data needs no temporary of its own size."""
    if array.size == 0 or (math.isfinite(array.min()) and math.isfinite(array.max())):
        return
    index = np.unravel_index(np.argmin(np.isfinite(array)), array.shape)
    found = "NaN" if np.isnan(array[index]) else "Inf"
    raise ValueError(f"{name} contains {found}, first at index {[int(i) for i in index]}")


def real_number(value: object, name: str) -> float:
    """A Python float from a number, or from an array that holds just one."""
    if isinstance(value, float | int):
        return float(value)
    array = numeric_array(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be a single number, but has shape {array.shape}")
    return float(array.item())


def starting_point(x0: object, name: str) -> tuple[Array, tuple[int, ...]]:
    """A flat copy of x0, by columns as in Octave, and its shape."""
    array = float_array(x0, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    require_finite(array, name)
    return array.flatten(order="F"), array.shape


def is_empty(value: object) -> bool:
    if isinstance(value, str | list | tuple):
        return len(value) == 0
    return value is None or getattr(value, "size", None) == 0


def option_fields(options: object, caller: str) -> Mapping[str, object]:
    if isinstance(options, Mapping):
        return options
    if is_empty(options):
        return {}
    raise TypeError(f"{caller}: options must come from optimset or be a dict, not {options!r}")


def _solver_options(options: object, caller: str) -> dict[str, object]:
    """The options under their proper names, however `optimset` would let them be spelled."""

    def unknown(message: str) -> None:
        # As in Octave, what `optimset` has let through does not stop the solver.
        if not isinstance(options, Record):
            raise ValueError(f"{message}; the options are {', '.join(OPTION_NAMES)}")
        warnings.warn(message, stacklevel=6)

    found: dict[str, object] = {}
    for key, value in option_fields(options, caller).items():
        name = resolve_name(str(key), caller, unknown)
        if is_empty(found.get(name)):
            found[name] = value
        elif not is_empty(value):
            raise ValueError(f"{caller}: {name} is given twice, in different spellings")
    return found


def option_number(value: object, name: str) -> float:
    """A numeric option. Text means the number that it spells; Octave uses its character codes."""
    try:
        number = float(value) if isinstance(value, str) else real_number(value, name)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise ValueError(f"{name} must be a number, not {value!r}")
    return number


def _option_word(value: object, name: str) -> str:
    words = _WORDS[name]
    if isinstance(value, bool | np.bool_) and "on" in words:
        return "on" if value else "off"
    if isinstance(value, str) and value.lower() in words:
        return value
    raise ValueError(f"fminunc: {name} must be '{words[0]}' or '{words[1]}', not {value!r}")


def fminunc_options(options: object) -> dict[str, object]:
    """The options that are set, as `Settings.from_options` takes them."""
    fields = _solver_options(options, "fminunc")
    given = {name: value for name, value in fields.items() if not is_empty(value)}
    for name in given.keys() & _NUMERIC_OPTIONS:
        given[name] = option_number(given[name], f"fminunc: {name}")
    for name in given.keys() & _WORDS:
        given[name] = _option_word(given[name], name)
    if "TypicalX" in given:
        given["TypicalX"] = float_array(given["TypicalX"], "fminunc: TypicalX")
    if "OutputFcn" in given and not callable(given["OutputFcn"]):
        raise TypeError(f"fminunc: OutputFcn must be a function, not {given['OutputFcn']!r}")
    return given


def fmincg_budget(options: object, caller: str, default: Budget) -> Budget:
    fields = _solver_options(options, caller)
    if "MaxIter" not in fields:
        return default
    value = fields["MaxIter"]
    if is_empty(value):
        return Budget(0)
    parts = (
        [value] if isinstance(value, str | numbers.Number) else np.asarray(value).ravel().tolist()
    )
    if len(parts) > 2:
        raise ValueError(f"{caller}: MaxIter must be one number or two, not {value!r}")
    return Budget(*(option_number(part, f"{caller}: MaxIter") for part in parts))


class PythonObjective:
    """A user's function, which gives a value or (value, gradient), as an `Objective`.

    The function gets a fresh array of x0's shape each time, and what it returns is copied.
    """

    def __init__(
        self,
        function: Callable[..., object],
        shape: tuple[int, ...],
        caller: str,
        *,
        extra: tuple[object, ...] = (),
        checked: bool = False,
    ) -> None:
        if not callable(function):
            raise TypeError(
                f"{caller}: the objective must be a function, such as "
                f"lambda t: costSlope(t, X, y, 1), not a {type(function).__name__}"
            )
        self._function = function
        self._shape = shape
        self._caller = caller
        self._extra = extra
        self._checked = checked
        self._last_x: Array | None = None
        self._last_outputs: tuple[float, object] = (math.nan, None)

    def value(self, x: Array) -> float:
        return self._call(x)[0]

    def value_and_gradient(self, x: Array) -> tuple[float, Array]:
        # One Python call gives both outputs, so an accepted trial already has its gradient.
        value, returned = self._last_outputs if x is self._last_x else self._call(x)
        if returned is None:
            raise ValueError(
                f"{self._caller}: the objective must return (value, gradient), not only a value"
            )
        if self._checked:
            check_values(value, returned)
        gradient = float_array(returned, f"{self._caller}: the gradient")
        if gradient.size != x.size:
            raise ValueError(
                f"{self._caller}: the gradient has shape {gradient.shape}, "
                f"but x0 has shape {self._shape}"
            )
        return value, gradient.flatten(order="F")

    def _call(self, x: Array) -> tuple[float, object]:
        result = self._function(x.copy().reshape(self._shape, order="F"), *self._extra)
        outputs = result if isinstance(result, tuple | list) and result else (result,)
        value = outputs[0]
        if self._checked and np.iscomplexobj(value):
            check_values(value)
        value = real_number(value, f"{self._caller}: the objective's value")
        if self._checked:
            check_values(value)
        gradient = copy.copy(outputs[1]) if len(outputs) > 1 else None
        self._last_x, self._last_outputs = x, (value, gradient)
        return self._last_outputs
