"""Where oct2py's conventions for values are not those of `mfiles`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike import values
from pyoctlike.interop.exchange import Exchange
from pyoctlike.interop.marked_values import Marks
from pyoctlike.oct2py.containers import Cell, Struct, StructArray
from pyoctlike.oct2py.engine import ConversionError
from pyoctlike.oct2py.settings import Oct2PySettings
from pyoctlike.values import Matrix, Scalar, Sparse, Text, Value, elements, field_names, full_value
from pyoctlike.values.containers import object_array
from pyoctlike.values.conversion import is_numeric_list

_SEQUENCES = (list, set, frozenset)


class Reference:
    """Stands in Python for something that stays in Octave."""

    __slots__ = ()

    def _octave_value(self) -> Value:
        raise NotImplementedError


class Conversion(Exchange):
    """A session keeps what it is given, so arrays are copied on the way in."""

    __slots__ = ("_settings",)

    def __init__(self, as_reference: Callable[[Value], object], settings: Oct2PySettings) -> None:
        super().__init__(as_reference)
        self._settings = settings

    def _for_callback(self) -> Exchange:
        return self

    def inward(self, data: object) -> Value:
        if type(data) is float:
            return Scalar(data)
        if data is None:
            return Scalar(math.nan)
        if isinstance(data, Reference):
            return data._octave_value()
        if isinstance(data, bytearray):
            return values.from_array(np.array(data, np.uint8, ndmin=2))
        if isinstance(data, np.integer) and not isinstance(data, np.timedelta64):
            return values.from_array(np.array(data, ndmin=2))
        if isinstance(data, _SEQUENCES) and _is_matrix(listed := _as_lists(data)):
            return self._array_in(np.array(listed), Marks())
        if isinstance(data, (*_SEQUENCES, tuple)):
            return values.Cell(map(self.inward, data), self._vector_shape(len(data)))
        if hasattr(data, "tocsc"):
            data = _as_doubles(data)
        try:
            return super().inward(data)
        except (TypeError, ValueError) as error:
            raise ConversionError(str(error)) from None

    def _vector_shape(self, length: int) -> tuple[int, int]:
        if not length:
            return (0, 0)
        return (1, length) if self._settings.oned_as == "row" else (length, 1)

    def _array_in(self, array: NDArray[Any], marks: Marks) -> Value:
        kind = array.dtype.kind
        if kind not in "US" and array.ndim == 1:
            array = array.reshape(self._vector_shape(array.size))
        if kind in "mM":
            array = np.where(np.isnat(array), math.nan, array.astype(float))
        elif kind in "iu" and self._settings.convert_to_float:
            array = array.astype(float)
        elif kind in "biufc":
            array = array.copy("K")
        return super()._array_in(array, marks._replace(keeps_class=array.dtype.kind == "i"))

    def outward(self, value: Value) -> Any:
        if type(value) is Scalar and not self._settings.keep_matlab_shapes:
            return value.real
        if isinstance(value, Text):
            text = super().outward(value)
            return str(text) if isinstance(text, str) else np.asarray(text)
        if isinstance(value, Sparse):
            return super().outward(value)
        if isinstance(value, Scalar | Matrix):
            return self._array_out(full_value(value).array)
        if isinstance(value, values.Cell):
            items = list(map(self.outward, elements(value)))
            return object_array(items, value.array.shape).view(Cell)
        if isinstance(value, values.Struct):
            return self._struct_out(value)
        return self._as_callable(value)  # type: ignore[arg-type]

    def _array_out(self, array: NDArray[Any]) -> object:
        if array.shape == (0, 0):
            return []
        array = array.astype(np.uint8 if array.dtype == bool else array.dtype)
        return array.item() if array.size == 1 and not self._settings.keep_matlab_shapes else array

    def _struct_out(self, struct: values.Struct) -> Struct | StructArray:
        records, shape = elements(struct), struct.array.shape
        if len(records) == 1:
            return Struct({name: self.outward(each) for name, each in records[0].items()})
        array = np.empty(shape, [(name, object) for name in field_names(struct)])
        for name in field_names(struct):
            array[name] = object_array([self.outward(each[name]) for each in records], shape)
        is_flat = shape[1:] == (1,) and not self._settings.keep_matlab_shapes
        return StructArray(array[:, 0] if is_flat else array)


def _as_doubles(sparse: Any) -> object:
    matrix = sparse.reshape(1, -1) if sparse.ndim == 1 else sparse
    return matrix.tocsc().astype(np.result_type(matrix.dtype, float))


def _is_matrix(items: list[object]) -> bool:
    """A NumPy number that is no Python number keeps its class, and so makes the list a cell."""
    return is_numeric_list(items) and all(
        _is_matrix(each) if isinstance(each, list) else isinstance(each, int | float | complex)
        for each in items
    )


def _as_lists(items: list[object] | set[object] | frozenset[object]) -> list[object]:
    return [_as_lists(each) if isinstance(each, _SEQUENCES) else each for each in items]
