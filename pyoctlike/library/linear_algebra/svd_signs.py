"""Octave's singular vectors at the speed of divide and conquer.

Octave's QR iteration spends nearly all its time rotating U and V, and is twenty times slower
than divide and conquer at order 1,000. But the two differ in the vectors' signs. The same
iteration, applied to two probe columns alone, tells Octave's signs in O(n^2).
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from pyoctlike.library.define import Result
from pyoctlike.library.linear_algebra.raw_lapack import call_lapack
from pyoctlike.values import linear
from pyoctlike.values.array_types import Floats, Numbers


def _rotated(a: Numbers, probes: Floats) -> Floats:
    """`V' * probes`, for the V that LAPACK's gesvd finds when it bidiagonalises `a` directly."""
    (m, n), count, width = a.shape, min(a.shape), probes.shape[1]
    a, probes = np.array(a, order="F"), np.array(probes, order="F")
    diagonal, beside, left, right = np.zeros((4, count))
    work = np.zeros(64 * (m + n))
    call_lapack("dgebrd", m, n, a, m, diagonal, beside, left, right, work, len(work))
    call_lapack("dormbr", b"P", b"L", b"T", n, width, m, a, m, right, probes, n, work, len(work))
    side = b"U" if m >= n else b"L"
    call_lapack(
        "dbdsqr", side, count, width, 0, 0, diagonal, beside, probes, n, work, 1, work, 1, work
    )
    return probes[:count]


def quick_decomposition(a: Numbers, full: bool) -> Result:
    """U, s and V' of a real double matrix; None if they might differ from Octave's."""
    (m, n), count = a.shape, min(a.shape)
    reduces_first = max(m, n) >= int(count * 1.6)
    if full and reduces_first and max(m, n) < int(count * 11 / 6):
        return None  # The two methods complete the basis differently.
    probes = reduced_probes = linear.probes(count if reduces_first else n, a.dtype)
    reduced = a
    if reduces_first and m > n:
        reduced = linalg.qr(a, mode="r", check_finite=False)[0][:count]
    elif reduces_first:
        q, r = linalg.qr(a.T, mode="economic", check_finite=False)
        reduced, probes = r.T, q @ reduced_probes
    try:
        wanted = _rotated(reduced, reduced_probes)
    except NotImplementedError:
        return None
    u, s, vh = linalg.svd(a, full, check_finite=False)
    found = vh[:count] @ probes
    signs = np.where((wanted * found).sum(1) < 0, -1.0, 1.0)
    # Equal singular values leave more than a sign open. Those lost in rounding have no answer.
    differs = np.abs(wanted - signs[:, None] * found).max(1) > 1e-5
    if (s[differs] > 1e-8 * s[0]).any():
        return None
    u[:, :count] *= signs
    vh[:count] *= signs[:, None]
    return u, s, vh
