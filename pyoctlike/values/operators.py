"""The general route for each operator: any classes, any shapes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyoctlike.values import diagonals, integers, linear
from pyoctlike.values.array_types import Elements, Floats, Numbers
from pyoctlike.values.base import Array, Value
from pyoctlike.values.classes import (
    Sparse,
    aligned,
    cast,
    common_dtype,
    has_numbers,
    is_integer,
    logicals,
    numbers,
    saturate,
    shape_of,
    type_name,
)
from pyoctlike.values.containers import Cell, Object, Struct, ValueList
from pyoctlike.values.conversion import from_array, like, wrap
from pyoctlike.values.end_keyword import End, defer
from pyoctlike.values.errors import OctaveError, nonconformant
from pyoctlike.values.handles import Handle, same_function
from pyoctlike.values.instances import OPERATOR_METHODS, UNARY_METHODS, Instance, apply_operator
from pyoctlike.values.matrix import BOOL, DOUBLE, Diagonal, Matrix, Permutation, Text
from pyoctlike.values.ranges import Range, is_long
from pyoctlike.values.scalar import FALSE, REALS, TRUE, Logical, Scalar
from pyoctlike.values.typed_scalar import COMPLEX, Element

Computation = Callable[[Any, Any], Any]
_READY = {Element, Matrix, Scalar, Logical, Text}
_OPERANDS = (Matrix, Scalar, Sparse)


def _power(base: Any, exponent: Any) -> Any:
    if exponent.size == 1 and exponent.dtype.kind == "f":
        power = exponent.item()
        if power == 2:
            return base * base
        if power == 3 and base.size > 1:
            return base * base * base
        if power == -1:
            return 1 / base
        if base.dtype.kind == "c" and 100 <= power < 2**31 and power.is_integer():
            # NumPy multiplies only up to 100, and past that `1i ^ 100` would not be real.
            half = _power(base, exponent // 2)
            return half * half * (base if power % 2 else 1)
    if base.dtype.kind == "f" == exponent.dtype.kind and np.count_nonzero(negative := base < 0):
        if np.count_nonzero(negative & (exponent != np.floor(exponent))):
            base = base.astype(np.result_type(base.dtype, np.complex64))
    if base.dtype.kind == "f" and exponent.dtype.kind == "c":
        # A positive base has its own formula, in which an infinite size leaves the angle alone.
        size, angle = _plain_power(base, exponent.real), exponent.imag * np.log(base)
        return np.where(base > 0, _from_polar(size, angle), _complex_power(base, exponent))
    return (_complex_power if base.dtype.kind == "c" else _plain_power)(base, exponent)


def _complex_power(base: Floats, exponent: Floats) -> Floats:
    """NumPy's power, but for poles and infinities, where Octave goes by the polar form."""
    result = base**exponent
    if exponent.dtype.kind == "f" and not (np.isfinite(base).all() and np.isfinite(exponent).all()):
        size, angle = _plain_power(np.abs(base), exponent), exponent * np.angle(base)
        polar = np.where((base.imag == 0) & (base.real > 0), size, _from_polar(size, angle))
        is_fractional = exponent != np.floor(exponent)
        is_polar = ~np.isfinite(exponent) | (is_fractional & ~np.isfinite(base))
        result = np.where(is_polar, polar, result)
    if not base.all():
        result[(base == 0) & (exponent.real < 0)] = complex(np.inf, np.nan)
    return result


def _from_polar(size: Floats, angle: Floats) -> Floats:
    return _by_parts(np.multiply, np.exp(1j * angle), size)


def _plain_power(base: Floats, exponent: Floats) -> Floats:
    # float_power is the C library's pow, as Octave's is. NumPy's vector code for `**` differs in
    # the last bit, which is enough to send an iteration such as the course's SVM another way.
    return np.float_power(base, exponent) if base.dtype == np.float64 else base**exponent


def _ordering(compare: Computation) -> Computation:
    """Complex numbers are ordered by magnitude, then by angle."""

    def ordered(left: Numbers, right: Numbers) -> Any:
        if left.dtype.kind != "c" and right.dtype.kind != "c":
            return compare(left, right)
        a, b = np.abs(left), np.abs(right)
        return np.where(a == b, compare(_angle(left), _angle(right)), compare(a, b))

    return ordered


def _angle(array: Numbers) -> Floats:
    angle = np.angle(array) if array.dtype.kind == "c" else np.zeros(array.shape)
    return np.where(angle == -np.pi, np.pi, angle)


def _by_parts(compute: np.ufunc, left: Floats, right: Floats) -> Floats:
    """A real factor scales each part alone, so that `1i * Inf` does not meet `0 * Inf` twice."""
    if left.dtype is COMPLEX and right.dtype is DOUBLE and left.flags.c_contiguous:
        # Seen as doubles, a column of complex numbers has its two parts side by side.
        is_short_column = right.shape[1:] == (1,) == (left.shape[1:] or (1,)) and right.size < 200
        if is_short_column or (left.ndim and not right.ndim):
            parts = (left if left.ndim else left[None]).view(DOUBLE)
            return compute(parts, right, order="C").view(COMPLEX)
    real = compute(left.real, right)
    result = np.empty_like(real, dtype=np.promote_types(left.dtype, right.dtype))
    result.real, result.imag = real, compute(left.imag, right)
    return result


def _complex_product(left: Floats, right: Floats) -> Floats:
    # NumPy fuses a product with the sum, and then `z .* conj(z)` is not real.
    a, b, c, d = left.real, left.imag, right.real, right.imag
    real = a * c - b * d
    result = np.empty_like(real, dtype=np.promote_types(left.dtype, right.dtype))
    result.real, result.imag = real, a * d + b * c
    if np.count_nonzero(is_lost := real != real):
        # As in C, an infinite factor gives an infinite product, unless the other is zero.
        is_lost &= np.isnan(result.imag) & (np.isinf(left) | np.isinf(right))
        (a, b), (c, d) = _directions(left), _directions(right)
        np.copyto(result.real, np.inf * (a * c - b * d), where=is_lost)
        np.copyto(result.imag, np.inf * (a * d + b * c), where=is_lost)
    return result


def _directions(z: Floats) -> list[Floats]:
    """Its parts, with 0 for a NaN. Of an infinite number they are 1, -1 or 0."""
    return [
        np.where(np.isinf(z), np.copysign(np.isinf(part), part), np.where(part == part, part, 0))
        for part in (z.real, z.imag)
    ]


def _times(left: Floats, right: Floats) -> Floats:
    if left.dtype.kind == right.dtype.kind:
        return _complex_product(left, right) if left.dtype.kind == "c" else left * right
    return _by_parts(np.multiply, *((left, right) if left.dtype.kind == "c" else (right, left)))


def _divide(left: Floats, right: Floats) -> Floats:
    if left.dtype.kind == "c" and right.dtype.kind != "c":
        return _by_parts(np.divide, left, right)
    return left / right


# Each with the name that Octave's size error gives it.
_ARITHMETIC: dict[str, tuple[Computation, str]] = {
    "+": (np.add, "operator +"),
    "-": (np.subtract, "operator -"),
    ".*": (_times, "product"),
    "./": (_divide, "quotient"),
    ".^": (_power, "operator .^"),
}
_COMPARISONS: dict[str, tuple[Computation, str]] = {
    "==": (np.equal, "mx_el_eq"),
    "!=": (np.not_equal, "mx_el_ne"),
    "<": (_ordering(np.less), "mx_el_lt"),
    "<=": (_ordering(np.less_equal), "mx_el_le"),
    ">": (_ordering(np.greater), "mx_el_gt"),
    ">=": (_ordering(np.greater_equal), "mx_el_ge"),
}
_LOGIC: dict[str, tuple[Computation, str]] = {
    "&": (np.logical_and, "mx_el_and"),
    "|": (np.logical_or, "mx_el_or"),
}


def _doubles(operand: Any) -> Floats | None:
    """A plain matrix of real or complex doubles, or one such number without dimensions."""
    kind = type(operand)
    if kind is Matrix or (kind is Range and not is_long(operand)):
        array = operand.array
        if array.ndim != 2:
            return None
        if array.dtype is DOUBLE or array.dtype is COMPLEX:
            return array if array.size != 1 else array.reshape(())
        return array.astype(DOUBLE) if array.dtype is BOOL and array.size != 1 else None
    if kind is float or kind is Scalar or kind is Logical:
        return np.array(operand.real)
    if kind is Element and operand._detail[1] is COMPLEX:
        return np.array(operand._detail[0])
    return None


def _on_doubles(symbol: str, left: object, right: object) -> Value | None:
    """Arithmetic on matrices that needs none of the rules for classes. None for wrong sizes."""
    if (a := _doubles(left)) is None or (b := _doubles(right)) is None or not (a.ndim or b.ndim):
        return None
    if symbol == "/" and b.ndim:
        return from_array(linear.solve(b.T, a.T).T) if a.shape[1:] == b.shape[1:] else None
    if symbol == "\\":
        return from_array(linear.solve(a, b)) if a.shape[:1] == b.shape[:1] else None
    try:
        if symbol != "*" or a.ndim != b.ndim:
            return from_array(_ON_DOUBLES[symbol](a, b))
        if len(a) == 1 == b.shape[1]:
            # BLAS rounds by the distance between the elements.
            a, b = np.ascontiguousarray(a), np.ascontiguousarray(b)
        return from_array(a @ b)
    except ValueError:
        return None


_ON_DOUBLES: dict[str, Any] = {"+": np.add, "-": np.subtract, "\\": None}
_ON_DOUBLES |= {".*": _times, "*": _times, "./": _divide, "/": _divide}


def binary(symbol: str, left: Any, right: Any) -> Any:
    """`left symbol right`, where `symbol` is Octave's."""
    if symbol in _ON_DOUBLES and (result := _on_doubles(symbol, left, right)) is not None:
        return result
    if type(left) not in _READY or type(right) not in _READY:
        if isinstance(right, Sparse) and (type(left) is Matrix or type(left) is type(right)):
            return right._binary(symbol, left, right)
        if type(left) is End or type(right) is End:
            return defer(partial(binary, symbol), (left, right))
        left = left if type(left) is ValueList else wrap(left)
        right = right if type(right) is ValueList else wrap(right)
        if not (has_numbers(left) and has_numbers(right)):
            return _binary_of_others(symbol, left, right)
        if type(left) is Diagonal or type(right) is Diagonal:
            if (result := diagonals.binary(symbol, left, right)) is not None:
                return result
            _refuse_broadcast(symbol, shape_of(left), shape_of(right))
    if symbol in _COMPARISONS:
        compare, name = _COMPARISONS[symbol]
        a, b = left.array, right.array
        if a.dtype is not b.dtype:
            codes = a.dtype.char + b.dtype.char
            if "c" in (a.dtype.kind, b.dtype.kind):
                if is_integer(left) or is_integer(right):
                    raise _not_implemented(symbol, left, right)
            elif codes in ("fd", "df"):
                a, b = a.astype(np.float32), b.astype(np.float32)
            else:
                a, b = integers.comparable(*aligned(a, b, name))
        return from_array(compare(*aligned(a, b, name)))
    if symbol in _LOGIC:
        combine, name = _LOGIC[symbol]
        _refuse_mixed_integers(symbol, left, right)
        return from_array(combine(*aligned(logicals(left), logicals(right), name)))
    if symbol in _ARITHMETIC:
        return _arithmetic(symbol, symbol, left, right)
    result = _matrix_operation(symbol, left, right)
    is_closed = type(left) is Permutation is type(right) and symbol in ("*", "/", "\\")
    return Permutation.of(result.array) if is_closed else result


def _refuse_broadcast(symbol: str, a: tuple[int, ...], b: tuple[int, ...]) -> None:
    """Octave adds a diagonal matrix only to a number, or to a matrix of its own size."""
    if symbol in ("+", "-") and a != b and (1, 1) not in (a, b):
        raise nonconformant(f"operator {symbol}", a, b)


def _not_implemented(symbol: str, left: object, right: object) -> OctaveError:
    types = f"'{type_name(left)}' by '{type_name(right)}'"
    return OctaveError(f"binary operator '{symbol}' not implemented for {types} operations")


def _binary_of_others(symbol: str, left: Any, right: Any) -> Value:
    if type(left) is Instance or type(right) is Instance:
        return apply_operator(OPERATOR_METHODS[symbol], left, right)
    if isinstance(left, _OPERANDS) and isinstance(right, _OPERANDS):
        stored: Any = left if isinstance(left, Sparse) else right
        return stored._binary(symbol, left, right)
    if symbol in ("==", "!=") and isinstance(left, Handle) and isinstance(right, Handle):
        return TRUE if same_function(left, right) == (symbol == "==") else FALSE
    raise _not_implemented(symbol, left, right)


def _arithmetic(operation: str, written: str, left: Value, right: Value) -> Value:
    compute, name = _ARITHMETIC[operation]
    a, b = numbers(left), numbers(right)
    if a.dtype.kind in "iu" or b.dtype.kind in "iu":
        _refuse_mixed_integers(written, left, right)
    return from_array(in_common_class(compute, *aligned(a, b, name)))


def _refuse_mixed_integers(symbol: str, left: Value, right: Value) -> None:
    for one, other in ((left, right), (right, left)):
        if is_integer(one) and one.array.dtype != other.array.dtype:
            if is_integer(other) or other.array.dtype.kind == "c":
                raise _not_implemented(symbol, left, right)


def in_common_class(compute: Computation, a: Any, b: Elements) -> Numbers:
    """`compute(a, b)` under Octave's class rules: integers saturate, and single beats double."""
    if a.dtype == b.dtype and a.dtype.kind in "fc":
        return compute(a, b)
    dtype = common_dtype(a.dtype, b.dtype)
    if dtype.kind in "iu":
        return _in_integer_class(compute, a, b, dtype)
    real = np.dtype(np.float32 if dtype.char in "fF" else np.float64)
    return compute(cast(a, real), cast(b, real))


def _in_integer_class(compute: Computation, a: Any, b: Any, dtype: np.dtype) -> Numbers:
    if a.dtype == b.dtype and dtype.kind == "u" and compute in (np.add, np.subtract):
        # Limiting the second operand to the room that there is saturates without widening.
        return compute(a, np.minimum(b, ~a if compute is np.add else a))
    if a.dtype == b.dtype and dtype.itemsize < 8 and compute in (np.add, np.subtract):
        return saturate(compute(a, b, dtype=f"i{2 * dtype.itemsize}"), dtype)
    if dtype == np.uint8 and min(a.size, b.size) == 1 and max(a.size, b.size) > _TABLE_WORTHWHILE:
        image = a if b.size == 1 else b
        if image.dtype == dtype:
            operands = (_BYTES, b) if image is a else (a, _BYTES)
            return (
                _in_integer_class(compute, operands[0], operands[1], dtype).ravel().take(image.T).T
            )
    if dtype.itemsize == 8:
        result = integers.arithmetic(_SYMBOLS[compute], a, b, dtype)
    else:
        result = saturate(compute(a.astype(np.float64), b.astype(np.float64)), dtype)
    if compute is _power and a.dtype == b.dtype:
        # Between integers, a negative power is cut off and not rounded.
        result[(b < 0) & (a != 1) & (a != -1)] = 0
    return result


_SYMBOLS = {compute: symbol for symbol, (compute, _) in _ARITHMETIC.items()}
_SYMBOLS |= {np.multiply: ".*", np.divide: "./"}
_BYTES = np.arange(256, dtype=np.uint8).reshape(1, -1)
_TABLE_WORTHWHILE = 2000


def _matrix_operation(symbol: str, left: Value, right: Value) -> Value:
    left_is_one, right_is_one = left.array.size == 1, right.array.size == 1
    if symbol == "*" and (left_is_one or right_is_one):
        return _arithmetic(".*", symbol, left, right)
    if symbol == "/" and right_is_one:
        return _arithmetic("./", symbol, left, right)
    if symbol == ".\\" or (symbol == "\\" and left_is_one):
        return _arithmetic("./", symbol, right, left)
    if symbol == "^" and left_is_one and right_is_one:
        return _arithmetic(".^", symbol, left, right)
    if is_integer(left) or is_integer(right):
        raise _not_implemented(symbol, left, right)
    a, b = numbers(left), numbers(right)
    if symbol == "^":
        return from_array(in_common_class(linear.power, a, b))
    # Octave folds the trailing dimensions of an N-d operand into its columns.
    a, b = (x if x.ndim == 2 else x.reshape(len(x), -1, order="F") for x in (a, b))
    inner = {"*": (1, 0), "/": (1, 1), "\\": (0, 0)}[symbol]
    if a.shape[inner[0]] != b.shape[inner[1]]:
        raise nonconformant(f"operator {symbol}", a.shape, b.shape)
    if symbol == "*":
        return from_array(in_common_class(_product(left, right), a, b))
    if symbol == "\\":
        return from_array(in_common_class(linear.solve, a, b))
    return from_array(in_common_class(linear.solve, b.T, a.T).T)


def _product(left: Value, right: Value) -> Computation:
    """A permutation moves elements, so an Inf or a NaN meets none of its zeros."""
    if type(left) is Permutation:
        return lambda a, b: b[a.real.argmax(1)].astype(np.result_type(a, b), copy=False)
    if type(right) is Permutation:
        return lambda a, b: a[:, b.real.argmax(0)].astype(np.result_type(a, b), copy=False)
    return np.matmul


def unary(symbol: str, operand: Any) -> Any:
    """`symbol` is one of `- + ! ' .'`."""
    if type(operand) is End:
        return defer(partial(unary, symbol), (operand,))
    if type(operand) is not ValueList:
        operand = wrap(operand)
    if type(operand) is Instance:
        kind, name = operand._detail, UNARY_METHODS[symbol]
        if symbol[-1] != "'" or kind.type_name != "class" or kind.method(name):
            return apply_operator(name, operand)
    if isinstance(operand, Sparse):
        return operand._unary(symbol)
    if type(operand) is Diagonal and (result := diagonals.unary(symbol, operand)) is not None:
        return result
    if symbol[-1] == "'" and isinstance(operand, Array | Scalar):
        return _transpose(operand, conjugate=symbol == "'")
    if not has_numbers(operand):
        raise OctaveError(
            f"unary operator '{symbol}' not implemented for '{type_name(operand)}' operands"
        )
    if symbol == "!":
        return from_array(~logicals(operand))
    array = numbers(operand)
    if symbol == "+":
        return from_array(array)
    if array.dtype.kind in "iu":
        return from_array(in_common_class(np.subtract, np.zeros((1, 1)), array))
    return from_array(-array)


def _transpose(operand: Value, conjugate: bool) -> Value:
    array = operand.array
    if array.ndim > 2:
        raise OctaveError("transpose not defined for N-D objects")
    flipped = array.T.conj() if conjugate and array.dtype.kind == "c" else array.T
    return Permutation.of(flipped) if type(operand) is Permutation else like(operand, flipped)


def is_true(value: Value) -> bool:
    """What `if` makes of a value: it has elements, and none is zero."""
    if isinstance(value, Cell) and value.array.size:
        raise OctaveError("invalid conversion from cell array to logical value")
    if isinstance(value, Cell | Struct | Object):
        return type(value) is Instance and bool(value)
    if isinstance(value, Sparse):
        return is_true(value._full())
    flags = logicals(value)
    return bool(flags.size and flags.all())


def mrdivide(left: object, right: object) -> Any:
    if (type(right) in REALS or type(right) is Element) and type(left) not in (Diagonal, Instance):
        return wrap(left) / right
    return binary("/", left, right)
