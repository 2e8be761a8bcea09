"""Sparse matrices and their operators. Importing this module imports SciPy.

A sparse value's `.array` is a csc_array of doubles, complex doubles or bools, with sorted
indices and no stored zeros. It is never written into, so values share it freely.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from sys import getrefcount
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.values import linear, operators, sparse_indexing, sparse_linear
from pyoctlike.values.array_types import Elements
from pyoctlike.values.base import SOLE_ARRAY, Value, new
from pyoctlike.values.classes import Sparse, class_of, full_value, numbers, shape_of, type_name
from pyoctlike.values.concatenation import concatenate
from pyoctlike.values.conversion import from_array, wrap
from pyoctlike.values.diagonals import diagonal_of
from pyoctlike.values.errors import OctaveError, nonconformant
from pyoctlike.values.matrix import DOUBLE, Diagonal, Matrix, Structured, Text
from pyoctlike.values.scalar import Scalar
from pyoctlike.values.sparse_edits import Block, Edits, small_block

_SIZE_ERRORS = {
    **{"+": "operator +", "-": "operator -", ".*": "product", "./": "quotient"},
    **{".^": "operator .^", "&": "mx_el_and", "|": "mx_el_or", "==": "mx_el_eq"},
    **{"!=": "mx_el_ne", "<": "mx_el_lt", "<=": "mx_el_le", ">": "mx_el_gt", ">=": "mx_el_ge"},
}
_ZERO = from_array(np.zeros((1, 1)))
_FEW = 500
# Above this many elements, SciPy reads a block sooner than Python does.
_FEW_READS = 100
_all_zeros = lru_cache(maxsize=16)(sparse.csc_array)


class SparseMatrix(Sparse):
    """A matrix that stores only its nonzeros.

    `_detail` is the room asked for, if any. Or else `array` has not been built yet, and `_detail`
    is what it will be built from: `Edits`, or a small block in full.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> sparse.csc_array:
        if name != "array":
            raise AttributeError(name=name, obj=self)
        if type(self._detail) is Edits:
            self.array, self._detail = self._detail.applied(), self._detail.room
        else:
            self.array, self._detail = adopt(self._detail).array, None
        return self.array

    @classmethod
    def _from(cls, source: Edits | Block) -> SparseMatrix:
        value = new(cls)
        value._detail = source
        return value

    @property
    def shape(self) -> tuple[int, int]:
        detail = getattr(self, "_detail", None)
        return detail.base.shape if type(detail) is Edits else self.array.shape

    def copy(self) -> SparseMatrix:
        detail = getattr(self, "_detail", None)
        if type(detail) is Edits or type(detail) is np.ndarray:
            return self._from(detail)
        twin = SparseMatrix.of(self.array)
        twin._detail = detail
        return twin

    def _edits(self) -> Edits | None:
        detail = getattr(self, "_detail", None)
        if type(detail) is Edits:
            return detail
        array = self.array
        return Edits(array, {}, getattr(self, "_detail", None)) if array.dtype == DOUBLE else None

    def __add__(self, other: object) -> Any:
        block = getattr(self, "_detail", None)
        if type(block) is np.ndarray:
            if type(other) is float and block.size == 1:
                return Scalar(block.item() + other)
            if type(other) is Matrix and other.array.dtype is DOUBLE:
                if other.array.shape == block.shape:
                    return from_array(block + other.array)
        return operators.binary("+", self, other)

    def __matmul__(self, other: object) -> Any:
        array = self.array
        if type(other) is Matrix and other.array.dtype is DOUBLE and array.dtype == DOUBLE:
            if other.array.shape == (array.shape[1], 1) and array.shape[1] > 1:
                return from_array((array @ other.array.ravel())[:, None])
        return operators.binary("*", self, other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(self.array.toarray(), dtype)

    def _full(self) -> Value:
        # SciPy's conversion is slow for the single elements that loops read.
        if self.array.shape == (1, 1) and len(self.array.data):
            return from_array(self.array.data.reshape(1, 1))
        return super()._full()

    def __float__(self) -> float:
        return float(self._full())  # type: ignore[arg-type]

    def __getitem__(self, key: object) -> Any:
        block = small_block(key, self.shape)
        if block and (block[0][1:] or block[1][1:] or type(getattr(self, "_detail", 0)) is Edits):
            if len(block[0]) * len(block[1]) <= _FEW_READS and (edits := self._edits()):
                return self._from(edits.read(*block))
        return _narrowed(sparse_indexing.read(self, key))

    def _put_off(self, key: object, value: object) -> bool:
        """Notes a write of doubles to a small block, to be made when the whole is next needed."""
        block = small_block(key, self.shape)
        if block is None:
            return False
        shape = len(block[0]), len(block[1])
        if type(value) is float or type(value) is Scalar:
            numbers = [value.real] * (shape[0] * shape[1])
        elif type(value) is Matrix and value.array.dtype is DOUBLE and value.array.shape == shape:
            numbers = value.array.ravel("F").tolist()
        else:
            return False
        if (
            type(getattr(self, "_detail", None)) is not Edits
            or getrefcount(self._detail) > SOLE_ARRAY
        ):
            # Edits that a copy has too are made first, so that new ones are ours alone.
            if self.array.dtype != DOUBLE:
                return False
            self._detail = self._edits()
            del self.array
        self._detail.write(*block, numbers)
        return True

    def __setitem__(self, key: object, value: object) -> None:
        if self._put_off(key, value):
            return
        value = wrap(value)
        if class_of(value) == "single":
            value = from_array(value.array.astype(np.result_type(value.array.dtype, np.float64)))
        _check_class("=", self, value)
        source = value.array.astype(float) if isinstance(value, Text) else value.array
        self.array = _narrowed(sparse_indexing.assigned(self, key, source)).array

    def __delitem__(self, key: object) -> None:
        self.array = _narrowed(sparse_indexing.without(self, key)).array

    @staticmethod
    def _binary(symbol: str, left: Value, right: Value) -> Value:
        if symbol in "+-" and Scalar in (type(left), type(right)):
            return operators.binary(symbol, full_value(left), full_value(right))
        _check_class(symbol, left, right)
        if symbol == ".\\" or (symbol == "\\" and _is_one(left)):
            return _elementwise("./", right, left)
        if symbol == "*" and (_is_one(left) or _is_one(right)):
            symbol = ".*"
        elif symbol == "/" and _is_one(right):
            symbol = "./"
        elif symbol == "^" and _is_one(left) and _is_one(right):
            symbol = ".^"
        if symbol in _SIZE_ERRORS:
            return _elementwise(symbol, left, right)
        return _power(left, right) if symbol == "^" else _matrix_operation(symbol, left, right)

    def _unary(self, symbol: str) -> Value:
        if symbol[-1] == "'":
            flipped = self.array.T.tocsc()
            is_conjugated = symbol == "'" and flipped.dtype.kind == "c"
            return SparseMatrix.of(flipped.conj() if is_conjugated else flipped)
        return map_elements(lambda part: operators.unary(symbol, part), self)

    @staticmethod
    def _concatenate(axis: int, parts: Sequence[Value]) -> Value:
        for part in parts:
            if class_of(part) not in ("double", "logical"):
                types = f"'sparse matrix' by '{type_name(part)}'"
                raise OctaveError(f"concatenation operator not implemented for {types} operations")
        kept = [part.array for part in parts if sum(part.array.shape) > 1]
        if axis < 2 and all(
            a.ndim == 2 and a.shape[1 - axis] == kept[0].shape[1 - axis] for a in kept
        ):
            dtype = np.result_type(*(part.array.dtype for part in parts))
            blocks = [sparse.csc_array(array, dtype=dtype) for array in kept]
            if blocks:
                return adopt((sparse.hstack if axis else sparse.vstack)(blocks, format="csc"))
        # The general route knows the rules for empty parts, and the words for a mismatch.
        outlines = [from_array(np.broadcast_to(False, part.array.shape)) for part in parts]
        shape = concatenate(axis, outlines).array.shape
        if len(shape) > 2:
            raise OctaveError("cat: invalid dimension for sparse concatenation")
        return adopt(sparse.csc_array(shape)) if 0 in shape else parts[0]


def _narrowed(array: Any) -> SparseMatrix:
    if array.dtype.kind == "c" and not array.data.imag.any():
        array = sparse_indexing.with_data(array, array.data.real.copy())
    return SparseMatrix.of(array)


def adopt(matrix: Any) -> SparseMatrix:
    """The value for an ndarray, or for a SciPy matrix that nothing else uses."""
    dtype = {"b": np.bool_, "c": np.complex128}.get(matrix.dtype.kind, np.float64)
    if type(matrix) is not sparse.csc_array or matrix.dtype != dtype:
        matrix = sparse.csc_array(matrix, dtype=dtype)
    matrix.sum_duplicates()
    if not matrix.data.all():
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return _narrowed(matrix)


def from_entries(
    data: Elements, rows: object, columns: object, shape: tuple[int, ...]
) -> SparseMatrix:
    """The value with these entries, of which those in one place are added."""
    if 0 < len(data) <= _FEW >= max(shape) and data.dtype == np.float64:
        # SciPy's checks take many times longer than sorting a few entries.
        places = np.asarray(columns) * shape[0] + rows
        order = places.argsort()
        places = places[order]
        if np.count_nonzero(data) == len(data) and not np.count_nonzero(places[1:] == places[:-1]):
            matrix = sparse_indexing.with_data(_all_zeros(shape), data[order])
            matrix.indices = (places % shape[0]).astype(np.int32)
            matrix.indptr = places.searchsorted(np.arange(shape[1] + 1) * shape[0]).astype(np.int32)
            return SparseMatrix.of(matrix)
    return adopt(sparse.csc_array((data, (rows, columns)), shape))


def from_scipy(matrix: Any) -> SparseMatrix:
    """The value for any SciPy sparse matrix, which is copied."""
    return adopt(matrix.copy())


def to_sparse(value: Value) -> SparseMatrix:
    if isinstance(value, SparseMatrix):
        return value
    if type(value) is Diagonal:
        entries, places = diagonal_of(value), np.arange(min(value.shape))
        return adopt(sparse.csc_array((entries, (places, places)), value.shape))
    array = value.array if value.array.dtype.kind == "b" else numbers(value)
    return adopt(array.reshape(len(array), -1, order="F") if array.ndim > 2 else array)


def floats(value: Value) -> Any:
    """The array to compute with, sparse or full: logicals become doubles."""
    if not isinstance(value, Sparse):
        return numbers(value)
    array = value.array
    return sparse_indexing.with_data(array, array.data * 1.0) if array.dtype.kind == "b" else array


def map_stored(function: Callable[[Value], Value], matrix: Value) -> Value:
    """`function` of the column of nonzeros, put in their places."""
    array: sparse.csc_array = matrix.array
    data = function(from_array(array.data[:, None])).array.ravel()
    return adopt(sparse_indexing.with_data(array, data))


def map_elements(function: Callable[[Value], Value], matrix: Value) -> Value:
    """An elementwise function; it sees the zeros only if it changes them."""
    if function(_ZERO).array.any():
        return to_sparse(function(full_value(matrix)))
    return map_stored(function, matrix)


def combine(function: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    """An elementwise function of two operands of one size, or of one and a number."""
    if _is_one(right) and isinstance(left, Sparse):
        return map_elements(lambda part: function(part, full_value(right)), left)
    if _is_one(left) and isinstance(right, Sparse):
        return map_elements(lambda part: function(full_value(left), part), right)
    if type(left) is not type(right) or function(_ZERO, _ZERO).array.any():
        return to_sparse(function(full_value(left), full_value(right)))
    either = left.array.astype(bool) + right.array.astype(bool)
    places = sparse_indexing.positions(either)
    a, b = (from_array(sparse_indexing.values_at(x.array, places)[:, None]) for x in (left, right))
    return adopt(sparse_indexing.with_data(either, function(a, b).array.ravel()))


def _is_one(value: Value) -> bool:
    return shape_of(value) == (1, 1)


def _check_class(symbol: str, left: Value, right: Value) -> None:
    if not {class_of(left), class_of(right)} <= {"double", "logical", "char"}:
        types = f"'{type_name(left)}' by '{type_name(right)}'"
        raise OctaveError(f"binary operator '{symbol}' not implemented for {types} operations")


def _structured_as_sparse(value: Value) -> Value:
    return to_sparse(value) if isinstance(value, Structured) else value


def _elementwise(symbol: str, left: Value, right: Value) -> Value:
    def compute(a: Value, b: Value) -> Value:
        return operators.binary(symbol, full_value(a), full_value(b))

    has_number = _is_one(left) or _is_one(right)
    if not has_number and shape_of(left) != shape_of(right):
        raise nonconformant(_SIZE_ERRORS[symbol], shape_of(left), shape_of(right))
    if symbol in "+-":
        left, right = _structured_as_sparse(left), _structured_as_sparse(right)
        if type(left) is not type(right):
            return compute(left, right)
        if not has_number:
            a, b = floats(left), floats(right)
            return adopt(a + b if symbol == "+" else a - b)
    elif symbol in (".*", "./", ".^"):
        # A number scales only the nonzeros, so that NaN and Inf leave the zeros be.
        if _is_one(right) and isinstance(left, Sparse):
            if symbol == ".^" and not full_value(right).array.real > 0:
                return compute(left, right)
            return map_stored(lambda part: compute(part, right), left)
        if _is_one(left) and isinstance(right, Sparse) and symbol == ".*":
            return map_stored(lambda part: compute(left, part), right)
        if has_number:
            return compute(left, right)
        if symbol == ".*":
            return _product_of_elements(left, right)
        if symbol == ".^" and isinstance(left, Sparse):
            # Octave takes each zero that is not stored to the power 0.
            result = compute(left, right).array
            return adopt(np.where(left.array.toarray() == 0, 1, result))
    return combine(compute, left, right)


def _product_of_elements(left: Value, right: Value) -> Value:
    if not isinstance(left, Sparse):
        left, right = right, left
    a, b = floats(left), floats(right)
    if isinstance(right, Sparse):
        if np.isfinite(a.data).all() and np.isfinite(b.data).all():
            return adopt(a.multiply(b))
        factors = sparse_indexing.values_at(b, sparse_indexing.positions(a))
        return adopt(sparse_indexing.with_data(a, np.where(factors == 0, 0, a.data * factors)))
    if not np.isfinite(b).all():
        return adopt(a.toarray() * b)
    factors = b[a.indices, sparse_indexing.columns_of(a)]
    return adopt(sparse_indexing.with_data(a, a.data * factors))


def _result(array: Any) -> Value:
    return adopt(array) if sparse.issparse(array) else from_array(array)


def _matrix_operation(symbol: str, left: Value, right: Value) -> Value:
    a, b = floats(_structured_as_sparse(left)), floats(_structured_as_sparse(right))
    inner = {"*": (1, 0), "/": (1, 1), "\\": (0, 0)}[symbol]
    if a.ndim > 2 or b.ndim > 2 or a.shape[inner[0]] != b.shape[inner[1]]:
        raise nonconformant(f"operator {symbol}", a.shape, b.shape)
    if symbol == "*":
        return _result(a @ b)
    divisor = left if symbol == "\\" else right
    if type(divisor) is Diagonal:
        return _divided_by_diagonal(symbol, a if divisor is right else b, divisor)
    return _result(sparse_linear.solve(a, b) if symbol == "\\" else sparse_linear.solve(b.T, a.T).T)


def _divided_by_diagonal(symbol: str, dividend: Any, divisor: Diagonal) -> Value:
    """The least-squares solution, in which a zero divisor gives zero."""
    entries = diagonal_of(divisor)
    # Rows are divided, and the result has a row for each of the divisor's columns.
    rows = (dividend if symbol == "\\" else dividend.T).tocoo()
    length = divisor.shape[symbol == "\\"]
    kept = np.isin(rows.row, np.flatnonzero(entries))
    places = rows.row[kept], rows.col[kept]
    solved = sparse.csc_array(
        (rows.data[kept] / entries[places[0]], places), (length, rows.shape[1])
    )
    return _result(solved if symbol == "\\" else solved.T)


def _power(base: Value, exponent: Value) -> Value:
    count = full_value(exponent).array.item() if _is_one(exponent) else 0.5
    if not isinstance(base, Sparse) or count.imag or not float(count.real).is_integer():
        return operators.binary("^", full_value(base), full_value(exponent))
    square, remaining = floats(base), abs(int(count.real))
    if square.shape[0] != square.shape[1]:
        raise linear.not_square_power()
    result = sparse.eye_array(square.shape[0], format="csc")
    if count.real < 0:
        square = sparse_linear.solve(square, result)
    while remaining:
        remaining, is_odd = divmod(remaining, 2)
        result = result @ square if is_odd else result
        square = square @ square if remaining else square
    return adopt(result)
