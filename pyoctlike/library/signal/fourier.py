"""Fourier transforms."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along, axis_argument, first_long_axis
from pyoctlike.library.arguments.reading import integer_argument, is_empty, number_argument
from pyoctlike.library.data.reductions import floats
from pyoctlike.library.define import Result, builtin
from pyoctlike.values import OctaveError, Value, has_numbers, like
from pyoctlike.values.array_types import Floats, Numbers

# NumPy plans each transform anew. SciPy keeps its plans, which repays its import on long ones.
_LONG = 2**17
_SHORT = 64


def _is_symmetric(spectrum: Numbers, axes: Sequence[int]) -> bool:
    """Whether this is exactly the spectrum of real data."""
    if spectrum.flat[0].imag:
        return False
    mirrored = np.roll(np.flip(spectrum, tuple(axes)), 1, axes)
    return bool((spectrum == mirrored.conj()).all())


def _of_real(array: Numbers, axes: Sequence[int]) -> Floats:
    """Half is computed and half mirrored, so that the inverse can tell that it is real."""
    first, others = axes[0], tuple(axes[1:])
    half = np.fft.rfftn(array, axes=(*others, first)).swapaxes(0, first)
    whole = np.empty_like(array, half.dtype)
    rows, length = whole.swapaxes(0, first), array.shape[first]

    def mirrored(part: Floats) -> Numbers:
        return np.roll(np.flip(part, others), 1, others).conj()

    rows[: len(half)] = half
    rows[len(half) :] = mirrored(half[length - len(half) : 0 : -1])
    own_mirrors = [0] if length % 2 else [0, length // 2]
    rows[own_mirrors] = (half[own_mirrors] + mirrored(half[own_mirrors])) / 2
    return whole


def _of_short(array: Any, axis: int) -> Floats:
    """Octave's short transforms cancel exactly, and the signs of their zeros show in print."""
    rows = array.swapaxes(0, axis)
    half = np.fft.rfft(rows, axis=0)
    noise = np.nan_to_num(np.abs(rows).sum(0), posinf=0) * np.finfo(array.dtype).eps
    for part in (half.real, half.imag):
        part[np.abs(part) <= noise] = 0
    return np.concatenate([half, half[len(rows) - len(half) : 0 : -1].conj()]).swapaxes(0, axis)


@np.errstate(all="ignore")
def _transform(array: Numbers, lengths: dict[int, int], is_inverse: bool) -> Numbers:
    """Transforms along each axis in `lengths`, cut or padded to that length."""
    shape = tuple(lengths.get(axis, length) for axis, length in enumerate(array.shape))
    if shape != array.shape:
        shared = tuple(slice(min(pair)) for pair in zip(shape, array.shape, strict=True))
        array, given = np.zeros(shape, array.dtype, "F"), array
        array[shared] = given[shared]
    axes = [axis for axis in lengths if shape[axis] > 1]
    if not array.size or not axes:
        return array
    engine = import_module("scipy.fft") if shape[axes[0]] > _LONG else np.fft
    if not is_inverse:
        if len(axes) == 1 and array.dtype.kind == "f" and shape[axes[0]] <= _SHORT:
            return _of_short(array, axes[0])
        if len(axes) == 1:
            return engine.fft(array, axis=axes[0])
        return _of_real(array, axes) if array.dtype.kind == "f" else np.fft.fftn(array, axes=axes)
    if _is_symmetric(array, axes):
        return engine.irfftn(array, [shape[axis] for axis in axes], axes)
    return engine.ifftn(array, axes=axes)


def _points(n: float, caller: str) -> int:
    if n != n:
        raise OctaveError(f"{caller}: number of points (N) cannot be NaN")
    if not 0 <= n < np.inf:
        raise OctaveError(f"{caller}: number of points (N) must be greater than zero")
    return int(n + 0.5)


def _along_one(caller: str, x: Value, n: Value | None, dim: Value | None) -> Numbers:
    array = floats(x, caller)
    axis = first_long_axis(array.shape) if dim is None else axis_argument(dim, caller)
    if axis >= array.ndim:
        raise OctaveError(f"{caller}: DIM must be a valid dimension along which to perform FFT")
    given = n is not None and not is_empty(n)
    length = (
        _points(number_argument(n, caller, "N"), caller)
        if n is not None and given
        else array.shape[axis]
    )
    return _transform(array, {axis: length}, caller == "ifft")


@builtin(
    numpy="(vector) complex same: np.fft.fft({0}); "
    "(vector, count) complex same: np.fft.fft({0}, {1}); "
    "(table) complex same: np.fft.fft({0}, axis=0)"
)
def fft(x: Value, n: Value | None = None, dim: Value | None = None) -> Result:
    """fft(x), fft(x, n), fft(x, n, dim): the discrete Fourier transform, of n points."""
    return _along_one("fft", x, n, dim)


@builtin(
    numpy="(vector) complex same: np.fft.ifft({0}); "
    "(vector, count) complex same: np.fft.ifft({0}, {1}); "
    "(table) complex same: np.fft.ifft({0}, axis=0)"
)
def ifft(x: Value, n: Value | None = None, dim: Value | None = None) -> Result:
    """ifft(x), ifft(x, n), ifft(x, n, dim): the inverse of fft."""
    return _along_one("ifft", x, n, dim)


def _along_two(caller: str, x: Value, *sizes: Value | None) -> Numbers:
    array = floats(x, caller)
    lengths = {
        axis: array.shape[axis] if n is None else _points(number_argument(n, caller), caller)
        for axis, n in enumerate(sizes)
    }
    return _transform(array, lengths, caller == "ifft2")


@builtin(numpy="(table) complex matrix: np.fft.fft2({0})")
def fft2(x: Value, m: Value | None = None, n: Value | None = None) -> Result:
    """fft2(A), fft2(A, m, n): the two-dimensional Fourier transform, of m by n points."""
    return _along_two("fft2", x, m, n)


@builtin(numpy="(table) complex matrix: np.fft.ifft2({0})")
def ifft2(x: Value, m: Value | None = None, n: Value | None = None) -> Result:
    """ifft2(A), ifft2(A, m, n): the inverse of fft2."""
    return _along_two("ifft2", x, m, n)


def _along_all(caller: str, x: Value, size: Value | None) -> Numbers:
    array = floats(x, caller)
    lengths = array.shape if size is None else floats(size, caller).real.ravel()
    if len(lengths) != array.ndim:
        raise OctaveError(f"{caller}: SIZE must be a vector of length dim")
    points = {axis: _points(length, caller) for axis, length in enumerate(lengths)}
    return _transform(array, points, caller == "ifftn")


@builtin
def fftn(x: Value, size: Value | None = None) -> Result:
    """fftn(A), fftn(A, size): the Fourier transform in all dimensions."""
    return _along_all("fftn", x, size)


@builtin
def ifftn(x: Value, size: Value | None = None) -> Result:
    """ifftn(A), ifftn(A, size): the inverse of fftn."""
    return _along_all("ifftn", x, size)


def _shifted(caller: str, shift: Any, x: Value, dim: Value | None) -> Value:
    if not has_numbers(x):
        raise OctaveError(f"{caller}: X must be a vector or matrix")
    array, axis = along(x.array, dim, caller)
    return like(x, shift(array, None if dim is None else axis))


@builtin(numpy="(array) kept same: np.fft.fftshift({0})")
def fftshift(x: Value, dim: Value | None = None) -> Value:
    """fftshift(x), fftshift(x, dim): moves frequency zero to the middle."""
    return _shifted("fftshift", np.fft.fftshift, x, dim)


@builtin(numpy="(array) kept same: np.fft.ifftshift({0})")
def ifftshift(x: Value, dim: Value | None = None) -> Value:
    """ifftshift(x), ifftshift(x, dim): undoes fftshift."""
    return _shifted("ifftshift", np.fft.ifftshift, x, dim)


@builtin
def interpft(x: Value, n: Value, dim: Value | None = None) -> Result:
    """interpft(x, n), interpft(x, n, dim): periodic data resampled at n points."""
    array, axis = along(floats(x, "interpft"), dim, "interpft")
    count, length = integer_argument(n, "interpft", "N"), array.shape[axis]
    if count < 1 or not length:
        raise OctaveError("interpft: N must be positive, and X not empty")
    spectrum = np.moveaxis(_transform(array, {axis: length}, False) + 0j, axis, 0)
    frequencies = np.fft.fftfreq(length, 1 / length).round().astype(int)
    if length % 2 == 0:
        # The highest frequency is half positive and half negative.
        spectrum[length // 2] /= 2
        spectrum = np.concatenate((spectrum, spectrum[[length // 2]]))
        frequencies = np.append(frequencies, length // 2)
    folded = np.zeros((count, *spectrum.shape[1:]), spectrum.dtype)
    np.add.at(folded, frequencies % count, spectrum)
    result = np.moveaxis(_transform(folded, {0: count}, True), 0, axis) * (count / length)
    return result if array.dtype.kind == "c" else result.real
