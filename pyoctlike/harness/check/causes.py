"""The usual mistakes of a port, each named only when a test on the values confirms it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product

import numpy as np

from pyoctlike.harness.check.matching import is_vector, is_whole

CLOSE = 1e-9
TRANSPOSED, OFF_BY_ONE = "transposed", "index off by one"
_MOST_DIVISORS = 50

# Octave's other variables at that point, by name.
Context = Mapping[str, np.ndarray]


def likely_cause(wanted: np.ndarray, got: np.ndarray, context: Context) -> str:
    """Such as "transposed: ...", or nothing."""
    if not wanted.size or not got.size:
        return ""
    if got.size == wanted.size and (got.ndim == 1 or got.size == 1) and is_vector(wanted.shape):
        got = got.reshape(wanted.shape)
    with np.errstate(all="ignore"):
        if cause := _wrapped(wanted, got):
            return cause
        is_single = got.dtype == np.float32 != wanted.dtype
        wanted, got = (each.astype(np.result_type(each, float)) for each in (wanted, got))
        if is_single and _close(wanted, got, 1e-5):
            return "single precision: Python works in float32, and Octave in double"
        return next(filter(None, (test(wanted, got, context) for test in _TESTS)), "")


def systematic_cause(wanted: np.ndarray, got: np.ndarray) -> bool:
    """Whether an error has a pattern that rounding would not leave."""
    if np.unique(wanted).size < 3:
        return False
    return not got.any() or bool(likely_cause(wanted, got, {}))


def _close(wanted: np.ndarray, got: np.ndarray, tolerance: float = CLOSE) -> bool:
    if np.shape(wanted) != np.shape(got):
        return False
    scale = np.abs(wanted, where=np.isfinite(wanted), out=np.zeros(np.shape(wanted))).max(initial=0)
    return bool(np.allclose(got, wanted, rtol=0, atol=tolerance * scale, equal_nan=True))


def _counts(wanted: np.ndarray, context: Context) -> list[int]:
    """The lengths that a mean may have been taken over."""
    return sorted(
        {n for each in (wanted, *context.values()) for n in (*each.shape, each.size) if n > 1}
    )


def _wrapped(wanted: np.ndarray, got: np.ndarray) -> str:
    if wanted.shape != got.shape or not (is_whole(wanted) and is_whole(got)):
        return ""
    differs = wanted != got
    if wanted.dtype.kind in "iu":
        limits = np.iinfo(wanted.dtype)
        if np.isin(wanted[differs], [limits.min, limits.max]).all():
            return (
                f"integer wrap-around: Octave's {wanted.dtype} stops at {limits.min} and "
                f"{limits.max}, and NumPy's does not; compute in float, then np.clip"
            )
    if got.dtype.kind in "iu" and not ((wanted * 1.0 - got) % 2.0 ** (8 * got.itemsize)).any():
        return f"integer wrap-around: the values do not fit in NumPy's {got.dtype}; use float"
    return ""


def _transposed(wanted: np.ndarray, got: np.ndarray, _: Context) -> str:
    if wanted.ndim == 2 and _close(wanted.T, got):
        return f"{TRANSPOSED}: Python's value is the transpose of Octave's"
    return ""


def _broadcast(wanted: np.ndarray, got: np.ndarray, _: Context) -> str:
    m = wanted.size
    if (
        m > 1
        and is_vector(wanted.shape)
        and got.shape == (m, m)
        and _close(wanted.ravel(), np.diag(got))
    ):
        return (
            f"broadcast to {m} x {m}: a ({m},) array met a ({m}, 1) one, and Octave's values lie "
            "on the diagonal; make both flat, or both columns"
        )
    return ""


def _by_rows(wanted: np.ndarray, got: np.ndarray, context: Context) -> str:
    if wanted.size != got.size or _close(wanted.ravel("F"), got.ravel("F")):
        return ""
    flat, other = wanted.ravel("F"), got.ravel()
    if not _close(np.sort(flat), np.sort(other)):
        return ""

    def reorderings() -> Iterator[bool]:
        yield _close(flat, other)
        if not is_vector(wanted.shape):
            return
        heights = np.arange(2, flat.size // 2 + 1)
        for height in heights[flat.size % heights == 0][:_MOST_DIVISORS]:
            yield _close(flat.reshape(height, -1).ravel("F"), other)
        for matrix in context.values():  # One of several that were unrolled into a vector.
            if not is_vector(matrix.shape) and 0 < matrix.size <= flat.size:
                for part in (slice(matrix.size), slice(-matrix.size, None)):
                    yield _close(matrix.ravel("F"), flat[part]) and _close(
                        matrix.ravel(), other[part]
                    )

    if any(reorderings()):
        return "reshaped by rows: Octave goes down the columns; give order='F' to reshape and ravel"
    return ""


def _off_by_one(wanted: np.ndarray, got: np.ndarray, _: Context) -> str:
    if is_whole(wanted) and wanted.shape == got.shape:
        for step, word in ((-1, "less"), (1, "more")):
            if np.array_equal(wanted + step, got):
                return f"{OFF_BY_ONE}: every value is 1 {word} than Octave's, which counts from 1"
    if is_vector(wanted.shape) and is_vector(got.shape):
        wanted, got = wanted.ravel(), got.ravel()
    if wanted.ndim != got.ndim:
        return ""
    trims = (slice(None), slice(1, None), slice(None, -1))
    for axis, (ours, theirs) in product(range(wanted.ndim), product(trims, trims)):
        one, other = np.moveaxis(wanted, axis, 0)[theirs], np.moveaxis(got, axis, 0)[ours]
        if ours != theirs and np.unique(one).size > 1 and _close(one, other):
            what = "element" if wanted.ndim == 1 else ("row", "column", "page")[min(axis, 2)]
            if wanted.shape == got.shape:
                return f"{OFF_BY_ONE}: the values are Octave's, shifted by one {what}"
            amount = "few" if got.size < wanted.size else "many"
            return f"{OFF_BY_ONE}: one {what} too {amount}; Octave's a:b is Python's a-1:b"
    return ""


def _intercept(wanted: np.ndarray, got: np.ndarray, context: Context) -> str:
    if wanted.shape != got.shape:
        return ""
    excess = (got - wanted).ravel("F")
    differs = np.abs(excess) > CLOSE * np.abs(wanted).max()
    arrays = [each * 1.0 for each in context.values() if each.size > 1]
    if wanted.size == 1:
        squares = [
            np.sum(each.ravel()[0] ** 2 if is_vector(each.shape) else each[:, 0] ** 2)
            for each in arrays
        ]
        penalties = [
            np.array([each / 2]) for each in (*squares, *map(sum, combinations(squares, 2)))
        ]
    elif differs[0] and not differs.all():
        penalties = [each.ravel("F")[differs] for each in arrays if each.size == wanted.size]
    else:
        return ""
    weights = {
        name: each.item() for name, each in context.items() if each.size == 1 and each.item()
    }
    found = excess[differs]
    for penalty in penalties if found.size else ():
        if not penalty.any():
            continue
        rate = np.vdot(penalty, found) / np.vdot(penalty, penalty)
        for (name, weight), m in product(weights.items(), _counts(wanted, context)):
            if abs(rate * m / weight - 1) < 1e-6 and _close(found, rate * penalty, 1e-6):
                return (
                    f"the intercept is penalised: the excess is its penalty, at {name} / {m}; "
                    "leave the first element, or column, out"
                )
    return ""


def _factor(wanted: np.ndarray, got: np.ndarray, context: Context) -> str:
    if wanted.shape != got.shape or not wanted.any() or not got.any():
        return ""
    ratio = (np.vdot(wanted, got) / np.vdot(wanted, wanted)).real
    if not np.isfinite(ratio) or abs(ratio - 1) < 100 * CLOSE or not _close(got, ratio * wanted):
        return ""
    counts = _counts(wanted, context)
    # Any two numbers have a ratio, so one number needs a ratio that means something.
    is_pattern = np.unique(wanted[wanted != 0]).size > 1
    for n, power in product(counts, (0.5, -0.5, 1, -1)):
        if (n > 2 or abs(power) < 1) and abs(ratio - (1 - 1 / n) ** power) < CLOSE:
            return (
                f"N against N - 1, with N = {n}: Python's values are {ratio:.6g} times Octave's; "
                "std and var divide by N - 1 in Octave, so give ddof=1"
            )
    round_ratios = [each**power for each in (-1.0, 2.0, *counts) for power in (1, -1)]
    if is_pattern or any(abs(ratio / each - 1) < CLOSE for each in round_ratios):
        return f"a constant factor: Python's values are {ratio:.8g} times Octave's"
    return ""


_TESTS: tuple[Callable[[np.ndarray, np.ndarray, Context], str], ...] = (
    _transposed,
    _broadcast,
    _by_rows,
    _off_by_one,
    _intercept,
    _factor,
)
