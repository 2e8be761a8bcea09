"""The general route for `x(...) = value` and `x(...) = []`."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from pyoctlike.values import diagonals
from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import (
    Array,
    Value,
    become,
    is_unshared,
    set_array,
    set_detail,
    unshare,
)
from pyoctlike.values.classes import (
    Sparse,
    cast,
    character_codes,
    class_of,
    full_value,
    has_numbers,
    logicals,
    trimmed,
    type_name,
    with_dimensions,
)
from pyoctlike.values.containers import (
    EMPTY,
    Cell,
    Struct,
    Unset,
    elements,
    field_names,
    filled,
    object_array,
    struct_like,
)
from pyoctlike.values.conversion import has_imaginary_part, like, stored, wrap
from pyoctlike.values.errors import OctaveError, nonconformant, warn
from pyoctlike.values.instances import Instance
from pyoctlike.values.matrix import ALL, BOOL, DOUBLE, Diagonal, DoubleQuoted, Matrix, Text
from pyoctlike.values.scalar import REALS, Scalar
from pyoctlike.values.subscripts import (
    Subscript,
    folded,
    long_sides,
    numpy_key,
    resolve,
    spread_key,
)

_NOWHERE = slice(1, 0)
_KEEP_CLASS = {Matrix, Text, Cell}
_PLAIN = (Matrix, Text, DoubleQuoted, Cell, Struct)


def assign(box: Array, key: Any, value: Any) -> None:
    keys = spread_key(key, box)
    if not keys:
        raise OctaveError("invalid empty index in indexed assignment")
    if type(box) is Matrix and box.array.dtype is DOUBLE:
        if type(value) in REALS:
            _write(box, target_subscripts(box, keys), np.array(value.real, DOUBLE, ndmin=2))
            return
        if type(value) is Matrix and value.array.dtype is DOUBLE:
            _write(box, target_subscripts(box, keys), value.array)
            return
    elif type(box) is type(value) and type(box) in _KEEP_CLASS:
        if type(box) is not Matrix or box.array.dtype is BOOL is value.array.dtype:
            _write(box, target_subscripts(box, keys), value.array)
            return
    value = wrap(value)
    if type(box) is Unset and type(value) is Instance:
        value._detail.start_array(box, key, value)
        return
    if type(box) is Unset and isinstance(value, Sparse):
        grown = value[_NOWHERE, _NOWHERE].copy()
        grown[key] = value
        become(box, grown)
        return
    value = full_value(value)
    if type(box) is Diagonal and has_numbers(value):
        subscripts = resolve(keys, folded(box.shape, len(keys)))
        if (result := diagonals.written(box, subscripts, value)) is not None:
            become(box, result)
            return
    # Built aside where the class changes, so that a write that fails changes nothing.
    target, source = _in_one_class(box, value)
    subscripts = target_subscripts(target, keys)
    _write(target, subscripts, source)
    if target.array.dtype.kind == "c" and not (
        has_imaginary_part(source) and all(s.count for s in subscripts)
    ):
        target = like(target, target.array).copy()
    if target is not box:
        become(box, target)


def target_subscripts(box: Array, keys: Sequence[Any]) -> list[Subscript]:
    """The subscripts for writing, which may pass the bounds."""
    return resolve(keys, folded(box.array.shape, len(keys)))


def _in_one_class(box: Array, value: Value) -> tuple[Array, Any]:
    """The array to write into, `box` itself if it can stay, and the elements to write."""
    if type(box) is Unset:
        box = _empty_like(value, (0, 0))
    elif has_numbers(box) and not box.array.size and not has_numbers(value):
        box = box if type(value) is Instance else _empty_like(value, box.array.shape)
    if isinstance(box, Cell):
        return box, value.array if isinstance(value, Cell) else filled((1, 1), stored(value))
    if isinstance(box, Struct):
        return _with_same_fields(box, value)
    if not has_numbers(value):
        raise OctaveError(
            f"operator =: no conversion for assignment of '{type_name(value)}' "
            f"to indexed '{type_name(box)}'"
        )
    if type(box) is Matrix and not isinstance(value, Text):
        if (source_array := value.array).dtype is box.array.dtype:
            return box, source_array
    target, source = class_of(box), class_of(value)
    if target == "logical" and source == "char" and box.array.size != 1:
        raise OctaveError(f"wrong type argument '{type_name(value)}'")
    if target == "char" and source in ("char", "double", "logical") and _is_real(value):
        text = box if type(box) in _PLAIN else Text.of(box.array)
        return text, value.array if source == "char" else character_codes(value.array)
    dtype = _dtype_after_write(box, value)
    if type(box) is not Matrix or dtype != box.array.dtype:
        box = Matrix.of(cast(box.array, dtype))
    if dtype.kind == "b" and source != "logical":
        if ((value.array != 0) & (value.array != 1)).any():
            warn("value not equal to 1 or 0 converted to logical 1", "Octave:logical-conversion")
        return box, logicals(value)
    return box, cast(value.array, dtype)


def _is_real(value: Value) -> bool:
    return value.array.dtype.kind != "c"


def _dtype_after_write(box: Array, value: Value) -> np.dtype:
    """The array keeps its class where that can hold the value at all."""
    own, incoming = box.array.dtype, value.array.dtype
    if isinstance(box, Text) or (own.kind == "b" and incoming.char in "fFD"):
        return DOUBLE if _is_real(value) else np.dtype(np.complex128)
    if _is_real(value) or own.kind == "c":
        return own
    return np.result_type(own, np.complex64) if own.kind == "f" else incoming


def _empty_like(value: Value, shape: Sequence[int]) -> Array:
    if not isinstance(value, Array | Scalar):
        raise OctaveError(f"invalid assignment of a {type_name(value)} to an array; use a cell")
    return like(value, np.zeros(shape, value.array.dtype))


def _with_same_fields(box: Struct, value: Value) -> tuple[Array, Any]:
    if not isinstance(value, Struct):
        raise OctaveError("invalid structure assignment")
    names, incoming = field_names(box), field_names(value)
    if names == incoming:
        return box, value.array
    if not names:
        blank = dict.fromkeys(incoming, EMPTY)
        return struct_like(value, filled(box.array.shape, blank)), value.array
    if set(names) != set(incoming):
        raise OctaveError("incompatible fields in struct assignment")
    records = [{name: record[name] for name in names} for record in elements(value)]
    return box, object_array(records, value.array.shape)


def _write(box: Array, subscripts: list[Subscript], source: Elements) -> None:
    if len(subscripts) == 1:
        _write_linear(box, subscripts[0], source)
        return
    shape = box.array.shape
    if _fits_as_it_is(shape, subscripts, source):
        unshare(box)
        box.array[numpy_key(subscripts)] = source
        return
    if not any(shape):
        _size_colons(subscripts, source.shape)
    counts = [subscript.count for subscript in subscripts]
    if source.size == 1:
        source = source.reshape((1,) * len(counts))
    elif long_sides(counts) == long_sides(source.shape):
        source = source.reshape(counts, order="F")
    elif not source.size and not prod(counts):
        return
    else:
        raise nonconformant("=", trimmed(counts), source.shape)
    extents = folded(shape, len(subscripts))
    if not any(shape):
        extents = (0,) * len(subscripts)
    needed = tuple(map(max, extents, [subscript.extent for subscript in subscripts]))
    if needed != extents or not any(shape):
        if len(shape) > len(subscripts):
            raise _cannot_resize()
        grow(box, trimmed(needed))
    else:
        unshare(box)
    if box.array.ndim > len(needed) and not box.array.flags.f_contiguous:
        set_array(box, np.asfortranarray(box.array))
    array = box.array
    if array.ndim != len(needed):
        array = array.reshape(needed, order="F")
    array[numpy_key(subscripts)] = source


def _fits_as_it_is(shape: Sequence[int], subscripts: list[Subscript], source: Elements) -> bool:
    if len(shape) != 2 or len(subscripts) != 2 or not shape[0]:
        return False
    down, across = subscripts
    is_inside = down.extent <= shape[0] and across.extent <= shape[1]
    return is_inside and source.shape in ((down.count, across.count), (1, 1))


def _size_colons(subscripts: list[Subscript], source: Sequence[int]) -> None:
    """In an array of no size at all, colons take their lengths from the right-hand side."""
    spanning = [each for each in subscripts if each.shape is None or each.count != 1]
    lengths = list(source) if len(spanning) >= len(source) else long_sides(source)
    for subscript, length in zip(spanning, lengths + [1] * len(spanning), strict=False):
        if subscript.shape is None:
            subscript.count = subscript.extent = length


def _write_linear(box: Array, subscript: Subscript, source: Elements) -> None:
    if source.size != 1 and source.size != subscript.count:
        raise nonconformant("=", (subscript.count, 1), source.shape)
    shape = box.array.shape
    if subscript.extent <= box.array.size:
        unshare(box)
    elif len(shape) == 2 and shape[0] <= 1:
        grow(box, (1, subscript.extent))
    elif len(shape) == 2 and shape[1] == 1:
        grow(box, (subscript.extent, 1))
    else:
        raise _cannot_resize()
    if not box.array.flags.f_contiguous:
        set_array(box, np.asfortranarray(box.array))
    box.array.ravel("F")[subscript.selector] = source.ravel("F")


def _cannot_resize() -> OctaveError:
    return OctaveError(
        "Invalid resizing operation or ambiguous assignment to an out-of-bounds array element",
        "Octave:invalid-resize",
    )


def grow(box: Array, shape: tuple[int, ...]) -> None:
    """Enlarges `box`, with room to spare so that appending is amortised O(1).

    While `_detail` refers weakly to `box.array`, that array is the leading corner of its base.
    """
    blank = dict.fromkeys(field_names(box), EMPTY) if isinstance(box, Struct) else EMPTY
    if isinstance(box, Struct) and not prod(shape):
        set_detail(box, list(blank))
    corner: Any = getattr(box, "_detail", None)
    has_room = (
        type(corner) is weakref.ref
        and id(corner()) == id(box.array)
        and is_unshared(box)
        and box.array.ndim == len(shape)
        and box.array.base is not None
        and all(map(int.__le__, shape, box.array.base.shape))
    )
    old = with_dimensions(box.array, len(shape))
    if has_room:
        buffer = old.base
    else:
        room = [
            length + length // 2 + 2 if was < length <= 2 * was else length
            for was, length in zip(old.shape, shape, strict=False)
        ]
        # Laid out so that the leading corner stays contiguous while rows are appended.
        order: Any = "C" if room[0] > shape[0] and len(shape) == 2 else "F"
        buffer = np.zeros(room, old.dtype, order)
        if old.size:
            buffer[tuple(map(slice, old.shape))] = old
    array = buffer[tuple(map(slice, shape))]
    if array.dtype.kind == "O":
        for axis, was in enumerate(old.shape[: array.ndim]):
            array[(ALL,) * axis + (slice(was if old.size else 0, None),)].fill(blank)
    set_array(box, array)
    if array.size:
        set_detail(box, weakref.ref(array))


def delete(box: Array, key: object) -> None:
    keys = spread_key(key, box)
    array = box.array
    if len(keys) == 1:
        remaining = _without_elements(array, target_subscripts(box, keys)[0])
    else:
        remaining = _without_slices(with_dimensions(array, len(keys)), target_subscripts(box, keys))
    if type(box) is Matrix and remaining.dtype is DOUBLE and remaining.ndim == 2:
        set_array(box, remaining)
    else:
        become(box, like(box, remaining))


def _without_elements(array: Elements, subscript: Subscript) -> Elements:
    if subscript.shape is None:
        return np.empty((0, 0), array.dtype)
    if not subscript.count:
        return array
    _check_deletion("I", subscript, array.size)
    flat, gone = array.ravel("F"), subscript.selector
    if type(gone) is slice and gone.step is None:
        remaining = np.concatenate((flat[: gone.start], flat[gone.stop :]))
    else:
        remaining = np.delete(flat, gone)
    is_column = array.ndim == 2 and array.shape[1] == 1 and array.size != 1
    is_row = array.ndim == 2 and array.shape[0] == 1 and (array.size != 1 or subscript.count == 1)
    as_row = is_row or (not is_column and _is_run(subscript))
    return remaining.reshape((1, remaining.size) if as_row else (remaining.size, 1))


def _is_run(subscript: Subscript) -> bool:
    """A number, a range in steps of one, or a mask that is true from its start and then false."""
    if type(subscript.selector) is slice:
        return subscript.selector.step in (None, 1)
    return subscript.is_mask and subscript.extent == subscript.count


def _without_slices(array: Elements, subscripts: list[Subscript]) -> Elements:
    axes = [axis for axis, each in enumerate(subscripts) if each.shape is not None]
    if len(axes) > 1:
        # Only deleting nothing is allowed, and only if that shows before two partial indices do.
        partial = 0
        for subscript, extent in zip(subscripts, array.shape, strict=False):
            if not subscript.count:
                return array
            is_descending = type(subscript.selector) is slice and (subscript.selector.step or 1) < 0
            whole = np.array_equal(np.sort(subscript.positions()), np.arange(extent))
            partial += is_descending or not whole
            if partial == 2:
                break
        raise OctaveError("a null assignment can only have one non-colon index")
    axis = axes[0] if axes else 0
    _check_deletion("..,I,..", subscripts[axis], array.shape[axis])
    return np.delete(array, subscripts[axis].selector, axis)


def _check_deletion(place: str, subscript: Subscript, bound: int) -> None:
    if subscript.extent > bound:
        raise OctaveError(
            f"A({place}) = []: index out of bounds: value {subscript.extent} out of bound {bound}",
            "Octave:index-out-of-bounds",
        )
