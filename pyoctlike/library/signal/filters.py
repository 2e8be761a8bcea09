"""Filters and convolution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.algebra import alike, coefficients, is_vector, oriented
from pyoctlike.library.signal.recursion import filtered
from pyoctlike.values import EMPTY, OctaveError, Text, Value, invalid_call, with_dimensions
from pyoctlike.values.array_types import Elements, Floats, Numbers
from pyoctlike.values.subscripts import long_sides

_SHAPES = ("full", "same", "valid")
_BLOCK = 16384


def _initial_state(given: Elements, order: int, others: tuple[int, ...]) -> Elements:
    if given.size == order and order in given.shape and np.prod(others) == 1:
        return given.reshape(order, *others)
    if len(given) != order or (given.size in given.shape and np.prod(others) == 1):
        length = "max (length (a), length (b)) - 1"
        raise OctaveError(f"filter: first dimension of SI must be of length {length}")
    if long_sides(given.shape[1:]) != long_sides(others):
        raise OctaveError("filter: dimensionality of SI and X must agree")
    return given.reshape(order, *others)


@builtin(
    numpy="(vector, vector, row) row: scipy.signal.lfilter({0}, {1}, {2}); "
    "(vector, vector, column) column: scipy.signal.lfilter({0}, {1}, {2}); "
    "(vector, vector, table) matrix: scipy.signal.lfilter({0}, {1}, {2}, axis=0)"
)
def filter_(
    b: Value, a: Value, x: Value, si: Value | None = None, dim: Value | None = None
) -> Result:
    """filter(b, a, x), [y, sf] = filter(b, a, x, si, dim): x through the rational filter b / a."""
    given = (b, a, x) if si is None or is_empty(si) else (b, a, x, si)
    top, bottom, data, *state = alike(*(floats(each, "filter") for each in given))
    top, bottom = top.ravel("F"), bottom.ravel("F")
    if not bottom[:1].any():
        raise OctaveError("filter: the first element of A must be nonzero")
    extended, axis = along(data, dim, "filter")
    if extended.ndim > data.ndim:
        raise OctaveError("filter: DIM must be a valid dimension")
    series = data.swapaxes(0, axis) if axis < 2 else np.moveaxis(data, axis, 0)
    order = max(len(top), len(bottom)) - 1
    start = _initial_state(state[0], order, series.shape[1:]) if state else None
    output, final = filtered(top, bottom, series, start)
    return (output.swapaxes(0, axis) if axis < 2 else np.moveaxis(output, 0, axis)), final


def _inside(data: Any, kernel: Numbers) -> Floats:
    """The "valid" convolution, as one long one-dimensional convolution for each kernel column."""
    shape = [max(n - k + 1, 0) for n, k in zip(data.shape, kernel.shape, strict=True)]
    dtype = np.result_type(data, kernel)
    if 0 in shape:
        return np.zeros(shape, dtype)
    flat, strides = data.ravel("F"), np.cumprod((1, *data.shape[:-1])).tolist()
    length = data.size - sum(
        (k - 1) * stride for k, stride in zip(kernel.shape, strides, strict=True)
    )
    offsets = [0]
    for k, stride in zip(kernel.shape[1:], strides[1:], strict=True):
        offsets = [step * stride + offset for step in range(k) for offset in offsets]
    # np.correlate conjugates its second argument.
    columns = kernel.ravel("F")[::-1].conj().reshape(len(offsets), -1)
    sums = np.zeros(data.size, dtype)
    for start in range(0, length, _BLOCK):
        block = sums[start : min(start + _BLOCK, length)]
        span = len(block) + len(kernel) - 1
        for offset, column in zip(offsets, columns, strict=True):
            block += np.correlate(flat[start + offset : start + offset + span], column)
    return sums.reshape(data.shape, order="F")[tuple(map(slice, shape))].copy("F")


def convolved(a: Elements, b: Elements, part: str) -> Floats:
    """The "full", "same" or "valid" convolution of two arrays of floats."""
    if not (a.size and b.size):
        return np.zeros((0, 0), np.result_type(a, b))
    a, b = with_dimensions(a, b.ndim), with_dimensions(b, a.ndim)
    if part == "full" and b.size > a.size:
        a, b = b, a
    if part != "valid":
        before = [k - 1 if part == "full" else (k - 1) // 2 for k in b.shape]
        if not np.isfinite(b).all():
            return _without_padding(a, b, part)
        extra = [2 * (k - 1) if part == "full" else k - 1 for k in b.shape]
        padded = np.zeros(np.add(a.shape, extra), a.dtype, "F")
        padded[tuple(slice(at, at + n) for at, n in zip(before, a.shape, strict=True))] = a
        a = padded
    axis = b.shape.index(max(b.shape))
    return _inside(a.swapaxes(0, axis), b.swapaxes(0, axis)).swapaxes(0, axis)


def _without_padding(a: Floats, b: Floats, part: str) -> Floats:
    """For a kernel with Inf or NaN, which zeros of padding would spread."""
    whole = np.zeros(np.add(a.shape, b.shape) - 1, np.result_type(a, b))
    for corner in np.ndindex(b.shape):
        whole[tuple(map(slice, corner, np.add(corner, a.shape)))] += b[corner] * a
    starts = np.array(b.shape) // 2
    return whole if part == "full" else whole[tuple(map(slice, starts, starts + a.shape))]


def _part(shape: Value | None, complaint: str, default: str = "full") -> str:
    part = default if shape is None else str(shape).lower() if isinstance(shape, Text) else ""
    if part not in _SHAPES:
        raise OctaveError(complaint)
    return part


@builtin(
    numpy="(row, row) kept row: np.convolve({0}, {1}); "
    "(column, column) kept column: np.convolve({0}, {1}); "
    "(row, scalar) kept row: {0} * {1}; "
    "(scalar, row) kept row: {0} * {1}; "
    "(vector, vector) kept vector: np.convolve({0}, {1}); "
    "(row, row, 'full') kept row: np.convolve({0}, {1}); "
    "(vector, vector, 'same') kept same: np.convolve({0}, {1})[len({1}) // 2 :][: len({0})]"
)
def conv(a: Value, b: Value, shape: Value | None = None) -> Result:
    """conv(a, b), conv(a, b, "full" | "same" | "valid"): convolution, or polynomial product."""
    complaint = "conv: both arguments A and B must be vectors"
    left, right = alike(coefficients(a, complaint), coefficients(b, complaint))
    part = _part(shape, 'conv: SHAPE argument must be "full", "same", or "valid"')
    if not (left.size and right.size):
        return EMPTY
    whole = np.convolve(left, right)
    if part == "full":
        return oriented(whole, a if len(left) > len(right) else b)
    start = len(right) // 2 if part == "same" else len(right) - 1
    return oriented(whole[start : start + len(left) if part == "same" else len(left)], a)


def _planes(caller: str, given: Sequence[Value]) -> list[Elements]:
    arrays = alike(*(floats(each, caller) for each in given))
    if any(array.ndim > 2 for array in arrays):
        raise OctaveError(f"{caller}: A and B must be 1-D vectors or 2-D matrices")
    return arrays


@builtin(
    numpy="(table, table) kept matrix: scipy.signal.convolve2d({0}, {1}); "
    "(matrix, matrix, 'same') kept matrix: scipy.signal.convolve2d({0}, {1})[len({1})"
    " // 2 :, {1}.shape[1] // 2 :][: len({0}), : {0}.shape[1]]"
)
def conv2(first: Value, second: Value, *more: Value) -> Result:
    """conv2(A, B), conv2(v1, v2, M), conv2(..., "full" | "same" | "valid"): 2-D convolution."""
    shape = None
    if more and isinstance(more[-1], Text):
        more, shape = more[:-1], more[-1]
    if len(more) > 1:
        raise invalid_call("conv2")
    part = _part(shape, "conv2: SHAPE type not valid")
    a, b, *data = _planes("conv2", (first, second, *more))
    if not data:
        return convolved(a, b, part)
    if not (is_vector(first) and is_vector(second)):
        raise OctaveError("conv2: arguments must be vectors for separable option")
    return convolved(convolved(data[0], a.reshape(-1, 1), part), b.reshape(1, -1), part)


@builtin
def convn(a: Value, b: Value, shape: Value | None = None) -> Result:
    """convn(A, B), convn(A, B, "full" | "same" | "valid"): N-dimensional convolution."""
    left, right = alike(floats(a, "convn"), floats(b, "convn"))
    return convolved(left, right, _part(shape, "convn: SHAPE type not valid"))


@builtin(numpy='(matrix, table) matrix: scipy.signal.correlate2d({1}, {0}, "same")')
def filter2(b: Value, x: Value, shape: Value | None = None) -> Result:
    """filter2(b, x), filter2(b, x, "same" | "full" | "valid"): x through the 2-D FIR filter b."""
    kernel, data = _planes("filter2", (b, x))
    return convolved(data, kernel[::-1, ::-1], _part(shape, "conv2: SHAPE type not valid", "same"))


@np.errstate(all="ignore")
def _by_transform(kernel: Elements, columns: Floats) -> Floats:
    """The full convolution of each column with a kernel."""
    length = len(columns) + len(kernel) - 1
    size = 1 << (length - 1).bit_length()
    is_real = "c" not in (kernel.dtype.kind, columns.dtype.kind)
    forward, back = (np.fft.rfft, np.fft.irfft) if is_real else (np.fft.fft, np.fft.ifft)
    result = back(forward(columns, size, 0) * forward(kernel, size)[:, None], size, 0)[:length]
    # In each column, rounding noise is cleared from what must be real, imaginary or whole.
    if not is_real:
        real, imaginary = ~columns.imag.any(0), ~columns.real.any(0)
        by_real, by_imaginary = not kernel.imag.any(), not kernel.real.any()
        result.imag[:, (real & by_real) | (imaginary & by_imaginary)] = 0
        result.real[:, (real & by_imaginary) | (imaginary & by_real)] = 0
    is_whole = (kernel == kernel.round()).all() & (columns == columns.round()).all(0)
    return np.where(is_whole, result.round() + 0, result)


def _check_points(n: Value | None, caller: str) -> None:
    if n is not None:
        number_argument(n, caller, "N")


@builtin(
    numpy="(row, row) row: scipy.signal.fftconvolve({0}, {1}); "
    "(column, column) column: scipy.signal.fftconvolve({0}, {1})"
)
def fftconv(x: Value, y: Value, n: Value | None = None) -> Result:
    """fftconv(x, y), fftconv(x, y, n): the convolution of two vectors, through the FFT."""
    _check_points(n, "fftconv")
    complaint = "fftconv: both A and B must be vectors"
    left, right = alike(coefficients(x, complaint), coefficients(y, complaint))
    if not (left.size and right.size):
        return EMPTY
    return oriented(_by_transform(left, right[:, None])[:, 0], y if len(right) > 1 else x)


@builtin(numpy="(vector, vector) last: scipy.signal.lfilter({0}, 1, {1})")
def fftfilt(b: Value, x: Value, n: Value | None = None) -> Result:
    """fftfilt(b, x), fftfilt(b, x, n): each column of x through the FIR filter b, by the FFT."""
    _check_points(n, "fftfilt")
    kernel, data = alike(coefficients(b, "fftfilt: B must be a vector"), floats(x, "fftfilt"))
    if data.ndim > 2:
        raise OctaveError("fftfilt: X must be a 1-D or 2-D array")
    if not (kernel.size and data.size):
        return np.zeros_like(data)
    columns = data.T if len(data) == 1 else data
    return _by_transform(kernel, columns)[: len(columns)].reshape(data.shape)
