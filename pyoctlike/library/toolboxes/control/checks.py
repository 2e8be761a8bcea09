"""The control package, where it is installed: its compiled checks of arguments"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pyoctlike.library.data_types.predicates import is_numeric, isobject
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import Cell, OctaveError, Text, Value, elements, shape_of


def _define(name: str, kind: str, fits: Callable[[int, int], bool]) -> None:
    def holds(value: Value) -> bool:
        if not is_numeric(value) or len(shape := shape_of(value)) > 2:
            return False
        return fits(*shape) and not (kind.startswith("real") and value.array.dtype.kind == "c")

    def check(first: Value, *more: Value) -> bool:
        return all(map(holds, (first, *more)))

    builtin(name, check, f"{name}(a, ...): whether all are {kind}.")


_define("is_matrix", "numeric matrices", lambda rows, columns: True)
_define("is_real_matrix", "real matrices", lambda rows, columns: True)
_define("is_real_scalar", "real scalars", lambda rows, columns: rows == columns == 1)
_define("is_real_square_matrix", "real square matrices", lambda rows, columns: rows == columns)
_define("is_real_vector", "real vectors", lambda rows, columns: 1 in (rows, columns))
_define("is_zp_vector", "numeric vectors, or empty", lambda rows, columns: min(rows, columns) <= 1)


def _split_arguments(arguments: Value) -> Result:
    if not isinstance(arguments, Cell):
        raise OctaveError("__lti_input_idx__: ARGS must be a cell")
    items = list(elements(arguments))
    split = next((at for at, each in enumerate(items) if isinstance(each, Text)), len(items))
    has_model = bool(split) and bool(isobject(items[split - 1]))
    places = np.arange(1.0, len(items) + 1)[None]
    split -= has_model
    return places[:, :split].copy(), places[:, split:].copy(), float(has_model)


builtin(
    "__lti_input_idx__",
    _split_arguments,
    "__lti_input_idx__(args): where the matrices and the options are among a model's arguments.",
)
