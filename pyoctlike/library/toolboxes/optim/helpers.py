"""The optim package, where it is installed: its compiled helpers"""

from __future__ import annotations

import math

from pyoctlike.library.define import builtin
from pyoctlike.runtime.functions import require
from pyoctlike.values import Handle, OctaveError, Value


def _most_arguments(function: Value) -> float:
    if not isinstance(function, Handle):
        raise OctaveError("__max_nargin_optim__: argument not a function handle")
    declared = float(require("nargin")(function))
    return math.inf if declared < 0 else declared


builtin(
    "__max_nargin_optim__",
    _most_arguments,
    "__max_nargin_optim__(f): the most arguments that a function takes.",
)
