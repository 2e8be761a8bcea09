"""Cell arrays."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise, product, starmap
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_cellstr, is_empty, shape_arguments
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.text.chars import byte_rows, cell_of_rows, string
from pyoctlike.runtime.functions import require
from pyoctlike.values import (
    EMPTY,
    FALSE,
    TRUE,
    Cell,
    Instance,
    Matrix,
    Object,
    OctaveError,
    Scalar,
    Sparse,
    Struct,
    Text,
    Value,
    class_of,
    colon,
    concatenate,
    elements,
    from_array,
    has_numbers,
    like,
    numbers,
    saturate,
    shape_of,
    stored,
    trimmed,
    with_dimensions,
)
from pyoctlike.values.base import each_boxed
from pyoctlike.values.containers import filled, object_array
from pyoctlike.values.matrix import BOOL, DOUBLE

_BYTES = np.arange(256, dtype=np.uint8)


def cell_of(items: Sequence[Value], shape: Sequence[int]) -> Cell:
    """A cell that adopts `items`, which nothing else may write into."""
    return Cell.of(object_array(items, trimmed(shape)))


def single_elements(value: Value) -> list[Value]:
    """`value(1)`, `value(2)` and so on, each as a value of its own."""
    if isinstance(value, Object) and type(value) is not Instance:
        return [value]
    if isinstance(value, Sparse):
        rows, columns = value.array.shape
        return [value[at + 1] for at in range(rows * columns)]
    flat = value.array.ravel(order="F")
    if flat.dtype is DOUBLE:
        return list(map(Scalar, flat.tolist()))
    if flat.dtype is BOOL:
        return [TRUE if flag else FALSE for flag in flat.tolist()]
    if flat.dtype.kind in "iuf":
        kind = Matrix if not isinstance(value, Text) else type(like(value, value.array))
        if flat.itemsize == 1 and flat.size > len(_BYTES):
            # Equal elements share one value, as those of `repmat` do.
            distinct = each_boxed(kind, _BYTES.view(flat.dtype).reshape(-1, 1, 1).copy())
            return object_array(distinct, (-1,))[flat.view(np.uint8)].tolist()
        return each_boxed(kind, flat.reshape(-1, 1, 1).copy())
    return [like(value, element.copy()) for element in flat.reshape(-1, 1, 1)]


@builtin(result="cell", traits="new", numpy="cell")
def cell(*size: Value) -> Any:
    """cell(n), cell(m, n, ...), cell([m n ...]): a cell array of empty matrices."""
    if len(size) == 1 and isinstance(size[0], Cell):
        return size[0]
    return Cell.of(filled(shape_arguments(size, "cell") if size else (0, 0), EMPTY))


@builtin
def cellstr(text: Value) -> Value:
    """cellstr(s): a column of the rows of a char array, without their trailing blanks."""
    if is_cellstr(text):
        return text
    if isinstance(text, Cell):
        text = require("char")(text)
    if has_numbers(text) and is_empty(text) and not (isinstance(text, Text) and len(text.array)):
        return Cell([""])
    if not has_numbers(text) or text.array.ndim > 2:
        raise OctaveError("cellstr: argument STRING must be a 2-D character array")
    text = Text.of(saturate(text.array, np.dtype(np.uint8)))
    return cell_of_rows([row.rstrip(b" ") for row in byte_rows(text)], string, (len(text.array), 1))


@builtin(keeps_sparse=True, result="test")
def iscellstr(value: Value) -> bool:
    """iscellstr(c): whether c is a cell array of nothing but strings."""
    return is_cellstr(value)


def _blocks(value: Value, lengths: Sequence[Sequence[int]]) -> Cell:
    """Cuts `value` along each dimension into runs of the given lengths."""
    runs = [[slice(*ends) for ends in pairwise(accumulate(each, initial=0))] for each in lengths]
    keys = (key[::-1] for key in product(*reversed(runs)))
    if isinstance(value, Sparse):
        items = [type(value).of(value.array[key]) for key in keys]
    else:
        array = with_dimensions(value.array, len(lengths))
        items = [like(value, array[key].copy(order="K")) for key in keys]
    return cell_of(items, [len(each) for each in lengths])


@builtin(numpy="num2cell")
def num2cell(value: Value, dims: Value | None = None) -> Value:
    """num2cell(a), num2cell(a, dims): a cell of a's elements, or of its slices along dims."""
    if isinstance(value, Object) and type(value) is not Instance:
        raise OctaveError(f"num2cell: wrong type argument '{class_of(value)}'")
    shape = shape_of(value)
    if dims is None:
        return cell_of(single_elements(value), shape)
    whole = numbers(dims, "num2cell").real.ravel().tolist()
    if any(dim < 1 for dim in whole):
        raise OctaveError("num2cell: dimension indices must be positive")
    if (
        len(shape) == 2
        and whole in ([1], [2])
        and type(value) is Matrix
        and min(shape) > 1
        and value.array.dtype.kind != "c"
    ):
        by_rows = whole == [2]
        lines = value.array[:, None] if by_rows else value.array.T[:, :, None]
        items = each_boxed(Matrix, lines.copy())
        return cell_of(items, (len(items), 1) if by_rows else (1, len(items)))
    return _blocks(value, [[n] if dim in whole else [1] * n for dim, n in enumerate(shape, 1)])


@builtin(keeps_sparse=True)
def mat2cell(value: Value, first: Value, *others: Value) -> Value:
    """mat2cell(a, r, c, ...): a cut into blocks with r(i) rows, c(j) columns and so on."""
    if isinstance(value, Object):
        raise OctaveError(f"mat2cell: wrong type argument '{class_of(value)}'")
    given = [numbers(each, "mat2cell").ravel(order="F").astype(int) for each in (first, *others)]
    shape = shape_of(value) + (1,) * (len(given) - len(shape_of(value)))
    for dim, (lengths, total) in enumerate(zip(given, shape, strict=False), 1):
        if lengths.sum() != total or (lengths < 0).any():
            raise OctaveError(f"mat2cell: mismatch on dimension {dim} ({total} != {lengths.sum()})")
    return _blocks(value, [each.tolist() for each in given] + [[n] for n in shape[len(given) :]])


@builtin(numpy="cell2mat")
def cell2mat(source: Value) -> Result:
    """cell2mat(c): the contents of c joined into one array, laid out as they are in c."""
    if not isinstance(source, Cell):
        if is_empty(source):
            return np.zeros(shape_of(source))
        raise OctaveError("cell2mat: C must be a cell array")
    items, shape = elements(source), source.array.shape
    if not items:
        return np.zeros(shape)
    kinds = set(map(type, items))
    if kinds == {Scalar}:
        return np.array([item.real for item in items]).reshape(shape, order="F")
    families = {kind if issubclass(kind, Cell | Struct | Object) else Matrix for kind in kinds}
    is_mixed_text = not isinstance(items[0], Text) and any(issubclass(kind, Text) for kind in kinds)
    if len(families) > 1 or is_mixed_text or isinstance(items[0], Object):
        raise OctaveError("cell2mat: wrong type elements or mixed cells, structs, and matrices")
    blocks = source.array
    # The dimension with the most blocks goes first, which decides what ragged blocks may do.
    for axis in sorted(range(len(shape)), key=lambda axis: -shape[axis]):
        if shape[axis] > 1:
            lines = np.moveaxis(blocks, axis, -1).reshape(-1, shape[axis], order="F")
            joined = [concatenate(axis, line, "cat") for line in lines.tolist()]
            blocks = object_array(joined, (*blocks.shape[:axis], 1, *blocks.shape[axis + 1 :]))
    result = blocks.item()
    if isinstance(result, Cell | Struct | Text | Sparse):
        return result.copy()
    return from_array(result.array)


@builtin
def cellslices(value: Value, lower: Value, upper: Value, dim: Value | None = None) -> Value:
    """cellslices(x, lb, ub, dim): a row of the slices lb(i):ub(i) of x along a dimension."""
    starts, stops = (numbers(each, "cellslices").ravel(order="F") for each in (lower, upper))
    if len(starts) != len(stops):
        raise OctaveError("cellslices: the lengths of LB and UB must match")
    array, axis = along(value.array, dim, "cellslices")
    before, after = (slice(None),) * axis, (slice(None),) * (array.ndim - axis - 1)
    bounds, length = zip(starts.tolist(), stops.tolist(), strict=True), array.shape[axis]

    def part(first: float, last: float) -> Value:
        if 1 <= first <= last <= length and not first % 1:
            return like(value, array[(*before, slice(int(first) - 1, int(last)))].copy("K"))
        return stored(value[(*before, colon(first, last), *after)])

    return cell_of(list(starmap(part, bounds)), (1, len(starts)))


@builtin(keeps_sparse=True, kernel="deal", numpy="deal")
def deal(first: Value, *others: Value, nargout: int) -> Result:
    """[a, b, ...] = deal(x, y, ...), deal(x): the inputs as outputs, or one input as each."""
    if not others and not nargout:
        return None
    if not others:
        return tuple(first if isinstance(first, Scalar) else first.copy() for _ in range(nargout))
    if len(others) + 1 != nargout:
        raise OctaveError("deal: nargin > 1 and nargin != nargout")
    return first, *others


@builtin
def cellindexmat(cell: Value, *subscripts: Value) -> Cell:
    """cellindexmat(c, i, j, ...): the cell of c{k}(i, j, ...) for every k."""
    if not isinstance(cell, Cell):
        raise OctaveError("cellindexmat: X must be a cell")
    return cell_of([stored(each[subscripts]) for each in elements(cell)], shape_of(cell))
