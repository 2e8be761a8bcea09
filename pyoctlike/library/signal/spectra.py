"""Windows, frequency responses and spectra."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.dimensions import along
from pyoctlike.library.arguments.reading import integer_argument, is_empty, number_argument
from pyoctlike.library.data.reductions import floats, squared_magnitude
from pyoctlike.library.data_types.predicates import is_numeric
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.polynomials.algebra import coefficients
from pyoctlike.library.polynomials.fitting import horner
from pyoctlike.runtime.functions import require
from pyoctlike.values import OctaveError, Text, Value, has_numbers, invalid_call
from pyoctlike.values.array_types import Floats, Numbers


def _window_length(m: Value, caller: str) -> int:
    length = float(m.array.item().real) if has_numbers(m) and m.array.size == 1 else 0.0
    if length < 1 or not length.is_integer():
        raise OctaveError(f"{caller}: M must be a positive integer")
    return int(length)


def _cosine_window(
    caller: str, m: Value, kind: Value | None, weights: Sequence[float]
) -> Floats | float:
    length, word = _window_length(m, caller), "symmetric" if kind is None else str(kind)
    if word not in ("periodic", "symmetric"):
        raise OctaveError(f'{caller}: window type must be either "periodic" or "symmetric"')
    if length == 1:
        return 1.0
    angles = 2 * np.pi * np.arange(length)[:, None] / (length - (word == "symmetric"))
    return sum(weight * np.cos(turns * angles) for turns, weight in enumerate(weights))


@builtin(numpy="(count) float column: np.hamming({0})")
def hamming(m: Value, kind: Value | None = None) -> Result:
    """hamming(m), hamming(m, "periodic" | "symmetric"): the Hamming window of length m."""
    return _cosine_window("hamming", m, kind, (0.54, -0.46))


@builtin(numpy="(count) float column: np.hanning({0})")
def hanning(m: Value, kind: Value | None = None) -> Result:
    """hanning(m), hanning(m, "periodic" | "symmetric"): the Hann window of length m."""
    return _cosine_window("hanning", m, kind, (0.5, -0.5))


@builtin(numpy="(count) float column: np.blackman({0})")
def blackman(m: Value, kind: Value | None = None) -> Result:
    """blackman(m), blackman(m, "periodic" | "symmetric"): the Blackman window of length m."""
    return _cosine_window("blackman", m, kind, (0.42, -0.5, 0.08))


@builtin(numpy="(count) float column: np.bartlett({0})")
def bartlett(m: Value) -> Result:
    """bartlett(m): the triangular window of length m."""
    return np.bartlett(_window_length(m, "bartlett"))[:, None]


@builtin(numpy="(vector) float same: np.unwrap({0})")
def unwrap(x: Value, tol: Value | None = None, dim: Value | None = None) -> Result:
    """unwrap(x), unwrap(x, tol, dim): phases without their jumps of 2 * pi."""
    if not is_numeric(x):
        raise OctaveError("unwrap: X must be numeric")
    array, axis = along(floats(x, "unwrap"), dim, "unwrap")
    limit = np.pi if tol is None or is_empty(tol) else abs(number_argument(tol, "unwrap", "TOL"))
    phases = np.moveaxis(array, axis, -1)
    is_finite = np.isfinite(phases)
    known = phases
    if not is_finite.all():
        # A jump is measured from the last finite phase.
        latest = np.maximum.accumulate(is_finite * np.arange(phases.shape[-1]), -1)
        known = np.take_along_axis(np.where(is_finite, phases, np.nan), latest, -1)
    jumps = np.diff(known.real, prepend=known.real[..., :1])
    turns = np.where(np.abs(jumps) > limit, np.floor(np.abs(jumps) / (2 * np.pi) + 0.5), 0)
    return np.moveaxis(phases - np.cumsum(np.copysign(turns, jumps) * (2 * np.pi), -1), -1, axis)


@builtin(numpy="(vector) same: scipy.signal.detrend({0})")
def detrend(x: Value, p: Value | None = None) -> Result:
    """detrend(x), detrend(x, p): each column less its best polynomial of order p (default 1).

    p may also be "constant" or "linear".
    """
    if not is_numeric(x) or (array := floats(x, "detrend")).ndim > 2:
        raise OctaveError("detrend: X must be a numeric vector or matrix")
    if isinstance(p, Text):
        order = {"constant": 0, "linear": 1}.get(str(p).lower(), -1)
    else:
        order = 1 if p is None else integer_argument(p, "detrend", "P")
    if order < 0:
        raise OctaveError('detrend: P must be "constant", "linear", or a positive integer')
    columns = array.T if len(array) == 1 else array
    times = np.linspace(-1, 1, len(columns))
    basis = np.linalg.qr(np.vander(times, min(order, len(columns)) + 1, increasing=True))[0]
    return (columns - basis @ (basis.T @ columns)).astype(array.dtype).reshape(array.shape)


@np.errstate(all="ignore")
def _wrapped_transform(samples: Numbers, count: int) -> Any:
    """The spectrum at `count` even steps round the circle, however many samples there are."""
    padded = np.append(samples, np.zeros(-len(samples) % count, samples.dtype))
    return np.fft.fft(padded.reshape(-1, count).sum(axis=0))


def _draw(x: Any, y: Any, x_label: str, y_label: str) -> None:
    for name, *arguments in (
        ("plot", x.reshape(-1, 1), y.reshape(-1, 1)),
        ("grid", "on"),
        ("xlabel", x_label),
        ("ylabel", y_label),
    ):
        require(name)(*arguments, nargout=0)


def _frequency_label(rate: float | None) -> str:
    return "Normalized Frequency (\\times\\pi rad/sample)" if rate is None else "Frequency (Hz)"


def _words_and_numbers(options: Sequence[Value], most: int, caller: str) -> tuple[list[str], Any]:
    """The words, and the other options by position, with None for those left out or empty."""
    others = [None if is_empty(each) else each for each in options if not isinstance(each, Text)]
    if len(others) > most:
        raise invalid_call(caller)
    words = [str(each).lower() for each in options if isinstance(each, Text)]
    return words, others + [None] * (most - len(others))


@builtin(numpy="freqz")
def freqz(b: Value, *options: Value, nargout: int = 1) -> Result:
    """[h, w] = freqz(b, a, n, "whole", Fs), freqz(b, a, w, Fs): a filter's frequency response.

    Without outputs, it plots magnitude and phase.
    """
    words, (a, n, fs) = _words_and_numbers(options, 3, "freqz")
    top = coefficients(b, "freqz: B must be a vector", may_be_empty=True)
    bottom = np.ones(1) if a is None else coefficients(a, "freqz: A must be a vector")
    rate = None if fs is None else number_argument(fs, "freqz", "Fs")
    circle = 2 * np.pi if rate is None else rate
    if n is not None and floats(n, "freqz").size > 1:
        w = floats(n, "freqz")
        delay = np.exp(-1j * 2 * np.pi * (w / circle))
        response = horner(top[::-1], delay) / horner(bottom[::-1], delay)
    else:
        count = 512 if n is None else _window_length(n, "freqz")
        is_complex = "c" in (top.dtype.kind, bottom.dtype.kind)
        steps = count if "whole" in words or (is_complex and not words) else 2 * count
        w = (circle * np.arange(count) / steps)[:, None]
        response = (_wrapped_transform(top, steps) / _wrapped_transform(bottom, steps))[
            :count, None
        ]
    if nargout:
        return response, w
    shown = w / np.pi if rate is None else w
    curves = {
        "Magnitude (dB)": 20 * np.log10(np.abs(response)),
        "Phase (degrees)": np.degrees(np.unwrap(np.angle(response).ravel())),
    }
    for place, (label, curve) in enumerate(curves.items(), 1):
        require("subplot")(2, 1, place, nargout=0)
        _draw(shown, curve, _frequency_label(rate), label)
    return None


@builtin
def periodogram(x: Value, *options: Value, nargout: int = 1) -> Any:
    """[Pxx, w] = periodogram(x, win, nfft, Fs, "onesided" | "twosided"): power spectral density.

    Without outputs, it plots it.
    """
    words, (win, nfft, fs) = _words_and_numbers(options, 3, "periodogram")
    if "centered" in words:
        raise OctaveError('periodogram: "centered" range type is not implemented')
    samples = coefficients(x, "periodogram: X must be a real or complex vector")
    complaint = "periodogram: WIN must be a vector of the same length as X"
    window = np.ones(len(samples)) if win is None else coefficients(win, complaint)
    if len(window) != len(samples):
        raise OctaveError(complaint)
    count = max(256, 1 << (len(samples) - 1).bit_length())
    count = count if nfft is None else _window_length(nfft, "periodogram")
    rate = None if fs is None else number_argument(fs, "periodogram", "FS")
    circle = 2 * np.pi if rate is None else rate
    spectrum = _wrapped_transform(samples * window, count)
    density = squared_magnitude(spectrum) / (squared_magnitude(window).sum() * circle)
    if "onesided" in words or ("twosided" not in words and samples.dtype.kind != "c"):
        density[1 : (count + 1) // 2] += density[: count // 2 : -1]
        density = density[: count // 2 + 1]
    w = np.arange(len(density)) / count * circle
    if nargout:
        return density[:, None], w[:, None]
    shown = w / np.pi if rate is None else w
    return _draw(shown, 10 * np.log10(density), _frequency_label(rate), "Power density (dB)")


@builtin
def sinetone(
    freq: Value, rate: Value | None = None, sec: Value | None = None, ampl: Value | None = None
) -> Result:
    """sinetone(freq, rate, sec, ampl): a column of a sine wave's samples for each frequency."""
    per_second = 8000 if rate is None else number_argument(rate, "sinetone", "RATE")
    seconds = 1 if sec is None else number_argument(sec, "sinetone", "SEC")
    frequencies = floats(freq, "sinetone")
    heights = np.array([[64.0]]) if ampl is None else floats(ampl, "sinetone")
    shapes = {frequencies.shape, heights.shape} - {(1, 1)}
    if len(shapes) > 1 or any(len(each) > 2 or 1 not in each for each in shapes):
        raise OctaveError("sinetone: FREQ and AMPL must be vectors of common size")
    steps = np.arange(1, np.floor(per_second * seconds + 0.5) + 1)[:, None]
    return heights.ravel() * np.sin(2 * np.pi * frequencies.ravel() * steps / per_second)
