"""Comparing whole values."""

from __future__ import annotations

from operator import is_
from typing import Any

from pyoctlike.library.define import builtin
from pyoctlike.library.elements.common import SPARSE
from pyoctlike.values import (
    DTYPES,
    Cell,
    Handle,
    Instance,
    Object,
    Scalar,
    Sparse,
    Struct,
    Text,
    Value,
    cast,
    elements,
    field_names,
    full_value,
    shape_of,
)
from pyoctlike.values.handles import same_function
from pyoctlike.values.integers import comparable


def are_equal(a: Value, b: Value, nans_agree: bool = False) -> bool:
    """Whether two values have the same size and contents, whatever their numeric classes."""
    if type(a) is Scalar and type(b) is Scalar and not nans_agree:
        return a.real == b.real
    if isinstance(a, Text) and isinstance(b, Text):
        return a.array.shape == b.array.shape and a.array.tobytes() == b.array.tobytes()
    if shape_of(a) != shape_of(b):
        return False
    if isinstance(a, Object) or isinstance(b, Object):
        return _objects_are_equal(a, b, nans_agree)
    if isinstance(a, Cell | Struct) or isinstance(b, Cell | Struct):
        return type(a) is type(b) and all(
            are_equal(p, q, nans_agree) for p, q in _paired_contents(a, b)
        )
    if isinstance(a, Sparse) and isinstance(b, Sparse) and not nans_agree:
        return not (a.array != b.array).count_nonzero()
    p, q = full_value(a).array, full_value(b).array
    if p.dtype != q.dtype:
        kinds = {p.dtype.char.lower(), q.dtype.char.lower()}
        if kinds == {"f", "d"}:
            p, q = cast(p, DTYPES["single"]), cast(q, DTYPES["single"])
        else:
            p, q = comparable(p, q)
    same = p == q
    if nans_agree:
        same |= (p != p) & (q != q)
    return bool(same.all())


def _paired_contents(a: Any, b: Any) -> list[tuple[Value, Value]]:
    pairs = list(zip(elements(a), elements(b), strict=True))
    if isinstance(a, Cell):
        return pairs
    names = sorted(field_names(a))
    if names != sorted(field_names(b)):
        return [(Cell(names), Cell(sorted(field_names(b))))]
    return [(p[name], q[name]) for p, q in pairs for name in names]


def _objects_are_equal(a: Any, b: Any, nans_agree: bool) -> bool:
    if isinstance(a, Handle) and isinstance(b, Handle):
        return same_function(a, b)
    if type(a) is Instance is type(b) and a._class_name == b._class_name:
        is_same = a._detail.is_handle and all(map(is_, elements(a), elements(b)))
        return is_same or are_equal(a._detail.as_struct(a), b._detail.as_struct(b), nans_agree)
    return a is b


@builtin(
    on_numbers=lambda a, b: a == b,
    **SPARSE,
    result="test",
    kernel="equality",
    numpy="(text, text) bool scalar: {0} == {1}; "
    "(row, row) bool scalar: np.array_equal({0}, {1}); "
    "(column, column) bool scalar: np.array_equal({0}, {1}); "
    "(matrix, matrix) bool scalar: np.array_equal({0}, {1})",
)
def isequal(a: Value, b: Value, *more: Value) -> bool:
    """isequal(a, b, ...): whether all have the same size and contents."""
    return are_equal(a, b) and all(are_equal(a, other) for other in more)


@builtin(**SPARSE)
def isequaln(a: Value, b: Value, *more: Value) -> bool:
    """isequaln(a, b, ...): as isequal, but NaN is equal to NaN."""
    return all(are_equal(a, other, nans_agree=True) for other in (b, *more))
