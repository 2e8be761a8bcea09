"""The ways in which a port may want its arguments, and Octave's values made over for each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from pyoctlike import values
from pyoctlike.harness.check.calls import Call, handle_parts, items
from pyoctlike.harness.check.matching import is_numeric, is_vector, is_whole
from pyoctlike.harness.check.oracle import NotPortable
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    Object,
    SparseArray,
    StructArray,
    text_from,
)
from pyoctlike.harness.snapshot_from_python import describe
from pyoctlike.runtime.session import Session, run_guarded
from pyoctlike.values.containers import object_array

_MOST_MIXED_VECTORS = 4
_LARGEST_COUNT = 2**53


@dataclass(frozen=True)
class Style:
    """Each set holds positions of arguments. `vectors` are those that could be flat."""

    octave_values: bool = False
    vectors: frozenset[int] = frozenset()
    flat: frozenset[int] = frozenset()
    ints: frozenset[int] = frozenset()
    # Where a single number comes as an array, because other calls give arrays there.
    boxed: frozenset[int] = frozenset()
    handle_outputs: int = 1
    logicals_as_floats: bool = False

    def about_vectors(self, function: MFunction) -> str:
        if self.flat == self.vectors:
            return "1-D vectors"
        return f"{_names(function, self.flat)} 1-D" if self.flat else "column vectors"

    def told(self, function: MFunction) -> str:
        if self.octave_values:
            return "pyoctlike.octave"
        parts = ["NumPy", *[self.about_vectors(function)] * bool(self.vectors)]
        if self.ints:
            parts.append(f"int {_names(function, self.ints)}" if len(self.ints) < 3 else "ints")
        if self.logicals_as_floats:
            parts.append("logicals as floats")
        if self.handle_outputs > 1:
            parts.append("callback gives two outputs")
        return ", ".join(parts)


OCTAVE_VALUES = Style(octave_values=True)


def plain_styles(calls: Sequence[Call]) -> Iterator[Style]:
    """The styles that make a difference to these calls, the usual ones first."""
    positions = range(max(len(call.arguments) for call in calls))
    seen = {
        at: [call.arguments[at] for call in calls if at < len(call.arguments)] for at in positions
    }

    def where(test: Callable[[list[Description]], bool]) -> frozenset[int]:
        return frozenset(at for at in positions if test(seen[at]))

    scalars = where(lambda given: any(math.prod(each.shape) == 1 for each in given))
    arrays = where(lambda given: any(math.prod(each.shape) > 1 for each in given))
    vectors = arrays & where(lambda given: all(is_numeric(x) and _could_be_flat(x) for x in given))
    whole = where(lambda given: all(map(_could_be_int, given)))
    handles = where(lambda given: any(map(handle_parts, given)))
    logicals = where(lambda given: any(getattr(x, "class_name", "") == "logical" for x in given))
    mixed = [
        frozenset(some)
        for count in range(1, len(vectors))
        for some in combinations(sorted(vectors)[:_MOST_MIXED_VECTORS], count)
    ]
    none: frozenset[int] = frozenset()
    # A count is an int, and a label may be; but an array of floats may just happen to be whole.
    not_zero = where(lambda given: any(isinstance(x, Array) and x.data.any() for x in given))
    ints = [whole - arrays, whole - arrays | whole & vectors & not_zero, none, whole]
    ints += [whole - arrays | {at} for at in sorted(whole & arrays)]
    # So may a weight or a rate, beside a count.
    ints += [some for at in sorted(whole - arrays) for some in (whole - arrays - {at}, none | {at})]
    counts, floats = [1, 2][: 1 + bool(handles)], [False, True][: 1 + bool(logicals)]
    for flats in ([vectors, none], mixed):
        choices = product([none, scalars & arrays], ints, floats, counts, flats)
        for boxed, as_ints, as_floats, outputs, flat in dict.fromkeys(choices):
            yield Style(False, vectors, flat, as_ints, boxed, outputs, as_floats)


class Converter:
    """Makes arguments. A handle's .m code runs in translation, from the `folders` given."""

    def __init__(self, style: Style, folders: Sequence[str]) -> None:
        self._style = style
        self._session = Session.restarted(folders)
        self._vector_shape = (-1, 1)

    def arguments(self, call: Call) -> list[object]:
        style = self._style
        if style.octave_values:
            return list(map(self._octave, call.arguments))
        flattened = [each.shape for at, each in enumerate(call.arguments) if at in style.flat]
        if flattened and flattened[0][1] > 1:
            self._vector_shape = (1, -1)
        return [
            self._plain(each, at in style.flat, at in style.ints, at in style.boxed)
            for at, each in enumerate(call.arguments)
        ]

    def _plain(
        self, value: Description, flat: bool, as_int: bool = False, boxed: bool = False
    ) -> object:
        def inner(item: Description) -> object:
            is_count = bool(self._style.ints) and item.shape == (1, 1) and _could_be_int(item)
            return self._plain(item, self._style.flat == self._style.vectors, is_count)

        if handle_parts(value):
            return self._callable(self._octave(value))
        match value:
            case Array(class_name="char"):
                rows = [text_from(row.tobytes()) for row in value.data]
                return rows if len(rows) > 1 else "".join(rows)
            case Array():
                as_float = self._style.logicals_as_floats and value.class_name == "logical"
                dtype = int if as_int else float if as_float else value.data.dtype
                data = value.data.astype(dtype, order="C")
                if data.size == 1 and not boxed:
                    return (
                        data.item() if value.class_name in ("double", "logical") else data.flat[0]
                    )
                return data.ravel() if flat and _could_be_flat(value) else data
            case SparseArray():
                return _scipy(value)
            case CellArray():
                listed = list(map(inner, value.items))
                return (
                    listed
                    if is_vector(value.shape) or not listed
                    else object_array(listed, value.shape)
                )
            case StructArray():
                records = [
                    {name: inner(each[k]) for name, each in value.fields.items()}
                    for k in range(math.prod(value.shape))
                ]
                return records[0] if len(records) == 1 else records
        keys, contents = (map(inner, items(each)) for each in _map_parts(value))
        return dict(zip(keys, contents, strict=True))

    def _callable(self, handle: object) -> Callable[..., object]:
        assert callable(handle)

        def inward(data: object) -> object:
            if isinstance(data, np.ndarray) and data.ndim == 1:
                data = data.reshape(self._vector_shape)
            return values.wrap(data)

        def call(*arguments: object, nargout: int = self._style.handle_outputs) -> object:
            try:
                result = run_guarded(lambda: handle(*map(inward, arguments), nargout=nargout))
            except values.OctaveError as error:
                if error.identifier in ("pyoctlike:unsupported", "Octave:undefined-function"):
                    raise NotPortable(
                        f"its function argument needs Octave: {error.message}"
                    ) from None
                raise
            flat = self._style.flat == self._style.vectors
            if isinstance(result, tuple):
                return tuple(self._plain(describe(each), flat) for each in result)
            return self._plain(describe(result), flat)

        return call

    def _octave(self, value: Description) -> object:
        if handle := handle_parts(value):
            text, captured = handle
            return self._apply(f"@({', '.join(captured)}) {text}", *captured.values())
        match value:
            case Array(class_name="char"):
                return values.Text.of(value.data.copy(order="F"))
            case Array():
                return values.from_array(value.data.copy(order="F"))
            case SparseArray():
                return values.wrap(_scipy(value))
            case CellArray():
                return values.Cell(list(map(self._octave, value.items)), value.shape)
            case StructArray() if value.fields:
                pairs = [(describe(k), CellArray(value.shape, v)) for k, v in value.fields.items()]
                return self._apply("@struct", *(part for pair in pairs for part in pair))
            case StructArray():
                return self._apply(f"@() repmat(struct(), {list(value.shape)})")
        return self._apply(
            "@(k, v) containers.Map(k, v, 'UniformValues', false)", *_map_parts(value)
        )

    def _apply(self, code: str, *arguments: Description) -> object:
        given = list(map(self._octave, arguments))
        try:
            self._session.run(f"pyoctlike_maker = {code};")
            maker = self._session.variables()["pyoctlike_maker"]
            assert callable(maker)
            return run_guarded(lambda: maker(*given))
        except values.OctaveError as error:
            raise NotPortable(f"an argument cannot be made in Python: {error.message}") from None


def other_vectors(style: Style) -> Style | None:
    """The same with columns for flat vectors, or the reverse."""
    if not style.vectors or style.flat not in (style.vectors, frozenset()):
        return None
    return replace(style, flat=style.vectors - style.flat)


def _names(function: MFunction, positions: frozenset[int]) -> str:
    return " and ".join(map(function.parameter, sorted(positions)))


def _could_be_flat(value: Description) -> bool:
    return is_vector(value.shape) or value.shape == (0, 0)


def _could_be_int(value: Description) -> bool:
    if not isinstance(value, Array) or value.class_name != "double" or not value.data.size:
        return False
    # The first few settle it for most large arrays.
    parts = value.data.flat[:50], value.data
    return all(is_whole(each) and np.abs(each).max() < _LARGEST_COUNT for each in parts)


def _map_parts(value: Object) -> list[Description]:
    if value.class_name != "containers.Map":
        raise NotPortable(f"a value of class {value.class_name} cannot be handed over")
    return [value.properties["keys"], value.properties["values"]]


def _scipy(value: SparseArray) -> object:
    from scipy.sparse import csc_array

    subscripts = np.unravel_index(value.positions, value.shape, order="F")
    return csc_array((value.data.copy(), subscripts), shape=value.shape)
