"""Sets: distinct elements, membership, union and difference."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.library.arguments.reading import is_cellstr, is_empty
from pyoctlike.library.data.ordering import comparable, row_order, stable_order, string_ranks
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import (
    EMPTY,
    Cell,
    Matrix,
    OctaveError,
    Range,
    Scalar,
    Text,
    Value,
    cast,
    common_dtype,
    has_numbers,
    like,
    rows_of,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Numbers
from pyoctlike.values.matrix import DOUBLE

# Up to this many elements, Python's own sets are quicker than NumPy.
_FEW = 64


def _few_in_a_row(x: Value) -> list[float] | None:
    """The elements of a short, non-empty row of doubles without NaN."""
    kind = type(x)
    if kind is Scalar:
        return [x.real] if x.real == x.real else None  # type: ignore[attr-defined]
    if kind is Matrix or kind is Range:
        array = x.array
        if array.dtype is DOUBLE and 0 < array.size == array.shape[1] <= _FEW:
            items = array.tolist()[0] if array.ndim == 2 else [np.nan]
            if (check := sum(items)) == check:
                return items
    return None


def _short_rows(a: Value, b: Value) -> tuple[set[float], list[float]] | None:
    left, right = _few_in_a_row(a), _few_in_a_row(b)
    return (set(left), right) if left and right else None


def _sorted_row(members: set[float]) -> Floats:
    return np.array([sorted(members)])


def _flags(options: Sequence[Value], caller: str, *more: str) -> set[str]:
    if not all(isinstance(option, Text) for option in options):
        raise OctaveError(f"{caller}: options must be strings")
    flags = {str(option).lower() for option in options}
    for flag in flags - {"rows", "sorted", "stable", "legacy", *more}:
        raise OctaveError(f"{caller}: invalid option" + ("" if more else f": {flag}"))
    if {"first", "last"} <= flags:
        raise OctaveError(f'{caller}: cannot specify both "first" and "last"')
    if {"sorted", "stable"} <= flags:
        raise OctaveError(f'{caller}: cannot specify both "sorted" and "stable"')
    if flags & {"sorted", "stable"} and flags & {"first", "last", "legacy"}:
        raise OctaveError(f'{caller}: "sorted" and "stable" go with no other order option')
    return flags


def _row_ranks(table: Elements) -> Integers:
    order = row_order(comparable(table))
    in_order = table[order]
    ranks = np.zeros(len(table), np.intp)
    ranks[order[1:]] = (in_order[1:] != in_order[:-1]).any(axis=1).cumsum()
    return ranks


def _keys(members: Elements) -> Elements:
    """A real number for each member (number, string or row) that orders and equates as it does."""
    if members.dtype.kind == "O":
        return string_ranks(members.tolist())
    if members.ndim == 2:
        return _row_ranks(members)
    return _row_ranks(members[:, None]) if members.dtype.kind == "c" else members


def _distinct(
    keys: Elements, flags: set[str], finds_groups: bool = False
) -> tuple[Integers, Integers | None]:
    """Where each distinct key is found, and if asked, for each key which of those it is."""
    order = stable_order(keys, 0)
    in_order = keys.take(order)
    is_edge = np.ones(len(keys) + 1, bool)
    is_edge[1:-1] = in_order[1:] != in_order[:-1]
    edges = is_edge.nonzero()[0]
    takes_last = "last" in flags or ("legacy" in flags and "first" not in flags)
    places = order[edges[1:] - 1 if takes_last else edges[:-1]]
    ranks = np.arange(len(places))
    if "stable" in flags:
        by_appearance = places.argsort()
        places, ranks = places[by_appearance], by_appearance.argsort()
    if not finds_groups:
        return places, None
    groups = np.empty(len(keys), np.intp)
    groups[order] = ranks.repeat(edges[1:] - edges[:-1])
    return places, groups


def _locate(keys: Elements, among: Elements) -> Any:
    """For each key, its last place in `among`, or -1."""
    if not len(among):
        return np.full(len(keys), -1)
    order = stable_order(among, 0)
    places = order[among[order].searchsorted(keys, "right") - 1]
    return np.where(among[places] == keys, places, -1)


def _is_row(x: Value) -> bool:
    return x.array.ndim == 2 and len(x.array) == 1


def _members(x: Value, flags: set[str]) -> Elements:
    return x.array if "rows" in flags else x.array.ravel("F")


def _shaped(model: Value, members: Elements, as_row: bool) -> Value:
    if members.ndim == 1:
        members = members[None] if as_row else members[:, None]
    return like(model, members)


def _indices(places: Any, as_row: bool) -> Numbers:
    return (places[None] if as_row else places[:, None]) + 1.0


@builtin(
    on_numbers=lambda x: x,
    numpy="unique",
)
def unique(x: Value, *options: Value, nargout: int = 1) -> Result:
    """unique(x), [y, i, j] = unique(x, ...): the distinct elements, with y = x(i) and x = y(j).

    Options: "rows", "sorted" or "stable", "first" or "last", "legacy".
    """
    if not options and nargout < 2 and (items := _few_in_a_row(x)):
        return _sorted_row(set(items))
    if not (has_numbers(x) or is_cellstr(x)):
        raise OctaveError("unique: X must be an array or cell array of strings")
    flags = _flags(options, "unique", "first", "last")
    if "rows" in flags and isinstance(x, Cell):
        warn('unique: "rows" is ignored for cell arrays')
        flags.remove("rows")
    if "rows" in flags and x.array.ndim > 2:
        raise OctaveError('unique: X must be a 2-D matrix to use "rows"')
    if not x.array.size:
        stays = "rows" in flags or not any(x.array.shape)
        return x if stays else like(x, x.array.reshape(0, 1)), EMPTY, EMPTY
    members = _members(x, flags)
    if nargout < 2 and not flags and members.dtype.kind in "biuf":
        in_order = np.sort(members)
        is_new = np.ones(len(members), bool)
        is_new[1:] = in_order[1:] != in_order[:-1]
        return _shaped(x, in_order[is_new], _is_row(x))
    places, groups = _distinct(_keys(members), flags, finds_groups=True)
    in_rows = "legacy" in flags and "rows" not in flags and _is_row(x)
    found = _shaped(x, members[places], _is_row(x))
    return found, _indices(places, in_rows), _indices(groups, in_rows)


def _as_strings(x: Value, caller: str) -> Value:
    if isinstance(x, Cell):
        return x
    if isinstance(x, Text):
        rows = rows_of(x)
        if len(rows) < 2:
            return Cell([x])
        return Cell([row.rstrip(" ") for row in rows], (len(rows), 1))
    if x.array.size:
        raise OctaveError(
            f"{caller}: cell array of strings cannot be combined with a nonstring value"
        )
    return Cell()


def _operands(a: Value, b: Value, flags: set[str], caller: str) -> tuple[Value, Value]:
    if not all(has_numbers(each) or is_cellstr(each) for each in (a, b)):
        raise OctaveError(f"{caller}: A and B must be arrays or cell arrays of strings")
    if isinstance(a, Cell) or isinstance(b, Cell):
        if "rows" in flags:
            raise OctaveError(f'{caller}: cells not supported with "rows"')
        return _as_strings(a, caller), _as_strings(b, caller)
    if "rows" in flags:
        if a.array.ndim > 2 or b.array.ndim > 2:
            raise OctaveError(f'{caller}: A and B must be 2-dimensional matrices to use "rows"')
        if a.array.shape[1] != b.array.shape[1] and a.array.size and b.array.size:
            raise OctaveError(f"{caller}: number of columns in A and B must match")
    return a, b


def _joined(left: Elements, right: Elements, dtype: np.dtype | None = None) -> Elements:
    parts = [each for each in (left, right) if each.size] or [left]
    return np.concatenate(parts if dtype is None else [cast(each, dtype) for each in parts])


def _joint_keys(a: Value, b: Value, flags: set[str]) -> tuple[Elements, Elements]:
    left, right = _members(a, flags), _members(b, flags)
    if {left.dtype.char, right.dtype.char} == {"f", "d"}:
        left, right = left.astype(np.float32), right.astype(np.float32)
    keys = _keys(_joined(left, right))
    count = len(left) if left.size else 0
    return keys[:count], keys[count:]


class _Pool(NamedTuple):
    """The members of two sets, one after the other, in the class that joining them gives."""

    model: Value
    members: Any
    first_count: int
    flags: set[str]
    as_row: bool

    def take(self, places: Integers) -> Any:
        return _shaped(self.model, self.members[places], self.as_row)

    def indices(self, places: Integers) -> Any:
        return _indices(places, self.as_row and "legacy" in self.flags and self.members.ndim == 1)

    def take_with_sources(self, places: Integers) -> tuple[Value, Elements, Elements]:
        is_first = places < self.first_count
        from_second = places[~is_first] - self.first_count
        return self.take(places), self.indices(places[is_first]), self.indices(from_second)


def _pool(a: Value, b: Value, options: Sequence[Value], caller: str) -> _Pool:
    flags = _flags(options, caller)
    a, b = _operands(a, b, flags, caller)
    left, right = _members(a, flags), _members(b, flags)
    model = b if isinstance(b, Text) else a
    if isinstance(model, Cell):
        members = np.concatenate((left, right))
    else:
        is_text = isinstance(model, Text)
        dtype = model.array.dtype if is_text else common_dtype(left.dtype, right.dtype)
        members = _joined(left, right, dtype)
    if "legacy" in flags:
        as_row = a.array.shape[1] != 1 or b.array.shape[1] != 1
    else:
        as_row = _is_row(a) and _is_row(b) and members.size > 0
    return _Pool(model, members, len(left) if left.size else 0, flags, as_row)


@builtin(kernel="ismember", numpy="ismember")
def ismember(a: Value, s: Value, *options: Value, nargout: int = 1) -> Result:
    """ismember(a, s), ismember(a, s, "rows"), [tf, at] = ismember(...): whether and where."""
    if not options and (right := _few_in_a_row(s)) and (left := _few_in_a_row(a)):
        if nargout < 2 and len(left) == 1:
            return left[0] in right
        last = dict(zip(right, range(1, _FEW + 1), strict=False))
        at = np.array([[last.get(item, 0) for item in left]], float)
        return at.astype(bool), at
    flags = _flags(options, "ismember")
    if "stable" in flags or "sorted" in flags:
        raise OctaveError('ismember: "stable" or "sorted" are not valid options')
    a, s = _operands(a, s, flags, "ismember")
    keys, among = _joint_keys(a, s, flags)
    shape = (len(keys), 1) if "rows" in flags else a.array.shape
    if nargout < 2 and len(among) < 8:
        return (keys == among[:, None]).any(axis=0).reshape(shape, order="F")
    places = _locate(keys, among).reshape(shape, order="F")
    return places >= 0, places + 1.0


@builtin(numpy="combined np.union1d")
def union(a: Value, b: Value, *options: Value, nargout: int = 1) -> Result:
    """union(a, b), [c, ia, ib] = union(a, b, ...): the elements that are in either.

    Options: "rows", "sorted" or "stable", "legacy".
    """
    if not options and nargout < 2 and (short := _short_rows(a, b)):
        return _sorted_row(short[0].union(short[1]))
    pool = _pool(a, b, options, "union")
    return pool.take_with_sources(_distinct(_keys(pool.members), pool.flags)[0])


def _distinct_of_each(pool: _Pool) -> tuple[Any, Any, Any]:
    """The keys, and the places in the pool of the distinct members of each set."""
    keys, count = _keys(pool.members), pool.first_count
    first, second = (_distinct(part, pool.flags)[0] for part in (keys[:count], keys[count:]))
    return keys, first, second + count


@builtin(numpy="combined np.intersect1d")
def intersect(a: Value, b: Value, *options: Value, nargout: int = 1) -> Any:
    """intersect(a, b), [c, ia, ib] = intersect(a, b, ...): the elements that are in both.

    Options: "rows", "sorted" or "stable", "legacy".
    """
    if not options and nargout < 2 and (short := _short_rows(a, b)):
        common = short[0].intersection(short[1])
        if common or len(short[0]) > 1:
            return _sorted_row(common)
    pool = _pool(a, b, options, "intersect")
    nothing = like(pool.model, np.empty((0, 0), pool.members.dtype))
    if not (a.array.size and b.array.size):
        return nothing, EMPTY, EMPTY
    keys, first, second = _distinct_of_each(pool)
    partners = _locate(keys[first], keys[second])
    in_a, in_b = first[partners >= 0], second[partners[partners >= 0]] - pool.first_count
    if not len(in_a) and len(first) + len(second) == 2 and pool.members.ndim == 1:
        return nothing, EMPTY, EMPTY
    return pool.take(in_a), pool.indices(in_a), pool.indices(in_b)


@builtin(numpy="combined np.setdiff1d")
def setdiff(a: Value, b: Value, *options: Value, nargout: int = 1) -> Result:
    """setdiff(a, b), [c, ia] = setdiff(a, b, ...): the elements of a that are not in b.

    Options: "rows", "sorted" or "stable", "legacy".
    """
    if not options and nargout < 2 and (short := _short_rows(a, b)):
        return _sorted_row(short[0].difference(short[1]))
    flags = _flags(options, "setdiff")
    a, b = _operands(a, b, flags, "setdiff")
    if not a.array.size:
        return unique(a, *options), EMPTY
    keys, among = _joint_keys(a, b, flags)
    places = _distinct(keys, flags)[0]
    kept = places[_locate(keys[places], among) < 0]
    as_row = _is_row(a) or (
        "legacy" in flags and not all(is_empty(x) or x.array.shape[1:] == (1,) for x in (a, b))
    )
    found = _members(a, flags)[kept]
    if len(places) == 1 and not len(kept) and "rows" not in flags:
        return _shaped(a, found, as_row), np.zeros((1, 0))
    return _shaped(a, found, as_row), _indices(
        kept, "legacy" in flags and found.ndim == 1 and as_row
    )


@builtin(numpy="combined np.setxor1d")
def setxor(a: Value, b: Value, *options: Value) -> Result:
    """setxor(a, b), [c, ia, ib] = setxor(a, b, ...): the elements that are in just one of them.

    Options: "rows", "sorted" or "stable", "legacy".
    """
    pool = _pool(a, b, options, "setxor")
    a, b = _operands(a, b, pool.flags, "setxor")
    if not (a.array.size and b.array.size):
        found, places = unique(b if not a.array.size else a, *options, nargout=2)
        return (found, places, EMPTY) if a.array.size else (found, EMPTY, places)
    keys, first, second = _distinct_of_each(pool)
    only_first = first[_locate(keys[first], keys[second]) < 0]
    places = np.concatenate((only_first, second[_locate(keys[second], keys[first]) < 0]))
    if "stable" not in pool.flags:
        places = places[keys[places].argsort(kind="stable")]
    return pool.take_with_sources(places)


@builtin
def powerset(a: Value, *options: Value) -> Value:
    """powerset(a), powerset(a, "rows"): a cell of all the subsets."""
    flags = _flags(options, "powerset")
    if flags - {"rows"}:
        raise OctaveError('powerset: optional second argument must be "rows"')
    if is_empty(a):
        return Cell()
    distinct = unique(a, *options)
    members = _members(distinct, flags)
    if len(members) > 32:
        raise OctaveError("powerset: not supported for more than 32 elements")
    choices = np.arange(2 ** len(members))[:, None] >> np.arange(len(members)) & 1 > 0
    found = [_shaped(distinct, members[chosen], True) for chosen in choices]
    return Cell(found, (len(found), 1) if "rows" in flags else None)
