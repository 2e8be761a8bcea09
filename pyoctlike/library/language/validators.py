"""Checking arguments"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pyoctlike.library.define import command
from pyoctlike.runtime.call_sites import site_of
from pyoctlike.runtime.frame_workspace import workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import find_function
from pyoctlike.runtime.written_source import first_written_argument
from pyoctlike.values import (
    OctaveError,
    Value,
    class_of,
    full_value,
    operators,
)


def _call(name: str, *arguments: object) -> Value:
    return find_function(name)(*arguments, nargout=1)


def _refuse(complaint: str) -> None:
    """Names the variable that the caller passed."""
    frame = next(user_frames())
    name = (*site_of(frame), None, None)[1] or first_written_argument(frame)
    # A written lambda reads a script's variable where it is, and holds no copy.
    holders = user_frames() if frame.f_code.co_name == "<lambda>" else [frame]
    is_variable = name and any(workspace_of(each).held(name) is not None for each in holders)
    raise OctaveError(f"{name if is_variable else 'input'} must {complaint}")


def _each_must(x: Value, passes: Value, complaint: str, shown: str = "values") -> None:
    """`complaint` has a place for the count of the elements that fail."""
    places = np.flatnonzero(full_value(passes).array.ravel("F") == 0)[None] + 1.0
    if places.size:
        listed = full_value(x)[places] if shown == "values" else places
        details = f": {shown} {_call('mat2str', listed)}" if shown else ""
        _refuse(f"be {complaint.format(places.size)}{details}")


_WERE_NOT = "; found {} elements that were not"


def _of_sign(name: str, symbol: str, what: str) -> object:
    def check(x: Value) -> None:
        _each_must(x, operators.binary(symbol, x, 0), what + _WERE_NOT)

    return command(name, check, f"{name}(x): raises unless all of x is {what}.", traits="quoting")


def _of_bound(name: str, symbol: str, what: str) -> object:
    def check(x: Value, bound: Value) -> None:
        wanted = f"{what} {_call('sprintf', '%f', bound)}{_WERE_NOT}"
        _each_must(x, operators.binary(symbol, x, bound), wanted)

    return command(name, check, f"{name}(x, c): raises unless x is {what} c.", traits="quoting")


def _of_kind(name: str, test: Callable[[Value], object], complaint: str) -> object:
    def check(x: Value) -> None:
        if not test(x):
            _refuse(complaint.format(class_of(x)))

    text = f"{name}(x): raises unless x passes; it must {complaint.partition(';')[0]}."
    return command(name, check, text, keeps_sparse=True, traits="quoting")


def _is_number(x: Value) -> bool:
    return bool(_call("isnumeric", x) or _call("islogical", x))


mustBePositive = _of_sign("mustBePositive", ">", "positive")
mustBeNegative = _of_sign("mustBeNegative", "<", "negative")
mustBeNonnegative = _of_sign("mustBeNonnegative", ">=", "non-negative")
mustBeNonpositive = _of_sign("mustBeNonpositive", "<=", "non-positive")
mustBeGreaterThan = _of_bound("mustBeGreaterThan", ">", "greater than")
mustBeGreaterThanOrEqual = _of_bound("mustBeGreaterThanOrEqual", ">=", "greater than or equal to")
mustBeLessThan = _of_bound("mustBeLessThan", "<", "less than")
mustBeLessThanOrEqual = _of_bound("mustBeLessThanOrEqual", "<=", "less than or equal to")
mustBeNonempty = _of_kind("mustBeNonempty", lambda x: not _call("isempty", x), "not be empty")
mustBeNonsparse = _of_kind("mustBeNonsparse", lambda x: not _call("issparse", x), "be nonsparse")
mustBeReal = _of_kind("mustBeReal", lambda x: _call("isreal", x), "be real")
mustBeNumeric = _of_kind("mustBeNumeric", lambda x: _call("isnumeric", x), "be numeric; found a {}")
mustBeNumericOrLogical = _of_kind(
    "mustBeNumericOrLogical", _is_number, "be numeric or logical; found a {}"
)


@command(traits="quoting")
def mustBeFinite(x: Value) -> None:
    """mustBeFinite(x): raises if x has an Inf or a NaN."""
    _each_must(x, _call("isfinite", x), "finite; found {} non-finite elements", "indexes")


@command(traits="quoting")
def mustBeNonNan(x: Value) -> None:
    """mustBeNonNan(x): raises if x has a NaN."""
    _each_must(x, ~_call("isnan", x), f"non-NaN{_WERE_NOT}", "indexes")


@command(traits="quoting")
def mustBeNonzero(x: Value) -> None:
    """mustBeNonzero(x): raises if x has a zero."""
    _each_must(x, x != 0, "nonzero; found {} elements that were zero", "indexes")


@command(traits="quoting")
def mustBeMember(x: Value, valid: Value) -> None:
    """mustBeMember(x, valid): raises unless all of x is among the valid values."""
    _each_must(x, _call("ismember", x, valid), f"one of the specified valid values{_WERE_NOT}", "")


@command(traits="quoting")
def mustBeInteger(x: Value) -> None:
    """mustBeInteger(x): raises unless all of x is whole numbers."""
    if not _is_number(x):
        fault = f"it was non-numeric (found a {class_of(x)})"
    elif not _call("isreal", x):
        fault = "it was complex"
    elif not np.isfinite(x.array).all():
        fault = "there were non-finite values"
    elif x.array.dtype.kind == "f" and (x.array % 1).any():
        fault = "it had fractional values in some elements"
    else:
        return
    _refuse(f"be integer-valued; but {fault}")
