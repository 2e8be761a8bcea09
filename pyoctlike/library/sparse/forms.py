"""What other topics' functions do with sparse arguments.

A builtin that does not keep sparse arguments itself is called through `call_with_sparse`. Its
form here, if it has one, works on the stored elements. A form gives NotImplemented to leave a
call to the full function, whose result is made sparse again if Octave's would be.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csc_array

from pyoctlike.library.arguments.dimensions import axis_argument, first_long_axis
from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result
from pyoctlike.library.linear_algebra.structure import istril, istriu
from pyoctlike.library.sparse import factors
from pyoctlike.values import (
    Scalar,
    Sparse,
    Text,
    Value,
    class_of,
    from_array,
    full_value,
    has_numbers,
    linear,
    operators,
    shape_of,
    sparse_linear,
)
from pyoctlike.values.array_types import Floats, Numbers
from pyoctlike.values.calls import Callee, take
from pyoctlike.values.end_keyword import End, defer
from pyoctlike.values.sparse import (
    SparseMatrix,
    adopt,
    combine,
    finished,
    floats,
    from_entries,
    to_sparse,
)
from pyoctlike.values.sparse_indexing import columns_of, positions
from pyoctlike.values.sparse_kernels import times_full, transposed, with_data

# A function's sparse form, given its full form. It may decline with NotImplemented.
Form = Callable[[Callee, Sequence[Value], int], object]

_FIRST_IS_SPARSE = """all any chol2inv cholinv cumprod cumsum diff inv max mean meansq min mode
    prod sort sortrows sum sumsq trace expint hsv2rgb rgb2hsv uniquetol"""
# How many of a function's outputs are sparse when its first argument is.
_SPARSE_OUTPUTS = {
    **dict.fromkeys(_FIRST_IS_SPARSE.split(), 1),
    **{"mode": 2, "std": 2, "var": 2},
}


def call_with_sparse(name: str, function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    if End in map(type, arguments):
        return defer(function, arguments)
    if name in _FORMS:
        result = _FORMS[name](function, arguments, nargout)
        if result is not NotImplemented:
            return take(nargout, result)
    result = function(*map(full_value, arguments), nargout=nargout)
    count = _SPARSE_OUTPUTS.get(name, 0) if isinstance(arguments[0], Sparse) else 0
    has_full = not all(isinstance(each, Sparse) for each in arguments)
    if not count or (name in ("max", "min") and len(arguments) == 2 and has_full):
        return result
    outputs = result if nargout > 1 else (result,)
    return take(nargout, (*map(_sparse_again, outputs[:count]), *outputs[count:]))


def _sparse_again(value: Value) -> Value:
    return to_sparse(value) if value.array.ndim == 2 else value


def _axis(arguments: Sequence[Value]) -> int | None:
    """For a plain `f(s)` or `f(s, dim)` on a matrix with elements, the axis to reduce."""
    matrix, *rest = arguments
    if not isinstance(matrix, Sparse) or 0 in matrix.array.shape or len(rest) > 1:
        return None
    if not rest:
        return first_long_axis(matrix.array.shape)
    if isinstance(rest[0], Text) or not has_numbers(rest[0]) or rest[0].array.size != 1:
        return None
    return axis_argument(rest[0], "") if rest[0].array.item() in (1, 2) else None


def _totals(array: csc_array, axis: int, data: Floats) -> Any:
    """The sums along an axis of `data`, which stands in the places of the nonzeros."""
    if axis:
        return times_full(with_data(array, data), np.ones((array.shape[1], 1), data.dtype))
    starts = array.indptr
    (occupied,) = (starts[1:] - starts[:-1]).nonzero()
    totals = np.zeros((1, array.shape[1]), data.dtype)
    totals[0, occupied] = np.add.reduceat(data, starts[occupied])
    return totals


def _counts(array: csc_array, axis: int) -> Any:
    return _totals(array, axis, np.ones(len(array.data)))


def _reduction(compute: Callable[[csc_array, int], Numbers]) -> Form:
    def form(_: Callee, arguments: Sequence[Value], nargout: int) -> Result:
        axis = _axis(arguments)
        if axis is None:
            return NotImplemented
        return finished(compute(floats(arguments[0]), axis))

    return form


def _extreme(name: str, function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    if len(arguments) == 2:
        shapes = [each.array.shape if isinstance(each, Sparse) else None for each in arguments]
        other = arguments[shapes[0] is not None]
        is_number = has_numbers(other) and other.array.size == 1
        if nargout < 2 and (is_number or shapes[0] == shapes[1]):
            return combine(function, *arguments)
        return NotImplemented
    axis = _axis([arguments[0], *arguments[2:]])
    if axis is None or (len(arguments) > 1 and not is_empty(arguments[1])):
        return NotImplemented
    array: csc_array = arguments[0].array
    if array.dtype.kind == "c" or np.isnan(array.data).any():
        return NotImplemented
    lines = transposed(array) if axis else array
    counts, best = np.diff(lines.indptr), np.zeros(array.shape[1 - axis], array.dtype)
    pick = np.maximum if name == "max" else np.minimum
    best[counts > 0] = pick.reduceat(lines.data, lines.indptr[:-1][counts > 0])
    pick(best, False, out=best, where=counts < array.shape[axis])
    extremes = finished(best[:, None] if axis else best[None])
    if nargout < 2:
        return extremes
    places = getattr(floats(arguments[0]), f"arg{name}")(axis).ravel()
    return extremes, from_array(np.expand_dims(places + 1.0, axis))


def _find(function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    matrix, *options = arguments
    if not isinstance(matrix, Sparse) or max(matrix.array.shape) < 2 or 0 in matrix.array.shape:
        return NotImplemented
    array = matrix.array
    if nargout < 2:
        found = [positions(array) + 1.0]
    else:
        found = [array.indices + 1.0, columns_of(array) + 1.0, array.data]
    if options:
        # The full function chooses among the nonzeros; two zeros keep them a column.
        flags = np.append(np.ones(array.nnz), [0, 0])[:, None]
        chosen = function(from_array(flags), *options).array.ravel().astype(np.intp) - 1
        found = [each[chosen] for each in found]
    is_row = array.shape[0] == 1
    return tuple([from_array(each[None] if is_row else each[:, None]) for each in found])


def _on_nonzeros(function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    array: csc_array = arguments[0].array
    if len(arguments) > 1 or array.shape in ((0, 0), (1, 1)):
        return NotImplemented
    return function(from_array(array.data[:, None]), nargout=nargout)


def _dot(_: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    if len(arguments) < 2 or shape_of(arguments[0]) != shape_of(arguments[1]):
        return NotImplemented
    left = to_sparse(arguments[0])
    if (axis := _axis([left, *arguments[2:]])) is None:
        return NotImplemented
    product = floats(to_sparse(operators.binary(".*", adopt(floats(left).conj()), arguments[1])))
    return from_array(_totals(product, axis, product.data))


def _kron(_: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    if len(arguments) < 2:
        return NotImplemented
    parts = [floats(to_sparse(each)) for each in arguments]
    return SparseMatrix.of(reduce(_kron_of_two, parts))


def _kron_of_two(a: csc_array, b: csc_array) -> csc_array:
    height, width = b.shape
    shape = a.shape[0] * height, a.shape[1] * width
    if shape[0] >= 2**63 or shape[1] >= 2**40:
        raise MemoryError
    rows = a.indices[:, None] * np.intp(height) + b.indices
    columns = columns_of(a)[:, None] * width + columns_of(b)
    return from_entries(
        (a.data[:, None] * b.data).ravel(), rows.ravel(), columns.ravel(), shape
    ).array


def _trace(_: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    array = arguments[0].array
    if len(arguments) > 1 or array.shape[0] != array.shape[1]:
        return NotImplemented
    return adopt(np.array([[floats(arguments[0]).diagonal().sum()]]))


def _norm(function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    matrix, *options = arguments
    if not isinstance(matrix, Sparse) or not all(isinstance(p, Text | Scalar) for p in options):
        return NotImplemented
    if len(options) > 1 or class_of(matrix) != "double" or min(matrix.array.shape) < 2:
        return NotImplemented
    array, order = matrix.array, options[0] if options else from_array(np.array([[2.0]]))
    p = str(order).lower() if isinstance(order, Text) else f"{float(full_value(order)):g}"  # type: ignore[arg-type]
    if p == "fro" or not array.nnz:
        return function(from_array(array.data[:, None]))
    if p in ("1", "inf"):
        return float(_totals(array, int(p == "inf"), np.abs(array.data)).max())
    if p != "2" or array.shape[0] * array.shape[1] <= sparse_linear.SMALL:
        return NotImplemented
    return sparse_linear.largest_singular_value(array)


def _inverse(_: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    array: csc_array = arguments[0].array
    order = array.shape[0]
    if len(arguments) > 1 or array.shape != (order, order):
        return NotImplemented
    if array.nnz and not array.diagonal().all() and (istriu(arguments[0]) or istril(arguments[0])):
        # A singular triangle keeps its pattern.
        if nargout < 2:
            linear.warn_singular(0.0)
        return adopt(with_data(array, np.full(array.nnz, np.inf))), 0.0
    if nargout > 1 or order**2 <= sparse_linear.SMALL:
        return NotImplemented
    return adopt(sparse_linear.solve(floats(arguments[0]), sparse.eye_array(order, format="csc")))


def _difference(_: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    axis = _axis([arguments[0], *arguments[2:]])
    if axis is None or arguments[0].array.shape[axis] < 2:
        return NotImplemented
    if len(arguments) > 1 and not is_empty(arguments[1]) and not arguments[1] == 1:  # noqa: SIM201
        return NotImplemented
    a = floats(arguments[0])
    return adopt(a[:, 1:] - a[:, :-1] if axis else a[1:] - a[:-1])


def _like(function: Callee, arguments: Sequence[Value], nargout: int) -> Any:
    """For `Inf(m, n, "like", s)`."""
    if len(arguments) < 2 or not isinstance(arguments[-2], Text):
        return NotImplemented
    return _sparse_again(function(*map(full_value, arguments)))


_FORMS: dict[str, Form] = {
    "sum": _reduction(lambda a, axis: _totals(a, axis, a.data)),
    "sumsq": _reduction(lambda a, axis: _totals(a, axis, (a.data * a.data.conj()).real)),
    "mean": _reduction(lambda a, axis: _totals(a, axis, a.data) / a.shape[axis]),
    "any": _reduction(lambda a, axis: _counts(a, axis) > 0),
    "all": _reduction(lambda a, axis: _counts(a, axis) == a.shape[axis]),
    "max": partial(_extreme, "max"),
    "min": partial(_extreme, "min"),
    "find": _find,
    "nnz": _on_nonzeros,
    "nonzeros": _on_nonzeros,
    "dot": _dot,
    "kron": _kron,
    "trace": _trace,
    "norm": _norm,
    "inv": _inverse,
    "diff": _difference,
    "chol": factors.chol,
    "lu": factors.lu,
    "qr": factors.qr,
    **dict.fromkeys(("Inf", "NaN", "eye"), _like),
}
