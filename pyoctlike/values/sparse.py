"""Sparse matrices and their operators. Importing this module imports SciPy.

A sparse value's `.array` is a csc_array of doubles, complex doubles or bools, with sorted
indices and no stored zeros. It is never written into, so values share it freely.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from sys import getrefcount
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.values import linear, operators, sparse_indexing, sparse_linear
from pyoctlike.values import sparse_kernels as kernels
from pyoctlike.values.array_types import Elements, Integers
from pyoctlike.values.base import SOLE_ARRAY, Method, Value, new
from pyoctlike.values.classes import Sparse, class_of, full_value, numbers, shape_of, type_name
from pyoctlike.values.concatenation import concatenate
from pyoctlike.values.conversion import from_array, wrap
from pyoctlike.values.diagonals import diagonal_of
from pyoctlike.values.errors import OctaveError, nonconformant
from pyoctlike.values.matrix import DOUBLE, Diagonal, Matrix, Structured, Text
from pyoctlike.values.scalar import Scalar
from pyoctlike.values.sparse_edits import Block, Edits, small_block
from pyoctlike.values.sparse_kernels import pattern_of, with_data
from pyoctlike.values.typed_scalar import COMPLEX, Element

_SIZE_ERRORS = {
    **{"+": "operator +", "-": "operator -", ".*": "product", "./": "quotient"},
    **{".^": "operator .^", "&": "mx_el_and", "|": "mx_el_or", "==": "mx_el_eq"},
    **{"!=": "mx_el_ne", "<": "mx_el_lt", "<=": "mx_el_le", ">": "mx_el_gt", ">=": "mx_el_ge"},
}
_ZERO = from_array(np.zeros((1, 1)))
# Above this many elements, SciPy reads a block sooner than Python does.
_FEW_READS = 100
_STORED = {"b": np.dtype(np.bool_), "c": COMPLEX}


def _operator(symbol: str) -> tuple[Method, Method]:
    def forward(self: SparseMatrix, other: object) -> Any:
        result = _ordinary(symbol, self, other)
        return operators.binary(symbol, self, other) if result is None else result

    def reflected(self: SparseMatrix, other: object) -> Any:
        result = _ordinary(symbol, other, self)
        return operators.binary(symbol, other, self) if result is None else result

    return forward, reflected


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
    def of(cls, array: sparse.csc_array) -> SparseMatrix:
        value = new(cls)
        value.array, value._detail = array, None
        return value

    @classmethod
    def _from(cls, source: Edits | Block) -> SparseMatrix:
        value = new(cls)
        value._detail = source
        return value

    @property
    def shape(self) -> tuple[int, int]:
        detail = self._detail
        return detail.base.shape if type(detail) is Edits else self.array.shape

    def copy(self) -> SparseMatrix:
        detail = self._detail
        if type(detail) is Edits or type(detail) is np.ndarray:
            return self._from(detail)
        twin = SparseMatrix.of(self.array)
        twin._detail = detail
        return twin

    def _edits(self) -> Edits | None:
        detail = self._detail
        if type(detail) is Edits:
            return detail
        array = self.array
        return Edits(array, {}, self._detail) if array.dtype == DOUBLE else None

    def __add__(self, other: object) -> Any:
        block = self._detail
        if type(block) is np.ndarray:
            if type(other) is float and block.size == 1:
                return Scalar(block.item() + other)
            if type(other) is Matrix and other.array.dtype is DOUBLE:
                if other.array.shape == block.shape:
                    return from_array(block + other.array)
        return self._plus(other)

    _plus, __radd__ = _operator("+")
    __sub__, __rsub__ = _operator("-")
    __mul__, __rmul__ = _operator(".*")
    _times, __rmatmul__ = _operator("*")

    def __matmul__(self, other: object) -> Any:
        if type(other) is Matrix:
            array, full = self.array, other.array
            rows, inner = array.shape
            if full.dtype is DOUBLE and full.shape == (inner, 1) and inner > 1 < rows:
                if array.data.dtype is DOUBLE:
                    result = new(Matrix)
                    result.array = kernels.times_full(array, full)
                    return result
        return self._times(other)

    def _transpose_times(self, other: object, symbol: str) -> Any:
        array = self.array
        if type(other) is Matrix and array.data.dtype is DOUBLE and _is_plain(full := other.array):
            if len(full) == array.shape[0] > 1:
                return from_array(kernels.transpose_times_full(array, full))
        return self._unary(symbol) @ other

    @property
    def T(self) -> Any:
        return self._unary(".'")

    @property
    def H(self) -> Any:
        return self._unary("'")

    def __neg__(self) -> Any:
        return self._unary("-")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(kernels.to_full(self.array), dtype)

    def _full(self) -> Value:
        array = self.array
        if array.shape == (1, 1) and len(array.data):
            return from_array(array.data.reshape(1, 1))
        return from_array(kernels.to_full(array))

    def __float__(self) -> float:
        return float(self._full())  # type: ignore[arg-type]

    def __getitem__(self, key: object) -> Any:
        if self._detail is None and (place := sparse_indexing.plain_place(self.array, key)):
            return _narrowed(sparse_indexing.element(self.array, *place))
        block = small_block(key, self.shape)
        if block and (block[0][1:] or block[1][1:] or type(self._detail) is Edits):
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
        if type(self._detail) is not Edits or getrefcount(self._detail) > SOLE_ARRAY:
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
        if (result := _ordinary(symbol, left, right)) is not None:
            return result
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
            flipped = kernels.transposed(self.array)
            if symbol == "'" and flipped.data.dtype.kind == "c":
                np.conjugate(flipped.data, flipped.data)
            return SparseMatrix.of(flipped)
        if symbol == "-":
            array = floats(self)
            return _narrowed(with_data(array, -array.data))
        return map_elements(lambda part: operators.unary(symbol, part), self)

    @staticmethod
    def _concatenate(axis: int, parts: Sequence[Value]) -> Value:
        for part in parts:
            if type(part) is not SparseMatrix and class_of(part) not in ("double", "logical"):
                types = f"'sparse matrix' by '{type_name(part)}'"
                raise OctaveError(f"concatenation operator not implemented for {types} operations")
        kept = [part.array for part in parts if sum(part.array.shape) > 1]
        if axis < 2 and all(
            a.ndim == 2 and a.shape[1 - axis] == kept[0].shape[1 - axis] for a in kept
        ):
            dtype = reduce(np.promote_types, [part.array.dtype for part in parts])
            blocks = [kernels.stored_as(array, dtype) for array in kept]
            if len(blocks) == 1:
                return _narrowed(blocks[0])
            if blocks:
                return _narrowed((kernels.side_by_side if axis else kernels.stacked)(blocks))
        # The general route knows the rules for empty parts, and the words for a mismatch.
        outlines = [from_array(np.broadcast_to(False, part.array.shape)) for part in parts]
        shape = concatenate(axis, outlines).array.shape
        if len(shape) > 2:
            raise OctaveError("cat: invalid dimension for sparse concatenation")
        return all_zeros(shape) if 0 in shape else parts[0]


_ALWAYS_FIT = {SparseMatrix, Scalar}


def _is_plain(full: Elements) -> bool:
    return (full.dtype is DOUBLE or full.dtype is COMPLEX) and full.ndim == 2


def _ordinary(symbol: str, left: Any, right: Any) -> Value | None:
    """Sums and products that need none of the rules for classes, numbers and wrong sizes."""
    if type(left) is not SparseMatrix:
        if type(left) is float or type(left) is Scalar:
            if symbol in ("+", "-") and (number := _only_double(right)) is not None:
                return Scalar(left.real + number if symbol == "+" else left.real - number)
            return _scaled(np.multiply, right, left.real) if symbol in ("*", ".*") else None
        if type(left) is Element and left._detail[1] is COMPLEX and symbol in ("*", ".*"):
            return (
                map_stored(partial(operators.binary, ".*", left), right)
                if not _is_one(right)
                else None
            )
        if symbol == "*" and type(left) is Matrix and _is_plain(left.array):
            if left.array.shape[1] == right.array.shape[0] > 1:
                return _product(left.array, floats(right))
    elif type(right) is SparseMatrix:
        a, b = floats(left), floats(right)
        if symbol == "*":
            return _product(a, b) if a.shape[1] == b.shape[0] > 1 else None
        if symbol in ("+", "-") and a.shape == b.shape != (1, 1):
            return _narrowed(kernels.elementwise(symbol, a, b))
    elif type(right) is float or type(right) is Scalar:
        if symbol in ("*", ".*", "/", "./"):
            return _scaled(np.multiply if symbol[-1] == "*" else np.divide, left, right.real)
    elif symbol == "*" and type(right) is Matrix and _is_plain(right.array):
        if left.array.shape[1] == len(right.array) > 1:
            return _product(floats(left), right.array)
    return None


def _only_double(matrix: SparseMatrix) -> float | None:
    data = matrix.array.data
    if matrix.array.shape != (1, 1) or data.dtype is not DOUBLE:
        return None
    return data.item() if len(data) else 0.0


def _scaled(compute: np.ufunc, matrix: SparseMatrix, number: float) -> Value | None:
    array = matrix.array
    if array.data.dtype is not DOUBLE or array.shape == (1, 1):
        return None
    return finished(with_data(array, compute(array.data, number)))


def _product(a: Any, b: Any) -> Value:
    if type(b) is np.ndarray:
        return from_array(kernels.times_full(a, b))
    if type(a) is np.ndarray:
        return from_array(kernels.transpose_times_full(b, a.T).T)
    return _narrowed(kernels.product(a, b))


def _narrowed(array: Any) -> SparseMatrix:
    data = array.data
    if data.dtype.kind == "c" and not np.count_nonzero(data.imag):
        array = with_data(array, data.real.copy())
    value = new(SparseMatrix)
    value.array, value._detail = array, None
    return value


def finished(matrix: Any) -> SparseMatrix:
    """The value for an ndarray, or for a csc_array whose indices are sorted and distinct."""
    array = kernels.stored_as(matrix, _STORED.get(matrix.dtype.kind, DOUBLE))
    if np.count_nonzero(array.data) < len(array.data):
        array = kernels.kept_entries(array, array.data != 0)
    return _narrowed(array)


def adopt(matrix: Any) -> SparseMatrix:
    """The value for an ndarray, or for a SciPy matrix that nothing else uses."""
    if type(matrix) is not np.ndarray or matrix.ndim != 2:
        dtype = _STORED.get(matrix.dtype.kind, DOUBLE)
        if type(matrix) is not sparse.csc_array or matrix.dtype != dtype:
            matrix = sparse.csc_array(matrix, dtype=dtype)
        matrix.sum_duplicates()
    return finished(matrix)


def all_zeros(shape: tuple[int, ...]) -> SparseMatrix:
    return SparseMatrix.of(kernels.from_rising(np.zeros(0, np.intp), np.zeros(0), shape))


def from_entries(
    data: Elements, rows: Integers, columns: Integers, shape: tuple[int, ...]
) -> SparseMatrix:
    """The value with these entries, all within bounds. Those in one place are added."""
    return finished(kernels.from_triplets(data, rows, columns, shape))


def from_scipy(matrix: Any) -> SparseMatrix:
    """The value for any SciPy sparse matrix, which is copied."""
    return adopt(matrix.copy())


def to_sparse(value: Value) -> SparseMatrix:
    if isinstance(value, SparseMatrix):
        return value
    if type(value) is Diagonal:
        entries, places = diagonal_of(value), np.arange(min(value.shape))
        return from_entries(entries, places, places, value.shape)
    array = value.array if value.array.dtype.kind == "b" else numbers(value)
    return adopt(array.reshape(len(array), -1, order="F") if array.ndim > 2 else array)


def reshaped(value: Value, shape: tuple[int, int]) -> SparseMatrix:
    array: sparse.csc_array = value.array
    return _narrowed(kernels.from_rising(sparse_indexing.positions(array), array.data, shape))


def floats(value: Value) -> Any:
    """The array to compute with, sparse or full: logicals become doubles."""
    if not isinstance(value, Sparse):
        return numbers(value)
    array = value.array
    return with_data(array, array.data * 1.0) if array.data.dtype.kind == "b" else array


def map_stored(function: Callable[[Value], Value], matrix: Value) -> Value:
    """`function` of the column of nonzeros, put in their places."""
    array: sparse.csc_array = matrix.array
    data = function(from_array(array.data[:, None])).array.ravel()
    return finished(with_data(array, data))


def map_elements(function: Callable[[Value], Value], matrix: Value) -> Value:
    """An elementwise function; it sees the zeros only if it changes them."""
    if function(_ZERO).array.item():
        return to_sparse(function(full_value(matrix)))
    return map_stored(function, matrix)


def combine(function: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    """An elementwise function of two operands of one size, or of one and a number."""
    if _is_one(right) and isinstance(left, Sparse):
        return map_elements(lambda part: function(part, full_value(right)), left)
    if _is_one(left) and isinstance(right, Sparse):
        return map_elements(lambda part: function(full_value(left), part), right)
    if type(left) is not type(right) or function(_ZERO, _ZERO).array.item():
        return to_sparse(function(full_value(left), full_value(right)))
    either = kernels.elementwise("+", *(pattern_of(each.array) for each in (left, right)))
    places = sparse_indexing.positions(either)
    a, b = (from_array(sparse_indexing.values_at(x.array, places)[:, None]) for x in (left, right))
    return finished(with_data(either, function(a, b).array.ravel()))


def _is_one(value: Value) -> bool:
    return shape_of(value) == (1, 1)


def _check_class(symbol: str, left: Value, right: Value) -> None:
    if type(left) in _ALWAYS_FIT and type(right) in _ALWAYS_FIT:
        return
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
            return _narrowed(kernels.elementwise(symbol, floats(left), floats(right)))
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
            return adopt(np.where(kernels.to_full(left.array) == 0, 1, result))
    return combine(compute, left, right)


def _product_of_elements(left: Value, right: Value) -> Value:
    if not isinstance(left, Sparse):
        left, right = right, left
    a, b = floats(left), floats(right)
    if isinstance(right, Sparse):
        if linear.is_finite(a.data) and linear.is_finite(b.data):
            return _narrowed(kernels.elementwise(".*", a, b))
        factors = sparse_indexing.values_at(b, sparse_indexing.positions(a))
        return finished(with_data(a, np.where(factors == 0, 0, a.data * factors)))
    if not linear.is_finite(b):
        return adopt(kernels.to_full(a) * b)
    factors = b[a.indices, sparse_indexing.columns_of(a)]
    return finished(with_data(a, a.data * factors))


def _result(array: Any) -> Value:
    return adopt(array) if sparse.issparse(array) else from_array(array)


def _matrix_operation(symbol: str, left: Value, right: Value) -> Value:
    a, b = floats(_structured_as_sparse(left)), floats(_structured_as_sparse(right))
    inner = {"*": (1, 0), "/": (1, 1), "\\": (0, 0)}[symbol]
    if a.ndim > 2 or b.ndim > 2 or a.shape[inner[0]] != b.shape[inner[1]]:
        raise nonconformant(f"operator {symbol}", a.shape, b.shape)
    if symbol == "*":
        return _product(a, b)
    divisor = left if symbol == "\\" else right
    if type(divisor) is Diagonal:
        entries, (rows, columns) = diagonal_of(divisor), divisor.shape
        if divisor is left:
            return adopt(sparse_linear.solve_diagonal(entries, columns, b))
        return adopt(sparse_linear.solve_diagonal(entries, rows, a.T).T)
    return _result(sparse_linear.solve(a, b) if symbol == "\\" else sparse_linear.solve(b.T, a.T).T)


def _power(base: Value, exponent: Value) -> Value:
    count = full_value(exponent).array.item() if _is_one(exponent) else 0.5
    if not isinstance(base, Sparse) or count.imag or not float(count.real).is_integer():
        return operators.binary("^", full_value(base), full_value(exponent))
    return adopt(sparse_linear.power(floats(base), int(count.real)))
