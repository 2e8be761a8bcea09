"""The signal package: transfer functions, peaks and spectrograms"""

from __future__ import annotations

import math

import numpy as np
from scipy import signal

from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import count, named, number_or, vector
from pyoctlike.runtime.functions import require
from pyoctlike.values import EMPTY, OctaveError, Text, Value, from_array, unsupported
from pyoctlike.values.array_types import Numbers


def as_roots(zeros: Numbers, poles: Numbers, gain: complex) -> Result:
    return zeros[:, None], poles[:, None], gain


@builtin(numpy="(count) complex column, complex column, scalar: scipy.signal.buttap({0})")
def buttap(n: Value) -> Result:
    """[z, p, g] = buttap(n): the analog Butterworth filter whose edge is at 1."""
    return as_roots(*signal.buttap(count(n, "buttap", "N")))


@builtin
def cheb1ap(n: Value, rp: Value) -> Result:
    """[z, p, g] = cheb1ap(n, rp): the analog Chebyshev filter whose pass band ends at 1."""
    if not (ripple := number_argument(rp, "cheb1ap", "RP")) > 0:
        raise OctaveError("cheb1ap: RP must be positive")
    zeros, poles, gain = signal.cheb1ap(count(n, "cheb1ap", "N"), ripple)
    return as_roots(zeros, poles[::-1], gain)


def _factored(numerator: Value, denominator: Value, caller: str) -> tuple[Numbers, Numbers, float]:
    b, a = (np.trim_zeros(vector(each, caller), "f") for each in (numerator, denominator))
    if not (len(a) and len(b) and np.isfinite([*a, *b]).all()):
        raise OctaveError(f"{caller}: the polynomials must be finite, and not zero")
    return np.roots(b), np.roots(a), b[0] / a[0]


@builtin
def tf2zp(numerator: Value, denominator: Value) -> Result:
    """[z, p, k] = tf2zp(num, den): the zeros, poles and gain of a transfer function."""
    return as_roots(*_factored(numerator, denominator, "tf2zp"))


@builtin(numpy="(vector, vector, scalar) row, row: scipy.signal.bilinear({0}, {1}, 1 / {2})")
def bilinear(
    first: Value, second: Value, third: Value, fourth: Value | None = None, *, nargout: int
) -> Result:
    """[b, a] = bilinear(b, a, T), [z, p, g] = bilinear(z, p, g, T): from the s- to the z-plane."""
    if fourth is None:
        zeros, poles, gain = _factored(first, second, "bilinear")
    else:
        zeros, poles = (vector(each, "bilinear", may_be_complex=True) for each in (first, second))
        gain = number_argument(third, "bilinear", "G")
    if len(zeros) > len(poles) or not len(poles):
        raise OctaveError("bilinear: must have at least as many poles as zeros in s-plane")
    if not (period := number_argument(third if fourth is None else fourth, "bilinear", "T")) > 0:
        raise OctaveError("bilinear: T must be positive")
    found = signal.bilinear_zpk(zeros, poles, gain, 1 / period)
    if nargout < 3:
        return tuple(x.real[None] for x in signal.zpk2tf(*found))
    z, p, g = found[0][:, None], found[1][:, None], found[2]
    # Roots that were given in a row stay so. Where there were no zeros, they lie as the poles do.
    z_in_row, p_in_row = (
        fourth is not None and each.array.shape[1] > 1
        for each in (first if len(zeros) else second, second)
    )
    return z.T if z_in_row else z, p.T if p_in_row else p, g


@builtin
def impinvar(numerator: Value, denominator: Value, rate: Value = EMPTY) -> Result:
    """[b, a] = impinvar(b, a, fs): the digital filter with the analog one's sampled response."""
    b, a = (np.trim_zeros(vector(each, "impinvar"), "f") for each in (numerator, denominator))
    if len(b) >= len(a):
        raise unsupported("impinvar with as many zeros as poles")
    top, bottom, _ = signal.cont2discrete((b, a), 1 / number_or(rate, 1, "impinvar"), "impulse")
    return top[:, :-1], bottom[None]


@builtin
def residuez(numerator: Value, denominator: Value) -> Result:
    """[r, p, f, m] = residuez(b, a): partial fractions r ./ (1 - p / z) .^ m, and an FIR part f."""
    b, a = (vector(each, "residuez", may_be_complex=True) for each in (numerator, denominator))
    # In powers of 1 / z it is an ordinary ratio of polynomials.
    found = require("residue")(*(from_array(each[None, ::-1]) for each in (b, a)), nargout=4)
    residues, inverse_poles, direct, powers = (each.array for each in found)
    poles = 1 / inverse_poles
    return residues * (-poles) ** powers, poles, direct[:, ::-1].conj(), powers


@builtin(traits="silent", effects="outside")
def specgram(x: Value, *options: Value, nargout: int) -> Result:
    """[S, f, t] = specgram(x, n, fs, window, overlap): the spectra of overlapping slices."""
    if len(options) > 4:
        raise unsupported(f"specgram with {len(options) + 1} arguments")
    n, fs, window, overlap = options + (EMPTY,) * (4 - len(options))
    data = vector(x, "specgram", may_be_complex=True)
    size = min(256, len(data)) if is_empty(n) else count(n, "specgram", "N")
    rate = number_or(fs, 2, "specgram")
    weights = vector(window, "specgram")
    if len(weights) < 2:
        weights = np.hanning(size if is_empty(window) else count(window, "specgram", "WINDOW"))
    size = max(size, len(weights))
    step = len(weights) - int(number_or(overlap, -(-len(weights) // 2), "specgram"))
    if step < 1 or len(data) <= len(weights):
        raise OctaveError(
            "specgram: the window must be longer than the overlap, and shorter than X"
        )
    starts = np.arange(0, len(data) - len(weights), step)
    slices = data[starts + np.arange(len(weights))[:, None]] * weights[:, None]
    spectra = np.fft.fft(slices, size, axis=0)[: (size + 1) // 2]
    f, t = np.arange(len(spectra))[None] * rate / size, (starts[None] + 1) / rate
    if nargout:
        return spectra, f, t
    require("imagesc")(*map(from_array, (t, f, 20 * np.log10(np.abs(spectra)))), nargout=0)
    for name, word in ("axis", "xy"), ("xlabel", "Time"), ("ylabel", "Frequency"):
        require(name)(word, nargout=0)
    return None


@builtin(is_command=True, effects="outside")
def zplane(first: Value, second: Value = EMPTY) -> None:
    """zplane(z, p), zplane(b, a): draws zeros and poles, from columns, or a filter's, from rows."""
    zeros, poles = (vector(each, "zplane", may_be_complex=True) for each in (first, second))
    marked: list[Numbers] = [zeros, poles]
    if first.array.shape[1] > 1 or second.array.shape[1] > 1:
        length = max(len(zeros), len(poles))
        marked = [
            np.roots(np.pad(x, (0, length - len(x)))) for x in (zeros, poles if len(poles) else [1])
        ]
    curves = (
        (np.exp(2j * np.pi * np.linspace(0, 1, 101)), "k"),
        (marked[0], "bo"),
        (marked[1], "bx"),
    )
    parts = [(z.real[None], z.imag[None], style) for z, style in curves if len(z)]
    require("plot")(*(each for part in parts for each in part), nargout=0)
    require("axis")("equal", nargout=0)
    require("grid")("on", nargout=0)


@builtin
def findpeaks(x: Value, *options: Value, nargout: int) -> Result:
    """[peaks, places] = findpeaks(x, "MinPeakHeight", h, ...): the local maxima of x >= 0.

    The other options are MinPeakDistance and, alone, "DoubleSided".
    """
    if nargout > 2:
        raise unsupported("the third output of findpeaks")
    pairs = [o for o in options if not (isinstance(o, Text) and str(o).lower() == "doublesided")]
    given = named(pairs, ("minpeakheight", "minpeakdistance"), "findpeaks")
    least = number_or(given.get("minpeakheight"), 2.0**-52, "findpeaks")
    distance = min(number_or(given.get("minpeakdistance"), 1, "findpeaks"), 2 * x.array.size)
    data = original = vector(x, "findpeaks")
    if len(data) < 3:
        raise OctaveError("findpeaks: DATA must be a vector of at least 3 elements")
    if len(pairs) < len(options):
        data = np.abs(data - data.mean())
    elif data.min() < 0:
        message = 'Data contains negative values. You may want to "DoubleSided" option'
        raise OctaveError(message, "Octave:invalid-input-arg")
    before, after = data[1:-1] - data[:-2], data[2:] - data[1:-1]
    places = 1 + np.flatnonzero((before * after <= 0) & (after < before) & (data[1:-1] > least))
    is_near = np.zeros(len(data), bool)
    kept, reach, half = [], max(math.ceil(distance) - 1, 0), math.ceil(distance / 2)
    for at in places[np.argsort(-data[places], kind="stable")].tolist():
        if not is_near[at]:
            is_near[max(at - reach, 0) : at + reach + 1] = True
            if data[max(at - half, 0) : at + half + 1].max() > data[at]:
                # The package then keeps or drops it by a fitted parabola.
                raise unsupported("findpeaks with a higher slope within half of MinPeakDistance")
            kept.append(at)
    found = np.array(sorted(kept), int).reshape((1, -1) if len(x.array) == 1 else (-1, 1))
    return original[found], found + 1.0
