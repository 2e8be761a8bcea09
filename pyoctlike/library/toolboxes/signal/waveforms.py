"""The signal package: waveforms and transforms"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import fft, signal

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import (
    count,
    doubles,
    number_or,
    signal_axis,
    table,
    vector,
    word,
)
from pyoctlike.values import OctaveError, Scalar, Value, invalid_call
from pyoctlike.values.array_types import Doubles


def _part_of_period(t: Value, caller: str) -> Doubles:
    turns = doubles(t, caller) / (2 * np.pi)
    return turns - np.floor(turns)


@builtin(
    numpy="(array) float same: scipy.signal.square({0}); "
    "(array, scalar) float same: scipy.signal.square({0}, {1} / 100)"
)
def square(t: Value, duty: Value | None = None) -> Result:
    """square(t), square(t, duty): a square wave of period 2 * pi, which is 1 for duty percent."""
    return np.where(_part_of_period(t, "square") >= number_or(duty, 50, "square") / 100, -1.0, 1.0)


@builtin(
    numpy="(array) float same: scipy.signal.sawtooth({0}); "
    "(array, scalar) float same: scipy.signal.sawtooth({0}, {1})"
)
def sawtooth(t: Value, width: Value | None = None) -> Result:
    """sawtooth(t), sawtooth(t, width): a wave of period 2 * pi that rises for `width` of it."""
    part, peak = _part_of_period(t, "sawtooth"), np.float64(number_or(width, 1, "sawtooth"))
    if not 0 <= peak <= 1:
        raise OctaveError("width must be a real number between 0 and 1.")
    return np.where(part < peak, 2 * part / peak - 1, 1 - 2 * (part - peak) / (1 - peak))


@builtin(numpy="(array, scalar, scalar, scalar) float same: scipy.signal.chirp({0}, {1}, {2}, {3})")
def chirp(
    t: Value,
    f0: Value | None = None,
    t1: Value | None = None,
    f1: Value | None = None,
    shape: Value | None = None,
    phase: Value | None = None,
) -> Result:
    """chirp(t, f0, t1, f1, "linear" | "quadratic", phase): a cosine whose frequency sweeps."""
    method = "linear" if shape is None else word(shape, ("linear", "quadratic"), "chirp")
    defaults = ((f0, 0), (t1, 1), (f1, 100), (phase, 0))
    start, time, end, degrees = (number_or(each, default, "chirp") for each, default in defaults)
    return np.asarray(
        signal.chirp(doubles(t, "chirp"), start, np.float64(time), end, method, degrees)
    )


def _length(n: Value | None, caller: str) -> int | None:
    return None if n is None or is_empty(n) else count(n, caller, "N")


@builtin(
    numpy="(vector) complex same: scipy.signal.hilbert({0}); "
    "(table) complex same: scipy.signal.hilbert({0}, axis=0)"
)
def hilbert(x: Value, n: Value | None = None, dim: Value | None = None) -> Result:
    """hilbert(x), hilbert(x, n, dim): the analytic signal whose real part is x."""
    data, axis = along(table(x, "hilbert"), dim, "hilbert")
    return signal.hilbert(data, _length(n, "hilbert"), axis)


@builtin(
    numpy='(vector) same: scipy.fft.dct({0}, norm="ortho"); '
    '(table) same: scipy.fft.dct({0}, axis=0, norm="ortho")'
)
def dct(x: Value, n: Value | None = None) -> Result:
    """dct(x), dct(x, n): the orthonormal discrete cosine transform."""
    data = table(x, "dct", may_be_complex=True)
    return fft.dct(data, n=_length(n, "dct"), axis=signal_axis(data), norm="ortho")


@builtin(
    numpy='(vector) same: scipy.fft.idct({0}, norm="ortho"); '
    '(table) same: scipy.fft.idct({0}, axis=0, norm="ortho")'
)
def idct(x: Value, n: Value | None = None) -> Result:
    """idct(x), idct(x, n): the inverse of `dct`."""
    data = table(x, "idct", may_be_complex=True)
    return fft.idct(data, n=_length(n, "idct"), axis=signal_axis(data), norm="ortho")


def _plane_size(sizes: Sequence[Value], caller: str) -> list[int] | None:
    lengths = [count(Scalar(n), caller, "M") for each in sizes for n in vector(each, caller)]
    if len(lengths) not in (0, 2):
        raise invalid_call(caller)
    return lengths or None


@builtin(numpy='(table) same: scipy.fft.dctn({0}, norm="ortho")')
def dct2(x: Value, *sizes: Value) -> Result:
    """dct2(x), dct2(x, m, n): the two-dimensional cosine transform."""
    data = table(x, "dct2", may_be_complex=True)
    return fft.dctn(data, s=_plane_size(sizes, "dct2"), norm="ortho")


@builtin(numpy='(table) same: scipy.fft.idctn({0}, norm="ortho")')
def idct2(x: Value, *sizes: Value) -> Result:
    """idct2(x), idct2(x, m, n): the inverse of `dct2`."""
    data = table(x, "idct2", may_be_complex=True)
    return fft.idctn(data, s=_plane_size(sizes, "idct2"), norm="ortho")
