"""The signal package: designing filters"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import signal

from pyoctlike.library.arguments.reading import is_empty, number_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import count, number_or, vector, word
from pyoctlike.library.toolboxes.signal.systems import as_roots
from pyoctlike.values import OctaveError, Text, Value, unsupported, warn
from pyoctlike.values.array_types import Doubles

_BANDS = ("low", "high", "stop", "pass", "bandpass")


def _recursive(
    caller: str, n: Value, w: Value, words: Sequence[Value], nargout: int, **ripples: Value
) -> Result:
    if nargout > 3:
        raise unsupported(f"{caller} with more than three outputs")
    options = [word(each, (*_BANDS, "s", "z"), caller) for each in words]
    edges, is_analog = vector(w, caller), "s" in options
    if len(edges) not in (1, 2) or (np.diff(edges) <= 0).any():
        raise OctaveError(f"{caller}: W must be one frequency, or two that rise")
    if not ((edges > 0) & (is_analog | (edges < 1))).all():
        raise OctaveError(f"{caller}: all elements of W must be in the range (0,1)")
    if len(edges) == 1 and {"stop", "pass", "bandpass"}.intersection(options):
        raise OctaveError(f"{caller}: Wc must be two elements for stop and bandpass filters")
    stops = "high" in options or "stop" in options
    band = ("lowpass", "highpass", "bandpass", "bandstop")[2 * (len(edges) - 1) + stops]
    decibels = {name: number_argument(each, caller) for name, each in ripples.items()}
    if not all(each > 0 for each in decibels.values()):
        raise OctaveError(f"{caller}: a ripple or an attenuation must be positive")
    found = signal.iirfilter(
        count(n, caller, "N"),
        edges.squeeze(),
        btype=band,
        analog=is_analog,
        ftype=caller,
        output="zpk" if nargout > 2 else "ba",
        **decibels,
    )
    return as_roots(*found) if nargout > 2 else (found[0][None], found[1][None])


@builtin(numpy="recursive_filter")
def butter(n: Value, w: Value, *options: Value, nargout: int) -> Result:
    """[b, a] = butter(n, w, "low" | "high" | "stop"), butter(..., "s"): a Butterworth filter."""
    return _recursive("butter", n, w, options, nargout)


@builtin(numpy="recursive_filter")
def cheby1(n: Value, rp: Value, w: Value, *options: Value, nargout: int) -> Result:
    """[b, a] = cheby1(n, rp, w, ...): a Chebyshev filter with rp dB of ripple in its pass band."""
    return _recursive("cheby1", n, w, options, nargout, rp=rp)


@builtin(numpy="recursive_filter")
def cheby2(n: Value, rs: Value, w: Value, *options: Value, nargout: int) -> Result:
    """[b, a] = cheby2(n, rs, w, ...): a Chebyshev filter whose stop band is rs dB down."""
    return _recursive("cheby2", n, w, options, nargout, rs=rs)


@builtin
def ellip(n: Value, rp: Value, rs: Value, w: Value, *options: Value, nargout: int) -> Result:
    """[b, a] = ellip(n, rp, rs, w, ...): an elliptic filter, with ripples in both its bands."""
    return _recursive("ellip", n, w, options, nargout, rp=rp, rs=rs)


def _least_order(caller: str, given: Sequence[Value], plane: Value | None) -> tuple[int, float]:
    passes, stops = (vector(each, caller) for each in given[:2])
    if len(passes) != 1 or len(stops) != 1:
        raise unsupported(f"{caller} for a band")
    is_analog = plane is not None and word(plane, ("s", "z"), caller) == "s"
    decibels = (number_argument(each, caller) for each in given[2:])
    try:
        order, edge = getattr(signal, caller)(passes[0], stops[0], *decibels, analog=is_analog)
    except (ValueError, OverflowError) as error:
        raise OctaveError(f"{caller}: {error}") from None
    return int(order), float(edge)


@builtin(numpy="least_order")
def buttord(wp: Value, ws: Value, rp: Value, rs: Value, plane: Value | None = None) -> Result:
    """[n, wc] = buttord(wp, ws, rp, rs): the least order of a low- or high-pass `butter`."""
    return _least_order("buttord", (wp, ws, rp, rs), plane)


@builtin(numpy="least_order")
def cheb1ord(wp: Value, ws: Value, rp: Value, rs: Value, plane: Value | None = None) -> Result:
    """[n, wc] = cheb1ord(wp, ws, rp, rs): the least order of a low- or high-pass `cheby1`."""
    return _least_order("cheb1ord", (wp, ws, rp, rs), plane)


@builtin(numpy="least_order")
def cheb2ord(wp: Value, ws: Value, rp: Value, rs: Value, plane: Value | None = None) -> Result:
    """[n, wc] = cheb2ord(wp, ws, rp, rs): the least order of a low- or high-pass `cheby2`."""
    return *_least_order("cheb2ord", (wp, ws, rp, rs), plane), ws


@builtin(numpy="least_order")
def ellipord(wp: Value, ws: Value, rp: Value, rs: Value, plane: Value | None = None) -> Result:
    """[n, wc] = ellipord(wp, ws, rp, rs): the least order of a low- or high-pass `ellip`."""
    return _least_order("ellipord", (wp, ws, rp, rs), plane)


def _sampled(order: int, f: Doubles, m: Doubles, points: int, ramp: float) -> Doubles:
    """The impulse response for gains on an even grid. A jump becomes a ramp that ends at it."""
    jumps = np.flatnonzero(np.diff(f) == 0)
    corners = f.copy()
    corners[jumps] -= ramp / points / 2
    if (np.diff(corners) < 0).any() or (
        f[jumps] + ramp / points / 2 > f[np.minimum(jumps + 2, len(f) - 1)]
    ).any():
        raise unsupported("a filter's band that is narrower than its ramp")
    m = m.copy()
    m[jumps] = np.interp(corners[jumps], f, m)
    gains = np.interp(np.linspace(0, 1, points + 1), corners, m)
    delay = np.exp(-1j * np.pi * np.arange(points + 1) * order / 2 / points)
    return np.fft.irfft(gains * delay)[: order + 1]


def _window(given: Value | None, length: int, caller: str) -> Doubles:
    weights = np.hamming(length) if given is None or is_empty(given) else vector(given, caller)
    if len(weights) != length:
        raise OctaveError(f"{caller}: the window must have N+1 elements")
    return weights


def _grid_size(order: int) -> int:
    return 512 if order + 1 < 1024 else 1 << order.bit_length()


@builtin(numpy="fir1")
def fir1(n: Value, w: Value, *options: Value) -> Result:
    """fir1(n, w), fir1(n, w, "high" | "stop", window, "noscale"): a windowed FIR filter."""
    known = (*_BANDS, "dc-0", "dc-1", "scale", "noscale")
    words = {word(each, known, "fir1") for each in options if isinstance(each, Text)}
    window = next((each for each in options if not isinstance(each, Text)), None)
    order, edges = count(n, "fir1", "N"), vector(w, "fir1")
    if not len(edges) or (np.diff([0, *edges, 1]) <= 0).any():
        raise OctaveError("fir1: the elements of W must rise, between 0 and 1")
    passes_zero = bool(words & {"low", "stop", "dc-1"}) or (
        len(edges) == 1 and words <= {"scale", "noscale"}
    )
    gains = np.repeat((np.arange(len(edges) + 1) + passes_zero) % 2, 2).astype(float)
    if order % 2 and gains[-1]:
        warn("n must be even for highpass and bandstop filters. Incrementing.")
        order += 1
        if window is not None and not is_empty(window):
            raise unsupported("fir1 with a window, for an odd order that must be even,")
    f = np.array([0, *np.repeat(edges, 2), 1])
    b = _sampled(order, f, gains, _grid_size(order), 2) * _window(window, order + 1, "fir1")
    if "noscale" not in words:
        centre = 0 if passes_zero else 1 if len(edges) == 1 else edges[:2].mean()
        b /= abs(np.polyval(b, np.exp(-1j * np.pi * centre)))
    return b[None]


@builtin
def fir2(n: Value, f: Value, m: Value, window: Value | None = None) -> Result:
    """fir2(n, f, m), fir2(n, f, m, window): an FIR filter with the gains m at the frequencies f."""
    order, corners, gains = count(n, "fir2", "N"), vector(f, "fir2"), vector(m, "fir2")
    if len(corners) < 2 or corners[0] != 0 or corners[-1] != 1 or (np.diff(corners) < 0).any():
        raise OctaveError("fir2: frequency must be nondecreasing starting from 0 and ending at 1")
    if len(corners) != len(gains):
        raise OctaveError("fir2: frequency and magnitude vectors must be the same length")
    if window is not None and window.array.size <= 1:
        raise unsupported("fir2 with the size of its grid")
    points = _grid_size(order)
    b = _sampled(order, corners, gains, points, points // 25)
    return (b * _window(window, order + 1, "fir2"))[None]


@builtin(numpy="(count, scalar) float column: np.kaiser({0}, {1})")
def kaiser(m: Value, beta: Value | None = None) -> Result:
    """kaiser(m), kaiser(m, beta): the Kaiser window of length m."""
    return signal.windows.kaiser(count(m, "kaiser", "M"), number_or(beta, 0.5, "kaiser"))[:, None]


@builtin(numpy="(count) float column: scipy.signal.windows.hann({0})")
def hann(m: Value, kind: Value | None = None) -> Result:
    """hann(m), hann(m, "periodic" | "symmetric"): the Hann window of length m."""
    is_symmetric = kind is None or word(kind, ("periodic", "symmetric"), "hann") == "symmetric"
    return signal.windows.hann(count(m, "hann", "M"), is_symmetric)[:, None]


@builtin(numpy="(count) float column: np.ones({0})")
def rectwin(m: Value) -> Result:
    """rectwin(m): the rectangular window of length m."""
    return np.ones((count(m, "rectwin", "M"), 1))


@builtin(numpy="(count) float column: scipy.signal.windows.triang({0})")
def triang(m: Value) -> Result:
    """triang(m): the triangular window of length m, whose ends are not zero."""
    return signal.windows.triang(count(m, "triang", "M"))[:, None]


@builtin(numpy="(vector, vector, scalar) float row, float row: scipy.signal.zpk2tf({0}, {1}, {2})")
def zp2tf(z: Value, p: Value, k: Value) -> Result:
    """[b, a] = zp2tf(z, p, k): the transfer function with these zeros, poles and gain."""
    b, a = (np.atleast_2d(np.poly(vector(each, "zp2tf", may_be_complex=True))) for each in (z, p))
    if any(abs(each.imag).max() > 1e-9 * abs(each).max() for each in (a, b)):
        raise unsupported("zp2tf of roots that are not in conjugate pairs")
    return number_argument(k, "zp2tf", "K") * b.real, a.real
