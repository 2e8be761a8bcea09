"""Sorting and searching."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_cellstr, is_empty, number_argument, text_argument
from pyoctlike.library.arguments.short_cuts import on_vectors
from pyoctlike.library.data.ordering import (
    comparable,
    row_order,
    sort_keys,
    stable_order,
    string_ranks,
)
from pyoctlike.library.data_types.predicates import is_numeric, kind_of
from pyoctlike.library.define import Result, alias, builtin
from pyoctlike.values import (
    Cell,
    Matrix,
    OctaveError,
    Scalar,
    Text,
    Value,
    cast,
    common_dtype,
    concatenate,
    elements,
    has_numbers,
    invalid_call,
    like,
    logicals,
    numbers,
    type_name,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Elements, Numbers
from pyoctlike.values.matrix import BOOL
from pyoctlike.values.ranges import Range, elements_at, is_long

# From this length on, NumPy's unstable sort is worth a look for NaN, whose kinds it would mix.
_LONG = 500


@builtin(kernel="sort", numpy="sort")
def sort(x: Value, dim: Value | None = None, mode: Value | None = None, *, nargout: int = 1) -> Any:
    """sort(x), sort(x, dim), sort(..., "ascend" | "descend"), [s, i] = sort(...): a stable sort.

    NaN counts as largest, and complex numbers go by magnitude, then angle.
    """
    if isinstance(dim, Text):
        if mode is not None:
            raise OctaveError("sort: DIM argument must precede MODE argument")
        dim, mode = None, dim
    direction = "ascend" if mode is None else text_argument(mode, "sort", "MODE").lower()
    if direction not in ("ascend", "descend"):
        raise OctaveError('sort: MODE must be either "ascend" or "descend"')
    if dim is not None and not number_argument(dim, "sort", "DIM") >= 1:
        raise OctaveError("sort: DIM must be a positive scalar integer")
    if dim is not None and number_argument(dim, "sort") == np.inf:
        dim = Scalar(x.array.ndim + 1)
    keys, axis = along(sort_keys(x, "sort"), dim, "sort")
    if nargout < 2 and keys.dtype.kind != "c" and not isinstance(x, Cell):
        is_plain = keys.size > _LONG and keys.dtype.itemsize > 2 and (keys == keys).all()
        ascending = np.sort(keys, axis, None if is_plain else "stable")
        return like(x, ascending if direction == "ascend" else np.flip(ascending, axis).copy("K"))
    order = stable_order(keys, axis, direction == "descend")
    array = x.array.reshape(keys.shape)
    is_vector = keys.shape[axis] == keys.size
    return like(x, array.take(order) if is_vector else np.take_along_axis(array, order, axis)), (
        order + 1.0
    )


def _column_ranks(column: Cell) -> NDArray[np.intp]:
    """A column of a cell holds either strings or numbers."""
    if is_cellstr(column):
        return string_ranks(elements(column))
    if not all(is_numeric(each) or kind_of(each) == "b" for each in elements(column)):
        raise OctaveError("sortrows: a column must hold only strings or only numbers")
    joined = concatenate(0, elements(column)).array
    if joined.shape != column.array.shape:
        raise unsupported("sortrows by a column of arrays")
    return np.unique(comparable(joined).ravel(), return_inverse=True)[1]


@builtin(numpy="(table) kept matrix: {0}[np.lexsort({0}.T[::-1])]")
def sortrows(x: Value, columns: Value | None = None) -> Result:
    """sortrows(A), sortrows(A, c), [s, i] = sortrows(...): rows in order of the columns c.

    A negative column sorts downwards.
    """
    is_mixed = isinstance(x, Cell) and not is_cellstr(x)
    keys: Numbers = np.zeros(x.array.shape) if is_mixed else sort_keys(x, "sortrows")
    if keys.ndim > 2:
        raise OctaveError("sortrows: A must be a 2-D matrix")
    chosen = None
    if columns is not None:
        if not has_numbers(columns) or isinstance(columns, Text) or 1 not in columns.array.shape:
            raise OctaveError("sortrows: C must be a numeric vector")
        wanted = columns.array.real.ravel().astype(float)
        if not np.isin(np.abs(wanted), np.arange(1, keys.shape[1] + 1)).all():
            raise OctaveError("sortrows: all elements of C must be in the range [1, columns (A)]")
        chosen = wanted.astype(int).tolist()
    if is_mixed:
        for at in range(keys.shape[1]) if chosen is None else np.abs(chosen) - 1:
            keys[:, at] = _column_ranks(Cell.of(x.array[:, at : at + 1]))
    order = row_order(keys, chosen)
    return like(x, x.array[order]), order[:, None] + 1.0


@builtin
def issorted(x: Value, first: Value | None = None, second: Value | None = None) -> bool:
    """issorted(x), issorted(x, mode), issorted(A, "rows", mode): whether it is in order.

    The mode is "ascend", "descend", or "either".
    """
    if type(x) is Range and is_long(x):
        x = Matrix.of(elements_at(x, np.arange(2))[None])
    words = [
        text_argument(each, "issorted", "MODE").lower()
        for each in (first, second)
        if each is not None
    ]
    by_rows = words[:1] == ["rows"]
    mode = words[-1] if len(words) > by_rows else "ascend"
    signs = {"ascend": [1], "descend": [-1], "either": [1, -1], "monotonic": [1, -1]}.get(
        mode.removesuffix("ing")
    )
    if signs is None:
        raise OctaveError('issorted: MODE must be "ascend", "descend", or "either"')
    keys = sort_keys(x, "issorted")
    if not keys.size:
        return True
    if keys.ndim > 2 or not (by_rows or 1 in keys.shape):
        needed = "A must be a 2-D matrix" if by_rows else "needs a vector"
        raise OctaveError(f"issorted: {needed}")
    keys = keys if by_rows else keys.reshape(-1, 1)
    for sign in signs:
        # One look at neighbours settles most cases without sorting.
        earlier, later = (keys[:-1, 0], keys[1:, 0])[::sign]
        if (earlier <= later if keys.shape[1] == 1 else earlier < later).all():
            return True
        if not (later < earlier).any():
            order = row_order(keys, [sign * (at + 1) for at in range(keys.shape[1])])
            if (order[1:] > order[:-1]).all():
                return True
    return False


@builtin
def nth_element(x: Value, n: Value, dim: Value | None = None) -> Value:
    """nth_element(x, n), nth_element(x, n, dim): sort(x)(n), for one place or a run of them."""
    keys, axis = along(sort_keys(x, "nth_element"), dim, "nth_element")
    places = numbers(n, "nth_element").real.ravel(order="F").astype(float) - 1
    if ((places < 0) | (places != np.floor(places))).any():
        raise OctaveError("nth_element: n must be valid index", "Octave:index-out-of-bounds")
    if (places >= keys.shape[axis]).any():
        raise OctaveError("nth_element: n must be valid index range")
    if set(np.diff(places).tolist()) not in (set(), {1}, {-1}):
        raise OctaveError("nth_element: n must be valid index range")
    wanted = places.astype(np.intp)
    order = keys.argpartition(wanted, axis) if wanted.size == 1 else stable_order(keys, axis)
    return like(x, np.take_along_axis(x.array.reshape(keys.shape), order.take(wanted, axis), axis))


def _found_in_vector(array: Elements) -> Value | None:
    if (array.dtype is not BOOL and array.size > 100) or array.ndim > 2 or array.size == 1:
        return None
    found = array.ravel().nonzero()[0]
    if len(found) == 1:
        return Scalar(found.item() + 1)
    found = found.astype(float) + 1.0
    return Matrix.of(found[None] if len(array) == 1 else found[:, None])


@builtin(on_one=on_vectors(_found_in_vector), result="array", kernel="find", numpy="find")
def find(
    x: Value, n: Value | None = None, direction: Value | None = None, *, nargout: int = 1
) -> Any:
    """find(x), find(x, n), find(x, n, "last"), [i, j, v] = find(...): where x is not zero."""
    if type(x) is not Matrix and not has_numbers(x):
        raise OctaveError(f"find: wrong type argument '{type_name(x)}'")
    array = x.array
    flat = array.ravel("F")
    found = (flat != 0 if flat.size > 100 and flat.dtype.kind != "b" else flat).nonzero()[0]
    if n is not None:
        count = min(number_argument(n, "find", "N"), 2.0**62)
        if count < 0 or not count.is_integer():
            raise OctaveError("find: N must be a non-negative integer")
        side = "first" if direction is None else text_argument(direction, "find", "DIRECTION")
        if side not in ("first", "last"):
            raise OctaveError('find: DIRECTION must be "first" or "last"')
        kept = min(int(count), len(found))
        found = found[:kept] if side == "first" else found[len(found) - kept :]
    if array.size == 1 or array.shape == (0, 0):
        found = found.reshape(len(found), len(found))
    else:
        found = found[None] if len(array) == 1 and array.ndim == 2 else found[:, None]
    if nargout < 2:
        return found + 1.0
    columns, rows = np.divmod(found, len(array) or 1)
    return rows + 1.0, columns + 1.0, like(x, flat[found])


@builtin(
    kernel="nonzeros",
    numpy="(vector) kept column: {0}[{0} != 0]; (table) kept column: {0}.T[{0}.T != 0]",
)
def nonzeros(x: Value) -> Any:
    """nonzeros(x): a column of the elements that are not zero."""
    numbers(x, "nonzeros")
    flat = x.array.ravel("F")
    return like(x, flat[flat != 0][:, None])


def _lookup_keys(table: Value, y: Value) -> tuple[Elements, Elements]:
    if has_numbers(table) and has_numbers(y):
        entries, sought = (numbers(each) for each in (table, y))
        if "c" in (entries.dtype.kind, sought.dtype.kind):
            entries, sought = np.abs(entries), np.abs(sought)
        if {entries.dtype.char, sought.dtype.char} == {"f", "d"}:
            entries, sought = entries.astype(np.float32), sought.astype(np.float32)
        return entries.ravel("F"), sought
    wanted = Cell([y]) if isinstance(y, Text) else y
    if not (is_cellstr(table) and is_cellstr(wanted)):
        raise invalid_call("lookup")
    ranks = string_ranks(elements(table) + elements(wanted))
    count = table.array.size
    return ranks[:count], ranks[count:].reshape(wanted.array.shape, order="F")


@builtin
def lookup(table: Value, y: Value, options: Value | None = None) -> Result:
    """lookup(table, y), lookup(table, y, opt): the interval of a sorted table that holds each y.

    Options: "m" only matches, "b" whether it matches, "l" and "r" stretch the end intervals.
    """
    letters = "" if is_empty(options) or options is None else text_argument(options, "lookup")
    for letter in letters:
        if letter not in "lrmb":
            raise OctaveError(f"lookup: unrecognized option: {letter}")
    matching, stretching = set(letters) & set("mb"), set(letters) & set("lr")
    if matching and stretching:
        raise OctaveError("lookup: l, r cannot be specified with m or b")
    if len(matching) > 1:
        raise OctaveError("lookup: only one of m or b can be specified")
    entries, sought = _lookup_keys(table, y)
    if table.array.ndim > 2 or min(table.array.shape) > 1:
        warn("lookup: table is not a vector")
    count = len(entries)
    if count > 1 and entries[-1] < entries[0]:
        places = count - entries[::-1].searchsorted(sought, "left")
    else:
        places = entries.searchsorted(sought, "right")
    if matching:
        matches = entries[places - 1] == sought if count else places > 0
        return matches if "b" in letters else (places * matches).astype(float)
    if "r" in letters:
        places = np.minimum(places, count - 1)
    return (np.maximum(places, 1) if "l" in letters else places).astype(float)


@builtin
def merge(mask: Value, if_true: Value, if_false: Value) -> Result:
    """merge(mask, tval, fval): tval where mask is true, and fval elsewhere."""
    if not has_numbers(mask) or isinstance(mask, Text):
        raise OctaveError("merge: first argument must be logical")
    chosen = logicals(mask)
    if chosen.size == 1:
        return if_true if chosen.item() else if_false
    are_cells = isinstance(if_true, Cell) and isinstance(if_false, Cell)
    a, b = (each.array if are_cells else numbers(each, "merge") for each in (if_true, if_false))
    if any(each.size != 1 and each.shape != chosen.shape for each in (a, b)):
        raise OctaveError("merge: MASK, TVAL, and FVAL dimensions must match")
    if are_cells:
        return Cell.of(np.where(chosen, a, b))
    dtype = common_dtype(a.dtype, b.dtype)
    return np.where(chosen, cast(a, dtype), cast(b, dtype))


ifelse = alias("ifelse", merge)
