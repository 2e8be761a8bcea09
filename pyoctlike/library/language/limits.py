"""The language's limits"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.define import builtin
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import (
    OctaveError,
    Value,
    unsupported,
)
from pyoctlike.values.calls import CallDepth


@builtin
def namelengthmax() -> int:
    """namelengthmax(): 63, the longest name that MATLAB accepts."""
    return 63


@builtin
def max_recursion_depth(
    limit: Value | None = None, scope: Value | None = None, *, nargout: int
) -> int | None:
    """max_recursion_depth(), max_recursion_depth(n): how deeply functions may call one another."""
    depth = state_of(CallDepth)
    before = depth.limit
    if limit is None:
        return before
    if scope is not None:
        raise unsupported('max_recursion_depth with "local"')
    wanted = integer_argument(limit, "max_recursion_depth", "NEW_VAL")
    if wanted < 0:
        raise OctaveError("max_recursion_depth: arg must be greater than 0")
    depth.set_limit(wanted)
    return before if nargout else None
