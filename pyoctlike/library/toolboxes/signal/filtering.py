"""The signal package: filtering, correlation and rates"""

from __future__ import annotations

import math

import numpy as np
from scipy import signal

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import (
    count,
    number_or,
    refuse_plot,
    signal_axis,
    table,
    vector,
    word,
)
from pyoctlike.values import OctaveError, Text, Value, invalid_call, numbers, unsupported
from pyoctlike.values.array_types import Doubles


def _both_ways(b: Doubles, a: Doubles, x: Doubles) -> Doubles:
    axis, padding = signal_axis(x), 3 * (max(len(a), len(b)) - 1)
    if x.shape[axis] <= padding:
        raise OctaveError(
            f"filtfilt: X must be a vector or matrix with length greater than {padding}"
        )
    if not len(a) or not len(b) or a.sum() == 0 or (len(a) > 1 and a[0] != 1):
        raise unsupported("filtfilt with a pole at 1, or with A(1) other than 1,")
    if not padding:
        return x * (b[0] / a[0]) ** 2
    return signal.filtfilt(b, a, x, axis, padlen=padding)


@builtin(
    numpy="(vector, vector, row) row: scipy.signal.filtfilt({0}, {1}, {2}, "
    "padlen=3 * (max(len({0}), len({1})) - 1)); "
    "(vector, vector, column) column: scipy.signal.filtfilt({0}, {1}, {2}, padlen=3 * "
    "(max(len({0}), len({1})) - 1))"
)
def filtfilt(b: Value, a: Value, x: Value) -> Result:
    """filtfilt(b, a, x): filters forwards and then backwards, which leaves the phase alone."""
    data = table(x, "filtfilt", may_be_complex=True)
    return _both_ways(vector(b, "filtfilt"), vector(a, "filtfilt"), data)


@builtin(numpy="(matrix, vector) last: scipy.signal.sosfilt({0} / {0}[:, 3:4], {1})")
def sosfilt(sos: Value, x: Value) -> Result:
    """sosfilt(sos, x): filters with second-order sections, a row [b0 b1 b2 a0 a1 a2] each."""
    sections, data = table(sos, "sosfilt"), table(x, "sosfilt")
    if sections.shape[1] != 6:
        raise OctaveError("Second-order section matrix must be a non-empty Lx6 matrix")
    return signal.sosfilt(
        np.ascontiguousarray(sections / sections[:, 3:4]), data, signal_axis(data)
    )


@builtin(numpy="xcorr")
def xcorr(x: Value, *more: Value) -> Result:
    """[r, lags] = xcorr(x), xcorr(x, y), xcorr(..., maxlag, scale): correlation of vectors.

    The scale is "none", "biased", "unbiased" or "coeff".
    """
    rest, scale = list(more), "none"
    if rest and isinstance(rest[-1], Text):
        scale = word(rest.pop(), ("none", "biased", "unbiased", "coeff"), "xcorr")
    y = rest.pop(0) if len(rest) == 2 or (rest and numbers(rest[0]).size > 1) else x
    if len(rest) > 1:
        raise invalid_call("xcorr")
    u, v = (vector(each, "xcorr", may_be_complex=True) for each in (x, x if is_empty(y) else y))
    if min(len(u), len(v)) < 2:
        raise OctaveError("xcorr: X and Y must be vectors")
    if scale != "none" and len(u) != len(v):
        raise OctaveError("xcorr: scale must be 'none' if length(X) != length(Y)")
    length = max(len(u), len(v))
    most = count(rest[0], "xcorr", "MAXLAG", 0) if rest and not is_empty(rest[0]) else length - 1
    r = signal.correlate(np.pad(u, (0, length - len(u))), np.pad(v, (0, length - len(v))))
    if scale == "coeff":
        r /= np.linalg.norm(u) * np.linalg.norm(v)
    elif scale != "none":
        r /= length - abs(np.arange(1 - length, length)) * (scale == "unbiased")
    r = np.pad(r, most)[length - 1 : length + 2 * most]
    return r[None] if len(x.array) == 1 else r[:, None], np.arange(-most, most + 1.0)[None]


@builtin(
    numpy="(row, row) row: np.convolve({0}, {1}); "
    "(row, row, count) row: circular_convolution({0}, {1}, {2}); "
    "(column, vector, count) column: circular_convolution({0}, {1}, {2})"
)
def cconv(a: Value, b: Value, n: Value | None = None) -> Result:
    """cconv(a, b), cconv(a, b, n): the convolution of two vectors, wrapped round at length n."""
    u, v = (table(each, "cconv", may_be_complex=True) for each in (a, b))
    if min(u.shape) > 1 or min(v.shape) > 1:
        raise OctaveError("cconv: both arguments A and B must be vectors")
    whole = signal.convolve(u.ravel(), v.ravel())
    length = len(whole) if n is None else count(n, "cconv", "N")
    wrapped = np.pad(whole, (0, -len(whole) % length)).reshape(-1, length).sum(0)
    return wrapped[None] if len(u) == len(v) == 1 else wrapped[:, None]


@builtin(numpy="impz")
def impz(
    b: Value,
    a: Value | None = None,
    n: Value | None = None,
    fs: Value | None = None,
    *,
    nargout: int,
) -> Result:
    """[h, t] = impz(b, a, n, fs): n samples of a filter's impulse response."""
    refuse_plot("impz", nargout)
    top, bottom = vector(b, "impz"), np.ones(1) if a is None else vector(a, "impz")
    if n is not None and not is_empty(n):
        length = count(n, "impz", "N")
    elif len(bottom) == 1:
        length = len(top)
    else:
        raise unsupported("impz of a recursive filter without N")
    response = signal.lfilter(top, bottom, signal.unit_impulse(length))
    return response[:, None], np.arange(length)[None] / number_or(fs, 1.0, "impz")


@builtin(
    numpy="(vector, vector, array) complex last: np.polyval({0}, 1j * {2}) / np.polyval({1}, 1j"
    " * {2})"
)
def freqs(b: Value, a: Value, w: Value, *, nargout: int) -> Result:
    """h = freqs(b, a, w): an analog filter's response at the angular frequencies w."""
    refuse_plot("freqs", nargout)
    s = 1j * table(w, "freqs")
    top, bottom = (np.polyval(vector(each, "freqs", may_be_complex=True), s) for each in (b, a))
    return top / bottom


def _every(caller: str, n: Value, offset: Value | None) -> slice:
    step, start = count(n, caller, "N"), 0 if offset is None else count(offset, caller, "OFFSET", 0)
    if start >= step:
        raise unsupported(f"{caller} with an offset of N or more")
    return slice(start, None, step)


@builtin(numpy="(vector, count) kept same: {0}[::{1}]; (table, count) kept same: {0}[::{1}]")
def downsample(x: Value, n: Value, offset: Value | None = None) -> Result:
    """downsample(x, n), downsample(x, n, offset): every nth sample."""
    data, kept = table(x, "downsample", may_be_complex=True), _every("downsample", n, offset)
    return (data[:, kept] if signal_axis(data) else data[kept]).copy()


@builtin(numpy="(vector, count) same: np.kron({0}, np.eye({1})[0])")
def upsample(x: Value, n: Value, offset: Value | None = None) -> Result:
    """upsample(x, n), upsample(x, n, offset): x with n - 1 zeros for each sample."""
    data, places = table(x, "upsample", may_be_complex=True), _every("upsample", n, offset)
    columns = data.T if signal_axis(data) else data
    spread = np.zeros((len(columns) * places.step, columns.shape[1]), data.dtype)
    spread[places] = columns
    return spread.T if signal_axis(data) else spread


@builtin(
    numpy="(vector, count) same: scipy.signal.filtfilt(*scipy.signal.cheby1(8, 0.05, 0.8 / "
    "{1}), {0}, padlen=24)[::{1}]"
)
def decimate(x: Value, q: Value, n: Value | None = None) -> Result:
    """decimate(x, q), decimate(x, q, n): every qth sample, after a Chebyshev filter of order n."""
    if isinstance(n, Text):
        raise unsupported(f'decimate with "{n}"')
    step, order = count(q, "decimate", "Q"), 8 if n is None else count(n, "decimate", "N")
    b, a = signal.cheby1(order, 0.05, 0.8 / step)
    kept = _both_ways(b, a, vector(x, "decimate", may_be_complex=True)[None])[:, ::step].copy()
    return kept if len(x.array) == 1 else kept.T


@builtin(numpy="(vector, count, count) same: resampled({0}, {1}, {2})")
def resample(x: Value, p: Value, q: Value) -> Result:
    """[y, h] = resample(x, p, q): x at p / q times its rate, and the filter that was used."""
    data = table(x, "resample", may_be_complex=True)
    up, down = count(p, "resample", "P"), count(q, "resample", "Q")
    up, down = (each // math.gcd(up, down) for each in (up, down))
    # Kaiser's formulas for 60 dB, over a transition of a tenth of the cut-off.
    cutoff = 1 / (2 * max(up, down))
    half = math.ceil((60 - 8) / (28.714 * cutoff / 10))
    ideal = 2 * cutoff * np.sinc(2 * cutoff * np.arange(-half, half + 1))
    taps = ideal * np.kaiser(2 * half + 1, signal.kaiser_beta(60))
    return signal.resample_poly(data, up, down, signal_axis(data), taps), up * taps[:, None]


@builtin(numpy="(vector, vector, count, count) same: scipy.signal.upfirdn({1}, {0}, {2}, {3})")
def upfirdn(x: Value, h: Value, p: Value, q: Value) -> Result:
    """upfirdn(x, h, p, q): upsamples by p, filters with h, and downsamples by q."""
    data, up, down = (
        table(x, "upfirdn", may_be_complex=True),
        count(p, "upfirdn", "P"),
        count(q, "upfirdn", "Q"),
    )
    return signal.upfirdn(vector(h, "upfirdn"), data, up, down, signal_axis(data))
