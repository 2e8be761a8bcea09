"""Assertions"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from typing import NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.data_types.predicates import isna
from pyoctlike.library.define import command
from pyoctlike.library.errors.exceptions import error
from pyoctlike.library.text.from_numbers import num2str
from pyoctlike.library.text.regular_expressions import regexp
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    Cell,
    Handle,
    Logical,
    Matrix,
    Object,
    OctaveError,
    Sparse,
    Struct,
    Text,
    Value,
    cast,
    class_of,
    common_dtype,
    elements,
    field_names,
    full_value,
    has_numbers,
    invalid_call,
    numbers,
    shape_of,
    size_text,
)
from pyoctlike.values.array_types import Elements, Floats, Numbers
from pyoctlike.values.errors import Unsupported, diagnostics, quiet_warnings
from pyoctlike.values.handles import same_function

_MOST_LISTED = 100


class Mismatch(NamedTuple):
    reason: str
    location: str = "."
    observed: str = "O"
    expected: str = "E"


def _mismatches(observed: Value, expected: Value, tolerance: Floats | None) -> Iterator[Mismatch]:
    """`tolerance` is an ndarray, or None, which also asks for the same class."""
    kinds = {Text: "string", Cell: "cell", Struct: "struct", Handle: "function handle"}
    kind = next((each for each in kinds if isinstance(expected, each)), None)
    shapes = shape_of(observed), shape_of(expected)
    if kind is not None and not isinstance(observed, kind):
        seen = "number" if kind is Text and has_numbers(observed) else class_of(observed)
        yield Mismatch(f"Expected {kinds[kind]}, but observed {seen}")
    elif kind is Text:
        if not np.array_equal(observed.array, expected.array):
            yield Mismatch("Strings don't match", "[]", f"'{observed}'", f"'{expected}'")
    elif shapes[0] != shapes[1]:
        sizes = f"O({size_text(shapes[0])})", f"E({size_text(shapes[1])})"
        yield Mismatch("Dimensions don't match", ".", *sizes)
    elif isinstance(expected, Handle) and isinstance(observed, Handle):
        if not same_function(observed, expected):
            yield Mismatch("Function handles don't match", "@")
    elif isinstance(expected, Struct) and isinstance(observed, Struct):
        if set(field_names(observed)) != set(field_names(expected)):
            yield Mismatch("Structure fieldname mismatch")
            return
        for found, wanted in zip(elements(observed), elements(expected), strict=True):
            for name in wanted:
                yield from _mismatches(found[name], wanted[name], tolerance)
    elif kind is Cell:
        for found, wanted in zip(elements(observed), elements(expected), strict=True):
            yield from _mismatches(found, wanted, np.zeros(1) if tolerance is None else tolerance)
    elif problem := _class_problem(observed, expected, is_strict=tolerance is None):
        yield Mismatch(problem, "()")
    elif isinstance(expected, Object):
        if observed is not expected:
            yield Mismatch("Objects don't match")
    else:
        a, b = (numbers(full_value(each), "assert") for each in (observed, expected))
        yield from _number_mismatches(a, b, np.zeros(1) if tolerance is None else tolerance)


def _class_problem(observed: Value, expected: Value, is_strict: bool) -> str:
    is_array = all(has_numbers(x) or isinstance(x, Sparse) for x in (observed, expected))
    if (is_strict or not is_array) and class_of(observed) != class_of(expected):
        return f"Class {class_of(observed)} != {class_of(expected)}"
    if not is_strict or not is_array:
        return ""
    storage = ["sparse" if isinstance(x, Sparse) else "non-sparse" for x in (observed, expected)]
    domain = ["complex" if x.array.dtype.kind == "c" else "real" for x in (observed, expected)]
    return next((" != ".join(pair) for pair in (storage, domain) if pair[0] != pair[1]), "")


def _distance(a: Elements, b: Elements) -> Floats:
    """As Octave's `abs(a - b)`, but parts that are not finite count for nothing."""
    dtype = common_dtype(a.dtype, b.dtype)
    if dtype.kind in "iu":
        exact = object if a.dtype.kind in "iu" and b.dtype.kind in "iu" else np.float64
        return np.abs(cast((a.astype(exact) - b.astype(exact)).astype(np.float64), dtype) * 1.0)
    return np.abs(np.nan_to_num(a.astype(dtype) - b.astype(dtype), nan=0, posinf=np.inf))


def _number_mismatches(a: Elements, b: Numbers, tolerance: Floats) -> Iterator[Mismatch]:
    if tolerance.size != 1 and tolerance.shape != b.shape:
        raise OctaveError("assert: TOL must be a scalar or have the size of EXPECTED")
    if np.array_equal(a, b):
        return
    tolerance = np.broadcast_to(tolerance.item() if tolerance.size == 1 else tolerance, b.shape)
    specials = {
        "NA": isna(Matrix.of(a)).array != isna(Matrix.of(b)).array,
        "NaN": np.isnan(a) != np.isnan(b),
        "Inf": np.logical_or.reduce(
            [
                (np.isinf(x) | np.isinf(y)) & (x != y)
                for x, y in ((a.real, b.real), (a.imag, b.imag))
            ]
        ),
    }
    is_relative = (tolerance < 0) & (b != 0)
    distance = _distance(a, b) / np.where(is_relative, np.abs(np.nan_to_num(b)), 1)
    is_far = distance > np.abs(tolerance)
    if a.dtype.kind in "iu" and b.dtype.kind in "iu":
        is_far |= (tolerance == 0) & (a != b)
    for backwards in np.argwhere(np.logical_or.reduce([is_far, *specials.values()]).T):
        at = tuple(backwards[::-1])
        name = next((name for name, differs in specials.items() if differs[at]), None)
        limit = abs(tolerance[at])
        reason = (
            f"'{name}' mismatch"
            if name
            else f"{'Rel' if is_relative[at] else 'Abs'} err {distance[at]:.5g} "
            f"exceeds tol {limit:.5g} by {distance[at] - limit:.1g}"
        )
        subscripts = [max(at)] if a.size in a.shape else at
        location = ",".join(str(each + 1) for each in subscripts) if a.size > 1 else ""
        yield Mismatch(
            reason, f"({location})", str(num2str(a[at].item())), str(num2str(b[at].item()))
        )


def _holds(condition: Value) -> bool:
    if type(condition) is Logical:
        return bool(condition)
    condition = full_value(condition)
    if not has_numbers(condition) or isinstance(condition, Text):
        return False
    return bool(condition.array.size and condition.array.all())


@command(kernel="assert", keeps_sparse=True, numpy="assert")
def assert_(observed: Value, *rest: Value) -> None:
    """assert(condition, ...), assert(observed, expected, tolerance): an error unless all is well.

    After a condition come the arguments of `error`. A negative tolerance is relative. Without a
    tolerance, the classes must be the same too.
    """
    if not rest or (isinstance(rest[0], Text) and class_of(observed) == "logical"):
        if not _holds(observed):
            error(*rest or ["assert (cond) failed"])
        return
    if len(rest) > 2:
        raise invalid_call("assert")
    tolerance = numbers(full_value(rest[1]), "assert").real * 1.0 if len(rest) == 2 else None
    rows = [
        f"{each.location:^12} {each.observed:^12} {each.expected:^12}   {each.reason}"
        for each in islice(_mismatches(observed, rest[0], tolerance), _MOST_LISTED)
    ]
    if rows:
        call = "assert (cond,expected,tol)" if len(rest) == 2 else "assert (cond,expected)"
        heading = "  Location  |  Observed  |  Expected  |  Reason"
        raise OctaveError("\n".join([f"ASSERT errors for:  {call}", "", heading, *rows]))


@command
def fail(code: Value, first: Value | None = None, second: Value | None = None) -> bool:
    """fail(code, pattern), fail(code, "warning", pattern): an error unless the code fails so."""
    words = [text_argument(each, "fail") for each in (first, second) if each is not None]
    kind = words.pop(0) if words[:1] == ["warning"] else "error"
    if len(words) > 1:
        raise invalid_call("fail")
    pattern = "".join(words) or "."
    source = text_argument(code, "fail", "CODE")
    diagnostics().last_warning = ("", "")
    try:
        with quiet_warnings() if kind == "warning" else nullcontext():
            require("eval")(f"{source};", nargout=0)
        message = diagnostics().last_warning[0] if kind == "warning" else ""
    except Unsupported:
        raise
    except OctaveError as raised:
        message = raised.message
        if kind == "warning":
            raise OctaveError(f"expected warning <{pattern}>\nbut got error <{message}>") from None
    if not message:
        raise OctaveError(f"expected {kind} <{pattern}> but got none")
    if not regexp(message, pattern, "once"):
        raise OctaveError(f"expected {kind} <{pattern}>\nbut got <{message}>")
    return True
